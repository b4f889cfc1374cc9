//! Area flags, which mark ground that takes a special move or is better avoided.

use serde::{Deserialize, Serialize};

use super::travel::{Abilities, Travel};

bitflags::bitflags! {
    /// Area flags for a piece of ground. A polygon has the same flags throughout.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Area: u8 {
        /// Too low to stand up in.
        const LOW = 1;
        /// Deep enough to swim in.
        const WATER = 2;
        /// A closed door fills it.
        const DOOR = 4;
        /// That door needs a switch, so only a link leads in.
        const LOCKED = 8;
        /// A mover sweeps through it, or it does mild harm.
        const RISKY = 16;
    }
}

impl Area {
    pub fn needs(self) -> Abilities {
        let mut needs = Abilities::empty();
        needs.set(Abilities::CROUCH, self.contains(Self::LOW));
        needs.set(Abilities::SWIM, self.contains(Self::WATER));
        needs.set(Abilities::DOORS, self.contains(Self::DOOR));
        needs
    }

    pub fn travel(self) -> Travel {
        match self {
            _ if self.contains(Self::LOW) => Travel::Crouch,
            _ if self.contains(Self::WATER) => Travel::Swim,
            _ if self.contains(Self::DOOR) => Travel::Door,
            _ => Travel::Walk,
        }
    }
}
