//! Approximates a flow field that was not precomputed: exact routes near the goal, and from farther off the precomputed
//! routes to a nearby hub. A full field costs a search of the whole level, which would stall a frame.

use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;
use crate::nav::routing::flow_field::{FlowEntry, FlowField};
use crate::nav::routing::regions::Reachability;
use crate::nav::routing::solver::FlowFieldSolver;

/// After the first hub, the search goes on for this many seconds of travel, since another may lie more on the way.
const MARGIN: f32 = 0.5;

/// Holds only scratch space.
pub struct ApproximateRouter {
    solver: FlowFieldSolver,
    entries: Vec<FlowEntry>,
}

#[derive(Clone, Copy)]
pub struct FlowFieldRequest {
    pub from: NavPoint,
    pub goal: PolygonId,
    pub abilities: Abilities,
    /// Only a travel time is wanted, so stop as soon as the start is reached. A start that the default abilities cannot
    /// leave is also given up at once, whatever the abilities.
    pub estimate_only: bool,
}

impl ApproximateRouter {
    pub fn new(mesh: &NavMesh) -> Self {
        Self { solver: FlowFieldSolver::new(mesh), entries: vec![FlowEntry::NO_ROUTE; mesh.polygons.len()] }
    }

    pub fn suits(&self, mesh: &NavMesh) -> bool {
        self.entries.len() == mesh.polygons.len()
    }

    /// A flow field that has a route from the start if there is any, and the number of polygons that were searched. The
    /// abilities must include the default ones.
    pub fn flow_field<'a>(
        &'a mut self,
        navigation: &'a Navigation,
        request: FlowFieldRequest,
    ) -> (FlowField<'a>, usize) {
        let mesh = &navigation.mesh;
        let FlowFieldRequest { from, goal, abilities, estimate_only } = request;
        self.solver.reached().iter().for_each(|id| self.entries[*id as usize] = FlowEntry::NO_ROUTE);
        let mut hub = None;
        let mut best_seconds = f32::INFINITY;
        let mut until = f32::INFINITY;
        let mut arrived = false;
        self.solver.solve_until(mesh, goal, abilities, &mut self.entries, |polygon, seconds| {
            arrived |= polygon == from.polygon;
            if let Some(field) = navigation.table.field(polygon) {
                let center = NavPoint { polygon, point: mesh.polygon(polygon).center };
                match field[from.polygon as usize].seconds(mesh, from, center) {
                    Some(way) if way + seconds < best_seconds => {
                        hub = Some((field, seconds));
                        best_seconds = way + seconds;
                        until = until.min(seconds + MARGIN);
                    }
                    Some(_) => {}
                    // The goal reaches this hub and the start does not, so the start cannot reach the goal either.
                    None if field[goal as usize].has_route() && hub.is_none() => {
                        let is_proof = estimate_only && navigation.reach(polygon) == Reachability::Usual;
                        return is_proof || abilities == Abilities::USUAL;
                    }
                    None => {}
                }
            }
            // A* round a link needs routes beyond the start too, so the search goes on until it has a hub.
            seconds >= until || (arrived && (estimate_only || hub.is_some()))
        });
        (FlowField { own: &self.entries, hub }, self.solver.reached().len())
    }
}
