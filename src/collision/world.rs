//! A level laid out for collision, and the queries against one of its models.

use std::ops::ControlFlow::{self, Break, Continue};

use super::clip::{Contact, Probe, Quad};
use super::tree::Forest;
use super::tree_build::Leaf;
use super::triggers::{Trigger, Triggers};
use super::verdict::{Contacts, Stop, Verdict};
use super::{Hit, SKIN, Scene, Target};
use crate::level::{Contents, Level, ModelId, Plane, Shape, Surface, Volume};
use crate::math::{Bounds, Vec3, prefetch_one};

/// A sweep shorter than this gains nothing from meeting solids in order. In units.
const SHORT_SWEEP: f32 = 96.0;
/// A brush thinner than this may be elusive. In units.
const SLIVER: f32 = 0.2;

/// What the hot loop needs of a solid.
#[derive(Clone, Copy, Debug)]
struct Packed {
    first_quad: u32,
    first_side: u32,
    contents: Contents,
    sides: u16,
    shape: Shape,
    /// A map's compiler loses a sliver of a brush from some of the cells that it crosses, so that the engine meets it
    /// from some places and not from others.
    elusive: bool,
}

/// The solids that last blocked a line of sight in one world, which are likely to block the next line like it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Screens([Option<(u32, Bounds)>; 2]);

/// A level with its search trees. It never changes, so threads can share it.
#[derive(Clone, Debug)]
pub struct World {
    level: Level,
    forest: Forest,
    /// By model. The fixed level's is node 0.
    roots: Vec<u32>,
    solids: Vec<Packed>,
    quads: Vec<Quad>,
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
            let elusive = compiled && solid.bounds.size().min_element() < SLIVER;
            solids.push(Packed {
                first_quad: quads.len() as u32,
                first_side: solid.sides.start,
                contents: solid.contents,
                sides: planes.len() as u16,
                shape: solid.shape,
                elusive,
            });
            quads.extend(planes.chunks(4).map(Quad::new));
            leaves[solid.model as usize].push(Leaf { solid: index, bounds: solid.bounds, contents: solid.contents });
        }
        let mut forest = Forest::default();
        let roots = leaves.iter_mut().map(|leaves| forest.plant(leaves)).collect();
        Self { triggers: Triggers::new(level.entities()), level, forest, roots, solids, quads }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The bare fixed level.
    pub fn scene(&self) -> Scene<'_> {
        Scene { world: self, movers: &[], bodies: &[], removed: &[] }
    }

    /// Those whose bounds overlap a box, with their bounds: the pads in order, then the teleporters, then the hazards.
    #[inline]
    pub fn triggers_near(&self, bounds: Bounds) -> impl Iterator<Item = (Bounds, Trigger)> {
        self.triggers.near(bounds)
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
    pub(super) fn fixed<'a>(&'a self, mask: Contents, removed: &'a [u64]) -> Model<'a> {
        Model { world: self, root: 0, mask, removed }
    }

    #[inline(always)]
    fn quads(&self, solid: u32) -> &[Quad] {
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

    /// The hit's `end` is left to the caller.
    #[inline]
    pub fn sweep(&self, probe: &Probe, target: Target) -> Hit {
        let world = self.world;
        let verdict = if probe.from == probe.to { Verdict::of_overlap(self.overlap(probe)) } else { self.judge(probe) };
        let clear = Hit { start_solid: verdict.start_solid, ..Hit::clear(Vec3::ZERO) };
        match (verdict.buried_in, verdict.stop) {
            (Some(solid), _) => Hit::buried(world.contents(solid), target),
            (None, Some(stop)) => {
                let (normal, surface, contents) = world.describe(stop);
                Hit { fraction: stop.fraction, normal, surface, contents, target, ..clear }
            }
            (None, None) => clear,
        }
    }

    #[inline(always)]
    fn judge(&self, probe: &Probe) -> Verdict {
        let world = self.world;
        let mut verdict = Verdict::default();
        let alike = |a: Stop, b: Stop| a.fraction == b.fraction && world.describe(a) == world.describe(b);
        self.passing(probe, |solid| verdict.weigh(solid, self.meet(probe, solid), alike));
        let doubtful = verdict.stop.is_some_and(|stop| world.solids[stop.solid as usize].elusive);
        if doubtful || verdict.is_contested() { self.appeal(probe).unwrap_or(verdict) } else { verdict }
    }

    /// `None` if there is no engine's order to appeal to.
    #[inline(never)]
    fn appeal(&self, probe: &Probe) -> Option<Verdict> {
        let partition = self.world.level.partition();
        if self.root != 0 || partition.solid_count == 0 {
            return None;
        }
        let mut contacts = Contacts::new();
        let mut all_fit = true;
        self.passing(probe, |solid| {
            let contact = self.meet(probe, solid);
            all_fit &= contact == Contact::Clear || contacts.try_push((solid, contact)).is_ok();
            1.0
        });
        all_fit.then(|| Verdict::in_engine_order(partition, probe, contacts))
    }

    /// Visits at least the solids that the probe meets within the share of its way that `visit` last gave.
    #[inline(always)]
    fn passing(&self, probe: &Probe, mut visit: impl FnMut(u32) -> f32) {
        let _ = if probe.from.distance_squared(probe.to) < SHORT_SWEEP * SHORT_SWEEP {
            self.world.forest.within(self.root, probe.bounds(), self.mask, |solid| {
                visit(solid);
                Continue(())
            })
        } else {
            self.world.forest.along(self.root, probe, self.mask, |solid| Continue(visit(solid)))
        };
    }

    /// Whether anything stops the probe short of its end. The first solid found settles it.
    #[inline]
    pub fn blocks(&self, probe: &Probe) -> bool {
        if probe.from == probe.to {
            return self.overlap(probe).is_some();
        }
        let mut doubtful = false;
        let visit = |solid| match self.meet(probe, solid) {
            Contact::Stops { .. } if self.world.solids[solid as usize].elusive => {
                doubtful = true;
                Continue(1.0)
            }
            Contact::Buried | Contact::Stops { .. } => Break(()),
            Contact::Clear | Contact::Leaves => Continue(1.0),
        };
        self.world.forest.along(self.root, probe, self.mask, visit).is_break()
            || (doubtful && self.sweep(probe, Target::Level).fraction < 1.0)
    }

    /// As [`Self::blocks`] for a ray that moves, trying first the solids that blocked others like it. If `both_ways`,
    /// whatever might stop the ray from either end blocks it.
    #[inline]
    pub fn blocks_again(&self, probe: &Probe, both_ways: bool, screens: &mut Screens) -> bool {
        // A ray enters a solid a skin early and leaves it a skin early, so one end may see past an edge that the other
        // does not. A ray two skins thick meets all that either would.
        let thick = Probe::new(probe.from, probe.to, Vec3::splat(2.0 * SKIN));
        let back = probe.reversed();
        let stops_ray = |ray, solid| matches!(self.meet(ray, solid), Contact::Buried | Contact::Stops { .. });
        let stops = |solid| match self.world.solids[solid as usize].shape {
            Shape::Convex if both_ways => self.meet(&thick, solid) != Contact::Clear,
            _ => stops_ray(probe, solid) || (both_ways && stops_ray(&back, solid)),
        };
        // Within its bounds the tree would have come to it too, so the answer is the same.
        let is_known =
            |&(solid, bounds): &(u32, Bounds)| bounds.entered_at(probe.from, probe.to).is_some() && stops(solid);
        if screens.0.iter().flatten().any(is_known) {
            return true;
        }
        let mut found = None;
        let _ = self.world.forest.all_along(self.root, probe, self.mask, |solids| {
            solids.iter().for_each(|solid| self.world.quads(*solid).iter().take(2).for_each(prefetch_one));
            found = solids.iter().copied().find(|solid| stops(*solid));
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        match found {
            Some(solid) if self.world.solids[solid as usize].elusive => both_ways || self.blocks(probe),
            Some(solid) => {
                screens.0 = [Some((solid, self.world.solid_bounds(solid))), screens.0[0]];
                true
            }
            None => false,
        }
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
