//! The narrow phase for a mesh triangle, whose planes are made when it is tested, and only as far as they are needed.
//!
//! They are those that the builder stores for a mover's triangle, in the same order: the two faces, the three edges, the
//! bounds, and each edge crossed with each axis.

use arrayvec::ArrayVec;
use wide::f32x4;

use super::clip::{ClipResult, PlaneQuad, SweptBox, splat};
use crate::level::{Plane, SAME_NORMAL, Shape, area_normal};
use crate::math::{Bounds, Vec3};

const QUADS: usize = 7;
/// An edge that is shorter than this, when seen along an axis, has no direction to speak of. In units.
const SHORTEST_EDGE: f32 = 1e-15;

/// A triangle that has area.
#[derive(Clone, Copy)]
pub(super) struct MeshTriangle {
    corners: [Vec3; 3],
    face: Plane,
}

impl MeshTriangle {
    #[inline(always)]
    pub fn new(corners: [Vec3; 3]) -> Self {
        let normal = area_normal(corners);
        Self { corners, face: Plane::through(corners[0], normal / normal.length()) }
    }

    /// What it does to a sweep, and the normal of the side that stops it, if one does.
    #[inline(always)]
    pub fn test(&self, swept: &SweptBox) -> (ClipResult, Vec3) {
        let faces = self.faces();
        if swept.misses_faces(&faces) { (ClipResult::Clear, Vec3::ZERO) } else { self.test_sides(swept, faces) }
    }

    #[inline(never)]
    fn test_sides(&self, swept: &SweptBox, faces: PlaneQuad) -> (ClipResult, Vec3) {
        let edges = self.edges();
        if swept.misses_edges(&faces, &edges) {
            return (ClipResult::Clear, Vec3::ZERO);
        }
        let quads = self.quads(faces, edges);
        match swept.test_solid(Shape::Triangle, &quads, 4 * QUADS) {
            stop @ ClipResult::Stops { side, .. } => (stop, quads[side / 4].plane(side % 4).normal),
            other => (other, Vec3::ZERO),
        }
    }

    /// Whether the box, at its start, touches it.
    #[inline(always)]
    pub fn touches(&self, swept: &SweptBox) -> bool {
        let faces = self.faces();
        swept.starts_in(&[faces]) && swept.starts_in(&self.quads(faces, self.edges()))
    }

    /// The planes that can separate it from a box, its two faces first. Those of the edges are not among them.
    #[inline]
    pub fn separating_planes(&self, planes: &mut ArrayVec<Plane, 17>) {
        planes.clear();
        planes.push(self.face);
        planes.push(self.face.flipped());
        Plane::of_box(Bounds::around(self.corners)).into_iter().for_each(|plane| planes.push(plane));
        for edge in 0..3 {
            let (bevels, kept) = self.bevels(edge);
            let kept = kept.to_bitmask();
            (0..3).filter(|lane| kept >> lane & 1 != 0).for_each(|lane| planes.push(bevels.plane(lane)));
        }
    }

    #[inline(always)]
    fn faces(&self) -> PlaneQuad {
        PlaneQuad::new(&[self.face, self.face.flipped()])
    }

    /// The planes through the edges, at right angles to the face. The fourth lane repeats the first.
    #[inline(always)]
    fn edges(&self) -> PlaneQuad {
        let [a, b, c] = self.corners;
        let from = lanes([a, b, c, a]);
        let to = lanes([b, c, a, b]);
        let [x, y, z] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
        let face = splat(self.face.normal);
        let (normal, _) = unit([y * face[2] - face[1] * z, z * face[0] - face[2] * x, x * face[1] - face[0] * y]);
        PlaneQuad { normal, distance: dot(from, normal) }
    }

    #[inline(always)]
    fn quads(&self, faces: PlaneQuad, edges: PlaneQuad) -> [PlaneQuad; QUADS] {
        let bounds = Plane::of_box(Bounds::around(self.corners));
        let unlike_faces = |quad: PlaneQuad| quad.keeping(self.differs_from_faces(&quad));
        let bevels = |edge| {
            let (bevels, kept) = self.bevels(edge);
            bevels.keeping(kept)
        };
        let across = unlike_faces(PlaneQuad::new(&bounds[..4]));
        let upright = unlike_faces(PlaneQuad::new(&bounds[4..]));
        [faces, edges, across, upright, bevels(0), bevels(1), bevels(2)]
    }

    /// An edge crossed with X, Y and Z, each pointing away from the third corner; and a mask of those that are neither a
    /// face nor a side of the bounds.
    #[inline(always)]
    fn bevels(&self, edge: usize) -> (PlaneQuad, f32x4) {
        let from = self.corners[edge];
        let along = self.corners[(edge + 1) % 3] - from;
        let third = self.corners[(edge + 2) % 3] - from;
        let Vec3 { x, y, z } = along;
        let (normal, length) =
            unit([f32x4::new([0.0, -z, y, 0.0]), f32x4::new([z, 0.0, -x, 0.0]), f32x4::new([-y, x, 0.0, 0.0])]);
        let flip = dot(splat(third), normal).simd_gt(f32x4::ZERO) & f32x4::splat(-0.0);
        let normal = [normal[0] ^ flip, normal[1] ^ flip, normal[2] ^ flip];
        let distance = dot(splat(from), normal) + dot(splat(along), normal).fast_max(f32x4::ZERO);
        let bevels = PlaneQuad { normal, distance };
        let leans = |axis: usize| normal[axis].abs().simd_gt(f32x4::splat(SAME_NORMAL));
        let is_slanted = (leans(0) & leans(1)) | (leans(2) & (leans(0) | leans(1)));
        (bevels, is_slanted & length.simd_gt(f32x4::splat(SHORTEST_EDGE)) & self.differs_from_faces(&bevels))
    }

    /// A plane that is a face but for rounding must be left out, or a box that glides over the face could catch on it.
    #[inline(always)]
    fn differs_from_faces(&self, quad: &PlaneQuad) -> f32x4 {
        let face = splat(self.face.normal);
        let flip = dot(face, quad.normal) & f32x4::splat(-0.0);
        let gap = |axis: usize| ((quad.normal[axis] ^ flip) - face[axis]).abs();
        gap(0).fast_max(gap(1)).fast_max(gap(2)).simd_gt(f32x4::splat(SAME_NORMAL))
    }
}

#[inline(always)]
fn lanes([a, b, c, d]: [Vec3; 4]) -> [f32x4; 3] {
    [f32x4::new([a.x, b.x, c.x, d.x]), f32x4::new([a.y, b.y, c.y, d.y]), f32x4::new([a.z, b.z, c.z, d.z])]
}

#[inline(always)]
fn dot(a: [f32x4; 3], b: [f32x4; 3]) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The vectors at unit length, and the lengths that they had.
#[inline(always)]
fn unit(vectors: [f32x4; 3]) -> ([f32x4; 3], f32x4) {
    let length = dot(vectors, vectors).sqrt();
    ([vectors[0] / length, vectors[1] / length, vectors[2] / length], length)
}
