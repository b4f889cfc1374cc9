use super::WeaponHandling;
use crate::math::Millis;

/// The number that the game's commands use for a weapon.
pub type WeaponId = u8;
pub const MAX_WEAPONS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WeaponRules {
    /// The damage of one pellet that hits directly.
    pub damage: f32,
    pub pellets: u32,
    /// The widest angle between a pellet and the aim, in degrees.
    pub spread: f32,
    pub refire_ms: Millis,
    /// How far a shot reaches, in units.
    pub range: f32,
    /// The missile's speed, in units a second; 0 for a hitscan weapon.
    pub speed: f32,
    /// Pull on the missile, in units a second squared.
    pub gravity: f32,
    /// Added to the upward part of the unit aim direction at launch.
    pub loft: f32,
    /// The share of its speed that the missile keeps in a bounce; 0 if it bursts on the level.
    pub bounce: f32,
    /// The missile bursts by itself after this long.
    pub fuse_ms: Millis,
    /// The damage at the centre of the explosion, falling linearly to nothing at `splash_radius`.
    pub splash_damage: f32,
    pub splash_radius: f32,
    /// 0 for a weapon that never runs out.
    pub ammo_per_shot: i32,
    pub max_ammo: i32,
    #[serde(default)]
    pub handling: WeaponHandling,
}

impl WeaponRules {
    pub fn is_hitscan(&self) -> bool {
        self.speed == 0.0
    }

    /// It fires so quickly that the trigger is held, and not pulled for each shot.
    pub fn is_streaming(&self) -> bool {
        self.refire_ms <= 150
    }

    /// The mean time from one shot to the next, with charging and the pauses between bursts.
    pub(crate) fn cycle_ms(&self) -> Millis {
        let WeaponHandling { burst, burst_pause_ms, charge_ms, .. } = self.handling;
        (self.refire_ms + charge_ms + if burst > 0 { burst_pause_ms / Millis::from(burst) } else { 0 }).max(1)
    }

    /// The damage of a shot whose every pellet hits.
    pub fn full_damage(&self) -> f32 {
        self.damage * self.pellets as f32
    }

    pub fn splash_at(&self, distance: f32) -> f32 {
        if distance < self.splash_radius { self.splash_damage * (1.0 - distance / self.splash_radius) } else { 0.0 }
    }
}

/// A hook that is fired as a weapon is. Once it has caught, it pulls its owner in for as long as the trigger is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GrappleRules {
    /// The number that commands select it by.
    pub weapon: WeaponId,
    /// In units a second.
    pub hook_speed: f32,
    /// In units a second; 0 if the game has no hook.
    pub pull_speed: f32,
}
