//! A body's size, eyes and top speed, and how deep in a liquid it is.

use crate::collision::Scene;
use crate::frame::{Body, BodyFlags};
use crate::level::Contents;
use crate::math::{Bounds, Vec3};
use crate::rules::MovementRules;

/// The water level from which a body swims.
pub(super) const WAIST_DEEP: u8 = 2;

/// The body's box about its origin.
pub fn hull(rules: &MovementRules, body: &Body) -> Bounds {
    if body.crouched() { rules.crouch_hull() } else { rules.hull }
}

/// In the level's coordinates.
pub fn eye(rules: &MovementRules, body: &Body) -> Vec3 {
    body.origin + Vec3::Z * eye_height(rules, body)
}

fn eye_height(rules: &MovementRules, body: &Body) -> f32 {
    if body.crouched() { rules.crouch_eye_height } else { rules.eye_height }
}

/// What blocks the body.
pub fn clip_mask(body: &Body) -> Contents {
    let anyone = Contents::SOLID | Contents::PLAYER_CLIP | Contents::BODY;
    if body.flags.contains(BodyFlags::BOT) { anyone | Contents::BOT_CLIP } else { anyone }
}

/// The body's top speed on level ground.
pub fn run_speed(rules: &MovementRules, body: &Body) -> f32 {
    if body.flags.contains(BodyFlags::HASTED) { rules.run_speed * rules.haste_scale } else { rules.run_speed }
}

/// 0 dry, 1 feet under, 2 waist under, 3 eyes under.
pub fn water_level(scene: &Scene, rules: &MovementRules, body: &Body) -> u8 {
    immersion(scene, rules, body).0
}

/// How many of feet, waist and eyes are under, and what the feet are in.
pub(super) fn immersion(scene: &Scene, rules: &MovementRules, body: &Body) -> (u8, Contents) {
    let origin = body.origin;
    let feet = rules.hull.min.z;
    let liquid_at = |height| scene.contents_among(origin.with_z(origin.z + feet + height), Contents::LIQUID);
    let liquid = liquid_at(1.0);
    let eyes = eye_height(rules, body) - feet;
    let deeper = [eyes * 0.5, eyes].into_iter().take_while(|height| !liquid_at(*height).is_empty());
    (if liquid.is_empty() { 0 } else { 1 + deeper.count() as u8 }, liquid)
}
