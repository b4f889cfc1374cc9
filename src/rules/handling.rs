//! What a weapon of today asks of its user. `docs/weapons.md` says what the game must do for each number.

use crate::math::{Millis, lerp};

/// The defaults are a weapon of Quake's kind: no magazine, heat, recoil or sights, and the same damage everywhere.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct WeaponHandling {
    /// The ammunition that one load holds; 0 for a weapon that is never reloaded.
    pub magazine: i32,
    pub reload_ms: Millis,
    /// The time to change to it; 0 for the rules' `weapon_switch_ms`.
    pub draw_ms: Millis,
    /// The heat that a shot adds. At 1 the weapon overheats, and cannot fire for `overheat_ms`.
    pub heat_per_shot: f32,
    /// The heat that is lost in a second.
    pub cooling: f32,
    pub overheat_ms: Millis,
    /// The shots for one pull of the trigger; 0 for as long as it is held.
    pub burst: u32,
    /// The wait after such a pull, besides `refire_ms`.
    pub burst_pause_ms: Millis,
    /// The trigger is held for this long, and the shot leaves when it is let go.
    pub charge_ms: Millis,
    /// How far a shot kicks the view upwards, and at most to either side, in degrees.
    pub recoil_up: f32,
    pub recoil_sideways: f32,
    /// Degrees of spread that are added at running speed, and twice over in the air.
    pub move_spread: f32,
    /// Degrees of spread that a shot adds, the most that shots add in all, and the degrees that go again in a second.
    pub bloom: f32,
    pub max_bloom: f32,
    pub bloom_recovery: f32,
    /// What crouching multiplies all spread by.
    pub crouch_spread: f32,
    /// What aiming down the sights multiplies all spread by; 1 for a weapon without them.
    pub sights_spread: f32,
    /// The time to raise them, and what they multiply the top speed by.
    pub sights_ms: Millis,
    pub sights_speed: f32,
    /// Between these two ranges, in units, damage falls linearly to the share `far_damage`.
    pub falloff_start: f32,
    pub falloff_end: f32,
    pub far_damage: f32,
    /// What a hit on the head, or the legs, multiplies damage by.
    pub head_damage: f32,
    pub leg_damage: f32,
    /// A grenade or the like, which is kept for enemies behind cover.
    pub thrown: bool,
    /// It is never held, but has a button of its own: one to throw it, or else one for melee.
    pub offhand: bool,
}

impl Default for WeaponHandling {
    fn default() -> Self {
        Self {
            magazine: 0,
            reload_ms: 0,
            draw_ms: 0,
            heat_per_shot: 0.0,
            cooling: 0.0,
            overheat_ms: 0,
            burst: 0,
            burst_pause_ms: 0,
            charge_ms: 0,
            recoil_up: 0.0,
            recoil_sideways: 0.0,
            move_spread: 0.0,
            bloom: 0.0,
            max_bloom: 0.0,
            bloom_recovery: 0.0,
            crouch_spread: 1.0,
            sights_spread: 1.0,
            sights_ms: 0,
            sights_speed: 1.0,
            falloff_start: 0.0,
            falloff_end: 0.0,
            far_damage: 1.0,
            head_damage: 1.0,
            leg_damage: 1.0,
            thrown: false,
            offhand: false,
        }
    }
}

impl WeaponHandling {
    /// The share of its damage that a shot does at this range.
    pub(crate) fn falloff_at(&self, range: f32) -> f32 {
        let span = (self.falloff_end - self.falloff_start).max(1.0);
        lerp(1.0, self.far_damage, ((range - self.falloff_start) / span).clamp(0.0, 1.0))
    }

    pub(crate) fn has_sights(&self) -> bool {
        self.sights_spread < 1.0
    }

    /// Whether it is held for a fight, and not kept for a throw or a blow.
    pub(crate) fn is_main(&self) -> bool {
        !self.thrown && !self.offhand
    }
}
