//! A Quake 3 mod as data: its rules, and how it numbers its items, events, stats and modes.

mod built_in;
mod file;

use super::{Powers, Rules, RulesError, WeaponId};

/// An entity's state has a byte for each of an event, an item and a means of death.
pub(crate) const MOD_NUMBERS: usize = 256;
/// The length of a player state's `stats`, `persistant` and `powerups`.
pub(crate) const STATE_SLOTS: usize = 16;
/// The longest name of a mod, a mode or a cvar, in bytes.
pub(crate) const MAX_WORD_BYTES: usize = 63;

#[derive(Clone, Debug)]
pub(crate) struct Mod {
    pub name: String,
    /// A cvar that only this mod sets, and how its value starts. `None` fits any game.
    pub detect: Option<(String, String)>,
    /// It has OpenArena's cvars, such as `g_instantgib`.
    pub openarena_cvars: bool,
    pub rules: Rules,
    /// Classnames by the mod's item number; empty where a number is unused.
    pub items: Vec<String>,
    /// A bit for each weapon number that is no weapon, such as a tool's.
    pub ignored_weapons: u32,
    /// Client commands for a player with no weapon, such as those that choose a class.
    pub arming_commands: Vec<String>,
    /// The entity type that carries event 0 (`ET_EVENTS`).
    pub event_entity_type: u32,
    pub events: [Option<ModEvent>; MOD_NUMBERS],
    pub stats: StatSlots,
    pub persistant: PersistantSlots,
    /// By place in a player state's `powerups`.
    pub powerups: Vec<ModPowerup>,
    /// By means of death.
    pub deaths: Vec<DeathMeans>,
    pub modes: Vec<ModMode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModEvent {
    Footstep,
    Land,
    Pad,
    Jump,
    Pickup,
    Fire,
    Teleport,
    Explosion,
    Pain,
    Death,
}

/// Places in a player state's `stats`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StatSlots {
    pub holdable: u32,
    pub weapons: u32,
    pub armor: u32,
    pub max_health: u32,
    /// All but `holdable` are one later in builds where the slot of `max_health` holds 0.
    pub may_shift: bool,
}

/// Places in a player state's `persistant`. The engine fixes only the score's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PersistantSlots {
    pub team: u32,
    pub spawn_count: u32,
    pub attacker: u32,
    pub captures: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ModPowerup {
    #[default]
    Unknown,
    Power(Powers),
    RedFlag,
    BlueFlag,
    NeutralFlag,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DeathMeans {
    #[default]
    Unknown,
    Weapon(WeaponId),
    Fall,
    Lava,
    Slime,
    Drowning,
    Crushing,
    Telefrag,
    Hazard,
    Suicide,
}

/// One value of `g_gametype`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ModMode {
    pub gametype: u32,
    /// What maps call it.
    pub name: String,
    pub teams: bool,
    pub items: bool,
    /// It is played in rounds, which the last player or team alive wins.
    pub elimination: bool,
    pub objective: ModObjective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModObjective {
    None,
    TwoFlags,
    OneFlag,
    Obelisks,
    Skulls,
    Points,
    KeptFlag,
}

impl Rules {
    /// The rules of a Quake 3 mod whose description comes with the library, such as `ratmod`.
    pub fn of_built_in_mod(name: &str) -> Option<Self> {
        let mut mods = (0..).map_while(Mod::built_in).flatten();
        mods.find(|game| game.name.eq_ignore_ascii_case(name)).map(|game| game.rules)
    }

    /// The rules in a mod's description; see `docs/mod-files.md`.
    pub fn from_mod_toml(bytes: &[u8]) -> Result<Self, RulesError> {
        Mod::from_toml(bytes).map(|game| game.rules)
    }
}

impl Mod {
    /// Quake 3's code takes every game type from this one up for a team game.
    const FIRST_TEAM_GAMETYPE: u32 = 3;

    /// A game type that the file lacks is guessed at, by Quake 3's convention.
    pub fn mode(&self, gametype: u32) -> ModMode {
        let teams = gametype >= Self::FIRST_TEAM_GAMETYPE;
        let name = if teams { "team" } else { "ffa" };
        let guess = || ModMode {
            gametype,
            name: name.into(),
            teams,
            items: true,
            elimination: false,
            objective: ModObjective::None,
        };
        self.modes.iter().find(|mode| mode.gametype == gametype).cloned().unwrap_or_else(guess)
    }
}
