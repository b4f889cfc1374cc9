//! The hand on the mouse. It rests, flicks across large errors and misses a little, and tracks small ones.

use crate::brain::skill::Skill;
use crate::brain::tuning::Tuning;
use crate::math::{Angles, Rng, Vec2};

/// Where the bot wants to look.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Gaze {
    pub view: Angles,
    /// How fast that direction is moving, in degrees a second, as yaw and pitch.
    pub rate: Vec2,
    /// The hand rests while the error is under this many degrees.
    pub slack: f32,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Flick {
    turn: Vec2,
    seconds: f32,
    elapsed: f32,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Hand {
    flick: Option<Flick>,
}

/// The minimum-jerk profile of a human reach: the share of its way that is covered at a share of its time.
fn minimum_jerk(time: f32) -> f32 {
    let time = time.min(1.0);
    time * time * time * (10.0 + time * (6.0 * time - 15.0))
}

impl Hand {
    /// The view after `dt` seconds more.
    pub fn turn(
        &mut self,
        tuning: &Tuning,
        view: Angles,
        gaze: &Gaze,
        skill: &Skill,
        rng: &mut Rng,
        dt: f32,
    ) -> Angles {
        let limits = &tuning.limits.hand;
        let drift = gaze.rate * dt;
        let error = view.turn_to(gaze.view) - drift;
        let size = error.length();
        // A flick towards something that no longer matters is broken off.
        self.flick.take_if(|flick| {
            flick.elapsed >= flick.seconds || (size > limits.flick_abort_angle && error.dot(flick.turn) < 0.0)
        });
        if self.flick.is_none() && size > gaze.slack.max(limits.tracking_range) {
            let miss = error * (limits.flick_overshoot + rng.gaussian())
                + error.perp() * limits.flick_sideways_error * rng.gaussian();
            let seconds = (limits.flick_seconds
                + limits.flick_seconds_per_doubling * libm::log2f(1.0 + size / limits.flick_target_width))
                * skill.slowness;
            self.flick = Some(Flick { turn: error + miss * skill.flick_error, seconds, elapsed: 0.0 });
        }
        let turn = match &mut self.flick {
            Some(flick) => {
                let before = minimum_jerk(flick.elapsed / flick.seconds);
                flick.elapsed += dt;
                drift + flick.turn * (minimum_jerk(flick.elapsed / flick.seconds) - before)
            }
            None if size <= gaze.slack => drift,
            None => drift + error * (1.0 - libm::expf(-dt / (limits.tracking_seconds * skill.slowness))),
        };
        let turned = view.turned(turn.clamp_length_max(limits.fastest_turn / skill.slowness * dt));
        Angles { pitch: turned.pitch.clamp(-limits.steepest_pitch, limits.steepest_pitch), ..turned }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_turn_takes_a_human_time_at_any_frame_rate() {
        for frame_ms in [8, 25, 50] {
            let mut hand = Hand::default();
            let mut rng = Rng::new(1, 1);
            let mut view = Angles::default();
            let gaze = Gaze { view: Angles::new(0.0, 170.0), ..Gaze::default() };
            let mut elapsed = 0;
            while view.turn_to(gaze.view).length() > 1.0 {
                view = hand.turn(
                    Tuning::DEFAULT,
                    view,
                    &gaze,
                    &Skill::at(Tuning::DEFAULT, 5.0, Default::default()),
                    &mut rng,
                    frame_ms as f32 * 0.001,
                );
                elapsed += frame_ms;
            }
            assert!((220..=600).contains(&elapsed), "{elapsed} ms at {frame_ms} ms a frame");
        }
    }
}
