//! Changes a navigation in place, a tile or a link at a time. Everything that is not replaced keeps its id.

use std::sync::Arc;

use super::mesh::area::Area;
use super::mesh::borders;
use super::mesh::cell::{CellId, NEIGHBOURS, NONE};
use super::mesh::item_site::{Access, Obstruction};
use super::mesh::link::{Link, LinkId, SurfaceKind};
use super::mesh::navmesh::{Edge, LinkState};
use super::mesh::point::{NavPoint, PolygonId};
use super::mesh::tile::{TileKey, TileRange};
use super::mesh::tile_mesh::{TileMesh, TilePolygons};
use super::mesh::travel::Travel;
use super::navigation::Navigation;
use super::routing::regions::Reachability;
use crate::math::{Bounds, Vec3};

impl Navigation {
    /// Puts a tile in place of the one that was there, and joins it to its neighbours.
    pub(super) fn set_tile(&mut self, TileMesh { mut ground, polygons }: TileMesh) {
        let key = ground.key();
        self.remove_tile(key);
        self.add_polygons(key, polygons, |navigation, ids| {
            ground.relabel(|local| ids[local as usize]);
            Arc::make_mut(&mut navigation.ground).set_tile(ground);
        });
    }

    /// Gives a tile of the lattice its polygons. `labels` pairs each of its cells with one of those.
    pub(super) fn set_lattice_tile(&mut self, key: TileKey, polygons: TilePolygons, labels: &[(CellId, PolygonId)]) {
        self.add_polygons(key, polygons, |navigation, ids| {
            let cells = &mut Arc::make_mut(&mut navigation.ground).cells;
            labels.iter().for_each(|(cell, local)| cells[*cell as usize].polygon = ids[*local as usize]);
        });
    }

    fn add_polygons(&mut self, key: TileKey, tile: TilePolygons, label: impl FnOnce(&mut Self, &[PolygonId])) {
        let add = |polygon| self.mesh.add_polygon(polygon, self.edits.vacant_polygons.pop());
        let ids: Vec<PolygonId> = tile.polygons.into_iter().map(add).collect();
        label(self, &ids);
        let global = |portal: &Edge| Edge { from: ids[portal.from as usize], to: ids[portal.to as usize], ..*portal };
        let mut portals: Vec<Edge> = tile.portals.iter().map(global).collect();
        for side in NEIGHBOURS {
            if self.tiles.get(&key.moved(side)).is_some_and(|next| !next.polygons.is_empty()) {
                let lower = key.min(key.moved(side));
                borders::join_tiles(&self.ground, lower, (side.0.abs(), side.1.abs()), |portal| portals.push(portal));
            }
        }
        // Routes enter a locked door only by way of its switch.
        let is_locked = |id: PolygonId| self.mesh.polygon(id).area.contains(Area::LOCKED);
        portals.retain(|portal| is_locked(portal.from) || !is_locked(portal.to));
        portals.sort_by_key(|portal| portal.from);
        for added in portals.chunk_by(|a, b| a.from == b.from) {
            self.change_exits(added[0].from, |exits| {
                let at = exits.partition_point(|edge| edge.link.is_none());
                exits.splice(at..at, added.iter().copied());
            });
        }
        self.edits.touched.extend(&ids);
        self.edits.tiles.push(key);
        self.tiles.entry(key).or_default().polygons = ids;
    }

    pub(super) fn remove_tile(&mut self, key: TileKey) {
        if !self.ground.has_tile(key) {
            return;
        }
        Arc::make_mut(&mut self.ground).remove_tile(key);
        let ids = self.tiles.get_mut(&key).map(|tile| std::mem::take(&mut tile.polygons)).unwrap_or_default();
        for &id in &ids {
            self.change_exits(id, Vec::clear);
            let polygon = &mut self.mesh.polygons[id as usize];
            polygon.cells = 0;
            polygon.outline = Vec::new();
        }
        for &id in &ids {
            while let Some(source) = self.mesh.entering(id).first().map(|edge| self.mesh.edge(*edge).from) {
                self.change_exits(source, |exits| exits.retain(|edge| edge.to != id));
            }
        }
        self.edits.removed_polygons.extend(ids);
        self.edits.tiles.push(key);
        self.forget_if_empty(key);
    }

    fn forget_if_empty(&mut self, key: TileKey) {
        if self.tiles.get(&key).is_some_and(|tile| tile.polygons.is_empty() && tile.links.is_empty()) {
            self.tiles.remove(&key);
        }
    }

    /// Every change to the graph goes through here, which keeps the links' states true.
    fn change_exits(&mut self, polygon: PolygonId, change: impl FnOnce(&mut Vec<Edge>)) {
        let mut exits = self.mesh.exits(polygon).to_vec();
        let states = &mut self.mesh.link_states;
        let mut mark = |exits: &[Edge], state| {
            exits.iter().filter_map(|edge| edge.link).for_each(|id| states[id as usize] = state)
        };
        mark(&exits, LinkState::Detached);
        change(&mut exits);
        mark(&exits, LinkState::Attached);
        self.mesh.set_exits(polygon, &exits);
        self.edits.touched.push(polygon);
    }

    /// Adds a link, which is in use for as long as both its ends have ground.
    pub(super) fn add_link(&mut self, link: Link) -> LinkId {
        let id = self.edits.vacant_links.pop().unwrap_or_else(|| {
            self.mesh.links.push(link);
            self.mesh.link_states.push(LinkState::Vacant);
            self.mesh.links.len() as LinkId - 1
        });
        self.mesh.links[id as usize] = link;
        self.mesh.link_states[id as usize] = LinkState::Detached;
        self.index_link(id);
        self.attach(id);
        id
    }

    pub(super) fn remove_link(&mut self, id: LinkId) {
        self.detach(id);
        self.mesh.link_states[id as usize] = LinkState::Vacant;
        self.shortcuts.retain(|other| *other != id);
        self.trick_jumps.retain(|other| other.link != id);
        for key in self.tiles_of_link(self.mesh.link(id)) {
            self.tiles.entry(key).and_modify(|tile| tile.links.retain(|other| *other != id));
            self.forget_if_empty(key);
        }
        for item in self.items.iter_mut().filter(|item| item.access == Access::Catch(id)) {
            item.access = Access::Blocked(Obstruction::OutOfReach);
        }
        self.edits.removed_links.push(id);
    }

    pub(super) fn detach(&mut self, id: LinkId) {
        if self.mesh.is_attached(id) {
            self.change_exits(self.mesh.link(id).from_polygon, |exits| exits.retain(|edge| edge.link != Some(id)));
        }
    }

    /// The link with the polygons that are now at its ends. A host's link is not simulated, so its ends may shift, but not to
    /// another storey.
    pub(super) fn placed(&self, link: &Link) -> Option<Link> {
        let end = |point: Vec3, footing: SurfaceKind| match link.travel {
            Travel::Custom => {
                self.locate(point).filter(|place| (place.point.z - point.z).abs() < self.profile.movement.hull.size().z)
            }
            _ => self.polygon_at(point, footing).map(|polygon| NavPoint { polygon, point }),
        };
        let from_polygon = end(link.from, link.leaves)?.polygon;
        let to_polygon = end(link.to, link.reaches)?.polygon;
        Some(Link { from_polygon, to_polygon, ..*link })
    }

    fn attach(&mut self, id: LinkId) {
        if let Some(link) = self.placed(self.mesh.link(id)).filter(|_| !self.mesh.is_attached(id)) {
            self.mesh.links[id as usize] = link;
            self.change_exits(link.from_polygon, |exits| exits.push(Edge::of_link(id, &link)));
        }
    }

    /// Has the next commit look at the links over a tile again.
    pub(super) fn recheck_links(&mut self, key: TileKey) {
        self.edits.tiles.push(key);
    }

    /// Brings links, items, starts and the hierarchy up to date with the changes so far. Queries need that done. Appends
    /// the polygons that are new, gone or have other edges to `touched`, and returns the work done.
    pub(super) fn commit(&mut self, is_blocked: impl Fn(&Link) -> bool, touched: &mut Vec<PolygonId>) -> usize {
        let mut tiles = std::mem::take(&mut self.edits.tiles);
        tiles.sort_unstable();
        tiles.dedup();
        let mut links: Vec<LinkId> =
            tiles.iter().filter_map(|key| self.tiles.get(key)).flat_map(|tile| &tile.links).copied().collect();
        links.sort_unstable();
        links.dedup();
        for &id in &links {
            if is_blocked(self.mesh.link(id)) { self.detach(id) } else { self.attach(id) }
        }
        let mut polygons = std::mem::take(&mut self.edits.touched);
        if polygons.is_empty() {
            return links.len();
        }
        polygons.sort_unstable();
        polygons.dedup();
        self.table = Arc::default();
        let is_changed = |point: Vec3, reach: f32| {
            let near = TileRange::under(Bounds::new(point, point).grown(Vec3::splat(reach)), self.ground.spacing);
            near.keys().any(|key| tiles.binary_search(&key).is_ok())
        };
        let reach = 2.0 * self.profile.width();
        let starts: Vec<usize> =
            (0..self.starts.len()).filter(|at| is_changed(self.starts[*at].point, reach)).collect();
        let items: Vec<usize> =
            (0..self.items.len()).filter(|at| is_changed(self.items[*at].position, reach)).collect();
        for at in starts {
            self.starts[at].polygon = self.start_polygon(self.starts[at].point).unwrap_or(NONE);
        }
        let work = self.update_hierarchy(&polygons);
        items.into_iter().for_each(|at| self.replace_item(at));
        touched.extend(polygons);
        work + links.len()
    }

    /// Finds a place to stand for an item whose ground has changed.
    fn replace_item(&mut self, at: usize) {
        let item = self.items[at];
        if matches!(item.access, Access::Stand { .. } | Access::Blocked(Obstruction::OutOfReach)) {
            let reaches = [Reachability::Usual, Reachability::RocketJump, Reachability::OneWay, Reachability::None];
            let found = reaches.into_iter().find_map(|reach| self.standing_access(item.position, reach));
            self.items[at].access = found.unwrap_or(Access::Blocked(Obstruction::OutOfReach));
        }
    }

    /// Lets the ids of what has been removed be used again. Nothing may still hold one.
    pub(super) fn recycle_ids(&mut self) {
        if self.edits.touched.is_empty() {
            self.edits.vacant_polygons.append(&mut self.edits.removed_polygons);
            self.edits.vacant_links.append(&mut self.edits.removed_links);
        }
    }
}
