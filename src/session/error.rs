use super::SaveError;
use crate::lobby::RosterError;
use crate::math::Millis;
use crate::nav::{BuildError, CacheError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SessionError {
    #[error("the {0} handle is null, was released, or belongs to something else")]
    StaleHandle(&'static str),
    #[error("time ran backwards, from {from} ms to {to} ms; restore a checkpoint or start a new session")]
    TimeRanBackwards { from: Millis, to: Millis },
    #[error("the session has no room for more {0}")]
    Full(&'static str),
    #[error("{0}")]
    Invalid(String),
    #[error("the section's baked navigation cannot be used: {0}")]
    Baked(#[from] CacheError),
    #[error(transparent)]
    Replay(#[from] crate::replay::ReplayError),
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl From<BuildError> for SessionError {
    fn from(error: BuildError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<RosterError> for SessionError {
    fn from(error: RosterError) -> Self {
        Self::Invalid(error.to_string())
    }
}
