//! A game as data: movement, weapons, items and the mode. Only the presets name a particular one.

mod check;
mod factions;
pub(crate) mod fields;
mod file;
mod handling;
mod items;
mod kinematic;
pub(crate) mod mods;
mod movement;
mod nicknames;
mod presets;
mod section;
mod version_1;
mod weapons;

pub use factions::{Factions, MAX_TEAMS, Relation};
pub use file::RulesError;
pub use handling::WeaponHandling;
pub use items::{ItemEffect, ItemKind, ItemRules, Powers};
pub use kinematic::{BodyShape, KinematicRules, MovementKind};
pub use movement::MovementRules;
pub use nicknames::nicknames;
pub(crate) use version_1::{OlderLayout, RulesV1};
pub use weapons::{GrappleRules, MAX_WEAPONS, WeaponId, WeaponRules};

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
    #[serde(default)]
    pub grapple: GrappleRules,
    /// As a session starts. It may change them.
    #[serde(default)]
    pub factions: Factions,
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
    #[serde(default)]
    pub spawn_armor: i32,
    /// The health that everyone regains a second, up to `full_health`.
    #[serde(default)]
    pub regeneration: f32,
    /// An attacker gains this share of the health that it takes.
    #[serde(default)]
    pub life_steal: f32,
    /// What [`Powers::DAMAGE`] multiplies damage by.
    #[serde(default = "quake3_power_damage")]
    pub power_damage: f32,
    /// Regeneration starts this long after the last hit.
    #[serde(default)]
    pub regeneration_delay_ms: Millis,
    /// A shield takes all damage while it lasts. This is a full one, which players spawn with.
    #[serde(default)]
    pub shield: i32,
    /// The shield that comes back in a second, from `shield_delay_ms` after the last hit.
    #[serde(default)]
    pub shield_recharge: f32,
    #[serde(default)]
    pub shield_delay_ms: Millis,
}

fn quake3_power_damage() -> f32 {
    VitalRules::default().power_damage
}

/// Quake 3's.
impl Default for VitalRules {
    fn default() -> Self {
        Self {
            spawn_health: 125,
            full_health: 100,
            armor_protection: 0.66,
            self_damage: 0.5,
            knockback: 5.0,
            breath_ms: 12_000,
            respawn_delay_ms: 1700,
            spawn_armor: 0,
            regeneration: 0.0,
            life_steal: 0.0,
            power_damage: 3.0,
            regeneration_delay_ms: 0,
            shield: 0,
            shield_recharge: 0.0,
            shield_delay_ms: 0,
        }
    }
}

impl VitalRules {
    /// The "stack": the damage that it takes to kill a player. Armour counts only for as long as health lasts.
    pub fn stack(&self, health: f32, armor: f32) -> f32 {
        (health + armor).min(health / (1.0 - self.armor_protection).max(1e-3)).max(1.0)
    }

    /// What these powers multiply damage by.
    pub(crate) fn damage_boost(&self, powers: Powers) -> f32 {
        let factor = |power: Powers, factor: f32| if powers.contains(power) { factor } else { 1.0 };
        factor(Powers::DAMAGE, self.power_damage) * factor(Powers::DOUBLE_DAMAGE, 2.0)
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ModeRules {
    /// What levels call this mode where they keep an entity for some modes only, such as `ffa` or `ctf`.
    pub name: String,
    /// Players of the same team are allies.
    pub teams: bool,
    pub friendly_fire: bool,
    /// Whoever dies is out for the round, and the last player or team alive scores.
    #[serde(default)]
    pub elimination: bool,
    /// A player's own splash does it no harm in this mode. Unlike [`VitalRules::self_damage`] it leaves navigation as it is.
    #[serde(default)]
    pub no_self_damage: bool,
}

/// Free for all.
impl Default for ModeRules {
    fn default() -> Self {
        Self { name: "ffa".into(), teams: false, friendly_fire: false, elimination: false, no_self_damage: false }
    }
}

impl Rules {
    /// The share of its own splash that a player suffers in this mode.
    pub(crate) fn self_damage(&self) -> f32 {
        if self.mode.no_self_damage { 0.0 } else { self.vitals.self_damage }
    }

    /// A bit for the weapon number of the grappling hook, if there is one.
    pub(crate) fn grapple_bit(&self) -> u32 {
        u32::from(self.grapple.pull_speed > 0.0) << self.grapple.weapon
    }

    /// How long changing to this weapon takes.
    pub(crate) fn draw_ms(&self, weapon: &WeaponRules) -> Millis {
        if weapon.handling.draw_ms > 0 { weapon.handling.draw_ms } else { self.weapon_switch_ms }
    }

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
