//! Chat: making out orders in what people type, and what the bots say.

mod conversation;
mod grammar;
mod lexicon;
mod places;
mod replies;
mod small_talk;
mod state;
mod words;

pub use conversation::ChatScope;
pub(crate) use conversation::{Effect, Response, respond};
pub use grammar::{Addressee, Heard, Request, Thing, understand};
pub use lexicon::Lexicon;
pub use places::{Footprints, Speaker};
pub(crate) use replies::{acknowledgement, status_report};
pub use small_talk::SmallTalk;
pub(crate) use state::{Chat, ChatContext};
pub use words::plain;
