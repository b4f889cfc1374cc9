//! The funnel algorithm's state, carried along by a search so that its costs are those of string-pulled paths and not of
//! zigzags between portals.

use crate::math::Vec3;

/// The straight segments that end at `apex` and pass between `left` and `right`, as seen heading for it.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Cone {
    pub apex: Vec3,
    pub left: Vec3,
    pub right: Vec3,
    /// The cost from the apex to where the search began.
    pub beyond: f32,
}

impl Cone {
    pub fn at(apex: Vec3, beyond: f32) -> Self {
        Self { apex, left: apex, right: apex, beyond }
    }

    /// The cone whose apex is `corner`, one of this cone's ends.
    pub fn bent_at(&self, corner: Vec3, pace: f32) -> Self {
        Self::at(corner, self.beyond + corner.distance(self.apex) * pace)
    }

    /// Positive if `point` is to the left of `side`, for someone heading towards the apex.
    #[inline]
    fn leftward(&self, side: Vec3, point: Vec3) -> f32 {
        (point - self.apex).truncate().perp_dot((side - self.apex).truncate())
    }

    /// The end of the cone that a route from `point` must bend round, if either.
    #[inline]
    pub fn corner(&self, point: Vec3) -> Option<Vec3> {
        match (self.leftward(self.left, point) > 0.0, self.leftward(self.right, point) < 0.0) {
            (true, true) => Some(if point.distance_squared(self.left) < point.distance_squared(self.right) {
                self.left
            } else {
                self.right
            }),
            (true, false) => Some(self.left),
            (false, true) => Some(self.right),
            (false, false) => None,
        }
    }

    #[inline(always)]
    pub fn cost_from(&self, point: Vec3, pace: f32) -> f32 {
        let length = match self.corner(point) {
            Some(via) => point.distance(via) + via.distance(self.apex),
            None => point.distance(self.apex),
        };
        self.beyond + length * pace
    }

    /// If a whole portal is outside the cone, the corner at which every route through it bends.
    #[inline]
    pub fn common_corner(&self, left: Vec3, right: Vec3) -> Option<Vec3> {
        self.corner(left).filter(|corner| self.corner(right) == Some(*corner))
    }

    /// Takes each end of a portal that is inside the cone for its own.
    #[inline]
    pub fn narrow(&mut self, left: Vec3, right: Vec3) {
        if self.leftward(self.left, left) <= 0.0 {
            self.left = left;
        }
        if self.leftward(self.right, right) >= 0.0 {
            self.right = right;
        }
    }

    /// The cone for the points on the far side of a portal.
    #[inline]
    pub fn through(&self, left: Vec3, right: Vec3, pace: f32) -> Self {
        let mut cone = self.common_corner(left, right).map_or(*self, |corner| self.bent_at(corner, pace));
        cone.narrow(left, right);
        cone
    }
}
