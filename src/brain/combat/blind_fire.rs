//! Firing by ear at an enemy whom smoke hides.

use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Contact};
use crate::math::Vec3;

/// The chest of the nearest enemy who has just been heard through smoke, from so near that the ear is a fair guide.
pub fn heard_through_smoke(ctx: &BotContext, beliefs: &Beliefs) -> Option<Vec3> {
    let tuning = &ctx.tuning.smoke;
    let eye = beliefs.eye(ctx);
    let is_heard = |enemy: &&Contact| {
        enemy.sensed_at > enemy.seen_at && ctx.now - enemy.sensed_at < tuning.blind_fire_ms && enemy.is_fair_game(ctx)
    };
    let chests = beliefs.enemies(ctx.now).filter(is_heard);
    let chests = chests.map(|enemy| enemy.position + Vec3::Z * ctx.class(enemy.class).movement.hull.center().z);
    let hidden = chests.filter(|chest| {
        chest.distance(eye) < tuning.blind_fire_range * ctx.width()
            && beliefs.smoke_hides(ctx, eye, *chest)
            && beliefs.is_open_to_fire(ctx, eye, *chest)
    });
    hidden.min_by(|a, b| a.distance_squared(eye).total_cmp(&b.distance_squared(eye)))
}
