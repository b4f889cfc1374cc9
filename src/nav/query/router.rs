//! Answers path requests: from a flow field where its route is clear, and by an A* search where it is not.

use std::sync::Arc;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use super::approximate::{ApproximateRouter, FlowFieldRequest};
use super::astar::{SearchContext, SearchStatus};
use super::budget::PathBudget;
use super::corridor::CorridorStep;
use super::flow_walker::{FlowFieldWalker, WalkEnd};
use super::funnel;
use super::path::{Path, PathQuery, PathRequest, PathState};
use crate::nav::mesh::item_site::Access;
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;
use crate::nav::overlay::Overlay;
use crate::nav::routing::flow_field::FlowField;
use crate::nav::routing::solver::FlowFieldSolver;
use crate::nav::routing::table::FlowFieldCache;

/// The fixed cost of a request, in units of work. A unit is roughly 20 ns.
const REQUEST_WORK: i64 = 10;
/// The cost, for each polygon, of a flow field that was not precomputed. It is charged even on a cache hit, so that
/// results never depend on the cache.
const FIELD_WORK: i64 = 2;
/// The way from a switch to its door may pass through other switched doors, nested at most this deep.
const MAX_SWITCH_DEPTH: u32 = 3;
/// A destination this near an item that hangs in the air, in units, means that item.
const CATCH_WITHIN: f32 = 16.0;

/// The parts of a query that decide which flow fields can serve it.
#[derive(Clone, Copy)]
struct RouteOptions {
    abilities: Abilities,
    hasty: bool,
}

impl RouteOptions {
    fn of(trip: &PathQuery) -> Self {
        Self { abilities: trip.request.abilities, hasty: trip.hasty }
    }

    fn request(self, from: NavPoint, goal: NavPoint) -> FlowFieldRequest {
        FlowFieldRequest { from, goal: goal.polygon, abilities: self.abilities, estimate_only: false }
    }
}

/// The pathfinder. It holds only caches and scratch space, so it is no part of a session's state.
pub struct Router {
    navigation: Arc<Navigation>,
    fields: FlowFieldCache,
    solver: FlowFieldSolver,
    approximate_router: ApproximateRouter,
    /// Reused by queries that are answered at once, with no budget.
    spare: Option<(PathBudget, Path)>,
}

impl Router {
    pub fn new(navigation: &Arc<Navigation>) -> Self {
        let mesh = &navigation.mesh;
        let fields = FlowFieldCache::new(mesh);
        let solver = FlowFieldSolver::new(mesh);
        let approximate_router = ApproximateRouter::new(mesh);
        Self { navigation: navigation.clone(), fields, solver, approximate_router, spare: None }
    }

    /// The flow field for a goal, and its cost in work. Only a `hasty` requester may be given an approximate one.
    fn field<'a>(&'a mut self, overlay: &'a Overlay, request: FlowFieldRequest, hasty: bool) -> (FlowField<'a>, i64) {
        let navigation = overlay.navigation();
        let FlowFieldRequest { goal, abilities, .. } = request;
        if let Some(field) = navigation.table.field(goal).filter(|_| abilities == Abilities::USUAL) {
            return (FlowField::complete(field), 0);
        }
        if !Arc::ptr_eq(navigation, &self.navigation) {
            *self = Self::new(navigation);
        }
        let mesh = &navigation.mesh;
        let (field, polygons) = if hasty && abilities.contains(Abilities::USUAL) && !navigation.table.is_empty() {
            self.approximate_router.flow_field(navigation, request)
        } else {
            (FlowField::complete(self.fields.field(mesh, &mut self.solver, goal, abilities)), mesh.polygons.len())
        };
        (field, FIELD_WORK * polygons as i64)
    }

    /// A quick estimate of the cost, in seconds, of going between two places. It ignores barriers.
    pub fn travel_time(
        &mut self,
        overlay: &Overlay,
        from: NavPoint,
        to: NavPoint,
        abilities: Abilities,
    ) -> Option<f32> {
        self.seconds(overlay, (from, to), abilities, false)
    }

    /// As [`Self::travel_time`]. It may be a second or two too long, but costs little even in a large level.
    pub fn rough_time(&mut self, overlay: &Overlay, from: NavPoint, to: NavPoint, abilities: Abilities) -> Option<f32> {
        self.seconds(overlay, (from, to), abilities, true)
    }

    fn seconds(
        &mut self,
        overlay: &Overlay,
        (from, to): (NavPoint, NavPoint),
        abilities: Abilities,
        hasty: bool,
    ) -> Option<f32> {
        let mesh = &overlay.navigation().mesh;
        if from.polygon == to.polygon {
            return Some(from.point.distance(to.point) * mesh.polygon(from.polygon).pace);
        }
        let (field, _) =
            self.field(overlay, FlowFieldRequest { from, goal: to.polygon, abilities, estimate_only: true }, hasty);
        field.entry(from.polygon).seconds(mesh, from, to)
    }

    /// Answers a pending path from the flow field, unless something is in the way: then it needs [`Self::search`].
    pub fn look_up(&mut self, overlay: &Overlay, scratch: &Bump, credit: &mut i64, path: &mut Path) {
        *credit -= REQUEST_WORK;
        path.state = PathState::NoPath;
        path.detoured = overlay.barriers().next().is_some();
        let Some((start, goal)) = locate_ends(overlay, path) else { return };
        path.detoured = false;
        let mut steps = BumpVec::with_capacity_in(64, scratch);
        let complete = self.follow_fields(overlay, (start, goal), RouteOptions::of(&path.trip), &mut steps, credit, 0);
        // With steps taken there is a route, and only its way from a switch to a door has failed.
        if !complete && steps.is_empty() {
            return;
        }
        let mesh = &overlay.navigation().mesh;
        let is_avoided =
            |step: &CorridorStep| matches!(step, CorridorStep::Link(id) if path.trip.avoids(*id, mesh.link(*id)));
        let avoids_links = !path.trip.distrusted.is_empty() || path.trip.health.is_some();
        if complete && !(avoids_links && steps.iter().any(is_avoided)) {
            *credit -= overlay.barrier_work(steps.len() as i64 / 2);
            finish(overlay, scratch, (start, goal), steps, path);
        }
        if path.state != PathState::Valid {
            path.state = PathState::Computing;
            path.detoured = true;
        }
    }

    /// Runs A* for as long as the budget has credit. That budget must be given the same path until it is answered.
    pub fn search(&mut self, overlay: &Overlay, scratch: &Bump, budget: &mut PathBudget, path: &mut Path) {
        let search = &mut budget.search;
        if !search.is_running() {
            let Some((start, goal)) = locate_ends(overlay, path) else { return path.state = PathState::NoPath };
            search.begin(start, goal);
        }
        let options = RouteOptions::of(&path.trip);
        let (field, _) = self.field(overlay, options.request(search.start, search.goal), options.hasty);
        match search.advance(&SearchContext { overlay, field, trip: &path.trip }, &mut budget.credit) {
            SearchStatus::Unfinished => return,
            SearchStatus::NoRoute if search.outdated => path.state = PathState::NeedsRepathing,
            SearchStatus::NoRoute => path.state = PathState::NoPath,
            SearchStatus::Found => {
                let backwards = BumpVec::from_iter_in(search.steps(overlay), scratch);
                let mut steps = BumpVec::with_capacity_in(backwards.len() + 1, scratch);
                let mut complete = true;
                let mut heading_for_door = false;
                for step in backwards.iter().rev() {
                    steps.push(*step);
                    match *step {
                        // A* finds its own way from a switch to its door, but not for a second switch that it meets on
                        // that way.
                        CorridorStep::Link(id) if heading_for_door => {
                            complete &= self.follow_switch(overlay, id, options, &mut steps, &mut budget.credit, 1);
                        }
                        CorridorStep::Link(id) => heading_for_door = overlay.navigation().mesh.link(id).works_switch(),
                        CorridorStep::Door(_) => heading_for_door = false,
                        CorridorStep::Portal(_) => {}
                    }
                }
                // A barrier that moved onto the route meanwhile calls for another try.
                path.state = if search.outdated { PathState::NeedsRepathing } else { PathState::NoPath };
                if complete {
                    finish(overlay, scratch, (search.start, search.goal), steps, path);
                }
            }
        }
        search.stop();
    }

    /// Does a frame's work for a budget that has only this one path.
    pub fn serve(&mut self, overlay: &Overlay, scratch: &Bump, budget: &mut PathBudget, path: &mut Path) {
        if path.state == PathState::Computing && !path.needs_search() && budget.credit > 0 {
            budget.abandon();
            self.look_up(overlay, scratch, &mut budget.credit, path);
        }
        if path.needs_search() && budget.credit > 0 {
            self.search(overlay, scratch, budget, path);
        }
    }

    /// Whether the request has a path. Any search that it needs is done at once, with no budget.
    pub fn can_go(&mut self, overlay: &Overlay, scratch: &Bump, request: PathRequest) -> bool {
        let ends = overlay.locate(request.from).zip(overlay.locate(request.to));
        let regions = &overlay.navigation().regions;
        let unchanged = overlay.barriers().next().is_none() && request.abilities.contains(Abilities::USUAL);
        if unchanged && ends.is_some_and(|(from, to)| regions.together(from.polygon, to.polygon)) {
            return true;
        }
        let (mut budget, mut path) =
            self.spare.take().unwrap_or_else(|| (PathBudget::new(0, usize::MAX), Path::default()));
        budget.grant(i64::MAX / 2);
        path.ask(PathQuery { request, ..PathQuery::default() });
        self.serve(overlay, scratch, &mut budget, &mut path);
        self.spare.insert((budget, path)).1.state == PathState::Valid
    }

    /// Appends the flow fields' steps between two points, and returns whether there is a route.
    fn follow_fields(
        &mut self,
        overlay: &Overlay,
        (mut here, goal): (NavPoint, NavPoint),
        options: RouteOptions,
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
        depth: u32,
    ) -> bool {
        let mesh = &overlay.navigation().mesh;
        let longest = steps.len() + 4 * mesh.polygons.len();
        while here.polygon != goal.polygon {
            let (field, work) = self.field(overlay, options.request(here, goal), options.hasty);
            *credit -= work;
            match (FlowFieldWalker { mesh, field, goal, abilities: options.abilities }).walk(here, steps, credit) {
                WalkEnd::Goal => break,
                WalkEnd::Switch(id)
                    if steps.len() <= longest && self.follow_switch(overlay, id, options, steps, credit, depth) =>
                {
                    here = mesh.link(id).end()
                }
                WalkEnd::Switch(_) | WalkEnd::DeadEnd => return false,
            }
        }
        true
    }

    /// If the link operates a switch, appends the steps from there to its door. Returns whether there is a route.
    fn follow_switch(
        &mut self,
        overlay: &Overlay,
        id: LinkId,
        options: RouteOptions,
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
        depth: u32,
    ) -> bool {
        let navigation = overlay.navigation();
        let link = navigation.mesh.link(id);
        if !link.works_switch() {
            return true;
        }
        let Some(door_front) = navigation.locate(link.edge).filter(|_| depth < MAX_SWITCH_DEPTH) else { return false };
        let on_foot = RouteOptions { abilities: options.abilities & Abilities::USUAL, ..options };
        let complete = self.follow_fields(overlay, (link.start(), door_front), on_foot, steps, credit, depth + 1);
        steps.push(CorridorStep::Door(id));
        complete
    }
}

/// The path's start and goal, projected to the nearest ground outside all barriers.
fn locate_ends(overlay: &Overlay, path: &mut Path) -> Option<(NavPoint, NavPoint)> {
    let navigation = overlay.navigation();
    let trip = &mut path.trip;
    let locate = |known: Option<NavPoint>, point| {
        known.filter(|place| overlay.is_free(place.point)).or_else(|| overlay.locate(point))
    };
    let goal = locate(trip.goal, trip.request.to);
    if trip.goal.is_none() && goal.is_none_or(|goal| goal.point.distance(trip.request.to) > 2.0 * CATCH_WITHIN) {
        let mut hanging = navigation.items.iter().filter(|item| matches!(item.access, Access::Catch(_)));
        let meant = hanging.find(|item| item.position.distance(trip.request.to) < CATCH_WITHIN);
        if let Some((place, link)) = meant.and_then(|item| navigation.approach(item)) {
            trip.goal = Some(place);
            trip.finale = link;
        }
    }
    let allowed = trip.finale.is_none_or(|link| trip.request.abilities.contains(navigation.mesh.link(link).needs));
    let goal = if trip.finale.is_some() { trip.goal } else { goal };
    locate(trip.start, trip.request.from).zip(goal).filter(|_| allowed)
}

/// Turns the steps into waypoints, and makes the path valid unless a barrier is on it.
fn finish(
    overlay: &Overlay,
    scratch: &Bump,
    (start, goal): (NavPoint, NavPoint),
    mut steps: BumpVec<CorridorStep>,
    path: &mut Path,
) {
    steps.extend(path.trip.finale.map(CorridorStep::Link));
    let end = path.trip.finale.map_or(goal, |link| overlay.navigation().mesh.link(link).end());
    funnel::string_pull(overlay, scratch, start, &steps, end, path);
    if overlay.blocks_path(&path.points) {
        path.points.clear();
    } else {
        path.state = PathState::Valid;
    }
}
