//! Motion history
//!
//! What has been seen of one player: at least its last half second, however often you record it. It needs no session.

use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, Object};
use crate::ffi::boundary::records::{self, record};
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

impl Object for RingerHistory {
    type Value = HostHistory;
    const NAME: &str = "history";
    fn guarded(&self) -> &Guarded<HostHistory> {
        &self.0
    }
}

/// What an onlooker can tell about a player at one moment, past or predicted.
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
    /// Of the view; positive looks down.
    pub pitch: f32,
    /// Of the view.
    pub yaw: f32,
    /// As in `RingerPlayer`.
    pub teleports: u32,
    /// For a later release.
    pub reserved: u32,
}
record!(RingerSample);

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
pub(crate) unsafe fn consult<T>(history: *const RingerHistory, read: impl FnOnce(&History) -> Option<T>) -> Outcome<T> {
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

/// Adds what shows of a player, as of `time_ms` less its `lag_ms`. That may repeat the last time, but not be earlier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_history_record(
    history: *mut RingerHistory,
    time_ms: i64,
    player: *const RingerPlayer,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(history, |host| {
            let now = check::moment("time_ms", time_ms)?;
            let sample = Sample::of(&records::read("player", player)?.checked(now, host.space)?);
            if host.history.record(sample) {
                return Ok(());
            }
            let (time, latest) = (sample.time, host.history.latest().map_or(0, |latest| latest.time));
            Err(Failure::new(
                RINGER_STATUS_TIME_RAN_BACKWARDS,
                format_args!("the time is {time}, which is before {latest}"),
            ))
        })
    }
}

/// Finds the player at any time between samples. Across a change in `teleports` it stays where it was, and then jumps.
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
            let found = host.history.at(check::moment("time_ms", time_ms)?).ok_or_else(empty)?;
            records::write("sample", sample, size, &RingerSample::of(&found, host.space))
        })
    }
}
