//! Trick jumps: the rocket jumps and strafe-jumps that a bot may take as short cuts. No flow field uses them.

use super::link::{Link, LinkId, SurfaceKind};
use super::travel::Travel;
use crate::math::Vec3;

/// As much of a link as it takes to rule it out, so that a whole list is quick to go through.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct TrickJump {
    pub link: LinkId,
    pub travel: Travel,
    pub from: Vec3,
    pub to: Vec3,
    /// Its [`Link::rival_cost`].
    pub seconds: f32,
    pub damage: f32,
}

impl TrickJump {
    /// `None` unless it is a trick jump from floor to floor.
    pub fn of(id: LinkId, link: &Link) -> Option<Self> {
        let Link { travel, from, to, damage, .. } = *link;
        (travel.is_trick() && [link.leaves, link.reaches] == [SurfaceKind::Floor; 2] && link.catch.is_none())
            .then(|| Self { link: id, travel, from, to, seconds: link.rival_cost(), damage })
    }
}
