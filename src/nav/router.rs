//! Answers path requests: from the table where its route is clear, and by a search where it is not.

use std::sync::Arc;

use bumpalo::Bump;
use bumpalo::collections::Vec as Scratch;

use super::corridor::{self, Step};
use super::guide::{Guide, Reached};
use super::item_site::Access;
use super::link::{Abilities, LinkId};
use super::navigation::{Navigation, Place};
use super::overlay::Overlay;
use super::path::{Path, PathRequest, PathState, Trip};
use super::routes::{Row, RowCache};
use super::search::{Context, Outcome, Search};
use super::sketch::{Ask, Sketcher};
use super::solver::Solver;

/// The work of a request before any step of its route. A unit is roughly 20 ns.
const REQUEST_WORK: i64 = 10;
/// A row that is not pinned costs this much for each polygon, whether or not it is in the cache.
const ROW_WORK: i64 = 2;
/// A switch's way to its door may pass other doors, but only this deep.
const DEEPEST_SWITCH: u32 = 3;
/// A destination this near an item that hangs in the air, in units, means that item.
const CATCH_WITHIN: f32 = 16.0;

/// One asker's share of the work: the host has a lane, and so has each bot, so that none can delay another.
#[derive(Clone, Debug, Default)]
pub struct Lane {
    /// Negative after a request that cost more than was left.
    pub credit: i64,
    search: Search,
}

impl Lane {
    /// With room for searches of `reserved` nodes, and giving up on those of more than `most_nodes`.
    pub fn new(reserved: usize, most_nodes: usize) -> Self {
        Self { credit: 0, search: Search::new(reserved, most_nodes) }
    }

    /// Starts a frame. Debts carry over; savings do not.
    pub fn grant(&mut self, budget: i64) {
        self.credit = self.credit.min(0) + budget;
    }

    /// A search outlives barriers that come and go, or a moving obstacle would starve it. Its result is checked.
    pub fn review(&mut self, overlay: &Overlay) {
        self.search.outdated = true;
        if overlay.is_renumbered() {
            self.abandon();
        }
    }

    /// Forgets a half-done search, because its path or the world has changed.
    pub fn abandon(&mut self) {
        self.search.stop();
    }
}

/// What of a trip decides which rows serve it.
#[derive(Clone, Copy)]
struct Manner {
    abilities: Abilities,
    hasty: bool,
}

impl Manner {
    fn of(trip: &Trip) -> Self {
        Self { abilities: trip.request.abilities, hasty: trip.hasty }
    }

    fn ask(self, from: Place, goal: Place) -> Ask {
        Ask { from, goal: goal.polygon, abilities: self.abilities, impatient: false }
    }
}

/// Holds only a cache, so it is no part of a session's state.
pub struct Router {
    navigation: Arc<Navigation>,
    rows: RowCache,
    solver: Solver,
    sketcher: Sketcher,
    /// For questions that are answered at once.
    spare: Option<(Lane, Path)>,
}

impl Router {
    pub fn new(navigation: &Arc<Navigation>) -> Self {
        let mesh = &navigation.mesh;
        let (rows, solver, sketcher) = (RowCache::new(mesh), Solver::new(mesh), Sketcher::new(mesh));
        Self { navigation: navigation.clone(), rows, solver, sketcher, spare: None }
    }

    /// The row for a goal, and the work that it counts as. Only a `hasty` asker may be given a sketch.
    fn row<'a>(&'a mut self, overlay: &'a Overlay, ask: Ask, hasty: bool) -> (Row<'a>, i64) {
        let (navigation, Ask { goal, abilities, .. }) = (overlay.navigation(), ask);
        if let Some(row) = navigation.table.row(goal).filter(|_| abilities == Abilities::USUAL) {
            return (Row::whole(row), 0);
        }
        if !Arc::ptr_eq(navigation, &self.navigation) {
            *self = Self::new(navigation);
        }
        let mesh = &navigation.mesh;
        let (row, polygons) = if hasty && abilities.contains(Abilities::USUAL) && !navigation.table.is_empty() {
            self.sketcher.sketch(navigation, ask)
        } else {
            (Row::whole(self.rows.row(mesh, &mut self.solver, goal, abilities)), mesh.polygons.len())
        };
        (row, ROW_WORK * polygons as i64)
    }

    /// A quick estimate of the cost, in seconds, of going between two places. It ignores barriers.
    pub fn travel_time(&mut self, overlay: &Overlay, from: Place, to: Place, abilities: Abilities) -> Option<f32> {
        self.seconds(overlay, (from, to), abilities, false)
    }

    /// As [`Self::travel_time`]. It may be a second or two too long, but costs little even in a large level.
    pub fn rough_time(&mut self, overlay: &Overlay, from: Place, to: Place, abilities: Abilities) -> Option<f32> {
        self.seconds(overlay, (from, to), abilities, true)
    }

    fn seconds(
        &mut self,
        overlay: &Overlay,
        (from, to): (Place, Place),
        abilities: Abilities,
        hasty: bool,
    ) -> Option<f32> {
        let mesh = &overlay.navigation().mesh;
        if from.polygon == to.polygon {
            return Some(from.point.distance(to.point) * mesh.polygon(from.polygon).pace);
        }
        let (row, _) = self.row(overlay, Ask { from, goal: to.polygon, abilities, impatient: true }, hasty);
        row.hop(from.polygon).seconds(mesh, from, to)
    }

    /// Answers a computing path from the table, unless something is in the way: then it needs [`Self::search`].
    pub fn look_up(&mut self, overlay: &Overlay, scratch: &Bump, credit: &mut i64, path: &mut Path) {
        *credit -= REQUEST_WORK;
        path.state = PathState::NoPath;
        path.detoured = overlay.barriers().next().is_some();
        let Some((start, goal)) = ends(overlay, path) else { return };
        path.detoured = false;
        let mut steps = Scratch::with_capacity_in(64, scratch);
        let whole = self.follow_rows(overlay, (start, goal), Manner::of(&path.trip), &mut steps, credit, 0);
        // With steps taken there is a route, and only its way from a switch to a door has failed.
        if !whole && steps.is_empty() {
            return;
        }
        let distrusted =
            |step: &Step| matches!(step, Step::Link(id) if path.trip.shuns(*id, overlay.navigation().mesh.link(*id)));
        let choosy = !path.trip.distrusted.is_empty() || path.trip.health.is_some();
        if whole && !(choosy && steps.iter().any(distrusted)) {
            *credit -= overlay.barrier_work(steps.len() as i64 / 2);
            finish(overlay, scratch, (start, goal), steps, path);
        }
        if path.state != PathState::Valid {
            (path.state, path.detoured) = (PathState::Computing, true);
        }
    }

    /// Searches for as long as the lane has credit. The lane must be given the same path until that is answered.
    pub fn search(&mut self, overlay: &Overlay, scratch: &Bump, lane: &mut Lane, path: &mut Path) {
        let search = &mut lane.search;
        if !search.is_running() {
            let Some((start, goal)) = ends(overlay, path) else { return path.state = PathState::NoPath };
            search.begin(start, goal);
        }
        let manner = Manner::of(&path.trip);
        let (row, _) = self.row(overlay, manner.ask(search.start, search.goal), manner.hasty);
        match search.advance(&Context { overlay, row, trip: &path.trip }, &mut lane.credit) {
            Outcome::Unfinished => return,
            Outcome::NoRoute if search.outdated => path.state = PathState::NeedsRepathing,
            Outcome::NoRoute => path.state = PathState::NoPath,
            Outcome::Found => {
                let backwards = Scratch::from_iter_in(search.steps(overlay), scratch);
                let mut steps = Scratch::with_capacity_in(backwards.len() + 1, scratch);
                let (mut whole, mut on_errand) = (true, false);
                for step in backwards.iter().rev() {
                    steps.push(*step);
                    match *step {
                        // The search finds its own way to a door, but not to one that it meets on that way.
                        Step::Link(id) if on_errand => {
                            whole &= self.follow_switch(overlay, id, manner, &mut steps, &mut lane.credit, 1);
                        }
                        Step::Link(id) => on_errand = overlay.navigation().mesh.link(id).works_switch(),
                        Step::Door(_) => on_errand = false,
                        Step::Gate(_) => {}
                    }
                }
                // A barrier that moved onto the route meanwhile calls for another try.
                path.state = if search.outdated { PathState::NeedsRepathing } else { PathState::NoPath };
                if whole {
                    finish(overlay, scratch, (search.start, search.goal), steps, path);
                }
            }
        }
        search.stop();
    }

    /// Does a frame's work for a lane that has only this one path.
    pub fn serve(&mut self, overlay: &Overlay, scratch: &Bump, lane: &mut Lane, path: &mut Path) {
        if path.state == PathState::Computing && !path.needs_search() && lane.credit > 0 {
            lane.abandon();
            self.look_up(overlay, scratch, &mut lane.credit, path);
        }
        if path.needs_search() && lane.credit > 0 {
            self.search(overlay, scratch, lane, path);
        }
    }

    pub fn can_go(&mut self, overlay: &Overlay, scratch: &Bump, request: PathRequest) -> bool {
        let ends = overlay.locate(request.from).zip(overlay.locate(request.to));
        let regions = &overlay.navigation().regions;
        let unchanged = overlay.barriers().next().is_none() && request.abilities.contains(Abilities::USUAL);
        if unchanged && ends.is_some_and(|(from, to)| regions.together(from.polygon, to.polygon)) {
            return true;
        }
        let (mut lane, mut path) = self.spare.take().unwrap_or_else(|| (Lane::new(0, usize::MAX), Path::default()));
        lane.grant(i64::MAX / 2);
        path.ask(Trip { request, ..Trip::default() });
        self.serve(overlay, scratch, &mut lane, &mut path);
        self.spare.insert((lane, path)).1.state == PathState::Valid
    }

    /// Adds the table's steps between two places, and says whether there is a route.
    fn follow_rows(
        &mut self,
        overlay: &Overlay,
        (mut here, goal): (Place, Place),
        manner: Manner,
        steps: &mut Scratch<Step>,
        credit: &mut i64,
        depth: u32,
    ) -> bool {
        let mesh = &overlay.navigation().mesh;
        let longest = steps.len() + 4 * mesh.polygons.len();
        while here.polygon != goal.polygon {
            let (row, work) = self.row(overlay, manner.ask(here, goal), manner.hasty);
            *credit -= work;
            match (Guide { mesh, row, goal, abilities: manner.abilities }).lead(here, steps, credit) {
                Reached::Goal => break,
                Reached::Switch(id)
                    if steps.len() <= longest && self.follow_switch(overlay, id, manner, steps, credit, depth) =>
                {
                    here = mesh.link(id).end()
                }
                Reached::Switch(_) | Reached::DeadEnd => return false,
            }
        }
        true
    }

    /// If the link works a switch, adds the steps from there to its door.
    fn follow_switch(
        &mut self,
        overlay: &Overlay,
        id: LinkId,
        manner: Manner,
        steps: &mut Scratch<Step>,
        credit: &mut i64,
        depth: u32,
    ) -> bool {
        let navigation = overlay.navigation();
        let link = navigation.mesh.link(id);
        if !link.works_switch() {
            return true;
        }
        let Some(doorstep) = navigation.locate(link.edge).filter(|_| depth < DEEPEST_SWITCH) else { return false };
        let on_foot = Manner { abilities: manner.abilities & Abilities::USUAL, ..manner };
        let whole = self.follow_rows(overlay, (link.start(), doorstep), on_foot, steps, credit, depth + 1);
        steps.push(Step::Door(id));
        whole
    }
}

/// Both ends, pulled in to the nearest free ground.
fn ends(overlay: &Overlay, path: &mut Path) -> Option<(Place, Place)> {
    let (navigation, trip) = (overlay.navigation(), &mut path.trip);
    let locate = |known: Option<Place>, point| {
        known.filter(|place| overlay.is_free(place.point)).or_else(|| overlay.locate(point))
    };
    let goal = locate(trip.goal, trip.request.to);
    if trip.goal.is_none() && goal.is_none_or(|goal| goal.point.distance(trip.request.to) > 2.0 * CATCH_WITHIN) {
        let mut hanging = navigation.items.iter().filter(|item| matches!(item.access, Access::Catch(_)));
        let meant = hanging.find(|item| item.position.distance(trip.request.to) < CATCH_WITHIN);
        if let Some((place, link)) = meant.and_then(|item| navigation.approach(item)) {
            (trip.goal, trip.finale) = (Some(place), link);
        }
    }
    let allowed = trip.finale.is_none_or(|link| trip.request.abilities.contains(navigation.mesh.link(link).needs));
    let goal = if trip.finale.is_some() { trip.goal } else { goal };
    locate(trip.start, trip.request.from).zip(goal).filter(|_| allowed)
}

/// Lays the steps out, and makes the path valid unless a barrier is on it.
fn finish(overlay: &Overlay, scratch: &Bump, (start, goal): (Place, Place), mut steps: Scratch<Step>, path: &mut Path) {
    steps.extend(path.trip.finale.map(Step::Link));
    let end = path.trip.finale.map_or(goal, |link| overlay.navigation().mesh.link(link).end());
    corridor::lay_out(overlay, scratch, start, &steps, end, path);
    if overlay.blocks_path(&path.points) {
        path.points.clear();
    } else {
        path.state = PathState::Valid;
    }
}
