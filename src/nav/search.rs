//! The search that takes over when something is in the way of the table's route: A*, guided by the table, through
//! portals and round the corners of barriers. It can stop after any node and go on in a later frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::corridor::{Gate, Step};
use super::link::LinkId;
use super::mesh::{Edge, EdgeId, PolygonId};
use super::navigation::Place;
use super::overlay::Overlay;
use super::path::Trip;
use super::routes::Row;
use crate::math::{Bounds, Vec3};

/// Seconds added for a distrusted link.
const DISTRUST: f32 = 15.0;
/// A row's time can be a little too long, which would hide a better way.
const TRUST_IN_ROW: f32 = 0.9;
/// The least room, in units, that a way round a barrier leaves.
const BERTH: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Via {
    Start,
    /// And which of the points on it.
    Edge(EdgeId, u16),
    /// Of the barrier with this key.
    Corner(u32, u8, PolygonId),
    /// Through the door of this switch's link.
    Door(LinkId),
    Goal,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    via: Via,
    /// The link whose switch has been worked, and whose door is to be reached before anything else.
    errand: Option<LinkId>,
    place: Place,
    cost: f32,
    parent: u32,
    closed: bool,
}

pub enum Outcome {
    Unfinished,
    Found,
    NoRoute,
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    nodes: Vec<Node>,
    known: FxHashMap<(Via, Option<LinkId>), u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// It gives up rather than grow past this many nodes.
    most_nodes: usize,
    /// Barriers have changed since it began.
    pub outdated: bool,
    pub start: Place,
    pub goal: Place,
}

pub struct Context<'a> {
    pub overlay: &'a Overlay,
    pub row: Row<'a>,
    pub trip: &'a Trip,
}

impl Search {
    pub fn new(reserved: usize, most_nodes: usize) -> Self {
        let known = FxHashMap::with_capacity_and_hasher(reserved, Default::default());
        Self {
            nodes: Vec::with_capacity(reserved),
            known,
            open: BinaryHeap::with_capacity(2 * reserved),
            most_nodes,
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

    pub fn begin(&mut self, start: Place, goal: Place) {
        self.stop();
        (self.start, self.goal, self.outdated) = (start, goal, false);
        self.nodes.push(Node { via: Via::Start, errand: None, place: start, cost: 0.0, parent: 0, closed: false });
        self.open.push(Reverse((0, 0)));
    }

    pub fn advance(&mut self, context: &Context, credit: &mut i64) -> Outcome {
        while *credit > 0 {
            let Some(Reverse((_, index))) = self.open.pop() else { return Outcome::NoRoute };
            if self.nodes[index as usize].via == Via::Goal {
                return Outcome::Found;
            } else if !std::mem::replace(&mut self.nodes[index as usize].closed, true) {
                *credit -= self.expand(context, index);
            }
        }
        Outcome::Unfinished
    }

    /// Returns the work done.
    fn expand(&mut self, context: &Context, index: u32) -> i64 {
        let (overlay, Node { place: here, errand, .. }) = (context.overlay, self.nodes[index as usize]);
        let navigation = overlay.navigation();
        let (mesh, ground) = (&navigation.mesh, &navigation.ground);
        let crowded = is_crowded(overlay, here.polygon);
        let mut work = 1;
        let berth = BERTH + context.trip.request.radius.min(ground.spacing);
        // The point reached in this polygon, then where that leads, and at what further cost.
        let mut offer = |search: &mut Self, via: Via, point: Vec3, place: Place, extra: f32| {
            work += 1 + i64::from(crowded) * 4;
            if !(crowded && overlay.blocks(here.point, point)) {
                let walked = here.point.distance(point) * mesh.polygon(here.polygon).pace;
                search.offer(context, index, via, place, walked + extra);
            }
        };
        match errand.map(|id| (id, mesh.link(id))) {
            Some((id, link)) if navigation.locate(link.edge).is_some_and(|step| step.polygon == here.polygon) => {
                offer(self, Via::Door(id), link.edge, link.end(), 0.0);
            }
            None if here.polygon == self.goal.polygon => {
                let goal = self.goal;
                offer(self, Via::Goal, goal.point, goal, 0.0);
            }
            _ => {}
        }
        for id in mesh.leaving(here.polygon) {
            let edge = mesh.edge(id);
            if !context.trip.request.abilities.contains(edge.needs) {
                continue;
            }
            let beyond = |point: Vec3| Place { polygon: edge.to, point };
            if let Some(link_id) = edge.link {
                let link = mesh.link(link_id);
                let distrust = if context.trip.shuns(link_id, link) { DISTRUST } else { 0.0 };
                if !overlay.blocks_link(link) {
                    // An errand's walk is counted as it is made.
                    let sets_out = errand.is_none() && link.works_switch();
                    let (place, cost) =
                        if sets_out { (link.start(), link.cost - link.seconds) } else { (link.end(), link.cost) };
                    offer(self, Via::Edge(id, 0), link.from, place, cost + distrust);
                }
            } else if crowded || is_crowded(overlay, edge.to) {
                for (slot, point) in
                    (0..).zip(openings(overlay, edge, berth)).filter(|(_, point)| overlay.is_free(*point))
                {
                    offer(self, Via::Edge(id, slot), point, beyond(point), 0.0);
                }
            } else {
                let point = edge.nearest(here.point.midpoint(mesh.polygon(edge.to).center));
                offer(self, Via::Edge(id, 0), point, beyond(point), 0.0);
            }
        }
        for (key, barrier) in
            overlay.barriers().filter(|(_, barrier)| crowded && barrier.overlaps(mesh.polygon(here.polygon).bounds))
        {
            for (which, berth) in (0..8).map(|which| (which, if which < 4 { berth } else { BERTH })) {
                let wide = barrier.grown(Vec3::splat(berth));
                let corner = Vec3::select(glam::BVec3::new(which & 1 != 0, which & 2 != 0, false), wide.max, wide.min);
                let (x, y) = ground.column_at(corner.truncate());
                let Some((_, cell)) = ground.column(x, y).find(|(_, cell)| cell.polygon == here.polygon) else {
                    continue;
                };
                let point = corner.with_z(cell.z);
                offer(self, Via::Corner(key, which, here.polygon), point, Place { point, ..here }, 0.0);
            }
        }
        work + overlay.barrier_work(work)
    }

    fn offer(&mut self, context: &Context, parent: u32, via: Via, place: Place, step_cost: f32) {
        let (mesh, before) = (&context.overlay.navigation().mesh, &self.nodes[parent as usize]);
        let errand = match via {
            Via::Door(_) => None,
            Via::Edge(id, _) => before.errand.or(mesh.edge(id).link.filter(|link| mesh.link(*link).works_switch())),
            _ => before.errand,
        };
        let onward = errand.map_or(place, |link| mesh.link(link).end());
        let Some(beyond) = context.row.hop(onward.polygon).seconds(mesh, onward, self.goal) else { return };
        let left = place.point.distance(onward.point) * mesh.polygon(onward.polygon).pace + TRUST_IN_ROW * beyond;
        let node = Node { via, errand, place, cost: before.cost + step_cost, parent, closed: false };
        let index = match self.known.get(&(via, errand)) {
            Some(&index) if self.nodes[index as usize].closed || self.nodes[index as usize].cost <= node.cost => return,
            Some(&index) => index,
            None if self.nodes.len() >= self.most_nodes => return,
            None => {
                self.known.insert((via, errand), self.nodes.len() as u32);
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.nodes[index as usize] = node;
        self.open.push(Reverse(((node.cost + left).to_bits(), index)));
    }

    /// The steps of the route that was found, last first.
    pub fn steps(&self, overlay: &Overlay) -> impl Iterator<Item = Step> {
        let mesh = &overlay.navigation().mesh;
        let last = self.known.get(&(Via::Goal, None)).map(|index| &self.nodes[*index as usize]);
        let route =
            std::iter::successors(last, |node| (node.via != Via::Start).then(|| &self.nodes[node.parent as usize]));
        route.filter_map(move |node| {
            let area = mesh.polygon(node.place.polygon).area;
            let edge = match node.via {
                Via::Start | Via::Goal => return None,
                Via::Corner(..) => return Some(Step::Gate(Gate::point(node.place, area))),
                Via::Door(link) => return Some(Step::Door(link)),
                Via::Edge(id, _) => mesh.edge(id),
            };
            // Beside a barrier, only the very points that were checked are known to be safe.
            let pinned = is_crowded(overlay, edge.from) || is_crowded(overlay, edge.to);
            let gate = if pinned { Gate::point(node.place, area) } else { Gate::of(edge, area) };
            Some(edge.link.map_or(Step::Gate(gate), Step::Link))
        })
    }
}

fn is_crowded(overlay: &Overlay, polygon: PolygonId) -> bool {
    let bounds: Bounds = overlay.navigation().mesh.polygon(polygon).bounds;
    overlay.barriers().any(|(_, barrier)| barrier.overlaps(bounds))
}

/// The points of a portal that are worth trying: its middle, its ends, and either side of each barrier on it.
fn openings<'a>(overlay: &'a Overlay, portal: &'a Edge, berth: f32) -> impl Iterator<Item = Vec3> + 'a {
    let (left, right) = (portal.left, portal.right);
    let beside = overlay
        .barriers()
        .flat_map(move |(_, barrier)| [barrier.grown(Vec3::splat(berth)), barrier.grown(Vec3::splat(BERTH))]);
    let sides = beside.flat_map(move |wide| {
        [(left, right), (right, left)].map(|(from, to)| Some(from.lerp(to, wide.entered_at(from, to)?)))
    });
    [left.midpoint(right), left, right].into_iter().chain(sides.flatten())
}
