//! Enough of a level to draw it: the faces that a player could see, rounded to whole units and delta-encoded.

use super::varint::{ByteReader, WriteVarint};
use crate::level::{MAX_MODELS, MAX_SOLIDS, ModelId};
use crate::math::Vec3;

/// Enough for both sides of every triangle of the largest mesh. Any more are not drawn.
pub const MAX_FACES: usize = 2 * MAX_SOLIDS;
const MAX_FACE_CORNERS: usize = 1 << 16;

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

/// One convex polygon of a level's geometry.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelFace {
    /// 0 for the static level. A mover's faces are relative to its own origin.
    pub model: ModelId,
    pub material: Material,
    /// Convex, and anticlockwise when seen from the front.
    pub corners: Vec<Vec3>,
}

impl LevelFace {
    /// Along the normal, and twice as long as the face's area.
    pub fn area_vector(&self) -> Vec3 {
        self.corners.windows(2).map(|pair| (pair[0] - self.corners[0]).cross(pair[1] - self.corners[0])).sum()
    }
}

/// The geometry that a replay stores, so that it can be viewed without the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelGeometry {
    /// Where each mover's origin lies while a frame does not list it.
    pub rests: Vec<(ModelId, Vec3)>,
    pub faces: Vec<LevelFace>,
    /// For each face, the number of its solid, by which a movie says what is destroyed. Empty in files of release 1.0.
    pub solids: Vec<u32>,
}

impl LevelGeometry {
    pub(crate) fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let mut previous = [0; 3];
        let mut point = |out: &mut Vec<u8>, point: Vec3| {
            let to = point.round().to_array().map(|part| part as i64);
            (0..3).for_each(|axis| out.write_signed(to[axis] - previous[axis]));
            previous = to;
        };
        out.write_varint(self.rests.len() as u64);
        for (model, rest) in &self.rests {
            out.write_varint((*model).into());
            point(&mut out, *rest);
        }
        out.write_varint(self.faces.len() as u64);
        for LevelFace { model, material, corners } in &self.faces {
            [*model, material.0, corners.len() as u32].into_iter().for_each(|number| out.write_varint(number.into()));
            corners.iter().for_each(|corner| point(&mut out, *corner));
        }
        let mut last = 0;
        for solid in self.solids.iter().map(|solid| i64::from(*solid)) {
            out.write_signed(solid - std::mem::replace(&mut last, solid));
        }
        out
    }

    pub(crate) fn read(mut from: ByteReader) -> Option<Self> {
        let mut geometry = Self::default();
        let mut previous = Vec3::ZERO;
        let mut point = |from: &mut ByteReader| {
            previous += Vec3::new(from.read_signed()? as f32, from.read_signed()? as f32, from.read_signed()? as f32);
            Some(previous)
        };
        for _ in 0..from.read_as().filter(|count| *count <= MAX_MODELS)? {
            geometry.rests.push((from.read_as()?, point(&mut from)?));
        }
        for _ in 0..from.read_as().filter(|count| *count <= MAX_FACES)? {
            let model = from.read_as()?;
            let material = Material(from.read_as()?);
            let corners = (0..from.read_as().filter(|count| (3..=MAX_FACE_CORNERS).contains(count))?)
                .map(|_| point(&mut from))
                .collect::<Option<_>>()?;
            geometry.faces.push(LevelFace { model, material, corners });
        }
        let mut solid = 0u32;
        for step in geometry.faces.iter().map_while(|_| from.read_signed()) {
            solid = solid.wrapping_add(step as u32);
            geometry.solids.push(solid);
        }
        Some(geometry)
    }
}
