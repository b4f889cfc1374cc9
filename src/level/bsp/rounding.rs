//! How a patch's normals are rounded. Their last bit decides whether a player at rest touches the patch.
//!
//! An x86 build of the engine scales a vector by the processor's 12-bit estimate of the inverse square root, refined
//! once. Intel's and AMD's estimates differ, so the same server moves players a little differently on each.

use crate::math::Vec3;

/// Which estimate of the inverse square root normalises the planes of a map's patches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// The ideal estimate: the same on every machine, and much nearer to Intel's or AMD's than a true division is.
    #[default]
    Portable,
    /// This processor's own estimate, as an engine that runs on it uses. On anything but x86-64, it is `Portable`.
    Native,
}

/// A function that normalises a vector, or gives `None` for one that is too short.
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

/// Scales the vector after one Newton-Raphson step on the estimate.
fn refined(vector: Vec3, estimate: f32) -> Option<Vec3> {
    let squared = vector.length_squared();
    squared.is_normal().then(|| vector * ((estimate * squared * estimate - 3.0) * (estimate * -0.5)))
}
