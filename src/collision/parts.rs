//! The worlds that have been added to a world, and their spatial index.
//!
//! New parts go into a small BVH that is built again for each. When that is full, or much of the large one has been
//! removed, the two are merged.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::World;
use super::bvh::Bvh;
use super::bvh_build::{BvhBuilder, BvhLeaf};
use super::clip::SweptBox;
use crate::level::Contents;
use crate::math::Bounds;

/// The small tree may always hold this many parts. Beside a large one it holds twice the root of that one's count.
const MIN_RECENT: usize = 16;
/// How many parts [`WorldParts::within_by_key`] sorts at a time.
const SORTED_BATCH: usize = 256;

#[derive(Clone, Debug)]
struct WorldPart {
    key: u32,
    bounds: Bounds,
    contents: Contents,
    /// `None` once it has been removed.
    world: Option<Arc<World>>,
}

#[derive(Clone, Debug, Default)]
struct PartTree {
    /// By rising key.
    parts: Vec<WorldPart>,
    /// Its root is node 0, unless there are no parts.
    bvh: Bvh,
}

impl PartTree {
    fn new(mut parts: Vec<WorldPart>) -> Self {
        parts.retain(|part| part.world.is_some());
        parts.sort_by_key(|part| part.key);
        parts.shrink_to_fit();
        let leaf = |(solid, part): (u32, &WorldPart)| BvhLeaf { solid, bounds: part.bounds, contents: part.contents };
        let mut builder = BvhBuilder::default();
        builder.add_linear_tree(&(0..).zip(&parts).map(leaf).collect::<Vec<_>>());
        Self { parts, bvh: builder.finish() }
    }

    #[inline(always)]
    fn get(&self, index: u32) -> Option<(u32, &World)> {
        let part = &self.parts[index as usize];
        Some((part.key, part.world.as_deref()?))
    }

    fn find(&self, key: u32) -> Option<&World> {
        self.parts[self.parts.binary_search_by_key(&key, |part| part.key).ok()?].world.as_deref()
    }

    /// Gives the bounds that the part had.
    fn remove(&mut self, key: u32) -> Option<Bounds> {
        let index = self.parts.binary_search_by_key(&key, |part| part.key).ok()?;
        let part = &mut self.parts[index];
        part.world.take().map(|_| part.bounds)
    }
}

#[derive(Clone, Debug)]
pub(super) struct WorldParts {
    settled: PartTree,
    recent: PartTree,
    count: usize,
    bounds: Bounds,
}

impl WorldParts {
    pub fn new() -> Self {
        Self { settled: PartTree::default(), recent: PartTree::default(), count: 0, bounds: Bounds::EMPTY }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn find(&self, key: u32) -> Option<&World> {
        self.trees().find_map(|tree| tree.find(key))
    }

    /// Replaces any part that has the same key.
    pub fn add(&mut self, key: u32, world: Arc<World>) {
        self.remove(key);
        let bounds = world.level().bounds();
        self.count += 1;
        self.bounds = self.bounds.union(bounds);
        self.recent.parts.push(WorldPart { key, bounds, contents: world.fixed_contents(), world: Some(world) });
        if self.recent.parts.len() > MIN_RECENT.max(2 * self.settled.parts.len().isqrt()) {
            self.merge();
        } else {
            self.recent = PartTree::new(std::mem::take(&mut self.recent.parts));
        }
    }

    pub fn remove(&mut self, key: u32) {
        let Some(bounds) = self.recent.remove(key).or_else(|| self.settled.remove(key)) else { return };
        self.count -= 1;
        if 2 * self.count < self.settled.parts.len() + self.recent.parts.len() {
            self.merge();
        }
        if (bounds.min.cmpeq(self.bounds.min) | bounds.max.cmpeq(self.bounds.max)).any() {
            let parts = self.trees().flat_map(|tree| &tree.parts).filter(|part| part.world.is_some());
            self.bounds = parts.fold(Bounds::EMPTY, |all, part| all.union(part.bounds));
        }
    }

    fn merge(&mut self) {
        let mut parts = std::mem::take(&mut self.settled.parts);
        parts.extend(std::mem::take(&mut self.recent).parts);
        self.settled = PartTree::new(parts);
    }

    #[inline(always)]
    fn trees(&self) -> impl Iterator<Item = &PartTree> {
        [&self.settled, &self.recent].into_iter().filter(|tree| !tree.parts.is_empty())
    }

    /// Visits at least the parts whose bounds overlap `bounds`, each with its key, in no useful order.
    #[inline(always)]
    pub fn within<'a>(
        &'a self,
        bounds: Bounds,
        mask: Contents,
        mut visit: impl FnMut(u32, &'a World) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for tree in self.trees() {
            tree.bvh.within(0, bounds, mask, |at| tree.get(at).map_or(Continue(()), |(key, part)| visit(key, part)))?;
        }
        Continue(())
    }

    /// As [`Self::within`], but by rising key, so that the order tells nothing of when each part was added.
    pub fn within_by_key(&self, bounds: Bounds, mask: Contents, mut visit: impl FnMut(&World)) {
        let mut last = None;
        loop {
            let mut lowest = ArrayVec::<(u32, &World), SORTED_BATCH>::new();
            let _ = self.within(bounds, mask, |key, part| {
                let place = lowest.partition_point(|other| other.0 < key);
                if Some(key) > last && place < SORTED_BATCH {
                    lowest.truncate(SORTED_BATCH - 1);
                    lowest.insert(place, (key, part));
                }
                Continue(())
            });
            lowest.iter().for_each(|(_, part)| visit(part));
            let Some((key, _)) = lowest.get(SORTED_BATCH - 1) else { return };
            last = Some(*key);
        }
    }

    /// Visits the parts whose bounds the sweep passes through. `visit` returns the fraction of the sweep beyond which
    /// nothing more need be visited.
    #[inline(always)]
    pub fn along(
        &self,
        swept: &SweptBox,
        mask: Contents,
        mut visit: impl FnMut(u32, &World) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        let mut limit = 1.0;
        for tree in self.trees() {
            tree.bvh.along(0, swept, mask, |at| {
                if let Some((key, part)) = tree.get(at) {
                    limit = visit(key, part)?;
                }
                Continue(limit)
            })?;
        }
        Continue(())
    }
}
