use crate::math::{Bounds, Vec3};

/// A player's size and physics. Speeds are in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovementRules {
    /// The standing player's box about its origin.
    pub hull: Bounds,
    /// The top of the box, above the origin, when crouched.
    pub crouch_top: f32,
    pub eye_height: f32,
    pub crouch_eye_height: f32,
    /// In units a second squared.
    pub gravity: f32,
    pub run_speed: f32,
    /// The share of `run_speed` left when crouched.
    pub crouch_scale: f32,
    /// The share of `run_speed` left when swimming.
    pub swim_scale: f32,
    pub jump_speed: f32,
    pub step_height: f32,
    /// Ground whose normal has a smaller upward part is too steep to stand on.
    pub min_ground_normal: f32,
    /// Wished speeds gained a second, on the ground.
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    /// The share of speed lost a second, on the ground.
    pub friction: f32,
    /// Landing faster than each speed costs the health beside it.
    pub fall_damage: [(f32, f32); 2],
    /// Velocity is rounded to whole numbers after each step.
    pub round_velocity: bool,
}

impl MovementRules {
    pub const QUAKE3: Self = Self {
        hull: Bounds::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0)),
        crouch_top: 16.0,
        eye_height: 26.0,
        crouch_eye_height: 12.0,
        gravity: 800.0,
        run_speed: 320.0,
        crouch_scale: 0.25,
        swim_scale: 0.5,
        jump_speed: 270.0,
        step_height: 18.0,
        min_ground_normal: 0.7,
        ground_acceleration: 10.0,
        air_acceleration: 1.0,
        friction: 6.0,
        fall_damage: [(632.5, 5.0), (774.6, 10.0)],
        round_velocity: true,
    };

    pub const OPENARENA: Self = Self { round_velocity: false, ..Self::QUAKE3 };

    pub fn crouch_hull(&self) -> Bounds {
        Bounds::new(self.hull.min, self.hull.max.with_z(self.crouch_top))
    }

    /// The health lost by landing at `speed` downwards.
    pub fn landing_damage(&self, speed: f32) -> f32 {
        self.fall_damage.iter().filter(|(limit, _)| speed > *limit).fold(0.0, |worst, (_, damage)| damage.max(worst))
    }
}
