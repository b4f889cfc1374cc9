//! Builds the links that operate a switch and then go through the door that it opens, or on to the lift that it calls.

use super::context::BuildContext;
use super::validation::LinkValidator;
use crate::level::{ModelId, Mover, MoverMotion, Switch};
use crate::math::{Bounds, Vec3};
use crate::nav::links::movers::MoverRole;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, LinkSwitch, SurfaceKind};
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
    let way_in = Link {
        from: edge,
        to,
        from_polygon: portal.from,
        to_polygon: portal.to,
        needs: portal.needs,
        ..Link::default()
    };
    doors.for_each(|(door, _)| link_switches(context, navigation, validator, door, &way_in));
}

/// The links on to lifts that have to be called.
pub fn boardings_to_call(navigation: &Navigation) -> Vec<Link> {
    let stops = navigation.link_nodes().filter(|(_, footing)| !footing.launches());
    let ways_on = stops.flat_map(|(node, _)| navigation.mesh.entering(node.polygon));
    let links = ways_on.filter_map(|edge| navigation.mesh.edge(*edge).link).map(|id| *navigation.mesh.link(id));
    links.filter(|link| link.needs.contains(Abilities::AFTER_SWITCH) && link.leaves == SurfaceKind::Floor).collect()
}

/// For one of those, gives the validator a link from each switch that calls the lift for long enough to get there.
pub fn link_called_lift(
    context: &BuildContext,
    navigation: &Navigation,
    validator: &mut LinkValidator,
    boarding: &Link,
) {
    let lift = context.movers().find(|(mover, _)| Some(mover.model) == boarding.reaches.platform());
    if let Some(((lift, _), boarding)) = lift.zip(navigation.placed(boarding)) {
        link_switches(context, navigation, validator, lift, &boarding);
    }
}

/// `way_in` is the step into the door, or on to the lift, that the mover allows once it has moved.
fn link_switches(
    context: &BuildContext,
    navigation: &Navigation,
    validator: &mut LinkValidator,
    mover: &Mover,
    way_in: &Link,
) {
    let MoverMotion::Slide { wait_seconds, .. } = mover.motion else { return };
    let stroke = mover.stroke_seconds();
    // A door lets a player through before it is fully open.
    let ready_after = if way_in.reaches == SurfaceKind::Floor { 0.5 * stroke } else { stroke };
    for switch in context.entities().switches.iter().filter(|switch| switch.starts.contains(&mover.model)) {
        let open_for = match wait_seconds < 0.0 {
            true => MAX_WALK_SECONDS,
            false => switch.delay_seconds + stroke + wait_seconds - way_in.seconds,
        };
        let mut best: Option<(f32, NavPoint)> = None;
        for place in operating_points(context, navigation, switch, Some(way_in.start())) {
            let limit = best.map_or(open_for.min(MAX_WALK_SECONDS), |(seconds, _)| seconds);
            let (walk, work) = validator.routes.cost(navigation, (place, way_in.start()), Abilities::USUAL, limit);
            validator.work += work + 20;
            best = walk.map(|seconds| (seconds, place)).or(best);
        }
        let Some((walk, place)) = best else { continue };
        let travel = if switch.shot { Travel::Shoot } else { Travel::Press };
        let seconds = walk.max(switch.delay_seconds + ready_after);
        let link = Link {
            travel,
            from: place.point,
            edge: way_in.from,
            apex: way_in.from,
            to: way_in.to,
            from_polygon: place.polygon,
            to_polygon: way_in.to_polygon,
            reaches: way_in.reaches,
            control: Some(control(switch, place.point, mover.model)),
            seconds,
            cost: seconds + travel.risk_penalty() + way_in.cost,
            needs: Abilities::DOORS | (way_in.needs - Abilities::AFTER_SWITCH),
            ..Link::default()
        };
        if !validator.is_redundant(navigation, &link, link.cost) {
            validator.routes.add(link);
        }
    }
}

/// How a player at `from` operates the switch, which then moves `model`.
pub fn control(switch: &Switch, from: Vec3, model: ModelId) -> LinkSwitch {
    let center = switch.bounds.center();
    let target = if switch.shot { center } else { switch.bounds.nearest(from).lerp(center, 0.3) };
    LinkSwitch { target, shot: switch.shot, model }
}

/// Points from which a switch can be operated, at most one in each polygon, and as near as may be to `door_front`.
pub fn operating_points(
    context: &BuildContext,
    navigation: &Navigation,
    switch: &Switch,
    door_front: Option<NavPoint>,
) -> Vec<NavPoint> {
    const MAX_POINTS: usize = 8;
    let ground = &*navigation.ground;
    let mut places: Vec<NavPoint> = Vec::new();
    let onward = door_front.map_or(switch.bounds.center(), |front| front.point);
    if switch.shot {
        let tiles = navigation.tiles_under(switch.bounds.grown(Vec3::splat(SHOOTING_RANGE)));
        let polygons = tiles.flat_map(|(_, tile)| &tile.polygons).map(|id| (*id, navigation.mesh.polygon(*id)));
        let centers = polygons.filter(|(_, polygon)| !polygon.area.contains(Area::LOCKED));
        places
            .extend(door_front.into_iter().chain(centers.map(|(polygon, it)| NavPoint { polygon, point: it.center })));
        places.retain(|NavPoint { point, .. }| {
            point.distance(switch.bounds.center()) < SHOOTING_RANGE && context.can_shoot(*point, switch)
        });
        places.sort_by(|a, b| a.point.distance(onward).total_cmp(&b.point.distance(onward)));
        places.truncate(MAX_POINTS);
        return places;
    }
    // A solid button is touched from the ground beside it; a trigger must be stepped well into.
    let margin = if switch.button.is_some() { 1.5 * ground.spacing } else { -0.5 * ground.spacing };
    let reach = switch.bounds.touched_by(context.profile.movement.hull).grown(Vec3::new(margin, margin, 1.0));
    let toward = if switch.button.is_some() { reach.center() } else { reach.nearest(onward) };
    while places.len() < MAX_POINTS {
        let fresh =
            |cell: &Cell| !cell.area.contains(Area::LOCKED) && places.iter().all(|place| place.polygon != cell.polygon);
        let Some(cell) = nearest_cell(ground, toward, reach, fresh) else { break };
        places.push(NavPoint { polygon: ground.get(cell).polygon, point: ground.position(cell) });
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
