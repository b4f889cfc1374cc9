//! Control: actions for a behaviour tree
//!
//! A bot's legs, eyes and weapon can each be put to work alone, one action of each kind at a time. An action takes that
//! part over from the bot's own choices, and with `manual` set in `RingerControl` it makes no others. Starting the action
//! that is running already changes nothing, so a tree may do so on every tick. Read what the bot knows with
//! `ringer_bot_get_beliefs`. An action fails if the bot dies, or if its player leaves or is lost for 5 seconds.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::control::checked_focus;
use crate::ffi::order::progress_of;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Action, ActionKind};
use crate::session::Handle;

/// Go to within `radius` of the place or player, whatever the leash. It is then completed, and fails if there is no way.
pub const RINGER_ACTION_WALK: u32 = 0;
/// Look at the place or player, unless it is fighting. It goes on until stopped, and has arrived while the view is there.
pub const RINGER_ACTION_LOOK: u32 = 1;
/// Choose a weapon, aim and fire at the player, of any team, whenever it is in view. It is completed when that dies.
pub const RINGER_ACTION_ENGAGE: u32 = 2;

/// Something for one part of a bot to do.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerAction {
    pub size: u32,
    /// One of `RINGER_ACTION_*`. Default: walk.
    pub kind: u32,
    /// A position for the player's origin, or a point to look at.
    pub place: RingerVec3,
    /// Or a player, wherever the bot believes that it is. Default: `RINGER_NONE`.
    pub player: u32,
    /// For a walk. Default: 0.
    pub radius: f32,
}
growable!(RingerAction);

impl Default for RingerAction {
    fn default() -> Self {
        Self { player: RINGER_NONE, ..marshal::zeroed() }
    }
}

fn checked_kind(kind: u32) -> CallResult<ActionKind> {
    match kind {
        RINGER_ACTION_WALK => Ok(ActionKind::Walk),
        RINGER_ACTION_LOOK => Ok(ActionKind::Look),
        RINGER_ACTION_ENGAGE => Ok(ActionKind::Engage),
        unknown => Err(check::unknown("kind", unknown, "RINGER_ACTION_*")),
    }
}

impl RingerAction {
    fn checked(&self, space: Space) -> CallResult<Action> {
        let focus = || checked_focus(["place", "player"], self.place, self.player, space);
        Ok(match checked_kind(self.kind)? {
            ActionKind::Walk => Action::Walk { to: focus()?, radius: space.distance("radius", self.radius)? },
            ActionKind::Look => Action::Look(focus()?),
            ActionKind::Engage => Action::Engage(check::player("player", self.player)?),
        })
    }
}

/// Fills in a walk to the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_action_init(action: *mut RingerAction, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(action, size) }
}

/// Starts an action, in place of the bot's last of that kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_action_start(
    session: *mut RingerSession,
    bot: RingerBot,
    action: *const RingerAction,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host
                .session
                .start_action(Handle::from_bits(bot), marshal::read("action", action)?.checked(host.space)?)?)
        })
    }
}

/// Ends and forgets the bot's action of one of the kinds `RINGER_ACTION_*`, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_action_stop(session: *mut RingerSession, bot: RingerBot, kind: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.stop_action(Handle::from_bits(bot), checked_kind(kind)?)?)) }
}

/// Sets `progress` to one of `RINGER_PROGRESS_*` for the bot's latest action of a kind: none, underway, arrived, completed
/// or failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_action_poll(
    session: *mut RingerSession,
    bot: RingerBot,
    kind: u32,
    progress: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let found = host.session.action_progress(Handle::from_bits(bot), checked_kind(kind)?)?;
            Out::new("progress", progress).map(|out| out.put(progress_of(found)))
        })
    }
}

/// Sets `sees` to 1 if a point is in the bot's view, going by the doors and the smoke that it knows of, and else to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_can_see(
    session: *mut RingerSession,
    bot: RingerBot,
    point: *const RingerVec3,
    sees: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let found = host.session.sees(Handle::from_bits(bot), host.space.vector_at("point", point)?)?;
            Out::new("sees", sees).map(|out| out.put(found.into()))
        })
    }
}
