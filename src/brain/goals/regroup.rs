//! The goal of keeping near a team-mate, or falling back on one, where the team has no objective to play for.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::{Buddy, Situation};
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::team::Teammate;
use crate::frame::Activity;
use crate::math::{Millis, Rng};
use crate::nav::{NavPoint, Reachability, Router};

impl Buddy {
    /// The bot that is strongest for its distance. A person may be idle, and can ask for company.
    pub fn choose(situation: &Situation) -> Option<Self> {
        let Situation { ctx, beliefs, trip, duty, cooperation, .. } = *situation;
        let tuning = &ctx.tuning.teamwork;
        let vitals = &ctx.rules().vitals;
        let here = trip.here.filter(|_| cooperation > 0.0 && duty.is_none() && beliefs.carrying.is_none())?;
        let strength =
            |mate: &Teammate| vitals.stack(mate.health as f32, mate.armor as f32) * vitals.damage_boost(mate.powers);
        let appeal =
            |mate: &Teammate| strength(mate) / (mate.position.distance(here.point) + tuning.buddy_distance_offset);
        let is_free = |mate: &&Teammate| mate.alive && mate.report.is_some_and(|report| report.is_free);
        let free = beliefs.channel(ctx).squad(beliefs.own.id).filter(is_free);
        let (_, mate) = free.map(|mate| (appeal(mate), mate)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Making for where it is going meets it sooner than making for where it is.
        let bound_for =
            mate.report?.claim.and_then(|(spot, _)| ctx.navigation.approach(ctx.site(spot))).map(|(place, _)| place);
        let place = bound_for.or_else(|| ctx.place_under(mate.position))?;
        let leads = beliefs.stack(ctx) * vitals.damage_boost(beliefs.own.powers) > strength(mate);
        let pull = cooperation * if leads { tuning.leader_pull } else { 1.0 };
        let seconds = ctx.seconds_between(here, place);
        (seconds < tuning.farthest_buddy && ctx.navigation.reach(place.polygon) == Reachability::Usual)
            .then_some(Self { place, seconds, pull })
    }

    /// The seconds that ending a trip at `place` is charged for being farther from the buddy, or credited for being nearer.
    pub fn delay(&self, Situation { ctx, .. }: &Situation, place: NavPoint) -> f32 {
        let tuning = &ctx.tuning.teamwork;
        let apart =
            |seconds: f32| seconds.clamp(tuning.together_seconds.min(tuning.farthest_buddy), tuning.farthest_buddy);
        self.pull * tuning.item_pull * (apart(ctx.seconds_between(self.place, place)) - apart(self.seconds))
    }
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct RegroupGoal {
    /// It found no way, and does not try again before this.
    rests_until: Option<Millis>,
}

impl GoalEvaluator for RegroupGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, target, buddy, cooperation, .. } = *input.situation;
        let tuning = &ctx.tuning.teamwork;
        let buddy = buddy.filter(|_| self.rests_until.is_none_or(|until| ctx.now >= until))?;
        let slack = if input.current.goal == Goal::Regroup { 1.0 } else { tuning.together_slack };
        let utility = match input.opponent.filter(|_| target.is_some()) {
            Some(enemy) => {
                cooperation * tuning.fall_back * -enemy.odds.worth / (buddy.seconds + ctx.tuning.goals.trip_overhead)
            }
            None => buddy.pull * tuning.regroup_utility,
        };
        let request = MoveRequest::GoTo(Destination::near_place(ctx, buddy.place));
        (buddy.seconds > slack * tuning.together_seconds && utility > 0.0)
            .then(|| ScoredGoal::new(Goal::Regroup, Activity::Roaming, utility, Some(request)))
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        if current.goal == Goal::Regroup && trip.state == TripState::Failed {
            self.rests_until = Some(ctx.now + ctx.tuning.teamwork.rest_ms);
        }
        current.goal == Goal::Regroup && trip.state != TripState::Going
    }
}
