//! Where a team has lately met enemies or lost players, which its routes then keep away from.

use arrayvec::ArrayVec;

use crate::brain::tuning::Tuning;
use crate::math::{Millis, Vec3};

/// When there is no room for another, the faintest is forgotten.
pub const MAX_DANGERS: usize = 12;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Danger {
    position: Vec3,
    /// What passing it cost at the time `at`.
    seconds: f32,
    at: Millis,
}

impl Danger {
    fn seconds_at(&self, tuning: &Tuning, now: Millis) -> f32 {
        self.seconds * (1.0 - (now - self.at) as f32 / tuning.routes.danger_ms as f32).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Dangers(ArrayVec<Danger, MAX_DANGERS>);

impl Dangers {
    /// A place that is known already costs the greater of the two, since one fight is called out many times.
    pub(super) fn note(&mut self, tuning: &Tuning, position: Vec3, seconds: f32, now: Millis) {
        let is_same = |known: &&mut Danger| known.position.distance(position) < tuning.routes.danger_radius;
        if let Some(known) = self.0.iter_mut().find(is_same) {
            *known = Danger { seconds: known.seconds_at(tuning, now).max(seconds), at: now, ..*known };
            return;
        }
        if self.0.is_full() {
            let left = |index: &usize| self.0[*index].seconds_at(tuning, now);
            let faintest = (0..MAX_DANGERS).min_by(|a, b| left(a).total_cmp(&left(b)));
            self.0.swap_remove(faintest.unwrap_or(0));
        }
        self.0.push(Danger { position, seconds, at: now });
    }

    /// Each place, and the seconds that it is worth going out of the way to avoid it.
    pub fn current(&self, tuning: &Tuning, now: Millis) -> ArrayVec<(Vec3, f32), MAX_DANGERS> {
        let all = self.0.iter().map(|danger| (danger.position, danger.seconds_at(tuning, now)));
        all.filter(|(_, seconds)| *seconds > 0.0).collect()
    }
}
