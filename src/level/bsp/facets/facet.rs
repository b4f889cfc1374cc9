//! Builds one facet: cuts its polygon out of its face, and adds the bevels that keep a box from catching on air.

use super::ON_PLANE;
use super::register::{PlaneId, Register, coincide};
use crate::level::Plane;
use crate::level::bsp::rounding::Unit;
use crate::level::convex::Outline;
use crate::level::winding::Winding;
use crate::math::{Bounds, Vec3};

/// A polygon is cut from a square that reaches this far each way. One that still spans more was never closed. In units.
const MAX_SPAN: f32 = 65_535.0;
/// A shorter edge has no direction to bevel along. In units.
const MIN_EDGE: f32 = 0.5;
/// An edge runs along an axis if the cosine between them is this near to 1. The axial bevels then serve for it.
const ALONG_AXIS: f32 = 0.0001;
/// The least sine between an edge and an axis for the two to give a bevel.
const MIN_SINE: f32 = 0.5;
/// How much a facet's bounds are grown on every side. In units.
const BOUNDS_MARGIN: f32 = 1.0;
const DIRECTIONS: [Vec3; 6] = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_Z, Vec3::Z];
/// The sides that a facet has room for at first, which is enough for nearly all.
const USUAL_SIDES: usize = 24;

pub(super) struct Facet {
    /// The face first. Their order breaks ties in a sweep.
    sides: Vec<Plane>,
    polygon: Winding,
    bounds: Bounds,
}

impl Facet {
    /// The part of `face` within `borders`, which may face either way: the grid's `corners` tell which side is inside.
    /// `None` if a plane is missing, or they enclose nothing.
    pub fn cut(
        face: Option<PlaneId>,
        borders: &[Option<PlaneId>],
        corners: &[Vec3],
        register: &Register,
    ) -> Option<Self> {
        let face = register[face?];
        let mut sides = Vec::with_capacity(USUAL_SIDES);
        sides.push(face);
        let mut polygon = Winding::square(face.normal * face.distance, face.normal, MAX_SPAN, register.unit);
        for border in borders {
            let border = register[(*border)?];
            let outward = [border, border.flipped()].into_iter().find(|plane| has_any_behind(*plane, corners))?;
            polygon.trim(outward, ON_PLANE);
            sides.push(outward);
        }
        let bounds = polygon.bounds();
        (!bounds.is_empty() && bounds.size().max_element() <= MAX_SPAN).then_some(Self { sides, polygon, bounds })
    }

    pub fn bevelled(mut self, register: &mut Register) -> Self {
        let axial = Plane::of_box(self.bounds).into_iter().map(|plane| (plane, true));
        let slanted = edge_bevels(&self.polygon, register.unit).map(|plane| (plane, false));
        for (candidate, is_axial) in axial.chain(slanted) {
            if self.sides.iter().any(|side| coincide(*side, candidate)) {
                continue;
            }
            let bevel = register.share(candidate);
            // An edge's bevel with no corner behind it is only the face over again.
            if is_axial || has_any_behind(bevel, &self.polygon.0) {
                self.sides.push(bevel);
            }
        }
        self
    }

    /// Closes the facet's back. Shared planes can stretch a polygon far past the grid, so its bounds are clamped.
    pub fn finish(mut self, grid: Bounds) -> Outline {
        self.sides.push(self.sides[0].flipped());
        let clamped = Bounds::new(grid.nearest(self.bounds.min), grid.nearest(self.bounds.max));
        Outline { planes: self.sides, bounds: clamped.grown(Vec3::splat(BOUNDS_MARGIN)) }
    }
}

fn has_any_behind(plane: Plane, points: &[Vec3]) -> bool {
    points.iter().any(|point| plane.height(*point) < -ON_PLANE)
}

/// The planes that lie along both an edge and an axis, and only touch the polygon. By the separating axis theorem, they
/// are the ones that can part it from a box.
fn edge_bevels(polygon: &Winding, unit: Unit) -> impl Iterator<Item = Plane> {
    polygon
        .edges()
        .filter(|(from, to)| from.distance(*to) >= MIN_EDGE)
        .filter_map(move |(from, to)| Some((from, unit(from - to)?)))
        .filter(|(_, tangent)| 1.0 - tangent.abs().max_element() >= ALONG_AXIS)
        .flat_map(|(from, tangent)| DIRECTIONS.into_iter().map(move |direction| (from, tangent.cross(direction))))
        .filter(|(_, across)| across.length() >= MIN_SINE)
        .filter_map(move |(from, across)| Some(Plane::through(from, unit(across)?)))
        .filter(|plane| polygon.0.iter().all(|corner| plane.height(*corner) <= ON_PLANE))
}
