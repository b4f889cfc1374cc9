//! The goal of killing the opponent: standing to fight, closing in, or giving chase.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::odds::Opponent;
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::time::LONG_AGO;
use crate::frame::Activity;
use crate::math::{Millis, Rng};
use crate::nav::{Reachability, Router};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct AttackGoal {
    /// A chase found no way, and none is begun before this.
    chase_after: Millis,
}

impl Default for AttackGoal {
    fn default() -> Self {
        Self { chase_after: LONG_AGO }
    }
}

impl GoalEvaluator for AttackGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, skill, target, lost_enemy, duty, .. } = *input.situation;
        let tuning = &ctx.tuning.attack;
        let Opponent { odds, position, place, was_seen, .. } = input.opponent?;
        let eagerness = (1.0 + tuning.aggression_bonus * skill.personality.aggression) / skill.prudence;
        let holds_up_an_order = was_seen && duty.is_some_and(|duty| duty.yields);
        let worth = odds.worth * eagerness * if holds_up_an_order { tuning.under_orders } else { 1.0 };
        let reachable = place
            .filter(|place| ctx.now >= self.chase_after && ctx.navigation.reach(place.polygon) == Reachability::Usual);
        let chase = reachable.map(|place| {
            (ctx.seconds_between(input.here, place), MoveRequest::GoTo(Destination::near_place(ctx, place)))
        });
        let scored = if target.is_some_and(|target| target.seen_at == ctx.now) {
            let utility = tuning.at_stake * worth / (odds.seconds + tuning.overhead);
            let distance = position.distance(input.here.point);
            let closes_in = |(travel, _): &(f32, _)| {
                distance > tuning.too_far * odds.best_range
                    && travel * ctx.movement().run_speed < tuning.longest_approach * distance
            };
            match chase.filter(closes_in) {
                Some((_, request)) => ScoredGoal::new(Goal::Chase, Activity::Fighting, utility, Some(request)),
                None => ScoredGoal::new(Goal::Stand, Activity::Fighting, utility, Some(MoveRequest::Halt)),
            }
        } else {
            let (travel, request) = chase?;
            let chance = lost_enemy.filter(|_| target.is_none()).map_or(1.0, |lost| lost.chance);
            let utility = tuning.at_stake_unseen * worth * chance / (travel + odds.seconds + tuning.overhead);
            ScoredGoal::new(Goal::Chase, Activity::Chasing, utility, Some(request))
        };
        Some(scored).filter(|scored| scored.utility() > 0.0)
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        if current.goal == Goal::Chase && trip.state == TripState::Failed {
            self.chase_after = ctx.now + ctx.tuning.attack.retry_ms;
        }
        current.goal == Goal::Chase && trip.state != TripState::Going
    }
}
