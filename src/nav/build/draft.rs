//! Lays a lead out on the ground, as a link that is yet to be proved.

use super::graph::Graph;
use super::lead::Lead;
use super::site::Site;
use super::stations;
use crate::math::{Vec2, Vec3};
use crate::nav::ground::{Cell, CellId, Ground};
use crate::nav::link::{Abilities, Footing, Link, Travel};
use crate::nav::mesh::Area;

/// A rocket jump starts this many cells before a brink, so that the missile meets ground.
const BLAST_FOOTING: f32 = 4.5;

/// Lays out a lead's run-up, edge and landing on the ground. With `inset`, the landing keeps away from edges.
pub fn draft(site: &Site, ground: &Ground, graph: &Graph, lead: &Lead, inset: bool) -> Option<Link> {
    let cell_at = |point: Vec3| {
        let (x, y) = ground.column_at(point.truncate());
        ground.at(x, y, point.z)
    };
    let to = match lead.reaches {
        Footing::Floor => ground.position(ground.inset(cell_at(lead.to)?, if inset { 3 } else { 0 }, 3)),
        Footing::Deck { .. } => lead.to,
        launcher => stations::aim_into(site, launcher, lead.to),
    };
    let (mut from, mut edge) = (lead.from, lead.from);
    match lead.leaves {
        // A swimmer rises first, since the bank may overhang.
        Footing::Floor if lead.travel == Travel::Swim && to.z > from.z => edge = site.surface_above(from, to.z),
        Footing::Floor => (from, edge) = run_up(ground, cell_at(lead.from)?, lead, to, false),
        Footing::Deck { .. } => from = graph.polygons[graph.polygon_at(ground, from, lead.leaves)? as usize].center,
        Footing::Pad(_) | Footing::Teleporter(_) => {}
    }
    let (from_polygon, to_polygon) =
        (graph.polygon_at(ground, from, lead.leaves)?, graph.polygon_at(ground, to, lead.reaches)?);
    let (leaves, reaches, area) = (lead.leaves, lead.reaches, graph.polygons[to_polygon as usize].area);
    let rides = [leaves, reaches].iter().any(|footing| matches!(footing, Footing::Deck { .. }));
    let needs = lead.travel.needs() | area.needs() | if rides { Abilities::RIDES } else { Abilities::empty() };
    let link = Link {
        travel: lead.travel,
        from,
        edge,
        to,
        from_polygon,
        to_polygon,
        leaves,
        reaches,
        needs,
        ..Link::default()
    };
    (!area.contains(Area::LOCKED)).then_some(Link { coast_ms: lead.coast_ms, ..link })
}

/// Where the run-up starts, and where the feet leave the ground, for a landing or an item `in_the_air`.
pub fn run_up(ground: &Ground, start: CellId, lead: &Lead, to: Vec3, in_the_air: bool) -> (Vec3, Vec3) {
    let upright = |cell: &Cell| !cell.area.intersects(Area::LOW | Area::LOCKED);
    let heading = (to - lead.from).truncate().normalize_or(Vec2::X);
    let back = |cell: CellId, cells: f32| {
        ground.walk(cell, ground.position(cell).truncate() - heading * (cells * ground.spacing), upright).last
    };
    let brink = ground.walk(start, to.truncate(), upright).last;
    let rise = to.z - ground.cell(brink).z;
    let gap = (to - ground.position(brink)).truncate().length() / ground.spacing;
    let (edge, run) = match lead.travel {
        Travel::Jump | Travel::RocketJump if in_the_air && gap < 2.0 => (back(brink, 2.0), 2.0),
        // A jump onto something near and high starts early, or the wall takes all its speed.
        Travel::RocketJump => (back(brink, (rise / (3.0 * ground.spacing) - gap).max(BLAST_FOOTING)), 6.0),
        Travel::Jump if rise > ground.step && gap < 6.0 => (back(brink, 4.0), 4.0),
        Travel::Jump => (back(brink, 1.0), 6.0),
        Travel::Drop => (brink, (0.3 * gap).clamp(2.0, 5.0)),
        _ => (brink, 2.0),
    };
    (ground.position(back(edge, run)), ground.position(edge))
}
