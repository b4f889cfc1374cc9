//! What a bot tells its team so that they can act together.

use crate::frame::PlayerId;
use crate::math::{Millis, Vec3};

/// One of the ways to an objective.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RouteChoice {
    /// A place about halfway. `None` for the shortest way.
    pub via: Option<Vec3>,
    /// When it was chosen, and by whom. Of two bots' choices, the earlier stands.
    pub chosen: (Millis, PlayerId),
}

/// How a trip to attack an objective, or to bring one home, is going.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct RunReport {
    pub goal: Vec3,
    pub route: RouteChoice,
    /// The place that it is making for now.
    pub heading: Vec3,
    pub seconds_left: f32,
}

/// A major item that was seen or heard to be taken.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemCall {
    pub spot: usize,
    pub taken_at: Millis,
    pub due_at: Millis,
}
