//! The navmesh during a build, in a form that links can be added to and that can be searched meanwhile.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::math::{Bounds, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, LinkId, SurfaceKind};
use crate::nav::mesh::navmesh::{Edge, NavMesh, Polygon};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;

#[derive(Clone, Default)]
pub struct BuildGraph {
    /// Link nodes (pads, teleporters and movers' stops) come first.
    pub polygons: Vec<Polygon>,
    pub leaving: Vec<Vec<Edge>>,
    pub links: Vec<Link>,
    /// Portals into locked doors, which routes reach only by way of a switch.
    pub locked_portals: Vec<Edge>,
    /// For each polygon: the search that last reached it, the cost, and the point of arrival.
    visits: Vec<(u32, f32, Vec3)>,
    search: u32,
    open: BinaryHeap<Reverse<(u32, PolygonId)>>,
}

impl BuildGraph {
    pub fn add_link_node(&mut self, footing: SurfaceKind, center: Vec3, pace: f32) {
        let bounds = Bounds::new(center, center);
        self.polygons.push(Polygon {
            center,
            pace,
            bounds,
            area: Area::empty(),
            footing,
            cells: 0,
            outline: Vec::new(),
        });
    }

    pub fn link_nodes(&self) -> impl Iterator<Item = (PolygonId, &Polygon)> {
        (0..).zip(&self.polygons).take_while(|(_, polygon)| polygon.footing != SurfaceKind::Floor)
    }

    pub fn polygon_at(&self, ground: &Heightfield, point: Vec3, footing: SurfaceKind) -> Option<PolygonId> {
        if footing == SurfaceKind::Floor {
            let (x, y) = ground.column_at(point.truncate());
            ground.at(x, y, point.z).map(|cell| ground.cell(cell).polygon)
        } else {
            self.link_nodes().find(|(_, node)| node.footing == footing).map(|(id, _)| id)
        }
    }

    pub fn detach_locked_portals(&mut self) {
        let locked = |id: PolygonId| self.polygons[id as usize].area.contains(Area::LOCKED);
        for edges in &mut self.leaving {
            self.locked_portals.extend(edges.extract_if(.., |edge| locked(edge.to) && !locked(edge.from)));
        }
    }

    pub fn add_link(&mut self, link: Link) -> LinkId {
        let id = self.links.len() as LinkId;
        self.leaving[link.from_polygon as usize].push(Edge::of_link(id, &link));
        self.links.push(link);
        id
    }

    pub fn to_mesh(&self) -> NavMesh {
        let portals = self.leaving.iter().flatten().filter(|edge| edge.link.is_none()).copied();
        NavMesh::new(self.polygons.clone(), portals, self.links.clone())
    }

    /// Runs A* over the links added so far. Returns the best route's cost, unless that is over `limit`, and the work
    /// done.
    pub fn cost(
        &mut self,
        from: (PolygonId, Vec3),
        to: (PolygonId, Vec3),
        abilities: Abilities,
        limit: f32,
    ) -> (Option<f32>, u32) {
        self.visits.resize(self.polygons.len(), (0, 0.0, Vec3::ZERO));
        self.search += 1;
        self.open.clear();
        self.visits[from.0 as usize] = (self.search, 0.0, from.1);
        self.open.push(Reverse((0, from.0)));
        let goal = &self.polygons[to.0 as usize];
        // A launcher is reached on touching it, wherever its middle is.
        let remaining =
            |point: Vec3, pace: f32| if goal.footing.launches() { 0.0 } else { point.distance(to.1) * pace };
        let best_pace = self.polygons[0].pace.min(goal.pace).min(self.polygons[from.0 as usize].pace);
        let mut work = 0;
        while let Some(Reverse((_, id))) = self.open.pop() {
            let (_, cost, point) = self.visits[id as usize];
            let pace = self.polygons[id as usize].pace;
            if id == to.0 {
                return (Some(cost + remaining(point, pace)).filter(|total| *total <= limit), work / 4);
            }
            for edge in self.leaving[id as usize].iter().filter(|edge| abilities.contains(edge.needs)) {
                work += 1;
                let crossing = edge.nearest(point.lerp(to.1, 0.3));
                let link = edge.link.map(|link| &self.links[link as usize]);
                let walked = if self.polygons[id as usize].footing.launches() { 0.0 } else { point.distance(crossing) };
                let cost = cost + walked * pace + link.map_or(0.0, |link| link.cost);
                let arrival = link.map_or(crossing, |link| link.to);
                // Pads and teleporters beat running, so the heuristic is scaled down.
                let estimate = cost + 0.7 * remaining(arrival, best_pace);
                let visit = &mut self.visits[edge.to as usize];
                if estimate <= limit && (visit.0 != self.search || cost < visit.1 - 0.02) {
                    *visit = (self.search, cost, arrival);
                    self.open.push(Reverse((estimate.to_bits(), edge.to)));
                }
            }
        }
        (None, work / 4)
    }
}
