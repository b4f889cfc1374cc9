//! Which of a bot's obligations comes first.

use super::duty::{Conduct, Duty};
use super::order::ActiveOrder;
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::brain::team::Stance;
use crate::frame::{Activity, Objective, ObjectiveKind, PlayerId};

/// Carrying comes first, then a forced target that is out of view, then what can be grabbed, then an order, then a role.
pub fn choose_duty(ctx: &BotContext, beliefs: &Beliefs, order: Option<&ActiveOrder>) -> Option<Duty> {
    let own = &beliefs.own;
    let channel = beliefs.channel(ctx);
    if let Some(carried) = beliefs.carrying {
        let duty = Duty::new(ctx, Activity::Carrying, Conduct::Touch, carried.destination, 0.0);
        // What is only to be kept has no destination, and the goal of hiding takes over.
        return (carried.kind != ObjectiveKind::Keep).then_some(Duty {
            utility: ctx.tuning.duty.carry_utility,
            is_run: true,
            ..duty
        });
    }
    let unseen = |id: &PlayerId| beliefs.contact(*id).is_some_and(|it| it.seen_at != ctx.now && ctx.now >= it.known_at);
    if let Some(hunt) = ctx.forced_target.filter(unseen).and_then(|id| Duty::hunt(ctx, beliefs, id, None)) {
        return Some(Duty { utility: ctx.tuning.orders.utility, ..hunt });
    }
    let order = order.filter(|order| order.status.state.is_live() && order.stance() == Stance::Busy);
    let loose = beliefs
        .found
        .iter()
        .chain(&channel.objectives)
        .filter(|objective| objective.is_loose() && objective.admits(own.class));
    let reach = |objective: &&Objective| {
        let offset = objective.position - own.body.origin;
        (offset.length() + ctx.tuning.duty.grab_climb_cost * offset.z.max(0.0))
            * if objective.recovers { ctx.tuning.duty.recovery_distance } else { 1.0 }
    };
    let nearest = loose.min_by(|a, b| reach(a).total_cmp(&reach(b)));
    if let Some(objective) = nearest
        .filter(|objective| reach(objective) < ctx.tuning.duty.grab_range && (order.is_none() || objective.recovers))
    {
        return Some(Duty { utility: ctx.tuning.duty.grab_utility, ..Duty::pursue(ctx, objective) });
    }
    match (order, channel.mate(own.id)) {
        (Some(order), _) => order.duty(ctx, beliefs),
        (None, Some(mate)) => Duty::of_role(ctx, beliefs, mate.role?),
        (None, None) => Duty::alone(ctx, beliefs),
    }
}
