//! A player's movement state.

use crate::math::{Angles, Vec3};

/// Everything about a player that movement reads and changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Body {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub view: Angles,
    pub flags: BodyFlags,
    /// How long the timed flags still hold.
    pub timer_ms: i32,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct BodyFlags: u32 {
        const GROUNDED = 1;
        const CROUCHED = 2;
        /// Jump must be let go before it works again.
        const JUMP_HELD = 4;
        /// It has just landed. Lasts for `timer_ms`.
        const LANDED = 8;
        /// Knocked back, so without friction or a grip on the ground. Lasts for `timer_ms`.
        const KNOCKED = 16;
        /// Jumping out of water. Lasts for `timer_ms`.
        const WATER_JUMP = 32;
        /// It has just spawned, and cannot jump until the buttons are let go.
        const JUST_SPAWNED = 64;
        const FLYING = 128;
        const HASTED = 256;
        /// The level's bot-only clipping blocks it.
        const BOT = 512;
        /// It has used its second jump since it was last on the ground.
        const AIR_JUMPED = 1024;
        /// Climbing on to a ledge. Lasts for at most `timer_ms`.
        const MANTLING = 2048;
    }
}

impl Body {
    pub fn at(origin: Vec3) -> Self {
        Self { origin, ..Self::default() }
    }

    pub fn grounded(&self) -> bool {
        self.flags.contains(BodyFlags::GROUNDED)
    }

    pub fn crouched(&self) -> bool {
        self.flags.contains(BodyFlags::CROUCHED)
    }
}
