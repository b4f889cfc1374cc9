//! How a player moves: one body, one command, one step.
//!
//! The rest of the library goes through `MovementModel`, and knows nothing of friction or acceleration.

mod arc;
mod body;
mod footing;
mod kinematic;
mod ladder;
mod model;
mod quake3;
mod report;
mod triggers;

pub(crate) use arc::JumpArc;
pub use body::{clip_mask, eye, hull, run_speed, water_level};
pub(crate) use footing::{Footing, FootingProbe};
pub(crate) use ladder::holds_ladder;
pub(crate) use model::{GroundStrafe, Medium, MovementModel};
pub use quake3::MAX_COMMAND_MS;
pub use report::{StepReport, Underfoot};
pub use triggers::{Touched, launch_velocity, teleport, touch_triggers};

use crate::collision::Scene;
use crate::frame::{Body, Command};
use crate::math::{Vec2, Vec3};
use crate::rules::{MovementKind, MovementRules};

/// The model that these rules ask for. It only borrows them, and each call is a branch and then a direct call.
pub(crate) fn model(rules: &MovementRules) -> impl MovementModel + Copy {
    ChosenModel(rules)
}

#[derive(Clone, Copy)]
struct ChosenModel<'a>(&'a MovementRules);

macro_rules! forward {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $kind),*) -> $result {
            match self.0.model {
                MovementKind::Quake3 => quake3::Quake3(self.0).$name($($argument),*),
                MovementKind::Kinematic => kinematic::Kinematic(self.0).$name($($argument),*),
            }
        }
    )*};
}

impl MovementModel for ChosenModel<'_> {
    forward! {
        step(scene: &Scene, body: &mut Body, command: &Command, msec: i32, underfoot: &mut Underfoot) -> StepReport;
        infer_wish(body: &Body, medium: Medium, before: Vec3, seconds: f32) -> Option<Vec3>;
        arc(upward_speed: f32) -> JumpArc;
        jump(boost: f32) -> JumpArc;
        coast(velocity: Vec3, seconds: f32) -> (Vec3, f32);
        wish_for_velocity(velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2;
        wish_in_air(velocity: Vec2, wanted: Vec2, seconds: f32) -> Vec2;
        stopping_speed(distance: f32) -> f32;
        air_control() -> f32;
        turn_radius(margin: f32) -> f32;
        widest_turn(speed: f32, wanted: f32, seconds: f32) -> f32;
        strafe_angle(speed: f32, seconds: f32) -> f32;
        ground_strafe(speed: f32, seconds: f32) -> Option<GroundStrafe>;
        strafe_jump_length(speed: f32, gain: f32) -> Option<f32>;
        is_exact() -> bool;
        airborne_step() -> f32;
        launches_off_slopes() -> bool;
        recovers_in_air() -> bool;
    }
}

/// Runs a command that lasts `msec`. Pads and teleporters are left to [`touch_triggers`].
pub fn step(scene: &Scene, rules: &MovementRules, body: &mut Body, command: &Command, msec: i32) -> StepReport {
    step_on(scene, rules, body, command, msec, &mut Underfoot::default())
}

/// As [`step`], and quicker for one body's commands in a row, through a scene that stays as it is.
pub fn step_on(
    scene: &Scene,
    rules: &MovementRules,
    body: &mut Body,
    command: &Command,
    msec: i32,
    underfoot: &mut Underfoot,
) -> StepReport {
    let climbed = (rules.ladder_speed > 0.0).then(|| ladder::climb(scene, rules, body, command, msec)).flatten();
    climbed.unwrap_or_else(|| model(rules).step(scene, body, command, msec, underfoot))
}
