//! The bots. Data goes one way through each:
//!
//! ```text
//! snapshot → perception → memory → goals → steering → combat → command
//! ```
//!
//! Only `perception` can read other players from the snapshot. Each later stage reads the plain output of those before it
//! and writes its own, and `bot` wires them together in the order that `schedule` gives.

mod bot;
mod combat;
mod context;
mod directions;
mod explain;
mod eyes;
mod goals;
mod knowledge;
mod lesson;
mod memory;
mod news;
mod perception;
mod recipients;
mod schedule;
mod scoreboard;
mod skill;
mod steering;
mod team;
mod time;
mod tuning;

pub use bot::{Bot, Scratch, think};
pub use context::FrameContext;
pub use knowledge::{Knowledge, Spot};
pub(crate) use news::SeenEnemy;
pub use perception::{SnapshotIndex, SnapshotView};
pub(crate) use recipients::recipients;
pub use scoreboard::{Controller, Scoreboard};
pub use skill::{BotSettings, Personality};
pub(crate) use steering::{AvoidanceInput, PathWalker, Pedestrian, WalkerState};
pub use team::{Radio, Report, Stance};
pub use tuning::{Tuning, TuningError, TuningKey, UnknownKey};

#[deprecated(since = "1.1.0", note = "renamed to `FrameContext`")]
pub type Atlas<'a> = FrameContext<'a>;
#[deprecated(since = "1.1.0", note = "renamed to `Scratch`")]
pub type Workshop = Scratch;
#[deprecated(since = "1.1.0", note = "renamed to `SnapshotIndex`")]
pub type Observation = SnapshotIndex;
#[deprecated(since = "1.1.0", note = "renamed to `SnapshotView`")]
pub type View<'a> = SnapshotView<'a>;
#[deprecated(since = "1.1.0", note = "renamed to `Controller`")]
pub use Controller as Seat;

#[deprecated(since = "1.1.0", note = "moved to `ringer::chat`")]
#[doc(hidden)]
pub mod talk {
    pub use crate::chat::{
        Addressee, Footprints, Heard, Lexicon, Request, SmallTalk, Speaker, Thing, plain, understand,
    };
}
