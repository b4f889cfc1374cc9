//! The host's own goals: each is somewhere to be, at the score that the host has given it.

use super::approach::{Approach, go_within, has_reached, least_radius};
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::MoveRequest;
use crate::frame::{Activity, Focus, HostGoal, MAX_HOST_GOALS, Progress};
use crate::math::{Millis, Rng, Vec3};
use crate::nav::Router;

/// A spell of being at a goal.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct GoalStay {
    since: Millis,
    /// Where the bot stands, and how near to that any place counts as reached.
    origin: Vec3,
    least_radius: f32,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct HeldGoal {
    goal: HostGoal,
    approach: Approach,
    /// Only while this is its current goal.
    stay: Option<GoalStay>,
    outcome: Option<Progress>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct HostGoals {
    /// By rising id, so that the order in which they were set changes nothing.
    held: Vec<HeldGoal>,
}

impl HostGoals {
    /// Changes the live goal of that id, or else starts one, if need be in place of one that is over. False if there is
    /// no room.
    pub fn set(&mut self, goal: HostGoal) -> bool {
        if let Some(held) = self.held.iter_mut().find(|held| held.goal.id == goal.id && held.outcome.is_none()) {
            held.stay = held.stay.filter(|stay| match goal.focus {
                Focus::Place(place) => place.distance(stay.origin) < goal.radius.max(stay.least_radius),
                Focus::Player(_) => goal.focus == held.goal.focus,
            });
            held.goal = goal;
            return true;
        }
        self.remove(goal.id);
        if self.held.len() >= MAX_HOST_GOALS {
            let Some(over) = self.held.iter().position(|held| held.outcome.is_some()) else { return false };
            self.held.remove(over);
        }
        let place = self.held.partition_point(|held| held.goal.id < goal.id);
        self.held.insert(place, HeldGoal { goal, approach: Approach::default(), stay: None, outcome: None });
        true
    }

    pub fn remove(&mut self, id: u32) {
        self.held.retain(|held| held.goal.id != id);
    }

    pub fn live(&self) -> impl Iterator<Item = HostGoal> {
        self.held.iter().filter(|held| held.outcome.is_none()).map(|held| held.goal)
    }

    pub fn progress(&self, id: u32, current: Goal) -> Option<Progress> {
        let held = self.held.iter().find(|held| held.goal.id == id)?;
        Some(match held.outcome {
            Some(outcome) => outcome,
            None if current != Goal::Host(id) => Progress::Interrupted,
            None if held.stay.is_some() => Progress::Arrived,
            None => Progress::Underway,
        })
    }
}

impl HeldGoal {
    fn score(&mut self, input: &GoalInput) -> Option<ScoredGoal> {
        let situation = input.situation;
        let Situation { ctx, beliefs, .. } = *situation;
        let HostGoal { id, focus, radius, score_per_second, stay_ms } = self.goal;
        let is_current = input.current.goal == Goal::Host(id);
        let since = self.stay.take().map_or(ctx.now, |stay| stay.since);
        let point = beliefs.locate(ctx, focus).filter(|_| self.outcome.is_none() && score_per_second > 0.0)?;
        let is_there = has_reached(situation, point, radius, is_current);
        let stay = GoalStay { since, origin: beliefs.own.body.origin, least_radius: least_radius(ctx) };
        self.stay = (is_there && is_current).then_some(stay);
        if self.stay.and(stay_ms).is_some_and(|stay_ms| ctx.now - since >= stay_ms) {
            self.outcome = Some(Progress::Completed);
            return None;
        }
        let request = if is_there { MoveRequest::Halt } else { go_within(situation, point, radius) };
        let mut scored = ScoredGoal::new(Goal::Host(id), Activity::Pursuing, score_per_second, Some(request));
        scored.choice.host_goal = Some(id);
        scored.insists = true;
        situation.leash.is_none_or(|leash| leash.contains(point)).then_some(scored)
    }
}

impl GoalEvaluator for HostGoals {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let loyalty = input.situation.ctx.tuning.goals.loyalty;
        let merit = |it: &ScoredGoal| it.utility() * if it.goal == input.current.goal { loyalty } else { 1.0 };
        self.held.iter_mut().filter_map(|held| held.score(input)).max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let Goal::Host(id) = current.goal else { return false };
        let Some(held) = self.held.iter_mut().find(|held| held.goal.id == id) else { return true };
        let point = situation.beliefs.locate(situation.ctx, held.goal.focus);
        let has_failed = held.approach.review(situation, point, held.goal.radius);
        if held.approach.has_given_up(situation) {
            held.outcome = Some(Progress::Failed);
        }
        has_failed
    }
}
