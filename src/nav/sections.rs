//! The parts of a world that a host streams in and out of a session's navigation.

use std::sync::Arc;

use super::baked::{self, BakedSection};
use super::build::stamps::SectionExtent;
use super::mesh::tile::TileRange;
use super::overlay::Overlay;
use crate::collision::World;
use crate::math::Bounds;

impl Overlay {
    /// Takes in solids that `world` has just gained within `bounds`.
    pub(crate) fn add_section(&mut self, world: &Arc<World>, key: u32, bounds: Bounds) {
        self.note_streaming(bounds);
        self.tiles.stamps.sections.insert(key, SectionExtent { bounds, is_baked: false });
        self.change_solids(world, bounds, true);
    }

    /// Takes in a section whose navigation is baked. `world` has its solids, if the host gave them.
    pub(crate) fn add_baked_section(&mut self, world: &Arc<World>, key: u32, section: &BakedSection) {
        self.note_streaming(section.bounds);
        let context = self.context(world);
        self.tiles.load_baked(&context, &self.navigation, key, section);
        self.pending.may_open = true;
    }

    /// A section that is wider than a tile or two is a part of the world, and not rubble in it.
    fn note_streaming(&mut self, bounds: Bounds) {
        const RUBBLE_TILES: usize = 9;
        if !self.navigation.is_streamed
            && TileRange::under(bounds, self.navigation.ground.spacing).count() > RUBBLE_TILES
        {
            self.edit().0.is_streamed = true;
        }
    }

    /// `world` has already lost its solids.
    pub(crate) fn remove_section(&mut self, world: &Arc<World>, key: u32) {
        match self.tiles.stamps.sections.remove(&key) {
            Some(SectionExtent { bounds, is_baked: true }) => self.tiles.unload_baked(&self.navigation, bounds),
            Some(SectionExtent { bounds, .. }) => self.change_solids(world, bounds, false),
            None => {}
        }
        self.context.take_if(|context| !Arc::ptr_eq(&context.world, world));
    }

    /// Appends the navigation under `bounds` to a baked section's bytes, obstacles and marked areas aside.
    pub(crate) fn bake(&self, bounds: Bounds, bytes: &mut Vec<u8>) {
        baked::append_section(bytes, &self.navigation.profile, bounds, self.tiles.bake(&self.navigation, bounds));
    }
}
