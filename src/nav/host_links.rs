//! The off-mesh links that a host adds to a session.

use std::sync::Arc;

use super::mesh::link::Link;
use super::mesh::travel::{Abilities, Travel};
use super::overlay::Overlay;
use crate::collision::World;
use crate::math::{Bounds, Vec3};

/// An off-mesh link that only the host knows how to cross, such as a ladder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CustomLink {
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
    pub tag: u64,
}

impl Overlay {
    /// Where a player would stand at an end of a host's link: on the nearest floor, whether or not navigation has that.
    pub(crate) fn link_end(&mut self, world: &Arc<World>, end: Vec3) -> Option<Vec3> {
        let known = self.navigation.locate(end).map(|place| place.point);
        let is_there = |place: &Vec3| place.distance(end) < self.navigation.profile.width();
        known.filter(is_there).or_else(|| self.context(world).floor_beside(&self.navigation.ground, end)).or(known)
    }

    /// As [`Self::set_link`], with its ends put on their floors. Those that navigation lacks are built.
    pub(crate) fn add_link(&mut self, world: &Arc<World>, key: u32, link: CustomLink) {
        let [from, to] = [link.from, link.to].map(|end| self.link_end(world, end).unwrap_or(end));
        for end in [from, to] {
            let ground = &self.navigation.ground;
            let is_known = ground.cell_near(ground.column_at(end.truncate()), end.z).is_some();
            if self.navigation.is_flooded && !is_known && !self.hides(end) {
                self.tiles.request_floor(&self.navigation, end);
            }
        }
        self.put_link(key, Some(CustomLink { from, to, ..link }));
    }

    /// Adds a link, or with `None` removes it. It is in use for as long as both its ends have ground.
    pub fn set_link(&mut self, key: u32, link: Option<CustomLink>) {
        let placed = |end: Vec3| self.navigation.locate(end).map_or(end, |place| place.point);
        self.put_link(key, link.map(|link| CustomLink { from: placed(link.from), to: placed(link.to), ..link }));
    }

    fn put_link(&mut self, key: u32, link: Option<CustomLink>) {
        let old = self.custom_links.remove(&key);
        let (navigation, tiles) = self.edit();
        old.into_iter().for_each(|id| navigation.remove_link(id));
        if let Some(CustomLink { from, to, seconds, tag }) = link {
            tiles.watch_round(navigation, Bounds::new(to, to));
            let ends = Link { from, edge: from, apex: from, to, ..Link::default() };
            let link = Link { travel: Travel::Custom, seconds, cost: seconds, needs: Abilities::CUSTOM, tag, ..ends };
            let id = navigation.add_link(link);
            [from, to].into_iter().for_each(|end| navigation.recheck_links(navigation.ground.tile_at(end)));
            self.custom_links.insert(key, id);
            self.pending.may_open = true;
        }
        self.commit();
    }
}
