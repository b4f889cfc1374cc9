//! Acts on what a bot has learned: turns down trips that would only go wrong again, and takes care where it has fallen.

use super::avoidance::drive_clear_of_edges;
use super::follower::PathFollower;
use super::intent::{MoveIntent, Precision};
use super::platforms::platform_offset;
use crate::brain::context::BotContext;
use crate::brain::goals::TripState;
use crate::brain::lesson::Harm;
use crate::brain::memory::Beliefs;
use crate::frame::TroubleCause;
use crate::math::Vec3;
use crate::movement::{self, MovementModel};
use crate::nav::{PathState, PenaltySubject, Steering};

impl PathFollower {
    /// For a path that has just been found, or found not to exist.
    pub fn judge_path(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let Some(destination) = self.destination else { return };
        let mesh = &ctx.navigation.mesh;
        let is_found = self.path.state == PathState::Valid;
        let meets = |subject: PenaltySubject| self.path.meets(mesh, &subject);
        let is_cut = [Harm::Broken, Harm::Trapped]
            .into_iter()
            .flat_map(|harm| self.lessons.subjects(ctx.tuning, harm))
            .any(meets);
        let is_shunned = self.lessons.shunned(ctx).any(meets);
        if !is_found || is_cut {
            self.look_for_pit(ctx, beliefs);
        }
        let has_choice = !destination.is_ordered && self.troubles.pit.is_none();
        let is_patient = self.refusals < ctx.tuning.lessons.most_refusals;
        let cause = match () {
            () if !is_found => Some(TroubleCause::Unreachable),
            () if has_choice && (is_cut || (is_shunned && is_patient)) => Some(TroubleCause::Danger),
            () => None,
        };
        self.troubles.note_path(ctx, cause.map(|cause| (cause, destination.point)));
        if cause == Some(TroubleCause::Danger) {
            self.refusals += usize::from(is_patient);
            self.just_refused = is_patient;
            self.end(TripState::Failed);
        } else if is_found && !is_shunned {
            self.refusals = 0;
        }
    }

    /// Whether a place where it came to harm is so near that the bot must keep to its path.
    pub fn is_wary(&self, ctx: &BotContext, origin: Vec3) -> bool {
        let reach = ctx.tuning.lessons.careful_seconds * ctx.movement().run_speed;
        self.lessons.places().any(|(zone, harm)| {
            let offset = zone.nearest(origin) - origin;
            // A pit can be fallen into from any height.
            offset.with_z(if harm == Harm::Trapped { offset.z.max(0.0) } else { offset.z }).length() < reach
        })
    }

    /// Has the last word on a frame's movement.
    pub fn apply_caution(&mut self, ctx: &BotContext, beliefs: &Beliefs, intent: MoveIntent) -> MoveIntent {
        let body = &beliefs.own.body;
        let on_board = self.goal_on_board(ctx, beliefs);
        let instead = (self.time_movers(ctx, beliefs, intent.steering.wish))
            .or_else(|| {
                on_board
                    .map(|goal| MoveIntent::exact(Steering::stop_at(ctx.movement(), body, goal, ctx.frame_seconds())))
            })
            .or_else(|| self.keep_out_of_pits(ctx, beliefs, &intent))
            .or_else(|| self.brake_downhill(ctx, beliefs))
            .or_else(|| self.tread_carefully(ctx, beliefs, &intent));
        self.tell_trouble(ctx, beliefs);
        instead.map_or(intent, |instead| {
            // A jump up a step stands, but not one for speed.
            let may_jump = intent.precision == Precision::Exact && self.timed_hold.is_none();
            let lift = if may_jump { intent.steering.lift } else { intent.steering.lift.min(0.0) };
            let steering = Steering { lift, ..instead.steering };
            MoveIntent { steering, precision: Precision::Exact, ..intent }
        })
    }

    /// The navmesh does not count a pit's rim as a deadly edge, so a dodge or a wide turn might go over it.
    fn keep_out_of_pits(&self, ctx: &BotContext, beliefs: &Beliefs, intent: &MoveIntent) -> Option<MoveIntent> {
        let body = &beliefs.own.body;
        let rules = ctx.movement();
        let mut pits = self
            .lessons
            .places()
            .filter(|(zone, harm)| *harm == Harm::Trapped && zone.max.z < body.origin.z)
            .peekable();
        pits.peek().filter(|_| body.grounded() && self.crossing.is_none())?;
        let stop = body.origin + body.velocity.with_z(0.0) * ctx.tuning.movers.inertia_seconds;
        let step = intent.steering.wish.extend(0.0) * 0.5 * ctx.width();
        let floors =
            [stop, stop + step].map(|point| ctx.ground().beneath(point).map(|cell| ctx.ground().position(cell)));
        let is_near = pits.any(|(zone, _)| floors.iter().flatten().any(|floor| zone.contains(*floor)));
        let waypoint = self.path.waypoints().get(self.next).filter(|_| self.is_following());
        let offset = waypoint.map_or(Vec3::ZERO, |waypoint| waypoint.position - body.origin);
        let velocity = (offset.truncate() / ctx.width()).clamp_length_max(1.0)
            * ctx.tuning.lessons.careful_speed
            * rules.run_speed;
        (is_near && waypoint.is_none_or(|waypoint| waypoint.link.is_none()))
            .then(|| MoveIntent::exact(Steering::match_velocity(rules, body, velocity, ctx.frame_seconds())))
    }

    /// Many character controllers skim down a slope, with only the grip that they have in the air. So the run down to a
    /// link's start is no faster than that could stop.
    fn brake_downhill(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<MoveIntent> {
        let tuning = &ctx.tuning.walking;
        let rules = ctx.movement();
        let model = movement::model(rules);
        if model.is_exact() || self.crossing.is_some() || !self.is_following() {
            return None;
        }
        let body = &beliefs.own.body;
        let offset = self.link_ahead(ctx)?.1.from - body.origin;
        let (direction, distance) = offset.truncate().normalize_and_length();
        let stoppable = (2.0 * tuning.downhill_grip * model.air_control() * distance).sqrt();
        let limit = stoppable.max(tuning.downhill_least_speed * rules.run_speed);
        let is_too_fast = body.velocity.truncate().dot(direction) > limit;
        (is_too_fast && -offset.z > tuning.downhill_slope * offset.length())
            .then(|| MoveIntent::exact(Steering::match_velocity(rules, body, direction * limit, ctx.frame_seconds())))
    }

    /// Where it has fallen before, the bot walks its path slowly, and does not dodge.
    fn tread_carefully(&self, ctx: &BotContext, beliefs: &Beliefs, intent: &MoveIntent) -> Option<MoveIntent> {
        let body = &beliefs.own.body;
        let rules = ctx.movement();
        let soon = body.origin + body.velocity * ctx.tuning.movers.inertia_seconds;
        let mut falls = self.lessons.places().filter(|(_, harm)| matches!(harm, Harm::Fall | Harm::FatalFall));
        if !falls.any(|(zone, _)| zone.entered_at(body.origin, soon).is_some())
            || !body.grounded()
            || self.crossing.is_some()
            || intent.homing
            || ctx.now < self.back_off_until
        {
            return None;
        }
        let waypoint = self.path.waypoints().get(self.next).filter(|_| self.is_following())?;
        let offset = (waypoint.position - body.origin).truncate();
        let is_lining_up = waypoint.link.is_some() && offset.length() < ctx.tuning.links.waiting_range * ctx.width();
        let velocity = offset.normalize_or_zero() * ctx.tuning.lessons.careful_speed * rules.run_speed;
        // Another player still has to be steered round.
        (!is_lining_up && self.jostled_at != ctx.now).then(|| drive_clear_of_edges(ctx, beliefs, velocity))
    }

    /// Where the destination is now, if the bot is on the platform that carries it.
    pub fn goal_on_board(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Vec3> {
        let model = self.location.on_mover.filter(|_| self.state == TripState::Going && !self.wants_path)?;
        let goal = self.path.trip.goal?;
        let footing = ctx.navigation.mesh.polygons.get(goal.polygon as usize)?.footing;
        (footing.platform() == Some(model)).then(|| goal.point + platform_offset(beliefs, footing).0)
    }
}
