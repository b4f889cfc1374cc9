//! Sparing neutral players, whatever the mode says of friendly fire.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::math::{Angles, Vec3};
use crate::rules::{Relation, WeaponRules};

/// Those in view, and those lately seen.
pub fn bystanders(ctx: &BotContext, beliefs: &Beliefs) -> impl Iterator<Item = Vec3> {
    let lately = beliefs.contacts.iter().filter(|contact| {
        !contact.enemy
            && ctx.now - contact.seen_at < ctx.tuning.trigger.ally_memory_ms
            && contact.relation == Relation::Neutral
    });
    beliefs.bystanders.iter().copied().chain(lately.map(|contact| contact.position))
}

/// Whether a shot from `eye` along `view`, which is meant to end at `end`, could hit or splash one. A shot that flies
/// straight may miss, and then endangers those behind its mark too.
pub fn endangers_bystander(
    ctx: &BotContext,
    beliefs: &Beliefs,
    weapon: &WeaponRules,
    (eye, view): (Vec3, Angles),
    end: Vec3,
) -> bool {
    if ctx.scoreboard.factions.is_empty() {
        return false;
    }
    let beyond = |direction: Vec3| if weapon.gravity > 0.0 { end } else { eye + direction * weapon.range };
    let ends = [beyond((end - eye).normalize_or_zero()), beyond(view.forward())];
    bystanders(ctx, beliefs).any(|origin| {
        let margin = ctx.tuning.trigger.ally_margin + origin.distance(eye) * weapon.spread.to_radians();
        let room = ctx.movement().hull.moved(origin).grown(Vec3::splat(margin));
        ends.iter().any(|end| room.entered_at(eye, *end).is_some())
            || weapon.splash_at(room.nearest(end).distance(end)) > 0.0
    })
}
