//! One bot's running record of what its shots do, by weapon, range and pitch.

use super::skill::Skill;
use crate::frame::{Accuracy, Slope};
use crate::math::{Vec3, seconds};
use crate::rules::{MAX_WEAPONS, Rules, WeaponId, WeaponRules};

/// The middle of each band of range, in units. A band ends halfway to the next.
pub const RANGES: [f32; 5] = [110.0, 250.0, 450.0, 680.0, 1150.0];
const SLOPES: [Slope; 3] = [Slope::Down, Slope::Level, Slope::Up];
/// A shot that rises or falls by less than this share of its length is level.
const LEVEL_WITHIN: f32 = 0.2;
/// The first guess is trusted as much as this many seconds of firing, and the record spans about this many.
const PRIOR_SECONDS: f32 = 12.0;
const MEMORY_SECONDS: f32 = 90.0;

/// The kind of shot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    pub range: usize,
    slope: usize,
}

impl Band {
    pub fn of(offset: Vec3) -> Self {
        let length = offset.length();
        let slope = usize::from(offset.z > -LEVEL_WITHIN * length) + usize::from(offset.z > LEVEL_WITHIN * length);
        Self { range: RANGES.windows(2).filter(|pair| length > pair[0].midpoint(pair[1])).count(), slope }
    }

    pub const fn level(range: usize) -> Self {
        Self { range, slope: 1 }
    }
}

/// Sums that fade, and that start as if the first guess had been borne out.
#[derive(Clone, Copy, Debug, Default)]
struct Running {
    damage: f32,
    weight: f32,
}

#[derive(Clone, Debug)]
pub struct Record {
    running: [[[Running; SLOPES.len()]; RANGES.len()]; MAX_WEAPONS],
    /// Shots and hits in all.
    counts: [[[(u32, u32); SLOPES.len()]; RANGES.len()]; MAX_WEAPONS],
    /// The kind of each weapon's last aimed shot, which a hit is put down to.
    last: [Option<Band>; MAX_WEAPONS],
}

/// The damage that a shot does on average, worked out from the weapon's numbers alone.
fn first_guess(rules: &Rules, skill: &Skill, weapon: &WeaponRules, range: f32, slope: Slope) -> f32 {
    let (run_speed, half_width) = (rules.movement.run_speed, rules.movement.hull.max.x);
    let flight = if weapon.is_hitscan() { 0.0 } else { range / weapon.speed };
    // How far a dodging target strays from where it is expected, and how far the shot strays from the aim.
    let dodge = run_speed
        * (skill.mistiming_with(weapon).midpoint(skill.mistiming)
            + 0.15 * seconds(skill.tracking_lag_ms)
            + 0.3 * flight);
    let stray = range * (skill.tremor + 0.75 * weapon.spread).to_radians();
    let miss = (dodge * dodge + stray * stray).sqrt() * if weapon.gravity > 0.0 { 2.5 } else { 1.0 };
    let within = |radius: f32| radius / (radius * radius + 1.6 * miss * miss).sqrt();
    let direct = within(1.2 * half_width) * within(4.0 * half_width);
    // Splash needs a floor that the shooter can see.
    let floor = match slope {
        Slope::Down => 0.6,
        Slope::Level => 0.5,
        Slope::Up => 0.15,
    };
    direct * weapon.full_damage() + (1.0 - direct) * floor * weapon.splash_damage * within(0.6 * weapon.splash_radius)
}

impl Record {
    pub fn new(rules: &Rules, skill: &Skill) -> Self {
        let mut record = Self { running: Default::default(), counts: Default::default(), last: Default::default() };
        for (id, weapon) in rules.all_weapons() {
            let weight = PRIOR_SECONDS / seconds(weapon.refire_ms.max(1));
            record.running[usize::from(id)] = RANGES.map(|range| {
                SLOPES.map(|slope| Running { damage: weight * first_guess(rules, skill, weapon, range, slope), weight })
            });
        }
        record
    }

    /// `band` is `None` for a shot that was not aimed at anyone.
    pub fn note_shot(&mut self, id: WeaponId, weapon: &WeaponRules, band: Option<Band>) {
        self.last[usize::from(id)] = band;
        let Some(Band { range, slope }) = band else { return };
        let keep = (1.0 - seconds(weapon.refire_ms) / MEMORY_SECONDS).max(0.5);
        let running = &mut self.running[usize::from(id)][range][slope];
        *running = Running { damage: running.damage * keep, weight: running.weight * keep + 1.0 };
        let (shots, _) = &mut self.counts[usize::from(id)][range][slope];
        *shots = shots.saturating_add(1);
    }

    pub fn note_hit(&mut self, id: WeaponId, damage: f32) {
        let Some(Band { range, slope }) = self.last[usize::from(id)] else { return };
        self.running[usize::from(id)][range][slope].damage += damage;
        let (shots, hits) = &mut self.counts[usize::from(id)][range][slope];
        *hits = hits.saturating_add(1).min(*shots);
    }

    /// Of one shot.
    pub fn expected_damage(&self, id: WeaponId, band: Band) -> f32 {
        let running = self.running[usize::from(id)][band.range][band.slope];
        running.damage / running.weight.max(1e-3)
    }

    /// A row for each kind of shot that has been fired.
    pub fn rows(&self) -> impl Iterator<Item = Accuracy> {
        let bands = || (0..RANGES.len()).flat_map(|range| (0..SLOPES.len()).map(move |slope| Band { range, slope }));
        let all = (0..MAX_WEAPONS as WeaponId).flat_map(move |weapon| bands().map(move |band| (weapon, band)));
        all.filter_map(|(weapon, band)| {
            let (shots, hits) = self.counts[usize::from(weapon)][band.range][band.slope];
            let (range, slope, damage) = (RANGES[band.range], SLOPES[band.slope], self.expected_damage(weapon, band));
            (shots > 0).then_some(Accuracy { weapon, range, slope, shots, hits, expected_damage: damage })
        })
    }
}
