//! Quake 3 demos
//!
//! For a module inside a Quake 3 server: records the game as a demo that the game's own client plays, and as a multiview
//! recording, from which `ringer demo cut` makes a demo for any player. It needs no session. Give it every configstring,
//! then each change and each server command as they come, and each frame once the game has run it. Both files are
//! written once a second, and can be used however the process ends. Texts here are the game's bytes, and need not be UTF-8.

use libc::{c_char, c_void, size_t};

use crate::demo::{
    CONFIGSTRINGS, DemoError, DemoRecorder, ENTITY_BYTES, GameMemory, MAX_CLIENTS, MAX_ENTITIES, PLAYER_BYTES,
};
use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::status::{Failure, RINGER_STATUS_FILE, RINGER_STATUS_FULL, RingerError, RingerStatus};

/// A match that is being recorded. One caller at a time.
pub struct RingerDemo(Guarded<DemoRecorder>);

impl GuardedObject for RingerDemo {
    type Value = DemoRecorder;
    const NAME: &str = "demo";
    fn guarded(&self) -> &Guarded<DemoRecorder> {
        &self.0
    }
}

impl From<DemoError> for Failure {
    fn from(error: DemoError) -> Self {
        match error {
            DemoError::File { .. } => Self::new(RINGER_STATUS_FILE, error),
            DemoError::GamestateTooLarge => Self::new(RINGER_STATUS_FULL, error),
            _ => Self::invalid(error),
        }
    }
}

/// Where a match is recorded to. Files that are there are replaced.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerDemoSettings {
    pub size: u32,
    /// The server's protocol, which is the number in a demo's extension: from 66 to 999. Default: 68.
    pub protocol: u32,
    /// The demo's file. It must be given.
    pub demo_path: *const c_char,
    /// The multiview recording's file. It must be given.
    pub multiview_path: *const c_char,
}

/// What a frame has besides its entities and player states.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerDemoFrame {
    pub size: u32,
    /// The server's time, later than in the frame before.
    pub time_ms: i32,
    /// A bit for each client that is in the game.
    pub clients: u64,
    /// The one of those through whose eyes the demo looks. It may change from frame to frame.
    pub viewer: u32,
    /// The bytes from one `gentity_t` to the next, at least 432.
    pub entity_size: u32,
    /// The bytes from one `playerState_t` to the next, at least 452.
    pub player_size: u32,
    /// Zero.
    pub reserved: u32,
}
growable!(RingerDemoSettings, RingerDemoFrame);

impl Default for RingerDemoSettings {
    fn default() -> Self {
        Self { size: 0, protocol: 68, demo_path: std::ptr::null(), multiview_path: std::ptr::null() }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_settings_init(settings: *mut RingerDemoSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Fills in zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_frame_init(frame: *mut RingerDemoFrame, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(frame, size) }
}

/// Makes both files. One that cannot be made gives `RINGER_STATUS_FILE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_create(
    settings: *const RingerDemoSettings,
    demo: *mut *mut RingerDemo,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("demo", demo, error, || {
            let settings = marshal::read("settings", settings)?;
            let protocol = check::within("protocol", settings.protocol, 66..=999)?;
            let path = |name, path| marshal::read_optional_path(name, path)?.ok_or_else(|| Failure::null(name));
            let multiview_path = path("multiview_path", settings.multiview_path)?;
            let demo_path = path("demo_path", settings.demo_path)?;
            Ok(RingerDemo(Guarded::new(DemoRecorder::create(multiview_path, demo_path, protocol)?)))
        })
    }
}

/// Frees it, after finishing its files if that has not been done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_destroy(demo: *mut RingerDemo) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(demo) }
}

/// Fetches the latest failure of a call on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_get_error(demo: *const RingerDemo, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(demo, error) }
}

/// Sets a configstring, from 0 to 1023. Setting one to what it is adds nothing to the files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_set_configstring(
    demo: *mut RingerDemo,
    index: u32,
    text: *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(demo, |recorder| {
            let index = check::within("index", index as usize, 0..=CONFIGSTRINGS - 1)?;
            Ok(recorder.set_configstring(index, marshal::read_raw_text("text", text)?)?)
        })
    }
}

/// Adds a server command for a client, from 0 to 63, or with -1 for all. It is part of the next frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_add_command(
    demo: *mut RingerDemo,
    client: i32,
    text: *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(demo, |recorder| {
            let client = check::within("client", client, -1..=MAX_CLIENTS as i32 - 1)?;
            Ok(recorder.add_command(client.try_into().ok(), marshal::read_raw_text("text", text)?)?)
        })
    }
}

/// Records a frame from the arrays that the game gave to `trap_LocateGameData`, whose lengths are in bytes. The players
/// must reach the last of the frame's clients. After `RINGER_STATUS_FILE`, or `RINGER_STATUS_FULL` for more configstrings
/// than a client can take, the recording has ended; what was written before can be used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_add_frame(
    demo: *mut RingerDemo,
    frame: *const RingerDemoFrame,
    entities: *const c_void,
    entities_length: size_t,
    players: *const c_void,
    players_length: size_t,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(demo, |recorder| {
            let frame = marshal::read("frame", frame)?;
            let largest = i32::MAX as usize / MAX_ENTITIES;
            let game = GameMemory {
                entities: marshal::read_bytes(entities, entities_length)?,
                entity_stride: check::within("entity_size", frame.entity_size as usize, ENTITY_BYTES..=largest)?,
                players: marshal::read_bytes(players, players_length)?,
                player_stride: check::within("player_size", frame.player_size as usize, PLAYER_BYTES..=largest)?,
                clients: frame.clients,
            };
            if frame.clients.unbounded_shr(frame.viewer) & 1 == 0 {
                return Err(Failure::invalid(format_args!("viewer {} is not among the clients", frame.viewer)));
            }
            let last = frame.clients.ilog2() as usize;
            if players_length < last * game.player_stride + PLAYER_BYTES {
                return Err(Failure::invalid(format_args!("players_length does not reach client {last}")));
            }
            Ok(recorder.add_frame(frame.time_ms, &game, frame.viewer as usize)?)
        })
    }
}

/// Writes the rest, and the end of both files. Nothing can be added afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_demo_finish(demo: *mut RingerDemo) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(demo, |recorder| Ok(recorder.finish()?)) }
}
