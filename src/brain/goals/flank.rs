//! The goal of going round the cover of an enemy who is dug in.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::foe::Foe;
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::frame::Activity;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::{NavPoint, Router};

/// The most places that one search tests.
const PLACES_TRIED: usize = 160;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct FlankGoal {
    search_after: Option<Millis>,
}

/// The nearest place from another side with a line to the enemy, even if that crouches.
fn way_round(input: &GoalInput, foe: &Foe) -> Option<NavPoint> {
    let Situation { ctx, beliefs, .. } = *input.situation;
    let tuning = &ctx.tuning.assault;
    let rules = ctx.movement();
    let bearing = |point: Vec3| (point - foe.position).truncate().normalize_or_zero();
    let expected = bearing(input.here.point);
    let chest = foe.position + Vec3::Z * rules.crouch_hull().center().z;
    let places = ctx.overlay.places_near::<PLACES_TRIED>(input.here, tuning.flank_seconds, true);
    places.into_iter().map(|place| place.at).find(|place| {
        bearing(place.point).dot(expected) < tuning.flank_angle
            && place.point.distance(foe.position) > ctx.tuning.cover.least_range * ctx.width()
            && beliefs.has_line(ctx, place.point + Vec3::Z * rules.eye_height, chest)
    })
}

impl GoalEvaluator for FlankGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, skill, target, .. } = *input.situation;
        let tuning = &ctx.tuning.assault;
        if !ctx.knowledge.is_tactical || target.is_some_and(|target| target.seen_at == ctx.now) {
            return None;
        }
        let utility = tuning.flank_utility * (1.0 + ctx.tuning.attack.aggression_bonus * skill.personality.aggression);
        let scored = |request| ScoredGoal::new(Goal::Flank, Activity::Flanking, utility, request);
        if input.current.goal == Goal::Flank {
            return Some(scored(None));
        }
        let foe = input.foe.filter(|foe| foe.is_dug_in(ctx))?;
        // The nearest of a squad goes, and the rest keep the enemy down.
        let own_distance = input.here.point.distance(foe.position);
        let is_nearest = foe.squad(input.situation).all(|mate| mate.distance(foe.position) >= own_distance);
        if !is_nearest || utility <= input.to_beat() || Some(ctx.now) < self.search_after {
            return None;
        }
        self.search_after = Some(ctx.now + tuning.retry_ms);
        Some(scored(Some(MoveRequest::GoTo(Destination::at_place(way_round(input, &foe)?)))))
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        current.goal == Goal::Flank && situation.trip.state != TripState::Going
    }
}
