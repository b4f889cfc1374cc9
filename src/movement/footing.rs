//! Whether a body that has come down on something has ground under its middle.
//!
//! A box stands wherever any part of it is over a floor. A capsule rolls over the edge of a stair, whatever the slope of
//! that contact, and slides off the edge of a drop.

use crate::collision::{Hit, RoundShape, Scene};
use crate::level::{Contents, SKIN};
use crate::math::{Bounds, Vec2, Vec3};
use crate::rules::MovementRules;

/// Floors are looked for this share of the radius apart, which is less than any stair's tread.
const STRIDE: f32 = 0.5;
/// What an edge belongs to is looked for this share of the radius beyond it.
const BEYOND_EDGE: f32 = 0.05;

/// What a body has come down on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footing {
    /// With the height of the origin. On a stair's edge that is the height which it would have on the tread.
    Firm(f32),
    /// Its middle is over a drop.
    Overhanging,
    Steep,
}

/// Looks at the ground under one body.
pub(crate) struct FootingProbe<'a> {
    pub scene: &'a Scene<'a>,
    pub rules: &'a MovementRules,
    pub hull: Bounds,
    pub mask: Contents,
}

impl FootingProbe<'_> {
    fn radius(&self) -> f32 {
        0.5 * self.hull.size().truncate().min_element()
    }

    /// The most that a walkable slope rises in this distance.
    fn slope_rise(&self, distance: f32) -> f32 {
        let least = self.rules.min_ground_normal;
        distance * (1.0 - least * least).max(0.0).sqrt() / least
    }

    fn ray_down(&self, at: Vec3, above: f32, below: f32) -> Hit {
        self.scene.sweep(at + Vec3::Z * above, at - Vec3::Z * below, Bounds::POINT, self.mask)
    }

    /// The floor that is `distance` away from one at the height of `at`, and no more than a step or a slope lower.
    fn floor_at(&self, at: Vec3, distance: f32) -> Option<Hit> {
        let reach = self.rules.step_height.max(self.slope_rise(distance)) + 2.0 * SKIN;
        Some(self.ray_down(at, reach, reach)).filter(|hit| hit.fraction < 1.0)
    }

    /// As [`Self::floor_at`], but a crack that is too narrow to fall into counts as floor.
    fn bridged_floor_at(&self, at: Vec3, distance: f32) -> Option<Hit> {
        let reach = STRIDE * self.radius();
        let across = |axis: Vec3| self.floor_at(at + axis * reach, reach).and(self.floor_at(at - axis * reach, reach));
        self.floor_at(at, distance).or_else(|| across(Vec3::X)).or_else(|| across(Vec3::Y))
    }

    /// Follows the floor from a point on it to `to`, and gives the floor there.
    fn follow(&self, from: Vec3, to: Vec2) -> Option<Hit> {
        let distance = from.truncate().distance(to);
        let strides = (distance / (STRIDE * self.radius())) as u32 + 1;
        (1..=strides).try_fold(Hit::clear(from), |last, stride| {
            let at = from.truncate().lerp(to, stride as f32 / strides as f32).extend(last.end.z);
            self.bridged_floor_at(at, distance / strides as f32)
        })
    }

    /// `landing` is a downward sweep of the body that met something.
    pub fn footing(&self, landing: &Hit) -> Footing {
        let center = landing.end + self.hull.center();
        let is_walkable = |normal: Vec3| normal.z >= self.rules.min_ground_normal;
        let Some(shape) = RoundShape::within(self.hull, self.rules.shape) else {
            let feet = center.with_z(landing.end.z + self.hull.min.z);
            return match self.bridged_floor_at(feet, std::f32::consts::SQRT_2 * self.radius()) {
                _ if !is_walkable(landing.normal) => Footing::Steep,
                Some(_) => Footing::Firm(landing.end.z),
                None => Footing::Overhanging,
            };
        };
        let contact = center + shape.support(-landing.normal);
        let beyond = -landing.normal.with_z(0.0).normalize_or_zero() * (BEYOND_EDGE * self.radius());
        let reach = self.slope_rise(beyond.length()) + 2.0 * SKIN;
        let top = self.ray_down(contact + beyond, reach, reach + SKIN);
        let slope = match () {
            () if is_walkable(top.normal) => top.normal,
            () if is_walkable(landing.normal) => landing.normal,
            () => return Footing::Steep,
        };
        if self.follow(contact, center.truncate()).is_none() {
            return Footing::Overhanging;
        }
        Footing::Firm(landing.end.z.max(landing.end.z + contact.z - (center + shape.support(-slope)).z))
    }

    /// Whether there is floor, or a wall, for `margin` all round a body that stands at `origin`.
    pub fn has_margin(&self, origin: Vec3, margin: f32) -> bool {
        let feet = (origin + self.hull.center()).with_z(origin.z + self.hull.min.z);
        let knees = feet + Vec3::Z * (self.rules.step_height + SKIN);
        let under = self.ray_down(feet, SKIN, 2.0 * self.rules.step_height + self.slope_rise(self.radius())).end;
        (0..8).map(|eighth| crate::math::Angles::new(0.0, 45.0 * eighth as f32).heading() * margin).all(|offset| {
            self.follow(under, feet.truncate() + offset).is_some()
                || self.scene.sweep(knees, knees + offset.extend(0.0), Bounds::POINT, self.mask).fraction < 1.0
        })
    }
}
