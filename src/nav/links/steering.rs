//! Steering behaviours that produce a player's movement input: match a velocity, arrive, land on a point, swim.

use crate::frame::{Body, Buttons, Command};
use crate::math::{Angles, Vec2, Vec3};
use crate::movement::{self, JumpArc, MovementModel};
use crate::rules::MovementRules;

/// A steering output: where a player wants to move, independent of where it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Steering {
    /// The horizontal direction. Its length, up to 1, is the fraction of full speed.
    pub wish: Vec2,
    /// From -1, crouch or dive, to 1, jump or rise.
    pub lift: f32,
    /// Fire at the feet now, for a rocket jump.
    pub blast: bool,
    /// Full speed is a sprint's.
    pub sprint: bool,
    /// Climb on to the ledge ahead.
    pub mantle: bool,
}

impl Steering {
    pub fn toward(wish: Vec2) -> Self {
        Self { wish, ..Self::default() }
    }

    /// The keys that do this while looking along `view`.
    pub fn command(self, view: Angles) -> Command {
        let heading = view.heading();
        let keys = Vec2::new(self.wish.dot(heading), -self.wish.dot(heading.perp()));
        // The game takes the speed from the key that is pressed hardest.
        let keys = keys * (self.wish.length().min(1.0) / keys.abs().max_element().max(1e-6));
        let press = |share: f32| (share * 127.4) as i8;
        let mut buttons = Buttons::empty();
        buttons.set(Buttons::SPRINT, self.sprint);
        buttons.set(Buttons::MANTLE, self.mantle);
        Command { view, forward: press(keys.x), right: press(keys.y), up: press(self.lift), buttons, weapon: 0 }
    }

    /// Brings a grounded body to `velocity` as quickly as its grip allows.
    pub fn match_velocity(rules: &MovementRules, body: &Body, velocity: Vec2, dt: f32) -> Self {
        Self::toward(movement::model(rules).wish_for_velocity(body.velocity.truncate(), velocity, dt))
    }

    /// Pushes at the angle to `velocity` that has this cosine: to the left if `side` is 1, and to the right if it is -1.
    pub(crate) fn strafe(velocity: Vec2, cosine: f32, side: f32) -> Self {
        Self::toward(velocity.normalize_or_zero().rotate(Vec2::new(cosine, side * (1.0 - cosine * cosine).sqrt())))
    }

    /// Runs to `point` and stops there.
    pub fn stop_at(rules: &MovementRules, body: &Body, point: Vec3, dt: f32) -> Self {
        let offset = (point - body.origin).truncate();
        let top_speed = rules.run_speed.min(movement::model(rules).stopping_speed(offset.length()));
        let velocity = (offset / (dt + 0.07)).clamp_length_max(top_speed);
        Self::match_velocity(rules, body, velocity, dt)
    }

    /// Steers a flying body so that it comes down on `point`.
    pub fn land_on(rules: &MovementRules, body: &Body, point: Vec3, dt: f32) -> Self {
        let seconds = movement::model(rules).arc(body.velocity.z).landing_time(point.z - body.origin.z);
        Self::arrive_in(rules, body, point, seconds, dt)
    }

    /// Steers a flying body so that it is over `point` after `seconds`.
    pub(super) fn arrive_in(rules: &MovementRules, body: &Body, point: Vec3, seconds: f32, dt: f32) -> Self {
        let wanted = (point - body.origin).truncate() / seconds.max(dt);
        Self::toward(movement::model(rules).wish_in_air(body.velocity.truncate(), wanted, dt))
    }

    /// Keeps a flying body's level velocity as it is, as far as it can.
    pub(super) fn coast(rules: &MovementRules, body: &Body, dt: f32) -> Self {
        let velocity = body.velocity.truncate();
        Self::toward(movement::model(rules).wish_in_air(velocity, velocity, dt))
    }

    pub fn swim_to(body: &Body, point: Vec3) -> Self {
        const EASE_WITHIN: f32 = 16.0;
        let offset = (point - body.origin) / EASE_WITHIN;
        Self { wish: offset.truncate().clamp_length_max(1.0), lift: offset.z.clamp(-1.0, 1.0), ..Self::default() }
    }
}

/// When a body that rises at `speed` passes `height` going up, and going down. If it never does, both are its apex.
pub fn crossing_times(gravity: f32, speed: f32, height: f32) -> [f32; 2] {
    JumpArc { gravity, upward_speed: speed }.times_at(height)
}
