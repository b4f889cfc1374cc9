//! When to use the item that the bot holds.

use super::bystanders::bystanders;
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::Beliefs;
use crate::math::Vec3;
use crate::rules::ItemEffect;

pub fn uses_holdable(ctx: &BotContext, beliefs: &Beliefs, decision: &Decision) -> bool {
    let own = &beliefs.own;
    let Some(item) = own.holdable.and_then(|kind| ctx.rules().item(kind)) else { return false };
    let tuning = &ctx.tuning.items;
    let health = own.health as f32 / ctx.rules().vitals.full_health as f32;
    let is_low = health < tuning.use_holdable_below;
    let attacker = decision.target.filter(|enemy| ctx.now - enemy.hurt_me_at < ctx.tuning.target.attacker_ms);
    match item.effect {
        ItemEffect::Holdable { heals_to, escapes } => {
            // Whoever teleports drops what they carry.
            is_low && (heals_to > own.health || (escapes && decision.target.is_some() && beliefs.carrying.is_none()))
        }
        // A carrier has somewhere to be.
        ItemEffect::Shield { .. } => {
            health < tuning.use_shield_below && attacker.is_some() && beliefs.carrying.is_none()
        }
        ItemEffect::Bomb { radius, .. } => {
            let is_within = |point: Vec3, reach: f32| point.distance(own.body.origin) < reach;
            let mut mates = beliefs.channel(ctx).mates.iter().filter(|mate| mate.alive && mate.id != own.id);
            let spares_mates = !ctx.rules().mode.friendly_fire || !mates.any(|mate| is_within(mate.position, radius));
            let mut victims = attacker.map(|enemy| enemy.position).into_iter().chain(decision.siege_point);
            let spares_bystanders = || !bystanders(ctx, beliefs).any(|origin| is_within(origin, radius));
            is_low
                && spares_mates
                && spares_bystanders()
                && victims.any(|point| is_within(point, tuning.bomb_reach * radius))
        }
        _ => false,
    }
}
