//! What the level does to a player after each command.

use super::body::hull;
use crate::collision::{Trigger, World};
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
    let harm = |index: usize| entities.hazards[index].damage_per_second;
    for (_, trigger) in world.triggers_near(bounds) {
        let ((found, at), volume) = match trigger {
            Trigger::Pad(at) if !body.flags.contains(BodyFlags::FLYING) => {
                ((&mut touched.pad, at), &entities.pads[at].volume)
            }
            Trigger::Teleporter(at) if touched.teleporter.is_none() => {
                ((&mut touched.teleporter, at), &entities.teleporters[at].volume)
            }
            Trigger::Hazard(at) if touched.hazard.is_none_or(|worst| harm(at) >= harm(worst)) => {
                ((&mut touched.hazard, at), &entities.hazards[at].volume)
            }
            _ => continue,
        };
        if world.touches(volume, bounds) {
            *found = Some(at);
        }
    }
    if let Some(pad) = touched.pad {
        body.velocity = launch_velocity(&entities.pads[pad].launch, rules.launch_gravity());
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
