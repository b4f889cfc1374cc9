//! Demos for Quake 3's own client. A server records a match from everyone's eyes at once, as a multiview recording, and
//! a demo is cut from that for one player. `docs/demo-format.md` specifies both files.

mod bits;
mod cut;
mod delta;
mod error;
mod fields;
mod frame;
mod multiview;
mod recorder;
#[cfg(test)]
mod tests;
mod writer;

pub use cut::{Appearance, Multiview};
pub use error::DemoError;
pub(crate) use frame::{CONFIGSTRINGS, ENTITY_BYTES, MAX_CLIENTS, MAX_ENTITIES, PLAYER_BYTES};
pub(crate) use recorder::{DemoRecorder, GameMemory};
