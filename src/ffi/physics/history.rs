//! Motion history
//!
//! What has been seen of one player: at least its last half second, however often you record it. It needs no session.

use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::player::RingerPlayer;
use crate::ffi::space::{RingerSpace, RingerVec3, Space};
use crate::ffi::status::*;
use crate::predict::{History, Sample};

/// One player's recent motion. One caller at a time.
pub struct RingerHistory(Guarded<HostHistory>);

pub(crate) struct HostHistory {
    history: History,
    space: Space,
}

impl GuardedObject for RingerHistory {
    type Value = HostHistory;
    const NAME: &str = "history";
    fn guarded(&self) -> &Guarded<HostHistory> {
        &self.0
    }
}

/// What an observer can tell about a player at one moment, past or predicted.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerSample {
    pub size: u32,
    /// Those of `RINGER_BODY_*` that show: grounded, crouched, flying, hasted and bot.
    pub flags: u32,
    /// The time that was asked for, or the nearest one that there is an answer for.
    pub time_ms: i64,
    pub origin: RingerVec3,
    /// Units a second.
    pub velocity: RingerVec3,
    /// The view's pitch; positive looks down.
    pub pitch: f32,
    /// The view's yaw.
    pub yaw: f32,
    /// As in `RingerPlayer`.
    pub teleports: u32,
    /// Reserved for a later release.
    pub reserved: u32,
}
growable!(RingerSample);

impl RingerSample {
    pub(crate) fn of(sample: &Sample, space: Space) -> Self {
        Self {
            flags: sample.flags.bits(),
            time_ms: sample.time,
            origin: space.vector_out(sample.origin),
            velocity: space.vector_out(sample.velocity),
            pitch: sample.view.pitch,
            yaw: space.yaw_out(sample.view.yaw),
            teleports: sample.teleports,
            ..Self::default()
        }
    }
}

/// What `read` finds in a history, which must not be empty. `history` must be null or live.
pub(crate) unsafe fn read_history<T>(
    history: *const RingerHistory,
    read: impl FnOnce(&History) -> Option<T>,
) -> CallResult<T> {
    // SAFETY: as the caller promises.
    let history = unsafe { history.as_ref() }.ok_or_else(|| Failure::null("history"))?;
    history.0.enter(|host| read(&host.history).ok_or_else(empty))
}

fn empty() -> Failure {
    Failure::invalid("the history is empty: record a player first")
}

/// Makes an empty history. `space` may be null, for Quake's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_create(
    space: *const RingerSpace,
    history: *mut *mut RingerHistory,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("history", history, error, || {
            Ok(RingerHistory(Guarded::new(HostHistory { history: History::default(), space: Space::read(space)? })))
        })
    }
}

/// Frees the history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_destroy(history: *mut RingerHistory) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(history) }
}

/// Fetches the latest failure of a call on this history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_get_error(
    history: *const RingerHistory,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(history, error) }
}

/// Forgets everything, as for a new player or a new clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_clear(history: *mut RingerHistory) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(history, |host| {
            host.history.clear();
            Ok(())
        })
    }
}

/// Adds a player's visible state, as of `time_ms` less its `lag_ms`. That may repeat the last time, but not be earlier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_record(
    history: *mut RingerHistory,
    time_ms: i64,
    player: *const RingerPlayer,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(history, |host| {
            let now = check::time("time_ms", time_ms)?;
            let sample = Sample::of(&marshal::read("player", player)?.checked(now, host.space)?);
            if host.history.record(sample) {
                return Ok(());
            }
            let time = sample.time;
            let latest = host.history.latest().map_or(0, |latest| latest.time);
            Err(Failure::new(
                RINGER_STATUS_TIME_RAN_BACKWARDS,
                format_args!("the time is {time}, which is before {latest}"),
            ))
        })
    }
}

/// Interpolates the player at any time between samples. Across a change in `teleports` it stays where it was, and then
/// jumps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_get_sample(
    history: *mut RingerHistory,
    time_ms: i64,
    sample: *mut RingerSample,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(history, |host| {
            let found = host.history.at(check::time("time_ms", time_ms)?).ok_or_else(empty)?;
            marshal::write("sample", sample, size, &RingerSample::of(&found, host.space))
        })
    }
}
