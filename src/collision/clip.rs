//! The narrow phase: one swept box against one solid, four planes at a time with SIMD.
//!
//! Each plane is pushed out by the box's half extents (a Minkowski sum), which leaves a segment to clip against a
//! convex region (Cyrus-Beck). Only single additions, multiplications, divisions and comparisons are used, so every
//! lane holds the bits that scalar code would.

use wide::f32x4;

use super::SKIN;
use crate::level::{Plane, Shape};
use crate::math::{Bounds, Vec3};

/// How far beyond its edges a mesh triangle stops a ray, so that none slips through a seam. In units.
pub(super) const SEAM: f32 = 0.02;
/// How many of a triangle's first sides are its faces.
const TRIANGLE_FACES: usize = 2;
/// A sweep shorter than this gains nothing from a front-to-back traversal. In units.
const SHORT_SWEEP: f32 = 96.0;
/// A plane that everything is behind.
const SPARE: Plane = Plane { normal: Vec3::ZERO, distance: 1e30 };

/// Four planes, one in each SIMD lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct PlaneQuad {
    pub normal: [f32x4; 3],
    pub distance: f32x4,
}

impl PlaneQuad {
    /// From one to four planes. Spare lanes get a plane that everything is behind.
    #[inline(always)]
    pub fn new(planes: &[Plane]) -> Self {
        let plane = |lane: usize| planes.get(lane).copied().unwrap_or(SPARE);
        let [a, b, c, d] = [plane(0), plane(1), plane(2), plane(3)];
        let normal = |axis: usize| f32x4::from_array([a.normal[axis], b.normal[axis], c.normal[axis], d.normal[axis]]);
        Self {
            normal: [normal(0), normal(1), normal(2)],
            distance: f32x4::from_array([a.distance, b.distance, c.distance, d.distance]),
        }
    }

    #[inline(always)]
    pub fn plane(&self, lane: usize) -> Plane {
        let [x, y, z] = &self.normal;
        let normal = Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane]);
        Plane { normal, distance: self.distance.as_array()[lane] }
    }

    /// The signed distance from each plane of a box with this centre and these half extents.
    ///
    /// A player at rest is exactly [`SKIN`] from a wall, so the last bit here decides whether it touches. The sums are
    /// grouped, for brushes and for facets, in the ways that reproduce ioquake3's x86-64 build bit for bit.
    #[inline(always)]
    fn signed_distance(&self, shape: Shape, center: &[f32x4; 3], half_extents: &[f32x4; 3]) -> f32x4 {
        let [x, y, z] = self.normal;
        let pushed_out =
            (half_extents[0] * x.abs() + half_extents[1] * y.abs()) + (half_extents[2] * z.abs() + self.distance);
        let horizontal = center[0] * x + center[1] * y;
        let vertical = center[2] * z;
        if shape == Shape::Facet { (horizontal + vertical) - pushed_out } else { horizontal + (vertical - pushed_out) }
    }
}

/// What one solid does to a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClipResult {
    Clear,
    /// The sweep starts inside the solid and leaves it.
    StartSolid,
    /// The sweep starts and ends inside the solid.
    AllSolid,
    /// The solid stops the sweep. Of two solids, the one with the lower `order` is hit first. That differs from
    /// `fraction` only for a ray against a facet or triangle, which can stop `SKIN` above the plane long before it
    /// crosses it.
    Stops {
        order: f32,
        fraction: f32,
        side: usize,
    },
}

/// An axis-aligned box whose centre moves along a segment. With no extents, it is a ray.
pub(super) struct SweptBox {
    pub from: Vec3,
    pub to: Vec3,
    pub half_extents: Vec3,
    pub is_ray: bool,
    wide_from: [f32x4; 3],
    wide_to: [f32x4; 3],
    wide_half_extents: [f32x4; 3],
}

#[inline(always)]
pub(super) fn splat(vector: Vec3) -> [f32x4; 3] {
    [f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)]
}

impl SweptBox {
    #[inline(always)]
    pub fn new(from: Vec3, to: Vec3, half_extents: Vec3) -> Self {
        let is_ray = half_extents == Vec3::ZERO;
        Self {
            from,
            to,
            half_extents,
            is_ray,
            wide_from: splat(from),
            wide_to: splat(to),
            wide_half_extents: splat(half_extents),
        }
    }

    #[inline(always)]
    pub fn reversed(&self) -> Self {
        Self::new(self.to, self.from, self.half_extents)
    }

    #[inline(always)]
    pub fn is_short(&self) -> bool {
        self.from.distance_squared(self.to) < SHORT_SWEEP * SHORT_SWEEP
    }

    /// From start to end, with a tiny step in place of none, which keeps NaN out of a slab test.
    #[inline(always)]
    pub fn nonzero_travel(&self) -> Vec3 {
        let travel = self.to - self.from;
        Vec3::select(travel.abs().cmplt(Vec3::splat(1e-12)), Vec3::splat(1e-12), travel)
    }

    /// All the space that it passes through.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.from.min(self.to), self.from.max(self.to)).grown(self.half_extents)
    }

    /// Whether the box, at its start, is inside or touching.
    #[inline(always)]
    pub fn starts_in(&self, quads: &[PlaneQuad]) -> bool {
        let outside = |quad: &PlaneQuad| {
            quad.signed_distance(Shape::Convex, &self.wide_from, &self.wide_half_extents).simd_gt(f32x4::ZERO).any()
        };
        !quads.iter().any(outside)
    }

    /// The signed distances from each plane at the start and at the end.
    #[inline(always)]
    pub fn distances(&self, shape: Shape, quad: &PlaneQuad) -> (f32x4, f32x4) {
        (
            quad.signed_distance(shape, &self.wide_from, &self.wide_half_extents),
            quad.signed_distance(shape, &self.wide_to, &self.wide_half_extents),
        )
    }

    /// Tests the sweep against one solid. `sides` is how many planes `quads` holds.
    #[inline(always)]
    pub fn test_solid(&self, shape: Shape, quads: &[PlaneQuad], sides: usize) -> ClipResult {
        match shape {
            Shape::Convex => self.clip(Shape::Convex, quads),
            Shape::Facet if self.is_ray => self.raycast_facet(quads),
            Shape::Facet => match self.clip(Shape::Facet, quads) {
                stop @ ClipResult::Stops { side, .. } if side != sides - 1 => stop,
                _ => ClipResult::Clear,
            },
            Shape::Triangle if self.is_ray => self.raycast_triangle(quads),
            Shape::Triangle => match self.clip(Shape::Triangle, quads) {
                ClipResult::Stops { order, fraction, side } if side >= TRIANGLE_FACES => {
                    let touched = self.last_crossed(quads);
                    ClipResult::Stops { order, fraction, side: if touched < TRIANGLE_FACES { touched } else { side } }
                }
                contact => contact,
            },
        }
    }

    /// The box is inside from the last plane that it enters until the first that it leaves.
    #[inline(always)]
    fn clip(&self, shape: Shape, quads: &[PlaneQuad]) -> ClipResult {
        let zero = f32x4::ZERO;
        let skin = f32x4::splat(SKIN);
        let mut enter = -f32x4::ONE;
        let mut leave = f32x4::ONE;
        let mut ends_outside = zero;
        let mut entered_side = zero;
        let mut sides = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        for quad in quads {
            let (start, end) = self.distances(shape, quad);
            let starts_out = start.simd_gt(zero);
            let ends_out = end.simd_gt(zero);
            if (starts_out & end.simd_ge(skin.fast_min(start))).any() {
                return ClipResult::Clear;
            }
            let crossing = (start - starts_out.select(skin, -skin)) / (start - end);
            let entering = crossing.fast_max(zero);
            let later = starts_out & entering.simd_gt(enter);
            enter = later.select(entering, enter);
            entered_side = later.select(sides, entered_side);
            leave = (ends_out & !starts_out & crossing.simd_lt(leave)).select(crossing, leave);
            ends_outside |= ends_out;
            sides += f32x4::splat(4.0);
        }
        let fraction = greatest(enter);
        if fraction < 0.0 {
            return if ends_outside.any() { ClipResult::StartSolid } else { ClipResult::AllSolid };
        }
        if leave.simd_le(f32x4::splat(fraction)).any() {
            return ClipResult::Clear;
        }
        let side = -greatest(enter.simd_eq(f32x4::splat(fraction)).select(-entered_side, f32x4::splat(f32::MIN)));
        ClipResult::Stops { order: fraction, fraction, side: side as usize }
    }

    /// The side that the box would really touch, without the [`SKIN`] gap. A box that glides that far above a mesh can
    /// be stopped by the edge of the next triangle; this names that triangle's face instead, so that the box slides on.
    fn last_crossed(&self, quads: &[PlaneQuad]) -> usize {
        let mut latest = f32::MIN;
        let mut found = 0;
        for (index, quad) in quads.iter().enumerate() {
            let (start, end) = self.distances(Shape::Triangle, quad);
            let crossings = start.simd_gt(f32x4::ZERO).select(start / (start - end), f32x4::splat(f32::MIN));
            for (lane, crossing) in crossings.to_array().into_iter().enumerate() {
                if crossing > latest {
                    latest = crossing;
                    found = 4 * index + lane;
                }
            }
        }
        found
    }

    /// Neighbouring facets share a border's plane, so comparing when the ray crosses each leaves no gap between them.
    #[inline(always)]
    fn raycast_facet(&self, quads: &[PlaneQuad]) -> ClipResult {
        let (start, end) = self.face_distances(Shape::Facet, &quads[0]);
        if start <= 0.0 || end > 0.0 {
            return ClipResult::Clear;
        }
        let order = start / (start - end);
        let pierced = f32x4::splat(order);
        let outside = |quad| {
            let (start, end) = self.distances(Shape::Facet, quad);
            let crossing = start / (start - end);
            let enters_late = start.simd_le(end) | crossing.simd_gt(pierced);
            start.simd_gt(f32x4::ZERO).select(enters_late, end.simd_gt(start) & crossing.simd_lt(pierced)).any()
        };
        if quads.iter().any(outside) { ClipResult::Clear } else { stop_above(start, end, order, 0) }
    }

    #[inline(always)]
    fn raycast_triangle(&self, quads: &[PlaneQuad]) -> ClipResult {
        let Some((start, end, side)) = self.face_crossing(&quads[0]) else { return ClipResult::Clear };
        let order = start / (start - end);
        let outside = |quad| {
            let (start, end) = self.distances(Shape::Triangle, quad);
            (start + (end - start) * f32x4::splat(order)).simd_gt(f32x4::splat(SEAM)).any()
        };
        if quads.iter().any(outside) { ClipResult::Clear } else { stop_above(start, end, order, side) }
    }

    /// If a ray crosses a triangle's plane: its heights, at the start and the end, over the face that it meets, and
    /// which face that is.
    #[inline(always)]
    pub fn face_crossing(&self, faces: &PlaneQuad) -> Option<(f32, f32, usize)> {
        let (start, end) = self.face_distances(Shape::Triangle, faces);
        let (start, end, side) = if start < 0.0 { (-start, -end, 1) } else { (start, end, 0) };
        if start == 0.0 || end > 0.0 { None } else { Some((start, end, side)) }
    }

    #[inline(always)]
    fn face_distances(&self, shape: Shape, quad: &PlaneQuad) -> (f32, f32) {
        let (start, end) = self.distances(shape, quad);
        (start.to_array()[0], end.to_array()[0])
    }
}

pub(super) fn stop_above(start: f32, end: f32, order: f32, side: usize) -> ClipResult {
    ClipResult::Stops { order, fraction: ((start - SKIN) / (start - end)).max(0.0), side }
}

#[inline(always)]
pub(super) fn greatest(lanes: f32x4) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let [a, b, c, d] = lanes.to_array();
    larger(larger(a, b), larger(c, d))
}
