//! Builds a BVH top down by the binned surface area heuristic (SAH): a box is hit in proportion to its area.

use arrayvec::ArrayVec;
use wide::{f32x4, i32x4};

use super::SKIN;
use super::bvh::{Bvh, BvhNode, LEAF, MAX_DEPTH};
use crate::level::Contents;
use crate::math::{Bounds, Vec3};

/// Boxes are grown by [`SKIN`], and as much again for rounding. In units.
pub(super) const MARGIN: f32 = 2.0 * SKIN;
/// Most queries are about as large as a player, so even a tiny box is met as often as one of this size. In units.
const QUERY_SIZE: f32 = 32.0;
/// Split positions tried along each axis.
const BINS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct BvhLeaf {
    pub solid: u32,
    pub bounds: Bounds,
    pub contents: Contents,
}

fn bounds_of(leaves: &[BvhLeaf]) -> Bounds {
    leaves.iter().fold(Bounds::EMPTY, |all, leaf| all.union(leaf.bounds))
}

fn area(bounds: Bounds) -> f32 {
    let size = bounds.size() + QUERY_SIZE;
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Whether only median splits can still finish a tree within `levels` more nodes of depth.
pub(super) fn must_split_evenly(leaves: usize, levels: usize) -> bool {
    leaves as u64 > 1 << (2 * (levels - 1))
}

#[derive(Default)]
pub(super) struct BvhBuilder {
    nodes: Vec<BvhNode>,
}

impl BvhBuilder {
    pub fn finish(self) -> Bvh {
        Bvh { nodes: self.nodes.into() }
    }

    /// Adds a tree, and gives its root.
    pub fn add_tree(&mut self, leaves: &mut [BvhLeaf]) -> u32 {
        self.build_node(leaves, MAX_DEPTH)
    }

    fn build_node(&mut self, leaves: &mut [BvhLeaf], levels: usize) -> u32 {
        let evenly = must_split_evenly(leaves.len(), levels);
        let mut groups: ArrayVec<(Bounds, &mut [BvhLeaf]), 4> = ArrayVec::new();
        if !leaves.is_empty() {
            groups.push((bounds_of(leaves), leaves));
        }
        while !groups.is_full() {
            let weight = |index: &usize| if evenly { groups[*index].1.len() as f32 } else { area(groups[*index].0) };
            let divisible = (0..groups.len()).filter(|index| groups[*index].1.len() > 1);
            let Some(heaviest) = divisible.max_by(|a, b| weight(a).total_cmp(&weight(b))) else { break };
            let (bounds, group) = groups.remove(heaviest);
            let cut = if evenly { None } else { sah_split(group) }.unwrap_or_else(|| median_split(group, bounds));
            let (low, high) = group.split_at_mut(cut);
            groups.extend([(bounds_of(low), low), (bounds_of(high), high)]);
        }

        let node = self.reserve_node();
        let child = |(bounds, group): (Bounds, &mut [BvhLeaf])| BvhLeaf {
            contents: group.iter().map(|leaf| leaf.contents).collect(),
            solid: if let [only] = group { only.solid | LEAF } else { self.build_node(group, levels - 1) },
            bounds,
        };
        let children: ArrayVec<BvhLeaf, 4> = groups.into_iter().map(child).collect();
        self.fill_node(node, &children);
        node
    }

    /// A node comes before its children in the array, but is filled after them.
    pub fn reserve_node(&mut self) -> u32 {
        self.nodes.push(BvhNode { limits: [[f32x4::ZERO; 2]; 3], contents: i32x4::ZERO, children: [0; 4] });
        self.nodes.len() as u32 - 1
    }

    /// Each child's `solid` is a node's index, or a solid's with [`LEAF`].
    pub fn fill_node(&mut self, node: u32, lanes: &[BvhLeaf]) {
        let mut boxes = [Bounds::POINT; 4];
        let mut contents = [0; 4];
        let mut children = [0; 4];
        for (lane, child) in lanes.iter().enumerate() {
            boxes[lane] = child.bounds.grown(Vec3::splat(MARGIN));
            contents[lane] = child.contents.bits() as i32;
            children[lane] = child.solid;
        }
        let limits =
            [0, 1, 2].map(|axis| [boxes.map(|b| b.min[axis]), boxes.map(|b| b.max[axis])].map(f32x4::from_array));
        self.nodes[node as usize] = BvhNode { limits, contents: i32x4::from_array(contents), children };
    }
}

fn median_split(leaves: &mut [BvhLeaf], bounds: Bounds) -> usize {
    let axis = bounds.size().max_position();
    leaves.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
    leaves.len() / 2
}

/// Partitions the leaves at the cheapest split, and says how many go before it; `None` if all have the same centre.
fn sah_split(leaves: &mut [BvhLeaf]) -> Option<usize> {
    let centers = Bounds::around(leaves.iter().map(|leaf| leaf.bounds.center()));
    let scale = BINS as f32 / centers.size().max(Vec3::splat(1e-6));
    let bin_of = |leaf: &BvhLeaf, axis: usize| {
        (((leaf.bounds.center()[axis] - centers.min[axis]) * scale[axis]) as usize).min(BINS - 1)
    };
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut best = None;
    for axis in 0..3 {
        let mut bins = [(Bounds::EMPTY, 0); BINS];
        for leaf in &*leaves {
            let bin = &mut bins[bin_of(leaf, axis)];
            *bin = join(*bin, (leaf.bounds, 1));
        }
        let used: ArrayVec<usize, BINS> = (0..BINS).filter(|bin| bins[*bin].1 > 0).collect();
        let mut above = bins;
        used.windows(2).rev().for_each(|pair| above[pair[0]] = join(bins[pair[0]], above[pair[1]]));
        let mut below = (Bounds::EMPTY, 0);
        for pair in used.windows(2) {
            below = join(below, bins[pair[0]]);
            let cost = area(below.0) * below.1 as f32 + area(above[pair[1]].0) * above[pair[1]].1 as f32;
            if best.is_none_or(|(least, _, _)| cost < least) {
                best = Some((cost, axis, pair[0]));
            }
        }
    }
    let (_, axis, last_below) = best?;
    let mut cut = 0;
    for index in 0..leaves.len() {
        if bin_of(&leaves[index], axis) <= last_below {
            leaves.swap(cut, index);
            cut += 1;
        }
    }
    Some(cut)
}
