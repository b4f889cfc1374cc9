//! Smoke and fog: volumes that stop nothing, and shorten sight.

use crate::math::{Bounds, Vec3};

/// The most volumes of smoke in a level, and in a snapshot.
pub const MAX_SMOKE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum SmokeShape {
    Sphere { center: Vec3, radius: f32 },
    Box(Bounds),
}

/// A cloud of smoke or a bank of fog.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Smoke {
    /// In a snapshot, the same for as long as it lasts.
    pub id: u32,
    pub shape: SmokeShape,
    /// So many units of it hide whatever lies beyond.
    pub sight_distance: f32,
}

impl SmokeShape {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Sphere { center, radius } => Bounds::new(center - radius, center + radius),
            Self::Box(bounds) => bounds,
        }
    }

    /// A point that is inside is its own nearest.
    pub(crate) fn nearest(self, point: Vec3) -> Vec3 {
        match self {
            Self::Sphere { center, radius } => center.move_towards(point, radius),
            Self::Box(bounds) => bounds.nearest(point),
        }
    }

    /// The length of the part of a segment that lies inside.
    fn chord(self, from: Vec3, to: Vec3) -> f32 {
        match self {
            Self::Sphere { center, radius } => {
                let (direction, length) = (to - from).normalize_and_length();
                let along = (center - from).dot(direction);
                let half = (radius * radius - center.distance_squared(from + direction * along)).max(0.0).sqrt();
                ((along + half).min(length) - (along - half).max(0.0)).max(0.0)
            }
            Self::Box(bounds) if !bounds.overlaps(Bounds::new(from.min(to), from.max(to))) => 0.0,
            Self::Box(bounds) => match bounds.entered_at(from, to).zip(bounds.entered_at(to, from)) {
                Some((before, after)) => (1.0 - before - after).max(0.0) * from.distance(to),
                None => 0.0,
            },
        }
    }
}

impl Smoke {
    /// Whether these volumes together hide one point from another: whether the optical depth between them reaches 1.
    pub fn hides<'a>(volumes: impl IntoIterator<Item = &'a Self>, from: Vec3, to: Vec3) -> bool {
        volumes.into_iter().map(|smoke| smoke.shape.chord(from, to) / smoke.sight_distance).sum::<f32>() >= 1.0
    }

    /// Says what is wrong with it, if it does not lie within `limit` of the origin or has an impossible number.
    pub(crate) fn check(&self, limit: f32) -> Result<(), String> {
        let bounds = self.shape.bounds();
        let world = Bounds::POINT.grown(Vec3::splat(limit));
        if !world.contains(bounds.min) || !world.contains(bounds.max) {
            return Err(format!("must be finite, and within {limit} units of the origin"));
        }
        if bounds.is_empty() {
            return Err("has a negative size".into());
        }
        if !(self.sight_distance > 0.0 && self.sight_distance.is_finite()) {
            return Err(format!("has a sight distance of {}, which must be finite and above 0", self.sight_distance));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_part_of_a_line_that_is_inside_counts() {
        let ball = SmokeShape::Sphere { center: Vec3::ZERO, radius: 5.0 };
        let cube = SmokeShape::Box(ball.bounds());
        for (from, to, in_ball, in_cube) in [
            ([-9.0, 0.0], [9.0, 0.0], 10.0, 10.0),
            ([-9.0, 3.0], [9.0, 3.0], 8.0, 10.0),
            ([-9.0, 0.0], [-1.0, 0.0], 4.0, 4.0),
            ([1.0, 0.0], [2.0, 0.0], 1.0, 1.0),
            ([6.0, 0.0], [9.0, 0.0], 0.0, 0.0),
            ([-9.0, 6.0], [9.0, 6.0], 0.0, 0.0),
            ([1.0, 1.0], [1.0, 1.0], 0.0, 0.0),
        ] {
            let [from, to] = [from, to].map(|[x, y]| Vec3::new(x, y, 0.0));
            for (shape, wanted) in [(ball, in_ball), (cube, in_cube)] {
                assert!((shape.chord(from, to) - wanted).abs() < 1e-4, "{shape:?} from {from} to {to}");
                assert!((shape.chord(to, from) - wanted).abs() < 1e-4, "{shape:?} from {to} to {from}");
            }
        }
    }
}
