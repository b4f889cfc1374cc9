//! Keeping on the ground, and walking to be quiet, where an enemy is likely.

use super::situation::Situation;
use crate::math::{Millis, Rng};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Gait {
    #[default]
    Free,
    /// It runs, but does not jump for speed.
    Grounded,
    Walking,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Stealth {
    pub gait: Gait,
    /// When its latest spell of walking began.
    walked_at: Option<Millis>,
}

impl Stealth {
    /// One that `is_in_a_hurry` does not walk, and one that `avoids_fight` keeps quiet from farther off.
    pub fn choose(&mut self, situation: &Situation, (is_in_a_hurry, avoids_fight): (bool, bool), rng: &mut Rng) {
        let Situation { ctx, beliefs, skill, lost_enemy, .. } = *situation;
        let tuning = &ctx.tuning.stealth;
        let was_walking = std::mem::take(&mut self.gait) == Gait::Walking;
        if situation.duty.is_some_and(|duty| duty.point.distance(beliefs.own.body.origin) > tuning.duty_range) {
            return;
        }
        let Some(lost) = lost_enemy.filter(|lost| lost.chance >= tuning.least_chance) else { return };
        let care = if avoids_fight { tuning.when_weaker } else { 1.0 };
        let earshot = care * tuning.walking_range * ctx.tuning.limits.hearing.footstep_range;
        let is_unaware = beliefs.enemies(ctx.now).all(|it| ctx.now - it.seen_at.max(it.hurt_me_at) > tuning.unaware_ms);
        let may_walk = self.walked_at.is_none_or(|since| match was_walking {
            true => ctx.now - since < tuning.longest_ms,
            false => ctx.now - since > tuning.longest_ms + tuning.rest_ms,
        });
        if beliefs.has_footsteps
            && !is_in_a_hurry
            && is_unaware
            && may_walk
            && lost.place.point.distance(beliefs.own.body.origin) < earshot
        {
            self.walked_at = self.walked_at.filter(|_| was_walking).or(Some(ctx.now));
            self.gait = if was_walking || rng.chance(skill.anticipation) { Gait::Walking } else { Gait::Free };
        } else if lost.seconds < care * tuning.grounded_seconds * skill.anticipation {
            self.gait = Gait::Grounded;
        }
    }
}
