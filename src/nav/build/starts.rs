//! Where players start: at the level's spawns or, in a level that has none, on the likeliest floor.

use super::context::{BLOCKING, BuildContext};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::regions::Regions;

/// Ground with nothing beneath it counts this many times as much as ground that may be a roof.
const BOTTOM_WEIGHT: u32 = 4;

/// A seed above every walkable triangle, for a level with no spawns, teleporters or items.
pub fn over_floors(context: &BuildContext) -> Vec<Vec3> {
    let rules = &context.profile.movement;
    let faces = context.world.level().triangles(BLOCKING);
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
fn likeliest(context: &BuildContext, ground: &Heightfield, mesh: &NavMesh) -> Option<PolygonId> {
    let headroom = context.profile.movement.hull.size().z;
    let weights = ground.cells.iter().map(|cell| {
        let is_bottom = ground.beneath(ground.place(cell.column(), cell.z - headroom)).is_none();
        (cell.polygon, if is_bottom { BOTTOM_WEIGHT } else { 1 })
    });
    Regions::heaviest(mesh, weights)
}

/// The polygons that players land on after spawning.
pub fn polygons(context: &BuildContext, ground: &Heightfield, mesh: &NavMesh) -> Vec<PolygonId> {
    if context.entities().spawns.is_empty() {
        return likeliest(context, ground, mesh).into_iter().collect();
    }
    let reach = Vec3::new(context.profile.width(), context.profile.width(), 2.0 * ground.step);
    let landing = |spawn: &crate::level::Spawn| {
        let point =
            context.arc(&context.open_scene(), spawn.position, Vec3::ZERO).map_or(spawn.position, |(point, _)| point);
        ground.nearest(point, Bounds::new(point, point).grown(reach), |_| true)
    };
    context.entities().spawns.iter().filter_map(landing).map(|cell| ground.cell(cell).polygon).collect()
}
