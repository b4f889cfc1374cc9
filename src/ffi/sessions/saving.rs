//! Saved games
//!
//! A session as bytes, to put in your own save file. They hold the bots with their settings and orders, your paths and
//! your changes to the world, which every later release opens. With those goes the exact state of the bots' minds, which
//! only the same build uses.

use libc::c_void;

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::session::RingerSession;
use crate::ffi::status::{CallResult, RingerStatus};
use crate::session::{LoadOptions, Resumption};

/// Leaves the exact state out of a save, which is then far smaller; or passes over it in a load. That state is trusted
/// once its checksum holds, and a forged one can poison or stall the session, so use this for a stranger's save.
pub const RINGER_SAVE_DURABLE_ONLY: u32 = 1;
/// Loads a save that was made under other rules, as after a patch to your game.
pub const RINGER_SAVE_OTHER_RULES: u32 = 2;

/// The session gives the commands that the saved one would have given. After any other, the bots have fresh minds.
pub const RINGER_RESUMED_EXACT: u32 = 0;
/// It was saved or loaded with `RINGER_SAVE_DURABLE_ONLY`.
pub const RINGER_RESUMED_DURABLE_ONLY: u32 = 1;
/// Another build of the library made the save.
pub const RINGER_RESUMED_OTHER_BUILD: u32 = 2;
/// The session's rules, limits, budgets or navigation are not those of the saved one.
pub const RINGER_RESUMED_OTHER_SETUP: u32 = 3;

/// What came of loading a saved game.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerResumption {
    pub size: u32,
    /// One of `RINGER_RESUMED_*`.
    pub kind: u32,
    /// Of the last snapshot before the save. Go on with the same clock, since orders end by it.
    pub time_ms: i64,
    /// Sections that had baked navigation and no solids, and have lost it: remove them, and load them again. It is 0
    /// after `RINGER_RESUMED_EXACT`.
    pub empty_sections: u32,
    pub reserved: u32,
}
growable!(RingerResumption);

fn options(flags: u32) -> CallResult<LoadOptions> {
    if flags & !(RINGER_SAVE_DURABLE_ONLY | RINGER_SAVE_OTHER_RULES) != 0 {
        return Err(check::unknown("flags", flags, "RINGER_SAVE_*"));
    }
    let has = |flag| flags & flag != 0;
    Ok(LoadOptions { durable_only: has(RINGER_SAVE_DURABLE_ONLY), other_rules: has(RINGER_SAVE_OTHER_RULES) })
}

/// Writes the session as an output array, and changes nothing in it. Asking for the length takes as long as saving.
/// `flags` is 0, or any of `RINGER_SAVE_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_save(
    session: *mut RingerSession,
    flags: u32,
    bytes: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let save = if options(flags)?.durable_only { host.session.save_durable() } else { host.session.save() };
            marshal::write_bytes((bytes, capacity), length, &save)
        })
    }
}

/// Replaces all that is in the session, and its seed, with a save of one that had the same level and rules. Handles are
/// valid or stale as they were at the save. It empties the rewind window, and ends a recording that has any frames.
/// `flags` is 0, or any of `RINGER_SAVE_*`, and `resumption` may be null. A save that is refused gives
/// `RINGER_STATUS_BAD_SAVE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_load(
    session: *mut RingerSession,
    bytes: *const c_void,
    length: usize,
    flags: u32,
    resumption: *mut RingerResumption,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let wanted = (!resumption.is_null()).then(|| marshal::StructOut::new("resumption", resumption, size));
            let out = wanted.transpose()?;
            let report = host.session.load(marshal::read_bytes(bytes, length)?, options(flags)?)?;
            let kind = match report.resumption {
                Resumption::Exact => RINGER_RESUMED_EXACT,
                Resumption::DurableOnly => RINGER_RESUMED_DURABLE_ONLY,
                Resumption::OtherBuild => RINGER_RESUMED_OTHER_BUILD,
                Resumption::OtherSetup => RINGER_RESUMED_OTHER_SETUP,
            };
            if let Some(out) = out {
                let empty_sections = report.empty_sections as u32;
                out.put(&RingerResumption { kind, time_ms: report.time, empty_sections, ..Default::default() });
            }
            Ok(())
        })
    }
}
