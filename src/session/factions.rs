//! Changing who is against whom.

use super::log::Input;
use super::{Session, SessionError};
use crate::rules::{Factions, Relation};

impl Session {
    /// As they are now. The rules keep those that the session started with.
    pub fn factions(&self) -> &Factions {
        &self.state.scoreboard.factions
    }

    /// Sets how `team` stands to `other`, or with `None` to every other team, from the next step.
    pub fn set_relation(&mut self, team: u32, other: Option<u32>, relation: Relation) -> Result<(), SessionError> {
        self.log(Input::SetRelation(team, other, relation));
        let scoreboard = &mut self.state.scoreboard;
        scoreboard.sides_version = scoreboard.sides_version.wrapping_add(1);
        scoreboard.factions.set(team, other, relation).map_err(SessionError::Invalid)
    }
}
