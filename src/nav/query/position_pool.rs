//! Random points on the navmesh, sampled ahead of need.

use arrayvec::ArrayVec;

use crate::math::{Rng, Vec3};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::overlay::Overlay;
use crate::nav::routing::regions::Reachability;

/// A pool of random points, refilled a few at a time so that taking one is instant.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct PositionPool {
    rng: Rng,
    places: ArrayVec<Vec3, 64>,
}

impl PositionPool {
    const TRIES_PER_FRAME: usize = 8;
    const TRIES_WHEN_EMPTY: usize = 4096;

    pub fn new(rng: Rng) -> Self {
        Self { rng, places: ArrayVec::new() }
    }

    pub fn refill(&mut self, overlay: &Overlay) {
        for _ in 0..Self::TRIES_PER_FRAME.min(self.places.remaining_capacity()) {
            self.places.extend(overlay.try_random_place(&mut self.rng).map(|place| place.point));
        }
    }

    /// Takes a position that `wanted` accepts, and looks for more if the pool has none.
    pub fn take(&mut self, overlay: &Overlay, mut wanted: impl FnMut(Vec3) -> bool) -> Option<Vec3> {
        // The world may have changed since they were drawn.
        let navigation = overlay.navigation();
        let is_usual = |point: Vec3| {
            navigation
                .polygon_at(point, SurfaceKind::Floor)
                .is_some_and(|id| navigation.reach(id) == Reachability::Usual)
        };
        self.places.retain(|point| is_usual(*point));
        match self.places.iter().position(|point| overlay.is_free(*point) && wanted(*point)) {
            Some(index) => Some(self.places.swap_remove(index)),
            None => (0..Self::TRIES_WHEN_EMPTY)
                .filter_map(|_| Some(overlay.try_random_place(&mut self.rng)?.point))
                .find(|point| wanted(*point)),
        }
    }
}
