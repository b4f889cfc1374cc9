//! Reachability: which parts of the navmesh a player can get to, and get back from.

use super::graph::{NodeId, RouteGraph, strongly_connected};
use crate::nav::mesh::travel::Abilities;

/// Whether a polygon can be reached from the main play area and left again, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Reachability {
    None,
    /// There, but not back.
    OneWay,
    /// There and back, with a rocket jump somewhere.
    RocketJump,
    /// There and back, with the default abilities.
    Usual,
}

/// A graph's strongly connected components, called regions, and each node's reachability.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Regions {
    region: Vec<u32>,
    reach: Vec<Reachability>,
    /// By region.
    cells: Vec<u32>,
    /// The size of the largest main play area.
    pub largest_main_cells: u32,
}

impl Regions {
    /// The main play area is the largest region that each of `starts` leads to, or with no starts the largest of all;
    /// and any region of at least `main_cells`.
    pub fn new(graph: &impl RouteGraph, starts: &[NodeId], main_cells: u32) -> Self {
        let all: Vec<NodeId> = (0..graph.node_count() as NodeId).collect();
        let region = strongly_connected(graph, &all, |_, _| true);
        let mut cells = vec![0u32; all.len()];
        for (id, region) in all.iter().zip(&region) {
            cells[*region as usize] = cells[*region as usize].saturating_add(graph.cells(*id));
        }
        let size = |id: &NodeId| cells[region[*id as usize] as usize];
        let mut starts: Vec<NodeId> = starts.iter().copied().filter(|id| (*id as usize) < all.len()).collect();
        starts.sort_by_key(|id| region[*id as usize]);
        starts.dedup_by_key(|id| region[*id as usize]);
        let main_region_of = |start: &NodeId| {
            let reached = reachable_from(graph, &[*start], Abilities::USUAL, true);
            all.iter().copied().filter(|id| reached[*id as usize]).max_by_key(size)
        };
        let mut main_regions: Vec<NodeId> = starts.iter().filter_map(main_region_of).collect();
        main_regions.extend(all.iter().copied().max_by_key(size).filter(|_| starts.is_empty()));
        main_regions.extend(all.iter().filter(|id| size(id) >= main_cells));
        starts.extend(&main_regions);
        let [usual, any] = [Abilities::USUAL, Abilities::all()].map(|with| {
            (reachable_from(graph, &main_regions, with, true), reachable_from(graph, &main_regions, with, false))
        });
        let from_start = reachable_from(graph, &starts, Abilities::all(), true);
        let reach = |id: usize| match () {
            () if usual.0[id] && usual.1[id] => Reachability::Usual,
            () if any.0[id] && any.1[id] => Reachability::RocketJump,
            () if from_start[id] => Reachability::OneWay,
            () => Reachability::None,
        };
        let largest_main_cells = main_regions.iter().map(size).max().unwrap_or(0);
        Self { reach: (0..all.len()).map(reach).collect(), region, cells, largest_main_cells }
    }

    pub fn reach(&self, node: NodeId) -> Reachability {
        self.reach.get(node as usize).copied().unwrap_or(Reachability::None)
    }

    pub fn region(&self, node: NodeId) -> u32 {
        self.region.get(node as usize).copied().unwrap_or(u32::MAX)
    }

    /// The size of a node's region.
    pub fn cells(&self, node: NodeId) -> u32 {
        self.cells.get(self.region(node) as usize).copied().unwrap_or(0)
    }

    pub fn leads(graph: &impl RouteGraph, from: NodeId, to: NodeId, abilities: Abilities) -> bool {
        (from.max(to) as usize) < graph.node_count() && reachable_from(graph, &[from], abilities, true)[to as usize]
    }
}

/// Which nodes can be reached from `starts`, or if not `forwards` can reach them.
fn reachable_from(graph: &impl RouteGraph, starts: &[NodeId], abilities: Abilities, forwards: bool) -> Vec<bool> {
    let mut reached = vec![false; graph.node_count()];
    let mut open = starts.to_vec();
    let allowed = |(id, needs): (NodeId, Abilities)| abilities.contains(needs).then_some(id);
    while let Some(id) = open.pop() {
        match std::mem::replace(&mut reached[id as usize], true) {
            true => {}
            false if forwards => open.extend(graph.passages(id).filter_map(|way| allowed((way.to, way.needs)))),
            false => open.extend(graph.sources(id).filter_map(allowed)),
        }
    }
    reached
}
