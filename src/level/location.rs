//! The names that a level gives to its places.

use super::LevelError;
use super::validate::check_point;
use crate::math::Vec3;

/// The most locations in a level.
pub const MAX_LOCATIONS: usize = 1024;
/// The longest name of a location, in bytes.
pub const MAX_LOCATION_NAME: usize = 255;

/// A name for what lies around a point. A large place may have several, all with the same name.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct NamedLocation {
    /// As the level has it, with any colour codes.
    pub name: String,
    pub position: Vec3,
}

impl NamedLocation {
    pub(super) fn check(&self) -> Result<(), LevelError> {
        if self.name.trim().is_empty() || self.name.len() > MAX_LOCATION_NAME {
            return Err(LevelError::Invalid(format!(
                "a location's name must have 1 to {MAX_LOCATION_NAME} bytes, and not be blank"
            )));
        }
        check_point("a location", self.position)
    }
}
