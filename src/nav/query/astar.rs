//! Time-sliced A*, for when something blocks the flow field's route. Its nodes are points on portals and the corners of
//! barriers, and its heuristic is the flow field. It can stop after any node and resume in a later frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::corridor::{CorridorStep, Portal};
use super::path::PathQuery;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::{Edge, EdgeId};
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::overlay::Overlay;
use crate::nav::routing::flow_field::FlowField;

/// The penalty for a link that the query avoids, in seconds.
const AVOIDED_LINK_SECONDS: f32 = 15.0;
/// Scales the heuristic down, since a flow field's time can be a slight overestimate, which would hide a better way.
const HEURISTIC_WEIGHT: f32 = 0.9;
/// The least clearance, in units, that a way round a barrier leaves.
const MIN_BARRIER_GAP: f32 = 0.5;

/// What identifies a search node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum NodeKey {
    Start,
    /// An edge, and which of the points tried on it.
    Edge(EdgeId, u16),
    /// A barrier's key, which of its corners, and the polygon that the corner is in.
    Corner(u32, u8, PolygonId),
    /// Through the door of this switch's link.
    Door(LinkId),
    Goal,
}

#[derive(Clone, Copy, Debug)]
struct SearchNode {
    key: NodeKey,
    /// The link whose switch has been operated, and whose door must be reached before anything else.
    pending_door: Option<LinkId>,
    place: NavPoint,
    cost: f32,
    parent: u32,
    closed: bool,
}

pub enum SearchStatus {
    Unfinished,
    Found,
    NoRoute,
}

#[derive(Clone, Debug, Default)]
pub struct AStar {
    nodes: Vec<SearchNode>,
    known: FxHashMap<(NodeKey, Option<LinkId>), u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// It gives up rather than grow past this many nodes.
    max_nodes: usize,
    /// Barriers have changed since it began.
    pub outdated: bool,
    pub start: NavPoint,
    pub goal: NavPoint,
}

pub struct SearchContext<'a> {
    pub overlay: &'a Overlay,
    pub field: FlowField<'a>,
    pub trip: &'a PathQuery,
}

impl AStar {
    pub fn new(reserved: usize, max_nodes: usize) -> Self {
        let known = FxHashMap::with_capacity_and_hasher(reserved, Default::default());
        Self {
            nodes: Vec::with_capacity(reserved),
            known,
            open: BinaryHeap::with_capacity(2 * reserved),
            max_nodes,
            ..Self::default()
        }
    }

    pub fn is_running(&self) -> bool {
        !self.nodes.is_empty()
    }

    pub fn stop(&mut self) {
        self.nodes.clear();
        self.known.clear();
        self.open.clear();
    }

    pub fn begin(&mut self, start: NavPoint, goal: NavPoint) {
        self.stop();
        self.start = start;
        self.goal = goal;
        self.outdated = false;
        self.nodes.push(SearchNode {
            key: NodeKey::Start,
            pending_door: None,
            place: start,
            cost: 0.0,
            parent: 0,
            closed: false,
        });
        self.open.push(Reverse((0, 0)));
    }

    pub fn advance(&mut self, context: &SearchContext, credit: &mut i64) -> SearchStatus {
        while *credit > 0 {
            let Some(Reverse((_, index))) = self.open.pop() else { return SearchStatus::NoRoute };
            if self.nodes[index as usize].key == NodeKey::Goal {
                return SearchStatus::Found;
            } else if !std::mem::replace(&mut self.nodes[index as usize].closed, true) {
                *credit -= self.expand(context, index);
            }
        }
        SearchStatus::Unfinished
    }

    /// Returns the work done.
    fn expand(&mut self, context: &SearchContext, index: u32) -> i64 {
        let overlay = context.overlay;
        let SearchNode { place: here, pending_door, .. } = self.nodes[index as usize];
        let navigation = overlay.navigation();
        let mesh = &navigation.mesh;
        let ground = &navigation.ground;
        let near_barrier = is_near_barrier(overlay, here.polygon);
        let mut work = 1;
        let gap = MIN_BARRIER_GAP + context.trip.request.radius.min(ground.spacing);
        // Takes the point reached in this polygon, then where that leads, and at what further cost.
        let mut relax = |search: &mut Self, key: NodeKey, point: Vec3, place: NavPoint, extra: f32| {
            work += 1 + i64::from(near_barrier) * 4;
            if !(near_barrier && overlay.blocks(here.point, point)) {
                let walked = here.point.distance(point) * mesh.polygon(here.polygon).pace;
                search.relax(context, index, key, place, walked + extra);
            }
        };
        match pending_door.map(|id| (id, mesh.link(id))) {
            Some((id, link)) if navigation.locate(link.edge).is_some_and(|step| step.polygon == here.polygon) => {
                relax(self, NodeKey::Door(id), link.edge, link.end(), 0.0);
            }
            None if here.polygon == self.goal.polygon => {
                let goal = self.goal;
                relax(self, NodeKey::Goal, goal.point, goal, 0.0);
            }
            _ => {}
        }
        for id in mesh.leaving(here.polygon) {
            let edge = mesh.edge(id);
            if !context.trip.request.abilities.contains(edge.needs) {
                continue;
            }
            let beyond = |point: Vec3| NavPoint { polygon: edge.to, point };
            if let Some(link_id) = edge.link {
                let link = mesh.link(link_id);
                let penalty = if context.trip.avoids(link_id, link) { AVOIDED_LINK_SECONDS } else { 0.0 };
                if !overlay.blocks_link(link) {
                    // The walk from a switch to its door is costed by the search, so take it off the link's cost.
                    let sets_out = pending_door.is_none() && link.works_switch();
                    let (place, cost) =
                        if sets_out { (link.start(), link.cost - link.seconds) } else { (link.end(), link.cost) };
                    relax(self, NodeKey::Edge(id, 0), link.from, place, cost + penalty);
                }
            } else if near_barrier || is_near_barrier(overlay, edge.to) {
                for (slot, point) in
                    (0..).zip(portal_samples(overlay, edge, gap)).filter(|(_, point)| overlay.is_free(*point))
                {
                    relax(self, NodeKey::Edge(id, slot), point, beyond(point), 0.0);
                }
            } else {
                let point = edge.nearest(here.point.midpoint(mesh.polygon(edge.to).center));
                relax(self, NodeKey::Edge(id, 0), point, beyond(point), 0.0);
            }
        }
        for (barrier_key, barrier) in overlay
            .barriers()
            .filter(|(_, barrier)| near_barrier && barrier.overlaps(mesh.polygon(here.polygon).bounds))
        {
            for (which, gap) in (0..8).map(|which| (which, if which < 4 { gap } else { MIN_BARRIER_GAP })) {
                let wide = barrier.grown(Vec3::splat(gap));
                let corner = Vec3::select(glam::BVec3::new(which & 1 != 0, which & 2 != 0, false), wide.max, wide.min);
                let (x, y) = ground.column_at(corner.truncate());
                let Some((_, cell)) = ground.column(x, y).find(|(_, cell)| cell.polygon == here.polygon) else {
                    continue;
                };
                let point = corner.with_z(cell.z);
                relax(self, NodeKey::Corner(barrier_key, which, here.polygon), point, NavPoint { point, ..here }, 0.0);
            }
        }
        work + overlay.barrier_work(work)
    }

    /// Adds a node to the open list, or lowers the cost of one that is already there.
    fn relax(&mut self, context: &SearchContext, parent: u32, key: NodeKey, place: NavPoint, step_cost: f32) {
        let mesh = &context.overlay.navigation().mesh;
        let before = &self.nodes[parent as usize];
        let pending_door = match key {
            NodeKey::Door(_) => None,
            NodeKey::Edge(id, _) => {
                before.pending_door.or(mesh.edge(id).link.filter(|link| mesh.link(*link).works_switch()))
            }
            _ => before.pending_door,
        };
        let onward = pending_door.map_or(place, |link| mesh.link(link).end());
        let Some(beyond) = context.field.entry(onward.polygon).seconds(mesh, onward, self.goal) else { return };
        let remaining =
            place.point.distance(onward.point) * mesh.polygon(onward.polygon).pace + HEURISTIC_WEIGHT * beyond;
        let node = SearchNode { key, pending_door, place, cost: before.cost + step_cost, parent, closed: false };
        let index = match self.known.get(&(key, pending_door)) {
            Some(&index) if self.nodes[index as usize].closed || self.nodes[index as usize].cost <= node.cost => return,
            Some(&index) => index,
            None if self.nodes.len() >= self.max_nodes => return,
            None => {
                self.known.insert((key, pending_door), self.nodes.len() as u32);
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.nodes[index as usize] = node;
        self.open.push(Reverse(((node.cost + remaining).to_bits(), index)));
    }

    /// The steps of the route that was found, last first.
    pub fn steps(&self, overlay: &Overlay) -> impl Iterator<Item = CorridorStep> {
        let mesh = &overlay.navigation().mesh;
        let last = self.known.get(&(NodeKey::Goal, None)).map(|index| &self.nodes[*index as usize]);
        let route =
            std::iter::successors(last, |node| (node.key != NodeKey::Start).then(|| &self.nodes[node.parent as usize]));
        route.filter_map(move |node| {
            let area = mesh.polygon(node.place.polygon).area;
            let edge = match node.key {
                NodeKey::Start | NodeKey::Goal => return None,
                NodeKey::Corner(..) => return Some(CorridorStep::Portal(Portal::point(node.place, area))),
                NodeKey::Door(link) => return Some(CorridorStep::Door(link)),
                NodeKey::Edge(id, _) => mesh.edge(id),
            };
            // Beside a barrier, only the very points that were checked are known to be safe.
            let pinned = is_near_barrier(overlay, edge.from) || is_near_barrier(overlay, edge.to);
            let portal = if pinned { Portal::point(node.place, area) } else { Portal::of(edge, area) };
            Some(edge.link.map_or(CorridorStep::Portal(portal), CorridorStep::Link))
        })
    }
}

/// Whether any barrier overlaps the polygon's bounds.
fn is_near_barrier(overlay: &Overlay, polygon: PolygonId) -> bool {
    let bounds: Bounds = overlay.navigation().mesh.polygon(polygon).bounds;
    overlay.barriers().any(|(_, barrier)| barrier.overlaps(bounds))
}

/// The points of a portal that are worth trying: its middle, its ends, and either side of each barrier on it.
fn portal_samples<'a>(overlay: &'a Overlay, portal: &'a Edge, gap: f32) -> impl Iterator<Item = Vec3> + 'a {
    let left = portal.left;
    let right = portal.right;
    let beside = overlay
        .barriers()
        .flat_map(move |(_, barrier)| [barrier.grown(Vec3::splat(gap)), barrier.grown(Vec3::splat(MIN_BARRIER_GAP))]);
    let sides = beside.flat_map(move |wide| {
        [(left, right), (right, left)].map(|(from, to)| Some(from.lerp(to, wide.entered_at(from, to)?)))
    });
    [left.midpoint(right), left, right].into_iter().chain(sides.flatten())
}
