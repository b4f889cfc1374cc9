//! The goal of trading kills: going to a team-mate's fight, or for whoever has just killed one.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::team::Teammate;
use crate::frame::{Activity, PlayerId};
use crate::math::{Millis, Rng, Vec3};
use crate::nav::Router;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct AssistGoal {
    /// It got there and found nobody, or found no way, and goes to no other fight before this.
    rests_until: Option<Millis>,
}

/// Where a mate's fight is, and what joining it is worth.
fn call_for_help(Situation { ctx, beliefs, .. }: &Situation, mate: &Teammate) -> Option<(Vec3, f32)> {
    let tuning = &ctx.tuning.teamwork;
    let fallen = mate.fell.filter(|(_, at)| ctx.now - at < tuning.trade_ms);
    let called = mate.fight.filter(|fight| fallen.is_some() || ctx.now - fight.at < tuning.fight_ms);
    let enemy = called.and_then(|fight| beliefs.contact(fight.enemy).filter(|enemy| enemy.sensed_at >= fight.at));
    let (place, worth) = match fallen {
        // A person calls nothing out, so the killer is looked for where they fell.
        Some((place, _)) if called.is_some() || mate.report.is_none() => (place, tuning.trade_worth),
        Some(_) => return None,
        None => called.map(|_| (mate.position, tuning.assist_worth))?,
    };
    Some((enemy.map_or(place, |enemy| enemy.position), worth))
}

/// Whom a team-mate who has just died was fighting.
pub fn killer_of_a_mate(Situation { ctx, beliefs, cooperation, .. }: &Situation) -> Option<PlayerId> {
    let tuning = &ctx.tuning.teamwork;
    let is_fresh = |mate: &&Teammate| {
        mate.fell.is_some_and(|(_, at)| ((ctx.now - at) as f32) < cooperation * tuning.grudge_ms as f32)
    };
    beliefs.channel(ctx).squad(beliefs.own.id).filter(is_fresh).find_map(|mate| Some(mate.fight?.enemy))
}

impl GoalEvaluator for AssistGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, target, duty, cooperation, .. } = *input.situation;
        let tuning = &ctx.tuning.teamwork;
        let is_resting = self.rests_until.is_some_and(|until| ctx.now < until);
        if cooperation == 0.0 || target.is_some() || beliefs.carrying.is_some() || is_resting {
            return None;
        }
        let reach = if duty.is_some() { tuning.assist_reach_on_duty } else { tuning.assist_reach };
        let overhead = ctx.tuning.goals.trip_overhead;
        let fitness = (beliefs.stack(ctx) / ctx.rules().vitals.full_health as f32).min(tuning.most_fitness);
        let calls = beliefs.channel(ctx).squad(beliefs.own.id).filter_map(|mate| call_for_help(input.situation, mate));
        let near = calls.filter(|(point, _)| point.distance(input.here.point) < reach * ctx.movement().run_speed);
        let trips = near.filter_map(|(point, worth)| {
            let place = ctx.place_under(point)?;
            let travel = ctx.seconds_between(input.here, place);
            (travel < reach).then_some((place, cooperation * fitness * worth / (travel + overhead)))
        });
        let (place, utility) = trips.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, utility)| *utility > 0.0)?;
        let request = MoveRequest::GoTo(Destination::near_place(ctx, place));
        Some(ScoredGoal::new(Goal::Assist, Activity::Chasing, utility, Some(request)))
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let is_over = current.goal == Goal::Assist && trip.state != TripState::Going;
        if is_over {
            self.rests_until = Some(ctx.now + ctx.tuning.teamwork.rest_ms);
        }
        is_over
    }
}
