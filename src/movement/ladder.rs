//! Climbing a ladder, under any movement model: face it, press forward, and look up or down.

use super::body::{clip_mask, hull};
use super::report::StepReport;
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags, Command};
use crate::level::{Contents, Surface};
use crate::math::{Vec2, Vec3};
use crate::rules::{BodyShape, MovementRules};

/// A ladder is held from this share of the body's width away.
const REACH: f32 = 0.25;
/// Looking up or down by this many degrees climbs at full speed.
const FULL_PITCH: f32 = 30.0;
/// A climber presses against the ladder with at least this share of that speed, which carries it over the top.
const LEAST_PRESS: f32 = 0.5;

/// Whether a body that faces this way can hold a ladder.
pub(crate) fn holds_ladder(scene: &Scene, rules: &MovementRules, body: &Body, facing: Vec2) -> bool {
    let hull = hull(rules, body);
    let ahead = body.origin + facing.extend(0.0) * (REACH * hull.size().x);
    scene.overlaps(hull.moved(body.origin).union(hull.moved(ahead)), Contents::LADDER)
        || scene.sweep(body.origin, ahead, hull, clip_mask(body)).surface.contains(Surface::LADDER)
}

/// Runs the command, if it is one that climbs.
pub(super) fn climb(
    scene: &Scene,
    rules: &MovementRules,
    body: &mut Body,
    keys: &Command,
    msec: i32,
) -> Option<StepReport> {
    let facing = keys.view.heading();
    let upward = (-keys.view.pitch / FULL_PITCH).clamp(-1.0, 1.0);
    // A walker takes hold only by looking up, and one that has come to the foot lets go.
    let wants_to = keys.forward > 0 && keys.up <= 0 && msec > 0 && (upward > LEAST_PRESS || !body.grounded());
    if !wants_to || !holds_ladder(scene, rules, body, facing) {
        return None;
    }
    let hull = hull(rules, body);
    let mask = clip_mask(body);
    // Its box keeps a round body from slipping under the ledge that it climbs past.
    let shape = if scene.overlaps(hull.moved(body.origin), mask) { rules.shape } else { BodyShape::Box };
    let sweep = |from: Vec3, by: Vec3| scene.sweep_shape(from, from + by, hull, shape, mask);
    let is_at_wall =
        scene.sweep(body.origin, body.origin + facing.extend(0.0) * hull.size().x, hull, mask).fraction < 1.0;
    let press = (1.0 - upward.abs()).max(if is_at_wall { LEAST_PRESS } else { 0.0 });
    let seconds = msec.min(super::MAX_COMMAND_MS) as f32 * 0.001;
    body.view = keys.view;
    body.velocity = (keys.wish() * press).extend(upward * f32::from(keys.forward) / 127.0) * rules.ladder_speed;
    let climbed = sweep(body.origin, Vec3::Z * (body.velocity.z * seconds));
    body.origin = sweep(climbed.end, body.velocity.with_z(0.0) * seconds).end;
    body.flags.set(BodyFlags::GROUNDED, climbed.normal.z >= rules.min_ground_normal);
    body.flags.remove(BodyFlags::JUMP_HELD | BodyFlags::AIR_JUMPED);
    Some(StepReport::default())
}
