//! Replays: recording them, playing them, and what can be learned from them. `docs/replay-format.md` has the format.
//!
//! A replay holds a *movie*, which is the world's state in every frame, and optionally an *exact log* of the session's
//! inputs. Playing a movie runs no physics or bots, so a file outlives any change to those.

mod error;
pub mod export;
mod format;
pub mod mining;
mod play;
mod record;
pub mod viewer;

pub use error::ReplayError;
pub use format::about::{About, BUILD, ItemName, WeaponName};
pub use format::event::{ReplayEvent, ReplayEventKind};
pub use format::geometry::{LevelFace, LevelGeometry, Material};
pub use format::rows::RecordedGoal;
pub use format::schema::Phase;
pub use play::decoder::FrameDecoder;
pub use play::file::{Replay, read_file};
pub use play::frame::Frame;
pub use play::sampler::Sampler;
pub use record::history::RecorderCheckpoint;
pub(crate) use record::history::RecorderMark;
pub(crate) use record::input::RecordedObstacle;
pub use record::input::{FrameInput, MatchLabels, RecordedBot};
pub use record::recorder::{Recorder, RecorderState};
pub use record::sink::Sink;

#[deprecated(since = "1.1.0", note = "renamed to `MatchLabels`")]
pub type Captions = MatchLabels;
#[deprecated(since = "1.1.0", note = "renamed to `ReplayEvent`")]
pub type Event<'a> = ReplayEvent<'a>;
#[deprecated(since = "1.1.0", note = "renamed to `LevelFace`")]
pub type Face = LevelFace;
#[deprecated(since = "1.1.0", note = "renamed to `RecordedGoal`")]
pub type Goal = RecordedGoal;
#[deprecated(since = "1.1.0", note = "renamed to `RecorderCheckpoint`")]
pub type Mark = RecorderCheckpoint;
#[deprecated(since = "1.1.0", note = "renamed to `Sampler`")]
pub type Projector<R = Replay> = Sampler<R>;
#[deprecated(since = "1.1.0", note = "renamed to `FrameDecoder`")]
pub type Reel<R> = FrameDecoder<R>;
#[deprecated(since = "1.1.0", note = "renamed to `LevelGeometry`")]
pub type Shape = LevelGeometry;
#[deprecated(since = "1.1.0", note = "renamed to `FrameInput`")]
pub type Shot<'a> = FrameInput<'a>;
// A type alias cannot stand for a tuple struct's constructor, or for a trait.
#[deprecated(since = "1.1.0", note = "renamed to `RecordedBot`")]
#[doc(hidden)]
pub use RecordedBot as Mind;
#[deprecated(since = "1.1.0", note = "renamed to `ReplayEventKind`")]
#[doc(hidden)]
pub use ReplayEventKind as Kind;
