//! Flow fields over the navmesh: for one goal, every polygon's travel time to it and the exit that leads there.
//!
//! An entry also holds its route's first and last corners, so the time between any two points needs only one look-up.

use serde::{Deserialize, Serialize};

use crate::math::{Vec2, Vec3};
use crate::nav::mesh::navmesh::{Edge, NavMesh};
use crate::nav::mesh::point::{NavPoint, PolygonId};

const TICKS_PER_SECOND: f32 = 50.0;

/// One polygon's entry in a flow field, packed into 12 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowEntry {
    /// The time from the first corner to the last, in 1/50 s.
    ticks: u16,
    /// The edge to leave by, as an index among the polygon's own edges.
    exit: u16,
    /// The first and last corners of the route between the polygons' centres, unless it is straight.
    bends: [PackedPoint; 2],
}

/// A horizontal position, quantized to 16 bits an axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PackedPoint([i16; 2]);

impl PackedPoint {
    const NONE: Self = Self([i16::MIN; 2]);
    /// Units per step, so that the largest level fits.
    const UNITS: f32 = 8.0;

    fn at(point: Vec3) -> Self {
        Self([point.x, point.y].map(|at| ((at / Self::UNITS + 0.5f32.copysign(at)) as i16).max(-i16::MAX)))
    }

    fn point(self) -> Option<Vec2> {
        (self != Self::NONE).then(|| Vec2::from(self.0.map(f32::from)) * Self::UNITS)
    }
}

impl FlowEntry {
    pub const NO_ROUTE: Self = Self { ticks: u16::MAX, exit: u16::MAX, bends: [PackedPoint::NONE; 2] };
    pub const AT_GOAL: Self = Self { ticks: 0, ..Self::NO_ROUTE };

    pub fn new(seconds: f32, exit: u32, bends: Option<[Vec3; 2]>) -> Self {
        let bends = bends.map_or([PackedPoint::NONE; 2], |bends| bends.map(PackedPoint::at));
        Self { ticks: 0, exit: exit as u16, bends }.later_by(seconds)
    }

    pub fn later_by(self, seconds: f32) -> Self {
        let ticks = self.ticks.saturating_add((seconds * TICKS_PER_SECOND + 0.5) as u16).min(u16::MAX - 1);
        if self.has_route() { Self { ticks, ..self } } else { self }
    }

    pub fn has_route(self) -> bool {
        self.ticks != Self::NO_ROUTE.ticks
    }

    /// The travel time from a point on this entry's polygon to one on the goal's, if there is a route.
    #[inline(always)]
    pub fn seconds(self, mesh: &NavMesh, from: NavPoint, to: NavPoint) -> Option<f32> {
        let pace = |place: NavPoint| mesh.head(place.polygon).pace;
        let ends = match self.bends.map(PackedPoint::point) {
            [Some(first), Some(last)] => {
                from.point.truncate().distance(first) * pace(from) + last.distance(to.point.truncate()) * pace(to)
            }
            _ => from.point.distance(to.point) * pace(from),
        };
        self.has_route().then(|| ends + f32::from(self.ticks) * (1.0 / TICKS_PER_SECOND))
    }

    /// Whether the two routes are the same from their first corner on.
    pub fn joins(self, other: Self) -> bool {
        (self.ticks, self.bends) == (other.ticks, other.bends)
    }

    /// The point that the route first heads for.
    pub fn heads_for(self, goal: Vec3) -> Vec2 {
        self.bends[0].point().unwrap_or(goal.truncate())
    }

    /// Whether the exit is absent or one of the polygon's edges, which a corrupt cache need not respect.
    pub fn has_valid_exit(self, mesh: &NavMesh, polygon: PolygonId) -> bool {
        self.exit == u16::MAX || usize::from(self.exit) < mesh.leaving(polygon).len()
    }

    /// The edge to leave by. `None` at the goal or without a route, which a corrupt cache may claim of any polygon.
    pub fn edge(self, mesh: &NavMesh, polygon: PolygonId) -> Option<&Edge> {
        mesh.leaving(polygon).nth(self.exit.into()).filter(|_| self.has_route()).map(|id| mesh.edge(id))
    }
}

/// A view of every polygon's route to one goal.
#[derive(Clone, Copy)]
pub struct FlowField<'a> {
    /// Indexed by polygon. In an approximate field, only the polygons around the goal have routes.
    pub own: &'a [FlowEntry],
    /// The other polygons then follow this field to a hub, which is this many seconds from the real goal.
    pub hub: Option<(&'a [FlowEntry], f32)>,
}

impl<'a> FlowField<'a> {
    pub fn complete(own: &'a [FlowEntry]) -> Self {
        Self { own, hub: None }
    }

    #[inline(always)]
    pub fn entry(&self, polygon: PolygonId) -> FlowEntry {
        match (self.own[polygon as usize], self.hub) {
            (entry, Some((field, seconds))) if !entry.has_route() => field[polygon as usize].later_by(seconds),
            (entry, _) => entry,
        }
    }
}
