//! Which weapon to hold.

use super::outlook::Outlook;
use crate::brain::context::BotContext;
use crate::brain::memory::{
    Beliefs, Contact, Memory, RANGES, ShotBand, can_pre_fire, loaded_weapons, reloadable_share, shot_worth, shots_in,
    shots_left, shots_ready,
};
use crate::brain::skill::Skill;
use crate::math::{Vec3, seconds};
use crate::rules::{WeaponId, WeaponRules};

/// A switch is never taken to use up a whole fight: this many seconds are left.
const LEAST_SPAN_SECONDS: f32 = 0.1;
/// With nothing in reach, this weight on range makes the longest loaded weapon the one to hold.
const RANGE_TIE_BREAK: f32 = 1e-6;

/// The loaded weapon that promises the most damage while an enemy is likely to stay in view, allowing for the time to
/// switch from `held`. `corner` is where one is expected, if none is in view.
pub fn choose_weapon(
    ctx: &BotContext,
    memory: &Memory,
    skill: &Skill,
    held: WeaponId,
    target: Option<&Contact>,
    (corner, avoids_fight): (Option<Vec3>, bool),
    outlook: &mut Outlook,
) -> Option<WeaponId> {
    let own = &memory.beliefs.own;
    let band_to = |point: Vec3| ShotBand::of(ctx.tuning, point - own.body.origin);
    let is_tactical = ctx.knowledge.is_tactical;
    // Only in a lull is there time to suit the weapon to each room, and a crowded game has none.
    let is_lull = target.is_none() && corner.is_none() && !ctx.is_crowded();
    let (band, range) = match target {
        Some(target) => (band_to(target.position), target.position.distance(own.body.origin)),
        None => {
            // A meeting at a corner is nearer than the enemy is now.
            let guess = match corner {
                Some(corner) => band_to(corner).range,
                None if is_lull => ShotBand::of(ctx.tuning, Vec3::X * outlook.update(ctx, &memory.beliefs)).range,
                None => ShotBand::MIDDLE,
            };
            let guess = guess.clamp(ShotBand::NEAR, ShotBand::FAR);
            (ShotBand::level(guess), RANGES[guess])
        }
    };
    if let Some(id) = is_tactical.then(|| to_top_up(ctx, &memory.beliefs)).flatten() {
        return Some(id);
    }
    // Behind cover there is time to reload the better weapon.
    let is_pressed = target.is_some_and(|target| !is_tactical || target.seen_at == ctx.now)
        || (is_tactical && memory.beliefs.is_rushed(ctx));
    let haste = if is_pressed { 1.0 } else { ctx.tuning.weapons.idle_switch_cost };
    let exposure = ctx.tuning.ranges.exposures()[band.range];
    let tuning = &ctx.tuning.weapons;
    let enough = target.map_or(f32::INFINITY, |target| tuning.overkill * target.stack(ctx));
    let loyalty = match target {
        Some(_) => tuning.loyalty,
        None if corner.is_some() => tuning.wary_loyalty,
        None => tuning.idle_loyalty,
    };
    let may_pre_fire = corner.is_some() && target.is_none();
    let promise = |(id, weapon): (WeaponId, &WeaponRules)| {
        let switching = if id == held { 0.0 } else { seconds(ctx.rules().draw_ms(weapon)) * haste };
        let ready = shots_ready(own, id, weapon);
        let loading_ms = match () {
            () if !is_pressed => 0,
            () if id == own.weapon && (own.is_reloading || own.heat > 0.0) => own.weapon_wait_ms.into(),
            () if ready == 0.0 => weapon.handling.reload_ms,
            () => 0,
        };
        let span = exposure - switching - seconds(loading_ms);
        let at_hand = if is_pressed && ready > 0.0 { ready } else { shots_left(own, id, weapon) };
        let shots = match loading_ms > 0 && span < LEAST_SPAN_SECONDS {
            true => ctx.tuning.reloading.empty_worth * libm::expf(span - exposure),
            false => shots_in(span.max(LEAST_SPAN_SECONDS), weapon).min(at_hand),
        };
        let useful = (enough / weapon.full_damage().max(weapon.splash_damage)).min(1.0);
        let mut damage = shots * useful * shot_worth(ctx, &memory.accuracy, (id, weapon), band, range);
        if may_pre_fire && can_pre_fire(ctx, own, id, weapon) && range < weapon.range {
            let closing = if avoids_fight { ctx.tuning.pre_fire.closing_worth } else { 0.0 };
            let worth = if weapon.bounce > 0.0 { closing } else { ctx.tuning.pre_fire.worth };
            damage += worth * skill.anticipation * weapon.splash_damage;
        }
        damage *= skill.liking(ctx.tuning, id) * if id == held { loyalty } else { 1.0 };
        (damage + weapon.range * RANGE_TIE_BREAK, id)
    };
    loaded_weapons(ctx.rules(), own).map(promise).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// When all is quiet: a weapon whose magazine wants filling, and first the one in hand.
fn to_top_up(ctx: &BotContext, beliefs: &Beliefs) -> Option<WeaponId> {
    let own = &beliefs.own;
    let is_low = |(id, weapon): &(WeaponId, &WeaponRules)| {
        reloadable_share(own, *id, weapon).is_some_and(|fill| fill < ctx.tuning.reloading.when_quiet)
    };
    let low = loaded_weapons(ctx.rules(), own).filter(is_low).map(|(id, _)| id).min_by_key(|id| *id != own.weapon);
    low.filter(|_| beliefs.is_quiet(ctx))
}

/// An objective stands still and is hit by nearly all, so only the rate of damage counts.
pub fn choose_siege_weapon(ctx: &BotContext, beliefs: &Beliefs, point: Vec3) -> Option<WeaponId> {
    let range = point.distance(beliefs.own.body.origin);
    let rate = |weapon: &WeaponRules| {
        let on_target = (ctx.width() / (range * weapon.spread.to_radians()).max(1.0)).min(1.0);
        let usable = range < weapon.range && range > weapon.splash_radius;
        if usable { on_target * weapon.full_damage() / seconds(weapon.refire_ms.max(1)) } else { 0.0 }
    };
    loaded_weapons(ctx.rules(), &beliefs.own).max_by(|a, b| rate(a.1).total_cmp(&rate(b.1))).map(|(id, _)| id)
}
