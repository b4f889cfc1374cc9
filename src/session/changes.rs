//! The host's changes to the world: obstacles, sections, links of its own, and destruction.

use super::handles::Handle;
use super::log::Input;
use super::{Session, SessionError, validate};
use crate::math::Bounds;
use crate::nav::CustomLink;

/// Obstacles, sections and links together.
pub const MAX_CHANGES: usize = 4096;
const LONGEST_LINK_SECONDS: f32 = 600.0;

#[derive(Clone, Copy, PartialEq)]
pub enum WorldChange {
    Obstacle,
    Section(Bounds),
    Link,
}

fn key(handle: Handle) -> u32 {
    handle.index() as u32
}

impl Session {
    fn record(&mut self, change: WorldChange) -> Result<Handle, SessionError> {
        self.state
            .changes
            .insert(&mut self.generations, change)
            .ok_or(SessionError::Full("obstacles, sections and links"))
    }

    fn expect(&self, handle: Handle, change: WorldChange, name: &'static str) -> Result<(), SessionError> {
        self.state.changes.get(handle).filter(|held| **held == change).map(drop).ok_or(SessionError::StaleHandle(name))
    }

    /// A box that paths keep the whole player out of.
    pub fn add_obstacle(&mut self, bounds: Bounds) -> Result<Handle, SessionError> {
        self.log(Input::AddObstacle(bounds));
        validate::check_bounds("the obstacle", bounds)?;
        let handle = self.record(WorldChange::Obstacle)?;
        self.state.overlays().for_each(|overlay| overlay.set_barrier(key(handle), Some(bounds)));
        Ok(handle)
    }

    pub fn move_obstacle(&mut self, obstacle: Handle, bounds: Bounds) -> Result<(), SessionError> {
        self.log(Input::MoveObstacle(obstacle, bounds));
        self.expect(obstacle, WorldChange::Obstacle, "obstacle")?;
        validate::check_bounds("the obstacle", bounds)?;
        self.state.overlays().for_each(|overlay| overlay.set_barrier(key(obstacle), Some(bounds)));
        Ok(())
    }

    pub fn remove_obstacle(&mut self, obstacle: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveObstacle(obstacle));
        self.expect(obstacle, WorldChange::Obstacle, "obstacle")?;
        self.state.overlays().for_each(|overlay| overlay.set_barrier(key(obstacle), None));
        self.state.changes.remove(obstacle);
        Ok(())
    }

    /// Names a part of the level that the host streams in and out. It starts loaded.
    pub fn add_section(&mut self, bounds: Bounds) -> Result<Handle, SessionError> {
        self.log(Input::AddSection(bounds));
        validate::check_bounds("the section", bounds)?;
        self.record(WorldChange::Section(bounds))
    }

    /// No path enters a section while it is unloaded.
    pub fn set_section_loaded(&mut self, section: Handle, loaded: bool) -> Result<(), SessionError> {
        self.log(Input::SetSectionLoaded(section, loaded));
        let Some(&WorldChange::Section(bounds)) = self.state.changes.get(section) else {
            return Err(SessionError::StaleHandle("section"));
        };
        self.state.overlays().for_each(|overlay| overlay.set_barrier(key(section), (!loaded).then_some(bounds)));
        Ok(())
    }

    /// Forgets a section, whose ground is then always loaded.
    pub fn remove_section(&mut self, section: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveSection(section));
        self.set_section_loaded(section, true)?;
        self.state.changes.remove(section);
        Ok(())
    }

    /// A one-way link of any length.
    pub fn add_link(&mut self, link: CustomLink) -> Result<Handle, SessionError> {
        self.log(Input::AddLink(link));
        validate::check_point("the link's start", link.from)?;
        validate::check_point("the link's end", link.to)?;
        validate::check_amount("the link's seconds", link.seconds, LONGEST_LINK_SECONDS)?;
        let navigation = self.state.overlay.navigation();
        if let Some(end) = [link.from, link.to].into_iter().find(|end| navigation.locate(*end).is_none()) {
            return Err(SessionError::Invalid(format!(
                "the link's end {end} is not near any ground that navigation knows"
            )));
        }
        let handle = self.record(WorldChange::Link)?;
        self.state.overlays().for_each(|overlay| overlay.set_link(key(handle), Some(link)));
        Ok(handle)
    }

    pub fn remove_link(&mut self, link: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveLink(link));
        self.expect(link, WorldChange::Link, "link")?;
        self.state.overlays().for_each(|overlay| overlay.set_link(key(link), None));
        self.state.changes.remove(link);
        Ok(())
    }

    /// The tag of the link that a bot is waiting to take, or is on. Moving it along is the host's work.
    pub fn link_taken_by(&self, bot: Handle) -> Result<Option<u64>, SessionError> {
        Ok(self.bot(bot)?.custom_link())
    }

    /// Destroys solids by the numbers that the level's builder gave them. Navigation is rebuilt over the next steps.
    pub fn destroy_solids(&mut self, solids: std::ops::Range<u32>) -> Result<(), SessionError> {
        self.log(Input::DestroySolids(solids.clone()));
        let count = self.world.level().solid_count();
        if solids.end > count {
            return Err(SessionError::Invalid(format!("solids {solids:?} are not all among the level's {count}")));
        }
        solids.for_each(|solid| self.state.overlays().for_each(|overlay| overlay.destroy(&self.world, solid)));
        Ok(())
    }

    /// Destroys every fixed solid that lies wholly within `bounds`, and says how many there are.
    pub fn destroy_within(&mut self, bounds: Bounds) -> Result<usize, SessionError> {
        self.log(Input::DestroyWithin(bounds));
        validate::check_bounds("the destroyed space", bounds)?;
        Ok(self
            .world
            .solids_within(bounds)
            .inspect(|(solid, _)| self.state.overlays().for_each(|overlay| overlay.destroy(&self.world, *solid)))
            .count())
    }
}
