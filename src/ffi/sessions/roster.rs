//! Rosters
//!
//! Names, models and personalities for bots, from a TOML file with a `[[bot]]` table for each.

use crate::ffi::boundary::guard;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::rules::{RingerRules, copy_rules};
use crate::ffi::status::{Failure, RingerError, RingerStatus};
use crate::lobby::{Character, built_in_roster, read_roster};
use crate::session::Personality;
use libc::{c_char, c_void};

/// One bot of a roster. Its name and model hold no control character, backslash, quotation mark or semicolon.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerCharacter {
    pub size: u32,
    /// NUL-terminated, and unique in the roster, ignoring letter case.
    pub name: [c_char; 32],
    /// NUL-terminated; empty for your default model.
    pub model: [c_char; 64],
    /// To add to the skill that you would give it, from -4 to 4.
    pub skill_offset: f32,
    /// As in `RingerBotSettings`.
    pub aggression: f32,
    /// As in `RingerBotSettings`.
    pub reaction: f32,
    /// As in `RingerBotSettings`.
    pub hand: f32,
    /// As in `RingerBotSettings`.
    pub favourite_weapons: u32,
}
growable!(RingerCharacter);

impl Default for RingerCharacter {
    fn default() -> Self {
        marshal::zeroed()
    }
}

impl RingerCharacter {
    fn of(character: &Character) -> Self {
        let Personality { aggression, reaction, hand, favourite_weapons } = character.personality;
        let name = marshal::char_array(&character.name);
        let model = marshal::char_array(&character.model);
        Self {
            size: 0,
            name,
            model,
            skill_offset: character.skill_offset,
            aggression,
            reaction,
            hand,
            favourite_weapons,
        }
    }
}

/// Lists the bots of a roster file of up to a megabyte, or with null `bytes` the 16 of the built-in one. `rules` name the
/// weapons, and may be null for Quake 3's. An error names the line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_roster_read(
    bytes: *const c_void,
    length: usize,
    rules: *const RingerRules,
    characters: *mut RingerCharacter,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let roster = match bytes.is_null() {
                true => built_in_roster(),
                false => {
                    read_roster(marshal::read_bytes(bytes, length)?, &copy_rules(rules)?).map_err(Failure::invalid)?
                }
            };
            marshal::write_each(
                "characters",
                (characters, capacity, stride),
                count,
                roster.iter().map(RingerCharacter::of),
            )
        })
    }
}
