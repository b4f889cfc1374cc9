//! A path corridor: the portals and off-mesh links that a route passes through, before it is straightened.

use crate::math::Vec3;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::point::{NavPoint, PolygonId};

/// One element of a route, before it is straightened.
#[derive(Clone, Copy, Debug)]
pub enum CorridorStep {
    Portal(Portal),
    Link(LinkId),
    /// The second half of a switch link: from in front of the door that it opened, through that door.
    Door(LinkId),
}

/// The shared edge between two polygons that a route crosses.
#[derive(Clone, Copy, Debug)]
pub struct Portal {
    /// Left then right, as seen going through.
    pub ends: [Vec3; 2],
    /// Whether each end is at a wall or ledge.
    pub walled: [bool; 2],
    /// The polygon on the far side.
    pub polygon: PolygonId,
    pub area: Area,
}

impl Portal {
    pub fn of(portal: &Edge, area: Area) -> Self {
        Self { ends: [portal.left, portal.right], walled: portal.walled, polygon: portal.to, area }
    }

    /// A portal of zero width, which forces the path through one point.
    pub fn point(place: NavPoint, area: Area) -> Self {
        Self { ends: [place.point; 2], walled: [false; 2], polygon: place.polygon, area }
    }

    /// Moves each end that is at a wall inwards by `radius`, or as far as the middle.
    pub fn narrowed(mut self, radius: f32) -> Self {
        let [left, right] = self.ends;
        let share = (radius / left.distance(right).max(1e-3)).min(0.5);
        let [from_left, from_right] = self.walled.map(|walled| if walled { share } else { 0.0 });
        self.ends = [left.lerp(right, from_left), right.lerp(left, from_right)];
        self
    }
}
