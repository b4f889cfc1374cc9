//! Chat: making out orders and questions in what people type, and what the bots say.

mod answers;
mod bases;
mod callouts;
mod conversation;
mod grammar;
mod lexicon;
mod locations;
mod pacing;
mod phrasebook;
mod places;
mod replies;
mod request;
mod small_talk;
mod state;
mod whereabouts;
mod words;

pub(crate) use callouts::next_callout;
pub use conversation::ChatScope;
pub(crate) use conversation::{Effect, Response, hear, respond};
pub use grammar::understand;
pub use lexicon::Lexicon;
pub use phrasebook::{Phrasebook, PhrasebookError, Question};
pub use places::{Footprints, Speaker};
pub(crate) use replies::{acknowledgement, status_report};
pub use request::{Addressee, Heard, Request, Thing};
pub use small_talk::SmallTalk;
pub(crate) use state::{BotFinder, Chat, ChatContext};
pub use words::plain;
