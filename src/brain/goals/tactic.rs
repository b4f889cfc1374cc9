//! What the goals that use cover ask of steering and combat, besides a place to go.

use crate::math::{Angles, Vec3};
use crate::rules::WeaponId;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Tactic {
    /// A spot to keep to exactly, once it is near.
    pub post: Option<Vec3>,
    /// It crouches there.
    pub ducks: bool,
    /// It runs for its life, or keeps out of sight, so it neither stops to shoot nor dodges.
    pub is_hiding: bool,
    /// Where an enemy vanished, to keep the aim on.
    pub watched: Option<Vec3>,
    /// It fires there, to keep that enemy down.
    pub suppresses: bool,
    pub throw: Option<(WeaponId, Angles)>,
}
