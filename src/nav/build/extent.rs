//! A rough walk over a vast level, so that one with far too much ground is refused before it is surveyed. The usual
//! cause is a mesh in other units than were stated.

use rustc_hash::FxHashSet;

use super::site::{Site, Stand};
use crate::math::Vec3;
use crate::nav::ground::{MOST_CELLS, SIDES, TILE};

/// Twice the limit, since the walk is rough. What lies between is refused by the survey itself.
const MOST_TILES: usize = 2 * MOST_CELLS / (TILE * TILE) as usize;

/// Strides from tile to tile, starting at each of `seeds`.
pub fn is_far_too_large(site: &Site, seeds: &[Vec3]) -> bool {
    let (scene, stride) = (site.open_scene(), site.profile.spacing() * TILE as f32);
    if (site.world.level().bounds().size().truncate() / stride).element_product() < MOST_TILES as f32 {
        return false;
    }
    let hop = Vec3::Z * stride / 4.0;
    let ground_below = |point: Vec3| {
        let landing = site.sweep(&scene, point, point - 2.0 * hop).end;
        matches!(site.stand(landing), Stand::Floor { .. }).then_some(landing)
    };
    let tile_of = |point: Vec3| (point.truncate() / stride).floor().to_array().map(|index| index as i32);
    let (mut reached, mut waiting) = (FxHashSet::default(), Vec::new());
    for seed in seeds {
        if !reached.contains(&tile_of(*seed)) {
            waiting.extend(ground_below(*seed).filter(|place| reached.insert(tile_of(*place))));
        }
        while let Some(from) = waiting.pop().filter(|_| reached.len() <= MOST_TILES) {
            let top = site.sweep(&scene, from, from + hop).end;
            for to in SIDES.map(|(x, y)| top + Vec3::new(x as f32, y as f32, 0.0) * stride) {
                if !reached.contains(&tile_of(to)) && site.sweep(&scene, top, to).fraction == 1.0 {
                    waiting.extend(ground_below(to).filter(|place| reached.insert(tile_of(*place))));
                }
            }
        }
    }
    reached.len() > MOST_TILES
}
