//! Bends a path round the ground that its request pays extra for. Such a place may be far smaller than a polygon, so the
//! search alone cannot.

use arrayvec::ArrayVec;

use super::path::{Path, Waypoint};
use crate::math::{Bounds, Vec3, nearest_share};
use crate::nav::mesh::cell::{Cell, MAX_CLEARANCE};
use crate::nav::mesh::penalty::PenaltySubject;
use crate::nav::mesh::travel::Travel;
use crate::nav::overlay::Overlay;

/// The work of trying to get round one place.
const SKIRT_WORK: i64 = 60;
/// A way round keeps this many cells from the place, and from deadly edges.
const MARGIN_CELLS: u8 = 2;

pub fn skirt_penalties(overlay: &Overlay, path: &mut Path, credit: &mut i64) {
    let is_plain = |waypoint: &Waypoint| waypoint.link.is_none() && waypoint.travel == Travel::Walk;
    let points = &mut path.points;
    for penalty in &path.trip.penalties {
        let PenaltySubject::Ground(zone) = penalty.subject else { continue };
        let mut at = 0;
        while at + 1 < points.len() {
            let from = points[at];
            at += 1;
            if !is_plain(&from) || !penalty.subject.is_entered(from.position, points[at].position) {
                continue;
            }
            *credit -= SKIRT_WORK;
            let inside =
                points[at..points.len() - 1].iter().take_while(|it| is_plain(it) && zone.contains(it.position));
            let beyond = at + inside.count();
            let ends = [from.position, points[beyond].position];
            if let Some(way) = way_round(overlay, zone, ends) {
                let count = way.len();
                points.drain(at..beyond);
                way.into_iter()
                    .rev()
                    .for_each(|position| points.insert(at, Waypoint { position, radius: 0.0, ..from }));
                at += count;
            } else if beyond == at {
                let share = nearest_share(ends[0].truncate(), ends[1].truncate(), zone.center().truncate());
                if let Some(position) = away_from_edges(overlay, ends[0].lerp(ends[1], share), ends) {
                    points.insert(at, Waypoint { position, radius: 0.0, ..from });
                    at += 1;
                }
            } else {
                for index in at..beyond {
                    let neighbours = [points[index - 1].position, points[index + 1].position];
                    let moved = away_from_edges(overlay, points[index].position, neighbours);
                    points[index].position = moved.unwrap_or(points[index].position);
                }
                at = beyond;
            }
        }
    }
}

/// The shortest way by one or two of the zone's corners.
fn way_round(overlay: &Overlay, zone: Bounds, [from, to]: [Vec3; 2]) -> Option<ArrayVec<Vec3, 2>> {
    let spacing = overlay.navigation().ground.spacing;
    let half = 0.5 * zone.size() + f32::from(MARGIN_CELLS) * spacing;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let corner = zone.center() + half * Vec3::new(x, y, 0.0);
        overlay.nearest_point(corner, Vec3::new(spacing, spacing, half.z)).map(|place| place.point)
    });
    let is_open = |from: Vec3, to: Vec3| zone.entered_at(from, to).is_none() && is_walkable(overlay, from, to);
    let first = corners.map(|corner| corner.filter(|corner| is_open(from, *corner)));
    let last = corners.map(|corner| corner.filter(|corner| is_open(*corner, to)));
    let pairs = (0..4).flat_map(|at| [0, 1, 3].map(|turn| first[at].zip(last[(at + turn) % 4]))).flatten();
    let length = |(one, other): &(Vec3, Vec3)| from.distance(*one) + one.distance(*other) + other.distance(to);
    let open = pairs.filter(|(one, other)| one == other || is_open(*one, *other));
    let (one, other) = open.min_by(|a, b| length(a).total_cmp(&length(b)))?;
    Some([one, other].into_iter().take(if one == other { 1 } else { 2 }).collect())
}

/// For where there is no way round: the ground near `point` that has the most room.
fn away_from_edges(overlay: &Overlay, point: Vec3, [from, to]: [Vec3; 2]) -> Option<Vec3> {
    let ground = &overlay.navigation().ground;
    let start = ground.beneath(point + Vec3::Z * ground.step)?;
    let cell = ground.inset(start, MAX_CLEARANCE, MAX_CLEARANCE.into());
    let moved = ground.position(cell);
    (cell != start && is_walkable(overlay, from, moved) && is_walkable(overlay, moved, to)).then_some(moved)
}

fn is_walkable(overlay: &Overlay, from: Vec3, to: Vec3) -> bool {
    let ground = &overlay.navigation().ground;
    ground.beneath(from).zip(ground.beneath(to)).is_some_and(|(start, end)| {
        let ends = [start, end].map(|cell| ground.get(cell));
        let safety = MARGIN_CELLS.min(ends[0].safety).min(ends[1].safety);
        let is_sound = |cell: &Cell| (cell.area - ends[0].area - ends[1].area).is_empty() && cell.safety >= safety;
        let walk = ground.walk(start, to.truncate(), is_sound);
        walk.arrived && (ground.get(walk.last).z - to.z).abs() <= ground.step && !overlay.blocks(from, to)
    })
}
