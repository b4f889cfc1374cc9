//! Rules: health and the mode

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::{RingerRules, checked_name};
use crate::ffi::space::Space;
use crate::ffi::status::{CallResult, RingerStatus};
use crate::rules::{ModeRules, VitalRules};
use libc::c_char;

/// Health, armour and what takes them. Filled by `ringer_rules_get_vitals`. Quake 3's values are in brackets.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerVitalRules {
    pub size: u32,
    /// 1 to 30,000. [125]
    pub spawn_health: i32,
    /// Health and armour above this drain away, a point a second; 1 to 30,000. [100]
    pub full_health: i32,
    /// The share of damage that armour takes while it lasts, 0 to 1. [0.66]
    pub armor_protection: f32,
    /// The share of its own splash that a player suffers, 0 to 1. [0.5]
    pub self_damage: f32,
    /// The speed that a point of damage adds to whoever is hit; not negative. [5]
    pub knockback: f32,
    /// How long a player can stay under water unharmed. [12,000]
    pub breath_ms: u32,
    /// How long after dying a player may ask to respawn. [1,700]
    pub respawn_delay_ms: u32,
    /// 0 to 30,000. [0]
    pub spawn_armor: i32,
    /// The health that everyone regains a second, up to `full_health`; 0 to 30,000. [0]
    pub regeneration: f32,
    /// An attacker gains this share of the health that it takes; 0 to 1,000. [0]
    pub life_steal: f32,
    /// What `RINGER_POWER_DAMAGE` multiplies damage by; 0 to 1,000. [3]
    pub power_damage: f32,
    /// Regeneration starts this long after the last hit. [0]
    pub regeneration_delay_ms: u32,
    /// A shield takes all damage while it lasts. This is a full one, which players spawn with; 0 to 30,000. [0]
    pub shield: i32,
    /// The shield that comes back in a second; 0 to 30,000. [0]
    pub shield_recharge: f32,
    /// It starts to come back this long after the last hit. [0]
    pub shield_delay_ms: u32,
}
growable!(RingerVitalRules);

/// Who is against whom. Filled by `ringer_rules_get_mode`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerModeRules {
    pub size: u32,
    /// 1 if players of the same team are allies, else 0.
    pub teams: u32,
    /// What levels call this mode where they keep an entity for some modes only, such as "ffa" or "ctf": 1 to 255
    /// bytes. From the getter, it is valid until the next getter is called on those rules.
    pub name: *const c_char,
    /// 1 if allies can hurt each other, else 0.
    pub friendly_fire: u32,
    /// Reserved for a later release.
    pub reserved: u32,
    /// 1 if whoever dies is out for the round, and the last player or team alive scores; else 0.
    pub elimination: u32,
    /// 1 if a player's own splash does it no harm in this mode, else 0. Unlike the vitals' `self_damage` it leaves
    /// navigation as it is, so one cache serves all modes.
    pub no_self_damage: u32,
}
growable!(RingerModeRules);

impl RingerVitalRules {
    fn of(vitals: &VitalRules, space: Space) -> Self {
        Self {
            size: 0,
            spawn_health: vitals.spawn_health,
            full_health: vitals.full_health,
            armor_protection: vitals.armor_protection,
            self_damage: vitals.self_damage,
            knockback: space.length_out(vitals.knockback),
            breath_ms: vitals.breath_ms as u32,
            respawn_delay_ms: vitals.respawn_delay_ms as u32,
            spawn_armor: vitals.spawn_armor,
            regeneration: vitals.regeneration,
            life_steal: vitals.life_steal,
            power_damage: vitals.power_damage,
            regeneration_delay_ms: vitals.regeneration_delay_ms as u32,
            shield: vitals.shield,
            shield_recharge: vitals.shield_recharge,
            shield_delay_ms: vitals.shield_delay_ms as u32,
        }
    }

    fn checked(&self, space: Space) -> CallResult<VitalRules> {
        let mut vitals = VitalRules {
            spawn_health: self.spawn_health,
            full_health: self.full_health,
            armor_protection: self.armor_protection,
            self_damage: self.self_damage,
            knockback: self.knockback,
            breath_ms: self.breath_ms.into(),
            respawn_delay_ms: self.respawn_delay_ms.into(),
            spawn_armor: self.spawn_armor,
            regeneration: self.regeneration,
            life_steal: self.life_steal,
            power_damage: self.power_damage,
            regeneration_delay_ms: self.regeneration_delay_ms.into(),
            shield: self.shield,
            shield_recharge: self.shield_recharge,
            shield_delay_ms: self.shield_delay_ms.into(),
        };
        space.convert(vitals.fields())?;
        Ok(vitals)
    }
}

impl RingerModeRules {
    fn of(mode: &ModeRules, name: *const c_char) -> Self {
        Self {
            size: 0,
            teams: mode.teams.into(),
            name,
            friendly_fire: mode.friendly_fire.into(),
            reserved: 0,
            elimination: mode.elimination.into(),
            no_self_damage: mode.no_self_damage.into(),
        }
    }
}

/// Reads the rules of health and armour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_vitals(
    rules: *mut RingerRules,
    vitals: *mut RingerVitalRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            marshal::write("vitals", vitals, size, &RingerVitalRules::of(&host.rules.vitals, host.space))
        })
    }
}

/// Replaces the rules of health and armour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_vitals(
    rules: *mut RingerRules,
    vitals: *const RingerVitalRules,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let current = || RingerVitalRules::of(&host.rules.vitals, host.space);
            host.rules.vitals = marshal::read_over("vitals", vitals, current)?.checked(host.space)?;
            Ok(())
        })
    }
}

/// Reads the mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_mode(
    rules: *mut RingerRules,
    mode: *mut RingerModeRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let name = host.store_name(host.rules.mode.name.clone());
            marshal::write("mode", mode, size, &RingerModeRules::of(&host.rules.mode, name))
        })
    }
}

/// Replaces the mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_mode(rules: *mut RingerRules, mode: *const RingerModeRules) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let mode = marshal::read_over("mode", mode, || RingerModeRules::of(&host.rules.mode, std::ptr::null()))?;
            host.rules.mode = ModeRules {
                name: checked_name("name", marshal::read_text("name", mode.name)?)?,
                teams: check::boolean("teams", mode.teams)?,
                friendly_fire: check::boolean("friendly_fire", mode.friendly_fire)?,
                elimination: check::boolean("elimination", mode.elimination)?,
                no_self_damage: check::boolean("no_self_damage", mode.no_self_damage)?,
            };
            Ok(())
        })
    }
}
