//! Jumps a step that the host's controller should walk up, and does not. Controllers differ most there.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::math::{Bounds, Millis, Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::BLOCKING;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct StepHop {
    /// When the bot last began to be held up, and at what height.
    held_since: Option<(Millis, f32)>,
}

impl StepHop {
    /// Whether to jump now, on the way along `direction`.
    pub fn is_due(&mut self, ctx: &BotContext, beliefs: &Beliefs, direction: Vec2) -> bool {
        let tuning = &ctx.tuning.walking;
        let rules = ctx.movement();
        let body = &beliefs.own.body;
        let is_slow = body.velocity.truncate().dot(direction) < tuning.hop_speed * rules.run_speed;
        let is_at_step = || {
            let scene = beliefs.scene(ctx);
            let step = ctx.ground().step;
            let ahead = direction.extend(0.0) * (tuning.hop_reach * ctx.width());
            let ankle = body.origin + Vec3::Z * (rules.hull.min.z + tuning.hop_least_step * step);
            let riser = scene.sweep(ankle, ankle + ahead, Bounds::POINT, BLOCKING);
            let raised = body.origin + Vec3::Z * (2.0 * step);
            let has_room =
                || scene.sweep_shape(raised, raised + 0.5 * ahead, rules.hull, rules.shape, BLOCKING).fraction == 1.0;
            riser.fraction < 1.0 && has_room()
        };
        let is_held = !movement::model(rules).is_exact() && body.grounded() && is_slow && is_at_step();
        // Slow going up a slope is still going.
        self.held_since.take_if(|(_, height)| body.origin.z - *height > tuning.hop_progress * rules.step_height);
        self.held_since = self.held_since.or(Some((ctx.now, body.origin.z))).filter(|_| is_held);
        self.held_since.is_some_and(|(since, _)| ctx.now - since >= tuning.hop_ms)
    }
}
