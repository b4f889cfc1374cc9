//! Pulling against recoil. The hand takes back the part of a kick that it expects, and the eye sees the rest only later.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::brain::skill::Skill;
use crate::math::{Angles, Rng, Vec2, lerp, seconds};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Recoil {
    /// How far the view is off without the bot's knowing, as yaw and pitch.
    pub unnoticed: Vec2,
    /// What the hand takes back in this frame.
    pub pull: Vec2,
}

impl Recoil {
    /// `aimed` is the view of the command that has just been run.
    pub fn feel(&mut self, ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, aimed: Angles, rng: &mut Rng) {
        let hand = &ctx.tuning.limits.hand;
        self.pull = Vec2::ZERO;
        self.unnoticed *= libm::expf(-ctx.frame_seconds() / seconds(skill.tracking_lag_ms.max(1)));
        let fired = beliefs.news.fired.and_then(|id| ctx.rules().weapon(id)).map(|weapon| &weapon.handling);
        let Some(handling) = fired.filter(|it| it.recoil_up > 0.0 || it.recoil_sideways > 0.0) else { return };
        let most = Vec2::new(handling.recoil_sideways, handling.recoil_up) * 2.0;
        let kick = aimed.turn_to(beliefs.own.body.view).clamp(-most, most);
        // Only the climb can be learned; the sideways part is chance.
        let control = lerp(hand.beginner_recoil_control, hand.expert_recoil_control, skill.level.max(0.0));
        self.pull.y = -kick.y * (control + hand.recoil_error * rng.gaussian());
        self.unnoticed += kick + self.pull;
    }
}
