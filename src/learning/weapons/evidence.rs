//! What has been seen of one weapon, and the numbers that follow from it. Each method adds a sample, and corrects the
//! weapon if the samples now outvote it.

use super::samples::{KEPT, Samples};
use crate::math::Millis;
use crate::rules::WeaponRules;

/// A measurement agrees with a value within this share of it.
const TOLERANCE: f32 = 0.05;
/// The same for the mean speed of a shot of several missiles, which games scatter.
const VOLLEY_TOLERANCE: f32 = 0.3;
const GRAVITY_TOLERANCE: f32 = 40.0;
const LOFT_TOLERANCE: f32 = 0.08;
/// Health and armour drain by a point now and then, which is counted with the damage.
const DAMAGE_TOLERANCE: f32 = 1.0;
/// A share of the damage at the centre. Positions at the moment of an explosion are known only roughly.
const SPLASH_TOLERANCE: f32 = 0.1;
/// Two samples give the slope of splash only if their distances differ by so many units.
const SPLASH_BASELINE: f32 = 8.0;
/// Damage that follows no rule is taken at its median, once that differs by this share.
const MEDIAN_MARGIN: f32 = 0.3;
/// The reach of a lobbed missile, as a multiple of its range over level ground; and that of any other shot.
const LOB_REACH: f32 = 1.3;
const STRAIGHT_REACH: f32 = 8192.0;
/// Beyond these a sample is no weapon's doing.
const MOST_DAMAGE: f32 = 30_000.0;
const LARGEST_SPLASH: f32 = 2000.0;

/// A weapon of which nothing is known. It is good enough to be tried.
pub(super) fn first_guess() -> WeaponRules {
    WeaponRules { damage: 30.0, refire_ms: 200, range: STRAIGHT_REACH, ..WeaponRules::plain() }
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct SplashSample {
    distance: f32,
    damage: f32,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Evidence {
    speeds: Samples<f32>,
    gravities: Samples<f32>,
    lofts: Samples<f32>,
    waits: Samples<f32>,
    hits: Samples<f32>,
    splashes: Samples<SplashSample>,
}

fn set_reach(weapon: &mut WeaponRules) {
    let lobbed = LOB_REACH * weapon.speed * weapon.speed / weapon.gravity;
    weapon.range = if weapon.gravity > 0.0 { lobbed.clamp(1.0, STRAIGHT_REACH) } else { STRAIGHT_REACH };
}

impl Evidence {
    /// It has hit so often that only a change to the game could tell anything new.
    pub fn is_ample(&self) -> bool {
        self.hits.is_full()
    }

    /// The mean launch speed of one shot's missiles; 0 if it had none.
    pub fn launch(&mut self, weapon: &mut WeaponRules, speed: f32, missiles: usize) {
        self.speeds.add(speed);
        let share = if weapon.pellets > 1 || missiles > 1 { VOLLEY_TOLERANCE } else { TOLERANCE };
        let Some(speed) = self.speeds.agreed(weapon.speed, |speed| share * speed) else { return };
        let was_lobbed = weapon.gravity > 0.0;
        weapon.speed = speed.round();
        if weapon.is_hitscan() {
            *weapon = WeaponRules { gravity: 0.0, loft: 0.0, splash_damage: 0.0, splash_radius: 0.0, ..*weapon };
        }
        if was_lobbed {
            set_reach(weapon);
        }
    }

    pub fn fall(&mut self, weapon: &mut WeaponRules, gravity: f32) {
        self.gravities.add(gravity.max(0.0));
        if let Some(gravity) = self.gravities.agreed(weapon.gravity, |_| GRAVITY_TOLERANCE) {
            weapon.gravity = gravity.round();
            set_reach(weapon);
        }
    }

    pub fn loft(&mut self, weapon: &mut WeaponRules, loft: f32) {
        self.lofts.add(loft);
        if let Some(loft) = self.lofts.agreed(weapon.loft, |_| LOFT_TOLERANCE) {
            weapon.loft = loft.clamp(0.0, 1.0);
        }
    }

    /// The wait that is left at the end of the frame of a shot, which may have been fired at any time within it.
    pub fn wait(&mut self, weapon: &mut WeaponRules, wait_ms: i32, frame_ms: Millis) {
        self.waits.add(wait_ms as f32);
        let explains = |refire: f32, wait: f32| wait > refire - frame_ms as f32 && wait <= refire * (1.0 + TOLERANCE);
        if let Some(refire) = self.waits.consensus(weapon.refire_ms as f32, self.waits.all(), explains) {
            weapon.refire_ms = refire as Millis;
        }
    }

    /// The damage of one shot that hit directly, with any number of its pellets.
    pub fn hit(&mut self, weapon: &mut WeaponRules, damage: f32) {
        self.hits.add(damage.min(MOST_DAMAGE));
        let pellets = weapon.pellets as f32;
        let explains = |each: f32, damage: f32| {
            let count = (damage / each).round().clamp(1.0, pellets);
            (damage - count * each).abs() <= (TOLERANCE * each).max(DAMAGE_TOLERANCE.min(0.1 * each))
        };
        // Whole numbers of pellets, the fewest last, so that the largest damage that fits wins.
        let sorted = self.hits.sorted();
        let counts = (1..=weapon.pellets.min(KEPT as u32)).rev();
        let candidates = counts.flat_map(|count| sorted.iter().map(move |damage| (damage / count as f32).round()));
        let median = sorted[sorted.len() / 2];
        let is_erratic = sorted.is_full()
            && weapon.pellets == 1
            && sorted.iter().all(|damage| 2 * sorted.iter().filter(|it| explains(*damage, **it)).count() <= KEPT);
        if let Some(each) = self.hits.consensus(weapon.damage, candidates.filter(|each| *each > 0.0), explains) {
            weapon.damage = each;
        } else if is_erratic && (median - weapon.damage).abs() > MEDIAN_MARGIN * median {
            weapon.damage = median;
        }
    }

    /// The damage, perhaps 0, to a player whose box was `distance` from an explosion.
    pub fn splash(&mut self, weapon: &mut WeaponRules, distance: f32, damage: f32) {
        self.splashes.add(SplashSample { distance, damage });
        let explains = |(splash_damage, splash_radius): (f32, f32), sample: SplashSample| {
            let expected = WeaponRules { splash_damage, splash_radius, ..*weapon }.splash_at(sample.distance);
            (expected - sample.damage).abs() <= 2.0 * DAMAGE_TOLERANCE + SPLASH_TOLERANCE * splash_damage
        };
        let hurt = self.splashes.all().filter(|sample| sample.damage > 0.0);
        let pairs = hurt.clone().flat_map(|near| hurt.clone().map(move |far| [near, far]));
        let lines = pairs.filter(|[near, far]| far.distance - near.distance >= SPLASH_BASELINE);
        let candidates = lines.filter_map(|pair| falloff(pair.into_iter())).chain([(0.0, 0.0)]);
        let present = (weapon.splash_damage, weapon.splash_radius);
        let Some(best) = self.splashes.consensus(present, candidates, explains) else { return };
        let refined = falloff(hurt.clone().filter(|sample| best.0 > 0.0 && explains(best, *sample)));
        (weapon.splash_damage, weapon.splash_radius) = refined.unwrap_or(best);
    }
}

/// The least-squares line through the samples, as its damage at the centre and the distance at which that reaches 0.
fn falloff(samples: impl Iterator<Item = SplashSample> + Clone) -> Option<(f32, f32)> {
    let count = samples.clone().count() as f32;
    let mean = |of: &dyn Fn(SplashSample) -> f32| samples.clone().map(of).sum::<f32>() / count;
    let distance = mean(&|sample| sample.distance);
    let damage = mean(&|sample| sample.damage);
    let variance = mean(&|sample| (sample.distance - distance) * (sample.distance - distance));
    let slope = mean(&|sample| (sample.distance - distance) * (sample.damage - damage)) / variance;
    let centre = damage - slope * distance;
    let radius = -centre / slope;
    (slope < 0.0 && centre <= MOST_DAMAGE && radius <= LARGEST_SPLASH).then(|| (centre.round(), radius.round()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    fn stock(id: u8) -> WeaponRules {
        *Rules::quake3().weapon(id).unwrap()
    }

    fn after_hits(id: u8, hits: &[f32]) -> f32 {
        let mut weapon = stock(id);
        let mut evidence = Evidence::default();
        hits.iter().for_each(|damage| evidence.hit(&mut weapon, *damage));
        weapon.damage
    }

    #[test]
    fn a_pellets_damage_is_told_from_its_multiples() {
        assert_eq!(after_hits(3, &[45.0, 105.0, 30.0, 75.0, 135.0, 15.0, 60.0]), 15.0);
        assert_eq!(after_hits(3, &[40.0, 110.0, 30.0, 70.0, 10.0, 90.0, 60.0]), 10.0);
    }

    #[test]
    fn a_point_less_is_noticed_in_a_weak_weapon() {
        assert_eq!(after_hits(2, &[6.0; 4]), 6.0);
    }

    #[test]
    fn erratic_damage_is_taken_at_its_median() {
        let hits: Vec<f32> = (1..=16).map(|step| 30.0 + 8.0 * step as f32).collect();
        assert_eq!(after_hits(2, &hits), 102.0);
    }

    #[test]
    fn splash_is_fitted_in_spite_of_a_stray_sample() {
        let mut weapon = stock(5);
        let mut evidence = Evidence::default();
        evidence.splash(&mut weapon, 50.0, 140.0);
        for distance in [20.0, 180.0, 100.0, 140.0, 40.0, 160.0, 10.0] {
            evidence.splash(&mut weapon, distance, 60.0 * (1.0 - distance / 200.0));
        }
        assert_eq!((weapon.splash_damage, weapon.splash_radius), (60.0, 200.0));
    }

    #[test]
    fn splash_that_hurts_nobody_is_given_up() {
        let mut weapon = stock(5);
        let mut evidence = Evidence::default();
        [20.0, 50.0, 30.0, 40.0].into_iter().for_each(|distance| evidence.splash(&mut weapon, distance, 0.0));
        assert_eq!((weapon.splash_damage, weapon.splash_radius), (0.0, 0.0));
    }

    #[test]
    fn a_wait_that_began_within_the_frame_fits_the_rate() {
        let mut weapon = stock(5);
        let mut evidence = Evidence::default();
        [800, 760, 790, 755, 770, 765].into_iter().for_each(|wait| evidence.wait(&mut weapon, wait, 50));
        assert_eq!(weapon.refire_ms, 800);
        (0..10).for_each(|_| evidence.wait(&mut weapon, 400, 50));
        assert_eq!(weapon.refire_ms, 400);
    }
}
