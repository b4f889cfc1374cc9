//! How a fight with one enemy is likely to go, and at what range it would go best.

use super::situation::Situation;
use crate::brain::memory::{ByRange, Contact, LostEnemy, RANGES, ShotBand, firepower, loaded_weapons};
use crate::math::{Millis, Vec3, seconds};
use crate::nav::NavPoint;
use crate::rules::{Powers, Relation};

/// The enemy that bears on the choice of goal: the target, or else the one that is being tracked.
#[derive(Clone, Copy)]
pub struct Opponent {
    pub odds: Odds,
    pub position: Vec3,
    pub place: Option<NavPoint>,
    pub sensed_at: Millis,
    /// It has been seen lately, and not only heard.
    pub was_seen: bool,
}

impl Opponent {
    /// `own` is the bot's damage a second.
    pub fn of(situation: &Situation, own: ByRange) -> Option<Self> {
        let ctx = situation.ctx;
        let seen = situation.target.map(|enemy| (enemy, enemy.position, ctx.place_under(enemy.position)));
        let (enemy, position, place) = seen.or_else(|| {
            let LostEnemy { id, place, .. } = situation.lost_enemy?;
            Some((situation.beliefs.contact(id)?, place.point, Some(place)))
        })?;
        let was_seen = enemy.sensed_at - enemy.seen_at < ctx.tuning.odds.seen_ms;
        Some(Self { odds: Odds::against(situation, enemy, own), position, place, sensed_at: enemy.sensed_at, was_seen })
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Odds {
    /// Of winning.
    pub chance: f32,
    /// In points of score; negative for a fight that is better avoided.
    pub worth: f32,
    /// To kill it.
    pub seconds: f32,
    /// In units.
    pub best_range: f32,
}

impl Odds {
    /// Against the enemy who was heard of last, wherever that is by now. `own` is the bot's damage a second.
    pub fn of_next_fight(situation: &Situation, own: ByRange) -> Option<Self> {
        let enemies = situation.beliefs.contacts.iter().filter(|contact| contact.enemy);
        Some(Self::against(situation, enemies.max_by_key(|enemy| enemy.heard_of_at())?, own))
    }

    /// Compares the times in which each would kill the other.
    fn against(situation: &Situation, enemy: &Contact, own: ByRange) -> Self {
        let Situation { ctx, beliefs, accuracy, weapon, .. } = *situation;
        let tuning = &ctx.tuning.odds;
        let vitals = &ctx.rules().vitals;
        // It knows what a weapon does only from its own use of it.
        let shown = ctx.rules().weapon(enemy.weapon).map(|weapon| firepower(ctx, accuracy, (enemy.weapon, weapon)));
        let theirs: ByRange = std::array::from_fn(|band| {
            shown.map_or(0.0, |shown| shown[band]).max(tuning.unseen_weapons * own[band]).max(1.0)
        });
        let band_now = (enemy.seen_at == ctx.now)
            .then(|| ShotBand::of(ctx.tuning, enemy.position - beliefs.own.body.origin).range);
        let damage_rate = |by_range: ByRange, powers: Powers| {
            let usual = ctx.tuning.ranges.mean(by_range);
            band_now.map_or(usual, |band| usual.midpoint(by_range[band])).max(1.0) * vitals.damage_boost(powers)
        };
        let (dealt, taken) = (damage_rate(own, beliefs.own.powers), damage_rate(theirs, enemy.powers));
        // Each side heals as it fights, by regeneration and by the health that it steals.
        let net = |harm: f32, victims_own: f32| {
            let regeneration = if vitals.regeneration_delay_ms == 0 { vitals.regeneration } else { 0.0 };
            (harm - regeneration - vitals.life_steal * victims_own).max(tuning.least_net_damage * harm)
        };
        let time_to_kill = match melee(situation, enemy).filter(|_| own.iter().all(|rate| *rate == 0.0)) {
            Some((closing, rate)) => closing + enemy.stack(ctx) / net(rate, taken),
            None => enemy.stack(ctx) / net(dealt, taken),
        };
        let time_to_die = beliefs.stack(ctx) / net(taken, dealt);
        let advantage = strength_in_numbers(situation) * (time_to_die + tuning.reaction_seconds)
            / (time_to_kill + tuning.reaction_seconds);
        let is_immune = enemy.powers.contains(Powers::INVULNERABILITY);
        let chance = if is_immune { 0.0 } else { advantage * advantage / (1.0 + advantage * advantage) };
        let trade = |band: usize| {
            own[band] / (theirs[band] + tuning.range_risk_floor * own[band]).sqrt()
                * if band_now == Some(band) { tuning.current_range } else { 1.0 }
        };
        let best = (0..RANGES.len()).max_by(|a, b| trade(*a).total_cmp(&trade(*b))).unwrap_or(0);
        let reach = ctx.rules().weapon(weapon).map_or(f32::INFINITY, |weapon| tuning.weapon_reach * weapon.range);
        Self {
            chance,
            worth: match situation.plays_to_survive() && !is_cornered(situation, enemy) {
                true => chance - ctx.tuning.survival.sure_win,
                false => expected_score(situation, chance),
            },
            seconds: time_to_kill.min(tuning.longest_fight),
            best_range: RANGES[best].min(reach),
        }
    }
}

/// For a weapon that reaches no band of range: the seconds to close in with it, and then its damage a second.
fn melee(Situation { ctx, beliefs, weapon, .. }: &Situation, enemy: &Contact) -> Option<(f32, f32)> {
    let tuning = &ctx.tuning.odds;
    let weapon = loaded_weapons(ctx.rules(), &beliefs.own).find(|(id, _)| id == weapon)?.1;
    let gap = (enemy.position.distance(beliefs.own.body.origin) - weapon.range).max(0.0);
    let rate = tuning.melee_hits * weapon.full_damage() / seconds(weapon.refire_ms.max(1));
    let boost = ctx.rules().vitals.damage_boost(beliefs.own.powers);
    (weapon.range < RANGES[0])
        .then_some((gap / (tuning.closing_speed * ctx.movement().run_speed), (rate * boost).max(1.0)))
}

/// The enemy is upon it and firing, so that running would only be a worse way to fight.
fn is_cornered(Situation { ctx, beliefs, .. }: &Situation, enemy: &Contact) -> bool {
    let tuning = &ctx.tuning.survival;
    ctx.now - enemy.hurt_me_at < tuning.cornered_ms
        && enemy.position.distance(beliefs.own.body.origin) < tuning.cornered_range
}

/// The bot's side against the enemy's, among those lately in view. Without teams nobody helps anybody.
fn strength_in_numbers(Situation { ctx, beliefs, .. }: &Situation) -> f32 {
    let tuning = &ctx.tuning.odds;
    let present = |enemy: bool| {
        beliefs
            .contacts
            .iter()
            .filter(|other| other.enemy == enemy && ctx.now - other.seen_at < tuning.present_ms)
            .filter(|other| enemy || other.relation == Relation::Friendly)
            .count() as f32
    };
    if ctx.rules().mode.teams { (1.0 + tuning.ally_strength * present(false)) / present(true).max(1.0) } else { 1.0 }
}

/// A kill's point against what a death costs.
fn expected_score(Situation { ctx, skill, .. }: &Situation, chance: f32) -> f32 {
    let tuning = &ctx.tuning.odds;
    let (death_cost, urgency) = if ctx.rules().mode.teams {
        let is_patient = ctx.now - ctx.scoreboard.changed_at < ctx.tuning.survival.patience_ms;
        (
            tuning.death_cost * if ctx.rules().mode.elimination && is_patient { tuning.round_death_cost } else { 1.0 },
            1.0,
        )
    } else {
        let crowd = ctx.scoreboard.opponents(None).max(1) as f32;
        (
            tuning.crowd_death_cost + (tuning.death_cost - tuning.crowd_death_cost) / crowd,
            1.0 + tuning.crowd_urgency * (1.0 - 1.0 / crowd),
        )
    };
    let felt_cost = death_cost * skill.prudence * (1.0 - tuning.aggression_discount * skill.personality.aggression);
    (chance - felt_cost * (1.0 - chance)) * urgency
}
