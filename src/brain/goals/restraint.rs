//! What the host's settings let a bot choose. It is applied to every goal alike, so that none need know of them.

use super::approach::go_within;
use super::evaluator::{Goal, GoalInput, ScoredGoal};
use super::odds::Opponent;
use super::situation::Situation;
use super::travel::{MoveRequest, TripState};
use crate::frame::{Activity, FirePolicy};
use crate::math::Vec3;

/// Makes a fight that may not be refused worth having, and one that may not be fought worth leaving.
pub fn judge_fight(situation: &Situation, mut opponent: Opponent) -> Opponent {
    let Situation { ctx, beliefs, target, lost_enemy, .. } = *situation;
    let odds = &mut opponent.odds;
    let stake = ctx.tuning.control.least_stake;
    let id = target.map(|enemy| enemy.id).or(lost_enemy.map(|enemy| enemy.id));
    if ctx.control.fire == FirePolicy::Hold {
        odds.worth = odds.worth.min(-stake);
    } else if ctx.control.never_retreats || (id.is_some() && id == ctx.forced_target) {
        odds.worth = odds.worth.max(stake);
    }
    if ctx.control.never_retreats {
        odds.best_range = odds.best_range.min(opponent.position.distance(beliefs.own.body.origin));
    }
    opponent
}

/// Where a goal would leave the bot.
fn end_of(Situation { beliefs, trip, .. }: &Situation, scored: &ScoredGoal) -> Vec3 {
    match (scored.request, trip.destination) {
        (Some(MoveRequest::GoTo(destination)), _) => destination.point,
        (None, Some(point)) if trip.state == TripState::Going => point,
        _ => beliefs.own.body.origin,
    }
}

fn is_retreat(situation: &Situation, scored: &ScoredGoal) -> bool {
    let Situation { ctx, beliefs, target, .. } = *situation;
    let has_other_reason = matches!(scored.goal, Goal::Duty | Goal::Host(_) | Goal::Flank | Goal::Escape);
    let gives_ground = target.filter(|_| !has_other_reason).is_some_and(|enemy| {
        let given =
            enemy.position.distance(end_of(situation, scored)) - enemy.position.distance(beliefs.own.body.origin);
        given > ctx.tuning.control.most_ground_given * ctx.width()
    });
    gives_ground || scored.choice.activity == Activity::Retreating
}

/// The goal, if it is allowed. A fight that would lead off the leash is fought from where the bot stands.
pub fn permit(situation: &Situation, scored: ScoredGoal) -> Option<ScoredGoal> {
    if situation.ctx.control.never_retreats && is_retreat(situation, &scored) {
        return None;
    }
    let Some(leash) = situation.leash.filter(|leash| !leash.contains(end_of(situation, &scored))) else {
        return Some(scored);
    };
    let stands = scored.choice.activity == Activity::Fighting && leash.contains(situation.beliefs.own.body.origin);
    stands.then_some(ScoredGoal { goal: Goal::Stand, request: Some(MoveRequest::Halt), ..scored })
}

/// What a restrained bot does when no goal is allowed: it goes back within its leash, or stays where it is.
pub fn fall_back(GoalInput { situation, current, .. }: &GoalInput) -> Option<ScoredGoal> {
    let Situation { ctx, beliefs, trip, leash, .. } = **situation;
    let is_on_its_way = current.goal == Goal::Leash && trip.state == TripState::Going;
    match leash.filter(|leash| is_on_its_way || !leash.contains(beliefs.own.body.origin)) {
        Some(leash) => {
            let request = go_within(situation, leash.center, leash.radius);
            // After a trip that failed there is a pause, and then another.
            let has_failed = current.goal == Goal::Leash && trip.state == TripState::Failed;
            let goal = if has_failed { Goal::None } else { Goal::Leash };
            let scored = ScoredGoal::new(goal, Activity::Returning, 0.0, Some(request).filter(|_| !has_failed));
            Some(ScoredGoal { insists: true, ..scored })
        }
        None => (leash.is_some() || ctx.control.never_retreats)
            .then(|| ScoredGoal::new(Goal::None, Activity::Idle, 0.0, Some(MoveRequest::Halt))),
    }
}
