//! Chooses a weapon by the damage that this bot can expect from it, and the range at which to use it.

use super::accuracy::{Band, RANGES, Record};
use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact};
use super::skill::Skill;
use crate::frame::Player;
use crate::math::{Vec3, seconds};
use crate::rules::{Rules, WeaponId, WeaponRules};

/// The share of fighting that is done in each band of range.
pub const RANGE_SHARES: [f32; RANGES.len()] = [0.1, 0.3, 0.3, 0.18, 0.12];
/// How long an enemy tends to stay in view in each band. Far ones are only glimpsed, which favours one heavy shot.
const EXPOSURE_SECONDS: [f32; RANGES.len()] = [2.0, 2.0, 1.6, 1.1, 0.9];
/// A shot is poor if it promises less than this share of a near one.
const POOR_SHOT: f32 = 0.4;
/// Ammunition for less than this many seconds of fire is scarce.
const SCARCE_SECONDS: f32 = 6.0;
/// A point of damage to itself weighs as much as this many to the enemy.
const SELF_HARM: f32 = 1.5;

#[derive(Clone, Debug)]
pub struct Arsenal {
    wanted: Option<WeaponId>,
    pub record: Record,
    /// The kind of shot that was being aimed in the last frame.
    pub aimed: Option<Band>,
}

/// How many shots the player has for a weapon; endless ammunition counts as a great many.
pub fn shots_left(own: &Player, id: WeaponId, weapon: &WeaponRules) -> f32 {
    match own.ammo[usize::from(id)] {
        ammo if ammo < 0 || weapon.ammo_per_shot <= 0 => 1e6,
        ammo => (ammo / weapon.ammo_per_shot) as f32,
    }
}

pub fn loaded<'a>(rules: &'a Rules, own: &'a Player) -> impl Iterator<Item = (WeaponId, &'a WeaponRules)> {
    rules.all_weapons().filter(|(id, weapon)| own.owns(*id) && shots_left(own, *id, weapon) > 0.0)
}

/// The first shot costs no waiting, which favours slow and heavy weapons in a short fight.
fn shots_in(span: f32, weapon: &WeaponRules) -> f32 {
    if span > 0.0 { (span / seconds(weapon.refire_ms.max(1)) + 0.5).max(1.0) } else { 0.0 }
}

impl Arsenal {
    pub fn new(rules: &Rules, skill: &Skill) -> Self {
        Self { wanted: None, record: Record::new(rules, skill), aimed: None }
    }

    pub fn wanted(&self, own: &Player) -> WeaponId {
        // With `filter` the compiler tests the empty half of a `None` ahead of time, which Valgrind reports.
        let id = self.wanted.unwrap_or(own.weapon);
        if own.owns(id) { id } else { own.weapon }
    }

    pub fn learn(&mut self, atlas: &Atlas, beliefs: &Beliefs) {
        if let Some((id, weapon)) = beliefs.news.fired.and_then(|id| Some((id, atlas.rules().weapon(id)?))) {
            self.record.note_shot(id, weapon, self.aimed);
        }
        beliefs.news.hit.into_iter().for_each(|(id, damage)| self.record.note_hit(id, damage));
    }

    fn shot_worth(&self, atlas: &Atlas, (id, weapon): (WeaponId, &WeaponRules), band: Band, range: f32) -> f32 {
        let harm = SELF_HARM * atlas.rules().vitals.self_damage * weapon.splash_at(range - 2.0 * atlas.width());
        if range > weapon.range + 0.5 * atlas.width() {
            0.0
        } else {
            (self.record.expected_damage(id, band) - harm).max(0.0)
        }
    }

    /// Damage a second in each band of range.
    pub fn firepower(&self, atlas: &Atlas, weapon: (WeaponId, &WeaponRules)) -> [f32; RANGES.len()] {
        let rate = |band: usize| shots_in(EXPOSURE_SECONDS[band], weapon.1) / EXPOSURE_SECONDS[band];
        std::array::from_fn(|band| rate(band) * self.shot_worth(atlas, weapon, Band::level(band), RANGES[band]))
    }

    /// The last of the ammunition is kept for shots that are likely to tell.
    pub fn is_saving(&self, atlas: &Atlas, own: &Player) -> bool {
        let Some((weapon, band)) = atlas.rules().weapon(own.weapon).zip(self.aimed) else { return false };
        let scarce = shots_left(own, own.weapon, weapon) * seconds(weapon.refire_ms) < SCARCE_SECONDS;
        scarce
            && self.record.expected_damage(own.weapon, band)
                < POOR_SHOT * self.record.expected_damage(own.weapon, Band::level(1))
    }

    /// A thing that stands still is hit by nearly all, so only the rate of damage counts.
    pub fn choose_for_siege(&mut self, atlas: &Atlas, beliefs: &Beliefs, mark: Vec3) {
        let range = mark.distance(beliefs.own.body.origin);
        let rate = |weapon: &WeaponRules| {
            let on_target = (atlas.width() / (range * weapon.spread.to_radians()).max(1.0)).min(1.0);
            let usable = range < weapon.range && range > weapon.splash_radius;
            if usable { on_target * weapon.full_damage() / seconds(weapon.refire_ms.max(1)) } else { 0.0 }
        };
        self.wanted =
            loaded(atlas.rules(), &beliefs.own).max_by(|a, b| rate(a.1).total_cmp(&rate(b.1))).map(|(id, _)| id);
    }

    /// `foe` is where the enemy is, or is expected.
    pub fn choose(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        target: Option<&Contact>,
        foe: Option<Vec3>,
    ) {
        let (own, rules) = (&beliefs.own, atlas.rules());
        let offset = target.map(|target| target.position).or(foe).map(|foe| foe - own.body.origin);
        let (band, range) = offset.map_or((Band::level(2), RANGES[2]), |offset| (Band::of(offset), offset.length()));
        // A meeting at a corner is nearer than the enemy is now, and one in the open may be anywhere.
        let guessed = band.range.clamp(1, 3);
        let (band, range) = if target.is_some() { (band, range) } else { (Band::level(guessed), RANGES[guessed]) };
        let switching = seconds(rules.weapon_switch_ms) * if target.is_some() { 1.0 } else { 0.3 };
        let expected = |(id, weapon): (WeaponId, &WeaponRules)| {
            let span = EXPOSURE_SECONDS[band.range] - if id == self.wanted(own) { 0.0 } else { switching };
            let shots = shots_in(span.max(0.1), weapon).min(shots_left(own, id, weapon));
            // With nothing in reach, the longest weapon that is loaded is still the one to hold.
            (shots * self.shot_worth(atlas, (id, weapon), band, range) * skill.liking(id) + weapon.range * 1e-6, id)
        };
        self.wanted = loaded(rules, own).map(expected).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
    }
}
