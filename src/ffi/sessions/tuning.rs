//! Tunings
//!
//! Every number that shapes a bot's behaviour has a key, such as `dodging.shortest_ms`, and a bot can be given its own
//! set of them. `ringer tuning` prints each with its unit, range and reason, and docs/tuning.md explains the file.
//! Lengths in a tuning are always in the library's own units, 32 to a metre, whatever your space.

use std::ffi::CString;
use std::sync::Arc;

use libc::{c_char, c_void, size_t};

use crate::brain::{Tuning, TuningError, TuningKey, UnknownKey};
use crate::ffi::boundary::buffers::store_text;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::command::RingerBot;
use crate::ffi::session::RingerSession;
use crate::ffi::status::{Failure, RINGER_STATUS_NOT_FOUND, RingerError, RingerStatus};
use crate::session::Handle;

/// A value for every key. One caller at a time.
pub struct RingerTuning(Guarded<HostTuning>);

#[derive(Default)]
pub(crate) struct HostTuning {
    /// Shared with the bots that have been given it, until it is changed.
    tuning: Arc<Tuning>,
    unknown_keys: Vec<UnknownKey>,
    /// The string that the last getter returned a pointer to.
    returned_text: CString,
}

impl GuardedObject for RingerTuning {
    type Value = HostTuning;
    const NAME: &str = "tuning";
    fn guarded(&self) -> &Guarded<HostTuning> {
        &self.0
    }
}

impl From<TuningError> for Failure {
    fn from(error: TuningError) -> Self {
        match error {
            TuningError::NoSuchKey(_) => Self::new(RINGER_STATUS_NOT_FOUND, error),
            _ => Self::invalid(error),
        }
    }
}

/// One key of a tuning, for an editor or an optimiser.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerTuningKey {
    pub size: u32,
    /// Such as `dodging.shortest_ms`. Ends in a zero.
    pub key: [c_char; 64],
    /// In words, such as `ms`. Ends in a zero.
    pub unit: [c_char; 32],
    /// In this tuning.
    pub value: f32,
    /// The least that it may be.
    pub min: f32,
    /// The most that it may be.
    pub max: f32,
    /// 1 if it takes only whole numbers.
    pub whole: u32,
    /// 1 for a limit of a person's senses or hands, which an optimiser must leave alone to keep play fair.
    pub human_limit: u32,
}
growable!(RingerTuningKey);

impl Default for RingerTuningKey {
    fn default() -> Self {
        marshal::zeroed()
    }
}

impl RingerTuningKey {
    fn of((key, value): (&TuningKey, f32)) -> Self {
        Self {
            size: 0,
            key: marshal::char_array(&key.path()),
            unit: marshal::char_array(key.unit),
            value,
            min: key.min,
            max: key.max,
            whole: key.whole.into(),
            human_limit: key.is_human_limit().into(),
        }
    }
}

/// Makes a tuning with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_create(tuning: *mut *mut RingerTuning, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::create("tuning", tuning, error, || Ok(RingerTuning(Guarded::new(HostTuning::default())))) }
}

/// Makes a tuning from the bytes of a TOML file of up to a megabyte, which needs only the keys that it changes. A value
/// that is out of range gives `RINGER_STATUS_INVALID`, and the message names its line and key. A key that is not known is
/// passed over: show your user `ringer_tuning_get_warning`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_create_from_toml(
    bytes: *const c_void,
    length: size_t,
    tuning: *mut *mut RingerTuning,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("tuning", tuning, error, || {
            let (read, unknown_keys) = Tuning::from_toml(marshal::read_bytes(bytes, length)?)?;
            Ok(RingerTuning(Guarded::new(HostTuning {
                tuning: read.into(),
                unknown_keys,
                returned_text: CString::default(),
            })))
        })
    }
}

/// Frees a tuning. Bots that were given it keep it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_destroy(tuning: *mut RingerTuning) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(tuning) }
}

/// Fetches the latest failure of a call on this tuning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_get_error(tuning: *const RingerTuning, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(tuning, error) }
}

/// Gives a line that names a key of the file that was passed over. Count `index` up from 0 until you get
/// `RINGER_STATUS_NOT_FOUND`. The text is the tuning's, and is good until the next call on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_get_warning(
    tuning: *mut RingerTuning,
    index: u32,
    text: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(tuning, |host| {
            let text = Out::new("text", text)?;
            let key = host.unknown_keys.get(index as usize).ok_or(Failure::not_found("there are no more warnings"))?;
            text.put(store_text(&mut host.returned_text, &key.to_string()));
            Ok(())
        })
    }
}

/// Lists every key. A later library may have others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_get_keys(
    tuning: *mut RingerTuning,
    keys: *mut RingerTuningKey,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(tuning, |host| {
            marshal::write_counted("keys", (keys, capacity, stride), count, || {
                Ok(host.tuning.values().map(RingerTuningKey::of))
            })
        })
    }
}

/// Reads one value. A key that this library does not have gives `RINGER_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_get_value(
    tuning: *mut RingerTuning,
    key: *const c_char,
    value: *mut f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(tuning, |host| {
            let value = Out::new("value", value)?;
            value.put(host.tuning.get(marshal::read_text("key", key)?)?);
            Ok(())
        })
    }
}

/// Changes one value, for the bots that are given the tuning from now on. One that is out of range gives
/// `RINGER_STATUS_INVALID`. A key that this library does not have gives `RINGER_STATUS_NOT_FOUND`: carry on, since keys
/// may retire.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_set_value(
    tuning: *mut RingerTuning,
    key: *const c_char,
    value: f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(tuning, |host| Ok(Arc::make_mut(&mut host.tuning).set(marshal::read_text("key", key)?, value)?))
    }
}

/// Writes the tuning as a TOML file, with every key and its comment. It does not end in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_tuning_save(
    tuning: *mut RingerTuning,
    bytes: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(tuning, |host| marshal::write_bytes((bytes, capacity), length, host.tuning.to_toml().as_bytes()))
    }
}

/// Gives a bot the tuning as it is now, or with null the defaults. What the bot has learned stays. Bots that are given
/// the same tuning share one copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_set_tuning(
    session: *mut RingerSession,
    bot: RingerBot,
    tuning: *const RingerTuning,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let given = tuning.as_ref().map(|tuning| tuning.0.enter(|given| Ok(given.tuning.clone())));
            Ok(host.session.set_tuning(Handle::from_bits(bot), given.transpose()?.unwrap_or_default())?)
        })
    }
}
