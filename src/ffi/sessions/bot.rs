//! Bots

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::session::RingerSession;
use crate::ffi::space::RingerVec3;
use crate::ffi::status::{CallResult, RingerStatus};
use crate::session::{BotSettings, Handle, Personality};

/// What a bot is made with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerBotSettings {
    pub size: u32,
    /// The id of the player that it controls, which has no other bot. Default: 0.
    pub player: u32,
    /// From 1 to 5, fractions allowed. Default: 3.
    pub skill: f32,
    /// From -1, lying in wait and leaving even fights, to 1, chasing against the odds. Default: 0.
    pub aggression: f32,
    /// From -1, a fifth slower than is usual for its skill, to 1, a tenth quicker. Default: 0.
    pub reaction: f32,
    /// Its aiming style, from -1, slow and steady, to 1, quick and loose. Default: 0.
    pub hand: f32,
    /// A bit for each weapon that it prefers beyond what the weapon's numbers justify. Default: none.
    pub favourite_weapons: u32,
    /// 1 for dynamic difficulty, which holds each human near an even score: against someone who has been beating the
    /// adaptive bots it plays better, up to skill 5, and against someone who has been losing worse, even below skill 1.
    /// Default: 0.
    pub adaptive: u32,
    /// 1 to make a remark now and then. It answers orders either way. Default: 0.
    pub chatty: u32,
}

growable!(RingerBotSettings);

impl Default for RingerBotSettings {
    fn default() -> Self {
        Self::of(&BotSettings::default())
    }
}

impl RingerBotSettings {
    fn of(&BotSettings { player, skill, personality, adaptive, chatty }: &BotSettings) -> Self {
        let Personality { aggression, reaction, hand, favourite_weapons } = personality;
        Self {
            size: 0,
            player: player.into(),
            skill,
            aggression,
            reaction,
            hand,
            favourite_weapons,
            adaptive: adaptive.into(),
            chatty: chatty.into(),
        }
    }

    fn checked(&self) -> CallResult<BotSettings> {
        let Self { skill, aggression, reaction, hand, favourite_weapons, .. } = *self;
        Ok(BotSettings {
            player: check::player("player", self.player)?,
            skill,
            personality: Personality { aggression, reaction, hand, favourite_weapons },
            chatty: check::boolean("chatty", self.chatty)?,
            adaptive: check::boolean("adaptive", self.adaptive)?,
        })
    }
}

/// Fills in a bot of medium skill for player 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_settings_init(settings: *mut RingerBotSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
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
            let settings = marshal::read_optional(settings)?;
            let bot = Out::new("bot", bot)?;
            bot.put(host.session.add_bot(settings.checked()?)?.to_bits());
            Ok(())
        })
    }
}

/// Reads a bot's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_settings(
    session: *mut RingerSession,
    bot: RingerBot,
    settings: *mut RingerBotSettings,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write(
                "settings",
                settings,
                size,
                &RingerBotSettings::of(&host.session.bot_settings(Handle::from_bits(bot))?),
            )
        })
    }
}

/// Changes a bot's skill and personality, but not its player. What it has learned stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_set_settings(
    session: *mut RingerSession,
    bot: RingerBot,
    settings: *const RingerBotSettings,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let current = RingerBotSettings::of(&host.session.bot_settings(Handle::from_bits(bot))?);
            let settings = marshal::read_over("settings", settings, || current)?.checked()?;
            Ok(host.session.retune_bot(Handle::from_bits(bot), settings)?)
        })
    }
}

/// Removes a bot. Its player is yours to keep or drop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_remove(session: *mut RingerSession, bot: RingerBot) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_bot(Handle::from_bits(bot))?)) }
}

/// Sends a bot to a position for its origin, where it then stays. A null `place` lets it choose its own goals again.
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
