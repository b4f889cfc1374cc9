//! The tiles that wait for their off-mesh links, and the jobs that are finding them.
//!
//! Only ground that players can get to is probed. Links open up more, so the rest is watched, and has its turn if they do.

use std::collections::BTreeMap;

use super::context::BuildContext;
use super::link_job::LinkJob;
use super::stamps::Stamps;
use super::validation::LinkValidator;
use crate::jobs::{self, Jobs};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::navmesh::Polygon;
use crate::nav::mesh::tile::TileKey;
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;

/// Jobs that run side by side. They do not see each other's links, so it must not depend on the workers.
const BATCH: usize = 32;
/// A piece of a job can cost this much, so no more jobs take a turn than the credit has room for.
const PIECE_WORK: i64 = 250;
/// What is postponed waits until nothing has been for this many steps, and at most for the second number.
const POSTPONE_STEPS: [u32; 2] = [4, 200];

/// The part of each tile in which to look for links.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct LinkZones(BTreeMap<TileKey, Bounds>);

impl LinkZones {
    fn add(&mut self, key: TileKey, zone: Bounds) {
        self.0.entry(key).and_modify(|known| *known = known.union(zone)).or_insert(zone);
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct LinkQueue {
    waiting: LinkZones,
    postponed: LinkZones,
    /// Steps since anything was last postponed, and since the first of it was.
    postponed_for: [u32; 2],
    jobs: Vec<LinkJob>,
    /// The bits of the centre, and the bounds, of each polygon that was passed over.
    watched: BTreeMap<TileKey, BTreeMap<[u32; 3], Bounds>>,
}

impl LinkQueue {
    pub fn request(&mut self, key: TileKey, zone: Bounds) {
        self.waiting.add(key, zone);
    }

    /// Asks for links round an obstacle, once obstacles have stopped changing.
    pub fn postpone(&mut self, key: TileKey, zone: Bounds) {
        self.postponed.add(key, zone);
        self.postponed_for[0] = 0;
    }

    /// Counts a step.
    pub fn tick(&mut self) {
        self.postponed_for = self.postponed_for.map(|steps| steps + 1);
        if self.postponed.0.is_empty() || (0..2).any(|at| self.postponed_for[at] > POSTPONE_STEPS[at]) {
            std::mem::take(&mut self.postponed.0).into_iter().for_each(|(key, zone)| self.waiting.add(key, zone));
            self.postponed_for = [0; 2];
        }
    }

    pub fn tile_count(&self) -> usize {
        self.waiting.0.len() + self.postponed.0.len() + self.jobs.len() + usize::from(!self.watched.is_empty())
    }

    pub fn has_jobs(&self) -> bool {
        !(self.waiting.0.is_empty() && self.jobs.is_empty())
    }

    pub fn is_watching(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Starts the jobs over `bounds` again, since they may have simulated flights through solids that have changed.
    pub fn restart_over(&mut self, bounds: Bounds, spacing: f32) {
        for job in self.jobs.extract_if(.., |job| job.key.bounds(spacing).overlaps(bounds)) {
            self.waiting.add(job.key, job.zone);
        }
    }

    /// Queues the watched ground that has come into play, or if there is none stops watching. Returns the work done.
    pub fn review_watched(&mut self, navigation: &Navigation) -> i64 {
        let mut work = 0;
        for (key, polygons) in &mut self.watched {
            work += polygons.len() as i64;
            let is_in_play = |point: Vec3| {
                navigation.polygon_at(point, SurfaceKind::Floor).is_some_and(|id| navigation.is_in_play(id))
            };
            polygons
                .extract_if(.., |center, _| is_in_play(center.map(f32::from_bits).into()))
                .for_each(|(_, bounds)| self.waiting.add(*key, bounds));
        }
        if !self.has_jobs() {
            self.watched.clear();
        }
        work / 4
    }

    /// Does some of the work. Returns a job that has just put its links in the navmesh.
    pub fn advance(
        &mut self,
        (context, jobs): (&BuildContext, &dyn Jobs),
        navigation: &mut Navigation,
        stamps: &Stamps,
        credit: &mut i64,
    ) -> Option<LinkJob> {
        if self.jobs.is_empty() {
            self.start_jobs(navigation);
        }
        if self.jobs.iter().all(LinkJob::is_done) {
            let mut job = self.jobs.pop()?;
            *credit -= accept_links(navigation, stamps, &mut job);
            return Some(job);
        }
        let turns = (*credit / PIECE_WORK).max(1) as usize;
        let mut running: Vec<(&mut LinkJob, u64)> =
            self.jobs.iter_mut().filter(|job| !job.is_done()).take(turns).map(|job| (job, 0)).collect();
        let share = (*credit as u64 / running.len() as u64).max(1);
        jobs::share(jobs, &mut vec![(); jobs.size()], running.iter_mut(), |(), (job, spent)| {
            *spent = job.advance(context, navigation, stamps, share);
        });
        *credit -= 1 + running.iter().map(|(_, spent)| *spent as i64).sum::<i64>();
        None
    }

    fn start_jobs(&mut self, navigation: &Navigation) {
        let waiting = std::iter::from_fn(|| self.waiting.0.pop_first());
        self.jobs.extend(waiting.filter_map(|(key, zone)| LinkJob::new(navigation, key, zone)).take(BATCH));
        (0..self.jobs.len()).for_each(|at| self.watch(navigation, self.jobs[at].key));
    }

    /// Watches the polygons of a tile that are out of play.
    pub fn watch(&mut self, navigation: &Navigation, key: TileKey) {
        let polygons = navigation.tiles.get(&key).into_iter().flat_map(|tile| &tile.polygons);
        for &id in polygons.filter(|id| !navigation.is_in_play(**id)) {
            let Polygon { center, bounds, .. } = *navigation.mesh.polygon(id);
            // One that is not found by its centre would be let in and watched again for ever.
            if navigation.polygon_at(center, SurfaceKind::Floor) == Some(id) {
                self.watched.entry(key).or_default().insert(center.to_array().map(f32::to_bits), bounds);
            }
        }
    }
}

/// Returns the work done.
fn accept_links(navigation: &mut Navigation, stamps: &Stamps, job: &mut LinkJob) -> i64 {
    const LINK_WORK: u32 = 6;
    let mut validator = LinkValidator::default();
    for link in job.take_links() {
        let Some(link) = navigation.placed(&link).filter(|link| !stamps.cuts_link(link)) else { continue };
        // A neighbour in the same batch may have found its like.
        if link.travel == Travel::Ride || !validator.is_redundant(navigation, &link, link.rival_cost()) {
            navigation.add_link(link);
            job.has_added_links = true;
        }
        validator.work += LINK_WORK;
    }
    validator.work.into()
}
