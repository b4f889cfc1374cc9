//! Statuses and messages

use libc::c_char;
use std::borrow::Cow;
use std::fmt::Display;

/// What a call returns: one of `RINGER_STATUS_*`. Anything but 0 is a failure.
pub type RingerStatus = u32;

/// The version of this header. It rises with each release that adds something.
pub const RINGER_VERSION: u32 = 2;

/// The call did what it says.
pub const RINGER_STATUS_OK: u32 = 0;
/// A pointer that is needed was null.
pub const RINGER_STATUS_NULL: u32 = 1;
/// A value was NaN, infinite, out of range, or at odds with another.
pub const RINGER_STATUS_INVALID: u32 = 2;
/// A level file was truncated, corrupt, empty or of another format.
pub const RINGER_STATUS_BAD_LEVEL: u32 = 3;
/// A handle was 0, is of another session, or what it named is gone.
pub const RINGER_STATUS_STALE_HANDLE: u32 = 4;
/// A snapshot was older than the one before.
pub const RINGER_STATUS_TIME_RAN_BACKWARDS: u32 = 5;
/// A limit on the number of bots, paths, items or the like has been reached.
pub const RINGER_STATUS_FULL: u32 = 6;
/// An output array was too short. The count says how long it must be.
pub const RINGER_STATUS_TOO_SMALL: u32 = 7;
/// There is no such weapon, item, place or route.
pub const RINGER_STATUS_NOT_FOUND: u32 = 8;
/// Another thread is inside a call on the same object.
pub const RINGER_STATUS_BUSY: u32 = 9;
/// A bug in the library stopped this call or an earlier one, and Rust's runtime has named it on standard error.
/// The object can only be asked for its error and destroyed. Other objects are unharmed.
pub const RINGER_STATUS_POISONED: u32 = 10;
/// A navigation cache was truncated, damaged, or made for another level, other rules or another version.
pub const RINGER_STATUS_BAD_CACHE: u32 = 11;
/// A file could not be read or written.
pub const RINGER_STATUS_FILE: u32 = 12;
/// These bytes are not a replay, or are one that needs a later release.
pub const RINGER_STATUS_BAD_REPLAY: u32 = 13;
/// These bytes are not a QVM, or the QVM has done something that it must not.
pub const RINGER_STATUS_BAD_BYTECODE: u32 = 14;
/// A saved game was cut or damaged, is of another level or other rules, or needs a later release.
pub const RINGER_STATUS_BAD_SAVE: u32 = 15;

/// Why a call failed. It needs no initialising, and will never gain fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerError {
    /// What the call returned.
    pub status: RingerStatus,
    /// One line of English that names the cause. Empty after a success.
    pub message: [c_char; 508],
}

/// The `RINGER_VERSION` of the library that is running. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_version_get() -> u32 {
    RINGER_VERSION
}

/// A few words for a status, such as "stale handle". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_status_describe(status: RingerStatus) -> *const c_char {
    let words = match status {
        RINGER_STATUS_OK => c"ok",
        RINGER_STATUS_NULL => c"null pointer",
        RINGER_STATUS_INVALID => c"invalid value",
        RINGER_STATUS_BAD_LEVEL => c"bad level",
        RINGER_STATUS_STALE_HANDLE => c"stale handle",
        RINGER_STATUS_TIME_RAN_BACKWARDS => c"time ran backwards",
        RINGER_STATUS_FULL => c"full",
        RINGER_STATUS_TOO_SMALL => c"array too small",
        RINGER_STATUS_NOT_FOUND => c"not found",
        RINGER_STATUS_BUSY => c"busy",
        RINGER_STATUS_POISONED => c"poisoned",
        RINGER_STATUS_BAD_CACHE => c"bad cache",
        RINGER_STATUS_FILE => c"file error",
        RINGER_STATUS_BAD_REPLAY => c"bad replay",
        RINGER_STATUS_BAD_BYTECODE => c"bad bytecode",
        RINGER_STATUS_BAD_SAVE => c"bad save",
        _ => c"unknown status",
    };
    words.as_ptr()
}

pub(crate) type CallResult<T = ()> = Result<T, Failure>;

/// A failed call's status and message, before they are copied into a `RingerError`.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub status: RingerStatus,
    pub message: Cow<'static, str>,
}

impl Failure {
    #[cold]
    pub fn new(status: RingerStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string().into() }
    }

    /// "Not found" is a routine answer to a query, so it allocates nothing.
    pub fn not_found(message: &'static str) -> Self {
        Self { status: RINGER_STATUS_NOT_FOUND, message: message.into() }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(RINGER_STATUS_INVALID, message)
    }

    pub fn null(name: &str) -> Self {
        Self::new(RINGER_STATUS_NULL, format_args!("{name} is null"))
    }

    /// Says which element of an array was at fault.
    pub fn in_element(self, array: &str, index: usize) -> Self {
        Self::new(self.status, format_args!("{array}[{index}]: {}", self.message))
    }
}

impl RingerError {
    pub(crate) fn none() -> Self {
        Self { status: RINGER_STATUS_OK, message: [0; _] }
    }

    pub(crate) fn of(failure: &Failure) -> Self {
        Self { status: failure.status, message: crate::ffi::boundary::marshal::char_array(&failure.message) }
    }
}
