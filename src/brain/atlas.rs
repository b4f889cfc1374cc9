//! What every player may know: the rules, the map and the time.

use crate::collision::{MoverPose, Scene, World};
use crate::level::Level;
use crate::math::{Millis, Vec3, millis, seconds};
use crate::nav::{Ground, ItemSite, Navigation, Overlay};
use crate::rules::{ItemKind, MovementRules, Rules};

/// The part that is fixed for a session.
pub struct Knowledge {
    pub rules: Rules,
    /// The level's items that this mode has and these rules know.
    pub spots: Vec<Spot>,
    /// The level's movers that this mode has, at rest.
    pub movers: Vec<MoverPose>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Among the level's items.
    pub index: usize,
    pub kind: ItemKind,
    pub respawn_ms: Millis,
}

impl Knowledge {
    pub fn new(level: &Level, rules: Rules) -> Self {
        let items = level.entities().items.iter().enumerate().filter(|(_, item)| item.modes.include(&rules.mode));
        let spots = items.filter_map(|(index, item)| {
            let kind = rules.item_named(&item.class)?;
            Some(Spot { index, kind, respawn_ms: item.respawn_seconds.map_or(rules.item(kind)?.respawn_ms, millis) })
        });
        let movers = level.entities().movers.iter().filter(|mover| mover.modes.include(&rules.mode));
        let movers =
            movers.map(|mover| MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO }).collect();
        Self { spots: spots.collect(), movers, rules }
    }
}

#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    pub world: &'a World,
    pub knowledge: &'a Knowledge,
    pub overlay: &'a Overlay,
    pub navigation: &'a Navigation,
    pub now: Millis,
    /// How long the next frame is expected to be.
    pub frame_ms: Millis,
}

impl<'a> Atlas<'a> {
    pub fn new(
        world: &'a World,
        knowledge: &'a Knowledge,
        overlay: &'a Overlay,
        now: Millis,
        frame_ms: Millis,
    ) -> Self {
        Self { world, knowledge, overlay, navigation: overlay.navigation(), now, frame_ms }
    }

    pub fn rules(&self) -> &'a Rules {
        &self.knowledge.rules
    }

    pub fn movement(&self) -> &'a MovementRules {
        &self.knowledge.rules.movement
    }

    pub fn ground(&self) -> &'a Ground {
        &self.navigation.ground
    }

    /// The player's width, in units.
    pub fn width(&self) -> f32 {
        self.navigation.profile.width()
    }

    pub fn frame_seconds(&self) -> f32 {
        seconds(self.frame_ms)
    }

    pub fn site(&self, spot: usize) -> &'a ItemSite {
        &self.navigation.items[self.knowledge.spots[spot].index]
    }

    /// The level with these movers in it.
    pub fn scene(&self, movers: &'a [MoverPose]) -> Scene<'a> {
        Scene { movers, removed: self.overlay.removed_solids(), ..self.world.scene() }
    }
}
