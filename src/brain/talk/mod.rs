//! Chat: making out orders in what people type, and the bots' own remarks.

mod grammar;
mod lexicon;
mod places;
mod small_talk;
mod words;

pub use grammar::{Addressee, Heard, Request, Thing, understand};
pub use lexicon::Lexicon;
pub use places::{Footprints, Speaker};
pub use small_talk::SmallTalk;
pub use words::plain;
