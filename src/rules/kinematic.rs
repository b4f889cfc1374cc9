//! The shapes of a body, and the numbers of the movement that most engines' character controllers have.

use serde::{Deserialize, Serialize};

/// What a body collides as. A round one is upright, and as large as fits in the body's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyShape {
    #[default]
    Box,
    Cylinder,
    Capsule,
}

/// How input becomes motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MovementKind {
    /// Friction, and acceleration along the keys.
    #[default]
    Quake3,
    /// The velocity moves towards the wished one at a constant rate.
    Kinematic,
}

/// Only [`MovementKind::Kinematic`] reads these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KinematicRules {
    /// From rest to `run_speed`, on the ground.
    pub acceleration_ms: i32,
    /// From `run_speed` to rest, when nothing is pressed.
    pub braking_ms: i32,
    /// The share of both rates that is left in the air.
    pub air_grip: f32,
    /// A walker stays on ground that falls away by this much in one step.
    pub snap_distance: f32,
    /// Multiplies `run_speed` while the sprint button is held.
    pub sprint_scale: f32,
    /// The upward speed of a second jump, made in the air; 0 if there is none.
    pub air_jump_speed: f32,
    /// The highest ledge above the feet that the mantle button climbs; 0 if there is no mantling.
    pub mantle_height: f32,
    /// How long climbing one that high takes.
    pub mantle_ms: i32,
}

impl KinematicRules {
    pub const USUAL: Self = Self {
        acceleration_ms: 120,
        braking_ms: 120,
        air_grip: 0.3,
        snap_distance: 9.6,
        sprint_scale: 1.0,
        air_jump_speed: 0.0,
        mantle_height: 0.0,
        mantle_ms: 600,
    };
}

impl Default for KinematicRules {
    fn default() -> Self {
        Self::USUAL
    }
}
