//! A level's finished navigation for one movement profile.

use std::sync::Arc;

use super::ground::{Cell, Ground};
use super::item_site::{Access, ItemSite, Obstruction};
use super::link::{Footing, Link, LinkId};
use super::mesh::{Edge, Mesh, PolygonId};
use super::profile::Profile;
use super::regions::{Reach, Regions};
use super::routes::Table;
use crate::math::{Bounds, Vec3, prefetch_one};

/// Up to this many polygons, the routes between all of them are worked out beforehand (12 bytes a pair).
const PIN_ALL_BELOW: usize = 1400;
/// Otherwise those to items are, up to this many, and those to so many hubs spread over the mesh. So memory grows only
/// in step with the level.
const MOST_PINNED: usize = 160;
const HUBS: usize = 64;

#[derive(Clone, Debug)]
pub struct Navigation {
    pub profile: Profile,
    pub ground: Arc<Ground>,
    pub mesh: Mesh,
    /// In the order of the level's items.
    pub items: Vec<ItemSite>,
    pub(super) starts: Vec<PolygonId>,
    pub(super) regions: Regions,
    pub(super) table: Table,
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub polygon: PolygonId,
    pub point: Vec3,
}

impl Navigation {
    pub(super) fn new(
        profile: Profile,
        ground: Arc<Ground>,
        mesh: Mesh,
        items: Vec<ItemSite>,
        starts: Vec<PolygonId>,
    ) -> Self {
        let (regions, table) = (Regions::new(&mesh, &starts), Table::new(&mesh));
        Self { profile, ground, mesh, items, starts, regions, table }
    }

    /// The same navigation with more links. Its routes are worked out as they are asked for.
    pub(super) fn with_links(&self, links: impl IntoIterator<Item = Link>) -> Self {
        let links = self.mesh.links.iter().copied().chain(links).collect();
        let mesh = Mesh::new(self.mesh.polygons.clone(), self.mesh.portals(), links);
        Self::new(self.profile.clone(), self.ground.clone(), mesh, self.items.clone(), self.starts.clone())
    }

    pub(super) fn goals_to_pin(&self) -> Vec<PolygonId> {
        if self.mesh.polygons.len() < PIN_ALL_BELOW {
            return (0..self.mesh.polygons.len() as PolygonId).collect();
        }
        let mut goals: Vec<PolygonId> =
            self.items.iter().filter_map(|item| Some(self.approach(item)?.0.polygon)).collect();
        goals.sort_unstable();
        goals.dedup();
        // Polygons are numbered tile by tile, so every so many of them are spread over the level.
        let spread = |all: Vec<PolygonId>, most: usize| {
            let count = all.len().min(most);
            (0..count).map(move |at| all[at * all.len() / count])
        };
        let lived_on = (0..self.mesh.polygons.len() as PolygonId).filter(|id| self.reach(*id) == Reach::Usual);
        let mut goals: Vec<PolygonId> = spread(goals, MOST_PINNED).chain(spread(lived_on.collect(), HUBS)).collect();
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    pub fn reach(&self, polygon: PolygonId) -> Reach {
        self.regions.reach(polygon)
    }

    /// The seconds between two places, if that route was worked out beforehand. Infinite if there is none.
    pub fn known_seconds(&self, from: Place, to: Place) -> Option<f32> {
        Some(self.table.row(to.polygon)?[from.polygon as usize].seconds(&self.mesh, from, to).unwrap_or(f32::INFINITY))
    }

    /// Starts fetching what the time of such a route is read from.
    pub fn prefetch_route(&self, from: PolygonId, to: PolygonId) {
        self.table.row(to).into_iter().for_each(|row| prefetch_one(&row[from as usize]));
        prefetch_one(&self.mesh.polygon(to).pace);
    }

    /// The first step of such a route.
    pub fn known_exit(&self, from: PolygonId, to: PolygonId) -> Option<&Edge> {
        self.table.row(to).filter(|_| from != to)?[from as usize].edge(&self.mesh, from)
    }

    /// Where to go for an item, and the link to take from there if it is caught in flight.
    pub fn approach(&self, item: &ItemSite) -> Option<(Place, Option<LinkId>)> {
        match item.access {
            Access::Stand { point, polygon } => Some((Place { polygon, point }, None)),
            Access::Catch(id) => {
                let link = self.mesh.link(id);
                Some((Place { polygon: link.from_polygon, point: link.from }, Some(id)))
            }
            Access::Blocked(_) => None,
        }
    }

    /// What it takes to fetch an item and come back, or why that cannot be done.
    pub fn item_reach(&self, item: &ItemSite) -> Result<Reach, Obstruction> {
        let reach = match item.access {
            Access::Blocked(obstruction) => return Err(obstruction),
            Access::Stand { polygon, .. } => self.reach(polygon),
            Access::Catch(id) => {
                let link = self.mesh.link(id);
                let leap = if super::Abilities::USUAL.contains(link.needs) { Reach::Usual } else { Reach::RocketJump };
                leap.min(self.reach(link.from_polygon)).min(self.reach(link.to_polygon))
            }
        };
        match reach {
            Reach::None => Err(Obstruction::NoWayThere),
            Reach::OneWay => Err(Obstruction::NoWayBack),
            reach => Ok(reach),
        }
    }

    /// The place of a player whose origin, or whose feet, are at `point`; or the ground that it is falling towards.
    pub fn locate(&self, point: Vec3) -> Option<Place> {
        self.locate_where(point, |_| true)
    }

    pub(super) fn locate_where(&self, point: Vec3, accept: impl Fn(Vec3) -> bool) -> Option<Place> {
        let (ground, width) = (&self.ground, self.profile.width());
        let rise = ground.step - self.profile.movement.hull.min.z;
        let on = |cell: &Cell| Place { polygon: cell.polygon, point: point.with_z(cell.z) };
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
            Some(Place { polygon: ground.cell(cell).polygon, point: ground.position(cell) })
        };
        let beneath = || ground.beneath(point).map(|cell| on(ground.cell(cell))).filter(|place| accept(place.point));
        nearest(0.5 * width, rise)
            .or_else(|| self.deck_near(point))
            .or_else(|| nearest(1.5 * width, 2.0 * width))
            .or_else(beneath)
            .or_else(|| nearest(3.0 * width, 8.0 * width))
    }

    pub fn stations(&self) -> impl Iterator<Item = (Place, Footing)> {
        let stations = (0..).zip(&self.mesh.polygons).take_while(|(_, polygon)| polygon.footing != Footing::Floor);
        stations.map(|(polygon, station)| (Place { polygon, point: station.center }, station.footing))
    }

    fn deck_near(&self, point: Vec3) -> Option<Place> {
        let decks = self.stations().filter(|(_, footing)| !footing.launches()).map(|(place, _)| place);
        decks
            .filter(|deck| deck.point.distance(point) < 2.0 * self.profile.width())
            .min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
    }
}
