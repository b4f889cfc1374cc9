//! What a bot knows of its own magazines, and of whether it is safe to fill one.

use super::beliefs::Beliefs;
use super::firepower::shots_left;
use crate::brain::context::BotContext;
use crate::frame::Player;
use crate::rules::{WeaponId, WeaponRules};

/// The shots that can be fired without reloading.
pub fn shots_ready(own: &Player, id: WeaponId, weapon: &WeaponRules) -> f32 {
    match weapon.handling.magazine {
        0 => shots_left(own, id, weapon),
        _ => (i32::from(own.magazines[usize::from(id)]) / weapon.ammo_per_shot.max(1)) as f32,
    }
}

/// How full the magazine is, from 0 to 1. It is `None` if reloading would add nothing.
pub fn reloadable_share(own: &Player, id: WeaponId, weapon: &WeaponRules) -> Option<f32> {
    let loaded = i32::from(own.magazines[usize::from(id)]);
    let has_spare = own.ammo[usize::from(id)] != 0 || weapon.ammo_per_shot == 0;
    (loaded < weapon.handling.magazine && has_spare).then(|| loaded as f32 / weapon.handling.magazine as f32)
}

impl Beliefs {
    /// Whether an enemy, where the bot believes it to be, has a line to the bot's head.
    pub fn is_watched(&self, ctx: &BotContext) -> bool {
        let mut lately =
            self.enemies(ctx.now).filter(|enemy| ctx.now - enemy.sensed_at < ctx.tuning.reloading.watched_ms);
        lately.any(|enemy| enemy.seen_at == ctx.now || self.has_line(ctx, enemy.eye(ctx), self.eye(ctx)))
    }

    /// Whether an enemy is so near that it could be upon the bot at any moment.
    pub fn is_rushed(&self, ctx: &BotContext) -> bool {
        let tuning = &ctx.tuning.cover;
        self.enemies(ctx.now).any(|enemy| {
            ctx.now - enemy.sensed_at < tuning.rush_ms
                && enemy.position.distance(self.own.body.origin) < tuning.rush_range * ctx.width()
        })
    }

    pub fn is_quiet(&self, ctx: &BotContext) -> bool {
        let latest = self.enemies(ctx.now).map(|enemy| enemy.seen_at).fold(self.hit_at, i64::max);
        ctx.now - latest > ctx.tuning.reloading.quiet_ms
    }
}
