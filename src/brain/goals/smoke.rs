//! The goal of keeping out of thick smoke while enemies are about, since a fight in there is a matter of luck.

use super::cover::PLACES_TRIED;
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::frame::Activity;
use crate::math::{Rng, Vec3};
use crate::nav::Router;

pub struct SmokeGoal;

/// From the point to the nearest thick smoke that the bot knows of, in player widths.
fn clearance(Situation { ctx, beliefs, .. }: &Situation, point: Vec3) -> f32 {
    let thickest = ctx.tuning.smoke.thick_sight * ctx.width();
    let thick = beliefs.smoke.volumes.iter().filter(|smoke| smoke.sight_distance < thickest);
    let eye = point + Vec3::Z * ctx.movement().eye_height;
    thick.map(|smoke| smoke.shape.nearest(eye).distance(eye) / ctx.width()).fold(f32::INFINITY, f32::min)
}

impl GoalEvaluator for SmokeGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, trip, .. } = *input.situation;
        let tuning = &ctx.tuning.smoke;
        let foe = input.foe?;
        let here = input.here.point;
        let gap = clearance(input.situation, here);
        let is_under_way = input.current.goal == Goal::Smoke;
        if gap > tuning.margin * if is_under_way { 2.0 } else { 1.0 } || tuning.utility <= input.to_beat() {
            return None;
        }
        let scored = |activity, request| ScoredGoal::new(Goal::Smoke, activity, tuning.utility, request);
        if is_under_way && trip.state == TripState::Going {
            return Some(scored(Activity::Escaping, None));
        } else if gap > 0.5 * tuning.margin {
            return Some(scored(Activity::Ambushing, Some(MoveRequest::Halt)));
        }
        let places =
            ctx.overlay.places_near::<{ 2 * PLACES_TRIED }>(input.here, ctx.tuning.assault.escape_seconds, false);
        let outside = places.into_iter().map(|place| place.at).find(|place| {
            clearance(input.situation, place.point) > tuning.margin
                && place.point.distance(foe.position) > here.distance(foe.position)
        })?;
        Some(scored(Activity::Escaping, Some(MoveRequest::GoTo(Destination::at_place(outside)))))
    }

    fn review(&mut self, _: &Situation, _: CurrentGoal, _: &mut Rng) -> bool {
        false
    }
}
