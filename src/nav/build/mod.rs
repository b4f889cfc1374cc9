//! Builds a level's navigation in slices of counted work, so that it can be polled, or spread over frames.

mod arc;
mod draft;
mod extent;
mod graph;
mod items;
mod lead;
mod polygons;
mod portals;
mod prove;
mod room;
mod scout;
mod site;
mod starts;
mod stations;
mod survey;
mod switches;

use std::collections::VecDeque;
use std::sync::Arc;

use self::graph::Graph;
use self::prove::Prover;
use self::room::Room;
pub use self::site::BLOCKING;
use self::site::Site;
use self::survey::Survey;
use super::ground::{Ground, MOST_CELLS};
use super::item_site::ItemSite;
use super::link::{Footing, Link, Travel};
use super::mesh::PolygonId;
use super::navigation::Navigation;
use super::profile::Profile;
use super::regions::Regions;
use crate::collision::World;
use crate::jobs::Jobs;
use crate::math::{Bounds, Vec3};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error(
        "the level has too much ground for a player of this size: over {MOST_CELLS} places to stand; are its units right?"
    )]
    TooMuchGround,
}

/// Each stage counts through its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Seeds,
    Survey,
    Room,
    Polygons,
    Portals,
    Relabel,
    Leads,
    Switches,
    Items,
    Routes,
    Done,
}

/// Roughly the share of a build that is done when each stage starts.
const PROGRESS: [f32; 12] = [0.0, 0.01, 0.4, 0.44, 0.5, 0.53, 0.54, 0.85, 0.86, 0.9, 1.0, 1.0];
/// When solids go, ground is surveyed afresh for this many running seconds around them: as far as a jump carries.
const RESURVEY_SECONDS: f32 = 0.9;

#[derive(Clone)]
pub struct Builder {
    site: Arc<Site>,
    stage: Stage,
    /// How far the stage has got, and the length of its list.
    done: usize,
    total: usize,
    seeds: Vec<Vec3>,
    /// The level is known to have too much ground.
    hopeless: bool,
    survey: Survey,
    room: Room,
    tiles: Vec<(i32, i32)>,
    graph: Graph,
    heirs: Vec<PolygonId>,
    prover: Prover,
    /// Links of an earlier build that the change cannot have touched.
    kept: Vec<Link>,
    regions: Regions,
    items: Vec<ItemSite>,
    unrouted: Vec<PolygonId>,
    result: Option<Navigation>,
}

impl Builder {
    pub fn new(world: &Arc<World>, profile: &Profile) -> Self {
        let ground = Ground::for_level(world.level(), profile);
        let site = Site::new(world.clone(), profile.clone(), Vec::new());
        let builder = Self::start(site, Survey::new(ground, VecDeque::new()));
        Self { hopeless: extent::is_far_too_large(&builder.site, &builder.seeds), ..builder }
    }

    /// Starts from `old`, for a level whose `removed` solids differ from that one's only within `changed`.
    pub fn after_change(world: &Arc<World>, old: &Navigation, removed: &[u64], changed: &[Bounds]) -> Self {
        let (profile, rules) = (&old.profile, &old.profile.movement);
        let touched: Vec<Bounds> =
            changed.iter().map(|bounds| bounds.touched_by(rules.hull).grown(Vec3::splat(rules.step_height))).collect();
        let around: Vec<Bounds> =
            touched.iter().map(|bounds| bounds.grown(Vec3::splat(RESURVEY_SECONDS * rules.run_speed))).collect();
        let mut ground = Ground::for_level(world.level(), profile);
        let mut unflooded = VecDeque::new();
        for cell in &old.ground.cells {
            let within =
                |zones: &[Bounds]| zones.iter().any(|zone| zone.contains(old.ground.place(cell.column(), cell.z)));
            if !within(&touched) {
                unflooded.extend(
                    ground
                        .insert(*cell)
                        .filter(|_| cell.room == 0 && within(&around) || within_rim(&touched, old, cell)),
                );
            }
        }
        let mut builder =
            Self::start(Site::new(world.clone(), profile.clone(), removed.to_vec()), Survey::new(ground, unflooded));
        let untouched = |link: &&Link| {
            let course = Bounds::around([link.from, link.edge, link.apex, link.to]);
            let remade =
                link.catch.is_some() || link.control.is_some() || matches!(link.travel, Travel::Ride | Travel::Custom);
            !remade && !touched.iter().any(|zone| zone.overlaps(course))
        };
        builder.kept = old.mesh.links.iter().filter(untouched).copied().collect();
        builder
    }

    fn start(site: Site, survey: Survey) -> Self {
        let entities = site.entities();
        let exits = entities.teleporters.iter().flat_map(|teleporter| &teleporter.exits).map(|exit| exit.position);
        let items = entities.items.iter().map(|item| item.position);
        let mut seeds: Vec<Vec3> =
            entities.spawns.iter().map(|spawn| spawn.position).chain(exits).chain(items).collect();
        if seeds.is_empty() {
            seeds = starts::over_floors(&site);
        }
        let mut graph = Graph::default();
        stations::add_stations(&site, &mut graph);
        Self {
            site: Arc::new(site),
            stage: Stage::Seeds,
            done: 0,
            total: seeds.len(),
            seeds,
            hopeless: false,
            survey,
            room: Room::default(),
            tiles: Vec::new(),
            graph,
            heirs: Vec::new(),
            prover: Prover::default(),
            kept: Vec::new(),
            regions: Regions::default(),
            items: Vec::new(),
            unrouted: Vec::new(),
            result: None,
        }
    }

    /// From 0 to 1, and never falling.
    pub fn progress(&self) -> f32 {
        let share = match self.stage {
            // Nobody knows how much ground there is until it is all found.
            Stage::Survey => 1.0 - 1.0 / (1.0 + self.survey.ground.cells.len() as f32 / 50_000.0),
            _ => self.done as f32 / self.total.max(1) as f32,
        };
        crate::math::lerp(PROGRESS[self.stage as usize], PROGRESS[self.stage as usize + 1], share)
    }

    /// Does about `budget` units of work, each roughly one sweep, and returns the navigation once, when it is done.
    pub fn advance(&mut self, jobs: &dyn Jobs, budget: u64) -> Result<Option<Navigation>, BuildError> {
        let mut spent = 0;
        while spent < budget && self.stage != Stage::Done {
            spent += u64::from(if self.done < self.total { self.work(jobs) } else { self.next_stage() });
            spent += u64::from(std::mem::take(&mut self.prover.work));
            if self.hopeless || self.survey.ground.is_too_large() {
                return Err(BuildError::TooMuchGround);
            }
        }
        Ok(self.result.take_if(|_| self.stage == Stage::Done))
    }

    pub fn finish(mut self, jobs: &dyn Jobs) -> Result<Navigation, BuildError> {
        loop {
            if let Some(navigation) = self.advance(jobs, u64::MAX)? {
                return Ok(navigation);
            }
        }
    }

    /// Does the stage's next piece of work and returns its cost.
    fn work(&mut self, jobs: &dyn Jobs) -> u32 {
        const RELABEL_BATCH: usize = 4096;
        const ROWS_PER_WORKER: usize = 8;
        let (site, at, graph) = (&*self.site, self.done, &mut self.graph);
        self.done += 1;
        let ground = &mut self.survey.ground;
        match self.stage {
            Stage::Seeds => self.survey.seed(site, self.seeds[at]),
            // One round of flooding after each station, and one more to end with.
            Stage::Survey => match self.survey.advance(site, jobs) {
                Some(cost) => {
                    self.done = at;
                    return cost;
                }
                None => {
                    return graph
                        .polygons
                        .get(at)
                        .map_or(0, |station| stations::explore(site, &mut self.survey, station));
                }
            },
            Stage::Room => self.done -= usize::from(self.room.advance(ground)),
            Stage::Polygons => return polygons::cover_tile(ground, &site.profile, self.tiles[at], &mut graph.polygons),
            Stage::Portals => return portals::join_tile(ground, &graph.polygons, self.tiles[at], &mut graph.leaving),
            Stage::Relabel => {
                self.done = (at + RELABEL_BATCH).min(self.total);
                ground.cells[at..self.done]
                    .iter_mut()
                    .for_each(|cell| cell.polygon = self.heirs[cell.polygon as usize]);
            }
            Stage::Leads => {
                self.prover.consider(site, &self.survey.ground, graph, (&self.survey.leads, at), jobs);
                return 0;
            }
            Stage::Switches => {
                let doorstep = graph.doorsteps[at % graph.doorsteps.len()];
                switches::link_doorstep(site, ground, graph, &mut self.prover, &doorstep);
            }
            Stage::Items => {
                let mut fetcher =
                    items::Fetcher { site, ground, graph, prover: &mut self.prover, regions: &self.regions };
                self.items.push(fetcher.site_of(&site.entities().items[at]));
            }
            Stage::Routes => {
                let Some(navigation) = &mut self.result else { return 0 };
                self.done = (at + ROWS_PER_WORKER * jobs.size()).min(self.total);
                navigation.table.pin(&navigation.mesh, &self.unrouted[at..self.done], jobs);
                return ((self.done - at) * navigation.mesh.polygons.len() / 4) as u32;
            }
            Stage::Done => {}
        }
        10
    }

    /// Closes the stage, sets up the next, and returns the cost.
    fn next_stage(&mut self) -> u32 {
        let (site, graph, ground) = (&*self.site, &mut self.graph, &mut self.survey.ground);
        self.done = 0;
        (self.stage, self.total) = match self.stage {
            Stage::Seeds => (Stage::Survey, graph.polygons.len() + 1),
            Stage::Survey => {
                // What a rebuild keeps is in order already.
                if site.removed.is_empty() {
                    ground.pack();
                }
                (Stage::Room, 1)
            }
            Stage::Room => {
                self.tiles = ground.tiles().collect();
                (Stage::Polygons, self.tiles.len())
            }
            Stage::Polygons => {
                graph.leaving.resize(graph.polygons.len(), Vec::new());
                (Stage::Portals, self.tiles.len())
            }
            Stage::Portals => {
                self.heirs = portals::fold_slivers(&mut graph.polygons, &mut graph.leaving, ground.spacing);
                graph.set_doorsteps_aside();
                (Stage::Relabel, ground.cells.len())
            }
            Stage::Relabel => {
                self.prepare_leads();
                (Stage::Leads, self.survey.leads.len())
            }
            // Twice over, since one door's switch may be behind another door.
            Stage::Leads => (Stage::Switches, 2 * graph.doorsteps.len()),
            Stage::Switches => {
                let mesh = graph.to_mesh();
                self.regions = Regions::new(&mesh, &starts::polygons(site, ground, &mesh));
                (Stage::Items, site.entities().items.len())
            }
            Stage::Items => {
                let mesh = graph.to_mesh();
                let starts = starts::polygons(site, ground, &mesh);
                let ground = Arc::new(std::mem::replace(ground, Ground::new(Bounds::POINT, 1.0, 1.0)));
                let navigation =
                    Navigation::new(site.profile.clone(), ground, mesh, std::mem::take(&mut self.items), starts);
                // After a change, rows are filled as they are asked for, so that the new mesh is in use sooner.
                self.unrouted = if site.removed.is_empty() { navigation.goals_to_pin() } else { Vec::new() };
                self.result = Some(navigation);
                (Stage::Routes, self.unrouted.len())
            }
            Stage::Routes | Stage::Done => (Stage::Done, 0),
        };
        self.graph.polygons.len() as u32
    }

    fn prepare_leads(&mut self) {
        let (site, graph, ground) = (&*self.site, &mut self.graph, &self.survey.ground);
        for link in std::mem::take(&mut self.kept) {
            let ends =
                graph.polygon_at(ground, link.from, link.leaves).zip(graph.polygon_at(ground, link.to, link.reaches));
            ends.map(|(from_polygon, to_polygon)| graph.add_link(Link { from_polygon, to_polygon, ..link }));
        }
        stations::add_rides(site, graph);
        for (_, station) in graph
            .stations()
            .filter(|(_, station)| station.footing.launches() || stations::can_board(site, station.footing))
        {
            let leads = items::approaches(site, ground, graph, (station.center, station.footing));
            self.survey.leads.extend(leads.into_iter().filter(|lead| lead.travel != Travel::RocketJump));
        }
        // Launches first, since the ways that they open make many other leads needless.
        let order = |lead: &lead::Lead| {
            let launch = lead.leaves.launches();
            let cost = if launch { stations::least_flight(site, lead) } else { lead.least_cost(&site.profile) };
            (!launch, cost.to_bits(), lead.coast_ms, lead.reaches == Footing::Floor)
        };
        self.survey.leads.sort_by_cached_key(order);
    }
}

/// Whether a cell that is kept lies right beside ground that is surveyed afresh.
fn within_rim(touched: &[Bounds], old: &Navigation, cell: &super::ground::Cell) -> bool {
    let margin = Vec3::new(1.5 * old.ground.spacing, 1.5 * old.ground.spacing, old.ground.step);
    touched.iter().any(|zone| zone.grown(margin).contains(old.ground.place(cell.column(), cell.z)))
}
