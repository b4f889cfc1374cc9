//! The host's own paths: handles, and the batch that serves them.

use std::collections::VecDeque;

use bumpalo::Bump;

use super::handles::{Handle, Slots};
use super::log::Input;
use super::rewind::JournalRecord;
use super::{Session, SessionError, Settings, State, validate};
use crate::brain::PathWalker;
use crate::math::{Rng, Vec3};
use crate::nav::{Abilities, AreaCosts, Overlay, Path, PathBudget, PathQuery, PathRequest, PathState, Router};

const INLINE_WAYPOINTS: usize = 32;
const LARGEST_RADIUS: f32 = 4096.0;
const STALE: SessionError = SessionError::StaleHandle("path");

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct HostPath {
    pub path: Path,
    pub class: u8,
    /// Its state has changed since the host last asked.
    pub changed: bool,
    /// For the agent of a crowd that follows it.
    pub walker: PathWalker,
    pub rng: Option<Rng>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct HostPaths {
    pub slots: Slots<HostPath>,
    /// By class.
    queues: Vec<PathQueue>,
}

/// The paths that are being found on one class's navmesh.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct PathQueue {
    /// First come, first served: those that wait for the table, and those that it sent on to a search.
    asked: VecDeque<Handle>,
    searching: VecDeque<Handle>,
    /// Those that wait for an obstacle to be cut out of the navmesh.
    blocked: Vec<Handle>,
    credit: i64,
    lane: PathBudget,
}

impl HostPath {
    pub fn new() -> Self {
        let path = Path::with_capacity(INLINE_WAYPOINTS);
        Self { path, class: 0, changed: false, walker: PathWalker::default(), rng: None }
    }
}

impl HostPaths {
    pub fn new(settings: &Settings, classes: usize) -> Self {
        let line = || VecDeque::with_capacity(settings.max_paths.min(4096));
        let queue = |_| PathQueue {
            asked: line(),
            searching: line(),
            blocked: Vec::new(),
            credit: 0,
            lane: PathBudget::new(2048, usize::MAX),
        };
        Self { slots: Slots::new(settings.max_paths), queues: (0..classes).map(queue).collect() }
    }

    pub fn has_work(&self, class: usize) -> bool {
        !(self.queues[class].asked.is_empty() && self.queues[class].searching.is_empty())
    }

    /// Look-ups go first, but searches always keep a quarter of the budget, so that neither starves the other.
    /// With no budget, it goes on with what the last call left.
    pub fn serve(&mut self, class: usize, router: &mut Router, overlay: &Overlay, scratch: &mut Bump, budget: i64) {
        let queue = &mut self.queues[class];
        let reserve = if queue.searching.is_empty() { 0 } else { budget / 4 };
        queue.credit = if budget == 0 { queue.lane.credit } else { queue.credit.min(0) + budget - reserve };
        while let Some(handle) = queue.asked.pop_front_if(|_| queue.credit > 0) {
            let Some(held) = self.slots.get_mut(handle) else { continue };
            scratch.reset();
            router.look_up(overlay, scratch, &mut queue.credit, &mut held.path);
            held.changed |= held.path.state != PathState::Computing;
            queue.blocked.extend(held.path.awaited.map(|_| handle));
            queue.searching.extend(held.path.needs_search().then_some(handle));
        }
        queue.lane.grant(reserve.max(1) + queue.credit.max(0));
        while let Some(&handle) = queue.searching.front().filter(|_| queue.lane.credit > 0) {
            let Some(held) = self.slots.get_mut(handle) else { break };
            scratch.reset();
            router.search(overlay, scratch, &mut queue.lane, &mut held.path);
            if !held.path.needs_search() {
                held.changed |= held.path.state != PathState::Computing;
                queue.blocked.extend(held.path.awaited.map(|_| handle));
                queue.searching.pop_front();
            }
        }
    }

    /// Has the obstacles that paths wait for cut out, and queues those paths again. Returns whether there were any.
    pub fn hurry_awaited(&mut self, class: usize, overlay: &mut Overlay) -> bool {
        let queue = &mut self.queues[class];
        let any = !queue.blocked.is_empty();
        for handle in queue.blocked.drain(..) {
            self.slots.get(handle).and_then(|held| held.path.awaited).into_iter().for_each(|key| overlay.hurry(key));
            queue.asked.push_back(handle);
        }
        any
    }

    pub fn review(&mut self, class: u8, overlay: &Overlay) {
        for (_, held) in self.slots.iter_mut().filter(|(_, held)| held.class == class) {
            let before = held.path.state;
            overlay.review(&mut held.path);
            held.changed |= held.path.state != before;
        }
        self.queues[usize::from(class)].lane.review(overlay);
    }

    fn dequeue(&mut self, handle: Handle) {
        let Some(held) = self.slots.get(handle) else { return };
        let queue = &mut self.queues[usize::from(held.class)];
        if queue.searching.front() == Some(&handle) {
            queue.lane.abandon();
        }
        if held.path.state == PathState::Computing {
            queue.asked.retain(|other| *other != handle);
            queue.searching.retain(|other| *other != handle);
        }
    }
}

impl State {
    pub(super) fn overlay_and_paths(&mut self, class: usize) -> (&mut Overlay, &mut HostPaths) {
        (class.checked_sub(1).map_or(&mut self.overlay, |other| &mut self.class_overlays[other]), &mut self.paths)
    }

    pub(super) fn path_with_overlay(&mut self, handle: Handle) -> Result<(&Overlay, &mut HostPath), SessionError> {
        let (overlay, paths) = self.overlay_and_paths(self.paths.slots.get(handle).ok_or(STALE)?.class.into());
        Ok((overlay, paths.slots.get_mut(handle).ok_or(STALE)?))
    }
}

fn check(request: &PathRequest) -> Result<(), SessionError> {
    validate::check_point("the path's start", request.from)?;
    validate::check_point("the path's destination", request.to)?;
    validate::check_amount("the path's radius", request.radius, LARGEST_RADIUS)
}

impl Session {
    /// Asks for a path, which the next step answers if its budget allows.
    pub fn find_path(&mut self, request: PathRequest) -> Result<Handle, SessionError> {
        self.find_priced_path(request, AreaCosts::EQUAL)
    }

    /// The same, for the route that is cheapest at these costs.
    pub fn find_priced_path(&mut self, request: PathRequest, costs: AreaCosts) -> Result<Handle, SessionError> {
        self.find_class_path(request, costs, 0)
    }

    /// The same, on the navmesh of one of the rules' classes.
    pub(crate) fn find_class_path(
        &mut self,
        request: PathRequest,
        costs: AreaCosts,
        class: u8,
    ) -> Result<Handle, SessionError> {
        self.log(match class {
            0 if costs == AreaCosts::EQUAL => Input::FindPath(request),
            0 => Input::FindPricedPath(request, costs),
            _ => Input::FindClassPath(request, costs, class),
        });
        let queue = self.class_index(class)?;
        check(&request)?;
        validate::check_costs(&costs)?;
        let paths = &mut self.state.paths;
        let (handle, held) =
            paths.slots.claim(&mut self.generations, HostPath::new).ok_or(SessionError::Full("paths"))?;
        held.path.ask(PathQuery { request, costs, ..PathQuery::default() });
        held.changed = false;
        held.class = class;
        held.walker = PathWalker::default();
        held.rng = None;
        paths.queues[queue].asked.push_back(handle);
        Ok(handle)
    }

    pub(super) fn class_index(&self, class: u8) -> Result<usize, SessionError> {
        let index = Some(usize::from(class)).filter(|index| *index < self.classes.len());
        index.ok_or_else(|| SessionError::Invalid(format!("the rules have no class {class}")))
    }

    pub(super) fn path_class(&self, handle: Handle) -> Result<u8, SessionError> {
        Ok(self.state.paths.slots.get(handle).ok_or(STALE)?.class)
    }

    /// The navigation that a path's links belong to.
    pub(crate) fn path_overlay(&self, handle: Handle) -> Result<&Overlay, SessionError> {
        self.state.all_overlays().nth(self.path_class(handle)?.into()).ok_or(STALE)
    }

    /// Asks for a path that starts where an earlier one ends, with the same class, radius, abilities and costs.
    pub fn find_path_onward(&mut self, earlier: Handle, to: Vec3) -> Result<Handle, SessionError> {
        let class = self.path_class(earlier)?;
        let earlier = self.path(earlier)?;
        let from = earlier.waypoints().last().map_or(earlier.trip.request.to, |end| end.position);
        self.find_class_path(PathRequest { from, to, ..earlier.trip.request }, earlier.trip.costs, class)
    }

    /// Asks for the same path again, from a new start, under the same handle.
    pub fn repath(&mut self, handle: Handle, from: Vec3) -> Result<(), SessionError> {
        self.log(Input::Repath(handle, from));
        let request = PathRequest { from, ..self.path(handle)?.trip.request };
        check(&request)?;
        let paths = &mut self.state.paths;
        paths.dequeue(handle);
        let held = paths.slots.get_mut(handle).ok_or(STALE)?;
        held.path.ask(PathQuery { request, costs: held.path.trip.costs, ..PathQuery::default() });
        held.changed = false;
        held.walker.restart();
        paths.queues[usize::from(held.class)].asked.push_back(handle);
        Ok(())
    }

    pub fn path(&self, handle: Handle) -> Result<&Path, SessionError> {
        Ok(&self.state.paths.slots.get(handle).ok_or(STALE)?.path)
    }

    pub fn release_path(&mut self, handle: Handle) -> Result<(), SessionError> {
        self.log(Input::ReleasePath(handle));
        self.state.paths.dequeue(handle);
        self.state.paths.slots.remove(handle).ok_or(STALE)
    }

    pub fn changed_path_count(&self) -> usize {
        self.state.paths.slots.iter().filter(|(_, held)| held.changed).count()
    }

    /// The paths whose state has changed since this last gave them. Those that are not taken stay for next time.
    pub fn changed_paths(&mut self) -> impl Iterator<Item = Handle> {
        let paths = self.state.paths.slots.iter_mut();
        let changed = paths.filter_map(|(handle, held)| std::mem::take(&mut held.changed).then_some(handle));
        changed.inspect(|path| self.window.keep_change(&JournalRecord::PathReported(*path)))
    }

    /// A quick estimate of the seconds between two points, or `None` if no route joins them. It ignores obstacles
    /// that are not cut out of the navmesh, except at the ends.
    pub fn travel_time(&mut self, from: Vec3, to: Vec3, abilities: Abilities) -> Result<Option<f32>, SessionError> {
        self.class_travel_time(PathRequest { from, to, radius: 0.0, abilities }, 0)
    }

    pub(crate) fn class_travel_time(&mut self, request: PathRequest, class: u8) -> Result<Option<f32>, SessionError> {
        check(&request)?;
        let PathRequest { from, to, abilities, .. } = request;
        let class = self.class_index(class)?;
        let (overlay, _) = self.state.overlay_and_paths(class);
        let ends = overlay.locate(from).zip(overlay.locate(to));
        Ok(ends.and_then(|(from, to)| self.classes[class].scratch[0].router.travel_time(overlay, from, to, abilities)))
    }

    /// Whether a path joins two points now, obstacles and sections included. It searches at once if it has to.
    pub fn can_go(&mut self, from: Vec3, to: Vec3, abilities: Abilities) -> Result<bool, SessionError> {
        self.has_path(PathRequest { from, to, radius: 0.0, abilities }, AreaCosts::EQUAL)
    }

    /// The same, keeping out of the kinds of area that `costs` forbids.
    pub fn has_path(&mut self, request: PathRequest, costs: AreaCosts) -> Result<bool, SessionError> {
        self.class_has_path(request, costs, 0)
    }

    pub(crate) fn class_has_path(
        &mut self,
        request: PathRequest,
        costs: AreaCosts,
        class: u8,
    ) -> Result<bool, SessionError> {
        let index = self.class_index(class)?;
        if !self.state.overlay_and_paths(index).0.is_settled() {
            self.log(if class == 0 { Input::CanGo(request, costs) } else { Input::ClassCanGo(request, costs, class) });
        }
        check(&request)?;
        validate::check_costs(&costs)?;
        let worker = &mut self.classes[index].scratch[0];
        let (overlay, _) = self.state.overlay_and_paths(index);
        loop {
            overlay.finish_stamps(&*self.jobs);
            worker.scratch.reset();
            match worker.router.try_to_go(
                overlay,
                &worker.scratch,
                PathQuery { request, costs, ..PathQuery::default() },
            ) {
                Ok(answer) => return Ok(answer),
                Err(obstacle) => overlay.hurry(obstacle),
            }
        }
    }

    /// A random position that players can go to and come back from, and that `from`, if given, has a path to.
    pub fn random_position(&mut self, from: Option<Vec3>) -> Result<Option<Vec3>, SessionError> {
        self.log(Input::RandomPosition(from));
        from.map_or(Ok(()), |from| validate::check_point("the start", from))?;
        let worker = &mut self.classes[0].scratch[0];
        self.state.overlay.finish_stamps(&*self.jobs);
        let overlay = &self.state.overlay;
        let router = &mut worker.router;
        let scratch = &mut worker.scratch;
        Ok(self.state.pool.take(overlay, |to| {
            scratch.reset();
            from.is_none_or(|from| router.can_go(overlay, scratch, PathRequest { from, to, ..PathRequest::default() }))
        }))
    }
}
