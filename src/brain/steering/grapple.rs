//! Short cuts by grappling hook: fire it at something near a later part of the path, be pulled in, and drop.

use super::follower::PathFollower;
use super::intent::{Look, MoveIntent};
use crate::brain::context::BotContext;
use crate::brain::goals::TripState;
use crate::brain::memory::Beliefs;
use crate::brain::time::LONG_AGO;
use crate::collision::Target;
use crate::level::{Contents, Surface};
use crate::math::{Angles, Bounds, Millis, Rng, Vec3, millis, seconds};
use crate::movement::{self, MovementModel};
use crate::nav::{BLOCKING, NavPoint, Reachability, Steering, Travel};

/// A shot of the hook, and what would come of it.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct HookShot {
    anchor: Vec3,
    /// Where the player's origin is when the pull begins, after a run while the hook flies, and when it ends.
    start: Vec3,
    end: Vec3,
    /// The ground beneath that.
    landing: NavPoint,
    /// From firing to letting go, and then to landing.
    pull_seconds: f32,
    fall_seconds: f32,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Attempt {
    shot: HookShot,
    has_fired: bool,
    give_up_at: Millis,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Grapple {
    attempt: Option<Attempt>,
    search_after: Millis,
}

impl Default for Grapple {
    fn default() -> Self {
        Self { attempt: None, search_after: LONG_AGO }
    }
}

/// Where a pull from `start` ends, and the ground beneath that. `None` unless the way is clear and the drop is safe.
fn pull(ctx: &BotContext, beliefs: &Beliefs, start: Vec3, anchor: Vec3) -> Option<(Vec3, NavPoint)> {
    let rules = ctx.movement();
    let scene = beliefs.scene(ctx);
    let end = scene.sweep(start, anchor, rules.hull, BLOCKING).end;
    let cell = ctx.ground().get(ctx.ground().beneath(end)?);
    let landing = NavPoint { polygon: cell.polygon, point: end.with_z(cell.z) };
    let is_safe = end.distance(anchor) < ctx.tuning.grapple.anchor_gap * ctx.width()
        && ctx.is_firm(&cell)
        && ctx.navigation.reach(cell.polygon) == Reachability::Usual
        && rules.landing_damage((2.0 * rules.gravity * (end.z - cell.z).max(0.0)).sqrt()) == 0.0
        && scene.sweep(end, landing.point, rules.hull, BLOCKING).end.z < cell.z + rules.step_height;
    is_safe.then_some((end, landing))
}

impl HookShot {
    /// From where the bot stands, with so many seconds to go until it can fire.
    fn through(ctx: &BotContext, beliefs: &Beliefs, point: Vec3, delay: f32) -> Option<Self> {
        let tuning = &ctx.tuning.grapple;
        let grapple = &ctx.rules().grapple;
        let rules = ctx.movement();
        let ground = ctx.ground();
        let eye = beliefs.eye(ctx);
        let origin = beliefs.own.body.origin;
        let far = eye + (point - eye).try_normalize()? * tuning.range;
        let hook = beliefs.scene(ctx).sweep(eye, far, Bounds::POINT, Contents::SOLID);
        if hook.target != Target::Level || hook.surface.contains(Surface::NO_IMPACT) {
            return None;
        }
        let anchor = hook.end;
        let (end, landing) = pull(ctx, beliefs, origin, anchor)?;
        let flight = if grapple.hook_speed > 0.0 { anchor.distance(eye) / grapple.hook_speed } else { 0.0 };
        let ahead =
            origin.truncate().move_towards(end.truncate(), tuning.run_up_speed * rules.run_speed * (delay + flight));
        let run_up = ground.position(ground.walk(ground.beneath(origin)?, ahead, |cell| ctx.is_firm(cell)).last);
        let start = pull(ctx, beliefs, run_up, anchor).map_or(origin, |_| run_up);
        Some(Self {
            anchor,
            start,
            end,
            landing,
            pull_seconds: flight + end.distance(start) / grapple.pull_speed,
            fall_seconds: movement::model(rules).arc(0.0).landing_time(landing.point.z - end.z).max(0.0),
        })
    }
}

/// The best of a few random shots over the waypoints ahead, if it saves enough time.
fn find_short_cut(ctx: &BotContext, beliefs: &Beliefs, follower: &PathFollower, rng: &mut Rng) -> Option<HookShot> {
    let tuning = &ctx.tuning.grapple;
    let origin = beliefs.own.body.origin;
    let speed = ctx.movement().run_speed;
    let grapple = &ctx.rules().grapple;
    let ahead = follower.path.waypoints().get(follower.next..).filter(|ahead| !ahead.is_empty())?;
    let on_foot = |last: usize| {
        let legs = ahead[..=last].windows(2).filter(|leg| leg[0].travel != Travel::Teleport);
        let length: f32 = legs.map(|leg| leg[0].position.distance(leg[1].position)).sum();
        (origin.distance(ahead[0].position) + length) / speed
    };
    let savings = (0..tuning.shots).filter_map(|_| {
        let index = rng.below(ahead.len());
        let waypoint = ahead[index].position;
        let by_foot = on_foot(index);
        if by_foot - waypoint.distance(origin) / grapple.pull_speed < tuning.least_saving {
            return None;
        }
        // Past a low ceiling the aim ends on it, right above the waypoint.
        let above = waypoint + Vec3::Z * rng.between(0.0, tuning.highest_aim * ctx.width());
        let aim = beliefs.scene(ctx).sweep(waypoint, above, Bounds::POINT, Contents::SOLID).end;
        let shot = HookShot::through(ctx, beliefs, aim, seconds(ctx.rules().weapon_switch_ms))?;
        let landing = shot.landing.point;
        let by_hook = seconds(ctx.rules().weapon_switch_ms)
            + shot.pull_seconds
            + shot.fall_seconds
            + landing.distance(waypoint) / speed;
        let saving = by_foot - by_hook;
        (saving > tuning.least_saving && follower.is_clear_to(ctx, landing, waypoint, 0)).then_some((saving, shot))
    });
    savings.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, shot)| shot)
}

impl Grapple {
    pub fn is_in_use(&self) -> bool {
        self.attempt.is_some()
    }

    /// The movement of a bot that is using the hook. It begins only when `at_ease`, since it cannot shoot meanwhile.
    pub fn steer(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        follower: &mut PathFollower,
        at_ease: bool,
        rng: &mut Rng,
    ) -> Option<MoveIntent> {
        let tuning = &ctx.tuning.grapple;
        let own = &beliefs.own;
        if own.weapons & ctx.rules().grapple_bit() == 0 {
            self.attempt = None;
            return None;
        }
        let is_free = at_ease && follower.is_following() && follower.crossing.is_none() && own.body.grounded();
        if self.attempt.is_none() && is_free && follower.location.is_safe(ctx) && ctx.now >= self.search_after {
            self.search_after = ctx.now + tuning.search_period_ms;
            let give_up_at =
                ctx.now + ctx.rules().weapon_switch_ms + Millis::from(own.weapon_wait_ms) + tuning.overdue_ms;
            self.attempt =
                find_short_cut(ctx, beliefs, follower, rng).map(|shot| Attempt { shot, has_fired: false, give_up_at });
        }
        let attempt = self.attempt?;
        self.attempt = if attempt.has_fired {
            attempt.hold_on(ctx, beliefs)
        } else {
            at_ease.then(|| attempt.take_aim(ctx, beliefs))
        };
        if ctx.now > attempt.give_up_at {
            *self = Self { attempt: None, search_after: ctx.now + tuning.rest_ms };
        }
        let Some(Attempt { shot, has_fired, .. }) = self.attempt else {
            follower.wants_path = follower.state == TripState::Going;
            follower.make_for(follower.next, ctx.now);
            return None;
        };
        let is_running_up = own.body.grounded() && (shot.start - own.body.origin).dot(shot.end - shot.start) > 0.0;
        let run_up =
            is_running_up.then(|| Steering::stop_at(ctx.movement(), &own.body, shot.start, ctx.frame_seconds()));
        Some(MoveIntent {
            weapon: Some(ctx.rules().grapple.weapon),
            look: Look::Must(Angles::along(shot.anchor - beliefs.eye(ctx))),
            ..MoveIntent::exact(Steering { blast: has_fired, ..run_up.unwrap_or_default() })
        })
    }
}

impl Attempt {
    /// Fires once the hook is in hand and on the mark. The bot has moved meanwhile, so it checks the shot again.
    fn take_aim(self, ctx: &BotContext, beliefs: &Beliefs) -> Self {
        let tuning = &ctx.tuning.grapple;
        let own = &beliefs.own;
        let eye = beliefs.eye(ctx);
        let is_ready = own.weapon == ctx.rules().grapple.weapon
            && Millis::from(own.weapon_wait_ms) <= ctx.frame_ms
            && own.body.view.turn_to(Angles::along(self.shot.anchor - eye)).length() < tuning.aim_tolerance;
        if !is_ready {
            return self;
        }
        let shot = HookShot::through(ctx, beliefs, eye + own.body.view.forward() * tuning.range, 0.0);
        let as_planned = shot.filter(|shot| shot.end.distance(self.shot.end) < tuning.anchor_gap * ctx.width());
        as_planned.map_or(self, |shot| Self {
            shot,
            has_fired: true,
            give_up_at: ctx.now + millis(shot.pull_seconds) + tuning.overdue_ms,
        })
    }

    /// Until the pull has brought the bot in and slowed, so that it drops straight.
    fn hold_on(self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Self> {
        let body = &beliefs.own.body;
        let is_in = body.origin.distance(self.shot.end) < ctx.tuning.grapple.release_range * ctx.width()
            && body.velocity.truncate().length() < ctx.movement().run_speed;
        (!is_in).then_some(self)
    }
}
