//! Bots for arena shooters. A host submits a snapshot each frame and polls commands back.
//!
//! Each module uses only those listed before it here; `docs/architecture.md` explains the whole.
//! Inside the library Z is up, lengths are in Quake units (about 32 a metre) and angles in degrees.

pub mod math;

pub mod text;

pub mod jobs;

mod qvm;

pub mod demo;

pub mod rules;

pub mod level;

pub mod collision;

pub mod frame;

pub mod movement;

pub mod predict;

mod learning;

pub mod nav;

pub mod replay;

pub mod brain;

pub mod chat;

pub mod lobby;

pub mod session;

pub mod ffi;

#[deprecated(since = "1.1.0", note = "renamed to `jobs`")]
#[doc(hidden)]
pub mod crew {
    pub use crate::jobs::{Jobs as Crew, MOST_WORKERS, SingleThread as Alone, share};
}
