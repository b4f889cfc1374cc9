//! Collision queries against the level at one moment: with its movers posed, players in it, and some solids destroyed.

use glam::Mat3;

use super::OccluderCache;
use super::clip::{ClipResult, PlaneQuad, SweptBox};
use super::composite::CompositeQuery;
use super::world::ModelQuery;
use super::{Hit, SKIN, Target, World};
use crate::level::{Contents, ModelId, Plane, Shape, Surface};
use crate::math::{Angles, Bounds, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MoverPose {
    pub model: ModelId,
    /// Where the model's own origin lies.
    pub origin: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub angles: Vec3,
}

/// A player's box, whose contents are [`Contents::BODY`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blocker {
    pub id: u32,
    pub bounds: Bounds,
}

/// One query of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub from: Vec3,
    pub to: Vec3,
    pub hull: Bounds,
    pub mask: Contents,
}

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub world: &'a World,
    /// Only the movers listed here collide.
    pub movers: &'a [MoverPose],
    /// Leave out the one who is moving, or it is stuck inside itself.
    pub bodies: &'a [Blocker],
    /// A bit for each solid, set if it has been destroyed. It may be shorter than the level, or empty.
    pub removed: &'a [u64],
}

impl<'a> Scene<'a> {
    /// Moves `hull` from `from` towards `to` until it meets any of `mask`. [`Bounds::POINT`] makes it a ray.
    pub fn sweep(&self, from: Vec3, to: Vec3, hull: Bounds, mask: Contents) -> Hit {
        let center = hull.center();
        let swept = SweptBox::new(from + center, to + center, hull.max - center);
        let mut hit = match self.composite(mask) {
            None => self.world.fixed(mask, self.removed).sweep(&swept, Target::Level),
            Some(composite) => composite.sweep(&swept),
        };
        if !self.movers.is_empty() || !self.bodies.is_empty() {
            self.sweep_dynamic(&swept, mask, &mut hit);
        }
        hit.end = if hit.fraction < 1.0 { from + (to - from) * hit.fraction } else { to };
        hit
    }

    /// Answers as many sweeps as `hits` has room for, each exactly as [`Self::sweep`] would.
    pub fn sweep_batch(&self, sweeps: &[Sweep], hits: &mut [Hit]) {
        for (sweep, hit) in sweeps.iter().zip(hits) {
            *hit = self.sweep(sweep.from, sweep.to, sweep.hull, sweep.mask);
        }
    }

    /// Whether a ray against [`Contents::SOLID`] would reach `to`. Faster than the sweep, as any obstacle will do.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let swept = SweptBox::new(from, to, Vec3::ZERO);
        !self.any_model(&swept, Contents::SOLID, |model, swept| model.blocks(swept))
            && !self
                .composite(Contents::SOLID)
                .is_some_and(|it| it.blocks(&swept, false, &mut OccluderCache::default()))
    }

    /// The same answer as [`Self::sees`], and faster for a line that lies near the last ones tested with this cache.
    pub fn sees_cached(&self, from: Vec3, to: Vec3, occluders: &mut OccluderCache) -> bool {
        self.is_clear_cached(from, to, false, occluders)
    }

    /// A symmetric line-of-sight test, so one answer serves the players at both ends. True only if each end
    /// [sees](Self::sees) the other; it may be false for a clear line that grazes a solid.
    pub fn sees_both_ways(&self, one: Vec3, other: Vec3, occluders: &mut OccluderCache) -> bool {
        let (from, to) = if one.to_array() <= other.to_array() { (one, other) } else { (other, one) };
        self.is_clear_cached(from, to, true, occluders)
    }

    fn is_clear_cached(&self, from: Vec3, to: Vec3, both_ways: bool, occluders: &mut OccluderCache) -> bool {
        if from == to {
            return self.sees(from, to);
        }
        let swept = SweptBox::new(from, to, Vec3::ZERO);
        let mut movers = self.movers.iter().filter_map(|pose| self.in_mover_space(pose, &swept, Contents::SOLID));
        !self.world.fixed(Contents::SOLID, self.removed).blocks_cached(&swept, both_ways, occluders)
            && !self.composite(Contents::SOLID).is_some_and(|it| it.blocks(&swept, both_ways, occluders))
            && !movers.any(|(model, swept, _)| model.blocks(&swept) || (both_ways && model.blocks(&swept.reversed())))
    }

    /// Everything that fills the point.
    pub fn contents(&self, point: Vec3) -> Contents {
        self.contents_among(point, Contents::all())
    }

    /// Those of `mask` that fill the point. The rarer they are in the level, the faster this is.
    pub fn contents_among(&self, point: Vec3, mask: Contents) -> Contents {
        let swept = SweptBox::new(point, point, Vec3::ZERO);
        let mut contents = self.composite(mask).map_or(Contents::empty(), |it| it.contents(&swept));
        self.any_model(&swept, mask, |model, swept| {
            contents |= model.contents(swept);
            false
        });
        if self.bodies_among(mask).iter().any(|body| body.bounds.contains(point)) {
            contents |= Contents::BODY;
        }
        contents & mask
    }

    /// Whether the box is in, or touches, any of `mask`.
    pub fn overlaps(&self, bounds: Bounds, mask: Contents) -> bool {
        let center = bounds.center();
        let swept = SweptBox::new(center, center, bounds.max - center);
        self.any_model(&swept, mask, |model, swept| model.overlap(swept).is_some())
            || self.composite(mask).is_some_and(|it| it.overlaps(&swept))
            || self.bodies_among(mask).iter().any(|body| body.bounds.overlaps(bounds))
    }

    #[inline(always)]
    fn composite(&self, mask: Contents) -> Option<CompositeQuery<'a>> {
        self.world.composite(mask, self.removed)
    }

    pub(super) fn bodies_among(&self, mask: Contents) -> &'a [Blocker] {
        if mask.contains(Contents::BODY) { self.bodies } else { &[] }
    }

    #[inline(always)]
    fn any_model(&self, swept: &SweptBox, mask: Contents, mut test: impl FnMut(ModelQuery, &SweptBox) -> bool) -> bool {
        test(self.world.fixed(mask, self.removed), swept)
            || (self.movers.iter().filter_map(|pose| self.in_mover_space(pose, swept, mask)))
                .any(|(model, swept, _)| test(model, &swept))
    }

    /// A mover's model, the sweep in that model's local space, and the model's rotation; `None` if the sweep is nowhere
    /// near. As in Quake 3, the box turns with the model, which is exact for rays and for quarter turns about Z.
    #[inline]
    pub(super) fn in_mover_space(
        &self,
        pose: &MoverPose,
        swept: &SweptBox,
        mask: Contents,
    ) -> Option<(ModelQuery<'a>, SweptBox, Option<Mat3>)> {
        let bounds = self.world.model_bounds(pose.model).filter(|_| pose.model != 0)?;
        let mut from = swept.from - pose.origin;
        let mut to = swept.to - pose.origin;
        let mut turn = None;
        let passes = |bounds: Bounds, half_extents: Vec3| {
            Bounds::new(from.min(to), from.max(to)).grown(half_extents + 2.0 * SKIN).overlaps(bounds)
        };
        if pose.angles == Vec3::ZERO {
            passes(bounds, swept.half_extents).then_some(())?;
        } else {
            let radius = bounds.min.abs().max(bounds.max.abs()).length() + swept.half_extents.length();
            passes(Bounds::POINT, Vec3::splat(radius)).then_some(())?;
            let axes = *turn.insert(axes(pose.angles));
            from = axes.transpose() * from;
            to = axes.transpose() * to;
        }
        Some((self.world.model(pose.model, mask, self.removed)?, SweptBox::new(from, to, swept.half_extents), turn))
    }

    /// Sweeps against movers and players. A tie goes to the lower id, so the order of the lists does not matter.
    #[inline(never)]
    fn sweep_dynamic(&self, swept: &SweptBox, mask: Contents, hit: &mut Hit) {
        let mut merge = |other: Hit| {
            let rank = |hit: &Hit| (!hit.all_solid, hit.fraction, hit.target);
            let start_solid = hit.start_solid || other.start_solid;
            if other.fraction < 1.0 && rank(&other) < rank(hit) {
                *hit = other;
            }
            hit.start_solid = start_solid;
        };
        for pose in self.movers {
            let Some((model, swept, turn)) = self.in_mover_space(pose, swept, mask) else { continue };
            let own = model.sweep(&swept, Target::Mover(pose.model));
            merge(Hit { normal: turn.map_or(own.normal, |turn| turn * own.normal), ..own });
        }
        let passed = swept.bounds().grown(Vec3::splat(2.0 * SKIN));
        for body in self.bodies_among(mask).iter().filter(|body| body.bounds.overlaps(passed)) {
            merge(sweep_body(swept, body));
        }
    }
}

fn sweep_body(swept: &SweptBox, body: &Blocker) -> Hit {
    let planes = Plane::of_box(body.bounds);
    let target = Target::Body(body.id);
    let mut hit = Hit::clear(Vec3::ZERO);
    match swept.test_solid(Shape::Convex, &[PlaneQuad::new(&planes[..4]), PlaneQuad::new(&planes[4..])], planes.len()) {
        ClipResult::Clear => {}
        ClipResult::StartSolid => hit.start_solid = true,
        ClipResult::AllSolid => hit = Hit::all_solid(Contents::BODY, target),
        ClipResult::Stops { fraction, side, .. } => {
            let normal = planes[side].normal;
            let surface = Surface::empty();
            hit = Hit { fraction, normal, surface, contents: Contents::BODY, target, ..hit };
        }
    }
    hit
}

/// Where a model's X, Y and Z point after pitch, yaw and roll.
fn axes(angles: Vec3) -> Mat3 {
    let view = Angles::new(angles.x, angles.y);
    let forward = view.forward();
    let left = view.heading().perp().extend(0.0);
    let up = forward.cross(left);
    let (sin, cos) = libm::sincosf(angles.z.to_radians());
    Mat3::from_cols(forward, left * cos + up * sin, up * cos - left * sin)
}

impl Scene<'_> {
    #[deprecated(since = "1.1.0", note = "renamed to `sees_cached`")]
    pub fn sees_again(&self, from: Vec3, to: Vec3, occluders: &mut OccluderCache) -> bool {
        self.sees_cached(from, to, occluders)
    }
}
