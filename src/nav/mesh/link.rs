//! Off-mesh links: the jumps, drops, rides and other moves that join places which walking does not.

use serde::{Deserialize, Serialize};

use super::point::{NavPoint, PolygonId};
use super::travel::{Abilities, Travel};
use crate::level::ModelId;
use crate::math::{Bounds, Vec2, Vec3, lerp};

pub type LinkId = u32;

/// The cost of a point of damage, in seconds.
pub const SECONDS_PER_DAMAGE: f32 = 0.12;

/// What a player is on at one end of a link, or on a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SurfaceKind {
    #[default]
    Floor,
    /// A jump pad, by its index in the level.
    Pad(usize),
    Teleporter(usize),
    /// The top of a lift, platform or train, while that mover's origin is at `origin`.
    Deck {
        model: ModelId,
        origin: Vec3,
    },
}

impl SurfaceKind {
    /// Whether it is a launcher: a pad or a teleporter, which sends whoever touches it somewhere else.
    pub fn launches(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Teleporter(_))
    }

    /// The mover that it is the top of.
    pub(crate) fn platform(self) -> Option<ModelId> {
        if let Self::Deck { model, .. } = self { Some(model) } else { None }
    }
}

/// A switch that must be operated to cross a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkSwitch {
    /// What to walk into or shoot at.
    pub target: Vec3,
    /// It is shot, not touched.
    pub shot: bool,
    /// The mover that it starts.
    pub model: ModelId,
}

/// A one-way off-mesh link. Its positions are of the player's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub travel: Travel,
    /// Where the run-up starts.
    pub from: Vec3,
    /// The take-off point. For a switch link: the point in front of the door or lift, which is reached over the navmesh after
    /// operating the switch.
    pub edge: Vec3,
    /// The highest point on the way.
    pub apex: Vec3,
    pub to: Vec3,
    pub from_polygon: PolygonId,
    pub to_polygon: PolygonId,
    /// What the player is on at the start.
    pub leaves: SurfaceKind,
    /// What the player is on at the end.
    pub reaches: SurfaceKind,
    /// An item to fly through on the way.
    pub catch: Option<Vec3>,
    /// The switch to operate, if any.
    pub control: Option<LinkSwitch>,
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
    /// For a ladder: the direction in which a climber looks at it.
    pub facing: Vec2,
    /// It works even if the jump is weaker by this share.
    pub jump_reserve: f32,
}

impl Link {
    pub fn start(&self) -> NavPoint {
        NavPoint { polygon: self.from_polygon, point: self.from }
    }

    pub fn end(&self) -> NavPoint {
        NavPoint { polygon: self.to_polygon, point: self.to }
    }

    /// What it counts for against other ways to its end. For a trick jump that leaves out its risk and its damage, which
    /// each bot prices for itself.
    pub(crate) fn rival_cost(&self) -> f32 {
        match self.travel.is_trick() {
            true => (self.cost - self.travel.risk_penalty() - self.damage * SECONDS_PER_DAMAGE).max(self.seconds),
            false => self.cost,
        }
    }

    /// Whether this is a switch link, whose walk from the switch to the door is routed over the navmesh separately.
    pub fn works_switch(&self) -> bool {
        matches!(self.travel, Travel::Press | Travel::Shoot)
    }

    /// Whether it starts or ends on this mover.
    pub(crate) fn uses_platform(&self, model: ModelId) -> bool {
        [self.leaves, self.reaches].iter().any(|end| end.platform() == Some(model))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around([self.from, self.edge, self.apex, self.to])
    }

    /// Whether the player passes through no particular place between its ends.
    pub(crate) fn has_only_ends(&self) -> bool {
        matches!(self.travel, Travel::Teleport | Travel::Custom | Travel::Press | Travel::Shoot)
    }

    /// Whether its trajectory passes through `bounds`. A flight is taken as half a parabola on either side of its apex.
    pub fn crosses(&self, bounds: Bounds) -> bool {
        bounds.overlaps(self.bounds()) && self.any_piece(|from, to| bounds.entered_at(from, to).is_some())
    }

    /// Whether `straight` holds for any of the segments that make up its trajectory.
    pub(crate) fn any_piece(&self, straight: impl Fn(Vec3, Vec3) -> bool) -> bool {
        const PIECES: u32 = 4;
        let corners = [self.from, self.edge, self.apex, self.to];
        let falling = |end: Vec3| {
            let at = |piece: u32| {
                let share = piece as f32 / PIECES as f32;
                self.apex.lerp(end, share).with_z(lerp(self.apex.z, end.z, share * share))
            };
            (0..PIECES).any(|piece| straight(at(piece), at(piece + 1)))
        };
        match self.travel {
            _ if self.has_only_ends() => [self.from, self.edge, self.to].iter().any(|point| straight(*point, *point)),
            travel if travel.is_leap() || matches!(travel, Travel::Drop | Travel::Pad) => {
                straight(self.from, self.edge) || falling(self.edge) || falling(self.to)
            }
            _ => corners.windows(2).any(|piece| straight(piece[0], piece[1])),
        }
    }
}
