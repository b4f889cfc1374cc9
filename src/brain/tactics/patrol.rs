//! Remembers where a bot has been, so that it varies its routes and looks for enemies where it has not looked.

use crate::brain::atlas::Atlas;
use crate::brain::beliefs::LONG_AGO;
use crate::brain::items::OVERHEAD_SECONDS;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::{Abilities, Place, Router};

/// The level is remembered as cubes of this many player widths, hashed into this many slots.
const CUBE_WIDTHS: f32 = 5.0;
const SLOTS: usize = 1024;
/// A place is as good as new after this long.
const STALE_MS: Millis = 180_000;
/// Random places that are weighed for each decision.
const SAMPLES: usize = 24;
/// A way round may take this many times as long as the direct one, plus this many seconds.
const LONGEST_DETOUR: (f32, f32) = (1.25, 1.0);
/// What seeing a place that is as good as new is worth, in points of score. A trip that is shorter than so many
/// seconds shows less.
const OUTING_WORTH: f32 = 0.22;
const FULL_OUTING_SECONDS: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Patrol {
    visited_at: Vec<Millis>,
}

impl Default for Patrol {
    fn default() -> Self {
        Self { visited_at: vec![LONG_AGO; SLOTS] }
    }
}

fn slot(atlas: &Atlas, point: Vec3) -> usize {
    let cube = (point / (CUBE_WIDTHS * atlas.width())).floor().to_array().map(|index| index as i32 as u64);
    Rng::new(cube[0] ^ cube[1] << 21, cube[2]).below(SLOTS)
}

impl Patrol {
    pub fn note(&mut self, atlas: &Atlas, here: Place) {
        self.visited_at[slot(atlas, here.point)] = atlas.now;
    }

    pub fn anywhere(&self, atlas: &Atlas, rng: &mut Rng) -> Option<Vec3> {
        (0..SAMPLES).find_map(|_| atlas.overlay.try_random_place(rng)).map(|place| place.point)
    }

    /// Random places, each with a share of how stale it is and a low guess at the seconds to it.
    fn sample(&self, atlas: &Atlas, here: Place, rng: &mut Rng) -> impl Iterator<Item = (Place, f32, f32)> {
        (0..SAMPLES).filter_map(|_| atlas.overlay.try_random_place(rng)).map(move |place| {
            let staleness = ((atlas.now - self.visited_at[slot(atlas, place.point)]) as f32 / STALE_MS as f32).min(1.0);
            (place, staleness, place.point.distance(here.point) / atlas.movement().run_speed)
        })
    }

    /// A neglected place that may be worth more a second than `to_beat`, and how much.
    pub fn outing(
        &self,
        atlas: &Atlas,
        router: &mut Router,
        here: Place,
        to_beat: f32,
        rng: &mut Rng,
    ) -> Option<(Vec3, f32)> {
        let rate = |staleness: f32, seconds: f32| {
            OUTING_WORTH * staleness * (seconds / FULL_OUTING_SECONDS).min(1.0) / (seconds + OVERHEAD_SECONDS)
        };
        let (place, staleness, _) = self
            .sample(atlas, here, rng)
            .max_by(|a, b| rate(a.1, a.2).total_cmp(&rate(b.1, b.2)))
            .filter(|best| rate(best.1, best.2) > to_beat)?;
        let seconds = router.rough_time(atlas.overlay, here, place, Abilities::USUAL)?;
        Some((place.point, rate(staleness, seconds)))
    }

    /// A neglected place that is not far out of the way to `goal`.
    pub fn scenic_route(
        &self,
        atlas: &Atlas,
        router: &mut Router,
        here: Place,
        goal: Place,
        rng: &mut Rng,
    ) -> Option<Vec3> {
        let mut time = |from, to| router.rough_time(atlas.overlay, from, to, Abilities::USUAL);
        let direct = time(here, goal)?;
        let limit = direct * LONGEST_DETOUR.0 + LONGEST_DETOUR.1;
        let stale = self.sample(atlas, here, rng).filter(|(place, staleness, seconds)| {
            let onward = place.point.distance(goal.point) / atlas.movement().run_speed;
            *staleness > 0.3 && *seconds > 0.5 && seconds + onward < limit
        });
        let on_the_way = stale.filter_map(|(place, staleness, seconds)| {
            let onward = time(place, goal).filter(|onward| *onward < direct && seconds + onward < limit)?;
            Some((place, staleness, onward))
        });
        let (place, _, onward) = on_the_way.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (time(here, place)? + onward < limit).then_some(place.point)
    }
}
