//! Quake 3 mods
//!
//! A mod's rules, and how it numbers its items, events, stats and modes, for an adapter that reads its memory.
//! docs/mod-files.md describes the file.

use std::ffi::CString;

use libc::{c_char, c_void, size_t};

use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::event::*;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::rules::RingerRules;
use crate::ffi::space::Space;
use crate::ffi::status::{Failure, RINGER_STATUS_NOT_FOUND, RingerError, RingerStatus};
use crate::rules::mods::{DeathMeans, Mod, ModEvent, ModObjective, ModPowerup};

/// The mode has nothing to do but fight.
pub const RINGER_MOD_OBJECTIVE_NONE: u32 = 0;
/// Each team brings the other's flag to its own.
pub const RINGER_MOD_OBJECTIVE_TWO_FLAGS: u32 = 1;
/// Both teams bring a neutral flag to the other's.
pub const RINGER_MOD_OBJECTIVE_ONE_FLAG: u32 = 2;
/// Each team destroys the other's obelisk.
pub const RINGER_MOD_OBJECTIVE_OBELISKS: u32 = 3;
/// Each team brings the other's skulls to the other's obelisk.
pub const RINGER_MOD_OBJECTIVE_SKULLS: u32 = 4;
/// Teams hold points.
pub const RINGER_MOD_OBJECTIVE_POINTS: u32 = 5;
/// Whoever holds a neutral flag scores for as long as they live.
pub const RINGER_MOD_OBJECTIVE_KEPT_FLAG: u32 = 6;

/// One mod's description. One caller at a time.
pub struct RingerMod(Guarded<HostMod>);

pub(crate) struct HostMod {
    game: Mod,
    item_classes: Vec<CString>,
    arming_commands: Vec<CString>,
}

impl RingerMod {
    fn new(game: Mod) -> Self {
        let for_c =
            |texts: &[String]| texts.iter().map(|text| CString::new(text.as_str()).unwrap_or_default()).collect();
        let item_classes = for_c(&game.items);
        let arming_commands = for_c(&game.arming_commands);
        Self(Guarded::new(HostMod { game, item_classes, arming_commands }))
    }
}

impl GuardedObject for RingerMod {
    type Value = HostMod;
    const NAME: &str = "mod";
    fn guarded(&self) -> &Guarded<HostMod> {
        &self.0
    }
}

/// How to tell a mod, and its numbers. Filled by `ringer_mod_get_info`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerModInfo {
    pub size: u32,
    /// Ends in a zero.
    pub name: [c_char; 64],
    /// The mod is running if this cvar has a value. Empty if the description fits any game. Ends in a zero.
    pub detect_cvar: [c_char; 64],
    /// That value must start with this, in any letter case. Ends in a zero.
    pub detect_prefix: [c_char; 64],
    /// 1 if it has OpenArena's cvars, such as `g_instantgib`, else 0.
    pub openarena_cvars: u32,
    /// A bit for each weapon number that is no weapon, such as a grappling hook's.
    pub ignored_weapons: u32,
    /// How many commands `ringer_mod_get_arming_command` has.
    pub arming_command_count: u32,
    /// The slot of a player state's `stats` that has the holdable item, below 16 like the next three.
    pub holdable_stat: u32,
    /// The slot with a bit for each weapon owned.
    pub weapons_stat: u32,
    /// The slot with the armour.
    pub armor_stat: u32,
    /// The slot with the full health.
    pub max_health_stat: u32,
    /// 1 if the last three are one slot later whenever `max_health_stat` holds 0, else 0.
    pub stats_may_shift: u32,
    /// The slot of a player state's `persistant` that has the team, below 16 like the next three.
    pub team_persistant: u32,
    /// The slot that counts spawns.
    pub spawn_count_persistant: u32,
    /// The slot with whoever last hurt the player.
    pub attacker_persistant: u32,
    /// The slot that counts captures.
    pub captures_persistant: u32,
    /// By slot of a player state's `powerups`: any of `RINGER_POWER_*`.
    pub powers: [u32; 16],
    /// By the `RINGER_TEAM_*` that owns a flag: the slot of `powerups` that marks its carrier, or 0.
    pub flag_powerups: [u32; 3],
    /// `ET_EVENTS`: an entity whose type is this plus n carries event n.
    pub event_entity_type: u32,
    /// By the mod's number for an event: one of `RINGER_EVENT_*`, or `RINGER_NONE`.
    pub events: [u32; 256],
    /// By means of death: one of `RINGER_CAUSE_*`.
    pub death_causes: [u32; 256],
    /// By means of death: the weapon, where that is the cause.
    pub death_weapons: [u32; 256],
}

/// What one value of `g_gametype` means. Filled by `ringer_mod_get_mode`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerModMode {
    pub size: u32,
    /// What maps call it, such as `ctf`. Ends in a zero.
    pub name: [c_char; 64],
    /// 1 if it has teams, else 0.
    pub teams: u32,
    /// 1 if it has items to pick up, else 0.
    pub items: u32,
    /// One of `RINGER_MOD_OBJECTIVE_*`.
    pub objective: u32,
    /// 1 if it is played in rounds, which the last player or team alive wins, else 0.
    pub elimination: u32,
}
growable!(RingerModInfo, RingerModMode);

impl Default for RingerModInfo {
    fn default() -> Self {
        marshal::zeroed()
    }
}

impl Default for RingerModMode {
    fn default() -> Self {
        marshal::zeroed()
    }
}

fn text_at(texts: &[CString], index: u32) -> *const c_char {
    texts.get(index as usize).map_or(c"", CString::as_c_str).as_ptr()
}

fn event_kind(event: ModEvent) -> u32 {
    match event {
        ModEvent::Footstep => RINGER_EVENT_FOOTSTEP,
        ModEvent::Land => RINGER_EVENT_LAND,
        ModEvent::Pad => RINGER_EVENT_PAD,
        ModEvent::Jump => RINGER_EVENT_JUMP,
        ModEvent::Pickup => RINGER_EVENT_PICKUP,
        ModEvent::Fire => RINGER_EVENT_FIRE,
        ModEvent::Teleport => RINGER_EVENT_TELEPORT,
        ModEvent::Explosion => RINGER_EVENT_EXPLOSION,
        ModEvent::Pain => RINGER_EVENT_PAIN,
        ModEvent::Death => RINGER_EVENT_DEATH,
    }
}

fn cause_and_weapon(means: DeathMeans) -> (u32, u32) {
    match means {
        DeathMeans::Unknown => (RINGER_CAUSE_UNKNOWN, 0),
        DeathMeans::Weapon(weapon) => (RINGER_CAUSE_WEAPON, weapon.into()),
        DeathMeans::Fall => (RINGER_CAUSE_FALL, 0),
        DeathMeans::Lava => (RINGER_CAUSE_LAVA, 0),
        DeathMeans::Slime => (RINGER_CAUSE_SLIME, 0),
        DeathMeans::Drowning => (RINGER_CAUSE_DROWNING, 0),
        DeathMeans::Crushing => (RINGER_CAUSE_CRUSHING, 0),
        DeathMeans::Telefrag => (RINGER_CAUSE_TELEFRAG, 0),
        DeathMeans::Hazard => (RINGER_CAUSE_HAZARD, 0),
        DeathMeans::Suicide => (RINGER_CAUSE_SUICIDE, 0),
    }
}

impl RingerModInfo {
    fn of(game: &Mod) -> Self {
        let (cvar, prefix) = game.detect.clone().unwrap_or_default();
        let death = |means: usize| cause_and_weapon(game.deaths.get(means).copied().unwrap_or_default());
        let powers = |slot: usize| match game.powerups.get(slot) {
            Some(ModPowerup::Power(powers)) => powers.bits(),
            _ => 0,
        };
        let slot_of = |flag| game.powerups.iter().position(|powerup| *powerup == flag).unwrap_or_default() as u32;
        Self {
            size: 0,
            name: marshal::char_array(&game.name),
            detect_cvar: marshal::char_array(&cvar),
            detect_prefix: marshal::char_array(&prefix),
            openarena_cvars: game.openarena_cvars.into(),
            ignored_weapons: game.ignored_weapons,
            arming_command_count: game.arming_commands.len() as u32,
            holdable_stat: game.stats.holdable,
            weapons_stat: game.stats.weapons,
            armor_stat: game.stats.armor,
            max_health_stat: game.stats.max_health,
            stats_may_shift: game.stats.may_shift.into(),
            team_persistant: game.persistant.team,
            spawn_count_persistant: game.persistant.spawn_count,
            attacker_persistant: game.persistant.attacker,
            captures_persistant: game.persistant.captures,
            powers: std::array::from_fn(powers),
            flag_powerups: [ModPowerup::NeutralFlag, ModPowerup::RedFlag, ModPowerup::BlueFlag].map(slot_of),
            event_entity_type: game.event_entity_type,
            events: game.events.map(|event| event.map_or(RINGER_NONE, event_kind)),
            death_causes: std::array::from_fn(|means| death(means).0),
            death_weapons: std::array::from_fn(|means| death(means).1),
        }
    }
}

/// Makes one of the descriptions that come with the library, counting from 0, or gives `RINGER_STATUS_NOT_FOUND`. They
/// are in the order in which to try detecting them, and the last fits any game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_create_built_in(
    index: u32,
    game: *mut *mut RingerMod,
    error: *mut RingerError,
) -> RingerStatus {
    let missing = || Failure::new(RINGER_STATUS_NOT_FOUND, format_args!("there is no built-in mod {index}"));
    let make = || Mod::built_in(index as usize).ok_or_else(missing)?.map(RingerMod::new).map_err(Failure::invalid);
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::create("game", game, error, make) }
}

/// Makes a description from the bytes of a TOML file. A fault gives `RINGER_STATUS_INVALID`, and its message names the
/// line and the key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_create_from_toml(
    bytes: *const c_void,
    length: size_t,
    game: *mut *mut RingerMod,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("game", game, error, || {
            Mod::from_toml(marshal::read_bytes(bytes, length)?).map(RingerMod::new).map_err(Failure::invalid)
        })
    }
}

/// Frees the description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_destroy(game: *mut RingerMod) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(game) }
}

/// Fetches the latest failure of a call on this description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_get_error(game: *const RingerMod, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(game, error) }
}

/// Reads how to tell the mod, and its numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_get_info(
    game: *mut RingerMod,
    info: *mut RingerModInfo,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(game, |host| marshal::write("info", info, size, &RingerModInfo::of(&host.game))) }
}

/// Reads what a value of `g_gametype` means. One that the description lacks is a deathmatch, with teams from 3 up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_get_mode(
    game: *mut RingerMod,
    gametype: u32,
    mode: *mut RingerModMode,
    size: u32,
) -> RingerStatus {
    let read = |game: &Mod| {
        let mode = game.mode(gametype);
        let objective = match mode.objective {
            ModObjective::None => RINGER_MOD_OBJECTIVE_NONE,
            ModObjective::TwoFlags => RINGER_MOD_OBJECTIVE_TWO_FLAGS,
            ModObjective::OneFlag => RINGER_MOD_OBJECTIVE_ONE_FLAG,
            ModObjective::Obelisks => RINGER_MOD_OBJECTIVE_OBELISKS,
            ModObjective::Skulls => RINGER_MOD_OBJECTIVE_SKULLS,
            ModObjective::Points => RINGER_MOD_OBJECTIVE_POINTS,
            ModObjective::KeptFlag => RINGER_MOD_OBJECTIVE_KEPT_FLAG,
        };
        let name = marshal::char_array(&mode.name);
        RingerModMode {
            size: 0,
            name,
            teams: mode.teams.into(),
            items: mode.items.into(),
            objective,
            elimination: mode.elimination.into(),
        }
    };
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(game, |host| marshal::write("mode", mode, size, &read(&host.game))) }
}

/// Gives the classname of the item with this number, or "" if there is none. It lasts as long as the description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_get_item_class(
    game: *mut RingerMod,
    number: u32,
    class_name: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(game, |host| {
            Out::new("class_name", class_name).map(|out| out.put(text_at(&host.item_classes, number)))
        })
    }
}

/// Gives one of the client commands for a player with no weapon, such as those that choose a class, or "" past the
/// last. It lasts as long as the description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_get_arming_command(
    game: *mut RingerMod,
    index: u32,
    command: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(game, |host| Out::new("command", command).map(|out| out.put(text_at(&host.arming_commands, index))))
    }
}

/// Makes a copy of the mod's rules, in Quake's units and axes, for you to destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mod_copy_rules(game: *mut RingerMod, rules: *mut *mut RingerRules) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(game, |host| {
            let space = Space::read(std::ptr::null())?;
            guard::box_into("rules", rules, || Ok(RingerRules::new(host.game.rules.clone(), space)))
        })
    }
}
