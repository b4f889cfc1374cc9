//! What is asked of the router, and what it answers.

use arrayvec::ArrayVec;

use super::link::{Abilities, Link, LinkId, Travel};
use super::navigation::Place;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PathRequest {
    pub from: Vec3,
    pub to: Vec3,
    /// Room to keep, where there is any, between the player's box and walls or ledges.
    pub radius: f32,
    pub abilities: Abilities,
}

/// A request, with what a bot knows besides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trip {
    pub request: PathRequest,
    /// Where the ends are on the mesh, if that is known better than their positions tell.
    pub start: Option<Place>,
    pub goal: Option<Place>,
    /// A link to take on arriving, to catch an item in flight.
    pub finale: Option<LinkId>,
    /// Links to do without if there is another way.
    pub distrusted: ArrayVec<LinkId, 6>,
    /// And likewise those that would cost all of this health.
    pub health: Option<f32>,
    /// A route that is a little longer will do, if it is much quicker to find.
    pub hasty: bool,
}

impl Trip {
    pub(super) fn shuns(&self, id: LinkId, link: &Link) -> bool {
        self.distrusted.contains(&id) || self.health.is_some_and(|health| link.damage >= health)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathState {
    Computing,
    Valid,
    #[default]
    NoPath,
    /// The world has changed in a way that touches it.
    NeedsRepathing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// Of the player's origin.
    pub position: Vec3,
    /// How far from the point one may pass: the requested radius, or less where it is tight.
    pub radius: f32,
    /// The move from here to the next waypoint.
    pub travel: Travel,
    pub link: Option<LinkId>,
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    pub trip: Trip,
    pub state: PathState,
    /// The time that following it takes.
    pub seconds: f32,
    pub(super) points: Vec<Waypoint>,
    /// Something in the overlay is on the shortest route, so that a search is needed.
    pub(super) detoured: bool,
}

impl Path {
    /// With room for this many waypoints. A longer path still works, and allocates once.
    pub fn with_capacity(waypoints: usize) -> Self {
        Self { points: Vec::with_capacity(waypoints), ..Self::default() }
    }

    pub fn ask(&mut self, trip: Trip) {
        self.points.clear();
        (self.trip, self.state, self.seconds, self.detoured) = (trip, PathState::Computing, 0.0, false);
    }

    /// From the start to the destination. Empty unless the path is, or was, valid.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.points
    }

    /// The table did not answer it, and it waits for a search.
    pub fn needs_search(&self) -> bool {
        self.state == PathState::Computing && self.detoured
    }

    pub fn length(&self) -> f32 {
        let legs = self.points.windows(2).filter(|leg| leg[0].travel != Travel::Teleport);
        legs.map(|leg| leg[0].position.distance(leg[1].position)).sum()
    }
}
