//! Links that work a switch and then go through the door that it opens.

use super::graph::Graph;
use super::lead::surcharge;
use super::prove::Prover;
use super::site::Site;
use crate::level::{Contents, Motion, Switch};
use crate::math::{Bounds, Vec3};
use crate::nav::ground::{Cell, CellId, Ground};
use crate::nav::link::{Abilities, Control, Link, Travel};
use crate::nav::mesh::{Area, Edge, PolygonId};
use crate::nav::roles::Role;

/// The longest walk from a switch to its door, in seconds, however long the door stays open.
const LONGEST_WALK: f32 = 30.0;
/// The farthest that a switch is shot from, in units.
const SHOOTING_RANGE: f32 = 900.0;

pub fn can_shoot(site: &Site, from: Vec3, switch: &Switch) -> bool {
    let eye = from + Vec3::Z * site.profile.movement.eye_height;
    let hit = site.scene().sweep(eye, switch.bounds.center(), Bounds::POINT, Contents::SOLID);
    switch.bounds.grown(Vec3::splat(2.0)).contains(hit.end)
}

pub fn link_doorstep(site: &Site, ground: &Ground, graph: &mut Graph, prover: &mut Prover, portal: &Edge) {
    let middle = portal.left.midpoint(portal.right);
    let near = |polygon: PolygonId| {
        let within = Bounds::new(middle, middle).grown(Vec3::splat(site.profile.width()));
        ground.nearest(middle, within, |cell| cell.polygon == polygon).map(|cell| ground.position(cell))
    };
    let (Some(edge), Some(to)) = (near(portal.from), near(portal.to)) else { return };
    let hull = site.profile.movement.hull;
    let doors = site.movers().filter(|(mover, role)| {
        *role == Role::Door { locked: true } && mover.bounds.moved(mover.rest).touched_by(hull).contains(to)
    });
    for (door, _) in doors {
        let Motion::Slide { travel, speed, wait_seconds } = door.motion else { continue };
        let opening = travel.length() / speed.max(1.0);
        for switch in site.entities().switches.iter().filter(|switch| switch.starts.contains(&door.model)) {
            let open_for =
                if wait_seconds < 0.0 { LONGEST_WALK } else { switch.delay_seconds + opening + wait_seconds };
            let mut best: Option<(f32, (PolygonId, Vec3))> = None;
            for place in places_to_work(site, ground, graph, switch, (portal.from, edge)) {
                let limit = best.map_or(open_for.min(LONGEST_WALK), |(seconds, _)| seconds);
                let (walk, work) = graph.cost(place, (portal.from, edge), Abilities::USUAL, limit);
                prover.work += work + 20;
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
                control: Some(Control { target, shot: switch.shot, model: door.model }),
                seconds,
                cost: seconds + surcharge(travel),
                needs: Abilities::DOORS | portal.needs,
                ..Link::default()
            };
            if !prover.needless(graph, &link, link.cost) {
                graph.add_link(link);
            }
        }
    }
}

/// Places from which a switch can be worked, at most one in each polygon.
fn places_to_work(
    site: &Site,
    ground: &Ground,
    graph: &Graph,
    switch: &Switch,
    doorstep: (PolygonId, Vec3),
) -> Vec<(PolygonId, Vec3)> {
    const MOST: usize = 8;
    let mut places: Vec<(PolygonId, Vec3)> = Vec::new();
    if switch.shot {
        let centers =
            (0..).zip(&graph.polygons).filter(|(_, polygon)| polygon.cells > 0 && !polygon.area.contains(Area::LOCKED));
        places.extend([doorstep].into_iter().chain(centers.map(|(id, polygon)| (id, polygon.center))));
        places.retain(|(_, point)| {
            point.distance(switch.bounds.center()) < SHOOTING_RANGE && can_shoot(site, *point, switch)
        });
        places.sort_by(|a, b| a.1.distance(doorstep.1).total_cmp(&b.1.distance(doorstep.1)));
        places.truncate(MOST);
        return places;
    }
    // A solid button is touched from the ground beside it; a trigger must be stepped well into.
    let margin = if switch.button.is_some() { 1.5 * ground.spacing } else { -0.5 * ground.spacing };
    let reach = switch.bounds.touched_by(site.profile.movement.hull).grown(Vec3::new(margin, margin, 1.0));
    let toward = if switch.button.is_some() { reach.center() } else { reach.nearest(doorstep.1) };
    while places.len() < MOST {
        let fresh = |cell: &Cell| {
            !cell.area.contains(Area::LOCKED) && places.iter().all(|(polygon, _)| *polygon != cell.polygon)
        };
        let Some(cell) = nearest_cell(ground, toward, reach, fresh) else { break };
        places.push((ground.cell(cell).polygon, ground.position(cell)));
    }
    places
}

/// As [`Ground::nearest`], whose time grows with the area that it is given. A switch may be far larger than its level.
fn nearest_cell(ground: &Ground, point: Vec3, within: Bounds, accept: impl Fn(&Cell) -> bool) -> Option<CellId> {
    const MOST_COLUMNS_ACROSS: f32 = 2048.0;
    if within.size().truncate().max_element() <= MOST_COLUMNS_ACROSS * ground.spacing {
        return ground.nearest(point, within, accept);
    }
    let distance = |id: &CellId| ground.position(*id).distance(point);
    (0..ground.cells.len() as CellId)
        .filter(|id| within.contains(ground.position(*id)) && accept(ground.cell(*id)))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
