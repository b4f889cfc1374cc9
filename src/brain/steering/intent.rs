//! What steering wants for one frame.

use crate::brain::tuning::Tuning;
use crate::frame::Command;
use crate::math::{Angles, Vec2, Vec3};
use crate::nav::Steering;
use crate::rules::WeaponId;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct MoveIntent {
    pub steering: Steering,
    pub precision: Precision,
    pub look: Look,
    /// The move needs this weapon in hand.
    pub weapon: Option<WeaponId>,
    /// A wide turn would miss the spot that it is making for.
    pub homing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Precision {
    /// The nearest of the eight directions that keys give; dodging may bend it.
    #[default]
    Keys,
    /// Just as steered, because a jump or an edge depends on it.
    Exact,
}

/// What a move needs of the view.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub enum Look {
    #[default]
    Anywhere,
    /// The way ahead, unless there is something better to look at.
    Ahead(Vec3),
    /// The turn that strafe-jumping takes.
    Sweep(Angles),
    /// The next frame of a practised turn, which the hand makes without having to aim.
    Carve(Angles),
    Shoot(Vec3),
    /// The move fails without it.
    Must(Angles),
}

impl MoveIntent {
    pub fn exact(steering: Steering) -> Self {
        Self { steering, precision: Precision::Exact, ..Self::default() }
    }

    pub fn keys(steering: Steering) -> Self {
        Self { steering, ..Self::default() }
    }

    pub fn looking(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The keys that do this while looking along `view`.
    pub fn command(&self, tuning: &Tuning, view: Angles) -> Command {
        /// The tangent of 22.5°, halfway between two keys' directions.
        const HALFWAY: f32 = 0.414;
        let command = self.steering.command(view);
        let keys = Vec2::new(command.forward.into(), command.right.into());
        if self.precision == Precision::Exact || self.steering.wish.length() < tuning.walking.least_key_press {
            return command;
        }
        let press =
            |key: f32| if key.abs() > HALFWAY * keys.abs().max_element() { (127.0 * key.signum()) as i8 } else { 0 };
        Command { forward: press(keys.x), right: press(keys.y), ..command }
    }
}
