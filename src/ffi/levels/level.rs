//! Levels
//!
//! A level never changes. Sessions on any threads can share one, and then share its navigation too.

use crate::ffi::boundary::{guard, marshal};
use crate::ffi::smoke::RingerSmoke;
use crate::ffi::space::{RingerSpace, Space};
use crate::ffi::status::*;
use crate::level::{Level, LevelError, Rounding};
use crate::session::SharedLevel;
use libc::{c_char, c_void, size_t};
use std::ffi::CString;

/// Stops players, shots and sight.
pub const RINGER_CONTENTS_SOLID: u32 = 1;
/// Stops players only.
pub const RINGER_CONTENTS_PLAYER_CLIP: u32 = 2;
/// Stops bots only.
pub const RINGER_CONTENTS_BOT_CLIP: u32 = 4;
/// A liquid to swim in.
pub const RINGER_CONTENTS_WATER: u32 = 8;
/// A liquid that hurts.
pub const RINGER_CONTENTS_SLIME: u32 = 16;
/// A liquid that kills.
pub const RINGER_CONTENTS_LAVA: u32 = 32;
/// A living player's box.
pub const RINGER_CONTENTS_BODY: u32 = 64;
/// The space of a pad, teleporter or hazard. It stops nothing.
pub const RINGER_CONTENTS_TRIGGER: u32 = 128;
/// A ladder, for players whose rules have a `ladder_speed`. It stops nothing, and must reach the floor above.
pub const RINGER_CONTENTS_LADDER: u32 = 256;

/// Without friction.
pub const RINGER_SURFACE_SLICK: u32 = 1;
/// Landing on it never hurts.
pub const RINGER_SURFACE_NO_DAMAGE: u32 = 2;
/// Missiles vanish into it without bursting, as into the sky.
pub const RINGER_SURFACE_NO_IMPACT: u32 = 4;
/// Walking on it is silent.
pub const RINGER_SURFACE_NO_STEPS: u32 = 8;
/// A compiled map's ladder.
pub const RINGER_SURFACE_LADDER: u32 = 16;

/// Solids and entities. Any number of threads at once.
pub struct RingerLevel {
    pub(crate) shared: SharedLevel,
    pub(crate) space: Space,
    /// The class of each of the level's items, as C strings that the caller is given pointers to.
    pub(crate) classes: Vec<CString>,
}

impl RingerLevel {
    pub(crate) fn new(level: Level, space: Space) -> Self {
        Self::sharing(SharedLevel::new(level), space)
    }

    pub(crate) fn sharing(shared: SharedLevel, space: Space) -> Self {
        let class = |item: &crate::level::ItemSpot| CString::new(item.class.as_str()).unwrap_or_default();
        Self { classes: shared.world().level().entities().items.iter().map(class).collect(), shared, space }
    }

    /// `level` must be null or live.
    pub(crate) unsafe fn at<'a>(level: *const Self) -> CallResult<&'a Self> {
        // SAFETY: as the caller promises.
        unsafe { level.as_ref() }.ok_or_else(|| Failure::null("level"))
    }
}

impl From<LevelError> for Failure {
    fn from(error: LevelError) -> Self {
        match error {
            LevelError::Invalid(_) => Self::invalid(error),
            _ => Self::new(RINGER_STATUS_BAD_LEVEL, error),
        }
    }
}

/// Reads the bytes of a compiled Quake 3 map: IBSP 46 or 47, RBSP 1 or FBSP 1. The file is in Quake's space; `space`
/// says how you will see it, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_create_from_bsp(
    bytes: *const c_void,
    length: size_t,
    space: *const RingerSpace,
    level: *mut *mut RingerLevel,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { create_from_bsp((bytes, length), Rounding::Portable, space, level, error) }
}

/// As `ringer_level_create_from_bsp`, for a host that is a Quake 3 engine. That engine's curved surfaces differ in
/// their last bit from one make of processor to another, and these match the processor that this runs on. So prediction
/// is exact on them more often, but the level, and with it the bots' commands, may differ on another machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_create_from_bsp_native(
    bytes: *const c_void,
    length: size_t,
    space: *const RingerSpace,
    level: *mut *mut RingerLevel,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { create_from_bsp((bytes, length), Rounding::Native, space, level, error) }
}

unsafe fn create_from_bsp(
    (bytes, length): (*const c_void, size_t),
    rounding: Rounding,
    space: *const RingerSpace,
    level: *mut *mut RingerLevel,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the caller passes on pointers for which the header's conventions hold.
    unsafe {
        guard::create("level", level, error, || {
            let space = Space::read(space)?;
            let read = Level::from_bsp_rounded(marshal::read_bytes(bytes, length)?, rounding);
            Ok(RingerLevel::new(read.map_err(|fault| Failure::new(RINGER_STATUS_BAD_LEVEL, fault))?, space))
        })
    }
}

/// Reads a map out of the bytes of a pk3 archive. `map` is a name such as "q3dm17", in any letter case, and may be null if
/// the archive holds just one. If it holds several, or not that one, the message lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_create_from_pk3(
    bytes: *const c_void,
    length: size_t,
    map: *const c_char,
    space: *const RingerSpace,
    level: *mut *mut RingerLevel,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("level", level, error, || {
            let map = marshal::read_optional_text("map", map)?;
            let space = Space::read(space)?;
            let read = Level::from_pk3(marshal::read_bytes(bytes, length)?, map);
            Ok(RingerLevel::new(read.map_err(|fault| Failure::new(RINGER_STATUS_BAD_LEVEL, fault))?, space))
        })
    }
}

/// Lists the level's smoke and fog. A compiled map says where its fog lies but not how dense it is: that is read from the
/// pk3 that it came in, or from a loader's `shader_scripts`, and is otherwise guessed from its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_get_smoke(
    level: *const RingerLevel,
    smoke: *mut RingerSmoke,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let level = RingerLevel::at(level)?;
            let all = level.shared.world().level().smoke().iter().map(|it| RingerSmoke::of(it, level.space));
            marshal::write_each("smoke", (smoke, capacity, stride), count, all)
        })
    }
}

/// Frees the level. Its sessions and scenes carry on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_destroy(level: *mut RingerLevel) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::free(level) }
}
