//! Positions on the navmesh.

use crate::math::Vec3;

pub type PolygonId = u32;

/// A point on the navmesh, with the polygon that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct NavPoint {
    pub polygon: PolygonId,
    pub point: Vec3,
}
