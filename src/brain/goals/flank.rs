//! The goal of going round the cover of an enemy who is dug in.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::foe::Foe;
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::frame::Activity;
use crate::math::{Angles, Millis, Rng, Vec3};
use crate::nav::{NavPoint, Reachability, Router};

/// Places are tried at these multiples of the least turn round the enemy, and these shares of the present range.
const TURNS: [f32; 6] = [1.0, -1.0, 1.6, -1.6, 2.4, -2.4];
const RANGES: [f32; 3] = [0.3, 0.6, 0.9];

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct FlankGoal {
    search_after: Option<Millis>,
}

/// The quickest place to reach on another side that has a line to the enemy, even if that crouches.
fn way_round(input: &GoalInput, foe: &Foe) -> Option<NavPoint> {
    let Situation { ctx, beliefs, .. } = *input.situation;
    let tuning = &ctx.tuning.assault;
    let rules = ctx.movement();
    let (bearing, range) = (input.here.point - foe.position).truncate().normalize_and_length();
    let chest = foe.position + Vec3::Z * rules.crouch_hull().center().z;
    let turns = TURNS.into_iter().map(|turn| Angles::new(0.0, turn * tuning.flank_angle).heading().rotate(bearing));
    let ranges = RANGES.map(|share| (share * range).max(ctx.tuning.cover.least_range * ctx.width()));
    let points = turns.flat_map(|way| ranges.map(|range| foe.position + (way * range).extend(ctx.ground().step)));
    let places = points.filter_map(|point| ctx.overlay.locate(point)).filter(|place| {
        ctx.navigation.reach(place.polygon) == Reachability::Usual
            && beliefs.has_line(ctx, place.point + Vec3::Z * rules.eye_height, chest)
    });
    let timed = places.map(|place| (ctx.seconds_between(input.here, place), place));
    timed.filter(|(seconds, _)| *seconds < tuning.flank_seconds).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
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
