//! Bends a walk round the obstacles that the navmesh does not show: those that move, and the corners of those that are
//! cut out, which the heightfield knows only to within a cell.

use arrayvec::ArrayVec;

use super::path::{Path, Waypoint};
use crate::math::{Vec2, Vec3, nearest_share};
use crate::nav::mesh::cell::Cell;
use crate::nav::mesh::prism::{Footprint, MAX_FOOTPRINT, Prism};
use crate::nav::overlay::{CutState, Overlay};

/// The least clearance, in units, that a way round an obstacle leaves.
const MIN_GAP: f32 = 0.5;
/// A path that is cut into by an obstacle's corner moves over by at most this many cells.
const MAX_GRAZE: f32 = 1.5;
/// A path may gain this many corners for each that it has, and then the obstacles must be cut out.
const CORNERS_PER_WAYPOINT: usize = 4;
const SPARE_CORNERS: usize = 32;

type Detour = ArrayVec<Vec3, MAX_FOOTPRINT>;

impl Overlay {
    /// Takes a path round the obstacles on it. Returns one that has to be cut out of the navmesh before that can be done.
    pub(super) fn avoid_obstacles(&self, path: &mut Path, credit: &mut i64) -> Option<u32> {
        if self.obstacles.shapes.is_empty() {
            return None;
        }
        let navigation = self.navigation();
        let counts = |key: u32| !path.trip.dodges_obstacles || self.cut_state(key) == CutState::Cut;
        let most = CORNERS_PER_WAYPOINT * path.points.len() + SPARE_CORNERS;
        let mut at = 0;
        while let Some(&[from, to]) = path.points[at..].first_chunk() {
            *credit -= 2;
            at += 1;
            if let Some(link) = from.link {
                match self
                    .obstacles
                    .in_way_of(navigation.mesh.link(link), |key| counts(key) && self.cut_state(key) != CutState::Cut)
                {
                    Some(key) => return Some(key),
                    None => continue,
                }
            }
            let Some(hit) = self.obstacles.first_hit(&navigation.ground, from.position, to.position, counts) else {
                continue;
            };
            *credit -= 20;
            let prism = &hit.obstacle.prism;
            let state = self.cut_state(hit.obstacle.key);
            let detour = match state {
                _ if path.points.len() >= most => None,
                CutState::Cut => self
                    .past_corner(prism, from.position, to.position, hit.point.z)
                    .or_else(|| self.way_round(prism, from.position, to.position, 0.0)),
                CutState::Moving => self.way_round(prism, from.position, to.position, path.trip.request.radius),
                CutState::Waiting => None,
            };
            match detour {
                Some(corners) => {
                    let corners = corners.into_iter().map(|position| Waypoint { position, radius: 0.0, ..from });
                    path.points.splice(at..at, corners);
                    // The new legs may meet others.
                    at -= 1;
                }
                None if state == CutState::Cut => {}
                None => return Some(hit.obstacle.key),
            }
        }
        None
    }

    /// The two ways round a prism, the shorter first.
    fn ways_round(&self, prism: &Prism, from: Vec3, to: Vec3, gap: f32) -> impl Iterator<Item = Footprint> {
        let [from, to] = [from, to].map(Vec3::truncate);
        let is_possible = [from, to].iter().all(|end| prism.clip(*end, *end).is_none());
        let length = |way: &Footprint| {
            let points = || [from].into_iter().chain(way.iter().copied()).chain([to]);
            points().zip(points().skip(1)).map(|(a, b)| a.distance(b)).sum::<f32>()
        };
        let mut ways = [1.0, -1.0].map(|side| prism.way_round(from, to, side, gap));
        ways.sort_by(|a, b| length(a).total_cmp(&length(b)));
        ways.into_iter().filter(move |way| is_possible && !way.is_empty())
    }

    fn past_corner(&self, prism: &Prism, from: Vec3, to: Vec3, z: f32) -> Option<Detour> {
        let [start, end] = [from, to].map(Vec3::truncate);
        let is_near = |corner: &Vec2| {
            let off_line = start.lerp(end, nearest_share(start, end, *corner)).distance(*corner);
            off_line <= MAX_GRAZE * self.navigation().ground.spacing && self.is_free(corner.extend(z))
        };
        let by_gap = |gap: f32| self.ways_round(prism, from, to, gap).next().filter(|way| way.iter().all(is_near));
        // The gap between two obstacles may be narrower still.
        let way = by_gap(MIN_GAP).or_else(|| by_gap(0.05 * MIN_GAP))?;
        Some(way.into_iter().map(|corner| corner.extend(z)).collect())
    }

    /// The corners of a way round a prism that has ground of the start's kind all along, `radius` clear if there is room.
    fn way_round(&self, prism: &Prism, from: Vec3, to: Vec3, radius: f32) -> Option<Detour> {
        let navigation = self.navigation();
        let ground = &navigation.ground;
        let (start, first) = ground.cell_near(ground.column_at(from.truncate()), from.z).or_else(|| {
            let near = ground.beneath(navigation.locate(from)?.point)?;
            Some((near, ground.get(near)))
        })?;
        let kind_of = |cell: &Cell| (cell.area, navigation.mesh.polygon(cell.polygon).kind);
        let on_ground = |way: Footprint| {
            let mut last = start;
            let mut corners = Detour::new();
            for corner in way {
                last = Some(ground.walk(last, corner, |cell| kind_of(cell) == kind_of(&first)))
                    .filter(|walk| walk.arrived)?
                    .last;
                corners.push(Some(corner.extend(ground.get(last).z)).filter(|point| self.is_free(*point))?);
            }
            // The leg's end may be a corner of the ground, in a column that has no cell.
            let rest = ground.walk(last, to.truncate(), |_| true);
            (ground.position(rest.last).distance(to) <= 2.0 * ground.spacing + ground.step).then_some(corners)
        };
        let gaps = [MIN_GAP + radius, MIN_GAP];
        gaps[usize::from(radius == 0.0)..]
            .iter()
            .flat_map(|gap| self.ways_round(prism, from, to, *gap))
            .find_map(on_ground)
    }

    /// Where to head for now, to get past an obstacle that is not cut out and lies on the next `reach` units of a walk.
    pub(crate) fn dodge(&self, from: Vec3, to: Vec3, reach: f32, radius: f32) -> Option<Vec3> {
        if self.obstacles.shapes.is_empty() {
            return None;
        }
        let is_uncut = |key: u32| self.cut_state(key) != CutState::Cut;
        let hit = self.obstacles.first_hit(&self.navigation().ground, from, from.move_towards(to, reach), is_uncut)?;
        let prism = &hit.obstacle.prism;
        // Just past it, so that a long leg is not walked over the ground in every frame.
        let beyond = from.move_towards(to, reach + prism.bounds.size().truncate().length());
        let floor = self.navigation().ground.follow(from, beyond).last().map_or(beyond.z, |(_, z, _)| z);
        self.way_round(prism, from, beyond.with_z(floor), radius)?.first().copied()
    }
}
