use super::WeaponId;
use crate::math::Millis;

/// An index into [`Rules::items`](super::Rules::items).
pub type ItemKind = u16;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ItemRules {
    /// What levels call it, such as `item_armor_body`.
    pub class: String,
    pub effect: ItemEffect,
    pub respawn_ms: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum ItemEffect {
    /// Can be taken while health is below `limit`, and never raises it above.
    Health {
        amount: i32,
        limit: i32,
    },
    Armor {
        amount: i32,
        limit: i32,
    },
    Weapon {
        weapon: WeaponId,
        ammo: i32,
    },
    Ammo {
        weapon: WeaponId,
        amount: i32,
    },
    Powerup {
        powers: Powers,
        duration_ms: Millis,
    },
    /// Carried, one at a time, until the use button sets health to `heals_to` (if above 0) or takes the player away.
    Holdable {
        heals_to: i32,
        escapes: bool,
    },
    /// A powerup that is kept until death, one at a time.
    Rune {
        powers: Powers,
    },
    /// A holdable that kills its user, and harms those within `radius` units.
    Bomb {
        damage: i32,
        radius: f32,
    },
    /// A holdable that roots its user to the spot with [`Powers::INVULNERABILITY`].
    Shield {
        duration_ms: Millis,
    },
}

impl ItemEffect {
    /// The weapon that it gives, or gives ammunition for.
    pub fn weapon(self) -> Option<WeaponId> {
        if let Self::Weapon { weapon, .. } | Self::Ammo { weapon, .. } = self { Some(weapon) } else { None }
    }
}

bitflags::bitflags! {
    /// What a powerup does for its holder.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Powers: u32 {
        const DAMAGE = 1;
        const PROTECTION = 2;
        const HASTE = 4;
        const INVISIBILITY = 8;
        const REGENERATION = 16;
        const FLIGHT = 32;
        const DOUBLE_DAMAGE = 64;
        /// Full health and armour are doubled, and health comes back.
        const TOUGHNESS = 128;
        /// Ammunition comes back, and weapons fire faster.
        const RESUPPLY = 256;
        /// It cannot wear armour.
        const NO_ARMOR = 512;
        const INVULNERABILITY = 1024;
    }
}
