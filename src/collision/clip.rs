//! One moving box against one solid, four planes at a time.
//!
//! Each plane is pushed out by the box's reach, which leaves a point moving through a convex region. Only single
//! additions, multiplications, divisions and comparisons are used, so every lane holds the bits that scalar code would.

use wide::f32x4;

use super::SKIN;
use crate::level::{Plane, Shape};
use crate::math::{Bounds, Vec3};

/// How far beyond its edges a mesh triangle stops a ray, so that none slips through a seam. In units.
const SEAM: f32 = 0.02;
/// How many of a triangle's first sides are its faces.
const TRIANGLE_FACES: usize = 2;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Quad {
    normal: [f32x4; 3],
    distance: f32x4,
}

impl Quad {
    /// From one to four planes. Spare lanes get a plane that everything is behind.
    pub fn new(planes: &[Plane]) -> Self {
        let spare = Plane { normal: Vec3::ZERO, distance: 1e30 };
        let planes: [Plane; 4] = std::array::from_fn(|lane| planes.get(lane).copied().unwrap_or(spare));
        Self {
            normal: [0, 1, 2].map(|axis| f32x4::from_array(planes.map(|plane| plane.normal[axis]))),
            distance: f32x4::from_array(planes.map(|plane| plane.distance)),
        }
    }

    /// How far outside each plane a box with this centre and reach is.
    ///
    /// A player at rest is exactly a skin from a wall, so the last bit here decides whether it touches. The sums are
    /// grouped, for brushes and for facets, in the ways that reproduce ioquake3's x86-64 build bit for bit.
    #[inline(always)]
    fn height(&self, shape: Shape, center: &[f32x4; 3], reach: &[f32x4; 3]) -> f32x4 {
        let [x, y, z] = self.normal;
        let pushed_out = (reach[0] * x.abs() + reach[1] * y.abs()) + (reach[2] * z.abs() + self.distance);
        let level = center[0] * x + center[1] * y;
        let upright = center[2] * z;
        if shape == Shape::Facet { (level + upright) - pushed_out } else { level + (upright - pushed_out) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Contact {
    Clear,
    /// It starts inside and leaves.
    Leaves,
    /// It starts and ends inside.
    Buried,
    /// Of two solids, the one with the lower `order` is met first. It differs from `fraction` only for a ray
    /// against a sheet, which can stop a skin above the sheet's plane long before it reaches the sheet.
    Stops {
        order: f32,
        fraction: f32,
        side: usize,
    },
}

/// A box about its centre, on its way.
pub(super) struct Probe {
    pub from: Vec3,
    pub to: Vec3,
    pub reach: Vec3,
    is_ray: bool,
    wide_from: [f32x4; 3],
    wide_to: [f32x4; 3],
    wide_reach: [f32x4; 3],
}

#[inline(always)]
pub(super) fn splat(vector: Vec3) -> [f32x4; 3] {
    [f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)]
}

impl Probe {
    #[inline(always)]
    pub fn new(from: Vec3, to: Vec3, reach: Vec3) -> Self {
        let is_ray = reach == Vec3::ZERO;
        Self { from, to, reach, is_ray, wide_from: splat(from), wide_to: splat(to), wide_reach: splat(reach) }
    }

    #[inline(always)]
    pub fn reversed(&self) -> Self {
        Self::new(self.to, self.from, self.reach)
    }

    /// All the space that it passes through.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.from.min(self.to), self.from.max(self.to)).grown(self.reach)
    }

    /// Whether the box, at its start, is inside or touching.
    #[inline(always)]
    pub fn starts_in(&self, quads: &[Quad]) -> bool {
        let outside =
            |quad: &Quad| quad.height(Shape::Convex, &self.wide_from, &self.wide_reach).simd_gt(f32x4::ZERO).any();
        !quads.iter().any(outside)
    }

    /// How far outside each plane it starts and ends.
    #[inline(always)]
    fn heights(&self, shape: Shape, quad: &Quad) -> (f32x4, f32x4) {
        (quad.height(shape, &self.wide_from, &self.wide_reach), quad.height(shape, &self.wide_to, &self.wide_reach))
    }

    /// `sides` is how many planes `quads` holds.
    #[inline(always)]
    pub fn meet(&self, shape: Shape, quads: &[Quad], sides: usize) -> Contact {
        match shape {
            Shape::Convex => self.clip(Shape::Convex, quads),
            Shape::Facet if self.is_ray => self.pierce_facet(quads),
            Shape::Facet => match self.clip(Shape::Facet, quads) {
                stop @ Contact::Stops { side, .. } if side != sides - 1 => stop,
                _ => Contact::Clear,
            },
            Shape::Triangle if self.is_ray => self.pierce_triangle(quads),
            Shape::Triangle => match self.clip(Shape::Triangle, quads) {
                Contact::Stops { order, fraction, side } if side >= TRIANGLE_FACES => {
                    let touched = self.last_crossed(quads);
                    Contact::Stops { order, fraction, side: if touched < TRIANGLE_FACES { touched } else { side } }
                }
                contact => contact,
            },
        }
    }

    /// The probe is inside from the last plane that it enters until the first that it leaves.
    #[inline(always)]
    fn clip(&self, shape: Shape, quads: &[Quad]) -> Contact {
        let zero = f32x4::ZERO;
        let skin = f32x4::splat(SKIN);
        let mut enter = -f32x4::ONE;
        let mut leave = f32x4::ONE;
        let mut ends_outside = zero;
        let mut entered_side = zero;
        let mut sides = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        for quad in quads {
            let (start, end) = self.heights(shape, quad);
            let starts_out = start.simd_gt(zero);
            let ends_out = end.simd_gt(zero);
            if (starts_out & end.simd_ge(skin.fast_min(start))).any() {
                return Contact::Clear;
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
            return if ends_outside.any() { Contact::Leaves } else { Contact::Buried };
        }
        if leave.simd_le(f32x4::splat(fraction)).any() {
            return Contact::Clear;
        }
        let side = -greatest(enter.simd_eq(f32x4::splat(fraction)).select(-entered_side, f32x4::splat(f32::MIN)));
        Contact::Stops { order: fraction, fraction, side: side as usize }
    }

    /// The side that the box would really touch, were there no skin. A box that glides a skin above a mesh can be
    /// stopped at the rim of the next triangle; this names that triangle's face, along which it then slides on.
    fn last_crossed(&self, quads: &[Quad]) -> usize {
        let mut latest = f32::MIN;
        let mut found = 0;
        for (index, quad) in quads.iter().enumerate() {
            let (start, end) = self.heights(Shape::Triangle, quad);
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
    fn pierce_facet(&self, quads: &[Quad]) -> Contact {
        let (start, end) = self.face_heights(Shape::Facet, quads);
        if start <= 0.0 || end > 0.0 {
            return Contact::Clear;
        }
        let order = start / (start - end);
        let pierced = f32x4::splat(order);
        let outside = |quad| {
            let (start, end) = self.heights(Shape::Facet, quad);
            let crossing = start / (start - end);
            let enters_late = start.simd_le(end) | crossing.simd_gt(pierced);
            start.simd_gt(f32x4::ZERO).select(enters_late, end.simd_gt(start) & crossing.simd_lt(pierced)).any()
        };
        if quads.iter().any(outside) { Contact::Clear } else { stop_above(start, end, order, 0) }
    }

    #[inline(always)]
    fn pierce_triangle(&self, quads: &[Quad]) -> Contact {
        let (start, end) = self.face_heights(Shape::Triangle, quads);
        let (start, end, side) = if start < 0.0 { (-start, -end, 1) } else { (start, end, 0) };
        if start == 0.0 || end > 0.0 {
            return Contact::Clear;
        }
        let order = start / (start - end);
        let outside = |quad| {
            let (start, end) = self.heights(Shape::Triangle, quad);
            (start + (end - start) * f32x4::splat(order)).simd_gt(f32x4::splat(SEAM)).any()
        };
        if quads.iter().any(outside) { Contact::Clear } else { stop_above(start, end, order, side) }
    }

    #[inline(always)]
    fn face_heights(&self, shape: Shape, quads: &[Quad]) -> (f32, f32) {
        let (start, end) = self.heights(shape, &quads[0]);
        (start.to_array()[0], end.to_array()[0])
    }
}

fn stop_above(start: f32, end: f32, order: f32, side: usize) -> Contact {
    Contact::Stops { order, fraction: ((start - SKIN) / (start - end)).max(0.0), side }
}

#[inline(always)]
fn greatest(lanes: f32x4) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let [a, b, c, d] = lanes.to_array();
    larger(larger(a, b), larger(c, d))
}
