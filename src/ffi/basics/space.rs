//! Axes and units
//!
//! Rules and levels are each told your space when they are made; sessions and scenes use their level's. The default
//! is Quake's: Z up, right-handed, 32 units a metre. Unity's is Y up, left-handed, 1; Unreal's is Z up, left-handed,
//! 100. Ranges given below in "Quake units" scale with your units.
//!
//! A yaw of 0 faces +X, and a yaw of 90 faces the other horizontal axis: +Y if Z is up, +Z if Y is up. Positive pitch
//! looks down.

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::math::{Angles, Axes, Bounds, UNITS_PER_METRE, Vec3};
use crate::rules::fields;
use std::ops::RangeInclusive;

/// Up is +Z.
pub const RINGER_UP_Z: u32 = 0;
/// Up is +Y.
pub const RINGER_UP_Y: u32 = 1;

/// Seen from +Z, the turn from +X to +Y is anticlockwise.
pub const RINGER_HANDEDNESS_RIGHT: u32 = 0;
/// Seen from +Z, the turn from +X to +Y is clockwise.
pub const RINGER_HANDEDNESS_LEFT: u32 = 1;

/// The largest coordinate accepted, in Quake units. An `f32` this large still resolves a tenth of a unit.
const MAX_MAGNITUDE: f32 = 1_000_000.0;

/// A point, an offset or a velocity. Each component is within a million Quake units of 0. It will never gain fields.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Your game's coordinate system and unit of length.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerSpace {
    pub size: u32,
    /// One of `RINGER_UP_*`. Default: Z.
    pub up: u32,
    /// One of `RINGER_HANDEDNESS_*`. Default: right.
    pub handedness: u32,
    /// From 0.001 to 10,000. Default: 32.
    pub units_per_metre: f32,
}
growable!(RingerSpace);

impl Default for RingerSpace {
    fn default() -> Self {
        Self { size: 0, up: RINGER_UP_Z, handedness: RINGER_HANDEDNESS_RIGHT, units_per_metre: UNITS_PER_METRE }
    }
}

/// Fills in Quake's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_space_init(space: *mut RingerSpace, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(space, size) }
}

/// Converts between the host's axes and units and the library's. Methods that take a field's name convert input and
/// validate it; those that end in `_out` convert output.
#[derive(Clone, Copy)]
pub(crate) struct Space(pub Axes);

impl RingerVec3 {
    fn of(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl Space {
    /// `space` must be null, for Quake's, or readable.
    pub unsafe fn read(space: *const RingerSpace) -> CallResult<Self> {
        // SAFETY: the same promise.
        let space = unsafe { marshal::read_optional(space) }?;
        let y_up = check::boolean("up", space.up)?;
        let left_handed = check::boolean("handedness", space.handedness)?;
        let units_per_metre = check::within("units_per_metre", space.units_per_metre, Axes::UNITS_PER_METRE_RANGE)?;
        Ok(Self(Axes::new(y_up, left_handed, units_per_metre)))
    }

    #[inline]
    pub fn vector(self, name: &str, vector: RingerVec3) -> CallResult<Vec3> {
        let inside = self.0.inward(Vec3::new(vector.x, vector.y, vector.z));
        if inside.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all() {
            return Ok(inside);
        }
        Err(self.too_far(name, vector))
    }

    #[cold]
    fn too_far(self, name: &str, vector: RingerVec3) -> Failure {
        let RingerVec3 { x, y, z } = vector;
        let limit = self.length_out(MAX_MAGNITUDE);
        Failure::invalid(format_args!("{name} is ({x}, {y}, {z}), and each part must be within {limit} of 0"))
    }

    /// `vector` must be null or readable.
    pub unsafe fn vector_at(self, name: &str, vector: *const RingerVec3) -> CallResult<Vec3> {
        // SAFETY: the same promise.
        self.vector(name, unsafe { marshal::read_one(name, vector) }?)
    }

    /// `min` and `max` must be null or readable.
    pub unsafe fn bounds_at(self, min: *const RingerVec3, max: *const RingerVec3) -> CallResult<Bounds> {
        // SAFETY: the same promise.
        unsafe { self.bounds(["min", "max"], marshal::read_one("min", min)?, marshal::read_one("max", max)?) }
    }

    pub fn bounds(self, names: [&str; 2], min: RingerVec3, max: RingerVec3) -> CallResult<Bounds> {
        let corners = [self.vector(names[0], min)?, self.vector(names[1], max)?];
        if min.x > max.x || min.y > max.y || min.z > max.z {
            return Err(Failure::invalid(format_args!("{} is above {} on some axis", names[0], names[1])));
        }
        Ok(Bounds::around(corners))
    }

    /// Converts and validates a length, a speed or an acceleration. `range` is in the library's units.
    pub fn length(self, name: &str, length: f32, range: RangeInclusive<f32>) -> CallResult<f32> {
        let range = self.length_out(*range.start())..=self.length_out(*range.end());
        Ok(check::within(name, length, range)? * self.0.scale)
    }

    /// Checks rules that were filled in the host's units, and converts them.
    pub fn convert(self, fields: Vec<fields::Field>) -> CallResult {
        fields::convert(fields, self.0.scale).map_err(Failure::invalid)
    }

    pub fn distance(self, name: &str, distance: f32) -> CallResult<f32> {
        self.length(name, distance, 0.0..=MAX_MAGNITUDE)
    }

    #[inline]
    pub fn view(self, pitch: f32, yaw: f32) -> CallResult<Angles> {
        Ok(Angles::new(check::finite("pitch", pitch)?, check::finite("yaw", yaw)? * self.0.side))
    }

    pub fn direction_out(self, direction: Vec3) -> RingerVec3 {
        RingerVec3::of(self.0.direction_outward(direction))
    }

    pub fn vector_out(self, vector: Vec3) -> RingerVec3 {
        RingerVec3::of(self.0.outward(vector))
    }

    pub fn bounds_out(self, bounds: Bounds) -> (RingerVec3, RingerVec3) {
        let mut min = bounds.min;
        let mut max = bounds.max;
        if self.0.side < 0.0 {
            std::mem::swap(&mut min.y, &mut max.y);
        }
        (self.vector_out(min), self.vector_out(max))
    }

    pub fn length_out(self, length: f32) -> f32 {
        length / self.0.scale
    }

    pub fn yaw_out(self, yaw: f32) -> f32 {
        yaw * self.0.side
    }
}
