//! Makes out what a line of chat asks. It knows no language: a phrasebook's patterns give it the words.
//!
//! ```text
//! tokens → mentions → parts → addressing → judge → understanding
//! ```

mod addressing;
mod judge;
mod matcher;
mod mentions;
mod parts;
mod tokens;
mod understanding;

pub use understanding::understand;
pub(super) use understanding::understand_all;
