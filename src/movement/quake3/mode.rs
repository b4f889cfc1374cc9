//! The ways in which a player can move, and which of them a step is in.

use super::player_move::PlayerMove;
use crate::frame::BodyFlags;
use crate::movement::body::WAIST_DEEP;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Flight,
    /// Being thrown out of water on to a bank.
    WaterJump,
    Swimming,
    Walking,
    Airborne,
}

impl Mode {
    /// Whether gravity acts during travel.
    pub fn falls(self) -> bool {
        matches!(self, Self::WaterJump | Self::Airborne)
    }

    pub fn climbs_stairs(self) -> bool {
        self != Self::Swimming
    }
}

impl PlayerMove<'_> {
    /// The mode that the player is in, before any jump.
    pub(super) fn mode(&self) -> Mode {
        if self.has(BodyFlags::FLYING) {
            Mode::Flight
        } else if self.has(BodyFlags::WATER_JUMP) {
            Mode::WaterJump
        } else if self.report.water_level >= WAIST_DEEP {
            Mode::Swimming
        } else if self.is_standing() {
            Mode::Walking
        } else {
            Mode::Airborne
        }
    }

    /// How many wished speeds the keys add a second; `None` where neither they nor friction act.
    pub(super) fn acceleration_rate(&self, mode: Mode) -> Option<f32> {
        match mode {
            Mode::Flight => Some(self.rules.flight_acceleration),
            Mode::WaterJump => None,
            Mode::Swimming => Some(self.rules.water_acceleration),
            Mode::Walking if !self.is_slippery() => Some(self.rules.ground_acceleration),
            Mode::Walking | Mode::Airborne => Some(self.rules.air_acceleration),
        }
    }
}
