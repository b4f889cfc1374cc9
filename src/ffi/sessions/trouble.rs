//! Bots that are stuck, waiting, without a path or trapped
//!
//! `ringer_bot_explain` tells a bot's trouble at any time, and `ringer_trouble_get_events` tells of each change.

use std::ffi::CStr;

use crate::ffi::boundary::guard;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::command::RingerBot;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::RingerStatus;
use crate::frame::{Trouble, TroubleCause, TroubleKind};
use libc::c_char;

/// Nothing holds it up.
pub const RINGER_TROUBLE_NONE: u32 = 0;
/// It cannot follow its path. It goes on trying, or looks for another.
pub const RINGER_TROUBLE_STUCK: u32 = 1;
/// It has no path to where it wants to go.
pub const RINGER_TROUBLE_NO_PATH: u32 = 2;
/// It stands still on purpose.
pub const RINGER_TROUBLE_WAITING: u32 = 3;
/// It cannot get back to where the game is played.
pub const RINGER_TROUBLE_TRAPPED: u32 = 4;

/// There is no trouble.
pub const RINGER_HINDRANCE_NONE: u32 = 0;
/// Something is in the way, or the body does not move as the rules say.
pub const RINGER_HINDRANCE_OBSTACLE: u32 = 1;
/// Another player is in the way.
pub const RINGER_HINDRANCE_PLAYER: u32 = 2;
/// A door, lift, platform or crusher.
pub const RINGER_HINDRANCE_MOVER: u32 = 3;
/// A jump, pad, teleporter or other link failed.
pub const RINGER_HINDRANCE_LINK: u32 = 4;
/// It stands off the navmesh, or is wedged.
pub const RINGER_HINDRANCE_OFF_MESH: u32 = 5;
/// It is in a pit, or shut in.
pub const RINGER_HINDRANCE_PIT: u32 = 6;
/// No route leads there.
pub const RINGER_HINDRANCE_UNREACHABLE: u32 = 7;
/// The only routes pass something that it has learned to keep away from. A bot that you send goes all the same.
pub const RINGER_HINDRANCE_DANGER: u32 = 8;
/// Its path is still being found, or the ground for it is still being built.
pub const RINGER_HINDRANCE_SEARCH: u32 = 9;

/// A bot's trouble has begun, changed or ended.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerTroubleEvent {
    pub size: u32,
    /// The bot's player.
    pub player: u32,
    /// The bot.
    pub bot: RingerBot,
    /// One of `RINGER_TROUBLE_*`.
    pub trouble: u32,
    /// Its cause: one of `RINGER_HINDRANCE_*`.
    pub hindrance: u32,
    /// Where the bot is held up or, with no path, where it wants to go.
    pub place: RingerVec3,
    /// The model of the mover that is the cause, or `RINGER_NONE`.
    pub mover: u32,
    /// 1 if only a new life would help: do what your game does for a player who asks for one. The event is repeated
    /// every few seconds until then.
    pub wants_respawn: u32,
    /// Reserved for a later release.
    pub reserved: u32,
}
growable!(RingerTroubleEvent);

impl RingerTroubleEvent {
    /// Without its bot and player.
    pub(crate) fn of(trouble: Option<Trouble>, space: Space) -> Self {
        let none = Self { mover: RINGER_NONE, ..Self::default() };
        let Some(Trouble { kind, cause, place, wants_respawn, .. }) = trouble else { return none };
        let trouble = match kind {
            TroubleKind::Stuck => RINGER_TROUBLE_STUCK,
            TroubleKind::NoPath => RINGER_TROUBLE_NO_PATH,
            TroubleKind::Waiting => RINGER_TROUBLE_WAITING,
            TroubleKind::Trapped => RINGER_TROUBLE_TRAPPED,
        };
        let hindrance = match cause {
            TroubleCause::Obstacle => RINGER_HINDRANCE_OBSTACLE,
            TroubleCause::Player => RINGER_HINDRANCE_PLAYER,
            TroubleCause::Mover(_) => RINGER_HINDRANCE_MOVER,
            TroubleCause::Link => RINGER_HINDRANCE_LINK,
            TroubleCause::OffMesh => RINGER_HINDRANCE_OFF_MESH,
            TroubleCause::Pit => RINGER_HINDRANCE_PIT,
            TroubleCause::Unreachable => RINGER_HINDRANCE_UNREACHABLE,
            TroubleCause::Danger => RINGER_HINDRANCE_DANGER,
            TroubleCause::Search => RINGER_HINDRANCE_SEARCH,
        };
        let mover = if let TroubleCause::Mover(model) = cause { model } else { RINGER_NONE };
        Self { trouble, hindrance, place: space.vector_out(place), mover, wants_respawn: wants_respawn.into(), ..none }
    }
}

/// Lists the changes in the last step in which the bots thought, by player: at most one for each bot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_trouble_get_events(
    session: *mut RingerSession,
    events: *mut RingerTroubleEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let list = || {
                Ok(host.session.trouble_news().map(|(bot, player, trouble)| RingerTroubleEvent {
                    bot: bot.to_bits(),
                    player: player.into(),
                    ..RingerTroubleEvent::of(trouble, host.space)
                }))
            };
            marshal::write_counted("events", (events, capacity, stride), count, list)
        })
    }
}

fn words(all: &[&'static CStr], number: u32) -> *const c_char {
    all.get(number as usize).unwrap_or(&c"unknown").as_ptr()
}

/// Words for one of `RINGER_TROUBLE_*`, such as "stuck". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_trouble_describe(trouble: u32) -> *const c_char {
    words(&[c"untroubled", c"stuck", c"no path", c"waiting", c"trapped"], trouble)
}

/// Words for one of `RINGER_HINDRANCE_*`, such as "a pit". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_hindrance_describe(hindrance: u32) -> *const c_char {
    let all = [
        c"nothing",
        c"an obstacle",
        c"another player",
        c"a mover",
        c"a link that failed",
        c"off the navmesh",
        c"a pit",
        c"no route leads there",
        c"a known danger",
        c"a search for a path",
    ];
    words(&all, hindrance)
}
