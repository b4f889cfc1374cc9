//! A bot among people whom it is not fighting: what it has seen of them, put to the crowd's local avoidance.

use arrayvec::ArrayVec;

use super::crowd::{AvoidanceInput, AvoidanceState, Pedestrian};
use super::follower::PathFollower;
use crate::brain::context::BotContext;
use crate::brain::goals::{Decision, TripState};
use crate::brain::memory::{Beliefs, Contact, MAX_CONTACTS, loaded_weapons};
use crate::frame::Body;
use crate::math::{Millis, Rng, Vec2, Vec3, seconds};
use crate::nav::Area;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct CrowdSteering {
    avoidance: AvoidanceState,
    /// How long it has waited for others, less the time for which it has not.
    waited_ms: Millis,
    /// In the last frame it steered round other players, or waited for them.
    was_engaged: bool,
    pub would_land_on_someone: bool,
}

impl CrowdSteering {
    /// It is queueing or giving way, which is no stall until it has gone on for too long.
    pub fn is_waiting(&self, ctx: &BotContext) -> bool {
        self.avoidance.is_waiting() && self.waited_ms < ctx.tuning.crowd.longest_wait_ms
    }

    /// True once after each frame in which it changed the bot's course.
    pub fn take_engagement(&mut self) -> bool {
        std::mem::take(&mut self.was_engaged)
    }

    /// The velocity to take in place of the path follower's, if anyone is in the way.
    pub fn steer(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        decision: &Decision,
        follower: &PathFollower,
        rng: &mut Rng,
    ) -> Option<Vec2> {
        let tuning = &ctx.tuning.crowd;
        let body = &beliefs.own.body;
        let is_unharmed = || beliefs.contacts.iter().all(|other| ctx.now - other.hurt_me_at > tuning.truce_ms);
        let is_armed = || loaded_weapons(ctx.rules(), &beliefs.own).next().is_some();
        let is_hostile = || !(decision.is_sent && is_unharmed()) && is_armed();
        let is_fresh = |other: &Contact| ctx.now - other.seen_at <= tuning.memory_ms;
        if decision.is_sent && self.avoidance.is_idle() && !decision.target.is_some_and(is_fresh) {
            missed_place(ctx, body, follower).into_iter().for_each(|place| self.avoidance.stroll_to(place));
        }
        // An enemy who stands on the bot's goal will not make room for being asked.
        let holds_goal = |other: &Contact| {
            follower.destination.is_some_and(|goal| goal.point.distance(other.position) < ctx.width())
        };
        let is_opponent = |other: &Contact| other.enemy && (holds_goal(other) || is_hostile());
        let seen = || beliefs.contacts.iter().filter(|other| is_fresh(other) && !is_opponent(other));
        let is_alone = self.avoidance.is_idle() && seen().next().is_none();
        let is_fighting = || !beliefs.threats.is_empty() || (decision.target.is_some_and(is_fresh) && is_hostile());
        if is_alone || is_fighting() || !is_free_to_move(ctx, beliefs, follower) {
            // A new path does not make a long wait short.
            *self = Self { waited_ms: if is_alone { 0 } else { self.waited_ms }, ..Self::default() };
            return None;
        }
        let neighbours: ArrayVec<Pedestrian, MAX_CONTACTS> = seen().map(|other| as_pedestrian(ctx, other)).collect();
        self.would_land_on_someone = neighbours.iter().any(|other| is_under_a_hop(ctx, body, other));
        if !body.grounded() {
            return None;
        }
        let input = AvoidanceInput {
            tuning,
            overlay: ctx.overlay,
            own: Pedestrian { position: body.origin, velocity: body.velocity.truncate(), width: ctx.width() },
            top_speed: ctx.movement().run_speed,
            way: follower.path.waypoints().get(follower.next..).filter(|_| follower.is_following()).unwrap_or(&[]),
            neighbours: &neighbours,
            frame_seconds: ctx.frame_seconds(),
        };
        let velocity = self.avoidance.steer(&input, rng);
        let waited_ms = if self.avoidance.is_waiting() { ctx.frame_ms } else { -ctx.frame_ms };
        self.waited_ms = (self.waited_ms + waited_ms).max(0);
        self.was_engaged = velocity.is_some();
        velocity
    }
}

fn as_pedestrian(ctx: &BotContext, other: &Contact) -> Pedestrian {
    let hull = ctx.class(other.class).movement.hull;
    let velocity = other.velocity.truncate();
    let since = velocity * seconds(ctx.now - other.seen_at);
    Pedestrian {
        position: other.position + since.extend(hull.min.z - ctx.movement().hull.min.z),
        velocity,
        width: hull.size().truncate().min_element(),
    }
}

/// The end of a trip that is over, if the bot has come to be on the ground beside it.
fn missed_place(ctx: &BotContext, body: &Body, follower: &PathFollower) -> Option<Vec3> {
    let is_over = follower.state == TripState::Arrived && follower.destination.is_some();
    let end = follower.path.waypoints().last().filter(|_| is_over && follower.location.cell.is_some())?.position;
    let offset = end - body.origin;
    let is_beside = offset.truncate().length() > ctx.tuning.crowd.displaced * ctx.width();
    (is_beside && offset.z.abs() < ctx.movement().step_height).then_some(end)
}

fn is_under_a_hop(ctx: &BotContext, body: &Body, other: &Pedestrian) -> bool {
    let tuning = &ctx.tuning.crowd;
    let course = body.velocity.truncate().normalize_or_zero();
    let offset = (other.position - body.origin).truncate() / ctx.width();
    let receding = other.velocity.dot(course) / ctx.movement().run_speed;
    (0.0..tuning.hop_range * (1.0 - receding.min(0.0))).contains(&offset.dot(course))
        && course.perp_dot(offset).abs() < tuning.horizon
        && receding < tuning.hop_speed
}

/// On plain ground, with no link to take or to line up for, and not getting out of trouble.
fn is_free_to_move(ctx: &BotContext, beliefs: &Beliefs, follower: &PathFollower) -> bool {
    let is_crouching = follower.location.cell.is_some_and(|cell| cell.area.contains(Area::LOW));
    let is_between_paths = follower.state == TripState::Going && !follower.is_following();
    follower.crossing.is_none()
        && !(follower.location.swimming || is_crouching || is_between_paths)
        && ctx.now >= follower.back_off_until
        && !follower.is_at_a_link(ctx, beliefs.own.body.origin)
}
