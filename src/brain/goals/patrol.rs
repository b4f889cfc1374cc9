//! The goal of walking the host's patrol. A fight or an order breaks it off, and it goes on from the same stop.

use super::approach::{Approach, go_within, has_reached, is_near};
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::MoveRequest;
use crate::frame::{Activity, Patrol, PatrolMode, Progress};
use crate::math::{Millis, Rng};
use crate::nav::Router;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct PatrolGoal {
    patrol: Patrol,
    /// The stop that it is at or is making for.
    stop: u32,
    is_going_back: bool,
    /// Set while it waits at a stop.
    leaves_at: Option<Millis>,
    approach: Approach,
    /// Stops in a row that it could not get to.
    skipped: u32,
    outcome: Option<Progress>,
}

impl PatrolGoal {
    pub fn new(patrol: Patrol) -> Self {
        Self { stop: patrol.first_stop, is_going_back: patrol.starts_backwards, patrol, ..Self::default() }
    }

    pub fn is_live(&self) -> bool {
        !self.patrol.stops.is_empty() && self.outcome.is_none()
    }

    /// How it is going, and its stop.
    pub fn status(&self, current: Goal) -> Option<(Progress, u32)> {
        let progress = match current {
            Goal::Patrol(_) if self.leaves_at.is_some() => Progress::Arrived,
            Goal::Patrol(_) => Progress::Underway,
            _ => Progress::Interrupted,
        };
        (!self.patrol.stops.is_empty()).then_some((self.outcome.unwrap_or(progress), self.stop))
    }

    pub fn remainder(&self) -> Patrol {
        match self.is_live() {
            true => Patrol { first_stop: self.stop, starts_backwards: self.is_going_back, ..self.patrol.clone() },
            false => Patrol::default(),
        }
    }

    /// The yaw to face, while it waits.
    pub fn facing(&self, current: Goal) -> Option<f32> {
        self.leaves_at.filter(|_| current == Goal::Patrol(self.stop))?;
        self.patrol.stops.get(self.stop as usize)?.facing
    }

    fn advance(&mut self) {
        let last = self.patrol.stops.len() as u32 - 1;
        self.leaves_at = None;
        self.approach = Approach::default();
        match self.patrol.mode {
            _ if self.skipped > 2 * last => self.outcome = Some(Progress::Failed),
            PatrolMode::Once if self.stop == last => {
                self.outcome = Some(if self.skipped > 0 { Progress::Failed } else { Progress::Completed });
            }
            PatrolMode::Once | PatrolMode::Loop => self.stop = (self.stop + 1) % (last + 1),
            PatrolMode::BackAndForth => {
                self.is_going_back = self.stop == last || (self.is_going_back && self.stop > 0);
                self.stop = if self.is_going_back { self.stop.saturating_sub(1) } else { self.stop + 1 };
            }
        }
    }

    /// Whether it waits where it is. If its wait is over, it moves on to the next stop.
    fn waits(&mut self, input: &GoalInput) -> Option<bool> {
        let now = input.situation.ctx.now;
        let stop = *self.patrol.stops.get(self.stop as usize)?;
        let is_current = input.current.goal == Goal::Patrol(self.stop);
        let is_only_post = self.patrol.stops.len() == 1 && self.patrol.mode != PatrolMode::Once;
        let will_wait = is_only_post || stop.wait_ms > 0;
        // A blast or a push may have moved it off.
        self.leaves_at = self.leaves_at.filter(|_| is_current && is_near(input.situation, stop.place, 0.0));
        if self.leaves_at.is_none() && !has_reached(input.situation, stop.place, 0.0, is_current && will_wait) {
            return Some(false);
        }
        self.skipped = 0;
        let waits = now < *self.leaves_at.get_or_insert(now + stop.wait_ms) || is_only_post;
        if !waits {
            self.advance();
        }
        Some(waits)
    }
}

impl GoalEvaluator for PatrolGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, duty, .. } = *input.situation;
        let has_orders = duty.is_some_and(|duty| duty.activity == Activity::Obeying);
        if !self.is_live() || has_orders || input.is_in_a_fight() {
            return None;
        }
        let waits = self.waits(input)?;
        let place = self.patrol.stops[self.stop as usize].place;
        let request = if waits { MoveRequest::Halt } else { go_within(input.situation, place, 0.0) };
        let utility = ctx.tuning.control.patrol_utility;
        let scored = ScoredGoal::new(Goal::Patrol(self.stop), Activity::Patrolling, utility, Some(request));
        self.is_live().then_some(ScoredGoal { insists: true, ..scored })
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let has_failed =
            self.is_live() && current.goal == Goal::Patrol(self.stop) && self.approach.review(situation, None, 0.0);
        if has_failed && self.approach.has_given_up(situation) {
            self.skipped += 1;
            self.advance();
        }
        has_failed
    }
}
