//! Turns a link candidate into start and end points on the navmesh, ready to be simulated.

use super::candidate::LinkCandidate;
use super::context::BuildContext;
use super::{launchers, wide_gaps};
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;

/// A rocket jump takes off this many cells before a ledge, so that the missile hits the ground.
const ROCKET_JUMP_SETBACK: f32 = 4.5;

/// Chooses a candidate's run-up, take-off and landing points. With `inset`, the landing keeps away from edges.
pub fn draft_link(
    context: &BuildContext,
    navigation: &Navigation,
    candidate: &LinkCandidate,
    inset: bool,
) -> Option<Link> {
    let ground = &*navigation.ground;
    let cell_at = |point: Vec3| {
        let (x, y) = ground.column_at(point.truncate());
        ground.at(x, y, point.z)
    };
    let to = match candidate.reaches {
        SurfaceKind::Floor => ground.position(ground.inset(cell_at(candidate.to)?, if inset { 3 } else { 0 }, 3)),
        SurfaceKind::Deck { .. } => candidate.to,
        launcher => launchers::aim_into(context, launcher, candidate.to),
    };
    let mut from = candidate.from;
    let mut edge = candidate.from;
    match candidate.leaves {
        // A swimmer rises first, since the bank may overhang.
        SurfaceKind::Floor if candidate.travel == Travel::Swim && to.z > from.z => {
            edge = context.surface_above(from, to.z)
        }
        SurfaceKind::Floor if candidate.ladder.is_some() => {
            from = context.settled(ground, from);
            edge = candidate.ladder.map_or(from, |(line, _)| line.extend(from.z));
        }
        SurfaceKind::Floor => {
            (from, edge) = run_up((context, ground), cell_at(candidate.from)?, candidate, to, false);
            from = context.settled(ground, from);
        }
        SurfaceKind::Deck { .. } => {
            from = navigation.mesh.polygons[navigation.polygon_at(from, candidate.leaves)? as usize].center
        }
        SurfaceKind::Pad(_) | SurfaceKind::Teleporter(_) => {}
    }
    let from_polygon = navigation.polygon_at(from, candidate.leaves)?;
    let to_polygon = navigation.polygon_at(to, candidate.reaches)?;
    let leaves = candidate.leaves;
    let reaches = candidate.reaches;
    let area = navigation.mesh.polygons[to_polygon as usize].area;
    let rides = [leaves, reaches].iter().any(|footing| matches!(footing, SurfaceKind::Deck { .. }));
    let needs = candidate.travel.needs() | area.needs() | if rides { Abilities::RIDES } else { Abilities::empty() };
    let link = Link {
        travel: candidate.travel,
        from,
        edge,
        to,
        from_polygon,
        to_polygon,
        leaves,
        reaches,
        needs,
        facing: candidate.ladder.map_or(Vec2::ZERO, |(_, facing)| facing),
        ..Link::default()
    };
    let is_precarious = context.profile.overhang() > 0.0 && link.travel.is_leap() && is_precarious(ground, &link);
    (!area.contains(Area::LOCKED) && !is_precarious).then_some(Link { coast_ms: candidate.coast_ms, ..link })
}

/// Whether a round body is unsure to stay on the ground at a leap's ends: where there is no room, or where it lands
/// running downhill, on which many controllers lose the ground and cannot brake.
fn is_precarious(ground: &Heightfield, link: &Link) -> bool {
    const RUN_OUT_CELLS: f32 = 4.0;
    const STEEPEST_RUN_OUT: f32 = 0.3;
    let cell_at = |point: Vec3| ground.cell_near(ground.column_at(point.truncate()), point.z).map(|(id, _)| id);
    let is_cramped = |cell: CellId| ground.get(ground.inset(cell, 2, 1)).room == 0;
    let falls_away = |cell: CellId| {
        let run_out = (link.to - link.edge).truncate().normalize_or_zero() * (RUN_OUT_CELLS * ground.spacing);
        let end = ground.get(ground.walk(cell, link.to.truncate() + run_out, |_| true).last);
        link.to.z - end.z > STEEPEST_RUN_OUT * run_out.length()
    };
    cell_at(link.from).is_some_and(is_cramped)
        || cell_at(link.to).is_some_and(|cell| is_cramped(cell) || falls_away(cell))
}

/// The start of the run-up and the take-off point for a move to `to`, which is a landing or an item `in_the_air`.
pub fn run_up(
    (context, ground): (&BuildContext, &Heightfield),
    start: CellId,
    candidate: &LinkCandidate,
    to: Vec3,
    in_the_air: bool,
) -> (Vec3, Vec3) {
    let upright = |cell: &Cell| !cell.area.intersects(Area::LOW | Area::LOCKED);
    let heading = (to - candidate.from).truncate().normalize_or(Vec2::X);
    let back = |cell: CellId, cells: f32| {
        ground.walk(cell, ground.position(cell).truncate() - heading * (cells * ground.spacing), upright).last
    };
    let ledge = ground.walk(start, to.truncate(), upright).last;
    let rise = to.z - ground.get(ledge).z;
    let gap = (to - ground.position(ledge)).truncate().length() / ground.spacing;
    let overhang = context.profile.overhang() / ground.spacing;
    let (edge, run) = match candidate.travel {
        Travel::Jump | Travel::RocketJump if in_the_air && gap < 2.0 => (back(ledge, 2.0), 2.0),
        // A jump onto something near and high starts early, or the wall takes all its speed.
        Travel::RocketJump => (back(ledge, (rise / (3.0 * ground.spacing) - gap).max(ROCKET_JUMP_SETBACK)), 6.0),
        Travel::StrafeJump => (back(ledge, 2.0), wide_gaps::RUN_UP_CELLS),
        Travel::Mantle => (back(ledge, 1.0), 2.0),
        travel if travel.is_leap() && rise > ground.step && gap < 6.0 + overhang => (back(ledge, 4.0), 4.0),
        Travel::SprintJump => (back(ledge, 1.0), 12.0),
        Travel::Jump | Travel::DoubleJump => (back(ledge, 1.0), 6.0),
        Travel::Drop => (ledge, (0.3 * gap).clamp(2.0, 5.0)),
        _ => (ledge, 2.0),
    };
    (ground.position(back(edge, run)), ground.position(edge))
}
