//! The navmesh: a graph of convex polygons, joined by portals and off-mesh links.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::link::{Link, LinkId, SurfaceKind};
use super::point::{NavPoint, PolygonId};
use super::range_pool::RangePool;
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
    /// The kind of ground that the host has marked it as; 0 if it has not.
    pub kind: u8,
    /// Anything but the floor makes this a link node.
    pub footing: SurfaceKind,
    /// How many heightfield cells it covers.
    pub cells: u32,
    /// Contains every player origin on it, and its portals.
    pub bounds: Bounds,
    /// Anticlockwise, through its outermost cells.
    pub outline: Vec<Vec3>,
}

impl Polygon {
    /// Whether it only holds the place of one that a change has removed, so that the others keep their ids.
    pub fn is_vacant(&self) -> bool {
        self.cells == 0 && self.footing == SurfaceKind::Floor
    }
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
    /// The same portal, going the other way into ground that takes these abilities.
    pub(crate) fn reversed(&self, needs: Abilities) -> Self {
        let walled = [self.walled[1], self.walled[0]];
        Self { from: self.to, to: self.from, left: self.right, right: self.left, walled, needs, link: None }
    }

    pub fn of_link(id: LinkId, link: &Link) -> Self {
        let from = link.from_polygon;
        let to = link.to_polygon;
        Self { from, to, left: link.from, right: link.from, walled: [false; 2], needs: link.needs, link: Some(id) }
    }

    /// Where a line between two points crosses the portal, or else the end that it misses by least.
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Vec3 {
        portal_crossing(self.left, self.right, from, to)
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.left.lerp(self.right, nearest_share(self.left.truncate(), self.right.truncate(), point.truncate()))
    }
}

/// Where a line between two points crosses the segment from `left` to `right`, or else the end that it misses by least.
#[inline]
pub fn portal_crossing(left: Vec3, right: Vec3, from: Vec2, to: Vec2) -> Vec3 {
    let along = to - from;
    let share = along.perp_dot(from - left.truncate()) / along.perp_dot((right - left).truncate());
    left.lerp(right, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkState {
    /// It is an edge of the graph.
    Attached,
    /// An end has no ground for now, or an obstacle is in its way.
    Detached,
    /// It has been removed, and only holds its place.
    Vacant,
}

/// All that a route needs of a polygon. In a large world these stay in the processor's cache, and whole polygons do not.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PolygonHead {
    /// Where its edges start and end.
    edges: [u32; 2],
    pub pace: f32,
    pub area: Area,
    pub kind: u8,
}

impl PolygonHead {
    fn new(polygon: &Polygon, edges: [u32; 2]) -> Self {
        Self { edges, pace: polygon.pace, area: polygon.area, kind: polygon.kind }
    }
}

/// The polygons and their edges, with adjacency lists in both directions. Changes are made in place and renumber no
/// polygon or link, so after one the three lists may have unused entries.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NavMesh {
    pub polygons: Vec<Polygon>,
    pub links: Vec<Link>,
    /// Grouped by the polygon that they leave, its portals first.
    pub edges: Vec<Edge>,
    heads: Vec<PolygonHead>,
    /// Grouped by the polygon that they enter.
    incoming: Vec<EdgeId>,
    entering: Vec<[u32; 2]>,
    pub(crate) link_states: Vec<LinkState>,
    free_edges: RangePool,
    free_incoming: RangePool,
}

impl NavMesh {
    pub fn new(polygons: Vec<Polygon>, portals: impl IntoIterator<Item = Edge>, links: Vec<Link>) -> Self {
        let states = vec![LinkState::Attached; links.len()];
        Self::with_link_states(polygons, portals, links, states)
    }

    pub(crate) fn with_link_states(
        polygons: Vec<Polygon>,
        portals: impl IntoIterator<Item = Edge>,
        links: Vec<Link>,
        link_states: Vec<LinkState>,
    ) -> Self {
        let mut edges: Vec<Edge> = portals.into_iter().collect();
        let attached = (0..).zip(&links).filter(|(id, _)| link_states[*id as usize] == LinkState::Attached);
        edges.extend(attached.map(|(id, link)| Edge::of_link(id, link)));
        edges.sort_by_key(|edge| edge.from);
        let mut incoming: Vec<EdgeId> = (0..edges.len() as EdgeId).collect();
        incoming.sort_by_key(|id| edges[*id as usize].to);
        let starts = |key: fn(&Edge) -> PolygonId| -> Vec<[u32; 2]> {
            let mut first = vec![0; polygons.len() + 1];
            edges.iter().for_each(|edge| first[key(edge) as usize + 1] += 1);
            (1..first.len()).for_each(|at| first[at] += first[at - 1]);
            first.windows(2).map(|run| [run[0], run[1]]).collect()
        };
        let heads =
            polygons.iter().zip(starts(|edge| edge.from)).map(|(it, edges)| PolygonHead::new(it, edges)).collect();
        let entering = starts(|edge| edge.to);
        Self { polygons, links, edges, heads, incoming, entering, link_states, ..Self::default() }
    }

    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.polygons[id as usize]
    }

    #[inline(always)]
    pub(crate) fn head(&self, id: PolygonId) -> &PolygonHead {
        &self.heads[id as usize]
    }

    pub fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id as usize]
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    pub fn portals(&self) -> impl Iterator<Item = Edge> {
        let edges = (0..self.heads.len() as PolygonId).flat_map(|id| self.exits(id));
        edges.filter(|edge| edge.link.is_none()).copied()
    }

    /// The links that routes may take.
    pub fn usable_links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        (0..).zip(&self.links).filter(|(id, _)| self.is_attached(*id))
    }

    pub(crate) fn is_attached(&self, id: LinkId) -> bool {
        self.link_states.get(id as usize) == Some(&LinkState::Attached)
    }

    pub fn leaving(&self, polygon: PolygonId) -> Range<EdgeId> {
        let [start, end] = self.head(polygon).edges;
        start..end
    }

    #[inline(always)]
    pub(crate) fn exits(&self, polygon: PolygonId) -> &[Edge] {
        let [start, end] = self.head(polygon).edges;
        &self.edges[start as usize..end as usize]
    }

    pub fn entering(&self, polygon: PolygonId) -> &[EdgeId] {
        let [start, end] = self.entering[polygon as usize];
        &self.incoming[start as usize..end as usize]
    }

    /// A navmesh raycast: whether a straight line leads from portal to portal between two points, without a change of
    /// area or kind. Portals end half a cell short of where polygons meet, so the line may miss an end in open ground by up to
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
        let ground_of = |id: PolygonId| (self.head(id).area, self.head(id).kind);
        let ground = ground_of(from.polygon);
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
            if !(-spacing..=length + spacing).contains(&along) || (ground_of(exit.to) != ground && !arrives) {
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

impl NavMesh {
    pub(crate) fn bytes(&self) -> usize {
        /// A polygon's outline and its two lists' bounds, roughly.
        const POLYGON_EXTRAS: usize = 96;
        let edges = size_of_val(&self.edges[..]) + size_of_val(&self.incoming[..]);
        edges + size_of_val(&self.links[..]) + self.polygons.len() * (size_of::<Polygon>() + POLYGON_EXTRAS)
    }

    /// Adds a polygon with no edges, at the end or in place of a vacant one.
    pub(crate) fn add_polygon(&mut self, polygon: Polygon, vacant: Option<PolygonId>) -> PolygonId {
        if let Some(id) = vacant {
            self.heads[id as usize] = PolygonHead::new(&polygon, [0; 2]);
            self.polygons[id as usize] = polygon;
            return id;
        }
        self.heads.push(PolygonHead::new(&polygon, [0; 2]));
        self.polygons.push(polygon);
        self.entering.push([0; 2]);
        self.polygons.len() as PolygonId - 1
    }

    /// Replaces the edges that leave a polygon. Portals must come first.
    pub(crate) fn set_exits(&mut self, polygon: PolygonId, exits: &[Edge]) {
        debug_assert!(exits.is_sorted_by_key(|edge| edge.link.is_some()));
        let old = self.leaving(polygon);
        old.clone().for_each(|id| self.remove_incoming(id));
        self.free_edges.release(old);
        let start = exits.first().map_or(0, |first| self.free_edges.take(&mut self.edges, exits.len(), *first));
        self.edges[start as usize..][..exits.len()].copy_from_slice(exits);
        self.heads[polygon as usize].edges = [start, start + exits.len() as u32];
        self.leaving(polygon).for_each(|id| self.add_incoming(id));
    }

    fn add_incoming(&mut self, id: EdgeId) {
        let to = self.edge(id).to;
        let count = self.entering(to).len();
        let start = self.resize_incoming(to, count + 1);
        self.incoming[start + count] = id;
    }

    fn remove_incoming(&mut self, id: EdgeId) {
        let to = self.edge(id).to;
        let [start, end] = self.entering[to as usize].map(|at| at as usize);
        let at = self.entering(to).iter().position(|other| *other == id).expect("each edge enters its polygon");
        self.incoming.swap(start + at, end - 1);
        self.resize_incoming(to, end - start - 1);
    }

    /// Moves a polygon's list of entering edges to a run of another length, and returns its start.
    fn resize_incoming(&mut self, polygon: PolygonId, count: usize) -> usize {
        let [old, end] = self.entering[polygon as usize];
        let start = self.free_incoming.take(&mut self.incoming, count, 0);
        self.incoming.copy_within(old as usize..old as usize + count.min((end - old) as usize), start as usize);
        self.free_incoming.release(old..end);
        self.entering[polygon as usize] = [start, start + count as u32];
        start as usize
    }
}
