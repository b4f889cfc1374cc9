//! Quake 3 bytecode
//!
//! A sandbox for a game module that comes as `qagame.qvm`, for a native module that stands in front of it. Like the rest
//! of the library it never calls you. It stops at each system call, which you make and answer:
//!
//! ```c
//! RingerQvmStop stop;
//! RingerStatus status = ringer_qvm_call(qvm, GAME_RUN_FRAME, time, 0, 0, &stop, sizeof stop);
//! while (!status && !stop.returned)
//!     status = ringer_qvm_resume(qvm, make_system_call(stop.value, stop.arguments), &stop, sizeof stop);
//! ```

use libc::{c_char, c_void, size_t};

use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, StructOut, growable};
use crate::ffi::status::{Failure, RINGER_STATUS_BAD_BYTECODE, RingerError, RingerStatus};
use crate::qvm::{MAX_ARGUMENTS, Machine, MachineLimits, QvmError, QvmStop};

/// A loaded game module, with its memory. One caller at a time.
pub struct RingerQvm(Guarded<Machine>);

impl GuardedObject for RingerQvm {
    type Value = Machine;
    const NAME: &str = "qvm";
    fn guarded(&self) -> &Guarded<Machine> {
        &self.0
    }
}

impl From<QvmError> for Failure {
    fn from(error: QvmError) -> Self {
        match error {
            QvmError::Misuse(_) => Self::invalid(error),
            _ => Self::new(RINGER_STATUS_BAD_BYTECODE, error),
        }
    }
}

/// What bytecode is held to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerQvmSettings {
    pub size: u32,
    /// The server's `sv_maxclients`, from 1 to 64. Default: 64.
    pub max_clients: u32,
    /// The jumps and calls that it may make for one `ringer_qvm_call`, after which it is taken to be in an endless loop.
    /// A game frame takes some thousands. Default: 500,000,000, which is several seconds' worth.
    pub call_budget: u32,
}

/// Why bytecode has stopped.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerQvmStop {
    pub size: u32,
    /// 1 if the call has returned; 0 if the bytecode waits for a system call.
    pub returned: u32,
    /// What it returned, or else the number of the system call.
    pub value: i32,
    /// Zero.
    pub reserved: u32,
    /// For the system call, as a native module would pass them: each address is a pointer into the bytecode's memory, and
    /// has been checked with its length. Such pointers are good until the `RingerQvm` is destroyed.
    pub arguments: [i64; 15],
}
growable!(RingerQvmSettings, RingerQvmStop);

impl Default for RingerQvmSettings {
    fn default() -> Self {
        Self { size: 0, max_clients: 64, call_budget: 500_000_000 }
    }
}

impl Default for RingerQvmStop {
    fn default() -> Self {
        marshal::zeroed()
    }
}

impl RingerQvmStop {
    fn of(stop: QvmStop, machine: &Machine) -> Self {
        match stop {
            QvmStop::Returned(value) => {
                Self { size: 0, returned: 1, value, reserved: 0, arguments: [0; MAX_ARGUMENTS] }
            }
            QvmStop::SystemCall(number) => {
                Self { size: 0, returned: 0, value: number as i32, reserved: 0, arguments: *machine.arguments() }
            }
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_settings_init(settings: *mut RingerQvmSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Loads the bytes of a `.qvm` file of either version. `settings` may be null, for the defaults. A file that cannot be
/// used gives `RINGER_STATUS_BAD_BYTECODE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_create(
    bytes: *const c_void,
    length: size_t,
    settings: *const RingerQvmSettings,
    qvm: *mut *mut RingerQvm,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("qvm", qvm, error, || {
            let settings = marshal::read_optional(settings)?;
            let max_clients = check::within("max_clients", settings.max_clients, 1..=64)?;
            let limits = MachineLimits { max_clients, max_work: settings.call_budget };
            Ok(RingerQvm(Guarded::new(Machine::load(marshal::read_bytes(bytes, length)?, limits)?)))
        })
    }
}

/// Frees it and its memory, even while it waits for a system call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_destroy(qvm: *mut RingerQvm) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(qvm) }
}

/// Fetches the latest failure of a call on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_get_error(qvm: *const RingerQvm, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(qvm, error) }
}

/// Calls its `vmMain`, and runs until that returns or makes a system call. You may do so while it waits for one, as the
/// server does. Bytecode that is at fault gives `RINGER_STATUS_BAD_BYTECODE`, with a message that names the cause and the
/// instruction, and so does every call after that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_call(
    qvm: *mut RingerQvm,
    call: i32,
    first: i32,
    second: i32,
    third: i32,
    stop: *mut RingerQvmStop,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(qvm, |machine| {
            let stop = StructOut::new("stop", stop, size)?;
            stop.put(&RingerQvmStop::of(machine.call([call, first, second, third])?, machine));
            Ok(())
        })
    }
}

/// Answers the latest system call that it waits for, and runs on as `ringer_qvm_call` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_resume(
    qvm: *mut RingerQvm,
    result: i32,
    stop: *mut RingerQvmStop,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(qvm, |machine| {
            let stop = StructOut::new("stop", stop, size)?;
            stop.put(&RingerQvmStop::of(machine.resume(result)?, machine));
            Ok(())
        })
    }
}

/// Finds the string at an address that it has returned, such as its reason for refusing a client. The string is sure to
/// end, whatever the address, and is good until the bytecode runs again. It need not be UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_qvm_get_text(
    qvm: *mut RingerQvm,
    address: i32,
    text: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(qvm, |machine| {
            Out::new("text", text)?.put(machine.text(address).cast());
            Ok(())
        })
    }
}
