//! Steers a player across an off-mesh link. The build validates links with the same controller that bots cross them
//! with.

use super::steering::Steering;
use crate::frame::{Body, BodyFlags};
use crate::math::{Angles, Vec2, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::mesh::link::Link;
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::Profile;
use crate::rules::MovementRules;

/// Within this many units on every axis, an item is surely picked up.
pub const PICKUP_RANGE: f32 = 32.0;
/// Below this share of the running speed, friction stops a player before it clears a ledge.
const MIN_DROP_SPEED: f32 = 0.4;

/// The controller that crosses one link, and its progress so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkFollower {
    /// The time since the feet left the ground.
    flight_ms: i32,
    /// A swimmer has risen to the height of the link's take-off point.
    risen: bool,
    pub took_off: bool,
    /// The link's mid-air item has been picked up.
    pub caught: bool,
}

impl LinkFollower {
    /// The steering for the next `msec` milliseconds.
    pub fn steer(&mut self, profile: &Profile, link: &Link, body: &Body, swimming: bool, msec: i32) -> Steering {
        let rules = &profile.movement;
        let dt = msec as f32 * 0.001;
        self.caught |= link.catch.is_some_and(|item| (item - body.origin).abs().max_element() <= PICKUP_RANGE);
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
                Some(item) if body.velocity.z > 0.0 || body.origin.z > item.z - PICKUP_RANGE => {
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

    /// The horizontal direction in which the link leaves its take-off point.
    pub fn heading(link: &Link) -> Vec2 {
        let onward = (link.catch.unwrap_or(link.to) - link.edge).truncate();
        if link.travel == Travel::Drop && link.from != link.edge {
            (link.edge - link.from).truncate().normalize_or_zero()
        } else {
            onward.normalize_or_zero()
        }
    }

    /// Where a rocket jumper looks: almost straight down.
    pub fn blast_view(link: &Link) -> Angles {
        Angles { pitch: 86.0, ..Angles::along(Self::heading(link).extend(0.0)) }
    }

    fn past_edge(link: &Link, body: &Body) -> bool {
        (body.origin - link.edge).truncate().dot(Self::heading(link)) > 0.0
    }

    /// Runs at the take-off point at the speed that would land on the target, and jumps at the last moment if it must.
    fn run_up(&mut self, profile: &Profile, link: &Link, body: &Body, dt: f32) -> Steering {
        let rules = &profile.movement;
        let target = link.catch.unwrap_or(link.to);
        let heading = Self::heading(link);
        let kick = profile.blast.filter(|_| link.travel == Travel::RocketJump).map_or(0.0, |blast| blast.kick);
        let model = movement::model(rules);
        let arc = if Self::jumps(link) { model.jump(kick) } else { model.arc(0.0) };
        let flight = arc.landing_time(target.z - link.edge.z).max(dt);
        let least = if Self::jumps(link) { 0.25 } else { MIN_DROP_SPEED };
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

    /// Steers through a mid-air item, on the way up or down, whichever needs less acceleration.
    fn fly_through(rules: &MovementRules, body: &Body, item: Vec3, dt: f32) -> Steering {
        let offset = item - body.origin;
        let effort = |time: f32| (offset.truncate() - body.velocity.truncate() * time).length() / (time * time);
        let [up, down] = movement::model(rules).arc(body.velocity.z).times_at(offset.z);
        let seconds = if up > dt && effort(up) < effort(down) { up } else { down };
        Steering::arrive_in(rules, body, item, seconds, dt)
    }
}
