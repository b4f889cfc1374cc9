//! How a player moves: one body, one command, one step.
//!
//! The rest of the library goes through `MovementModel`, and knows nothing of friction or acceleration.

mod arc;
mod body;
mod model;
mod quake3;
mod report;
mod triggers;

pub(crate) use arc::JumpArc;
pub use body::{clip_mask, eye, hull, run_speed, water_level};
pub(crate) use model::{Medium, MovementModel};
pub use quake3::MAX_COMMAND_MS;
pub use report::{StepReport, Underfoot};
pub use triggers::{Touched, launch_velocity, teleport, touch_triggers};

use crate::collision::Scene;
use crate::frame::{Body, Command};
use crate::rules::MovementRules;

/// The model that these rules ask for. It only borrows them, and its calls are resolved at compile time.
pub(crate) fn model(rules: &MovementRules) -> impl MovementModel + Copy {
    quake3::Quake3(rules)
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
    model(rules).step(scene, body, command, msec, underfoot)
}
