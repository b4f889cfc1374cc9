//! Computes flow fields with Dijkstra's algorithm, backwards from the goal. Each polygon carries a funnel, so that its
//! cost is that of the string-pulled path and not of a zigzag between portals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flow_field::FlowEntry;
use crate::math::Vec3;
use crate::nav::mesh::navmesh::{Edge, NavMesh};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;

/// The first straight segment of a polygon's route: it heads for `apex`, between `left` and `right`.
#[derive(Clone, Copy, Default)]
struct Funnel {
    apex: Vec3,
    left: Vec3,
    right: Vec3,
    /// The cost from the apex to the goal.
    beyond: f32,
    /// The last bend before the goal, unless the apex is the goal.
    last_bend: Option<Vec3>,
}

/// The search's reusable working memory.
#[derive(Clone)]
pub struct FlowFieldSolver {
    funnels: Vec<Funnel>,
    /// Each polygon's cost so far; negative once it is final.
    costs: Vec<f32>,
    open: BinaryHeap<Reverse<u64>>,
    reached: Vec<PolygonId>,
}

impl FlowFieldSolver {
    pub fn new(mesh: &NavMesh) -> Self {
        let polygons = mesh.polygons.len();
        Self {
            funnels: vec![Funnel::default(); polygons],
            costs: vec![f32::INFINITY; polygons],
            open: BinaryHeap::with_capacity(mesh.edges.len() + 1),
            reached: Vec::with_capacity(polygons),
        }
    }

    /// The polygons that the last run gave a route.
    pub fn reached(&self) -> &[PolygonId] {
        &self.reached
    }

    pub fn solve(&mut self, mesh: &NavMesh, goal: PolygonId, abilities: Abilities, field: &mut [FlowEntry]) {
        field.fill(FlowEntry::NO_ROUTE);
        self.solve_until(mesh, goal, abilities, field, |_, _| false);
    }

    /// Fills in a field that has no routes yet, outwards from the goal. `is_enough` is given each polygon whose route
    /// is final, with its seconds, and stops the search by returning true.
    pub fn solve_until(
        &mut self,
        mesh: &NavMesh,
        goal: PolygonId,
        abilities: Abilities,
        field: &mut [FlowEntry],
        mut is_enough: impl FnMut(PolygonId, f32) -> bool,
    ) {
        self.reached.drain(..).for_each(|id| self.costs[id as usize] = f32::INFINITY);
        self.open.clear();
        let end = mesh.polygon(goal);
        self.funnels[goal as usize] = Funnel::at(end.center, 0.0, None);
        self.costs[goal as usize] = 0.0;
        field[goal as usize] = FlowEntry::AT_GOAL;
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
            let onward = self.funnels[id as usize];
            let pace = mesh.polygon(id).pace;
            for &edge_id in mesh.entering(id) {
                let edge = mesh.edge(edge_id);
                let from = edge.from as usize;
                if self.costs[from] < 0.0 || !abilities.contains(edge.needs) {
                    continue;
                }
                let polygon = &mesh.polygons[from];
                let funnel = match edge.link.map(|link| mesh.link(link)) {
                    Some(link) => Funnel::at(
                        link.from,
                        onward.cost_from(link.to, pace) + link.cost,
                        onward.last_bend_from(link.to),
                    ),
                    None if polygon.pace != pace => {
                        let crossing = edge.nearest(polygon.center.midpoint(onward.apex));
                        Funnel::at(crossing, onward.cost_from(crossing, pace), onward.last_bend_from(crossing))
                    }
                    None => onward.through(edge, polygon.center, pace),
                };
                let cost = funnel.cost_from(polygon.center, polygon.pace);
                if cost < self.costs[from] {
                    if self.costs[from] == f32::INFINITY {
                        self.reached.push(edge.from);
                    }
                    self.costs[from] = cost;
                    self.funnels[from] = funnel;
                    let corner = funnel.corner(polygon.center);
                    let bends = funnel.last_bend.or(corner).map(|last| [corner.unwrap_or(funnel.apex), last]);
                    let ends = bends.map_or(cost, |[first, last]| {
                        polygon.center.truncate().distance(first.truncate()) * polygon.pace
                            + last.truncate().distance(end.center.truncate()) * end.pace
                    });
                    field[from] = FlowEntry::new(cost - ends, edge_id - mesh.leaving(edge.from).start, bends);
                    self.open.push(Reverse(u64::from(cost.to_bits()) << 32 | from as u64));
                }
            }
        }
    }
}

impl Funnel {
    fn at(apex: Vec3, beyond: f32, last_bend: Option<Vec3>) -> Self {
        Self { apex, left: apex, right: apex, beyond, last_bend }
    }

    /// The funnel whose apex is `corner`, one of this funnel's ends.
    fn bent_at(&self, corner: Vec3, pace: f32) -> Self {
        Self::at(corner, self.beyond + corner.distance(self.apex) * pace, self.last_bend.or(Some(corner)))
    }

    /// The last bend of a route that turns at `point` into this funnel.
    fn last_bend_from(&self, point: Vec3) -> Option<Vec3> {
        self.last_bend.or_else(|| self.corner(point)).or(Some(point))
    }

    /// Positive if `point` is to the left of `side`, for someone heading towards the apex.
    fn leftward(&self, side: Vec3, point: Vec3) -> f32 {
        (point - self.apex).truncate().perp_dot((side - self.apex).truncate())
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

    /// This funnel narrowed by a portal, for a route that starts at `point` on the portal's far side.
    fn through(&self, portal: &Edge, point: Vec3, pace: f32) -> Self {
        let mut funnel = *self;
        // If the whole portal is outside the funnel, every route through it bends at the same corner.
        if let Some(corner) = self.corner(portal.left).filter(|corner| self.corner(portal.right) == Some(*corner)) {
            funnel = self.bent_at(corner, pace);
        }
        if funnel.leftward(funnel.left, portal.left) <= 0.0 {
            funnel.left = portal.left;
        }
        if funnel.leftward(funnel.right, portal.right) >= 0.0 {
            funnel.right = portal.right;
        }
        match funnel.corner(point) {
            Some(corner) if corner == portal.left || corner == portal.right => funnel.bent_at(corner, pace),
            _ => funnel,
        }
    }
}
