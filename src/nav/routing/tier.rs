//! One tier of the hierarchy. The graph below is cut into square blocks, and each strongly connected piece of a block, of
//! one kind of ground, is a *cluster*. A change redoes only the blocks that it touches.

use std::collections::BTreeMap;

use super::graph::{NodeId, NodeInfo, PREFETCHED_PASSAGES, Passage, RouteGraph, strongly_connected};
use crate::math::{Vec2, prefetch_one};
use crate::nav::mesh::cell::NONE;
use crate::nav::mesh::tile::TileKey;
use crate::nav::mesh::travel::Abilities;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct NodeCluster {
    block: TileKey,
    info: NodeInfo,
    cells: u32,
    members: Vec<NodeId>,
    /// All the portals from one cluster straight across to another are merged into one.
    passages: Vec<Passage>,
    sources: Vec<(NodeId, Abilities)>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ClusterTier {
    /// By the node below; `NONE` for one that is unused.
    cluster_of: Vec<NodeId>,
    clusters: Vec<NodeCluster>,
    vacant: Vec<NodeId>,
    by_block: BTreeMap<TileKey, Vec<NodeId>>,
}

/// A block is 4 by 4 tiles, or blocks of the tier below. The offset puts a small level round the origin in one block.
pub fn block_above(key: TileKey) -> TileKey {
    TileKey { x: (key.x + 2) >> 2, y: (key.y + 2) >> 2 }
}

impl ClusterTier {
    #[inline]
    pub fn cluster_of(&self, node: NodeId) -> NodeId {
        self.cluster_of.get(node as usize).copied().unwrap_or(NONE)
    }

    /// `None` for an id that is not in use.
    #[inline]
    pub fn block_of(&self, cluster: NodeId) -> Option<TileKey> {
        self.clusters.get(cluster as usize).filter(|cluster| !cluster.members.is_empty()).map(|cluster| cluster.block)
    }

    /// Catches up with the graph below. `touched` are its nodes that are new, gone, or have other passages, and
    /// `place` gives the tile or block of one that is in use. Returns the same list for this tier, and adds to `work`.
    pub fn update(
        &mut self,
        below: &impl RouteGraph,
        place: impl Fn(NodeId) -> Option<TileKey>,
        touched: &[NodeId],
        work: &mut usize,
    ) -> Vec<NodeId> {
        self.cluster_of.resize(below.node_count(), NONE);
        let mut blocks: BTreeMap<TileKey, Vec<NodeId>> = BTreeMap::new();
        for &node in touched {
            if let Some(block) = self.block_of(self.cluster_of(node)) {
                blocks.entry(block).or_default();
            }
            if let Some(key) = place(node) {
                blocks.entry(block_above(key)).or_default().push(node);
            }
        }
        let mut changed = Vec::new();
        let mut dissolved = Vec::new();
        for (block, nodes) in &mut blocks {
            for id in self.by_block.remove(block).unwrap_or_default() {
                let cluster = &mut self.clusters[id as usize];
                cluster.cells = 0;
                changed.extend(cluster.sources.iter().map(|(source, _)| *source));
                for node in std::mem::take(&mut cluster.members) {
                    self.cluster_of[node as usize] = NONE;
                    nodes.extend(place(node).filter(|key| block_above(*key) == *block).map(|_| node));
                }
                dissolved.push(id);
            }
        }
        for (block, mut nodes) in blocks {
            nodes.sort_unstable();
            nodes.dedup();
            *work += nodes.len();
            changed.extend(self.form_clusters(below, block, &nodes));
        }
        changed.extend(&dissolved);
        changed.sort_unstable();
        changed.dedup();
        for &id in &changed {
            *work += self.clusters[id as usize].members.len();
            self.connect(below, id);
        }
        // Not before, so that in this update an id means one cluster.
        self.vacant.append(&mut dissolved);
        changed
    }

    fn form_clusters(&mut self, below: &impl RouteGraph, block: TileKey, nodes: &[NodeId]) -> Vec<NodeId> {
        let labels = strongly_connected(below, nodes, |one, other| below.node(one).kind == below.node(other).kind);
        let mut id_of_label = vec![NONE; nodes.len()];
        let mut ids = Vec::new();
        for (&node, label) in nodes.iter().zip(labels) {
            let info = below.node(node);
            let id = &mut id_of_label[label as usize];
            if *id == NONE {
                let empty = NodeCluster {
                    block,
                    info,
                    cells: 0,
                    members: Vec::new(),
                    passages: Vec::new(),
                    sources: Vec::new(),
                };
                *id = self.vacant.pop().unwrap_or(self.clusters.len() as NodeId);
                match self.clusters.get_mut(*id as usize) {
                    Some(vacant) => *vacant = empty,
                    None => self.clusters.push(empty),
                }
                ids.push(*id);
            }
            let cluster = &mut self.clusters[*id as usize];
            cluster.members.push(node);
            cluster.cells = cluster.cells.saturating_add(below.cells(node));
            cluster.info.pace = cluster.info.pace.min(info.pace);
            self.cluster_of[node as usize] = *id;
        }
        if !ids.is_empty() {
            self.by_block.insert(block, ids.clone());
        }
        ids
    }

    /// Works out a cluster's passages afresh.
    fn connect(&mut self, below: &impl RouteGraph, id: NodeId) {
        for old in std::mem::take(&mut self.clusters[id as usize].passages) {
            self.clusters[old.to as usize].sources.retain(|(source, _)| *source != id);
        }
        let cluster = &self.clusters[id as usize];
        let mut leaving: Vec<(MergeKey, Passage)> = Vec::new();
        for passage in cluster.members.iter().flat_map(|member| below.passages(*member)) {
            let to = self.cluster_of(passage.to);
            if let Some(block) = self.block_of(to).filter(|_| to != id) {
                let heading = heading(&passage, cluster.block, block);
                leaving.push(((to, passage.needs.bits(), heading), Passage { to, ..passage }));
            }
        }
        leaving.sort_by_key(|(key, _)| *key);
        let passages: Vec<Passage> = leaving.chunk_by(|a, b| a.0 == b.0).map(merged).collect();
        passages.iter().for_each(|passage| self.clusters[passage.to as usize].sources.push((id, passage.needs)));
        self.clusters[id as usize].passages = passages;
    }
}

/// Passages become one if they have the same destination, needs and heading.
type MergeKey = (NodeId, u16, [i8; 2]);

/// The axis along which a portal is crossed, or zero for a link.
fn heading(passage: &Passage, from: TileKey, to: TileKey) -> [i8; 2] {
    let forward = -(passage.ends[0] - passage.ends[1]).truncate().perp();
    match () {
        () if passage.link.is_some() => [0; 2],
        () if from != to => [to.x - from.x, to.y - from.y].map(|offset| offset.signum() as i8),
        () if forward.x.abs() > forward.y.abs() => [forward.x.signum() as i8, 0],
        () => [0, forward.y.signum() as i8],
    }
}

/// One passage for several with the same heading: the cheapest link, or a portal that spans all the portals.
fn merged(passages: &[(MergeKey, Passage)]) -> Passage {
    let ((.., heading), mut merged) = passages[0];
    let leftward = Vec2::from(heading.map(f32::from)).perp().extend(0.0);
    for (_, passage) in &passages[1..] {
        match passage.link.zip(merged.link) {
            Some(((_, cost), (_, least))) if cost < least => merged = *passage,
            Some(_) => {}
            None => {
                for (end, outward) in [(0, leftward), (1, -leftward)] {
                    if (passage.ends[end] - merged.ends[end]).dot(outward) > 0.0 {
                        merged.ends[end] = passage.ends[end];
                    }
                }
            }
        }
    }
    merged
}

impl RouteGraph for ClusterTier {
    fn node_count(&self) -> usize {
        self.clusters.len()
    }

    #[inline]
    fn node(&self, id: NodeId) -> NodeInfo {
        self.clusters[id as usize].info
    }

    fn cells(&self, id: NodeId) -> u32 {
        self.clusters[id as usize].cells
    }

    #[inline]
    fn passages(&self, id: NodeId) -> impl Iterator<Item = Passage> {
        self.clusters[id as usize].passages.iter().copied()
    }

    #[inline]
    fn prefetch(&self, id: NodeId) {
        self.clusters[id as usize].passages.iter().take(PREFETCHED_PASSAGES).for_each(prefetch_one);
    }

    fn sources(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Abilities)> {
        self.clusters[id as usize].sources.iter().copied()
    }
}
