//! The hand on the mouse. It rests, flicks across large errors and misses a little, and tracks small ones.

use super::skill::Skill;
use crate::math::{Angles, Rng, Vec2};

/// A champion's flick takes this many seconds, plus so many for each doubling of its length in degrees.
const FLICK_SECONDS: (f32, f32) = (0.045, 0.036);
/// No hand turns faster, in degrees a second.
const FASTEST_TURN: f32 = 1400.0;
/// Errors under this many degrees are tracked and not flicked across.
const TRACKING_RANGE: f32 = 7.0;
/// The time in which tracking removes most of an error.
const TRACKING_SECONDS: f32 = 0.04;
/// Flicks go too far more often than not, by this many standard deviations.
const OVERSHOOT: f32 = 0.4;
const STEEPEST_PITCH: f32 = 87.0;

/// Where the bot wants to look.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaze {
    pub view: Angles,
    /// How fast that direction is moving, in degrees a second, as yaw and pitch.
    pub rate: Vec2,
    /// The hand rests while the error is under this many degrees.
    pub slack: f32,
}

#[derive(Clone, Copy, Debug)]
struct Flick {
    turn: Vec2,
    seconds: f32,
    elapsed: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Hand {
    flick: Option<Flick>,
}

/// The share of its way that a smooth reach (one of least jerk) has covered at a share of its time.
fn reach(time: f32) -> f32 {
    let time = time.min(1.0);
    time * time * time * (10.0 + time * (6.0 * time - 15.0))
}

impl Hand {
    /// The view after `dt` seconds more.
    pub fn turn(&mut self, view: Angles, gaze: &Gaze, skill: &Skill, rng: &mut Rng, dt: f32) -> Angles {
        let drift = gaze.rate * dt;
        let error = view.turn_to(gaze.view) - drift;
        let size = error.length();
        // A flick towards something that no longer matters is broken off.
        self.flick.take_if(|flick| flick.elapsed >= flick.seconds || (size > 25.0 && error.dot(flick.turn) < 0.0));
        if self.flick.is_none() && size > gaze.slack.max(TRACKING_RANGE) {
            let miss = error * (OVERSHOOT + rng.bell()) + error.perp() * 0.4 * rng.bell();
            let seconds = (FLICK_SECONDS.0 + FLICK_SECONDS.1 * libm::log2f(1.0 + size / 2.0)) * skill.flick_slowness;
            self.flick = Some(Flick { turn: error + miss * skill.flick_error, seconds, elapsed: 0.0 });
        }
        let turn = match &mut self.flick {
            Some(flick) => {
                let before = reach(flick.elapsed / flick.seconds);
                flick.elapsed += dt;
                drift + flick.turn * (reach(flick.elapsed / flick.seconds) - before)
            }
            None if size <= gaze.slack => drift,
            None => drift + error * (1.0 - libm::expf(-dt / (TRACKING_SECONDS * skill.flick_slowness))),
        };
        let turned = view.turned(turn.clamp_length_max(FASTEST_TURN / skill.flick_slowness * dt));
        Angles { pitch: turned.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH), ..turned }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_turn_takes_a_human_time_at_any_frame_rate() {
        for frame_ms in [8, 25, 50] {
            let (mut hand, mut rng, mut view) = (Hand::default(), Rng::new(1, 1), Angles::default());
            let gaze = Gaze { view: Angles::new(0.0, 170.0), ..Gaze::default() };
            let mut elapsed = 0;
            while view.turn_to(gaze.view).length() > 1.0 {
                view = hand.turn(view, &gaze, &Skill::at(5.0, Default::default()), &mut rng, frame_ms as f32 * 0.001);
                elapsed += frame_ms;
            }
            assert!((220..=600).contains(&elapsed), "{elapsed} ms at {frame_ms} ms a frame");
        }
    }
}
