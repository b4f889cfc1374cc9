//! A coarse flood fill of a vast level, so that one with far too much ground is refused before the real one starts. The
//! usual cause is a mesh in other units than were stated.

use rustc_hash::FxHashSet;

use super::context::BuildContext;
use super::floor_probe::FloorProbe;
use crate::math::Vec3;
use crate::nav::mesh::heightfield::{MAX_CELLS, NEIGHBOURS, TILE_SIZE};

/// Twice the real limit, since this fill is rough. A level between the two is refused by the real flood fill.
const MAX_TILES: usize = 2 * MAX_CELLS / (TILE_SIZE * TILE_SIZE) as usize;

/// Floods one tile at a time from each of `seeds`, and counts the tiles reached.
pub fn is_far_too_large(context: &BuildContext, seeds: &[Vec3]) -> bool {
    let scene = context.open_scene();
    let stride = context.profile.spacing() * TILE_SIZE as f32;
    if (context.world.level().bounds().size().truncate() / stride).element_product() < MAX_TILES as f32 {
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
    for seed in seeds {
        if !reached.contains(&tile_of(*seed)) {
            waiting.extend(ground_below(*seed).filter(|place| reached.insert(tile_of(*place))));
        }
        while let Some(from) = waiting.pop().filter(|_| reached.len() <= MAX_TILES) {
            let top = context.sweep(&scene, from, from + lift).end;
            for to in NEIGHBOURS.map(|(x, y)| top + Vec3::new(x as f32, y as f32, 0.0) * stride) {
                if !reached.contains(&tile_of(to)) && context.sweep(&scene, top, to).fraction == 1.0 {
                    waiting.extend(ground_below(to).filter(|place| reached.insert(tile_of(*place))));
                }
            }
        }
    }
    reached.len() > MAX_TILES
}
