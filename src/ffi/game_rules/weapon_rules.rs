//! Rules: weapons

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::RingerRules;
use crate::ffi::space::Space;
use crate::ffi::status::*;
use crate::rules::{MAX_WEAPONS, WeaponHandling, WeaponRules};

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
    /// The ammunition that one load holds; 0 for a weapon that is never reloaded. `docs/weapons.md` says what your game
    /// must do for this field and those after it, which are 0 unless a default is given.
    pub magazine: i32,
    /// How long reloading takes.
    pub reload_ms: u32,
    /// The time to change to this weapon; 0 for the timing rules' `weapon_switch_ms`.
    pub draw_ms: u32,
    /// The heat that a shot adds, up to 1. At a heat of 1 the weapon overheats.
    pub heat_per_shot: f32,
    /// The heat that is lost in a second.
    pub cooling: f32,
    /// How long it cannot fire once it has overheated.
    pub overheat_ms: u32,
    /// The shots for one pull of the trigger: 1 for single shots, or 0 for as long as it is held.
    pub burst: u32,
    /// The wait after such a pull, besides `refire_ms`.
    pub burst_pause_ms: u32,
    /// The trigger is held for this long, and the shot leaves when it is let go.
    pub charge_ms: u32,
    /// How far a shot kicks the view upwards, in degrees. Add the kick to the player's view in the next snapshot.
    pub recoil_up: f32,
    /// The most that it kicks the view to either side, in degrees.
    pub recoil_sideways: f32,
    /// Degrees of spread that are added at running speed, and twice over in the air.
    pub move_spread: f32,
    /// Degrees of spread that a shot adds.
    pub bloom: f32,
    /// The most degrees that shots add in all.
    pub max_bloom: f32,
    /// The degrees of that which go again in a second.
    pub bloom_recovery: f32,
    /// What crouching multiplies all spread by, 0 to 1. Default: 1.
    pub crouch_spread: f32,
    /// What aiming down the sights multiplies all spread by, 0 to 1. Default: 1, for a weapon without them.
    pub sights_spread: f32,
    /// The time to raise the sights.
    pub sights_ms: u32,
    /// What they multiply the top speed by, 0 to 1. Default: 1.
    pub sights_speed: f32,
    /// The range from which damage falls.
    pub falloff_start: f32,
    /// The range at which it has fallen, linearly, to `far_damage`.
    pub falloff_end: f32,
    /// The share of the damage that is left from there on, 0 to 1. Default: 1.
    pub far_damage: f32,
    /// What a hit on the head multiplies damage by. The head is a ball about the eyes that reaches the top of the body.
    /// Default: 1.
    pub head_damage: f32,
    /// What a hit on the legs multiplies damage by. They are the lower 45% of the body. Default: 1.
    pub leg_damage: f32,
    /// 1 for a grenade or the like, which bots keep for enemies behind cover; else 0.
    pub thrown: u32,
    /// 1 if it is never held, but used by `RINGER_BUTTON_THROW` if `thrown` and by `RINGER_BUTTON_MELEE` if not; else 0.
    pub offhand: u32,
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
        let handling = &weapon.handling;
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
            magazine: handling.magazine,
            reload_ms: handling.reload_ms as u32,
            draw_ms: handling.draw_ms as u32,
            heat_per_shot: handling.heat_per_shot,
            cooling: handling.cooling,
            overheat_ms: handling.overheat_ms as u32,
            burst: handling.burst,
            burst_pause_ms: handling.burst_pause_ms as u32,
            charge_ms: handling.charge_ms as u32,
            recoil_up: handling.recoil_up,
            recoil_sideways: handling.recoil_sideways,
            move_spread: handling.move_spread,
            bloom: handling.bloom,
            max_bloom: handling.max_bloom,
            bloom_recovery: handling.bloom_recovery,
            crouch_spread: handling.crouch_spread,
            sights_spread: handling.sights_spread,
            sights_ms: handling.sights_ms as u32,
            sights_speed: handling.sights_speed,
            falloff_start: length(handling.falloff_start),
            falloff_end: length(handling.falloff_end),
            far_damage: handling.far_damage,
            head_damage: handling.head_damage,
            leg_damage: handling.leg_damage,
            thrown: handling.thrown.into(),
            offhand: handling.offhand.into(),
        }
    }

    fn checked(&self, space: Space) -> CallResult<WeaponRules> {
        let handling = WeaponHandling {
            magazine: self.magazine,
            reload_ms: self.reload_ms.into(),
            draw_ms: self.draw_ms.into(),
            heat_per_shot: self.heat_per_shot,
            cooling: self.cooling,
            overheat_ms: self.overheat_ms.into(),
            burst: self.burst,
            burst_pause_ms: self.burst_pause_ms.into(),
            charge_ms: self.charge_ms.into(),
            recoil_up: self.recoil_up,
            recoil_sideways: self.recoil_sideways,
            move_spread: self.move_spread,
            bloom: self.bloom,
            max_bloom: self.max_bloom,
            bloom_recovery: self.bloom_recovery,
            crouch_spread: self.crouch_spread,
            sights_spread: self.sights_spread,
            sights_ms: self.sights_ms.into(),
            sights_speed: self.sights_speed,
            falloff_start: self.falloff_start,
            falloff_end: self.falloff_end,
            far_damage: self.far_damage,
            head_damage: self.head_damage,
            leg_damage: self.leg_damage,
            thrown: check::boolean("thrown", self.thrown)?,
            offhand: check::boolean("offhand", self.offhand)?,
        };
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
            handling,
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
