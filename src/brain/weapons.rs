//! Chooses a weapon by the damage that this bot can expect from it, going by how its shots have fared.

use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact};
use super::skill::Skill;
use crate::frame::Player;
use crate::math::seconds;
use crate::rules::{MAX_WEAPONS, WeaponId, WeaponRules};

/// Where each band of range but the last ends, in units.
const BAND_ENDS: [f32; 3] = [250.0, 550.0, 1000.0];
/// The ranges that fights happen at, each with its share.
const USUAL_RANGES: [(f32, f32); 3] = [(200.0, 0.3), (450.0, 0.45), (900.0, 0.25)];
/// A bot trusts its first guess at a weapon as much as this many seconds of firing it.
const PRIOR_SECONDS: f32 = 15.0;
/// The seconds of a fight that a choice of weapon is made for.
const FIGHT_SECONDS: f32 = 2.0;

/// Shots that hit, and shots fired.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    hits: f32,
    shots: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Arsenal {
    wanted: Option<WeaponId>,
    records: [[Record; BAND_ENDS.len() + 1]; MAX_WEAPONS],
    /// The band that the target was in on the last frame, and the weapon and band of the last aimed shot.
    aimed_band: Option<usize>,
    last_shot: Option<(WeaponId, usize)>,
}

fn band(range: f32) -> usize {
    BAND_ENDS.iter().filter(|end| range > **end).count()
}

/// How many shots the player has for a weapon; endless ammunition counts as a great many.
pub fn shots_left(own: &Player, id: WeaponId, weapon: &WeaponRules) -> f32 {
    match own.ammo[usize::from(id)] {
        ammo if ammo < 0 || weapon.ammo_per_shot <= 0 => 1e6,
        ammo => (ammo / weapon.ammo_per_shot) as f32,
    }
}

/// The share of its full damage that a shot does on average, worked out from the weapon's numbers alone.
fn first_guess(atlas: &Atlas, skill: &Skill, weapon: &WeaponRules, range: f32) -> f32 {
    let (run_speed, half_width) = (atlas.movement().run_speed, 0.5 * atlas.width());
    let flight = if weapon.is_hitscan() { 0.0 } else { range / weapon.speed };
    // How far a dodging target strays from where it is expected, and how far the shot strays from the aim.
    let dodge = run_speed * (0.5 * seconds(skill.tracking_lag_ms) + 0.3 * flight);
    let stray = range * (skill.aim_wander + 0.55 * weapon.spread).to_radians();
    let miss = (dodge * dodge + stray * stray).sqrt() * if weapon.gravity > 0.0 { 2.5 } else { 1.0 };
    let within = |radius: f32| radius / (radius * radius + 1.6 * miss * miss).sqrt();
    let direct = within(half_width) * within(3.0 * half_width);
    let splash = 0.4 * weapon.splash_damage / weapon.full_damage().max(1.0) * within(0.6 * weapon.splash_radius);
    (direct + (1.0 - direct) * splash).min(1.0)
}

impl Arsenal {
    pub fn wanted(&self, own: &Player) -> WeaponId {
        self.wanted.filter(|id| own.owns(*id)).unwrap_or(own.weapon)
    }

    pub fn note_range(&mut self, range: Option<f32>) {
        self.aimed_band = range.map(band);
    }

    pub fn learn(&mut self, beliefs: &Beliefs) {
        if let Some(weapon) = beliefs.news.fired {
            self.last_shot = self.aimed_band.map(|band| (weapon, band));
        }
        if let Some((weapon, band)) = self.last_shot {
            let record = &mut self.records[usize::from(weapon)][band];
            record.shots += f32::from(u8::from(beliefs.news.fired.is_some()));
            record.hits = (record.hits + f32::from(u8::from(beliefs.news.hit))).min(record.shots);
        }
    }

    /// The damage to expect from one shot.
    fn shot_damage(&self, atlas: &Atlas, skill: &Skill, id: WeaponId, weapon: &WeaponRules, range: f32) -> f32 {
        if range > weapon.range {
            return 0.0;
        }
        let guess = first_guess(atlas, skill, weapon, range);
        // A hit by pellets or by splash does only part of the full damage.
        let yield_of_hit = if weapon.pellets > 1 {
            guess.sqrt()
        } else if weapon.splash_radius > 2.0 * atlas.width() {
            0.6
        } else {
            1.0
        };
        let (record, trust) =
            (self.records[usize::from(id)][band(range)], PRIOR_SECONDS / seconds(weapon.refire_ms.max(1)));
        let share = (guess * trust + record.hits * yield_of_hit) / (trust + record.shots);
        share * weapon.full_damage() - 0.7 * weapon.splash_at(range - atlas.width())
    }

    /// Damage a second over the ranges that fights happen at.
    pub fn worth(&self, atlas: &Atlas, skill: &Skill, id: WeaponId, weapon: &WeaponRules) -> f32 {
        let per_shot: f32 =
            USUAL_RANGES.iter().map(|(range, share)| share * self.shot_damage(atlas, skill, id, weapon, *range)).sum();
        per_shot * (1.0 / seconds(weapon.refire_ms.max(1)) + 0.5 / FIGHT_SECONDS)
    }

    /// The worth of the best weapon that the bot can fire.
    pub fn firepower(&self, atlas: &Atlas, skill: &Skill, own: &Player) -> f32 {
        let loaded =
            atlas.rules().all_weapons().filter(|(id, weapon)| own.owns(*id) && shots_left(own, *id, weapon) > 0.0);
        loaded.map(|(id, weapon)| self.worth(atlas, skill, id, weapon)).fold(0.0, f32::max)
    }

    pub fn choose(&mut self, atlas: &Atlas, beliefs: &Beliefs, skill: &Skill, target: Option<&Contact>) {
        let (own, rules) = (&beliefs.own, atlas.rules());
        let foe = target.or_else(|| {
            beliefs
                .enemies(atlas.now)
                .filter(|enemy| atlas.now - enemy.sensed_at < 3000)
                .max_by_key(|enemy| enemy.sensed_at)
        });
        let range = foe.map_or(USUAL_RANGES[1].0, |foe| foe.position.distance(own.body.origin));
        let range = if target.is_some() { range } else { range.clamp(USUAL_RANGES[0].0, BAND_ENDS[1]) };
        let expected = |(id, weapon): (WeaponId, &WeaponRules)| {
            let switching = if target.is_some() { seconds(rules.weapon_switch_ms) } else { 0.1 };
            let time = FIGHT_SECONDS - if id == self.wanted(own) { 0.0 } else { switching };
            let shots = (time / seconds(weapon.refire_ms.max(1)) + 0.5).min(shots_left(own, id, weapon));
            // With nothing in reach, the longest weapon that is loaded is still the one to hold.
            (shots * self.shot_damage(atlas, skill, id, weapon, range) + shots.min(1.0) * weapon.range * 1e-6, id)
        };
        let owned = rules.all_weapons().filter(|(id, weapon)| own.owns(*id) && shots_left(own, *id, weapon) > 0.0);
        self.wanted = owned.map(expected).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
    }
}
