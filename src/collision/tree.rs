//! A flat bounding-box tree with four children to a node, and the two ways to walk it.

use std::ops::ControlFlow;

use wide::{f32x4, i32x4};

use super::clip::{Probe, splat};
use crate::level::Contents;
use crate::math::{Bounds, Vec3};

/// Marks a child that is a solid's index, and not a node's.
pub(super) const LEAF: u32 = 1 << 31;
/// The builder keeps every path from a root within this many nodes.
pub(super) const MAX_DEPTH: usize = 21;
/// Each level leaves at most three children waiting. A power of two, so that indexing needs no check.
const STACK: usize = 3 * MAX_DEPTH + 1;

/// Two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node {
    /// By axis, the low side and then the high.
    pub limits: [[f32x4; 2]; 3],
    /// Of everything below each child; none for a lane that is not used.
    pub contents: i32x4,
    pub children: [u32; 4],
}

impl Node {
    /// A bit for each child that holds some of `mask`.
    #[inline(always)]
    fn holding(&self, mask: i32x4) -> u32 {
        !(self.contents & mask).simd_eq(i32x4::ZERO).to_bitmask()
    }
}

/// The trees of all models share one array.
#[derive(Clone, Debug, Default)]
pub(super) struct Forest {
    pub nodes: Vec<Node>,
}

impl Forest {
    /// Visits the solids whose boxes overlap `bounds`.
    #[inline(always)]
    pub fn within(
        &self,
        root: u32,
        bounds: Bounds,
        mask: Contents,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (low, high, mask) = (splat(bounds.min), splat(bounds.max), i32x4::splat(mask.bits() as i32));
        let (mut stack, mut waiting, mut next) = ([0u32; STACK], 0, root);
        loop {
            if next & LEAF != 0 {
                visit(next ^ LEAF)?;
            } else {
                let node = &self.nodes[next as usize];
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

    /// Visits the solids whose boxes the probe passes through, the nearer ones first. `visit` says what share of the
    /// way is still of interest.
    #[inline(always)]
    pub fn along(
        &self,
        root: u32,
        probe: &Probe,
        mask: Contents,
        mut visit: impl FnMut(u32) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        // A tiny step in place of none keeps NaN out of the slab test.
        let travel = probe.to - probe.from;
        let travel = Vec3::select(travel.abs().cmplt(Vec3::splat(1e-12)), Vec3::splat(1e-12), travel);
        let lead = Vec3::select(travel.cmplt(Vec3::ZERO), -probe.reach, probe.reach);
        let near_side = travel.to_array().map(|step| usize::from(step < 0.0));
        let (front, back, pace) = (splat(probe.from + lead), splat(probe.from - lead), splat(travel.recip()));
        let mask = i32x4::splat(mask.bits() as i32);
        let (mut stack, mut waiting, mut next, mut limit) = ([(0u32, 0.0f32); STACK], 0, root, 1.0);
        loop {
            if next & LEAF != 0 {
                limit = visit(next ^ LEAF)?;
            } else {
                let node = &self.nodes[next as usize];
                let enters = |axis: usize| (node.limits[axis][near_side[axis] & 1] - front[axis]) * pace[axis];
                let leaves = |axis: usize| (node.limits[axis][!near_side[axis] & 1] - back[axis]) * pace[axis];
                let enter = enters(0).fast_max(enters(1)).fast_max(enters(2).fast_max(f32x4::ZERO));
                let leave = leaves(0).fast_min(leaves(1)).fast_min(leaves(2).fast_min(f32x4::splat(limit)));
                let mut lanes = enter.simd_le(leave).to_bitmask() & node.holding(mask);
                if lanes != 0 {
                    let enter = enter.to_array();
                    let child = |lane: usize| (node.children[lane], enter[lane]);
                    let mut nearest = child(take_lane(&mut lanes));
                    while lanes != 0 {
                        let other = child(take_lane(&mut lanes));
                        (nearest, stack[waiting % STACK]) =
                            if other.1 < nearest.1 { (other, nearest) } else { (nearest, other) };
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
}

#[inline(always)]
fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize % 4;
    *lanes &= *lanes - 1;
    lane
}
