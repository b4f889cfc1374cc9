//! Hands out the geometry itself, for building navigation.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::composite::stop_if;
use super::triangle::MeshTriangle;
use super::world::ModelQuery;
use super::{Scene, World};
use crate::level::{Contents, Plane};
use crate::math::{Bounds, Vec3};

/// A brush with up to this many sides is visited without allocating.
const USUAL_SIDES: usize = 256;

impl Scene<'_> {
    /// Visits each intact solid that has any of `mask` and whose bounds overlap `bounds`: those of the level, then those
    /// of its parts by rising key, then those of the movers that are not turned. It gives the solid's bounds and planes,
    /// in the world's coordinates. Pushing each plane out by a box's half extents gives their Minkowski sum.
    pub(crate) fn visit_solids(&self, bounds: Bounds, mask: Contents, mut visit: impl FnMut(Bounds, &[Plane])) {
        let mut spill = Vec::new();
        let mut visit_level = |world: &World, removed: &[u64]| {
            visit_brushes(world.fixed(mask, removed), Vec3::ZERO, bounds, &mut spill, &mut visit);
            let Some(meshes) = world.meshes(mask, removed) else { return };
            let mut planes = ArrayVec::new();
            let _ = meshes.within(bounds, |_, _, &corners| {
                MeshTriangle::new(corners).separating_planes(&mut planes);
                visit(Bounds::around(corners), &planes);
                Continue(())
            });
        };
        visit_level(self.world, self.removed);
        self.world.parts().within_by_key(bounds, mask, |part| visit_level(part, &[]));
        for pose in self.movers.iter().filter(|pose| pose.model != 0 && pose.angles == Vec3::ZERO) {
            if let Some(model) = self.world.model(pose.model, mask, self.removed) {
                visit_brushes(model, pose.origin, bounds, &mut spill, &mut visit);
            }
        }
    }

    /// Whether the bounds of any intact fixed solid with any of `mask` overlap `bounds`.
    pub(crate) fn any_solid(&self, bounds: Bounds, mask: Contents) -> bool {
        let has_any = |world: &World, removed: &[u64]| {
            world.fixed(mask, removed).near(bounds, |brush, _| stop_if(brush.bounds.overlaps(bounds))).is_break()
                || world
                    .meshes(mask, removed)
                    .is_some_and(|meshes| meshes.within(bounds, |_, _, _| Break(())).is_break())
        };
        has_any(self.world, self.removed)
            || self.world.parts().within(bounds, mask, |_, part| stop_if(has_any(part, &[]))).is_break()
    }
}

impl World {
    /// Visits the centroid and the area vector of each face triangle of the level's own fixed solids that has any of
    /// `mask` and is level enough. A mesh triangle may face up or down, by its winding; of a brush or facet, only the
    /// faces that look up are given.
    pub(crate) fn visit_floors(&self, mask: Contents, min_normal_z: f32, mut visit: impl FnMut(Vec3, Vec3)) {
        let least = min_normal_z.max(0.0) * min_normal_z;
        self.level().visit_triangles(
            mask,
            |normal| normal.z >= min_normal_z.max(0.0),
            #[inline(always)]
            |[a, b, c]| {
                let area = 0.5 * (b - a).cross(c - a);
                if area.z * area.z >= least * area.length_squared() && area != Vec3::ZERO {
                    visit((a + b + c) / 3.0, area);
                }
            },
        );
    }
}

/// Visits the brushes of a model whose own origin lies at `origin`. `spill` holds the planes of one with many sides.
fn visit_brushes(
    model: ModelQuery,
    origin: Vec3,
    bounds: Bounds,
    spill: &mut Vec<Plane>,
    visit: &mut impl FnMut(Bounds, &[Plane]),
) {
    let mut usual = ArrayVec::<Plane, USUAL_SIDES>::new();
    let _ = model.near(bounds.moved(-origin), |brush, sides| {
        let own = brush.bounds.moved(origin);
        if !own.overlaps(bounds) {
            return Continue(());
        }
        let moved = |plane: Plane| Plane { distance: plane.distance + plane.normal.dot(origin), ..plane };
        let planes = sides.iter().map(|side| moved(side.plane));
        if sides.len() <= USUAL_SIDES {
            usual.clear();
            usual.extend(planes);
            visit(own, &usual);
        } else {
            spill.clear();
            spill.extend(planes);
            visit(own, spill);
        }
        Continue(())
    });
}
