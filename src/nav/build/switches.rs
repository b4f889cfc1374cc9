//! Builds the links that operate a switch and then go through the door that it opens.

use super::candidate::risk_penalty;
use super::context::BuildContext;
use super::validation::LinkValidator;
use crate::level::{MoverMotion, Switch};
use crate::math::{Bounds, Vec3};
use crate::nav::links::movers::MoverRole;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, LinkSwitch};
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;

/// The longest walk from a switch to its door, in seconds, however long the door stays open.
const MAX_WALK_SECONDS: f32 = 30.0;
/// The farthest that a switch is shot from, in units.
const SHOOTING_RANGE: f32 = 900.0;

/// The ways into locked doors. The navmesh has only the portals out of them.
pub fn locked_portals(context: &BuildContext, navigation: &Navigation) -> Vec<Edge> {
    let mesh = &navigation.mesh;
    let is_locked = |id: PolygonId| mesh.polygon(id).area.contains(Area::LOCKED);
    let doors = context.zones.iter().filter(|(_, area)| area.contains(Area::LOCKED));
    let tiles = doors.flat_map(|(zone, _)| navigation.tiles_under(*zone));
    let mut locked: Vec<PolygonId> =
        tiles.flat_map(|(_, tile)| &tile.polygons).copied().filter(|id| is_locked(*id)).collect();
    locked.sort_unstable();
    locked.dedup();
    let exits =
        locked.into_iter().flat_map(|id| mesh.exits(id)).filter(|edge| edge.link.is_none() && !is_locked(edge.to));
    let mut portals: Vec<Edge> = exits.map(|exit| exit.reversed(mesh.polygon(exit.from).area.needs())).collect();
    portals.sort_by_key(|portal| portal.from);
    portals
}

/// For one portal into a locked door, gives the validator a link from each switch that opens it for long enough to get there.
pub fn link_locked_portal(
    context: &BuildContext,
    navigation: &Navigation,
    validator: &mut LinkValidator,
    portal: &Edge,
) {
    let ground = &*navigation.ground;
    let middle = portal.left.midpoint(portal.right);
    let near = |polygon: PolygonId| {
        let within = Bounds::new(middle, middle).grown(Vec3::splat(context.profile.width()));
        ground.nearest(middle, within, |cell| cell.polygon == polygon).map(|cell| ground.position(cell))
    };
    let (Some(edge), Some(to)) = (near(portal.from), near(portal.to)) else { return };
    let hull = context.profile.movement.hull;
    let doors = context.movers().filter(|(mover, role)| {
        *role == MoverRole::Door { locked: true } && mover.bounds.moved(mover.rest).touched_by(hull).contains(to)
    });
    for (door, _) in doors {
        let MoverMotion::Slide { travel, speed, wait_seconds } = door.motion else { continue };
        let opening = travel.length() / speed.max(1.0);
        for switch in context.entities().switches.iter().filter(|switch| switch.starts.contains(&door.model)) {
            let open_for =
                if wait_seconds < 0.0 { MAX_WALK_SECONDS } else { switch.delay_seconds + opening + wait_seconds };
            let mut best: Option<(f32, (PolygonId, Vec3))> = None;
            for place in operating_points(context, navigation, switch, (portal.from, edge)) {
                let limit = best.map_or(open_for.min(MAX_WALK_SECONDS), |(seconds, _)| seconds);
                let ends = [place, (portal.from, edge)].map(|(polygon, point)| NavPoint { polygon, point });
                let (walk, work) = validator.routes.cost(navigation, ends.into(), Abilities::USUAL, limit);
                validator.work += work + 20;
                best = walk.map(|seconds| (seconds, place)).or(best);
            }
            let Some((walk, (from_polygon, from))) = best else { continue };
            let travel = if switch.shot { Travel::Shoot } else { Travel::Press };
            let seconds = walk.max(switch.delay_seconds + 0.5 * opening);
            let target = if switch.shot {
                switch.bounds.center()
            } else {
                switch.bounds.nearest(from).lerp(switch.bounds.center(), 0.3)
            };
            let link = Link {
                travel,
                from,
                edge,
                apex: edge,
                to,
                from_polygon,
                to_polygon: portal.to,
                control: Some(LinkSwitch { target, shot: switch.shot, model: door.model }),
                seconds,
                cost: seconds + risk_penalty(travel),
                needs: Abilities::DOORS | portal.needs,
                ..Link::default()
            };
            if !validator.is_redundant(navigation, &link, link.cost) {
                validator.routes.add(link);
            }
        }
    }
}

/// Points from which a switch can be operated, at most one in each polygon.
fn operating_points(
    context: &BuildContext,
    navigation: &Navigation,
    switch: &Switch,
    door_front: (PolygonId, Vec3),
) -> Vec<(PolygonId, Vec3)> {
    const MAX_POINTS: usize = 8;
    let ground = &*navigation.ground;
    let mut places: Vec<(PolygonId, Vec3)> = Vec::new();
    if switch.shot {
        let tiles = navigation.tiles_under(switch.bounds.grown(Vec3::splat(SHOOTING_RANGE)));
        let polygons = tiles.flat_map(|(_, tile)| &tile.polygons).map(|id| (*id, navigation.mesh.polygon(*id)));
        let centers = polygons.filter(|(_, polygon)| !polygon.area.contains(Area::LOCKED));
        places.extend([door_front].into_iter().chain(centers.map(|(id, polygon)| (id, polygon.center))));
        places.retain(|(_, point)| {
            point.distance(switch.bounds.center()) < SHOOTING_RANGE && context.can_shoot(*point, switch)
        });
        places.sort_by(|a, b| a.1.distance(door_front.1).total_cmp(&b.1.distance(door_front.1)));
        places.truncate(MAX_POINTS);
        return places;
    }
    // A solid button is touched from the ground beside it; a trigger must be stepped well into.
    let margin = if switch.button.is_some() { 1.5 * ground.spacing } else { -0.5 * ground.spacing };
    let reach = switch.bounds.touched_by(context.profile.movement.hull).grown(Vec3::new(margin, margin, 1.0));
    let toward = if switch.button.is_some() { reach.center() } else { reach.nearest(door_front.1) };
    while places.len() < MAX_POINTS {
        let fresh = |cell: &Cell| {
            !cell.area.contains(Area::LOCKED) && places.iter().all(|(polygon, _)| *polygon != cell.polygon)
        };
        let Some(cell) = nearest_cell(ground, toward, reach, fresh) else { break };
        places.push((ground.get(cell).polygon, ground.position(cell)));
    }
    places
}

/// As [`Heightfield::nearest`], whose time grows with the area searched. A switch may be far larger than its level.
fn nearest_cell(ground: &Heightfield, point: Vec3, within: Bounds, accept: impl Fn(&Cell) -> bool) -> Option<CellId> {
    const MAX_COLUMNS_ACROSS: f32 = 2048.0;
    if within.size().truncate().max_element() <= MAX_COLUMNS_ACROSS * ground.spacing {
        return ground.nearest(point, within, accept);
    }
    let distance = |id: &CellId| ground.position(*id).distance(point);
    let tiles = ground.tile_keys().filter(|key| key.bounds(ground.spacing).overlaps(within));
    (tiles.flat_map(|key| ground.tile_cells(key)))
        .filter_map(|(id, cell)| (within.contains(ground.position(id)) && accept(&cell)).then_some(id))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
