//! Combines the results for single solids into the result of a whole sweep, and breaks ties as the engine does.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::Hit;
use super::clip::{ClipResult, SweptBox};
use crate::level::Partition;
use crate::math::Vec3;

/// With more contacts than this in one sweep, ties go to the lowest index, whatever the engine's order.
const MAX_CONTACTS: usize = 64;

pub(super) type Contacts = ArrayVec<(u32, ClipResult), MAX_CONTACTS>;

/// Where one solid stops a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub order: f32,
    pub fraction: f32,
    pub solid: u32,
    pub side: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SweepResult {
    pub stop: Option<Stop>,
    /// A solid that holds the whole sweep.
    pub all_solid_in: Option<u32>,
    pub start_solid: bool,
    /// The stop is tied with another that would give a different answer.
    tied: bool,
}

impl SweepResult {
    /// For a sweep of no length, given the solid that it lies in.
    pub fn of_overlap(solid: Option<u32>) -> Self {
        Self { all_solid_in: solid, start_solid: solid.is_some(), ..Self::default() }
    }

    /// Keeps the earliest stop, and of equals the one with the lowest index, so the BVH's shape does not matter.
    /// Returns the fraction of the sweep beyond which no solid can matter.
    #[inline(always)]
    pub fn add_contact(&mut self, solid: u32, contact: ClipResult, alike: impl Fn(Stop, Stop) -> bool) -> f32 {
        match contact {
            ClipResult::Clear => {}
            ClipResult::StartSolid => self.start_solid = true,
            ClipResult::AllSolid => {
                self.start_solid = true;
                self.all_solid_in = Some(self.all_solid_in.map_or(solid, |other| solid.min(other)));
            }
            ClipResult::Stops { order, fraction, side } => {
                let new = Stop { order, fraction, solid, side };
                let old = *self.stop.get_or_insert(new);
                if new.order < old.fraction {
                    self.stop = Some(new);
                    self.tied = false;
                } else if new.fraction <= old.order && new.solid != old.solid {
                    self.tied |= !alike(old, new);
                    self.stop = Some(if (new.order, new.solid) < (old.order, old.solid) { new } else { old });
                }
            }
        }
        if self.all_solid_in.is_some() { 0.0 } else { self.stop.map_or(1.0, |stop| stop.order) }
    }

    /// Whether the order of testing solids could change the result. That is mostly in corners, where a player touches
    /// two walls at once and slides along whichever the game reports.
    #[inline(always)]
    pub fn is_ambiguous(&self) -> bool {
        self.tied || (self.start_solid && self.stop.is_some_and(|stop| stop.fraction == 0.0))
    }

    /// The result that the engine gives by walking the BSP tree: the first solid tested wins a tie, and nothing is
    /// tested after one that allows no motion at all.
    #[cold]
    pub fn in_engine_order(partition: &Partition, swept: &SweptBox, mut contacts: Contacts) -> Self {
        contacts.sort_unstable_by_key(|(solid, _)| *solid);
        let mut result = Self::default();
        let mut limit = 1.0;
        let mut test_solid = |solids: &std::ops::Range<u32>| {
            contacts.retain(|&mut (solid, contact)| {
                let met = solids.contains(&solid);
                match contact {
                    _ if !met || limit == 0.0 => {}
                    ClipResult::Stops { order, fraction, side } => {
                        if fraction < limit && order <= limit {
                            limit = fraction;
                            result.stop = Some(Stop { order, fraction, solid, side });
                        }
                    }
                    ClipResult::AllSolid => (limit, result.start_solid, result.all_solid_in) = (0.0, true, Some(solid)),
                    ClipResult::StartSolid => result.start_solid = true,
                    ClipResult::Clear => {}
                }
                !met
            });
            if limit == 0.0 || contacts.is_empty() { Break(()) } else { Continue(limit) }
        };
        partition.walk(swept.from, swept.to, swept.half_extents, &mut test_solid);
        let _ = test_solid(&(partition.solid_count..u32::MAX));
        result
    }
}

/// A hit, with what ranks it against those of the same sweep in other trees.
#[derive(Clone, Copy)]
pub(super) struct RankedHit {
    pub hit: Hit,
    /// As in [`ClipResult::Stops`].
    order: f32,
    /// 0 for a world's own level, and one more than its key for a part.
    layer: u32,
    solid: u32,
}

impl RankedHit {
    pub const CLEAR: Self = Self::new(Hit::clear(Vec3::ZERO), f32::INFINITY, 0, 0);

    #[inline(always)]
    pub const fn new(hit: Hit, order: f32, layer: u32, solid: u32) -> Self {
        Self { hit, order, layer, solid }
    }

    /// The fraction of the sweep beyond which no solid can matter.
    #[inline(always)]
    pub fn limit(&self) -> f32 {
        self.order.min(1.0)
    }

    /// The greatest order at which a stop by this solid would come first.
    #[inline(always)]
    pub fn limit_for(&self, layer: u32, solid: u32) -> f32 {
        if (layer, solid) < (self.layer, self.solid) { self.order } else { self.order.next_down() }
    }

    #[inline(always)]
    pub fn merge(&mut self, other: Self) {
        let rank = |it: &Self| (!it.hit.all_solid, it.order, it.layer, it.solid);
        let start_solid = self.hit.start_solid || other.hit.start_solid;
        if rank(&other) < rank(self) {
            *self = other;
        }
        self.hit.start_solid = start_solid;
    }
}
