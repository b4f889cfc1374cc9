//! A level as version 1 serialised it, for reading that version's exact logs.

use super::{Entities, Level, Partition, Side, Solid, Visibility};
use crate::math::Bounds;

/// It has no meshes: each triangle is among the solids, with its planes.
#[derive(serde::Deserialize)]
pub(crate) struct LevelV1 {
    solids: Vec<Solid>,
    sides: Vec<Side>,
    models: Vec<Bounds>,
    partition: Partition,
    visibility: Visibility,
    entities: Entities,
    gravity: Option<f32>,
    fingerprint: u64,
}

impl From<LevelV1> for Level {
    fn from(old: LevelV1) -> Self {
        let LevelV1 { solids, sides, models, partition, visibility, entities, gravity, fingerprint } = old;
        Self { solids, sides, models, partition, visibility, entities, gravity, fingerprint, ..Self::empty() }
    }
}
