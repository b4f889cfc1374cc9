//! Turns a route's portals and links into waypoints, in passes over frame scratch.

use bumpalo::Bump;
use bumpalo::collections::Vec as Scratch;

use super::ground::Cell;
use super::link::{LinkId, Travel};
use super::mesh::{Area, Edge};
use super::navigation::Place;
use super::overlay::Overlay;
use super::path::{Path, Waypoint};
use crate::math::Vec3;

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
    pub area: Area,
}

impl Gate {
    pub fn of(portal: &Edge, area: Area) -> Self {
        Self { ends: [portal.left, portal.right], walled: portal.walled, area }
    }

    pub fn point(point: Vec3, area: Area) -> Self {
        Self { ends: [point; 2], walled: [false; 2], area }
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

/// A waypoint, and whether it may be dropped: it is a bend, but at no wall.
#[derive(Clone, Copy)]
struct Corner {
    waypoint: Waypoint,
    loose: bool,
    bend: bool,
}

struct Corridor<'a> {
    overlay: &'a Overlay,
    radius: f32,
    corners: Scratch<'a, Corner>,
    gates: Scratch<'a, Gate>,
    area: Area,
}

/// Fills in the path's waypoints and time.
pub fn lay_out(overlay: &Overlay, scratch: &Bump, start: Place, steps: &[Step], goal: Vec3, path: &mut Path) {
    let (mesh, radius) = (&overlay.navigation().mesh, path.trip.request.radius);
    let (corners, gates) =
        (Scratch::with_capacity_in(steps.len() + 8, scratch), Scratch::with_capacity_in(steps.len() + 1, scratch));
    let mut corridor = Corridor { overlay, radius, corners, gates, area: mesh.polygon(start.polygon).area };
    corridor.fix(start.point, corridor.area.travel(), None);
    for step in steps {
        match *step {
            Step::Gate(gate) => corridor.gates.push(if radius > 0.0 { gate.narrowed(radius) } else { gate }),
            Step::Link(id) => {
                let link = mesh.link(id);
                corridor.pull_taut(link.from);
                corridor.fix(link.from, link.travel, Some(id));
                let switch = matches!(link.travel, Travel::Press | Travel::Shoot);
                corridor.resume(if switch {
                    Place { polygon: link.from_polygon, point: link.from }
                } else {
                    Place { polygon: link.to_polygon, point: link.to }
                });
            }
            Step::Door(id) => {
                let link = mesh.link(id);
                corridor.pull_taut(link.edge);
                corridor.fix(link.edge, Travel::Door, None);
                corridor.resume(Place { polygon: link.to_polygon, point: link.to });
            }
        }
    }
    corridor.pull_taut(goal);
    corridor.fix(goal, Travel::Arrive, None);
    corridor.drop_needless();
    if radius > 0.0 {
        corridor.widen();
    }
    path.points.clear();
    path.points.extend(corridor.corners.iter().map(|corner| corner.waypoint));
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
    fn push(&mut self, position: Vec3, travel: Travel, bend: bool, loose: bool) {
        self.corners.push(Corner { waypoint: Waypoint { position, radius: 0.0, travel, link: None }, loose, bend });
    }

    /// Adds a waypoint that must stay where it is, in place of a plain one at the same spot.
    fn fix(&mut self, position: Vec3, travel: Travel, link: Option<LinkId>) {
        let same =
            |last: &Corner| last.waypoint.link.is_none() && last.waypoint.position.distance_squared(position) < 0.01;
        if self.corners.last().is_some_and(same) {
            self.corners.pop();
        }
        self.corners.push(Corner {
            waypoint: Waypoint { position, radius: 0.0, travel, link },
            loose: false,
            bend: false,
        });
    }

    fn resume(&mut self, place: Place) {
        self.area = self.overlay.navigation().mesh.polygon(place.polygon).area;
        self.push(place.point, self.area.travel(), false, false);
    }

    /// Adds the bends of the shortest line through the gathered gates to `end`.
    fn pull_taut(&mut self, end: Vec3) {
        let Some(mut apex) = self.corners.last().map(|corner| corner.waypoint.position) else { return };
        self.gates.push(Gate::point(end, self.gates.last().map_or(self.area, |gate| gate.area)));
        let (last, mut passed) = (self.gates.len() - 1, 0);
        while passed <= last {
            let (index, side) = self.next_bend(apex, passed);
            let gate = self.gates[index];
            self.mark_changes(apex, gate.ends[side], passed..index);
            let changes = gate.area.travel() != self.area.travel();
            self.area = gate.area;
            if index < last && (changes || gate.ends[side].distance_squared(apex) > 0.01) {
                self.push(gate.ends[side], gate.area.travel(), !changes, !changes && !gate.walled[side]);
            }
            (apex, passed) = (gate.ends[side], index + 1);
        }
        self.gates.clear();
    }

    /// The gate, and the end of it, at which a line from `apex` through the gates from `first` on has to bend.
    fn next_bend(&self, apex: Vec3, first: usize) -> (usize, usize) {
        let seen = |index: usize| self.gates[index].ends.map(|end| (end - apex).truncate());
        let ([mut left, mut right], mut limits) = (seen(first), [first; 2]);
        for index in first + 1..self.gates.len() {
            let [next_left, next_right] = seen(index);
            // A side that is at the apex limits nothing; the other must then not be crossed by mere rounding.
            if left.perp_dot(next_left) <= 0.0 {
                if right.perp_dot(next_left) < -1e-3 {
                    return (limits[1], 1);
                }
                (left, limits[0]) = (next_left, index);
            }
            if right.perp_dot(next_right) >= 0.0 {
                if left.perp_dot(next_right) > 1e-3 {
                    return (limits[0], 0);
                }
                (right, limits[1]) = (next_right, index);
            }
        }
        (self.gates.len() - 1, 0)
    }

    /// Adds a waypoint wherever a straight leg passes into ground that takes another kind of move.
    fn mark_changes(&mut self, from: Vec3, to: Vec3, gates: std::ops::Range<usize>) {
        for index in gates {
            let Gate { ends: [left, right], area, .. } = self.gates[index];
            if area != self.area && area.travel() != self.area.travel() {
                let along = (to - from).truncate();
                let share = along.perp_dot((from - left).truncate()) / along.perp_dot((right - left).truncate());
                self.push(
                    left.lerp(right, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 }),
                    area.travel(),
                    false,
                    false,
                );
            }
            self.area = area;
        }
    }

    fn is_clear(&self, from: Vec3, to: Vec3, least_room: u8) -> bool {
        let ground = &self.overlay.navigation().ground;
        let (x, y) = ground.column_at(from.truncate());
        let Some(start) = ground.at(x, y, from.z) else { return false };
        let area = ground.cell(start).area;
        let walk = ground.walk(start, to.truncate(), |cell: &Cell| cell.area == area && cell.room >= least_room);
        walk.arrived && (ground.cell(walk.last).z - to.z).abs() <= ground.step && !self.overlay.blocks(from, to)
    }

    /// A bend in the open is only there because the route went through one polygon and not its neighbour.
    fn drop_needless(&mut self) {
        let mut kept = 1;
        for index in 1..self.corners.len() {
            let position = |at: usize| self.corners[at].waypoint.position;
            if !(self.corners[index].loose && self.is_clear(position(kept - 1), position(index + 1), 0)) {
                self.corners[kept] = self.corners[index];
                kept += 1;
            }
        }
        self.corners.truncate(kept);
    }

    /// Moves bends off the walls, and gives each waypoint the radius that it has room for.
    fn widen(&mut self) {
        let ground = &self.overlay.navigation().ground;
        let wanted = (self.radius / ground.spacing + 0.5) as u8;
        for index in 0..self.corners.len() {
            let position = |at: usize| self.corners[at].waypoint.position;
            let (x, y) = ground.column_at(position(index).truncate());
            let Some(mut cell) = ground.at(x, y, position(index).z) else { continue };
            let inset = if self.corners[index].bend { ground.inset(cell, wanted, wanted.into()) } else { cell };
            let moved = ground.position(inset);
            if inset != cell
                && self.is_clear(moved, position(index - 1), 0)
                && self.is_clear(moved, position(index + 1), 0)
            {
                (cell, self.corners[index].waypoint.position) = (inset, moved);
            }
            let waypoint = &mut self.corners[index].waypoint;
            let room =
                (f32::from(ground.cell(cell).room) * ground.spacing).min(self.overlay.clearance(waypoint.position));
            waypoint.radius = if waypoint.link.is_some() { 0.0 } else { room.min(self.radius) };
        }
    }
}
