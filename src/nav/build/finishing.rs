//! The last stage of a build or a rebuild, which needs the other links in place: switches, and items.

use std::collections::{BTreeSet, VecDeque};

use super::context::BuildContext;
use super::items::ItemLinker;
use super::validation::LinkValidator;
use super::{switch_teleporters, switches};
use crate::math::Bounds;
use crate::nav::mesh::item_site::Access;
use crate::nav::mesh::link::Link;
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::shape_index::at_any_height;
use crate::nav::navigation::Navigation;

/// Something that only a switch gives access to.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
enum Switched {
    /// By its index in the level.
    Teleporter(usize),
    Door(Edge),
    /// With the link that boards it.
    Lift(Link),
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Finishing {
    /// What the switches work has yet to be listed.
    wants_doors: bool,
    switched: VecDeque<Switched>,
    items: BTreeSet<usize>,
    validator: LinkValidator,
}

impl Finishing {
    /// Has it look at the doors, and at the items that start or rest over `zone`.
    pub fn request(&mut self, context: &BuildContext, navigation: &Navigation, zone: Bounds) {
        let zone = at_any_height(zone);
        self.wants_doors = true;
        let spots = context.entities().items.iter().zip(&navigation.items).enumerate();
        let near = spots.filter(|(_, (spot, site))| zone.contains(spot.position) || zone.contains(site.position));
        self.items.extend(near.map(|(index, _)| index));
    }

    pub fn request_doors(&mut self) {
        self.wants_doors = true;
    }

    pub fn is_done(&self) -> bool {
        !self.wants_doors && self.switched.is_empty() && self.items.is_empty()
    }

    /// Whether the next piece of work is an item, which needs to know what can reach what.
    pub fn is_at_items(&self) -> bool {
        !self.wants_doors && self.switched.is_empty()
    }

    /// Does the next piece of work and returns its cost.
    pub fn work(&mut self, context: &BuildContext, navigation: &mut Navigation) -> u32 {
        if std::mem::take(&mut self.wants_doors) {
            let teleporters = (0..context.entities().switch_teleporters.len()).map(Switched::Teleporter);
            let doors = switches::locked_portals(context, navigation).into_iter().map(Switched::Door);
            let lifts = switches::boardings_to_call(navigation).into_iter().map(Switched::Lift);
            // Twice over, since one door's switch may be behind another door.
            self.switched = teleporters.chain(doors).chain(lifts).collect::<Vec<_>>().repeat(2).into();
        } else if let Some(switched) = self.switched.pop_front() {
            let validator = &mut self.validator;
            match switched {
                Switched::Teleporter(index) => {
                    let teleporter = &context.entities().switch_teleporters[index];
                    switch_teleporters::link_switch_teleporter(context, navigation, validator, teleporter)
                }
                Switched::Door(portal) => switches::link_locked_portal(context, navigation, validator, &portal),
                Switched::Lift(boarding) => switches::link_called_lift(context, navigation, validator, &boarding),
            }
            self.validator.routes.take_found().into_iter().for_each(|link| _ = navigation.add_link(link));
        } else if let Some(index) = self.items.pop_first() {
            self.place_item(context, navigation, index);
        }
        10 + std::mem::take(&mut self.validator.work)
    }

    fn place_item(&mut self, context: &BuildContext, navigation: &mut Navigation, index: usize) {
        let old = navigation.items[index];
        if matches!(old.access, Access::Catch(_)) && navigation.item_reach(&old).is_ok() {
            return;
        } else if let Access::Catch(link) = old.access {
            navigation.remove_link(link);
        }
        let mut linker = ItemLinker { context, navigation, validator: &mut self.validator };
        let (mut site, catch) = linker.site_of(&context.entities().items[index]);
        if let Some(link) = catch {
            site.access = Access::Catch(navigation.add_link(link));
        }
        navigation.set_item(index, site);
    }
}
