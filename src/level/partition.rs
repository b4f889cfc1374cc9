//! A compiled map's own division of space, kept only for the order in which its engine meets solids.

use std::ops::{ControlFlow, Range};

use super::{Plane, SKIN, SolidRange};
use crate::math::Vec3;

/// Keeps a walk of the tree within any thread's stack. Real maps stay under a tenth of this.
pub(super) const MAX_DEPTH: usize = 1024;
/// How far beyond a box's reach the engine still looks across a split. In units.
const LEEWAY: f32 = 1.0;
/// The reach that it allows any box across a split that does not follow an axis. In units.
const SLANTED_REACH: f32 = 2048.0;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Split {
    pub plane: Plane,
    /// In front and behind: a split's index, or the complement of a cell's.
    pub children: [i32; 2],
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Partition {
    pub(super) splits: Vec<Split>,
    /// Each cell's spans of `members`: its brushes, and then its curves.
    pub(super) cells: Vec<[Range<usize>; 2]>,
    pub(super) members: Vec<SolidRange>,
    /// Solids from this index on were added later, and are in no cell.
    pub solid_count: u32,
}

/// A stretch of a sweep: the share of the whole way, and the place, at which it starts and ends.
type Stretch = [(f32, Vec3); 2];

impl Partition {
    /// Whether it is a tree of bounded depth, whose every index points at something.
    pub(super) fn is_sound(&self, solids: usize) -> bool {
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
        splits.all(|(at, split)| split.plane.is_sound() && split.children.iter().all(|child| descends(at, *child)))
            && self.cells.iter().flatten().all(|span| self.members.get(span.clone()).is_some())
            && self.members.iter().all(|members| members.start <= members.end && members.end <= self.solid_count)
            && self.solid_count as usize <= solids
    }

    /// Visits the members of the cells that a moving box passes, in the engine's order. `visit` says what share of the
    /// way is still of interest.
    pub fn walk(&self, from: Vec3, to: Vec3, reach: Vec3, visit: &mut impl FnMut(&SolidRange) -> ControlFlow<(), f32>) {
        if !self.splits.is_empty() {
            let _ = self.descend(0, [(0.0, from), (1.0, to)], reach, &mut 1.0, visit);
        }
    }

    fn descend(
        &self,
        mut index: i32,
        mut stretch: Stretch,
        reach: Vec3,
        limit: &mut f32,
        visit: &mut impl FnMut(&SolidRange) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        while stretch[0].0 < *limit {
            let Ok(split) = usize::try_from(index) else {
                for member in self.cells[!index as usize].iter().flat_map(|span| &self.members[span.clone()]) {
                    *limit = visit(member)?;
                }
                break;
            };
            let Split { plane, children } = &self.splits[split];
            let [start, end] = stretch.map(|(_, point)| plane.height(point));
            let follows_axis = plane.normal.max_element() == 1.0;
            let across = if follows_axis || reach == Vec3::ZERO { reach.dot(plane.normal) } else { SLANTED_REACH };
            if start.min(end) >= across + LEEWAY {
                index = children[0];
            } else if start.max(end) < -across - LEEWAY {
                index = children[1];
            } else {
                // The two sides' stretches overlap by the box's reach.
                let point_at = |height: f32| {
                    let share = ((start - height) / (start - end)).clamp(0.0, 1.0);
                    let [(early, from), (late, to)] = stretch;
                    (early + (late - early) * share, from + (to - from) * share)
                };
                let (first, leaves_first, enters_second) = match start.total_cmp(&end) {
                    _ if start == end => (0, stretch[1], stretch[0]),
                    std::cmp::Ordering::Less => (1, point_at(across - SKIN), point_at(-across - SKIN)),
                    _ => (0, point_at(-across - SKIN), point_at(across + SKIN)),
                };
                self.descend(children[first], [stretch[0], leaves_first], reach, limit, visit)?;
                index = children[1 - first];
                stretch = [enters_second, stretch[1]];
            }
        }
        ControlFlow::Continue(())
    }
}
