//! Every number that shapes a bot's behaviour, with its unit, its range and its reason. Each bot has a [`Tuning`].
//!
//! To add a number, add a line to the table that it belongs to. The file format, the C interface and the tool follow.
//! Any values within the ranges must be safe to play with.

mod anticipation;
mod combat;
mod control;
mod crowd;
mod file;
mod goals;
mod lessons;
mod limits;
mod memory;
mod schema;
mod steering;
mod survival;
mod tables;
mod tactics;
mod team;
mod teamwork;
mod tricks;

pub(crate) use crowd::CrowdTuning;
pub use file::UnknownKey;
pub use schema::TuningKey;
pub use tables::{Tuning, TuningError};
