//! Link candidates that end at a given point, such as a hanging item or a platform, from the ground around it.

use super::candidate::LinkCandidate;
use super::context::BuildContext;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::tile::TILE_SIZE;
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;

/// Jumps at an item or a platform are tried from at most this many polygons.
const MAX_APPROACHES: usize = 24;
/// Those polygons are within this many seconds' running of it.
const APPROACH_SECONDS: f32 = 1.5;

/// Candidates for reaching a point in the air or on a platform from the ground around it, cheapest first.
pub fn approaches(context: &BuildContext, navigation: &Navigation, target: (Vec3, SurfaceKind)) -> Vec<LinkCandidate> {
    let ground = &*navigation.ground;
    let range = APPROACH_SECONDS * context.profile.movement.run_speed + TILE_SIZE as f32 * ground.spacing;
    let nearest_in = |id: PolygonId| {
        let polygon = &navigation.mesh.polygons[id as usize];
        let far = (polygon.center - target.0).truncate().length() > range;
        if far || polygon.area.intersects(Area::LOCKED | Area::LOW) {
            return None;
        }
        let from = ground.position(
            ground.walk(ground.beneath(polygon.center)?, target.0.truncate(), |cell| cell.polygon == id).last,
        );
        LinkCandidate::between(context, (from, SurfaceKind::Floor), target, polygon.area.contains(Area::WATER))
    };
    let tiles = navigation.tiles_under(Bounds::new(target.0, target.0).grown(Vec3::splat(range)));
    let mut candidates: Vec<LinkCandidate> =
        tiles.flat_map(|(_, tile)| &tile.polygons).copied().filter_map(nearest_in).collect();
    candidates.sort_by(|a, b| a.min_cost(&context.profile).total_cmp(&b.min_cost(&context.profile)));
    let (rockets, plain): (Vec<LinkCandidate>, Vec<LinkCandidate>) =
        candidates.into_iter().partition(|candidate| candidate.travel == Travel::RocketJump);
    plain.into_iter().take(MAX_APPROACHES).chain(rockets.into_iter().take(MAX_APPROACHES / 2)).collect()
}
