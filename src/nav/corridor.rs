//! Turns a route's portals and links into waypoints, in passes over frame scratch.

use std::hint::select_unpredictable;

use bumpalo::Bump;
use bumpalo::collections::Vec as Scratch;

use super::ground::Cell;
use super::link::{LinkId, Travel};
use super::mesh::{Area, Edge, PolygonId};
use super::navigation::Place;
use super::overlay::Overlay;
use super::path::{Path, Waypoint};
use crate::math::{Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Gate(Gate),
    Link(LinkId),
    /// The end of a switch's link: from its doorstep through the door.
    Door(LinkId),
}

/// An opening that the path goes through.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub ends: [Vec3; 2],
    pub walled: [bool; 2],
    /// What lies beyond it.
    pub polygon: PolygonId,
    pub area: Area,
}

impl Gate {
    pub fn of(portal: &Edge, area: Area) -> Self {
        Self { ends: [portal.left, portal.right], walled: portal.walled, polygon: portal.to, area }
    }

    pub fn point(place: Place, area: Area) -> Self {
        Self { ends: [place.point; 2], walled: [false; 2], polygon: place.polygon, area }
    }

    /// Keeps `radius` clear of walls, or what there is room for.
    fn narrowed(mut self, radius: f32) -> Self {
        let [left, right] = self.ends;
        let share = (radius / left.distance(right).max(1e-3)).min(0.5);
        let [from_left, from_right] = self.walled.map(|walled| if walled { share } else { 0.0 });
        self.ends = [left.lerp(right, from_left), right.lerp(left, from_right)];
        self
    }
}

#[derive(Clone, Copy)]
struct Corner {
    place: Place,
    travel: Travel,
    link: Option<LinkId>,
    hold: Hold,
}

/// What keeps a corner where it is.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// An end, a link, or a change in the kind of move.
    Fixed,
    Wall,
    /// It is a bend in the open.
    Nothing,
}

struct Corridor<'a> {
    overlay: &'a Overlay,
    radius: f32,
    corners: Scratch<'a, Corner>,
    gates: Scratch<'a, Gate>,
    area: Area,
}

/// Fills in the path's waypoints and time.
pub fn lay_out(overlay: &Overlay, scratch: &Bump, start: Place, steps: &[Step], goal: Place, path: &mut Path) {
    let (mesh, radius) = (&overlay.navigation().mesh, path.trip.request.radius);
    let (corners, gates) =
        (Scratch::with_capacity_in(steps.len() + 8, scratch), Scratch::with_capacity_in(steps.len() + 1, scratch));
    let mut corridor = Corridor { overlay, radius, corners, gates, area: mesh.polygon(start.polygon).area };
    corridor.fix(start, corridor.area.travel(), None);
    for step in steps {
        match *step {
            Step::Gate(gate) => corridor.gates.push(if radius > 0.0 { gate.narrowed(radius) } else { gate }),
            Step::Link(id) => {
                let link = mesh.link(id);
                corridor.pull_taut(link.start());
                corridor.fix(link.start(), link.travel, Some(id));
                corridor.resume(if link.works_switch() { link.start() } else { link.end() });
            }
            Step::Door(id) => {
                let link = mesh.link(id);
                let polygon = corridor.gates.last().map_or(link.from_polygon, |gate| gate.polygon);
                let doorstep = Place { polygon, point: link.edge };
                corridor.pull_taut(doorstep);
                corridor.fix(doorstep, Travel::Door, None);
                corridor.resume(link.end());
            }
        }
    }
    corridor.pull_taut(goal);
    corridor.fix(goal, Travel::Arrive, None);
    corridor.drop_needless();
    path.points.clear();
    path.points.extend(corridor.corners.iter().map(|&Corner { place, travel, link, .. }| Waypoint {
        position: place.point,
        radius: 0.0,
        travel,
        link,
    }));
    if radius > 0.0 {
        corridor.widen(&mut path.points);
    }
    let rules = &overlay.navigation().profile.movement;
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
    path.seconds = path.points.windows(2).map(seconds).sum();
}

impl Corridor<'_> {
    fn push(&mut self, place: Place, travel: Travel, hold: Hold) {
        self.corners.push(Corner { place, travel, link: None, hold });
    }

    /// Adds a waypoint that must stay where it is, in place of a plain one at the same spot.
    fn fix(&mut self, place: Place, travel: Travel, link: Option<LinkId>) {
        let same = |last: &Corner| last.link.is_none() && last.place.point.distance_squared(place.point) < 0.01;
        if self.corners.last().is_some_and(same) {
            self.corners.pop();
        }
        self.corners.push(Corner { place, travel, link, hold: Hold::Fixed });
    }

    fn resume(&mut self, place: Place) {
        self.area = self.overlay.navigation().mesh.polygon(place.polygon).area;
        self.push(place, self.area.travel(), Hold::Fixed);
    }

    /// Adds the bends of the shortest line through the gathered gates to `end`.
    fn pull_taut(&mut self, end: Place) {
        let Some(last_gate) = self.gates.last() else { return };
        let Some(mut apex) = self.corners.last().map(|corner| corner.place.point) else { return };
        self.gates.push(Gate::point(end, last_gate.area));
        let (last, mut passed) = (self.gates.len() - 1, 0);
        while passed <= last {
            let (index, side) = self.next_bend(apex, passed);
            let gate = self.gates[index];
            self.mark_changes(apex, gate.ends[side], passed..index);
            let changes = gate.area != self.area && gate.area.travel() != self.area.travel();
            self.area = gate.area;
            if index < last && (changes || gate.ends[side].distance_squared(apex) > 0.01) {
                let bend = if gate.walled[side] { Hold::Wall } else { Hold::Nothing };
                let place = Place { polygon: gate.polygon, point: gate.ends[side] };
                self.push(place, gate.area.travel(), if changes { Hold::Fixed } else { bend });
            }
            (apex, passed) = (gate.ends[side], index + 1);
        }
        self.gates.clear();
    }

    /// The gate, and the end of it, at which a line from `apex` through the gates from `first` on has to bend.
    fn next_bend(&self, apex: Vec3, first: usize) -> (usize, usize) {
        // A side that is at the apex limits nothing; the other must then not be crossed by mere rounding.
        const ROUNDING: f32 = 1e-3;
        let seen = |index: usize| self.gates[index].ends.map(|end| (end - apex).truncate());
        let ([mut left, mut right], mut limits) = (seen(first), [first; 2]);
        for index in first + 1..self.gates.len() {
            let [next_left, next_right] = seen(index);
            let behind = |end: Vec2| (left.perp_dot(end) > 0.0) & (right.perp_dot(end) < 0.0);
            // Polygons are convex only to within a cell, so beyond a thin one a gate may lie behind the apex.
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
        (self.gates.len() - 1, 0)
    }

    /// Adds a waypoint wherever a straight leg passes into ground that takes another kind of move.
    fn mark_changes(&mut self, from: Vec3, to: Vec3, gates: std::ops::Range<usize>) {
        for index in gates {
            let Gate { ends: [left, right], polygon, area, .. } = self.gates[index];
            if area != self.area && area.travel() != self.area.travel() {
                let along = (to - from).truncate();
                let share = along.perp_dot((from - left).truncate()) / along.perp_dot((right - left).truncate());
                let point = left.lerp(right, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 });
                self.push(Place { polygon, point }, area.travel(), Hold::Fixed);
            }
            self.area = area;
        }
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let ground = &self.overlay.navigation().ground;
        let (x, y) = ground.column_at(from.truncate());
        let Some(start) = ground.at(x, y, from.z) else { return false };
        let area = ground.cell(start).area;
        let walk = ground.walk(start, to.truncate(), |cell: &Cell| cell.area == area);
        walk.arrived && (ground.cell(walk.last).z - to.z).abs() <= ground.step && !self.overlay.blocks(from, to)
    }

    /// A bend in the open is only there because the route went through one polygon and not its neighbour.
    fn drop_needless(&mut self) {
        let navigation = self.overlay.navigation();
        let in_line = |from: Place, to: Place| {
            navigation.mesh.joins_straight(from, to, navigation.ground.spacing)
                && !self.overlay.blocks(from.point, to.point)
        };
        let mut kept = 1;
        for index in 1..self.corners.len() {
            let place = |at: usize| self.corners[at].place;
            if !(self.corners[index].hold == Hold::Nothing && in_line(place(kept - 1), place(index + 1))) {
                self.corners[kept] = self.corners[index];
                kept += 1;
            }
        }
        self.corners.truncate(kept);
    }

    /// Moves bends off the walls, and gives each waypoint the radius that it has room for.
    fn widen(&self, waypoints: &mut [Waypoint]) {
        let ground = &self.overlay.navigation().ground;
        let wanted = (self.radius / ground.spacing + 0.5) as u8;
        for (index, corner) in self.corners.iter().enumerate() {
            let (x, y) = ground.column_at(corner.place.point.truncate());
            let Some(mut cell) = ground.at(x, y, corner.place.point.z) else { continue };
            let inset = if corner.hold == Hold::Fixed { cell } else { ground.inset(cell, wanted, wanted.into()) };
            let moved = ground.position(inset);
            if inset != cell && [index - 1, index + 1].iter().all(|at| self.is_clear(moved, waypoints[*at].position)) {
                (cell, waypoints[index].position) = (inset, moved);
            }
            let waypoint = &mut waypoints[index];
            let room =
                (f32::from(ground.cell(cell).room) * ground.spacing).min(self.overlay.clearance(waypoint.position));
            waypoint.radius = if waypoint.link.is_some() { 0.0 } else { room.min(self.radius) };
        }
    }
}
