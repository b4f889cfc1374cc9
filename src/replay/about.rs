//! What a replay says of its match: enough to name and draw things without the rules that it was played by.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::event::{BY_WEAPON, CAUSES, Event, Kind};
use super::schema::Phase;
use crate::math::{Bounds, Vec3};
use crate::rules::{ItemEffect, MAX_WEAPONS, Rules};

/// The release, and a hash of the library's source.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("RINGER_SOURCE_HASH"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub build: String,
    pub map: String,
    pub mode: String,
    pub teams: bool,
    /// Of the first frame, in milliseconds since 1970; 0 if the host did not say.
    pub started_at: i64,
    /// By number; empty where there is none.
    pub weapons: Vec<WeaponName>,
    pub items: Vec<ItemName>,
    pub hull: Bounds,
    /// Standing and crouched.
    pub eye_heights: [f32; 2],
    /// What one unit along each of the replay's axes is in the host's own space.
    pub host_axes: [Vec3; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WeaponName {
    pub name: String,
    /// How far it reaches if it hits at once; 0 if it fires missiles.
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
        }
    }
}

fn category(effect: ItemEffect) -> &'static str {
    match effect {
        ItemEffect::Health { .. } => "health",
        ItemEffect::Armor { .. } => "armor",
        ItemEffect::Weapon { .. } => "weapon",
        ItemEffect::Ammo { .. } => "ammo",
        ItemEffect::Powerup { .. } => "powerup",
        ItemEffect::Holdable { .. } => "holdable",
    }
}

fn or_numbered<'a>(name: Option<&'a String>, what: &str, number: u16) -> Cow<'a, str> {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("{what} {number}").into(), Cow::from)
}

impl About {
    /// A weapon is named after the item that gives it.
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

    /// Exports repeat them in every row.
    pub(super) fn has_short_names(&self) -> bool {
        let (weapons, items) = (self.weapons.iter().map(|it| &it.name), self.items.iter().map(|it| &it.name));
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

    /// An event's weapon, item, cause of death, phase, or the host's name for it.
    pub fn detail<'a>(&'a self, event: &'a Event) -> Option<Cow<'a, str>> {
        Some(match event.kind {
            Kind::FIRE | Kind::EXPLOSION => self.weapon_name(event.thing),
            Kind::DEATH if event.amount == BY_WEAPON => self.weapon_name(event.thing),
            Kind::DEATH => (*CAUSES.get(event.amount as usize).unwrap_or(&CAUSES[0])).into(),
            Kind::PICKUP | Kind::ITEM_RESPAWN => self.item_name(event.thing),
            Kind::PHASE => Phase::numbered(event.amount).name().into(),
            Kind::HOST => Cow::Borrowed(&event.text),
            _ => return None,
        })
    }

    pub fn host_position(&self, position: Vec3) -> Vec3 {
        let [x, y, z] = self.host_axes;
        x * position.x + y * position.y + z * position.z + 0.0
    }

    /// Yaw turns the other way where the host's second level axis does.
    pub fn host_rotation(&self, rotation: Vec3) -> Vec3 {
        rotation.with_y(rotation.y * self.host_axes[1].element_sum().signum()) + 0.0
    }
}
