//! Bots

use super::command::RingerBot;
use super::player::RINGER_NONE;
use super::records::{self, Out, record};
use super::session::RingerSession;
use super::space::{RingerVec3, Space};
use super::status::RingerStatus;
use super::{check, guard};
use crate::frame::{Activity, Explanation};
use crate::session::{BotSettings, Handle};
use libc::c_char;

/// Not in the game, or without anywhere to go.
pub const RINGER_ACTIVITY_IDLE: u32 = 0;
/// Waiting to respawn.
pub const RINGER_ACTIVITY_DEAD: u32 = 1;
/// Looking for someone to fight.
pub const RINGER_ACTIVITY_ROAMING: u32 = 2;
/// Going for an item.
pub const RINGER_ACTIVITY_COLLECTING: u32 = 3;
/// With an enemy in sight.
pub const RINGER_ACTIVITY_FIGHTING: u32 = 4;
/// Going to where it believes that an enemy is.
pub const RINGER_ACTIVITY_CHASING: u32 = 5;
/// Getting away from one.
pub const RINGER_ACTIVITY_RETREATING: u32 = 6;
/// Going where you sent it.
pub const RINGER_ACTIVITY_SENT: u32 = 7;
/// It is where you sent it.
pub const RINGER_ACTIVITY_ARRIVED: u32 = 8;

/// What a bot is made with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerBotSettings {
    pub size: u32,
    /// The id of the player that it controls, which has no other bot. Default: 0.
    pub player: u32,
    /// From 1 to 5, fractions allowed. Default: 3.
    pub skill: f32,
}

/// What a bot is up to, for debugging.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerExplanation {
    pub size: u32,
    /// One of `RINGER_ACTIVITY_*`.
    pub activity: u32,
    /// 1 if it is going somewhere.
    pub has_goal: u32,
    /// Where that is.
    pub goal: RingerVec3,
    /// The kind of item that it is going for, or `RINGER_NONE`.
    pub item: u32,
    /// The player that it is fighting, or `RINGER_NONE`.
    pub enemy: u32,
    /// Where it believes that player to be.
    pub enemy_position: RingerVec3,
    /// The number of the weapon that it wants in hand.
    pub weapon: u32,
}
record!(RingerBotSettings, RingerExplanation);

impl Default for RingerBotSettings {
    fn default() -> Self {
        Self { size: 0, player: 0, skill: 3.0 }
    }
}

impl RingerExplanation {
    fn of(explanation: &Explanation, space: Space) -> Self {
        let activity = match explanation.activity {
            Activity::Idle => RINGER_ACTIVITY_IDLE,
            Activity::Dead => RINGER_ACTIVITY_DEAD,
            Activity::Roaming => RINGER_ACTIVITY_ROAMING,
            Activity::Collecting => RINGER_ACTIVITY_COLLECTING,
            Activity::Fighting => RINGER_ACTIVITY_FIGHTING,
            Activity::Chasing => RINGER_ACTIVITY_CHASING,
            Activity::Retreating => RINGER_ACTIVITY_RETREATING,
            Activity::Sent => RINGER_ACTIVITY_SENT,
            Activity::Arrived => RINGER_ACTIVITY_ARRIVED,
        };
        Self {
            size: 0,
            activity,
            has_goal: explanation.goal.is_some().into(),
            goal: space.vector_out(explanation.goal.unwrap_or_default()),
            item: explanation.item.map_or(RINGER_NONE, u32::from),
            enemy: explanation.target.map_or(RINGER_NONE, |(player, _)| player.into()),
            enemy_position: space.vector_out(explanation.target.unwrap_or_default().1),
            weapon: explanation.weapon.into(),
        }
    }
}

/// Fills in a middling bot for player 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_settings_init(settings: *mut RingerBotSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { records::init(settings, size) }
}

/// Adds a bot, which plays whenever its player is in the snapshot. `settings` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_add(
    session: *mut RingerSession,
    settings: *const RingerBotSettings,
    bot: *mut RingerBot,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let (settings, bot) = (records::read_optional(settings)?, Out::new("bot", bot)?);
            let settings = BotSettings { player: check::player("player", settings.player)?, skill: settings.skill };
            bot.put(host.session.add_bot(settings)?.to_bits());
            Ok(())
        })
    }
}

/// Removes a bot. Its player is yours to keep or drop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_remove(session: *mut RingerSession, bot: RingerBot) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_bot(Handle::from_bits(bot))?)) }
}

/// Sends a bot to a place for its origin, where it then stays. A null `place` lets it go its own way again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_send(
    session: *mut RingerSession,
    bot: RingerBot,
    place: *const RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let place = (!place.is_null()).then(|| host.space.vector_at("place", place)).transpose()?;
            Ok(host.session.send_bot(Handle::from_bits(bot), place)?)
        })
    }
}

/// Reads what a bot was up to in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_explain(
    session: *mut RingerSession,
    bot: RingerBot,
    explanation: *mut RingerExplanation,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let told = RingerExplanation::of(&host.session.explain(Handle::from_bits(bot))?, host.space);
            records::write("explanation", explanation, size, &told)
        })
    }
}

/// A word for one of `RINGER_ACTIVITY_*`, such as "fighting". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_activity_describe(activity: u32) -> *const c_char {
    let word = match activity {
        RINGER_ACTIVITY_IDLE => c"idle",
        RINGER_ACTIVITY_DEAD => c"dead",
        RINGER_ACTIVITY_ROAMING => c"roaming",
        RINGER_ACTIVITY_COLLECTING => c"collecting",
        RINGER_ACTIVITY_FIGHTING => c"fighting",
        RINGER_ACTIVITY_CHASING => c"chasing",
        RINGER_ACTIVITY_RETREATING => c"retreating",
        RINGER_ACTIVITY_SENT => c"sent",
        RINGER_ACTIVITY_ARRIVED => c"arrived",
        _ => c"unknown",
    };
    word.as_ptr()
}
