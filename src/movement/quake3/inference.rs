//! Quake 3's acceleration run backwards: the input that explains a change of velocity.

use super::air::{air_rate, alignment};
use crate::frame::{Body, BodyFlags};
use crate::math::Vec3;
use crate::movement::body::run_speed;
use crate::movement::model::Medium;
use crate::rules::MovementRules;

/// A smaller change of velocity may be only rounding. In units a second.
const NOISE: f32 = 2.0;
/// A change this many times what input can make came from something else: a wall, a pad or a blast.
const BEYOND_INPUT: f32 = 1.25;
const HORIZONTAL: Vec3 = Vec3::new(1.0, 1.0, 0.0);
/// A swimmer is taken to be wholly under water.
const SWIMMER_WATER_LEVEL: f32 = 3.0;

/// Undoes friction, and reads the wish from the acceleration that is left.
pub(super) fn infer_wish(
    rules: &MovementRules,
    body: &Body,
    medium: Medium,
    before: Vec3,
    seconds: f32,
) -> Option<Vec3> {
    let axes = if matches!(medium, Medium::Free) { Vec3::ONE } else { HORIZONTAL };
    let before = before * axes;
    let after = body.velocity * axes;
    let speed = before.length();
    let (loss_per_second, acceleration) = match medium {
        Medium::Ground => (speed.max(rules.stop_speed) * rules.friction, rules.ground_acceleration),
        Medium::Air => (0.0, rules.air_acceleration),
        Medium::Free if body.flags.contains(BodyFlags::FLYING) => {
            (speed * rules.flight_friction, rules.flight_acceleration)
        }
        Medium::Free => (speed * (SWIMMER_WATER_LEVEL * rules.water_friction), rules.water_acceleration),
    };
    let added = after - before.normalize_or_zero() * (speed - loss_per_second * seconds).max(0.0);
    if added.length() < NOISE {
        return Some(Vec3::ZERO);
    }
    let direction = added.normalize();
    let in_air = matches!(medium, Medium::Air);
    let gain = if in_air { air_rate(rules, before, direction) } else { acceleration } * seconds;
    let top_speed = run_speed(rules, body);
    // Either all that the wish allows was added, or the acceleration stopped on reaching the wished speed.
    let wished = (added.length() / gain).max(after.dot(direction));
    let wish = (added.length() <= gain * top_speed * BEYOND_INPUT).then(|| direction * wished.min(top_speed))?;
    // A forecast holds the forward key along the wish, so air control would swing a strafe-jumper right round to it.
    let would_turn = in_air && rules.air_control > 0.0 && alignment(after, direction) > 0.0;
    Some(if would_turn { wish.project_onto(after) } else { wish })
}
