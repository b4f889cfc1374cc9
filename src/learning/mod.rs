//! Checks the rules against what the game really does, for games that nobody has described exactly.
//!
//! The evidence is only the bots' own shots and steps. What is learned is a rule of the game, and all bots share it.

mod movement;
mod weapons;

pub(crate) use movement::{Handling, MovementCheck, MovementFit};
pub(crate) use weapons::{WeaponLearner, Weapons};
