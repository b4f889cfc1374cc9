//! Which keys a player is holding, worked out from how its velocity changed.

use super::{History, Sample};
use crate::frame::{BodyFlags, Command};
use crate::math::{Angles, Millis, Vec3, seconds};
use crate::movement::run_speed;
use crate::rules::MovementRules;

/// Between samples further apart than this, too much may have happened to tell keys from.
const MAX_GAP_MS: Millis = 150;
/// A smaller change of velocity may be only rounding. In units a second.
const NOISE: f32 = 2.0;
/// A change this many times what keys can make came from something else: a wall, a pad or a blast.
const BEYOND_KEYS: f32 = 1.25;

/// All that a forecast depends on, besides the level and the rules. Each wish is a velocity that the keys ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub sample: Sample,
    ground_wish: Vec3,
    air_wish: Vec3,
    /// If the player turns out to be swimming or flying, which a sample alone does not show.
    free_wish: Vec3,
}

/// Two samples with nothing but movement between them.
struct Change {
    before: Vec3,
    after: Vec3,
    seconds: f32,
    top_speed: f32,
}

impl Change {
    /// Undoes friction, which takes `loss` a second, and reads the wish from the acceleration that is left.
    fn wish(&self, axes: Vec3, loss: impl Fn(f32) -> f32, acceleration: f32) -> Option<Vec3> {
        let (before, after) = (self.before * axes, self.after * axes);
        let speed = before.length();
        let push = after - before.normalize_or_zero() * (speed - loss(speed) * self.seconds).max(0.0);
        if push.length() < NOISE {
            return Some(Vec3::ZERO);
        }
        let (direction, gain) = (push.normalize(), acceleration * self.seconds);
        // Either the push was all that the wish allows, or it stopped on reaching the wished speed.
        let wished = (push.length() / gain).max(after.dot(direction));
        (push.length() <= gain * self.top_speed * BEYOND_KEYS).then(|| direction * wished.min(self.top_speed))
    }
}

impl Motion {
    /// From the samples up to `time`; `None` if there are none.
    pub fn infer(history: &History, time: Millis, rules: &MovementRules) -> Option<Self> {
        const LEVEL: Vec3 = Vec3::new(1.0, 1.0, 0.0);
        let mut samples = history.samples().skip_while(|sample| sample.time > time);
        let sample = *samples.next()?;
        let top_speed = run_speed(rules, &sample.body());
        // Where the keys cannot be read, the best guess is that the player means to go the way it is going.
        let onward = |axes: Vec3| (sample.velocity * axes).clamp_length_max(top_speed);
        let mut motion =
            Self { sample, ground_wish: onward(LEVEL), air_wish: Vec3::ZERO, free_wish: onward(Vec3::ONE) };
        let joined = |before: &&Sample| {
            before.teleports == sample.teleports
                && before.grounded() == sample.grounded()
                && sample.time - before.time <= MAX_GAP_MS
        };
        let Some(before) = samples.next().filter(joined) else { return Some(motion) };
        let change = Change {
            before: before.velocity,
            after: sample.velocity,
            seconds: seconds(sample.time - before.time),
            top_speed,
        };
        if sample.grounded() {
            let friction = |speed: f32| speed.max(rules.stop_speed) * rules.friction;
            if let Some(wish) = change.wish(LEVEL, friction, rules.ground_acceleration) {
                (motion.ground_wish, motion.air_wish) = (wish, wish);
            }
        } else {
            motion.air_wish = change.wish(LEVEL, |_| 0.0, rules.air_acceleration).unwrap_or(Vec3::ZERO);
        }
        let (friction, acceleration) = if sample.flags.contains(BodyFlags::FLYING) {
            (rules.flight_friction, rules.flight_acceleration)
        } else {
            (3.0 * rules.water_friction, rules.water_acceleration)
        };
        motion.free_wish = change.wish(Vec3::ONE, |speed| speed * friction, acceleration).unwrap_or(motion.free_wish);
        Some(motion)
    }

    /// A command that moves a body as the inferred keys would. It looks along the wish and presses only forward.
    pub(super) fn command(&self, medium: Medium, top_speed: f32) -> Command {
        let wish = match medium {
            Medium::Ground => self.ground_wish,
            Medium::Air => self.air_wish,
            Medium::Free => self.free_wish,
        };
        let forward = (wish.length() / top_speed * 127.0 + 0.5) as i8;
        let up = if self.sample.flags.contains(BodyFlags::CROUCHED) { -1 } else { 0 };
        Command { view: Angles::along(wish), forward, up, ..Command::default() }
    }
}

/// Which of a motion's wishes applies.
#[derive(Clone, Copy)]
pub(super) enum Medium {
    Ground,
    Air,
    Free,
}
