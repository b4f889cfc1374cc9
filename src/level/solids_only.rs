//! A level's solids without its entities, as a saved game stores a section.

use super::{Level, LevelError, MAX_MODELS, Side, Solid, TriangleMesh};
use crate::math::Bounds;

/// Every later release must read it by the names of these fields, and of the fields within them.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct LevelSolids {
    solids: Vec<Solid>,
    sides: Vec<Side>,
    meshes: Vec<TriangleMesh>,
}

impl LevelSolids {
    pub fn of(level: &Level) -> Self {
        Self { solids: level.solids.clone(), sides: level.sides.clone(), meshes: level.meshes.clone() }
    }

    pub fn into_level(self) -> Result<Level, LevelError> {
        let Self { solids, sides, meshes } = self;
        let last_model = solids.iter().map(|solid| solid.model as usize).max().unwrap_or(0);
        super::builder::within_limit(last_model, MAX_MODELS, "models")?;
        let mut level = Level { models: vec![Bounds::EMPTY; last_model + 1], solids, sides, meshes, ..Level::empty() };
        level.models[0] = super::validate::check_meshes(&level)?;
        for solid in &level.solids {
            level.models[solid.model as usize] = level.models[solid.model as usize].union(solid.bounds);
        }
        level.checked()
    }
}
