//! What a bot owes its side just now: where to be, and how much that outweighs its own business.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::brain::team::{Assignment, Role};
use crate::frame::{Activity, Objective, ObjectiveKind, PlayerId};
use crate::math::Vec3;

/// What a bot does at the place of its duty.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Conduct {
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

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Duty {
    pub activity: Activity,
    pub conduct: Conduct,
    pub point: Vec3,
    pub radius: f32,
    /// In points of score a second.
    pub utility: f32,
    /// Set aside whenever there is an enemy to deal with.
    pub yields: bool,
    /// The enemy to shoot before any other.
    pub wanted: Option<PlayerId>,
    /// It is a trip to the enemy's objective or home with it, for which a route is chosen.
    pub is_run: bool,
}

impl Duty {
    pub(super) fn new(ctx: &BotContext, activity: Activity, conduct: Conduct, point: Vec3, radius: f32) -> Self {
        Self {
            activity,
            conduct,
            point,
            radius,
            utility: ctx.tuning.duty.role_utility,
            yields: false,
            wanted: None,
            is_run: false,
        }
    }

    /// To where an enemy was lately, or else to `expected`.
    pub(super) fn hunt(ctx: &BotContext, beliefs: &Beliefs, enemy: PlayerId, expected: Option<Vec3>) -> Option<Self> {
        let lately =
            beliefs.contact(enemy).filter(|contact| ctx.now - contact.sensed_at < ctx.tuning.duty.hunt_memory_ms);
        let known = lately.map(|contact| contact.position + ctx.tuning.duty.hunt_lead * contact.velocity.with_z(0.0));
        let duty =
            Self::new(ctx, Activity::Intercepting, Conduct::Watch, known.or(expected)?, ctx.tuning.duty.escort_radius);
        Some(Self { wanted: Some(enemy), ..duty })
    }

    pub(super) fn pursue(ctx: &BotContext, objective: &Objective) -> Self {
        let (activity, conduct) = match objective.kind {
            ObjectiveKind::Reach | ObjectiveKind::Carry | ObjectiveKind::Keep => (Activity::Attacking, Conduct::Touch),
            ObjectiveKind::Hold => (Activity::Attacking, Conduct::Watch),
            ObjectiveKind::Defend => (Activity::Defending, Conduct::Watch),
            ObjectiveKind::Destroy => (Activity::Attacking, Conduct::Shoot),
        };
        Self::new(ctx, activity, conduct, objective.position, objective.radius)
    }

    pub(super) fn of_role(ctx: &BotContext, beliefs: &Beliefs, role: Role) -> Option<Self> {
        let objective = beliefs.channel(ctx).objective(role.objective)?;
        let duty = match (role.job, objective.carrier) {
            (Assignment::Escort, Some(mate)) => Self::new(
                ctx,
                Activity::Escorting,
                Conduct::Watch,
                beliefs.mate_at(ctx, mate)?,
                ctx.tuning.duty.escort_radius,
            ),
            (Assignment::Intercept, Some(enemy)) => Self::hunt(
                ctx,
                beliefs,
                enemy,
                (objective.kind != ObjectiveKind::Keep).then_some(objective.destination),
            )?,
            _ => Self::pursue(ctx, objective),
        };
        let urgent = role.job == Assignment::Intercept || objective.recovers;
        // Getting to a carrier who waits at its base, or has not been found, takes an attack like any other.
        let is_at_base = |point: Vec3| point.distance(objective.destination) < ctx.tuning.duty.base_range;
        let waits_far_off =
            objective.kind == ObjectiveKind::Carry && is_at_base(duty.point) && !is_at_base(beliefs.own.body.origin);
        let is_raid = role.job == Assignment::Intercept && (waits_far_off || duty.point == objective.destination);
        let duty = if is_raid { Self { point: objective.destination, ..duty } } else { duty };
        let is_run = is_raid
            || role.job == Assignment::Pursue
                && !objective.secret
                && matches!(objective.kind, ObjectiveKind::Carry | ObjectiveKind::Destroy);
        Some(Self { utility: duty.utility * if urgent { ctx.tuning.duty.urgent_role } else { 1.0 }, is_run, ..duty })
    }

    /// Without a side to share the work with, a bot takes whatever is worth the most for its distance.
    pub(super) fn alone(ctx: &BotContext, beliefs: &Beliefs) -> Option<Self> {
        let own = &beliefs.own;
        let merit = |objective: &&Objective| {
            objective.value / (objective.position.distance(own.body.origin) + ctx.tuning.duty.solo_distance_offset)
        };
        let open = beliefs.channel(ctx).objectives.iter().filter(|objective| objective.admits(own.class));
        let best = open.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        best.carrier.map_or(Some(Self::pursue(ctx, best)), |enemy| Self::hunt(ctx, beliefs, enemy, None))
    }
}
