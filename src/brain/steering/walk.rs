//! A path follower's steering for one frame: cutting corners, lining up for links, and getting out of trouble.

use super::corners::{is_within_turn, sidestep, slip_past_snag};
use super::crossing::Crossing;
use super::follower::PathFollower;
use super::intent::{Look, MoveIntent};
use super::strafe_jump::StrafeJump;
use crate::brain::context::BotContext;
use crate::brain::goals::TripState;
use crate::brain::memory::Beliefs;
use crate::brain::skill::Skill;
use crate::math::{Rng, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{BLOCKING, Steering, SurfaceKind, Travel};
use crate::rules::WeaponId;

/// Swims a little above the straight line, but along the bottom where something hangs into the water.
fn swim(ctx: &BotContext, beliefs: &Beliefs, point: Vec3) -> Steering {
    let body = &beliefs.own.body;
    let rules = ctx.movement();
    let ground = ctx.ground();
    let above = point
        + Vec3::Z * (ctx.tuning.walking.swim_rise * (point - body.origin).truncate().length()).min(rules.step_height);
    let ahead = body.origin.move_towards(point.with_z(body.origin.z), ctx.width());
    let blocked = beliefs.scene(ctx).sweep(body.origin, ahead, movement::hull(rules, body), BLOCKING).fraction < 1.0;
    let bottom =
        ground.beneath(body.origin).filter(|_| blocked).map(|cell| ground.walk(cell, ahead.truncate(), |_| true));
    Steering::swim_to(
        body,
        bottom.filter(|walk| walk.arrived).map_or(above, |walk| above.with_z(ground.get(walk.last).z)),
    )
}

impl PathFollower {
    /// This frame's movement. Only a bot that is `at_ease` takes the risks of strafe-jumping.
    pub fn steer(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        at_ease: bool,
        rng: &mut Rng,
    ) -> MoveIntent {
        let following = self.is_following();
        if self.crossing.is_none() && following {
            self.advance(ctx, beliefs);
        }
        let mut intent = if let Some(crossing) = &mut self.crossing {
            crossing.steer(ctx, beliefs, &self.location)
        } else if let Some(steering) = (!self.strafe_jump.is_in_the_air(beliefs)
            && self.dead_ends < ctx.tuning.recovery.most_dead_ends)
            .then(|| self.location.rescue(ctx, beliefs))
            .flatten()
        {
            MoveIntent::exact(steering)
        } else if ctx.now < self.back_off_until {
            let desperate = self.is_desperate(ctx);
            let jumps = beliefs.own.body.grounded() && (desperate || (self.setbacks > 1 && self.location.is_safe(ctx)));
            let steering = Steering { lift: f32::from(u8::from(jumps)), ..Steering::toward(self.back_off_direction) };
            if desperate { MoveIntent::exact(steering) } else { MoveIntent::keys(steering) }
        } else if following && self.state == TripState::Going {
            let intent = self.walk(ctx, beliefs, skill, at_ease, rng);
            MoveIntent { weapon: intent.weapon.or_else(|| self.weapon_ahead(ctx, beliefs.own.body.origin)), ..intent }
        } else if self.just_ended && self.destination.is_some_and(|passed| passed.stand_off > 0.0) {
            // It never meant to stop there, and will have a new goal in a moment.
            MoveIntent::keys(Steering::toward(beliefs.own.body.velocity.truncate().normalize_or_zero()))
        } else {
            MoveIntent::default()
        };
        if self.location.needs_air(ctx, beliefs) {
            // Straight up, or it would drift under the next roof and lose the air again.
            intent = MoveIntent::exact(Steering { lift: 1.0, ..Steering::default() });
        } else if self.location.is_burning(ctx, beliefs) {
            intent.steering.lift = 1.0;
        }
        intent
    }

    /// The weapon for a rocket jump that is coming up, so that it is in hand by then.
    fn weapon_ahead(&self, ctx: &BotContext, origin: Vec3) -> Option<WeaponId> {
        let waypoint = self.path.waypoints().get(self.next).filter(|next| next.travel == Travel::RocketJump)?;
        let is_near = waypoint.position.distance(origin) < ctx.tuning.links.arming_seconds * ctx.movement().run_speed;
        ctx.navigation.profile.blast.filter(|_| is_near).map(|blast| blast.weapon)
    }

    /// Whether it is so near to its next link that it may be waiting or lining up for it.
    pub fn is_at_a_link(&self, ctx: &BotContext, origin: Vec3) -> bool {
        let range = (ctx.tuning.links.waiting_range + 1.0) * ctx.width();
        let link = self.link_ahead(ctx).filter(|_| self.is_following());
        link.is_some_and(|(_, link)| link.from.distance_squared(origin) < range * range)
    }

    /// Moves on past the waypoints that are done with, and starts a link once the bot is set up for it.
    fn advance(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let tuning = &ctx.tuning.walking;
        let body = &beliefs.own.body;
        let width = ctx.width();
        let is_whole = !self.has_partial_path();
        let stand_off = self.destination.map_or(0.0, |destination| destination.stand_off);
        while let Some(&waypoint) = self.path.waypoints().get(self.next) {
            if let Some((id, link)) = self.link_ahead(ctx) {
                let onward = self.path.waypoints().get(self.next + 2).map(|onward| onward.position);
                self.crossing = Crossing::begin(ctx, beliefs, &self.location, (id, link), onward);
                return;
            }
            let offset = waypoint.position - body.origin;
            let distance = offset.truncate().length();
            let level = offset.z.abs() < tuning.waypoint_height * width
                || (self.location.swimming && waypoint.travel == Travel::Swim);
            let Some(after) = self.path.waypoints().get(self.next + 1) else {
                let there = distance < tuning.arrival_range * width && offset.z.abs() < tuning.arrival_height * width;
                if is_whole && (there || offset.length() < stand_off) {
                    self.end(TripState::Arrived);
                }
                return;
            };
            let step = body.velocity.truncate().length() * ctx.frame_seconds();
            let beyond = waypoint.position.move_towards(after.position, tuning.cut_to * width);
            let tolerance = (tuning.waypoint_room * waypoint.radius).max(tuning.waypoint_step * step);
            let reached = level && distance < tolerance.max(tuning.waypoint_range * width);
            let cuts = || {
                level
                    && distance < tuning.cut_from * width
                    && self.is_clear_to(ctx, body.origin, beyond, tuning.cut_room)
            };
            if !(self.next == 0 || reached || cuts()) {
                return;
            }
            self.make_for(self.next + 1, ctx.now);
        }
        self.end(TripState::Arrived);
    }

    fn walk(&mut self, ctx: &BotContext, beliefs: &Beliefs, skill: &Skill, at_ease: bool, rng: &mut Rng) -> MoveIntent {
        let tuning = &ctx.tuning.walking;
        let body = &beliefs.own.body;
        let rules = ctx.movement();
        let dt = ctx.frame_seconds();
        let waypoints = self.path.waypoints();
        let waypoint = waypoints[self.next];
        let travel = waypoints[self.next.saturating_sub(1)].travel;
        let offset = (waypoint.position - body.origin).truncate();
        let look = Look::Ahead(self.gaze_point(ctx, body.origin));
        let link = self.link_ahead(ctx).map(|(_, link)| link);
        let heading = offset.normalize_or_zero();
        if self.step_hop.is_due(ctx, beliefs, heading) && travel == Travel::Walk && offset.length() > 0.5 * ctx.width()
        {
            return MoveIntent::exact(Steering { lift: 1.0, ..Steering::toward(heading) }).looking(look);
        }
        // Running over the top of a slope is a leap, which must not carry past where a link starts.
        let descent = body.origin.z - waypoint.position.z;
        if link.is_some_and(|link| link.leaves == SurfaceKind::Floor) && body.grounded() && descent > rules.step_height
        {
            let speed = tuning.leap_share * offset.length() / movement::model(rules).arc(0.0).landing_time(-descent);
            if speed < rules.run_speed && travel == Travel::Walk {
                let velocity = sidestep(ctx, self.location.cell, body.origin, offset)
                    * speed.max(tuning.least_leap_speed * rules.run_speed);
                return MoveIntent::exact(Steering::match_velocity(rules, body, velocity, dt)).looking(look);
            }
        }
        if let Some(intent) = link.and_then(|link| Crossing::line_up(ctx, beliefs, &self.location, link)) {
            return if matches!(intent.look, Look::Anywhere) { intent.looking(look) } else { intent };
        }
        if self.location.swimming {
            return MoveIntent::exact(swim(ctx, beliefs, waypoint.position)).looking(look);
        }
        let reach = tuning.dodge_seconds * rules.run_speed;
        if let Some(corner) = ctx.overlay.dodge(body.origin, waypoint.position, reach, tuning.path_room * ctx.width()) {
            self.strafe_jump = StrafeJump::default();
            let velocity = (corner - body.origin).truncate().normalize_or_zero() * rules.run_speed;
            return MoveIntent::exact(Steering::match_velocity(rules, body, velocity, dt)).looking(look);
        }
        let plain = at_ease && travel == Travel::Walk && !self.wants_path && !self.has_partial_path();
        let must_stop = link.is_some() || waypoint.travel != Travel::Walk;
        let onward = waypoints.get(self.next + 1).filter(|_| !must_stop).map(|after| after.position);
        if offset.dot(body.velocity.truncate()) < 0.0
            && !onward.is_some_and(|after| (after - body.origin).dot(body.velocity) > 0.0)
        {
            // The way has turned in mid-air, so more speed would only have to be lost again.
            self.strafe_jump = StrafeJump::default();
        }
        let way = if plain { &waypoints[self.next..] } else { &[] };
        let cut = self.strafe_jump.take_off(ctx, beliefs, skill, way, rng);
        if let Some(intent) = self.strafe_jump.steer(ctx, beliefs, skill) {
            if cut > 0 {
                self.make_for(self.next + cut, ctx.now);
            }
            return intent;
        }
        // Leaning against the drift makes turns crisp, and evens out the coarseness of keys.
        let direction = sidestep(ctx, self.location.cell, body.origin, offset);
        let drift = body.velocity.truncate().reject_from_normalized(direction) / rules.run_speed;
        let ducks = travel == Travel::Crouch || (waypoint.travel == Travel::Crouch && offset.length() < ctx.width());
        let lift = if ducks { -1.0 } else { 0.0 };
        let tight =
            waypoint.radius < tuning.tight_room * ctx.width() && offset.length() < tuning.tight_range * ctx.width();
        if let Some(way) = self.location.is_safe(ctx).then(|| slip_past_snag(ctx, beliefs, offset)).flatten() {
            return MoveIntent::exact(Steering { lift, ..Steering::toward(way) }).looking(look);
        }
        let intent = match waypoint.travel {
            Travel::Arrive if offset.length() < ctx.width() => {
                MoveIntent::exact(Steering { lift, ..Steering::stop_at(rules, body, waypoint.position, dt) })
            }
            // At full speed the top of a slope would throw the bot past where the link starts, or over a deadly edge.
            _ if body.grounded()
                && movement::model(rules).launches_off_slopes()
                && body.velocity.z > tuning.ramp_rise * rules.run_speed
                && ((link.is_some() && offset.length() < tuning.ramp_range * ctx.width())
                    || !self.location.is_safe(ctx)) =>
            {
                MoveIntent::exact(Steering::match_velocity(
                    rules,
                    body,
                    direction * tuning.ramp_speed * rules.run_speed,
                    dt,
                ))
            }
            _ if tight && body.grounded() => MoveIntent::exact(Steering {
                lift,
                ..Steering::match_velocity(rules, body, direction * rules.run_speed, dt)
            }),
            _ => MoveIntent::keys(Steering {
                lift,
                sprint: rules.sprint_speed() > rules.run_speed
                    && plain
                    && offset.length() > tuning.sprint_range * ctx.width()
                    && body.view.heading().dot(direction) > tuning.sprint_facing,
                ..Steering::toward((direction - tuning.drift_correction * drift).normalize_or_zero())
            }),
        };
        let circles = ctx.now - self.progressed_at >= tuning.circling_ms && is_within_turn(ctx, body, offset);
        MoveIntent {
            homing: circles || (must_stop && offset.length() < tuning.stopping_range * ctx.width()),
            look,
            ..intent
        }
    }

    /// A point some way along the path, at the height of the eyes.
    fn gaze_point(&self, ctx: &BotContext, from: Vec3) -> Vec3 {
        let mut point = from;
        let mut left = ctx.tuning.gaze.ahead_seconds * ctx.movement().run_speed;
        for waypoint in self.path.waypoints()[self.next..].iter().take(ctx.tuning.gaze.ahead_waypoints) {
            let next = point.move_towards(waypoint.position, left);
            left -= next.distance(point);
            point = next;
            if left < 1.0 || waypoint.travel == Travel::Teleport {
                break;
            }
        }
        point + Vec3::Z * ctx.movement().eye_height
    }
}
