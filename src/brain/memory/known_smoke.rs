//! The smoke that a bot has seen, as it last saw it.

use arrayvec::ArrayVec;

use crate::level::Smoke;
use crate::math::{Millis, Vec3};

const MAX_KNOWN: usize = 8;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct KnownSmoke {
    pub volumes: ArrayVec<Smoke, MAX_KNOWN>,
    /// By the place of each volume.
    seen_at: [Millis; MAX_KNOWN],
}

impl KnownSmoke {
    /// `is_over` is given each volume and the time at which it was last seen.
    pub fn forget(&mut self, is_over: impl Fn(&Smoke, Millis) -> bool) {
        for index in (0..self.volumes.len()).rev() {
            if is_over(&self.volumes[index], self.seen_at[index]) {
                self.volumes.swap_remove(index);
                self.seen_at[index] = self.seen_at[self.volumes.len()];
            }
        }
    }

    /// With no room left, it takes the place of one that is farther from `eye`.
    pub fn note(&mut self, smoke: Smoke, eye: Vec3, now: Millis) {
        let gap = |smoke: &Smoke| smoke.shape.nearest(eye).distance_squared(eye);
        self.forget(|known, _| known.id == smoke.id);
        if self.volumes.is_full() {
            let farthest = self.volumes.iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
            let Some(&farthest) = farthest.filter(|farthest| gap(farthest) > gap(&smoke)) else { return };
            self.forget(|known, _| known.id == farthest.id);
        }
        self.seen_at[self.volumes.len()] = now;
        self.volumes.push(smoke);
    }
}
