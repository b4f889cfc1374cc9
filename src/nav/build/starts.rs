//! Where players start, and where they would in a level that does not say.

use super::site::{BLOCKING, Site};
use crate::math::{Bounds, Vec3};
use crate::nav::ground::Ground;
use crate::nav::mesh::{Mesh, PolygonId};
use crate::nav::regions::Regions;

/// Ground with nothing beneath it counts this many times as much as ground that may be a roof.
const BOTTOM_WEIGHT: u32 = 4;

/// A place over every face that could be stood on, for a level that names no places of its own.
pub fn over_floors(site: &Site) -> Vec<Vec3> {
    let (rules, faces) = (&site.profile.movement, site.world.level().triangles(BLOCKING));
    let area = |[a, b, c]: &[Vec3; 3]| (*b - *a).cross(*c - *a);
    let facing =
        |up: f32| faces.iter().filter(move |face| up * area(face).normalize_or_zero().z >= rules.min_ground_normal);
    let total = |up| facing(up).map(|face| area(face).length()).sum::<f32>();
    // Only the winding tells a floor from a ceiling, whose top would do to stand on too. Far more ceiling than floor
    // means that the mesh is wound the other way.
    let up = if total(-1.0) > 2.0 * total(1.0) { -1.0 } else { 1.0 };
    facing(up).map(|[a, b, c]| (a + b + c) / 3.0 + Vec3::Z * (1.0 - rules.hull.min.z)).collect()
}

/// A polygon of the largest region. A building's roof is larger than its inside, so the lowest ground counts most.
fn likeliest(site: &Site, ground: &Ground, mesh: &Mesh) -> Option<PolygonId> {
    let headroom = site.profile.movement.hull.size().z;
    let weights = ground.cells.iter().map(|cell| {
        let is_bottom = ground.beneath(ground.place(cell.column(), cell.z - headroom)).is_none();
        (cell.polygon, if is_bottom { BOTTOM_WEIGHT } else { 1 })
    });
    Regions::heaviest(mesh, weights)
}

/// Where players come down after spawning.
pub fn polygons(site: &Site, ground: &Ground, mesh: &Mesh) -> Vec<PolygonId> {
    if site.entities().spawns.is_empty() {
        return likeliest(site, ground, mesh).into_iter().collect();
    }
    let reach = Vec3::new(site.profile.width(), site.profile.width(), 2.0 * ground.step);
    let landing = |spawn: &crate::level::Spawn| {
        let point = site.arc(&site.open_scene(), spawn.position, Vec3::ZERO).map_or(spawn.position, |(point, _)| point);
        ground.nearest(point, Bounds::new(point, point).grown(reach), |_| true)
    };
    site.entities().spawns.iter().filter_map(landing).map(|cell| ground.cell(cell).polygon).collect()
}
