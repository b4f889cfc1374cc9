//! Where players start: at the level's spawns or, in a level that has none, on the likeliest floor.

use std::collections::BTreeMap;

use super::context::{BLOCKING, BuildContext};
use crate::math::Vec3;
use crate::nav::mesh::cell::NONE;
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::tile::TILE_SIZE;
use crate::nav::navigation::Navigation;

/// Ground with nothing beneath it counts this many times as much as ground that may be a roof.
const BOTTOM_WEIGHT: u64 = 4;

/// The spawns, teleporter exits and items: where players are known to be.
pub fn known_places(context: &BuildContext) -> Vec<Vec3> {
    let entities = context.entities();
    let exits = entities.teleporters.iter().flat_map(|teleporter| &teleporter.exits).map(|exit| exit.position);
    let exits = exits.chain(entities.switch_teleporters.iter().map(|teleporter| teleporter.exit.position));
    let items = entities.items.iter().map(|item| item.position);
    entities.spawns.iter().map(|spawn| spawn.position).chain(exits).chain(items).collect()
}

/// A place above every walkable triangle, for a level with no known ones.
pub fn over_floors(context: &BuildContext) -> Vec<Vec3> {
    let rules = &context.profile.movement;
    let mut upward = (0.0, Vec::new());
    let mut downward = (0.0, Vec::new());
    context.world.visit_floors(BLOCKING, rules.min_ground_normal, |center, area| {
        let (total, places) = if area.z > 0.0 { &mut upward } else { &mut downward };
        *total += area.length();
        places.push(center + Vec3::Z * (1.0 - rules.hull.min.z));
    });
    // Only the winding tells a floor from a ceiling, whose top would do to stand on too. Far more ceiling than floor
    // means that the mesh is wound the other way.
    if downward.0 > 2.0 * upward.0 { downward.1 } else { upward.1 }
}

/// Where players come down after spawning. Their polygons are not yet known.
pub fn landings(context: &BuildContext) -> Vec<NavPoint> {
    let landing = |from: Vec3| context.arc(&context.open_scene(), from, Vec3::ZERO).map_or(from, |(point, _)| point);
    context.entities().spawns.iter().map(|spawn| NavPoint { polygon: NONE, point: landing(spawn.position) }).collect()
}

/// A place in the largest region. A building's roof is larger than its inside, so the lowest ground counts most.
pub fn likeliest(navigation: &Navigation) -> Option<NavPoint> {
    /// Only one column in this many is counted, along each axis.
    const STRIDE: usize = 4;
    let ground = &navigation.ground;
    let mut regions: BTreeMap<u32, (u64, NavPoint)> = BTreeMap::new();
    let along = |first: i32| (first..first + TILE_SIZE).step_by(STRIDE);
    for column in ground.tiles().flat_map(|(x, y)| along(y).flat_map(move |y| along(x).map(move |x| (x, y)))) {
        let cells = || ground.cells_between(column, f32::MIN, f32::MAX).map(|(_, cell)| cell);
        let bottom = cells().map(|cell| cell.z).fold(f32::MAX, f32::min);
        for cell in cells() {
            let place = NavPoint { polygon: cell.polygon, point: ground.place(column, cell.z) };
            let (weight, _) = regions.entry(navigation.hierarchy.region(cell.polygon)).or_insert((0, place));
            *weight += if cell.z == bottom { BOTTOM_WEIGHT } else { 1 };
        }
    }
    regions.into_values().max_by_key(|(weight, _)| *weight).map(|(_, place)| place)
}
