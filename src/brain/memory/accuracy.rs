//! One bot's running record of what its shots do, by weapon, range and pitch.

use super::spread::Posture;
use crate::brain::skill::Skill;
use crate::brain::tuning::Tuning;
use crate::frame::{Accuracy, Slope};
use crate::math::{Vec3, seconds};
use crate::rules::{MAX_WEAPONS, Rules, WeaponId, WeaponRules};

/// The middle of each band of range, in units. A band ends halfway to the next.
pub const RANGES: [f32; 5] = [110.0, 250.0, 450.0, 680.0, 1150.0];
const SLOPES: [Slope; 3] = [Slope::Down, Slope::Level, Slope::Up];

/// A figure for each band of range.
pub type ByRange = [f32; RANGES.len()];

/// A kind of shot: its bands of range and of slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ShotBand {
    pub range: usize,
    slope: usize,
}

impl ShotBand {
    /// Indices into [`RANGES`].
    pub const NEAR: usize = 1;
    pub const MIDDLE: usize = 2;
    pub const FAR: usize = 3;

    pub fn of(tuning: &Tuning, offset: Vec3) -> Self {
        let length = offset.length();
        let slope = usize::from(offset.z > -tuning.accuracy.level_slope * length)
            + usize::from(offset.z > tuning.accuracy.level_slope * length);
        Self { range: RANGES.windows(2).filter(|pair| length > pair[0].midpoint(pair[1])).count(), slope }
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..RANGES.len()).flat_map(|range| (0..SLOPES.len()).map(move |slope| Self { range, slope }))
    }

    pub const fn level(range: usize) -> Self {
        Self { range, slope: 1 }
    }
}

/// Damage for each shot, as sums in which old shots fade. They start as if the first guess had been borne out.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct DecayingMean {
    damage: f32,
    weight: f32,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct AccuracyRecord {
    running: [[[DecayingMean; SLOPES.len()]; RANGES.len()]; MAX_WEAPONS],
    /// Shots and hits in all.
    counts: [[[(u32, u32); SLOPES.len()]; RANGES.len()]; MAX_WEAPONS],
    /// The kind of each weapon's last aimed shot, which a hit is put down to.
    last: [Option<ShotBand>; MAX_WEAPONS],
}

/// The damage that a shot does on average, worked out from the weapon's numbers alone.
fn first_guess(rules: &Rules, tuning: &Tuning, skill: &Skill, weapon: &WeaponRules, range: f32, slope: Slope) -> f32 {
    let guess = &tuning.accuracy;
    let run_speed = rules.movement.run_speed;
    let half_width = rules.movement.hull.max.x;
    let flight = if weapon.is_hitscan() { 0.0 } else { range / weapon.speed };
    // How far a dodging target strays from where it is expected, and how far the shot strays from the aim.
    let dodge = run_speed
        * (skill.mistiming_with(tuning, weapon).midpoint(skill.mistiming)
            + guess.dodge_per_lag * seconds(skill.tracking_lag_ms)
            + guess.dodge_per_flight * flight);
    let spread = Posture { bloom: 0.5 * weapon.handling.max_bloom, ..Posture::STEADY }.spread(weapon);
    let stray = range * (skill.tremor + guess.spread_error * spread).to_radians();
    let miss = (dodge * dodge + stray * stray).sqrt() * if weapon.gravity > 0.0 { guess.lob_error } else { 1.0 };
    let within = |radius: f32| radius / (radius * radius + guess.miss_falloff * miss * miss).sqrt();
    let direct = within(guess.target_half_width * half_width) * within(guess.target_half_height * half_width);
    // Splash needs a floor that the shooter can see.
    let floor = match slope {
        Slope::Down => guess.splash_down,
        Slope::Level => guess.splash_level,
        Slope::Up => guess.splash_up,
    };
    direct * weapon.full_damage() * weapon.handling.falloff_at(range)
        + (1.0 - direct) * floor * weapon.splash_damage * within(guess.splash_reach * weapon.splash_radius)
}

impl AccuracyRecord {
    /// Puts a first guess in place for every kind of shot that has not been fired yet.
    pub fn guess_untried(&mut self, rules: &Rules, tuning: &Tuning, skill: &Skill) {
        rules.all_weapons().for_each(|(id, _)| self.guess(rules, tuning, skill, id, false));
    }

    /// The same for one weapon, and with `tried_too` for all its kinds of shot. The counts stay.
    pub(crate) fn guess(&mut self, rules: &Rules, tuning: &Tuning, skill: &Skill, id: WeaponId, tried_too: bool) {
        let Some(weapon) = rules.weapon(id) else { return };
        let weight = tuning.accuracy.prior_seconds / seconds(weapon.refire_ms.max(1));
        for ShotBand { range, slope } in ShotBand::all() {
            if tried_too || self.counts[usize::from(id)][range][slope].0 == 0 {
                let damage = weight * first_guess(rules, tuning, skill, weapon, RANGES[range], SLOPES[slope]);
                self.running[usize::from(id)][range][slope] = DecayingMean { damage, weight };
            }
        }
    }

    /// `band` is `None` for a shot that was not aimed at anyone.
    pub fn note_shot(&mut self, tuning: &Tuning, id: WeaponId, weapon: &WeaponRules, band: Option<ShotBand>) {
        self.last[usize::from(id)] = band;
        let Some(ShotBand { range, slope }) = band else { return };
        let keep =
            (1.0 - seconds(weapon.refire_ms) / tuning.accuracy.memory_seconds).max(tuning.accuracy.least_retention);
        let running = &mut self.running[usize::from(id)][range][slope];
        *running = DecayingMean { damage: running.damage * keep, weight: running.weight * keep + 1.0 };
        let (shots, _) = &mut self.counts[usize::from(id)][range][slope];
        *shots = shots.saturating_add(1);
    }

    pub fn note_hit(&mut self, id: WeaponId, damage: f32) {
        let Some(ShotBand { range, slope }) = self.last[usize::from(id)] else { return };
        self.running[usize::from(id)][range][slope].damage += damage;
        let (shots, hits) = &mut self.counts[usize::from(id)][range][slope];
        *hits = hits.saturating_add(1).min(*shots);
    }

    /// Of one shot.
    pub fn expected_damage(&self, id: WeaponId, band: ShotBand) -> f32 {
        let running = self.running[usize::from(id)][band.range][band.slope];
        running.damage / running.weight.max(1e-3)
    }

    /// A row for each kind of shot that has been fired.
    pub fn rows(&self) -> impl Iterator<Item = Accuracy> {
        let all = (0..MAX_WEAPONS as WeaponId).flat_map(move |weapon| ShotBand::all().map(move |band| (weapon, band)));
        all.filter_map(|(weapon, band)| {
            let (shots, hits) = self.counts[usize::from(weapon)][band.range][band.slope];
            let range = RANGES[band.range];
            let slope = SLOPES[band.slope];
            let damage = self.expected_damage(weapon, band);
            (shots > 0).then_some(Accuracy { weapon, range, slope, shots, hits, expected_damage: damage })
        })
    }
}
