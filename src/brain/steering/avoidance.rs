//! Local steering: round other players, through sharp turns at speed, and never over a deadly edge.

use super::intent::{MoveIntent, Precision};
use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Contact};
use crate::math::{Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{Area, Steering};

/// Whether there is safe and ordinary ground for a short run that way.
pub fn is_open(ctx: &BotContext, from: Vec3, direction: Vec2) -> bool {
    let tuning = &ctx.tuning.dodging;
    let ground = ctx.ground();
    let reach = direction * (tuning.open_seconds * ctx.movement().run_speed);
    ground.beneath(from).is_some_and(|cell| {
        let start = ground.get(cell);
        let walk =
            ground.walk_sparse(cell, from.truncate() + reach, |next| (next.area - start.area - Area::DOOR).is_empty());
        walk.arrived
            && walk.safety >= start.safety.min(tuning.open_safety)
            && !ctx.overlay.blocks(from, from + reach.extend(0.0))
    })
}

/// Whether keys, which may be a quarter of a right angle out, could carry it to where a mover sweeps.
pub fn is_beside_a_mover(ctx: &BotContext, from: Vec3, wish: Vec2) -> bool {
    let ground = ctx.ground();
    let error = ctx.tuning.avoidance.key_error;
    [error, -error].into_iter().any(|side| {
        let beside = from + ((wish + side * wish.perp()) * ctx.width()).extend(0.0);
        ground.beneath(beside).is_some_and(|cell| ground.get(cell).area.contains(Area::RISKY))
    })
}

/// Takes a sharp turn as a curve, which keeps the speed, where there is room for one.
pub fn curve(ctx: &BotContext, beliefs: &Beliefs, wish: Vec2, is_at_leisure: bool) -> Option<Vec2> {
    let tuning = &ctx.tuning.avoidance;
    let body = &beliefs.own.body;
    let rules = ctx.movement();
    let dt = ctx.frame_seconds();
    let (heading, speed) = body.velocity.truncate().normalize_and_length();
    if speed < tuning.curve_least_speed * rules.run_speed
        || wish.length() < tuning.curve_least_wish
        || wish.dot(heading) >= tuning.curve_gentlest
    {
        return None;
    }
    let ground = ctx.ground();
    let start = ground.beneath(body.origin)?;
    let is_wide = is_at_leisure && ground.get(start).room >= tuning.wide_curve_room;
    let kept = rules.run_speed * if is_wide { tuning.wide_curve_speed } else { tuning.curve_speed };
    let widest = movement::model(rules).widest_turn(speed, kept, dt).clamp(0.0, tuning.curve_gentlest);
    if wish.dot(heading) >= widest {
        return None;
    }
    let left = heading.perp() * heading.perp_dot(wish).signum();
    // The curve bulges furthest here.
    let has_room = |side: &Vec2| {
        let bulge = (heading * (1.0 - tuning.curve_bulge * wish.dot(*side).max(0.0)) + *side) * ctx.width();
        let walk = ground.walk_sparse(start, body.origin.truncate() + bulge, |cell| cell.area.is_empty());
        walk.arrived && walk.safety > tuning.curve_safety
    };
    let side = [left, -left][..if wish.dot(heading) < tuning.curve_reversal { 2 } else { 1 }]
        .iter()
        .copied()
        .find(has_room)?;
    Some(heading * widest + side * (1.0 - widest * widest).sqrt())
}

/// A push to the side of whoever stands in the way. Head on, both keep right.
pub fn pass_players(ctx: &BotContext, beliefs: &Beliefs, onward: Vec2) -> Vec2 {
    let tuning = &ctx.tuning.avoidance;
    let origin = beliefs.own.body.origin;
    let width = ctx.width();
    let seen = beliefs.contacts.iter().filter(|other| {
        other.seen_at == ctx.now && (other.position.z - origin.z).abs() < tuning.passing_height * width
    });
    let push = |other: &Contact| {
        let offset = (other.position - origin).truncate();
        let ahead = offset.dot(onward);
        let leftward = onward.perp_dot(offset);
        let in_the_way =
            ahead > 0.0 && ahead < tuning.passing_range * width && leftward.abs() < tuning.passing_width * width;
        if in_the_way {
            onward.perp() * if leftward > -tuning.keep_right * width { -1.0 } else { 1.0 }
        } else {
            Vec2::ZERO
        }
    };
    seen.map(push).sum()
}

/// Near a deadly edge, steers exactly, and brakes if the body would slide over it.
pub fn keep_off_edges(ctx: &BotContext, beliefs: &Beliefs, mut intent: MoveIntent) -> MoveIntent {
    let tuning = &ctx.tuning.avoidance;
    let ground = ctx.ground();
    let body = &beliefs.own.body;
    let rules = ctx.movement();
    let dt = ctx.frame_seconds();
    let Some(cell) = ground.beneath(body.origin).filter(|cell| ground.get(*cell).safety < tuning.edge_safety) else {
        return intent;
    };
    let velocity = body.velocity.truncate();
    let slide = ground.walk_sparse(cell, body.origin.truncate() + velocity * (dt + tuning.edge_lookahead), |_| true);
    let speed = if slide.arrived || ground.get(slide.last).safety > 0 {
        rules.run_speed
    } else {
        tuning.edge_speed * rules.run_speed
    };
    if slide.safety < tuning.exact_safety {
        let lift = intent.steering.lift.min(0.0);
        intent.steering = Steering { lift, ..Steering::match_velocity(rules, body, intent.steering.wish * speed, dt) };
        intent.precision = Precision::Exact;
    }
    intent
}

/// Steers exactly for a velocity, and for less where that would slide the body over a deadly edge.
pub fn drive_clear_of_edges(ctx: &BotContext, beliefs: &Beliefs, velocity: Vec2) -> MoveIntent {
    let rules = ctx.movement();
    let braked = keep_off_edges(ctx, beliefs, MoveIntent::keys(Steering::toward(velocity / rules.run_speed)));
    if braked.precision == Precision::Exact {
        return braked;
    }
    MoveIntent::exact(Steering::match_velocity(rules, &beliefs.own.body, velocity, ctx.frame_seconds()))
}
