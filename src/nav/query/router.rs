//! Answers path requests: from a flow field where there is one, and otherwise by an A* search.

use std::sync::Arc;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use super::approximate::{ApproximateRouter, FlowFieldRequest};
use super::budget::PathBudget;
use super::corridor::CorridorStep;
use super::flow_walker::{FlowFieldWalker, WalkEnd};
use super::path::{Path, PathQuery, PathRequest, PathState};
use super::search::PathSearch;
use super::{funnel, skirt};
use crate::nav::mesh::cell::NONE;
use crate::nav::mesh::item_site::{Access, ItemSite};
use crate::nav::mesh::link::{Link, LinkId, SurfaceKind};
use crate::nav::mesh::penalty::PenaltySubject;
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;
use crate::nav::overlay::Overlay;
use crate::nav::routing::astar::{AStar, SearchStatus};
use crate::nav::routing::flow_field::FlowField;

/// The fixed cost of a request, in units of work. A unit is roughly 20 ns.
const REQUEST_WORK: i64 = 10;
/// The cost of an approximate flow field, for each polygon that it searches.
const FIELD_WORK: i64 = 2;
/// A rough travel time is what a search thinks after this much work.
const ROUGH_WORK: i64 = 600;
/// The way from a switch to its door may pass through other switched doors, nested at most this deep.
const MAX_SWITCH_DEPTH: u32 = 3;
/// A destination this near an item that hangs in the air, in units, means that item.
const CATCH_WITHIN: f32 = 16.0;
/// Of the best route so far, this many portals are plenty to be going on with.
const PARTIAL_STEPS: usize = 24;
/// A flow field's route is kept if its penalties add up to less than this, in seconds.
const NEGLIGIBLE_PENALTY: f32 = 1.0;
const RESERVED_NODES: usize = 256;

/// A start and a goal.
type PathEnds = (NavPoint, NavPoint);

/// The pathfinder. It holds only scratch space, so it is no part of a session's state.
pub struct Router {
    approximate_router: Option<ApproximateRouter>,
    clusters: AStar,
    /// For the searches that are done at once, with no budget.
    immediate: PathSearch,
    spare: Option<(PathBudget, Path)>,
}

impl Router {
    pub fn new(navigation: &Arc<Navigation>) -> Self {
        Self {
            approximate_router: navigation.table.has_hubs.then(|| ApproximateRouter::new(&navigation.mesh)),
            clusters: AStar::with_capacity(RESERVED_NODES),
            immediate: PathSearch::new(RESERVED_NODES, usize::MAX),
            spare: None,
        }
    }

    /// The flow field for a goal, if one is to be had, and its cost in work. A hasty trip may get an approximate one.
    #[inline]
    fn field<'a>(
        &'a mut self,
        navigation: &'a Navigation,
        (from, goal): PathEnds,
        trip: &PathQuery,
        estimate_only: bool,
    ) -> Option<(FlowField<'a>, i64)> {
        let abilities = trip.request.abilities;
        if !trip.costs.are_equal() {
            return None;
        } else if let Some(field) = navigation.table.field(goal.polygon).filter(|_| abilities == Abilities::USUAL) {
            return Some((FlowField::complete(field), 0));
        } else if !(trip.hasty && abilities.contains(Abilities::USUAL) && navigation.table.has_hubs) {
            return None;
        }
        self.approximate_router.take_if(|router| !router.suits(&navigation.mesh));
        let router = self.approximate_router.get_or_insert_with(|| ApproximateRouter::new(&navigation.mesh));
        let (field, polygons) =
            router.flow_field(navigation, FlowFieldRequest { from, goal: goal.polygon, abilities, estimate_only });
        Some((field, FIELD_WORK * polygons as i64))
    }

    /// A flow field that never overestimates for this trip: fewer abilities only make routes longer.
    fn heuristic_field<'a>(
        &'a mut self,
        navigation: &'a Navigation,
        ends: PathEnds,
        trip: &PathQuery,
    ) -> Option<FlowField<'a>> {
        let is_lower_bound = Abilities::USUAL.contains(trip.request.abilities) && trip.costs.are_equal();
        let precomputed = navigation.table.field(ends.1.polygon).filter(|_| is_lower_bound).map(FlowField::complete);
        precomputed.or_else(|| self.field(navigation, ends, trip, false).map(|(field, _)| field))
    }

    /// An estimate of the cost, in seconds, of going between two places. It ignores obstacles that are moving.
    pub fn travel_time(
        &mut self,
        overlay: &Overlay,
        from: NavPoint,
        to: NavPoint,
        abilities: Abilities,
    ) -> Option<f32> {
        self.seconds(overlay.navigation(), (from, to), abilities, false)
    }

    /// As [`Self::travel_time`]. It may be some seconds out, but costs little even in a large level.
    pub fn rough_time(&mut self, overlay: &Overlay, from: NavPoint, to: NavPoint, abilities: Abilities) -> Option<f32> {
        self.seconds(overlay.navigation(), (from, to), abilities, true)
    }

    fn seconds(
        &mut self,
        navigation: &Navigation,
        (from, to): PathEnds,
        abilities: Abilities,
        hasty: bool,
    ) -> Option<f32> {
        let mesh = &navigation.mesh;
        if from.polygon == to.polygon {
            return Some(from.point.distance(to.point) * mesh.polygon(from.polygon).pace);
        }
        let trip =
            PathQuery { request: PathRequest { abilities, ..PathRequest::default() }, hasty, ..PathQuery::default() };
        if let Some((field, _)) = self.field(navigation, (from, to), &trip, true) {
            return field.entry(from.polygon).seconds(mesh, from, to);
        }
        let status = self.search_at_once(navigation, (from, to), &trip, &mut if hasty { ROUGH_WORK } else { i64::MAX });
        (status != SearchStatus::NoRoute).then(|| self.immediate.seconds(navigation))
    }

    /// The guide's work is not counted against `credit`.
    fn search_at_once(
        &mut self,
        navigation: &Navigation,
        ends: PathEnds,
        trip: &PathQuery,
        credit: &mut i64,
    ) -> SearchStatus {
        match self.immediate.begin_guided(navigation, (ends, trip), &mut self.clusters, &mut 0) {
            true => self.immediate.advance(navigation, None, trip, credit),
            false => SearchStatus::NoRoute,
        }
    }

    /// Answers a pending path from a flow field, if one has its route. Otherwise it needs [`Self::search`].
    pub fn look_up(&mut self, overlay: &Overlay, scratch: &Bump, credit: &mut i64, path: &mut Path) {
        *credit -= REQUEST_WORK;
        path.awaited = None;
        path.is_searching = true;
        path.state = PathState::Computing;
        if !path.trip.costs.are_equal() && overlay.has_marks_waiting() {
            return wait_for_stamps(path);
        }
        let ends = locate_ends(overlay, path);
        path.lacks_an_end = ends.is_none();
        let Some(ends) = ends else {
            if !expects_ground(overlay, path) {
                give_up(overlay, path);
            }
            return;
        };
        let navigation = overlay.navigation();
        let mut steps = BumpVec::with_capacity_in(64, scratch);
        let is_avoided = |step: &CorridorStep| matches!(step, CorridorStep::Link(id) if path.trip.avoids(*id, navigation.mesh.link(*id)));
        let avoids_links = !path.trip.distrusted.is_empty() || path.trip.health.is_some();
        match self.follow_fields(navigation, (ends, &path.trip), &mut steps, credit, 0) {
            Some(true) if !(avoids_links && steps.iter().any(is_avoided)) => {
                self.skip_operated_switch(navigation, (ends.0, &path.trip), &mut steps, credit);
                finish(overlay, scratch, (ends, steps), path, credit);
                let met = path.trip.penalties.iter().filter(|penalty| path.meets(&navigation.mesh, &penalty.subject));
                if path.state == PathState::Valid
                    && met.map(|penalty| penalty.seconds).sum::<f32>() >= NEGLIGIBLE_PENALTY
                {
                    path.points.clear();
                    path.is_searching = true;
                    path.state = PathState::Computing;
                }
            }
            // With steps taken there is a route, and only its way from a switch to a door has failed.
            Some(false) if steps.is_empty() => give_up(overlay, path),
            _ => {}
        }
    }

    /// Runs A* for as long as the budget has credit. That budget must be given the same path until it is answered.
    pub fn search(&mut self, overlay: &Overlay, scratch: &Bump, budget: &mut PathBudget, path: &mut Path) {
        let navigation = overlay.navigation();
        let PathBudget { search, credit } = budget;
        if !search.is_running()
            && !locate_ends(overlay, path)
                .is_some_and(|ends| self.begin(navigation, search, (ends, &path.trip), credit))
        {
            return head_for_unbuilt_ground(overlay, scratch, budget, path);
        }
        let ends = (search.start, search.goal);
        let field = search.follows_field.then(|| self.heuristic_field(navigation, ends, &path.trip)).flatten();
        let advance = if search.is_overdue() { i64::MAX / 4 } else { 0 };
        *credit += advance;
        let status = search.advance(navigation, field, &path.trip, credit);
        *credit -= advance;
        match status {
            SearchStatus::Unfinished if path.trip.hasty => return give_best_so_far(overlay, scratch, search, path),
            SearchStatus::Unfinished => return,
            SearchStatus::NoRoute => give_up(overlay, path),
            SearchStatus::Found => {
                let here = path.trip.start.filter(|_| path.trip.hasty);
                let (start, route) = search.route(&navigation.mesh, here, scratch);
                let mut steps = BumpVec::with_capacity_in(route.len() + 1, scratch);
                *credit -= route.len() as i64;
                match self.add_switch_routes(navigation, (&route, &path.trip), &mut steps, credit, 0) {
                    Ok(()) => {
                        self.skip_operated_switch(navigation, (start, &path.trip), &mut steps, credit);
                        finish(overlay, scratch, ((start, ends.1), steps), path, credit)
                    }
                    Err(switch)
                        if search.ruled_out.try_push(switch).is_ok()
                            && self.begin(navigation, search, (ends, &path.trip), credit) =>
                    {
                        return;
                    }
                    Err(_) => give_up(overlay, path),
                }
            }
        }
        search.stop();
    }

    /// Returns whether there may be a route.
    fn begin(
        &mut self,
        navigation: &Navigation,
        search: &mut PathSearch,
        (ends, trip): (PathEnds, &PathQuery),
        credit: &mut i64,
    ) -> bool {
        if self.heuristic_field(navigation, ends, trip).is_none() {
            return search.begin_guided(navigation, (ends, trip), &mut self.clusters, credit);
        }
        search.begin_on_field(ends);
        true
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
        self.try_to_go(overlay, scratch, PathQuery { request, ..PathQuery::default() }) == Ok(true)
    }

    /// The same, or else an obstacle that has to be cut out of the navmesh before that can be told.
    pub(crate) fn try_to_go(&mut self, overlay: &Overlay, scratch: &Bump, trip: PathQuery) -> Result<bool, u32> {
        let request = trip.request;
        let ends = overlay.locate(request.from).zip(overlay.locate(request.to));
        let hierarchy = &overlay.navigation().hierarchy;
        let regions_tell =
            request.abilities.contains(Abilities::USUAL) && trip.costs.are_equal() && overlay.is_settled();
        if regions_tell && ends.is_some_and(|(from, to)| hierarchy.region(from.polygon) == hierarchy.region(to.polygon))
        {
            return Ok(true);
        }
        let (mut budget, mut path) =
            self.spare.take().unwrap_or_else(|| (PathBudget::new(0, usize::MAX), Path::default()));
        budget.grant(i64::MAX / 2);
        path.ask(trip);
        self.serve(overlay, scratch, &mut budget, &mut path);
        while path.needs_search() {
            self.search(overlay, scratch, &mut budget, &mut path);
        }
        let (_, path) = self.spare.insert((budget, path));
        path.awaited.map_or(Ok(path.state == PathState::Valid), Err)
    }

    /// Appends the flow fields' steps between two points, and returns whether there is a route. `None` without a field.
    fn follow_fields(
        &mut self,
        navigation: &Navigation,
        ((mut here, goal), trip): (PathEnds, &PathQuery),
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
        depth: u32,
    ) -> Option<bool> {
        let mesh = &navigation.mesh;
        let longest = steps.len() + 4 * mesh.polygons.len();
        while here.polygon != goal.polygon {
            let (field, work) = self.field(navigation, (here, goal), trip, false)?;
            *credit -= work;
            match (FlowFieldWalker { mesh, field, goal, abilities: trip.request.abilities }).walk(here, steps, credit) {
                WalkEnd::Goal => break,
                WalkEnd::Switch(id)
                    if steps.len() <= longest
                        && self.follow_switch(navigation, (id, None, trip), steps, credit, depth) =>
                {
                    here = mesh.link(id).end()
                }
                WalkEnd::Switch(_) | WalkEnd::DeadEnd => return Some(false),
            }
        }
        Some(true)
    }

    /// Appends a route, with the way from each switch on it to its door. Fails with a switch that has no such way.
    fn add_switch_routes(
        &mut self,
        navigation: &Navigation,
        (route, trip): (&[CorridorStep], &PathQuery),
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
        depth: u32,
    ) -> Result<(), LinkId> {
        for step in route {
            steps.push(*step);
            if let CorridorStep::Link(id) = *step
                && navigation.mesh.link(id).works_switch()
                && !self.follow_switch(navigation, (id, None, trip), steps, credit, depth)
            {
                return Err(id);
            }
        }
        Ok(())
    }

    /// If the route's first switch has been operated already, goes straight to its door or lift.
    fn skip_operated_switch(
        &mut self,
        navigation: &Navigation,
        (start, trip): (NavPoint, &PathQuery),
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
    ) {
        let Some(operated) = trip.operated.map(PenaltySubject::Switch) else { return };
        let switch = steps.iter().find_map(|step| match *step {
            CorridorStep::Link(id) if navigation.mesh.link(id).works_switch() => Some(id),
            _ => None,
        });
        let Some(id) = switch.filter(|id| operated.covers_link(navigation.mesh.link(*id))) else { return };
        let mut direct = BumpVec::new_in(steps.bump());
        if !self.follow_switch(navigation, (id, Some(start), trip), &mut direct, credit, 0) {
            return;
        }
        let is_way_in = |step: &CorridorStep| match (*step, direct[direct.len() - 1]) {
            (CorridorStep::Door(one), CorridorStep::Door(other)) => one == other,
            (CorridorStep::Link(one), CorridorStep::Link(other)) => one == other,
            _ => false,
        };
        if let Some(at) = steps.iter().position(is_way_in) {
            steps.splice(..=at, direct);
        }
    }

    /// Appends the steps from a link's switch, or from `start`, through its door or on to its lift. Returns whether
    /// there is a route.
    fn follow_switch(
        &mut self,
        navigation: &Navigation,
        (id, start, trip): (LinkId, Option<NavPoint>, &PathQuery),
        steps: &mut BumpVec<CorridorStep>,
        credit: &mut i64,
        depth: u32,
    ) -> bool {
        let link = navigation.mesh.link(id);
        let Some(door_front) = navigation.locate(link.edge).filter(|_| depth < MAX_SWITCH_DEPTH) else { return false };
        let boards = |(_, other): &(LinkId, &Link)| {
            other.needs.contains(Abilities::AFTER_SWITCH) && other.reaches == link.reaches && other.from == link.edge
        };
        let way_in = match navigation.mesh.links_from(door_front.polygon).find(boards) {
            Some((boarding, _)) => CorridorStep::Link(boarding),
            None if link.reaches == SurfaceKind::Floor => CorridorStep::Door(id),
            None => return false,
        };
        let ends = (start.unwrap_or(link.start()), door_front);
        let mut on_foot = PathQuery { distrusted: trip.distrusted.clone(), penalties: Vec::new(), ..*trip };
        on_foot.request.abilities &= Abilities::USUAL;
        let complete =
            self.follow_fields(navigation, (ends, &on_foot), steps, credit, depth + 1).unwrap_or_else(|| {
                // A switch is never far from its door.
                let mut left = i64::MAX;
                self.immediate.opened_door = link.control.map(|switch| switch.model);
                let is_found = self.search_at_once(navigation, ends, &on_foot, &mut left) == SearchStatus::Found;
                self.immediate.opened_door = None;
                *credit -= i64::MAX - left;
                is_found && {
                    let (_, route) = self.immediate.route(&navigation.mesh, None, steps.bump());
                    self.add_switch_routes(navigation, (&route, &on_foot), steps, credit, depth + 1).is_ok()
                }
            });
        steps.push(way_in);
        complete
    }
}

fn wait_for_stamps(path: &mut Path) {
    path.is_searching = false;
    path.awaited = Some(NONE);
}

/// There is no path, unless ground is about to come back from under an obstacle.
fn give_up(overlay: &Overlay, path: &mut Path) {
    path.points.clear();
    if overlay.has_lifts_waiting() { wait_for_stamps(path) } else { path.state = PathState::NoPath }
}

/// Whether the path should wait, and make what way it can, because ground is still being built.
fn expects_ground(overlay: &Overlay, path: &Path) -> bool {
    path.trip.hasty && overlay.tiles.lacks_ground()
}

/// For a path that has no route over the ground that there is now.
fn head_for_unbuilt_ground(overlay: &Overlay, scratch: &Bump, budget: &mut PathBudget, path: &mut Path) {
    let PathBudget { search, credit } = budget;
    if !expects_ground(overlay, path) {
        give_up(overlay, path);
    } else if let Some(start) = locate_end(overlay, path.trip.start, path.trip.request.from) {
        let goal = NavPoint { polygon: NONE, point: path.trip.request.to };
        let mut left = ROUGH_WORK;
        search.begin_unguided(overlay.navigation(), (start, goal), &path.trip);
        search.advance(overlay.navigation(), None, &path.trip, &mut left);
        *credit -= ROUGH_WORK - left;
        give_best_so_far(overlay, scratch, search, path);
    }
    search.stop();
}

/// Gives a path that is still computing the waypoints of the best route so far, as far as its first link.
fn give_best_so_far(overlay: &Overlay, scratch: &Bump, search: &PathSearch, path: &mut Path) {
    let mesh = &overlay.navigation().mesh;
    let (start, steps) = search.route(mesh, path.trip.start, scratch);
    let on_foot = steps.iter().take(PARTIAL_STEPS).take_while(|step| matches!(step, CorridorStep::Portal(_))).count();
    let end = match (steps[..on_foot].last(), steps.get(on_foot)) {
        (_, Some(CorridorStep::Link(id))) => mesh.link(*id).start(),
        (Some(CorridorStep::Portal(last)), _) => {
            NavPoint { polygon: last.polygon, point: mesh.polygon(last.polygon).center }
        }
        _ => return path.points.clear(),
    };
    funnel::string_pull(overlay, scratch, start, &steps[..on_foot], end, path);
}

/// The nearest ground outside all barriers. A place that is `known` may be from before a change.
#[inline]
fn locate_end(overlay: &Overlay, known: Option<NavPoint>, point: glam::Vec3) -> Option<NavPoint> {
    let holds = |place: &NavPoint| {
        let polygon = overlay.navigation().mesh.polygons.get(place.polygon as usize);
        polygon.is_some_and(|it| it.footing != SurfaceKind::Floor || (it.cells > 0 && it.bounds.contains(place.point)))
    };
    known.filter(|place| holds(place) && overlay.is_free(place.point)).or_else(|| overlay.locate(point))
}

/// The path's start and goal on the navmesh.
fn locate_ends(overlay: &Overlay, path: &mut Path) -> Option<PathEnds> {
    let navigation = overlay.navigation();
    let trip = &mut path.trip;
    trip.finale.take_if(|link| !navigation.mesh.is_attached(*link));
    let mut goal = locate_end(overlay, trip.goal, trip.request.to);
    if trip.goal.is_none() && goal.is_none_or(|goal| goal.point.distance(trip.request.to) > 2.0 * CATCH_WITHIN) {
        let is_off_the_ground =
            |item: &&ItemSite| matches!(item.access, Access::Catch(_)) || navigation.carrier(item).is_some();
        let mut hanging = navigation.items.iter().filter(is_off_the_ground);
        let meant = hanging.find(|item| item.position.distance(trip.request.to) < CATCH_WITHIN);
        if let Some((place, link)) = meant.and_then(|item| navigation.approach(item)) {
            goal = Some(place);
            trip.goal = goal;
            trip.finale = link;
        }
    }
    let allowed = trip.grants_finale
        || trip.finale.is_none_or(|link| trip.request.abilities.contains(navigation.mesh.link(link).needs));
    let goal = if trip.finale.is_some() { trip.finale.map(|link| navigation.mesh.link(link).start()) } else { goal };
    locate_end(overlay, trip.start, trip.request.from).zip(goal).filter(|_| allowed)
}

/// Turns the steps into waypoints, and makes the path valid unless it has to wait for an obstacle to be cut out.
fn finish(
    overlay: &Overlay,
    scratch: &Bump,
    ((start, goal), mut steps): (PathEnds, BumpVec<CorridorStep>),
    path: &mut Path,
    credit: &mut i64,
) {
    let navigation = overlay.navigation();
    steps.extend(path.trip.finale.map(CorridorStep::Link));
    let end = path.trip.finale.map_or(goal, |link| navigation.mesh.link(link).end());
    funnel::string_pull(overlay, scratch, start, &steps, end, path);
    skirt::skirt_penalties(overlay, path, credit);
    path.is_searching = false;
    path.awaited = overlay.avoid_obstacles(path, credit);
    if path.awaited.is_none() {
        path.state = PathState::Valid;
        path.seconds = funnel::seconds_along(navigation, &path.points);
    } else if !path.trip.hasty {
        path.points.clear();
    }
}
