//! Steering for a gap that takes a strafe-jump: curves on the ground that die away towards the edge, and then strafing in
//! the air for as long as the jump would fall short.

use super::steering::Steering;
use crate::frame::Body;
use crate::math::lerp;
use crate::movement::{self, MovementModel};
use crate::nav::mesh::link::Link;
use crate::nav::profile::Profile;

/// The sine of the widest angle between the run-up and its line.
const WIDEST_SWING: f32 = 0.45;
/// The swing grows by one for each this many widths from the edge, and is least within the last width.
const SWING_WIDTHS: f32 = 4.0;
/// The run-up makes for a point this many widths beyond the edge.
const AIM_WIDTHS: f32 = 2.0;
/// A body whose velocity is farther from that line than this cosine just turns towards it.
const LEAST_ALIGNMENT: f32 = 0.7;

/// `curves_right` is the way that the run-up is bending, which this changes at the end of each swing.
pub fn run_up(profile: &Profile, link: &Link, body: &Body, curves_right: &mut bool, dt: f32) -> Steering {
    let heading = (link.to - link.edge).truncate().normalize_or_zero();
    let to_edge = (link.edge - body.origin).truncate();
    let way = (to_edge + heading * (AIM_WIDTHS * profile.width())).normalize_or_zero();
    let (course, speed) = body.velocity.truncate().normalize_and_length();
    let step = movement::model(&profile.movement).ground_strafe(speed, dt);
    let Some(step) = step.filter(|step| step.turn > 0.0 && course.dot(way) > LEAST_ALIGNMENT) else {
        return Steering::toward(way);
    };
    let widths_left = to_edge.dot(heading) / profile.width() - 1.0;
    let swing = (widths_left / SWING_WIDTHS).min(WIDEST_SWING).max(0.5 * step.turn);
    let side = |right: bool| if right { -1.0 } else { 1.0 };
    let steps_left = |right: bool| (swing - way.perp_dot(course) * side(right)) / step.turn;
    *curves_right ^= steps_left(*curves_right) < 0.5;
    // A whole step may turn too far, and a long frame leaves no time to mend that.
    let cosine = lerp(1.0, step.cosine, steps_left(*curves_right).min(1.0));
    Steering::strafe(course, cosine, side(*curves_right))
}

pub fn fly(profile: &Profile, link: &Link, body: &Body, dt: f32) -> Steering {
    let model = movement::model(&profile.movement);
    let offset = link.to - body.origin;
    let (course, speed) = body.velocity.truncate().normalize_and_length();
    let cosine = model.strafe_angle(speed, dt);
    let falls_short = offset.truncate().dot(course) > speed * model.arc(body.velocity.z).landing_time(offset.z);
    match falls_short && cosine < 1.0 {
        true => Steering::strafe(course, cosine, course.perp_dot(offset.truncate()).signum()),
        false => Steering::land_on(&profile.movement, body, link.to, dt),
    }
}
