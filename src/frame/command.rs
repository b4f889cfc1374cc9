use crate::math::{Angles, Vec2};
use crate::rules::WeaponId;

/// A player's input for one frame: Quake's usercmd.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Command {
    /// The view angles in world space, not relative to any earlier view.
    pub view: Angles,
    /// Each from -127 to 127.
    pub forward: i8,
    pub right: i8,
    /// Positive jumps or swims up, negative crouches or dives.
    pub up: i8,
    pub buttons: Buttons,
    pub weapon: WeaponId,
}

impl Command {
    /// The horizontal direction that the keys ask for (Quake's wishdir), scaled by the fraction of top speed that they
    /// ask for. Two keys together are no faster than one.
    pub fn wish(&self) -> Vec2 {
        let keys = Vec2::new(self.forward.into(), -f32::from(self.right));
        self.view.heading().rotate(keys.normalize_or_zero()) * (keys.abs().max_element() / 127.0)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Buttons: u32 {
        /// Fires, and asks to respawn when dead.
        const ATTACK = 1;
        /// Uses the holdable item.
        const USE = 2;
        /// Moves without footsteps.
        const WALK = 4;
        const SPRINT = 8;
        /// Climbs on to the ledge that the player faces.
        const MANTLE = 16;
        const RELOAD = 32;
        /// Aims down the sights for as long as it is held.
        const SIGHTS = 64;
        /// Strikes with the off-hand weapon that is not thrown.
        const MELEE = 128;
        /// Throws the off-hand weapon that is.
        const THROW = 256;
    }
}
