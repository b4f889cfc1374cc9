//! Firing at where an enemy is about to appear.

use super::lead::{AimSolution, Shooter};
use crate::brain::memory::{Entrance, can_pre_fire, has_splash, shots_left};
use crate::math::{Millis, Vec3, millis, seconds};

/// A shot that would meet the enemy at its entrance, if now is the time for one.
pub fn pre_fire(shooter: &Shooter, entrance: &Entrance) -> Option<AimSolution> {
    let Shooter { ctx, beliefs, weapon, eye, movement, .. } = *shooter;
    let tuning = &ctx.tuning.pre_fire;
    let own = &beliefs.own;
    let range = entrance.point.distance(eye);
    // A stream is held on a corner only in the thick of a fight, when the enemy has just been seen there.
    let is_stream = weapon.is_streaming()
        && !has_splash(ctx, weapon)
        && !ctx.knowledge.is_tactical
        && entrance.chance >= tuning.stream_chance
        && shots_left(own, own.weapon, weapon) * seconds(weapon.refire_ms) > tuning.stream_reserve
        && beliefs.enemies(ctx.now).any(|enemy| ctx.now - enemy.seen_at < tuning.stream_ms);
    if entrance.chance < tuning.least_chance
        || !(is_stream || can_pre_fire(ctx, own, own.weapon, weapon))
        || !(weapon.splash_radius..weapon.range).contains(&range)
        || Millis::from(own.weapon_wait_ms) > ctx.tuning.lead.ready_ms
    {
        return None;
    }
    let flight_ms = if weapon.is_hitscan() { 0 } else { millis(range / weapon.speed) };
    let early_ms = if weapon.bounce > 0.0 { tuning.lobbed_early_ms } else { tuning.early_ms };
    if !(-early_ms..=tuning.late_ms).contains(&(ctx.now + flight_ms - entrance.at)) {
        return None;
    }
    if weapon.gravity > 0.0 || is_stream {
        return shooter.at_rest(entrance.point);
    }
    shooter.at_rest(shooter.surface_near(entrance.point + Vec3::Z * movement.hull.min.z, entrance.point, true)?)
}
