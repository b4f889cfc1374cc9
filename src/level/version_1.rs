//! A level as version 1 serialised it, for reading that version's exact logs.

use super::{
    Entities, Hazard, ItemSpot, Level, Mover, Pad, Partition, Side, Solid, Spawn, Switch, Teleporter, Visibility,
};
use crate::math::Bounds;

/// It has no meshes: each triangle is among the solids, with its planes.
#[derive(serde::Deserialize)]
pub(crate) struct LevelV1 {
    solids: Vec<Solid>,
    sides: Vec<Side>,
    models: Vec<Bounds>,
    partition: Partition,
    visibility: Visibility,
    entities: EntitiesV1,
    gravity: Option<f32>,
    fingerprint: u64,
}

#[derive(serde::Deserialize)]
struct EntitiesV1 {
    spawns: Vec<Spawn>,
    items: Vec<ItemSpot>,
    pads: Vec<Pad>,
    teleporters: Vec<Teleporter>,
    hazards: Vec<Hazard>,
    movers: Vec<Mover>,
    switches: Vec<Switch>,
}

impl From<LevelV1> for Level {
    fn from(old: LevelV1) -> Self {
        let LevelV1 { solids, sides, models, partition, visibility, entities, gravity, fingerprint } = old;
        let EntitiesV1 { spawns, items, pads, teleporters, hazards, movers, switches } = entities;
        let entities = Entities { spawns, items, pads, teleporters, hazards, movers, switches, ..Entities::default() };
        Self { solids, sides, models, partition, visibility, entities, gravity, fingerprint, ..Self::empty() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Contents, LevelBuilder};
    use crate::math::Vec3;

    #[test]
    fn a_level_of_version_1_ends_before_the_meshes() {
        let mut builder = LevelBuilder::new();
        builder.add_box(Bounds::new(Vec3::ZERO, Vec3::ONE), Contents::SOLID).unwrap();
        builder.add_mesh(&Vec3::AXES, &[[0, 1, 2]], Contents::SOLID).unwrap();
        let level = builder.build().unwrap();
        let sides: Vec<Side> = level.solids().iter().flat_map(|solid| level.sides(solid)).copied().collect();
        let Level { models, partition, visibility, entities, gravity, .. } = &level;
        let Entities { spawns, items, pads, teleporters, hazards, movers, switches, .. } = entities;
        let entities = (spawns, items, pads, teleporters, hazards, movers, switches);
        let stored = (level.solids(), sides, models, partition, visibility, entities, gravity, 1u64);
        let bytes = postcard::to_allocvec(&(stored, "next")).unwrap();

        let (old, next) = postcard::from_bytes::<(LevelV1, &str)>(&bytes).unwrap();
        assert_eq!(next, "next");
        assert_eq!(Level::from(old).checked().unwrap().brushes(), level.solids());
    }
}
