//! Questions about the ground that are answered at once.

use arrayvec::ArrayVec;

use super::ground::Cell;
use super::mesh::Area;
use super::navigation::Place;
use super::overlay::Overlay;
use super::regions::Reach;
use crate::level::SKIN;
use crate::math::{Bounds, Rng, Vec2, Vec3};

/// How a straight walk ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Straight {
    pub arrived: bool,
    /// The destination on the ground, or the last point before a wall, ledge or barrier.
    pub end: Vec3,
}

impl Overlay {
    /// The nearest free place to stand that is at most `extent` from `point` along each axis.
    pub fn nearest_point(&self, point: Vec3, extent: Vec3) -> Option<Place> {
        let ground = &self.navigation().ground;
        let within = Bounds::new(point, point).grown(extent);
        let cell = ground.nearest(point, within.grown(Vec3::new(0.5, 0.5, 0.0) * ground.spacing), |cell| {
            self.is_free(ground.place(cell.column(), cell.z))
        })?;
        let own = point.with_z(ground.cell(cell).z);
        let exact = ground.column_at(point.truncate()) == ground.cell(cell).column() && self.is_free(own);
        Some(Place { polygon: ground.cell(cell).polygon, point: if exact { own } else { ground.position(cell) } })
    }

    /// Walks level towards `to`, following the ground up and down. `None` if `from` is not on the ground.
    pub fn cast_ray(&self, from: Vec3, to: Vec2) -> Option<Straight> {
        let navigation = self.navigation();
        let ground = &navigation.ground;
        let start =
            navigation.locate(from).filter(|place| (place.point - from).truncate().length() <= 2.0 * ground.spacing)?;
        let cell = ground.beneath(start.point)?;
        let walk = ground
            .walk(cell, to, |next| !next.area.contains(Area::LOCKED) || ground.cell(cell).area.contains(Area::LOCKED));
        let (origin, last) = (from.with_z(start.point.z), ground.position(walk.last));
        let share = if walk.arrived { 1.0 } else { crate::math::nearest_share(from.truncate(), to, last.truncate()) };
        let end = from.truncate().lerp(to, share).extend(last.z);
        Some(match self.first_block(origin, end) {
            Some(met) => Straight { arrived: false, end: met.move_towards(origin.with_z(met.z), SKIN) },
            None => Straight { arrived: walk.arrived, end },
        })
    }

    /// As [`Self::cast_ray`], but ending on another floor than that of `to` does not count as arriving.
    pub fn go_straight(&self, from: Vec3, to: Vec3) -> Option<Straight> {
        let ray = self.cast_ray(from, to.truncate())?;
        let step = self.navigation().ground.step;
        let level = self.navigation().locate(to).is_some_and(|place| (place.point.z - ray.end.z).abs() <= step);
        Some(Straight { arrived: ray.arrived && level, ..ray })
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

    /// A place where players can go and come back from, each as likely as any other. It may take several tries.
    pub fn try_random_place(&self, rng: &mut Rng) -> Option<Place> {
        let navigation = self.navigation();
        let cell: &Cell = navigation.ground.cells.get(rng.below(navigation.ground.cells.len()))?;
        let point = navigation.ground.place(cell.column(), cell.z);
        let pleasant = cell.area.is_empty() && cell.room > 0 && navigation.reach(cell.polygon) == Reach::Usual;
        (pleasant && self.is_free(point)).then_some(Place { polygon: cell.polygon, point })
    }
}

/// Random places, found a few at a time so that taking one is instant.
#[derive(Clone, Debug)]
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
        if overlay.is_renumbered() {
            self.places.clear();
        }
        for _ in 0..Self::TRIES_PER_FRAME.min(self.places.remaining_capacity()) {
            self.places.extend(overlay.try_random_place(&mut self.rng).map(|place| place.point));
        }
    }

    /// Takes a position that `wanted` accepts, and looks for more if the pool has none.
    pub fn take(&mut self, overlay: &Overlay, mut wanted: impl FnMut(Vec3) -> bool) -> Option<Vec3> {
        match self.places.iter().position(|point| overlay.is_free(*point) && wanted(*point)) {
            Some(index) => Some(self.places.swap_remove(index)),
            None => (0..Self::TRIES_WHEN_EMPTY)
                .filter_map(|_| Some(overlay.try_random_place(&mut self.rng)?.point))
                .find(|point| wanted(*point)),
        }
    }
}
