//! The velocity that a player's keys ask for, and acceleration towards it.

use super::contact::clip;
use super::mode::Mode;
use super::player_move::PlayerMove;
use crate::math::Vec3;
use crate::movement::body::run_speed;

/// The value of a key that is fully pressed.
const FULL_PRESS: f32 = 127.0;
/// The water level of a player who is wholly under.
const SUBMERGED: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// Of unit length, or zero.
    pub direction: Vec3,
    /// In units a second.
    pub speed: f32,
}

impl Wish {
    const REST: Self = Self { direction: Vec3::ZERO, speed: 0.0 };

    /// The change that takes `velocity` towards the wish, by at most `share` of the wished speed. Unless `strict`, only
    /// the speed along the wish is limited, which is why strafe jumping gains speed.
    fn gain(self, velocity: Vec3, share: f32, strict: bool) -> Vec3 {
        let most = share * self.speed;
        if strict {
            let shortfall = self.direction * self.speed - velocity;
            shortfall.normalize_or_zero() * shortfall.length().min(most)
        } else {
            self.direction * (self.speed - velocity.dot(self.direction)).max(0.0).min(most)
        }
    }
}

impl PlayerMove<'_> {
    /// `velocity` after one step towards `wish`, at `rate` wished speeds a second.
    pub(super) fn accelerate(&self, velocity: Vec3, wish: Wish, rate: f32) -> Vec3 {
        velocity + wish.gain(velocity, rate * self.seconds, self.rules.strict_acceleration)
    }

    pub(super) fn wish(&self, mode: Mode) -> Wish {
        let top_speed = run_speed(self.rules, self.body);
        let keys = Vec3::new(self.keys.forward.into(), self.keys.right.into(), self.keys.up.into());
        let wish = if keys != Vec3::ZERO && top_speed != 0.0 {
            // Two keys are no faster than one. The up key takes its share even where it does not steer.
            let scale = top_speed * keys.abs().max_element() / (FULL_PRESS * keys.length());
            let steering = self.steering(mode, keys);
            Wish { direction: steering.normalize_or_zero(), speed: steering.length() * scale }
        } else if mode == Mode::Swimming {
            Wish { direction: Vec3::NEG_Z, speed: self.rules.sink_speed }
        } else {
            return Wish::REST;
        };
        self.speed_cap(mode).map_or(wish, |share| Wish { speed: wish.speed.min(top_speed * share), ..wish })
    }

    /// Turns the forward, right and up keys into a vector in the level's axes.
    fn steering(&self, mode: Mode, keys: Vec3) -> Vec3 {
        let forward = self.heading.extend(0.0);
        let right = Vec3::new(self.heading.y, -self.heading.x, 0.0);
        match (mode, self.support) {
            (Mode::Flight | Mode::Swimming, _) => self.body.view.forward() * keys.x + right * keys.y + Vec3::Z * keys.z,
            (Mode::Walking, Some(ground)) => {
                let along_ground = |axis| clip(axis, ground.normal, self.rules.overclip).normalize_or_zero();
                along_ground(forward) * keys.x + along_ground(right) * keys.y
            }
            _ => forward * keys.x + right * keys.y,
        }
    }

    /// The share of the top speed that water and crouching leave, where either is a hindrance.
    fn speed_cap(&self, mode: Mode) -> Option<f32> {
        let wading = || 1.0 - (1.0 - self.rules.swim_scale) * (f32::from(self.report.water_level) / SUBMERGED);
        match mode {
            Mode::Swimming => Some(self.rules.swim_scale),
            Mode::Walking if self.body.crouched() => Some(self.rules.crouch_scale.min(wading())),
            Mode::Walking if self.report.water_level > 0 => Some(wading()),
            _ => None,
        }
    }
}
