//! What a level is, and its readers.

mod entities;

pub use entities::*;
