//! String pulling with the funnel algorithm: turns a route's corridor of portals and off-mesh links into waypoints. Its
//! working lists live in the frame's scratch arena.

use std::hint::select_unpredictable;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use super::corridor::{CorridorStep, Portal};
use super::path::{Path, Waypoint};
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::Cell;
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;
use crate::nav::overlay::Overlay;

#[derive(Clone, Copy)]
struct Corner {
    place: NavPoint,
    travel: Travel,
    link: Option<LinkId>,
    kind: CornerKind,
}

/// Why a corner is there, which decides whether it may be moved or removed.
#[derive(Clone, Copy, PartialEq)]
enum CornerKind {
    /// The path's start or end, the end of a link, or a change in the kind of move. It must stay.
    Fixed,
    /// A bend round a wall. It may be moved away from the wall.
    Wall,
    /// A bend in open ground. It may be moved or removed.
    Open,
}

struct Corridor<'a> {
    overlay: &'a Overlay,
    radius: f32,
    /// Some kinds of ground cost more than others.
    minds_kinds: bool,
    corners: BumpVec<'a, Corner>,
    portals: BumpVec<'a, Portal>,
    area: Area,
}

/// Straightens a route, and fills in the path's waypoints.
pub fn string_pull(
    overlay: &Overlay,
    scratch: &Bump,
    start: NavPoint,
    steps: &[CorridorStep],
    goal: NavPoint,
    path: &mut Path,
) {
    let mesh = &overlay.navigation().mesh;
    let radius = path.trip.request.radius;
    let corners = BumpVec::with_capacity_in(steps.len() + 8, scratch);
    let portals = BumpVec::with_capacity_in(steps.len() + 1, scratch);
    let mut corridor = Corridor {
        overlay,
        radius,
        minds_kinds: !path.trip.costs.are_equal(),
        corners,
        portals,
        area: mesh.head(start.polygon).area,
    };
    corridor.push_fixed(start, corridor.area.travel(), None);
    for step in steps {
        match *step {
            CorridorStep::Portal(portal) => {
                corridor.portals.push(if radius > 0.0 { portal.narrowed(radius) } else { portal })
            }
            CorridorStep::Link(id) => {
                let link = mesh.link(id);
                corridor.pull_string(link.start());
                corridor.push_fixed(link.start(), link.travel, Some(id));
                corridor.resume(if link.works_switch() { link.start() } else { link.end() });
            }
            CorridorStep::Door(id) => {
                let link = mesh.link(id);
                let polygon = corridor.portals.last().map_or(link.from_polygon, |portal| portal.polygon);
                let door_front = NavPoint { polygon, point: link.edge };
                corridor.pull_string(door_front);
                corridor.push_fixed(door_front, Travel::Door, None);
                corridor.resume(link.end());
            }
        }
    }
    corridor.pull_string(goal);
    corridor.push_fixed(goal, Travel::Arrive, None);
    corridor.remove_redundant_corners();
    path.points.clear();
    path.points.extend(corridor.corners.iter().map(|&Corner { place, travel, link, .. }| Waypoint {
        position: place.point,
        radius: 0.0,
        travel,
        link,
    }));
    if radius > 0.0 {
        corridor.apply_radius(&mut path.points);
    }
}

/// The time that following the waypoints takes.
pub fn seconds_along(navigation: &Navigation, waypoints: &[Waypoint]) -> f32 {
    let mesh = &navigation.mesh;
    let rules = &navigation.profile.movement;
    let seconds = |leg: &[Waypoint]| {
        let run = leg[0].position.distance(leg[1].position) / rules.run_speed;
        match (leg[0].travel, leg[0].link) {
            (Travel::Press | Travel::Shoot, _) => 0.0,
            (_, Some(link)) => mesh.link(link).seconds,
            (Travel::Crouch, _) => run / rules.crouch_scale.max(0.05),
            (Travel::Swim, _) => run / rules.swim_scale.max(0.05),
            _ => run,
        }
    };
    waypoints.windows(2).map(seconds).sum()
}

impl Corridor<'_> {
    fn push(&mut self, place: NavPoint, travel: Travel, kind: CornerKind) {
        self.corners.push(Corner { place, travel, link: None, kind });
    }

    /// Adds a waypoint that must stay where it is, in place of a plain one at the same spot.
    fn push_fixed(&mut self, place: NavPoint, travel: Travel, link: Option<LinkId>) {
        let same = |last: &Corner| last.link.is_none() && last.place.point.distance_squared(place.point) < 0.01;
        if self.corners.last().is_some_and(same) {
            self.corners.pop();
        }
        self.corners.push(Corner { place, travel, link, kind: CornerKind::Fixed });
    }

    /// Continues the path from the far end of a link.
    fn resume(&mut self, place: NavPoint) {
        self.area = self.overlay.navigation().mesh.head(place.polygon).area;
        self.push(place, self.area.travel(), CornerKind::Fixed);
    }

    /// Runs the funnel algorithm: adds the corners of the shortest line through the pending portals to `end`.
    fn pull_string(&mut self, end: NavPoint) {
        let Some(last_portal) = self.portals.last() else { return };
        let Some(mut apex) = self.corners.last().map(|corner| corner.place.point) else { return };
        self.portals.push(Portal::point(end, last_portal.area));
        let last = self.portals.len() - 1;
        let mut passed = 0;
        while passed <= last {
            let (index, side) = self.next_bend(apex, passed);
            let portal = self.portals[index];
            self.mark_changes(apex, portal.ends[side], passed..index);
            let changes = portal.area != self.area && portal.area.travel() != self.area.travel();
            self.area = portal.area;
            if index < last && (changes || portal.ends[side].distance_squared(apex) > 0.01) {
                let bend = if portal.walled[side] { CornerKind::Wall } else { CornerKind::Open };
                let place = NavPoint { polygon: portal.polygon, point: portal.ends[side] };
                self.push(place, portal.area.travel(), if changes { CornerKind::Fixed } else { bend });
            }
            apex = portal.ends[side];
            passed = index + 1;
        }
        self.portals.clear();
    }

    /// Narrows a funnel from `apex` through the portals from `first` on, until its sides cross. Returns the portal, and
    /// the end of it (0 left, 1 right), at which the line has to bend.
    fn next_bend(&self, apex: Vec3, first: usize) -> (usize, usize) {
        // A funnel side that lies at the apex limits nothing; the other side must then not be crossed by rounding
        // alone.
        const ROUNDING: f32 = 1e-3;
        let relative_ends = |index: usize| self.portals[index].ends.map(|end| (end - apex).truncate());
        let [mut left, mut right] = relative_ends(first);
        let mut limits = [first; 2];
        for index in first + 1..self.portals.len() {
            let [next_left, next_right] = relative_ends(index);
            let behind = |end: Vec2| (left.perp_dot(end) > 0.0) & (right.perp_dot(end) < 0.0);
            // Polygons are convex only to within a cell, so beyond a thin one a portal may lie behind the apex.
            if behind(next_left) | behind(next_right) {
                let nearness = |side: Vec2| side.normalize_or_zero().dot(next_left + next_right);
                let side = usize::from(nearness(right) > nearness(left));
                let past = |end: Vec2| [left.perp_dot(end), end.perp_dot(right)][side] > ROUNDING;
                if past(next_left) && past(next_right) {
                    return (limits[side], side);
                }
            }
            let narrows = left.perp_dot(next_left) <= 0.0;
            if narrows & (right.perp_dot(next_left) < -ROUNDING) {
                return (limits[1], 1);
            }
            (left, limits[0]) = select_unpredictable(narrows, (next_left, index), (left, limits[0]));
            let narrows = right.perp_dot(next_right) >= 0.0;
            if narrows & (left.perp_dot(next_right) > ROUNDING) {
                return (limits[0], 0);
            }
            (right, limits[1]) = select_unpredictable(narrows, (next_right, index), (right, limits[1]));
        }
        (self.portals.len() - 1, 0)
    }

    /// Adds a waypoint wherever a straight leg passes into ground that takes another kind of move.
    fn mark_changes(&mut self, from: Vec3, to: Vec3, portals: std::ops::Range<usize>) {
        for index in portals {
            let Portal { ends: [left, right], polygon, area, .. } = self.portals[index];
            if area != self.area && area.travel() != self.area.travel() {
                let along = (to - from).truncate();
                let share = along.perp_dot((from - left).truncate()) / along.perp_dot((right - left).truncate());
                let point = left.lerp(right, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 });
                self.push(NavPoint { polygon, point }, area.travel(), CornerKind::Fixed);
            }
            self.area = area;
        }
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let ground = &self.overlay.navigation().ground;
        let (x, y) = ground.column_at(from.truncate());
        let Some(start) = ground.at(x, y, from.z) else { return false };
        let mesh = &self.overlay.navigation().mesh;
        let first = ground.get(start);
        let kind_of = |cell: &Cell| if self.minds_kinds { mesh.polygon(cell.polygon).kind } else { 0 };
        let walk =
            ground.walk(start, to.truncate(), |cell| cell.area == first.area && kind_of(cell) == kind_of(&first));
        walk.arrived && (ground.get(walk.last).z - to.z).abs() <= ground.step && !self.overlay.blocks(from, to)
    }

    /// Removes corners in open ground that have a straight line past them. Such a corner exists only because the route
    /// went through one polygon and not its neighbour.
    fn remove_redundant_corners(&mut self) {
        let navigation = self.overlay.navigation();
        let in_line =
            |from: NavPoint, to: NavPoint| navigation.mesh.joins_straight(from, to, navigation.ground.spacing);
        let mut kept = 1;
        for index in 1..self.corners.len() {
            let place = |at: usize| self.corners[at].place;
            if !(self.corners[index].kind == CornerKind::Open && in_line(place(kept - 1), place(index + 1))) {
                self.corners[kept] = self.corners[index];
                kept += 1;
            }
        }
        self.corners.truncate(kept);
    }

    /// Moves corners away from walls, and gives each waypoint the radius that it has clearance for.
    fn apply_radius(&self, waypoints: &mut [Waypoint]) {
        let ground = &self.overlay.navigation().ground;
        let wanted = (self.radius / ground.spacing + 0.5) as u8;
        for (index, corner) in self.corners.iter().enumerate() {
            let (x, y) = ground.column_at(corner.place.point.truncate());
            let Some(mut cell) = ground.at(x, y, corner.place.point.z) else { continue };
            let inset = if corner.kind == CornerKind::Fixed { cell } else { ground.inset(cell, wanted, wanted.into()) };
            let moved = ground.position(inset);
            if inset != cell && [index - 1, index + 1].iter().all(|at| self.is_clear(moved, waypoints[*at].position)) {
                cell = inset;
                waypoints[index].position = moved;
            }
            let waypoint = &mut waypoints[index];
            let room =
                self.overlay.obstacles.clearance(waypoint.position, f32::from(ground.get(cell).room) * ground.spacing);
            waypoint.radius = if waypoint.link.is_some() { 0.0 } else { room.min(self.radius) };
        }
    }
}
