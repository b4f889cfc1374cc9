//! Sections: solids and baked navigation that a host adds and removes while playing.

use std::borrow::Cow;
use std::sync::Arc;

use super::changes::{WorldChange, key};
use super::handles::Handle;
use super::log::Input;
use super::{ClassContext, Session, SessionError, SharedLevel, validate};
use crate::math::{Bounds, Vec3};
use crate::nav::{BakedSection, BuildError, MAX_NAVIGATION_BYTES, Overlay};

/// How far a session's navigation is from having caught up with its changes, over all its classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NavigationStatus {
    /// Zero once it has. Obstacles that are moving do not count.
    pub waiting_tiles: usize,
    /// About how much memory it takes.
    pub bytes: usize,
}

impl Session {
    /// Adds a section: the fixed `solids` of a level, where they are in that; navigation that was `baked`; or both.
    /// The solids block sight, shots and movement at once. Navigation follows over the next steps, loaded if it was baked
    /// and otherwise built. [`Self::remove_section`] takes it all out again.
    pub fn load_section(&mut self, solids: Option<&SharedLevel>, baked: Option<&[u8]>) -> Result<Handle, SessionError> {
        self.log(Input::LoadSection(solids.map(|it| Cow::Borrowed(it.world().level())), baked.map(Cow::Borrowed)));
        if solids.is_none() && baked.is_none() {
            return Err(SessionError::Invalid("a section needs solids, baked navigation, or both".into()));
        }
        let read = |overlay: &mut Overlay| {
            baked.map(|bytes| BakedSection::read(bytes, &overlay.navigation().profile)).transpose()
        };
        let sections: Vec<_> = self.state.overlays().map(read).collect::<Result<_, _>>()?;
        let baked_bounds = sections[0].as_ref().map(|section| section.bounds);
        let bounds = solids.map(|solids| solids.world().level().bounds()).or(baked_bounds);
        let handle = self.record(WorldChange::StreamedSection(bounds.expect("it has one or the other")))?;
        if let Some(solids) = solids {
            Arc::make_mut(&mut self.world).add_part(key(handle), solids.world().clone());
            self.classes.iter_mut().for_each(ClassContext::forget_forecasts);
        }
        for (overlay, section) in self.state.overlays().zip(sections) {
            match (section, solids) {
                (Some(section), _) => overlay.add_baked_section(&self.world, key(handle), &section),
                (None, Some(solids)) => overlay.add_section(&self.world, key(handle), solids.world().level().bounds()),
                (None, None) => {}
            }
        }
        Ok(handle)
    }

    /// Stands in for a section that had only baked navigation: its ground is built from whatever solids lie there.
    pub(super) fn load_empty_section(&mut self, bounds: Bounds) -> Result<Handle, SessionError> {
        let handle = self.record(WorldChange::StreamedSection(bounds))?;
        // Baked bounds may reach far past all solids, and each tile within them would be work.
        let solid = self.world.bounds();
        if !bounds.is_empty() && solid.overlaps(bounds) {
            let bounds = Bounds::new(solid.nearest(bounds.min), solid.nearest(bounds.max));
            self.state.overlays().for_each(|overlay| overlay.add_section(&self.world, key(handle), bounds));
        }
        Ok(handle)
    }

    pub(super) fn unload_section(&mut self, section: Handle) {
        Arc::make_mut(&mut self.world).remove_part(key(section));
        self.classes.iter_mut().for_each(ClassContext::forget_forecasts);
        self.state.overlays().for_each(|overlay| overlay.remove_section(&self.world, key(section)));
    }

    /// Saves the navigation within a box seen from above, for every class, without obstacles, areas or the host's links.
    /// For the borders to be right, the solids round the box must be loaded too.
    pub fn bake_section(&self, bounds: Bounds) -> Result<Vec<u8>, SessionError> {
        validate::check_bounds("the baked space", bounds)?;
        if self.navigation_status().waiting_tiles > 0 {
            return Err(SessionError::Invalid("navigation is still being built: step until no tile is waiting".into()));
        }
        let mut bytes = Vec::new();
        self.state.all_overlays().for_each(|overlay| overlay.bake(bounds, &mut bytes));
        Ok(bytes)
    }

    pub fn navigation_status(&self) -> NavigationStatus {
        let overlays = || self.state.all_overlays();
        NavigationStatus {
            waiting_tiles: overlays().map(Overlay::waiting_tiles).sum(),
            bytes: overlays().map(|overlay| overlay.navigation().bytes()).sum(),
        }
    }

    /// Why a tile could not be built, if one could not since this was last asked. What was there before stays.
    pub fn take_build_failure(&mut self) -> Option<BuildError> {
        let failure = self.state.overlays().filter_map(Overlay::take_failure).reduce(|first, _| first);
        failure.inspect(|_| self.window.require_keyframe())
    }

    /// No tile is added that would take one class's navigation past this size.
    pub fn limit_navigation(&mut self, bytes: usize) -> Result<(), SessionError> {
        self.log(Input::LimitNavigation(bytes));
        if bytes > MAX_NAVIGATION_BYTES {
            return Err(SessionError::Invalid(format!(
                "navigation cannot be given over {} MiB",
                MAX_NAVIGATION_BYTES >> 20
            )));
        }
        self.state.overlays().for_each(|overlay| overlay.set_memory_limit(bytes));
        Ok(())
    }

    /// Where navigation is wanted first: at the players or, before there are any, at some of the spawns.
    pub(super) fn places_in_play(&self) -> Vec<Vec3> {
        const MAX_SPAWNS: usize = 16;
        match &self.state.snapshot.players[..] {
            [] => self.world.level().entities().spawns.iter().take(MAX_SPAWNS).map(|spawn| spawn.position).collect(),
            players => players.iter().map(|player| player.body.origin).collect(),
        }
    }
}
