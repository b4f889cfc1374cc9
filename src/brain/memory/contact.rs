//! What a bot believes of one other player.

use super::habits::Habits;
use super::particle_filter::ParticleFilter;
use crate::brain::context::BotContext;
use crate::brain::knowledge::Knowledge;
use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::frame::{FirePolicy, PlayerId};
use crate::math::{Millis, Vec3, lerp, prefetch_one, seconds};
use crate::predict::History;
use crate::rules::{ItemEffect, Powers, Relation, VitalRules, WeaponId};

/// The fields that every frame reads come first, to share cache lines.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[repr(C)]
pub struct Contact {
    pub id: PlayerId,
    pub enemy: bool,
    /// Between their teams, as of the last frame. A forced target is an enemy whatever this is.
    pub relation: Relation,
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
    /// How much of the level's armour and major health it has lately been free to take, from 0 to 1.
    pub armor_supply: f32,
    /// How much of its shield was gone after the bot last hit it, and when that was.
    shield_lost: f32,
    hit_at: Millis,
    pub habits: Habits,
    /// Only what was seen.
    pub history: History,
    /// Where it may be, while it is out of sight.
    pub particles: ParticleFilter,
}

impl Contact {
    pub fn new(ctx: &BotContext, id: PlayerId, enemy: bool, position: Vec3) -> Self {
        Self {
            id,
            enemy,
            relation: Relation::default(),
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
            health: ctx.rules().vitals.spawn_health as f32,
            armor: ctx.rules().vitals.spawn_armor as f32,
            armor_supply: 0.5,
            shield_lost: 0.0,
            hit_at: LONG_AGO,
            habits: Habits::new(ctx.tuning),
            particles: ParticleFilter::default(),
            history: History::default(),
        }
    }

    pub fn prefetch(&self) {
        prefetch_one(&self.id);
        prefetch_one(&self.died_at);
        prefetch_one(&self.history);
    }

    /// Where its eyes would be if it stood.
    pub fn eye(&self, ctx: &BotContext) -> Vec3 {
        self.position + Vec3::Z * ctx.class(self.class).movement.eye_height
    }

    /// In view, and for long enough to react.
    pub fn is_noticed(&self, now: Millis) -> bool {
        self.seen_at == now && now >= self.noticed_at
    }

    /// Whether the host's settings let the bot make this enemy its target. One that holds its fire does so only to get away.
    pub fn is_fair_game(&self, ctx: &BotContext) -> bool {
        let is_forced = ctx.forced_target == Some(self.id);
        let has_provoked = || ctx.now - self.hurt_me_at < ctx.tuning.control.provoked_ms;
        match ctx.control.fire {
            _ if ctx.control.is_manual => is_forced,
            FirePolicy::AtWill => true,
            FirePolicy::Return => is_forced || has_provoked(),
            FirePolicy::Hold => has_provoked() && !ctx.control.never_retreats,
        }
    }

    /// When there was last any news of it.
    pub fn heard_of_at(&self) -> Millis {
        self.sensed_at.max(self.died_at)
    }

    /// It has died, and has not been sensed since.
    pub fn has_died_since_sensed(&self) -> bool {
        self.died_at > self.sensed_at
    }

    /// As [`Self::new`], without writing the whole history afresh.
    pub fn reuse_for(&mut self, ctx: &BotContext, id: PlayerId, enemy: bool, position: Vec3) {
        self.note_death(LONG_AGO, &ctx.rules().vitals);
        self.id = id;
        self.enemy = enemy;
        self.position = position;
        self.class = 0;
        self.habits = Habits::new(ctx.tuning);
    }

    /// All is forgotten but the way that it plays.
    pub fn note_death(&mut self, now: Millis, vitals: &VitalRules) {
        self.died_at = now;
        self.sensed_at = LONG_AGO;
        self.seen_at = LONG_AGO;
        self.hurt_me_at = LONG_AGO;
        self.known_at = Millis::MAX;
        self.noticed_at = Millis::MAX;
        self.velocity = Vec3::ZERO;
        self.weapon = 0;
        self.powers = Powers::empty();
        self.health = vitals.spawn_health as f32;
        self.armor = vitals.spawn_armor as f32;
        self.shield_lost = 0.0;
        self.hit_at = LONG_AGO;
        self.particles = ParticleFilter::default();
        self.history.clear();
    }

    /// Notes that it was sensed at this time, and allows for what it will have found meanwhile.
    pub fn sense(&mut self, ctx: &BotContext, at: Millis) {
        (self.health, self.armor) = self.vitals(ctx.tuning, at, ctx.knowledge);
        self.sensed_at = at;
    }

    /// Its likely health and armour by now.
    pub fn vitals(&self, tuning: &Tuning, now: Millis, knowledge: &Knowledge) -> (f32, f32) {
        let vitals = &knowledge.rules.vitals;
        let tuning = &tuning.enemy_health;
        let away = (seconds(now - self.heard_of_at()) - tuning.grace_seconds).max(0.0);
        let is_tough = self.powers.contains(Powers::TOUGHNESS);
        let full = vitals.full_health as f32 * if is_tough { 2.0 } else { 1.0 };
        let drift = |from: f32, usual: f32, gain: f32| match from > usual {
            true => (from - away).max(usual),
            false => (from + away * gain * full).min(usual),
        };
        let found = if knowledge.has_health || is_tough { tuning.health_gain } else { 0.0 };
        let health = if vitals.regeneration_delay_ms == 0 {
            drift(self.health, full, found + vitals.regeneration / full)
        } else {
            let healing = now - self.heard_of_at().max(self.hit_at + vitals.regeneration_delay_ms);
            let health = drift(self.health, full, found);
            (health + vitals.regeneration * seconds(healing.max(0))).min(full.max(health))
        };
        let armor = match knowledge.has_armor {
            _ if self.powers.contains(Powers::NO_ARMOR) => 0.0,
            true => {
                let plenty = lerp(1.0, 2.0 * self.armor_supply, tuning.supply_weight);
                drift(
                    self.armor,
                    (plenty * tuning.usual_armor * full).max(self.armor.min(full)),
                    plenty * tuning.armor_gain,
                )
            }
            false => drift(self.armor, full, 0.0),
        };
        (health, armor)
    }

    /// The damage that it would take to kill.
    pub fn stack(&self, ctx: &BotContext) -> f32 {
        let vitals = &ctx.rules().vitals;
        let (health, armor) = self.vitals(ctx.tuning, ctx.now, ctx.knowledge);
        vitals.stack(health, armor) + self.shield(vitals, ctx.now)
    }

    fn shield(&self, vitals: &VitalRules, now: Millis) -> f32 {
        let recharged = vitals.shield_recharge * seconds((now - self.hit_at - vitals.shield_delay_ms).max(0));
        vitals.shield as f32 - (self.shield_lost - recharged).max(0.0)
    }

    /// For a hit that it survived, so it has something left.
    pub fn take_damage(&mut self, ctx: &BotContext, damage: f32) {
        let vitals = &ctx.rules().vitals;
        let shield = self.shield(vitals, ctx.now);
        self.shield_lost = vitals.shield as f32 - (shield - damage).max(0.0);
        self.hit_at = ctx.now;
        let damage = (damage - shield).max(0.0);
        let absorbed = (damage * vitals.armor_protection).min(self.armor);
        self.armor -= absorbed;
        self.health =
            (self.health - damage + absorbed).max(ctx.tuning.enemy_health.least_health * vitals.full_health as f32);
    }

    /// A cry of pain tells which quarter of full health is left. The top one has no upper end.
    pub fn hear_pain(&mut self, tuning: &Tuning, health: i32, vitals: &VitalRules) {
        let quarter = vitals.full_health as f32 / 4.0;
        let least = libm::floorf(health as f32 / quarter).clamp(0.0, 3.0) * quarter;
        let most = if least < 2.5 * quarter { least + quarter } else { f32::INFINITY };
        let margin = tuning.enemy_health.cry_margin * quarter;
        self.health = self.health.clamp(least + margin, most - margin);
    }

    pub fn pick_up(&mut self, effect: ItemEffect) {
        let raised = |had: f32, amount: i32, limit: i32| (had + amount as f32).min(had.max(limit as f32));
        match effect {
            ItemEffect::Health { amount, limit } => self.health = raised(self.health, amount, limit),
            ItemEffect::Armor { amount, limit } => self.armor = raised(self.armor, amount, limit),
            ItemEffect::Powerup { powers, .. } | ItemEffect::Rune { powers } => self.powers |= powers,
            _ => {}
        }
    }
}
