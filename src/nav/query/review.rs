//! Checks existing paths against what has changed in a session's overlay.

use super::path::{Path, PathQuery, PathState, Waypoint};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::link::Link;
use crate::nav::navigation::Navigation;
use crate::nav::overlay::{Overlay, vertical_prism};

impl Overlay {
    /// Marks a path as needing repathing if a pending change affects it. Any other is updated for the current
    /// navigation.
    pub fn review(&self, path: &mut Path) {
        if self.is_renumbered() {
            path.trip = PathQuery { request: path.trip.request, ..Default::default() };
        }
        let carried = self.pending.replaced.as_ref().is_none_or(|old| self.carry_over(old, &mut path.points));
        match path.state {
            PathState::Valid if !carried || (self.pending.barrier_added && self.blocks_path(&path.points)) => {
                path.state = PathState::NeedsRepathing
            }
            PathState::NoPath if self.pending.connections_added || (self.pending.barrier_removed && path.detoured) => {
                path.state = PathState::NeedsRepathing
            }
            _ => {}
        }
    }

    pub(super) fn blocks_path(&self, waypoints: &[Waypoint]) -> bool {
        let blocked = |leg: &[Waypoint]| match leg[0].link {
            Some(link) => self.blocks_link(self.navigation().mesh.link(link)),
            None => self.blocks(leg[0].position, leg[1].position),
        };
        self.barriers().len() > 0
            && (waypoints.windows(2).any(blocked)
                || waypoints.first().is_some_and(|start| !self.is_free(start.position)))
    }

    /// Remaps the waypoints' link ids to the current navigation. Returns whether all of those links, and all the ground
    /// between them, still exist.
    fn carry_over(&self, old: &Navigation, waypoints: &mut [Waypoint]) -> bool {
        let new = self.navigation();
        let mut intact = true;
        let hull = new.profile.movement.hull;
        for index in 1..waypoints.len() {
            let from = waypoints[index - 1].position;
            let to = waypoints[index].position;
            if let Some(link) = waypoints[index - 1].link.map(|id| old.mesh.link(id)) {
                let same = |other: &Link| {
                    (other.travel, other.from, other.to, other.tag) == (link.travel, link.from, link.to, link.tag)
                };
                waypoints[index - 1].link = new.mesh.links.iter().position(same).map(|id| id as u32);
                intact &= waypoints[index - 1].link.is_some();
            } else if self.pending.rebuilt.iter().any(|zone| passes_over(zone.touched_by(hull), from, to)) {
                let mut cells = old.ground.follow(from, to).filter_map(|(_, _, cell)| Some(old.ground.cell(cell?)));
                intact &= cells.all(|cell| new.ground.at(cell.x.into(), cell.y.into(), cell.z).is_some());
            }
        }
        intact
    }
}

/// Whether the segment crosses `zone` when seen from above.
fn passes_over(zone: Bounds, from: Vec3, to: Vec3) -> bool {
    vertical_prism(zone).entered_at(from, to).is_some()
}
