//! Checks the rules against what the game really does, for games that nobody has described exactly.
//!
//! The evidence is the bots' own shots and steps, and for calibration every player's positions. What is learned is a rule of the game, and all bots share it.

mod calibration;
mod movement;
mod weapons;

pub(crate) use calibration::Calibrator;
pub use calibration::{Calibration, MeasuredRule, Measurement};
pub(crate) use movement::{Handling, MovementCheck, MovementFit};
pub(crate) use weapons::{WeaponLearner, Weapons};
