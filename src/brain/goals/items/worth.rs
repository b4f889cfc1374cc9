//! What each kind of item is worth to a bot now, in points of score.
//!
//! A player's strength is the damage that it can take times the damage that it deals a second. Between equals, a small
//! share more strength wins a like share of a point from the next fight.

use crate::brain::context::BotContext;
use crate::brain::goals::situation::Situation;
use crate::brain::knowledge::Knowledge;
use crate::brain::memory::{ByRange, ENDLESS_SHOTS, firepower, shots_left};
use crate::brain::tuning::Tuning;
use crate::frame::Player;
use crate::math::seconds;
use crate::rules::{ItemEffect, ItemKind, ItemRules, MAX_WEAPONS, Powers, WeaponId};

/// The result of the last appraisal.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemValues {
    /// By kind.
    worths: Vec<f32>,
    /// The damage a second of the best weapon that the bot can fire.
    pub firepower: ByRange,
}

impl ItemValues {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self { worths: vec![0.0; knowledge.rules.items.len()], firepower: ByRange::default() }
    }

    pub fn worth(&self, kind: ItemKind) -> f32 {
        self.worths[usize::from(kind)]
    }

    pub fn appraise(&mut self, situation: &Situation) {
        let appraiser = Appraiser::new(situation);
        self.firepower = appraiser.best;
        for (worth, item) in self.worths.iter_mut().zip(&situation.ctx.rules().items) {
            *worth = appraiser.worth(item);
        }
    }
}

pub fn has_rune(ctx: &BotContext, player: &Player) -> bool {
    let mut effects = ctx.rules().items.iter().map(|item| item.effect);
    effects.any(|effect| matches!(effect, ItemEffect::Rune { powers } if player.powers.contains(powers)))
}

struct Appraiser<'a> {
    situation: &'a Situation<'a>,
    by_weapon: [ByRange; MAX_WEAPONS],
    /// By weapon: its ammunition, in seconds of fire.
    stocks: [f32; MAX_WEAPONS],
    /// The damage a second of the best that the bot can fire.
    best: ByRange,
}

impl<'a> Appraiser<'a> {
    fn new(situation: &'a Situation) -> Self {
        let Situation { ctx, beliefs, skill, accuracy, .. } = *situation;
        let mut this =
            Self { situation, by_weapon: Default::default(), stocks: Default::default(), best: Default::default() };
        for (id, weapon) in ctx.rules().all_weapons() {
            let at = usize::from(id);
            this.by_weapon[at] =
                firepower(ctx, accuracy, (id, weapon)).map(|damage| damage * skill.liking(ctx.tuning, id));
            if beliefs.own.owns(id) {
                this.stocks[at] = shots_left(&beliefs.own, id, weapon) * seconds(weapon.refire_ms.max(1));
                this.best = this.best_with(id, this.stocks[at]);
            }
        }
        this
    }

    fn tuning(&self) -> &Tuning {
        self.situation.ctx.tuning
    }

    /// What a change of strength is worth. It is close to the logarithm of their ratio, for the ratios that occur.
    fn gain(&self, before: f32, after: f32) -> f32 {
        let ctx = self.situation.ctx;
        let tuning = &ctx.tuning.item_worth;
        let worth = if ctx.is_crowded() && ctx.rules().mode.teams { tuning.team_strength } else { tuning.strength };
        worth * 2.0 * (after - before) / (after + before).max(1.0)
    }

    /// The bot's firepower if it also had this weapon, with `stock` seconds of fire.
    fn best_with(&self, id: WeaponId, stock: f32) -> ByRange {
        let supply = (stock / self.tuning().item_worth.enough_ammo).min(1.0).sqrt();
        std::array::from_fn(|band| self.best[band].max(self.by_weapon[usize::from(id)][band] * supply))
    }

    /// Of getting a weapon, or ammunition for it.
    fn armament(&self, id: WeaponId, ammo: i32) -> f32 {
        let Some(weapon) = self.situation.ctx.rules().weapon(id) else { return 0.0 };
        let had = self.stocks[usize::from(id)];
        let now = self.tuning().ranges.mean(self.best);
        let shots = if weapon.ammo_per_shot > 0 { (ammo / weapon.ammo_per_shot) as f32 } else { ENDLESS_SHOTS };
        let stock = had + shots * seconds(weapon.refire_ms.max(1));
        let reserve = |stock: f32| (stock / self.tuning().item_worth.plenty_ammo).min(1.0).sqrt();
        let merit = (self.tuning().ranges.mean(self.by_weapon[usize::from(id)]) / now.max(1.0)).min(1.0);
        self.gain(now, self.tuning().ranges.mean(self.best_with(id, stock)))
            + self.tuning().item_worth.ammo_reserve * merit * merit * (reserve(stock) - reserve(had))
    }

    /// Of ending up with this health and armour, and of denying `amount` to the enemy. Armour beyond what health can use, and
    /// whatever drains away, count for less.
    fn protection(&self, health: i32, armor: i32, amount: i32) -> f32 {
        let Situation { ctx, beliefs, .. } = *self.situation;
        let vitals = &ctx.rules().vitals;
        let own = &beliefs.own;
        let tuning = &ctx.tuning.item_worth;
        let full = vitals.full_health as f32;
        let lasting = |points: i32| points as f32 - tuning.overcharge_loss * (points as f32 - full).max(0.0);
        let stack = |health: i32, armor: i32| {
            vitals.stack(lasting(health), lasting(armor)).midpoint(lasting(health) + lasting(armor))
        };
        let rivals = ctx.scoreboard.opponents(ctx.rules().mode.teams.then_some(own.team)).max(1) as f32;
        let denial = if ctx.rules().mode.teams { tuning.team_denial } else { tuning.denial / rivals.sqrt() }
            * self.gain(tuning.usual_stack * full, tuning.usual_stack * full + amount as f32);
        (self.gain(stack(own.health, own.armor), stack(health, armor)) + denial) * self.situation.skill.prudence
    }

    /// What a scarce weapon would do for an enemy who has only the weakest.
    fn weapon_denial(&self, id: WeaponId) -> f32 {
        let weakest = self
            .by_weapon
            .iter()
            .map(|weapon| self.tuning().ranges.mean(*weapon))
            .filter(|worth| *worth > 0.0)
            .fold(f32::INFINITY, f32::min);
        let own = self.tuning().ranges.mean(self.by_weapon[usize::from(id)]);
        self.tuning().item_worth.weapon_denial * self.situation.skill.prudence * self.gain(weakest.min(own), own)
    }

    fn worth(&self, item: &ItemRules) -> f32 {
        let own = &self.situation.beliefs.own;
        let vitals = &self.situation.ctx.rules().vitals;
        let tuning = &self.tuning().item_worth;
        match item.effect {
            ItemEffect::Health { amount, limit } if own.health < limit => {
                let for_anyone = limit > vitals.full_health;
                // What regeneration would soon give for nothing is worth less.
                let share = if for_anyone {
                    1.0
                } else {
                    1.0 / (1.0 + vitals.regeneration * tuning.healing_seconds / amount.max(1) as f32)
                };
                share * self.protection(limit.min(own.health + amount), own.armor, if for_anyone { amount } else { 0 })
            }
            ItemEffect::Armor { amount, limit } if own.armor < limit && !own.powers.contains(Powers::NO_ARMOR) => {
                self.protection(own.health, limit.min(own.armor + amount), amount)
            }
            ItemEffect::Weapon { weapon, ammo } if self.situation.ctx.class(own.class).weapons >> weapon & 1 != 0 => {
                self.armament(weapon, ammo)
                    + if item.respawn_ms >= self.tuning().item_worth.deniable_respawn_ms {
                        self.weapon_denial(weapon)
                    } else {
                        0.0
                    }
            }
            ItemEffect::Ammo { weapon, amount } if own.owns(weapon) => self.armament(weapon, amount),
            // Paths are for walkers, and flight would only get in their way.
            ItemEffect::Powerup { powers, .. } if powers.contains(Powers::FLIGHT) => 0.0,
            ItemEffect::Powerup { powers, .. } if powers.contains(Powers::DAMAGE) => {
                // As in `gain`, scaled so that tripling gives 1.
                tuning.damage_powerup * (2.0 * (vitals.power_damage - 1.0) / (vitals.power_damage + 1.0)).max(0.0)
            }
            ItemEffect::Powerup { .. } => tuning.powerup,
            ItemEffect::Rune { .. } if has_rune(self.situation.ctx, own) => 0.0,
            ItemEffect::Rune { powers } if powers.intersects(Powers::DOUBLE_DAMAGE | Powers::TOUGHNESS) => {
                tuning.strong_rune
            }
            ItemEffect::Rune { powers } if powers.contains(Powers::NO_ARMOR) => tuning.unarmored_rune,
            ItemEffect::Rune { .. } => tuning.rune,
            ItemEffect::Holdable { .. } | ItemEffect::Bomb { .. } | ItemEffect::Shield { .. }
                if own.holdable.is_none() =>
            {
                tuning.holdable
            }
            _ => 0.0,
        }
    }
}
