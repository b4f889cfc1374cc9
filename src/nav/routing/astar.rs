//! Weighted A* over the navmesh or a tier of clusters. Each node carries a funnel, so that paths are costed as they will
//! be walked, at any angle. It can stop after any node and resume in a later frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cone::Cone;
use super::graph::{NodeId, Passage, RouteGraph};
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::AreaCosts;
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::portal_crossing;
use crate::nav::mesh::penalty::{PathPenalty, walk_penalty};
use crate::nav::mesh::travel::Abilities;

/// The cost of expanding a node, and of trying one passage, in units of work.
const NODE_WORK: i64 = 3;
const PASSAGE_WORK: i64 = 4;

/// An estimate of the cost that is left.
pub trait Heuristic {
    /// How far the search trusts it. Above 1 it looks at less, and may find a route that is longer by that factor.
    fn weight(&self) -> f32;

    /// For the node beyond `passage`, entered from one with this `hint`. `enter` chooses the point of entry, given where
    /// the route will head. `None` if there is no route on.
    fn estimate(&self, passage: &Passage, hint: u32, enter: impl Fn(Vec2) -> Vec3) -> Option<Estimate>;
}

pub struct Estimate {
    pub point: Vec3,
    pub heads_for: Vec2,
    /// The cost from `point` to the goal.
    pub remaining: f32,
    /// For the heuristic itself, when it comes to the node's neighbours.
    pub hint: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum NodeStage {
    Open,
    /// Its cost is final, and the way straight on has been tried.
    Tried,
    Expanded,
}

/// What a route may do, and what it pays.
pub struct RouteRules<'a, Penalty> {
    pub abilities: Abilities,
    pub costs: &'a AreaCosts,
    /// Seconds to add for a link, or `None` to rule it out.
    pub penalty: Penalty,
    /// Ground that costs extra to walk into.
    pub places: &'a [PathPenalty],
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SearchNode {
    pub id: NodeId,
    /// The position of the node before it; its own, for the start.
    pub parent: u32,
    /// Which of the parent's passages led here.
    pub passage: u32,
    /// Where it was entered.
    pub point: Vec3,
    heads_for: Vec2,
    /// The estimated cost of the whole route through it, and of the part that is left.
    pub total: f32,
    remaining: f32,
    /// Back towards the start.
    cone: Cone,
    hint: u32,
    stage: NodeStage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchStatus {
    Unfinished,
    Found,
    NoRoute,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct AStar {
    nodes: Vec<SearchNode>,
    known: FxHashMap<NodeId, u32>,
    open: BinaryHeap<Reverse<u64>>,
    goal: (NodeId, Vec3),
    /// The position of the goal once it is found, and until then of the node that seems nearest to it.
    best: u32,
}

impl AStar {
    pub fn with_capacity(nodes: usize) -> Self {
        let known = FxHashMap::with_capacity_and_hasher(nodes, Default::default());
        Self { nodes: Vec::with_capacity(nodes), known, open: BinaryHeap::with_capacity(2 * nodes), ..Self::default() }
    }

    /// Zero unless it is running.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn stop(&mut self) {
        // Clearing a table takes as long as it is large, and one vast search must not slow down all that follow.
        if self.nodes.len() < self.known.capacity() / 64 {
            self.nodes.iter().for_each(|node| _ = self.known.remove(&node.id));
        } else {
            self.known.clear();
        }
        self.nodes.clear();
        self.open.clear();
    }

    pub fn begin(&mut self, (id, point): (NodeId, Vec3), goal: (NodeId, Vec3), hint: u32) {
        self.stop();
        self.goal = goal;
        self.best = 0;
        let cone = Cone::at(point, 0.0);
        let total = f32::MAX;
        self.nodes.push(SearchNode {
            id,
            parent: 0,
            passage: 0,
            point,
            total,
            remaining: total,
            cone,
            hint,
            heads_for: point.truncate(),
            stage: NodeStage::Tried,
        });
        self.known.insert(id, 0);
        self.open.push(Reverse(0));
    }

    /// A node's position, if the search has come to it.
    pub fn position_of(&self, id: NodeId) -> Option<u32> {
        self.known.get(&id).copied()
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    pub fn node(&self, position: u32) -> &SearchNode {
        &self.nodes[position as usize]
    }

    /// The positions from this one back to the start.
    pub fn ancestry(&self, position: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(position), |at| (*at != 0).then(|| self.node(*at).parent))
    }

    pub fn advance(
        &mut self,
        graph: &impl RouteGraph,
        heuristic: &impl Heuristic,
        rules: &RouteRules<impl Fn(LinkId) -> Option<f32>>,
        credit: &mut i64,
    ) -> SearchStatus {
        while *credit > 0 {
            let Some(&Reverse(key)) = self.open.peek() else { return SearchStatus::NoRoute };
            let position = key as u32;
            let node = &mut self.nodes[position as usize];
            if node.id == self.goal.0 {
                self.best = position;
                return SearchStatus::Found;
            }
            let passages = (0..).zip(graph.passages(node.id)).filter(|(_, way)| rules.abilities.contains(way.needs));
            let stage = node.stage;
            *credit -= NODE_WORK;
            // Partial expansion: in the open the way straight on is nearly always right, so the others wait, with the
            // node left on the open list, until that has proved worse.
            if stage == NodeStage::Open && heuristic.weight() > 1.0 {
                node.stage = NodeStage::Tried;
                let from = node.point.truncate();
                let heading = node.heads_for - from;
                let side = |end: Vec3| heading.perp_dot(end.truncate() - from);
                let mut ahead = passages
                    .filter(|(_, way)| way.link.is_none() && side(way.ends[0]) > 0.0 && side(way.ends[1]) <= 0.0);
                *credit -= ahead.next().map_or(0, |way| self.relax(graph, heuristic, rules, position, way));
            } else {
                node.stage = NodeStage::Expanded;
                self.open.pop();
                if stage != NodeStage::Expanded {
                    for way in passages {
                        *credit -= self.relax(graph, heuristic, rules, position, way);
                    }
                }
            }
        }
        SearchStatus::Unfinished
    }

    /// Opens the node beyond a passage, or lowers its cost. Returns the work done.
    #[inline(always)]
    fn relax(
        &mut self,
        graph: &impl RouteGraph,
        heuristic: &impl Heuristic,
        rules: &RouteRules<impl Fn(LinkId) -> Option<f32>>,
        parent: u32,
        (index, passage): (u32, Passage),
    ) -> i64 {
        graph.prefetch(passage.to);
        let here = &self.nodes[parent as usize];
        let entry = self.known.entry(passage.to);
        if matches!(&entry, Entry::Occupied(known) if self.nodes[*known.get() as usize].stage != NodeStage::Open) {
            return 0;
        }
        let own = graph.node(here.id);
        let next = graph.node(passage.to);
        if rules.costs.forbids(next.kind) && next.kind != own.kind {
            return 0;
        }
        let pace = own.pace * rules.costs.of(own.kind);
        let next_pace = next.pace * rules.costs.of(next.kind);
        let [left, right] = passage.ends;
        let mut cone = match passage.link {
            Some((id, cost)) => {
                let Some(penalty) = (rules.penalty)(id) else { return 0 };
                Cone::at(right, here.cone.cost_from(left, pace) + cost + penalty)
            }
            // The cone looks back, so for it the portal's sides are swapped.
            None => here.cone.through(right, left, pace),
        };
        let enter = |towards: Vec2| match passage.link {
            Some(_) => right,
            None => portal_crossing(left, right, cone.apex.truncate(), towards),
        };
        let is_goal = passage.to == self.goal.0;
        let heads_for = self.goal.1.truncate();
        let estimate = match is_goal {
            true => Some(Estimate { point: enter(heads_for), heads_for, remaining: 0.0, hint: here.hint }),
            false => heuristic.estimate(&passage, here.hint, enter),
        };
        let Some(Estimate { point, heads_for, remaining, hint }) = estimate else { return PASSAGE_WORK };
        let mut cost = cone.cost_from(point, pace);
        let mut toll = 0.0;
        if !rules.places.is_empty() {
            toll = walk_penalty(rules.places, here.point, if passage.link.is_some() { left } else { point });
            toll += if is_goal { walk_penalty(rules.places, point, self.goal.1) } else { 0.0 };
            cost += toll;
        }
        if next_pace != pace || toll > 0.0 {
            cone = Cone::at(point, cost);
        }
        if is_goal {
            cost = cone.cost_from(self.goal.1, next_pace);
        }
        let total = cost + remaining;
        let stage = NodeStage::Open;
        let node = SearchNode {
            id: passage.to,
            parent,
            passage: index,
            point,
            heads_for,
            total,
            remaining,
            cone,
            hint,
            stage,
        };
        let position = *entry.or_insert(self.nodes.len() as u32);
        match self.nodes.get_mut(position as usize) {
            Some(old) if old.total <= total => return PASSAGE_WORK,
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        if remaining < self.nodes[self.best as usize].remaining && toll == 0.0 {
            self.best = position;
        }
        let priority = cost + heuristic.weight() * remaining;
        self.open.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(position)));
        PASSAGE_WORK
    }
}
