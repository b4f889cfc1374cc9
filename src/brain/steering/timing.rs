//! Times a run past a crusher, or anything else that goes to and fro by itself, and gets out of its way.

use super::follower::PathFollower;
use super::intent::MoveIntent;
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::math::{Angles, Bounds, Vec2, Vec3, nearest_share, seconds};
use crate::nav::{Steering, Travel};

/// A run is tried against the mover at this interval, in seconds.
const SAMPLE_SECONDS: f32 = 0.04;
const ESCAPE_HEADINGS: u32 = 8;

fn moments(until: f32) -> impl Iterator<Item = f32> + Clone {
    (0..=(until / SAMPLE_SECONDS) as u32).map(|sample| sample as f32 * SAMPLE_SECONDS)
}

/// The time that a run this way loses to getting up to speed.
fn lag(ctx: &BotContext, beliefs: &Beliefs, direction: Vec2) -> f32 {
    let share = beliefs.own.body.velocity.truncate().dot(direction) / ctx.movement().run_speed;
    ctx.tuning.movers.inertia_seconds * (1.0 - share).max(0.0)
}

/// The direction in which the bot is soonest out of `zone`, or else is hit last.
fn way_out(ctx: &BotContext, beliefs: &Beliefs, zone: Bounds, hits: impl Fn(Vec3, f32) -> bool) -> Option<Vec2> {
    let tuning = &ctx.tuning.movers;
    let origin = beliefs.own.body.origin;
    let ground = ctx.ground();
    let start = ground.beneath(origin)?;
    let merit = |direction: Vec2| {
        let far = origin.truncate() + direction * tuning.escape_range * ctx.width();
        let end = ground.position(ground.walk(start, far, |cell| cell.safety > 0).last);
        let lag = lag(ctx, beliefs, direction);
        let at = |time: f32| origin.move_towards(end, (time - lag).max(0.0) * ctx.movement().run_speed);
        match moments(tuning.horizon).find(|time| !zone.contains(at(*time)) || hits(at(*time), *time)) {
            Some(time) if zone.contains(at(time)) => time,
            Some(time) => 3.0 * tuning.horizon - time,
            None => 1.5 * tuning.horizon,
        }
    };
    let headings = (0..ESCAPE_HEADINGS).map(|turn| Angles::new(0.0, (360 * turn / ESCAPE_HEADINGS) as f32).heading());
    headings.map(|heading| (merit(heading), heading)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, heading)| heading)
}

impl PathFollower {
    /// Where a run along the path would have the bot after `distance`, or `None` beyond where the run ends.
    fn point_ahead(&self, origin: Vec3, mut distance: f32) -> Option<Vec3> {
        let mut point = origin;
        for waypoint in &self.path.waypoints()[self.next..] {
            let leg = point.distance(waypoint.position);
            if distance <= leg {
                return Some(point.move_towards(waypoint.position, distance));
            } else if matches!(waypoint.travel, Travel::Teleport | Travel::Custom | Travel::Ride) {
                break;
            }
            distance -= leg;
            point = waypoint.position;
        }
        None
    }

    /// For a bot that has cut a corner, and so would enter a zone that its path goes round.
    fn way_back_to_path(&self, ctx: &BotContext, origin: Vec3, zone: Bounds) -> Option<Vec2> {
        let waypoints = self.path.waypoints();
        let from = waypoints.get(self.next.checked_sub(1)?)?.position;
        let to = waypoints.get(self.next)?.position;
        let on_line = from.lerp(to, nearest_share(from.truncate(), to.truncate(), origin.truncate()));
        let offset = (on_line - origin).truncate();
        let has_cut = zone.entered_at(from, to).is_none() && zone.entered_at(origin, to).is_some();
        (has_cut && zone.entered_at(origin, on_line).is_none())
            .then(|| (offset / (0.5 * ctx.width())).clamp_length_max(1.0))
    }

    /// The steering that must replace `wish`, if any.
    pub fn time_movers(&mut self, ctx: &BotContext, beliefs: &Beliefs, wish: Vec2) -> Option<MoveIntent> {
        self.timed_hold = None;
        if self.crossing.is_some() || !beliefs.own.body.grounded() {
            return None;
        }
        ctx.knowledge
            .timed_movers
            .iter()
            .find_map(|&(index, swept)| self.time_mover(ctx, beliefs, (index, swept), wish))
    }

    fn time_mover(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        (index, swept): (usize, Bounds),
        wish: Vec2,
    ) -> Option<MoveIntent> {
        let tuning = &ctx.tuning.movers;
        let rules = ctx.movement();
        let body = &beliefs.own.body;
        let origin = body.origin;
        // What is no higher than a step is walked over.
        let hull = Bounds::new(rules.hull.min + Vec3::Z * rules.step_height, rules.hull.max);
        let wide_hull = hull.grown(Vec3::splat(tuning.clearance * ctx.width()));
        let zone = swept.touched_by(wide_hull);
        let braking = body.velocity.truncate().length() * (tuning.inertia_seconds + ctx.frame_seconds());
        let reach = braking + tuning.waiting_distance * ctx.width();
        if zone.nearest(origin).distance_squared(origin) > reach * reach {
            return None;
        }
        let mover = &ctx.knowledge.mover_entities[index];
        let is_following = self.is_following() && self.next < self.path.waypoints().len();
        let mut links = self.path.waypoints().iter().skip(self.next).take(2).filter_map(|waypoint| waypoint.link);
        let is_to_be_boarded = is_following && links.any(|id| ctx.navigation.mesh.link(id).uses_platform(mover.model));
        if is_to_be_boarded || self.location.on_mover == Some(mover.model) {
            return None;
        }
        let clock = &beliefs.mover_clocks[index];
        let forecast = clock.forecast(mover, (beliefs.movers[index].origin, beliefs.mover_velocities[index]), ctx.now);
        let struck = swept.touched_by(hull);
        let is_inside = struck.contains(origin);
        let hull = if is_inside { hull } else { wide_hull };
        let hits =
            |point: Vec3, time: f32| ctx.world.touches(&mover.volume_at(forecast(time.max(0.0))), hull.moved(point));
        let drive =
            |velocity: Vec2| MoveIntent::exact(Steering::match_velocity(rules, body, velocity, ctx.frame_seconds()));

        let run = moments(tuning.horizon).take_while(|_| is_following);
        let run = run.map_while(|time| Some((self.point_ahead(origin, time * rules.run_speed)?, time)));
        let run = run.skip_while(|(point, time)| !zone.contains(*point) && time * rules.run_speed <= reach);
        let run = run.take_while(|(point, _)| zone.contains(*point)).filter(|(point, _)| struck.contains(*point));
        // A path that goes round runs along the very edge.
        let core = struck.grown(Vec3::new(-1.0, -1.0, 0.0) * tuning.clearance * ctx.width());
        if let Some(way) = self.way_back_to_path(ctx, origin, core).filter(|_| is_following) {
            return Some(drive(way * rules.run_speed));
        } else if run.clone().any(|(point, _)| core.contains(point))
            && let Some(near) = self.point_ahead(origin, 0.5 * ctx.width())
        {
            let direction = (near - origin).truncate().normalize_or_zero();
            let waited =
                self.mover_wait.filter(|wait| wait.model == mover.model && ctx.now - wait.latest < tuning.lateness_ms);
            let impatience = waited
                .map_or(0.0, |wait| seconds(ctx.now - wait.since) / clock.round_seconds(mover).max(SAMPLE_SECONDS));
            // Once it is under way, it takes more to turn the bot back.
            let margin = tuning.time_margin * (1.0 - impatience).max(0.0) * if is_inside { 0.5 } else { 1.0 };
            let lag = lag(ctx, beliefs, direction);
            let is_safe = |error: f32| run.clone().all(|(point, time)| !hits(point, time + lag + error));
            if [-margin, 0.0, margin].into_iter().all(is_safe) {
                let may_dodge =
                    wish.normalize_or_zero().dot(direction) >= tuning.least_alignment && is_safe(tuning.dodging_margin);
                let is_lining_up = self
                    .link_ahead(ctx)
                    .is_some_and(|(_, link)| link.from.distance(origin) < ctx.tuning.links.line_up_range * ctx.width());
                let is_free = may_dodge || is_lining_up || (self.jostled_at == ctx.now && wish.dot(direction) > 0.0);
                return (!is_free).then(|| drive(direction * rules.run_speed));
            }
            self.timed_hold = Some((index, swept));
        }
        if is_inside && moments(tuning.escape_seconds).any(|time| hits(origin, time)) {
            return way_out(ctx, beliefs, zone, hits).map(|direction| drive(direction * rules.run_speed));
        }
        self.timed_hold.map(|_| drive(Vec2::ZERO))
    }
}
