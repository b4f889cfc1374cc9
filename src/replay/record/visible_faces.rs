//! Picks the faces of a level that a player could see, which are all the geometry that a replay stores.

use crate::collision::{Scene, World};
use crate::level::{Contents, Level, Surface};
use crate::math::{Bounds, Vec3};
use crate::replay::format::geometry::{LevelFace, LevelGeometry, MAX_FACES, Material};

/// How far in front of a face its visibility is tested, in units.
const SAMPLE_OFFSET: f32 = 1.0;
/// A face smaller than this in every direction is left out, in units.
const MIN_FACE_SIZE: f32 = 6.0;

/// Tests whether a point lies outside a sealed level, by casting rays that nothing would then stop.
struct ExteriorTest<'a> {
    scene: Scene<'a>,
    ray_length: f32,
}

impl ExteriorTest<'_> {
    fn is_seen_from(&self, point: Vec3, mut directions: impl Iterator<Item = Vec3>) -> bool {
        directions.any(|direction| self.scene.sees(point, point + direction * self.ray_length))
    }
}

fn material(contents: Contents) -> Option<Material> {
    let table = [
        (Contents::SOLID, Material::SOLID),
        (Contents::LAVA, Material::LAVA),
        (Contents::SLIME, Material::SLIME),
        (Contents::WATER, Material::WATER),
    ];
    table.into_iter().find(|(kind, _)| contents.contains(*kind)).map(|pair| pair.1)
}

/// Test points for a face: its centre, and points just inside its corners and edges, all a little in front of it.
fn samples(corners: &[Vec3], normal: Vec3) -> impl Iterator<Item = Vec3> {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| from.midpoint(*to));
    let rim = corners.iter().copied().chain(edges);
    let within = rim.flat_map(move |point| [point.move_towards(middle, 2.0), point.midpoint(middle)]);
    [middle].into_iter().chain(within).map(move |point| point + normal * SAMPLE_OFFSET)
}

/// Each with the number of its solid.
fn trigger_faces(level: &Level) -> Vec<(LevelFace, u32)> {
    let pads = level.entities().pads.iter().map(|pad| (pad.volume, Material::PAD));
    let teleporters = level.entities().teleporters.iter().map(|teleporter| (teleporter.volume, Material::TELEPORTER));
    let mut faces = Vec::new();
    for (volume, material) in pads.chain(teleporters) {
        level.visit_faces(
            |model, _| model == volume.model,
            |solid, _, _, _, corners| {
                let corners = corners.iter().map(|corner| *corner + volume.origin).collect();
                faces.push((LevelFace { model: 0, material, corners }, solid));
            },
        );
    }
    faces
}

impl LevelGeometry {
    /// Extracts a level's visible faces. It leaves out the sky, buried faces, and the outside of a sealed level, so
    /// that a camera above it can look in.
    pub fn of(world: &World) -> Self {
        let level = world.level();
        let scene = world.scene();
        let entities = level.entities();
        let outside = ExteriorTest { scene, ray_length: level.bounds().size().length() };
        let axis_directions = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let sealed = entities.spawns.iter().any(|spawn| !outside.is_seen_from(spawn.position, axis_directions()));
        let rests: Vec<_> = entities.movers.iter().map(|mover| (mover.model, mover.rest)).collect();
        let mut faces = trigger_faces(level);
        let is_drawn =
            |model, contents| material(contents).is_some() && (model == 0 || rests.iter().any(|rest| rest.0 == model));
        level.visit_faces(is_drawn, |solid, model, contents, side, corners| {
            let Some(material) = material(contents) else { return };
            let cover = if material == Material::SOLID { Contents::SOLID } else { Contents::SOLID | Contents::LIQUID };
            let is_open = |point: Vec3| {
                scene.contents_among(point, cover).is_empty()
                    && !(sealed && outside.is_seen_from(point, axis_directions()))
            };
            let size = Bounds::around(corners.iter().copied()).size();
            let shows = !side.surface.contains(Surface::NO_IMPACT) && size.max_element() >= MIN_FACE_SIZE;
            if shows && (model != 0 || samples(corners, side.plane.normal).any(is_open)) {
                faces.push((LevelFace { model, material, corners: corners.into() }, solid));
            }
        });
        faces.truncate(MAX_FACES);
        let (faces, solids) = faces.into_iter().unzip();
        Self { rests, faces, solids }
    }
}
