//! Windings: flat convex polygons, made by clipping a large square with planes (Sutherland-Hodgman).

use super::Plane;
use crate::math::{Bounds, Vec3};

/// Corners nearer than this to a plane count as on it when a solid's faces are worked out. In units.
const FACE_TOLERANCE: f32 = 0.02;

/// The corners run clockwise when seen from the front.
#[derive(Clone, Debug, Default)]
pub(super) struct Winding(pub Vec<Vec3>);

impl Winding {
    /// A square that reaches `reach` each way from `center`. `unit` scales a vector to unit length.
    pub fn square(center: Vec3, normal: Vec3, reach: f32, unit: fn(Vec3) -> Option<Vec3>) -> Self {
        let lean = normal.abs();
        let upright = if lean.z > lean.x.max(lean.y) { Vec3::X } else { Vec3::Z };
        let up = unit(upright - normal * upright.dot(normal)).unwrap_or_default();
        let right = up.cross(normal) * reach;
        let up = up * reach;
        Self(vec![center - right + up, center + right + up, center + right - up, center - right - up])
    }

    /// The part of one of `planes` that lies behind all the others, given that it is somewhere within `bounds`.
    pub fn face(planes: &[Plane], index: usize, bounds: Bounds) -> Self {
        let plane = planes[index];
        let middle = bounds.center();
        let center = middle - plane.normal * plane.height(middle);
        let mut face = Self::square(center, plane.normal, bounds.size().length() + 1.0, Vec3::try_normalize);
        for other in planes.iter().filter(|other| **other != plane && **other != plane.flipped()) {
            face.trim(*other, FACE_TOLERANCE);
        }
        face
    }

    /// Cuts away what lies outside `plane`. Nothing is left unless some corner is inside by more than `tolerance`.
    pub fn trim(&mut self, plane: Plane, tolerance: f32) {
        if !self.0.iter().any(|corner| plane.height(*corner) < -tolerance) {
            return self.0.clear();
        }
        if self.0.iter().all(|corner| plane.height(*corner) <= tolerance) {
            return;
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (from, to) in self.edges() {
            let start = plane.height(from);
            let end = plane.height(to);
            if start <= tolerance {
                kept.push(from);
            }
            if start.min(end) < -tolerance && start.max(end) > tolerance {
                let crossing = from + (to - from) * (start / (start - end));
                // Along an axis the plane itself gives the coordinate, with no rounding.
                let exact = plane.normal.abs().cmpeq(Vec3::ONE);
                kept.push(Vec3::select(exact, plane.normal * plane.distance, crossing));
            }
        }
        self.0 = kept;
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().copied())
    }

    /// A triangle fan, anticlockwise when seen from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.0.windows(2).skip(1).map(|pair| [self.0[0], pair[1], pair[0]])
    }
}
