//! The goal of seeing places that the bot has not been to lately, which finds enemies and varies its routes.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::context::BotContext;
use crate::brain::time::LONG_AGO;
use crate::frame::Activity;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::{Abilities, NavPoint, Router};

/// The size of the spatial hash of visits. Places that collide in it only seem fresher than they are.
const SLOTS: usize = 1024;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct RoamGoal {
    visited_at: Vec<Millis>,
    /// It has just come the long way round, and now goes straight.
    has_roamed: bool,
    /// Its last trip failed. The most neglected places may well be those that it cannot get to, so any will now do.
    was_thwarted: bool,
}

impl Default for RoamGoal {
    fn default() -> Self {
        Self { visited_at: vec![LONG_AGO; SLOTS], has_roamed: false, was_thwarted: false }
    }
}

/// A random place that might be worth a visit.
struct Prospect {
    place: NavPoint,
    /// From 0, just visited, to 1, as good as new.
    staleness: f32,
    /// To run there in a straight line.
    least_seconds: f32,
}

fn slot(ctx: &BotContext, point: Vec3) -> usize {
    let cube =
        (point / (ctx.tuning.roaming.cube_size * ctx.width())).floor().to_array().map(|index| index as i32 as u64);
    Rng::new(cube[0] ^ cube[1] << 21, cube[2]).below(SLOTS)
}

fn random_places(ctx: &BotContext, rng: &mut Rng) -> impl Iterator<Item = NavPoint> {
    let samples = if ctx.is_melee() { ctx.tuning.roaming.melee_samples } else { ctx.tuning.roaming.samples };
    (0..samples).filter_map(|_| ctx.overlay.try_random_place(rng))
}

impl RoamGoal {
    fn prospects(&self, ctx: &BotContext, here: NavPoint, rng: &mut Rng) -> impl Iterator<Item = Prospect> {
        random_places(ctx, rng).map(move |place| {
            let unvisited_ms = ctx.now - self.visited_at[slot(ctx, place.point)];
            Prospect {
                place,
                staleness: (unvisited_ms as f32 / ctx.tuning.roaming.stale_ms as f32).min(1.0),
                least_seconds: place.point.distance(here.point) / ctx.movement().run_speed,
            }
        })
    }

    /// A neglected place whose utility may be above `to_beat`, and that utility.
    fn best_trip(
        &self,
        ctx: &BotContext,
        here: NavPoint,
        to_beat: f32,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<(Vec3, f32)> {
        let tuning = &ctx.tuning.roaming;
        let utility = |staleness: f32, travel: f32| {
            tuning.worth * staleness * (travel / tuning.full_trip).min(1.0) / (travel + ctx.tuning.goals.trip_overhead)
        };
        let hope = |prospect: &Prospect| utility(prospect.staleness, prospect.least_seconds);
        let best = self
            .prospects(ctx, here, rng)
            .max_by(|a, b| hope(a).total_cmp(&hope(b)))
            .filter(|best| hope(best) > to_beat)?;
        let travel = router.rough_time(ctx.overlay, here, best.place, Abilities::USUAL)?;
        Some((best.place.point, utility(best.staleness, travel)))
    }

    /// A neglected place that is not far out of the way to `goal`.
    fn place_on_the_way(
        &self,
        ctx: &BotContext,
        here: NavPoint,
        goal: NavPoint,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<Vec3> {
        let tuning = &ctx.tuning.roaming;
        let mut time = |from, to| router.rough_time(ctx.overlay, from, to, Abilities::USUAL);
        let direct = time(here, goal)?;
        let limit = direct * tuning.longest_detour + tuning.detour_allowance;
        let stale = self.prospects(ctx, here, rng).filter(|prospect| {
            let onward = prospect.place.point.distance(goal.point) / ctx.movement().run_speed;
            prospect.staleness > tuning.detour_staleness
                && prospect.least_seconds > tuning.shortest_detour
                && prospect.least_seconds + onward < limit
        });
        let on_the_way = stale.filter_map(|prospect| {
            let onward = time(prospect.place, goal)
                .filter(|onward| *onward < direct && prospect.least_seconds + onward < limit)?;
            Some((prospect, onward))
        });
        let (best, onward) = on_the_way.max_by(|a, b| a.0.staleness.total_cmp(&b.0.staleness))?;
        (time(here, best.place)? + onward < limit).then_some(best.place.point)
    }

    /// When nothing presses, turns a new trip for an item into one by way of somewhere neglected.
    pub fn detour(&mut self, input: &GoalInput, best: ScoredGoal, router: &mut Router, rng: &mut Rng) -> ScoredGoal {
        let Situation { ctx, target, duty, buddy, .. } = *input.situation;
        let (Goal::Item(spot), Some(MoveRequest::GoTo(Destination { place: Some(goal), .. }))) =
            (best.goal, best.request)
        else {
            return best;
        };
        let urgent = target.is_some() || duty.is_some() || buddy.is_some() || ctx.knowledge.spots[spot].major;
        let is_new = ![best.goal, Goal::Roam].contains(&input.current.goal) && !std::mem::take(&mut self.has_roamed);
        match (is_new && !urgent).then(|| self.place_on_the_way(ctx, input.here, goal, router, rng)).flatten() {
            Some(point) => ScoredGoal {
                goal: Goal::Roam,
                request: Some(MoveRequest::GoTo(Destination::by_way_of(ctx, point))),
                ..best
            },
            None => best,
        }
    }
}

impl GoalEvaluator for RoamGoal {
    fn score(&mut self, input: &GoalInput, router: &mut Router, rng: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, skill, target, duty, .. } = *input.situation;
        let tuning = &ctx.tuning.roaming;
        self.visited_at[slot(ctx, input.here.point)] = ctx.now;
        let is_safe = target.is_none() || input.opponent.is_none_or(|opponent| opponent.odds.worth > 0.0);
        let at_leisure = duty.is_none() && is_safe;
        if !at_leisure && !input.scored.is_empty() {
            return None;
        }
        if input.current.goal == Goal::Roam {
            // It finishes the walk, unless an enemy or something much better than the best item turns up.
            let item = input
                .scored
                .iter()
                .find(|scored| matches!(scored.goal, Goal::Item(_)))
                .map_or(0.0, ScoredGoal::utility);
            let loyalty = ctx.tuning.goals.loyalty;
            return Some(ScoredGoal::new(
                Goal::Roam,
                Activity::Roaming,
                (loyalty * loyalty * item).max(tuning.least_utility),
                None,
            ));
        }
        let keenness = skill.prudence * if ctx.rules().mode.teams { tuning.in_a_team } else { 1.0 };
        let is_free = input.current.goal == Goal::None && !self.was_thwarted;
        let trip = is_free.then(|| self.best_trip(ctx, input.here, input.to_beat() / keenness, router, rng)).flatten();
        let (point, utility) = match trip {
            Some((point, utility)) => (point, utility * keenness),
            None if input.to_beat() <= 0.0 => (random_places(ctx, rng).next()?.point, tuning.least_utility),
            None => return None,
        };
        Some(ScoredGoal::new(
            Goal::Roam,
            Activity::Roaming,
            utility,
            Some(MoveRequest::GoTo(Destination::by_way_of(ctx, point))),
        ))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let is_over = current.goal == Goal::Roam && situation.trip.state != TripState::Going;
        self.has_roamed |= is_over;
        if current.goal != Goal::None {
            self.was_thwarted = is_over && situation.trip.state == TripState::Failed;
        }
        is_over
    }
}
