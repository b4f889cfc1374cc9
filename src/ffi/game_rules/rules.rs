//! Rules
//!
//! A game as numbers. Start from a preset, then get a part, change it and set it again. A session copies the rules
//! when it is made, so later changes need a new session.

use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::{check, marshal};
use crate::ffi::space::{RingerSpace, Space};
use crate::ffi::status::{CallResult, Failure, RingerError, RingerStatus};
use crate::rules::Rules;
use crate::rules::fields::MAX_NAME_BYTES;
use libc::{c_char, c_void, size_t};
use std::ffi::CString;

/// Quake 3 Arena, free for all, with its weapon numbers and item classes.
pub const RINGER_PRESET_QUAKE3: u32 = 0;
/// OpenArena 0.8.8, free for all.
pub const RINGER_PRESET_OPENARENA: u32 = 1;
/// Quake 3's movement and health, with no weapons or items: for a game that brings its own.
pub const RINGER_PRESET_UNARMED: u32 = 2;
/// Quake 3 with Challenge ProMode's movement: quicker on the ground, and with air control.
pub const RINGER_PRESET_CPM: u32 = 3;
/// For an engine's own character controller: a kinematic capsule 0.8 m wide and 1.8 m tall, with its origin at its feet,
/// that runs at 5 m/s and does not crouch. It has no weapons or items.
pub const RINGER_PRESET_CHARACTER: u32 = 4;

/// A set of rules. One caller at a time.
pub struct RingerRules(Guarded<HostRules>);

pub(crate) struct HostRules {
    pub rules: Rules,
    pub space: Space,
    /// The string that the last getter returned a pointer to.
    returned_name: CString,
}

impl HostRules {
    pub fn store_name(&mut self, name: String) -> *const c_char {
        self.returned_name = CString::new(name).unwrap_or_default();
        self.returned_name.as_ptr()
    }
}

impl RingerRules {
    pub(crate) fn new(rules: Rules, space: Space) -> Self {
        Self(Guarded::new(HostRules { rules, space, returned_name: CString::default() }))
    }
}

impl GuardedObject for RingerRules {
    type Value = HostRules;
    const NAME: &str = "rules";
    fn guarded(&self) -> &Guarded<HostRules> {
        &self.0
    }
}

/// A copy of the rules, or Quake 3's for null. `rules` must be null or live.
pub(crate) unsafe fn copy_rules(rules: *const RingerRules) -> CallResult<Rules> {
    // SAFETY: as the caller promises.
    unsafe { rules.as_ref() }.map_or_else(|| Ok(Rules::quake3()), |rules| rules.0.enter(|host| Ok(host.rules.clone())))
}

pub(crate) fn checked_name(field: &str, name: &str) -> CallResult<String> {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        return Err(Failure::invalid(format_args!(
            "{field} has {} bytes, and must have 1 to {MAX_NAME_BYTES}",
            name.len()
        )));
    }
    Ok(name.into())
}

pub(crate) fn preset_rules(preset: u32) -> CallResult<Rules> {
    match preset {
        RINGER_PRESET_QUAKE3 => Ok(Rules::quake3()),
        RINGER_PRESET_OPENARENA => Ok(Rules::openarena()),
        RINGER_PRESET_UNARMED => Ok(Rules::unarmed()),
        RINGER_PRESET_CPM => Ok(Rules::cpm()),
        RINGER_PRESET_CHARACTER => Ok(Rules::character()),
        _ => Err(check::unknown("preset", preset, "RINGER_PRESET_*")),
    }
}

/// Makes rules from one of `RINGER_PRESET_*`. `space` may be null, for Quake's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_create(
    preset: u32,
    space: *const RingerSpace,
    rules: *mut *mut RingerRules,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::create("rules", rules, error, || Ok(RingerRules::new(preset_rules(preset)?, Space::read(space)?))) }
}

/// Makes rules from the bytes of a TOML file, which names a preset and what differs from it; docs/rules.md describes
/// it. The file states its own units. `space` says how you will see the rules, and may be null. A fault gives
/// `RINGER_STATUS_INVALID`, and its message names the line and the key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_create_from_toml(
    bytes: *const c_void,
    length: size_t,
    space: *const RingerSpace,
    rules: *mut *mut RingerRules,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("rules", rules, error, || {
            let read = Rules::from_toml(marshal::read_bytes(bytes, length)?).map_err(Failure::invalid)?;
            Ok(RingerRules::new(read, Space::read(space)?))
        })
    }
}

/// Frees the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_destroy(rules: *mut RingerRules) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(rules) }
}

/// Fetches the latest failure of a call on these rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_error(rules: *const RingerRules, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(rules, error) }
}
