//! Perception: the only part of the brain that reads the snapshot. A [`SnapshotView`] keeps it private, and [`perceive`]
//! writes into a bot's beliefs just what that bot can see, hear or feel.

mod bystanders;
mod hearing;
mod index;
mod objects;
mod perceive;
mod sensing;
mod sight;
mod sightlines;
mod smoke;
mod team;
mod touch;

pub use index::{SnapshotIndex, SnapshotView};
pub use perceive::perceive;
pub use sightlines::Sightlines;
