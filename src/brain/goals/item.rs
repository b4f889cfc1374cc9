//! The goal of fetching one of the level's items.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::items::{ItemChoice, ItemQuery, ItemSelector, has_rune};
use super::odds::Odds;
use super::situation::Situation;
use super::travel::{Destination, TripState};
use crate::brain::knowledge::Knowledge;
use crate::brain::time::LONG_AGO;
use crate::math::{Millis, Rng, seconds};
use crate::nav::Router;
use crate::rules::ItemEffect;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemGoal {
    selector: ItemSelector,
    /// Choosing is costly, so a choice stands for several deliberations.
    choice: Option<ItemChoice>,
    chosen_at: Millis,
    /// Whether it was made with an enemy to avoid.
    chosen_in_danger: bool,
}

impl ItemGoal {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self { selector: ItemSelector::new(knowledge), choice: None, chosen_at: LONG_AGO, chosen_in_danger: false }
    }

    pub fn utility(&self) -> Option<f32> {
        self.choice.map(|choice| choice.utility)
    }

    /// Makes it due, as when the bot's needs have changed.
    pub fn choose_again(&mut self) {
        self.chosen_at = LONG_AGO;
    }

    pub fn forget_choice(&mut self) {
        self.choice = None;
        self.choose_again();
    }

    /// Whether the choice is old, or its item has since been found to be gone.
    pub fn is_due(&self, Situation { ctx, beliefs, .. }: &Situation) -> bool {
        let is_gone = |choice: ItemChoice| {
            let timer = &beliefs.items[choice.spot];
            timer.checked_at > self.chosen_at && seconds(timer.due_at - ctx.now) > choice.seconds
        };
        let period_ms = ctx.tuning.items.period_ms as f32 * ctx.planning_slack() * ctx.planning_slack();
        (ctx.now - self.chosen_at) as f32 >= period_ms || self.choice.is_some_and(is_gone)
    }
}

impl GoalEvaluator for ItemGoal {
    fn score(&mut self, input: &GoalInput, router: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let situation = input.situation;
        let ctx = situation.ctx;
        let danger = input.opponent.filter(|opponent| opponent.odds.worth < 0.0).and_then(|opponent| opponent.place);
        let abilities = situation.abilities(false);
        if self.is_due(situation) || (danger.is_some() && !self.chosen_in_danger) {
            let query = ItemQuery {
                situation,
                values: input.item_values,
                here: input.here,
                abilities,
                current: if let Goal::Item(spot) = input.current.goal { Some(spot) } else { None },
                danger,
                win_chance: Odds::of_next_fight(situation, input.item_values.firepower).map(|odds| odds.chance),
                bound_for: situation.duty.and_then(|duty| ctx.place_under(duty.point)),
            };
            self.choice = self.selector.choose(&query, router);
            self.chosen_at = ctx.now;
            self.chosen_in_danger = danger.is_some();
        }
        let ItemChoice { spot, utility, .. } = self.choice?;
        Some(ScoredGoal::collect(
            Goal::Item(spot),
            ctx.knowledge.spots[spot].kind,
            utility,
            Destination::for_item(ctx, spot, abilities),
        ))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, rng: &mut Rng) -> bool {
        if current.goal == Goal::None {
            self.selector.reseed(rng);
        }
        let Goal::Item(spot) = current.goal else { return false };
        let ctx = situation.ctx;
        let tuning = &ctx.tuning.items;
        let timer = &situation.beliefs.items[spot];
        let taken_meanwhile = timer.timed && timer.taken_at >= current.since;
        let due_soon =
            timer.timed && (-tuning.stay_if_overdue..tuning.stay_if_due_in).contains(&seconds(timer.due_at - ctx.now));
        let is_wanted_rune = || {
            let effect = ctx.rules().item(ctx.knowledge.spots[spot].kind).map(|item| item.effect);
            matches!(effect, Some(ItemEffect::Rune { .. })) && !has_rune(ctx, &situation.beliefs.own)
        };
        match situation.trip.state {
            _ if taken_meanwhile => {}
            TripState::Going => return false,
            TripState::Arrived if due_soon => return false,
            // A rune that lies there and cannot be taken is the other team's.
            TripState::Arrived if is_wanted_rune() && timer.due_at <= ctx.now => {
                self.selector.avoid(spot, ctx.now + tuning.refused_rune_ms);
            }
            // The game would not let it be picked up, or it is gone.
            TripState::Arrived => self.selector.avoid(spot, ctx.now + tuning.refused_ms),
            TripState::Failed => self.selector.avoid(spot, ctx.now + tuning.unreachable_ms),
        }
        self.choose_again();
        true
    }
}
