//! Finds the ways up and down a level's ladders, as link candidates.

use super::candidate::LinkCandidate;
use super::context::{BLOCKING, BuildContext, standing};
use super::floor_probe::FloorProbe;
use crate::level::{Contents, Plane};
use crate::math::{Bounds, Vec2, Vec3};
use crate::movement;
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;

/// A side whose normal has a greater upward part than this is no face to climb.
const UPRIGHT: f32 = 0.3;
const MAX_FACES: usize = 8;
/// The longest ladder, in strides of one cell.
const MAX_STRIDES: usize = 4096;

/// One way up a ladder.
#[derive(Clone, Copy)]
pub struct LadderRoute {
    /// The floor at its foot, and the floor that its top leads on to.
    pub foot: Vec3,
    pub top: Vec3,
    /// Where a climber is, seen from above, and the way that it faces.
    pub line: Vec2,
    pub facing: Vec2,
}

/// The middle of each upright face of the ladders that reach into `zone`, with the direction into it.
fn faces(context: &BuildContext, zone: Bounds) -> Vec<(Vec3, Vec2)> {
    let mut faces = Vec::new();
    let mut add = |bounds: Bounds, planes: &mut dyn Iterator<Item = Plane>| {
        for plane in planes.filter(|plane| plane.normal.z.abs() < UPRIGHT).take(MAX_FACES) {
            let middle = bounds.center() - plane.normal * plane.height(bounds.center());
            faces.push((middle, -plane.normal.truncate().normalize()));
        }
    };
    context.scene().visit_solids(zone, Contents::LADDER, |bounds, planes| add(bounds, &mut planes.iter().copied()));
    for (bounds, plane) in context.ladder_sides.iter().filter(|(bounds, _)| bounds.overlaps(zone)) {
        add(*bounds, &mut std::iter::once(*plane));
    }
    faces
}

fn route(context: &BuildContext, face: Vec3, facing: Vec2) -> Option<LadderRoute> {
    let profile = &context.profile;
    let rules = &profile.movement;
    let scene = context.open_scene();
    let width = profile.width();
    let forward = facing.extend(0.0);
    let reach = rules.hull.size().truncate().dot(facing.abs()) * 0.5;
    let start = face - rules.hull.center().with_z(rules.hull.min.z);
    let held =
        Some(scene.sweep(start - forward * (reach + 0.5 * width), start - forward * reach, rules.hull, BLOCKING))
            .filter(|hit| !hit.start_solid)?
            .end;
    let holds = |at: Vec3| movement::holds_ladder(&scene, rules, &standing(at), facing);
    let (foot, _) =
        context.arc(&scene, held, Vec3::ZERO).filter(|(foot, on)| *on == SurfaceKind::Floor && holds(*foot))?;
    let stride = Vec3::Z * profile.spacing();
    let climb = |at: &Vec3| {
        Some(context.sweep(&scene, *at, *at + stride))
            .filter(|hit| hit.fraction == 1.0 && holds(*at))
            .map(|hit| hit.end)
    };
    let highest = std::iter::successors(Some(held), climb).take(MAX_STRIDES).last()?;
    // The top of a ladder may stand well above the floor that it serves.
    let step_off = |way: Vec2| {
        let over = context.sweep(&scene, highest, highest + way.extend(0.0) * (1.25 * width + profile.overhang())).end;
        let floor = context.sweep(&scene, over, over - Vec3::Z * rules.hull.size().z).end;
        let FloorProbe::Floor { z, .. } = context.probe_floor(floor) else { return None };
        (z - foot.z > rules.step_height).then_some(floor.with_z(z))
    };
    let top = [facing, -facing, facing.perp(), -facing.perp()].into_iter().find_map(step_off)?;
    Some(LadderRoute { foot, top, line: held.truncate(), facing })
}

pub fn routes(context: &BuildContext, zone: Bounds) -> Vec<LadderRoute> {
    if context.profile.movement.ladder_speed == 0.0 {
        return Vec::new();
    }
    faces(context, zone).into_iter().filter_map(|(face, facing)| route(context, face, facing)).collect()
}

/// Up and down each ladder that reaches into `zone`.
pub fn candidates(context: &BuildContext, ground: &Heightfield, zone: Bounds) -> Vec<LinkCandidate> {
    let reach = Vec3::new(2.0 * ground.spacing, 2.0 * ground.spacing, ground.step);
    let on_ground = |point: Vec3| {
        let cell = ground.nearest(point, Bounds::new(point, point).grown(reach), |_| true)?;
        Some((ground.position(cell), SurfaceKind::Floor))
    };
    let both_ways = |route: LadderRoute| {
        let ends = [on_ground(route.foot)?, on_ground(route.top)?];
        let climb = |from, to| LinkCandidate {
            ladder: Some((route.line, route.facing)),
            ..LinkCandidate::new(Travel::Climb, from, to)
        };
        Some([climb(ends[0], ends[1]), climb(ends[1], ends[0])])
    };
    routes(context, zone).into_iter().filter_map(both_ways).flatten().collect()
}
