//! A level laid out for collision, and the queries against one of its models.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::bvh::Bvh;
use super::bvh_build::{BvhBuilder, BvhLeaf};
use super::clip::{ClipResult, PlaneQuad, SweptBox};
use super::composite::CompositeQuery;
use super::mesh_query::{MeshQuery, triangle_blocks};
use super::parts::WorldParts;
use super::resolve::{Contacts, RankedHit, Stop, SweepResult};
use super::triangle_tree::TriangleTree;
use super::triggers::{Trigger, Triggers};
use super::{Hit, SKIN, Scene, Target, is_intact};
use crate::level::{Contents, Level, ModelId, Plane, Shape, Side, Solid, Surface, Volume};
use crate::math::{Bounds, Vec3, prefetch_one};

/// Marks an occluder that is a mesh triangle's number, and not a brush's index.
const TRIANGLE: u32 = 1 << 31;
/// A brush thinner than this is a sliver. In units.
const SLIVER: f32 = 0.2;

/// What the hot loop needs of a brush.
#[derive(Clone, Copy, Debug)]
struct PackedSolid {
    first_quad: u32,
    /// Its number among all solids, mesh triangles included.
    number: u32,
    contents: Contents,
    sides: u16,
    shape: Shape,
    /// A map compiler drops a very thin brush from some of the BSP leaves that it crosses, so the engine hits it from
    /// some places and not from others.
    is_sliver: bool,
}

/// The solids that last blocked a line of sight. They are tested first, since they are likely to block the next line
/// like it. A cache belongs to one world.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
#[repr(align(64))]
pub struct OccluderCache([Option<(u32, Bounds)>; 2]);

impl OccluderCache {
    pub(super) fn remember_triangle(&mut self, solid: u32, corners: [Vec3; 3]) {
        self.0 = [Some((solid | TRIANGLE, Bounds::around(corners))), self.0[0]];
    }
}

/// A level with its BVHs. Threads can share it, and a clone shares the level and the trees.
#[derive(Clone, Debug)]
pub struct World {
    level: Arc<Level>,
    /// The brushes of all models.
    bvh: Bvh,
    /// The BVH root and the bounds of each model. The static level's root is node 0.
    models: Arc<[(u32, Bounds)]>,
    solids: Arc<[PackedSolid]>,
    quads: Arc<[PlaneQuad]>,
    /// One for each lane of `quads`.
    surfaces: Arc<[[Surface; 4]]>,
    /// The union of the contents of the fixed brushes.
    brush_contents: Contents,
    /// Whether it has meshes or parts. A compiled map has neither, and its queries pay only for this test.
    is_composite: bool,
    triangles: Option<Arc<TriangleTree>>,
    parts: WorldParts,
    triggers: Arc<Triggers>,
}

impl World {
    /// The bounds of the fixed solids and liquids, those of the parts included.
    pub(crate) fn bounds(&self) -> Bounds {
        self.level.bounds().union(self.parts.bounds())
    }

    /// Adds the fixed solids and liquids of another world's level, in place of any part with the same key. Of solids that
    /// stop a sweep at the same moment, this world's own wins, and then that of the part with the lowest key.
    pub(crate) fn add_part(&mut self, key: u32, part: Arc<World>) {
        debug_assert!(key < 1 << 20 && !part.has_parts());
        self.parts.add(key, part);
        self.is_composite = true;
    }

    /// Does nothing for a key that names no part.
    pub(crate) fn remove_part(&mut self, key: u32) {
        self.parts.remove(key);
        self.is_composite = self.triangles.is_some() || self.has_parts();
    }

    pub(crate) fn part(&self, key: u32) -> Option<&World> {
        self.parts.find(key)
    }

    pub(crate) fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Whether both are clones of one world, whatever parts each has now.
    pub(crate) fn has_same_level(&self, other: &World) -> bool {
        Arc::ptr_eq(&self.level, &other.level)
    }
}

impl World {
    pub fn new(level: Level) -> Self {
        let mut leaves = vec![Vec::new(); level.model_count()];
        let mut solids = Vec::with_capacity(level.brushes().len());
        let mut quads = Vec::new();
        let mut surfaces = Vec::new();
        for (index, (number, solid)) in (0..).zip(level.numbered_brushes()) {
            let sides = level.brush_sides(solid);
            let planes: Vec<Plane> = sides.iter().map(|side| side.plane).collect();
            let compiled = index < level.partition().solid_count;
            let is_sliver = compiled && solid.bounds.size().min_element() < SLIVER;
            solids.push(PackedSolid {
                first_quad: quads.len() as u32,
                number,
                contents: solid.contents,
                sides: planes.len() as u16,
                shape: solid.shape,
                is_sliver,
            });
            quads.extend(planes.chunks(4).map(PlaneQuad::new));
            let lanes =
                |four: &[Side]| [0, 1, 2, 3].map(|lane| four.get(lane).map_or(Surface::empty(), |it| it.surface));
            surfaces.extend(sides.chunks(4).map(lanes));
            leaves[solid.model as usize].push(BvhLeaf { solid: index, bounds: solid.bounds, contents: solid.contents });
        }
        let mut bvh = BvhBuilder::default();
        let model = |(model, leaves): (ModelId, &mut Vec<BvhLeaf>)| {
            (bvh.add_tree(leaves), level.model_bounds(model).unwrap_or(Bounds::EMPTY))
        };
        let models = (0..).zip(&mut leaves).map(model).collect();
        let triangles = (!level.meshes().is_empty()).then(|| Arc::new(TriangleTree::new(level.meshes())));
        Self {
            bvh: bvh.finish(),
            models,
            solids: solids.into(),
            quads: quads.into(),
            surfaces: surfaces.into(),
            brush_contents: leaves.iter().take(1).flatten().map(|leaf| leaf.contents).collect(),
            is_composite: triangles.is_some(),
            triangles,
            parts: WorldParts::new(),
            triggers: Arc::new(Triggers::new(level.entities())),
            level: Arc::new(level),
        }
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
        self.level.fixed_solids().filter(move |(_, solid)| inside(*solid))
    }

    /// Empty for an index that names no solid.
    pub fn solid_bounds(&self, solid: u32) -> Bounds {
        self.level.solid_bounds(solid).unwrap_or(Bounds::EMPTY)
    }

    #[inline(always)]
    pub(super) fn model_bounds(&self, model: ModelId) -> Option<Bounds> {
        self.models.get(model as usize).map(|(_, bounds)| *bounds)
    }

    pub(super) fn parts(&self) -> &WorldParts {
        &self.parts
    }

    /// The union of the contents of the level's fixed solids.
    pub(super) fn fixed_contents(&self) -> Contents {
        self.level.meshes().iter().fold(self.brush_contents, |all, mesh| all | mesh.contents)
    }

    pub(super) fn has_fixed_brushes(&self, mask: Contents) -> bool {
        self.brush_contents.intersects(mask)
    }

    /// `None` if all that is fixed is the level's own brushes.
    #[inline(always)]
    pub(super) fn composite<'a>(&'a self, mask: Contents, removed: &'a [u64]) -> Option<CompositeQuery<'a>> {
        self.is_composite.then_some(CompositeQuery { world: self, mask, removed })
    }

    #[inline(always)]
    pub(super) fn meshes<'a>(&'a self, mask: Contents, removed: &'a [u64]) -> Option<MeshQuery<'a>> {
        Some(MeshQuery { tree: self.triangles.as_deref()?, meshes: self.level.meshes(), mask, removed })
    }

    #[inline(always)]
    pub(super) fn model<'a>(&'a self, model: ModelId, mask: Contents, removed: &'a [u64]) -> Option<ModelQuery<'a>> {
        Some(ModelQuery { world: self, root: self.models.get(model as usize)?.0, mask, removed })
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
        let quad = solid.first_quad as usize + stop.side / 4;
        (self.quads[quad].plane(stop.side % 4).normal, self.surfaces[quad][stop.side % 4], solid.contents)
    }

    fn contents(&self, solid: u32) -> Contents {
        self.solids[solid as usize].contents
    }
}

/// The brushes of one model that a query should notice. Everything is in the model's own coordinates, and a solid is
/// named by its index among the level's brushes.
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
        self.removed.is_empty() || is_intact(self.removed, self.world.solids[solid as usize].number)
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
    #[inline(never)]
    pub fn sweep(&self, swept: &SweptBox, target: Target) -> Hit {
        self.sweep_ranked(swept, target, 0).hit
    }

    /// As [`Self::sweep`], for merging with other hits. `layer` ranks it against other levels' solids.
    #[inline(always)]
    pub fn sweep_ranked(&self, swept: &SweptBox, target: Target, layer: u32) -> RankedHit {
        let world = self.world;
        let result =
            if swept.from == swept.to { SweepResult::of_overlap(self.overlap(swept)) } else { self.resolve(swept) };
        let clear = Hit { start_solid: result.start_solid, ..Hit::clear(Vec3::ZERO) };
        let ranked = |hit, order, solid: u32| RankedHit::new(hit, order, layer, world.solids[solid as usize].number);
        match (result.all_solid_in, result.stop) {
            (Some(solid), _) => ranked(Hit::all_solid(world.contents(solid), target), 0.0, solid),
            (None, Some(stop)) => {
                let (normal, surface, contents) = world.describe(stop);
                let hit = Hit { fraction: stop.fraction, normal, surface, contents, target, ..clear };
                ranked(hit, stop.order, stop.solid)
            }
            (None, None) => RankedHit::new(clear, f32::INFINITY, layer, 0),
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
        let _ = if swept.is_short() {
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
        let is_known = |&(solid, bounds): &(u32, Bounds)| {
            bounds.entered_at(swept.from, swept.to).is_some()
                && if solid & TRIANGLE == 0 {
                    stops(solid)
                } else {
                    self.triangle_blocks(solid ^ TRIANGLE, swept, both_ways)
                }
        };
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
                occluders.0 = [Some((solid, self.world.level.brushes()[solid as usize].bounds)), occluders.0[0]];
                true
            }
            None => false,
        }
    }

    /// Tests a cached mesh triangle, by its solid's number.
    #[inline(never)]
    fn triangle_blocks(&self, solid: u32, swept: &SweptBox, both_ways: bool) -> bool {
        let mesh = self.world.level.mesh_from(solid).filter(|mesh| mesh.solids().contains(&solid));
        is_intact(self.removed, solid)
            && mesh.is_some_and(|mesh| triangle_blocks(mesh.geometry.corners(solid - mesh.first), swept, both_ways))
    }

    /// Visits at least the intact brushes whose bounds overlap `bounds`, each with its sides.
    pub fn near(&self, bounds: Bounds, mut visit: impl FnMut(&Solid, &[Side]) -> ControlFlow<()>) -> ControlFlow<()> {
        let level = &self.world.level;
        self.world.bvh.within(self.root, bounds, self.mask, |solid| {
            let brush = &level.brushes()[solid as usize];
            if self.is_intact(solid) { visit(brush, level.brush_sides(brush)) } else { Continue(()) }
        })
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
