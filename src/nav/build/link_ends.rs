//! Finds the ground at an end of a host's link, from the geometry: navigation may not know of it yet.

use super::context::{BLOCKING, BuildContext};
use super::floor_probe::FloorProbe;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::heightfield::Heightfield;

/// An end may be this many cells to the side of its floor, as the top of a ladder is.
const REACH: i32 = 8;

impl BuildContext {
    /// The nearest place to stand that is about level with `end`, which may be an origin or the feet.
    pub(crate) fn floor_beside(&self, ground: &Heightfield, end: Vec3) -> Option<Vec3> {
        let rules = &self.profile.movement;
        let (x, y) = ground.column_at(end.truncate());
        let mut places: Vec<Vec3> = (-REACH..=REACH)
            .flat_map(|dy| (-REACH..=REACH).map(move |dx| ground.place((x + dx, y + dy), end.z)))
            .collect();
        places.sort_by(|a, b| a.distance_squared(end).total_cmp(&b.distance_squared(end)));
        let scene = self.open_scene();
        let floor = |place: Vec3| {
            let mut starts = [0.0, -rules.hull.min.z].into_iter().map(|lift| place + Vec3::Z * (lift + ground.step));
            let fall = starts.find_map(|start| {
                Some(self.sweep(&scene, start, place - Vec3::Z * rules.hull.size().z)).filter(|hit| !hit.start_solid)
            })?;
            let FloorProbe::Floor { z, .. } = self.probe_floor(fall.end) else { return None };
            let head = Vec3::Z * (rules.hull.max.z - rules.hull.min.z);
            let between = |lift: Vec3| scene.sweep(end + lift, place + lift, Bounds::POINT, BLOCKING);
            let is_same_room = [Vec3::ZERO, head].into_iter().any(|lift| between(lift).fraction == 1.0);
            is_same_room.then(|| place.with_z(z))
        };
        places.into_iter().find_map(floor)
    }
}
