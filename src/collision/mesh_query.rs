//! The queries against one level's fixed meshes and height fields.

use std::ops::ControlFlow::{self, Break, Continue};

use wide::f32x4;

use super::bvh_build::MARGIN;
use super::clip::{ClipResult, SweptBox};
use super::resolve::RankedHit;
use super::triangle::{MeshTriangle, limits, wide};
use super::triangle_tree::{GROUP_SIZE, TriangleTree};
use super::{Hit, Target, is_intact};
use crate::level::{Contents, TriangleMesh};
use crate::math::{Bounds, Vec3};

/// The triangles that a query should notice.
#[derive(Clone, Copy)]
pub(super) struct MeshQuery<'a> {
    pub tree: &'a TriangleTree,
    pub meshes: &'a [TriangleMesh],
    pub mask: Contents,
    pub removed: &'a [u64],
}

/// A sweep, prepared for the slab test against one triangle's bounds at a time.
struct TriangleSlabs {
    from: f32x4,
    reach: f32x4,
    inverse_travel: f32x4,
}

impl TriangleSlabs {
    #[inline(always)]
    fn new(swept: &SweptBox) -> Self {
        let reach = wide(swept.half_extents + MARGIN);
        Self { from: wide(swept.from), reach, inverse_travel: wide(swept.nonzero_travel().recip()) }
    }

    #[inline(always)]
    fn cross(&self, corners: [Vec3; 3]) -> bool {
        let (low, high) = limits(corners);
        let at_low = (low - self.reach - self.from) * self.inverse_travel;
        let at_high = (high + self.reach - self.from) * self.inverse_travel;
        // The fourth lane, which is zero in both, becomes the sweep's own start and end.
        let enter = at_low.fast_min(at_high);
        let [x, y, z, _] = at_low.fast_max(at_high).to_array();
        let leave = f32x4::splat(x).fast_min(f32x4::splat(y)).fast_min(f32x4::splat(z).fast_min(f32x4::ONE));
        enter.simd_le(leave).all()
    }
}

/// The solids' numbers and the corners of some triangles of one group.
type GroupTriangles = [(u32, [Vec3; 3]); GROUP_SIZE];

impl<'a> MeshQuery<'a> {
    /// Visits the intact triangles of a group that are near. They are picked first and without branches, so that their
    /// cache misses overlap.
    #[inline(always)]
    fn visit_near(
        &self,
        group: u32,
        near: &mut GroupTriangles,
        is_near: impl Fn([Vec3; 3]) -> bool,
        mut visit: impl FnMut(&'a TriangleMesh, u32, &[Vec3; 3]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut count = 0;
        let mesh = self.tree.visit_group(
            self.meshes,
            group,
            #[inline(always)]
            |solid, corners| {
                near[count % GROUP_SIZE] = (solid, corners);
                count += usize::from(is_near(corners));
            },
        );
        for (solid, corners) in &near[..count] {
            if is_intact(self.removed, *solid) {
                visit(mesh, *solid, corners)?;
            }
        }
        Continue(())
    }

    /// Visits the triangles whose bounds overlap `bounds`, each with its mesh and its solid's number.
    #[inline(always)]
    pub fn within(
        &self,
        bounds: Bounds,
        mut visit: impl FnMut(&'a TriangleMesh, u32, &[Vec3; 3]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let min = wide(bounds.min);
        let max = wide(bounds.max);
        let overlaps = |corners| {
            let (low, high) = limits(corners);
            (low.simd_le(max) & high.simd_ge(min)).all()
        };
        let mut near = GroupTriangles::default();
        self.tree.bvh.within(0, bounds, self.mask, |group| self.visit_near(group, &mut near, overlaps, &mut visit))
    }

    /// Visits the triangles whose bounds the sweep passes through, the nearer groups first. `visit` returns the fraction
    /// of the sweep beyond which nothing more need be visited.
    #[inline(always)]
    fn along(
        &self,
        swept: &SweptBox,
        mut limit: f32,
        mut visit: impl FnMut(&'a TriangleMesh, u32, &[Vec3; 3]) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        let slabs = TriangleSlabs::new(swept);
        let mut near = GroupTriangles::default();
        self.tree.bvh.along(0, swept, self.mask, |group| {
            self.visit_near(
                group,
                &mut near,
                |corners| slabs.cross(corners),
                |mesh, solid, corners| {
                    limit = visit(mesh, solid, corners)?;
                    Continue(())
                },
            )?;
            Continue(limit)
        })
    }

    /// Merges what the triangles do to a sweep into `best`. `layer` ranks them against other levels' solids.
    pub fn sweep(&self, swept: &SweptBox, layer: u32, best: &mut RankedHit) {
        if swept.from == swept.to {
            if let Some((mesh, solid)) = self.overlap(swept) {
                best.merge(RankedHit::new(Hit::all_solid(mesh.contents, Target::Level), 0.0, layer, solid));
            }
            return;
        }
        let limit = best.limit();
        let mut visit = |mesh, solid, corners: &[Vec3; 3]| {
            Self::sweep_triangle(swept, mesh, corners, (layer, solid), best);
            best.limit()
        };
        let _ = if swept.is_short() {
            self.within(swept.bounds().grown(Vec3::splat(MARGIN)), |mesh, solid, corners| {
                visit(mesh, solid, corners);
                Continue(())
            })
        } else {
            self.along(swept, limit, |mesh, solid, corners| Continue(visit(mesh, solid, corners)))
        };
    }

    #[inline(never)]
    fn sweep_triangle(
        swept: &SweptBox,
        mesh: &TriangleMesh,
        corners: &[Vec3; 3],
        (layer, solid): (u32, u32),
        best: &mut RankedHit,
    ) {
        let TriangleMesh { contents, surface, .. } = *mesh;
        let target = Target::Level;
        let Some(contact) = MeshTriangle::new(*corners).test(swept, best.limit_for(layer, solid)) else { return };
        match contact {
            (ClipResult::Clear, _) => {}
            (ClipResult::StartSolid, _) => best.hit.start_solid = true,
            (ClipResult::AllSolid, _) => {
                best.merge(RankedHit::new(Hit::all_solid(contents, target), 0.0, layer, solid))
            }
            (ClipResult::Stops { order, fraction, .. }, normal) => {
                let hit = Hit { fraction, normal, surface, contents, target, ..Hit::clear(Vec3::ZERO) };
                best.merge(RankedHit::new(hit, order, layer, solid));
            }
        }
    }

    /// The number and corners of any triangle that stops a ray of some length: from either end, if `both_ways`.
    pub fn blocker(&self, swept: &SweptBox, both_ways: bool) -> Option<(u32, [Vec3; 3])> {
        let mut found = None;
        let _ = self.along(swept, 1.0, |_, solid, &corners| {
            if !triangle_blocks(corners, swept, both_ways) {
                return Continue(1.0);
            }
            found = Some((solid, corners));
            Break(())
        });
        found
    }

    /// Any triangle that the box touches at its start: its mesh, and its solid's number.
    pub fn overlap(&self, swept: &SweptBox) -> Option<(&'a TriangleMesh, u32)> {
        let mut found = None;
        let _ = self.within(swept.bounds().grown(Vec3::splat(MARGIN)), |mesh, solid, &corners| {
            if !MeshTriangle::new(corners).touches(swept) {
                return Continue(());
            }
            found = Some((mesh, solid));
            Break(())
        });
        found
    }
}

/// Whether a triangle stops a ray of some length: from either end, if `both_ways`.
#[inline(never)]
pub(super) fn triangle_blocks(corners: [Vec3; 3], swept: &SweptBox, both_ways: bool) -> bool {
    let triangle = MeshTriangle::new(corners);
    let stops = |ray| triangle.raycast(ray).is_some();
    stops(swept) || (both_ways && stops(&swept.reversed()))
}
