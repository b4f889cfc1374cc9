//! The queries against what a world has besides its own brushes: its meshes, and the parts that were added to it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::clip::SweptBox;
use super::resolve::RankedHit;
use super::{Hit, OccluderCache, Target, World};
use crate::level::Contents;

#[derive(Clone, Copy)]
pub(super) struct CompositeQuery<'a> {
    pub world: &'a World,
    pub mask: Contents,
    /// Of the world's own level. Nothing of a part is ever destroyed.
    pub removed: &'a [u64],
}

impl CompositeQuery<'_> {
    /// Sweeps against all that is fixed, the world's own brushes too. A tie goes to the world's own level, then to the
    /// part with the lowest key, then to the solid with the lowest number. The hit's `end` is left to the caller.
    #[inline(never)]
    pub fn sweep(&self, swept: &SweptBox) -> Hit {
        let mut best = RankedHit::CLEAR;
        self.sweep_level(swept, 0, &mut best);
        if self.world.has_parts() {
            let _ = self.world.parts().along(swept, self.mask, |key, part| {
                self.of_part(part).sweep_level(swept, key + 1, &mut best);
                Continue(best.limit())
            });
        }
        best.hit
    }

    fn sweep_level(&self, swept: &SweptBox, layer: u32, best: &mut RankedHit) {
        if self.world.has_fixed_brushes(self.mask) {
            best.merge(self.world.fixed(self.mask, self.removed).sweep_ranked(swept, Target::Level, layer));
        }
        if let Some(meshes) = self.world.meshes(self.mask, self.removed) {
            meshes.sweep(swept, layer, best);
        }
    }

    /// Whether a triangle or a part stops a ray: from either end, if `both_ways`. Only the world's own triangles go into
    /// the cache, since parts come and go.
    #[inline(never)]
    pub fn blocks(&self, swept: &SweptBox, both_ways: bool, occluders: &mut OccluderCache) -> bool {
        if swept.from == swept.to {
            return self.overlaps(swept);
        }
        let meshes = self.world.meshes(self.mask, self.removed);
        if let Some((solid, corners)) = meshes.and_then(|meshes| meshes.blocker(swept, both_ways)) {
            occluders.remember_triangle(solid, corners);
            return true;
        }
        let part_blocks = |part: &World| {
            let brushes = part.fixed(self.mask, &[]);
            let by_brush = if both_ways {
                brushes.blocks_cached(swept, true, &mut OccluderCache::default())
            } else {
                brushes.blocks(swept)
            };
            by_brush || part.meshes(self.mask, &[]).is_some_and(|meshes| meshes.blocker(swept, both_ways).is_some())
        };
        let visit = |_, part: &World| if part_blocks(part) { Break(()) } else { Continue(1.0) };
        self.world.parts().along(swept, self.mask, visit).is_break()
    }

    /// Whether the box touches a triangle or a part at its start.
    #[inline(never)]
    pub fn overlaps(&self, swept: &SweptBox) -> bool {
        let visit = |_, part: &World| {
            stop_if(part.fixed(self.mask, &[]).overlap(swept).is_some() || self.of_part(part).touches_mesh(swept))
        };
        self.touches_mesh(swept) || self.world.parts().within(swept.bounds(), self.mask, visit).is_break()
    }

    /// The contents of the parts' solids that hold the start of the sweep.
    #[inline(never)]
    pub fn contents(&self, swept: &SweptBox) -> Contents {
        let mut contents = Contents::empty();
        let _ = self.world.parts().within(swept.bounds(), self.mask, |_, part| {
            contents |= part.fixed(self.mask, &[]).contents(swept);
            Continue(())
        });
        contents
    }

    fn touches_mesh(&self, swept: &SweptBox) -> bool {
        self.world.meshes(self.mask, self.removed).is_some_and(|meshes| meshes.overlap(swept).is_some())
    }

    fn of_part<'a>(&self, part: &'a World) -> CompositeQuery<'a> {
        CompositeQuery { world: part, mask: self.mask, removed: &[] }
    }
}

pub(super) fn stop_if(is_found: bool) -> ControlFlow<()> {
    if is_found { Break(()) } else { Continue(()) }
}
