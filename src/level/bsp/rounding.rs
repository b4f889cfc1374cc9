//! The last bit of a curve's normals, which decides whether a player at rest touches it.
//!
//! An x86 build of the engine scales a vector by the processor's 12-bit estimate of the inverse square root, refined
//! once. Intel's and AMD's estimates differ, so the same server moves players a little differently on each.

use crate::math::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// The ideal estimate, which is the same everywhere and much nearer to either make's than a true division.
    #[default]
    Portable,
    /// That of an engine on this very processor, if it is an x86.
    Native,
}

/// Gives the same direction with unit length.
pub(super) type Unit = fn(Vec3) -> Option<Vec3>;

impl Rounding {
    pub(super) fn unit(self) -> Unit {
        match self {
            Self::Native if cfg!(target_arch = "x86_64") => {
                |vector| refined(vector, wide::f32x4::splat(vector.length_squared()).recip_sqrt().to_array()[0])
            }
            _ => |vector| refined(vector, ideal_estimate(vector.length_squared())),
        }
    }
}

fn ideal_estimate(squared: f32) -> f32 {
    const DROPPED: u32 = (1 << 11) - 1;
    const HALF: u32 = 1 << 10;
    let coarse = f32::from_bits((squared.to_bits() & !DROPPED) | HALF);
    f32::from_bits((coarse.sqrt().recip().to_bits() + HALF) & !DROPPED)
}

fn refined(vector: Vec3, estimate: f32) -> Option<Vec3> {
    let squared = vector.length_squared();
    squared.is_normal().then(|| vector * ((estimate * squared * estimate - 3.0) * (estimate * -0.5)))
}
