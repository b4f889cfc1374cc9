//! Control: goals of your own
//!
//! A bot scores each of its goals a few times a second, and pursues the best. Yours are weighed beside them, at the score
//! that you give. It still shoots at enemies on the way. `ringer_bot_get_choices` shows what yours are up against.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::control::checked_focus;
use crate::ffi::order::progress_of;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::HostGoal;
use crate::session::Handle;

/// The most goals of yours that one bot holds.
pub const RINGER_MAX_GOALS: u32 = 16;
const _: () = assert!(RINGER_MAX_GOALS as usize == crate::frame::MAX_HOST_GOALS);

/// Somewhere that you would like a bot to be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerGoal {
    pub size: u32,
    /// Any number but `RINGER_NONE`, which tells it from the bot's other goals. Default: 0.
    pub id: u32,
    /// Its utility, 0 to 1,000; at 0 it is never chosen. A team role has 0.09 and an order 0.22. Default: 0.22.
    pub score_per_second: f32,
    /// A position for the player's origin.
    pub place: RingerVec3,
    /// Or a player, wherever the bot believes that it is. Default: `RINGER_NONE`.
    pub player: u32,
    /// Within this it is there. Default: 0.
    pub radius: f32,
    /// It is completed once the bot has been there for this long, up to a day; `RINGER_NONE` for never. Default: 0.
    pub stay_ms: u32,
}
growable!(RingerGoal);

impl Default for RingerGoal {
    fn default() -> Self {
        Self { score_per_second: 0.22, player: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerGoal {
    fn checked(&self, space: Space) -> CallResult<HostGoal> {
        Ok(HostGoal {
            id: check::within("id", self.id, 0..=RINGER_NONE - 1)?,
            focus: checked_focus(["place", "player"], self.place, self.player, space)?,
            radius: space.distance("radius", self.radius)?,
            score_per_second: self.score_per_second,
            stay_ms: check::optional("stay_ms", self.stay_ms, check::duration)?,
        })
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_goal_init(goal: *mut RingerGoal, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(goal, size) }
}

/// Changes the bot's live goal of that id, which may be done in every frame, or else starts one. If it holds
/// `RINGER_MAX_GOALS` already, one that is over is dropped; with none such this gives `RINGER_STATUS_FULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_goal_set(
    session: *mut RingerSession,
    bot: RingerBot,
    goal: *const RingerGoal,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.set_goal(Handle::from_bits(bot), marshal::read("goal", goal)?.checked(host.space)?)?)
        })
    }
}

/// Takes a goal away, if the bot has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_goal_remove(session: *mut RingerSession, bot: RingerBot, id: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_goal(Handle::from_bits(bot), id)?)) }
}

/// Sets `progress` to one of `RINGER_PROGRESS_*`: none if the bot has no such goal; interrupted while it is outscored, lies
/// outside the leash or is a player whose place is unknown; underway; arrived; completed; or failed if there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_goal_poll(
    session: *mut RingerSession,
    bot: RingerBot,
    id: u32,
    progress: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("progress", progress)?.put(progress_of(host.session.goal_progress(Handle::from_bits(bot), id)?));
            Ok(())
        })
    }
}
