use glam::{Vec2, Vec3};

/// A view direction in degrees. Positive pitch looks down; yaw turns from +X towards +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Angles {
    pub pitch: f32,
    pub yaw: f32,
}

/// The same angle within -180 to 180.
pub fn wrap_degrees(angle: f32) -> f32 {
    angle - 360.0 * libm::floorf((angle + 180.0) / 360.0)
}

impl Angles {
    pub const fn new(pitch: f32, yaw: f32) -> Self {
        Self { pitch, yaw }
    }

    /// The view that looks along `direction`, which need not have unit length.
    pub fn along(direction: Vec3) -> Self {
        let pitch = -libm::atan2f(direction.z, direction.truncate().length());
        Self::new(pitch.to_degrees(), libm::atan2f(direction.y, direction.x).to_degrees())
    }

    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        (self.heading() * cos).extend(-sin)
    }

    /// The horizontal unit vector that the yaw faces.
    pub fn heading(self) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.yaw.to_radians());
        Vec2::new(cos, sin)
    }

    /// The shortest turn to `other`, as yaw in `x` and pitch in `y`.
    pub fn turn_to(self, other: Self) -> Vec2 {
        Vec2::new(wrap_degrees(other.yaw - self.yaw), wrap_degrees(other.pitch - self.pitch))
    }

    /// This view after a turn in the form that [`Self::turn_to`] gives.
    pub fn turned(self, turn: Vec2) -> Self {
        Self::new(self.pitch + turn.y, wrap_degrees(self.yaw + turn.x))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_survives_the_trip_through_angles() {
        let direction = Vec3::new(-3.0, 4.0, 12.0).normalize();
        assert!(Angles::along(direction).forward().distance(direction) < 1e-6);
        assert!(Angles::along(direction).pitch < 0.0, "up is negative pitch");
    }

    #[test]
    fn a_turn_takes_the_short_way_round() {
        assert_eq!(Angles::new(0.0, 170.0).turn_to(Angles::new(10.0, -170.0)), Vec2::new(20.0, 10.0));
    }
}
