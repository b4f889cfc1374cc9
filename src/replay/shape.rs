//! Enough of a level to draw it: the faces that a player could see, to the nearest unit.

use super::bytes::{Put, Take};
use crate::collision::{Scene, World};
use crate::level::{Contents, Level, MAX_MODELS, MAX_SOLIDS, ModelId, Solid, Surface};
use crate::math::{Bounds, Vec3};

/// How far in front of a face its surroundings are looked at. In units.
const STAND_OFF: f32 = 1.0;
/// A face that is smaller in every direction is left out. In units.
const SPECK: f32 = 6.0;
/// Both sides of every triangle of the largest mesh. Any more are not drawn.
const MOST_FACES: usize = 2 * MAX_SOLIDS;
const MOST_CORNERS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material(pub u32);

impl Material {
    pub const SOLID: Self = Self(0);
    pub const WATER: Self = Self(1);
    pub const SLIME: Self = Self(2);
    pub const LAVA: Self = Self(3);
    pub const PAD: Self = Self(4);
    pub const TELEPORTER: Self = Self(5);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// 0 for the fixed level. A mover's faces lie about its own origin.
    pub model: ModelId,
    pub material: Material,
    /// Convex, and anticlockwise when seen from the front.
    pub corners: Vec<Vec3>,
}

impl Face {
    /// Along the normal, and twice as long as the face's area.
    pub fn area_vector(&self) -> Vec3 {
        self.corners.windows(2).map(|pair| (pair[0] - self.corners[0]).cross(pair[1] - self.corners[0])).sum()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// Where each mover's origin lies while a frame does not list it.
    pub rests: Vec<(ModelId, Vec3)>,
    pub faces: Vec<Face>,
}

struct Outside<'a> {
    scene: Scene<'a>,
    reach: f32,
}

impl Outside<'_> {
    fn is_seen_from(&self, point: Vec3, mut directions: impl Iterator<Item = Vec3>) -> bool {
        directions.any(|direction| self.scene.sees(point, point + direction * self.reach))
    }
}

fn material(solid: &Solid) -> Option<Material> {
    let table = [
        (Contents::SOLID, Material::SOLID),
        (Contents::LAVA, Material::LAVA),
        (Contents::SLIME, Material::SLIME),
        (Contents::WATER, Material::WATER),
    ];
    table.into_iter().find(|(contents, _)| solid.contents.contains(*contents)).map(|pair| pair.1)
}

/// The middle of a face, and points just within its corners and edges, all a little in front of it.
fn samples(corners: &[Vec3], normal: Vec3) -> impl Iterator<Item = Vec3> {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| from.midpoint(*to));
    let rim = corners.iter().copied().chain(edges);
    let within = rim.flat_map(move |point| [point.move_towards(middle, 2.0), point.midpoint(middle)]);
    [middle].into_iter().chain(within).map(move |point| point + normal * STAND_OFF)
}

fn trigger_faces(level: &Level) -> impl Iterator<Item = Face> {
    let pads = level.entities().pads.iter().map(|pad| (pad.volume, Material::PAD));
    let teleporters = level.entities().teleporters.iter().map(|gate| (gate.volume, Material::TELEPORTER));
    pads.chain(teleporters).flat_map(move |(volume, material)| {
        let solids = level.solids().iter().filter(move |solid| solid.model == volume.model);
        solids.flat_map(|solid| level.faces(solid)).map(move |(_, corners)| Face {
            model: 0,
            material,
            corners: corners.into_iter().map(|corner| corner + volume.origin).collect(),
        })
    })
}

impl Shape {
    /// Leaves out the sky, buried faces, and the outside of a sealed level, so that a camera above it can look in.
    pub fn of(world: &World) -> Self {
        let (level, scene) = (world.level(), world.scene());
        let (entities, outside) = (level.entities(), Outside { scene, reach: level.bounds().size().length() });
        let all_ways = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let sealed = entities.spawns.iter().any(|spawn| !outside.is_seen_from(spawn.position, all_ways()));
        let rests: Vec<_> = entities.movers.iter().map(|mover| (mover.model, mover.rest)).collect();
        let mut faces: Vec<Face> = trigger_faces(level).collect();
        for solid in level.solids().iter().filter(|it| it.model == 0 || rests.iter().any(|rest| rest.0 == it.model)) {
            let Some(material) = material(solid) else { continue };
            let cover = if material == Material::SOLID { Contents::SOLID } else { Contents::SOLID | Contents::LIQUID };
            let is_open = |point: Vec3| {
                scene.contents_among(point, cover).is_empty() && !(sealed && outside.is_seen_from(point, all_ways()))
            };
            for (side, corners) in level.faces(solid) {
                let (normal, size) = (side.plane.normal, Bounds::around(corners.iter().copied()).size());
                let shows = !side.surface.contains(Surface::NO_IMPACT) && size.max_element() >= SPECK;
                if shows && (solid.model != 0 || samples(&corners, normal).any(is_open)) {
                    faces.push(Face { model: solid.model, material, corners });
                }
            }
        }
        faces.truncate(MOST_FACES);
        Self { rests, faces }
    }

    pub(super) fn write(&self) -> Vec<u8> {
        let (mut out, mut pen) = (Vec::new(), [0; 3]);
        let mut point = |out: &mut Vec<u8>, point: Vec3| {
            let to = point.round().to_array().map(|part| part as i64);
            (0..3).for_each(|axis| out.signed(to[axis] - pen[axis]));
            pen = to;
        };
        out.whole(self.rests.len() as u64);
        for (model, rest) in &self.rests {
            out.whole((*model).into());
            point(&mut out, *rest);
        }
        out.whole(self.faces.len() as u64);
        for Face { model, material, corners } in &self.faces {
            [*model, material.0, corners.len() as u32].into_iter().for_each(|number| out.whole(number.into()));
            corners.iter().for_each(|corner| point(&mut out, *corner));
        }
        out
    }

    pub(super) fn read(mut from: Take) -> Option<Self> {
        let (mut shape, mut pen) = (Self::default(), Vec3::ZERO);
        let mut point = |from: &mut Take| {
            pen += Vec3::new(from.signed()? as f32, from.signed()? as f32, from.signed()? as f32);
            Some(pen)
        };
        for _ in 0..from.small().filter(|count| *count <= MAX_MODELS)? {
            shape.rests.push((from.small()?, point(&mut from)?));
        }
        for _ in 0..from.small().filter(|count| *count <= MOST_FACES)? {
            let (model, material) = (from.small()?, Material(from.small()?));
            let corners = (0..from.small().filter(|count| (3..=MOST_CORNERS).contains(count))?)
                .map(|_| point(&mut from))
                .collect::<Option<_>>()?;
            shape.faces.push(Face { model, material, corners });
        }
        Some(shape)
    }
}
