//! Launchers, which are jump pads and teleporters: where a player touches one, and how it throws the player.

use super::candidate::LinkCandidate;
use super::context::{BuildContext, standing};
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags};
use crate::math::{Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::links::follower::LinkFollower;
use crate::nav::links::simulation::{LinkOutcome, LinkSimulator, launcher};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::Profile;
use crate::rules::MovementRules;

/// Air steering after a launch is tried from each of these fractions of the time to the apex.
pub const COAST_FRACTIONS: [f32; 3] = [0.0, 0.6, 1.0];

/// The player origins that may touch the launcher.
fn trigger_bounds(context: &BuildContext, footing: SurfaceKind) -> Bounds {
    context.triggers.iter().find(|(_, other)| *other == Some(footing)).map_or(Bounds::POINT, |(bounds, _)| *bounds)
}

fn touches(context: &BuildContext, footing: SurfaceKind, point: Vec3) -> bool {
    launcher(movement::touch_triggers(&context.world, &context.profile.movement, &mut standing(point))) == Some(footing)
}

/// The most central place at which a player touches a launcher. Much of one may be buried in a wall or floor.
pub fn launcher_center(context: &BuildContext, footing: SurfaceKind) -> Option<Vec3> {
    const SHARES: [f32; 7] = [0.0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9];
    let scene = context.open_scene();
    let reach = trigger_bounds(context, footing);
    let find_or_add_cell = |column: Vec3| {
        let heights = [reach.max.z - 1.0, reach.center().z, reach.min.z + 0.25 * reach.size().z, reach.min.z + 2.0];
        let mut hits =
            heights.iter().map(|z| context.sweep(&scene, column.with_z(*z), column.with_z(reach.min.z + 1.0)));
        let hit = hits.find(|hit| !hit.start_solid)?;
        let points = [if hit.fraction < 1.0 { hit.end } else { column.with_z(reach.center().z) }, hit.end];
        points
            .into_iter()
            .find(|point| touches(context, footing, *point) && !context.sweep(&scene, *point, *point).start_solid)
    };
    let mut offsets: Vec<Vec3> = SHARES.iter().flat_map(|x| SHARES.map(|y| Vec3::new(*x, y, 0.0))).collect();
    offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
    offsets.into_iter().find_map(|offset| find_or_add_cell(reach.center() + offset * reach.size() * 0.5))
}

pub fn travel_from(launcher: SurfaceKind) -> Travel {
    if matches!(launcher, SurfaceKind::Pad(_)) { Travel::Pad } else { Travel::Teleport }
}

/// A body just thrown by a launcher that it touched at `origin`.
pub fn launch(context: &BuildContext, origin: Vec3) -> Body {
    let mut body = standing(origin);
    movement::touch_triggers(&context.world, &context.profile.movement, &mut body);
    body.flags.remove(BodyFlags::GROUNDED);
    body
}

/// Bodies thrown from a launcher's middle, and from wherever someone who runs on from each side first touches it.
pub fn launches(context: &BuildContext, ground: &Heightfield, footing: SurfaceKind, center: Vec3) -> Vec<Body> {
    let reach = trigger_bounds(context, footing);
    let simulator = context.simulator(context.open_scene());
    let from_side = |side: Vec3| {
        let rim = (reach.center() + side * reach.size() * 0.5).with_z(center.z);
        let around = Bounds::new(rim, rim).grown(Vec3::splat(context.profile.width()));
        let outside = ground.position(ground.nearest(rim, around, |_| true)?);
        // A sunken pad is first touched well inside its rim.
        let way_in = Link { from: outside, edge: outside, to: center, reaches: footing, ..Link::default() };
        let velocity = (center - outside).with_z(0.0).normalize_or_zero() * context.profile.movement.run_speed;
        let run = simulator.simulate(&way_in, LinkFollower::default(), Body { velocity, ..standing(outside) });
        (run.ending == LinkOutcome::Arrived).then_some(run.body.origin)
    };
    let rim = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().filter_map(from_side);
    let mut bodies: Vec<Body> = [center].into_iter().chain(rim).map(|origin| launch(context, origin)).collect();
    bodies.dedup();
    bodies
}

/// A level's maker sees to it that a pad works however it is met, but only in the gravity that it was aimed for. In any
/// other, a flight must also work with a little more and a little less.
pub fn has_margin(context: &BuildContext, scene: &Scene, link: &Link) -> bool {
    const GRAVITY_SHARES: [f32; 2] = [1.12, 0.92];
    let rules = context.profile.movement;
    if link.travel != Travel::Pad || rules.launch_gravity() == rules.gravity {
        return true;
    }
    GRAVITY_SHARES.into_iter().all(|share| {
        let movement = MovementRules { gravity: share * rules.gravity, ..rules };
        let profile = Profile { movement, ..context.profile.clone() };
        let simulator = LinkSimulator { profile: &profile, ..context.simulator(*scene) };
        let result = simulator.simulate(link, LinkFollower::default(), launch(context, link.from));
        // To come down somewhere else is no disaster.
        matches!(result.ending, LinkOutcome::Arrived | LinkOutcome::Strayed(_))
    })
}

/// A point well inside a launcher for a player to make for, given one at its rim.
pub fn aim_into(context: &BuildContext, footing: SurfaceKind, rim: Vec3) -> Vec3 {
    let inward = (trigger_bounds(context, footing).center() - rim).truncate();
    rim + inward.clamp_length_max(1.2 * context.profile.width()).extend(0.0)
}

/// An optimistic estimate of the seconds from a launch to a candidate's landing.
pub fn min_flight_seconds(context: &BuildContext, candidate: &LinkCandidate) -> f32 {
    let SurfaceKind::Pad(pad) = candidate.leaves else { return 0.3 };
    let rules = &context.profile.movement;
    let rise = movement::launch_velocity(&context.entities().pads[pad].launch, rules.launch_gravity()).z;
    movement::model(rules).arc(rise).landing_time(candidate.to.z - candidate.from.z).max(0.0)
}
