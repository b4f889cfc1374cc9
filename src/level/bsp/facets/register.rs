//! The table of planes that the facets of one curve share.

use std::ops::Index;

use super::ON_PLANE;
use crate::level::bsp::rounding::Unit;
use crate::level::builder::within_limit;
use crate::level::{LevelError, Plane};
use crate::math::Vec3;

/// Every look-up scans the table, so this bounds the time that one curve can take.
const MAX_PLANES: usize = 4096;
/// Planes that coincide differ by less than this in distance. In units.
const SAME_DISTANCE: f32 = 0.02;
/// Planes that coincide differ by less than this in each part of their unit normals.
const SAME_NORMAL: f32 = 0.0001;

/// An entry of a [`Register`]. Two planes are the same only if they are one entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlaneId(usize);

/// Planes in the order in which they were first asked for. The earliest that is near enough stands in for a new one.
pub(super) struct Register {
    planes: Vec<Plane>,
    /// Normalises with the engine's rounding.
    pub unit: Unit,
}

impl Register {
    pub fn new(unit: Unit) -> Self {
        Self { planes: Vec::new(), unit }
    }

    /// The plane of a triangle whose corners run clockwise from the front; `None` if it has no area.
    pub fn through(&mut self, corners: [Vec3; 3]) -> Option<PlaneId> {
        let [first, second, third] = corners;
        let normal = (self.unit)((third - first).cross(second - first))?;
        Some(self.find_or_add(Plane::through(first, normal), |entry| {
            corners.iter().all(|corner| entry.height(*corner).abs() <= ON_PLANE) && entry.normal.dot(normal) >= 0.0
        }))
    }

    /// The shared version of `plane`, facing the same way as it.
    pub fn share(&mut self, plane: Plane) -> Plane {
        let id = self.find_or_add(plane, |entry| coincide(entry, plane));
        if self[id].normal.dot(plane.normal) < 0.0 { self[id].flipped() } else { self[id] }
    }

    pub fn check_size(&self) -> Result<(), LevelError> {
        within_limit(self.planes.len(), MAX_PLANES, "planes in one curve")
    }

    fn find_or_add(&mut self, plane: Plane, matches: impl Fn(Plane) -> bool) -> PlaneId {
        PlaneId(self.planes.iter().position(|entry| matches(*entry)).unwrap_or_else(|| {
            self.planes.push(plane);
            self.planes.len() - 1
        }))
    }
}

impl Index<PlaneId> for Register {
    type Output = Plane;

    fn index(&self, id: PlaneId) -> &Plane {
        &self.planes[id.0]
    }
}

/// Whether two planes lie in nearly the same place, whichever way each faces.
pub(super) fn coincide(one: Plane, other: Plane) -> bool {
    let is_near = |other: Plane| {
        (one.distance - other.distance).abs() < SAME_DISTANCE
            && (one.normal - other.normal).abs().cmplt(Vec3::splat(SAME_NORMAL)).all()
    };
    is_near(other) || is_near(other.flipped())
}
