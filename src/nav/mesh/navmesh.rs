//! The navmesh: a graph of convex polygons, joined by portals and off-mesh links.

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::link::{Link, LinkId, SurfaceKind};
use super::point::{NavPoint, PolygonId};
use super::travel::Abilities;
use crate::math::{Bounds, Vec2, Vec3, lerp, nearest_share};

pub type EdgeId = u32;

/// A convex piece of walkable ground, or a link node: a single point that stands for a pad, a teleporter or a mover's
/// stop, and that only links reach.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Polygon {
    /// A place on it where a player can be.
    pub center: Vec3,
    /// The traversal cost, in seconds per unit of distance.
    pub pace: f32,
    pub area: Area,
    /// Anything but the floor makes this a link node.
    pub footing: SurfaceKind,
    /// How many heightfield cells it covers.
    pub cells: u32,
    /// Contains every player origin on it, and its portals.
    pub bounds: Bounds,
    /// Anticlockwise, through its outermost cells.
    pub outline: Vec<Vec3>,
}

/// A directed edge of the navmesh graph: a portal into a neighbouring polygon, or an off-mesh link.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Edge {
    pub from: PolygonId,
    pub to: PolygonId,
    /// The portal's ends as seen going through. For a link, both are where it starts.
    pub left: Vec3,
    pub right: Vec3,
    /// Whether each end, left then right, lies at a wall or ledge and not in the open.
    pub walled: [bool; 2],
    pub needs: Abilities,
    pub link: Option<LinkId>,
}

impl Edge {
    pub fn of_link(id: LinkId, link: &Link) -> Self {
        let from = link.from_polygon;
        let to = link.to_polygon;
        Self { from, to, left: link.from, right: link.from, walled: [false; 2], needs: link.needs, link: Some(id) }
    }

    /// Where a line between two points crosses the portal, or else the end that it misses by least.
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Vec3 {
        let along = to - from;
        let left = self.left.truncate();
        let share = along.perp_dot(from - left) / along.perp_dot(self.right.truncate() - left);
        self.left.lerp(self.right, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 })
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.left.lerp(self.right, nearest_share(self.left.truncate(), self.right.truncate(), point.truncate()))
    }
}

/// The polygons and their edges, with adjacency in both directions stored as compressed sparse rows.
#[derive(Clone, Debug, Default)]
pub struct NavMesh {
    pub polygons: Vec<Polygon>,
    pub links: Vec<Link>,
    /// Grouped by the polygon that they leave, its portals first.
    pub edges: Vec<Edge>,
    first_out: Vec<u32>,
    /// Grouped by the polygon that they enter.
    incoming: Vec<EdgeId>,
    first_in: Vec<u32>,
}

impl NavMesh {
    pub fn new(polygons: Vec<Polygon>, portals: impl IntoIterator<Item = Edge>, links: Vec<Link>) -> Self {
        let mut edges: Vec<Edge> = portals.into_iter().collect();
        edges.extend((0..).zip(&links).map(|(id, link)| Edge::of_link(id, link)));
        edges.sort_by_key(|edge| edge.from);
        let mut incoming: Vec<EdgeId> = (0..edges.len() as EdgeId).collect();
        incoming.sort_by_key(|id| edges[*id as usize].to);
        let starts = |key: fn(&Edge) -> PolygonId| {
            let mut first = vec![0; polygons.len() + 1];
            edges.iter().for_each(|edge| first[key(edge) as usize + 1] += 1);
            (1..first.len()).for_each(|at| first[at] += first[at - 1]);
            first
        };
        let first_out = starts(|edge| edge.from);
        let first_in = starts(|edge| edge.to);
        Self { polygons, links, edges, first_out, incoming, first_in }
    }

    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.polygons[id as usize]
    }

    pub fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id as usize]
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    pub fn portals(&self) -> impl Iterator<Item = Edge> {
        self.edges.iter().filter(|edge| edge.link.is_none()).copied()
    }

    pub fn leaving(&self, polygon: PolygonId) -> std::ops::Range<EdgeId> {
        self.first_out[polygon as usize]..self.first_out[polygon as usize + 1]
    }

    pub fn entering(&self, polygon: PolygonId) -> &[EdgeId] {
        &self.incoming[self.first_in[polygon as usize] as usize..self.first_in[polygon as usize + 1] as usize]
    }

    /// A navmesh raycast: whether a straight line leads from portal to portal between two points, without a change of
    /// area. Portals end half a cell short of where polygons meet, so the line may miss an end in open ground by up to
    /// `spacing`.
    pub fn joins_straight(&self, from: NavPoint, to: NavPoint, spacing: f32) -> bool {
        const ROUNDING: f32 = 0.05;
        const MAX_CROSSINGS: usize = 64;
        let (heading, length) = (to.point - from.point).truncate().normalize_and_length();
        // How far along the line, and how far to its left.
        let seen = |point: Vec3| {
            let offset = (point - from.point).truncate();
            (heading.dot(offset), heading.perp_dot(offset))
        };
        let mut at = from.polygon;
        let area = self.polygon(from.polygon).area;
        for _ in 0..MAX_CROSSINGS {
            if at == to.polygon {
                return true;
            }
            let mut exit = None;
            let mut least_miss = spacing;
            for portal in self.leaving(at).map(|id| self.edge(id)).take_while(|edge| edge.link.is_none()) {
                let left = seen(portal.left).1;
                let right = seen(portal.right).1;
                let (miss, walled) = if -left > right { (-left, portal.walled[0]) } else { (right, portal.walled[1]) };
                if left > right && miss < least_miss && (miss < ROUNDING || !walled) {
                    exit = Some(portal);
                    least_miss = miss;
                }
            }
            let Some(exit) = exit else { return false };
            let left = seen(exit.left);
            let right = seen(exit.right);
            let along = lerp(left.0, right.0, (left.1 / (left.1 - right.1)).clamp(0.0, 1.0));
            let arrives = exit.to == to.polygon && along > length - spacing;
            if !(-spacing..=length + spacing).contains(&along) || (self.polygon(exit.to).area != area && !arrives) {
                return false;
            }
            at = exit.to;
        }
        false
    }

    pub fn links_from(&self, polygon: PolygonId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.leaving(polygon).filter_map(|edge| self.edge(edge).link).map(|id| (id, self.link(id)))
    }
}
