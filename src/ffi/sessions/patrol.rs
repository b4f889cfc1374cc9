//! Control: patrols
//!
//! A fight or an order breaks a patrol off, and it goes on from the same stop. A stop that cannot be reached is skipped.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::control::checked_facing;
use crate::ffi::order::progress_of;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{MAX_PATROL_STOPS, Patrol, PatrolMode, PatrolStop};
use crate::session::Handle;

/// From the last stop it goes to the first.
pub const RINGER_PATROL_LOOP: u32 = 0;
/// At either end it turns round.
pub const RINGER_PATROL_BACK_AND_FORTH: u32 = 1;
/// It is over after the last stop.
pub const RINGER_PATROL_ONCE: u32 = 2;

/// One stop of a patrol.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerPatrolStop {
    pub size: u32,
    /// A position for the player's origin.
    pub place: RingerVec3,
    /// How long it stays there, up to a day. Default: 0.
    pub wait_ms: u32,
    /// 1 to face `yaw` meanwhile. Default: 0.
    pub has_facing: u32,
    /// That direction.
    pub yaw: f32,
}
growable!(RingerPatrolStop);

impl RingerPatrolStop {
    fn checked(&self, space: Space) -> CallResult<PatrolStop> {
        Ok(PatrolStop {
            place: space.vector("place", self.place)?,
            wait_ms: check::duration("wait_ms", self.wait_ms)?,
            facing: checked_facing(self.has_facing, self.yaw, space)?,
        })
    }
}

/// Fills in a stop without a wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_patrol_stop_init(stop: *mut RingerPatrolStop, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(stop, size) }
}

/// Replaces a bot's patrol with up to 65,536 stops, of which it makes for the first. With none it has no patrol. `mode` is
/// one of `RINGER_PATROL_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_patrol_set(
    session: *mut RingerSession,
    bot: RingerBot,
    stops: *const RingerPatrolStop,
    count: u32,
    stride: u32,
    mode: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let mode = match mode {
                RINGER_PATROL_LOOP => PatrolMode::Loop,
                RINGER_PATROL_BACK_AND_FORTH => PatrolMode::BackAndForth,
                RINGER_PATROL_ONCE => PatrolMode::Once,
                unknown => return Err(check::unknown("mode", unknown, "RINGER_PATROL_*")),
            };
            check::within("count", count as usize, 0..=MAX_PATROL_STOPS)?;
            let mut patrol = Patrol { mode, ..Patrol::default() };
            marshal::read_each("stops", (stops, count, stride), |stop| {
                stop.checked(host.space).map(|stop| patrol.stops.push(stop))
            })?;
            Ok(host.session.set_patrol(Handle::from_bits(bot), patrol)?)
        })
    }
}

/// Sets `progress` to one of `RINGER_PROGRESS_*`: none, underway, arrived while it waits, interrupted, completed, or failed
/// if it can reach no stop that is left. `stop`, which may be null, is set to the index of the stop that it is at or is
/// making for, or to `RINGER_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_patrol_poll(
    session: *mut RingerSession,
    bot: RingerBot,
    progress: *mut u32,
    stop: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let out = Out::new("progress", progress)?;
            let (progress, index) = host.session.patrol_status(Handle::from_bits(bot))?.unzip();
            out.put(progress_of(progress));
            Out::new("stop", stop).into_iter().for_each(|stop| stop.put(index.unwrap_or(RINGER_NONE)));
            Ok(())
        })
    }
}
