//! Builds a linear BVH: boxes are sorted along a Morton (Z-order) curve, and split where the highest bit of their codes
//! changes. It is many times as quick to build as by the surface area heuristic, and a little slower to search.

use arrayvec::ArrayVec;

use super::bvh::{LEAF, MAX_DEPTH};
use super::bvh_build::{BvhBuilder, BvhLeaf, must_split_evenly};
use crate::level::{Contents, MAX_SOLIDS};
use crate::math::{Bounds, Vec3};

/// A key holds an index in this many low bits, and a Morton code above them.
const INDEX_BITS: u32 = MAX_SOLIDS.ilog2();
const AXIS_BITS: u32 = (u64::BITS - INDEX_BITS) / 3;
/// Each number of half as many bits as an axis has, with two zeros put after each bit.
const SPREAD: [u32; 1 << (AXIS_BITS / 2)] = {
    let mut table = [0; _];
    let mut number = 1;
    while number < table.len() {
        table[number] = table[number / 2] << 3 | number as u32 & 1;
        number += 1;
    }
    table
};

/// A key for each of the points, which lie in `bounds`, in the curve's order.
pub(super) fn sorted_keys(bounds: Bounds, points: impl Iterator<Item = Vec3>) -> Vec<u64> {
    let scale = (1 << AXIS_BITS) as f32 / bounds.size().max_element().max(1.0);
    let spread = |offset: f32| {
        let cell = ((offset * scale) as i32).clamp(0, (1 << AXIS_BITS) - 1) as usize;
        u64::from(SPREAD[cell / SPREAD.len()]) << (3 * AXIS_BITS / 2) | u64::from(SPREAD[cell % SPREAD.len()])
    };
    let key = |(index, point): (usize, Vec3)| {
        let offset = point - bounds.min;
        (spread(offset.y) << 2 | spread(offset.x) << 1 | spread(offset.z)) << INDEX_BITS | index as u64
    };
    let mut keys: Vec<u64> = points.enumerate().map(key).collect();
    keys.sort_unstable();
    keys
}

/// Which point a key was made from.
pub(super) fn index_of(key: u64) -> u32 {
    key as u32 % (1 << INDEX_BITS)
}

/// Splits two or more sorted keys at the highest bit in which they differ.
pub(super) fn split(keys: &[u64]) -> (&[u64], &[u64]) {
    let bit = (keys[0] ^ keys[keys.len() - 1]).ilog2();
    keys.split_at(keys.partition_point(|key| key >> bit & 1 == 0))
}

impl BvhBuilder {
    /// Adds a tree, and gives its root.
    pub fn add_linear_tree(&mut self, leaves: &[BvhLeaf]) -> u32 {
        let bounds = leaves.iter().fold(Bounds::EMPTY, |all, leaf| all.union(leaf.bounds));
        let keys = sorted_keys(bounds, leaves.iter().map(|leaf| leaf.bounds.center()));
        self.build_linear_node(leaves, &keys, MAX_DEPTH).solid
    }

    /// Gives the node as its parent's child.
    fn build_linear_node(&mut self, leaves: &[BvhLeaf], keys: &[u64], levels: usize) -> BvhLeaf {
        let evenly = must_split_evenly(keys.len(), levels);
        let mut groups: ArrayVec<&[u64], 4> = [keys].into_iter().filter(|keys| !keys.is_empty()).collect();
        while !groups.is_full() {
            let divisible = (0..groups.len()).filter(|index| groups[*index].len() > 1);
            let Some(largest) = divisible.max_by_key(|index| groups[*index].len()) else { break };
            // Splitting a group that fits in one node would make two nodes of it.
            if keys.len() > 5 && groups[largest].len() <= 4 {
                break;
            }
            let group = groups[largest];
            let (low, high) = match group.len() {
                // The lowest nodes are most of the tree, so they are filled.
                count @ 5..=16 => group.split_at(count.div_ceil(8) * 4),
                count if evenly => group.split_at(count / 2),
                _ => split(group),
            };
            groups[largest] = low;
            groups.insert(largest + 1, high);
        }

        let node = self.reserve_node();
        let child = |group: &[u64]| match group {
            [only] => {
                let leaf = leaves[index_of(*only) as usize];
                BvhLeaf { solid: leaf.solid | LEAF, ..leaf }
            }
            _ => self.build_linear_node(leaves, group, levels - 1),
        };
        let children: ArrayVec<BvhLeaf, 4> = groups.into_iter().map(child).collect();
        self.fill_node(node, &children);
        BvhLeaf {
            solid: node,
            bounds: children.iter().fold(Bounds::EMPTY, |all, child| all.union(child.bounds)),
            contents: children.iter().map(|child| child.contents).collect::<Contents>(),
        }
    }
}
