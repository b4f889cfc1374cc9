//! Which keys a player is holding, worked out from how its velocity changed.

use super::{History, Sample};
use crate::frame::{BodyFlags, Command};
use crate::math::{Angles, Millis, Vec2, Vec3, seconds};
use crate::movement::run_speed;
use crate::rules::MovementRules;

/// Between samples further apart than this, too much may have happened to tell keys from.
const MAX_GAP_MS: Millis = 150;
/// A smaller change of velocity may be only rounding. In units a second.
const NOISE: f32 = 2.0;
/// A change this many times what keys can make came from something else: a wall, a pad or a blast.
const BEYOND_KEYS: f32 = 1.25;

/// All that a forecast depends on, besides the level and the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub sample: Sample,
    /// The level velocity that the keys ask for on the ground.
    pub wish: Vec2,
    /// The same for the present flight through the air.
    pub air_wish: Vec2,
}

impl Motion {
    /// From the samples up to `time`; `None` if there are none.
    pub fn infer(history: &History, time: Millis, rules: &MovementRules) -> Option<Self> {
        let mut samples = history.samples().skip_while(|sample| sample.time > time);
        let sample = *samples.next()?;
        let top_speed = run_speed(rules, &sample.body());
        let coasting = sample.velocity.truncate().clamp_length_max(top_speed);
        let before = samples.next().filter(|before| before.teleports == sample.teleports);
        let seen = before.and_then(|before| wish_between(before, &sample, rules, top_speed));
        let (wish, air_wish) = match seen {
            Some(wish) if sample.grounded() => (wish, wish),
            Some(wish) => (coasting, wish),
            None => (coasting, Vec2::ZERO),
        };
        Some(Self { sample, wish, air_wish })
    }

    /// A command that holds the inferred keys.
    pub fn command(&self, wish: Vec2, top_speed: f32) -> Command {
        let forward = (wish.length() / top_speed * 127.0 + 0.5) as i8;
        let up = if self.sample.flags.contains(BodyFlags::CROUCHED) { -1 } else { 0 };
        Command { view: Angles::along(Vec3::from((wish, 0.0))), forward, up, ..Command::default() }
    }
}

/// Undoes friction, and reads the wish from the acceleration that is left.
fn wish_between(before: &Sample, after: &Sample, rules: &MovementRules, top_speed: f32) -> Option<Vec2> {
    if after.time - before.time > MAX_GAP_MS || (before.grounded() && !after.grounded()) {
        return None;
    }
    let span = seconds(after.time - before.time);
    let (mut unpushed, velocity) = (before.velocity.truncate(), after.velocity.truncate());
    let mut gain = rules.air_acceleration * span;
    if before.grounded() {
        let speed = unpushed.length();
        unpushed =
            unpushed.normalize_or_zero() * (speed - speed.max(rules.stop_speed) * rules.friction * span).max(0.0);
        gain = rules.ground_acceleration * span;
    } else if after.grounded() {
        return None;
    }
    let push = velocity - unpushed;
    if push.length() < NOISE {
        return Some(Vec2::ZERO);
    }
    let direction = push.normalize();
    // Either the push was all that the wish allows, or it stopped on reaching the wished speed.
    let speed = (push.length() / gain).max(velocity.dot(direction));
    (push.length() <= gain * top_speed * BEYOND_KEYS).then(|| direction * speed.min(top_speed))
}
