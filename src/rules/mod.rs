//! A game as data: movement, weapons, items and the mode. Only the presets name a particular one.

mod check;
pub(crate) mod fields;
mod file;
mod items;
pub(crate) mod mods;
mod movement;
mod nicknames;
mod presets;
mod section;
mod version_1;
mod weapons;

pub use file::RulesError;
pub use items::{ItemEffect, ItemKind, ItemRules, Powers};
pub use movement::MovementRules;
pub use nicknames::nicknames;
pub(crate) use version_1::RulesV1;
pub use weapons::{MAX_WEAPONS, WeaponId, WeaponRules};

use crate::math::Millis;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rules {
    pub movement: MovementRules,
    /// By the number that the game's commands use for each; `None` where a number is unused.
    pub weapons: [Option<WeaponRules>; MAX_WEAPONS],
    pub items: Vec<ItemRules>,
    /// Classes 1 and up. Class 0 moves by `movement`, and may use every weapon.
    pub classes: Vec<ClassRules>,
    pub vitals: VitalRules,
    pub mode: ModeRules,
    /// How long putting one weapon away and raising the next takes.
    pub weapon_switch_ms: Millis,
    /// How far a missile has already flown in the frame that launches it.
    pub missile_head_start_ms: Millis,
    /// The game moves missiles against the players' positions of the frame before.
    pub missiles_hit_previous_frame: bool,
    /// The game moves and fires each player in turn, lowest id first. Otherwise all shots meet the snapshot's positions.
    pub commands_run_in_slot_order: bool,
}

pub const MAX_CLASSES: usize = 16;

/// A kind of player with movement and weapons of its own.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ClassRules {
    pub movement: MovementRules,
    /// A bit for each weapon that it can pick up.
    pub weapons: u32,
}

/// The rules of health, armour and damage.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct VitalRules {
    pub spawn_health: i32,
    /// Health and armour above this drain away, a point a second.
    pub full_health: i32,
    /// The share of damage that armour takes while it lasts.
    pub armor_protection: f32,
    /// The share of its own splash that a player suffers.
    pub self_damage: f32,
    /// Speed that a point of damage adds to whoever is hit, in units a second.
    pub knockback: f32,
    /// How long a player can stay under water unharmed.
    pub breath_ms: Millis,
    /// How long after dying a player may ask to respawn.
    pub respawn_delay_ms: Millis,
}

impl VitalRules {
    /// The "stack": the damage that it takes to kill a player. Armour counts only for as long as health lasts.
    pub fn stack(&self, health: f32, armor: f32) -> f32 {
        (health + armor).min(health / (1.0 - self.armor_protection).max(1e-3)).max(1.0)
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ModeRules {
    /// What levels call this mode where they keep an entity for some modes only, such as `ffa` or `ctf`.
    pub name: String,
    /// Players of the same team are allies.
    pub teams: bool,
    pub friendly_fire: bool,
}

impl Rules {
    /// A class that the rules lack is taken for class 0.
    pub fn class(&self, class: u8) -> ClassRules {
        let own = usize::from(class).checked_sub(1).and_then(|index| self.classes.get(index));
        own.copied().unwrap_or(ClassRules { movement: self.movement, weapons: u32::MAX })
    }

    pub fn weapon(&self, id: WeaponId) -> Option<&WeaponRules> {
        self.weapons.get(usize::from(id))?.as_ref()
    }

    pub fn all_weapons(&self) -> impl Iterator<Item = (WeaponId, &WeaponRules)> {
        (0..).zip(&self.weapons).filter_map(|(id, weapon)| Some((id, weapon.as_ref()?)))
    }

    pub fn item(&self, kind: ItemKind) -> Option<&ItemRules> {
        self.items.get(usize::from(kind))
    }

    /// The kind that levels call `class`, in any letter case.
    pub fn item_named(&self, class: &str) -> Option<ItemKind> {
        self.items.iter().position(|item| item.class.eq_ignore_ascii_case(class)).map(|kind| kind as ItemKind)
    }
}
