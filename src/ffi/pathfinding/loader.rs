//! Loading in the background
//!
//! A loader gets a level ready for `ringer_session_create` on a thread of its own, so that your frames go on meanwhile.
//! It reads the map, takes the navigation from a cache folder, or else builds it and keeps it there. Poll it each frame,
//! and once it is ready, get the level and make the session. When it is ready varies from run to run; nothing else does.
//! In each of these calls `rules` may be null, for Quake 3's, and `settings` for the defaults.

use crate::ffi::boundary::background::{BackgroundLoad, LevelSource, LoadOrder};
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, StructOut, growable};
use crate::ffi::boundary::{check, thread_pool};
use crate::ffi::level::RingerLevel;
use crate::ffi::rules::{RingerRules, copy_rules};
use crate::ffi::space::{RingerSpace, Space};
use crate::ffi::status::*;
use crate::level::Rounding;
use crate::session::CacheFolder;
use libc::{c_char, c_void, size_t};
use std::ffi::{CStr, CString};
use std::sync::Arc;

/// A level that is being loaded, and the thread that does it. One caller at a time.
pub struct RingerLoader(Guarded<HostLoader>, Arc<BackgroundLoad>);

/// What a loader is made with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerLoaderSettings {
    pub size: u32,
    /// The threads that share a build, none of them yours: 1 to 64. They end with the loader. Default: 1.
    pub workers: u32,
    /// The folder to keep navigation in, which is made if need be and which other programs may share. A level has one
    /// file there for each player size and physics, whatever the mode. Default: null, with which no file is opened.
    pub cache_path: *const c_char,
    /// What the names of this level's files start with, for whoever looks in the folder. Default: null, for "level".
    pub name: *const c_char,
    /// The most that the cache's files may take together, in units of 1,048,576 bytes. The least recently used are
    /// removed first, and files that Ringer did not write never are. Default: 1,024.
    pub cache_megabytes: u32,
    /// 1 to read a map as `ringer_level_create_from_bsp_native` does. Default: 0.
    pub native_curves: u32,
    /// The text of the game's shader scripts, end to end and in any encoding, from which the density of a compiled
    /// map's fog is read. Default: null.
    pub shader_scripts: *const c_char,
}

/// How far a loader has come with its latest rules.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerLoaderStatus {
    pub size: u32,
    /// From 0 to exactly 1, when it is ready. It falls only if the rules change.
    pub progress: f32,
    /// 1 once a session with these rules would start at once.
    pub ready: u32,
    /// 1 once it has nothing left to do. That comes later only on a map whose modes have different movers: it goes on to
    /// build the other modes for the cache.
    pub finished: u32,
}
growable!(RingerLoaderSettings, RingerLoaderStatus);

impl Default for RingerLoaderSettings {
    fn default() -> Self {
        Self {
            size: 0,
            workers: 1,
            cache_path: std::ptr::null(),
            name: std::ptr::null(),
            cache_megabytes: CacheFolder::DEFAULT_MEGABYTES,
            native_curves: 0,
            shader_scripts: std::ptr::null(),
        }
    }
}

pub(crate) struct HostLoader {
    load: Arc<BackgroundLoad>,
    space: Space,
    /// The string that the host was last given a pointer to.
    note: CString,
}

impl GuardedObject for RingerLoader {
    type Value = HostLoader;
    const NAME: &str = "loader";
    fn guarded(&self) -> &Guarded<HostLoader> {
        &self.0
    }
}

/// The header's conventions must hold for each pointer.
unsafe fn start(
    source: impl FnOnce(Rounding, Vec<u8>) -> LevelSource,
    space: Space,
    rules: *const RingerRules,
    settings: *const RingerLoaderSettings,
) -> CallResult<RingerLoader> {
    // SAFETY: as the caller promises.
    let order = unsafe {
        let settings = marshal::read_optional(settings)?;
        let is_native = check::boolean("native_curves", settings.native_curves)?;
        let path = marshal::read_optional_path("cache_path", settings.cache_path)?;
        if path.as_ref().is_some_and(|path| path.as_os_str().is_empty()) {
            return Err(Failure::invalid("cache_path is empty; for no cache, leave it null"));
        }
        let name = if settings.name.is_null() { c"level".as_ptr() } else { settings.name };
        let scripts = if settings.shader_scripts.is_null() { c"" } else { CStr::from_ptr(settings.shader_scripts) };
        LoadOrder {
            rules: copy_rules(rules)?,
            cache: path.map(|path| CacheFolder { path, limit_bytes: u64::from(settings.cache_megabytes) << 20 }),
            name: marshal::read_player_text("name", name)?.into(),
            jobs: thread_pool::start(settings.workers)?,
            source: source(if is_native { Rounding::Native } else { Rounding::Portable }, scripts.to_bytes().into()),
        }
    };
    let load = Arc::new(BackgroundLoad::start(order)?);
    Ok(RingerLoader(Guarded::new(HostLoader { load: load.clone(), space, note: CString::default() }), load))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_settings_init(settings: *mut RingerLoaderSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Starts on the navigation of a level that you have made. That level gets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_create(
    level: *const RingerLevel,
    rules: *const RingerRules,
    settings: *const RingerLoaderSettings,
    loader: *mut *mut RingerLoader,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("loader", loader, error, || {
            let level = RingerLevel::at(level)?;
            start(|_, _| LevelSource::Loaded(level.shared.clone()), level.space, rules, settings)
        })
    }
}

/// Starts on the bytes of a compiled map, as `ringer_level_create_from_bsp` takes them. A fault in those shows when the
/// loader is polled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_create_from_bsp(
    bytes: *const c_void,
    length: size_t,
    space: *const RingerSpace,
    rules: *const RingerRules,
    settings: *const RingerLoaderSettings,
    loader: *mut *mut RingerLoader,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("loader", loader, error, || {
            let bytes = marshal::read_bytes(bytes, length)?;
            let source = |rounding, shader_scripts| LevelSource::Bsp { bytes: bytes.into(), rounding, shader_scripts };
            start(source, Space::read(space)?, rules, settings)
        })
    }
}

/// Turns the loader to other rules, at any time and without waiting. Sessions on its level play on. Nothing is built
/// again, and a build that is under way goes on, if the rules that navigation depends on are the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_set_rules(loader: *mut RingerLoader, rules: *const RingerRules) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(loader, |host| copy_rules(rules).map(|rules| host.load.set_rules(rules))) }
}

/// Says how far it has come, without waiting. `RINGER_STATUS_BAD_LEVEL` means that the map cannot be read, or that no
/// navigation can be built for these rules. Trouble with the cache is no failure, and only leaves a note.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_poll(
    loader: *mut RingerLoader,
    status: *mut RingerLoaderStatus,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(loader, |host| {
            let out = StructOut::new("status", status, size)?;
            let progress = host.load.poll()?;
            out.put(&RingerLoaderStatus {
                size,
                progress: progress.share,
                ready: progress.is_ready.into(),
                finished: progress.is_finished.into(),
            });
            Ok(())
        })
    }
}

/// Waits until it has finished, for a match that must repeat exactly. It fails as a poll does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_wait(loader: *mut RingerLoader) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(loader, |host| host.load.wait()) }
}

/// Gives the level, which is yours to destroy, and which gets all the navigation that the loader makes ready, now or
/// later. `RINGER_STATUS_NOT_FOUND` until the map has been read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_get_level(
    loader: *mut RingerLoader,
    level: *mut *mut RingerLevel,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(loader, |host| {
            guard::box_into("level", level, || {
                let shared = host.load.level().ok_or(Failure::not_found("the map has not been read"))?;
                Ok(RingerLevel::sharing(shared, host.space))
            })
        })
    }
}

/// Takes the oldest note, which is a line for your log on a file of the cache: that it was written, replaced or removed,
/// or why it could not be written. The text lasts until the next one is taken. `RINGER_STATUS_NOT_FOUND` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_take_note(loader: *mut RingerLoader, note: *mut *const c_char) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(loader, |host| {
            let out = Out::new("note", note)?;
            let text = host.load.take_note().ok_or(Failure::not_found("there are no more notes"))?;
            host.note = CString::new(text).unwrap_or_default();
            out.put(host.note.as_ptr());
            Ok(())
        })
    }
}

/// Stops the work, waits the moment that its threads take to end, and frees the loader; so the library may be unloaded
/// afterwards. A build that is not finished is lost. If a call is still waiting on the loader, the work is stopped all
/// the same, but this gives `RINGER_STATUS_BUSY` and frees nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_destroy(loader: *mut RingerLoader) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        // A host may shut down from a signal's handler, which has interrupted its own wait.
        if let Some(RingerLoader(_, load)) = loader.as_ref() {
            load.stop();
        }
        guard::destroy(loader)
    }
}

/// Fetches the latest failure of a call on this loader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_loader_get_error(loader: *const RingerLoader, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(loader, error) }
}
