//! The parts that a player can play for a team.

use crate::frame::{Objective, ObjectiveKind, PlayerId};

/// What a role does about its objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Assignment {
    /// Do what the objective asks.
    Pursue,
    /// Stay with the mate who carries it.
    Escort,
    /// Go after the enemy who carries it.
    Intercept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Role {
    pub objective: u32,
    pub job: Assignment,
}

/// A family of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Stance {
    #[default]
    Any,
    Offence,
    Defence,
    Recovery,
    Escort,
    /// Under an order that is none of these.
    Busy,
}

impl Objective {
    /// The family of the role that it offers a side, which `is_mate` tells from its enemies.
    pub(crate) fn stance(&self, is_mate: impl Fn(PlayerId) -> bool) -> Stance {
        match (self.carrier, self.kind) {
            (Some(carrier), _) if is_mate(carrier) => Stance::Escort,
            (Some(_), _) => Stance::Recovery,
            _ if self.recovers => Stance::Recovery,
            (_, ObjectiveKind::Defend) => Stance::Defence,
            _ => Stance::Offence,
        }
    }
}
