//! The host's changes to the world: obstacles, areas, links of its own, and destruction.

use super::handles::Handle;
use super::log::Input;
use super::{Session, SessionError, validate};
use crate::math::{Bounds, Vec3};
use crate::nav::{AREA_KINDS, CustomLink};

/// Obstacles, areas, sections and links together.
pub const MAX_CHANGES: usize = 1 << 16;
/// The most points that describe an obstacle or an area.
pub const MAX_SHAPE_POINTS: usize = 256;
const LONGEST_LINK_SECONDS: f32 = 600.0;

/// As the host gave it. Saved games store it by these names.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorldChange {
    BoxObstacle(Bounds),
    ShapedObstacle(Vec<Vec3>),
    Area {
        points: Vec<Vec3>,
        kind: u8,
    },
    /// A box of the level, which paths can be kept out of.
    BoxSection {
        bounds: Bounds,
        is_loaded: bool,
    },
    /// One with solids or navigation of its own. The session's world has the solids.
    StreamedSection(Bounds),
    Link(CustomLink),
}

pub(super) fn key(handle: Handle) -> u32 {
    handle.index() as u32
}

fn check_shape(what: &str, points: &[Vec3]) -> Result<(), SessionError> {
    if !(1..=MAX_SHAPE_POINTS).contains(&points.len()) {
        return Err(SessionError::Invalid(format!(
            "{what} has {} points, and needs 1 to {MAX_SHAPE_POINTS}",
            points.len()
        )));
    }
    points.iter().try_for_each(|point| validate::check_point(what, *point))
}

pub(super) fn check_link(link: &CustomLink) -> Result<(), SessionError> {
    validate::check_point("the link's start", link.from)?;
    validate::check_point("the link's end", link.to)?;
    validate::check_amount("the link's seconds", link.seconds, LONGEST_LINK_SECONDS)
}

impl Session {
    pub(super) fn record(&mut self, change: WorldChange) -> Result<Handle, SessionError> {
        self.state
            .changes
            .insert(&mut self.generations, change)
            .ok_or(SessionError::Full("obstacles, areas, sections and links"))
    }

    fn obstacle(&mut self, handle: Handle) -> Result<&mut WorldChange, SessionError> {
        match self.state.changes.get_mut(handle) {
            Some(held @ (WorldChange::BoxObstacle(_) | WorldChange::ShapedObstacle(_))) => Ok(held),
            _ => Err(SessionError::StaleHandle("obstacle")),
        }
    }

    /// A box that paths keep the whole player out of.
    pub fn add_obstacle(&mut self, bounds: Bounds) -> Result<Handle, SessionError> {
        self.log(Input::AddObstacle(bounds));
        validate::check_bounds("the obstacle", bounds)?;
        let handle = self.record(WorldChange::BoxObstacle(bounds))?;
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_box(key(handle), Some(bounds)));
        Ok(handle)
    }

    pub fn move_obstacle(&mut self, obstacle: Handle, bounds: Bounds) -> Result<(), SessionError> {
        self.log(Input::MoveObstacle(obstacle, bounds));
        let held = self.obstacle(obstacle)?;
        validate::check_bounds("the obstacle", bounds)?;
        *held = WorldChange::BoxObstacle(bounds);
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_box(key(obstacle), Some(bounds)));
        Ok(())
    }

    /// An obstacle that is the points' outline seen from above, from the lowest of them to the highest.
    pub fn add_shaped_obstacle(&mut self, points: &[Vec3]) -> Result<Handle, SessionError> {
        self.log(Input::AddShapedObstacle(points.into()));
        check_shape("the obstacle", points)?;
        let handle = self.record(WorldChange::ShapedObstacle(points.into()))?;
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_points(key(handle), points));
        Ok(handle)
    }

    pub fn reshape_obstacle(&mut self, obstacle: Handle, points: &[Vec3]) -> Result<(), SessionError> {
        self.log(Input::ReshapeObstacle(obstacle, points.into()));
        let held = self.obstacle(obstacle)?;
        check_shape("the obstacle", points)?;
        match held {
            WorldChange::ShapedObstacle(kept) => points.clone_into(kept),
            _ => *held = WorldChange::ShapedObstacle(points.into()),
        }
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_points(key(obstacle), points));
        Ok(())
    }

    /// An opaque obstacle also stops sight and shots.
    pub fn set_obstacle_opaque(&mut self, obstacle: Handle, is_opaque: bool) -> Result<(), SessionError> {
        self.log(Input::SetOpaque(obstacle, is_opaque));
        self.obstacle(obstacle)?;
        self.state.overlays().for_each(|overlay| overlay.set_opaque(key(obstacle), is_opaque));
        Ok(())
    }

    pub fn remove_obstacle(&mut self, obstacle: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveObstacle(obstacle));
        self.obstacle(obstacle)?;
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_box(key(obstacle), None));
        self.state.changes.remove(obstacle);
        Ok(())
    }

    /// Marks the floor in a shape like an obstacle's, or within a step of it, as a kind of ground other than 0. Where
    /// areas overlap, the highest kind holds.
    pub fn add_area(&mut self, points: &[Vec3], kind: u8) -> Result<Handle, SessionError> {
        self.log(Input::AddArea(points.into(), kind));
        check_shape("the area", points)?;
        if !(1..AREA_KINDS).contains(&kind.into()) {
            return Err(SessionError::Invalid(format!("an area's kind is from 1 to {}, not {kind}", AREA_KINDS - 1)));
        }
        let handle = self.record(WorldChange::Area { points: points.into(), kind })?;
        self.state.overlays().for_each(|overlay| overlay.set_area(key(handle), Some((points, kind))));
        Ok(handle)
    }

    pub fn remove_area(&mut self, area: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveArea(area));
        let Some(WorldChange::Area { .. }) = self.state.changes.get(area) else {
            return Err(SessionError::StaleHandle("area"));
        };
        self.state.overlays().for_each(|overlay| overlay.set_area(key(area), None));
        self.state.changes.remove(area);
        Ok(())
    }

    /// Names a box of the level that paths can be kept out of. It starts loaded. To free memory as well, see
    /// [`Self::load_section`].
    pub fn add_section(&mut self, bounds: Bounds) -> Result<Handle, SessionError> {
        self.log(Input::AddSection(bounds));
        validate::check_bounds("the section", bounds)?;
        self.record(WorldChange::BoxSection { bounds, is_loaded: true })
    }

    /// No path enters a section while it is unloaded.
    pub fn set_section_loaded(&mut self, section: Handle, loaded: bool) -> Result<(), SessionError> {
        self.log(Input::SetSectionLoaded(section, loaded));
        let Some(&mut WorldChange::BoxSection { bounds, ref mut is_loaded }) = self.state.changes.get_mut(section)
        else {
            return Err(SessionError::StaleHandle("section"));
        };
        *is_loaded = loaded;
        self.state.overlays().for_each(|overlay| overlay.set_obstacle_box(key(section), (!loaded).then_some(bounds)));
        Ok(())
    }

    /// Takes out a section that has solids or navigation of its own; or forgets a box, whose ground is then always loaded.
    pub fn remove_section(&mut self, section: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveSection(section));
        match self.state.changes.get(section) {
            Some(WorldChange::StreamedSection(_)) => self.unload_section(section),
            _ => self.set_section_loaded(section, true)?,
        }
        self.state.changes.remove(section);
        Ok(())
    }

    /// A one-way link of any length.
    pub fn add_link(&mut self, link: CustomLink) -> Result<Handle, SessionError> {
        self.log(Input::AddLink(link));
        check_link(&link)?;
        let overlay = &mut self.state.overlay;
        let [from, to] = [("start", link.from), ("end", link.to)].map(|(name, end)| {
            let floor = overlay.link_end(&self.world, end).or(overlay.hides(end).then_some(end));
            floor.ok_or_else(|| {
                SessionError::Invalid(format!("the link's {name} is not near any ground that a player can stand on"))
            })
        });
        let width = overlay.navigation().profile.width();
        if from?.distance(to?) < width && link.from.distance(link.to) > 2.0 * width {
            return Err(SessionError::Invalid(
                "both ends of the link come down on the same spot: one is in mid-air, with no floor beside it".into(),
            ));
        }
        self.place_link(link)
    }

    /// Whether or not its ends have ground now.
    pub(super) fn place_link(&mut self, link: CustomLink) -> Result<Handle, SessionError> {
        let handle = self.record(WorldChange::Link(link))?;
        self.state.overlays().for_each(|overlay| overlay.add_link(&self.world, key(handle), link));
        Ok(handle)
    }

    pub fn remove_link(&mut self, link: Handle) -> Result<(), SessionError> {
        self.log(Input::RemoveLink(link));
        let Some(WorldChange::Link(_)) = self.state.changes.get(link) else {
            return Err(SessionError::StaleHandle("link"));
        };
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
