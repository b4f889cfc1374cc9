//! What routing needs of a graph. The navmesh is one, and so is each tier of clusters above it.

use crate::math::{Vec3, prefetch_one};
use crate::nav::mesh::link::LinkId;
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::travel::Abilities;

/// As many as a node in the open has.
pub const PREFETCHED_PASSAGES: usize = 4;

/// A polygon or a cluster.
pub type NodeId = u32;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct NodeInfo {
    /// Seconds for each unit of distance.
    pub pace: f32,
    /// The host's kind of ground.
    pub kind: u8,
}

/// A way out of a node.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Passage {
    pub to: NodeId,
    /// A portal's ends as seen going through; or a link's start, and then its end.
    pub ends: [Vec3; 2],
    pub needs: Abilities,
    /// With its cost.
    pub link: Option<(LinkId, f32)>,
}

pub trait RouteGraph {
    /// Ids are below this. Some may be unused, and have no cells and no passages.
    fn node_count(&self) -> usize;
    fn node(&self, id: NodeId) -> NodeInfo;
    fn cells(&self, id: NodeId) -> u32;
    fn passages(&self, id: NodeId) -> impl Iterator<Item = Passage>;
    /// Starts fetching a node's passages.
    fn prefetch(&self, id: NodeId);
    /// The node of each passage that leads here, with what that takes.
    fn sources(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Abilities)>;
}

impl RouteGraph for NavMesh {
    fn node_count(&self) -> usize {
        self.polygons.len()
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> NodeInfo {
        let head = self.head(id);
        NodeInfo { pace: head.pace, kind: head.kind }
    }

    fn cells(&self, id: NodeId) -> u32 {
        self.polygon(id).cells
    }

    #[inline(always)]
    fn passages(&self, id: NodeId) -> impl Iterator<Item = Passage> {
        self.exits(id).iter().map(|edge| {
            let link = edge.link.map(|id| (id, self.link(id)));
            Passage {
                to: edge.to,
                ends: [edge.left, link.map_or(edge.right, |(_, link)| link.to)],
                needs: edge.needs,
                link: link.map(|(id, link)| (id, link.cost)),
            }
        })
    }

    #[inline(always)]
    fn prefetch(&self, id: NodeId) {
        self.exits(id).iter().take(PREFETCHED_PASSAGES).for_each(prefetch_one);
    }

    fn sources(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Abilities)> {
        self.entering(id).iter().map(|edge| (self.edge(*edge).from, self.edge(*edge).needs))
    }
}

/// Labels the strongly connected components of `nodes`, which are sorted, by Kosaraju's algorithm. Only passages that the
/// default abilities allow count, and only between nodes that are `alike`. Each label is the position of a member.
pub fn strongly_connected(
    graph: &impl RouteGraph,
    nodes: &[NodeId],
    alike: impl Fn(NodeId, NodeId) -> bool,
) -> Vec<u32> {
    const UNSET: u32 = u32::MAX;
    let position = |from: usize, (to, needs): (NodeId, Abilities)| {
        nodes.binary_search(&to).ok().filter(|_| Abilities::USUAL.contains(needs) && alike(nodes[from], to))
    };
    let mut seen = vec![false; nodes.len()];
    let mut finished = Vec::with_capacity(nodes.len());
    let mut stack: Vec<(usize, bool)> = (0..nodes.len()).map(|at| (at, false)).collect();
    while let Some((at, leaving)) = stack.pop() {
        if leaving {
            finished.push(at);
        } else if !std::mem::replace(&mut seen[at], true) {
            stack.push((at, true));
            let onward = graph.passages(nodes[at]).filter_map(|passage| position(at, (passage.to, passage.needs)));
            stack.extend(onward.filter(|next| !seen[*next]).map(|next| (next, false)));
        }
    }
    let mut labels = vec![UNSET; nodes.len()];
    let mut open = Vec::new();
    for root in finished.into_iter().rev() {
        open.push(root);
        while let Some(at) = open.pop() {
            if labels[at] == UNSET {
                labels[at] = root as u32;
                open.extend(graph.sources(nodes[at]).filter_map(|source| position(at, source)));
            }
        }
    }
    labels
}
