//! Combat: where to look, how the hand gets there, and which buttons to press.

mod aim;
mod blind_fire;
mod bystanders;
mod gunplay;
mod hand;
mod holdable;
mod lead;
mod manner;
mod offhand;
mod pre_fire;
mod recoil;
mod reload;
mod restraint;
mod scan;
mod stage;
mod trigger;

pub use manner::Manner;
pub use restraint::{holds_fire, restrain_buttons};
pub use stage::Combat;
