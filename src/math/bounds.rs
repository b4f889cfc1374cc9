use glam::Vec3;

/// An axis-aligned bounding box (AABB).
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Holds nothing, and leaves any box that it is joined with unchanged.
    pub const EMPTY: Self = Self::new(Vec3::INFINITY, Vec3::NEG_INFINITY);
    /// A box of no size. Sweeping it casts a ray.
    pub const POINT: Self = Self::new(Vec3::ZERO, Vec3::ZERO);

    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn including(self, point: Vec3) -> Self {
        Self::new(self.min.min(point), self.max.max(point))
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn moved(self, offset: Vec3) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    pub fn grown(self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// The origins at which a body with this `hull` touches the box: their Minkowski difference.
    pub fn touched_by(self, hull: Self) -> Self {
        Self::new(self.min - hull.max, self.max - hull.min)
    }

    pub fn contains(self, point: Vec3) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        (other.max.cmpge(self.min) & other.min.cmple(self.max)).all()
    }

    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    /// The fraction of the way from `from` to `to` at which the segment first lies in the box, by the slab test.
    pub fn entered_at(self, from: Vec3, to: Vec3) -> Option<f32> {
        let mut enter = 0.0f32;
        let mut leave = 1.0f32;
        for axis in 0..3 {
            let start = from[axis];
            let travel = to[axis] - from[axis];
            if travel != 0.0 {
                let low = (self.min[axis] - start) / travel;
                let high = (self.max[axis] - start) / travel;
                enter = enter.max(low.min(high));
                leave = leave.min(low.max(high));
            } else if start < self.min[axis] || start > self.max[axis] {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_enters_where_it_meets_the_near_side() {
        let cube = Bounds::new(Vec3::splat(-1.0), Vec3::splat(1.0));
        assert_eq!(cube.entered_at(Vec3::X * -3.0, Vec3::X), Some(0.5));
        assert_eq!(cube.entered_at(Vec3::ZERO, Vec3::X * 9.0), Some(0.0));
        assert_eq!(cube.entered_at(Vec3::new(-3.0, 2.0, 0.0), Vec3::new(3.0, 2.0, 0.0)), None);
    }
}
