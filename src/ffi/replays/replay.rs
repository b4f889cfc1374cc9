//! Playing replays
//!
//! A replay needs neither its level nor a session. Every intact block of a truncated or damaged file can be played.

use crate::ffi::boundary::buffers::{EventBuffer, SnapshotBuffer, c_text, or_none};
use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, StructOut, growable};
use crate::ffi::snapshot::RingerSnapshot;
use crate::ffi::space::{RingerSpace, RingerVec3, Space};
use crate::ffi::status::*;
use crate::replay::{Replay, Sampler};
use libc::{c_char, c_void, size_t};
use std::ffi::CString;

/// `player` first appeared in a snapshot.
pub const RINGER_NOTE_JOIN: u32 = 64;
/// `player` was no longer in it.
pub const RINGER_NOTE_LEAVE: u32 = 65;
/// `player` said `text`.
pub const RINGER_NOTE_CHAT: u32 = 66;
/// `player` said `text` to the team.
pub const RINGER_NOTE_TEAM_CHAT: u32 = 67;
/// `amount`, one of `RINGER_PHASE_*`, began.
pub const RINGER_NOTE_PHASE: u32 = 68;
/// A `RingerHostEvent`, whose name is `text`.
pub const RINGER_NOTE_HOST: u32 = 69;

/// A recording, open for playing. One caller at a time.
pub struct RingerReplay(pub(crate) Guarded<HostReplay>);

/// What a replay holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerReplayInfo {
    pub size: u32,
    /// 1 if it was never finished, or its end is missing.
    pub truncated: u32,
    /// The time of its first frame, on the clock of the host that recorded it.
    pub first_ms: i64,
    /// The time of its last frame.
    pub last_ms: i64,
    /// How many blocks are lost to damage.
    pub damaged_blocks: u32,
    /// 0 or 1.
    pub has_exact_log: u32,
    /// The map's name. Valid until the replay is destroyed.
    pub map: *const c_char,
    /// The build of the library that recorded it. Valid until the replay is destroyed.
    pub build: *const c_char,
}

/// Something that was recorded. The fields that `RingerEvent` has mean what they do there.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerReplayEvent {
    pub size: u32,
    /// One of `RINGER_EVENT_*` or `RINGER_NOTE_*`, or a later release's.
    pub kind: u32,
    /// The time of the snapshot that it came with.
    pub time_ms: i64,
    /// Never null, and often empty.
    pub text: *const c_char,
    /// Not to be read if its length is 0.
    pub payload: *const c_void,
    pub payload_length: u32,
    pub player: u32,
    pub other: u32,
    pub weapon: u32,
    pub item: u32,
    pub amount: i32,
    pub cause: u32,
    pub position: RingerVec3,
    /// The rotation of a host's event. In a replay, a game event has its player's view here.
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
    /// Reserved for a later release.
    pub reserved: u32,
}

/// What a replay holds about a player besides its `RingerPlayer`: its name and, for a bot, what it was doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerCaption {
    pub size: u32,
    /// The phase of the match: one of `RINGER_PHASE_*`.
    pub phase: u32,
    /// One of `RINGER_ACTIVITY_*`; `RINGER_NONE` unless it is one of Ringer's bots.
    pub activity: u32,
    /// Whom that bot is fighting, or `RINGER_NONE`.
    pub enemy: u32,
    /// 1 if it is going somewhere.
    pub has_goal: u32,
    /// Where, to within 8 Quake units.
    pub goal: RingerVec3,
    /// The player's name, NUL-terminated.
    pub name: [c_char; 64],
}

/// The result of running a replay's bots again from its exact log.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerVerdict {
    pub size: u32,
    /// 1 if every command was the same, to the end of the log.
    pub identical: u32,
    /// How many frames were compared.
    pub frames: u64,
    /// The time of the first command that differed.
    pub time_ms: i64,
    /// The player whose command that was, or `RINGER_NONE`: then either all were the same, or the log is damaged.
    pub player: u32,
    /// 0 if another build made the log, whose bots may well think otherwise.
    pub same_build: u32,
}
growable!(RingerReplayInfo, RingerReplayEvent, RingerCaption, RingerVerdict);

impl Default for RingerCaption {
    fn default() -> Self {
        marshal::zeroed()
    }
}

pub(crate) struct HostReplay {
    pub sampler: Sampler,
    space: Space,
    map_and_build: [CString; 2],
    snapshot: SnapshotBuffer,
    events: EventBuffer,
    pub text: CString,
}

impl GuardedObject for RingerReplay {
    type Value = HostReplay;
    const NAME: &str = "replay";
    fn guarded(&self) -> &Guarded<HostReplay> {
        &self.0
    }
}

impl RingerReplay {
    fn new(replay: Replay, space: Space) -> Self {
        Self(Guarded::new(HostReplay {
            map_and_build: [c_text(&replay.about().map), c_text(&replay.about().build)],
            sampler: Sampler::new(replay),
            space,
            snapshot: SnapshotBuffer::default(),
            events: EventBuffer::default(),
            text: CString::default(),
        }))
    }
}

/// Opens a replay's bytes. `space` says how you will see it, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_create(
    bytes: *const c_void,
    length: size_t,
    space: *const RingerSpace,
    replay: *mut *mut RingerReplay,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("replay", replay, error, || {
            Ok(RingerReplay::new(Replay::from_bytes(marshal::read_bytes(bytes, length)?.into())?, Space::read(space)?))
        })
    }
}

/// Reads a file, and opens it likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_create_from_file(
    path: *const c_char,
    space: *const RingerSpace,
    replay: *mut *mut RingerReplay,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("replay", replay, error, || {
            Ok(RingerReplay::new(Replay::open(marshal::read_text("path", path)?.as_ref())?, Space::read(space)?))
        })
    }
}

/// Frees the replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_destroy(replay: *mut RingerReplay) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(replay) }
}

/// Fetches the latest failure of a call on this replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_get_error(replay: *const RingerReplay, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(replay, error) }
}

/// Describes the replay, after checking every block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_get_info(
    replay: *mut RingerReplay,
    info: *mut RingerReplayInfo,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let replay = host.sampler.replay();
            let described = RingerReplayInfo {
                size: 0,
                truncated: replay.is_truncated().into(),
                first_ms: replay.span().0,
                last_ms: replay.span().1,
                damaged_blocks: replay.damaged_blocks() as u32,
                has_exact_log: replay.has_log().into(),
                map: host.map_and_build[0].as_ptr(),
                build: host.map_and_build[1].as_ptr(),
            };
            marshal::write("info", info, size, &described)
        })
    }
}

/// Fills `snapshot` with the world at any time, interpolating between frames. Times may come in any order, and the
/// lists are valid until the next sample. Outside the recording and in its gaps the world stands still. Velocities are
/// derived from the movement to the next frame. Events, timers, most flags and the ammunition of weapons not in hand
/// are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_sample(
    replay: *mut RingerReplay,
    time_ms: f64,
    snapshot: *mut RingerSnapshot,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let out = StructOut::new("snapshot", snapshot, size)?;
            let time = check::within("time_ms", time_ms, -5e15..=5e15)?;
            out.put(&host.snapshot.fill(host.sampler.sample(time), host.space));
            Ok(())
        })
    }
}

/// Describes a player as of the last sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_get_caption(
    replay: *mut RingerReplay,
    player: u32,
    caption: *mut RingerCaption,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let frame = host.sampler.frame();
            let id = check::player("player", player)?;
            frame.player(id).ok_or(Failure::not_found("the last sample has no such player"))?;
            let goal = frame.goal(id);
            let name = frame.name(id);
            let place = goal.and_then(|goal| goal.place);
            let described = RingerCaption {
                size: 0,
                phase: frame.phase() as u32,
                activity: goal.map_or(crate::ffi::player::RINGER_NONE, |goal| goal.activity),
                enemy: or_none(goal.and_then(|goal| goal.target)),
                has_goal: place.is_some().into(),
                goal: host.space.vector_out(place.unwrap_or_default()),
                name: marshal::char_array(&name),
            };
            marshal::write("caption", caption, size, &described)
        })
    }
}

/// Lists the events after one time and up to another, the oldest first. Their texts and payloads are valid until this
/// is next called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_get_events(
    replay: *mut RingerReplay,
    after_ms: i64,
    until_ms: i64,
    events: *mut RingerReplayEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            host.events = EventBuffer::new(host.sampler.replay().events(after_ms, until_ms)?);
            marshal::write_each("events", (events, capacity, stride), count, host.events.to_c(host.space))
        })
    }
}

/// Runs the bots again from the exact log, and compares each command. Without a log that this build can read, the
/// status is `RINGER_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_verify(
    replay: *mut RingerReplay,
    verdict: *mut RingerVerdict,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let out = StructOut::new("verdict", verdict, size)?;
            let found = crate::session::verify(host.sampler.replay(), |_| {})?;
            out.put(&RingerVerdict {
                size: 0,
                identical: found.is_identical().into(),
                frames: found.frames,
                time_ms: found.difference.map_or(0, |difference| difference.time),
                player: or_none(found.difference.map(|difference| difference.player)),
                same_build: found.other_build.is_none().into(),
            });
            Ok(())
        })
    }
}
