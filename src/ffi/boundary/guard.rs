//! What stands between a C caller and Rust: one caller at a time, no panic gets out, and a failure leaves a message.

use super::records::Out;
use crate::ffi::status::*;
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) struct Guarded<T> {
    /// `None` once a panic has left the value in an unknown state.
    value: Mutex<Option<T>>,
    /// Apart from the value, so that a caller who is turned away can still learn why.
    error: Mutex<RingerError>,
}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(Some(value)), error: Mutex::new(RingerError::none()) }
    }

    pub fn enter<R>(&self, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        let mut slot = self.value.try_lock().ok_or_else(busy)?;
        let value = slot.as_mut().ok_or_else(|| {
            Failure::new(RINGER_STATUS_POISONED, "an earlier call on this object met a bug in the library")
        })?;
        caught(|| work(value)).unwrap_or_else(|panic| {
            discard(slot.take());
            Err(panic)
        })
    }

    fn report(&self, outcome: Outcome) -> RingerStatus {
        let Err(failure) = outcome else { return RINGER_STATUS_OK };
        let mut error = self.error.lock();
        // The panic's own message says more than any failure that follows from it.
        if error.status != RINGER_STATUS_POISONED {
            *error = RingerError::of(&failure);
        }
        failure.status
    }
}

/// An opaque type of the header that takes one caller at a time.
pub(crate) trait Object {
    type Value;
    const NAME: &str;
    fn guarded(&self) -> &Guarded<Self::Value>;
}

fn busy() -> Failure {
    Failure::new(RINGER_STATUS_BUSY, "another thread is inside a call on this object")
}

fn caught<R>(work: impl FnOnce() -> R) -> Outcome<R> {
    super::floats::as_standard(|| catch_unwind(AssertUnwindSafe(work))).map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Failure::new(RINGER_STATUS_POISONED, format_args!("a bug in the library: {}", text.unwrap_or("a panic")))
    })
}

/// Dropping does work, such as finishing a recording, and a panic in that would abort the host.
fn discard<T>(value: T) {
    let _ = caught(|| drop(value));
}

/// Runs a call on an object. `object` must be null or live.
pub(crate) unsafe fn call<O: Object>(object: *const O, work: impl FnOnce(&mut O::Value) -> Outcome) -> RingerStatus {
    // SAFETY: null or live, as the caller promises; only shared references to it are ever made.
    let Some(object) = (unsafe { object.as_ref() }) else { return RINGER_STATUS_NULL };
    object.guarded().report(object.guarded().enter(work))
}

/// Runs a call that has no object to keep its message. `error` must be null or writable.
pub(crate) unsafe fn call_alone(error: *mut RingerError, work: impl FnOnce() -> Outcome) -> RingerStatus {
    let result = caught(work).flatten().map_or_else(|failure| RingerError::of(&failure), |()| RingerError::none());
    // SAFETY: null or writable, as the caller promises.
    if let Ok(error) = unsafe { Out::new("error", error) } {
        error.put(result);
    }
    result.status
}

/// Hands a new object to the caller, or null on failure. `out` must be null or writable.
pub(crate) unsafe fn hand_over<T>(name: &str, out: *mut *mut T, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    // SAFETY: null or writable, as the caller promises.
    let out = unsafe { Out::new(name, out) }?;
    out.put(std::ptr::null_mut());
    out.put(Box::into_raw(Box::new(make()?)));
    Ok(())
}

/// The body of a `_create`: [`hand_over`] within [`call_alone`], with the promises of both.
pub(crate) unsafe fn create<T>(
    name: &str,
    out: *mut *mut T,
    error: *mut RingerError,
    make: impl FnOnce() -> Outcome<T>,
) -> RingerStatus {
    // SAFETY: the same promises.
    unsafe { call_alone(error, || hand_over(name, out, make)) }
}

/// `object` must be null or live, and `error` null or writable.
pub(crate) unsafe fn last_error<O: Object>(object: *const O, error: *mut RingerError) -> RingerStatus {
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

/// `object` must be null or have come from [`hand_over`], and no call on it may start from now on.
pub(crate) unsafe fn destroy<O: Object>(object: *mut O) -> RingerStatus {
    // SAFETY: null or live, as the caller promises.
    match unsafe { object.as_ref() }.map(O::guarded) {
        Some(guarded) if guarded.value.is_locked() => guarded.report(Err(busy())),
        // SAFETY: nobody is inside it, and nobody will enter.
        _ => unsafe { free(object) },
    }
}

/// `object` must be null or have come from [`hand_over`], and be in use by nobody.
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
        let (struck, other) = (Guarded::new(1), Guarded::new(2));
        assert_eq!(struck.report(struck.enter(|value| panic!("lost {value}"))), RINGER_STATUS_POISONED);
        assert_eq!(struck.report(struck.enter(|_| Ok(()))), RINGER_STATUS_POISONED);
        assert_eq!(message(&struck), "a bug in the library: lost 1");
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
        let struck = Guarded::new(Faulty);
        assert_eq!(struck.report(struck.enter(|_| panic!("in a call"))), RINGER_STATUS_POISONED);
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
