//! Where a bot looks from, and what lies in its view.

use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::collision::{Scene, Screens};
use crate::math::Vec3;

/// The cosine of half the field of view, which is 110° across.
pub(super) const FIELD_OF_VIEW: f32 = 0.574;
/// Missiles and items are made out within this many units.
pub(super) const DETAIL_RANGE: f32 = 1400.0;

pub struct Eyes<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) at: Vec3,
    pub(super) forward: Vec3,
}

impl<'a> Eyes<'a> {
    pub fn new(atlas: &Atlas, beliefs: &Beliefs, scene: Scene<'a>) -> Self {
        Self { scene, at: beliefs.eye(atlas), forward: beliefs.own.body.view.forward() }
    }

    pub fn sees(&self, point: Vec3) -> bool {
        self.faces(point) && self.has_line_to(point)
    }

    /// For one of many points that lie near each other.
    pub fn sees_again(&self, point: Vec3, screens: &mut Screens) -> bool {
        self.faces(point) && self.scene.sees_again(self.at, point, screens)
    }

    pub fn has_line_to(&self, point: Vec3) -> bool {
        self.scene.sees(self.at, point)
    }

    pub(super) fn faces(&self, point: Vec3) -> bool {
        let offset = point - self.at;
        let ahead = offset.dot(self.forward);
        ahead * ahead.abs() > FIELD_OF_VIEW * FIELD_OF_VIEW * offset.length_squared()
    }

    pub(super) fn could_make_out(&self, point: Vec3) -> bool {
        point.distance_squared(self.at) < DETAIL_RANGE * DETAIL_RANGE && self.faces(point)
    }

    pub(super) fn makes_out(&self, point: Vec3) -> bool {
        self.could_make_out(point) && self.scene.sees(self.at, point)
    }
}
