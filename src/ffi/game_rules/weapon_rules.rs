//! Rules: weapons

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::RingerRules;
use crate::ffi::space::Space;
use crate::ffi::status::*;
use crate::rules::{MAX_WEAPONS, WeaponRules};

/// Weapons are numbered below this, as your game's commands number them.
pub const RINGER_MAX_WEAPONS: u32 = 16;
const _: () = assert!(RINGER_MAX_WEAPONS as usize == MAX_WEAPONS);

/// What a weapon does. Damage and ammunition are from 0 to 30,000, times up to a day, and lengths not negative.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerWeaponRules {
    pub size: u32,
    /// The damage of one pellet that hits directly.
    pub damage: f32,
    /// The pellets in one shot, 1 to 1,000. Default: 1.
    pub pellets: u32,
    /// The widest angle between a pellet and the aim, 0 to 80 degrees.
    pub spread: f32,
    /// The time from one shot to the next, at least 1. Default: 1,000.
    pub refire_ms: u32,
    /// How far a shot reaches. It must be set: at least 1 Quake unit.
    pub range: f32,
    /// The missile's speed; 0 for a hitscan weapon.
    pub speed: f32,
    /// The pull on the missile, in units a second squared.
    pub gravity: f32,
    /// Added to the upward part of the unit aim direction at launch, 0 to 1.
    pub loft: f32,
    /// The share of its speed that the missile keeps in a bounce, up to 1; 0 if it explodes on hitting the level.
    pub bounce: f32,
    /// The missile explodes by itself after this long. Default: 10,000.
    pub fuse_ms: u32,
    /// The splash damage at the centre of the explosion.
    pub splash_damage: f32,
    /// The distance at which splash damage, falling off linearly, reaches zero.
    pub splash_radius: f32,
    /// The ammunition that a shot uses; 0 for a weapon that never runs out. Default: 1.
    pub ammo_per_shot: i32,
    /// The most that a player can carry. Default: 200.
    pub max_ammo: i32,
}
growable!(RingerWeaponRules);

/// When shots and missiles act. Filled by `ringer_rules_get_timing`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerTimingRules {
    pub size: u32,
    /// How long putting one weapon away and raising the next takes.
    pub weapon_switch_ms: u32,
    /// How long a missile has already flown in the frame that launches it.
    pub missile_head_start_ms: u32,
    /// 1 if the game moves missiles against the players' positions of the frame before, else 0.
    pub missiles_hit_previous_frame: u32,
    /// 1 if the game moves and fires each player in turn, lowest id first, as Quake 3 does; 0 if every shot meets
    /// the positions of the snapshot.
    pub commands_run_in_slot_order: u32,
}
growable!(RingerTimingRules);

impl Default for RingerWeaponRules {
    fn default() -> Self {
        Self::of(&WeaponRules::plain(), |length| length)
    }
}

impl RingerWeaponRules {
    pub(crate) fn of(weapon: &WeaponRules, length: impl Fn(f32) -> f32) -> Self {
        Self {
            size: 0,
            damage: weapon.damage,
            pellets: weapon.pellets,
            spread: weapon.spread,
            refire_ms: weapon.refire_ms as u32,
            range: length(weapon.range),
            speed: length(weapon.speed),
            gravity: length(weapon.gravity),
            loft: weapon.loft,
            bounce: weapon.bounce,
            fuse_ms: weapon.fuse_ms as u32,
            splash_damage: weapon.splash_damage,
            splash_radius: length(weapon.splash_radius),
            ammo_per_shot: weapon.ammo_per_shot,
            max_ammo: weapon.max_ammo,
        }
    }

    fn checked(&self, space: Space) -> CallResult<WeaponRules> {
        let mut weapon = WeaponRules {
            damage: self.damage,
            pellets: self.pellets,
            spread: self.spread,
            refire_ms: self.refire_ms.into(),
            range: self.range,
            speed: self.speed,
            gravity: self.gravity,
            loft: self.loft,
            bounce: self.bounce,
            fuse_ms: self.fuse_ms.into(),
            splash_damage: self.splash_damage,
            splash_radius: self.splash_radius,
            ammo_per_shot: self.ammo_per_shot,
            max_ammo: self.max_ammo,
        };
        space.convert(weapon.fields())?;
        Ok(weapon)
    }
}

impl RingerTimingRules {
    fn of(rules: &crate::rules::Rules) -> Self {
        Self {
            size: 0,
            weapon_switch_ms: rules.weapon_switch_ms as u32,
            missile_head_start_ms: rules.missile_head_start_ms as u32,
            missiles_hit_previous_frame: rules.missiles_hit_previous_frame.into(),
            commands_run_in_slot_order: rules.commands_run_in_slot_order.into(),
        }
    }
}

/// Fills in a weapon that fires once a second. Set at least its damage and range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_weapon_rules_init(weapon: *mut RingerWeaponRules, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(weapon, size) }
}

/// Reads the weapon with this number, or gives `RINGER_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_weapon(
    rules: *mut RingerRules,
    number: u32,
    weapon: *mut RingerWeaponRules,
    size: u32,
) -> RingerStatus {
    let missing = || Failure::new(RINGER_STATUS_NOT_FOUND, format_args!("the rules have no weapon {number}"));
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let found = host.rules.weapon(check::weapon("number", number)?).ok_or_else(missing)?;
            marshal::write("weapon", weapon, size, &RingerWeaponRules::of(found, |it| host.space.length_out(it)))
        })
    }
}

/// Adds or replaces the weapon with this number. A null `weapon` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_weapon(
    rules: *mut RingerRules,
    number: u32,
    weapon: *const RingerWeaponRules,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let slot = &mut host.rules.weapons[usize::from(check::weapon("number", number)?)];
            let current = slot.map(|current| RingerWeaponRules::of(&current, |it| host.space.length_out(it)));
            let read = || marshal::read_over("weapon", weapon, || current.unwrap_or_default())?.checked(host.space);
            *slot = (!weapon.is_null()).then(read).transpose()?;
            Ok(())
        })
    }
}

/// Reads when shots and missiles act.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_timing(
    rules: *mut RingerRules,
    timing: *mut RingerTimingRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(rules, |host| marshal::write("timing", timing, size, &RingerTimingRules::of(&host.rules))) }
}

/// Replaces when shots and missiles act.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_timing(
    rules: *mut RingerRules,
    timing: *const RingerTimingRules,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let rules = &mut host.rules;
            let timing = marshal::read_over("timing", timing, || RingerTimingRules::of(rules))?;
            let in_slot_order = check::boolean("commands_run_in_slot_order", timing.commands_run_in_slot_order)?;
            rules.weapon_switch_ms = check::duration("weapon_switch_ms", timing.weapon_switch_ms)?;
            rules.missile_head_start_ms = check::duration("missile_head_start_ms", timing.missile_head_start_ms)?;
            rules.missiles_hit_previous_frame =
                check::boolean("missiles_hit_previous_frame", timing.missiles_hit_previous_frame)?;
            rules.commands_run_in_slot_order = in_slot_order;
            Ok(())
        })
    }
}
