//! Shares a side's objectives out among its bots, around what its people are doing.

use super::{Channel, Mate};
use crate::frame::{Objective, ObjectiveKind};
use crate::math::Vec3;

/// A bot keeps its role unless another is this many units nearer.
const HANDOVER: f32 = 700.0;
/// Defending is worth this many times as much with the lead, and as many times less without it.
const LEAD_CAUTION: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Do what the objective asks.
    Pursue,
    /// Stay with the mate who carries it.
    Escort,
    /// Go after the enemy who carries it.
    Intercept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub objective: u32,
    pub job: Job,
}

/// A family of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug)]
struct Post {
    role: Role,
    stance: Stance,
    objective: Objective,
    point: Vec3,
    /// Of the next player to take it, and the share of that which is left for the one after.
    value: f32,
    decay: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Captain {
    posts: Vec<Post>,
    /// Indices of the mates that have no role yet.
    free: Vec<usize>,
}

impl Objective {
    /// The family of the role that it offers a side, which `is_mate` tells from its enemies.
    pub(in crate::brain) fn stance(&self, is_mate: impl Fn(u16) -> bool) -> Stance {
        match (self.carrier, self.kind) {
            (Some(carrier), _) if is_mate(carrier) => Stance::Escort,
            (Some(_), _) => Stance::Recovery,
            _ if self.recovers => Stance::Recovery,
            (_, ObjectiveKind::Defend) => Stance::Defence,
            _ => Stance::Offence,
        }
    }
}

impl Post {
    fn new(channel: &Channel, objective: &Objective, lead: i32) -> Self {
        let stance = objective.stance(|id| channel.mate(id).is_some());
        let carrier = objective.carrier.and_then(|id| channel.mate(id));
        // A second pair of hands adds much to an attack, and little to touching something.
        let (job, share, decay) = match (stance, objective.kind) {
            (Stance::Escort, _) => (Job::Escort, 0.7, 0.7),
            _ if objective.carrier.is_some() => (Job::Intercept, 1.1, 0.75),
            (_, ObjectiveKind::Reach) => (Job::Pursue, 1.0, 0.4),
            (_, ObjectiveKind::Hold) => (Job::Pursue, 1.0, 0.6),
            (_, ObjectiveKind::Defend) => {
                (Job::Pursue, [1.0 / LEAD_CAUTION, 1.0, LEAD_CAUTION][(lead + 1) as usize], 0.5)
            }
            (_, ObjectiveKind::Carry | ObjectiveKind::Destroy) => (Job::Pursue, 1.0, 0.8),
        };
        let point = carrier.map_or(objective.position, |mate| mate.position);
        Self {
            role: Role { objective: objective.id, job },
            stance,
            objective: *objective,
            point,
            value: share * objective.value,
            decay,
        }
    }

    fn suits(&self, mate: &Mate) -> bool {
        self.role.job != Job::Pursue || self.objective.admits(mate.class)
    }

    fn distance(&self, mate: &Mate) -> f32 {
        mate.position.distance(self.point) - if mate.role == Some(self.role) { HANDOVER } else { 0.0 }
    }

    fn fill(&mut self, mate: &mut Mate) {
        (mate.role, self.value) = (Some(self.role), self.value * self.decay);
    }
}

impl Captain {
    pub fn new(players: usize) -> Self {
        Self {
            posts: Vec::with_capacity(crate::frame::Snapshot::USUAL_OBJECTIVES + players),
            free: Vec::with_capacity(players),
        }
    }

    /// `lead` is 1 if the side is ahead, -1 if it is behind.
    pub fn assign(&mut self, channel: &mut Channel, lead: i32) {
        self.posts.clear();
        self.free.clear();
        self.posts.extend(channel.objectives.iter().map(|objective| Post::new(channel, objective, lead)));
        for (index, mate) in channel.mates.iter_mut().enumerate() {
            let declared =
                channel.declarations.iter().find(|(person, ..)| *person == mate.id).map(|(_, stance, _)| *stance);
            let carries = self.posts.iter().any(|post| post.objective.carrier == Some(mate.id));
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
                .posts
                .iter_mut()
                .filter(|post| post.suits(mate) && (stance == Stance::Any || post.stance == stance));
            match fitting.min_by(|a, b| a.distance(mate).total_cmp(&b.distance(mate))) {
                Some(post) => post.fill(mate),
                // An order that has nothing to act on just now leaves its bot free.
                None if mate.report.is_some() && stance != Stance::Busy => self.free.push(index),
                None => mate.role = None,
            }
        }
        while !self.free.is_empty() {
            let Some(best) = (0..self.posts.len()).max_by(|a, b| self.posts[*a].value.total_cmp(&self.posts[*b].value))
            else {
                break;
            };
            let (post, mates) = (&mut self.posts[best], &mut channel.mates);
            let able = self.free.iter().enumerate().filter(|(_, index)| post.suits(&mates[**index]));
            match able.map(|(at, index)| (post.distance(&mates[*index]), at)).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, at)) => post.fill(&mut mates[self.free.swap_remove(at)]),
                None => drop(self.posts.swap_remove(best)),
            }
        }
        self.free.iter().for_each(|index| channel.mates[*index].role = None);
    }
}
