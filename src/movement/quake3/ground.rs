//! What a player is standing on, in and under.

use super::player_move::{PlayerMove, Support};
use crate::collision::{Hit, Target};
use crate::frame::BodyFlags;
use crate::level::Surface;
use crate::math::Vec3;
use crate::movement::body::{hull, immersion};

impl PlayerMove<'_> {
    /// Crouches on request, and stands up again only where there is room.
    pub(super) fn choose_stance(&mut self) {
        let crouched = !self.rules.no_crouch
            && (self.keys.up < 0 || (self.body.crouched() && self.overlaps(self.rules.hull.moved(self.body.origin))));
        if crouched != self.body.crouched() {
            self.body.flags.set(BodyFlags::CROUCHED, crouched);
            (self.hull, self.underfoot.0) = (hull(self.rules, self.body), None);
        }
    }

    pub(super) fn measure_water(&mut self) {
        (self.report.water_level, self.report.liquid) = immersion(self.scene, self.rules, self.body);
    }

    pub(super) fn find_ground(&mut self) {
        let (below, velocity) = (self.look_down(), self.body.velocity);
        let lifting = velocity.z > 0.0 && velocity.dot(below.normal) > self.rules.lift_off_speed;
        let touching = below.fraction < 1.0 && !lifting && !(below.all_solid && self.is_deeply_buried());
        let slick = below.surface.contains(Surface::SLICK);
        self.support = touching.then_some(Support { normal: below.normal, slick });
        if !touching || below.normal.z < self.rules.min_ground_normal {
            self.body.flags.remove(BodyFlags::GROUNDED);
            (self.report.ground, self.report.ground_surface) = (Target::Nothing, Surface::empty());
            return;
        }
        if self.has(BodyFlags::WATER_JUMP) {
            self.body.flags.remove(BodyFlags::WATER_JUMP | BodyFlags::LANDED);
            self.body.timer_ms = 0;
        }
        if !self.body.grounded() {
            self.land();
        }
        (self.report.ground, self.report.ground_surface) = (below.target, below.surface);
    }

    fn look_down(&mut self) -> Hit {
        let origin = self.body.origin;
        match self.underfoot.0 {
            Some((from, hit)) if from == origin => hit,
            _ => self.underfoot.0.insert((origin, self.sweep(origin, origin - Vec3::Z * self.rules.ground_reach))).1,
        }
    }

    /// Whether no nudge of a unit would free the body.
    fn is_deeply_buried(&self) -> bool {
        let nudge = |index: i32| Vec3::from([index / 9, index / 3 % 3, index % 3].map(|part| part as f32 - 1.0));
        (0..27).all(|index| self.overlaps(self.hull.moved(self.body.origin + nudge(index))))
    }

    fn land(&mut self) {
        let (origin, velocity) = self.start;
        // The ground may have been met part of the way through the step, so the speed comes from the height lost.
        let squared = velocity.z * velocity.z + 2.0 * self.rules.gravity * (origin.z - self.body.origin.z);
        let speed = squared.max(0.0).sqrt();
        self.report.landing_speed = Some(self.report.landing_speed.map_or(speed, |earlier| earlier.max(speed)));
        self.body.flags.insert(BodyFlags::GROUNDED);
        if velocity.z < -self.rules.hard_landing_speed {
            self.body.flags.insert(BodyFlags::LANDED);
            self.body.timer_ms = self.rules.landing_ms;
        }
    }
}
