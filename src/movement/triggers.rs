//! What the level does to a player after each command.

use super::hull;
use crate::collision::World;
use crate::frame::{Body, BodyFlags};
use crate::level::{Launch, TeleporterExit};
use crate::math::{Angles, Vec3};
use crate::rules::MovementRules;

/// Indices into the level's [`Entities`](crate::level::Entities).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touched {
    pub pad: Option<usize>,
    pub teleporter: Option<usize>,
    /// The worst of those touched.
    pub hazard: Option<usize>,
}

/// Launches a body that touches a pad, and sends one that touches a teleporter to its first exit.
pub fn touch_triggers(world: &World, rules: &MovementRules, body: &mut Body) -> Touched {
    let entities = world.level().entities();
    let bounds = hull(rules, body).moved(body.origin);
    let mut touched = Touched::default();
    if !body.flags.contains(BodyFlags::FLYING) {
        touched.pad = entities.pads.iter().rposition(|pad| world.touches(&pad.volume, bounds));
    }
    touched.teleporter = entities.teleporters.iter().position(|teleporter| world.touches(&teleporter.volume, bounds));
    let hazards = entities.hazards.iter().enumerate().filter(|(_, hazard)| world.touches(&hazard.volume, bounds));
    touched.hazard =
        hazards.max_by(|a, b| a.1.damage_per_second.total_cmp(&b.1.damage_per_second)).map(|(index, _)| index);
    if let Some(pad) = touched.pad {
        body.velocity = launch_velocity(&entities.pads[pad].launch, rules.gravity);
    }
    if let Some(teleporter) = touched.teleporter {
        teleport(rules, body, &entities.teleporters[teleporter].exits[0]);
    }
    touched
}

/// Puts the body at `exit`, facing its way and thrown forward.
pub fn teleport(rules: &MovementRules, body: &mut Body, exit: &TeleporterExit) {
    body.origin = exit.position;
    body.view = Angles::new(exit.pitch, exit.yaw);
    body.velocity = body.view.forward() * rules.teleport_speed;
    body.flags.insert(BodyFlags::KNOCKED);
    body.timer_ms = rules.teleport_ms;
}

/// Zero for an arc that this gravity cannot make.
pub fn launch_velocity(launch: &Launch, gravity: f32) -> Vec3 {
    match *launch {
        Launch::Velocity(velocity) => velocity,
        Launch::Arc { from, apex } => {
            let seconds = ((apex.z - from.z) / (0.5 * gravity)).sqrt();
            let velocity = ((apex - from) / seconds).with_z(seconds * gravity);
            if velocity.is_finite() { velocity } else { Vec3::ZERO }
        }
    }
}
