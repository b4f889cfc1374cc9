//! Getting out of the way of missiles that the bot has noticed.

use super::avoidance::is_open;

use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Threat};
use crate::math::{Vec2, nearest_share, seconds};

/// The damage to expect from a missile for running along `way` from now on.
fn harm(ctx: &BotContext, beliefs: &Beliefs, threat: &Threat, way: Vec2) -> f32 {
    let tuning = &ctx.tuning.dodging;
    let body = &beliefs.own.body;
    let missile = &threat.missile;
    let Some(weapon) = ctx.rules().weapon(missile.weapon) else { return 0.0 };
    let running = (way * ctx.movement().run_speed).extend(0.0);
    let place = |time: f32| {
        body.origin
            + body.velocity * time.min(tuning.inertia_seconds)
            + running * (time - tuning.inertia_seconds).max(0.0)
    };
    let unseen = seconds(ctx.now - threat.seen_at);
    let bursts_in = seconds(threat.burst.1 - ctx.now);
    if weapon.gravity > 0.0 {
        // A lobbed one may be anywhere between where it was and where it will lie, and bursts at a touch.
        let from = missile.position;
        let to = threat.burst.0;
        let gap = |time: f32| {
            from.lerp(to, nearest_share(from.truncate(), to.truncate(), place(time).truncate())).distance(place(time))
        };
        let ahead = tuning.grenade_lookahead;
        let clearance = gap(0.5 * ahead).min(gap(ahead)) / ctx.width();
        let splash = weapon.splash_at(to.distance(place(ahead)) - ctx.width());
        return (tuning.grenade_touch * weapon.damage * (tuning.grenade_clearance - clearance).clamp(0.0, 1.0))
            .max(tuning.grenade_splash * splash);
    }
    let start = missile.position + missile.velocity * unseen;
    let passes_in = (body.origin - start).dot(missile.velocity) / missile.velocity.length_squared().max(1.0);
    let gap = (start + missile.velocity * passes_in).distance(place(passes_in)) / ctx.width();
    let soon = 0.0..bursts_in.min(tuning.missile_horizon);
    let direct =
        if soon.contains(&passes_in) { weapon.damage * (tuning.missile_clearance - gap).clamp(0.0, 1.0) } else { 0.0 };
    let splash = weapon.splash_at(threat.burst.0.distance(place(bursts_in)) - ctx.width());
    direct.max(if (0.0..tuning.missile_horizon).contains(&bursts_in) { splash } else { 0.0 })
}

/// A better way than `wish`, if that leads into a missile.
pub fn evade_missiles(ctx: &BotContext, beliefs: &Beliefs, wish: Vec2) -> Option<Vec2> {
    let tuning = &ctx.tuning.dodging;
    let noticed = || beliefs.threats.iter().filter(|threat| ctx.now >= threat.noticed_at);
    let wish = wish.normalize_or_zero();
    let cost = |way: Vec2| {
        noticed().map(|threat| harm(ctx, beliefs, threat, way)).sum::<f32>()
            + 0.5 * tuning.detour_cost * (1.0 - way.dot(wish))
    };
    let heading = noticed().next()?.missile.velocity.truncate().normalize_or(Vec2::X);
    let as_it_is = Some(cost(wish)).filter(|cost| *cost > tuning.detour_cost)?;
    // Across its path, and on the four diagonals.
    let turns = [
        Vec2::Y,
        Vec2::NEG_Y,
        Vec2::new(0.707, 0.707),
        Vec2::new(0.707, -0.707),
        Vec2::new(-0.707, 0.707),
        Vec2::new(-0.707, -0.707),
    ];
    let mut ways = turns.map(|turn| heading.rotate(turn)).map(|way| (cost(way), way));
    ways.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut better = ways.into_iter().take_while(|(cost, _)| *cost < as_it_is).map(|(_, way)| way);
    better.find(|way| is_open(ctx, beliefs.own.body.origin, *way))
}
