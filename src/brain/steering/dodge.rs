//! Dodging an enemy's aim, by strafing for random lengths of time.

use super::avoidance::is_open;
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Contact};
use crate::brain::skill::Skill;
use crate::math::{Millis, Rng, Vec2, Vec3};

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Dodge {
    /// Towards the enemy and to its left. The sideways part is 1, -1, or 0 for no dodge.
    direction: Vec2,
    since: Millis,
    until: Millis,
    /// It reverses outright, whichever way its path leads.
    is_jinking: bool,
}

/// The way to step, if it is to depend on the enemy's strafe as the eye last saw that. Relative motion spoils a weapon that
/// tracks far more than one that fires single shots.
fn answer_to_strafe(
    ctx: &BotContext,
    beliefs: &Beliefs,
    skill: &Skill,
    target: &Contact,
    rng: &mut Rng,
) -> Option<Vec2> {
    let tuning = &ctx.tuning.dodging;
    let tracks = |id| ctx.rules().weapon(id).is_some_and(|weapon| weapon.is_streaming() && weapon.is_hitscan());
    let (share, sign) = match (tracks(beliefs.own.weapon), tracks(target.weapon)) {
        (false, true) => (tuning.counter_strafe, -1.0),
        (true, false) => (tuning.mirror, 1.0),
        (true, true) => (tuning.even_counter_strafe, -1.0),
        (false, false) => return None,
    };
    let seen = rng.chance(share * skill.anticipation).then(|| target.history.at(ctx.now - skill.tracking_lag_ms))??;
    seen.velocity.truncate().try_normalize().map(|way| way * sign)
}

/// How much of the time to reverse outright. The eye follows a steady run, however fast, and loses a reversal.
fn jink_share(ctx: &BotContext, beliefs: &Beliefs, decision: &Decision) -> f32 {
    let tuning = &ctx.tuning.dodging;
    let is_free = decision.is_free_to_dodge(beliefs);
    let Some(enemy) = decision.target.filter(|enemy| is_free && enemy.seen_at == ctx.now) else { return 0.0 };
    let range = enemy.position.distance(beliefs.own.body.origin);
    let weapon = ctx.rules().weapon(enemy.weapon).filter(|weapon| range < weapon.range.min(tuning.jink_range));
    let share =
        weapon.map_or(0.0, |weapon| if weapon.is_hitscan() { tuning.jink_share } else { tuning.missile_jink_share });
    let share = share * if decision.is_on_duty { tuning.duty_jink_share } else { 1.0 };
    let share = share * if ctx.is_crowded() { tuning.crowd_jink_share } else { 1.0 };
    share * if decision.avoids_fight { tuning.fleeing_jink_share } else { 1.0 }
}

impl Dodge {
    pub fn is_dodging(&self) -> bool {
        self.direction.y != 0.0
    }

    pub fn is_jinking(&self, now: Millis) -> bool {
        self.is_jinking && self.is_dodging() && now < self.until
    }

    /// Steps from side to side across an enemy's aim, and in or out to keep the range. `onward` is where the path leads.
    /// Gives the way to go, and whether that has been found open.
    pub fn weave(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        rng: &mut Rng,
        (enemy, decision): (Vec3, &Decision),
        onward: Vec2,
    ) -> (Vec2, bool) {
        let tuning = &ctx.tuning.dodging;
        let origin = beliefs.own.body.origin;
        let range = decision.range;
        let (toward, distance) = (enemy - origin).truncate().normalize_and_length();
        let closing =
            range.map_or(0.0, |range| (tuning.range_keeping * (distance - range) / range.max(1.0)).clamp(-1.0, 1.0));
        let is_due = ctx.now >= self.until;
        if is_due {
            self.is_jinking = rng.chance(jink_share(ctx, beliefs, decision) * skill.anticipation);
        }
        let is_jinking = self.is_jinking;
        let across = onward.dot(toward.perp()).clamp(-1.0, 1.0);
        // Short of that, running across the enemy's view is a dodge already, and must not be undone.
        let room = 1.0 - tuning.crossing_discount * across.abs();
        let room = room * if beliefs.carrying.is_some() { tuning.carrier_weave } else { 1.0 };
        let wish = |dodge: Vec2| match is_jinking {
            true => toward * (onward.dot(toward) + closing + dodge.x) * tuning.jink_slant + toward.perp() * dodge.y,
            false => onward + toward * (closing + dodge.x * room) + toward.perp() * dodge.y * room,
        };
        let opens = |dodge: Vec2| is_open(ctx, origin, wish(dodge).normalize_or_zero());
        let is_checked = is_due || (self.is_dodging() && ctx.now - self.since >= tuning.shortest_ms as Millis);
        if is_due || (is_checked && !opens(self.direction)) {
            self.since = ctx.now;
            let side = if self.direction.y == 0.0 { rng.between(-1.0, 1.0).signum() } else { -self.direction.y };
            let answer = decision.target.and_then(|target| answer_to_strafe(ctx, beliefs, skill, target, rng));
            let side = answer.map_or(side, |way| way.dot(toward.perp()).signum());
            let slant = if self.direction.x == 0.0 {
                rng.between(-1.0, 1.0)
            } else {
                self.direction.x.signum() * rng.between(-tuning.slant_reversal, 1.0)
            };
            let slant = if range.is_some() { slant } else { 0.0 };
            let ways = [
                Vec2::new(slant, side),
                Vec2::new(-slant, side),
                Vec2::new(-slant, -side),
                Vec2::new(-tuning.cramped_slant, side),
                Vec2::new(tuning.cramped_slant, side),
            ];
            let dodge = rng.chance(skill.dodging).then(|| ways.into_iter().find(|dodge| opens(*dodge))).flatten();
            self.direction = dodge.unwrap_or_default();
            let extra = -libm::logf(rng.between(tuning.longest_cut, 1.0));
            let span_ms = match is_jinking {
                true => {
                    (tuning.jink_ms + tuning.jink_extra_ms * extra)
                        * (1.0 + tuning.jink_drift * across * self.direction.y)
                }
                false => tuning.shortest_ms + tuning.mean_extra_ms * extra,
            };
            self.until = ctx.now + span_ms as Millis;
        }
        (wish(self.direction), is_checked && self.is_dodging())
    }
}
