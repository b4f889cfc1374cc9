//! What each kind of item is worth to a bot now, in points of score.
//!
//! A player's strength is the damage that it can take times the damage that it deals a second. Between equals, a small
//! share more strength wins about three quarters of that share of a point from the next fight.

use crate::brain::accuracy::RANGES;
use crate::brain::atlas::SCARCE_MS;
use crate::brain::tactics::Situation;
use crate::brain::weapons::{RANGE_SHARES, shots_left};
use crate::math::seconds;
use crate::rules::{ItemEffect, ItemRules, MAX_WEAPONS, Powers, WeaponId};

const SCORE_PER_STRENGTH: f32 = 0.75;
const DAMAGE_POWERUP_WORTH: f32 = 1.6;
const POWERUP_WORTH: f32 = 0.6;
const HOLDABLE_WORTH: f32 = 0.25;
/// Ammunition for this many seconds of fire wins a fight, and for this many is plenty.
const ENOUGH_SECONDS: f32 = 3.0;
const PLENTY_SECONDS: f32 = 14.0;
/// The worth of plenty of ammunition, in reserve, for a weapon as good as the bot's best.
const RESERVE_WORTH: f32 = 0.3;
/// In a duel, keeping an item from the enemy is worth this many times what the item would do for a usual player: an
/// enemy that is kept down has less than usual, and gains more.
const DENIAL: f32 = 1.2;
/// In a team a mate may as well get it; and a weapon is also dropped by whoever dies with it.
const TEAM_DENIAL: f32 = 0.3;
const WEAPON_DENIAL: f32 = 0.1;

/// Close to the logarithm of the ratio, for the ratios that occur.
fn gain(before: f32, after: f32) -> f32 {
    SCORE_PER_STRENGTH * 2.0 * (after - before) / (after + before).max(1.0)
}

type ByRange = [f32; RANGES.len()];

fn overall(firepower: ByRange) -> f32 {
    firepower.iter().zip(RANGE_SHARES).map(|(damage, share)| damage * share).sum()
}

pub struct Appraiser<'a> {
    situation: &'a Situation<'a>,
    by_weapon: [ByRange; MAX_WEAPONS],
    /// Seconds of fire.
    stocks: [f32; MAX_WEAPONS],
    /// The damage a second of the best that the bot can fire.
    pub best: ByRange,
}

impl<'a> Appraiser<'a> {
    pub fn new(situation: &'a Situation) -> Self {
        let Situation { atlas, beliefs, skill, arsenal, .. } = *situation;
        let mut this =
            Self { situation, by_weapon: Default::default(), stocks: Default::default(), best: Default::default() };
        for (id, weapon) in atlas.rules().all_weapons() {
            let at = usize::from(id);
            this.by_weapon[at] = arsenal.firepower(atlas, (id, weapon)).map(|damage| damage * skill.liking(id));
            if beliefs.own.owns(id) {
                this.stocks[at] = shots_left(&beliefs.own, id, weapon) * seconds(weapon.refire_ms.max(1));
                this.best = this.best_with(id, this.stocks[at]);
            }
        }
        this
    }

    fn best_with(&self, id: WeaponId, stock: f32) -> ByRange {
        let supply = (stock / ENOUGH_SECONDS).min(1.0).sqrt();
        std::array::from_fn(|band| self.best[band].max(self.by_weapon[usize::from(id)][band] * supply))
    }

    fn armament(&self, id: WeaponId, ammo: i32) -> f32 {
        let Some(weapon) = self.situation.atlas.rules().weapon(id) else { return 0.0 };
        let (had, now) = (self.stocks[usize::from(id)], overall(self.best));
        let shots = if weapon.ammo_per_shot > 0 { (ammo / weapon.ammo_per_shot) as f32 } else { 1e6 };
        let stock = had + shots * seconds(weapon.refire_ms.max(1));
        let reserve = |stock: f32| (stock / PLENTY_SECONDS).min(1.0).sqrt();
        let merit = (overall(self.by_weapon[usize::from(id)]) / now.max(1.0)).min(1.0);
        gain(now, overall(self.best_with(id, stock))) + RESERVE_WORTH * merit * merit * (reserve(stock) - reserve(had))
    }

    /// Of health and armour. Armour beyond what health can use, and whatever drains away, count for less.
    fn protection(&self, health: i32, armor: i32, amount: i32) -> f32 {
        let Situation { atlas, beliefs, .. } = *self.situation;
        let (vitals, own) = (&atlas.rules().vitals, &beliefs.own);
        let full = vitals.full_health as f32;
        let lasting = |points: i32| points as f32 - 0.2 * (points as f32 - full).max(0.0);
        let stack = |health: i32, armor: i32| {
            vitals.stack(lasting(health), lasting(armor)).midpoint(lasting(health) + lasting(armor))
        };
        let rivals = atlas.scoreboard.opponents(atlas.rules().mode.teams.then_some(own.team)).max(1) as f32;
        let denial = if atlas.rules().mode.teams { TEAM_DENIAL } else { DENIAL / rivals.sqrt() }
            * gain(1.5 * full, 1.5 * full + amount as f32);
        (gain(stack(own.health, own.armor), stack(health, armor)) + denial) * self.situation.skill.prudence
    }

    /// What a scarce weapon would do for an enemy who has only the weakest.
    fn weapon_denial(&self, id: WeaponId) -> f32 {
        let weakest = self
            .by_weapon
            .iter()
            .map(|weapon| overall(*weapon))
            .filter(|worth| *worth > 0.0)
            .fold(f32::INFINITY, f32::min);
        let own = overall(self.by_weapon[usize::from(id)]);
        WEAPON_DENIAL * self.situation.skill.prudence * gain(weakest.min(own), own)
    }

    pub fn worth(&self, item: &ItemRules) -> f32 {
        let own = &self.situation.beliefs.own;
        match item.effect {
            ItemEffect::Health { amount, limit } if own.health < limit => {
                let for_anyone = limit > self.situation.atlas.rules().vitals.full_health;
                self.protection(limit.min(own.health + amount), own.armor, if for_anyone { amount } else { 0 })
            }
            ItemEffect::Armor { amount, limit } if own.armor < limit => {
                self.protection(own.health, limit.min(own.armor + amount), amount)
            }
            ItemEffect::Weapon { weapon, ammo } if self.situation.atlas.class(own.class).weapons >> weapon & 1 != 0 => {
                self.armament(weapon, ammo)
                    + if item.respawn_ms >= SCARCE_MS { self.weapon_denial(weapon) } else { 0.0 }
            }
            ItemEffect::Ammo { weapon, amount } if own.owns(weapon) => self.armament(weapon, amount),
            // Paths are for walkers, and flight would only get in their way.
            ItemEffect::Powerup { powers, .. } if powers.contains(Powers::FLIGHT) => 0.0,
            ItemEffect::Powerup { powers, .. } if powers.contains(Powers::DAMAGE) => DAMAGE_POWERUP_WORTH,
            ItemEffect::Powerup { .. } => POWERUP_WORTH,
            ItemEffect::Holdable { .. } if own.holdable.is_none() => HOLDABLE_WORTH,
            _ => 0.0,
        }
    }
}
