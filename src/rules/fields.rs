//! The name and range of every number that a host may set, whether through the header or in a file.

use std::ops::RangeInclusive;

use super::movement::MAX_MAGNITUDE;
use super::{GrappleRules, MovementRules, Rules, VitalRules, WeaponRules};
use crate::math::Millis;

/// Far beyond any game's numbers, and far from overflowing when two are multiplied or a few are added.
pub const MAX_AMOUNT: i32 = 30_000;
/// A day.
pub const MAX_WAIT_MS: u32 = 86_400_000;
/// The longest item class or mode name, in bytes.
pub const MAX_NAME_BYTES: usize = 255;
pub const MAX_ITEMS: usize = 1024;
/// The allowed size of the player's box along each axis, in units.
pub const HULL_SIZES: RangeInclusive<f32> = 4.0..=512.0;

const AMOUNT: f32 = MAX_AMOUNT as f32;
const DAY: f32 = MAX_WAIT_MS as f32;
const FAR: f32 = 1_000_000.0;

/// A typed reference to one field of the rules.
pub enum Slot<'a> {
    Number(&'a mut f32),
    /// A length, a speed or an acceleration: it scales with the units.
    Length(&'a mut f32),
    Whole(&'a mut i32),
    Count(&'a mut u32),
    Time(&'a mut Millis),
    Switch(&'a mut bool),
}

/// One setting, with its name and range. Consecutive fields with the same name make an array.
pub struct Field<'a> {
    pub name: &'static str,
    pub slot: Slot<'a>,
    /// In the library's units.
    pub range: RangeInclusive<f32>,
}

impl<'a> Field<'a> {
    pub fn new(name: &'static str, slot: Slot<'a>, range: RangeInclusive<f32>) -> Self {
        Self { name, slot, range }
    }

    pub fn amount(name: &'static str, value: &'a mut i32) -> Self {
        Self::new(name, Slot::Whole(value), 0.0..=AMOUNT)
    }

    pub fn wait(name: &'static str, value: &'a mut Millis) -> Self {
        Self::new(name, Slot::Time(value), 0.0..=DAY)
    }

    pub(crate) fn distance(name: &'static str, value: &'a mut f32) -> Self {
        Self::new(name, Slot::Length(value), 0.0..=FAR)
    }

    pub fn switch(name: &'static str, value: &'a mut bool) -> Self {
        Self::new(name, Slot::Switch(value), 0.0..=1.0)
    }

    fn held(&self) -> f64 {
        match &self.slot {
            Slot::Number(value) | Slot::Length(value) => f64::from(**value),
            Slot::Whole(value) => f64::from(**value),
            Slot::Count(value) => f64::from(**value),
            Slot::Time(value) => **value as f64,
            Slot::Switch(value) => f64::from(**value),
        }
    }

    /// The factor that converts this field to the library's units.
    fn factor(&self, scale: f32) -> f32 {
        if matches!(self.slot, Slot::Length(_)) { scale } else { 1.0 }
    }

    /// Checks the range. `value` and the message are in the caller's units, each of which is `scale` library units.
    fn check(&self, value: f64, scale: f32) -> Result<(), String> {
        let low = self.range.start() / self.factor(scale);
        let high = self.range.end() / self.factor(scale);
        let is_fraction = matches!(self.slot, Slot::Number(_) | Slot::Length(_));
        let (value, shown) = if is_fraction {
            (f64::from(value as f32), (value as f32).to_string())
        } else {
            (value, value.to_string())
        };
        let fits = (f64::from(low)..=f64::from(high)).contains(&value);
        if fits { Ok(()) } else { Err(format!("is {shown}, and must be from {low} to {high}")) }
    }

    pub fn check_held(&self, scale: f32) -> Result<(), String> {
        self.check(f64::from(self.held() as f32 / self.factor(scale)), scale)
    }

    pub fn set(&mut self, value: f64, scale: f32) -> Result<(), String> {
        self.check(value, scale)?;
        match &mut self.slot {
            Slot::Number(slot) => **slot = value as f32,
            Slot::Length(slot) => **slot = value as f32 * scale,
            Slot::Whole(slot) => **slot = value as i32,
            Slot::Count(slot) => **slot = value as u32,
            Slot::Time(slot) => **slot = value as Millis,
            Slot::Switch(slot) => **slot = value != 0.0,
        }
        Ok(())
    }
}

/// For fields that were filled in a host's units: checks each, and converts it.
pub fn convert(fields: Vec<Field>, scale: f32) -> Result<(), String> {
    fields.into_iter().try_for_each(|mut it| it.set(it.held(), scale).map_err(|fault| format!("{} {fault}", it.name)))
}

macro_rules! fields {
    ($part:ident: $($slot:ident($($name:ident),+) in $range:expr;)+) => {
        vec![$($(Field::new(stringify!($name), Slot::$slot(&mut $part.$name), $range)),+),+]
    };
}

impl MovementRules {
    /// Every field but the player's box, which must be set first, since it bounds the heights.
    pub fn fields(&mut self) -> Vec<Field<'_>> {
        let mut fields = fields! { self:
            Length(crouch_top) in self.hull.min.z + 1.0..=self.hull.max.z;
            Length(eye_height, crouch_eye_height) in self.hull.min.z..=self.hull.max.z;
            Length(gravity) in 1.0..=20_000.0;
            Length(pad_gravity) in 0.0..=20_000.0;
            Length(run_speed) in 1.0..=5000.0;
            Length(jump_speed, sink_speed, teleport_speed, lift_off_speed, hard_landing_speed) in 0.0..=5000.0;
            Length(water_jump_forward_speed, water_jump_up_speed, side_speed, ladder_speed) in 0.0..=5000.0;
            Length(step_height, water_jump_reach) in 0.0..=512.0;
            Length(stop_speed) in 0.0..=MAX_MAGNITUDE;
            Length(ground_reach) in 0.125..=64.0;
            Number(crouch_scale, swim_scale) in 0.0..=1.0;
            Number(min_ground_normal) in 0.1..=1.0;
            Number(ground_acceleration) in 0.1..=1000.0;
            Number(air_acceleration, water_acceleration, flight_acceleration) in 0.0..=1000.0;
            Number(air_braking, side_acceleration, air_control) in 0.0..=1000.0;
            Number(friction, water_friction, flight_friction) in 0.0..=1000.0;
            Number(haste_scale) in 1.0..=10.0;
            Number(max_pitch) in 0.0..=90.0;
            Number(overclip) in 1.0..=2.0;
            Whole(max_step_ms) in 1.0..=1000.0;
            Whole(teleport_ms, landing_ms, water_jump_ms) in 0.0..=10_000.0;
            Length(ledge_margin) in 0.0..=self.hull.size().x;
            Switch(round_velocity, strict_acceleration, additive_jump, no_crouch) in 0.0..=1.0;
        };
        let kinematic = &mut self.kinematic;
        fields.extend(fields! { kinematic:
            Whole(acceleration_ms, braking_ms, mantle_ms) in 0.0..=10_000.0;
            Number(air_grip) in 0.0..=1.0;
            Number(sprint_scale) in 1.0..=10.0;
            Length(snap_distance, mantle_height) in 0.0..=512.0;
            Length(air_jump_speed) in 0.0..=5000.0;
        });
        let [(soft, light), (hard, heavy)] = &mut self.fall_damage;
        fields.extend([soft, hard].map(|speed| Field::new("fall_speed", Slot::Length(speed), 0.0..=MAX_MAGNITUDE)));
        fields.extend([light, heavy].map(|damage| Field::new("fall_damage", Slot::Number(damage), 0.0..=AMOUNT)));
        let banks = self.water_jump_bank.iter_mut();
        fields.extend(banks.map(|height| Field::new("water_jump_bank", Slot::Length(height), -512.0..=512.0)));
        fields
    }
}

impl WeaponRules {
    /// The defaults of a new weapon. Its `range` must still be set.
    pub fn plain() -> Self {
        Self { pellets: 1, refire_ms: 1000, fuse_ms: 10_000, ammo_per_shot: 1, max_ammo: 200, ..Self::default() }
    }

    pub fn fields(&mut self) -> Vec<Field<'_>> {
        let mut fields = fields! { self:
            Number(damage, splash_damage) in 0.0..=AMOUNT;
            Count(pellets) in 1.0..=1000.0;
            Number(spread) in 0.0..=80.0;
            Time(refire_ms) in 1.0..=DAY;
            Length(range) in 1.0..=FAR;
            Length(speed, gravity, splash_radius) in 0.0..=FAR;
            Number(loft, bounce) in 0.0..=1.0;
            Time(fuse_ms) in 0.0..=DAY;
            Whole(ammo_per_shot, max_ammo) in 0.0..=AMOUNT;
        };
        let handling = &mut self.handling;
        fields.extend(fields! { handling:
            Whole(magazine) in 0.0..=AMOUNT;
            Time(reload_ms, draw_ms, overheat_ms, burst_pause_ms, charge_ms, sights_ms) in 0.0..=DAY;
            Number(heat_per_shot, crouch_spread, sights_spread, sights_speed, far_damage) in 0.0..=1.0;
            Number(cooling, bloom_recovery, head_damage, leg_damage) in 0.0..=1000.0;
            Count(burst) in 0.0..=1000.0;
            Number(recoil_up, recoil_sideways, move_spread, bloom, max_bloom) in 0.0..=80.0;
            Length(falloff_start, falloff_end) in 0.0..=FAR;
            Switch(thrown, offhand) in 0.0..=1.0;
        });
        fields
    }
}

impl VitalRules {
    pub fn fields(&mut self) -> Vec<Field<'_>> {
        fields! { self:
            Whole(spawn_health, full_health) in 1.0..=AMOUNT;
            Number(armor_protection, self_damage) in 0.0..=1.0;
            Length(knockback) in 0.0..=FAR;
            Time(breath_ms, respawn_delay_ms, regeneration_delay_ms, shield_delay_ms) in 0.0..=DAY;
            Whole(spawn_armor, shield) in 0.0..=AMOUNT;
            Number(regeneration, shield_recharge) in 0.0..=AMOUNT;
            Number(life_steal, power_damage) in 0.0..=1000.0;
        }
    }
}

impl GrappleRules {
    /// All but the weapon's number.
    pub(crate) fn fields(&mut self) -> Vec<Field<'_>> {
        fields! { self:
            Length(hook_speed, pull_speed) in 0.0..=FAR;
        }
    }
}

impl Rules {
    pub fn timing_fields(&mut self) -> Vec<Field<'_>> {
        fields! { self:
            Time(weapon_switch_ms, missile_head_start_ms) in 0.0..=DAY;
            Switch(missiles_hit_previous_frame, commands_run_in_slot_order) in 0.0..=1.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_that_a_message_gives_for_movement_is_accepted() {
        let mut usual = MovementRules::QUAKE3;
        for (place, Field { range, .. }) in usual.fields().into_iter().enumerate() {
            for end in [*range.start(), *range.end()] {
                let mut rules = MovementRules::QUAKE3;
                rules.fields()[place].set(end.into(), 1.0).unwrap();
                assert_eq!(rules.check(), Ok(()));
            }
        }
    }
}
