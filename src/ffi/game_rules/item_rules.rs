//! Rules: items
//!
//! A level names an item by its class, which is a string, and a snapshot by its kind: its index in the rules, from 0.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::{HostRules, RingerRules, checked_name};
use crate::ffi::space::Space;
use crate::ffi::status::*;
use crate::rules::fields::MAX_ITEMS;
use crate::rules::{ItemEffect, ItemRules};
use libc::c_char;

/// Adds `amount` to health. It can be taken while health is below `limit`, and never raises it above.
pub const RINGER_EFFECT_HEALTH: u32 = 0;
/// The same for armour.
pub const RINGER_EFFECT_ARMOR: u32 = 1;
/// Gives `weapon`, with `amount` of ammunition.
pub const RINGER_EFFECT_WEAPON: u32 = 2;
/// Gives `amount` of ammunition for `weapon`.
pub const RINGER_EFFECT_AMMO: u32 = 3;
/// Gives `powers` for `duration_ms`.
pub const RINGER_EFFECT_POWERUP: u32 = 4;
/// Is carried until the use button is pressed. That sets health to `limit`, if that is above 0, or teleports the player
/// away, if `escapes`.
pub const RINGER_EFFECT_HOLDABLE: u32 = 5;
/// Gives `powers` until death. A player has one rune at a time.
pub const RINGER_EFFECT_RUNE: u32 = 6;
/// A holdable that kills its user, and does up to `amount` of damage within `radius`.
pub const RINGER_EFFECT_BOMB: u32 = 7;
/// A holdable that roots its user to the spot for `duration_ms`, with `RINGER_POWER_INVULNERABILITY`.
pub const RINGER_EFFECT_SHIELD: u32 = 8;

/// The holder deals more damage.
pub const RINGER_POWER_DAMAGE: u32 = 1;
/// The holder takes less damage, and none from splash or liquids.
pub const RINGER_POWER_PROTECTION: u32 = 2;
/// The holder runs and fires faster.
pub const RINGER_POWER_HASTE: u32 = 4;
/// The holder is hard to see.
pub const RINGER_POWER_INVISIBILITY: u32 = 8;
/// The holder heals.
pub const RINGER_POWER_REGENERATION: u32 = 16;
/// The holder flies.
pub const RINGER_POWER_FLIGHT: u32 = 32;
/// The holder deals twice the damage, on top of `RINGER_POWER_DAMAGE`.
pub const RINGER_POWER_DOUBLE_DAMAGE: u32 = 64;
/// The holder's full health and armour are doubled, and its health comes back.
pub const RINGER_POWER_TOUGHNESS: u32 = 128;
/// The holder's ammunition comes back, and its weapons fire faster.
pub const RINGER_POWER_RESUPPLY: u32 = 256;
/// The holder cannot wear armour.
pub const RINGER_POWER_NO_ARMOR: u32 = 512;
/// The holder cannot be hurt.
pub const RINGER_POWER_INVULNERABILITY: u32 = 1024;

/// What a kind of item does. Fields that its effect does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerItemRules {
    pub size: u32,
    /// One of `RINGER_EFFECT_*`.
    pub effect: u32,
    /// What levels call it, such as "item_armor_body": 1 to 255 bytes, in any letter case. From a getter, it is valid
    /// until the next getter is called on those rules.
    pub class_name: *const c_char,
    /// The time from being picked up to respawning; up to a day.
    pub respawn_ms: u32,
    /// 0 to 30,000.
    pub amount: i32,
    /// 0 to 30,000.
    pub limit: i32,
    /// Below `RINGER_MAX_WEAPONS`.
    pub weapon: u32,
    /// Any of `RINGER_POWER_*`.
    pub powers: u32,
    /// Up to a day.
    pub duration_ms: u32,
    /// 0 or 1.
    pub escapes: u32,
    /// Reserved for a later release.
    pub reserved: u32,
    /// Not negative.
    pub radius: f32,
    /// Reserved for a later release.
    pub reserved_2: u32,
}
growable!(RingerItemRules);

impl RingerItemRules {
    fn of(item: &ItemRules, class_name: *const c_char, space: Space) -> Self {
        let base = Self { class_name, respawn_ms: item.respawn_ms as u32, ..Self::default() };
        match item.effect {
            ItemEffect::Health { amount, limit } => Self { effect: RINGER_EFFECT_HEALTH, amount, limit, ..base },
            ItemEffect::Armor { amount, limit } => Self { effect: RINGER_EFFECT_ARMOR, amount, limit, ..base },
            ItemEffect::Weapon { weapon, ammo } => {
                Self { effect: RINGER_EFFECT_WEAPON, weapon: weapon.into(), amount: ammo, ..base }
            }
            ItemEffect::Ammo { weapon, amount } => {
                Self { effect: RINGER_EFFECT_AMMO, weapon: weapon.into(), amount, ..base }
            }
            ItemEffect::Powerup { powers, duration_ms } => {
                Self { effect: RINGER_EFFECT_POWERUP, powers: powers.bits(), duration_ms: duration_ms as u32, ..base }
            }
            ItemEffect::Holdable { heals_to, escapes } => {
                Self { effect: RINGER_EFFECT_HOLDABLE, limit: heals_to, escapes: escapes.into(), ..base }
            }
            ItemEffect::Rune { powers } => Self { effect: RINGER_EFFECT_RUNE, powers: powers.bits(), ..base },
            ItemEffect::Bomb { damage, radius } => {
                Self { effect: RINGER_EFFECT_BOMB, amount: damage, radius: space.length_out(radius), ..base }
            }
            ItemEffect::Shield { duration_ms } => {
                Self { effect: RINGER_EFFECT_SHIELD, duration_ms: duration_ms as u32, ..base }
            }
        }
    }

    fn checked(&self, class: &str, space: Space) -> CallResult<ItemRules> {
        let amount = || check::amount("amount", self.amount);
        let limit = || check::amount("limit", self.limit);
        let weapon = || check::weapon("weapon", self.weapon);
        let effect = match self.effect {
            RINGER_EFFECT_HEALTH => ItemEffect::Health { amount: amount()?, limit: limit()? },
            RINGER_EFFECT_ARMOR => ItemEffect::Armor { amount: amount()?, limit: limit()? },
            RINGER_EFFECT_WEAPON => ItemEffect::Weapon { weapon: weapon()?, ammo: amount()? },
            RINGER_EFFECT_AMMO => ItemEffect::Ammo { weapon: weapon()?, amount: amount()? },
            RINGER_EFFECT_POWERUP => ItemEffect::Powerup {
                powers: check::flags("powers", self.powers)?,
                duration_ms: check::duration("duration_ms", self.duration_ms)?,
            },
            RINGER_EFFECT_HOLDABLE => {
                ItemEffect::Holdable { heals_to: limit()?, escapes: check::boolean("escapes", self.escapes)? }
            }
            RINGER_EFFECT_RUNE => ItemEffect::Rune { powers: check::flags("powers", self.powers)? },
            RINGER_EFFECT_BOMB => {
                ItemEffect::Bomb { damage: amount()?, radius: space.distance("radius", self.radius)? }
            }
            RINGER_EFFECT_SHIELD => {
                ItemEffect::Shield { duration_ms: check::duration("duration_ms", self.duration_ms)? }
            }
            other => return Err(check::unknown("effect", other, "RINGER_EFFECT_*")),
        };
        let respawn_ms = check::duration("respawn_ms", self.respawn_ms)?;
        Ok(ItemRules { class: checked_name("class_name", class)?, effect, respawn_ms })
    }
}

fn item_of_kind(host: &HostRules, kind: u32) -> CallResult<&ItemRules> {
    let missing = || Failure::new(RINGER_STATUS_NOT_FOUND, format_args!("the rules have no item of kind {kind}"));
    host.rules.items.get(kind as usize).ok_or_else(missing)
}

/// Replaces the item of the same class, or adds it, and gives its kind.
fn store(host: &mut HostRules, item: ItemRules) -> CallResult<u32> {
    if let Some(kind) = host.rules.item_named(&item.class) {
        host.rules.items[usize::from(kind)] = item;
        return Ok(kind.into());
    }
    if host.rules.items.len() >= MAX_ITEMS {
        return Err(Failure::new(RINGER_STATUS_FULL, format_args!("the rules already have {MAX_ITEMS} kinds of item")));
    }
    host.rules.items.push(item);
    Ok(host.rules.items.len() as u32 - 1)
}

/// Fills in an item that does nothing. Set its class, its effect and what the effect names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_item_rules_init(item: *mut RingerItemRules, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(item, size) }
}

/// Gives the kind that has this class, in any letter case, or `RINGER_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_find_item(
    rules: *mut RingerRules,
    class_name: *const c_char,
    kind: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let class = marshal::read_text("class_name", class_name)?;
            let kind = Out::new("kind", kind)?;
            let missing = || Failure::new(RINGER_STATUS_NOT_FOUND, format_args!("the rules have no item {class:?}"));
            kind.put(host.rules.item_named(class).ok_or_else(missing)?.into());
            Ok(())
        })
    }
}

/// Reads a kind of item. Past the last it gives `RINGER_STATUS_NOT_FOUND`, so a loop from 0 lists them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_item(
    rules: *mut RingerRules,
    kind: u32,
    item: *mut RingerItemRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let found = item_of_kind(host, kind)?.clone();
            marshal::write(
                "item",
                item,
                size,
                &RingerItemRules::of(&found, host.store_name(found.class.clone()), host.space),
            )
        })
    }
}

/// Replaces the item that has the same class, or adds it as the next kind, up to 1,024. `kind` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_item(
    rules: *mut RingerRules,
    item: *const RingerItemRules,
    kind: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let item = marshal::read("item", item)?;
            let stored = store(host, item.checked(marshal::read_text("class_name", item.class_name)?, host.space)?)?;
            if let Ok(kind) = Out::new("kind", kind) {
                kind.put(stored);
            }
            Ok(())
        })
    }
}

/// Takes a kind of item out of the game, so that bots do not look for it. Each later kind moves down by one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_remove_item(rules: *mut RingerRules, kind: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(rules, |host| {
            item_of_kind(host, kind)?;
            host.rules.items.remove(kind as usize);
            Ok(())
        })
    }
}
