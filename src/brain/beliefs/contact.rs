//! What a bot believes of one other player.

use super::LONG_AGO;
use super::habits::Habits;
use super::trail::Trail;
use crate::frame::{Player, PlayerId};
use crate::math::{Millis, Vec3, prefetch_one, seconds};
use crate::predict::History;
use crate::rules::{ItemEffect, Powers, VitalRules, WeaponId};

/// Out of sight and earshot, a player is taken to find this share of full health a second, in health and in armour.
const UNSEEN_GAIN: (f32, f32) = (0.04, 0.02);

/// In this order, what every frame reads lies together.
#[derive(Clone)]
#[repr(C)]
pub struct Contact {
    pub id: PlayerId,
    pub enemy: bool,
    pub class: u8,
    /// Where it was when last sensed; by ear, only roughly.
    pub position: Vec3,
    pub velocity: Vec3,
    /// Both are long ago once it has died.
    pub sensed_at: Millis,
    pub seen_at: Millis,
    /// When the bot first knows of it at all, and when it can act on the present sighting.
    pub known_at: Millis,
    pub noticed_at: Millis,
    pub died_at: Millis,
    pub hurt_me_at: Millis,
    pub weapon: WeaponId,
    pub powers: Powers,
    /// Guesses, from what was seen and heard.
    pub health: f32,
    pub armor: f32,
    pub habits: Habits,
    /// Only what was seen.
    pub history: History,
    pub trail: Trail,
}

impl Contact {
    pub fn new(id: PlayerId, enemy: bool, position: Vec3, vitals: &VitalRules) -> Self {
        Self {
            id,
            enemy,
            class: 0,
            position,
            velocity: Vec3::ZERO,
            sensed_at: LONG_AGO,
            seen_at: LONG_AGO,
            known_at: Millis::MAX,
            noticed_at: Millis::MAX,
            died_at: LONG_AGO,
            hurt_me_at: LONG_AGO,
            weapon: 0,
            powers: Powers::empty(),
            health: vitals.spawn_health as f32,
            armor: 0.0,
            habits: Habits::default(),
            trail: Trail::default(),
            history: History::default(),
        }
    }

    pub fn prefetch(&self) {
        prefetch_one(&self.id);
        prefetch_one(&self.died_at);
        prefetch_one(&self.history);
    }

    /// In view, and for long enough to react.
    pub fn is_noticed(&self, now: Millis) -> bool {
        self.seen_at == now && now >= self.noticed_at
    }

    /// It is close, and has just landed a hit.
    pub fn is_pressing(&self, now: Millis, victim: &Player) -> bool {
        now - self.hurt_me_at < 1000 && self.position.distance(victim.body.origin) < 400.0
    }

    /// When there was last any news of it.
    pub fn heard_of_at(&self) -> Millis {
        self.sensed_at.max(self.died_at)
    }

    /// As [`Self::new`], without writing the whole history afresh.
    pub fn become_stranger(&mut self, id: PlayerId, enemy: bool, position: Vec3, vitals: &VitalRules) {
        self.bury(LONG_AGO, vitals);
        (self.id, self.enemy, self.position, self.class, self.habits) = (id, enemy, position, 0, Habits::default());
    }

    /// All is forgotten but the way that it plays.
    pub fn bury(&mut self, now: Millis, vitals: &VitalRules) {
        (self.died_at, self.sensed_at, self.seen_at, self.hurt_me_at) = (now, LONG_AGO, LONG_AGO, LONG_AGO);
        (self.known_at, self.noticed_at, self.velocity) = (Millis::MAX, Millis::MAX, Vec3::ZERO);
        (self.weapon, self.powers, self.health, self.armor) = (0, Powers::empty(), vitals.spawn_health as f32, 0.0);
        self.trail = Trail::default();
        self.history.clear();
    }

    /// Notes that it has been sensed now, and allows for what it will have found meanwhile.
    pub fn sense(&mut self, now: Millis, vitals: &VitalRules) {
        (self.health, self.armor) = self.vitals(now, vitals);
        self.sensed_at = now;
    }

    /// Its likely health and armour by now.
    pub fn vitals(&self, now: Millis, vitals: &VitalRules) -> (f32, f32) {
        const GRACE_SECONDS: f32 = 2.0;
        let (away, full) = ((seconds(now - self.heard_of_at()) - GRACE_SECONDS).max(0.0), vitals.full_health as f32);
        let drift = |from: f32, usual: f32, gain: f32| match from > usual {
            true => (from - away).max(usual),
            false => (from + away * gain * full).min(usual),
        };
        (drift(self.health, full, UNSEEN_GAIN.0), drift(self.armor, 0.5 * full, UNSEEN_GAIN.1))
    }

    /// The damage that it would take to kill.
    pub fn stack(&self, now: Millis, vitals: &VitalRules) -> f32 {
        let (health, armor) = self.vitals(now, vitals);
        vitals.stack(health, armor)
    }

    /// It is still alive, so it has something left.
    pub fn suffer(&mut self, damage: f32, vitals: &VitalRules) {
        let absorbed = (damage * vitals.armor_protection).min(self.armor);
        self.armor -= absorbed;
        self.health = (self.health - damage + absorbed).max(0.1 * vitals.full_health as f32);
    }

    /// A cry tells health to the nearest quarter.
    pub fn cry(&mut self, health: i32, vitals: &VitalRules) {
        let quarter = vitals.full_health as f32 / 4.0;
        let least = libm::floorf(health as f32 / quarter).clamp(0.0, 3.0) * quarter;
        let most = if least < 2.5 * quarter { least + quarter } else { f32::INFINITY };
        self.health = self.health.clamp(least + 0.2 * quarter, most - 0.2 * quarter);
    }

    pub fn pick_up(&mut self, effect: ItemEffect) {
        let raised = |had: f32, amount: i32, limit: i32| (had + amount as f32).min(had.max(limit as f32));
        match effect {
            ItemEffect::Health { amount, limit } => self.health = raised(self.health, amount, limit),
            ItemEffect::Armor { amount, limit } => self.armor = raised(self.armor, amount, limit),
            ItemEffect::Powerup { powers, .. } => self.powers |= powers,
            _ => {}
        }
    }
}
