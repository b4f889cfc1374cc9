//! Follows the path, then bends the result to dodge and to keep clear of players and edges.

use bumpalo::Bump;

use super::avoidance::{curve, drive_clear_of_edges, is_beside_a_mover, is_open, keep_off_edges, pass_players};
use super::crowd_steering::CrowdSteering;
use super::dodge::Dodge;
use super::follower::PathFollower;
use super::grapple::Grapple;
use super::intent::{MoveIntent, Precision};
use super::missiles::evade_missiles;
use super::peek::Peek;
use super::restraint::{pace, restrain};
use super::stance::hold_stance;
use crate::brain::context::BotContext;
use crate::brain::goals::{Decision, Gait, MoveRequest, TrickPrices, TripState, TripStatus};
use crate::brain::lesson::Lesson;
use crate::brain::memory::Beliefs;
use crate::brain::skill::Skill;
use crate::brain::tuning::Tuning;
use crate::frame::Trouble;
use crate::math::{Millis, Rng, Vec3, prefetch_one};
use crate::nav::{AreaCosts, Overlay, Router, Travel};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Locomotion {
    follower: PathFollower,
    crowd: CrowdSteering,
    dodge: Dodge,
    peek: Peek,
    grapple: Grapple,
    intent: MoveIntent,
}

impl Locomotion {
    pub fn intent(&self) -> &MoveIntent {
        &self.intent
    }

    pub fn destination(&self) -> Option<Vec3> {
        self.follower.destination.map(|destination| destination.point)
    }

    /// What is left of its path.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        let following = self.follower.is_following();
        self.follower
            .path
            .waypoints()
            .iter()
            .skip(self.follower.next)
            .filter(move |_| following)
            .map(|waypoint| waypoint.position)
    }

    /// The tag of the host's link that the bot is waiting to take, or is on.
    pub fn host_link(&self) -> Option<u64> {
        self.follower
            .crossing
            .filter(|crossing| crossing.link.travel == Travel::Custom)
            .map(|crossing| crossing.link.tag)
    }

    pub fn status(&self, ctx: &BotContext, beliefs: &Beliefs) -> TripStatus {
        let follower = &self.follower;
        TripStatus {
            here: follower.place(ctx, beliefs),
            state: follower.state,
            destination: self.destination(),
            has_strayed: follower.state == TripState::Arrived && follower.has_strayed(ctx, beliefs),
        }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        self.follower.troubles.told
    }

    /// When that was last news.
    pub fn trouble_told_at(&self) -> Millis {
        self.follower.troubles.told_at
    }

    pub fn lesson_to_tell(&self, tuning: &Tuning, now: Millis) -> Option<Lesson> {
        self.follower.lessons.to_tell(tuning, now)
    }

    /// True once, when a trip has ended at its destination or has been turned down, so that the next is chosen at once.
    pub fn take_arrival(&mut self) -> bool {
        let has_refused = std::mem::take(&mut self.follower.just_refused);
        std::mem::take(&mut self.follower.just_ended) && (self.follower.state == TripState::Arrived || has_refused)
    }

    /// Starts fetching the waypoints that it is between.
    pub fn prefetch(&self) {
        self.follower.path.waypoints().iter().skip(self.follower.next.saturating_sub(1)).take(3).for_each(prefetch_one);
    }

    pub fn review(&mut self, overlay: &Overlay) {
        self.follower.review(overlay);
    }

    pub fn awaited_obstacle(&self) -> Option<u32> {
        self.follower.path.awaited.filter(|_| self.follower.state == TripState::Going)
    }

    pub fn area_costs(&self) -> AreaCosts {
        self.follower.costs
    }

    pub fn set_area_costs(&mut self, costs: AreaCosts) {
        self.follower.costs = costs;
        self.follower.wants_path |= self.follower.state == TripState::Going;
    }

    /// For when its links and polygons are to be those of another navmesh.
    pub fn forget_navmesh(&mut self) {
        self.follower.forget_navmesh();
    }

    /// Runs in every frame, dead or alive.
    pub fn observe(&mut self, ctx: &BotContext, beliefs: &Beliefs, rng: &mut Rng) {
        self.follower.learn_from_frame(ctx, beliefs, self.grapple.is_in_use());
        if beliefs.is_between_lives() {
            self.follower.reset();
            self.grapple = Grapple::default();
            self.peek = Peek::default();
            self.crowd = CrowdSteering::default();
        }
        if self.crowd.take_engagement() {
            self.follower.jostled_at = ctx.now;
        }
        self.follower.queued_since =
            self.follower.queued_since.or(Some(ctx.now)).filter(|_| self.crowd.is_waiting(ctx));
        if self.follower.queued_since.is_some() {
            self.follower.make_for(self.follower.next, ctx.now);
            self.follower.stuck_since = ctx.now;
        }
        if self.grapple.is_in_use() {
            self.follower.location.update(ctx, beliefs);
            self.follower.stuck_since = ctx.now;
        } else if beliefs.is_alive() {
            self.follower.track_progress(ctx, beliefs, rng);
        }
    }

    /// Takes a new request, if there is one, and works on whatever path is needed.
    pub fn route(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        (request, prices): (Option<MoveRequest>, &TrickPrices),
        router: &mut Router,
        scratch: &Bump,
    ) {
        self.follower.set_trick_prices(prices);
        match request {
            Some(MoveRequest::GoTo(destination)) => self.follower.head_for(destination),
            Some(MoveRequest::Halt) => self.follower.halt(),
            None => {}
        }
        self.follower.ask_for_path(ctx, beliefs, router);
        if self.follower.serve_path(ctx, beliefs, router, scratch) {
            self.follower.judge_path(ctx, beliefs);
        }
    }

    pub fn steer(&mut self, ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, decision: &Decision, rng: &mut Rng) {
        let at_ease = decision.target.is_none_or(|target| target.seen_at != ctx.now) && beliefs.threats.is_empty();
        let at_ease = at_ease && !self.follower.is_wary(ctx, beliefs.own.body.origin);
        let at_ease = at_ease && pace(ctx, decision) == 1.0 && decision.gaze.is_none();
        let may_hook = at_ease && decision.target.is_none() && ctx.control.fires_freely();
        let by_hook = self.grapple.steer(ctx, beliefs, &mut self.follower, may_hook, rng);
        let among_people =
            by_hook.is_none().then(|| self.crowd.steer(ctx, beliefs, decision, &self.follower, rng)).flatten();
        let may_hop =
            at_ease && decision.gait == Gait::Free && among_people.is_none() && !self.crowd.would_land_on_someone;
        self.intent = by_hook.unwrap_or_else(|| self.follower.steer(ctx, beliefs, skill, may_hop, rng));
        let is_free = by_hook.is_none() && self.follower.crossing.is_none();
        if let Some(stance) = is_free.then(|| hold_stance(ctx, beliefs, skill, decision)).flatten() {
            // Standing by choice is no stall.
            self.follower.progressed_at = ctx.now;
            self.follower.stuck_since = ctx.now;
            self.intent = stance.looking(self.intent.look);
        } else if let Some(velocity) = among_people.filter(|_| self.follower.crossing.is_none()) {
            self.intent = drive_clear_of_edges(ctx, beliefs, velocity).looking(self.intent.look);
        } else if self.intent.precision == Precision::Keys && beliefs.own.body.grounded() {
            self.bend(ctx, beliefs, skill, decision, rng);
        }
        restrain(ctx, beliefs, decision, &self.follower, &mut self.intent);
        self.intent = self.follower.apply_caution(ctx, beliefs, self.intent);
    }

    fn bend(&mut self, ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, decision: &Decision, rng: &mut Rng) {
        let origin = beliefs.own.body.origin;
        let intent = &mut self.intent;
        let onward = intent.steering.wish;
        let mut wish = onward + pass_players(ctx, beliefs, onward);
        let peek = self.peek.steer(ctx, beliefs, skill, (decision, onward), rng);
        let mut is_checked = false;
        if let Some(way) = peek {
            intent.steering.wish = way;
            wish = way;
        } else if let Some(enemy) = decision.target.filter(|_| !decision.tactic.is_hiding && !ctx.control.is_manual) {
            (wish, is_checked) = self.dodge.weave(ctx, beliefs, skill, rng, (enemy.position, decision), wish);
        }
        if (skill.dodging > ctx.tuning.dodging.always_evades || self.dodge.is_dodging()) && !decision.tactic.is_hiding {
            (wish, is_checked) = evade_missiles(ctx, beliefs, wish).map_or((wish, is_checked), |way| (way, true));
        }
        if wish != onward
            && wish.length() > ctx.tuning.avoidance.least_wish
            && (is_checked || is_open(ctx, origin, wish.normalize()))
        {
            intent.steering.wish = wish.normalize();
        }
        let is_jinking = self.dodge.is_jinking(ctx.now);
        if peek.is_some() || (is_jinking && beliefs.own.body.velocity.length() > 0.5 * ctx.movement().run_speed) {
            // Getting nowhere by choice is no stall.
            self.follower.progressed_at = ctx.now;
            self.follower.stuck_since = ctx.now;
        }
        if beliefs.threats.is_empty() && !is_jinking && peek.is_none() && !intent.homing && intent.steering.lift == 0.0
        {
            let is_at_leisure = decision.target.is_none() && !decision.is_sent && !decision.is_on_duty;
            intent.steering.wish =
                curve(ctx, beliefs, intent.steering.wish, is_at_leisure).unwrap_or(intent.steering.wish);
        }
        if !beliefs.movers.is_empty() && is_beside_a_mover(ctx, origin, intent.steering.wish) {
            intent.precision = Precision::Exact;
        }
        *intent = keep_off_edges(ctx, beliefs, *intent);
    }
}
