//! A level's navigation for one movement profile.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::links::follower::PICKUP_RANGE;
use super::mesh::cell::{Cell, NONE};
use super::mesh::heightfield::Heightfield;
use super::mesh::item_site::{Access, ItemSite, Obstruction};
use super::mesh::link::{Link, LinkId, SurfaceKind};
use super::mesh::navmesh::{Edge, LinkState, NavMesh};
use super::mesh::point::{NavPoint, PolygonId};
use super::mesh::tile::{TILE_SIZE, TileKey, TileRange};
use super::mesh::travel::Abilities;
use super::mesh::trick_jump::TrickJump;
use super::profile::Profile;
use super::routing::hierarchy::Hierarchy;
use super::routing::regions::Reachability;
use super::routing::table::FlowFieldTable;
use crate::jobs::Jobs;
use crate::level::ModelId;
use crate::math::{Bounds, Rng, Vec3, prefetch_one};

/// Below this many polygons, a flow field to every one is precomputed (12 bytes for each pair of polygons).
const PRECOMPUTE_ALL_BELOW: usize = 1400;
/// In a larger level, flow fields are precomputed for at most this many items, and for [`HUBS`] polygons spread over
/// the navmesh. So memory grows only linearly with the level.
const MAX_ITEM_FIELDS: usize = 160;
const HUBS: usize = 64;
/// From this many polygons on there are none, and every route is found through the hierarchy.
const PRECOMPUTE_NONE_FROM: usize = 16_384;
/// A link is a shortcut if it takes less than this share of the time that running straight would.
const SHORTCUT_SHARE: f32 = 0.7;
/// A region of this many cells gets its links whether or not a spawn leads there. While sections come and go, it counts
/// as a main play area too.
const LARGE_REGION_CELLS: u32 = 16 * (TILE_SIZE * TILE_SIZE) as u32;

/// The heightfield, navmesh and routes of one level. Sessions share it, until one changes its own copy.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Navigation {
    pub profile: Profile,
    pub ground: Arc<Heightfield>,
    pub mesh: NavMesh,
    /// In the order of the level's items.
    pub items: Vec<ItemSite>,
    /// Changes when any of them comes to rest somewhere else, or gains or loses its place to stand.
    pub(crate) item_positions_hash: u64,
    /// Where players land after spawning. The polygon is `NONE` while there is no ground.
    pub(super) starts: Vec<NavPoint>,
    /// It has only the ground that a flood fill reached, and not every floor.
    pub(super) is_flooded: bool,
    /// Sections have been added to it.
    pub(super) is_streamed: bool,
    pub(super) hierarchy: Hierarchy,
    pub(super) table: Arc<FlowFieldTable>,
    pub(super) shortcuts: Vec<LinkId>,
    pub(crate) trick_jumps: Vec<TrickJump>,
    pub(super) tiles: BTreeMap<TileKey, TileContents>,
    pub(super) edits: NavEdits,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct TileContents {
    pub polygons: Vec<PolygonId>,
    /// Those that start, end or pass over it.
    pub links: Vec<LinkId>,
}

/// The bookkeeping of changes.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct NavEdits {
    /// Since the last commit: the tiles that were replaced, and the polygons that are new, gone or have other edges.
    pub tiles: Vec<TileKey>,
    pub touched: Vec<PolygonId>,
    /// Ids that paths and bots may still hold.
    pub removed_polygons: Vec<PolygonId>,
    pub removed_links: Vec<LinkId>,
    /// Ids that are free.
    pub vacant_polygons: Vec<PolygonId>,
    pub vacant_links: Vec<LinkId>,
}

fn position_hash(index: usize, site: &ItemSite) -> u64 {
    let [x, y, z] = site.position.to_array().map(|at| u64::from(at.to_bits()));
    let is_placed = u64::from(matches!(site.access, Access::Stand { .. }));
    Rng::new(x << 32 | y, z << 32 | is_placed << 31 | index as u64).bits()
}

impl Navigation {
    /// It has no precomputed flow fields.
    pub(super) fn new(
        profile: Profile,
        ground: Arc<Heightfield>,
        mesh: NavMesh,
        (items, starts): (Vec<ItemSite>, Vec<NavPoint>),
        is_flooded: bool,
    ) -> Self {
        let mut navigation = Self {
            profile,
            ground,
            mesh,
            item_positions_hash: items
                .iter()
                .enumerate()
                .fold(0, |all, (index, site)| all ^ position_hash(index, site)),
            items,
            starts,
            is_flooded,
            is_streamed: false,
            hierarchy: Hierarchy::default(),
            table: Arc::default(),
            shortcuts: Vec::new(),
            trick_jumps: Vec::new(),
            tiles: BTreeMap::new(),
            edits: NavEdits::default(),
        };
        let all: Vec<PolygonId> = (0..navigation.mesh.polygons.len() as PolygonId).collect();
        for (id, polygon) in all.iter().zip(&navigation.mesh.polygons).filter(|(_, polygon)| polygon.cells > 0) {
            navigation.tiles.entry(navigation.ground.tile_at(polygon.center)).or_default().polygons.push(*id);
        }
        for id in 0..navigation.mesh.links.len() as LinkId {
            if navigation.mesh.link_states[id as usize] != LinkState::Vacant {
                navigation.index_link(id);
            }
        }
        navigation.update_hierarchy(&all);
        navigation
    }

    /// The same with its lists laid out afresh, as loading it from a cache would leave them.
    pub(super) fn compacted(mut self) -> Self {
        let portals: Vec<Edge> = self.mesh.portals().collect();
        let polygons = std::mem::take(&mut self.mesh.polygons);
        let links = std::mem::take(&mut self.mesh.links);
        let states = std::mem::take(&mut self.mesh.link_states);
        self.mesh = NavMesh::default();
        let mesh = NavMesh::with_link_states(polygons, portals, links, states);
        Self::new(self.profile, self.ground, mesh, (self.items, self.starts), self.is_flooded)
    }

    pub(super) fn set_item(&mut self, index: usize, site: ItemSite) {
        self.item_positions_hash ^= position_hash(index, &self.items[index]) ^ position_hash(index, &site);
        self.items[index] = site;
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const TILE_ENTRY: usize = 128;
        // The places of what has been removed are there to be used again.
        let NavEdits { removed_polygons, vacant_polygons, .. } = &self.edits;
        let total = self.mesh.polygons.len();
        let in_use = total - removed_polygons.len() - vacant_polygons.len();
        self.ground.bytes()
            + self.mesh.bytes() / total.max(1) * in_use
            + self.table.bytes()
            + self.tiles.len() * TILE_ENTRY
    }

    pub(super) fn update_hierarchy(&mut self, touched: &[PolygonId]) -> usize {
        let polygon = |id: PolygonId| Some(self.mesh.polygon(id)).filter(|polygon| !polygon.is_vacant());
        let work = self.hierarchy.update(&self.mesh, |id| Some(self.ground.tile_at(polygon(id)?.center)), touched);
        let starts = self.starts.iter().map(|start| start.polygon).filter(|polygon| *polygon != NONE);
        self.hierarchy.set_starts(starts, if self.is_streamed { LARGE_REGION_CELLS } else { u32::MAX });
        work
    }

    pub(super) fn tiles_of_link(&self, link: &Link) -> Vec<TileKey> {
        const MAX_TILES: usize = 1024;
        let over = TileRange::under(link.bounds(), self.ground.spacing);
        let mut keys = [link.from, link.edge, link.to].map(|point| self.ground.tile_at(point)).to_vec();
        keys.extend((!link.has_only_ends() && over.count() <= MAX_TILES).then(|| over.keys()).into_iter().flatten());
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub(super) fn index_link(&mut self, id: LinkId) {
        let link = *self.mesh.link(id);
        self.tiles_of_link(&link).into_iter().for_each(|key| self.tiles.entry(key).or_default().links.push(id));
        if link.cost * self.profile.movement.run_speed < SHORTCUT_SHARE * (link.to - link.from).truncate().length() {
            self.shortcuts.push(id);
        }
        self.trick_jumps.extend(TrickJump::of(id, &link));
    }

    /// What is in each tile under these bounds, where there is anything.
    pub(super) fn tiles_under(&self, bounds: Bounds) -> impl Iterator<Item = (TileKey, &TileContents)> {
        let TileRange { first, last } = TileRange::under(bounds, self.ground.spacing);
        let rows = (first.y..=last.y).filter(move |_| first.x <= last.x);
        rows.flat_map(move |y| self.tiles.range(TileKey { y, ..first }..=TileKey { y, ..last }))
            .map(|(key, tile)| (*key, tile))
    }

    /// The polygon that is exactly there: a link node, or that of the cell within a step.
    pub(super) fn polygon_at(&self, point: Vec3, footing: SurfaceKind) -> Option<PolygonId> {
        match footing {
            SurfaceKind::Floor => {
                self.ground.cell_near(self.ground.column_at(point.truncate()), point.z).map(|(_, cell)| cell.polygon)
            }
            _ => self.link_nodes().find(|(_, own)| *own == footing).map(|(node, _)| node.polygon),
        }
    }

    /// The polygon for a player that has spawned and come down at `point`.
    pub(super) fn start_polygon(&self, point: Vec3) -> Option<PolygonId> {
        let reach = Vec3::new(self.profile.width(), self.profile.width(), 2.0 * self.ground.step);
        let near = self.ground.nearest(point, Bounds::new(point, point).grown(reach), |_| true);
        // The floor of a section was not there to fall on.
        near.or_else(|| self.ground.beneath(point).filter(|_| self.is_streamed))
            .map(|cell| self.ground.get(cell).polygon)
    }

    /// Finds a place to stand that is within pickup range of an item, and at least as reachable as `reach`.
    pub(super) fn standing_access(&self, item: Vec3, reach: Reachability) -> Option<Access> {
        let within = Bounds::new(item, item).grown(Vec3::new(PICKUP_RANGE, PICKUP_RANGE, PICKUP_RANGE + 3.0));
        if let Some(cell) = self.ground.nearest(item, within, |cell| self.reach(cell.polygon) >= reach) {
            return Some(Access::Stand { point: self.ground.position(cell), polygon: self.ground.get(cell).polygon });
        }
        let mut platforms =
            self.link_nodes().filter(|(at, footing)| !footing.launches() && self.reach(at.polygon) >= reach);
        platforms
            .find(|(at, _)| within.contains(at.point))
            .map(|(at, _)| Access::Stand { point: at.point, polygon: at.polygon })
    }

    /// The goals to precompute flow fields for. Those of the items alone are soon made again after a change.
    pub(super) fn goals_to_precompute(&self, items_only: bool) -> Vec<PolygonId> {
        let count = self.mesh.polygons.len();
        if count >= PRECOMPUTE_NONE_FROM {
            return Vec::new();
        } else if count < PRECOMPUTE_ALL_BELOW && !items_only {
            return (0..count as PolygonId).collect();
        }
        let mut goals: Vec<PolygonId> =
            self.items.iter().filter_map(|item| Some(self.approach(item)?.0.polygon)).collect();
        goals.sort_unstable();
        goals.dedup();
        // Polygons are numbered tile by tile, so taking them at even intervals spreads them over the level.
        let spread = |all: Vec<PolygonId>, limit: usize| {
            let count = all.len().min(limit);
            (0..count).map(move |at| all[at * all.len() / count])
        };
        let has_hubs = self.has_hubs_when_built() && !items_only;
        let reachable = (0..count as PolygonId).filter(|id| has_hubs && self.reach(*id) == Reachability::Usual);
        let mut goals: Vec<PolygonId> =
            spread(goals, MAX_ITEM_FIELDS).chain(spread(reachable.collect(), HUBS)).collect();
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    /// A large world's hubs would be too far apart to help.
    pub(super) fn has_hubs_when_built(&self) -> bool {
        self.mesh.polygons.len() < if self.is_flooded { PRECOMPUTE_NONE_FROM } else { PRECOMPUTE_ALL_BELOW }
    }

    /// Adds flow fields to the table, and returns the work done.
    pub(super) fn precompute(&mut self, goals: &[PolygonId], jobs: &dyn Jobs) -> i64 {
        Arc::make_mut(&mut self.table).precompute(&self.mesh, goals, jobs);
        (goals.len() * self.mesh.polygons.len() / 4) as i64
    }

    /// Whether links from a polygon are worth finding. Roofs would take most of a town's time.
    pub(super) fn is_in_play(&self, polygon: PolygonId) -> bool {
        self.starts.is_empty()
            || self.reach(polygon) != Reachability::None
            || self.hierarchy.region_cells(polygon) >= LARGE_REGION_CELLS
    }

    pub fn reach(&self, polygon: PolygonId) -> Reachability {
        self.hierarchy.reach(polygon)
    }

    /// The travel time between two points, if a flow field to `to` was precomputed. Infinite if there is no route.
    pub fn known_seconds(&self, from: NavPoint, to: NavPoint) -> Option<f32> {
        Some(
            self.table.field(to.polygon)?[from.polygon as usize].seconds(&self.mesh, from, to).unwrap_or(f32::INFINITY),
        )
    }

    /// Prefetches what [`Self::known_seconds`] reads for these polygons.
    pub fn prefetch_route(&self, from: PolygonId, to: PolygonId) {
        self.table.field(to).into_iter().for_each(|field| prefetch_one(&field[from as usize]));
        prefetch_one(self.mesh.head(to));
    }

    /// The first edge of the route between two polygons, if a flow field to `to` was precomputed.
    pub fn known_exit(&self, from: PolygonId, to: PolygonId) -> Option<&Edge> {
        self.table.field(to).filter(|_| from != to)?[from as usize].edge(&self.mesh, from)
    }

    /// Where to go for an item, and the link to take from there if it is caught in flight.
    pub fn approach(&self, item: &ItemSite) -> Option<(NavPoint, Option<LinkId>)> {
        match item.access {
            Access::Stand { point, polygon } => Some((NavPoint { polygon, point }, None)),
            Access::Catch(id) => {
                let link = Some(self.mesh.link(id)).filter(|_| self.mesh.is_attached(id))?;
                Some((NavPoint { polygon: link.from_polygon, point: link.from }, Some(id)))
            }
            Access::Blocked(_) => None,
        }
    }

    /// The mover that an item rides on, and where that mover's origin is when the item is at its site.
    pub(crate) fn carrier(&self, item: &ItemSite) -> Option<(ModelId, Vec3)> {
        let Access::Stand { polygon, .. } = item.access else { return None };
        let SurfaceKind::Deck { model, origin } = self.mesh.polygon(polygon).footing else { return None };
        Some((model, origin))
    }

    /// What it takes to fetch an item and come back, or why that cannot be done.
    pub fn item_reach(&self, item: &ItemSite) -> Result<Reachability, Obstruction> {
        let reach = match item.access {
            Access::Blocked(obstruction) => return Err(obstruction),
            Access::Stand { polygon, .. } => self.reach(polygon),
            Access::Catch(id) if !self.mesh.is_attached(id) => Reachability::None,
            Access::Catch(id) => {
                let link = self.mesh.link(id);
                let leap =
                    if Abilities::USUAL.contains(link.needs) { Reachability::Usual } else { Reachability::RocketJump };
                leap.min(self.reach(link.from_polygon)).min(self.reach(link.to_polygon))
            }
        };
        match reach {
            Reachability::None => Err(Obstruction::NoWayThere),
            Reachability::OneWay => Err(Obstruction::NoWayBack),
            reach => Ok(reach),
        }
    }

    /// Projects a player's origin, or feet, onto the navmesh. For a player in the air it finds the ground below.
    pub fn locate(&self, point: Vec3) -> Option<NavPoint> {
        self.locate_where(point, |_| true)
    }

    pub(super) fn locate_where(&self, point: Vec3, accept: impl Fn(Vec3) -> bool) -> Option<NavPoint> {
        let ground = &self.ground;
        let width = self.profile.width();
        let rise = ground.step - self.profile.movement.hull.min.z;
        let on = |cell: Cell| NavPoint { polygon: cell.polygon, point: point.with_z(cell.z) };
        let column = ground.column_at(point.truncate());
        let level = ground.cells_between(column, point.z - ground.step, point.z + rise - 0.5 * ground.step).next();
        if let Some(place) = level.map(|(_, cell)| on(cell)).filter(|place| accept(place.point)) {
            return Some(place);
        }
        let nearest = |across: f32, down: f32| {
            let within = Bounds::new(point - Vec3::new(across, across, down), point + Vec3::new(across, across, rise));
            let cell = ground.nearest(point, within, |cell| accept(ground.place(cell.column(), cell.z)))?;
            Some(NavPoint { polygon: ground.get(cell).polygon, point: ground.position(cell) })
        };
        let beneath = || ground.beneath(point).map(|cell| on(ground.get(cell))).filter(|place| accept(place.point));
        nearest(0.5 * width, rise)
            .or_else(|| self.platform_near(point))
            .or_else(|| nearest(1.5 * width, 2.0 * width))
            .or_else(beneath)
            .or_else(|| nearest(3.0 * width, 8.0 * width))
    }

    /// The points that stand for pads, teleporters and movers' stops. They are the navmesh's first polygons.
    pub fn link_nodes(&self) -> impl Iterator<Item = (NavPoint, SurfaceKind)> {
        let link_nodes =
            (0..).zip(&self.mesh.polygons).take_while(|(_, polygon)| polygon.footing != SurfaceKind::Floor);
        link_nodes.map(|(polygon, node)| (NavPoint { polygon, point: node.center }, node.footing))
    }

    fn platform_near(&self, point: Vec3) -> Option<NavPoint> {
        let platforms = self.link_nodes().filter(|(_, footing)| !footing.launches()).map(|(place, _)| place);
        platforms
            .filter(|platform| platform.point.distance(point) < 2.0 * self.profile.width())
            .min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
    }
}

impl Navigation {
    #[deprecated(since = "1.1.0", note = "renamed to `link_nodes`")]
    pub fn stations(&self) -> impl Iterator<Item = (NavPoint, SurfaceKind)> {
        self.link_nodes()
    }
}
