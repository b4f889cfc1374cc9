//! Bots on a stage: they are shown scripted snapshots, and their commands and explanations are checked.

mod aiming;
mod chat;
mod choosing;
mod dodging;
mod lost;
mod roster;
mod senses;
mod stage;
mod teams;
mod timing;
mod tuning;
