//! One request's search of the navmesh, which may last several frames.

use arrayvec::ArrayVec;
use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use super::corridor::{CorridorStep, Portal};
use super::path::PathQuery;
use crate::level::ModelId;
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::{Edge, NavMesh};
use crate::nav::mesh::penalty::link_penalty;
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;
use crate::nav::routing::astar::{AStar, Estimate, Heuristic, RouteRules, SearchStatus};
use crate::nav::routing::flow_field::FlowField;
use crate::nav::routing::graph::{Passage, RouteGraph};
use crate::nav::routing::guide::{Guide, GuideRequest};

/// The penalty for a link that the query avoids, in seconds.
const AVOIDED_LINK_SECONDS: f32 = 15.0;
/// A flow field's time can be a slight overestimate, which would hide a better way.
const FIELD_WEIGHT: f32 = 0.9;
/// How many polygons round the goal are looked at, to see whether it is shut in.
const ENCLOSURE_POLYGONS: usize = 48;

struct FieldHeuristic<'a> {
    mesh: &'a NavMesh,
    field: FlowField<'a>,
    goal: NavPoint,
}

impl Heuristic for FieldHeuristic<'_> {
    fn weight(&self) -> f32 {
        FIELD_WEIGHT
    }

    fn estimate(&self, passage: &Passage, _: u32, enter: impl Fn(Vec2) -> Vec3) -> Option<Estimate> {
        let entry = self.field.entry(passage.to);
        let heads_for = entry.heads_for(self.goal.point);
        let point = enter(heads_for);
        let remaining = entry.seconds(self.mesh, NavPoint { polygon: passage.to, point }, self.goal)?;
        Some(Estimate { point, heads_for, remaining, hint: 0 })
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct PathSearch {
    astar: AStar,
    guide: Guide,
    max_nodes: usize,
    restarts: u32,
    pub start: NavPoint,
    pub goal: NavPoint,
    /// Its heuristic is a flow field, and not the guide.
    pub follows_field: bool,
    /// Switches that have turned out to have no way to their doors.
    pub ruled_out: ArrayVec<LinkId, 4>,
    /// The door whose switch it starts from, so that it must not go by way of that door.
    pub opened_door: Option<ModelId>,
}

impl PathSearch {
    pub fn new(reserved: usize, max_nodes: usize) -> Self {
        Self {
            astar: AStar::with_capacity(reserved),
            guide: Guide::with_capacity(reserved / 16),
            max_nodes,
            ..Self::default()
        }
    }

    pub fn is_running(&self) -> bool {
        self.astar.node_count() > 0
    }

    pub fn stop(&mut self) {
        self.astar.stop();
        self.ruled_out.clear();
        self.restarts = 0;
    }

    /// Stops it, to be begun again for the same request.
    pub fn interrupt(&mut self) {
        self.astar.stop();
        self.ruled_out.clear();
        self.restarts += 1;
    }

    /// Whether changes have stopped it so often that it must be finished in one go, or it might never be.
    pub fn is_overdue(&self) -> bool {
        const MAX_RESTARTS: u32 = 3;
        self.restarts >= MAX_RESTARTS
    }

    pub fn is_touched_by(&self, polygons: &[PolygonId]) -> bool {
        let is_held =
            |id: &PolygonId| self.follows_field || *id == self.goal.polygon || self.astar.position_of(*id).is_some();
        self.is_running() && polygons.iter().any(is_held)
    }

    /// Begins one that [`Self::advance`] must be given the goal's flow field for.
    pub fn begin_on_field(&mut self, (start, goal): (NavPoint, NavPoint)) {
        self.follows_field = true;
        self.begin((start, goal), 0);
    }

    /// Begins one that the hierarchy guides, unless that shows that there is no route. `clusters` is scratch space.
    pub fn begin_guided(
        &mut self,
        navigation: &Navigation,
        (ends, trip): ((NavPoint, NavPoint), &PathQuery),
        clusters: &mut AStar,
        credit: &mut i64,
    ) -> bool {
        let request = guide_request(navigation, ends, trip);
        // Clusters are joined up with the default abilities, so without some the hierarchy may not know.
        let is_shut_in = !request.abilities.contains(Abilities::USUAL) && is_shut_in(&navigation.mesh, &request);
        if is_shut_in || !self.guide.plan(&navigation.hierarchy, &request, clusters, credit) {
            return false;
        }
        let shortcuts = navigation.shortcuts.iter().filter(|id| navigation.mesh.is_attached(**id));
        self.guide.consider_shortcuts(&request, shortcuts.map(|id| navigation.mesh.link(*id)));
        *credit -= navigation.shortcuts.len() as i64 / 2;
        self.follows_field = false;
        self.begin(ends, self.guide.first_hint());
        true
    }

    /// Begins one that only heads for the goal, which need not be on the navmesh.
    pub fn begin_unguided(&mut self, navigation: &Navigation, ends: (NavPoint, NavPoint), trip: &PathQuery) {
        self.guide.reset(&guide_request(navigation, ends, trip));
        self.follows_field = false;
        self.begin(ends, self.guide.first_hint());
    }

    fn begin(&mut self, (start, goal): (NavPoint, NavPoint), hint: u32) {
        self.start = start;
        self.goal = goal;
        self.astar.begin((start.polygon, start.point), (goal.polygon, goal.point), hint);
    }

    pub fn advance(
        &mut self,
        navigation: &Navigation,
        field: Option<FlowField>,
        trip: &PathQuery,
        credit: &mut i64,
    ) -> SearchStatus {
        let mesh = &navigation.mesh;
        let penalty = |id: LinkId| {
            let seconds = if trip.avoids(id, mesh.link(id)) { AVOIDED_LINK_SECONDS } else { 0.0 };
            let seconds = seconds + link_penalty(&trip.penalties, mesh.link(id));
            let reopens =
                self.opened_door.is_some() && mesh.link(id).control.map(|switch| switch.model) == self.opened_door;
            (!reopens && !self.ruled_out.contains(&id)).then_some(seconds)
        };
        let rules =
            RouteRules { abilities: trip.request.abilities, costs: &trip.costs, penalty, places: &trip.penalties };
        let status = match field {
            Some(field) => self.astar.advance(mesh, &FieldHeuristic { mesh, field, goal: self.goal }, &rules, credit),
            None => self.astar.advance(mesh, &self.guide.for_polygons(&navigation.hierarchy), &rules, credit),
        };
        let is_too_large = status == SearchStatus::Unfinished && self.astar.node_count() > self.max_nodes;
        if is_too_large { SearchStatus::NoRoute } else { status }
    }

    /// The cost of the route that was found, or else the estimate for the best one so far.
    pub fn seconds(&self, navigation: &Navigation) -> f32 {
        match self.astar.best() {
            0 => self.start.point.distance(self.goal.point) * navigation.mesh.polygon(self.start.polygon).pace,
            best => self.astar.node(best).total,
        }
    }

    /// The route that was found, or else the best so far, and where it starts. That is `here`, where the requester has
    /// got to meanwhile, if the search has been there too.
    pub fn route<'a>(
        &self,
        mesh: &NavMesh,
        here: Option<NavPoint>,
        scratch: &'a Bump,
    ) -> (NavPoint, BumpVec<'a, CorridorStep>) {
        let astar = &self.astar;
        let edge_into = |position: u32| {
            let node = astar.node(position);
            &mesh.exits(astar.node(node.parent).id)[node.passage as usize]
        };
        let step = |edge: &Edge| {
            edge.link.map_or(CorridorStep::Portal(Portal::of(edge, mesh.head(edge.to).area)), CorridorStep::Link)
        };
        let mut onward = BumpVec::from_iter_in(astar.ancestry(astar.best()), scratch);
        let mut steps = BumpVec::with_capacity_in(onward.len() + 8, scratch);
        let mut start = self.start;
        if let Some((here, position)) = here.and_then(|here| Some((here, astar.position_of(here.polygon)?))) {
            // Back along its own branch of the search, to where that meets the route.
            let back = || astar.ancestry(position).take_while(|at| !onward.iter().rev().any(|on| on == at));
            if back().all(|at| edge_into(at).link.is_none()) {
                steps.extend(back().map(|at| step(&edge_into(at).reversed(Abilities::empty()))));
                let fork = back().last().map_or(position, |at| astar.node(at).parent);
                onward.truncate(onward.iter().rposition(|at| *at == fork).map_or(0, |at| at + 1));
                start = here;
            }
        }
        steps.extend(onward.iter().rev().skip(1).map(|at| step(edge_into(*at))));
        (start, steps)
    }
}

fn guide_request<'a>(
    navigation: &Navigation,
    (start, goal): (NavPoint, NavPoint),
    trip: &'a PathQuery,
) -> GuideRequest<'a> {
    let pace = 1.0 / navigation.profile.movement.run_speed;
    GuideRequest { start, goal, abilities: trip.request.abilities, costs: &trip.costs, pace }
}

/// Whether the goal can be reached only from a few polygons round it, and the start is not among them.
fn is_shut_in(mesh: &NavMesh, request: &GuideRequest) -> bool {
    let mut inside = ArrayVec::<PolygonId, ENCLOSURE_POLYGONS>::from_iter([request.goal.polygon]);
    let mut next = 0;
    while let Some(&polygon) = inside.get(next) {
        for (source, _) in mesh.sources(polygon).filter(|(_, needs)| request.abilities.contains(*needs)) {
            if !inside.contains(&source) && inside.try_push(source).is_err() {
                return false;
            }
        }
        next += 1;
    }
    !inside.contains(&request.start.polygon)
}
