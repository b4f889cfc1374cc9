//! Where a bot that stands guard looks: at an enemy whom it has lately sensed, or else the way that it was told to face.

use crate::brain::context::BotContext;
use crate::brain::memory::Memory;
use crate::math::{Angles, Vec3};

/// A facing is given as a point so far off that the bot's own small moves do not turn it.
const FAR: f32 = 4096.0;

pub fn facing_point(ctx: &BotContext, memory: &Memory, yaw: f32) -> Vec3 {
    memory.beliefs.eye(ctx) + Angles::new(0.0, yaw).forward() * FAR
}

/// Where the enemy who was sensed last will appear, or else is.
pub fn alert(ctx: &BotContext, memory: &Memory) -> Option<Vec3> {
    let lately = memory.beliefs.enemies(ctx.now).filter(|enemy| ctx.now - enemy.sensed_at < ctx.tuning.orders.alert_ms);
    let enemy = lately.max_by_key(|enemy| enemy.sensed_at)?;
    let corner = memory.lost_enemy.filter(|lost| lost.id == enemy.id).and_then(|lost| lost.corner);
    Some(corner.unwrap_or(enemy.position))
}
