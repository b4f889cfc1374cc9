//! Sweeps of upright capsules and cylinders, by conservative advancement.
//!
//! Both are an ellipsoid that is drawn out along Z. A solid's planes include its bevels, so pushing them apart draws the
//! solid out exactly instead, and a change of scale then makes the ellipsoid a unit sphere.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;
use glam::Mat3;

use super::clip::SweptBox;
use super::triangle::MeshTriangle;
use super::world::ModelQuery;
use super::{Hit, SKIN, Scene, Target, World};
use crate::level::{Contents, Plane, Surface};
use crate::math::{Bounds, Vec3};
use crate::rules::BodyShape;

/// The height of a cylinder's rounded rim, as a share of its radius.
const RIM: f32 = 1.0 / 16.0;
/// A sweep that would come nearer to a solid than this is stopped, a whole skin away. The difference lets a body glide
/// over the seams of a floor.
const LEAST_GAP: f32 = 0.5 * SKIN;
/// In radii.
const TOLERANCE: f32 = 2e-4;
const MAX_ITERATIONS: usize = 16;

/// An upright capsule or cylinder about its centre.
#[derive(Clone, Copy)]
pub(crate) struct RoundShape {
    radii: Vec3,
    /// Half the length by which the ellipsoid is drawn out.
    stretch: f32,
}

impl RoundShape {
    /// The largest that fits in `hull`; `None` for a box.
    pub fn within(hull: Bounds, shape: BodyShape) -> Option<Self> {
        let half = 0.5 * hull.size();
        let radius = half.x.min(half.y);
        let cap = match shape {
            BodyShape::Box => return None,
            BodyShape::Cylinder => RIM * radius,
            BodyShape::Capsule => radius,
        };
        let cap = cap.min(half.z);
        Some(Self { radii: Vec3::new(radius, radius, cap), stretch: half.z - cap })
    }

    /// Its farthest point in a direction: the support mapping.
    pub fn support(&self, direction: Vec3) -> Vec3 {
        self.radii * (self.radii * direction).normalize_or_zero() + Vec3::Z * self.stretch.copysign(direction.z)
    }
}

/// A plane in the space where the shape is a unit sphere, with the height of the shape's centre over it.
#[derive(Clone, Copy)]
struct ScaledPlane {
    normal: Vec3,
    height: f32,
}

/// The shortest way to where all these planes meet, if each of them pushes back there.
fn way_to_meeting(planes: &[ScaledPlane]) -> Option<Vec3> {
    let mut gram = Mat3::IDENTITY;
    let mut heights = Vec3::ZERO;
    for (row, plane) in planes.iter().enumerate() {
        heights[row] = plane.height;
        (0..row).for_each(|column| {
            gram.col_mut(column)[row] = plane.normal.dot(planes[column].normal);
            gram.col_mut(row)[column] = gram.col(column)[row];
        });
    }
    let weights = (gram.determinant() > 1e-6).then(|| gram.inverse() * heights)?;
    (weights.min_element() >= 0.0).then(|| (0..).zip(planes).map(|(row, plane)| plane.normal * weights[row]).sum())
}

/// The offset of the centre from the nearest point of a convex solid, by a dual active-set method. It never
/// overestimates. Zero inside the solid.
fn offset_from(planes: impl Iterator<Item = ScaledPlane> + Clone) -> Vec3 {
    let mut active = ArrayVec::<ScaledPlane, 3>::new();
    let mut offset = Vec3::ZERO;
    for _ in 0..MAX_ITERATIONS {
        let excess = |plane: &ScaledPlane| plane.height - plane.normal.dot(offset);
        let worst = planes.clone().max_by(|a, b| excess(a).total_cmp(&excess(b)));
        let Some(worst) = worst.filter(|plane| excess(plane) > 0.25 * TOLERANCE) else { break };
        let sets = (0..1u32 << active.len()).filter(|bits| bits.count_ones() < 3).filter_map(|bits| {
            let kept = (0..).zip(&active).filter(|(at, _)| bits >> at & 1 != 0).map(|(_, plane)| *plane);
            let set: ArrayVec<ScaledPlane, 3> = kept.chain([worst]).collect();
            Some((way_to_meeting(&set)?, set))
        });
        match sets.max_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared())) {
            Some(best) if best.0.length_squared() > offset.length_squared() => (offset, active) = best,
            _ => break,
        }
    }
    offset
}

/// The centre's way, and the best hit so far.
struct RoundSweep {
    /// Grown by [`LEAST_GAP`].
    shape: RoundShape,
    hit: Hit,
}

impl RoundSweep {
    fn scaled(&self, plane: Plane, center: Vec3) -> ScaledPlane {
        let (normal, scale) = (plane.normal * self.shape.radii).normalize_and_length();
        ScaledPlane { normal, height: (plane.height(center) - plane.normal.z.abs() * self.shape.stretch) / scale }
    }

    /// The gap to a solid, and the direction away from it.
    fn separation(&self, planes: impl Iterator<Item = Plane> + Clone, center: Vec3) -> (f32, Vec3) {
        let (away, distance) = offset_from(planes.map(|plane| self.scaled(plane, center))).normalize_and_length();
        let (normal, per_unit) = (away / self.shape.radii).normalize_and_length();
        ((distance - 1.0) / per_unit + LEAST_GAP, normal)
    }

    /// `None` if the sweep passes the solid, or starts in it.
    fn contact(&mut self, swept: &SweptBox, planes: impl Iterator<Item = Plane> + Clone) -> Option<(f32, Vec3)> {
        let clears = |plane: Plane| [swept.from, swept.to].iter().all(|end| self.scaled(plane, *end).height >= 1.0);
        if planes.clone().any(clears) {
            return None;
        }
        let travel = swept.to - swept.from;
        let mut fraction = 0.0;
        let mut last = None;
        for _ in 0..MAX_ITERATIONS {
            let (gap, normal) = self.separation(planes.clone(), swept.from + travel * fraction);
            if last.is_none() && gap <= 0.0 {
                self.hit.start_solid = true;
                self.hit.all_solid |= self.separation(planes, swept.to).0 <= 0.0;
                return None;
            }
            let approach = -normal.dot(travel);
            if approach <= 0.0 || (1.0 - fraction) * approach < gap - LEAST_GAP {
                return None;
            }
            last = Some(((fraction + (gap - SKIN) / approach).max(0.0), normal));
            if gap - LEAST_GAP < TOLERANCE * self.shape.radii.x {
                break;
            }
            fraction += (gap - LEAST_GAP) / approach;
        }
        last
    }

    /// `describe` gives the rest of a hit with that normal.
    fn add(&mut self, swept: &SweptBox, planes: impl Iterator<Item = Plane> + Clone, describe: impl Fn(Vec3) -> Hit) {
        let was_buried = self.hit.all_solid;
        let contact = self.contact(swept, planes);
        if self.hit.all_solid && !was_buried {
            let Hit { contents, target, .. } = describe(Vec3::Z);
            self.hit = Hit::all_solid(contents, target);
        } else if let Some((fraction, normal)) = contact.filter(|_| !was_buried) {
            // Of two that stop it at once, the one that it meets more squarely does.
            let other = Hit { fraction, start_solid: self.hit.start_solid, ..describe(normal) };
            let rank = |hit: &Hit| (hit.fraction, hit.normal.dot(swept.to - swept.from), hit.target);
            self.hit = if rank(&other) < rank(&self.hit) { other } else { self.hit };
        }
    }

    /// `turn` takes the model's directions to the level's.
    fn add_brushes(&mut self, swept: &SweptBox, model: ModelQuery, target: Target, turn: Mat3) {
        let _ = model.near(reach(swept), |brush, sides| {
            self.add(swept, sides.iter().map(|side| side.plane), |normal| {
                let facing =
                    sides.iter().max_by(|a, b| a.plane.normal.dot(normal).total_cmp(&b.plane.normal.dot(normal)));
                hit_on(turn * normal, facing.map_or(Surface::empty(), |side| side.surface), brush.contents, target)
            });
            Continue(())
        });
    }

    fn add_level(&mut self, swept: &SweptBox, world: &World, mask: Contents, removed: &[u64]) {
        self.add_brushes(swept, world.fixed(mask, removed), Target::Level, Mat3::IDENTITY);
        let Some(meshes) = world.meshes(mask, removed) else { return };
        let mut planes = ArrayVec::new();
        let _ = meshes.within(reach(swept), |mesh, _, &corners| {
            MeshTriangle::new(corners).separating_planes(&mut planes);
            self.add(swept, planes.iter().copied(), |normal| {
                hit_on(normal, mesh.surface, mesh.contents, Target::Level)
            });
            Continue(())
        });
    }
}

fn reach(swept: &SweptBox) -> Bounds {
    swept.bounds().grown(Vec3::splat(SKIN))
}

fn hit_on(normal: Vec3, surface: Surface, contents: Contents, target: Target) -> Hit {
    Hit { normal, surface, contents, target, ..Hit::clear(Vec3::ZERO) }
}

impl Scene<'_> {
    /// As [`Self::sweep`], for the shape that fits in `hull`. Other players are still boxes.
    #[inline(always)]
    pub fn sweep_shape(&self, from: Vec3, to: Vec3, hull: Bounds, shape: BodyShape, mask: Contents) -> Hit {
        let hit = self.sweep(from, to, hull, mask);
        // What its box clears, it clears.
        match RoundShape::within(hull, shape).filter(|_| hit.fraction < 1.0 || hit.start_solid) {
            Some(round) => self.sweep_round(from, to, hull, round, mask),
            None => hit,
        }
    }

    /// As [`Self::overlaps`], for the shape that fits in `bounds`.
    #[inline(always)]
    pub fn overlaps_shape(&self, bounds: Bounds, shape: BodyShape, mask: Contents) -> bool {
        let touches = |round| self.sweep_round(Vec3::ZERO, Vec3::ZERO, bounds, round, mask).start_solid;
        self.overlaps(bounds, mask) && RoundShape::within(bounds, shape).is_none_or(touches)
    }

    #[inline(never)]
    fn sweep_round(&self, from: Vec3, to: Vec3, hull: Bounds, shape: RoundShape, mask: Contents) -> Hit {
        let swept = SweptBox::new(from + hull.center(), to + hull.center(), 0.5 * hull.size());
        let shape = RoundShape { radii: shape.radii + LEAST_GAP, ..shape };
        let mut sweep = RoundSweep { shape, hit: Hit::clear(to) };
        sweep.add_level(&swept, self.world, mask, self.removed);
        self.world.parts().within_by_key(reach(&swept), mask, |part| sweep.add_level(&swept, part, mask, &[]));
        for pose in self.movers {
            if let Some((model, swept, turn)) = self.in_mover_space(pose, &swept, mask) {
                sweep.add_brushes(&swept, model, Target::Mover(pose.model), turn.unwrap_or(Mat3::IDENTITY));
            }
        }
        for body in self.bodies_among(mask).iter().filter(|body| body.bounds.overlaps(reach(&swept))) {
            let describe = |normal| hit_on(normal, Surface::empty(), Contents::BODY, Target::Body(body.id));
            sweep.add(&swept, Plane::of_box(body.bounds).into_iter(), describe);
        }
        Hit { end: if sweep.hit.fraction < 1.0 { from + (to - from) * sweep.hit.fraction } else { to }, ..sweep.hit }
    }
}
