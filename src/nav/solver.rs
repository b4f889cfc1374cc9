//! Works out routing rows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::link::Abilities;
use super::mesh::{Edge, Mesh, PolygonId};
use super::routes::Hop;
use crate::math::Vec3;

/// The last straight leg of a polygon's route: it heads for `apex`, between `left` and `right`.
#[derive(Clone, Copy, Default)]
struct Leg {
    apex: Vec3,
    left: Vec3,
    right: Vec3,
    /// From the apex to the goal.
    beyond: f32,
    /// The last bend before the goal, unless the apex is the goal.
    last_bend: Option<Vec3>,
}

/// Dijkstra's method, backwards from the goal. It carries a funnel along, so that a cost is that of the straightened
/// path and not of a zigzag between portals.
#[derive(Clone)]
pub struct Solver {
    legs: Vec<Leg>,
    /// Negative once settled.
    costs: Vec<f32>,
    open: BinaryHeap<Reverse<u64>>,
    reached: Vec<PolygonId>,
}

impl Solver {
    pub fn new(mesh: &Mesh) -> Self {
        let polygons = mesh.polygons.len();
        Self {
            legs: vec![Leg::default(); polygons],
            costs: vec![f32::INFINITY; polygons],
            open: BinaryHeap::with_capacity(mesh.edges.len() + 1),
            reached: Vec::with_capacity(polygons),
        }
    }

    /// The polygons that the last run gave a route.
    pub fn reached(&self) -> &[PolygonId] {
        &self.reached
    }

    pub fn solve(&mut self, mesh: &Mesh, goal: PolygonId, abilities: Abilities, row: &mut [Hop]) {
        row.fill(Hop::NO_ROUTE);
        self.solve_until(mesh, goal, abilities, row, |_, _| false);
    }

    /// Fills in a row without routes, outwards from the goal. `is_enough` is told each polygon whose route is final,
    /// and its seconds.
    pub fn solve_until(
        &mut self,
        mesh: &Mesh,
        goal: PolygonId,
        abilities: Abilities,
        row: &mut [Hop],
        mut is_enough: impl FnMut(PolygonId, f32) -> bool,
    ) {
        self.reached.drain(..).for_each(|id| self.costs[id as usize] = f32::INFINITY);
        self.open.clear();
        let end = mesh.polygon(goal);
        self.legs[goal as usize] = Leg::at(end.center, 0.0, None);
        (self.costs[goal as usize], row[goal as usize]) = (0.0, Hop::THERE);
        self.reached.push(goal);
        self.open.push(Reverse(goal.into()));
        while let Some(Reverse(key)) = self.open.pop() {
            let id = key as PolygonId;
            let seconds = std::mem::replace(&mut self.costs[id as usize], -1.0);
            if seconds < 0.0 {
                continue;
            } else if is_enough(id, seconds) {
                return;
            }
            let (onward, pace) = (self.legs[id as usize], mesh.polygon(id).pace);
            for &edge_id in mesh.entering(id) {
                let edge = mesh.edge(edge_id);
                let from = edge.from as usize;
                if self.costs[from] < 0.0 || !abilities.contains(edge.needs) {
                    continue;
                }
                let polygon = &mesh.polygons[from];
                let leg = match edge.link.map(|link| mesh.link(link)) {
                    Some(link) => {
                        Leg::at(link.from, onward.cost_from(link.to, pace) + link.cost, onward.last_bend_from(link.to))
                    }
                    None if polygon.pace != pace => {
                        let crossing = edge.nearest(polygon.center.midpoint(onward.apex));
                        Leg::at(crossing, onward.cost_from(crossing, pace), onward.last_bend_from(crossing))
                    }
                    None => onward.through(edge, polygon.center, pace),
                };
                let cost = leg.cost_from(polygon.center, polygon.pace);
                if cost < self.costs[from] {
                    if self.costs[from] == f32::INFINITY {
                        self.reached.push(edge.from);
                    }
                    (self.costs[from], self.legs[from]) = (cost, leg);
                    let corner = leg.corner(polygon.center);
                    let bends = leg.last_bend.or(corner).map(|last| [corner.unwrap_or(leg.apex), last]);
                    let ends = bends.map_or(cost, |[first, last]| {
                        polygon.center.truncate().distance(first.truncate()) * polygon.pace
                            + last.truncate().distance(end.center.truncate()) * end.pace
                    });
                    row[from] = Hop::new(cost - ends, edge_id - mesh.leaving(edge.from).start, bends);
                    self.open.push(Reverse(u64::from(cost.to_bits()) << 32 | from as u64));
                }
            }
        }
    }
}

impl Leg {
    fn at(apex: Vec3, beyond: f32, last_bend: Option<Vec3>) -> Self {
        Self { apex, left: apex, right: apex, beyond, last_bend }
    }

    /// The leg that comes before this one, and ends at one of its corners.
    fn bent_at(&self, corner: Vec3, pace: f32) -> Self {
        Self::at(corner, self.beyond + corner.distance(self.apex) * pace, self.last_bend.or(Some(corner)))
    }

    /// The last bend of a route that turns at `point` on to this leg.
    fn last_bend_from(&self, point: Vec3) -> Option<Vec3> {
        self.last_bend.or_else(|| self.corner(point)).or(Some(point))
    }

    /// Positive if `point` is to the left of `mark`, for someone heading towards the apex.
    fn leftward(&self, mark: Vec3, point: Vec3) -> f32 {
        (point - self.apex).truncate().perp_dot((mark - self.apex).truncate())
    }

    /// The end of the funnel that a route from `point` must bend round, if either.
    fn corner(&self, point: Vec3) -> Option<Vec3> {
        match (self.leftward(self.left, point) > 0.0, self.leftward(self.right, point) < 0.0) {
            (true, true) => Some(if point.distance_squared(self.left) < point.distance_squared(self.right) {
                self.left
            } else {
                self.right
            }),
            (true, false) => Some(self.left),
            (false, true) => Some(self.right),
            (false, false) => None,
        }
    }

    fn cost_from(&self, point: Vec3, pace: f32) -> f32 {
        let via = self.corner(point).unwrap_or(self.apex);
        self.beyond + (point.distance(via) + via.distance(self.apex)) * pace
    }

    /// This leg as seen from `point`, on the far side of a portal.
    fn through(&self, portal: &Edge, point: Vec3, pace: f32) -> Self {
        let mut leg = *self;
        // If the whole portal is outside the funnel, every route through it bends at the same corner.
        if let Some(corner) = self.corner(portal.left).filter(|corner| self.corner(portal.right) == Some(*corner)) {
            leg = self.bent_at(corner, pace);
        }
        if leg.leftward(leg.left, portal.left) <= 0.0 {
            leg.left = portal.left;
        }
        if leg.leftward(leg.right, portal.right) >= 0.0 {
            leg.right = portal.right;
        }
        match leg.corner(point) {
            Some(corner) if corner == portal.left || corner == portal.right => leg.bent_at(corner, pace),
            _ => leg,
        }
    }
}
