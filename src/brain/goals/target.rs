//! Whom to fight.

use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Contact};
use crate::frame::PlayerId;
use crate::rules::Powers;

/// The enemy that is quickest to deal with: near, near the crosshair and weak. Carriers, and whoever is `wanted`, come first,
/// and a forced target before them all.
pub fn choose_target(
    ctx: &BotContext,
    beliefs: &Beliefs,
    held: Option<PlayerId>,
    wanted: Option<PlayerId>,
) -> Option<PlayerId> {
    let tuning = &ctx.tuning.target;
    let now = ctx.now;
    let body = &beliefs.own.body;
    let is_held = |enemy: &Contact| Some(enemy.id) == held;
    let candidates = || {
        beliefs
            .enemies(now)
            .filter(|enemy| enemy.is_fair_game(ctx))
            .filter(|enemy| enemy.is_noticed(now) || (is_held(enemy) && now - enemy.seen_at < tuning.memory_ms))
    };
    if candidates().nth(1).is_none() {
        return candidates().next().map(|enemy| enemy.id);
    }
    if let Some(forced) = candidates().find(|enemy| Some(enemy.id) == ctx.forced_target) {
        return Some(forced.id);
    }
    let objectives = &beliefs.channel(ctx).objectives;
    let is_wanted =
        |enemy: &Contact| wanted == Some(enemy.id) || objectives.iter().any(|load| load.carrier == Some(enemy.id));
    let forward = body.view.forward();
    let cost = |enemy: &Contact| {
        let offset = enemy.position - body.origin;
        let turn = 1.0 - offset.normalize_or_zero().dot(forward);
        let factors = [
            (is_held(enemy), tuning.current),
            (now - enemy.hurt_me_at < tuning.attacker_ms, tuning.attacker),
            (!beliefs.has_in_view(ctx, enemy), tuning.hidden),
            (enemy.powers.contains(Powers::INVULNERABILITY), tuning.hidden),
            (is_wanted(enemy), tuning.wanted),
        ];
        let weight: f32 = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        (offset.length()
            + tuning.base_cost
            + tuning.turn_cost * turn
            + tuning.health_cost * (enemy.health + enemy.armor))
            * weight
    };
    candidates().map(|enemy| (cost(enemy), enemy.id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
