//! What one walker knows in one frame: itself, its way ahead, the ground and its neighbours.

use crate::brain::tuning::CrowdTuning;
use crate::math::{Bounds, Vec2, Vec3, nearest_share};
use crate::nav::{Area, CellId, Heightfield, Overlay, Waypoint};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pedestrian {
    /// Where its origin would be, were it of the walker's own class.
    pub position: Vec3,
    pub velocity: Vec2,
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct AvoidanceInput<'a> {
    pub tuning: &'a CrowdTuning,
    pub overlay: &'a Overlay,
    pub own: Pedestrian,
    pub top_speed: f32,
    /// The waypoints that are left. Empty for one who stands.
    pub way: &'a [Waypoint],
    pub neighbours: &'a [Pedestrian],
    pub frame_seconds: f32,
}

/// A straight part of the way.
#[derive(Clone, Copy)]
pub(super) struct WayLeg {
    pub from: Vec3,
    pub to: Vec3,
    /// The length of the way before it.
    pub begins: f32,
    pub length: f32,
    pub direction: Vec2,
}

/// Where a point lies in relation to the way.
#[derive(Clone, Copy)]
pub(super) struct WayOffset {
    pub along: f32,
    pub aside: f32,
    pub direction: Vec2,
}

impl<'a> AvoidanceInput<'a> {
    pub(super) fn ground(&self) -> &'a Heightfield {
        &self.overlay.navigation().ground
    }

    pub(super) fn offset_to(&self, point: Vec3) -> Vec2 {
        (point - self.own.position).truncate()
    }

    /// The distance between their middles at which the two touch.
    pub(super) fn contact_distance(&self, other: &Pedestrian) -> f32 {
        0.5 * (self.own.width + other.width)
    }

    /// The cell underfoot, or the nearest for one who is pressed against a wall.
    pub(super) fn foothold(&self) -> Option<CellId> {
        let ground = self.ground();
        let position = self.own.position;
        let (x, y) = ground.column_at(position.truncate());
        let near = Bounds::new(position, position).grown(Vec2::splat(2.0 * ground.spacing).extend(2.0 * ground.step));
        ground.at(x, y, position.z).or_else(|| ground.nearest(position, near, |_| true))
    }

    /// How far, up to `most`, one can walk straight from a cell without coming to worse ground.
    pub(super) fn open_ground(&self, start: CellId, direction: Vec2, most: f32) -> f32 {
        let ground = self.ground();
        let here = ground.get(start);
        let from = ground.position(start);
        let least_safety = here.safety.min(self.tuning.least_safety);
        let walk = ground.walk_sparse(start, from.truncate() + direction * most, |cell| {
            (cell.area - here.area - Area::DOOR).is_empty() && cell.safety >= least_safety
        });
        let last = ground.position(walk.last);
        match self.overlay.first_block(from, last) {
            None if walk.arrived => most,
            met => (met.unwrap_or(last) - from).truncate().dot(direction).clamp(0.0, most),
        }
    }

    /// The way as far as its first off-mesh link, and no farther than `reach`.
    pub(super) fn legs(&self, reach: f32) -> impl Iterator<Item = WayLeg> {
        self.way.iter().scan(Some((self.own.position, 0.0)), move |start, waypoint| {
            let (from, begins) = start.take()?;
            let (direction, whole) = (waypoint.position - from).truncate().normalize_and_length();
            let length = whole.min(reach - begins);
            let to = if length < whole { from.lerp(waypoint.position, length / whole) } else { waypoint.position };
            *start = (waypoint.link.is_none() && begins + whole < reach).then_some((to, begins + length));
            Some(WayLeg { from, to, begins, length, direction })
        })
    }

    /// By the nearest point of the way ahead, on the same floor.
    pub(super) fn place_on_way(&self, point: Vec3) -> Option<WayOffset> {
        let offsets = self.legs(self.tuning.sight_range * self.own.width).filter_map(|leg| {
            let share = nearest_share(leg.from.truncate(), leg.to.truncate(), point.truncate());
            let offset = point - leg.from.lerp(leg.to, share);
            (offset.z.abs() < self.tuning.same_floor * self.own.width).then_some(WayOffset {
                along: leg.begins + share * leg.length,
                aside: offset.truncate().length(),
                direction: leg.direction,
            })
        });
        offsets.min_by(|a, b| a.aside.total_cmp(&b.aside))
    }
}
