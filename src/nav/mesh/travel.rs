//! The kinds of move, and the abilities that allow them.

use serde::{Deserialize, Serialize};

/// The kind of move that a link or a path segment takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Travel {
    #[default]
    Walk,
    Crouch,
    /// Swimming, including diving, rising and climbing out.
    Swim,
    /// Through a door that opens, or has been opened.
    Door,
    Drop,
    Jump,
    /// Thrown by a pad.
    Pad,
    Teleport,
    /// Standing on a lift, a bobbing platform or a train.
    Ride,
    /// Pushing a button, or stepping into a trigger.
    Press,
    /// Shooting a switch.
    Shoot,
    RocketJump,
    /// A link that the host added.
    Custom,
    /// The path ends here.
    Arrive,
    /// A jump that needs a sprint's speed.
    SprintJump,
    /// A jump, and a second one at its top.
    DoubleJump,
    /// Climbing on to a ledge, with a jump first if it is out of reach.
    Mantle,
    /// Up or down a ladder.
    Climb,
    /// A jump that needs the speed of a circle jump, and more that is gained in the air.
    StrafeJump,
}

bitflags::bitflags! {
    /// The moves that a path may use.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Abilities: u16 {
        const JUMP = 1;
        const DROP = 2;
        const CROUCH = 4;
        const SWIM = 8;
        /// Doors, and the switches that open them.
        const DOORS = 16;
        const PADS = 32;
        const TELEPORTERS = 64;
        const RIDES = 128;
        const ROCKET_JUMP = 256;
        const CUSTOM = 512;
    }
}

impl Abilities {
    /// The default: every move that costs no ammunition, and takes no practice.
    pub const USUAL: Self = Self::all().difference(Self::ROCKET_JUMP);
    /// Gaps that take a strafe-jump. It must be asked for by name: [`Self::all`] leaves it out, as release 1.0's did.
    pub const STRAFE_JUMP: Self = Self::from_bits_retain(1024);
    /// Marks a link on to a lift that has to be called. No request has it, so only the link from the switch leads there.
    pub(crate) const AFTER_SWITCH: Self = Self::from_bits_retain(1 << 15);
}

impl Default for Abilities {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Travel {
    /// Whether it is a flight that starts with the jump key, or a mantle.
    pub(crate) fn is_leap(self) -> bool {
        matches!(self, Self::Jump | Self::SprintJump | Self::DoubleJump | Self::Mantle) || self.is_trick()
    }

    /// Whether it is a leap that the default abilities leave out.
    pub(crate) fn is_trick(self) -> bool {
        matches!(self, Self::RocketJump | Self::StrafeJump)
    }

    /// Seconds that a route adds to a move's time, for the chance that it goes wrong and for what it uses up.
    pub(crate) fn risk_penalty(self) -> f32 {
        match self {
            Self::Drop => 0.1,
            Self::Jump | Self::Swim | Self::Climb => 0.3,
            Self::SprintJump | Self::DoubleJump | Self::Mantle | Self::StrafeJump => 0.6,
            Self::Press | Self::Shoot | Self::Ride => 1.0,
            Self::RocketJump => 6.0,
            _ => 0.0,
        }
    }

    pub fn needs(self) -> Abilities {
        match self {
            Self::Walk | Self::Arrive => Abilities::empty(),
            Self::Crouch => Abilities::CROUCH,
            Self::Swim => Abilities::SWIM,
            Self::Door | Self::Press | Self::Shoot => Abilities::DOORS,
            Self::Drop => Abilities::DROP,
            Self::Jump | Self::SprintJump | Self::DoubleJump | Self::Mantle => Abilities::JUMP,
            Self::Pad => Abilities::PADS,
            Self::Teleport => Abilities::TELEPORTERS,
            Self::Ride | Self::Climb => Abilities::RIDES,
            Self::RocketJump => Abilities::ROCKET_JUMP,
            Self::StrafeJump => Abilities::JUMP | Abilities::STRAFE_JUMP,
            Self::Custom => Abilities::CUSTOM,
        }
    }
}
