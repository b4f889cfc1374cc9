//! Combat: where to look, how the hand gets there, and which buttons to press.

mod aim;
mod bystanders;
mod gunplay;
mod hand;
mod holdable;
mod lead;
mod offhand;
mod recoil;
mod reload;
mod stage;
mod trigger;

pub use stage::Combat;
