//! The first stages of a small level's build, which take the level whole: its ground, its polygons and its links.

use std::sync::Arc;

use super::clearance::ClearancePass;
use super::context::BuildContext;
use super::flood_fill::FloodFill;
use super::lattice::Lattice;
use super::portals::polygonise;
use super::validation::LinkValidator;
use super::{ladders, link_job, link_nodes, platforms, starts};
use crate::jobs::Jobs;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::cell::Cell;
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};
use crate::nav::navigation::Navigation;

/// In order. Each works through a list of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FloodStage {
    /// Drops a player at each spawn, teleporter exit and item, to start the flood fill.
    Seeds,
    /// Finds the heightfield's cells, and collects link candidates.
    FloodFill,
    /// Computes each cell's distance from walls and ledges.
    Clearance,
    Polygons,
    /// Validates the link candidates.
    Links,
    Done,
}

/// Roughly the share of these stages that is done when each starts.
const PROGRESS: [f32; 7] = [0.0, 0.01, 0.47, 0.52, 0.63, 1.0, 1.0];

#[derive(Clone)]
pub struct FloodBuild {
    stage: FloodStage,
    /// How far the stage has got, and the length of its list.
    done: usize,
    total: usize,
    seeds: Vec<Vec3>,
    flood: FloodFill,
    clearance: ClearancePass,
    tiles: Vec<TileKey>,
    lattice: Lattice,
    validator: LinkValidator,
}

impl FloodBuild {
    pub fn new(context: &BuildContext) -> Self {
        let mut seeds = starts::known_places(context);
        if seeds.is_empty() {
            seeds = starts::over_floors(context);
        }
        seeds.extend(ladders::routes(context, context.world.bounds()).iter().flat_map(|route| [route.foot, route.top]));
        Self {
            stage: FloodStage::Seeds,
            done: 0,
            total: seeds.len(),
            seeds,
            flood: FloodFill::new(Heightfield::for_level(context.world.level(), &context.profile)),
            clearance: ClearancePass::default(),
            tiles: Vec::new(),
            lattice: Lattice::default(),
            validator: LinkValidator::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.stage == FloodStage::Done
    }

    /// The size of the lattice while it is growing, in cells.
    pub fn flooded(&self) -> usize {
        self.flood.flooded.ground.lattice_size()
    }

    pub fn progress(&self) -> f32 {
        let share = match self.stage {
            // Nobody knows how much ground there is until it is all found.
            FloodStage::FloodFill => 1.0 - 1.0 / (1.0 + self.flood.flooded.ground.cells.len() as f32 / 50_000.0),
            _ => self.done as f32 / self.total.max(1) as f32,
        };
        crate::math::lerp(PROGRESS[self.stage as usize], PROGRESS[self.stage as usize + 1], share)
    }

    /// Does the next piece of work and returns its cost. `navigation` starts with only its link nodes.
    pub fn work(&mut self, context: &BuildContext, navigation: &mut Navigation, jobs: &dyn Jobs) -> u32 {
        if self.done >= self.total {
            return self.next_stage(context, navigation);
        }
        let at = self.done;
        self.done += 1;
        match self.stage {
            FloodStage::Seeds => self.flood.seed(context, self.seeds[at]),
            // The flood fill runs dry before each link node is explored, and once more after the last.
            FloodStage::FloodFill => {
                if let Some(cost) = self.flood.advance(context, jobs) {
                    self.done = at;
                    return cost;
                }
                let FloodFill { flooded, finder, .. } = &mut self.flood;
                return navigation
                    .mesh
                    .polygons
                    .get(at)
                    .map_or(0, |node| link_nodes::explore(context, finder, flooded, node));
            }
            FloodStage::Clearance => self.done -= usize::from(self.clearance.advance(&mut self.flood.flooded.ground)),
            FloodStage::Polygons => return self.polygonise(navigation, self.tiles[at]),
            FloodStage::Links => {
                self.validator.consider(context, navigation, (&self.flood.finder.candidates, at), jobs);
                self.validator.routes.take_found().into_iter().for_each(|link| _ = navigation.add_link(link));
                return std::mem::take(&mut self.validator.work);
            }
            FloodStage::Done => {}
        }
        10
    }

    fn polygonise(&mut self, navigation: &mut Navigation, key: TileKey) -> u32 {
        let ground = &navigation.ground;
        self.lattice.reset(key.first_column(), TILE_SIZE, (ground.spacing, ground.step));
        // The lattice has no use for `next`, so that carries each cell's id.
        ground.tile_cells(key).for_each(|(id, cell)| self.lattice.push(Cell { next: id, ..cell }));
        self.lattice.connect();
        let (polygons, work) = polygonise(key, &mut self.lattice, &navigation.profile);
        let labels: Vec<_> = self.lattice.cells.iter().map(|it| (it.cell.next, it.cell.polygon)).collect();
        navigation.set_lattice_tile(key, polygons, &labels);
        100 + 2 * work as u32
    }

    /// Closes the stage, sets up the next, and returns the cost.
    fn next_stage(&mut self, context: &BuildContext, navigation: &mut Navigation) -> u32 {
        let ground = &mut self.flood.flooded.ground;
        let mut work = 0;
        self.done = 0;
        (self.stage, self.total) = match self.stage {
            FloodStage::Seeds => (FloodStage::FloodFill, navigation.mesh.polygons.len() + 1),
            FloodStage::FloodFill => {
                ground.pack();
                (FloodStage::Clearance, 1)
            }
            FloodStage::Clearance => {
                self.tiles = ground.tile_keys().collect();
                navigation.ground = Arc::new(std::mem::replace(ground, Heightfield::new(Bounds::POINT, 1.0, 1.0)));
                (FloodStage::Polygons, self.tiles.len())
            }
            FloodStage::Polygons => {
                platforms::rides(context, navigation).into_iter().for_each(|ride| _ = navigation.add_link(ride));
                let nodes = navigation.link_nodes().map(|(node, _)| node.polygon);
                work = link_job::prepare_candidates(
                    context,
                    navigation,
                    (nodes, context.world.bounds()),
                    &mut self.flood.finder,
                );
                (FloodStage::Links, self.flood.finder.candidates.len())
            }
            FloodStage::Links | FloodStage::Done => (FloodStage::Done, 0),
        };
        work + navigation.mesh.polygons.len() as u32
    }
}
