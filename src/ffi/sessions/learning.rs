//! Learning the game
//!
//! For a game whose rules you know only roughly, such as somebody else's mod. docs/rules.md says what is learned, and
//! what it needs of your snapshots.

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::rules::{
    RINGER_PRESET_CHARACTER, RINGER_PRESET_CPM, RINGER_PRESET_OPENARENA, RINGER_PRESET_QUAKE3, RINGER_PRESET_UNARMED,
};
use crate::ffi::session::RingerSession;
use crate::ffi::status::*;
use crate::ffi::weapon_rules::RingerWeaponRules;
use crate::learning::{Handling, MovementFit};
use crate::session::Learning;

/// Bots correct each weapon's speed, rate, damage and splash by their own shots, and try weapons that the rules lack.
pub const RINGER_LEARN_WEAPONS: u32 = 1;
/// The bots' real steps are compared with the movement rules, for `ringer_session_get_movement_fit`.
pub const RINGER_LEARN_MOVEMENT: u32 = 2;
/// All players' running, jumps and steps are measured, for `ringer_session_get_measurements`.
pub const RINGER_LEARN_CALIBRATION: u32 = 4;

/// How well movement rules predict the game. Filled by `ringer_session_get_movement_fit`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMovementFit {
    pub size: u32,
    /// The latest steps that were checked, up to 400: one a frame at first, then one in four frames.
    pub steps: u32,
    /// Those of them that ended within half a Quake unit, and 3 a second, of the prediction.
    pub agreed: u32,
}
growable!(RingerMovementFit);

/// Sets what the session learns: any of `RINGER_LEARN_*`. At first it is nothing. Switching one off forgets what it
/// has learned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_set_learning(session: *mut RingerSession, what: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            if what & !(RINGER_LEARN_WEAPONS | RINGER_LEARN_MOVEMENT | RINGER_LEARN_CALIBRATION) != 0 {
                return Err(check::unknown("what", what, "RINGER_LEARN_*"));
            }
            let has = |bit| what & bit != 0;
            let learning = Learning {
                weapons: has(RINGER_LEARN_WEAPONS),
                movement: has(RINGER_LEARN_MOVEMENT),
                calibration: has(RINGER_LEARN_CALIBRATION),
            };
            host.session.set_learning(learning);
            Ok(())
        })
    }
}

/// Reads a weapon as the bots have found it to be, or gives `RINGER_STATUS_NOT_FOUND` if it is as the rules gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_learned_weapon(
    session: *mut RingerSession,
    number: u32,
    weapon: *mut RingerWeaponRules,
    size: u32,
) -> RingerStatus {
    let missing = || Failure::new(RINGER_STATUS_NOT_FOUND, format_args!("nothing is learned of weapon {number}"));
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let found = host.session.learned_weapon(check::weapon("number", number)?).ok_or_else(missing)?;
            marshal::write("weapon", weapon, size, &RingerWeaponRules::of(found, |it| host.space.length_out(it)))
        })
    }
}

/// Reads how well the session's movement rules predict the bots' steps, with `RINGER_NONE`; or how well they would
/// after `ringer_rules_set_handling` with one of `RINGER_PRESET_*`. Other rules need another session.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_movement_fit(
    session: *mut RingerSession,
    preset: u32,
    fit: *mut RingerMovementFit,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let MovementFit { steps, agreed } = host.session.movement_fit(match preset {
                RINGER_NONE => Handling::AsGiven,
                RINGER_PRESET_QUAKE3 | RINGER_PRESET_OPENARENA | RINGER_PRESET_UNARMED => Handling::Quake3,
                RINGER_PRESET_CPM => Handling::Cpm,
                RINGER_PRESET_CHARACTER => Handling::Kinematic,
                _ => return Err(check::unknown("preset", preset, "RINGER_PRESET_*")),
            });
            marshal::write("fit", fit, size, &RingerMovementFit { size: 0, steps, agreed })
        })
    }
}
