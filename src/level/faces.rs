//! Solids as polygons, for drawing.

use super::winding::Winding;
use super::{Level, Plane, Shape, Side, Solid};
use crate::math::Vec3;

impl Level {
    /// Each side of a solid that has any area, with its corners anticlockwise when seen from outside.
    pub fn faces(&self, solid: &Solid) -> impl Iterator<Item = (Side, Vec<Vec3>)> {
        let sides = self.sides(solid);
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
}
