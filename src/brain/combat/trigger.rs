//! Whether to fire: on where the bot believes that it aims, and never through an ally or into its own feet.

use super::aim::{AimIntent, muzzle};
use super::bystanders::endangers_bystander;
use super::lead::AimSolution;
use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Contact, Memory, ShotBand, shots_left};
use crate::level::Contents;
use crate::math::{Angles, Bounds, Vec3, seconds};
use crate::predict::MissileFlight;
use crate::rules::WeaponRules;

/// The last of the ammunition is kept for shots that are likely to tell. `band` is the shot that is lined up.
pub fn is_saving_ammo(ctx: &BotContext, memory: &Memory, band: ShotBand) -> bool {
    let own = &memory.beliefs.own;
    let tuning = &ctx.tuning.weapons;
    let Some(weapon) = ctx.rules().weapon(own.weapon) else { return false };
    let damage = |band| memory.accuracy.expected_damage(own.weapon, band);
    shots_left(own, own.weapon, weapon) * seconds(weapon.cycle_ms()) < tuning.scarce_seconds
        && damage(band) < tuning.poor_shot * damage(ShotBand::level(ShotBand::NEAR))
}

pub fn pulls_trigger(ctx: &BotContext, beliefs: &Beliefs, intent: &AimIntent, view: Angles) -> bool {
    let Some((solution, tolerance)) = intent.shot else { return false };
    let Some(weapon) = ctx.rules().weapon(beliefs.own.weapon) else { return false };
    // Today's games tell a held trigger from one that is pulled again, so it stays down between an automatic's shots.
    let is_held = ctx.knowledge.has_handling && weapon.is_streaming() && weapon.handling.burst == 0;
    i64::from(beliefs.own.weapon_wait_ms) <= ctx.frame_ms.max(if is_held { weapon.refire_ms } else { 0 })
        && view.turn_to(intent.gaze.view).length() <= tolerance
        && is_safe(ctx, beliefs, weapon, &solution, view)
}

/// Where a shot along `view` ends, if that is near enough to where it is meant to.
fn impact(
    ctx: &BotContext,
    beliefs: &Beliefs,
    weapon: &WeaponRules,
    solution: &AimSolution,
    eye: Vec3,
    view: Angles,
) -> Option<Vec3> {
    let scene = beliefs.scene(ctx);
    if weapon.gravity > 0.0 {
        let mut flight = MissileFlight::launch(weapon, eye, view.forward());
        flight.advance(&scene, weapon, solution.flight_ms);
        return (flight.position.distance(solution.point) < weapon.splash_radius.max(ctx.width()))
            .then_some(flight.position);
    }
    if weapon.splash_radius < ctx.width() {
        return Some(solution.point);
    }
    let end = eye + view.forward() * solution.point.distance(eye);
    let burst = scene.sweep(eye, end, Bounds::POINT, Contents::SOLID).end;
    (burst.distance(solution.point) < ctx.tuning.trigger.early_burst * weapon.splash_radius).then_some(burst)
}

/// Whether the shot gets there, and spares the bot and its allies.
fn is_safe(ctx: &BotContext, beliefs: &Beliefs, weapon: &WeaponRules, solution: &AimSolution, view: Angles) -> bool {
    let rules = ctx.rules();
    let body = &beliefs.own.body;
    let eye = muzzle(ctx, beliefs);
    let Some(end) = impact(ctx, beliefs, weapon, solution, eye, view) else { return false };
    let splash_on = |origin: Vec3| weapon.splash_at(rules.movement.hull.moved(origin).nearest(end).distance(end));
    let by_then = body.origin + body.velocity * seconds(solution.flight_ms + ctx.frame_ms);
    let endangers = |ally: &Contact| {
        let room = rules.movement.hull.moved(ally.position).grown(Vec3::splat(ctx.tuning.trigger.ally_margin));
        room.entered_at(eye, end).is_some() || (rules.mode.friendly_fire && splash_on(ally.position) > 0.0)
    };
    let mut allies = beliefs
        .contacts
        .iter()
        .filter(|contact| !contact.enemy && ctx.now - contact.seen_at < ctx.tuning.trigger.ally_memory_ms);
    splash_on(by_then) * rules.self_damage() <= ctx.tuning.trigger.most_self_harm * beliefs.stack(ctx)
        && !allies.any(endangers)
        && !endangers_bystander(ctx, beliefs, weapon, (eye, view), end)
}
