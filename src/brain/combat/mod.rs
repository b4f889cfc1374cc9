//! Combat: where to look, how the hand gets there, and which buttons to press.

mod aim;
mod blind_fire;
mod bystanders;
mod gunplay;
mod hand;
mod holdable;
mod lead;
mod offhand;
mod recoil;
mod reload;
mod restraint;
mod stage;
mod trigger;

pub use restraint::{holds_fire, restrain_buttons};
pub use stage::Combat;
