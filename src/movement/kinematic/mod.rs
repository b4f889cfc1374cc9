//! The movement of most engines' character controllers, as a [`MovementModel`]. `docs/bodies.md` describes it.

mod mantle;
mod step;
mod travel;

use super::arc::JumpArc;
use super::body::run_speed;
use super::model::{GroundStrafe, Medium, MovementModel};
use super::report::{StepReport, Underfoot};
use crate::collision::Scene;
use crate::frame::{Body, Command};
use crate::math::{Vec2, Vec3};
use crate::rules::MovementRules;

/// A change of velocity this many times what input can make came from something else: a wall, a pad or a blast.
const BEYOND_INPUT: f32 = 1.25;
/// A change of at least this share of what input can make has yet to reach the wished velocity.
const STILL_CHANGING: f32 = 0.8;
/// Stopping is planned with this share of the grip, which leaves some to correct errors with.
const PLANNED_GRIP: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Kinematic<'a>(pub &'a MovementRules);

impl Kinematic<'_> {
    /// How fast the velocity moves towards the wished one on the ground, in units a second squared.
    fn grip(&self, is_pressing: bool) -> f32 {
        let rules = &self.0.kinematic;
        self.0.run_speed * 1000.0 / if is_pressing { rules.acceleration_ms } else { rules.braking_ms }.max(1) as f32
    }
}

impl MovementModel for Kinematic<'_> {
    fn step(&self, scene: &Scene, body: &mut Body, command: &Command, msec: i32, _: &mut Underfoot) -> StepReport {
        step::run_command(scene, *self, body, command, msec)
    }

    fn infer_wish(&self, body: &Body, medium: Medium, before: Vec3, seconds: f32) -> Option<Vec3> {
        let axes = if matches!(medium, Medium::Free) { Vec3::ONE } else { Vec3::new(1.0, 1.0, 0.0) };
        let share = if matches!(medium, Medium::Air) { self.0.kinematic.air_grip } else { 1.0 };
        let [pressing, braking] = [true, false].map(|is_pressing| share * self.grip(is_pressing) * seconds);
        let after = body.velocity * axes;
        let (direction, change) = (after - before * axes).normalize_and_length();
        let top_speed = run_speed(self.0, body);
        if change <= STILL_CHANGING * pressing.min(braking) {
            return Some(after.clamp_length_max(top_speed * self.0.kinematic.sprint_scale));
        }
        // The wished velocity lies farther along the change. Keys are mostly all or nothing, so it is at top speed.
        let along = after.dot(direction);
        let onward = (along * along - after.length_squared() + top_speed * top_speed).max(0.0).sqrt() - along;
        let is_stopping = along < -0.99 * after.length() || after == Vec3::ZERO;
        (change <= BEYOND_INPUT * pressing.max(braking))
            .then(|| if is_stopping { Vec3::ZERO } else { after + direction * onward.max(0.0) })
    }

    fn arc(&self, upward_speed: f32) -> JumpArc {
        JumpArc { gravity: self.0.gravity, upward_speed }
    }

    fn jump(&self, boost: f32) -> JumpArc {
        self.arc(self.0.jump_speed + boost)
    }

    fn coast(&self, velocity: Vec3, seconds: f32) -> (Vec3, f32) {
        self.arc(velocity.z).coast(velocity, seconds)
    }

    fn wish_for_velocity(&self, _velocity: Vec2, wanted: Vec2, _seconds: f32) -> Vec2 {
        (wanted / self.0.run_speed).clamp_length_max(1.0)
    }

    fn wish_in_air(&self, velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2 {
        self.wish_for_velocity(velocity, wanted, seconds)
    }

    fn stopping_speed(&self, distance: f32) -> f32 {
        (2.0 * PLANNED_GRIP * self.grip(true) * distance).sqrt()
    }

    fn air_control(&self) -> f32 {
        self.0.kinematic.air_grip * self.grip(true)
    }

    fn turn_radius(&self, margin: f32) -> f32 {
        margin * self.0.run_speed * self.0.run_speed / self.grip(true)
    }

    fn widest_turn(&self, _speed: f32, _wanted: f32, _seconds: f32) -> f32 {
        -1.0
    }

    fn strafe_angle(&self, _speed: f32, _seconds: f32) -> f32 {
        1.0
    }

    fn ground_strafe(&self, _speed: f32, _seconds: f32) -> Option<GroundStrafe> {
        None
    }

    fn strafe_jump_length(&self, _speed: f32, _gain: f32) -> Option<f32> {
        None
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn airborne_step(&self) -> f32 {
        0.0
    }

    fn launches_off_slopes(&self) -> bool {
        false
    }

    fn recovers_in_air(&self) -> bool {
        false
    }
}
