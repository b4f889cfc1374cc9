//! How high and how far each kind of drop or leap can carry a body.

use crate::movement::{self, JumpArc, MovementModel};
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::Profile;

/// The most that a strafe-jump is tried at, on average over its flight, out of the running speed.
const STRAFE_JUMP_SPEED: f32 = 1.3;
/// The movement model is asked about a step of this many seconds.
const USUAL_STEP: f32 = 0.025;

impl Profile {
    /// Whether the body gains speed by strafing, both on the ground and in the air.
    pub(crate) fn can_strafe_jump(&self) -> bool {
        let model = movement::model(&self.movement);
        let speed = self.movement.run_speed;
        model.ground_strafe(speed, USUAL_STEP).is_some() && model.strafe_jump_length(speed, 0.0).is_some()
    }

    /// The kinds of leap that the body has besides a plain jump and a rocket jump.
    pub(crate) fn extra_leaps(&self) -> impl Iterator<Item = Travel> + use<> {
        let extra = self.movement.extra_moves();
        let leaps = [
            (Travel::SprintJump, extra.sprint_scale > 1.0),
            (Travel::Mantle, extra.mantle_height > 0.0),
            (Travel::DoubleJump, extra.air_jump_speed > 0.0),
        ];
        leaps.into_iter().filter_map(|(travel, is_there)| is_there.then_some(travel))
    }

    /// What a drop or a leap can do.
    pub(crate) fn flight(&self, travel: Travel) -> FlightEnvelope {
        let rules = &self.movement;
        let model = movement::model(rules);
        let jump = model.jump(0.0);
        let plain = FlightEnvelope { arc: jump, start_height: 0.0, start_seconds: 0.0, speed: rules.run_speed };
        match travel {
            Travel::SprintJump => FlightEnvelope { speed: rules.sprint_speed(), ..plain },
            Travel::DoubleJump => FlightEnvelope {
                arc: model.arc(rules.extra_moves().air_jump_speed),
                start_height: jump.apex_height(),
                start_seconds: jump.apex_time(),
                speed: rules.run_speed,
            },
            Travel::Mantle => FlightEnvelope { start_height: rules.extra_moves().mantle_height, ..plain },
            Travel::RocketJump => FlightEnvelope { arc: model.jump(self.blast.map_or(0.0, |it| it.kick)), ..plain },
            Travel::StrafeJump => FlightEnvelope { speed: STRAFE_JUMP_SPEED * rules.run_speed, ..plain },
            Travel::Jump => plain,
            _ => FlightEnvelope { arc: model.arc(0.0), ..plain },
        }
    }
}

/// The last arc of a flight, with the height and the time at which that starts, and the flight's top speed.
#[derive(Clone, Copy)]
pub(crate) struct FlightEnvelope {
    arc: JumpArc,
    start_height: f32,
    start_seconds: f32,
    pub speed: f32,
}

impl FlightEnvelope {
    pub fn height(self) -> f32 {
        self.start_height + self.arc.apex_height()
    }

    pub fn reaches(self, height: f32) -> bool {
        self.arc.reaches(height - self.start_height)
    }

    /// When it comes down to `height` above the take-off.
    pub fn landing_time(self, height: f32) -> f32 {
        self.start_seconds + self.arc.landing_time(height - self.start_height)
    }
}
