//! The narrow phase for a mesh triangle, whose planes are made when it is tested, and only as far as they are needed.
//!
//! They are those that the builder stores for a mover's triangle, and give the answers of [`SweptBox::test_solid`].

use arrayvec::ArrayVec;
use wide::f32x4;

use super::SKIN;
use super::clip::{ClipResult, PlaneQuad, SEAM, SweptBox, greatest, splat, stop_above};
use crate::level::{Plane, SAME_NORMAL, Shape, area_normal};
use crate::math::{Bounds, Vec3};

/// An edge that is shorter than this, when seen along an axis, has no direction to speak of. In units.
const SHORTEST_EDGE: f32 = 1e-15;
/// The height over a plane that is left out: everything is behind it.
const BEHIND: f32 = -1e30;

/// The planes come in sets of up to three, one in each SIMD lane: the faces, the edges, the low and the high sides of the
/// bounds, and the edges crossed with X, Y and Z.
const SETS: usize = 7;
const FACES: usize = 0;
const EDGES: usize = 1;
const LOW: usize = 2;
const HIGH: usize = 3;
const BEVELS: usize = 4;
/// The place of each plane in the builder's order, which breaks ties.
const SIDES: [[u8; 3]; SETS] = [[0, 1, 1], [2, 3, 4], [5, 7, 9], [6, 8, 10], [11, 14, 17], [12, 15, 18], [13, 16, 19]];

/// A box's signed distances from a set of planes, at the start and at the end of its sweep.
#[derive(Clone, Copy, Default)]
struct PlaneHeights {
    start: f32x4,
    end: f32x4,
}

impl PlaneHeights {
    #[inline(always)]
    fn over(quad: &PlaneQuad, swept: &SweptBox) -> Self {
        let (start, end) = swept.distances(Shape::Triangle, quad);
        Self { start, end }
    }

    #[inline(always)]
    fn keeping(self, mask: f32x4) -> Self {
        let behind = f32x4::splat(BEHIND);
        Self { start: mask.select(self.start, behind), end: mask.select(self.end, behind) }
    }

    #[inline(always)]
    fn stays_outside(self) -> f32x4 {
        self.start.simd_gt(f32x4::ZERO) & self.end.simd_ge(f32x4::splat(SKIN).fast_min(self.start))
    }
}

/// Clips a sweep against one set of planes after another (Cyrus-Beck).
struct TriangleClip {
    /// Negative where the box starts behind the plane.
    entering: [f32x4; SETS],
    heights: [PlaneHeights; SETS],
    leave: f32x4,
    limit: f32x4,
}

impl TriangleClip {
    /// `None` if these planes show that the box misses the triangle, or comes to it only after the limit.
    #[inline(always)]
    fn add(&mut self, set: usize, heights: PlaneHeights) -> Option<()> {
        let PlaneHeights { start, end } = heights;
        if heights.stays_outside().any() {
            return None;
        }
        let skin = f32x4::splat(SKIN);
        let starts_out = start.simd_gt(f32x4::ZERO);
        let crossing = (start - starts_out.select(skin, -skin)) / (start - end);
        let entering = starts_out.select(crossing.fast_max(f32x4::ZERO), -f32x4::ONE);
        let leaves = end.simd_gt(f32x4::ZERO) & !starts_out & crossing.simd_lt(self.leave);
        self.leave = leaves.select(crossing, self.leave);
        self.entering[set] = entering;
        self.heights[set] = heights;
        entering.simd_gt(self.limit).none().then_some(())
    }
}

/// The set and the lane of the value `most`; of equals, the first in the builder's order.
#[inline(always)]
fn plane_of(values: &[f32x4; SETS], most: f32) -> (usize, usize) {
    let mut first = f32x4::splat(f32::MIN);
    for set in 0..SETS {
        let code = |lane: usize| -f32::from(32 * u16::from(SIDES[set][lane]) + 4 * set as u16 + lane as u16);
        let codes = f32x4::from_array([code(0), code(1), code(2), f32::MIN]);
        first = values[set].simd_eq(f32x4::splat(most)).select(codes.fast_max(first), first);
    }
    let code = -greatest(first) as usize % 32;
    (code / 4, code % 4)
}

#[inline(always)]
fn greatest_of(values: &[f32x4; SETS]) -> f32 {
    greatest(values.iter().fold(values[0], |most, value| most.fast_max(*value)))
}

/// X, Y and Z in the first three lanes.
#[inline(always)]
pub(super) fn wide(vector: Vec3) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, 0.0])
}

/// The low and high corners of a triangle's bounds.
#[inline(always)]
pub(super) fn limits([a, b, c]: [Vec3; 3]) -> (f32x4, f32x4) {
    (wide(a).fast_min(wide(b)).fast_min(wide(c)), wide(a).fast_max(wide(b)).fast_max(wide(c)))
}

/// A triangle that has area.
pub(super) struct MeshTriangle {
    corners: [Vec3; 3],
    face: Plane,
    /// By axis, the corners that the edges start from. The fourth lane repeats the first.
    from: [f32x4; 3],
    /// By axis, the edges.
    along: [f32x4; 3],
}

impl MeshTriangle {
    #[inline(always)]
    pub fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners;
        let normal = area_normal(corners);
        let from = lanes([a, b, c, a]);
        let to = lanes([b, c, a, b]);
        let along = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
        Self { corners, face: Plane::through(a, normal / normal.length()), from, along }
    }

    /// What it does to a sweep of some length, and the normal of the side that stops it, if one does. `None` if it is
    /// clear. A stop whose order is beyond `limit`, which is above -1, may be taken for clear.
    #[inline(always)]
    pub fn test(&self, swept: &SweptBox, limit: f32) -> Option<(ClipResult, Vec3)> {
        if swept.is_ray { self.raycast(swept) } else { self.clip(swept, limit) }
    }

    #[inline(always)]
    pub fn raycast(&self, ray: &SweptBox) -> Option<(ClipResult, Vec3)> {
        let (start, end, side) = ray.face_crossing(&self.faces())?;
        let order = start / (start - end);
        let is_beyond = |PlaneHeights { start, end }, margin: f32| {
            (start + (end - start) * f32x4::splat(order)).simd_gt(f32x4::splat(margin)).any()
        };
        let edges = PlaneHeights::over(&self.edges(), ray);
        // Only in the seam can the bevels matter, where they blunt a sharp corner.
        if is_beyond(edges, 0.0) && (is_beyond(edges, SEAM) || self.rim(ray).into_iter().any(|it| is_beyond(it, SEAM)))
        {
            return None;
        }
        Some((stop_above(start, end, order, side), self.faces().plane(side).normal))
    }

    #[inline(always)]
    fn clip(&self, swept: &SweptBox, limit: f32) -> Option<(ClipResult, Vec3)> {
        let mut clip = TriangleClip {
            entering: Default::default(),
            heights: Default::default(),
            leave: f32x4::ONE,
            limit: f32x4::splat(limit),
        };
        clip.add(FACES, PlaneHeights::over(&self.faces(), swept))?;
        let [low, high] = self.over_bounds(swept);
        clip.add(HIGH, high)?;
        clip.add(LOW, low)?;
        clip.add(BEVELS + 2, self.over_bevels::<2>(swept))?;
        clip.add(BEVELS, self.over_bevels::<0>(swept))?;
        clip.add(BEVELS + 1, self.over_bevels::<1>(swept))?;
        clip.add(EDGES, PlaneHeights::over(&self.edges(), swept))?;

        let fraction = greatest_of(&clip.entering);
        if fraction < 0.0 {
            let ends_outside = clip.heights.iter().any(|heights| heights.end.simd_gt(f32x4::ZERO).any());
            return Some((if ends_outside { ClipResult::StartSolid } else { ClipResult::AllSolid }, Vec3::ZERO));
        }
        if clip.leave.simd_le(f32x4::splat(fraction)).any() {
            return None;
        }
        let mut plane = plane_of(&clip.entering, fraction);
        if plane.0 != FACES {
            // A box that glides a skin above a mesh can be stopped by the edge of the next triangle. If without the
            // skin it would come to the face last, that is named instead, so that the box slides on.
            let mut crossings = [f32x4::ZERO; SETS];
            for (crossing, PlaneHeights { start, end }) in crossings.iter_mut().zip(clip.heights) {
                *crossing = start.simd_gt(f32x4::ZERO).select(start / (start - end), f32x4::splat(f32::MIN));
            }
            let last = crossings[FACES].simd_eq(f32x4::splat(greatest_of(&crossings))).to_bitmask();
            if last != 0 {
                plane = (FACES, last.trailing_zeros() as usize);
            }
        }
        let (set, lane) = plane;
        let side = SIDES[set][lane].into();
        Some((ClipResult::Stops { order: fraction, fraction, side }, self.normal(set, lane)))
    }

    /// Whether the box, at its start, touches it.
    #[inline(always)]
    pub fn touches(&self, swept: &SweptBox) -> bool {
        swept.starts_in(&[self.faces()])
            && swept.starts_in(&[self.edges()])
            && self.rim(swept).iter().all(|heights| heights.start.simd_gt(f32x4::ZERO).none())
    }

    /// The planes that can separate it from a box, its two faces first. Those of the edges are not among them.
    #[inline(always)]
    pub fn separating_planes(&self, planes: &mut ArrayVec<Plane, 17>) {
        planes.clear();
        planes.push(self.face);
        planes.push(self.face.flipped());
        planes.try_extend_from_slice(&Plane::of_box(Bounds::around(self.corners))).expect("they are six");
        for (bevels, kept) in [self.bevels::<0>(), self.bevels::<1>(), self.bevels::<2>()] {
            let kept = kept.to_bitmask();
            (0..3).filter(|lane| kept >> lane & 1 != 0).for_each(|lane| planes.push(bevels.plane(lane)));
        }
    }

    #[inline(always)]
    fn normal(&self, set: usize, lane: usize) -> Vec3 {
        match set {
            FACES => self.faces().plane(lane).normal,
            EDGES => self.edges().plane(lane).normal,
            LOW => Vec3::ZERO - Vec3::AXES[lane],
            HIGH => Vec3::AXES[lane],
            BEVELS => self.bevels::<0>().0.plane(lane).normal,
            _ if set == BEVELS + 1 => self.bevels::<1>().0.plane(lane).normal,
            _ => self.bevels::<2>().0.plane(lane).normal,
        }
    }

    /// The front and the back, twice over.
    #[inline(always)]
    fn faces(&self) -> PlaneQuad {
        let both = |value: f32| f32x4::splat(value) ^ f32x4::from_array([0.0, -0.0, 0.0, -0.0]);
        let Plane { normal, distance } = self.face;
        PlaneQuad { normal: [both(normal.x), both(normal.y), both(normal.z)], distance: both(distance) }
    }

    /// The planes through the edges, at right angles to the face.
    #[inline(always)]
    fn edges(&self) -> PlaneQuad {
        let [x, y, z] = self.along;
        let face = splat(self.face.normal);
        let across = [y * face[2] - face[1] * z, z * face[0] - face[2] * x, x * face[1] - face[0] * y];
        let length = dot(across, across).sqrt();
        let normal = [across[0] / length, across[1] / length, across[2] / length];
        PlaneQuad { normal, distance: dot(self.from, normal) }
    }

    /// The heights over the sides of the bounds and over the bevels.
    #[inline(never)]
    fn rim(&self, swept: &SweptBox) -> [PlaneHeights; 5] {
        let [low, high] = self.over_bounds(swept);
        [low, high, self.over_bevels::<0>(swept), self.over_bevels::<1>(swept), self.over_bevels::<2>(swept)]
    }

    /// The heights over the low and the high sides of the bounds, less any two that are the faces but for rounding.
    #[inline(always)]
    fn over_bounds(&self, swept: &SweptBox) -> [PlaneHeights; 2] {
        let (low, high) = limits(self.corners);
        let half_extents = wide(swept.half_extents);
        let from = wide(swept.from);
        let to = wide(swept.to);
        let Vec3 { x, y, z } = self.face.normal.abs();
        let leans = wide(Vec3::new(y, z, x)).fast_max(wide(Vec3::new(z, x, y))).simd_gt(f32x4::splat(SAME_NORMAL));
        let low = low - half_extents;
        let high = high + half_extents;
        let below = PlaneHeights { start: low - from, end: low - to };
        let above = PlaneHeights { start: from - high, end: to - high };
        [below.keeping(leans), above.keeping(leans)]
    }

    #[inline(always)]
    fn over_bevels<const AXIS: usize>(&self, swept: &SweptBox) -> PlaneHeights {
        let (bevels, kept) = self.bevels::<AXIS>();
        PlaneHeights::over(&bevels, swept).keeping(kept)
    }

    /// The edges crossed with an axis, pointing outwards; and a mask of those that are neither a side of the bounds nor a
    /// face. A second copy of the face, rounded differently, could catch a box that glides over it.
    #[inline(always)]
    fn bevels<const AXIS: usize>(&self) -> (PlaneQuad, f32x4) {
        let u = (AXIS + 1) % 3;
        let v = (AXIS + 2) % 3;
        let sign = f32x4::splat(-0.0);
        let tolerance = f32x4::splat(SAME_NORMAL);
        let face = splat(self.face.normal);
        let length = (self.along[u] * self.along[u] + self.along[v] * self.along[v]).sqrt();
        let outwards = length ^ (face[AXIS] & sign);
        let mut normal = [f32x4::ZERO; 3];
        normal[u] = self.along[v] / outwards;
        normal[v] = -self.along[u] / outwards;
        let overshoot = (self.along[u] * normal[u] + self.along[v] * normal[v]).fast_max(f32x4::ZERO);
        let distance = self.from[u] * normal[u] + self.from[v] * normal[v] + overshoot;

        let flip = (face[u] * normal[u] + face[v] * normal[v]) & sign;
        let gap = ((normal[u] ^ flip) - face[u]).abs().fast_max(((normal[v] ^ flip) - face[v]).abs());
        let is_no_face = face[AXIS].abs().fast_max(gap).simd_gt(tolerance);
        let is_slanted = normal[u].abs().fast_min(normal[v].abs()).simd_gt(tolerance);
        (PlaneQuad { normal, distance }, is_no_face & is_slanted & length.simd_gt(f32x4::splat(SHORTEST_EDGE)))
    }
}

#[inline(always)]
fn lanes([a, b, c, d]: [Vec3; 4]) -> [f32x4; 3] {
    let lane = |axis: usize| f32x4::from_array([a[axis], b[axis], c[axis], d[axis]]);
    [lane(0), lane(1), lane(2)]
}

#[inline(always)]
fn dot(a: [f32x4; 3], b: [f32x4; 3]) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
