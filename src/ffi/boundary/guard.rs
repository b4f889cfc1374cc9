//! The guard around every C call: it admits one caller at a time, catches panics, and keeps a failure's message.

use super::marshal::Out;
use crate::ffi::status::*;
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A value behind a try-lock, which a panic poisons, and the latest error of a call on it.
pub(crate) struct Guarded<T> {
    /// `None` once a panic has left the value in an unknown state.
    value: Mutex<Option<T>>,
    /// Locked separately from the value, so that a caller who gets `BUSY` can still read the message.
    error: Mutex<RingerError>,
}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(Some(value)), error: Mutex::new(RingerError::none()) }
    }

    pub fn enter<R>(&self, work: impl FnOnce(&mut T) -> CallResult<R>) -> CallResult<R> {
        let mut slot = self.value.try_lock().ok_or_else(busy)?;
        let value = slot.as_mut().ok_or_else(|| {
            Failure::new(RINGER_STATUS_POISONED, "an earlier call on this object met a bug in the library")
        })?;
        catch_panic(|| work(value)).unwrap_or_else(|panic| {
            discard(slot.take());
            Err(panic)
        })
    }

    fn report(&self, result: CallResult) -> RingerStatus {
        let Err(failure) = result else { return RINGER_STATUS_OK };
        let mut error = self.error.lock();
        // The panic's own message says more than any failure that follows from it.
        if error.status != RINGER_STATUS_POISONED {
            *error = RingerError::of(&failure);
        }
        failure.status
    }
}

/// An opaque type of the header that takes one caller at a time.
pub(crate) trait GuardedObject {
    type Value;
    const NAME: &str;
    fn guarded(&self) -> &Guarded<Self::Value>;
}

fn busy() -> Failure {
    Failure::new(RINGER_STATUS_BUSY, "another thread is inside a call on this object")
}

pub(super) fn catch_panic<R>(work: impl FnOnce() -> R) -> CallResult<R> {
    super::floats::with_default_settings(|| catch_unwind(AssertUnwindSafe(work))).map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Failure::new(RINGER_STATUS_POISONED, format_args!("a bug in the library: {}", text.unwrap_or("a panic")))
    })
}

/// Dropping does work, such as finishing a recording, and a panic in that would abort the host.
fn discard<T>(value: T) {
    let _ = catch_panic(|| drop(value));
}

/// Runs a call on an object. `object` must be null or live.
pub(crate) unsafe fn call<O: GuardedObject>(
    object: *const O,
    work: impl FnOnce(&mut O::Value) -> CallResult,
) -> RingerStatus {
    // SAFETY: null or live, as the caller promises; only shared references to it are ever made.
    let Some(object) = (unsafe { object.as_ref() }) else { return RINGER_STATUS_NULL };
    object.guarded().report(object.guarded().enter(work))
}

/// Runs a call that has no object to keep its message, which goes to `error`. That must be null or writable.
pub(crate) unsafe fn call_without_object(error: *mut RingerError, work: impl FnOnce() -> CallResult) -> RingerStatus {
    let result = catch_panic(work).flatten().map_or_else(|failure| RingerError::of(&failure), |()| RingerError::none());
    // SAFETY: null or writable, as the caller promises.
    if let Ok(error) = unsafe { Out::new("error", error) } {
        error.put(result);
    }
    result.status
}

/// Hands a new object to the caller, or null on failure. `out` must be null or writable.
pub(crate) unsafe fn box_into<T>(name: &str, out: *mut *mut T, make: impl FnOnce() -> CallResult<T>) -> CallResult {
    // SAFETY: null or writable, as the caller promises.
    let out = unsafe { Out::new(name, out) }?;
    out.put(std::ptr::null_mut());
    out.put(Box::into_raw(Box::new(make()?)));
    Ok(())
}

/// The body of a `_create`: [`box_into`] within [`call_without_object`], with the promises of both.
pub(crate) unsafe fn create<T>(
    name: &str,
    out: *mut *mut T,
    error: *mut RingerError,
    make: impl FnOnce() -> CallResult<T>,
) -> RingerStatus {
    // SAFETY: the same promises.
    unsafe { call_without_object(error, || box_into(name, out, make)) }
}

/// `object` must be null or live, and `error` null or writable.
pub(crate) unsafe fn last_error<O: GuardedObject>(object: *const O, error: *mut RingerError) -> RingerStatus {
    // SAFETY: as the caller promises.
    let (object, Ok(error)) = (unsafe { (object.as_ref(), Out::new("error", error)) }) else {
        return RINGER_STATUS_NULL;
    };
    let Some(object) = object else {
        error.put(RingerError::of(&Failure::null(O::NAME)));
        return RINGER_STATUS_NULL;
    };
    error.put(*object.guarded().error.lock());
    RINGER_STATUS_OK
}

/// `object` must be null or have come from [`box_into`], and no call on it may start from now on.
pub(crate) unsafe fn destroy<O: GuardedObject>(object: *mut O) -> RingerStatus {
    // SAFETY: null or live, as the caller promises.
    match unsafe { object.as_ref() }.map(O::guarded) {
        Some(guarded) if guarded.value.is_locked() => guarded.report(Err(busy())),
        // SAFETY: nobody is inside it, and nobody will enter.
        _ => unsafe { free(object) },
    }
}

/// `object` must be null or have come from [`box_into`], and be in use by nobody.
pub(crate) unsafe fn free<T>(object: *mut T) -> RingerStatus {
    if !object.is_null() {
        // SAFETY: `hand_over` made it from a box, and the caller gives it up.
        discard(unsafe { Box::from_raw(object) });
    }
    RINGER_STATUS_OK
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(guarded: &Guarded<u32>) -> String {
        guarded.error.lock().message.iter().take_while(|byte| **byte != 0).map(|byte| *byte as u8 as char).collect()
    }

    #[test]
    fn a_panic_poisons_its_own_object_and_its_message_is_kept() {
        let poisoned = Guarded::new(1);
        let other = Guarded::new(2);
        assert_eq!(poisoned.report(poisoned.enter(|value| panic!("lost {value}"))), RINGER_STATUS_POISONED);
        assert_eq!(poisoned.report(poisoned.enter(|_| Ok(()))), RINGER_STATUS_POISONED);
        assert_eq!(message(&poisoned), "a bug in the library: lost 1");
        assert_eq!(other.enter(|value| Ok(*value)).unwrap(), 2);
    }

    #[test]
    fn a_panic_in_dropping_does_not_get_out() {
        struct Faulty;
        impl Drop for Faulty {
            fn drop(&mut self) {
                panic!("in dropping");
            }
        }
        let poisoned = Guarded::new(Faulty);
        assert_eq!(poisoned.report(poisoned.enter(|_| panic!("in a call"))), RINGER_STATUS_POISONED);
        // SAFETY: it comes from a box, and nobody else has it.
        assert_eq!(unsafe { free(Box::into_raw(Box::new(Faulty))) }, RINGER_STATUS_OK);
    }

    #[test]
    fn a_second_caller_is_turned_away_until_the_first_leaves() {
        let guarded = Guarded::new(0);
        assert_eq!(guarded.enter(|_| Ok(guarded.report(guarded.enter(|_| Ok(()))))).unwrap(), RINGER_STATUS_BUSY);
        assert!(message(&guarded).contains("another thread"));
        assert!(guarded.enter(|_| Ok(())).is_ok());
    }
}
