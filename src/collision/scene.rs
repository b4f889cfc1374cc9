//! The level as it is at one moment: its movers posed, players standing in it, some solids gone.

use glam::Mat3;

use super::Screens;
use super::clip::{Contact, Probe, Quad};
use super::world::Model;
use super::{Hit, SKIN, Target, World};
use crate::level::{Contents, ModelId, Plane, Shape, Surface};
use crate::math::{Angles, Bounds, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        let probe = Probe::new(from + center, to + center, hull.max - center);
        let mut hit = self.world.fixed(mask, self.removed).sweep(&probe, Target::Level);
        if !self.movers.is_empty() || !self.bodies.is_empty() {
            self.sweep_loose(&probe, mask, &mut hit);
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
        let probe = Probe::new(from, to, Vec3::ZERO);
        !self.any_model(&probe, Contents::SOLID, |model, probe| model.blocks(probe))
    }

    /// The same answer as [`Self::sees`], and quicker for a line that lies near the last ones given these `screens`.
    pub fn sees_again(&self, from: Vec3, to: Vec3, screens: &mut Screens) -> bool {
        self.is_open_again(from, to, false, screens)
    }

    /// True only if each end [sees](Self::sees) the other, and not always then for a line that grazes a solid. The order
    /// of the ends means nothing, so one answer serves those at both.
    pub fn sees_both_ways(&self, one: Vec3, other: Vec3, screens: &mut Screens) -> bool {
        let (from, to) = if one.to_array() <= other.to_array() { (one, other) } else { (other, one) };
        self.is_open_again(from, to, true, screens)
    }

    fn is_open_again(&self, from: Vec3, to: Vec3, both_ways: bool, screens: &mut Screens) -> bool {
        if from == to {
            return self.sees(from, to);
        }
        let probe = Probe::new(from, to, Vec3::ZERO);
        let mut movers = self.movers.iter().filter_map(|pose| self.approach(pose, &probe, Contents::SOLID));
        !self.world.fixed(Contents::SOLID, self.removed).blocks_again(&probe, both_ways, screens)
            && !movers.any(|(model, probe, _)| model.blocks(&probe) || (both_ways && model.blocks(&probe.reversed())))
    }

    /// Everything that fills the point.
    pub fn contents(&self, point: Vec3) -> Contents {
        self.contents_among(point, Contents::all())
    }

    /// Those of `mask` that fill the point. The rarer they are in the level, the faster this is.
    pub fn contents_among(&self, point: Vec3, mask: Contents) -> Contents {
        let mut contents = Contents::empty();
        self.any_model(&Probe::new(point, point, Vec3::ZERO), mask, |model, probe| {
            contents |= model.contents(probe);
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
        let probe = Probe::new(center, center, bounds.max - center);
        self.any_model(&probe, mask, |model, probe| model.overlap(probe).is_some())
            || self.bodies_among(mask).iter().any(|body| body.bounds.overlaps(bounds))
    }

    fn bodies_among(&self, mask: Contents) -> &'a [Blocker] {
        if mask.contains(Contents::BODY) { self.bodies } else { &[] }
    }

    #[inline(always)]
    fn any_model(&self, probe: &Probe, mask: Contents, mut test: impl FnMut(Model, &Probe) -> bool) -> bool {
        test(self.world.fixed(mask, self.removed), probe)
            || (self.movers.iter().filter_map(|pose| self.approach(pose, probe, mask)))
                .any(|(model, probe, _)| test(model, &probe))
    }

    /// A mover's model, the probe as that model sees it, and the model's turn; `None` if the probe is nowhere near.
    /// As in Quake 3, the box turns with the model, which is exact for rays and for quarter turns about Z.
    #[inline]
    fn approach(&self, pose: &MoverPose, probe: &Probe, mask: Contents) -> Option<(Model<'a>, Probe, Option<Mat3>)> {
        let bounds = self.world.level().model_bounds(pose.model).filter(|_| pose.model != 0)?;
        let mut from = probe.from - pose.origin;
        let mut to = probe.to - pose.origin;
        let mut turn = None;
        let passes = |bounds: Bounds, reach: Vec3| {
            Bounds::new(from.min(to), from.max(to)).grown(reach + 2.0 * SKIN).overlaps(bounds)
        };
        if pose.angles == Vec3::ZERO {
            passes(bounds, probe.reach).then_some(())?;
        } else {
            let radius = bounds.min.abs().max(bounds.max.abs()).length() + probe.reach.length();
            passes(Bounds::POINT, Vec3::splat(radius)).then_some(())?;
            let axes = *turn.insert(axes(pose.angles));
            from = axes.transpose() * from;
            to = axes.transpose() * to;
        }
        Some((self.world.model(pose.model, mask, self.removed)?, Probe::new(from, to, probe.reach), turn))
    }

    /// Movers and bodies. Among themselves a tie goes to the lower number, so their order means nothing.
    #[inline(never)]
    fn sweep_loose(&self, probe: &Probe, mask: Contents, hit: &mut Hit) {
        let mut merge = |other: Hit| {
            let rank = |hit: &Hit| (!hit.all_solid, hit.fraction, hit.target);
            let start_solid = hit.start_solid || other.start_solid;
            if other.fraction < 1.0 && rank(&other) < rank(hit) {
                *hit = other;
            }
            hit.start_solid = start_solid;
        };
        for pose in self.movers {
            let Some((model, probe, turn)) = self.approach(pose, probe, mask) else { continue };
            let own = model.sweep(&probe, Target::Mover(pose.model));
            merge(Hit { normal: turn.map_or(own.normal, |turn| turn * own.normal), ..own });
        }
        let passed = probe.bounds().grown(Vec3::splat(2.0 * SKIN));
        for body in self.bodies_among(mask).iter().filter(|body| body.bounds.overlaps(passed)) {
            merge(meet_body(probe, body));
        }
    }
}

fn meet_body(probe: &Probe, body: &Blocker) -> Hit {
    let planes = Plane::of_box(body.bounds);
    let target = Target::Body(body.id);
    let mut hit = Hit::clear(Vec3::ZERO);
    match probe.meet(Shape::Convex, &[Quad::new(&planes[..4]), Quad::new(&planes[4..])], planes.len()) {
        Contact::Clear => {}
        Contact::Leaves => hit.start_solid = true,
        Contact::Buried => hit = Hit::buried(Contents::BODY, target),
        Contact::Stops { fraction, side, .. } => {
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
