//! The words of one language, as data: patterns for what the bots understand, and lines for what they say.

mod book;
mod file;
mod keys;
mod letters;
mod pattern;
mod sayings;
mod template;

pub use book::Phrasebook;
pub(super) use file::MAX_LINES;
pub use file::PhrasebookError;
pub use keys::Question;
pub(super) use keys::{HOUR, Meaning, OrderForm, PartKind, ThingKind, WHAT, WHERE, WHO, WordClass};
pub(super) use pattern::{PatternId, PatternNode, SlotKind, WordId};
pub(super) use sayings::Saying;
pub(crate) use template::Said;
