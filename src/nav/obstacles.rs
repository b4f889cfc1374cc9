//! A session's obstacles where they now are, and which of them are on the move. One that rests is cut out of the navmesh;
//! one that moves is only steered round, since its tiles would be out of date as soon as they were made.

use std::collections::{BTreeMap, BTreeSet};

use super::mesh::heightfield::Heightfield;
use super::mesh::link::Link;
use super::mesh::prism::Prism;
use super::mesh::shape_index::{IndexedShape, ShapeIndex};
use crate::math::{Bounds, Vec3};

/// An obstacle rests once it has kept its place for this many steps.
const REST_STEPS: u32 = 10;
/// A move of less than this many cells, such as a physics engine's jitter, is no move.
const JITTER: f32 = 0.25;
/// An obstacle keeps its old cut until it is this many cells away or rests. So a nudge costs nothing at once, and a
/// search that needs several steps can use a cut that was made for it.
const CUT_SLACK: f32 = 4.0;
/// Those that have rested are cut out only in one step of this many, so that a tile is redone once for all of its own.
const CUT_PERIOD: u32 = 8;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Obstacles {
    pub shapes: ShapeIndex<()>,
    spacing: f32,
    /// Those that have lately been added or moved: to where, and how many steps ago.
    unsettled: BTreeMap<u32, (Prism, u32)>,
    steps: u32,
    /// Those that also stop sight and shots.
    pub opaque: BTreeSet<u32>,
}

/// What an obstacle's move means for its cut.
pub enum CutChange {
    Keep,
    /// It has been put somewhere, and may well stay.
    Replace,
    /// It has moved again before it came to rest.
    Lift,
}

/// Where a walk meets an obstacle.
pub struct ObstacleHit<'a> {
    pub obstacle: &'a IndexedShape<()>,
    pub point: Vec3,
    share: f32,
}

impl Obstacles {
    pub fn new(spacing: f32) -> Self {
        Self {
            shapes: ShapeIndex::new(spacing),
            spacing,
            unsettled: BTreeMap::new(),
            steps: 0,
            opaque: BTreeSet::new(),
        }
    }

    /// Adds or moves an obstacle. `cut` is where it is cut out, if it is.
    pub fn place(&mut self, key: u32, prism: Prism, cut: Option<&Prism>) -> CutChange {
        let last = self.unsettled.get(&key).map(|(last, _)| last);
        let is_near =
            |other: Option<&Prism>, cells: f32| other.is_some_and(|it| it.is_near(&prism, cells * self.spacing));
        let change = match last {
            _ if is_near(cut, CUT_SLACK) || is_near(last, JITTER) => CutChange::Keep,
            Some(_) => CutChange::Lift,
            None => CutChange::Replace,
        };
        if !is_near(last.or(cut), JITTER) {
            self.unsettled.insert(key, (prism.clone(), 0));
        }
        self.shapes.remove(key);
        self.shapes.insert(key, prism, ());
        change
    }

    pub fn remove(&mut self, key: u32) {
        self.shapes.remove(key);
        self.unsettled.remove(&key);
        self.opaque.remove(&key);
    }

    /// Whether an obstacle has moved on from its cut.
    pub fn has_left(&self, key: u32, cut: &Prism) -> bool {
        self.unsettled.contains_key(&key)
            && self.shapes.get(key).is_some_and(|it| !cut.is_near(&it.prism, 2.0 * JITTER * self.spacing))
    }

    /// Counts a step, and gives the obstacles that have come to rest.
    pub fn tick(&mut self) -> impl Iterator<Item = u32> {
        self.steps = (self.steps + 1) % CUT_PERIOD;
        let is_due = self.steps == 0;
        let has_rested = move |_: &u32, (_, steps): &mut (Prism, u32)| {
            *steps += 1;
            is_due && *steps > REST_STEPS
        };
        self.unsettled.extract_if(.., has_rested).map(|(key, _)| key)
    }

    pub fn unsettled(&self) -> impl Iterator<Item = u32> {
        self.unsettled.keys().copied()
    }

    #[inline]
    pub fn contain(&self, point: Vec3) -> bool {
        !self.shapes.is_empty() && self.shapes.near(Bounds::new(point, point)).any(|it| it.prism.contains(point))
    }

    /// The distance to the nearest, or `limit` if that is less.
    pub fn clearance(&self, point: Vec3, limit: f32) -> f32 {
        let near = self.shapes.near(Bounds::new(point, point).grown(Vec3::splat(limit)));
        near.map(|it| it.prism.distance(point)).fold(limit, f32::min)
    }

    /// The first of those that `counts` which a straight walk over the ground meets.
    pub fn first_hit(
        &self,
        ground: &Heightfield,
        from: Vec3,
        to: Vec3,
        counts: impl Fn(u32) -> bool,
    ) -> Option<ObstacleHit<'_>> {
        let hit = |obstacle| {
            let IndexedShape { key, prism, .. }: &IndexedShape<()> = obstacle;
            let shares = prism.clip(from.truncate(), to.truncate()).filter(|_| counts(*key))?;
            let (share, z) = height_met(ground, (from, to), shares, prism.bounds)?;
            Some(ObstacleHit { obstacle, point: from.lerp(to, share).with_z(z), share })
        };
        let order =
            |a: &ObstacleHit, b: &ObstacleHit| a.share.total_cmp(&b.share).then(a.obstacle.key.cmp(&b.obstacle.key));
        self.shapes.along(from, to).filter_map(hit).min_by(order)
    }

    /// One of those that `counts` which a link passes through.
    pub fn in_way_of(&self, link: &Link, counts: impl Fn(u32) -> bool) -> Option<u32> {
        let found = std::cell::Cell::new(None);
        link.any_piece(|from, to| {
            let crossed = self.shapes.along(from, to).filter(|it| it.prism.is_crossed(from, to) && counts(it.key));
            found.set(crossed.map(|it| it.key).min());
            found.get().is_some()
        });
        found.get()
    }
}

/// Where a walk, between the fractions at which it enters and leaves a shape's outline, is first within the heights of
/// `bounds`: the fraction, and the height. The ground may rise over a shape or dip under it, so it is followed.
pub fn height_met(
    ground: &Heightfield,
    (from, to): (Vec3, Vec3),
    [enter, leave]: [f32; 2],
    bounds: Bounds,
) -> Option<(f32, f32)> {
    let mut last = (0.0f32, from.z);
    for (share, z, _) in ground.follow(from, to) {
        if share >= enter && z.max(last.1) >= bounds.min.z && z.min(last.1) <= bounds.max.z {
            return Some((last.0.max(enter), last.1));
        } else if share > leave {
            break;
        }
        last = (share, z);
    }
    None
}
