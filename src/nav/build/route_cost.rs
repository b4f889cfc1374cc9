//! The cost of the best short route between two places, which tells whether a new link would save any time. Links that
//! have been found and are not yet in the navmesh count too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::math::Vec3;
use crate::nav::mesh::link::Link;
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct RouteCoster {
    found: Vec<Link>,
    /// Their ids are positions in `found`.
    found_exits: FxHashMap<PolygonId, Vec<Edge>>,
    /// For each polygon that the search has reached: the cost, and the point of arrival.
    visits: FxHashMap<PolygonId, (f32, Vec3)>,
    open: BinaryHeap<Reverse<(u32, PolygonId)>>,
}

impl RouteCoster {
    pub fn add(&mut self, link: Link) {
        self.found_exits.entry(link.from_polygon).or_default().push(Edge::of_link(self.found.len() as u32, &link));
        self.found.push(link);
    }

    pub fn take_found(&mut self) -> Vec<Link> {
        self.found_exits.clear();
        std::mem::take(&mut self.found)
    }

    /// Runs A*. Returns the best route's cost, unless that is over `limit`, and the work done. The host's links are left
    /// out, since they come and go.
    pub fn cost(
        &mut self,
        navigation: &Navigation,
        (from, to): (NavPoint, NavPoint),
        abilities: Abilities,
        limit: f32,
    ) -> (Option<f32>, u32) {
        let mesh = &navigation.mesh;
        let abilities = abilities - Abilities::CUSTOM;
        self.visits.clear();
        self.open.clear();
        self.visits.insert(from.polygon, (0.0, from.point));
        self.open.push(Reverse((0, from.polygon)));
        // A launcher is reached on touching it, wherever its middle is.
        let is_launcher = mesh.polygon(to.polygon).footing.launches();
        let remaining = |point: Vec3, pace: f32| if is_launcher { 0.0 } else { point.distance(to.point) * pace };
        let best_pace = 1.0 / navigation.profile.movement.run_speed;
        let mut work = 0;
        while let Some(Reverse((_, id))) = self.open.pop() {
            let (cost, point) = self.visits[&id];
            let polygon = mesh.polygon(id);
            if id == to.polygon {
                return (Some(cost + remaining(point, polygon.pace)).filter(|total| *total <= limit), work / 4);
            }
            let own = mesh.exits(id).iter().map(|edge| (edge, &mesh.links));
            let found = self.found_exits.get(&id).into_iter().flatten().map(|edge| (edge, &self.found));
            for (edge, links) in own.chain(found).filter(|(edge, _)| abilities.contains(edge.needs)) {
                work += 1;
                let crossing = edge.nearest(point.lerp(to.point, 0.3));
                let link = edge.link.map(|link| &links[link as usize]);
                let walked = if polygon.footing.launches() { 0.0 } else { point.distance(crossing) };
                let cost = cost + walked * polygon.pace + link.map_or(0.0, Link::rival_cost);
                let arrival = link.map_or(crossing, |link| link.to);
                // Pads and teleporters beat running, so the heuristic is scaled down.
                let estimate = cost + 0.7 * remaining(arrival, best_pace);
                if estimate <= limit && self.visits.get(&edge.to).is_none_or(|(known, _)| cost < known - 0.02) {
                    self.visits.insert(edge.to, (cost, arrival));
                    self.open.push(Reverse((estimate.to_bits(), edge.to)));
                }
            }
        }
        (None, work / 4)
    }
}
