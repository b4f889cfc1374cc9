//! Computes flow fields with Dijkstra's algorithm, backwards from the goal. Each polygon carries a funnel, so that its
//! cost is that of the string-pulled path and not of a zigzag between portals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cone::Cone;
use super::flow_field::FlowEntry;
use crate::math::Vec3;
use crate::nav::mesh::navmesh::{Edge, NavMesh};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;

/// The first straight segment of a polygon's route.
#[derive(Clone, Copy, Default)]
struct Funnel {
    cone: Cone,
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
                        onward.cone.cost_from(link.to, pace) + link.cost,
                        onward.last_bend_from(link.to),
                    ),
                    None if polygon.pace != pace => {
                        let crossing = edge.nearest(polygon.center.midpoint(onward.cone.apex));
                        Funnel::at(crossing, onward.cone.cost_from(crossing, pace), onward.last_bend_from(crossing))
                    }
                    None => onward.through(edge, polygon.center, pace),
                };
                let cost = funnel.cone.cost_from(polygon.center, polygon.pace);
                if cost < self.costs[from] {
                    if self.costs[from] == f32::INFINITY {
                        self.reached.push(edge.from);
                    }
                    self.costs[from] = cost;
                    self.funnels[from] = funnel;
                    let corner = funnel.cone.corner(polygon.center);
                    let bends = funnel.last_bend.or(corner).map(|last| [corner.unwrap_or(funnel.cone.apex), last]);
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
        Self { cone: Cone::at(apex, beyond), last_bend }
    }

    fn bent_at(&self, corner: Vec3, pace: f32) -> Self {
        Self { cone: self.cone.bent_at(corner, pace), last_bend: self.last_bend.or(Some(corner)) }
    }

    /// The last bend of a route that turns at `point` into this funnel.
    fn last_bend_from(&self, point: Vec3) -> Option<Vec3> {
        self.last_bend.or_else(|| self.cone.corner(point)).or(Some(point))
    }

    /// This funnel narrowed by a portal, for a route that starts at `point` on the portal's far side.
    fn through(&self, portal: &Edge, point: Vec3, pace: f32) -> Self {
        let common = self.cone.common_corner(portal.left, portal.right);
        let mut funnel = common.map_or(*self, |corner| self.bent_at(corner, pace));
        funnel.cone.narrow(portal.left, portal.right);
        match funnel.cone.corner(point) {
            Some(corner) if corner == portal.left || corner == portal.right => funnel.bent_at(corner, pace),
            _ => funnel,
        }
    }
}
