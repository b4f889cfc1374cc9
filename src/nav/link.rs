//! Ways of getting somewhere other than walking over the mesh.

use serde::{Deserialize, Serialize};

use super::mesh::PolygonId;
use super::navigation::Place;
use crate::level::ModelId;
use crate::math::{Bounds, Vec3, lerp};

pub type LinkId = u32;

/// A kind of move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Travel {
    #[default]
    Walk,
    Crouch,
    /// Diving, rising and climbing out too.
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
}

bitflags::bitflags! {
    /// The moves that a path may use.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Abilities: u16 {
        const JUMP = 1;
        const DROP = 2;
        const CROUCH = 4;
        const SWIM = 8;
        /// And the switches that open them.
        const DOORS = 16;
        const PADS = 32;
        const TELEPORTERS = 64;
        const RIDES = 128;
        const ROCKET_JUMP = 256;
        const CUSTOM = 512;
    }
}

impl Abilities {
    /// All that costs no ammunition.
    pub const USUAL: Self = Self::all().difference(Self::ROCKET_JUMP);
}

impl Default for Abilities {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Travel {
    pub fn needs(self) -> Abilities {
        match self {
            Self::Walk | Self::Arrive => Abilities::empty(),
            Self::Crouch => Abilities::CROUCH,
            Self::Swim => Abilities::SWIM,
            Self::Door | Self::Press | Self::Shoot => Abilities::DOORS,
            Self::Drop => Abilities::DROP,
            Self::Jump => Abilities::JUMP,
            Self::Pad => Abilities::PADS,
            Self::Teleport => Abilities::TELEPORTERS,
            Self::Ride => Abilities::RIDES,
            Self::RocketJump => Abilities::ROCKET_JUMP,
            Self::Custom => Abilities::CUSTOM,
        }
    }
}

/// What carries a player at one end of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Floor,
    /// By its index in the level.
    Pad(usize),
    Teleporter(usize),
    /// The top of a mover, while its origin is at `origin`.
    Deck {
        model: ModelId,
        origin: Vec3,
    },
}

impl Footing {
    /// Touching it throws the player somewhere else.
    pub fn launches(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Teleporter(_))
    }
}

/// A switch on a link's way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// What to walk into or shoot at.
    pub target: Vec3,
    pub shot: bool,
    /// The mover that it starts.
    pub model: ModelId,
}

/// Positions are of the player's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub travel: Travel,
    /// Where the run-up starts.
    pub from: Vec3,
    /// Where the feet leave the ground. For a switch: the doorstep, which is reached over the mesh after working it.
    pub edge: Vec3,
    /// The highest point on the way.
    pub apex: Vec3,
    pub to: Vec3,
    pub from_polygon: PolygonId,
    pub to_polygon: PolygonId,
    pub leaves: Footing,
    pub reaches: Footing,
    /// An item to fly through on the way.
    pub catch: Option<Vec3>,
    pub control: Option<Control>,
    /// How long to fly without steering, so as to clear what is in the way.
    pub coast_ms: i32,
    pub seconds: f32,
    /// Health lost on the way.
    pub damage: f32,
    /// The seconds that a route counts for it: its time, its damage and its risk.
    pub cost: f32,
    pub needs: Abilities,
    /// The host's own name for a custom link.
    pub tag: u64,
}

impl Link {
    pub fn start(&self) -> Place {
        Place { polygon: self.from_polygon, point: self.from }
    }

    pub fn end(&self) -> Place {
        Place { polygon: self.to_polygon, point: self.to }
    }

    /// It leaves the way from its switch to its door to the mesh.
    pub fn works_switch(&self) -> bool {
        matches!(self.travel, Travel::Press | Travel::Shoot)
    }

    /// Whether its course passes through `bounds`. A flight is taken as half a parabola on either side of its apex.
    pub fn crosses(&self, bounds: Bounds) -> bool {
        const PIECES: u32 = 4;
        let corners = [self.from, self.edge, self.apex, self.to];
        let straight = |from: Vec3, to: Vec3| bounds.entered_at(from, to).is_some();
        let falling = |end: Vec3| {
            let at = |piece: u32| {
                let share = piece as f32 / PIECES as f32;
                self.apex.lerp(end, share).with_z(lerp(self.apex.z, end.z, share * share))
            };
            (0..PIECES).any(|piece| straight(at(piece), at(piece + 1)))
        };
        match self.travel {
            _ if !bounds.overlaps(Bounds::around(corners)) => false,
            Travel::Teleport | Travel::Custom | Travel::Press | Travel::Shoot => {
                [self.from, self.edge, self.to].iter().any(|point| bounds.contains(*point))
            }
            Travel::Drop | Travel::Jump | Travel::Pad | Travel::RocketJump => {
                straight(self.from, self.edge) || falling(self.edge) || falling(self.to)
            }
            _ => corners.windows(2).any(|piece| straight(piece[0], piece[1])),
        }
    }
}
