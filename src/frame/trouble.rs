//! Why a bot is not getting where it wants to go.

use crate::level::ModelId;
use crate::math::{Millis, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Trouble {
    pub kind: TroubleKind,
    pub cause: TroubleCause,
    /// Where the bot is held up or, with no path, where it wants to go.
    pub place: Vec3,
    pub began_at: Millis,
    /// Only a new life would help.
    pub wants_respawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TroubleKind {
    /// It has a path, and cannot follow it.
    Stuck,
    NoPath,
    Waiting,
    /// It cannot get back to where the game is played.
    Trapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TroubleCause {
    /// Something is in the way, or the body does not move as the rules say.
    Obstacle,
    Player,
    /// A door, lift, platform or crusher.
    Mover(ModelId),
    /// A jump, pad, teleporter or other link failed.
    Link,
    /// It stands off the navmesh, or is wedged.
    OffMesh,
    Pit,
    /// No route leads there.
    Unreachable,
    /// The only routes pass something that it has learned to keep away from.
    Danger,
    /// Its path is still being found.
    Search,
}
