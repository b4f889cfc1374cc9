//! What each change to the world asks of the tile builder.

use super::context::{BLOCKING, BuildContext};
use super::sampling::WINDOW_MARGIN;
use super::stamps::{SectionExtent, Stamp};
use super::tile_builder::{TileBuilder, links_over};
use super::tile_task::TileTask;
use crate::math::{Bounds, Vec3};
use crate::nav::baked::BakedSection;
use crate::nav::mesh::link::Link;
use crate::nav::mesh::prism::Prism;
use crate::nav::mesh::shape_index::at_any_height;
use crate::nav::mesh::tile::{TILE_SIZE, TileKey, TileRange};
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;

/// Round a change, edges within this many seconds' running are probed again: as far as a jump carries.
const RELINK_SECONDS: f32 = 0.9;
/// And launchers within this many.
const RELAUNCH_SECONDS: f32 = 6.0;

impl TileBuilder {
    /// Asks for every tile of the level.
    pub fn request_all(&mut self, context: &BuildContext, navigation: &Navigation) {
        self.request_change(context, navigation, context.world.bounds(), false);
    }

    /// Asks for the floor at a place, and all that it leads to, which a flood fill did not come to.
    pub fn request_floor(&mut self, navigation: &Navigation, place: Vec3) {
        let key = navigation.ground.tile_at(place);
        self.request_sample(key, Some(Bounds::new(place, place).grown(Vec3::splat(navigation.ground.spacing))));
        self.links.request(key, key.bounds(navigation.ground.spacing));
    }

    /// Asks for doors and items alone, after a flood fill has made the rest.
    pub fn request_finishing(&mut self, context: &BuildContext, navigation: &Navigation) {
        self.finishing.request(context, navigation, Bounds::new(Vec3::MIN, Vec3::MAX));
    }

    /// Asks for what solids that have come or gone within `bounds` bear on. With `is_new`, any floor there counts,
    /// whether or not a way to it is known. [`Self::drop_links`] must be called too.
    pub fn request_change(&mut self, context: &BuildContext, navigation: &Navigation, bounds: Bounds, is_new: bool) {
        let rules = &navigation.profile.movement;
        let spacing = navigation.ground.spacing;
        let touched = bounds.touched_by(rules.hull).grown(Vec3::splat(rules.step_height));
        self.watch_round(navigation, bounds);
        let scene = context.unmoving_scene();
        for key in TileRange::under(touched.grown(Vec3::splat(WINDOW_MARGIN as f32 * spacing)), spacing).keys() {
            let has_solids = || scene.any_solid(key.bounds(spacing).grown(rules.hull.size()), BLOCKING);
            if self.has_ground(navigation, key) || self.is_waiting_for(key) || has_solids() {
                self.request_sample(key, is_new.then_some(touched));
            }
        }
        let around = touched.grown(Vec3::splat(RELINK_SECONDS * rules.run_speed));
        // What lies above may drop on to it from any height.
        self.request_links(navigation, Bounds::new(around.min, around.max.with_z(f32::MAX)));
        self.request_launchers(navigation, touched.grown(Vec3::splat(RELAUNCH_SECONDS * rules.run_speed)));
        self.finishing.request(context, navigation, around);
    }

    /// Removes the links that pass through solids which have come or gone within `bounds`, and asks for others.
    pub fn drop_links(&mut self, navigation: &mut Navigation, bounds: Bounds) {
        let rules = navigation.profile.movement;
        let touched = bounds.touched_by(rules.hull).grown(Vec3::splat(rules.step_height));
        let is_touched = |link: &Link| match link.travel {
            Travel::Custom => false,
            _ if link.has_only_ends() => link.crosses(touched),
            _ => link.bounds().overlaps(touched),
        };
        for id in links_over(navigation, touched, is_touched) {
            let link = *navigation.mesh.link(id);
            navigation.remove_link(id);
            let start = Bounds::around([link.from, link.edge]).grown(Vec3::splat(2.0 * navigation.profile.width()));
            self.request_links(navigation, start);
        }
        self.links
            .restart_over(touched.grown(Vec3::splat(RELAUNCH_SECONDS * rules.run_speed)), navigation.ground.spacing);
    }

    pub fn note_damage(&mut self, navigation: &Navigation, bounds: Bounds) {
        let reach = bounds.touched_by(navigation.profile.movement.hull);
        self.damaged.extend(TileRange::under(reach, navigation.ground.spacing).keys());
    }

    fn has_ground(&self, navigation: &Navigation, key: TileKey) -> bool {
        navigation.ground.has_tile(key) || self.unstamped.contains_key(&key)
    }

    fn request_links(&mut self, navigation: &Navigation, zone: Bounds) {
        for key in TileRange::under(zone, navigation.ground.spacing).keys() {
            if navigation.ground.has_tile(key) || self.is_waiting_for(key) {
                self.links.request(key, zone);
            }
        }
        self.request_launchers(navigation, zone);
    }

    fn request_launchers(&mut self, navigation: &Navigation, zone: Bounds) {
        for (node, _) in navigation.link_nodes().filter(|(node, _)| zone.contains(node.point)) {
            self.links.request(navigation.ground.tile_at(node.point), Bounds::new(node.point, node.point));
        }
    }

    /// Before a change that may bring ground into play, has that watched for. What was out of play has no links.
    pub fn watch_round(&mut self, navigation: &Navigation, bounds: Bounds) {
        /// As long as a region that is out of play can well be.
        const TILES: f32 = 16.0;
        let near = bounds.grown(Vec3::splat(TILES * TILE_SIZE as f32 * navigation.ground.spacing));
        navigation.tiles_under(near).for_each(|(key, _)| self.links.watch(navigation, key));
    }

    /// Sets or, with `None`, lifts a stamp.
    pub fn set_stamp(&mut self, navigation: &Navigation, key: u32, stamp: Option<(Prism, Stamp)>) {
        let old = self.stamps.shapes.remove(key).map(|shape| (shape.prism, shape.value));
        if old.is_some() {
            self.finishing.request_doors();
        }
        for (prism, stamp) in old.iter().chain(&stamp) {
            let reach = self.stamps.reach(prism, *stamp);
            let tiles = TileRange::under(reach, navigation.ground.spacing);
            self.to_restamp.extend(navigation.tiles_under(reach).map(|(key, _)| key));
            let stamped = self.unstamped.range(tiles.first..=tiles.last).map(|(key, _)| *key);
            let stamped: Vec<TileKey> = stamped.filter(|key| tiles.contains(*key)).collect();
            self.to_restamp.extend(&stamped);
            if *stamp == Stamp::Cut {
                // It may close the way that made a jump needless, or stand on a take-off point.
                let around = reach.grown(Vec3::splat(RELINK_SECONDS * navigation.profile.movement.run_speed));
                navigation.tiles_under(around).for_each(|(key, _)| self.links.postpone(key, around));
                stamped.iter().for_each(|key| self.links.postpone(*key, around));
            }
        }
        stamp.into_iter().for_each(|(prism, stamp)| self.stamps.shapes.insert(key, prism, stamp));
    }

    /// Queues a baked section's tiles, but for those that other solids, added or destroyed, have made out of date.
    pub fn load_baked(&mut self, context: &BuildContext, navigation: &Navigation, key: u32, section: &BakedSection) {
        let unbaked: Vec<Bounds> =
            self.stamps.sections.values().filter(|it| !it.is_baked).map(|it| it.bounds).collect();
        self.stamps.level = context.world.level().bounds();
        self.stamps.sections.insert(key, SectionExtent { bounds: section.bounds, is_baked: true });
        for (key, bytes) in &section.tiles {
            let tile = key.bounds(navigation.ground.spacing).grown(navigation.profile.movement.hull.size());
            self.to_build.insert(*key, TileTask::Load((*bytes).into()));
            if self.damaged.contains(key) || unbaked.iter().any(|bounds| bounds.overlaps(tile)) {
                self.request_sample(*key, Some(tile));
            }
        }
        self.request_launchers(
            navigation,
            section.bounds.grown(Vec3::splat(RELAUNCH_SECONDS * navigation.profile.movement.run_speed)),
        );
        self.finishing.request(context, navigation, section.bounds);
    }

    /// Trims the tiles that a baked section shared with another, and gives its others back to the geometry.
    pub fn unload_baked(&mut self, navigation: &Navigation, bounds: Bounds) {
        let spacing = navigation.ground.spacing;
        let others: Vec<Bounds> = self.stamps.sections.values().filter(|it| it.is_baked).map(|it| it.bounds).collect();
        let others: Vec<Bounds> = others
            .into_iter()
            .filter(|other| other.grown(TileKey::default().bounds(spacing).size()).overlaps(bounds))
            .collect();
        let is_shared = |key: TileKey| others.iter().any(|other| other.overlaps(key.bounds(spacing)));
        for key in TileRange::under(bounds, spacing).keys() {
            // Trimming would leave its mark on any other ground that is there.
            let mut others =
                self.stamps.sections_over(key).filter(|it| !it.is_baked).map(|it| it.bounds).chain([self.stamps.level]);
            let is_alone =
                !others.any(|other| other.overlaps(key.bounds(spacing)) && at_any_height(other).overlaps(bounds));
            drop(others);
            if is_shared(key) && is_alone {
                self.to_restamp.insert(key);
            } else if self.has_ground(navigation, key) || self.is_waiting_for(key) {
                self.request_sample(key, None);
                self.links.request(key, key.bounds(spacing));
            }
        }
        self.changes.lost.push(at_any_height(bounds.grown(Vec3::splat(-spacing))));
    }
}
