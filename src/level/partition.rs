//! A compiled map's binary space partition (BSP tree). Collision uses a BVH, and walks this tree only to break ties
//! between solids in the order that the engine would.

use std::ops::{ControlFlow, Range};

use super::{Plane, SKIN, SolidRange};
use crate::math::Vec3;

/// Keeps a walk of the tree within any thread's stack. Real maps stay under a tenth of this.
pub(super) const MAX_DEPTH: usize = 1024;
/// How far beyond a box's extent the engine still looks across a splitting plane. In units.
const LEEWAY: f32 = 1.0;
/// The extent that the engine assumes for any box at a plane that is not axis-aligned. In units.
const SLANTED_EXTENT: f32 = 2048.0;

/// An inner node of the tree.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Split {
    pub plane: Plane,
    /// Front and back: an index into `splits`, or the bitwise complement of one into `cells`.
    pub children: [i32; 2],
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Partition {
    pub(super) splits: Vec<Split>,
    /// The leaves. Each has two ranges of `members`: its brushes, and then its patches.
    pub(super) cells: Vec<[Range<usize>; 2]>,
    /// The solids that each listed brush or patch became.
    pub(super) members: Vec<SolidRange>,
    /// Solids from this index on were added after the map was read, and are in no leaf.
    pub solid_count: u32,
}

/// Part of a sweep: the fraction and the position at which it starts, and at which it ends.
type Segment = [(f32, Vec3); 2];

impl Partition {
    /// Whether it is a tree of bounded depth, whose every index points at something.
    pub(super) fn is_valid(&self, solids: usize) -> bool {
        let mut depths = vec![0; self.splits.len()];
        let mut descends = |parent: usize, child: i32| match usize::try_from(child) {
            Ok(child) if child > parent && depths.get(child) == Some(&0) => {
                depths[child] = depths[parent] + 1;
                depths[child] < MAX_DEPTH
            }
            Ok(_) => false,
            Err(_) => (!child as usize) < self.cells.len(),
        };
        let mut splits = self.splits.iter().enumerate();
        splits.all(|(at, split)| split.plane.is_valid() && split.children.iter().all(|child| descends(at, *child)))
            && self.cells.iter().flatten().all(|span| self.members.get(span.clone()).is_some())
            && self.members.iter().all(|members| members.start <= members.end && members.end <= self.solid_count)
            && self.solid_count as usize <= solids
    }

    /// Visits the solids of the leaves that a swept box passes, in the engine's order. `visit` returns the fraction of
    /// the sweep beyond which nothing more need be visited.
    pub fn walk(
        &self,
        from: Vec3,
        to: Vec3,
        half_extents: Vec3,
        visit: &mut impl FnMut(&SolidRange) -> ControlFlow<(), f32>,
    ) {
        if !self.splits.is_empty() {
            let _ = self.descend(0, [(0.0, from), (1.0, to)], half_extents, &mut 1.0, visit);
        }
    }

    fn descend(
        &self,
        mut index: i32,
        mut segment: Segment,
        half_extents: Vec3,
        limit: &mut f32,
        visit: &mut impl FnMut(&SolidRange) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        while segment[0].0 < *limit {
            let Ok(split) = usize::try_from(index) else {
                for member in self.cells[!index as usize].iter().flat_map(|span| &self.members[span.clone()]) {
                    *limit = visit(member)?;
                }
                break;
            };
            let Split { plane, children } = &self.splits[split];
            let [start, end] = segment.map(|(_, point)| plane.height(point));
            let follows_axis = plane.normal.max_element() == 1.0;
            let across = if follows_axis || half_extents == Vec3::ZERO {
                half_extents.dot(plane.normal)
            } else {
                SLANTED_EXTENT
            };
            if start.min(end) >= across + LEEWAY {
                index = children[0];
            } else if start.max(end) < -across - LEEWAY {
                index = children[1];
            } else {
                // The segments on the two sides overlap by the box's extent.
                let point_at = |height: f32| {
                    let fraction = ((start - height) / (start - end)).clamp(0.0, 1.0);
                    let [(early, from), (late, to)] = segment;
                    (early + (late - early) * fraction, from + (to - from) * fraction)
                };
                let (first, leaves_first, enters_second) = match start.total_cmp(&end) {
                    _ if start == end => (0, segment[1], segment[0]),
                    std::cmp::Ordering::Less => (1, point_at(across - SKIN), point_at(-across - SKIN)),
                    _ => (0, point_at(-across - SKIN), point_at(across + SKIN)),
                };
                self.descend(children[first], [segment[0], leaves_first], half_extents, limit, visit)?;
                index = children[1 - first];
                segment = [enters_second, segment[1]];
            }
        }
        ControlFlow::Continue(())
    }
}
