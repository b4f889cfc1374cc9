//! Crossing off-mesh links: the controller that steers across one, its simulation, and the movers that links use.

pub mod climbing;
mod flight;
pub mod follower;
pub mod movers;
pub mod simulation;
pub mod steering;
mod strafing;
