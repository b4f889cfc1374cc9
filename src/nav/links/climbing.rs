//! Steers a player up or down a ladder. The link's `edge` is where the climb starts, and its `facing` looks at the ladder.

use super::steering::Steering;
use crate::frame::Body;
use crate::math::{Angles, Vec3};
use crate::nav::mesh::link::Link;
use crate::nav::profile::Profile;

/// How far a climber looks up or down, in degrees.
const PITCH: f32 = 60.0;
/// It backs over the top only with the cosine between its view and the ladder above this.
const FACING: f32 = 0.9;
/// And at this share of its running speed.
const BACKING_SPEED: f32 = 0.25;

fn is_descent(link: &Link) -> bool {
    link.to.z < link.from.z
}

/// Whether the climb is over, and only a step on to the floor is left.
fn is_past(link: &Link, body: &Body) -> bool {
    match is_descent(link) {
        true => body.grounded() && body.origin.z < link.from.z.midpoint(link.to.z),
        false => body.origin.z >= link.to.z,
    }
}

/// Where a climber must look.
pub fn view(link: &Link, body: &Body) -> Angles {
    let pitch = if is_descent(link) { PITCH } else { -PITCH };
    Angles { pitch: if is_past(link, body) { 0.0 } else { pitch }, ..Angles::along(link.facing.extend(0.0)) }
}

pub fn steer(profile: &Profile, link: &Link, body: &Body, dt: f32) -> Steering {
    let rules = &profile.movement;
    let toward = |point: Vec3| (point - body.origin).truncate().normalize_or_zero();
    if is_past(link, body) {
        return if body.grounded() {
            Steering::stop_at(rules, body, link.to, dt)
        } else {
            Steering::toward(toward(link.to))
        };
    }
    let is_over_top = (body.origin - link.edge).truncate().dot((link.from - link.edge).truncate()) > 0.0
        && body.origin.z > link.from.z - 0.5 * profile.width();
    if is_descent(link) && (body.grounded() || is_over_top) {
        let is_ready = body.view.heading().dot(link.facing) > FACING && body.view.pitch > 0.5 * PITCH;
        let beyond = link.edge + (link.edge - link.from).normalize_or_zero() * profile.width();
        let speed = if is_ready { BACKING_SPEED * rules.run_speed } else { 0.0 };
        return Steering::match_velocity(rules, body, toward(beyond) * speed, dt);
    }
    // It keeps to the ladder's middle.
    let aside = (link.edge - body.origin).truncate().reject_from_normalized(link.facing) / profile.width();
    Steering::toward((link.facing + aside.clamp_length_max(0.5)).normalize())
}
