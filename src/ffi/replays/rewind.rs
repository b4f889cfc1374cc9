//! Rewinding
//!
//! With a window set, a snapshot that you submit may first make a checkpoint. A rewind puts the
//! session back to just before such a snapshot, including the bots' memories, paths and RNGs, and drops what was
//! recorded since. Put your own game back, submit that moment again, and play on.

use crate::ffi::boundary::buffers::{EventBuffer, SnapshotBuffer};
use crate::ffi::boundary::marshal::{self, Out, StructOut};
use crate::ffi::boundary::{check, guard};
use crate::ffi::replay::RingerReplayEvent;
use crate::ffi::session::RingerSession;
use crate::ffi::snapshot::RingerSnapshot;
use crate::ffi::status::*;
use crate::session::{RewindSettings, Rewound};
use libc::c_void;

/// Storage for what the last rewind returned pointers to.
#[derive(Default)]
pub(crate) struct LastRewind {
    snapshot: SnapshotBuffer,
    undo: EventBuffer,
    blob: Vec<u8>,
}

/// Keeps checkpoints for the last `window_ms`, at least `interval_ms` apart. An interval of 0 makes one at every frame.
/// A window of 0, as at first, keeps none. Once the window has filled, a frame allocates nothing for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_set_window(
    session: *mut RingerSession,
    window_ms: u32,
    interval_ms: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            let window_ms = check::duration("window_ms", window_ms)?;
            let interval_ms = check::duration("interval_ms", interval_ms)?;
            host.session.set_rewind(RewindSettings { window_ms, interval_ms });
            Ok(())
        })
    }
}

/// Drops the oldest checkpoints to keep the window, with your blobs, within `bytes`. It is 256 MiB at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_set_limit(session: *mut RingerSession, bytes: u64) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            host.session.limit_rewind(bytes.try_into().unwrap_or(usize::MAX));
            Ok(())
        })
    }
}

/// Gives the memory that the window has taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_get_size(session: *mut RingerSession, bytes: *mut u64) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("bytes", bytes)?.put(host.session.rewind_bytes() as u64);
            Ok(())
        })
    }
}

/// Gives the times of the oldest and newest checkpoints, or `RINGER_STATUS_NOT_FOUND`. If the newest is the time of
/// the snapshot that you have just submitted, a blob can be kept with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_get_span(
    session: *mut RingerSession,
    oldest_ms: *mut i64,
    newest_ms: *mut i64,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let outs = (Out::new("oldest_ms", oldest_ms)?, Out::new("newest_ms", newest_ms)?);
            let (oldest, newest) = host.session.rewind_span().ok_or(Failure::not_found("there is no checkpoint"))?;
            outs.0.put(oldest);
            outs.1.put(newest);
            Ok(())
        })
    }
}

/// Keeps bytes of your own, such as your game's state, with the checkpoint that the last snapshot made. If it made
/// none, or they are too many for the window's limit, the status is `RINGER_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_keep_blob(
    session: *mut RingerSession,
    bytes: *const c_void,
    length: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let kept = host.session.keep_blob(marshal::read_bytes(bytes, length as usize)?);
            kept.then_some(()).ok_or(Failure::not_found(
                "the last snapshot made no checkpoint, or the blob is over the window's limit",
            ))
        })
    }
}

/// Goes back to the newest checkpoint at or before `time_ms`. `snapshot` is filled with the world as you gave it then;
/// its lists are valid until the next rewind. Handles given out since that moment are stale from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_to(
    session: *mut RingerSession,
    time_ms: i64,
    snapshot: *mut RingerSnapshot,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let out = StructOut::new("snapshot", snapshot, size)?;
            let Rewound { snapshot, undo, blob } = host.session.rewind(time_ms)?;
            host.rewound.undo = EventBuffer::new(undo);
            host.rewound.blob = blob;
            out.put(&host.rewound.snapshot.fill(&snapshot, host.space));
            Ok(())
        })
    }
}

/// Lists what the last rewind took back, the newest first: snapshots' events, chat, and events of your own. Their
/// texts and payloads are valid until the next rewind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_get_undone(
    session: *mut RingerSession,
    events: *mut RingerReplayEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write_each("events", (events, capacity, stride), count, host.rewound.undo.to_c(host.space))
        })
    }
}

/// Copies out the blob of the checkpoint that the last rewind went to. The count is 0 if it had none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rewind_get_blob(
    session: *mut RingerSession,
    bytes: *mut c_void,
    capacity: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(session, |host| marshal::write_bytes((bytes, capacity), count, &host.rewound.blob)) }
}
