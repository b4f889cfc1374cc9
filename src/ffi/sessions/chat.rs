//! Chat
//!
//! Pass on what people type, and the bots obey orders and answer questions. Names and chat may hold any bytes: what is
//! not UTF-8 is read as Latin-1, and colour codes (`^1`) are dropped.

use crate::chat::{Phrasebook, PhrasebookError};
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::session::RingerSession;
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::frame::Remark;
use crate::session::{ChatScope, Session};
use libc::{c_char, c_void, size_t};

/// Said to everyone, and so never an order.
pub const RINGER_CHAT_ALL: u32 = 0;
/// Said to the speaker's team.
pub const RINGER_CHAT_TEAM: u32 = 1;
/// Said to one player.
pub const RINGER_CHAT_PRIVATE: u32 = 2;

/// A line that a bot wants said.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerRemark {
    pub size: u32,
    /// The bot's player.
    pub player: u32,
    /// `RINGER_CHAT_ALL` or `RINGER_CHAT_TEAM`.
    pub reach: u32,
    /// One line of UTF-8, ending in a zero. It may hold players' names, so treat it as their text.
    pub text: [c_char; 128],
}
growable!(RingerRemark);

impl Default for RingerRemark {
    fn default() -> Self {
        marshal::zeroed()
    }
}

impl RingerRemark {
    fn of(remark: &Remark) -> Self {
        let reach = if remark.team_only { RINGER_CHAT_TEAM } else { RINGER_CHAT_ALL };
        Self { size: 0, player: remark.speaker.into(), reach, text: marshal::char_array(&remark.text) }
    }
}

/// Sets the name by which a player, person or bot, can be spoken to and of. The first 47 bytes are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_chat_set_name(
    session: *mut RingerSession,
    player: u32,
    name: *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.set_name(check::player("player", player)?, &marshal::read_player_text("name", name)?)?)
        })
    }
}

/// Tells the bots what a player has said. `reach` is one of `RINGER_CHAT_*`, and `listener` the player that a private line
/// is for. Only people in a team game can give orders, and only to their own side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_chat_tell(
    session: *mut RingerSession,
    speaker: u32,
    reach: u32,
    listener: u32,
    text: *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let reach = match reach {
                RINGER_CHAT_ALL => ChatScope::All,
                RINGER_CHAT_TEAM => ChatScope::Team,
                RINGER_CHAT_PRIVATE => ChatScope::Player(check::player("listener", listener)?),
                unknown => return Err(check::unknown("reach", unknown, "RINGER_CHAT_*")),
            };
            Ok(host.session.hear_chat(
                check::player("speaker", speaker)?,
                reach,
                &marshal::read_player_text("text", text)?,
            )?)
        })
    }
}

fn set_phrasebook(session: &mut Session, book: Result<Phrasebook, PhrasebookError>, ascii: u32) -> CallResult {
    let book = book.map_err(Failure::invalid)?;
    session.set_phrasebook(if check::boolean("ascii", ascii)? { book.in_ascii() } else { book }.into());
    Ok(())
}

/// Has the bots understand and speak a language that is built in: `en`, as they do at first, or `de`. Set `ascii` to 1 if
/// your game cannot show other letters, and the bots spell around them. Names stay as they were given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_chat_set_language(
    session: *mut RingerSession,
    language: *const c_char,
    ascii: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            set_phrasebook(&mut host.session, Phrasebook::built_in(marshal::read_text("language", language)?), ascii)
        })
    }
}

/// As `ringer_chat_set_language`, with the bytes of a phrasebook: a TOML file of up to 256 KiB, which docs/phrasebooks.md
/// describes. A fault gives `RINGER_STATUS_INVALID`, and the message names its line and key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_chat_set_phrasebook(
    session: *mut RingerSession,
    bytes: *const c_void,
    length: size_t,
    ascii: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            set_phrasebook(&mut host.session, Phrasebook::from_toml(marshal::read_bytes(bytes, length)?), ascii)
        })
    }
}

/// Lists what the bots said in the last step: at most 32 lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_chat_get_remarks(
    session: *mut RingerSession,
    remarks: *mut RingerRemark,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write_each(
                "remarks",
                (remarks, capacity, stride),
                count,
                host.session.remarks().iter().map(RingerRemark::of),
            )
        })
    }
}
