//! When to reload: the emptier the magazine, the less safety it takes.

use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, reloadable_share, shots_ready};
use crate::rules::WeaponRules;

pub fn reloads(ctx: &BotContext, beliefs: &Beliefs, weapon: &WeaponRules, decision: &Decision) -> bool {
    let tuning = &ctx.tuning.reloading;
    let own = &beliefs.own;
    let tactic = decision.tactic;
    let Some(fill) = reloadable_share(own, own.weapon, weapon) else { return false };
    if own.is_reloading || tactic.throw.is_some() {
        return false;
    }
    let is_empty = shots_ready(own, own.weapon, weapon) == 0.0;
    let least = match () {
        () if beliefs.is_quiet(ctx) => tuning.when_quiet,
        () if tactic.is_hiding && tactic.post.is_some() => tuning.in_cover,
        () => tuning.when_hidden,
    };
    // With nowhere to hide there is nothing to wait for.
    (is_empty && tactic.post.is_none())
        || ((is_empty || fill < least) && !beliefs.is_watched(ctx) && (is_empty || !beliefs.is_rushed(ctx)))
}
