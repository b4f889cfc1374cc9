//! Path requests and their results.

use arrayvec::ArrayVec;

use crate::math::{Bounds, Vec3};
use crate::nav::mesh::area::AreaCosts;
use crate::nav::mesh::link::{Link, LinkId};
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::penalty::{PathPenalty, PenaltySubject};
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::travel::{Abilities, Travel};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PathRequest {
    pub from: Vec3,
    pub to: Vec3,
    /// The clearance to keep, where there is space, between the player's box and walls or ledges.
    pub radius: f32,
    pub abilities: Abilities,
}

/// A path request, with the extra options that bots use.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PathQuery {
    pub request: PathRequest,
    /// The start on the navmesh, if the caller already knows it. Otherwise the request's position is projected.
    pub start: Option<NavPoint>,
    /// The goal on the navmesh, in the same way.
    pub goal: Option<NavPoint>,
    /// A link to take on arriving, such as one that catches an item in flight.
    pub finale: Option<LinkId>,
    /// That link is taken even if it needs more than the request's abilities, which then serve for the way to it.
    pub grants_finale: bool,
    /// Links to avoid if there is another way, such as those that have just failed.
    pub distrusted: ArrayVec<LinkId, 6>,
    /// The bot's health. Links that would cost all of it are avoided too.
    pub health: Option<f32>,
    /// Accept an approximate route, which may be a little longer but is quicker to find. While the path is computing, it
    /// has the waypoints of the best part so far, from `start`, which may be moved along them.
    pub hasty: bool,
    /// The requester steers round obstacles that are moving, so the path need not.
    pub dodges_obstacles: bool,
    pub costs: AreaCosts,
    /// Places and links to go round, if that takes less than they cost.
    pub penalties: Vec<PathPenalty>,
    /// The box of a switch that has just been operated, so that the way to its door or lift need not pass it again.
    pub operated: Option<Bounds>,
}

impl PathQuery {
    pub(super) fn avoids(&self, id: LinkId, link: &Link) -> bool {
        self.distrusted.contains(&id) || self.health.is_some_and(|health| link.damage >= health)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PathState {
    Computing,
    Valid,
    #[default]
    NoPath,
    /// The world has changed in a way that touches it.
    NeedsRepathing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Waypoint {
    /// Of the player's origin.
    pub position: Vec3,
    /// How far from the point one may pass: the requested radius, or less where it is tight.
    pub radius: f32,
    /// The move from here to the next waypoint.
    pub travel: Travel,
    pub link: Option<LinkId>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Path {
    pub trip: PathQuery,
    pub state: PathState,
    /// The time that following it takes.
    pub seconds: f32,
    pub(super) points: Vec<Waypoint>,
    /// No flow field has its route, so an A* search is needed.
    pub(super) is_searching: bool,
    /// An obstacle that has to be cut out of the navmesh before the path can be found, or any other number if it
    /// waits for other tiles to be stamped.
    pub(crate) awaited: Option<u32>,
    /// Its start or its goal had no free ground near it.
    pub(super) lacks_an_end: bool,
}

impl Path {
    /// With room for this many waypoints. A longer path still works, and allocates once.
    pub fn with_capacity(waypoints: usize) -> Self {
        Self { points: Vec::with_capacity(waypoints), ..Self::default() }
    }

    pub fn ask(&mut self, trip: PathQuery) {
        self.points.clear();
        self.trip = trip;
        self.state = PathState::Computing;
        self.seconds = 0.0;
        self.is_searching = false;
        self.awaited = None;
    }

    /// From the start to the destination. Empty unless the path is, or was, valid, or is a [hasty](PathQuery::hasty) one.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.points
    }

    /// The path is waiting for an A* search.
    pub fn needs_search(&self) -> bool {
        self.state == PathState::Computing && self.is_searching
    }

    /// Whether it enters the place, or takes the link.
    pub(crate) fn meets(&self, mesh: &NavMesh, subject: &PenaltySubject) -> bool {
        self.points.windows(2).any(|leg| match leg[0].link {
            Some(id) => subject.covers_link(mesh.link(id)),
            None => subject.is_entered(leg[0].position, leg[1].position),
        })
    }

    pub fn length(&self) -> f32 {
        let legs = self.points.windows(2).filter(|leg| leg[0].travel != Travel::Teleport);
        legs.map(|leg| leg[0].position.distance(leg[1].position)).sum()
    }
}
