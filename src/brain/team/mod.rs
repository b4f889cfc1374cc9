//! What team-mates share: where each is, what each has called out, and who plays which role.
//!
//! Nothing here comes from an enemy's state, but for what the game announces and what a bot has reported.

mod assignment;
mod channel;
mod dangers;
mod plan;
mod radio;
mod role;

pub use channel::{Channel, Report, Sighting, Teammate};
pub use plan::{ItemCall, RouteChoice, RunReport};
pub use radio::Radio;
pub use role::{Assignment, Role, Stance};
