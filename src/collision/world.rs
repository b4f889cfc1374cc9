//! A level laid out for collision, and the queries against one of its models.

use std::ops::ControlFlow::{self, Break, Continue};

use super::bvh::Bvh;
use super::bvh_build::BvhLeaf;
use super::clip::{ClipResult, PlaneQuad, SweptBox};
use super::resolve::{Contacts, Stop, SweepResult};
use super::triggers::{Trigger, Triggers};
use super::{Hit, SKIN, Scene, Target};
use crate::level::{Contents, Level, ModelId, Plane, Shape, Surface, Volume};
use crate::math::{Bounds, Vec3, prefetch_one};

/// A sweep shorter than this gains nothing from a front-to-back traversal. In units.
const SHORT_SWEEP: f32 = 96.0;
/// A brush thinner than this is a sliver. In units.
const SLIVER: f32 = 0.2;

/// What the hot loop needs of a solid.
#[derive(Clone, Copy, Debug)]
struct PackedSolid {
    first_quad: u32,
    first_side: u32,
    contents: Contents,
    sides: u16,
    shape: Shape,
    /// A map compiler drops a very thin brush from some of the BSP leaves that it crosses, so the engine hits it from
    /// some places and not from others.
    is_sliver: bool,
}

/// The solids that last blocked a line of sight. They are tested first, since they are likely to block the next line
/// like it. A cache belongs to one world.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct OccluderCache([Option<(u32, Bounds)>; 2]);

/// A level with its BVHs. It never changes, so threads can share it.
#[derive(Clone, Debug)]
pub struct World {
    level: Level,
    bvh: Bvh,
    /// The BVH root of each model. The static level's is node 0.
    roots: Vec<u32>,
    solids: Vec<PackedSolid>,
    quads: Vec<PlaneQuad>,
    triggers: Triggers,
}

impl World {
    pub fn new(level: Level) -> Self {
        let mut leaves = vec![Vec::new(); level.model_count()];
        let mut solids = Vec::with_capacity(level.solids().len());
        let mut quads = Vec::new();
        for (index, solid) in (0..).zip(level.solids()) {
            let planes: Vec<Plane> = level.sides(solid).iter().map(|side| side.plane).collect();
            let compiled = index < level.partition().solid_count;
            let is_sliver = compiled && solid.bounds.size().min_element() < SLIVER;
            solids.push(PackedSolid {
                first_quad: quads.len() as u32,
                first_side: solid.sides.start,
                contents: solid.contents,
                sides: planes.len() as u16,
                shape: solid.shape,
                is_sliver,
            });
            quads.extend(planes.chunks(4).map(PlaneQuad::new));
            leaves[solid.model as usize].push(BvhLeaf { solid: index, bounds: solid.bounds, contents: solid.contents });
        }
        let mut bvh = Bvh::default();
        let roots = leaves.iter_mut().map(|leaves| bvh.add_tree(leaves)).collect();
        Self { triggers: Triggers::new(level.entities()), level, bvh, roots, solids, quads }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// A scene of the static level alone, without movers or players.
    pub fn scene(&self) -> Scene<'_> {
        Scene { world: self, movers: &[], bodies: &[], removed: &[] }
    }

    /// The triggers whose bounds overlap a box, with their bounds: the pads in order, then the teleporters, then the
    /// hazards.
    #[inline]
    pub fn triggers_near(&self, bounds: Bounds) -> impl Iterator<Item = (Bounds, Trigger)> {
        self.triggers.near(bounds)
    }

    /// Whether a box, in the level's coordinates, touches the volume's real shape.
    #[inline]
    pub fn touches(&self, volume: &Volume, bounds: Bounds) -> bool {
        volume.bounds.overlaps(bounds) && {
            let center = bounds.center() - volume.origin;
            let swept = SweptBox::new(center, center, bounds.size() * 0.5);
            self.model(volume.model, Contents::all(), &[]).is_some_and(|model| model.overlap(&swept).is_some())
        }
    }

    /// The fixed solids that lie wholly inside `bounds`, by rising index.
    pub fn solids_within(&self, bounds: Bounds) -> impl Iterator<Item = (u32, Bounds)> {
        let inside = move |inner: Bounds| bounds.contains(inner.min) && bounds.contains(inner.max);
        (0..)
            .zip(self.level.solids())
            .filter(move |(_, solid)| solid.model == 0 && inside(solid.bounds))
            .map(|(index, solid)| (index, solid.bounds))
    }

    /// Empty for an index that names no solid.
    pub fn solid_bounds(&self, solid: u32) -> Bounds {
        self.level.solids().get(solid as usize).map_or(Bounds::EMPTY, |solid| solid.bounds)
    }

    #[inline(always)]
    pub(super) fn model<'a>(&'a self, model: ModelId, mask: Contents, removed: &'a [u64]) -> Option<ModelQuery<'a>> {
        Some(ModelQuery { world: self, root: *self.roots.get(model as usize)?, mask, removed })
    }

    #[inline(always)]
    pub(super) fn fixed<'a>(&'a self, mask: Contents, removed: &'a [u64]) -> ModelQuery<'a> {
        ModelQuery { world: self, root: 0, mask, removed }
    }

    #[inline(always)]
    fn quads(&self, solid: u32) -> &[PlaneQuad] {
        let packed = self.solids[solid as usize];
        &self.quads[packed.first_quad as usize..][..usize::from(packed.sides).div_ceil(4)]
    }

    #[inline]
    fn describe(&self, stop: Stop) -> (Vec3, Surface, Contents) {
        let solid = self.solids[stop.solid as usize];
        let side = self.level.side(solid.first_side as usize + stop.side);
        (side.plane.normal, side.surface, solid.contents)
    }

    fn contents(&self, solid: u32) -> Contents {
        self.solids[solid as usize].contents
    }
}

/// The solids of one model that a query should notice. Everything is in the model's own coordinates.
#[derive(Clone, Copy)]
pub(super) struct ModelQuery<'a> {
    world: &'a World,
    root: u32,
    mask: Contents,
    removed: &'a [u64],
}

impl ModelQuery<'_> {
    #[inline(always)]
    fn is_intact(&self, solid: u32) -> bool {
        self.removed.get(solid as usize / 64).is_none_or(|word| word >> (solid % 64) & 1 == 0)
    }

    #[inline(always)]
    fn test_solid(&self, swept: &SweptBox, solid: u32) -> ClipResult {
        let packed = self.world.solids[solid as usize];
        if self.is_intact(solid) {
            swept.test_solid(packed.shape, self.world.quads(solid), packed.sides.into())
        } else {
            ClipResult::Clear
        }
    }

    /// The hit's `end` is left to the caller.
    #[inline]
    pub fn sweep(&self, swept: &SweptBox, target: Target) -> Hit {
        let world = self.world;
        let result =
            if swept.from == swept.to { SweepResult::of_overlap(self.overlap(swept)) } else { self.resolve(swept) };
        let clear = Hit { start_solid: result.start_solid, ..Hit::clear(Vec3::ZERO) };
        match (result.all_solid_in, result.stop) {
            (Some(solid), _) => Hit::all_solid(world.contents(solid), target),
            (None, Some(stop)) => {
                let (normal, surface, contents) = world.describe(stop);
                Hit { fraction: stop.fraction, normal, surface, contents, target, ..clear }
            }
            (None, None) => clear,
        }
    }

    #[inline(always)]
    fn resolve(&self, swept: &SweptBox) -> SweepResult {
        let world = self.world;
        let mut result = SweepResult::default();
        let alike = |a: Stop, b: Stop| a.fraction == b.fraction && world.describe(a) == world.describe(b);
        self.passing(swept, |solid| result.add_contact(solid, self.test_solid(swept, solid), alike));
        let doubtful = result.stop.is_some_and(|stop| world.solids[stop.solid as usize].is_sliver);
        if doubtful || result.is_ambiguous() { self.resolve_in_engine_order(swept).unwrap_or(result) } else { result }
    }

    /// Resolves the sweep again in the order of the BSP tree. `None` without such a tree, or with too many contacts.
    #[inline(never)]
    fn resolve_in_engine_order(&self, swept: &SweptBox) -> Option<SweepResult> {
        let partition = self.world.level.partition();
        if self.root != 0 || partition.solid_count == 0 {
            return None;
        }
        let mut contacts = Contacts::new();
        let mut all_fit = true;
        self.passing(swept, |solid| {
            let contact = self.test_solid(swept, solid);
            all_fit &= contact == ClipResult::Clear || contacts.try_push((solid, contact)).is_ok();
            1.0
        });
        all_fit.then(|| SweepResult::in_engine_order(partition, swept, contacts))
    }

    /// Visits at least the solids that the sweep touches before the fraction that `visit` last returned.
    #[inline(always)]
    fn passing(&self, swept: &SweptBox, mut visit: impl FnMut(u32) -> f32) {
        let _ = if swept.from.distance_squared(swept.to) < SHORT_SWEEP * SHORT_SWEEP {
            self.world.bvh.within(self.root, swept.bounds(), self.mask, |solid| {
                visit(solid);
                Continue(())
            })
        } else {
            self.world.bvh.along(self.root, swept, self.mask, |solid| Continue(visit(solid)))
        };
    }

    /// An any-hit query: whether anything stops the sweep short of its end.
    #[inline]
    pub fn blocks(&self, swept: &SweptBox) -> bool {
        if swept.from == swept.to {
            return self.overlap(swept).is_some();
        }
        let mut doubtful = false;
        let visit = |solid| match self.test_solid(swept, solid) {
            ClipResult::Stops { .. } if self.world.solids[solid as usize].is_sliver => {
                doubtful = true;
                Continue(1.0)
            }
            ClipResult::AllSolid | ClipResult::Stops { .. } => Break(()),
            ClipResult::Clear | ClipResult::StartSolid => Continue(1.0),
        };
        self.world.bvh.along(self.root, swept, self.mask, visit).is_break()
            || (doubtful && self.sweep(swept, Target::Level).fraction < 1.0)
    }

    /// As [`Self::blocks`] for a ray of some length, trying the cached occluders first. If `both_ways`, whatever might
    /// stop the ray from either end blocks it.
    #[inline]
    pub fn blocks_cached(&self, swept: &SweptBox, both_ways: bool, occluders: &mut OccluderCache) -> bool {
        // A ray enters and leaves a solid `SKIN` early, so one end may see past an edge that the other does not. A ray
        // that is thickened by twice `SKIN` hits all that either would.
        let thick = SweptBox::new(swept.from, swept.to, Vec3::splat(2.0 * SKIN));
        let back = swept.reversed();
        let stops_ray =
            |ray, solid| matches!(self.test_solid(ray, solid), ClipResult::AllSolid | ClipResult::Stops { .. });
        let stops = |solid| match self.world.solids[solid as usize].shape {
            Shape::Convex if both_ways => self.test_solid(&thick, solid) != ClipResult::Clear,
            _ => stops_ray(swept, solid) || (both_ways && stops_ray(&back, solid)),
        };
        // If the ray enters a cached solid's bounds, the BVH would have reached it too, so the answer is the same.
        let is_known =
            |&(solid, bounds): &(u32, Bounds)| bounds.entered_at(swept.from, swept.to).is_some() && stops(solid);
        if occluders.0.iter().flatten().any(is_known) {
            return true;
        }
        let mut found = None;
        let _ = self.world.bvh.all_along(self.root, swept, self.mask, |solids| {
            solids.iter().for_each(|solid| self.world.quads(*solid).iter().take(2).for_each(prefetch_one));
            found = solids.iter().copied().find(|solid| stops(*solid));
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        match found {
            Some(solid) if self.world.solids[solid as usize].is_sliver => both_ways || self.blocks(swept),
            Some(solid) => {
                occluders.0 = [Some((solid, self.world.solid_bounds(solid))), occluders.0[0]];
                true
            }
            None => false,
        }
    }

    /// Any solid that the box touches at its start.
    #[inline]
    pub fn overlap(&self, swept: &SweptBox) -> Option<u32> {
        let mut found = None;
        self.touching(swept, |solid| {
            found = Some(solid);
            Break(())
        });
        found
    }

    /// The contents of the solids that hold the start of the sweep. Facets and triangles have no inside.
    #[inline]
    pub fn contents(&self, swept: &SweptBox) -> Contents {
        let mut contents = Contents::empty();
        self.touching(swept, |solid| {
            if self.world.solids[solid as usize].shape == Shape::Convex {
                contents |= self.world.contents(solid);
            }
            Continue(())
        });
        contents
    }

    #[inline(always)]
    fn touching(&self, swept: &SweptBox, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        let _ = self.world.bvh.within(self.root, swept.bounds(), self.mask, |solid| {
            if self.is_intact(solid) && swept.starts_in(self.world.quads(solid)) { visit(solid) } else { Continue(()) }
        });
    }
}
