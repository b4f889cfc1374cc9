//! Steering: getting a path to where the goal is, following it, and dodging on the way. Its output is a [`MoveIntent`].

mod avoidance;
mod blame;
mod caution;
mod circle_jump;
mod corners;
mod crossing;
mod crowd;
mod crowd_steering;
mod diagnosis;
mod dodge;
mod follower;
mod grapple;
mod host_link;
mod intent;
mod lessons;
mod location;
mod missiles;
mod peek;
mod platforms;
mod progress;
mod restraint;
mod shortcut;
mod stage;
mod stance;
mod step_hop;
mod strafe_jump;
mod switches;
mod timing;
mod trouble;
mod waiting;
mod walk;

pub(crate) use crowd::{AvoidanceInput, PathWalker, Pedestrian, WalkerState};
pub use intent::{Look, MoveIntent};
pub use stage::Locomotion;
