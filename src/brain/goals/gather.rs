//! The goal of taking a powerup as a group: coming early to one whose time the team knows, and holding the ground round it.
//! Whoever picks it up does so by the goal of fetching items.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, TripState};
use crate::math::{Millis, Rng, seconds};
use crate::nav::{Abilities, Reachability, Router};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct GatherGoal {
    /// It found no way, and does not try again before this.
    rests_until: Option<Millis>,
}

/// The utility of gathering at a spot now, if its time is near.
fn utility(input: &GoalInput, spot: usize) -> Option<f32> {
    let Situation { ctx, beliefs, duty, cooperation, .. } = *input.situation;
    let tuning = &ctx.tuning.teamwork;
    let timer = &beliefs.items[spot];
    let due = Some(seconds(timer.due_at - ctx.now)).filter(|due| timer.timed && *due > 0.0)?;
    let site = Some(ctx.site(spot)).filter(|site| ctx.navigation.item_reach(site) == Ok(Reachability::Usual))?;
    let travel = ctx.seconds_between(input.here, ctx.navigation.approach(site)?.0);
    let worth = cooperation * tuning.gather_worth * input.item_values.worth(ctx.knowledge.spots[spot].kind);
    let is_in_reach = duty.is_none() || travel < tuning.assist_reach_on_duty;
    (is_in_reach && worth > 0.0 && due < travel + cooperation * tuning.gather_early)
        .then(|| worth / (travel.max(due) + ctx.tuning.goals.trip_overhead))
}

impl GoalEvaluator for GatherGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, target, cooperation, .. } = *input.situation;
        let is_resting = self.rests_until.is_some_and(|until| ctx.now < until);
        if cooperation == 0.0 || target.is_some() || beliefs.carrying.is_some() || is_resting {
            return None;
        }
        let is_fetched = |spot: usize| input.scored.iter().any(|scored| scored.goal == Goal::Item(spot));
        let due = ctx.knowledge.powerups.iter().filter_map(|spot| Some((*spot, utility(input, *spot)?)));
        let (spot, utility) = due.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(spot, _)| !is_fetched(*spot))?;
        let item = Destination::for_item(ctx, spot, Abilities::USUAL);
        let destination =
            Destination { stand_off: ctx.tuning.teamwork.gather_radius, ..Destination::at_place(item.place?) };
        Some(ScoredGoal::collect(Goal::Gather, ctx.knowledge.spots[spot].kind, utility, destination))
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let has_failed = current.goal == Goal::Gather && trip.state == TripState::Failed;
        if has_failed {
            self.rests_until = Some(ctx.now + ctx.tuning.items.unreachable_ms);
        }
        has_failed
    }
}
