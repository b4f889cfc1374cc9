//! Challenge ProMode's handling in the air: braking, sharp side strafes, and turning with the forward key.

use super::mode::Mode;
use super::player_move::PlayerMove;
use super::wish::Wish;
use crate::math::Vec3;
use crate::rules::MovementRules;

/// What one of `air_control` pulls the velocity round by, in units a second squared.
const TURN_SCALE: f32 = 32.0;
/// A slower wish turns the velocity less, in proportion. In units a second.
const FULL_TURN_SPEED: f32 = 30.0;

/// The cosine between the level part of `velocity` and a level `direction`; 0 if either is zero.
pub(super) fn alignment(velocity: Vec3, direction: Vec3) -> f32 {
    velocity.with_z(0.0).normalize_or_zero().dot(direction)
}

/// The rate of acceleration in the air towards `direction`, for any keys but a side key alone.
pub(super) fn air_rate(rules: &MovementRules, velocity: Vec3, direction: Vec3) -> f32 {
    if rules.air_braking == 0.0 {
        return rules.air_acceleration;
    }
    rules.air_acceleration + rules.air_braking * (-alignment(velocity, direction)).max(0.0)
}

impl PlayerMove<'_> {
    /// What the keys make of an airborne player's velocity.
    pub(super) fn steer_in_air(&self, velocity: Vec3) -> Vec3 {
        let rules = self.rules;
        let wish = self.wish(Mode::Airborne);
        if rules.side_speed > 0.0 && self.keys.forward == 0 && self.keys.right != 0 {
            let wish = Wish { speed: wish.speed.min(rules.side_speed), ..wish };
            return self.accelerate(velocity, wish, rules.side_acceleration);
        }
        let velocity = self.accelerate(velocity, wish, air_rate(rules, velocity, wish.direction));
        let turns = rules.air_control > 0.0 && self.keys.forward != 0 && self.keys.right == 0;
        if turns { self.turn_towards(velocity, wish) } else { velocity }
    }

    /// Turns the level part of a velocity without changing its speed.
    fn turn_towards(&self, velocity: Vec3, wish: Wish) -> Vec3 {
        let cosine = alignment(velocity, wish.direction);
        if cosine <= 0.0 {
            return velocity;
        }
        let level = velocity.with_z(0.0);
        let share = (wish.speed / FULL_TURN_SPEED).min(1.0);
        let pull = TURN_SCALE * self.rules.air_control * (cosine * cosine) * self.seconds * share;
        ((level + wish.direction * pull).normalize_or_zero() * level.length()).with_z(velocity.z)
    }
}
