//! Solids, the only collision primitive: convex regions bounded by planes, like Quake's brushes.

use std::ops::Range;

use super::ModelId;
use crate::math::{Bounds, Vec3};

bitflags::bitflags! {
    /// What fills a solid. As a mask: what a query should notice.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Contents: u32 {
        /// Stops players, shots and sight.
        const SOLID = 1;
        /// Stops players only.
        const PLAYER_CLIP = 2;
        /// Stops bots only.
        const BOT_CLIP = 4;
        const WATER = 8;
        const SLIME = 16;
        const LAVA = 32;
        /// A player's box.
        const BODY = 64;
        /// Stops nothing: the space of a pad, teleporter or hazard.
        const TRIGGER = 128;
        /// Stops nothing: a player who touches it can climb.
        const LADDER = 256;
    }

    /// The flags of one side of a solid.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Surface: u32 {
        /// Without friction.
        const SLICK = 1;
        /// Landing on it never hurts.
        const NO_DAMAGE = 2;
        /// Missiles vanish into it without bursting, as into the sky.
        const NO_IMPACT = 4;
        /// Walking on it is silent.
        const NO_STEPS = 8;
        /// A player who faces it can climb.
        const LADDER = 16;
    }
}

impl Contents {
    pub const LIQUID: Self = Self::WATER.union(Self::SLIME).union(Self::LAVA);
}

/// The points whose dot product with the unit `normal` is `distance`. The normal points out of the solid.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, distance: point.dot(normal) }
    }

    /// The six sides of a box: -X, +X, -Y, +Y, -Z, +Z.
    pub fn of_box(bounds: Bounds) -> [Self; 6] {
        std::array::from_fn(|side| {
            let axis = side / 2;
            let (sign, distance) = if side % 2 == 0 { (-1.0, -bounds.min[axis]) } else { (1.0, bounds.max[axis]) };
            let mut normal = Vec3::ZERO;
            normal[axis] = sign;
            Self { normal, distance }
        })
    }

    /// Whether its normal has about unit length, and its distance is one that a map compiler could write.
    pub(super) fn is_valid(self) -> bool {
        (0.9..1.1).contains(&self.normal.length_squared()) && self.distance.abs() <= 1e9
    }

    /// The point's signed distance from the plane, positive outside.
    pub fn height(self, point: Vec3) -> f32 {
        point.dot(self.normal) - self.distance
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Side {
    pub plane: Plane,
    pub surface: Surface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Shape {
    /// A brush or convex hull, which has an inside.
    Convex,
    /// A flat piece of a curved patch, which blocks from its front only. The first side is its front and the last its
    /// back.
    Facet,
    /// A piece of a mesh, which blocks from both faces. They are its first two sides.
    Triangle,
}

/// A convex solid. Its sides include bevel planes, which only touch it, and keep a swept box from catching on air
/// beside a sharp edge.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Solid {
    pub model: ModelId,
    pub shape: Shape,
    pub contents: Contents,
    /// Relative to the model's own origin.
    pub bounds: Bounds,
    pub(crate) sides: Range<u32>,
}
