//! Area flags, which mark ground that takes a special move or is better avoided, and the costs of a host's kinds of ground.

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

/// How many kinds of ground a host can tell apart. Kind 0 is ground that it has not marked.
pub const AREA_KINDS: usize = 16;

/// What a path pays for each kind of ground, as a multiple of the time that crossing it takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AreaCosts(pub [f32; AREA_KINDS]);

impl AreaCosts {
    /// The cost of a kind that a path must not enter. It may still leave such ground, if it starts there.
    pub const FORBIDDEN: f32 = -1.0;
    pub const EQUAL: Self = Self([1.0; AREA_KINDS]);
    /// The cost of leaving forbidden ground, so that the shortest way out is taken.
    const ESCAPE: f32 = 100.0;

    #[inline]
    pub(crate) fn forbids(&self, kind: u8) -> bool {
        self.0[usize::from(kind) % AREA_KINDS] < 0.0
    }

    #[inline]
    pub(crate) fn of(&self, kind: u8) -> f32 {
        if self.forbids(kind) { Self::ESCAPE } else { self.0[usize::from(kind) % AREA_KINDS] }
    }

    #[inline]
    pub(crate) fn are_equal(&self) -> bool {
        self.0.iter().fold(true, |all, cost| all & (*cost == 1.0))
    }

    pub(crate) fn least(&self) -> f32 {
        (0..AREA_KINDS as u8).map(|kind| self.of(kind)).fold(f32::INFINITY, f32::min)
    }
}

impl Default for AreaCosts {
    fn default() -> Self {
        Self::EQUAL
    }
}
