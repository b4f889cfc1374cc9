//! What items are worth, and which to go for.

mod selector;
mod sharing;
mod worth;

pub use selector::{ItemChoice, ItemQuery, ItemSelector};
pub use worth::{ItemValues, has_rune};
