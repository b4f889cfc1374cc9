//! The goal of keeping out of sight, for when staying alive is what scores.

use super::duty::likely_approach;
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::frame::Activity;
use crate::math::{Rng, Vec3};
use crate::nav::{NavPoint, Router};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Refuge {
    place: NavPoint,
    /// The share of the level from which it can be seen, by a sample.
    exposure: f32,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct HideGoal {
    refuge: Option<Refuge>,
    /// At its refuge: where to look while there is nothing better.
    pub lookout: Option<Vec3>,
}

/// Where enemies were lately.
fn known_enemies(Situation { ctx, beliefs, .. }: &Situation) -> impl Iterator<Item = Vec3> {
    let enemies = beliefs.enemies(ctx.now);
    enemies.filter(|enemy| ctx.now - enemy.sensed_at < ctx.tuning.survival.enemy_memory_ms).map(|enemy| enemy.position)
}

/// What it costs that one of those can see the place.
fn watched(situation: &Situation, place: NavPoint) -> f32 {
    let ctx = situation.ctx;
    let eye = Vec3::Z * ctx.movement().eye_height;
    let scene = situation.beliefs.scene(ctx);
    let sees = |from, to| scene.sees(from, to) && !situation.beliefs.smoke_hides(ctx, from, to);
    let is_watched = known_enemies(situation).any(|enemy| sees(enemy + eye, place.point + eye));
    if is_watched { ctx.tuning.survival.watched_risk } else { 0.0 }
}

/// What speaks against a place besides its exposure: the way there, and the enemies who are near it, on that way or
/// in sight of it.
fn risk(input: &GoalInput, place: NavPoint) -> f32 {
    let ctx = input.situation.ctx;
    let tuning = &ctx.tuning.survival;
    let danger = known_enemies(input.situation).map(|enemy| {
        let gap = enemy.distance(place.point);
        let is_in_the_way = gap < input.here.point.distance(place.point);
        (1.0 - gap / tuning.safe_range).max(0.0) + if is_in_the_way { tuning.enemy_in_the_way } else { 0.0 }
    });
    tuning.travel_risk * ctx.seconds_between(input.here, place)
        + tuning.enemy_risk * danger.sum::<f32>()
        + watched(input.situation, place)
}

fn exposure(Situation { ctx, beliefs, .. }: &Situation, place: NavPoint, rng: &mut Rng) -> f32 {
    let scene = beliefs.scene(ctx);
    let eye = Vec3::Z * ctx.movement().eye_height;
    let samples = ctx.tuning.survival.sight_lines;
    let onlookers = (0..samples).filter_map(|_| ctx.overlay.try_random_place(rng));
    onlookers.filter(|onlooker| scene.sees(onlooker.point + eye, place.point + eye)).count() as f32 / samples as f32
}

impl HideGoal {
    /// Tries one random place against the refuge, since each costs many sight lines.
    fn look_for_better(&mut self, input: &GoalInput, rng: &mut Rng) {
        let ctx = input.situation.ctx;
        let tuning = &ctx.tuning.survival;
        let held = self.refuge.map(|refuge| refuge.exposure + risk(input, refuge.place));
        let to_beat = held.map_or(f32::INFINITY, |cost| cost - tuning.least_gain);
        let ground = ctx.ground();
        let is_firm = |place: &NavPoint| ground.beneath(place.point).is_some_and(|cell| ctx.is_firm(&ground.get(cell)));
        let drawn = (0..tuning.places).filter_map(|_| ctx.overlay.try_random_place(rng)).filter(is_firm);
        let safest = drawn.map(|place| (place, risk(input, place))).min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((place, risk)) = safest.filter(|(_, risk)| *risk < to_beat) else { return };
        let exposure = exposure(input.situation, place, rng);
        if exposure + risk < to_beat {
            *self = Self { refuge: Some(Refuge { place, exposure }), lookout: None };
        }
    }
}

impl GoalEvaluator for HideGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, rng: &mut Rng) -> Option<ScoredGoal> {
        let situation = input.situation;
        let ctx = situation.ctx;
        let must_fight = situation.target.is_some() && input.opponent.is_some_and(|enemy| enemy.odds.worth > 0.0);
        if !situation.plays_to_survive() || must_fight {
            return None;
        }
        // A move could lead it back to enemies whom it has forgotten.
        if self.lookout.is_none() || known_enemies(situation).next().is_some() {
            self.look_for_better(input, rng);
        }
        let place = self.refuge?.place;
        let is_there = place.point.distance(input.here.point) < ctx.tuning.goals.passing_distance * ctx.width();
        self.lookout = is_there.then(|| self.lookout.or_else(|| likely_approach(situation, input.here, rng))).flatten();
        let activity = match is_there {
            _ if situation.keeps_objective() => Activity::Carrying,
            true => Activity::Ambushing,
            false => Activity::Retreating,
        };
        let request = if is_there { MoveRequest::Halt } else { MoveRequest::GoTo(Destination::at_place(place)) };
        let scored = ScoredGoal::new(Goal::Hide, activity, ctx.tuning.survival.hiding_utility, Some(request));
        Some(ScoredGoal { insists: true, ..scored })
    }

    fn review(&mut self, situation: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let has_failed = current.goal == Goal::Hide && situation.trip.state == TripState::Failed;
        if has_failed {
            *self = Self::default();
        }
        has_failed
    }
}
