//! The one pipeline that takes a player from keys to a new velocity and origin, whatever its mode.

use super::contact::{clip, redirect};
use super::mode::Mode;
use super::player_move::PlayerMove;
use super::travel::RouteFinder;
use crate::frame::BodyFlags;
use crate::math::{Vec2, Vec3};
use crate::movement::body::WAIST_DEEP;

/// Friction stops a slower player outright. In units a second.
const STANDSTILL: f32 = 1.0;

impl PlayerMove<'_> {
    pub(super) fn drive(&mut self) {
        let mode = self.take_off(self.mode());
        let mut velocity = self.body.velocity;
        if let Some(rate) = self.acceleration_rate(mode) {
            velocity = self.after_friction(velocity);
            velocity = match mode {
                Mode::Airborne => self.steer_in_air(velocity),
                _ => self.accelerate(velocity, self.wish(mode), rate),
            };
        }
        self.body.velocity = self.along_support(mode, velocity);
        if mode == Mode::Walking && self.body.velocity.truncate() == Vec2::ZERO {
            return;
        }
        let route = RouteFinder::new(self, mode).route();
        self.body.origin = route.end;
        self.body.velocity = route.velocity;
        self.report.blocked |= route.blocked;
        if mode == Mode::WaterJump {
            self.wear_off_water_jump();
        }
    }

    fn after_friction(&self, velocity: Vec3) -> Vec3 {
        let rules = self.rules;
        let standing = self.is_standing();
        let speed = if standing { velocity.truncate().length() } else { velocity.length() };
        if speed < STANDSTILL {
            return Vec3::new(0.0, 0.0, velocity.z);
        }
        let mut loss = speed * rules.water_friction * f32::from(self.report.water_level) * self.seconds;
        if standing && !self.is_slippery() && self.report.water_level < WAIST_DEEP {
            loss += speed.max(rules.stop_speed) * rules.friction * self.seconds;
        }
        if self.has(BodyFlags::FLYING) {
            loss += speed * rules.flight_friction * self.seconds;
        }
        velocity * ((speed - loss).max(0.0) / speed)
    }

    /// Turns a velocity to follow the surface under the feet.
    fn along_support(&self, mode: Mode, mut velocity: Vec3) -> Vec3 {
        let Some(support) = self.support else { return velocity };
        let overclip = self.rules.overclip;
        match mode {
            Mode::Walking => {
                // With no grip, gravity pulls the player down a slope.
                if self.is_slippery() {
                    velocity.z -= self.fall_per_step();
                }
                redirect(velocity, support.normal, overclip)
            }
            Mode::Swimming if velocity.dot(support.normal) < 0.0 => redirect(velocity, support.normal, overclip),
            Mode::Airborne => clip(velocity, support.normal, overclip),
            Mode::Swimming | Mode::Flight | Mode::WaterJump => velocity,
        }
    }
}
