//! Scores the bot's order or team role, so that it competes with its other goals: getting to its place, and what to do
//! there.

use super::duties::{Conduct, Duty};
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::position_search::{Purpose, find_position};
use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::memory::corner_towards;
use crate::math::{Millis, Rng, Vec3, millis};
use crate::nav::{NavPoint, Router};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct DutyGoal {
    /// Trips that have failed in a row, and when another may be tried.
    pub failures: u8,
    retry_at: Option<Millis>,
    /// At its post: where to look while there is nothing better.
    pub lookout: Option<Vec3>,
    /// What to fire at while there is no enemy.
    pub siege_point: Option<Vec3>,
    /// When a watcher next changes its place and the way that it looks.
    dwell_until: Option<Millis>,
}

fn go_to(destination: Destination) -> Option<MoveRequest> {
    Some(MoveRequest::GoTo(destination))
}

/// Where someone who came from one of the spawns that enemies use would appear.
pub(super) fn likely_approach(situation: &Situation, here: NavPoint, rng: &mut Rng) -> Option<Vec3> {
    let Situation { ctx, beliefs, .. } = *situation;
    let spawns = &ctx.world.level().entities().spawns;
    let drawn = (0..spawns.len().min(ctx.tuning.duty.spawn_samples)).map(|_| &spawns[rng.below(spawns.len())]);
    let spawn = drawn.min_by_key(|spawn| spawn.team != 0 && spawn.team == beliefs.own.team)?;
    Some(corner_towards(ctx, beliefs, here, ctx.place_under(spawn.position)?))
}

impl DutyGoal {
    /// Another goal has won.
    pub fn set_aside(&mut self) {
        self.lookout = None;
        self.siege_point = None;
    }

    /// At its post: turns and moves now and then. `lookout` is where it was looking.
    fn keep_watch(
        &mut self,
        input: &GoalInput,
        duty: Duty,
        lookout: Option<Vec3>,
        rng: &mut Rng,
    ) -> Option<MoveRequest> {
        let ctx = input.situation.ctx;
        let tuning = &ctx.tuning.duty;
        self.failures = 0;
        let restless = self.dwell_until.is_none_or(|until| ctx.now >= until);
        if restless {
            self.dwell_until = Some(ctx.now + millis(rng.between(tuning.shortest_dwell, tuning.longest_dwell)));
        }
        self.lookout = lookout.filter(|_| !restless).or_else(|| likely_approach(input.situation, input.here, rng));
        if duty.conduct != Conduct::Watch || !restless {
            return None;
        }
        let purpose = Purpose::Ambush { range: tuning.post_distance * duty.radius };
        go_to(Destination::at_place(find_position(input.situation, input.here, duty.point, purpose, rng)?))
    }

    /// Gets to a place from which to shoot at the objective, and moves on from it now and then.
    fn besiege(&mut self, input: &GoalInput, duty: Duty, rng: &mut Rng) -> Option<MoveRequest> {
        let Situation { ctx, beliefs, trip, .. } = *input.situation;
        let tuning = &ctx.tuning.duty;
        let eye = beliefs.eye(ctx);
        let distance = duty.point.distance(input.here.point);
        let face = duty.point.move_towards(eye, tuning.siege_clearance * duty.radius);
        if distance > tuning.siege_farthest || !beliefs.scene(ctx).sees(eye, face) {
            return go_to(Destination::at(face.with_z(duty.point.z)));
        }
        self.siege_point = Some(duty.point);
        self.failures = 0;
        let going = input.current.goal == Goal::Duty && trip.state == TripState::Going;
        let moves = distance < tuning.siege_nearest || (!going && rng.chance(tuning.siege_move_chance));
        let range = tuning.siege_nearest.midpoint(tuning.siege_farthest) * tuning.siege_range;
        match moves.then(|| find_position(input.situation, input.here, face, Purpose::Ambush { range }, rng)).flatten()
        {
            Some(place) => go_to(Destination::at_place(place)),
            None => (going && distance < range).then_some(MoveRequest::Halt),
        }
    }
}

impl GoalEvaluator for DutyGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, rng: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, duty, .. } = *input.situation;
        let tuning = &ctx.tuning.duty;
        let lookout = self.lookout;
        self.set_aside();
        let duty = duty.filter(|_| self.retry_at.is_none_or(|at| ctx.now >= at))?;
        if duty.yields && input.is_in_a_fight() {
            return None;
        }
        let distance = duty.point.distance(beliefs.own.body.origin);
        let radius = duty.radius * if lookout.is_some() { tuning.post_slack } else { 1.0 };
        let (share, request) = match duty.conduct {
            Conduct::Fetch(spot) => (1.0, go_to(Destination::for_item(ctx, spot, input.situation.abilities(true)))),
            // Waiting on the very spot for something to change need not stop it fighting.
            Conduct::Touch if distance < tuning.touch_range * ctx.width() => {
                (tuning.at_post, go_to(Destination::at(duty.point)))
            }
            Conduct::Touch => (1.0, go_to(Destination::at(duty.point))),
            Conduct::Shoot => (tuning.siege, self.besiege(input, duty, rng)),
            _ if distance > radius => (
                1.0,
                go_to(Destination { stand_off: tuning.post_distance * duty.radius, ..Destination::at(duty.point) }),
            ),
            Conduct::Stay => (1.0, self.keep_watch(input, duty, lookout, rng)),
            Conduct::Watch => (tuning.at_post, self.keep_watch(input, duty, lookout, rng)),
        };
        // Staying put must first end the trip of whatever goal came before.
        let request = request.or((input.current.goal != Goal::Duty).then_some(MoveRequest::Halt));
        Some(ScoredGoal { insists: true, ..ScoredGoal::new(Goal::Duty, duty.activity, share * duty.utility, request) })
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        match (current.goal, trip.state) {
            (Goal::Duty, TripState::Arrived) => self.failures = 0,
            (Goal::Duty, TripState::Failed) => {
                self.failures = self.failures.saturating_add(1);
                self.retry_at = Some(ctx.now + ctx.tuning.duty.retry_ms);
                return true;
            }
            _ => {}
        }
        false
    }
}
