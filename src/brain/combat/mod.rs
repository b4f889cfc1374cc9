//! Combat: where to look, how the hand gets there, and which buttons to press.

mod aim;
mod bystanders;
mod hand;
mod holdable;
mod lead;
mod stage;
mod trigger;

pub use stage::Combat;
