//! Builds the links that operate a switch and then go through the door that it opens.

use super::candidate::risk_penalty;
use super::context::BuildContext;
use super::graph::BuildGraph;
use super::validation::LinkValidator;
use crate::level::{MoverMotion, Switch};
use crate::math::{Bounds, Vec3};
use crate::nav::links::movers::MoverRole;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::heightfield::{Cell, CellId, Heightfield};
use crate::nav::mesh::link::{Link, LinkSwitch};
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::{Abilities, Travel};

/// The longest walk from a switch to its door, in seconds, however long the door stays open.
const MAX_WALK_SECONDS: f32 = 30.0;
/// The farthest that a switch is shot from, in units.
const SHOOTING_RANGE: f32 = 900.0;

/// For one portal into a locked door, adds a link from each switch that opens it for long enough to get there.
pub fn link_locked_portal(
    context: &BuildContext,
    ground: &Heightfield,
    graph: &mut BuildGraph,
    validator: &mut LinkValidator,
    portal: &Edge,
) {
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
            for place in operating_points(context, ground, graph, switch, (portal.from, edge)) {
                let limit = best.map_or(open_for.min(MAX_WALK_SECONDS), |(seconds, _)| seconds);
                let (walk, work) = graph.cost(place, (portal.from, edge), Abilities::USUAL, limit);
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
            if !validator.is_redundant(graph, &link, link.cost) {
                graph.add_link(link);
            }
        }
    }
}

/// Points from which a switch can be operated, at most one in each polygon.
fn operating_points(
    context: &BuildContext,
    ground: &Heightfield,
    graph: &BuildGraph,
    switch: &Switch,
    door_front: (PolygonId, Vec3),
) -> Vec<(PolygonId, Vec3)> {
    const MAX_POINTS: usize = 8;
    let mut places: Vec<(PolygonId, Vec3)> = Vec::new();
    if switch.shot {
        let centers =
            (0..).zip(&graph.polygons).filter(|(_, polygon)| polygon.cells > 0 && !polygon.area.contains(Area::LOCKED));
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
        places.push((ground.cell(cell).polygon, ground.position(cell)));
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
    (0..ground.cells.len() as CellId)
        .filter(|id| within.contains(ground.position(*id)) && accept(ground.cell(*id)))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
