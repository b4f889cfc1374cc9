//! Computes the planes, bevels included, of the convex hulls and triangles that a host adds.
//!
//! By the separating axis theorem, a box misses a convex solid exactly when a plane separates them that is a face of
//! one, or lies along an edge of each. So a solid keeps its faces, its bounds, and each edge crossed with each axis.

use super::winding::Winding;
use super::{MAX_COORDINATE, Plane};
use crate::math::{Bounds, Vec3};

/// How far a corner may stand out of a plane that still counts as touching the solid. In units.
const TOUCHING: f32 = 0.01;
/// Unit normals that differ by less than this on every axis are the same.
pub(crate) const SAME_NORMAL: f32 = 1e-5;

/// A convex solid's planes and bounding box, before it is added to a level.
pub(super) struct Outline {
    pub planes: Vec<Plane>,
    pub bounds: Bounds,
}

impl Outline {
    /// The convex hull of `points`; `None` if they lie in one plane.
    pub fn of_points(points: &[Vec3]) -> Option<Self> {
        let planes = &hull_planes(points)?;
        let faces_within = |bounds| (0..planes.len()).map(move |face| Winding::face(planes, face, bounds));
        let world = Bounds::POINT.grown(Vec3::splat(MAX_COORDINATE));
        // Windings clipped from world-sized squares are imprecise, so they serve only to place smaller squares.
        let rough = Bounds::around(faces_within(world).flat_map(|face| face.0));
        if rough.is_empty() || !world.contains(rough.min) || !world.contains(rough.max) {
            return None;
        }
        let faces: Vec<Winding> = faces_within(rough.grown(Vec3::ONE)).collect();
        let mut corners: Vec<Vec3> = faces.iter().flat_map(|face| face.0.iter().copied()).collect();
        // A face that is nearly in line with its neighbours is trimmed away whole, and its corners with it.
        if faces.iter().any(|face| face.0.is_empty()) {
            corners.extend(points);
        }
        let mut outline = Self { planes: planes.clone(), bounds: Bounds::around(corners.iter().copied()) };
        outline.bevel(faces.iter().flat_map(Winding::edges), &corners);
        Some(outline)
    }

    /// `None` for a triangle without area.
    pub fn of_triangle(corners: [Vec3; 3]) -> Option<Self> {
        let face = Plane::through(corners[0], normal_of(corners)?);
        let mut outline = Self { planes: vec![face, face.flipped()], bounds: Bounds::around(corners) };
        let edges = [0, 1, 2].map(|corner| (corners[corner], corners[(corner + 1) % 3]));
        for (from, to) in edges {
            outline.add(Plane::through(from, unit((to - from).cross(face.normal))?));
        }
        outline.bevel(edges.into_iter(), &corners);
        Some(outline)
    }

    fn bevel(&mut self, edges: impl Iterator<Item = (Vec3, Vec3)>, corners: &[Vec3]) {
        Plane::of_box(self.bounds).into_iter().for_each(|plane| self.add(plane));
        for (from, to) in edges {
            for axis in Vec3::AXES {
                let Some(normal) = unit((to - from).cross(axis)) else { continue };
                for normal in [normal, -normal] {
                    let furthest = corners.iter().fold(0.0f32, |most, corner| most.max((*corner - from).dot(normal)));
                    if furthest <= TOUCHING {
                        self.add(Plane { normal, distance: from.dot(normal) + furthest });
                    }
                }
            }
        }
    }

    fn add(&mut self, plane: Plane) {
        if !self.planes.iter().any(|known| known.normal.abs_diff_eq(plane.normal, SAME_NORMAL)) {
            self.planes.push(plane);
        }
    }
}

/// One plane for each face of the convex hull, by trying every three points; `None` if all are coplanar. Faces are told
/// apart by the points that they touch, since rounding gives each three corners of a face a normal of their own.
fn hull_planes(points: &[Vec3]) -> Option<Vec<Plane>> {
    let count = points.len();
    let triples = (0..count).flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
    let mut faces: Vec<(Plane, Vec<bool>)> = Vec::new();
    for triple in triples {
        let Some(normal) = normal_of(triple.map(|index| points[index])) else { continue };
        for normal in [normal, -normal] {
            let heights = || points.iter().map(|point| (*point - points[triple[0]]).dot(normal));
            let is_same = |(plane, touches): &(Plane, Vec<bool>)| {
                triple.iter().all(|index| touches[*index]) || plane.normal.abs_diff_eq(normal, SAME_NORMAL)
            };
            if heights().any(|height| height > TOUCHING) || faces.iter().any(is_same) {
                continue;
            }
            let touches: Vec<bool> = heights().map(|height| height >= -TOUCHING).collect();
            if !touches.contains(&false) {
                return None;
            }
            // It replaces any plane that touches only a part of the same face.
            faces.retain(|(_, earlier)| earlier.iter().zip(&touches).any(|(earlier, now)| *earlier && !now));
            faces.push((Plane::through(points[triple[0]], normal), touches));
        }
    }
    Some(faces.into_iter().map(|(plane, _)| plane).collect())
}

/// Whether [`Outline::of_triangle`] would give an outline. Only for a speck is it asked.
#[inline(always)]
pub(super) fn has_area([a, b, c]: [Vec3; 3]) -> bool {
    let size = area_normal([a, b, c]).length_squared();
    size > 1e-20 || (size > 0.0 && Outline::of_triangle([a, b, c]).is_some())
}

/// The cross product of a triangle's edges. In double precision, as a sliver's is otherwise mostly rounding.
#[inline(always)]
pub(crate) fn area_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    let edge = |to: Vec3, axis: usize| f64::from(to[axis]) - f64::from(a[axis]);
    let across = |i: usize, j: usize| (edge(b, i) * edge(c, j) - edge(b, j) * edge(c, i)) as f32;
    Vec3::new(across(1, 2), across(2, 0), across(0, 1))
}

pub(super) fn normal_of(corners: [Vec3; 3]) -> Option<Vec3> {
    unit(area_normal(corners))
}

/// Normalises by division, so that a horizontal face's normal comes out exactly vertical.
fn unit(vector: Vec3) -> Option<Vec3> {
    Some(vector / vector.length()).filter(|unit| unit.is_normalized())
}
