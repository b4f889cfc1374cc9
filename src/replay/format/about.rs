//! A replay's metadata: enough to name and draw things without the rules that the match was played by.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::event::{BY_WEAPON, CAUSES, ReplayEvent, ReplayEventKind};
use super::schema::Phase;
use crate::level::Smoke;
use crate::math::{Bounds, Vec3};
use crate::rules::{ItemEffect, MAX_WEAPONS, Rules};

/// The release, and a hash of the library's source.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("RINGER_SOURCE_HASH"));

/// The metadata of a recorded match, stored as JSON in the file's first block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub build: String,
    pub map: String,
    pub mode: String,
    pub teams: bool,
    /// The wall-clock time of the first frame, in milliseconds since 1970; 0 if the host did not say.
    pub started_at: i64,
    /// Indexed by weapon id. An unused id has an empty name.
    pub weapons: Vec<WeaponName>,
    pub items: Vec<ItemName>,
    pub hull: Bounds,
    /// Eye height above the player's origin: standing, then crouched.
    pub eye_heights: [f32; 2],
    /// What one unit along each of the replay's axes is in the host's own space.
    pub host_axes: [Vec3; 3],
    /// The level's own smoke, which no frame lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fog: Vec<Smoke>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WeaponName {
    pub name: String,
    /// The range of a hitscan weapon, in units; 0 for one that fires missiles.
    pub beam: f32,
    pub splash_radius: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemName {
    pub name: String,
    /// `health`, `armor`, `weapon`, `ammo`, `powerup` or `holdable`.
    pub category: String,
}

impl Default for About {
    fn default() -> Self {
        Self {
            build: String::new(),
            map: String::new(),
            mode: String::new(),
            teams: false,
            started_at: 0,
            weapons: Vec::new(),
            items: Vec::new(),
            hull: Bounds::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0)),
            eye_heights: [26.0, 12.0],
            host_axes: Vec3::AXES,
            fog: Vec::new(),
        }
    }
}

fn category(effect: ItemEffect) -> &'static str {
    match effect {
        ItemEffect::Health { .. } => "health",
        ItemEffect::Armor { .. } => "armor",
        ItemEffect::Weapon { .. } => "weapon",
        ItemEffect::Ammo { .. } => "ammo",
        ItemEffect::Powerup { .. } | ItemEffect::Rune { .. } => "powerup",
        ItemEffect::Holdable { .. } | ItemEffect::Bomb { .. } | ItemEffect::Shield { .. } => "holdable",
    }
}

fn or_numbered<'a>(name: Option<&'a String>, what: &str, number: u16) -> Cow<'a, str> {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("{what} {number}").into(), Cow::from)
}

impl About {
    /// Takes names and sizes from the rules. A weapon is named after the item that gives it.
    pub fn of(rules: &Rules) -> Self {
        let mut weapons = vec![WeaponName::default(); MAX_WEAPONS];
        for (id, weapon) in rules.all_weapons() {
            let gives = |effect| matches!(effect, ItemEffect::Weapon { weapon, .. } if weapon == id);
            let class = rules.items.iter().find(|item| gives(item.effect)).map_or("", |item| &item.class);
            weapons[usize::from(id)] = WeaponName {
                name: class.strip_prefix("weapon_").unwrap_or(class).into(),
                beam: if weapon.is_hitscan() { weapon.range } else { 0.0 },
                splash_radius: weapon.splash_radius,
            };
        }
        let named = |class: &String, effect| ItemName { name: class.clone(), category: category(effect).into() };
        Self {
            build: BUILD.into(),
            mode: rules.mode.name.clone(),
            teams: rules.mode.teams,
            weapons,
            items: rules.items.iter().map(|item| named(&item.class, item.effect)).collect(),
            hull: rules.movement.hull,
            eye_heights: [rules.movement.eye_height, rules.movement.crouch_eye_height],
            ..Self::default()
        }
    }

    /// Whether no name is unreasonably long. Exports repeat names in every row, which would multiply a huge one.
    pub(crate) fn has_short_names(&self) -> bool {
        let weapons = self.weapons.iter().map(|it| &it.name);
        let items = self.items.iter().map(|it| &it.name);
        weapons.chain(items).chain([&self.map]).all(|name| name.len() <= 1 << 16)
    }

    pub fn map_name(&self) -> &str {
        if self.map.is_empty() { "unnamed" } else { &self.map }
    }

    pub fn weapon_name(&self, weapon: u16) -> Cow<'_, str> {
        or_numbered(self.weapons.get(usize::from(weapon)).map(|weapon| &weapon.name), "weapon", weapon)
    }

    pub fn item_name(&self, item: u16) -> Cow<'_, str> {
        or_numbered(self.items.get(usize::from(item)).map(|item| &item.name), "item", item)
    }

    /// An event's weapon, item, cause of death, phase, objective, or the host's name for it.
    pub fn detail<'a>(&'a self, event: &'a ReplayEvent) -> Option<Cow<'a, str>> {
        Some(match event.kind {
            ReplayEventKind::FIRE | ReplayEventKind::EXPLOSION => self.weapon_name(event.thing),
            ReplayEventKind::DEATH if event.amount == BY_WEAPON => self.weapon_name(event.thing),
            ReplayEventKind::DEATH => (*CAUSES.get(event.amount as usize).unwrap_or(&CAUSES[0])).into(),
            ReplayEventKind::PICKUP | ReplayEventKind::ITEM_RESPAWN => self.item_name(event.thing),
            ReplayEventKind::PHASE => Phase::numbered(event.amount).name().into(),
            ReplayEventKind::HOST | ReplayEventKind::TAKE | ReplayEventKind::DROP | ReplayEventKind::RETURN => {
                Cow::Borrowed(&event.text)
            }
            _ => return None,
        })
    }

    /// Converts a recorded position to the host's axes and units.
    pub fn host_position(&self, position: Vec3) -> Vec3 {
        let [x, y, z] = self.host_axes;
        x * position.x + y * position.y + z * position.z + 0.0
    }

    /// Converts pitch, yaw and roll to the host's space. Yaw is mirrored if the host's second horizontal axis is.
    pub fn host_rotation(&self, rotation: Vec3) -> Vec3 {
        rotation.with_y(rotation.y * self.host_axes[1].element_sum().signum()) + 0.0
    }
}
