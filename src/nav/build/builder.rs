//! A whole build, in slices of counted work so that it can be spread over frames.

use std::sync::Arc;

use super::context::BuildContext;
use super::error::BuildError;
use super::extent::FloorArea;
use super::flood_build::FloodBuild;
use super::tile_builder::{BuildSlice, TileBuilder, TileChanges};
use super::{items, link_nodes, starts};
use crate::collision::World;
use crate::jobs::Jobs;
use crate::math::{Bounds, lerp};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::item_site::{Access, ItemSite, Obstruction};
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::PolygonId;
use crate::nav::navigation::Navigation;
use crate::nav::profile::Profile;

/// The share of a build that is done once its ground and links are, and once its doors and items are too.
const LINKED: f32 = 0.85;
const FINISHED: f32 = 0.9;

#[derive(Clone)]
enum BuildStage {
    /// With the size of lattice at which to give it up.
    Flood(Box<FloodBuild>, usize),
    /// With how many tiles were waiting at the start.
    Tiles(Box<TileBuilder>, usize),
    /// Precomputes flow fields: for these goals, of which this many are done.
    Routes(Vec<PolygonId>, usize),
    Failed(BuildError),
}

/// A navigation build in progress.
#[derive(Clone)]
pub struct NavBuilder {
    context: Arc<BuildContext>,
    /// `None` once it has been handed over.
    navigation: Option<Navigation>,
    stage: BuildStage,
    progress: f32,
}

/// A navigation with link nodes, items and starts, and no ground yet.
pub fn bare_navigation(context: &BuildContext, is_flooded: bool) -> Navigation {
    let ground = Heightfield::for_level(context.world.level(), &context.profile);
    let mesh = NavMesh::new(link_nodes::link_nodes(context), [], Vec::new());
    let site = |spot| match items::resting_place(context, spot) {
        Some(position) => ItemSite { position, access: Access::Blocked(Obstruction::OutOfReach) },
        None => ItemSite { position: spot.position, access: Access::Blocked(Obstruction::Buried) },
    };
    let sites = (context.entities().items.iter().map(site).collect(), starts::landings(context));
    Navigation::new(context.profile.clone(), Arc::new(ground), mesh, sites, is_flooded)
}

impl NavBuilder {
    pub fn new(world: &Arc<World>, profile: &Profile) -> Self {
        let context = Arc::new(BuildContext::new(world.clone(), profile.clone(), Vec::new()));
        let area = FloorArea::of(&context);
        let limit = area.flood_limit(&context);
        let navigation = bare_navigation(&context, limit.is_some());
        let stage = match limit {
            Some(limit) => BuildStage::Flood(Box::new(FloodBuild::new(&context)), limit),
            None => every_tile(&context, &navigation, area),
        };
        Self { context, navigation: Some(navigation), stage, progress: 0.0 }
    }

    /// Starts from `old`, for a level whose `removed` solids differ from that one's only within `changed`.
    pub fn after_change(world: &Arc<World>, old: &Navigation, removed: &[u64], changed: &[Bounds]) -> Self {
        let context = Arc::new(BuildContext::new(world.clone(), old.profile.clone(), removed.to_vec()));
        let mut navigation = old.clone();
        let mut tiles = TileBuilder::new(old);
        for bounds in changed.iter().filter(|bounds| !bounds.is_empty()) {
            tiles.request_change(&context, &navigation, *bounds, false);
            tiles.drop_links(&mut navigation, *bounds);
        }
        Self { context, navigation: Some(navigation), stage: BuildStage::of_tiles(tiles), progress: 0.0 }
    }

    /// From 0 to 1, and never falling.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Does about `budget` units of work, each roughly one collision sweep. Returns the navigation once, when it is
    /// done.
    pub fn advance(&mut self, jobs: &dyn Jobs, budget: u64) -> Result<Option<Navigation>, BuildError> {
        let mut credit = budget.min(i64::MAX as u64 / 2) as i64;
        while credit > 0 && !matches!(&self.stage, BuildStage::Routes(goals, done) if *done == goals.len()) {
            self.work(jobs, &mut credit)?;
        }
        let (progress, is_done) = match &self.stage {
            BuildStage::Flood(flood, _) => (LINKED * flood.progress(), false),
            BuildStage::Tiles(tiles, total) => {
                (LINKED * (1.0 - work_left(tiles) as f32 / (*total).max(1) as f32), false)
            }
            BuildStage::Routes(goals, done) => {
                (lerp(FINISHED, 1.0, (done + 1) as f32 / (goals.len() + 1) as f32), *done == goals.len())
            }
            BuildStage::Failed(error) => return Err(error.clone()),
        };
        self.progress = self.progress.max(progress);
        Ok(self.navigation.take_if(|_| is_done))
    }

    pub fn finish(mut self, jobs: &dyn Jobs) -> Result<Navigation, BuildError> {
        loop {
            if let Some(navigation) = self.advance(jobs, u64::MAX)? {
                return Ok(navigation);
            }
        }
    }

    fn work(&mut self, jobs: &dyn Jobs, credit: &mut i64) -> Result<(), BuildError> {
        const FIELDS_PER_WORKER: usize = 8;
        let context = &*self.context;
        let navigation = self.navigation.as_mut().expect("it is handed over only when nothing is left to do");
        match &mut self.stage {
            BuildStage::Flood(flood, limit) if flood.flooded() > *limit => {
                *navigation = bare_navigation(context, false);
                self.stage = every_tile(context, navigation, FloorArea::of(context));
            }
            BuildStage::Flood(flood, _) if flood.is_done() => {
                let mut tiles = TileBuilder::new(navigation);
                tiles.request_finishing(context, navigation);
                self.stage = BuildStage::of_tiles(tiles);
            }
            BuildStage::Flood(flood, _) => *credit -= i64::from(flood.work(context, navigation, jobs)),
            BuildStage::Tiles(tiles, _) if tiles.is_idle() => {
                tiles.commit(navigation);
                tiles.choose_start(navigation);
                *credit -= navigation.mesh.polygons.len() as i64;
                let mut finished = self.navigation.take().expect("it was there just now").compacted();
                let goals = finished.goals_to_precompute(false);
                Arc::make_mut(&mut finished.table).has_hubs = finished.has_hubs_when_built();
                self.navigation = Some(finished);
                self.stage = BuildStage::Routes(goals, 0);
            }
            BuildStage::Tiles(tiles, _) => {
                tiles.advance(BuildSlice { context, jobs, players: &[] }, navigation, credit);
                if let TileChanges { failure: Some(error), .. } = std::mem::take(&mut tiles.changes) {
                    self.stage = BuildStage::Failed(error);
                }
            }
            BuildStage::Routes(goals, done) => {
                let next = &goals[*done..goals.len().min(*done + FIELDS_PER_WORKER * jobs.size())];
                *credit -= navigation.precompute(next, jobs);
                *done += next.len();
            }
            BuildStage::Failed(error) => return Err(error.clone()),
        }
        Ok(())
    }
}

impl BuildStage {
    fn of_tiles(tiles: TileBuilder) -> Self {
        let total = work_left(&tiles);
        Self::Tiles(Box::new(tiles), total)
    }
}

fn work_left(tiles: &TileBuilder) -> usize {
    let (ground, links) = tiles.waiting();
    2 * ground + links
}

fn every_tile(context: &BuildContext, navigation: &Navigation, area: FloorArea) -> BuildStage {
    if let Err(error) = area.check(context) {
        return BuildStage::Failed(error);
    }
    let mut tiles = TileBuilder::new(navigation);
    tiles.request_all(context, navigation);
    BuildStage::of_tiles(tiles)
}
