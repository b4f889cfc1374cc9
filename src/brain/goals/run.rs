//! A run: the trip to attack an objective or to bring one home. It bends the bot's duty, so that attackers take one route,
//! wait for each other, and arrive together, and so that an escort keeps ahead of the carrier.

use super::duties::{Conduct, Duty};
use super::routes::{choose_via, landmark, point_along};
use super::situation::Situation;
use crate::brain::team::{Assignment, RouteChoice, RunReport};
use crate::frame::{Activity, Objective, ObjectiveKind};
use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::NavPoint;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Run {
    pub report: RunReport,
    /// What the way to the goal is measured to.
    landmark: Vec3,
    has_passed_via: bool,
    /// How long it has waited in all.
    waited_ms: Millis,
    /// Where it is waiting, and when that was last counted.
    waiting: Option<(Vec3, Millis)>,
}

/// A bot on the same run.
#[derive(Clone, Copy)]
struct Partner {
    route: RouteChoice,
    /// How many seconds farther from the goal it is.
    lag: f32,
    distance: f32,
}

impl Run {
    /// Starts, continues or ends the run, and gives the duty that comes of it. `has_failed` is for the duty's last trip.
    pub fn advance(run: &mut Option<Self>, situation: &Situation, has_failed: bool, rng: &mut Rng) -> Option<Duty> {
        let Situation { ctx, beliefs, trip, .. } = *situation;
        let Some(duty) = situation.duty.filter(|duty| duty.is_run) else {
            *run = None;
            let ahead = |duty| ahead_of_carrier(situation, duty).or_else(|| cut_off(situation, duty)).unwrap_or(duty);
            return situation.duty.map(ahead);
        };
        run.take_if(|run| run.report.goal.distance(duty.point) > ctx.tuning.goals.repath_distance * ctx.width());
        let landmark = run.map_or_else(|| landmark(ctx, duty.point), |run| run.landmark);
        let Some((here, end)) = trip.here.zip(ctx.place_under(landmark)) else { return Some(duty) };
        let run = run.get_or_insert_with(|| {
            let route = RouteChoice { via: choose_via(situation, here, end, rng), chosen: (ctx.now, beliefs.own.id) };
            let report = RunReport { goal: duty.point, route, heading: landmark, seconds_left: 0.0 };
            Self { report, landmark, has_passed_via: false, waited_ms: 0, waiting: None }
        });
        let partners = run.partners(situation);
        let near = partners.clone().filter(|partner| partner.lag.abs() < ctx.tuning.pairs.longest_lag);
        // An old choice would be handed from each attacker to the next for the whole match.
        let is_fresh = |route: &RouteChoice| ctx.now - route.chosen.0 < ctx.tuning.routes.shared_ms;
        let first = near.map(|partner| partner.route).filter(is_fresh).min_by_key(|route| route.chosen);
        if let Some(route) = first.filter(|route| route.chosen < run.report.route.chosen) {
            run.report.route = route;
            run.has_passed_via = false;
        }
        run.has_passed_via |= has_failed;
        let onward = run.follow_route(situation, here, end).map_or(duty, |via| Duty {
            conduct: Conduct::Touch,
            point: via,
            ..duty
        });
        Some(run.keep_pace(situation, onward, partners))
    }

    /// Lags are between the reports of one moment, so that their age does not count.
    fn partners<'a>(&self, situation: &Situation<'a>) -> impl Iterator<Item = Partner> + Clone + use<'a> {
        let Situation { ctx, beliefs, cooperation, .. } = *situation;
        let channel = beliefs.channel(ctx);
        let goal = self.report.goal;
        let slack = ctx.tuning.goals.repath_distance * ctx.width();
        let is_same = move |run: &RunReport| run.goal.distance(goal) < slack;
        let own = channel.mate(beliefs.own.id).filter(|_| cooperation > 0.0 && beliefs.carrying.is_none());
        let own = own.and_then(|own| Some((own.position, own.report?.run.filter(is_same)?.seconds_left)));
        channel.squad(beliefs.own.id).filter_map(move |mate| {
            let (position, seconds_left) = own?;
            let run = mate.report?.run.filter(is_same).filter(|_| mate.alive)?;
            Some(Partner {
                route: run.route,
                lag: run.seconds_left - seconds_left,
                distance: mate.position.distance(position),
            })
        })
    }

    /// The place to go by, while that is still ahead.
    fn follow_route(&mut self, situation: &Situation, here: NavPoint, end: NavPoint) -> Option<Vec3> {
        let ctx = situation.ctx;
        let direct = ctx.seconds_between(here, end);
        let via = self.report.route.via.filter(|_| !self.has_passed_via).and_then(|via| ctx.place_under(via));
        let ahead = via.and_then(|via| {
            let there = ctx.seconds_between(here, via);
            let onward = ctx.seconds_between(via, end);
            (there > ctx.tuning.routes.passing_seconds && onward < direct).then_some((via.point, there + onward))
        });
        self.has_passed_via = ahead.is_none();
        (self.report.heading, self.report.seconds_left) = ahead.unwrap_or((self.landmark, direct));
        ahead.map(|(via, _)| via)
    }

    /// With a partner beside it or ahead, it presses on. With one only behind, it waits.
    fn keep_pace(
        &mut self,
        situation: &Situation,
        duty: Duty,
        partners: impl Iterator<Item = Partner> + Clone,
    ) -> Duty {
        let Situation { ctx, beliefs, cooperation, .. } = *situation;
        let tuning = &ctx.tuning.pairs;
        let was_waiting = self.waiting.take();
        self.waited_ms += was_waiting.map_or(0, |(_, counted_at)| ctx.now - counted_at);
        let mut near = partners.filter(|partner| partner.lag.abs() < tuning.longest_lag);
        if near.clone().any(|partner| partner.lag < tuning.level_lag || partner.distance < tuning.together_range) {
            return Duty { utility: duty.utility * (1.0 + cooperation * tuning.hurry), ..duty };
        }
        let waits = near.next().is_some()
            && (tuning.nearest_wait..tuning.farthest_wait).contains(&self.report.seconds_left)
            && (self.waited_ms as f32) < cooperation * tuning.longest_wait_ms as f32;
        if !waits {
            return duty;
        }
        let point = was_waiting.map_or(beliefs.own.body.origin, |(point, _)| point);
        self.waiting = Some((point, ctx.now));
        Duty { conduct: Conduct::Watch, point, radius: tuning.wait_radius, ..duty }
    }
}

/// An escort's duty, moved on along the carrier's route, since one that makes for where the carrier was never catches up.
fn ahead_of_carrier(situation: &Situation, duty: Duty) -> Option<Duty> {
    let Situation { ctx, beliefs, skill, .. } = *situation;
    let tuning = &ctx.tuning.pairs;
    let channel = beliefs.channel(ctx);
    let own = channel.mate(beliefs.own.id).filter(|_| duty.activity == Activity::Escorting)?;
    let role = own.role.filter(|role| role.job == Assignment::Escort)?;
    let run = channel.mate(channel.objective(role.objective)?.carrier?)?.report?.run?;
    let lead = skill.cooperation * tuning.escort_lead * ctx.movement().run_speed;
    let point = point_along(ctx, ctx.place_under(duty.point)?, ctx.place_under(run.heading)?, lead);
    Some(Duty { point, utility: duty.utility * (1.0 + skill.cooperation * tuning.escort_hurry), ..duty })
}

/// A hunter's duty, moved on along the shortest way from where the enemy's carrier was last known to where it must go.
fn cut_off(situation: &Situation, duty: Duty) -> Option<Duty> {
    let Situation { ctx, beliefs, skill, trip, .. } = *situation;
    let enemy = beliefs.contact(duty.wanted?).filter(|it| ctx.now - it.sensed_at < ctx.tuning.duty.hunt_memory_ms)?;
    let is_its_load = |it: &&Objective| it.carrier == Some(enemy.id) && it.kind == ObjectiveKind::Carry;
    let destination = beliefs.channel(ctx).objectives.iter().find(is_its_load)?.destination;
    let from = ctx.place_under(enemy.position)?;
    let seconds =
        seconds(ctx.now - enemy.sensed_at) + ctx.tuning.pairs.cut_off_lead * ctx.seconds_between(trip.here?, from);
    let lead = skill.cooperation * seconds * ctx.movement().run_speed;
    let point = point_along(ctx, from, ctx.place_under(landmark(ctx, destination))?, lead);
    Some(Duty { point, ..duty })
}
