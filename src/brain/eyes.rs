//! A view cone, and tests of what lies in it.

use super::context::BotContext;
use crate::collision::{OccluderCache, Scene};
use crate::frame::Body;
use crate::level::Smoke;
use crate::math::Vec3;
use crate::movement;
use crate::nav::Overlay;

pub struct Eyes<'a> {
    pub scene: Scene<'a>,
    pub at: Vec3,
    pub forward: Vec3,
    /// The cosine of half the field of view.
    pub field_of_view: f32,
    pub range: f32,
    detail_range: f32,
    /// The level's, and what comes and goes.
    smoke: [&'a [Smoke]; 2],
    overlay: &'a Overlay,
    /// Nothing but walls limits its sight.
    is_clear: bool,
}

/// A view all round takes in what is exactly behind too.
fn half_angle_cosine(degrees: f32) -> f32 {
    if degrees < 360.0 { libm::cosf(0.5 * degrees.to_radians()) } else { -2.0 }
}

impl<'a> Eyes<'a> {
    /// `smoke` is what there is besides the level's.
    pub fn new(ctx: &BotContext<'a>, body: &Body, scene: Scene<'a>, smoke: &'a [Smoke]) -> Self {
        let limits = &ctx.tuning.limits.sight;
        Self {
            scene,
            at: movement::eye(ctx.movement(), body),
            forward: body.view.forward(),
            field_of_view: ctx.control.field_of_view.map_or(limits.field_of_view, half_angle_cosine),
            range: ctx.control.sight_range.unwrap_or(f32::INFINITY),
            detail_range: limits.detail_range,
            smoke: [ctx.world.level().smoke(), smoke],
            overlay: ctx.overlay,
            is_clear: ctx.control.sight_range.is_none()
                && smoke.is_empty()
                && ctx.world.level().smoke().is_empty()
                && !ctx.overlay.has_opaque(),
        }
    }

    pub fn sees(&self, point: Vec3) -> bool {
        self.faces(point) && self.has_line_to(point)
    }

    /// As [`Self::sees`], and quicker for many points near each other: what hid the last is tried first.
    pub fn sees_cached(&self, point: Vec3, occluders: &mut OccluderCache) -> bool {
        self.faces(point) && self.reaches(point) && self.scene.sees_cached(self.at, point, occluders)
    }

    pub fn has_line_to(&self, point: Vec3) -> bool {
        self.reaches(point) && self.scene.sees(self.at, point)
    }

    /// Whether sight carries as far as the point, through smoke and past obstacles. Walls are not tested.
    #[inline]
    pub fn reaches(&self, point: Vec3) -> bool {
        self.is_clear || self.reaches_through(point, |_| true)
    }

    /// As [`Self::reaches`], with only the smoke that `counts` among what comes and goes.
    pub fn reaches_through(&self, point: Vec3, counts: impl Fn(&&Smoke) -> bool) -> bool {
        let [fixed, passing] = self.smoke;
        point.distance_squared(self.at) < self.range * self.range
            && !Smoke::hides(fixed.iter().chain(passing.iter().filter(counts)), self.at, point)
            && !self.overlay.has_opaque_between(self.at, point)
    }

    /// Whether the point is inside the cone, hidden or not.
    pub fn faces(&self, point: Vec3) -> bool {
        let offset = point - self.at;
        let ahead = offset.dot(self.forward);
        ahead * ahead.abs() > self.field_of_view * self.field_of_view.abs() * offset.length_squared()
    }

    /// Whether something small here is inside the cone and near enough to be seen, hidden or not.
    pub fn could_make_out(&self, point: Vec3) -> bool {
        point.distance_squared(self.at) < self.detail_range * self.detail_range && self.faces(point)
    }

    pub fn makes_out(&self, point: Vec3) -> bool {
        self.could_make_out(point) && self.has_line_to(point)
    }
}
