//! Where to aim so that a missile and a moving target arrive together.

use super::forecast::Forecast;
use crate::math::{Millis, Vec3, seconds};
use crate::rules::WeaponRules;

/// No flight longer than this is looked for.
const MAX_FLIGHT_MS: Millis = 10_000;
/// A target faster than this, in units a millisecond, has been teleported.
const JUMP_SPEED: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    pub muzzle: Vec3,
    /// When the missile is at the muzzle, on the target's clock. Where a game gives missiles a head start, or moves
    /// them against earlier positions, this is that much before the trigger is pulled.
    pub time: Millis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intercept {
    /// The unit direction to look in, allowing for the missile's fall and the weapon's loft.
    pub aim: Vec3,
    pub point: Vec3,
    pub time: Millis,
}

/// The earliest meeting with a target whose place at each time `target` gives; `None` if the missile cannot get there
/// before its fuse ends. Walls are not looked at: a [`MissileFlight`](super::MissileFlight) along the answer tells whether it is clear.
pub fn intercept(weapon: &WeaponRules, shot: Shot, mut target: impl FnMut(Millis) -> Vec3) -> Option<Intercept> {
    if weapon.is_hitscan() {
        let point = target(shot.time);
        return Some(Intercept { aim: (point - shot.muzzle).normalize_or(Vec3::X), point, time: shot.time });
    }
    // A falling missile flies straight at a point that is as far above the target as it falls on the way.
    let mut aim_point = |flight: Millis| {
        let point = target(shot.time + flight);
        let way = point + Vec3::Z * (0.5 * weapon.gravity * seconds(flight) * seconds(flight)) - shot.muzzle;
        AimPoint { flight, point, way, reached: way.length() <= weapon.speed * seconds(flight) }
    };
    let longest = if weapon.fuse_ms > 0 { weapon.fuse_ms.min(MAX_FLIGHT_MS) } else { MAX_FLIGHT_MS };
    let mut last = aim_point(0);
    let mut met = last.reached.then_some(last);
    while met.is_none() && last.flight < longest {
        let next = aim_point(longest.min(last.flight + Forecast::STEP_MS));
        if next.reached != last.reached {
            let mut early = last;
            let mut late = next;
            while late.flight - early.flight > 1 {
                let middle = aim_point((early.flight + late.flight) / 2);
                (early, late) = if middle.reached == early.reached { (middle, late) } else { (early, middle) };
            }
            met = (early.point.distance(late.point) < JUMP_SPEED).then_some(late);
        }
        last = next;
    }
    let met = met?;
    Some(Intercept {
        aim: without_loft(met.way.normalize_or(Vec3::X), weapon.loft)?,
        point: met.point,
        time: shot.time + met.flight,
    })
}

/// Where to aim for a flight of one length, and whether the missile gets that far in it.
#[derive(Clone, Copy)]
struct AimPoint {
    flight: Millis,
    point: Vec3,
    way: Vec3,
    reached: bool,
}

/// The unit aim that, with `loft` added to its height, points along `launch`.
fn without_loft(launch: Vec3, loft: f32) -> Option<Vec3> {
    let length = loft * launch.z + (1.0 - loft * loft * (1.0 - launch.z * launch.z)).sqrt();
    (length > 0.0).then(|| launch * length - Vec3::Z * loft)
}
