//! Firing at where an enemy is about to appear.

use super::lead::{AimSolution, Shooter};
use crate::brain::memory::{Entrance, can_pre_fire};
use crate::math::{Millis, Vec3, millis};

/// A shot that would meet the enemy at its entrance, if now is the time for one.
pub fn pre_fire(shooter: &Shooter, entrance: &Entrance) -> Option<AimSolution> {
    let Shooter { ctx, beliefs, weapon, eye, movement, .. } = *shooter;
    let tuning = &ctx.tuning.pre_fire;
    let own = &beliefs.own;
    let range = entrance.point.distance(eye);
    if entrance.chance < tuning.least_chance
        || !can_pre_fire(ctx, own, own.weapon, weapon)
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
    if weapon.gravity > 0.0 {
        return shooter.at_rest(entrance.point);
    }
    shooter.at_rest(shooter.surface_near(entrance.point + Vec3::Z * movement.hull.min.z, entrance.point, true)?)
}
