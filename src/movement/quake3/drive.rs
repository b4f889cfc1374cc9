//! From keys to velocity: walking, falling, swimming and flying.

use super::player_move::{JUMP_PRESS, PlayerMove, Support};
use super::slide::Gravity;
use crate::frame::BodyFlags;
use crate::level::Contents;
use crate::math::Vec3;
use crate::movement::body::run_speed;

/// Slower than this, in units a second, friction simply stops a player.
const CREEP: f32 = 1.0;

/// Where the player wants to go, and how fast.
#[derive(Clone, Copy)]
struct Wish {
    direction: Vec3,
    speed: f32,
}

impl Wish {
    fn new(way: Vec3, scale: f32) -> Self {
        Self { direction: way.normalize_or_zero(), speed: way.length() * scale }
    }

    fn at_most(self, speed: f32) -> Self {
        Self { speed: self.speed.min(speed), ..self }
    }
}

impl PlayerMove<'_> {
    pub(super) fn drive(&mut self) {
        match self.standing_on() {
            _ if self.has(BodyFlags::FLYING) => self.fly(),
            _ if self.has(BodyFlags::WATER_JUMP) => self.vault(),
            _ if self.report.water_level > 1 => self.swim(),
            Some(ground) if !self.try_jump() => self.walk(ground),
            _ => self.fall(),
        }
    }

    fn standing_on(&self) -> Option<Support> {
        self.support.filter(|_| self.body.grounded())
    }

    fn try_jump(&mut self) -> bool {
        if self.keys.up < JUMP_PRESS || self.has(BodyFlags::JUST_SPAWNED) {
            return false;
        }
        if self.has(BodyFlags::JUMP_HELD) {
            // A spent jump key no longer takes a share of the running speed.
            self.keys.up = 0;
            return false;
        }
        self.body.flags = (self.body.flags | BodyFlags::JUMP_HELD) - BodyFlags::GROUNDED;
        self.body.velocity.z = self.rules.jump_speed;
        (self.support, self.report.jumped) = (None, true);
        true
    }

    fn walk(&mut self, ground: Support) {
        let rules = self.rules;
        self.apply_friction();
        let onto_ground = |way| self.deflect(way, ground.normal).normalize_or_zero();
        let (forward, right) = self.level_axes();
        let wading = 1.0 - (1.0 - rules.swim_scale) * (f32::from(self.report.water_level) / 3.0);
        let share = if self.body.crouched() { rules.crouch_scale.min(wading) } else { wading };
        let mut wish = Wish::new(self.keys_along(onto_ground(forward), onto_ground(right)), self.key_scale());
        if self.body.crouched() || self.report.water_level > 0 {
            wish = wish.at_most(run_speed(rules, self.body) * share);
        }
        if ground.slick || self.has(BodyFlags::KNOCKED) {
            self.accelerate(wish, rules.air_acceleration);
            self.body.velocity.z -= rules.gravity * self.seconds;
        } else {
            self.accelerate(wish, rules.ground_acceleration);
        }
        self.follow_slope(ground.normal);
        if self.body.velocity.x != 0.0 || self.body.velocity.y != 0.0 {
            self.slide_or_step(Gravity::Off);
        }
    }

    fn fall(&mut self) {
        self.apply_friction();
        let (forward, right) = self.level_axes();
        self.accelerate(Wish::new(self.keys_along(forward, right), self.key_scale()), self.rules.air_acceleration);
        if let Some(slope) = self.support {
            self.body.velocity = self.deflect(self.body.velocity, slope.normal);
        }
        self.slide_or_step(Gravity::On);
    }

    fn swim(&mut self) {
        let rules = self.rules;
        if self.faces_bank() {
            let forward = self.body.view.forward() * rules.water_jump_forward_speed;
            self.body.velocity = forward.with_z(rules.water_jump_up_speed);
            self.body.flags.insert(BodyFlags::WATER_JUMP);
            self.body.timer_ms = rules.water_jump_ms;
            return self.vault();
        }
        self.apply_friction();
        let wish = if self.key_scale() == 0.0 { Wish::new(Vec3::NEG_Z, rules.sink_speed) } else { self.free_wish() };
        self.accelerate(wish.at_most(run_speed(rules, self.body) * rules.swim_scale), rules.water_acceleration);
        if let Some(bed) = self.support.filter(|bed| self.body.velocity.dot(bed.normal) < 0.0) {
            self.follow_slope(bed.normal);
        }
        self.slide(Gravity::Off);
    }

    fn faces_bank(&self) -> bool {
        let ahead = self.body.origin + self.heading.extend(0.0) * self.rules.water_jump_reach;
        let filled = |height: f32, mask| !self.scene.contents_among(ahead + Vec3::Z * height, mask).is_empty();
        let [bank, clearing] = self.rules.water_jump_bank;
        self.body.timer_ms == 0
            && self.report.water_level == 2
            && filled(bank, Contents::SOLID)
            && !filled(clearing, Contents::SOLID | Contents::PLAYER_CLIP | Contents::BODY)
    }

    /// Out of water, with no control until the top of the arc. The game applies gravity twice here.
    fn vault(&mut self) {
        self.slide_or_step(Gravity::On);
        self.body.velocity.z -= self.rules.gravity * self.seconds;
        if self.body.velocity.z < 0.0 {
            self.end_timer();
        }
    }

    fn fly(&mut self) {
        self.apply_friction();
        self.accelerate(self.free_wish(), self.rules.flight_acceleration);
        self.slide_or_step(Gravity::Off);
    }

    /// Forward and right, ignoring pitch.
    fn level_axes(&self) -> (Vec3, Vec3) {
        (self.heading.extend(0.0), -self.heading.perp().extend(0.0))
    }

    fn keys_along(&self, forward: Vec3, right: Vec3) -> Vec3 {
        forward * f32::from(self.keys.forward) + right * f32::from(self.keys.right)
    }

    /// With pitch and the up key steering too.
    fn free_wish(&self) -> Wish {
        let way = self.keys_along(self.body.view.forward(), self.level_axes().1) + Vec3::Z * f32::from(self.keys.up);
        Wish::new(way, self.key_scale())
    }

    /// Speed for each unit of a key, such that two keys together are no faster than one.
    fn key_scale(&self) -> f32 {
        let keys = Vec3::from([self.keys.forward, self.keys.right, self.keys.up].map(f32::from));
        let strongest = keys.abs().max_element();
        if strongest == 0.0 { 0.0 } else { run_speed(self.rules, self.body) * strongest / (127.0 * keys.length()) }
    }

    fn apply_friction(&mut self) {
        let (rules, velocity, ground) = (self.rules, self.body.velocity, self.standing_on());
        let speed = if ground.is_some() { velocity.truncate().length() } else { velocity.length() };
        if speed < CREEP {
            self.body.velocity = Vec3::Z * velocity.z;
            return;
        }
        let water_level = self.report.water_level;
        let mut loss = speed * rules.water_friction * f32::from(water_level) * self.seconds;
        if ground.is_some_and(|ground| !ground.slick) && water_level <= 1 && !self.has(BodyFlags::KNOCKED) {
            loss += speed.max(rules.stop_speed) * rules.friction * self.seconds;
        }
        if self.has(BodyFlags::FLYING) {
            loss += speed * rules.flight_friction * self.seconds;
        }
        self.body.velocity *= (speed - loss).max(0.0) / speed;
    }

    fn accelerate(&mut self, wish: Wish, rate: f32) {
        let (velocity, most) = (self.body.velocity, rate * self.seconds * wish.speed);
        // Limiting only the speed along the wish is what lets strafe jumping gain speed.
        let lack = if self.rules.strict_acceleration {
            Wish::new(wish.direction * wish.speed - velocity, 1.0)
        } else {
            Wish { speed: (wish.speed - velocity.dot(wish.direction)).max(0.0), ..wish }
        };
        self.body.velocity += lack.direction * lack.speed.min(most);
    }

    /// Turns the velocity along a surface without losing any speed.
    fn follow_slope(&mut self, normal: Vec3) {
        let velocity = self.body.velocity;
        self.body.velocity = self.deflect(velocity, normal).normalize_or_zero() * velocity.length();
    }
}
