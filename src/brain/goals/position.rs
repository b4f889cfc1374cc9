//! The goal of taking up a better position: height in a fight, cover from one, or a place to wait for one.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::odds::Opponent;
use super::position_search::{Purpose, find_position};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::time::LONG_AGO;
use crate::frame::Activity;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::Router;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct PositionGoal {
    /// No position is searched for before this.
    search_after: Millis,
    /// Of the position that it holds, when that was chosen.
    utility: f32,
}

impl Default for PositionGoal {
    fn default() -> Self {
        Self { search_after: LONG_AGO, utility: 0.0 }
    }
}

/// The kind of position that the situation calls for, its utility, and where the enemy is or will appear.
fn wanted(input: &GoalInput) -> Option<(Purpose, f32, Vec3)> {
    let Situation { ctx, beliefs, skill, target, lost_enemy, .. } = *input.situation;
    let tuning = &ctx.tuning.positions;
    let Opponent { odds, position, .. } = input.opponent?;
    if target.is_none() {
        // In a game of cover, that goal does the waiting.
        let lost = lost_enemy.filter(|_| input.current.goal != Goal::Cover)?;
        let patience = 1.0 - tuning.aggression_impatience * skill.personality.aggression;
        // With the first shot, a fight that is a little worse than even becomes worth having.
        let gain = (odds.chance * tuning.surprise_bonus).min(1.0) - odds.chance;
        let is_unaware =
            beliefs.contact(lost.id).is_some_and(|it| ctx.now - it.seen_at > ctx.tuning.stealth.unaware_ms);
        let coming =
            lost.entrance.filter(|_| is_unaware && !ctx.knowledge.is_tactical).map_or(0.0, |entrance| entrance.chance);
        let free_shot = tuning.free_shot * coming * odds.chance * skill.anticipation;
        let utility = patience * (lost.chance * gain + free_shot) / (lost.seconds + odds.seconds);
        Some((Purpose::Ambush { range: odds.best_range }, utility, lost.corner?))
    } else if odds.worth < 0.0 {
        Some((Purpose::Cover, tuning.cover_saving * -odds.worth, position))
    } else if input.here.point.z > position.z + tuning.high_enough * ctx.width() {
        None
    } else {
        let fight = ctx.tuning.attack.at_stake * odds.worth / (odds.seconds + ctx.tuning.attack.overhead);
        Some((Purpose::Height, fight * tuning.height_bonus, position))
    }
}

impl GoalEvaluator for PositionGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, rng: &mut Rng) -> Option<ScoredGoal> {
        let ctx = input.situation.ctx;
        let tuning = &ctx.tuning.positions;
        // Every quiet moment makes the enemy seem less likely, so an ambush is kept on the worth that it began with.
        if matches!(input.current.goal, Goal::Position(Purpose::Ambush { .. })) && input.situation.target.is_none() {
            self.search_after = ctx.now + tuning.ambush_rest_ms;
            let holds = ctx.now - input.current.since < tuning.hold_ms;
            return holds.then(|| ScoredGoal::new(input.current.goal, Activity::Ambushing, self.utility, None));
        }
        let (purpose, utility, enemy) = wanted(input)?;
        let activity = match purpose {
            Purpose::Height => Activity::Fighting,
            Purpose::Cover => Activity::Retreating,
            Purpose::Ambush { .. } => Activity::Ambushing,
        };
        let is_ambush = activity == Activity::Ambushing;
        if let Goal::Position(held) = input.current.goal
            && std::mem::discriminant(&held) == std::mem::discriminant(&purpose)
        {
            self.search_after = ctx.now;
            let holds = ctx.now - input.current.since < tuning.hold_ms;
            return holds.then(|| ScoredGoal::new(input.current.goal, activity, utility, None));
        }
        if utility <= input.to_beat() || ctx.now < self.search_after {
            return None;
        }
        self.search_after =
            ctx.now + if purpose == Purpose::Cover { tuning.cover_search_period_ms } else { tuning.search_period_ms };
        // Footsteps would give an ambush away, so a place that is good enough is kept.
        let is_placed = matches!(purpose, Purpose::Ambush { range } if (enemy.distance(input.here.point) - range).abs() < tuning.range_tolerance * range);
        let place = (!is_placed).then(|| find_position(input.situation, input.here, enemy, purpose, rng)).flatten();
        let request = place.map(|place| MoveRequest::GoTo(Destination::near_place(ctx, place)));
        let request = request.or(is_ambush.then_some(MoveRequest::Halt))?;
        self.utility = utility;
        Some(ScoredGoal::new(Goal::Position(purpose), activity, utility, Some(request)))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        match (current.goal, situation.trip.state) {
            (_, TripState::Going) | (Goal::Position(Purpose::Ambush { .. }), TripState::Arrived) => false,
            (goal, _) => matches!(goal, Goal::Position(_)),
        }
    }
}
