//! Steers a player across a link. The build proves links with this pilot, and bots fly them with the same one.

use super::link::{Link, Travel};
use super::profile::Profile;
use crate::frame::{Body, BodyFlags, Command};
use crate::math::{Angles, Vec2, Vec3};
use crate::movement::{self, JumpArc, MovementModel};
use crate::rules::MovementRules;

/// Within this many units on every axis, an item is surely picked up.
pub const SURE_PICKUP: f32 = 32.0;
/// Below this share of the running speed, friction stops a player before it clears a ledge.
const LEAST_DROP_SPEED: f32 = 0.4;

/// Where a player wants to go, whichever way it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// Level direction, whose length up to 1 is the share of full speed.
    pub wish: Vec2,
    /// From -1, crouch or dive, to 1, jump or rise.
    pub lift: f32,
    /// Fire at the feet now.
    pub blast: bool,
}

impl Steering {
    pub fn toward(wish: Vec2) -> Self {
        Self { wish, ..Self::default() }
    }

    /// The keys that do this while looking along `view`.
    pub fn command(self, view: Angles) -> Command {
        let heading = view.heading();
        let keys = Vec2::new(self.wish.dot(heading), -self.wish.dot(heading.perp()));
        // The game takes the speed from the key that is pressed hardest.
        let keys = keys * (self.wish.length().min(1.0) / keys.abs().max_element().max(1e-6));
        let press = |share: f32| (share * 127.4) as i8;
        Command { view, forward: press(keys.x), right: press(keys.y), up: press(self.lift), ..Command::default() }
    }

    /// Brings a grounded body to `velocity` as quickly as its grip allows.
    pub fn match_velocity(rules: &MovementRules, body: &Body, velocity: Vec2, dt: f32) -> Self {
        Self::toward(movement::model(rules).wish_for_velocity(body.velocity.truncate(), velocity, dt))
    }

    /// Runs to `point` and stops there.
    pub fn stop_at(rules: &MovementRules, body: &Body, point: Vec3, dt: f32) -> Self {
        let velocity = ((point - body.origin).truncate() / (dt + 0.07)).clamp_length_max(rules.run_speed);
        Self::match_velocity(rules, body, velocity, dt)
    }

    /// Steers a flying body so that it comes down on `point`.
    pub fn land_on(rules: &MovementRules, body: &Body, point: Vec3, dt: f32) -> Self {
        let seconds = movement::model(rules).arc(body.velocity.z).landing_time(point.z - body.origin.z);
        Self::arrive_in(rules, body, point, seconds, dt)
    }

    fn arrive_in(rules: &MovementRules, body: &Body, point: Vec3, seconds: f32, dt: f32) -> Self {
        let error = (point - body.origin).truncate() / seconds.max(dt) - body.velocity.truncate();
        let push = movement::model(rules).air_control() * dt;
        Self::toward(if error.length() > 0.5 * push { error.normalize_or_zero() } else { Vec2::ZERO })
    }

    pub fn swim_to(body: &Body, point: Vec3) -> Self {
        const EASE_WITHIN: f32 = 16.0;
        let offset = (point - body.origin) / EASE_WITHIN;
        Self { wish: offset.truncate().clamp_length_max(1.0), lift: offset.z.clamp(-1.0, 1.0), blast: false }
    }
}

/// When a body that rises at `speed` passes `height` going up, and going down. If it never does, both are its apex.
pub fn crossing_times(gravity: f32, speed: f32, height: f32) -> [f32; 2] {
    JumpArc { gravity, upward_speed: speed }.times_at(height)
}

/// How far along a link a player has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pilot {
    /// Since the feet left the ground.
    flight_ms: i32,
    /// A swimmer has come up to the link's edge.
    risen: bool,
    pub took_off: bool,
    pub caught: bool,
}

impl Pilot {
    pub fn steer(&mut self, profile: &Profile, link: &Link, body: &Body, swimming: bool, msec: i32) -> Steering {
        let (rules, dt) = (&profile.movement, msec as f32 * 0.001);
        self.caught |= link.catch.is_some_and(|item| (item - body.origin).abs().max_element() <= SURE_PICKUP);
        let catch = link.catch.filter(|_| !self.caught);
        self.took_off |= link.leaves.launches();
        if swimming {
            self.risen |= link.travel != Travel::Swim || body.origin.z > link.edge.z - rules.step_height;
            self.took_off = true;
            if !self.risen && catch.is_none() {
                return Steering { lift: 1.0, ..Steering::swim_to(body, link.edge) };
            }
            // Aim high, to clear the lip of whatever the link ends on.
            let far = (link.to - body.origin).truncate().length() > 2.0 * profile.spacing();
            let rise = if far { rules.step_height } else { -rules.step_height };
            let mut steering = Steering::swim_to(body, catch.unwrap_or(link.to + Vec3::Z * rise));
            if catch.is_none() && body.origin.z < link.to.z {
                steering.lift = 1.0;
            }
            return steering;
        }
        let thrown = link.leaves.launches() && self.flight_ms == 0;
        if !body.grounded() || thrown {
            self.flight_ms += msec;
            return match catch {
                _ if self.flight_ms <= link.coast_ms => Steering::default(),
                Some(item) if body.velocity.z > 0.0 || body.origin.z > item.z - SURE_PICKUP => {
                    Self::fly_through(rules, body, item, dt)
                }
                // Still over the ledge, or a bump in the run-up: braking now would end the move too early.
                _ if !self.took_off && !Self::past_edge(link, body) => self.run_up(profile, link, body, dt),
                _ => Steering::land_on(rules, body, link.to, dt),
            };
        }
        self.took_off |= self.flight_ms > 0 && !Self::jumps(link) && Self::past_edge(link, body);
        if self.took_off || matches!(link.travel, Travel::Walk | Travel::Swim | Travel::Door) {
            return match link.reaches.launches() {
                true => Steering::toward((link.to - body.origin).truncate().normalize_or_zero()),
                false => Steering::stop_at(rules, body, link.to, dt),
            };
        }
        self.run_up(profile, link, body, dt)
    }

    /// Whether a body that is here has finished the link. One that ends in a launcher ends on touching that.
    pub fn has_landed(&self, profile: &Profile, link: &Link, body: &Body, swimming: bool) -> bool {
        let offset = link.to - body.origin;
        let near =
            offset.truncate().length() < 0.6 * profile.width() && offset.z.abs() < profile.movement.step_height + 2.0;
        let flown = (self.took_off || !Self::jumps(link)) && (self.caught || link.catch.is_none());
        near && flown && !link.reaches.launches() && (body.grounded() || (swimming && offset.z <= 0.0))
    }

    fn jumps(link: &Link) -> bool {
        matches!(link.travel, Travel::Jump | Travel::RocketJump)
    }

    /// The level direction in which the link leaves its edge.
    pub fn heading(link: &Link) -> Vec2 {
        let onward = (link.catch.unwrap_or(link.to) - link.edge).truncate();
        if link.travel == Travel::Drop && link.from != link.edge {
            (link.edge - link.from).truncate().normalize_or_zero()
        } else {
            onward.normalize_or_zero()
        }
    }

    /// Where a rocket jumper looks: all but straight down.
    pub fn blast_view(link: &Link) -> Angles {
        Angles { pitch: 86.0, ..Angles::along(Self::heading(link).extend(0.0)) }
    }

    fn past_edge(link: &Link, body: &Body) -> bool {
        (body.origin - link.edge).truncate().dot(Self::heading(link)) > 0.0
    }

    fn run_up(&mut self, profile: &Profile, link: &Link, body: &Body, dt: f32) -> Steering {
        let rules = &profile.movement;
        let (target, heading) = (link.catch.unwrap_or(link.to), Self::heading(link));
        let kick = profile.blast.filter(|_| link.travel == Travel::RocketJump).map_or(0.0, |blast| blast.kick);
        let model = movement::model(rules);
        let arc = if Self::jumps(link) { model.jump(kick) } else { model.arc(0.0) };
        let flight = arc.landing_time(target.z - link.edge.z).max(dt);
        let least = if Self::jumps(link) { 0.25 } else { LEAST_DROP_SPEED };
        let speed = ((target - link.edge).truncate().length() / flight).clamp(least * rules.run_speed, rules.run_speed);
        let to_edge = (link.edge - body.origin).truncate();
        let ahead = to_edge.dot(heading);
        let on_line = to_edge + heading * ((0.8 * profile.width()).max(ahead * 0.5) - ahead);
        let mut steering = Steering::match_velocity(rules, body, on_line.normalize_or_zero() * speed, dt);
        let last_chance = ahead < body.velocity.truncate().dot(heading) * dt * 0.5 + 1.0;
        if Self::jumps(link) && last_chance && body.grounded() && !body.flags.contains(BodyFlags::JUMP_HELD) {
            self.took_off = true;
            steering = Steering { wish: heading * steering.wish.length(), lift: 1.0, blast: kick > 0.0 };
        }
        steering
    }

    fn fly_through(rules: &MovementRules, body: &Body, item: Vec3, dt: f32) -> Steering {
        let offset = item - body.origin;
        let effort = |time: f32| (offset.truncate() - body.velocity.truncate() * time).length() / (time * time);
        let [up, down] = movement::model(rules).arc(body.velocity.z).times_at(offset.z);
        let seconds = if up > dt && effort(up) < effort(down) { up } else { down };
        Steering::arrive_in(rules, body, item, seconds, dt)
    }
}
