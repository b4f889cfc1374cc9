//! Finds places within a short walk that are hidden from some points, or in sight of others: cover, and where to fire from.
//!
//! Nothing is worked out ahead, so the answer fits the level as it now is. Dijkstra's search gathers points on
//! the nearest polygons, and sight lines test them in the order in which they can be reached.

use arrayvec::ArrayVec;

use crate::math::{Bounds, Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::point::{NavPoint, PolygonId};
use crate::nav::overlay::Overlay;
use crate::nav::routing::regions::Reachability;

/// Points along an edge lie this many player widths apart.
const SPACING: f32 = 1.25;
/// And those in the open this many.
const OPEN_SPACING: f32 = 2.5;
/// A place counts as beside a wall within this many cells.
const BESIDE_WALL: u8 = 1;
/// And as clear of a deadly edge from this many.
const SAFE: u8 = 2;
/// The steps to the side that are tried for a look round cover, in player widths.
const PEEK_STEPS: [f32; 3] = [1.0, 2.0, 3.0];
/// A step that is blocked is tried again, this much of its length farther back.
const PEEK_SLANT: f32 = 0.3;

/// Somewhere to stand, and how long the walk there is.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct NearPlace {
    pub at: NavPoint,
    pub seconds: f32,
}

/// How a place hides a player.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Concealment {
    Crouching,
    Standing,
}

/// Across the top of a box.
fn grid_points(bounds: Bounds, spacing: f32) -> impl Iterator<Item = Vec3> {
    let counts = (bounds.size().truncate() / spacing).floor() + 1.0;
    let step = bounds.size().truncate() / counts;
    let point = move |x: u32, y: u32| bounds.min.truncate() + step * (Vec2::new(x as f32, y as f32) + 0.5);
    (0..counts.y as u32).flat_map(move |y| (0..counts.x as u32).map(move |x| point(x, y).extend(bounds.max.z)))
}

impl Overlay {
    /// Up to `N` free places on plain ground within a walk of `seconds`, the nearest first. `from` is among them. With
    /// `by_walls`, those in the open are left out.
    pub(crate) fn places_near<const N: usize>(
        &self,
        from: NavPoint,
        seconds: f32,
        by_walls: bool,
    ) -> ArrayVec<NearPlace, N> {
        let navigation = self.navigation();
        let ground = &navigation.ground;
        let spacing = SPACING * navigation.profile.width();
        let mut places = ArrayVec::<NearPlace, N>::new();
        places.push(NearPlace { at: from, seconds: 0.0 });
        // Each polygon by the point where it is entered. Those before `settled` have their least time.
        let mut reached = ArrayVec::<NearPlace, N>::new();
        reached.push(places[0]);
        let mut settled = 0;
        while let Some(next) =
            (settled..reached.len()).min_by(|a, b| reached[*a].seconds.total_cmp(&reached[*b].seconds))
        {
            reached.swap(settled, next);
            let entry = reached[settled];
            settled += 1;
            let polygon = navigation.mesh.polygon(entry.at.polygon);
            let walk_to = |polygon_id: PolygonId, point: Vec3| NearPlace {
                at: NavPoint { polygon: polygon_id, point },
                seconds: entry.seconds + entry.at.point.distance(point) * polygon.pace,
            };
            for exit in navigation.mesh.exits(entry.at.polygon).iter().filter(|exit| exit.link.is_none()) {
                let beyond = walk_to(exit.to, exit.nearest(entry.at.point));
                let is_walkable = (navigation.mesh.head(exit.to).area - Area::DOOR).is_empty();
                match reached.iter().position(|known| known.at.polygon == exit.to) {
                    Some(known) if known >= settled && beyond.seconds < reached[known].seconds => {
                        reached[known] = beyond
                    }
                    None if is_walkable && beyond.seconds <= seconds => drop(reached.try_push(beyond)),
                    _ => {}
                }
            }
            if !polygon.area.is_empty() || navigation.reach(entry.at.polygon) != Reachability::Usual {
                continue;
            }
            let ends = polygon.outline.iter().zip(polygon.outline.iter().cycle().skip(1));
            let rim = ends.flat_map(|(start, end)| {
                let pieces = (start.distance(*end) / spacing) as u32 + 1;
                (0..pieces).map(move |piece| start.lerp(*end, piece as f32 / pieces as f32))
            });
            let reach = Vec3::splat((seconds - entry.seconds) / polygon.pace);
            let within = Bounds::new(
                polygon.bounds.min.max(entry.at.point - reach),
                polygon.bounds.max.min(entry.at.point + reach),
            );
            let inner = grid_points(within, OPEN_SPACING * navigation.profile.width())
                .take_while(|_| !by_walls)
                .filter_map(|point| {
                    let cell = ground.get(ground.beneath(point)?);
                    (cell.polygon == entry.at.polygon).then(|| point.with_z(cell.z))
                });
            for place in rim.chain(inner).map(|point| walk_to(entry.at.polygon, point)) {
                let point = place.at.point;
                let is_apart =
                    || places.iter().all(|other| other.at.point.distance_squared(point) > 0.25 * spacing * spacing);
                let cell = || ground.beneath(point).map(|cell| ground.get(cell));
                if place.seconds <= seconds
                    && cell().is_some_and(|cell| cell.safety >= SAFE && (!by_walls || cell.room <= BESIDE_WALL))
                    && is_apart()
                    && self.is_free(point)
                    && (!places.is_full() || places[N - 1].seconds > place.seconds)
                {
                    places.truncate(N - 1);
                    places.insert(places.partition_point(|other| other.seconds <= place.seconds), place);
                }
            }
            if places.is_full() && places[N - 1].seconds < entry.seconds {
                break;
            }
        }
        places
    }

    /// The tallest stance in which a player at `origin` shows nothing to any of `eyes`. `sees` tests a sight line.
    pub(crate) fn concealment(
        &self,
        origin: Vec3,
        eyes: &[Vec3],
        sees: impl Fn(Vec3, Vec3) -> bool,
    ) -> Option<Concealment> {
        let profile = &self.navigation().profile;
        let rules = &profile.movement;
        let shows = |eye: &Vec3, top: f32| {
            let side = (origin - *eye).truncate().normalize_or(Vec2::X).perp().extend(0.0) * 0.5 * profile.width();
            let head = origin + Vec3::Z * top;
            [head, head + side, head - side].into_iter().any(|point| sees(*eye, point))
        };
        let shin = origin + Vec3::Z * (rules.hull.min.z + rules.step_height);
        let hides = |top: f32| !eyes.iter().any(|eye| shows(eye, top));
        let least = if rules.no_crouch { rules.hull.max.z } else { rules.crouch_top };
        if !hides(least) || eyes.iter().any(|eye| sees(*eye, shin)) {
            return None;
        }
        Some(if rules.no_crouch || hides(rules.hull.max.z) { Concealment::Standing } else { Concealment::Crouching })
    }

    /// Where a player who hides at `origin` can stand to see `target`: on the spot, or a few steps to the side.
    pub(crate) fn peek_place(&self, origin: Vec3, target: Vec3, sees: impl Fn(Vec3, Vec3) -> bool) -> Option<Vec3> {
        let profile = &self.navigation().profile;
        let has_view = |from: Vec3| sees(from + Vec3::Z * profile.movement.eye_height, target);
        let side = (target - origin).truncate().normalize_or(Vec2::X).perp().extend(0.0) * profile.width();
        // Straight to the side would often be into the wall that it hides behind.
        let back = (origin - target).with_z(0.0).normalize_or_zero() * PEEK_SLANT * profile.width();
        let steps = PEEK_STEPS.into_iter().flat_map(|step| [step, -step]);
        // The view must hold a little short of the place, where a walk may end.
        let mut aside =
            steps.filter(|step| has_view(origin + side * (step - 0.3 * step.signum()))).filter_map(|step| {
                let ends = [0.0, step.abs()].map(|away| (origin + side * step + back * away).truncate());
                ends.into_iter()
                    .find_map(|end| self.cast_ray(origin, end).filter(|ray| ray.arrived && has_view(ray.end)))
                    .map(|ray| ray.end)
            });
        has_view(origin).then_some(origin).or_else(|| aside.next())
    }
}
