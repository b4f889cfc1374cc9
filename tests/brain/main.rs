//! Bots on a stage: they are shown scripted snapshots, and their commands and explanations are checked.

mod aiming;
mod chat;
mod choosing;
mod dodging;
mod lost;
mod perception;
mod roster;
mod stage;
mod teams;
mod timing;
mod tuning;
