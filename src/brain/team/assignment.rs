//! Shares a team's objectives out among its bots, around what its people are doing. It is a greedy auction: the most
//! valuable opening goes to the nearest free bot, and is then worth less.

use super::channel::{Channel, Teammate};
use super::role::{Assignment, Role, Stance};
use crate::brain::tuning::Tuning;
use crate::frame::{Objective, ObjectiveKind, Snapshot};
use crate::math::Vec3;

/// A role on offer.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Opening {
    role: Role,
    stance: Stance,
    objective: Objective,
    point: Vec3,
    /// Of the next player to take it, and the share of that which is left for the one after.
    value: f32,
    decay: f32,
    /// Whoever has the role already counts as this many units nearer.
    handover: f32,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct RoleAssigner {
    openings: Vec<Opening>,
    /// Indices of the mates that have no role yet.
    free: Vec<usize>,
}

impl Opening {
    fn new(tuning: &Tuning, channel: &Channel, objective: &Objective, lead: i32) -> Self {
        let tuning = &tuning.roles;
        let stance = objective.stance(|id| channel.mate(id).is_some());
        let carrier = objective.carrier.and_then(|id| channel.mate(id));
        // A carrier that is home and cannot score is waiting for the team's own objective, which someone must fetch.
        let is_home = carrier.is_some_and(|mate| mate.position.distance(objective.destination) < tuning.home_range);
        let is_waiting = is_home && objective.kind == ObjectiveKind::Carry && channel.has_lost_objective();
        // A second pair of hands adds much to an attack, and little to touching something.
        let (job, share, decay) = match (stance, objective.kind) {
            (Stance::Escort, _) if is_waiting => (Assignment::Escort, tuning.guard_value, tuning.guard_decay),
            (Stance::Escort, _) => (Assignment::Escort, tuning.escort_value, tuning.escort_decay),
            _ if objective.carrier.is_some() => (Assignment::Intercept, tuning.intercept_value, tuning.intercept_decay),
            (_, ObjectiveKind::Reach) => (Assignment::Pursue, 1.0, tuning.reach_decay),
            (_, ObjectiveKind::Hold) => (Assignment::Pursue, 1.0, tuning.hold_decay),
            (_, ObjectiveKind::Defend) => (
                Assignment::Pursue,
                [1.0 / tuning.lead_caution, 1.0, tuning.lead_caution][(lead + 1) as usize],
                tuning.defend_decay,
            ),
            (_, ObjectiveKind::Carry | ObjectiveKind::Destroy | ObjectiveKind::Keep) => {
                (Assignment::Pursue, 1.0, tuning.attack_decay)
            }
        };
        let point = carrier.map_or(objective.position, |mate| mate.position);
        Self {
            role: Role { objective: objective.id, job },
            stance,
            objective: *objective,
            point,
            value: share * objective.value,
            decay,
            handover: tuning.handover_distance,
        }
    }

    fn suits(&self, mate: &Teammate) -> bool {
        self.role.job != Assignment::Pursue || self.objective.admits(mate.class)
    }

    fn distance(&self, mate: &Teammate) -> f32 {
        mate.position.distance(self.point) - if mate.role == Some(self.role) { self.handover } else { 0.0 }
    }

    fn fill(&mut self, mate: &mut Teammate) {
        mate.role = Some(self.role);
        self.value *= self.decay;
    }
}

impl RoleAssigner {
    pub fn new(players: usize) -> Self {
        Self { openings: Vec::with_capacity(Snapshot::USUAL_OBJECTIVES + players), free: Vec::with_capacity(players) }
    }

    /// `lead` is 1 if the side is ahead, -1 if it is behind.
    pub fn assign(&mut self, tuning: &Tuning, channel: &mut Channel, lead: i32) {
        self.openings.clear();
        self.free.clear();
        self.openings.extend(channel.objectives.iter().map(|objective| Opening::new(tuning, channel, objective, lead)));
        for (index, mate) in channel.mates.iter_mut().enumerate() {
            let declared =
                channel.declarations.iter().find(|(person, ..)| *person == mate.id).map(|(_, stance, _)| *stance);
            let carries = self.openings.iter().any(|opening| opening.objective.carrier == Some(mate.id));
            // Someone who takes no roles is counted for what they are nearest to, or have said.
            let stance = match (mate.report.map(|report| report.stance), declared) {
                _ if carries => Stance::Busy,
                (Some(Stance::Any), _) => {
                    self.free.push(index);
                    continue;
                }
                (Some(stance), _) | (None, Some(stance)) => stance,
                (None, None) => Stance::Any,
            };
            let fitting = self
                .openings
                .iter_mut()
                .filter(|opening| opening.suits(mate) && (stance == Stance::Any || opening.stance == stance));
            match fitting.min_by(|a, b| a.distance(mate).total_cmp(&b.distance(mate))) {
                Some(opening) => opening.fill(mate),
                // An order that has nothing to act on just now leaves its bot free.
                None if mate.report.is_some() && stance != Stance::Busy => self.free.push(index),
                None => mate.role = None,
            }
        }
        while !self.free.is_empty() {
            let Some(best) =
                (0..self.openings.len()).max_by(|a, b| self.openings[*a].value.total_cmp(&self.openings[*b].value))
            else {
                break;
            };
            let opening = &mut self.openings[best];
            let mates = &mut channel.mates;
            let able = self.free.iter().enumerate().filter(|(_, index)| opening.suits(&mates[**index]));
            match able.map(|(at, index)| (opening.distance(&mates[*index]), at)).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, at)) => opening.fill(&mut mates[self.free.swap_remove(at)]),
                None => drop(self.openings.swap_remove(best)),
            }
        }
        self.free.iter().for_each(|index| channel.mates[*index].role = None);
    }
}
