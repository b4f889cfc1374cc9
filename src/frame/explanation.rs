use super::PlayerId;
use crate::math::Vec3;
use crate::rules::{ItemKind, WeaponId};

/// What a bot is up to, for debugging.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Explanation {
    pub activity: Activity,
    /// Where it is going.
    pub goal: Option<Vec3>,
    /// The item that it is going for.
    pub item: Option<ItemKind>,
    /// Whom it is fighting, and where it believes that they are.
    pub target: Option<(PlayerId, Vec3)>,
    /// The weapon that it wants in hand.
    pub weapon: WeaponId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Not in the game, or without anywhere to go.
    #[default]
    Idle,
    Dead,
    Roaming,
    Collecting,
    Fighting,
    Chasing,
    Retreating,
    /// Going where the host sent it.
    Sent,
    /// It is where the host sent it.
    Arrived,
}
