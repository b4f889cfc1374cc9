//! Solids as polygons, for drawing and for finding floors.

use super::convex::normal_of;
use super::numbering::SolidRun;
use super::winding::Winding;
use super::{Contents, Level, ModelId, Plane, Shape, Side, Solid};
use crate::math::Vec3;

fn faces_of<'a>(solid: &Solid, sides: &'a [Side]) -> impl Iterator<Item = (Side, Vec<Vec3>)> + use<'a> {
    let bounds = solid.bounds;
    let planes: Vec<Plane> = sides.iter().map(|side| side.plane).collect();
    let count = match solid.shape {
        Shape::Convex => sides.len(),
        Shape::Facet => 1,
        Shape::Triangle => 2,
    };
    (0..count).filter_map(move |face| {
        let Winding(mut corners) = Winding::face(&planes, face, bounds);
        corners.reverse();
        (corners.len() >= 3).then_some((sides[face], corners))
    })
}

impl Level {
    /// Each side of a solid that has any area, with its corners anticlockwise when seen from outside.
    pub fn faces(&self, solid: &Solid) -> impl Iterator<Item = (Side, Vec<Vec3>)> {
        faces_of(solid, self.sides(solid))
    }

    /// Visits what [`Self::faces`] gives for each solid whose model and contents are wanted, by rising number. That
    /// number comes first.
    pub(crate) fn visit_faces(
        &self,
        is_wanted: impl Fn(ModelId, Contents) -> bool,
        mut visit: impl FnMut(u32, ModelId, Contents, Side, &[Vec3]),
    ) {
        for run in self.runs() {
            match run {
                SolidRun::Brushes(first, brushes) => {
                    for (solid, brush) in (first..).zip(brushes).filter(|(_, it)| is_wanted(it.model, it.contents)) {
                        for (side, corners) in faces_of(brush, self.brush_sides(brush)) {
                            visit(solid, brush.model, brush.contents, side, &corners);
                        }
                    }
                }
                SolidRun::Mesh(mesh) if is_wanted(0, mesh.contents) => {
                    for (solid, [a, b, c]) in mesh.solids().zip(mesh.geometry.triangles()) {
                        let plane = Plane::through(a, normal_of([a, b, c]).unwrap_or_default());
                        visit(solid, 0, mesh.contents, Side { plane, surface: mesh.surface }, &[a, b, c]);
                        visit(
                            solid,
                            0,
                            mesh.contents,
                            Side { plane: plane.flipped(), surface: mesh.surface },
                            &[a, c, b],
                        );
                    }
                }
                SolidRun::Mesh(_) => {}
            }
        }
    }

    /// The faces of the fixed solids with any of `mask`'s contents, anticlockwise when seen from outside.
    pub fn triangles(&self, mask: Contents) -> Vec<[Vec3; 3]> {
        let mut triangles = Vec::new();
        self.visit_triangles(mask, |_| true, |triangle| triangles.push(triangle));
        triangles
    }

    /// Visits [`Self::triangles`], less the faces of brushes and facets whose normals are not wanted.
    #[inline]
    pub(crate) fn visit_triangles(
        &self,
        mask: Contents,
        is_wanted: impl Fn(Vec3) -> bool,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        for run in self.runs() {
            match run {
                SolidRun::Brushes(_, brushes) => {
                    for brush in brushes.iter().filter(|brush| brush.model == 0 && brush.contents.intersects(mask)) {
                        let planes: Vec<Plane> = self.brush_sides(brush).iter().map(|side| side.plane).collect();
                        let faces = if brush.shape == Shape::Convex { planes.len() } else { 1 };
                        for face in
                            (0..faces).filter(|at| brush.shape == Shape::Triangle || is_wanted(planes[*at].normal))
                        {
                            Winding::face(&planes, face, brush.bounds).triangles().for_each(&mut visit);
                        }
                    }
                }
                SolidRun::Mesh(mesh) if mesh.contents.intersects(mask) => mesh.geometry.visit_triangles(&mut visit),
                SolidRun::Mesh(_) => {}
            }
        }
    }
}
