//! Saved games, and the handles that outlive them.

mod directions;
mod durable;
mod exact;
mod game;
mod golden;
mod handles;
mod refusals;
