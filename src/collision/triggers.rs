//! A spatial index of the level's jump pads, teleporters and hazards.

use crate::level::Entities;
use crate::math::{Bounds, SpatialGrid};

/// An index among the level's entities of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Pad(usize),
    Teleporter(usize),
    Hazard(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Triggers {
    all: Vec<(Bounds, Trigger)>,
    centers: SpatialGrid,
    /// Half the width of the widest trigger.
    reach: f32,
}

impl Triggers {
    pub fn new(entities: &Entities) -> Self {
        let pads = (0..).zip(&entities.pads).map(|(at, pad)| (pad.volume.bounds, Trigger::Pad(at)));
        let teleporters = (0..)
            .zip(&entities.teleporters)
            .map(|(at, teleporter)| (teleporter.volume.bounds, Trigger::Teleporter(at)));
        let hazards = (0..).zip(&entities.hazards).map(|(at, hazard)| (hazard.volume.bounds, Trigger::Hazard(at)));
        let (all, mut centers): (Vec<_>, _) =
            (pads.chain(teleporters).chain(hazards).collect(), SpatialGrid::default());
        centers.fill(all.iter().map(|(bounds, _)| bounds.center()));
        let reach = all.iter().map(|(bounds, _)| half_width(*bounds)).fold(0.0, f32::max);
        Self { all, centers, reach }
    }

    #[inline]
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = (Bounds, Trigger)> {
        const ROUNDING: f32 = 1.0;
        let near = self.centers.near(bounds.center(), self.reach + half_width(bounds) + ROUNDING);
        near.map(|index| self.all[index]).filter(move |(own, _)| own.overlaps(bounds))
    }
}

fn half_width(bounds: Bounds) -> f32 {
    0.5 * bounds.size().truncate().max_element()
}
