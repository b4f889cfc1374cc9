//! Replays: recording them, playing them, and what can be learned from them. `docs/replay-format.md` has the format.
//!
//! A movie stores states, so nothing here runs physics or bots, and a file outlives any change to those.

mod about;
mod block;
mod bytes;
mod camera;
mod event;
pub mod export;
mod file;
pub mod mining;
mod projector;
mod recorder;
mod reel;
mod schema;
mod shape;
mod sink;
mod table;
pub mod viewer;

pub use about::{About, BUILD, ItemName, WeaponName};
pub use camera::{Captions, Mind, Shot};
pub use event::{Event, Kind};
pub use file::Replay;
pub use projector::Projector;
pub use recorder::{Mark, Recorder, RecorderState};
pub use reel::{Frame, Reel};
pub use schema::{Goal, Phase};
pub use shape::{Face, Material, Shape};
pub use sink::{Sink, read_file};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("{0}")]
    File(String),
    #[error("this is not a Ringer replay")]
    Foreign,
    #[error("this replay is in version {0} of the format, which needs a later release of Ringer")]
    Newer(u16),
    #[error("{0} bytes of the recording were still waiting to be drained when the next block was ready")]
    Undrained(usize),
    #[error("a checkpoint was restored from a future that the recording had already dropped")]
    DroppedFuture,
    #[error("{0}")]
    NoLog(String),
    #[error("the replay has more than {limit} {what}")]
    TooLarge { what: &'static str, limit: u64 },
}
