//! The damage that a bot can expect from each weapon, by its own record with it.

use super::accuracy::{AccuracyRecord, ByRange, RANGES, ShotBand};
use crate::brain::context::BotContext;
use crate::frame::Player;
use crate::math::seconds;
use crate::rules::{Rules, WeaponId, WeaponRules};

/// Endless ammunition counts as this many shots.
pub const ENDLESS_SHOTS: f32 = 1e6;

pub fn shots_left(own: &Player, id: WeaponId, weapon: &WeaponRules) -> f32 {
    match own.ammo[usize::from(id)] {
        ammo if ammo < 0 || weapon.ammo_per_shot <= 0 => ENDLESS_SHOTS,
        ammo if weapon.handling.magazine == 0 => (ammo / weapon.ammo_per_shot) as f32,
        spare => (spare.saturating_add(own.magazines[usize::from(id)].into()) / weapon.ammo_per_shot) as f32,
    }
}

/// Those that the player owns, has a shot for, and would hold in a fight.
pub fn loaded_weapons<'a>(rules: &'a Rules, own: &'a Player) -> impl Iterator<Item = (WeaponId, &'a WeaponRules)> {
    rules
        .all_weapons()
        .filter(|(id, weapon)| own.owns(*id) && weapon.handling.is_main() && shots_left(own, *id, weapon) > 0.0)
}

/// Whether a miss nearby does enough for the weapon to be aimed at floors and walls.
pub fn has_splash(ctx: &BotContext, weapon: &WeaponRules) -> bool {
    weapon.splash_radius > ctx.tuning.lead.least_splash * ctx.width()
}

/// Whether the weapon is of use against someone who is not yet in view, and has shots to spare for that.
pub fn can_pre_fire(ctx: &BotContext, own: &Player, id: WeaponId, weapon: &WeaponRules) -> bool {
    has_splash(ctx, weapon) && shots_left(own, id, weapon) > ctx.tuning.pre_fire.reserve as f32
}

/// The shots that fit into `span` seconds. The first costs no waiting, which favours slow and heavy weapons in a short
/// fight.
pub fn shots_in(span: f32, weapon: &WeaponRules) -> f32 {
    if span > 0.0 { (span / seconds(weapon.cycle_ms()) + 0.5).max(1.0) } else { 0.0 }
}

/// The damage of one shot, less its harm to the shooter.
pub fn shot_worth(
    ctx: &BotContext,
    accuracy: &AccuracyRecord,
    (id, weapon): (WeaponId, &WeaponRules),
    band: ShotBand,
    range: f32,
) -> f32 {
    if range > weapon.range + 0.5 * ctx.width() {
        return 0.0;
    }
    let tuning = &ctx.tuning.weapons;
    let harm =
        tuning.self_harm * ctx.rules().self_damage() * weapon.splash_at(range - tuning.splash_margin * ctx.width());
    let stream = if weapon.is_hitscan() { 1.0 } else { tuning.missile_stream };
    let is_handy = range > tuning.precision_range || has_splash(ctx, weapon) || weapon.spread > 0.0;
    let rhythm = match weapon.is_streaming() {
        true => stream,
        false if ctx.is_crowded() => tuning.crowd_single_shot,
        false if is_handy => tuning.single_shot,
        false => 1.0,
    };
    let splash = if ctx.is_crowded() { tuning.crowd_splash } else { tuning.splash };
    let blast = if has_splash(ctx, weapon) { splash } else { 1.0 };
    (accuracy.expected_damage(id, band) * rhythm * blast - harm).max(0.0)
}

/// Damage a second.
pub fn firepower(ctx: &BotContext, accuracy: &AccuracyRecord, weapon: (WeaponId, &WeaponRules)) -> ByRange {
    let exposures = ctx.tuning.ranges.exposures();
    std::array::from_fn(|band| {
        let rate = shots_in(exposures[band], weapon.1) / exposures[band];
        rate * shot_worth(ctx, accuracy, weapon, ShotBand::level(band), RANGES[band])
    })
}
