//! What a bot owes its side just now: where to be, and how much that outweighs its own business.

use super::{Job, Role, Standing};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::frame::{Activity, Objective, ObjectiveKind, PlayerId};
use crate::math::{Millis, Vec3};

/// In points of score a second, to set beside items and fights: a role, something to grab, and a run for home.
const ROLE_PULL: f32 = 0.09;
const GRAB_PULL: f32 = 0.5;
const CARRY_PULL: f32 = 0.3;
/// Anything loose within this many units is grabbed, whatever the role.
const GRAB_RANGE: f32 = 550.0;
pub(super) const ESCORT_RADIUS: f32 = 250.0;
/// An enemy is looked for where it was last known to be, for this long.
const WARM_MS: Millis = 3500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Run into the point.
    Touch,
    /// Fetch the item of this spot.
    Fetch(usize),
    /// Stand still within the radius.
    Stay,
    /// Move about within the radius, keeping watch.
    Watch,
    /// Fire at the point.
    Shoot,
}

#[derive(Clone, Copy, Debug)]
pub struct Duty {
    pub activity: Activity,
    pub manner: Manner,
    pub point: Vec3,
    pub radius: f32,
    /// In points of score a second.
    pub pull: f32,
    /// Set aside whenever there is an enemy to deal with.
    pub yields: bool,
    /// The enemy to shoot before any other.
    pub wanted: Option<PlayerId>,
}

impl Duty {
    pub(super) fn new(activity: Activity, manner: Manner, point: Vec3, radius: f32) -> Self {
        Self { activity, manner, point, radius, pull: ROLE_PULL, yields: false, wanted: None }
    }

    /// To where an enemy was lately, or else to `expected`.
    pub(super) fn hunt(atlas: &Atlas, beliefs: &Beliefs, enemy: PlayerId, expected: Option<Vec3>) -> Option<Self> {
        let lately = beliefs.contact(enemy).filter(|contact| atlas.now - contact.sensed_at < WARM_MS);
        let known = lately.map(|contact| contact.position + 0.3 * contact.velocity.with_z(0.0));
        let duty = Self::new(Activity::Intercepting, Manner::Watch, known.or(expected)?, ESCORT_RADIUS);
        Some(Self { wanted: Some(enemy), ..duty })
    }

    fn pursue(objective: &Objective) -> Self {
        let (activity, manner) = match objective.kind {
            ObjectiveKind::Reach | ObjectiveKind::Carry => (Activity::Attacking, Manner::Touch),
            ObjectiveKind::Hold => (Activity::Attacking, Manner::Watch),
            ObjectiveKind::Defend => (Activity::Defending, Manner::Watch),
            ObjectiveKind::Destroy => (Activity::Attacking, Manner::Shoot),
        };
        Self::new(activity, manner, objective.position, objective.radius)
    }

    fn of_role(atlas: &Atlas, beliefs: &Beliefs, role: Role) -> Option<Self> {
        let objective = beliefs.channel(atlas).objective(role.objective)?;
        let duty = match (role.job, objective.carrier) {
            (Job::Escort, Some(mate)) => {
                Self::new(Activity::Escorting, Manner::Watch, beliefs.mate_at(atlas, mate)?, ESCORT_RADIUS)
            }
            (Job::Intercept, Some(enemy)) => Self::hunt(atlas, beliefs, enemy, Some(objective.destination))?,
            _ => Self::pursue(objective),
        };
        let urgent = role.job == Job::Intercept || objective.recovers;
        Some(Self { pull: duty.pull * if urgent { 2.0 } else { 1.0 }, ..duty })
    }

    /// Without a side to share the work with, a bot takes whatever is worth the most for its distance.
    fn alone(atlas: &Atlas, beliefs: &Beliefs) -> Option<Self> {
        let own = &beliefs.own;
        let merit = |objective: &&Objective| {
            objective.value / (objective.position.distance(own.body.origin) + 2.0 * GRAB_RANGE)
        };
        let open = beliefs.channel(atlas).objectives.iter().filter(|objective| objective.admits(own.class));
        let best = open.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        best.carrier.map_or(Some(Self::pursue(best)), |enemy| Self::hunt(atlas, beliefs, enemy, None))
    }
}

/// Carrying comes first, then what can be grabbed, then an order, then a role.
pub fn choose_duty(atlas: &Atlas, beliefs: &Beliefs, order: Option<&Standing>) -> Option<Duty> {
    let (own, channel) = (&beliefs.own, beliefs.channel(atlas));
    if let Some(load) = beliefs.carrying {
        let duty = Duty::new(Activity::Carrying, Manner::Touch, load.destination, 0.0);
        return Some(Duty { pull: CARRY_PULL, ..duty });
    }
    let order = order.filter(|order| order.status.state.is_live() && order.stance() == super::Stance::Busy);
    let loose = beliefs
        .found
        .iter()
        .chain(&channel.objectives)
        .filter(|objective| objective.is_loose() && objective.admits(own.class));
    let reach = |objective: &&Objective| {
        let offset = objective.position - own.body.origin;
        (offset.length() + 2.0 * offset.z.max(0.0)) * if objective.recovers { 0.5 } else { 1.0 }
    };
    let nearest = loose.min_by(|a, b| reach(a).total_cmp(&reach(b)));
    if let Some(objective) =
        nearest.filter(|objective| reach(objective) < GRAB_RANGE && (order.is_none() || objective.recovers))
    {
        return Some(Duty { pull: GRAB_PULL, ..Duty::pursue(objective) });
    }
    match (order, channel.mate(own.id)) {
        (Some(order), _) => order.duty(atlas, beliefs),
        (None, Some(mate)) => Duty::of_role(atlas, beliefs, mate.role?),
        (None, None) => Duty::alone(atlas, beliefs),
    }
}
