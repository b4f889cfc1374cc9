//! The broad phase: a four-wide bounding volume hierarchy (BVH) in a flat array, and its traversals.

use std::ops::ControlFlow;
use std::sync::Arc;

use arrayvec::ArrayVec;
use wide::{f32x4, i32x4};

use super::clip::{SweptBox, splat};
use crate::level::Contents;
use crate::math::{Bounds, Vec3, prefetch_one};

/// Marks a child that is a solid's index, and not a node's.
pub(super) const LEAF: u32 = 1 << 31;
/// The builder keeps every path from a root within this many nodes.
pub(super) const MAX_DEPTH: usize = 21;
/// Each level leaves at most three children waiting. A power of two, so that indexing needs no check.
const STACK: usize = 3 * MAX_DEPTH + 1;

/// The queue of a breadth-first traversal. Once it is half full the traversal goes depth first, which `STACK` bounds.
const QUEUE: usize = 2 * STACK;
/// The most solids that [`Bvh::all_along`] hands over at once.
const SOLID_BATCH: usize = 16;

/// Four children's boxes, one in each SIMD lane. It fills two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct BvhNode {
    /// By axis, the low side and then the high.
    pub limits: [[f32x4; 2]; 3],
    /// The union of the contents below each child; empty for an unused lane.
    pub contents: i32x4,
    pub children: [u32; 4],
}

impl BvhNode {
    /// A bit for each child that holds some of `mask`.
    #[inline(always)]
    fn holding(&self, mask: i32x4) -> u32 {
        !(self.contents & mask).simd_eq(i32x4::ZERO).to_bitmask()
    }
}

/// A sweep, prepared for the slab test against boxes.
struct Slabs {
    near_side: [usize; 3],
    front: [f32x4; 3],
    back: [f32x4; 3],
    inverse_travel: [f32x4; 3],
    mask: i32x4,
}

impl Slabs {
    #[inline(always)]
    fn new(swept: &SweptBox, mask: Contents) -> Self {
        let travel = swept.nonzero_travel();
        let lead = Vec3::select(travel.cmplt(Vec3::ZERO), -swept.half_extents, swept.half_extents);
        Self {
            near_side: travel.to_array().map(|step| usize::from(step < 0.0)),
            front: splat(swept.from + lead),
            back: splat(swept.from - lead),
            inverse_travel: splat(travel.recip()),
            mask: i32x4::splat(mask.bits() as i32),
        }
    }

    /// A bit for each child that the sweep enters before the fraction `limit`, and the fractions at which it does.
    #[inline(always)]
    fn cross(&self, node: &BvhNode, limit: f32) -> (u32, f32x4) {
        let Self { near_side, front, back, inverse_travel, mask } = self;
        let enters = |axis: usize| (node.limits[axis][near_side[axis] & 1] - front[axis]) * inverse_travel[axis];
        let leaves = |axis: usize| (node.limits[axis][!near_side[axis] & 1] - back[axis]) * inverse_travel[axis];
        let enter = enters(0).fast_max(enters(1)).fast_max(enters(2).fast_max(f32x4::ZERO));
        let leave = leaves(0).fast_min(leaves(1)).fast_min(leaves(2).fast_min(f32x4::splat(limit)));
        (enter.simd_le(leave).to_bitmask() & node.holding(*mask), enter)
    }
}

/// The trees of all models share one array.
#[derive(Clone, Debug, Default)]
pub(super) struct Bvh {
    pub nodes: Arc<[BvhNode]>,
}

impl Bvh {
    /// Does nothing for a leaf.
    #[inline(always)]
    fn prefetch(&self, child: u32) {
        if let Some(node) = self.nodes.get(child as usize) {
            prefetch_one(&node.limits);
            prefetch_one(&node.children);
        }
    }

    /// Visits the solids whose boxes overlap `bounds`.
    #[inline(always)]
    pub fn within(
        &self,
        root: u32,
        bounds: Bounds,
        mask: Contents,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let low = splat(bounds.min);
        let high = splat(bounds.max);
        let mask = i32x4::splat(mask.bits() as i32);
        let nodes = &*self.nodes;
        let mut stack = [0u32; STACK];
        let mut waiting = 0;
        let mut next = root;
        loop {
            if next & LEAF != 0 {
                visit(next ^ LEAF)?;
            } else {
                let node = &nodes[next as usize];
                let overlap =
                    |axis: usize| node.limits[axis][0].simd_le(high[axis]) & node.limits[axis][1].simd_ge(low[axis]);
                let mut lanes = (overlap(0) & overlap(1) & overlap(2)).to_bitmask() & node.holding(mask);
                if lanes != 0 {
                    next = node.children[take_lane(&mut lanes)];
                    while lanes != 0 {
                        stack[waiting % STACK] = node.children[take_lane(&mut lanes)];
                        waiting += 1;
                    }
                    continue;
                }
            }
            if waiting == 0 {
                return ControlFlow::Continue(());
            }
            waiting -= 1;
            next = stack[waiting % STACK];
        }
    }

    /// Visits the solids whose boxes the sweep passes through, the nearer ones first. `visit` returns the fraction of
    /// the sweep beyond which nothing more need be visited.
    #[inline(always)]
    pub fn along(
        &self,
        root: u32,
        swept: &SweptBox,
        mask: Contents,
        mut visit: impl FnMut(u32) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        let slabs = Slabs::new(swept, mask);
        let nodes = &*self.nodes;
        let mut stack = [(0u32, 0.0f32); STACK];
        let mut waiting = 0;
        let mut next = root;
        let mut limit = 1.0;
        loop {
            if next & LEAF != 0 {
                limit = visit(next ^ LEAF)?;
            } else {
                let node = &nodes[next as usize];
                let (mut lanes, enter) = slabs.cross(node, limit);
                if lanes != 0 {
                    let enter = enter.to_array();
                    let child = |lane: usize| (node.children[lane], enter[lane]);
                    let mut nearest = child(take_lane(&mut lanes));
                    while lanes != 0 {
                        let other = child(take_lane(&mut lanes));
                        (nearest, stack[waiting % STACK]) =
                            if other.1 < nearest.1 { (other, nearest) } else { (nearest, other) };
                        self.prefetch(stack[waiting % STACK].0);
                        waiting += 1;
                    }
                    next = nearest.0;
                    continue;
                }
            }
            next = loop {
                if waiting == 0 {
                    return ControlFlow::Continue(());
                }
                waiting -= 1;
                let (child, enter) = stack[waiting % STACK];
                if enter <= limit {
                    break child;
                }
            };
        }
    }

    /// Visits the same solids as [`Self::along`], in small batches and in no useful order. Where most of them must be
    /// visited anyway it is faster, since a breadth-first traversal can prefetch nodes well before it reads them.
    #[inline(always)]
    pub fn all_along(
        &self,
        root: u32,
        swept: &SweptBox,
        mask: Contents,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let slabs = Slabs::new(swept, mask);
        let mut solids = ArrayVec::<u32, SOLID_BATCH>::new();
        let mut queue = [root; QUEUE];
        let mut first = 0;
        let mut end = 1;
        while first != end {
            let at;
            (at, first, end) =
                if end - first < STACK - 3 { (first, first + 1, end) } else { (end - 1, first, end - 1) };
            let node = &self.nodes[queue[at % QUEUE] as usize];
            let (mut lanes, _) = slabs.cross(node, 1.0);
            while lanes != 0 {
                let child = node.children[take_lane(&mut lanes)];
                if child & LEAF == 0 {
                    self.prefetch(child);
                    queue[end % QUEUE] = child;
                    end += 1;
                } else {
                    solids.push(child ^ LEAF);
                }
            }
            if solids.remaining_capacity() < node.children.len() || first == end {
                visit(&solids)?;
                solids.clear();
            }
        }
        ControlFlow::Continue(())
    }
}

#[inline(always)]
fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize % 4;
    *lanes &= *lanes - 1;
    lane
}
