//! One session's changes to a level's navigation: obstacles, marked areas, its own links, sections, and destruction.
//! The first change gives the session its own copy of the navmesh, which later ones edit in place.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::build::builder::bare_navigation;
use super::build::context::BuildContext;
use super::build::error::BuildError;
use super::build::extent::FloorArea;
use super::build::stamps::Stamp;
use super::build::tile_builder::{BuildSlice, TileBuilder};
use super::mesh::link::{Link, LinkId};
use super::mesh::point::{NavPoint, PolygonId};
use super::mesh::prism::Prism;
use super::mesh::tile::{TileKey, TileRange};
use super::navigation::Navigation;
use super::obstacles::{CutChange, Obstacles};
use super::profile::Profile;
use crate::collision::World;
use crate::jobs::{Jobs, SingleThread};
use crate::math::{Bounds, Vec3};

/// A player that stands on an obstacle, or leans against it, is not in it. In units.
const TOUCHING: f32 = 0.05;
/// The items' flow fields are computed again once nothing has changed for this many steps.
const QUIET_STEPS: u32 = 20;

/// A session's view of the navigation. A *barrier* is an obstacle, or a box of the level that is marked as unloaded.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Overlay {
    pub(super) navigation: Arc<Navigation>,
    pub(super) obstacles: Obstacles,
    pub(super) tiles: TileBuilder,
    pub(super) custom_links: BTreeMap<u32, LinkId>,
    /// A bit for each destroyed solid.
    removed: Vec<u64>,
    /// The bounds of the solids that have been destroyed since the last step, joined tile by tile.
    destroyed: BTreeMap<TileKey, Bounds>,
    /// Kept until the solids change.
    #[serde(skip)]
    pub(super) context: Option<Arc<BuildContext>>,
    /// The work left in this step; negative after a piece that cost more than was left.
    credit: i64,
    /// How long the navmesh has been as it is, and the goals whose flow fields it has lost.
    quiet_steps: u32,
    lost_fields: Vec<PolygonId>,
    /// What has changed since paths were last reviewed, besides [`TileBuilder::changes`].
    pub(super) pending: PendingChanges,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct PendingChanges {
    /// The bounds of the obstacles that have been added or moved.
    pub placed: Vec<Bounds>,
    /// The changes under way may join places that were not joined before.
    pub may_open: bool,
    /// An obstacle has left its place.
    pub has_uncovered: bool,
    /// Among the tiles that wait to be stamped, some lose a cut, or gain or lose a mark.
    lifts_wait: bool,
    marks_wait: bool,
    /// The areas that have been marked, with their kinds.
    pub marked: Vec<(Prism, u8)>,
}

/// How far an obstacle has got into the navmesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CutState {
    Moving,
    Waiting,
    Cut,
}

impl Overlay {
    pub fn new(navigation: Arc<Navigation>) -> Self {
        Self {
            obstacles: Obstacles::new(navigation.ground.spacing),
            tiles: TileBuilder::new(&navigation),
            navigation,
            custom_links: BTreeMap::new(),
            removed: Vec::new(),
            destroyed: BTreeMap::new(),
            context: None,
            credit: 0,
            quiet_steps: QUIET_STEPS,
            lost_fields: Vec::new(),
            pending: PendingChanges::default(),
        }
    }

    /// With no ground yet: [`Self::rebuild_with`] builds the level's tiles.
    pub(crate) fn unbuilt(world: &Arc<World>, profile: &Profile) -> Result<Self, BuildError> {
        let context = Arc::new(BuildContext::new(world.clone(), profile.clone(), Vec::new()));
        FloorArea::of(&context).check(&context)?;
        let mut overlay = Self::new(Arc::new(bare_navigation(&context, false)));
        overlay.tiles.request_all(&context, &overlay.navigation);
        overlay.pending.may_open = true;
        overlay.context = Some(context);
        Ok(overlay)
    }

    /// All the rest of it, for [`Self::read_with`].
    pub(crate) fn without_navigation(&self) -> impl serde::Serialize {
        let Self {
            obstacles, tiles, custom_links, removed, destroyed, credit, quiet_steps, lost_fields, pending, ..
        } = self;
        (obstacles, tiles, custom_links, removed, destroyed, credit, quiet_steps, lost_fields, pending)
    }

    /// Also gives the bytes that are left.
    pub(crate) fn read_with(navigation: Arc<Navigation>, bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        let ((obstacles, tiles, custom_links, removed, destroyed, credit, quiet_steps, lost_fields, pending), rest) =
            postcard::take_from_bytes(bytes)?;
        let context = None;
        Ok((
            Self {
                navigation,
                obstacles,
                tiles,
                custom_links,
                removed,
                destroyed,
                context,
                credit,
                quiet_steps,
                lost_fields,
                pending,
            },
            rest,
        ))
    }

    pub fn navigation(&self) -> &Arc<Navigation> {
        &self.navigation
    }

    /// The navigation that waypoints' link ids refer to. A removed link keeps its data until paths are reviewed.
    pub fn reviewed_navigation(&self) -> &Navigation {
        &self.navigation
    }

    pub fn removed_solids(&self) -> &[u64] {
        &self.removed
    }

    /// The navigation to change, and the builder of its tiles.
    pub(super) fn edit(&mut self) -> (&mut Navigation, &mut TileBuilder) {
        let is_reviewed = !self.is_renumbered();
        let navigation = Arc::make_mut(&mut self.navigation);
        if is_reviewed {
            navigation.recycle_ids();
        }
        (navigation, &mut self.tiles)
    }

    pub(super) fn commit(&mut self) {
        self.credit -= self.tiles.commit(Arc::make_mut(&mut self.navigation));
        self.pending.lifts_wait = self.has_lifts_waiting();
        self.pending.marks_wait = self.has_marks_waiting();
        if self.is_renumbered() {
            self.quiet_steps = 0;
            self.lost_fields.clear();
        }
    }

    pub(super) fn context(&mut self, world: &Arc<World>) -> Arc<BuildContext> {
        self.context.take_if(|context| !Arc::ptr_eq(&context.world, world));
        let fresh =
            || Arc::new(BuildContext::new(world.clone(), self.navigation.profile.clone(), self.removed.clone()));
        self.context.get_or_insert_with(fresh).clone()
    }

    /// Each barrier's key, and the bounds of the player origins that it blocks.
    pub fn barriers(&self) -> impl ExactSizeIterator<Item = (u32, Bounds)> {
        self.obstacles.shapes.all().iter().map(|obstacle| (obstacle.key, obstacle.prism.bounds))
    }

    /// Keeps the player's whole box out of `bounds`, or with `None` removes the barrier with that key. It is cut out of
    /// the navmesh before this returns.
    pub fn set_barrier(&mut self, key: u32, bounds: Option<Bounds>) {
        self.set_obstacle_box(key, bounds);
        self.cut_in_place(key);
        self.finish_stamps(&SingleThread);
    }

    fn hull(&self) -> Bounds {
        self.navigation.profile.movement.hull.grown(Vec3::splat(-TOUCHING))
    }

    pub(crate) fn set_obstacle_box(&mut self, key: u32, bounds: Option<Bounds>) {
        self.set_obstacle(key, bounds.map(|bounds| Prism::of_box(bounds.touched_by(self.hull()))));
    }

    /// The obstacle is the points' outline from above, from the lowest of them to the highest.
    pub(crate) fn set_obstacle_points(&mut self, key: u32, points: &[Vec3]) {
        self.set_obstacle(key, Some(Prism::around(points, self.hull())));
    }

    fn set_obstacle(&mut self, key: u32, prism: Option<Prism>) {
        let old = self.obstacles.shapes.get(key).map(|old| &old.prism);
        if old == prism.as_ref() {
            return;
        }
        self.pending.has_uncovered |= old.is_some();
        let Some(prism) = prism else {
            self.obstacles.remove(key);
            return self.set_stamp(key, None);
        };
        self.pending.placed.push(prism.bounds);
        match self.obstacles.place(key, prism.clone(), self.tiles.stamps.shapes.get(key).map(|cut| &cut.prism)) {
            CutChange::Keep => {}
            CutChange::Replace => self.set_stamp(key, Some((prism, Stamp::Cut))),
            CutChange::Lift => self.set_stamp(key, None),
        }
    }

    fn set_stamp(&mut self, key: u32, stamp: Option<(Prism, Stamp)>) {
        let is_lifted = self.tiles.stamps.shapes.get(key).is_some();
        self.pending.may_open |= is_lifted;
        self.pending.lifts_wait |= is_lifted;
        self.tiles.set_stamp(&self.navigation, key, stamp);
    }

    /// Has an obstacle cut out where it is, even if it is moving.
    pub(crate) fn hurry(&mut self, key: u32) {
        if self.cut_state(key) == CutState::Moving {
            self.cut_in_place(key);
        }
    }

    fn cut_in_place(&mut self, key: u32) {
        let cut = self.tiles.stamps.shapes.get(key).map(|cut| &cut.prism);
        if let Some(obstacle) = self.obstacles.shapes.get(key).filter(|obstacle| Some(&obstacle.prism) != cut) {
            let lifts_wait = self.pending.lifts_wait;
            self.set_stamp(key, Some((obstacle.prism.clone(), Stamp::Cut)));
            self.pending.lifts_wait = lifts_wait;
        }
    }

    pub(super) fn cut_state(&self, key: u32) -> CutState {
        let Some(cut) = self.tiles.stamps.shapes.get(key) else { return CutState::Moving };
        if self.obstacles.has_left(key, &cut.prism) {
            return CutState::Moving;
        }
        let tiles = || TileRange::under(cut.prism.bounds, self.navigation.ground.spacing);
        if !self.tiles.has_stamps_waiting() || self.tiles.is_stamped(tiles()) {
            CutState::Cut
        } else {
            CutState::Waiting
        }
    }

    pub(super) fn has_lifts_waiting(&self) -> bool {
        self.pending.lifts_wait && self.tiles.has_stamps_waiting()
    }

    pub(super) fn has_marks_waiting(&self) -> bool {
        self.pending.marks_wait && self.tiles.has_stamps_waiting()
    }

    /// Whether the navmesh alone tells where the obstacles are.
    pub(crate) fn is_settled(&self) -> bool {
        !self.tiles.has_stamps_waiting() && self.obstacles.unsettled().all(|key| self.cut_state(key) == CutState::Cut)
    }

    /// Marks the ground within the points' outline, from the lowest of them to the highest, or with `None` unmarks it.
    pub(crate) fn set_area(&mut self, key: u32, area: Option<(&[Vec3], u8)>) {
        // It is the feet that count, and they may be a step above a thin slab.
        let feet = Vec3::Z * self.navigation.profile.movement.hull.min.z;
        let legs = Bounds::new(feet, feet).grown(Vec3::new(TOUCHING, TOUCHING, self.navigation.ground.step));
        self.pending.may_open = true;
        let area = area.map(|(points, kind)| (Prism::around(points, legs), kind));
        self.pending.marks_wait = true;
        self.pending.marked.extend(area.clone());
        self.set_stamp(key, area.map(|(prism, kind)| (prism, Stamp::Mark(kind))));
    }

    pub fn is_free(&self, point: Vec3) -> bool {
        !self.obstacles.contain(point)
    }

    /// Whether any ground at this point would be missing from the navmesh: under an obstacle, or not yet built.
    pub(crate) fn hides(&self, point: Vec3) -> bool {
        self.tiles.stamps.cuts(point) || self.tiles.is_waiting_for(self.navigation.ground.tile_at(point))
    }

    /// Projects a point onto the navmesh, at the nearest place outside all barriers.
    pub fn locate(&self, point: Vec3) -> Option<NavPoint> {
        self.navigation.locate_where(point, |point| self.is_free(point))
    }

    /// The distance to the nearest barrier.
    pub fn clearance(&self, point: Vec3) -> f32 {
        self.obstacles.shapes.all().iter().map(|obstacle| obstacle.prism.distance(point)).fold(f32::INFINITY, f32::min)
    }

    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        !self.obstacles.shapes.is_empty() && self.first_block(from, to).is_some()
    }

    /// Where a straight walk over the ground first meets a barrier.
    pub fn first_block(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.obstacles.first_hit(&self.navigation.ground, from, to, |_| true).map(|hit| hit.point)
    }

    pub(crate) fn set_opaque(&mut self, key: u32, is_opaque: bool) {
        _ = if is_opaque { self.obstacles.opaque.insert(key) } else { self.obstacles.opaque.remove(&key) };
    }

    pub(crate) fn is_opaque(&self, key: u32) -> bool {
        self.obstacles.opaque.contains(&key)
    }

    /// Whether an obstacle that stops sight and shots lies between two points.
    #[inline]
    pub(crate) fn has_opaque_between(&self, from: Vec3, to: Vec3) -> bool {
        let Obstacles { shapes, opaque, .. } = &self.obstacles;
        self.has_opaque()
            && shapes
                .along(from, to)
                .any(|it| opaque.contains(&it.key) && it.prism.is_core_crossed(from, to, self.hull()))
    }

    pub(crate) fn has_opaque(&self) -> bool {
        !self.obstacles.opaque.is_empty()
    }

    pub fn blocks_link(&self, link: &Link) -> bool {
        self.obstacles.in_way_of(link, |_| true).is_some()
    }

    /// Takes a solid out of the level. Sweeps miss it at once; paths follow as its tiles are rebuilt.
    pub fn destroy(&mut self, world: &World, solid: u32) {
        let word = solid as usize / 64;
        let bit = 1 << (solid % 64);
        self.removed.resize(self.removed.len().max(word + 1), 0);
        let bounds = world.solid_bounds(solid);
        if self.removed[word] & bit == 0 && !bounds.is_empty() {
            let all = self.destroyed.entry(self.navigation.ground.tile_at(bounds.center())).or_insert(bounds);
            *all = all.union(bounds);
            self.context = None;
        }
        self.removed[word] |= bit;
    }

    pub(super) fn change_solids(&mut self, world: &Arc<World>, bounds: Bounds, is_new: bool) {
        let context = self.context(world);
        let (navigation, tiles) = self.edit();
        tiles.request_change(&context, navigation, bounds, is_new);
        tiles.drop_links(navigation, bounds);
        self.pending.may_open = true;
        self.commit();
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.tiles.max_bytes
    }

    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        self.tiles.max_bytes = bytes;
    }

    /// Whether any change has yet to reach the navmesh, but for obstacles that are moving.
    pub fn is_rebuilding(&self) -> bool {
        !self.tiles.is_idle() || !self.destroyed.is_empty()
    }

    /// How many tiles wait for their ground, or else for their links.
    pub fn waiting_tiles(&self) -> usize {
        let (ground, links) = self.tiles.waiting();
        ground.max(links).max(self.destroyed.len()).max(self.is_rebuilding().into())
    }

    /// Does a step's slice of the rebuilding that changes call for. After an error, the tile at fault stays as it was
    /// and the rest goes on.
    pub fn rebuild(&mut self, world: &Arc<World>, budget: u64) -> Result<(), BuildError> {
        self.rebuild_with(world, &SingleThread, &[], budget);
        self.take_failure().map_or(Ok(()), Err)
    }

    /// The tiles near `players` go first.
    pub(crate) fn rebuild_with(&mut self, world: &Arc<World>, jobs: &dyn Jobs, players: &[Vec3], budget: u64) {
        self.credit = self.credit.min(0) + budget.min(i64::MAX as u64 / 2) as i64;
        self.tiles.links.tick();
        let rested: Vec<u32> = self.obstacles.tick().collect();
        rested.into_iter().for_each(|key| self.cut_in_place(key));
        for bounds in std::mem::take(&mut self.destroyed).into_values() {
            self.tiles.note_damage(&self.navigation, bounds);
            self.change_solids(world, bounds, false);
        }
        if self.tiles.is_idle() {
            self.restore_fields(jobs);
        } else if self.credit > 0 {
            let context = self.context(world);
            let mut credit = self.credit;
            let (navigation, tiles) = self.edit();
            tiles.advance(BuildSlice { context: &context, jobs, players }, navigation, &mut credit);
            self.credit = credit;
            self.commit();
        }
    }

    /// Stamps tiles with what is left of the step's budget, or else the few under one obstacle out of the next step's.
    pub(crate) fn advance_stamps(&mut self, jobs: &dyn Jobs) {
        const FEW_TILES_WORK: i64 = 1000;
        let loan = if self.credit > -FEW_TILES_WORK { (FEW_TILES_WORK - self.credit).max(0) } else { 0 };
        let mut credit = self.credit + loan;
        if credit > 0 && self.tiles.has_stamps_waiting() {
            let (navigation, tiles) = self.edit();
            tiles.advance_stamps(jobs, navigation, &mut credit);
            self.credit = credit - loan;
            self.commit();
        }
    }

    /// Stamps every tile that waits, outside any budget.
    pub(crate) fn finish_stamps(&mut self, jobs: &dyn Jobs) {
        let credit = std::mem::replace(&mut self.credit, i64::MAX / 2);
        self.advance_stamps(jobs);
        self.credit = credit;
    }

    /// Bots choose among items by these fields, and only guess without them.
    fn restore_fields(&mut self, jobs: &dyn Jobs) {
        self.quiet_steps = self.quiet_steps.saturating_add(1);
        if self.quiet_steps == QUIET_STEPS {
            self.lost_fields = self.navigation.goals_to_precompute(true);
        }
        while let Some(goal) = self.lost_fields.pop_if(|_| self.credit > 0) {
            self.credit -= self.edit().0.precompute(&[goal], jobs);
        }
    }

    /// Why a tile could not be built, once.
    pub(crate) fn take_failure(&mut self) -> Option<BuildError> {
        self.tiles.changes.failure.take()
    }

    pub fn has_changes(&self) -> bool {
        let PendingChanges { placed, marked, has_uncovered, .. } = &self.pending;
        !placed.is_empty()
            || !marked.is_empty()
            || *has_uncovered
            || self.is_renumbered()
            || !self.tiles.changes.lost.is_empty()
    }

    /// Whether any polygon or link has come or gone since paths were last reviewed. All others keep their numbers.
    pub fn is_renumbered(&self) -> bool {
        !self.tiles.changes.touched.is_empty()
    }

    /// Whether a polygon has just gone. Its number may be given to another once the changes are cleared.
    pub(crate) fn has_lost(&self, polygon: PolygonId) -> bool {
        self.navigation.mesh.polygons.get(polygon as usize).is_none_or(|polygon| polygon.is_vacant())
    }

    pub fn clear_changes(&mut self) {
        let changes = &mut self.tiles.changes;
        changes.touched.clear();
        changes.lost.clear();
        changes.has_new_links = false;
        changes.stamped.clear();
        self.pending.placed.clear();
        self.pending.marked.clear();
        self.pending.has_uncovered = false;
        self.pending.may_open &= self.is_rebuilding();
    }
}

impl Overlay {
    #[deprecated(since = "1.1.0", note = "renamed to `has_changes`")]
    pub fn has_news(&self) -> bool {
        self.has_changes()
    }

    #[deprecated(since = "1.1.0", note = "renamed to `clear_changes`")]
    pub fn forget_news(&mut self) {
        self.clear_changes()
    }
}
