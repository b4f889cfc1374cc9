//! From the contacts with single solids to the answer for a whole sweep.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::clip::{Contact, Probe};
use crate::level::Partition;

/// More contacts than this in one sweep are settled by index.
const MAX_CONTACTS: usize = 64;

pub(super) type Contacts = ArrayVec<(u32, Contact), MAX_CONTACTS>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub order: f32,
    pub fraction: f32,
    pub solid: u32,
    pub side: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Verdict {
    pub stop: Option<Stop>,
    /// A solid that holds the whole sweep.
    pub buried_in: Option<u32>,
    pub start_solid: bool,
    /// The stop is tied with another that would give a different answer.
    tied: bool,
}

impl Verdict {
    /// For a sweep of no length, given the solid that it lies in.
    pub fn of_overlap(solid: Option<u32>) -> Self {
        Self { buried_in: solid, start_solid: solid.is_some(), ..Self::default() }
    }

    /// Keeps the earliest stop, and of equals the one with the lowest index, so the tree's shape does not matter.
    /// Gives the share of the way that is still of interest.
    #[inline(always)]
    pub fn weigh(&mut self, solid: u32, contact: Contact, alike: impl Fn(Stop, Stop) -> bool) -> f32 {
        match contact {
            Contact::Clear => {}
            Contact::Leaves => self.start_solid = true,
            Contact::Buried => {
                self.start_solid = true;
                self.buried_in = Some(self.buried_in.map_or(solid, |other| solid.min(other)));
            }
            Contact::Stops { order, fraction, side } => {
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
        if self.buried_in.is_some() { 0.0 } else { self.stop.map_or(1.0, |stop| stop.order) }
    }

    /// Whether the order of meeting solids could change the answer. That is mostly in corners, where a player touches
    /// two walls at once and slides along whichever the game names.
    #[inline(always)]
    pub fn is_contested(&self) -> bool {
        self.tied || (self.start_solid && self.stop.is_some_and(|stop| stop.fraction == 0.0))
    }

    /// The answer of the map's own engine: the first solid met keeps a tie, and nothing is looked at after one that
    /// allows no motion at all.
    #[cold]
    pub fn in_engine_order(partition: &Partition, probe: &Probe, mut contacts: Contacts) -> Self {
        contacts.sort_unstable_by_key(|(solid, _)| *solid);
        let mut verdict = Self::default();
        let mut limit = 1.0;
        let mut meet = |solids: &std::ops::Range<u32>| {
            contacts.retain(|&mut (solid, contact)| {
                let met = solids.contains(&solid);
                match contact {
                    _ if !met || limit == 0.0 => {}
                    Contact::Stops { order, fraction, side } => {
                        if fraction < limit && order <= limit {
                            limit = fraction;
                            verdict.stop = Some(Stop { order, fraction, solid, side });
                        }
                    }
                    Contact::Buried => (limit, verdict.start_solid, verdict.buried_in) = (0.0, true, Some(solid)),
                    Contact::Leaves => verdict.start_solid = true,
                    Contact::Clear => {}
                }
                !met
            });
            if limit == 0.0 || contacts.is_empty() { Break(()) } else { Continue(limit) }
        };
        partition.walk(probe.from, probe.to, probe.reach, &mut meet);
        let _ = meet(&(partition.solid_count..u32::MAX));
        verdict
    }
}
