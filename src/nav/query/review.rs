//! Checks existing paths against what has changed in a session's overlay.

use super::path::{Path, PathState, Waypoint};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::prism::Prism;
use crate::nav::mesh::shape_index::at_any_height;
use crate::nav::obstacles::height_met;
use crate::nav::overlay::{CutState, Overlay};

impl Overlay {
    /// Marks a path as needing repathing if a pending change affects it. Any other is left as it is.
    pub fn review(&self, path: &mut Path) {
        let has_links = !self.is_renumbered() || self.forget_what_is_gone(path);
        let is_touched = match path.state {
            PathState::Valid => !has_links || self.has_lost_ground(&path.points) || self.is_newly_blocked(path),
            PathState::NoPath => {
                let may_open = self.is_renumbered() && (self.pending.may_open || self.tiles.changes.has_new_links);
                (may_open || (path.lacks_an_end && self.pending.has_uncovered)) && self.may_join(path)
            }
            PathState::Computing | PathState::NeedsRepathing => false,
        };
        if is_touched {
            path.state = PathState::NeedsRepathing;
        }
    }

    /// Drops the path's references to polygons and links that have gone. Returns whether its own links are all left.
    fn forget_what_is_gone(&self, path: &mut Path) -> bool {
        let mesh = &self.navigation().mesh;
        let trip = &mut path.trip;
        let is_gone = |place: &mut NavPoint| self.has_lost(place.polygon);
        trip.start.take_if(is_gone);
        if trip.goal.as_mut().is_some_and(is_gone) || trip.finale.is_some_and(|id| !mesh.is_attached(id)) {
            trip.goal = None;
            trip.finale = None;
        }
        trip.distrusted.retain(|id| mesh.is_attached(*id));
        path.points.iter_mut().filter_map(|point| point.link.take_if(|id| !mesh.is_attached(*id))).count() == 0
    }

    fn may_join(&self, path: &Path) -> bool {
        let request = path.trip.request;
        let ends = self.locate(request.from).zip(path.trip.goal.or_else(|| self.locate(request.to)));
        ends.is_some_and(|(from, to)| self.navigation().hierarchy.may_lead(from.polygon, to.polygon, request.abilities))
    }

    fn has_lost_ground(&self, waypoints: &[Waypoint]) -> bool {
        let lost = &self.tiles.changes.lost;
        let is_on = |zone: &Bounds, from: Vec3, to: Vec3| {
            let shares = || Prism::of_box(*zone).clip(from.truncate(), to.truncate());
            at_any_height(*zone).entered_at(from, to).is_some()
                && shares()
                    .and_then(|shares| height_met(&self.navigation().ground, (from, to), shares, *zone))
                    .is_some()
        };
        legs_over(waypoints, lost)
            .any(|leg| leg[0].link.is_none() && lost.iter().any(|zone| is_on(zone, leg[0].position, leg[1].position)))
    }

    /// Whether an obstacle has come on to the path. For one who dodges them, that is when it is cut out.
    fn is_newly_blocked(&self, path: &Path) -> bool {
        let navigation = self.navigation();
        let dodges = path.trip.dodges_obstacles;
        let zones = if dodges { &self.tiles.changes.stamped } else { &self.pending.placed };
        let counts = |key: u32| {
            let is_new =
                |bounds: Bounds| zones.iter().any(|zone| if dodges { zone.overlaps(bounds) } else { *zone == bounds });
            (!dodges || self.cut_state(key) != CutState::Moving)
                && self.obstacles.shapes.get(key).is_some_and(|it| is_new(it.prism.bounds))
        };
        let is_blocked = |leg: &[Waypoint]| match leg[0].link {
            Some(link) => self.obstacles.in_way_of(navigation.mesh.link(link), counts).is_some(),
            None => self.obstacles.first_hit(&navigation.ground, leg[0].position, leg[1].position, counts).is_some(),
        };
        let is_covered = matches!(&path.points[..], [only] if !self.is_free(only.position));
        let is_marked = !path.trip.costs.are_equal() && self.crosses_new_marks(path);
        is_covered || is_marked || (!self.obstacles.shapes.is_empty() && legs_over(&path.points, zones).any(is_blocked))
    }

    /// Whether the path runs through ground that has just been marked with a kind that it pays more for.
    fn crosses_new_marks(&self, path: &Path) -> bool {
        let ground = &self.navigation().ground;
        let is_dear = |kind: u8| path.trip.costs.of(kind) > path.trip.costs.of(0);
        self.pending.marked.iter().filter(|(_, kind)| is_dear(*kind)).any(|(prism, _)| {
            path.points.windows(2).any(|leg| {
                let ends = (leg[0].position, leg[1].position);
                prism
                    .clip(ends.0.truncate(), ends.1.truncate())
                    .and_then(|shares| height_met(ground, ends, shares, prism.bounds))
                    .is_some()
            })
        })
    }
}

/// The legs that may pass over any of the zones. A link may fly wide of the line between its ends, so each of those does.
fn legs_over<'a>(waypoints: &'a [Waypoint], zones: &[Bounds]) -> impl Iterator<Item = &'a [Waypoint]> {
    let all = at_any_height(zones.iter().copied().fold(Bounds::EMPTY, Bounds::union));
    let waypoints = if zones.is_empty() { &[] } else { waypoints };
    waypoints
        .windows(2)
        .filter(move |leg| leg[0].link.is_some() || all.overlaps(Bounds::around([leg[0].position, leg[1].position])))
}
