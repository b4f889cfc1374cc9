//! Follows a flow field from a start to its goal, collecting the portals and links on the way.
//!
//! A flow field holds the best exit from each polygon's centre. From a corner of a large polygon another exit may be
//! better, so wherever the exact position is known (at the start, and after a link) the other exits are compared too.

use arrayvec::ArrayVec;
use bumpalo::collections::Vec as BumpVec;

use super::corridor::{CorridorStep, Portal};
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::{Edge, NavMesh};
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::mesh::travel::Abilities;
use crate::nav::routing::flow_field::FlowField;

/// Another exit must save this many seconds, since the estimates are rough.
const MARGIN: f32 = 0.02;
/// The most times that one walk takes another exit than the flow field's.
const MAX_DEPARTURES: usize = 8;

pub struct FlowFieldWalker<'a> {
    pub mesh: &'a NavMesh,
    pub field: FlowField<'a>,
    pub goal: NavPoint,
    pub abilities: Abilities,
}

pub enum WalkEnd {
    Goal,
    /// The last step operates a switch, and the way from there to its door needs another flow field.
    Switch(LinkId),
    DeadEnd,
}

impl FlowFieldWalker<'_> {
    /// Appends the steps from `start`, and charges the work to `credit`.
    pub fn walk(&self, start: NavPoint, steps: &mut BumpVec<CorridorStep>, credit: &mut i64) -> WalkEnd {
        let mesh = self.mesh;
        // A flow field from a corrupt cache may have cycles. Undone steps count too, or the walk could still be
        // endless.
        let mut moves = 0..2 * (MAX_DEPARTURES + 1) * mesh.polygons.len();
        let mut at = start.polygon;
        let mut known_point = Some(start.point);
        // Each polygon where another exit was taken, and how many steps there were by then.
        let mut departures = ArrayVec::<(PolygonId, usize), MAX_DEPARTURES>::new();
        while at != self.goal.polygon {
            let Some(mut edge) = moves.next().and(self.field.entry(at).edge(mesh, at)) else { return WalkEnd::DeadEnd };
            if let Some((_, before)) = departures.iter().find(|(polygon, _)| *polygon == at) {
                // The other exit has only led back here, so undo it.
                steps.truncate(*before);
            } else if let Some(point) = known_point.filter(|_| !departures.is_full()) {
                *credit -= mesh.leaving(at).len() as i64 / 2;
                if let Some(better) = self.better_exit(NavPoint { polygon: at, point }, edge) {
                    departures.push((at, steps.len()));
                    edge = better;
                }
            }
            *credit -= 1;
            steps.push(
                edge.link.map_or_else(
                    || CorridorStep::Portal(Portal::of(edge, mesh.head(edge.to).area)),
                    CorridorStep::Link,
                ),
            );
            at = edge.to;
            known_point = match edge.link.map(|id| (id, mesh.link(id))) {
                Some((id, link)) if link.works_switch() => return WalkEnd::Switch(id),
                Some((_, link)) => Some(link.to),
                None => None,
            };
        }
        WalkEnd::Goal
    }

    fn better_exit(&self, here: NavPoint, usual: &Edge) -> Option<&Edge> {
        let mesh = self.mesh;
        let planned = self.field.entry(here.polygon);
        let mut best = None;
        let mut best_seconds = None;
        for edge in mesh.leaving(here.polygon).map(|id| mesh.edge(id)) {
            let entry = self.field.entry(edge.to);
            let nothing_new = edge.link.is_none() && entry.joins(planned);
            if nothing_new || !self.abilities.contains(edge.needs) || std::ptr::eq(edge, usual) {
                continue;
            }
            let best_seconds = best_seconds.get_or_insert_with(|| self.seconds_by(here, usual) - MARGIN);
            let seconds = self.seconds_by(here, edge);
            let turns_back = || {
                edge.to != self.goal.polygon && entry.edge(mesh, edge.to).is_some_and(|next| next.to == here.polygon)
            };
            if seconds < *best_seconds && !turns_back() {
                best = Some(edge);
                *best_seconds = seconds;
            }
        }
        best
    }

    /// The estimated seconds to the goal through this exit.
    fn seconds_by(&self, here: NavPoint, edge: &Edge) -> f32 {
        let entry = self.field.entry(edge.to);
        let (exit, next, cost) = match edge.link.map(|id| self.mesh.link(id)) {
            Some(link) => (link.from, link.end(), link.cost),
            None => {
                let point = edge.crossing(here.point.truncate(), entry.heads_for(self.goal.point));
                (point, NavPoint { polygon: edge.to, point }, 0.0)
            }
        };
        let onward = entry.seconds(self.mesh, next, self.goal).unwrap_or(f32::INFINITY);
        here.point.distance(exit) * self.mesh.head(here.polygon).pace + cost + onward
    }
}
