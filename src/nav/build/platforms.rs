//! Lifts, bobbing platforms and trains: where to stand on one, when it can be boarded, and the rides between its stops.

use super::context::BuildContext;
use crate::collision::{Scene, Target};
use crate::level::{Activation, Mover, MoverMotion};
use crate::math::Vec3;
use crate::nav::links::movers::{self, MoverRole};
use crate::nav::mesh::link::{Link, LinkSwitch, SurfaceKind};
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;

/// Where a player stands in the middle of a mover that is at `origin`.
pub fn platform_center(context: &BuildContext, mover: &Mover, footing: SurfaceKind, origin: Vec3) -> Option<Vec3> {
    let poses = context.poses([footing; 2]);
    let rules = &context.profile.movement;
    let scene = Scene { movers: &poses, ..context.scene() };
    let bounds = mover.bounds.moved(origin);
    let top = bounds.center().with_z(bounds.max.z - rules.hull.min.z + 1.0);
    // The rules may allow no step at all.
    let stride = rules.step_height.max(1.0);
    let heights = (0..=(bounds.size().z / stride) as u32).map(|strides| strides as f32 * stride);
    let hits = heights.map(|depth| context.sweep(&scene, top - Vec3::Z * depth, top.with_z(bounds.min.z)));
    let mut standable = hits.filter(|hit| !hit.start_solid && hit.normal.z >= rules.min_ground_normal);
    // A platform that is flush with the floor may lose the sweep's tie to the floor.
    standable.find(|hit| hit.target == Target::Mover(mover.model) || hit.end.z > top.z - 2.0).map(|hit| hit.end)
}

/// The average wait to board a platform, in seconds.
pub fn boarding_wait(context: &BuildContext, footing: SurfaceKind) -> f32 {
    let SurfaceKind::Deck { model, .. } = footing else { return 0.0 };
    let ferry = context.movers().find(|(mover, role)| mover.model == model && *role == MoverRole::Ferry);
    ferry.map_or(0.5, |(mover, _)| 1.0 + 0.5 * movers::stops(mover).iter().map(|(_, seconds)| seconds).sum::<f32>())
}

/// Whether a lift comes to the far end of its travel with nobody on it, and then goes back.
fn comes_empty(context: &BuildContext, mover: &Mover) -> bool {
    let MoverMotion::Slide { travel, wait_seconds, .. } = mover.motion else { return false };
    let is_sent_up = travel.z > 0.0 && has_trigger_on_deck(context, mover);
    wait_seconds >= 0.0 && !is_sent_up && matches!(mover.activation, Activation::Switch | Activation::Always)
}

/// Whether whoever stands on the resting mover sets it off. That sends a rider who came down straight up again.
fn has_trigger_on_deck(context: &BuildContext, mover: &Mover) -> bool {
    let riders = mover.bounds.moved(mover.rest).grown(Vec3::Z * context.profile.movement.hull.size().z);
    let mut triggers = context.entities().switches.iter().filter(|switch| !switch.shot && switch.button.is_none());
    triggers.any(|it| it.starts.contains(&mover.model) && it.bounds.overlaps(riders))
}

/// Whether a move from the top of a lift's shaft ends on a deck that would carry the player back there.
pub fn is_carried_back(context: &BuildContext, from: Vec3, reaches: SurfaceKind, to: Vec3) -> bool {
    let rise = |mover: &Mover| if let MoverMotion::Slide { travel, .. } = mover.motion { travel.z } else { 0.0 };
    context.movers().any(|(mover, _)| {
        reaches == SurfaceKind::Deck { model: mover.model, origin: mover.rest }
            && rise(mover) > 0.0
            && from.z - to.z > 0.5 * rise(mover)
            && has_trigger_on_deck(context, mover)
    })
}

/// Whether this is the stop of a lift that only a switch brings there.
pub fn must_be_called(context: &BuildContext, footing: SurfaceKind) -> bool {
    let SurfaceKind::Deck { model, origin } = footing else { return false };
    context
        .movers()
        .any(|(mover, _)| mover.model == model && mover.activation == Activation::Switch && origin != mover.rest)
}

/// Whether a player can count on finding the platform at this stop.
pub fn can_board(context: &BuildContext, footing: SurfaceKind) -> bool {
    let SurfaceKind::Deck { model, origin } = footing else { return false };
    context.movers().any(|(mover, role)| {
        mover.model == model && (role == MoverRole::Ferry || origin == mover.rest || comes_empty(context, mover))
    })
}

/// A link for each ride from one stop of a mover to the next.
pub fn rides(context: &BuildContext, navigation: &Navigation) -> Vec<Link> {
    let mut rides = Vec::new();
    for (mover, role) in context.movers().filter(|(_, role)| matches!(role, MoverRole::Lift | MoverRole::Ferry)) {
        let platform = |origin: Vec3| {
            let footing = SurfaceKind::Deck { model: mover.model, origin };
            navigation
                .link_nodes()
                .find(|(_, own)| *own == footing)
                .map(|(node, _)| (node.polygon, node.point, footing))
        };
        let stops = movers::stops(mover);
        let is_one_way = role == MoverRole::Lift && !comes_empty(context, mover);
        let legs = stops.iter().zip(stops.iter().cycle().skip(1)).take(if is_one_way { 1 } else { stops.len() });
        let legs: Vec<_> = legs.filter_map(|(from, to)| Some((platform(from.0)?, platform(to.0)?, from.1))).collect();
        for ((from_polygon, from, leaves), (to_polygon, to, reaches), seconds) in legs {
            let (control, wait) = match (&mover.motion, leaves) {
                (MoverMotion::Slide { wait_seconds, .. }, SurfaceKind::Deck { origin, .. }) if origin != mover.rest => {
                    (None, *wait_seconds)
                }
                _ => match switch_on_board(context, mover, from) {
                    Some((control, delay)) => (Some(control), delay),
                    None if mover.activation == Activation::Switch => continue,
                    None => (None, 0.0),
                },
            };
            let seconds = seconds + wait.max(0.0);
            let clear =
                context.sweep(&Scene { movers: &[], ..context.scene() }, from + Vec3::Z, to + Vec3::Z).fraction == 1.0;
            if clear && from_polygon != to_polygon {
                let travel = Travel::Ride;
                let cost = seconds + Travel::Ride.risk_penalty();
                let ends = Link {
                    from,
                    edge: from,
                    apex: from,
                    to,
                    from_polygon,
                    to_polygon,
                    leaves,
                    reaches,
                    ..Link::default()
                };
                rides.push(Link { travel, control, seconds, cost, needs: Abilities::RIDES, ..ends });
            }
        }
    }
    rides
}

/// A switch for the mover that can be operated without stepping off it, and its delay.
fn switch_on_board(context: &BuildContext, mover: &Mover, center: Vec3) -> Option<(LinkSwitch, f32)> {
    let rules = &context.profile.movement;
    let platform = mover.bounds.moved(mover.rest).grown(Vec3::splat(context.profile.width()));
    let mut switches = context.entities().switches.iter().filter(|switch| switch.starts.contains(&mover.model));
    let usable = switches.find(|switch| match switch.shot {
        true => context.can_shoot(center, switch),
        false => {
            let reach = switch.bounds.touched_by(rules.hull);
            let nearest = reach.nearest(center);
            (nearest.z - center.z).abs() < 1.0 && platform.contains(nearest.with_z(platform.center().z))
        }
    })?;
    let target = if usable.shot { usable.bounds.center() } else { usable.bounds.nearest(center) };
    Some((LinkSwitch { target, shot: usable.shot, model: mover.model }, usable.delay_seconds))
}
