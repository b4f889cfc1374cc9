//! Bends a frame's movement to the host's settings: the leash, the pace, and where to look.

use super::avoidance::is_open;
use super::follower::PathFollower;
use super::intent::{Look, MoveIntent, Precision};
use crate::brain::context::BotContext;
use crate::brain::goals::{Decision, Gait, Territory};
use crate::brain::memory::Beliefs;
use crate::math::{Angles, Vec2};

/// The share of its running speed that it may move at now.
pub fn pace(ctx: &BotContext, decision: &Decision) -> f32 {
    match decision.gait {
        _ if decision.target.is_some() || decision.tactic.is_hiding => ctx.control.fight_pace,
        Gait::Walking => ctx.control.pace.min(ctx.tuning.stealth.pace),
        Gait::Free | Gait::Grounded => ctx.control.pace,
    }
}

/// Jumps, ladders and swimming need all its speed.
fn is_on_plain_ground(ctx: &BotContext, beliefs: &Beliefs, follower: &PathFollower, intent: &MoveIntent) -> bool {
    let body = &beliefs.own.body;
    body.grounded()
        && intent.steering.lift <= 0.0
        && follower.crossing.is_none()
        && !follower.location.swimming
        && !follower.is_at_a_link(ctx, body.origin)
}

/// Keeps dodging from carrying it over the edge.
fn keep_within(ctx: &BotContext, beliefs: &Beliefs, leash: Territory, wish: Vec2) -> Vec2 {
    let body = &beliefs.own.body;
    let ahead = body.origin + body.velocity * ctx.tuning.control.leash_lookahead + (wish * ctx.width()).extend(0.0);
    let outward = (ahead - leash.center).truncate().normalize_or_zero();
    if leash.contains(ahead) || wish.dot(outward) <= 0.0 {
        return wish;
    }
    let along = wish.reject_from_normalized(outward);
    if is_open(ctx, body.origin, along.normalize_or_zero()) { along } else { Vec2::ZERO }
}

/// A target, and a move that fails without the view, come before the host's look.
fn look(ctx: &BotContext, beliefs: &Beliefs, decision: &Decision, wanted: Look) -> Look {
    let toward = |point| Look::Must(Angles::along(point - beliefs.eye(ctx)));
    match (wanted, decision.gaze) {
        (Look::Must(_) | Look::Shoot(_), _) => wanted,
        _ if decision.target.is_some() => wanted,
        (_, Some(point)) => toward(point),
        _ if !ctx.control.is_manual => wanted,
        (Look::Sweep(view) | Look::Carve(view), None) => Look::Must(view),
        (Look::Ahead(point), None) => Look::Must(Angles { pitch: 0.0, ..Angles::along(point - beliefs.eye(ctx)) }),
        (Look::Anywhere, None) => Look::Must(beliefs.own.body.view),
    }
}

pub fn restrain(
    ctx: &BotContext,
    beliefs: &Beliefs,
    decision: &Decision,
    follower: &PathFollower,
    intent: &mut MoveIntent,
) {
    intent.look = look(ctx, beliefs, decision, intent.look);
    let pace = pace(ctx, decision);
    if (pace == 1.0 && decision.leash.is_none()) || !is_on_plain_ground(ctx, beliefs, follower, intent) {
        return;
    }
    let mut wish = intent.steering.wish;
    if let Some(leash) = decision.leash.filter(|_| !follower.is_following()) {
        wish = keep_within(ctx, beliefs, leash, wish);
    }
    if pace < 1.0 || wish != intent.steering.wish {
        intent.steering.wish = wish.clamp_length_max(pace);
        intent.steering.sprint = false;
        intent.precision = Precision::Exact;
    }
}
