//! Immediate navmesh queries: nearest points, raycasts, clearance tests and random points.

use crate::level::SKIN;
use crate::math::{Bounds, Rng, Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::point::NavPoint;
use crate::nav::overlay::Overlay;
use crate::nav::routing::regions::Reachability;

/// The result of a raycast along the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundRaycast {
    pub arrived: bool,
    /// The destination on the ground, or the last point before a wall, ledge or barrier.
    pub end: Vec3,
}

impl Overlay {
    /// The nearest free place to stand that is at most `extent` from `point` along each axis.
    pub fn nearest_point(&self, point: Vec3, extent: Vec3) -> Option<NavPoint> {
        let ground = &self.navigation().ground;
        let within = Bounds::new(point, point).grown(extent);
        let cell = ground.nearest(point, within.grown(Vec3::new(0.5, 0.5, 0.0) * ground.spacing), |cell| {
            self.is_free(ground.place(cell.column(), cell.z))
        })?;
        let own = point.with_z(ground.get(cell).z);
        let exact = ground.column_at(point.truncate()) == ground.get(cell).column() && self.is_free(own);
        Some(NavPoint { polygon: ground.get(cell).polygon, point: if exact { own } else { ground.position(cell) } })
    }

    /// Casts a ray along the ground towards `to`, following it up and down. `None` if `from` is not on the ground.
    pub fn cast_ray(&self, from: Vec3, to: Vec2) -> Option<GroundRaycast> {
        let navigation = self.navigation();
        let ground = &navigation.ground;
        let start =
            navigation.locate(from).filter(|place| (place.point - from).truncate().length() <= 2.0 * ground.spacing)?;
        let cell = ground.beneath(start.point)?;
        let walk = ground
            .walk(cell, to, |next| !next.area.contains(Area::LOCKED) || ground.get(cell).area.contains(Area::LOCKED));
        let origin = from.with_z(start.point.z);
        let last = ground.position(walk.last);
        let share = if walk.arrived { 1.0 } else { crate::math::nearest_share(from.truncate(), to, last.truncate()) };
        let end = from.truncate().lerp(to, share).extend(last.z);
        // The ground ends up to a cell short of an obstacle that is cut out.
        let reach = if walk.arrived { end } else { end.move_towards(to.extend(end.z), 2.0 * ground.spacing) };
        Some(match self.first_block(origin, reach) {
            Some(met) => GroundRaycast { arrived: false, end: met.move_towards(origin.with_z(met.z), SKIN) },
            None => GroundRaycast { arrived: walk.arrived, end },
        })
    }

    /// As [`Self::cast_ray`], but ending on another floor than that of `to` does not count as arriving.
    pub fn go_straight(&self, from: Vec3, to: Vec3) -> Option<GroundRaycast> {
        let ray = self.cast_ray(from, to.truncate())?;
        let step = self.navigation().ground.step;
        let level = self.navigation().locate(to).is_some_and(|place| (place.point.z - ray.end.z).abs() <= step);
        Some(GroundRaycast { arrived: ray.arrived && level, ..ray })
    }

    /// Whether a player can stand everywhere within `radius` of `center`, on one unbroken floor.
    pub fn circle_is_clear(&self, center: Vec3, radius: f32) -> bool {
        let spacing = self.navigation().ground.spacing;
        let rays = (std::f32::consts::TAU * radius / spacing) as u32 + 4;
        let rim = |ray: u32| crate::math::Angles::new(0.0, 360.0 * ray as f32 / rays as f32).heading() * radius;
        (0..rays).all(|ray| self.reaches(center, center.truncate() + rim(ray)))
    }

    /// Whether a player can stand everywhere in a triangle, on the floor that its first corner is on.
    pub fn triangle_is_clear(&self, [a, b, c]: [Vec3; 3]) -> bool {
        let rays = (b.distance(c) / self.navigation().ground.spacing) as u32 + 1;
        (0..=rays).all(|ray| self.reaches(a, b.lerp(c, ray as f32 / rays as f32).truncate()))
    }

    fn reaches(&self, from: Vec3, to: Vec2) -> bool {
        self.cast_ray(from, to).is_some_and(|ray| ray.arrived)
    }

    /// One try at a uniformly random point that players can go to and come back from. `None` if the sample is rejected.
    pub fn try_random_place(&self, rng: &mut Rng) -> Option<NavPoint> {
        let navigation = self.navigation();
        let cell = navigation.ground.try_random_cell(rng)?;
        let point = navigation.ground.place(cell.column(), cell.z);
        let usable = cell.area.is_empty() && cell.room > 0 && navigation.reach(cell.polygon) == Reachability::Usual;
        (usable && self.is_free(point)).then_some(NavPoint { polygon: cell.polygon, point })
    }
}
