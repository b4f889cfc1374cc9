//! Quake 3's player movement, as a [`MovementModel`]. `docs/physics.md` specifies it.

mod air;
mod contact;
mod drive;
mod ground;
mod inference;
mod jump;
mod mode;
mod player_move;
mod step;
mod travel;
mod wish;

use super::arc::JumpArc;
use super::model::{GroundStrafe, Medium, MovementModel};
use super::report::{StepReport, Underfoot};
use crate::collision::Scene;
use crate::frame::{Body, Command};
use crate::math::{Vec2, Vec3};
use crate::rules::MovementRules;

pub use step::MAX_COMMAND_MS;

#[derive(Clone, Copy)]
pub(super) struct Quake3<'a>(pub &'a MovementRules);

impl MovementModel for Quake3<'_> {
    fn step(
        &self,
        scene: &Scene,
        body: &mut Body,
        command: &Command,
        msec: i32,
        underfoot: &mut Underfoot,
    ) -> StepReport {
        step::run_command(scene, self.0, body, command, msec, underfoot)
    }

    fn infer_wish(&self, body: &Body, medium: Medium, before: Vec3, seconds: f32) -> Option<Vec3> {
        inference::infer_wish(self.0, body, medium, before, seconds)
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

    fn wish_for_velocity(&self, velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2 {
        let after_friction = velocity * (1.0 - self.0.friction * seconds).max(0.0);
        let change = wanted - after_friction;
        let direction = change.normalize_or_zero();
        // The wished speed both scales the acceleration and caps the speed that it leads to.
        let wished = (change.length() / (self.0.ground_acceleration * seconds)).max(wanted.dot(direction));
        direction * (wished / self.0.run_speed).min(1.0)
    }

    fn wish_in_air(&self, velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2 {
        let error = wanted - velocity;
        if error.length() > 0.5 * (self.air_control() * seconds) { error.normalize_or_zero() } else { Vec2::ZERO }
    }

    fn stopping_speed(&self, _distance: f32) -> f32 {
        // Friction and the opposite key together stop a runner within a step or two.
        f32::INFINITY
    }

    fn air_control(&self) -> f32 {
        self.0.air_acceleration * self.0.run_speed
    }

    fn turn_radius(&self, margin: f32) -> f32 {
        margin * self.0.run_speed / self.0.ground_acceleration.max(1.0)
    }

    fn widest_turn(&self, speed: f32, wanted: f32, seconds: f32) -> f32 {
        let kept = speed * (1.0 - self.0.friction * seconds);
        let added = self.0.ground_acceleration * self.0.run_speed * seconds;
        // The law of cosines, for the triangle of the kept, added and wanted velocities.
        (wanted * wanted - kept * kept - added * added) / (2.0 * kept * added).max(1.0)
    }

    fn strafe_angle(&self, speed: f32, seconds: f32) -> f32 {
        // Only the speed along the wish is capped, so the best angle leaves room there for just one step's gain.
        ((self.0.run_speed - self.air_control() * seconds) / speed.max(1.0)).clamp(0.0, 1.0)
    }

    fn ground_strafe(&self, speed: f32, seconds: f32) -> Option<GroundStrafe> {
        let rules = self.0;
        let kept = speed * (1.0 - rules.friction * seconds).max(0.0);
        let added = rules.run_speed * (rules.ground_acceleration * seconds).min(1.0);
        // As in the air, but for the speed that friction leaves.
        let cosine = ((rules.run_speed - added) / kept.max(1.0)).clamp(0.0, 1.0);
        let after = Vec2::new(kept + added * cosine, added * (1.0 - cosine * cosine).sqrt());
        let gains = rules.ground_acceleration > rules.friction && !rules.strict_acceleration;
        gains.then(|| GroundStrafe { cosine, turn: after.normalize_or_zero().y })
    }

    fn strafe_jump_length(&self, speed: f32, gain: f32) -> Option<f32> {
        let rules = self.0;
        let mean_speed = speed + gain * rules.run_speed * rules.air_acceleration.min(1.0);
        let gains = rules.air_acceleration > 0.0 && !rules.strict_acceleration;
        gains.then_some(2.0 * self.jump(0.0).apex_time() * mean_speed)
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn airborne_step(&self) -> f32 {
        self.0.step_height
    }

    fn launches_off_slopes(&self) -> bool {
        true
    }

    fn recovers_in_air(&self) -> bool {
        true
    }
}
