//! Sizes a level up before anything is built: whether to flood it or to build it by tiles, and whether it is too large.

use rustc_hash::FxHashSet;

use super::context::{BLOCKING, BuildContext};
use super::error::{BuildError, MAX_GROUND_CELLS, MAX_NAVIGATION_BYTES};
use super::floor_probe::FloorProbe;
use super::starts;
use super::tile_task::TileScratch;
use crate::math::Vec3;
use crate::nav::mesh::cell::NEIGHBOURS;
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};

/// A level with up to this many cells is flooded. That skips what no player can reach, and its lattice is the quickest
/// to read, but it takes 24 bytes a cell.
const MAX_FLOODED_CELLS: usize = 1 << 20;
/// A flood fill slows down with the number of floors in a column, so one with more than this on average is not flooded.
const MAX_FLOODED_FLOORS: f64 = 12.0;
/// No ground takes more memory than this for a cell.
const WORST_BYTES_PER_CELL: usize = 64;
/// How many tiles are built to estimate a vast level's memory.
const SAMPLED_TILES: usize = 24;

/// The area of a level's floors, in cells. Hidden and unreachable floors count too.
#[derive(Clone, Copy)]
pub struct FloorArea(f64);

impl FloorArea {
    pub fn of(context: &BuildContext) -> Self {
        let mut area = 0.0;
        let min_normal = context.profile.movement.min_ground_normal;
        context.world.visit_floors(BLOCKING, min_normal, |_, floor| area += f64::from(floor.z.abs()));
        Self(area / f64::from(context.profile.spacing()).powi(2))
    }

    /// If the level should be flooded, the number of cells at which to give that up for tiles.
    pub fn flood_limit(self, context: &BuildContext) -> Option<usize> {
        let level = context.world.level();
        if level.is_compiled_map() {
            // Most of its floors are outside it, so their area says little.
            return (!reaches_far(context, 16 * MAX_FLOODED_CELLS)).then_some(8 * MAX_FLOODED_CELLS);
        }
        let footprint = (level.bounds().size().truncate() / context.profile.spacing()).max(glam::Vec2::ONE);
        let is_tall = self.0 > MAX_FLOODED_FLOORS * f64::from(footprint.element_product());
        let is_confined = || !starts::known_places(context).is_empty() && !reaches_far(context, MAX_FLOODED_CELLS);
        (!is_tall && (self.0 <= MAX_FLOODED_CELLS as f64 || is_confined())).then_some(2 * MAX_FLOODED_CELLS)
    }

    /// Refuses a level whose tiles would pass a limit.
    pub fn check(self, context: &BuildContext) -> Result<(), BuildError> {
        if self.0 > MAX_GROUND_CELLS as f64 {
            return Err(BuildError::TooMuchGround);
        } else if self.0 <= (MAX_NAVIGATION_BYTES / WORST_BYTES_PER_CELL * 4) as f64 {
            return Ok(());
        }
        let mut scratch = TileScratch::default();
        let mut bytes = 0;
        let mut cells = 1;
        for key in self.sample_tiles(context) {
            let Some(mesh) = scratch.build_whole(context, key)? else { continue };
            bytes += mesh.bytes();
            cells += mesh.polygons.polygons.iter().map(|polygon| polygon.cells as usize).sum::<usize>();
        }
        match (self.0 * bytes as f64 / cells as f64) as usize {
            needed if needed > MAX_NAVIGATION_BYTES => Err(BuildError::too_much_memory(needed, MAX_NAVIGATION_BYTES)),
            _ => Ok(()),
        }
    }

    /// Tiles at even intervals of the floors' area.
    fn sample_tiles(self, context: &BuildContext) -> Vec<TileKey> {
        let spacing = context.profile.spacing();
        let interval = self.0 * f64::from(spacing).powi(2) / SAMPLED_TILES as f64;
        let mut area = interval / 2.0;
        let mut keys = Vec::new();
        context.world.visit_floors(BLOCKING, context.profile.movement.min_ground_normal, |center, floor| {
            area += f64::from(floor.z.abs());
            while area >= interval {
                area -= interval;
                keys.push(TileKey::at(center, spacing));
            }
        });
        keys
    }
}

/// Whether a coarse flood fill from the known places, a tile at a stride, covers more than this many cells.
fn reaches_far(context: &BuildContext, cells: usize) -> bool {
    let max_tiles = cells / (TILE_SIZE * TILE_SIZE) as usize;
    let scene = context.open_scene();
    let stride = context.profile.spacing() * TILE_SIZE as f32;
    if (context.world.level().bounds().size().truncate() / stride).element_product() < max_tiles as f32 {
        return false;
    }
    let lift = Vec3::Z * stride / 4.0;
    let ground_below = |point: Vec3| {
        let landing = context.sweep(&scene, point, point - 2.0 * lift).end;
        matches!(context.probe_floor(landing), FloorProbe::Floor { .. }).then_some(landing)
    };
    let tile_of = |point: Vec3| (point.truncate() / stride).floor().to_array().map(|index| index as i32);
    let mut reached = FxHashSet::default();
    let mut waiting = Vec::new();
    for seed in starts::known_places(context) {
        if !reached.contains(&tile_of(seed)) {
            let above = context.sweep(&scene, seed, seed + lift).end;
            waiting.extend(
                ground_below(above).or_else(|| ground_below(seed)).filter(|place| reached.insert(tile_of(*place))),
            );
        }
        while let Some(from) = waiting.pop().filter(|_| reached.len() <= max_tiles) {
            let top = context.sweep(&scene, from, from + lift).end;
            for to in NEIGHBOURS.map(|(x, y)| top + Vec3::new(x as f32, y as f32, 0.0) * stride) {
                if !reached.contains(&tile_of(to)) && context.sweep(&scene, top, to).fraction == 1.0 {
                    waiting.extend(ground_below(to).filter(|place| reached.insert(tile_of(*place))));
                }
            }
        }
    }
    reached.len() > max_tiles
}
