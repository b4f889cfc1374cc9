//! A thread started through the system's own call, for a host that unloads the library with every map.
//!
//! The standard library's threads take thread-local keys and register destructors, and never give them back. That
//! either keeps the library from being unloaded, or uses up the process's keys after some hundreds of maps.

use std::ffi::c_void;
use std::io;

use super::thread_pool::STACK_BYTES;

type ThreadWork = Box<dyn FnOnce() + Send>;

/// Dropping it waits for the thread's end.
pub struct OsThread(system::Handle);

// SAFETY: the handle only names the thread, and any other thread may wait for it.
unsafe impl Send for OsThread {}

impl OsThread {
    /// `work` must not unwind.
    pub fn start(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let work: *mut ThreadWork = Box::into_raw(Box::new(Box::new(work)));
        // SAFETY: it is a boxed `ThreadWork`. If no thread has started, nobody else has it.
        unsafe { system::start(work.cast()).map(Self).inspect_err(|_| drop(Box::from_raw(work))) }
    }
}

impl Drop for OsThread {
    fn drop(&mut self) {
        // SAFETY: `start` gave the handle, and it is not used again.
        unsafe { system::join(self.0) }
    }
}

/// `work` must be a boxed [`ThreadWork`], which this takes over.
unsafe fn run(work: *mut c_void) {
    // SAFETY: as the caller promises.
    let work = unsafe { Box::from_raw(work.cast::<ThreadWork>()) };
    work();
}

#[cfg(unix)]
mod system {
    use std::mem::MaybeUninit;
    use std::ptr::null_mut;

    use super::{STACK_BYTES, c_void, io, run};

    pub type Handle = libc::pthread_t;

    extern "C" fn entry(work: *mut c_void) -> *mut c_void {
        // SAFETY: `start` was promised that.
        unsafe { run(work) };
        null_mut()
    }

    /// `work` must be as [`run`] wants it.
    pub unsafe fn start(work: *mut c_void) -> io::Result<Handle> {
        let mut thread = MaybeUninit::uninit();
        let mut attributes = MaybeUninit::uninit();
        let mut all_signals = MaybeUninit::uninit();
        let mut host_signals = MaybeUninit::uninit();
        // SAFETY: each of those is filled by a call before another reads it.
        unsafe {
            check(libc::pthread_attr_init(attributes.as_mut_ptr()))?;
            libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), STACK_BYTES);
            // The thread inherits this mask, so the host's signal handlers never run on it.
            libc::sigfillset(all_signals.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all_signals.as_ptr(), host_signals.as_mut_ptr());
            let result = libc::pthread_create(thread.as_mut_ptr(), attributes.as_ptr(), entry, work);
            libc::pthread_sigmask(libc::SIG_SETMASK, host_signals.as_ptr(), null_mut());
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
            check(result).map(|()| thread.assume_init())
        }
    }

    fn check(result: libc::c_int) -> io::Result<()> {
        if result == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(result)) }
    }

    /// `thread` must have come from [`start`], and not have been joined.
    pub unsafe fn join(thread: Handle) {
        // SAFETY: as the caller promises.
        unsafe { libc::pthread_join(thread, null_mut()) };
    }
}

#[cfg(windows)]
mod system {
    use std::ptr::null_mut;

    use super::{STACK_BYTES, c_void, io, run};

    pub type Handle = *mut c_void;

    const STACK_SIZE_PARAM_IS_A_RESERVATION: u32 = 0x10000;
    const INFINITE: u32 = u32::MAX;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateThread(
            attributes: *mut c_void,
            stack_bytes: usize,
            entry: extern "system" fn(*mut c_void) -> u32,
            argument: *mut c_void,
            flags: u32,
            id: *mut u32,
        ) -> Handle;
        fn WaitForSingleObject(object: Handle, milliseconds: u32) -> u32;
        fn CloseHandle(object: Handle) -> i32;
    }

    extern "system" fn entry(work: *mut c_void) -> u32 {
        // SAFETY: `start` was promised that.
        unsafe { run(work) };
        0
    }

    /// `work` must be as [`run`] wants it.
    pub unsafe fn start(work: *mut c_void) -> io::Result<Handle> {
        // SAFETY: the attributes and the id may be null.
        let thread = unsafe {
            CreateThread(null_mut(), STACK_BYTES, entry, work, STACK_SIZE_PARAM_IS_A_RESERVATION, null_mut())
        };
        if thread.is_null() { Err(io::Error::last_os_error()) } else { Ok(thread) }
    }

    /// `thread` must have come from [`start`], and not have been joined.
    pub unsafe fn join(thread: Handle) {
        // SAFETY: as the caller promises.
        unsafe {
            WaitForSingleObject(thread, INFINITE);
            CloseHandle(thread);
        }
    }
}
