//! The input that a player is holding, inferred from how its velocity changed.

use super::history::{History, Sample};
use crate::frame::{BodyFlags, Buttons, Command};
use crate::math::{Angles, Millis, Vec3, seconds};
use crate::movement::{self, Medium, MovementModel};
use crate::rules::MovementRules;

/// Between samples further apart than this, too much may have happened to tell the input from.
const MAX_GAP_MS: Millis = 150;

/// The latest sighting of a player, and the input that explains it: all that a forecast depends on, besides the level and
/// the rules. Each wish is the velocity that the input asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InferredMotion {
    pub sample: Sample,
    ground_wish: Vec3,
    air_wish: Vec3,
    /// If the player turns out to be swimming or flying, which a sample alone does not show.
    free_wish: Vec3,
}

impl InferredMotion {
    /// From the samples up to `time`; `None` if there are none.
    pub fn infer(history: &History, time: Millis, rules: &MovementRules) -> Option<Self> {
        let mut samples = history.samples().skip_while(|sample| sample.time > time);
        let sample = *samples.next()?;
        let body = sample.body();
        // Where the input cannot be read, the best guess is that the player means to go the way it is going.
        let onward = |axes: Vec3| (sample.velocity * axes).clamp_length_max(movement::run_speed(rules, &body));
        let mut motion = Self {
            sample,
            ground_wish: onward(Vec3::new(1.0, 1.0, 0.0)),
            air_wish: Vec3::ZERO,
            free_wish: onward(Vec3::ONE),
        };
        let is_continuous = |before: &&Sample| {
            before.teleports == sample.teleports
                && before.grounded() == sample.grounded()
                && sample.time - before.time <= MAX_GAP_MS
        };
        let Some(before) = samples.next().filter(is_continuous) else { return Some(motion) };
        let elapsed = seconds(sample.time - before.time);
        let wish_in = |medium| movement::model(rules).infer_wish(&body, medium, before.velocity, elapsed);
        if !sample.grounded() {
            motion.air_wish = wish_in(Medium::Air).unwrap_or(Vec3::ZERO);
        } else if let Some(wish) = wish_in(Medium::Ground) {
            motion.ground_wish = wish;
            motion.air_wish = wish;
        }
        motion.free_wish = wish_in(Medium::Free).unwrap_or(motion.free_wish);
        Some(motion)
    }

    /// A command that moves a body as the inferred input would. It looks along the wish and presses only forward.
    pub(super) fn command(&self, medium: Medium, run_speed: f32, sprint_scale: f32) -> Command {
        let wish = match medium {
            Medium::Ground => self.ground_wish,
            Medium::Air => self.air_wish,
            Medium::Free => self.free_wish,
        };
        let sprints = sprint_scale > 1.0 && wish.length() > run_speed;
        let (top_speed, buttons) =
            if sprints { (run_speed * sprint_scale, Buttons::SPRINT) } else { (run_speed, Buttons::empty()) };
        let forward = (wish.length() / top_speed * 127.0 + 0.5) as i8;
        let up = if self.sample.flags.contains(BodyFlags::CROUCHED) { -1 } else { 0 };
        Command { view: Angles::along(wish), forward, up, buttons, ..Command::default() }
    }
}
