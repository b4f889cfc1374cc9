//! The numbers of a level's solids, which count through brushes and mesh triangles in the order of their adding.

use super::convex::Outline;
use super::{Level, Shape, Side, Solid, TriangleMesh};
use crate::math::Bounds;

/// Solids with consecutive numbers.
pub(super) enum SolidRun<'a> {
    /// The first one's number, and the brushes.
    Brushes(u32, &'a [Solid]),
    Mesh(&'a TriangleMesh),
}

/// Every solid with its planes. It takes about 400 bytes a triangle, so the library itself never asks for it.
#[derive(Clone, Debug, Default)]
pub(super) struct ExpandedSolids {
    pub solids: Vec<Solid>,
    pub sides: Vec<Side>,
}

impl ExpandedSolids {
    pub fn of(level: &Level) -> Self {
        let mut all = Self::default();
        for run in level.runs() {
            match run {
                SolidRun::Brushes(_, brushes) => {
                    for brush in brushes {
                        let sides = all.add_sides(level.brush_sides(brush).iter().copied());
                        all.solids.push(Solid { sides, ..*brush });
                    }
                }
                SolidRun::Mesh(mesh) => {
                    for Outline { planes, bounds } in mesh.geometry.triangles().filter_map(Outline::of_triangle) {
                        let sides = all.add_sides(planes.iter().map(|&plane| Side { plane, surface: mesh.surface }));
                        all.solids.push(Solid {
                            model: 0,
                            shape: Shape::Triangle,
                            contents: mesh.contents,
                            bounds,
                            sides,
                        });
                    }
                }
            }
        }
        all
    }

    fn add_sides(&mut self, sides: impl Iterator<Item = Side>) -> std::ops::Range<u32> {
        let first = self.sides.len() as u32;
        self.sides.extend(sides);
        first..self.sides.len() as u32
    }
}

impl Level {
    /// How many solids there are in all models. Each triangle of a mesh or height field is one.
    pub fn solid_count(&self) -> u32 {
        let brushes = self.solids.len() as u32;
        self.meshes.last().map_or(brushes, |mesh| mesh.solids().end + (brushes - mesh.brushes_before))
    }

    /// All solids, by rising number.
    pub(super) fn runs(&self) -> impl Iterator<Item = SolidRun<'_>> {
        (0..=self.meshes.len()).flat_map(|index| {
            let last = self.meshes[..index].last();
            let next = self.meshes.get(index);
            let start = last.map_or(0, |mesh| mesh.brushes_before as usize);
            let end = next.map_or(self.solids.len(), |mesh| mesh.brushes_before as usize);
            let brushes = SolidRun::Brushes(last.map_or(0, |mesh| mesh.solids().end), &self.solids[start..end]);
            [brushes].into_iter().chain(next.map(SolidRun::Mesh))
        })
    }

    /// Each of [`Self::brushes`] with its solid's number.
    pub(crate) fn numbered_brushes(&self) -> impl Iterator<Item = (u32, &Solid)> {
        let numbered = self.runs().filter_map(|run| match run {
            SolidRun::Brushes(first, brushes) => Some((first..).zip(brushes)),
            SolidRun::Mesh(_) => None,
        });
        numbered.flatten()
    }

    /// The number and bounds of each solid of model 0, by rising number.
    pub(crate) fn fixed_solids(&self) -> impl Iterator<Item = (u32, Bounds)> {
        self.runs().flat_map(|run| {
            let (first, brushes, mesh) = match run {
                SolidRun::Brushes(first, brushes) => (first, brushes, None),
                SolidRun::Mesh(mesh) => (mesh.first, &[][..], Some(mesh)),
            };
            let brushes = (first..).zip(brushes).filter(|(_, brush)| brush.model == 0);
            let triangles = mesh.into_iter().flat_map(|mesh| mesh.geometry.triangles()).map(Bounds::around);
            brushes.map(|(number, brush)| (number, brush.bounds)).chain((first..).zip(triangles))
        })
    }

    /// The last mesh that starts at or before a solid.
    pub(crate) fn mesh_from(&self, solid: u32) -> Option<&TriangleMesh> {
        self.meshes[..self.meshes.partition_point(|mesh| mesh.first <= solid)].last()
    }

    pub(crate) fn solid_bounds(&self, solid: u32) -> Option<Bounds> {
        let brush = match self.mesh_from(solid) {
            Some(mesh) if mesh.solids().contains(&solid) => {
                return Some(Bounds::around(mesh.geometry.corners(solid - mesh.first)));
            }
            Some(mesh) => mesh.brushes_before + (solid - mesh.solids().end),
            None => solid,
        };
        self.solids.get(brush as usize).map(|brush| brush.bounds)
    }
}
