//! Upright convex prisms: the shape of obstacles and of marked areas.

use arrayvec::ArrayVec;

use crate::math::{Angles, Bounds, Vec2, Vec3, nearest_share};

/// An outline with more corners is replaced by one that encloses it.
const MAX_CORNERS: usize = 16;
/// Growing an outline by a box adds four.
pub const MAX_FOOTPRINT: usize = MAX_CORNERS + 4;
pub type Footprint = ArrayVec<Vec2, MAX_FOOTPRINT>;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Prism {
    /// Anticlockwise.
    corners: Footprint,
    pub bounds: Bounds,
}

/// Andrew's monotone chain. It sorts the points, and appends the hull's corners to an empty list, anticlockwise.
pub fn convex_hull<Point: Copy>(points: &mut [Point], at: impl Fn(Point) -> Vec2, hull: &mut Vec<Point>) {
    points.sort_unstable_by(|a, b| at(*a).x.total_cmp(&at(*b).x).then(at(*a).y.total_cmp(&at(*b).y)));
    for _ in ["lower", "upper"] {
        let start = hull.len();
        for point in &*points {
            while let [.., a, b] = hull[start..]
                && (at(b) - at(a)).perp_dot(at(*point) - at(a)) <= 0.0
            {
                hull.pop();
            }
            hull.push(*point);
        }
        hull.pop();
        points.reverse();
    }
}

/// The polygon whose sides touch the points from evenly spaced directions (a k-DOP).
fn enclosing(points: &[Vec2]) -> Vec<Vec2> {
    let side = |index: usize| {
        let normal = Angles::new(0.0, 360.0 * index as f32 / MAX_CORNERS as f32).heading();
        (normal, points.iter().map(|point| normal.dot(*point - points[0])).fold(0.0, f32::max))
    };
    let corner = |index: usize| {
        let (one, one_distance) = side(index);
        let (next, next_distance) = side(index + 1);
        points[0] + (one.perp() * next_distance - next.perp() * one_distance) / one.perp_dot(next)
    };
    (0..MAX_CORNERS).map(corner).collect()
}

impl Prism {
    /// The origins at which a body with this `hull` touches the points' outline from above, anywhere between the lowest
    /// and the highest of them: their Minkowski difference. There must be a point.
    pub fn around(points: &[Vec3], hull: Bounds) -> Self {
        let mut outline = Vec::with_capacity(points.len() + 1);
        convex_hull(&mut points.iter().map(|point| point.truncate()).collect::<Vec<_>>(), |at| at, &mut outline);
        if outline.len() > MAX_CORNERS {
            outline = enclosing(&outline);
        }
        outline.push(points[0].truncate());
        let [low, high] = [hull.min, hull.max].map(Vec3::truncate);
        let offsets = [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)];
        let mut sums: Vec<Vec2> = outline.iter().flat_map(|corner| offsets.map(|offset| *corner - offset)).collect();
        outline.clear();
        convex_hull(&mut sums, |at| at, &mut outline);
        // Rounding can leave corners on what should be a straight side.
        if outline.len() > MAX_FOOTPRINT {
            outline = enclosing(&outline);
        }
        let heights = Bounds::around(points.iter().copied()).touched_by(hull);
        let flat = Bounds::around(outline.iter().map(|corner| corner.extend(0.0)));
        let bounds = Bounds::new(flat.min.with_z(heights.min.z), flat.max.with_z(heights.max.z));
        Self { corners: outline.into_iter().collect(), bounds }
    }

    pub fn of_box(bounds: Bounds) -> Self {
        let [low, high] = [bounds.min, bounds.max].map(Vec3::truncate);
        Self { corners: [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)].into_iter().collect(), bounds }
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let last = self.corners.last().copied().unwrap_or_default();
        self.corners.iter().scan(last, |from, to| Some((std::mem::replace(from, *to), *to)))
    }

    pub fn spans(&self, z: f32) -> bool {
        (self.bounds.min.z..=self.bounds.max.z).contains(&z)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.bounds.contains(point)
            && self.sides().all(|(from, to)| (to - from).perp_dot(point.truncate() - from) >= 0.0)
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        let level = point.with_z(point.z.clamp(self.bounds.min.z, self.bounds.max.z));
        let to_side = |(from, to): (Vec2, Vec2)| {
            from.lerp(to, nearest_share(from, to, point.truncate())).distance_squared(point.truncate())
        };
        let across = if self.contains(level) { 0.0 } else { self.sides().map(to_side).fold(f32::MAX, f32::min) };
        (across + level.distance_squared(point)).sqrt()
    }

    /// The fractions of a segment at which it enters and leaves the outline, by Cyrus-Beck clipping.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Option<[f32; 2]> {
        let mut enter = 0.0f32;
        let mut leave = 1.0f32;
        for (one, next) in self.sides() {
            let [start, end] = [from, to].map(|point| (next - one).perp_dot(point - one));
            match (start < 0.0, end < 0.0) {
                (true, true) => return None,
                (true, false) => enter = enter.max(start / (start - end)),
                (false, true) => leave = leave.min(start / (start - end)),
                (false, false) => {}
            }
        }
        (enter <= leave).then_some([enter, leave])
    }

    /// Whether a straight move through the air touches it.
    pub fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.clip(from.truncate(), to.truncate()).is_some_and(|shares| {
            let [one, other] = shares.map(|share| from.lerp(to, share).z);
            one.max(other) >= self.bounds.min.z && one.min(other) <= self.bounds.max.z
        })
    }

    /// Whether a line passes through the shape that this was made [around](Self::around) for this `hull`. A point is in
    /// that shape if every origin at which the hull would cover it is in this one.
    pub fn is_core_crossed(&self, from: Vec3, to: Vec3, hull: Bounds) -> bool {
        let [low, high] = [hull.min, hull.max].map(Vec3::truncate);
        let mut offsets = [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)].into_iter();
        let inside = offsets.try_fold([0.0f32, 1.0f32], |[enter, leave], offset| {
            let [first, last] = self.clip(from.truncate() - offset, to.truncate() - offset)?;
            Some([enter.max(first), leave.min(last)]).filter(|[enter, leave]| enter < leave)
        });
        inside.is_some_and(|shares| {
            let [one, other] = shares.map(|share| from.lerp(to, share).z);
            one.max(other) >= self.bounds.min.z + hull.max.z && one.min(other) <= self.bounds.max.z + hull.min.z
        })
    }

    /// Whether no corner of it is more than `tolerance` from the other's.
    pub fn is_near(&self, other: &Self, tolerance: f32) -> bool {
        let has_twin = |corner: &Vec2| other.corners.iter().any(|twin| twin.abs_diff_eq(*corner, tolerance));
        self.bounds.min.abs_diff_eq(other.bounds.min, tolerance)
            && self.bounds.max.abs_diff_eq(other.bounds.max, tolerance)
            && self.corners.iter().all(has_twin)
    }

    /// The corners of the shortest way round it from one point to another, `gap` clear of it. `side` is 1 to pass to
    /// its left, and -1 to its right.
    pub fn way_round(&self, from: Vec2, to: Vec2, side: f32, gap: f32) -> Footprint {
        let count = self.corners.len();
        let widened = |index: usize| {
            let [before, corner, after] = [count - 1, 0, 1].map(|offset| self.corners[(index + offset) % count]);
            let [one, other] = [corner - before, after - corner].map(|along| -along.normalize_or_zero().perp());
            corner + (one + other) * (gap / (1.0 + one.dot(other)).max(0.5))
        };
        let is_beside = |index: &usize| side * (to - from).perp_dot(widened(*index) - from) > 0.0;
        let mut left: ArrayVec<usize, MAX_FOOTPRINT> = (0..count).filter(is_beside).collect();
        let mut way = Footprint::new();
        let mut at = from;
        // Gift wrapping. The corners themselves are compared, since either end may be within the gap.
        while !left.is_empty() {
            let mut best = None;
            let mut aim = to;
            for (position, index) in left.iter().enumerate() {
                if side * (aim - at).perp_dot(self.corners[*index] - at) > 0.0 {
                    best = Some(position);
                    aim = self.corners[*index];
                }
            }
            let Some(position) = best else { break };
            way.push(widened(left.remove(position)));
            at = aim;
        }
        way
    }
}
