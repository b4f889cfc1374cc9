//! The goal of picking up something that has been dropped, such as a dead player's weapon.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, TripState};
use crate::frame::Item;
use crate::math::Rng;
use crate::nav::Router;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct DroppedItemGoal {
    /// The last one that it went for. If that is still there, it could not be picked up.
    tried: Option<u32>,
}

impl GoalEvaluator for DroppedItemGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, .. } = *input.situation;
        let tuning = &ctx.tuning.items;
        let here = input.here.point;
        let utility = |item: &Item| {
            let travel = tuning.dropped_winding * item.position.distance(here) / ctx.movement().run_speed;
            input.item_values.worth(item.kind) / (travel + ctx.tuning.goals.trip_overhead)
        };
        let seen = beliefs.dropped_items.iter().map(|(item, _)| item);
        let near = seen.filter(|item| {
            Some(item.id) != self.tried && (item.position.z - here.z).abs() < tuning.dropped_height * ctx.width()
        });
        let item = near.max_by(|a, b| utility(a).total_cmp(&utility(b))).filter(|item| utility(item) > 0.0)?;
        Some(ScoredGoal::collect(Goal::DroppedItem(item.id), item.kind, utility(item), Destination::at(item.position)))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let Goal::DroppedItem(id) = current.goal else { return false };
        let is_over = situation.trip.state != TripState::Going;
        if is_over {
            self.tried = Some(id);
        }
        is_over
    }
}
