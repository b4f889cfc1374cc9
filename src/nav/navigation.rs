//! A level's finished navigation for one movement profile.

use std::sync::Arc;

use super::mesh::heightfield::{Cell, Heightfield};
use super::mesh::item_site::{Access, ItemSite, Obstruction};
use super::mesh::link::{Link, LinkId, SurfaceKind};
use super::mesh::navmesh::{Edge, NavMesh};
use super::mesh::point::{NavPoint, PolygonId};
use super::mesh::regions::{Reachability, Regions};
use super::mesh::travel::Abilities;
use super::profile::Profile;
use super::routing::table::FlowFieldTable;
use crate::math::{Bounds, Vec3, prefetch_one};

/// Below this many polygons, a flow field to every one is precomputed (12 bytes for each pair of polygons).
const PRECOMPUTE_ALL_BELOW: usize = 1400;
/// In a larger level, flow fields are precomputed for at most this many items, and for [`HUBS`] polygons spread over
/// the navmesh. So memory grows only linearly with the level.
const MAX_ITEM_FIELDS: usize = 160;
const HUBS: usize = 64;

/// The heightfield, navmesh and precomputed routes of one level. It never changes, so sessions share it.
#[derive(Clone, Debug)]
pub struct Navigation {
    pub profile: Profile,
    pub ground: Arc<Heightfield>,
    pub mesh: NavMesh,
    /// In the order of the level's items.
    pub items: Vec<ItemSite>,
    /// The polygons that players land on after spawning.
    pub(super) starts: Vec<PolygonId>,
    pub(super) regions: Regions,
    pub(super) table: FlowFieldTable,
}

impl Navigation {
    pub(super) fn new(
        profile: Profile,
        ground: Arc<Heightfield>,
        mesh: NavMesh,
        items: Vec<ItemSite>,
        starts: Vec<PolygonId>,
    ) -> Self {
        let regions = Regions::new(&mesh, &starts);
        let table = FlowFieldTable::new(&mesh);
        Self { profile, ground, mesh, items, starts, regions, table }
    }

    /// A copy with more links. It has no precomputed flow fields: they are computed on demand.
    pub(super) fn with_links(&self, links: impl IntoIterator<Item = Link>) -> Self {
        let links = self.mesh.links.iter().copied().chain(links).collect();
        let mesh = NavMesh::new(self.mesh.polygons.clone(), self.mesh.portals(), links);
        Self::new(self.profile.clone(), self.ground.clone(), mesh, self.items.clone(), self.starts.clone())
    }

    pub(super) fn goals_to_precompute(&self) -> Vec<PolygonId> {
        if self.mesh.polygons.len() < PRECOMPUTE_ALL_BELOW {
            return (0..self.mesh.polygons.len() as PolygonId).collect();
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
        let reachable = (0..self.mesh.polygons.len() as PolygonId).filter(|id| self.reach(*id) == Reachability::Usual);
        let mut goals: Vec<PolygonId> =
            spread(goals, MAX_ITEM_FIELDS).chain(spread(reachable.collect(), HUBS)).collect();
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    pub fn reach(&self, polygon: PolygonId) -> Reachability {
        self.regions.reach(polygon)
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
        prefetch_one(&self.mesh.polygon(to).pace);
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
                let link = self.mesh.link(id);
                Some((NavPoint { polygon: link.from_polygon, point: link.from }, Some(id)))
            }
            Access::Blocked(_) => None,
        }
    }

    /// What it takes to fetch an item and come back, or why that cannot be done.
    pub fn item_reach(&self, item: &ItemSite) -> Result<Reachability, Obstruction> {
        let reach = match item.access {
            Access::Blocked(obstruction) => return Err(obstruction),
            Access::Stand { polygon, .. } => self.reach(polygon),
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
        let on = |cell: &Cell| NavPoint { polygon: cell.polygon, point: point.with_z(cell.z) };
        let (x, y) = ground.column_at(point.truncate());
        let level = |cell: &&Cell| (-ground.step..=rise - 0.5 * ground.step).contains(&(cell.z - point.z));
        if let Some(place) =
            ground.column(x, y).map(|(_, cell)| cell).find(level).map(on).filter(|place| accept(place.point))
        {
            return Some(place);
        }
        let nearest = |across: f32, down: f32| {
            let within = Bounds::new(point - Vec3::new(across, across, down), point + Vec3::new(across, across, rise));
            let cell = ground.nearest(point, within, |cell| accept(ground.place(cell.column(), cell.z)))?;
            Some(NavPoint { polygon: ground.cell(cell).polygon, point: ground.position(cell) })
        };
        let beneath = || ground.beneath(point).map(|cell| on(ground.cell(cell))).filter(|place| accept(place.point));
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
