//! How far the bot can see as it goes, which is the range at which it would meet someone.

use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, RANGES, ShotBand};
use crate::level::Contents;
use crate::math::Bounds;

/// A moving average, in units.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Outlook(f32);

impl Default for Outlook {
    fn default() -> Self {
        Self(RANGES[ShotBand::MIDDLE])
    }
}

impl Outlook {
    /// Takes one more look, level along the view, and gives the range to expect.
    pub fn update(&mut self, ctx: &BotContext, beliefs: &Beliefs) -> f32 {
        let tuning = &ctx.tuning.weapons;
        let eye = beliefs.eye(ctx);
        let farthest = RANGES[RANGES.len() - 1];
        let end = eye + (beliefs.own.body.view.heading() * farthest).extend(0.0);
        let clear = farthest * beliefs.scene(ctx).sweep(eye, end, Bounds::POINT, Contents::SOLID).fraction;
        self.0 += (clear * tuning.outlook_reach - self.0) * tuning.outlook_weight;
        self.0
    }
}
