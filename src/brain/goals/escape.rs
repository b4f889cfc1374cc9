//! The goal of getting away from a grenade: out of its reach, or behind something.

use super::cover::PLACES_TRIED;
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest};
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::frame::Activity;
use crate::math::{Rng, Vec3};
use crate::nav::Router;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct EscapeGoal {
    /// It is still within reach of one.
    pub is_running: bool,
}

/// Where each thrown weapon that the bot has noticed will burst, and how far that reaches.
pub fn grenades<'a>(ctx: &'a BotContext, beliefs: &'a Beliefs) -> impl Iterator<Item = (Vec3, f32)> + Clone {
    beliefs.threats.iter().filter(|threat| ctx.now >= threat.noticed_at).filter_map(|threat| {
        let weapon = ctx.rules().weapon(threat.missile.weapon).filter(|weapon| weapon.handling.thrown)?;
        Some((threat.burst.0, ctx.tuning.assault.escape_reach * weapon.splash_radius))
    })
}

impl GoalEvaluator for EscapeGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, trip, .. } = *input.situation;
        let tuning = &ctx.tuning.assault;
        let bursts = grenades(ctx, beliefs);
        let here = input.here.point;
        bursts.clone().find(|(burst, reach)| burst.distance(here) < 1.5 * reach)?;
        let sees = |from, to| beliefs.is_open_to_fire(ctx, from, to);
        let is_safe = |point: Vec3| {
            let mut near = bursts.clone().filter(|(burst, reach)| burst.distance(point) < *reach);
            near.all(|(burst, _)| !sees(burst + Vec3::Z, point + Vec3::Z * ctx.movement().hull.center().z))
        };
        let scored = |request| ScoredGoal {
            is_exact: true,
            names_activity: true,
            ..ScoredGoal::new(Goal::Escape, Activity::Escaping, tuning.escape_utility, request)
        };
        self.is_running = !is_safe(here);
        // It keeps away until the burst, or its next goal would lead it back.
        if input.current.goal == Goal::Escape && is_safe(trip.destination.unwrap_or(here)) {
            return Some(scored(None));
        } else if !self.is_running {
            let ahead = here + beliefs.own.body.velocity * ctx.tuning.dodging.grenade_lookahead;
            return (!is_safe(ahead)).then(|| scored(Some(MoveRequest::Halt)));
        }
        let is_away = |point: Vec3| {
            bursts.clone().all(|(burst, _)| (point - here).dot(burst - here) < 0.5 * (burst - here).length_squared())
        };
        let places = ctx.overlay.places_near::<{ 2 * PLACES_TRIED }>(input.here, tuning.escape_seconds, false);
        let refuge = places.iter().find(|place| is_safe(place.at.point) && is_away(place.at.point));
        let gap = |point: Vec3| bursts.clone().map(|(burst, _)| burst.distance(point)).fold(f32::INFINITY, f32::min);
        let farthest = || places.iter().max_by(|a, b| gap(a.at.point).total_cmp(&gap(b.at.point)));
        Some(scored(Some(MoveRequest::GoTo(Destination::at_place(refuge.or_else(farthest)?.at)))))
    }

    fn review(&mut self, _: &Situation, _: CurrentGoal, _: &mut Rng) -> bool {
        false
    }
}
