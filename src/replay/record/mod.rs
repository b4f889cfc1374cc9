//! Recording: from a session's snapshots to the bytes of a replay.

mod bots;
mod encoder;
pub mod history;
pub mod input;
pub mod recorder;
pub mod sink;
mod visible_faces;
