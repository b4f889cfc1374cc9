//! Smoke and fog
//!
//! A volume of smoke stops nothing but sight: of players, missiles, items and hidden objectives. Put what comes and
//! goes in each snapshot, and what stays in the level. Where a line of sight crosses several, their effects add up.

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::level::{Smoke, SmokeShape};
use crate::math::Bounds;

/// The most volumes in a snapshot, and in a level.
pub const RINGER_MAX_SMOKE: u32 = 256;
const _: () = assert!(RINGER_MAX_SMOKE as usize == crate::level::MAX_SMOKE);

/// All within `radius` of `center`.
pub const RINGER_SMOKE_SPHERE: u32 = 0;
/// An axis-aligned box that reaches `half_extents` each way from `center`.
pub const RINGER_SMOKE_BOX: u32 = 1;

/// A cloud of smoke or a bank of fog. It may move, grow and thin from one snapshot to the next.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerSmoke {
    pub size: u32,
    /// Any number that no other smoke of the snapshot has. Keep it the same for as long as it lasts.
    pub id: u32,
    /// One of `RINGER_SMOKE_*`. Default: a sphere.
    pub shape: u32,
    /// Its middle.
    pub center: RingerVec3,
    /// Of a sphere; not negative.
    pub radius: f32,
    /// Of a box; none negative.
    pub half_extents: RingerVec3,
    /// How far one sees through it: this length of it hides whatever lies beyond. Above 0, and without a default.
    pub sight_distance: f32,
}
growable!(RingerSmoke);

impl RingerSmoke {
    pub(crate) fn of(smoke: &Smoke, space: Space) -> Self {
        let bounds = smoke.shape.bounds();
        let common = Self {
            size: size_of::<Self>() as u32,
            id: smoke.id,
            center: space.vector_out(bounds.center()),
            sight_distance: space.length_out(smoke.sight_distance),
            ..Self::default()
        };
        match smoke.shape {
            SmokeShape::Sphere { radius, .. } => Self { radius: space.length_out(radius), ..common },
            SmokeShape::Box(_) => {
                let half_extents = space.bounds_out(Bounds::POINT.grown(bounds.size() / 2.0)).1;
                Self { shape: RINGER_SMOKE_BOX, half_extents, ..common }
            }
        }
    }

    pub(crate) fn checked(&self, space: Space) -> CallResult<Smoke> {
        let center = space.vector("center", self.center)?;
        let shape = match self.shape {
            RINGER_SMOKE_SPHERE => SmokeShape::Sphere { center, radius: space.distance("radius", self.radius)? },
            RINGER_SMOKE_BOX => {
                let half = space.bounds(["0", "half_extents"], RingerVec3::default(), self.half_extents)?.size();
                SmokeShape::Box(Bounds::new(center - half, center + half))
            }
            unknown => return Err(check::unknown("shape", unknown, "RINGER_SMOKE_*")),
        };
        if self.sight_distance == 0.0 {
            return Err(Failure::invalid("sight_distance is 0, and must be above that"));
        }
        Ok(Smoke { id: self.id, shape, sight_distance: space.distance("sight_distance", self.sight_distance)? })
    }
}

/// Fills in a sphere of no size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_smoke_init(smoke: *mut RingerSmoke, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(smoke, size) }
}
