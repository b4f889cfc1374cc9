//! Bots on a stage: they are shown scripted snapshots, and their commands and explanations are checked.

mod aiming;
mod choosing;
mod dodging;
mod senses;
mod stage;
mod timing;
