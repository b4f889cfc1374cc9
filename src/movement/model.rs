//! The one interface through which navigation, prediction and steering learn how a body moves.

use super::arc::JumpArc;
use super::report::{StepReport, Underfoot};
use crate::collision::Scene;
use crate::frame::{Body, Command};
use crate::math::{Vec2, Vec3};

/// One game's way of turning input into motion, bound to one set of movement rules.
///
/// A *wish* is the direction and speed that the input asks for, whichever way the body faces. Times are in seconds.
pub(crate) trait MovementModel {
    /// Runs a command that lasts `msec`.
    fn step(
        &self,
        scene: &Scene,
        body: &mut Body,
        command: &Command,
        msec: i32,
        underfoot: &mut Underfoot,
    ) -> StepReport;

    /// The wished velocity that took `body` from the velocity `before` to its own in `seconds`. `None` if the change is
    /// too large to have come from input, as after a blast.
    fn infer_wish(&self, body: &Body, medium: Medium, before: Vec3, seconds: f32) -> Option<Vec3>;

    /// The rise and fall of a body that leaves with this upward speed.
    fn arc(&self, upward_speed: f32) -> JumpArc;

    /// The rise and fall of a jump, with `boost` more upward speed from a blast.
    fn jump(&self, boost: f32) -> JumpArc;

    /// For a body in the air that keeps its level speed: how far it moves in `seconds`, and how much upward speed it loses.
    fn coast(&self, velocity: Vec3, seconds: f32) -> (Vec3, f32);

    /// The wish, as a share of full input, that brings a body on the ground nearest to `wanted` in one step.
    fn wish_for_velocity(&self, velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2;

    /// As [`Self::wish_for_velocity`], in the air.
    fn wish_in_air(&self, velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2;

    /// The greatest speed from which a body on the ground surely stops within this distance.
    fn stopping_speed(&self, distance: f32) -> f32;

    /// The most that input can change the velocity in the air, in units a second squared.
    fn air_control(&self) -> f32;

    /// The radius of the tightest curve at running speed, in units, times `margin`.
    fn turn_radius(&self, margin: f32) -> f32;

    /// The cosine of the widest angle between wish and velocity that leaves a body on the ground with the speed
    /// `wanted` after one step. It is below 0 or above 1 where every angle up to a right one does, or none.
    fn widest_turn(&self, speed: f32, wanted: f32, seconds: f32) -> f32;

    /// The cosine of the angle between wish and velocity that gains the most speed in the air.
    fn strafe_angle(&self, speed: f32, seconds: f32) -> f32;

    /// The step that gains the most speed on the ground. `None` if curving there gains none.
    fn ground_strafe(&self, speed: f32, seconds: f32) -> Option<GroundStrafe>;

    /// How far a strafe-jump carries from this speed, if it gains `gain` of the running speed on average under usual air
    /// control. `None` if the model gives nothing for strafe-jumping.
    fn strafe_jump_length(&self, speed: f32, gain: f32) -> Option<f32>;

    /// Whether this is the game's own movement, and not just a likeness of a host's controller.
    fn is_exact(&self) -> bool;

    /// How far below a ledge's top a body in the air may meet it, and still step on to it.
    fn airborne_step(&self) -> f32;

    /// Whether a body that runs up a slope keeps its upward speed at the top, and so leaves the ground.
    fn launches_off_slopes(&self) -> bool;

    /// Whether a jump can still be saved after a poor take-off, or after meeting another body in the air.
    fn recovers_in_air(&self) -> bool;
}

/// One step of the curve that leads into a circle jump.
#[derive(Clone, Copy)]
pub(crate) struct GroundStrafe {
    /// Of the angle between wish and velocity.
    pub cosine: f32,
    /// The sine of the angle by which that turns the velocity.
    pub turn: f32,
}

/// What a body moves on or through, which decides how input acts on it.
#[derive(Clone, Copy)]
pub(crate) enum Medium {
    Ground,
    Air,
    /// Swimming or flying, where input acts in all three dimensions.
    Free,
}
