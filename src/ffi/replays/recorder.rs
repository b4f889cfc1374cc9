//! Recording
//!
//! While a session records, each snapshot that you submit becomes a frame of the replay's movie: its record of the
//! world's state. Recording needs no bots and no steps. The bytes go to a file, or wait for you to drain them, in
//! blocks of under five seconds. A file error ends the recording, and never fails a frame: `ringer_recorder_get_status`
//! reports it.
//!
//! Names and chat come from `ringer_chat_set_name` and `ringer_chat_tell`; tell it the lines that bots say too.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::{HostSession, RingerSession};
use crate::ffi::space::RingerVec3;
use crate::ffi::status::*;
use crate::math::Vec3;
use crate::replay::{Phase, Recorder, RecorderState, ReplayError, ReplayEvent};
use crate::session::RecordingSettings;
use libc::{c_char, c_void};

/// None has been started, or the last has been stopped.
pub const RINGER_RECORDER_STOPPED: u32 = 0;
/// Snapshots are being recorded.
pub const RINGER_RECORDER_RECORDING: u32 = 1;
/// The movie has a gap here. An exact log carries on.
pub const RINGER_RECORDER_PAUSED: u32 = 2;
/// It has ended by itself, as on a full disk. The blocks from before can be played.
pub const RINGER_RECORDER_FAILED: u32 = 3;

/// The match itself. A session starts in this phase.
pub const RINGER_PHASE_MATCH: u32 = 0;
/// Play that does not count. Mining keeps it apart.
pub const RINGER_PHASE_WARMUP: u32 = 1;
/// The match has been decided.
pub const RINGER_PHASE_OVER: u32 = 2;

/// What a recording is started with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerRecorderSettings {
    pub size: u32,
    /// 1 to log every input too, so that the bots can be run again. Such a recording must start before anything else
    /// is done with the session. Default: 0.
    pub exact_log: u32,
    /// The time of day, in milliseconds since 1970, for exports. Default: 0, for unknown.
    pub started_at_ms: i64,
    /// The file to write, which is replaced if it exists. Default: null, to drain the bytes yourself.
    pub path: *const c_char,
    /// What mining and exports call the level. Default: null.
    pub map: *const c_char,
    /// The recording fails if more bytes than this are left undrained. Default: 64 MiB.
    pub max_waiting: u32,
    /// Reserved for a later release.
    pub reserved: u32,
}

/// How the latest recording is going.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerRecorderStatus {
    pub size: u32,
    /// One of `RINGER_RECORDER_*`.
    pub state: u32,
    /// The length of the replay so far, in bytes.
    pub length: u64,
    /// The bytes that are ready to be drained.
    pub waiting: u64,
}

/// Something of your own to be kept in the replay, and to be undone in a rewind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerHostEvent {
    pub size: u32,
    /// Whom it concerns. Default: `RINGER_NONE`.
    pub player: u32,
    /// Its type, such as "door_opened": 1 to 255 bytes.
    pub name: *const c_char,
    /// Any bytes. It may be null if there are none.
    pub payload: *const c_void,
    /// Up to 65,536.
    pub payload_length: u32,
    /// Any number of your own.
    pub amount: i32,
    pub position: RingerVec3,
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
}
growable!(RingerRecorderSettings, RingerRecorderStatus, RingerHostEvent);

impl Default for RingerRecorderSettings {
    fn default() -> Self {
        Self { max_waiting: RecordingSettings::default().most_waiting as u32, ..marshal::zeroed() }
    }
}

impl Default for RingerHostEvent {
    fn default() -> Self {
        Self { player: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        let status = match error {
            ReplayError::File(_) => RINGER_STATUS_FILE,
            ReplayError::Undrained(_) | ReplayError::TooLarge { .. } => RINGER_STATUS_FULL,
            ReplayError::DroppedFuture => RINGER_STATUS_INVALID,
            ReplayError::NoLog(_) => RINGER_STATUS_NOT_FOUND,
            ReplayError::Foreign | ReplayError::Newer(_) => RINGER_STATUS_BAD_REPLAY,
        };
        Self::new(status, error)
    }
}

fn running(host: &mut HostSession) -> CallResult<&mut Recorder> {
    let recorder = host.session.recorder().filter(|recorder| recorder.is_running());
    recorder.ok_or_else(|| Failure::invalid("the session is not recording"))
}

fn check_not_failed(recorder: &Recorder) -> CallResult {
    if let RecorderState::Failed(error) = recorder.state() { Err(error.clone().into()) } else { Ok(()) }
}

/// Fills in the settings for a movie that you drain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_settings_init(
    settings: *mut RingerRecorderSettings,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Starts a replay by storing the level's geometry, which takes some milliseconds. `settings` may be null, for the
/// defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_start(
    session: *mut RingerSession,
    settings: *const RingerRecorderSettings,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let settings = marshal::read_optional(settings)?;
            let axis = |axis| host.space.vector_out(axis);
            let settings = RecordingSettings {
                path: marshal::read_optional_path("path", settings.path)?,
                most_waiting: settings.max_waiting as usize,
                exact_log: check::boolean("exact_log", settings.exact_log)?,
                map: marshal::read_optional_text("map", settings.map)?.unwrap_or_default().into(),
                started_at: check::time("started_at_ms", settings.started_at_ms)?,
                host_axes: Vec3::AXES.map(axis).map(|RingerVec3 { x, y, z }| Vec3::new(x, y, z)),
            };
            Ok(host.session.start_recording(settings)?)
        })
    }
}

/// Leaves snapshots, chat and events out of the movie until it is resumed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_pause(session: *mut RingerSession) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| running(host).map(|recorder| recorder.set_paused(true))) }
}

/// Carries on with the next snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_resume(session: *mut RingerSession) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| running(host).map(|recorder| recorder.set_paused(false))) }
}

/// Finishes the replay, if there is one; drain once more afterwards. If the recording has failed, this says why.
/// Destroying the session finishes a file too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_stop(session: *mut RingerSession) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            host.session.recorder().map_or(Ok(()), |recorder| {
                recorder.stop();
                check_not_failed(recorder)
            })
        })
    }
}

/// Tells how the recording is going.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_get_status(
    session: *mut RingerSession,
    status: *mut RingerRecorderStatus,
    size: u32,
) -> RingerStatus {
    let describe = |recorder: &mut Recorder| RingerRecorderStatus {
        size: 0,
        state: match recorder.state() {
            RecorderState::Stopped => RINGER_RECORDER_STOPPED,
            RecorderState::Recording => RINGER_RECORDER_RECORDING,
            RecorderState::Paused => RINGER_RECORDER_PAUSED,
            RecorderState::Failed(_) => RINGER_RECORDER_FAILED,
        },
        length: recorder.length(),
        waiting: recorder.waiting() as u64,
    };
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write("status", status, size, &host.session.recorder().map(describe).unwrap_or_default())
        })
    }
}

/// Takes up to `capacity` waiting bytes; `count` is 0 when there are none. Keep all that you take, in order: after a
/// rewind, later bytes tell a reader to skip the part that was undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_drain(
    session: *mut RingerSession,
    bytes: *mut c_void,
    capacity: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer. The bytes are zeroed before a slice is made of them.
    unsafe {
        guard::call(session, |host| {
            let count = Out::new("count", count)?;
            let _ = Out::new("bytes", bytes)?;
            count.put(host.session.recorder().map_or(0, |recorder| {
                let bytes = bytes.cast::<u8>();
                let length = recorder.waiting().min(capacity as usize);
                bytes.write_bytes(0, length);
                recorder.drain(std::slice::from_raw_parts_mut(bytes, length)) as u32
            }));
            Ok(())
        })
    }
}

/// Says which of `RINGER_PHASE_*` the snapshots from now on belong to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_set_phase(session: *mut RingerSession, phase: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            let phase = check::within("phase", phase, RINGER_PHASE_MATCH..=RINGER_PHASE_OVER)?;
            host.session.record_phase(Phase::numbered(phase as i32));
            Ok(())
        })
    }
}

/// Fills in an event at the level's origin, which still needs a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_host_event_init(event: *mut RingerHostEvent, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(event, size) }
}

/// Adds an event of your own to the next frame. With neither a recording nor a rewind window, nothing is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_recorder_add_event(
    session: *mut RingerSession,
    event: *const RingerHostEvent,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let event = marshal::read("event", event)?;
            let name = marshal::read_text("name", event.name)?;
            let turn = host.space.view(event.pitch, event.yaw)?;
            check::within("the name's length", name.len(), 1..=255)?;
            let length = event.payload_length as usize;
            Ok(host.session.record_event(ReplayEvent {
                player: check::optional("player", event.player, check::player)?,
                amount: event.amount,
                position: host.space.vector("position", event.position)?,
                rotation: Vec3::new(turn.pitch, turn.yaw, check::finite("roll", event.roll)?),
                text: name.into(),
                payload: if length == 0 { &[] } else { marshal::read_bytes(event.payload, length)? }.into(),
                ..ReplayEvent::default()
            })?)
        })
    }
}
