//! Carries a body along its velocity by collide-and-slide, with a step up before and a snap to the ground after.

use super::step::CharacterMove;
use crate::collision::{Hit, Target};
use crate::frame::BodyFlags;
use crate::level::{SKIN, Surface};
use crate::math::Vec3;
use crate::movement::footing::{Footing, FootingProbe};
use crate::rules::BodyShape;

const MAX_SLIDES: usize = 4;
/// Sliding removes a little more than the motion into a surface, so that rounding does not meet it again.
const OVERCLIP: f32 = 1.001;
/// A body that is in a solid is moved out by one of these shares of its width, if that frees it.
const NUDGES: [f32; 3] = [0.02, 0.08, 0.25];

/// Where a slide ended, and what was left of the velocity.
struct SlideResult {
    end: Vec3,
    velocity: Vec3,
    is_blocked: bool,
}

impl CharacterMove<'_> {
    /// Other controllers let a body touch a solid, or sink in a little.
    pub fn get_clear(&mut self) {
        let hull = self.hull();
        let origin = self.body.origin;
        if self.is_in_solid(hull, origin) {
            let sideways = [0.0, 1.0, -1.0];
            let ways = sideways.into_iter().flat_map(|x| sideways.map(|y| Vec3::new(x, y, 1.0)));
            let mut places =
                NUDGES.iter().flat_map(|share| ways.clone().map(move |way| origin + way * *share * hull.size().x));
            self.body.origin = places.find(|place| !self.is_in_solid(hull, *place)).unwrap_or(origin);
        }
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.z >= self.rules.min_ground_normal
    }

    pub fn footing(&self, landing: &Hit) -> Footing {
        if self.rules.shape == BodyShape::Box {
            return if self.is_walkable(landing.normal) { Footing::Firm(landing.end.z) } else { Footing::Steep };
        }
        FootingProbe { scene: self.scene, rules: self.rules, hull: self.hull(), mask: self.mask }.footing(landing)
    }

    /// The ground that carries the body within `reach` below `from`.
    fn ground_below(&self, from: Vec3, reach: f32) -> Option<Hit> {
        let carries = |hit: &Hit| self.is_walkable(hit.normal) || matches!(self.footing(hit), Footing::Firm(_));
        Some(self.sweep(from, Vec3::NEG_Z * reach)).filter(|hit| hit.fraction < 1.0 && !hit.all_solid && carries(hit))
    }

    fn slide(&self, from: Vec3, velocity: Vec3, seconds: f32) -> SlideResult {
        let mut result = SlideResult { end: from, velocity, is_blocked: false };
        let mut left = seconds;
        let mut last_normal = Vec3::ZERO;
        for _ in 0..MAX_SLIDES {
            let hit = self.sweep(result.end, result.velocity * left);
            result.end = hit.end;
            left -= left * hit.fraction;
            if hit.fraction == 1.0 || hit.all_solid {
                break;
            }
            let clip = |normal: Vec3| result.velocity - normal * (OVERCLIP * result.velocity.dot(normal).min(0.0));
            let mut turned = clip(hit.normal);
            if self.is_walkable(hit.normal) {
                // A slope takes none of the level speed.
                let level = result.velocity.with_z(0.0);
                turned = level.with_z(-OVERCLIP * level.dot(hit.normal) / hit.normal.z);
            } else {
                result.is_blocked |= hit.normal.z > -self.rules.min_ground_normal;
                // What is too steep to stand on cannot be slid up either.
                if turned.z > velocity.z.max(0.0) {
                    turned = clip(hit.normal.with_z(0.0).normalize_or_zero());
                }
            }
            if turned.dot(last_normal) < 0.0 {
                let crease = hit.normal.cross(last_normal).normalize_or_zero();
                turned = crease * crease.dot(result.velocity);
            }
            result.velocity = turned;
            last_normal = hit.normal;
        }
        result
    }

    /// Up by a step, along, and down again on to ground that is no more than a step higher.
    fn step_up(&self, velocity: Vec3, seconds: f32) -> Option<(SlideResult, Hit)> {
        let origin = self.body.origin;
        let raised = self.sweep(origin, Vec3::Z * self.rules.step_height).end;
        let across = self.slide(raised, velocity, seconds);
        let landing = self.sweep(across.end, Vec3::NEG_Z * (across.end.z - origin.z + SKIN));
        (landing.fraction < 1.0 && matches!(self.footing(&landing), Footing::Firm(_))).then_some((across, landing))
    }

    pub fn walk(&mut self, seconds: f32) {
        let origin = self.body.origin;
        let velocity = self.body.velocity.with_z(0.0);
        let low = self.slide(origin, velocity, seconds);
        let gain = |slide: &SlideResult| (slide.end - origin).dot(velocity);
        let high = low.is_blocked.then(|| self.step_up(velocity, seconds)).flatten();
        let (slide, ground) = match high.filter(|(high, _)| gain(high) > gain(&low)) {
            Some((high, landing)) => (high, Some(landing)),
            None => {
                // A slope that can be walked down is followed, however short the snap.
                let reach = self.rules.kinematic.snap_distance.max(velocity.length() * seconds) + 2.0 * SKIN;
                let ground = self.ground_below(low.end, reach);
                (low, ground)
            }
        };
        self.report.blocked |= slide.is_blocked;
        self.body.origin = slide.end;
        self.body.velocity = slide.velocity.with_z(0.0);
        self.stand_on(ground);
    }

    pub fn fall(&mut self, seconds: f32) {
        let start = self.body.origin;
        let velocity = self.body.velocity;
        let lost = self.rules.gravity * seconds;
        let mean = velocity - Vec3::Z * (0.5 * lost);
        let slide = self.slide(start, mean, seconds);
        self.report.blocked |= slide.is_blocked;
        self.body.origin = slide.end;
        self.body.velocity = slide.velocity - Vec3::Z * (0.5 * lost);
        let is_descending = mean.z <= 0.0 || slide.velocity.z > mean.z;
        let ground = is_descending.then(|| self.ground_below(slide.end, self.rules.ground_reach)).flatten();
        if ground.is_some() {
            let speed = (velocity.z * velocity.z + 2.0 * self.rules.gravity * (start.z - slide.end.z)).max(0.0).sqrt();
            self.report.landing_speed = Some(speed.max(self.report.landing_speed.unwrap_or(0.0)));
            self.body.velocity.z = 0.0;
        }
        self.stand_on(ground);
    }

    /// Swimming or flying. A bank is climbed like a step.
    pub fn float(&mut self, seconds: f32) {
        let velocity = self.body.velocity;
        let slide = self.slide(self.body.origin, velocity, seconds);
        let bank = slide.is_blocked.then(|| self.step_up(velocity.with_z(0.0), seconds)).flatten();
        self.report.blocked |= slide.is_blocked && bank.is_none();
        (self.body.origin, self.body.velocity) =
            bank.map_or((slide.end, slide.velocity), |(across, landing)| (landing.end, across.velocity));
        self.stand_on(
            (velocity.z <= 0.0).then(|| self.ground_below(self.body.origin, self.rules.ground_reach)).flatten(),
        );
    }

    pub fn stand_on(&mut self, ground: Option<Hit>) {
        self.body.flags.set(BodyFlags::GROUNDED, ground.is_some());
        (self.report.ground, self.report.ground_surface) =
            ground.map_or((Target::Nothing, Surface::empty()), |hit| (hit.target, hit.surface));
        if let Some(ground) = ground {
            self.body.origin = ground.end;
            self.body.flags.remove(BodyFlags::AIR_JUMPED);
        }
    }
}
