//! Checkpoints
//!
//! A copy of all that changes in a session. Once it is put back, the same snapshots give the same commands again.

use crate::ffi::boundary::guard;
use crate::ffi::session::RingerSession;
use crate::ffi::status::{Failure, RingerStatus};
use crate::session::Checkpoint;

/// A session's state at one moment. It never changes. Any number of threads at once.
pub struct RingerCheckpoint(Checkpoint);

/// Copies the session's state. A failure's message is kept by the session.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_checkpoint_create(
    session: *mut RingerSession,
    checkpoint: *mut *mut RingerCheckpoint,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            guard::box_into("checkpoint", checkpoint, || Ok(RingerCheckpoint(host.session.checkpoint())))
        })
    }
}

/// Puts the session back as it was, its time too. The checkpoint must be of this session, and can be used again.
/// Handles given out since it was made are stale from then on. A recording drops what came after it, and the rewind
/// window is emptied. Restoring a checkpoint that lies in such a dropped part ends the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_checkpoint_restore(
    session: *mut RingerSession,
    checkpoint: *const RingerCheckpoint,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let checkpoint = checkpoint.as_ref().ok_or_else(|| Failure::null("checkpoint"))?;
            Ok(host.session.restore(&checkpoint.0)?)
        })
    }
}

/// Frees the checkpoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_checkpoint_destroy(checkpoint: *mut RingerCheckpoint) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::free(checkpoint) }
}
