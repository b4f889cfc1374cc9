//! Walks a routing row to its goal.
//!
//! A row knows the best way out from each polygon's centre. From a corner of a large polygon another may be better, so
//! wherever the walk stands on a known point, at its start and after a link, it weighs the other ways out too.

use arrayvec::ArrayVec;
use bumpalo::collections::Vec as Scratch;

use super::corridor::{Gate, Step};
use super::link::{Abilities, LinkId};
use super::mesh::{Edge, Mesh, PolygonId};
use super::navigation::Place;
use super::routes::Row;

/// Another way out must save this many seconds, since the estimates are rough.
const MARGIN: f32 = 0.02;
/// A walk leaves the row's way at most this often.
const MOST_DEPARTURES: usize = 8;

pub struct Guide<'a> {
    pub mesh: &'a Mesh,
    pub row: Row<'a>,
    pub goal: Place,
    pub abilities: Abilities,
}

pub enum Reached {
    Goal,
    /// The last step works a switch, and the way to its door takes another row.
    Switch(LinkId),
    DeadEnd,
}

impl Guide<'_> {
    /// Adds the steps from `start`.
    pub fn lead(&self, start: Place, steps: &mut Scratch<Step>, credit: &mut i64) -> Reached {
        let mesh = self.mesh;
        // A row from a cache may go in circles. Steps that are taken back count too, or it could do so for ever.
        let mut moves = 0..2 * (MOST_DEPARTURES + 1) * mesh.polygons.len();
        let (mut at, mut known_point) = (start.polygon, Some(start.point));
        // Where it left the row's way, and how many steps there were by then.
        let mut departures = ArrayVec::<(PolygonId, usize), MOST_DEPARTURES>::new();
        while at != self.goal.polygon {
            let Some(mut edge) = moves.next().and(self.row.hop(at).edge(mesh, at)) else { return Reached::DeadEnd };
            if let Some((_, before)) = departures.iter().find(|(polygon, _)| *polygon == at) {
                // That way has only led back here.
                steps.truncate(*before);
            } else if let Some(point) = known_point.filter(|_| !departures.is_full()) {
                *credit -= mesh.leaving(at).len() as i64 / 2;
                if let Some(better) = self.better_exit(Place { polygon: at, point }, edge) {
                    departures.push((at, steps.len()));
                    edge = better;
                }
            }
            *credit -= 1;
            steps.push(edge.link.map_or_else(|| Step::Gate(Gate::of(edge, mesh.polygon(edge.to).area)), Step::Link));
            at = edge.to;
            known_point = match edge.link.map(|id| (id, mesh.link(id))) {
                Some((id, link)) if link.works_switch() => return Reached::Switch(id),
                Some((_, link)) => Some(link.to),
                None => None,
            };
        }
        Reached::Goal
    }

    fn better_exit(&self, here: Place, usual: &Edge) -> Option<&Edge> {
        let (mesh, planned) = (self.mesh, self.row.hop(here.polygon));
        let (mut best, mut least) = (None, None);
        for edge in mesh.leaving(here.polygon).map(|id| mesh.edge(id)) {
            let hop = self.row.hop(edge.to);
            let nothing_new = edge.link.is_none() && hop.joins(planned);
            if nothing_new || !self.abilities.contains(edge.needs) || std::ptr::eq(edge, usual) {
                continue;
            }
            let least = least.get_or_insert_with(|| self.seconds_by(here, usual) - MARGIN);
            let seconds = self.seconds_by(here, edge);
            let turns_back =
                || edge.to != self.goal.polygon && hop.edge(mesh, edge.to).is_some_and(|next| next.to == here.polygon);
            if seconds < *least && !turns_back() {
                (best, *least) = (Some(edge), seconds);
            }
        }
        best
    }

    /// To the goal by this way out.
    fn seconds_by(&self, here: Place, edge: &Edge) -> f32 {
        let hop = self.row.hop(edge.to);
        let (exit, next, cost) = match edge.link.map(|id| self.mesh.link(id)) {
            Some(link) => (link.from, link.end(), link.cost),
            None => {
                let point = edge.crossing(here.point.truncate(), hop.heads_for(self.goal.point));
                (point, Place { polygon: edge.to, point }, 0.0)
            }
        };
        let onward = hop.seconds(self.mesh, next, self.goal).unwrap_or(f32::INFINITY);
        here.point.distance(exit) * self.mesh.polygon(here.polygon).pace + cost + onward
    }
}
