//! Steers a player across an off-mesh link. The build validates links with the same controller that bots cross them
//! with.

use super::steering::Steering;
use super::{climbing, strafing};
use crate::frame::{Body, BodyFlags};
use crate::level::SKIN;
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
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LinkFollower {
    /// The time since the feet left the ground.
    flight_ms: i32,
    /// A swimmer has risen to the height of the link's take-off point.
    risen: bool,
    pub took_off: bool,
    /// The second jump of a double jump has been made.
    jumped_again: bool,
    /// The way that a strafe-jump's run-up is bending.
    curves_right: bool,
    /// The link's mid-air item has been picked up.
    pub caught: bool,
}

impl LinkFollower {
    /// The steering for the next `msec` milliseconds.
    pub fn steer(&mut self, profile: &Profile, link: &Link, body: &Body, swimming: bool, msec: i32) -> Steering {
        if link.travel == Travel::Climb {
            return climbing::steer(profile, link, body, msec as f32 * 0.001);
        }
        let is_sprinting = link.travel == Travel::SprintJump && !(self.took_off && body.grounded());
        let sprinting =
            is_sprinting.then(|| MovementRules { run_speed: profile.movement.sprint_speed(), ..profile.movement });
        let steering = self.wish(profile, sprinting.as_ref().unwrap_or(&profile.movement), link, body, swimming, msec);
        let mantle = link.travel == Travel::Mantle && self.took_off && body.origin.z < link.to.z - SKIN;
        Steering { sprint: is_sprinting, mantle, ..steering }
    }

    /// `rules` are the profile's, with the top speed that the body has now.
    fn wish(
        &mut self,
        profile: &Profile,
        rules: &MovementRules,
        link: &Link,
        body: &Body,
        swimming: bool,
        msec: i32,
    ) -> Steering {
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
                _ if self.flight_ms <= link.coast_ms => Steering::coast(rules, body, dt),
                _ if link.travel == Travel::DoubleJump && self.took_off && !self.jumped_again => {
                    self.jump_again(rules, link, body, dt)
                }
                _ if link.travel == Travel::Mantle && self.took_off && body.origin.z < link.to.z => {
                    Steering::toward(Self::heading(link))
                }
                Some(item) if body.velocity.z > 0.0 || body.origin.z > item.z - PICKUP_RANGE => {
                    Self::fly_through(rules, body, item, dt)
                }
                // Still over the ledge, or a bump in the run-up: braking now would end the move too early.
                _ if !self.took_off && !Self::past_edge(link, body) => self.run_up(profile, rules, link, body, dt),
                _ if link.travel == Travel::StrafeJump => strafing::fly(profile, link, body, dt),
                _ => Steering::land_on(rules, body, link.to, dt),
            };
        }
        self.took_off |= self.flight_ms > 0 && !link.travel.is_leap() && Self::past_edge(link, body);
        if self.took_off || matches!(link.travel, Travel::Walk | Travel::Swim | Travel::Door) {
            return match link.reaches.launches() {
                true => Steering::toward((link.to - body.origin).truncate().normalize_or_zero()),
                false => Steering::stop_at(rules, body, link.to, dt),
            };
        }
        self.run_up(profile, rules, link, body, dt)
    }

    /// Flies the first arc of a double jump, and starts the second at its top.
    fn jump_again(&mut self, rules: &MovementRules, link: &Link, body: &Body, dt: f32) -> Steering {
        let model = movement::model(rules);
        let first = model.arc(body.velocity.z);
        let second = model.arc(rules.extra_moves().air_jump_speed);
        let seconds = first.apex_time() + second.landing_time(link.to.z - body.origin.z - first.apex_height());
        self.jumped_again = body.velocity.z <= 0.0;
        Steering {
            lift: f32::from(u8::from(self.jumped_again)),
            ..Steering::arrive_in(rules, body, link.to, seconds, dt)
        }
    }

    /// Whether a body that is here has finished the link. One that ends in a launcher ends on touching that.
    pub fn has_landed(&self, profile: &Profile, link: &Link, body: &Body, swimming: bool) -> bool {
        let offset = link.to - body.origin;
        let near =
            offset.truncate().length() < 0.6 * profile.width() && offset.z.abs() < profile.movement.step_height + 2.0;
        let flown = (self.took_off || !link.travel.is_leap()) && (self.caught || link.catch.is_none());
        near && flown && !link.reaches.launches() && (body.grounded() || (swimming && offset.z <= 0.0))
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

    /// Where a player must look, if the link depends on that.
    pub(crate) fn climbing_view(link: &Link, body: &Body) -> Option<Angles> {
        (link.travel == Travel::Climb).then(|| climbing::view(link, body))
    }

    /// Where a rocket jumper looks: almost straight down.
    pub fn blast_view(link: &Link) -> Angles {
        Angles { pitch: 86.0, ..Angles::along(Self::heading(link).extend(0.0)) }
    }

    fn past_edge(link: &Link, body: &Body) -> bool {
        (body.origin - link.edge).truncate().dot(Self::heading(link)) > 0.0
    }

    /// Runs at the take-off point at the speed that would land on the target, and jumps at the last moment if it must.
    fn run_up(&mut self, profile: &Profile, rules: &MovementRules, link: &Link, body: &Body, dt: f32) -> Steering {
        let target = link.catch.unwrap_or(link.to);
        let heading = Self::heading(link);
        let kick = profile.blast.filter(|_| link.travel == Travel::RocketJump).map_or(0.0, |blast| blast.kick);
        let flight = profile.flight(link.travel).landing_time(target.z - link.edge.z).max(dt);
        let least = if link.travel.is_leap() { 0.25 } else { MIN_DROP_SPEED };
        let speed = ((target - link.edge).truncate().length() / flight).clamp(least * rules.run_speed, rules.run_speed);
        let to_edge = (link.edge - body.origin).truncate();
        let ahead = to_edge.dot(heading);
        let on_line = to_edge + heading * ((0.8 * profile.width()).max(ahead * 0.5) - ahead);
        let mut steering = match link.travel {
            Travel::StrafeJump => strafing::run_up(profile, link, body, &mut self.curves_right, dt),
            _ => Steering::match_velocity(rules, body, on_line.normalize_or_zero() * speed, dt),
        };
        let last_chance = ahead < body.velocity.truncate().dot(heading) * dt * 0.5 + 1.0;
        // With little air control, a jump that is made while still running the other way goes nowhere.
        let is_under_way = movement::model(rules).recovers_in_air() || body.velocity.truncate().dot(heading) >= 0.0;
        if link.travel.is_leap()
            && last_chance
            && is_under_way
            && body.grounded()
            && !body.flags.contains(BodyFlags::JUMP_HELD)
        {
            self.took_off = true;
            let is_in_reach =
                link.travel == Travel::Mantle && link.to.z - link.edge.z <= rules.extra_moves().mantle_height;
            let lift = if is_in_reach { 0.0 } else { 1.0 };
            steering = Steering { lift, blast: kick > 0.0, ..Steering::toward(heading * steering.wish.length()) };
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
