//! The hand on the mouse. Aiming, it flicks across large errors and misses a little, and tracks small ones. Idle, it
//! drifts, rests and turns at ease.

use super::manner::Manner;
use crate::brain::skill::Skill;
use crate::brain::tuning::Tuning;
use crate::math::{Angles, Rng, Vec2, Vec3};

/// Where the bot wants to look.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Gaze {
    pub view: Angles,
    /// How fast that direction is moving, in degrees a second, as yaw and pitch.
    pub rate: Vec2,
    /// The error, in degrees, that the idle hand puts up with. It is 0 when the bot aims.
    pub slack: f32,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Flick {
    turn: Vec2,
    /// The degrees of pitch by which it bows out, halfway.
    arc: f32,
    seconds: f32,
    elapsed: f32,
    is_idle: bool,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Hand {
    flick: Option<Flick>,
    /// Of the idle hand, in degrees a second.
    drift: Vec2,
    /// The idle hand moves and rests by turns.
    is_drifting: bool,
    seconds_left: f32,
    /// After a turn it waits to see the result.
    pause_left: f32,
}

/// How fast the direction to something turns, as yaw and pitch in degrees a second. Both are relative to the eye.
pub fn bearing_rate(offset: Vec3, velocity: Vec3) -> Vec2 {
    let level = offset.truncate().length().max(1.0);
    let receding = velocity.truncate().dot(offset.truncate()) / level;
    let climb = (velocity.z * level - offset.z * receding) / offset.length_squared().max(1.0);
    Vec2::new(offset.truncate().perp_dot(velocity.truncate()) / (level * level), -climb) * 1f32.to_degrees()
}

/// The minimum-jerk profile of a human reach: the share of its way that is covered at a share of its time.
fn minimum_jerk(time: f32) -> f32 {
    let time = time.min(1.0);
    time * time * time * (10.0 + time * (6.0 * time - 15.0))
}

/// By Fitts's law.
fn flick_seconds(tuning: &Tuning, skill: &Skill, degrees: f32) -> f32 {
    let limits = &tuning.limits.hand;
    let doublings = libm::log2f(1.0 + degrees / limits.flick_target_width);
    (limits.flick_seconds + limits.flick_seconds_per_doubling * doublings) * skill.slowness
}

impl Flick {
    fn advance(&mut self, dt: f32) -> Vec2 {
        let way = |elapsed: f32| {
            let share = minimum_jerk(elapsed / self.seconds);
            self.turn * share + Vec2::Y * (4.0 * self.arc * share * (1.0 - share))
        };
        let turn = way(self.elapsed + dt) - way(self.elapsed);
        self.elapsed += dt;
        turn
    }
}

impl Hand {
    /// The view after `dt` seconds more.
    pub fn turn(
        &mut self,
        tuning: &Tuning,
        view: Angles,
        gaze: &Gaze,
        (skill, manner): (&Skill, Manner),
        rng: &mut Rng,
        dt: f32,
    ) -> Angles {
        let limits = &tuning.limits.hand;
        let is_idle = gaze.slack > 0.0;
        let error = view.turn_to(gaze.view) - gaze.rate * dt;
        // A flick towards something that no longer matters is broken off.
        self.flick.take_if(|flick| {
            let is_astray = error.length() > limits.flick_abort_angle && error.dot(flick.turn) < 0.0;
            flick.elapsed >= flick.seconds || is_astray || (flick.is_idle && !is_idle)
        });
        let turn = match is_idle {
            true => self.idle(tuning, (error, gaze), (skill, manner), rng, dt),
            false => gaze.rate * dt + self.aim(tuning, error, skill, rng, dt),
        };
        let turned = view.turned(turn.clamp_length_max(limits.fastest_turn / skill.slowness * dt));
        Angles { pitch: turned.pitch.clamp(-limits.steepest_pitch, limits.steepest_pitch), ..turned }
    }

    fn aim(&mut self, tuning: &Tuning, error: Vec2, skill: &Skill, rng: &mut Rng, dt: f32) -> Vec2 {
        let limits = &tuning.limits.hand;
        self.drift = Vec2::ZERO;
        if self.flick.is_none() && error.length() > limits.tracking_range {
            let miss = error * (limits.flick_overshoot + rng.gaussian())
                + error.perp() * limits.flick_sideways_error * rng.gaussian();
            let seconds = flick_seconds(tuning, skill, error.length());
            let turn = error + miss * skill.flick_error;
            self.flick = Some(Flick { turn, arc: 0.0, seconds, elapsed: 0.0, is_idle: false });
        }
        match &mut self.flick {
            Some(flick) => flick.advance(dt),
            None => error * (1.0 - libm::expf(-dt / (limits.tracking_seconds * skill.slowness))),
        }
    }

    /// Intermittent control: with nothing to hit, a hand corrects large errors with an easy turn, and otherwise drifts and
    /// rests by turns.
    fn idle(
        &mut self,
        tuning: &Tuning,
        (error, gaze): (Vec2, &Gaze),
        (skill, manner): (&Skill, Manner),
        rng: &mut Rng,
        dt: f32,
    ) -> Vec2 {
        let idle = &tuning.idle_hand;
        self.pause_left -= dt;
        let patience = if self.pause_left > 0.0 { idle.pause_patience } else { 1.0 };
        let slack = gaze.slack * patience * manner.calm(tuning);
        if self.flick.is_none() && (error * Vec2::new(1.0, idle.pitch_weight)).length() > slack {
            let along = error * Vec2::new(1.0, idle.pitch_share) * (idle.reach + idle.reach_error * rng.gaussian());
            let turn = along + along.perp() * idle.sideways_error * rng.gaussian();
            let ease = idle.slowness * libm::expf(idle.slowness_spread * rng.gaussian());
            let seconds = flick_seconds(tuning, skill, error.length()) * ease.max(idle.least_slowness);
            // A hand that pivots at the wrist moves the mouse along an arc.
            let arc = turn.x.abs().min(idle.longest_arc) * (idle.arc + idle.arc_spread * rng.gaussian());
            self.flick = Some(Flick { turn, arc, seconds, elapsed: 0.0, is_idle: true });
            self.pause_left = seconds + idle.pause_seconds * rng.between(0.2, 1.8);
        }
        self.seconds_left -= dt;
        if self.seconds_left <= 0.0 {
            self.is_drifting = !self.is_drifting;
            let mean =
                if self.is_drifting { idle.drift_seconds } else { idle.rest_seconds / manner.restlessness(tuning) };
            self.seconds_left = mean * rng.between(0.2, 1.8);
        }
        let wanted = match self.flick {
            None if self.is_drifting && self.pause_left <= 0.0 => {
                error * Vec2::new(idle.yaw_gain, idle.pitch_gain) + gaze.rate * idle.pursuit
            }
            _ => Vec2::ZERO,
        };
        self.drift = wanted.lerp(self.drift, libm::expf(-dt / idle.inertia_seconds));
        let turn = self.drift * dt + self.flick.as_mut().map_or(Vec2::ZERO, |flick| flick.advance(dt));
        turn + Vec2::Y * turn.x * manner.tilt(tuning)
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
                    (&Skill::at(Tuning::DEFAULT, 5.0, Default::default()), Manner::default()),
                    &mut rng,
                    frame_ms as f32 * 0.001,
                );
                elapsed += frame_ms;
            }
            assert!((220..=600).contains(&elapsed), "{elapsed} ms at {frame_ms} ms a frame");
        }
    }
}
