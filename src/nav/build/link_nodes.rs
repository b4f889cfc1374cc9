//! Link nodes: the single-point polygons that stand for pads, teleporters and movers' stops. This creates them, and
//! collects link candidates for everywhere that each leads to.

use super::candidate::LinkCandidate;
use super::candidate_finder::{CandidateFinder, LandingGround};
use super::context::BuildContext;
use super::floor_probe::FloorProbe;
use super::launchers::{self, COAST_FRACTIONS};
use super::platforms;
use crate::collision::Scene;
use crate::math::{Angles, Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::links::follower::LinkFollower;
use crate::nav::links::movers::{self, MoverRole};
use crate::nav::links::simulation::LinkOutcome;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::navmesh::Polygon;
use crate::nav::mesh::travel::Travel;

const HEADING_COUNT: u32 = 16;
/// Far enough, in units, that steering towards it never eases off.
const FAR: f32 = 100_000.0;

/// A link node for each pad, each teleporter, and each stop of a lift, platform or train.
pub fn link_nodes(context: &BuildContext) -> Vec<Polygon> {
    let node = |footing: SurfaceKind, center: Vec3| Polygon {
        center,
        pace: 1.0 / context.profile.movement.run_speed,
        bounds: Bounds::new(center, center),
        area: Area::empty(),
        kind: 0,
        footing,
        cells: 0,
        outline: Vec::new(),
    };
    let mut nodes = Vec::new();
    for footing in context.triggers.iter().filter_map(|(_, footing)| *footing) {
        if let Some(center) = launchers::launcher_center(context, footing) {
            nodes.push(node(footing, center));
        }
    }
    for (mover, _) in context.movers().filter(|(_, role)| matches!(role, MoverRole::Lift | MoverRole::Ferry)) {
        for (origin, _) in movers::stops(mover) {
            let footing = SurfaceKind::Deck { model: mover.model, origin };
            let new = nodes.iter().all(|node| node.footing != footing);
            if let Some(center) = platforms::platform_center(context, mover, footing, origin).filter(|_| new) {
                nodes.push(node(footing, center));
            }
        }
    }
    nodes
}

/// Collects link candidates for everywhere that a link node leads to, and returns the work done.
pub fn explore(
    context: &BuildContext,
    finder: &mut CandidateFinder,
    ground: &mut impl LandingGround,
    node: &Polygon,
) -> u32 {
    match node.footing {
        SurfaceKind::Deck { .. } => explore_platform(context, finder, ground, node),
        _ => explore_launcher(context, finder, ground, node),
    }
}

fn headings() -> impl Iterator<Item = Vec3> {
    (0..HEADING_COUNT).map(|turn| Angles::new(0.0, (360 * turn) as f32 / HEADING_COUNT as f32).forward())
}

fn explore_launcher(
    context: &BuildContext,
    finder: &mut CandidateFinder,
    ground: &mut impl LandingGround,
    node: &Polygon,
) -> u32 {
    let leaves = node.footing;
    let poses = context.poses([SurfaceKind::Floor; 2]);
    let start = launchers::launch(context, node.center);
    let simulator = context.simulator(Scene { movers: &poses, ..context.scene() });
    let travel = launchers::travel_from(leaves);
    let apex_ms = movement::model(&context.profile.movement).arc(start.velocity.z).apex_ms();
    let mut coasts = COAST_FRACTIONS.map(|share| (share * apex_ms) as i32).to_vec();
    coasts.dedup();
    let steered = coasts.iter().flat_map(|coast_ms| headings().map(move |heading| (start, heading, *coast_ms)));
    let mut work = 0;
    // From its middle a pad may throw a player against something that a flight from its rim clears.
    let entries = launchers::launches(context, ground.ground(), leaves, node.center);
    let unsteered = entries.into_iter().map(|body| (body, Vec3::ZERO, i32::MAX));
    for (start, heading, coast_ms) in unsteered.chain(steered) {
        let link =
            Link { travel, leaves, edge: start.origin, to: start.origin + heading * FAR, coast_ms, ..Link::default() };
        let flight = simulator.simulate_to_landing(&link, LinkFollower::default(), start);
        work += flight.elapsed_ms as u32 / 16;
        let LinkOutcome::Strayed(reaches) = flight.ending else { continue };
        let landing = match reaches {
            SurfaceKind::Floor => context.arc(&simulator.scene, flight.body.origin, Vec3::ZERO),
            launcher => Some((flight.body.origin, launcher)),
        };
        let first_new = finder.candidates.len();
        finder.add_candidate(context, ground, travel, (node.center, leaves), landing);
        // An unsteered flight is best steered all the same, since players do not enter at the middle.
        let tries = if coast_ms == i32::MAX { coasts.clone() } else { vec![coast_ms] };
        if let Some(&candidate) = finder.candidates.get(first_new) {
            finder.candidates.truncate(first_new);
            finder.candidates.extend(tries.into_iter().map(|coast_ms| LinkCandidate { coast_ms, ..candidate }));
        }
    }
    work
}

fn explore_platform(
    context: &BuildContext,
    finder: &mut CandidateFinder,
    ground: &mut impl LandingGround,
    node: &Polygon,
) -> u32 {
    let platform = node.footing;
    let poses = context.poses([node.footing; 2]);
    let scene = Scene { movers: &poses, ..context.scene() };
    let is_this_mover = |model| matches!(platform, SurfaceKind::Deck { model: own, .. } if own == model);
    for heading in headings() {
        let mut edge = node.center;
        loop {
            let next = edge + heading * context.profile.spacing();
            match context.probe_floor_in(&scene, next) {
                FloorProbe::Mover { z, model } if is_this_mover(model) => {
                    edge = next.with_z(z);
                    continue;
                }
                FloorProbe::Floor { z, .. } => finder.add_candidate(
                    context,
                    ground,
                    Travel::Walk,
                    (edge, platform),
                    Some((next.with_z(z), SurfaceKind::Floor)),
                ),
                FloorProbe::Launcher { z, footing } => finder.add_candidate(
                    context,
                    ground,
                    Travel::Walk,
                    (edge, platform),
                    Some((next.with_z(z), footing)),
                ),
                end => finder.probe(
                    (context, &scene),
                    ground,
                    (edge, platform),
                    heading.truncate(),
                    end == FloorProbe::Wall,
                ),
            }
            break;
        }
    }
    HEADING_COUNT * 80
}
