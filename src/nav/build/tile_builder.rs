//! Builds and rebuilds a navigation a tile at a time, in slices of counted work. It keeps what is waiting in order of
//! urgency: stamps, then ground with the tiles near players first, then links, then doors and items.

use std::collections::{BTreeMap, BTreeSet};

use super::context::BuildContext;
use super::error::{BuildError, MAX_NAVIGATION_BYTES};
use super::finishing::Finishing;
use super::link_queue::LinkQueue;
use super::stamps::Stamps;
use super::starts;
use super::tile_task::{BuiltTile, TileInputs, TileScratch, TileSource, TileTask, UnstampedTiles};
use crate::jobs::{self, Jobs};
use crate::math::{Bounds, Vec3};
use crate::nav::baked::{self, BakedTile};
use crate::nav::mesh::link::{Link, LinkId};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::shape_index::at_any_height;
use crate::nav::mesh::tile::{TileKey, TileRange};
use crate::nav::navigation::Navigation;

/// Tiles within this many of a player's go before the rest.
const NEAR_PLAYERS: i32 = 3;
/// About what a tile costs, for sizing a batch before that is known; and what putting a polygon in place does.
const TILE_WORK: i64 = 800;
const POLYGON_WORK: usize = 6;
/// This bounds the memory of results that wait to be put in place.
const MAX_BATCH: i64 = 256;

type TileOutcome = (TileKey, Result<BuiltTile, BuildError>);

/// What has changed since it was last taken.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct TileChanges {
    /// The polygons that are new, gone, or have other edges.
    pub touched: Vec<PolygonId>,
    /// Where there is no longer ground, obstacles aside.
    pub lost: Vec<Bounds>,
    /// The tiles that have been stamped.
    pub stamped: Vec<Bounds>,
    pub has_new_links: bool,
    /// The first tile that could not be built. What was there before stays.
    pub failure: Option<BuildError>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct TileBuilder {
    pub stamps: Stamps,
    pub changes: TileChanges,
    pub max_bytes: usize,
    pub(super) unstamped: UnstampedTiles,
    pub(super) to_restamp: BTreeSet<TileKey>,
    /// They are taken in turn from here, so that none waits for ever.
    last_restamped: TileKey,
    pub(super) to_build: BTreeMap<TileKey, TileTask>,
    pub links: LinkQueue,
    /// Tiles have been put in place since the last commit.
    has_new_ground: bool,
    pub(super) finishing: Finishing,
    /// Where solids have been destroyed, so that baked tiles are out of date.
    pub(super) damaged: BTreeSet<TileKey>,
    /// The cells that have been asked for by a link's landing, so that one which cannot be had is not asked for for ever.
    sought: BTreeSet<[i32; 3]>,
}

/// What a slice of work is done with.
#[derive(Clone, Copy)]
pub struct BuildSlice<'a> {
    pub context: &'a BuildContext,
    pub jobs: &'a dyn Jobs,
    /// Where the players are.
    pub players: &'a [Vec3],
}

impl TileBuilder {
    pub fn new(navigation: &Navigation) -> Self {
        Self {
            stamps: Stamps::new(navigation.ground.spacing),
            changes: TileChanges::default(),
            max_bytes: MAX_NAVIGATION_BYTES,
            unstamped: UnstampedTiles::new(),
            to_restamp: BTreeSet::new(),
            last_restamped: TileKey::default(),
            to_build: BTreeMap::new(),
            links: LinkQueue::default(),
            has_new_ground: false,
            finishing: Finishing::default(),
            damaged: BTreeSet::new(),
            sought: BTreeSet::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting() == (0, 0) && self.finishing.is_done()
    }

    /// How many tiles wait for their ground, and how many for their links.
    pub fn waiting(&self) -> (usize, usize) {
        (self.to_restamp.len() + self.to_build.len(), self.links.tile_count())
    }

    /// Whether any tile's ground is yet to be built or loaded.
    pub fn lacks_ground(&self) -> bool {
        !self.to_build.is_empty()
    }

    pub fn is_waiting_for(&self, key: TileKey) -> bool {
        self.to_build.contains_key(&key)
    }

    pub fn has_stamps_waiting(&self) -> bool {
        !self.to_restamp.is_empty()
    }

    pub fn is_stamped(&self, tiles: TileRange) -> bool {
        !self.to_restamp.range(tiles.first..=tiles.last).any(|key| tiles.contains(*key))
    }

    pub(super) fn request_sample(&mut self, key: TileKey, seed: Option<Bounds>) {
        let mut seeds = match self.to_build.remove(&key) {
            Some(TileTask::Sample(seeds)) => seeds,
            Some(TileTask::Load(_)) => {
                // Its baked links go with it.
                self.links.request(key, Bounds::new(Vec3::MIN, Vec3::MAX));
                Vec::new()
            }
            None => Vec::new(),
        };
        seeds.extend(seed);
        self.to_build.insert(key, TileTask::Sample(seeds));
    }

    /// The tiles under `bounds`, stamps aside.
    pub fn bake<'a>(&'a self, navigation: &'a Navigation, bounds: Bounds) -> impl Iterator<Item = BakedTile> + 'a {
        let inputs = TileInputs { navigation, stamps: &self.stamps, unstamped: &self.unstamped };
        let mut scratch = TileScratch::default();
        TileRange::under(bounds, navigation.ground.spacing).keys().filter_map(move |key| {
            let mesh = scratch.remesh(&*inputs.unstamped_tile(key)?, &navigation.profile)?;
            let links = own_links(navigation, key).into_iter().map(|id| *navigation.mesh.link(id)).collect();
            Some(BakedTile { mesh, links })
        })
    }

    /// Works until the credit or the work runs out. [`Self::commit`] must follow before the navigation is queried.
    pub fn advance(&mut self, slice: BuildSlice, navigation: &mut Navigation, credit: &mut i64) {
        // Obstacles that never stop coming and going must not keep sections from loading.
        let kept = if self.lacks_ground() { *credit / 4 } else { 0 };
        *credit -= kept;
        self.advance_stamps(slice.jobs, navigation, credit);
        *credit += kept;
        while *credit > 0 {
            if self.lacks_ground() {
                let batch = self.next_batch(slice, navigation, *credit);
                let build = |scratch: &mut TileScratch, inputs: TileInputs, (key, task): &(TileKey, TileTask)| {
                    (*key, scratch.build(slice.context, inputs, *key, task))
                };
                for point in self.build_batch(slice.jobs, navigation, (&batch, build), credit) {
                    self.seek(slice.context, navigation, point);
                }
            } else if self.has_stamps_waiting() {
                self.advance_stamps(slice.jobs, navigation, credit);
            } else if self.links.has_jobs() {
                // Which ground is in play must be known.
                if self.has_new_ground {
                    *credit -= self.commit(navigation);
                }
                self.advance_links(slice, navigation, credit);
            } else if self.links.is_watching() {
                *credit -= self.commit(navigation) + self.links.review_watched(navigation);
            } else if self.finishing.is_done() {
                break;
            } else {
                if self.finishing.is_at_items() {
                    *credit -= self.commit(navigation);
                    self.choose_start(navigation);
                }
                *credit -= i64::from(self.finishing.work(slice.context, navigation));
            }
        }
        if self.is_idle() {
            self.sought.clear();
        }
    }

    /// The same for stamps alone.
    pub fn advance_stamps(&mut self, jobs: &dyn Jobs, navigation: &mut Navigation, credit: &mut i64) {
        while *credit > 0 && self.has_stamps_waiting() {
            let waiting =
                self.to_restamp.range(self.last_restamped..).chain(self.to_restamp.range(..self.last_restamped));
            let batch: Vec<TileKey> = waiting.copied().take(batch_size(*credit)).collect();
            batch.iter().for_each(|key| _ = self.to_restamp.remove(key));
            self.last_restamped = batch[batch.len() - 1].moved((1, 0));
            let build = |scratch: &mut TileScratch, inputs: TileInputs, key: &TileKey| {
                (*key, Ok(scratch.restamp(inputs, *key)))
            };
            self.build_batch(jobs, navigation, (&batch, build), credit);
        }
    }

    /// Returns the work done.
    pub fn commit(&mut self, navigation: &mut Navigation) -> i64 {
        const NODES_PER_UNIT: usize = 4;
        self.has_new_ground = false;
        (navigation.commit(|link| self.stamps.cuts_link(link), &mut self.changes.touched) / NODES_PER_UNIT) as i64
    }

    /// Gives a level that has no spawns a start, once it is known what is joined to what.
    pub fn choose_start(&self, navigation: &mut Navigation) {
        if navigation.starts.is_empty() && !navigation.is_streamed {
            navigation.starts.extend(starts::likeliest(navigation));
            navigation.update_hierarchy(&[]);
        }
    }

    fn next_batch(&mut self, slice: BuildSlice, navigation: &Navigation, credit: i64) -> Vec<(TileKey, TileTask)> {
        let size = batch_size(credit);
        let mut batch = Vec::new();
        let homes = slice.players.iter().map(|player| navigation.ground.tile_at(*player));
        let mut near: Vec<(i32, TileKey)> = Vec::new();
        for home in homes {
            let TileRange { first, last } = TileRange::around(home, NEAR_PLAYERS);
            let rows =
                (first.y..=last.y).flat_map(|y| self.to_build.range(TileKey { y, ..first }..=TileKey { y, ..last }));
            near.extend(rows.map(|(key, _)| (key.distance(home), *key)));
        }
        near.sort_unstable();
        batch.extend(near.into_iter().filter_map(|(_, key)| self.to_build.remove_entry(&key)).take(size));
        let rest = size - batch.len();
        batch.extend(std::iter::from_fn(|| self.to_build.pop_first()).take(rest));
        batch
    }

    /// Has the workers build a tile for each task, puts those in place, and returns their [`BuiltTile::beyond`].
    fn build_batch<Task: Sync>(
        &mut self,
        jobs: &dyn Jobs,
        navigation: &mut Navigation,
        (tasks, build): (&[Task], impl Fn(&mut TileScratch, TileInputs, &Task) -> TileOutcome + Sync),
        credit: &mut i64,
    ) -> Vec<Vec3> {
        let inputs = TileInputs { navigation, stamps: &self.stamps, unstamped: &self.unstamped };
        let mut results: Vec<Option<TileOutcome>> = tasks.iter().map(|_| None).collect();
        let scratch = &mut vec![TileScratch::default(); jobs.size()];
        jobs::share(jobs, scratch, tasks.iter().zip(&mut results), |scratch, (task, result)| {
            *result = Some(build(scratch, inputs, task));
        });
        let mut beyond = Vec::new();
        for (key, result) in results.into_iter().flatten() {
            match result.and_then(|built| self.check_room(navigation, built)) {
                Ok(mut built) => {
                    beyond.append(&mut built.beyond);
                    *credit -= self.install(navigation, key, built) as i64;
                }
                Err(error) => {
                    *credit -= TILE_WORK;
                    self.changes.failure.get_or_insert(error);
                }
            }
        }
        beyond
    }

    fn check_room(&self, navigation: &Navigation, built: BuiltTile) -> Result<BuiltTile, BuildError> {
        let Some(mesh) = &built.mesh else { return Ok(built) };
        let replaced = navigation.ground.packed_tile(mesh.ground.key()).map_or(0, |tile| tile.list().bytes());
        match navigation.bytes() - replaced + mesh.bytes() {
            // An obstacle is cut out whatever that takes, or paths would lead through it.
            needed if needed > self.max_bytes && built.source != TileSource::Restamped => {
                Err(BuildError::too_much_memory(needed, self.max_bytes))
            }
            _ if !navigation.ground.has_room_for(&mesh.ground) => Err(BuildError::TooMuchGround),
            _ => Ok(built),
        }
    }

    /// Returns the work of building it and of this.
    fn install(&mut self, navigation: &mut Navigation, key: TileKey, built: BuiltTile) -> usize {
        let BuiltTile { mesh, unstamped, lost, links, source, mut work, .. } = built;
        if mesh.is_none() && unstamped.is_none() && source == TileSource::Sampled {
            own_links(navigation, key).into_iter().for_each(|id| navigation.remove_link(id));
        }
        self.has_new_ground = true;
        if source == TileSource::Baked {
            // It has replaced other ground, whose links may pass through its walls.
            for zone in lost.iter().map(|zone| at_any_height(*zone)) {
                let crossing = links_over(navigation, zone, |link| baked::can_bake(link) && link.crosses(zone));
                crossing.into_iter().for_each(|id| navigation.remove_link(id));
            }
        }
        self.changes.lost.extend(lost);
        self.changes.stamped.extend(unstamped.is_some().then(|| key.bounds(navigation.ground.spacing)));
        match unstamped {
            Some(tile) => self.unstamped.insert(key, tile),
            None => self.unstamped.remove(&key),
        };
        work += POLYGON_WORK * (links.len() + mesh.as_ref().map_or(0, |mesh| mesh.polygons.polygons.len()));
        match mesh {
            Some(mesh) => navigation.set_tile(mesh),
            None => navigation.remove_tile(key),
        }
        navigation.recheck_links(key);
        let known: Vec<Link> = own_links(navigation, key).into_iter().map(|id| *navigation.mesh.link(id)).collect();
        let is_new =
            |link: &Link| !known.iter().any(|it| (it.travel, it.from, it.to) == (link.travel, link.from, link.to));
        links
            .into_iter()
            .filter(is_new)
            .for_each(|link| _ = navigation.add_link(Link { from_polygon: 0, to_polygon: 0, ..link }));
        work
    }

    /// Has a flooded level take in the floor at a point that players can get to. Returns whether that is news.
    fn seek(&mut self, context: &BuildContext, navigation: &Navigation, point: Vec3) -> bool {
        let ground = &navigation.ground;
        let (x, y) = ground.column_at(point.truncate());
        let inputs = TileInputs { navigation, stamps: &self.stamps, unstamped: &self.unstamped };
        if !navigation.is_flooded
            || inputs.has_unstamped((x, y), point.z)
            || !self.sought.insert([x, y, (point.z / ground.step) as i32])
        {
            return false;
        }
        let key = ground.tile_at(point);
        self.request_sample(
            key,
            Some(Bounds::new(point, point).grown(Vec3::new(0.5 * ground.spacing, 0.5 * ground.spacing, ground.step))),
        );
        self.links.request(key, key.bounds(ground.spacing));
        self.finishing.request(context, navigation, key.bounds(ground.spacing));
        true
    }

    fn advance_links(&mut self, slice: BuildSlice, navigation: &mut Navigation, credit: &mut i64) {
        let BuildSlice { context, jobs, .. } = slice;
        let Some(job) = self.links.advance((context, jobs), navigation, &self.stamps, credit) else { return };
        self.changes.has_new_links |= job.has_added_links;
        for point in job.missed {
            if self.seek(context, navigation, point) {
                self.links.request(job.key, job.zone);
            }
        }
    }
}

fn batch_size(credit: i64) -> usize {
    (credit / TILE_WORK).clamp(1, MAX_BATCH) as usize
}

/// The links over `bounds` that `accept` takes, each once.
pub fn links_over(navigation: &Navigation, bounds: Bounds, accept: impl Fn(&Link) -> bool) -> BTreeSet<LinkId> {
    let all = navigation.tiles_under(bounds).flat_map(|(_, tile)| &tile.links).copied();
    all.filter(|id| accept(navigation.mesh.link(*id))).collect()
}

/// The links that are baked with a tile.
fn own_links(navigation: &Navigation, key: TileKey) -> Vec<LinkId> {
    let is_own = |link: &Link| baked::can_bake(link) && navigation.ground.tile_at(link.edge) == key;
    let all = navigation.tiles.get(&key).into_iter().flat_map(|tile| &tile.links).copied();
    all.filter(|id| is_own(navigation.mesh.link(*id))).collect()
}
