//! A level laid out for collision, and the queries against one of its models.

use std::ops::ControlFlow::{self, Break, Continue};

use super::clip::{self, Contact, Probe, Quad};
use super::tree::Forest;
use super::tree_build::Leaf;
use super::{Hit, Scene, Target};
use crate::level::{Contents, Level, ModelId, Plane, Shape, Volume};
use crate::math::{Bounds, Vec3};

/// A sweep shorter than this gains nothing from meeting solids in order. In units.
const SHORT_SWEEP: f32 = 96.0;

/// What the hot loop needs of a solid.
#[derive(Clone, Copy, Debug)]
struct Packed {
    first_quad: u32,
    sides: u16,
    shape: Shape,
}

/// A level with its search trees. It never changes, so threads can share it.
#[derive(Clone, Debug)]
pub struct World {
    level: Level,
    forest: Forest,
    /// By model.
    roots: Vec<u32>,
    solids: Vec<Packed>,
    quads: Vec<Quad>,
}

impl World {
    pub fn new(level: Level) -> Self {
        let mut leaves = vec![Vec::new(); level.model_count()];
        let (mut solids, mut quads) = (Vec::with_capacity(level.solids().len()), Vec::new());
        for (index, solid) in (0..).zip(level.solids()) {
            let planes: Vec<Plane> = level.sides(solid).iter().map(|side| side.plane).collect();
            solids.push(Packed { first_quad: quads.len() as u32, sides: planes.len() as u16, shape: solid.shape });
            quads.extend(planes.chunks(4).map(Quad::new));
            leaves[solid.model as usize].push(Leaf { solid: index, bounds: solid.bounds, contents: solid.contents });
        }
        let mut forest = Forest::default();
        let roots = leaves.iter_mut().map(|leaves| forest.plant(leaves)).collect();
        Self { level, forest, roots, solids, quads }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The bare fixed level.
    pub fn scene(&self) -> Scene<'_> {
        Scene { world: self, movers: &[], bodies: &[], removed: &[] }
    }

    /// Whether a box, in the level's coordinates, touches the volume's real shape.
    #[inline]
    pub fn touches(&self, volume: &Volume, bounds: Bounds) -> bool {
        volume.bounds.overlaps(bounds) && {
            let center = bounds.center() - volume.origin;
            let probe = Probe::new(center, center, bounds.size() * 0.5);
            self.model(volume.model, Contents::all(), &[]).is_some_and(|model| model.overlap(&probe).is_some())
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
    pub(super) fn model<'a>(&'a self, model: ModelId, mask: Contents, removed: &'a [u64]) -> Option<Model<'a>> {
        Some(Model { world: self, root: *self.roots.get(model as usize)?, mask, removed })
    }

    #[inline(always)]
    fn quads(&self, solid: u32) -> &[Quad] {
        let packed = self.solids[solid as usize];
        &self.quads[packed.first_quad as usize..][..usize::from(packed.sides).div_ceil(4)]
    }

    fn contents(&self, solid: u32) -> Contents {
        self.level.solids()[solid as usize].contents
    }
}

/// The solids of one model that a query should notice. Everything is in the model's own coordinates.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    world: &'a World,
    root: u32,
    mask: Contents,
    removed: &'a [u64],
}

impl Model<'_> {
    #[inline(always)]
    fn stands(&self, solid: u32) -> bool {
        self.removed.get(solid as usize / 64).is_none_or(|word| word >> (solid % 64) & 1 == 0)
    }

    #[inline(always)]
    fn meet(&self, probe: &Probe, solid: u32) -> Contact {
        let packed = self.world.solids[solid as usize];
        if self.stands(solid) {
            probe.meet(packed.shape, self.world.quads(solid), packed.sides.into())
        } else {
            Contact::Clear
        }
    }

    /// Shortens `hit` if the model is met sooner. It leaves `hit.end` to the caller.
    #[inline]
    pub fn sweep(&self, probe: &Probe, target: Target, hit: &mut Hit) {
        if probe.from == probe.to {
            if let Some(solid) = self.overlap(probe) {
                bury(hit, self.world.contents(solid), target);
            }
            return;
        }
        // A tie goes to the lower index, so the result does not depend on the tree's shape.
        let (mut first, mut stop, mut buried) = ((hit.fraction, 0), None, None);
        let mut start_solid = false;
        let mut visit = |solid| {
            match self.meet(probe, solid) {
                Contact::Clear => {}
                Contact::Leaves => start_solid = true,
                Contact::Buried => (buried, first) = (Some(buried.map_or(solid, |other| solid.min(other))), (0.0, 0)),
                Contact::Stops { order, fraction, side } => {
                    if (order, solid) < first {
                        (first, stop) = ((order, solid), Some((fraction, side)));
                    }
                }
            }
            first.0
        };
        let _ = if probe.from.distance_squared(probe.to) < SHORT_SWEEP * SHORT_SWEEP {
            self.world.forest.within(self.root, probe.bounds(), self.mask, |solid| {
                visit(solid);
                Continue(())
            })
        } else {
            self.world.forest.along(self.root, probe, self.mask, |solid| Continue(visit(solid)))
        };
        hit.start_solid |= start_solid;
        if let Some(solid) = buried {
            bury(hit, self.world.contents(solid), target);
        } else if let Some((fraction, side)) = stop {
            let solid = &self.world.level.solids()[first.1 as usize];
            let (normal, surface) =
                (clip::normal(self.world.quads(first.1), side), self.world.level.sides(solid)[side].surface);
            *hit = Hit { fraction, normal, surface, contents: solid.contents, target, ..*hit };
        }
    }

    /// Whether anything stops the probe short of its end. The first solid found settles it.
    #[inline]
    pub fn blocks(&self, probe: &Probe) -> bool {
        if probe.from == probe.to {
            return self.overlap(probe).is_some();
        }
        let visit = |solid| match self.meet(probe, solid) {
            Contact::Buried => Break(()),
            Contact::Stops { order, .. } if order < 1.0 => Break(()),
            _ => Continue(1.0),
        };
        self.world.forest.along(self.root, probe, self.mask, visit).is_break()
    }

    /// Some solid that the probe touches at its start.
    #[inline]
    pub fn overlap(&self, probe: &Probe) -> Option<u32> {
        let mut found = None;
        self.touching(probe, |solid| {
            found = Some(solid);
            Break(())
        });
        found
    }

    /// Of the solids that hold the probe's start. Sheets hold nothing.
    #[inline]
    pub fn contents(&self, probe: &Probe) -> Contents {
        let mut contents = Contents::empty();
        self.touching(probe, |solid| {
            if self.world.solids[solid as usize].shape == Shape::Convex {
                contents |= self.world.contents(solid);
            }
            Continue(())
        });
        contents
    }

    #[inline(always)]
    fn touching(&self, probe: &Probe, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        let _ = self.world.forest.within(self.root, probe.bounds(), self.mask, |solid| {
            if self.stands(solid) && probe.starts_in(self.world.quads(solid)) { visit(solid) } else { Continue(()) }
        });
    }
}

/// Makes `hit` a sweep that never got out of a solid.
pub(super) fn bury(hit: &mut Hit, contents: Contents, target: Target) {
    *hit = Hit { fraction: 0.0, start_solid: true, all_solid: true, contents, target, ..Hit::clear(Vec3::ZERO) };
}
