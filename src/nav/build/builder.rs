//! The build's state machine, which works in slices of counted work so that it can be spread over frames.

use std::collections::VecDeque;
use std::sync::Arc;

use super::approaches::approaches;
use super::candidate::LinkCandidate;
use super::clearance::ClearancePass;
use super::context::BuildContext;
use super::flood_fill::FloodFill;
use super::graph::BuildGraph;
use super::items::ItemLinker;
use super::validation::LinkValidator;
use super::{extent, launchers, link_nodes, platforms, polygons, portals, starts, switches};
use crate::collision::World;
use crate::jobs::Jobs;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::heightfield::{Cell, Heightfield, MAX_CELLS};
use crate::nav::mesh::item_site::ItemSite;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::regions::Regions;
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;
use crate::nav::profile::Profile;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error(
        "the level has too much ground for a player of this size: over {MAX_CELLS} places to stand; are its units right?"
    )]
    TooMuchGround,
}

/// The stages of a build, in order. Each works through a list of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BuildStage {
    /// Drops a player at each spawn, teleporter exit and item, to start the flood fill.
    Seeds,
    /// Finds the heightfield's cells, and collects link candidates.
    FloodFill,
    /// Computes each cell's distance from walls and ledges.
    Clearance,
    Polygons,
    Portals,
    /// Points the cells at their polygons' new ids, after slivers have been merged.
    Relabel,
    /// Validates the link candidates.
    Links,
    Switches,
    Items,
    /// Precomputes flow fields.
    Routes,
    Done,
}

/// Roughly the share of a build that is done when each stage starts.
const PROGRESS: [f32; 12] = [0.0, 0.01, 0.4, 0.44, 0.5, 0.53, 0.54, 0.85, 0.86, 0.9, 1.0, 1.0];
/// When solids are destroyed, edges within this many seconds' running are probed again: as far as a jump carries.
const REFLOOD_SECONDS: f32 = 0.9;

/// A navigation build in progress.
#[derive(Clone)]
pub struct NavBuilder {
    context: Arc<BuildContext>,
    stage: BuildStage,
    /// How far the stage has got, and the length of its list.
    done: usize,
    total: usize,
    seeds: Vec<Vec3>,
    /// The level is known to have too much ground.
    too_large: bool,
    flood: FloodFill,
    clearance: ClearancePass,
    tiles: Vec<(i32, i32)>,
    graph: BuildGraph,
    /// Each polygon's id after slivers have been merged.
    new_ids: Vec<PolygonId>,
    validator: LinkValidator,
    /// Links of an earlier build that the change cannot have touched.
    kept: Vec<Link>,
    regions: Regions,
    items: Vec<ItemSite>,
    /// The goals to precompute flow fields for.
    precomputed_goals: Vec<PolygonId>,
    result: Option<Navigation>,
}

impl NavBuilder {
    pub fn new(world: &Arc<World>, profile: &Profile) -> Self {
        let ground = Heightfield::for_level(world.level(), profile);
        let context = BuildContext::new(world.clone(), profile.clone(), Vec::new());
        let builder = Self::start(context, FloodFill::new(ground, VecDeque::new()));
        Self { too_large: extent::is_far_too_large(&builder.context, &builder.seeds), ..builder }
    }

    /// Starts from `old`, for a level whose `removed` solids differ from that one's only within `changed`.
    pub fn after_change(world: &Arc<World>, old: &Navigation, removed: &[u64], changed: &[Bounds]) -> Self {
        let profile = &old.profile;
        let rules = &old.profile.movement;
        let touched: Vec<Bounds> =
            changed.iter().map(|bounds| bounds.touched_by(rules.hull).grown(Vec3::splat(rules.step_height))).collect();
        let around: Vec<Bounds> =
            touched.iter().map(|bounds| bounds.grown(Vec3::splat(REFLOOD_SECONDS * rules.run_speed))).collect();
        let mut ground = Heightfield::for_level(world.level(), profile);
        let mut frontier = VecDeque::new();
        for cell in &old.ground.cells {
            let within =
                |zones: &[Bounds]| zones.iter().any(|zone| zone.contains(old.ground.place(cell.column(), cell.z)));
            if !within(&touched) {
                frontier.extend(
                    ground
                        .insert(*cell)
                        .filter(|_| cell.room == 0 && within(&around) || within_rim(&touched, old, cell)),
                );
            }
        }
        let mut builder = Self::start(
            BuildContext::new(world.clone(), profile.clone(), removed.to_vec()),
            FloodFill::new(ground, frontier),
        );
        let untouched = |link: &&Link| {
            let trajectory = Bounds::around([link.from, link.edge, link.apex, link.to]);
            let remade =
                link.catch.is_some() || link.control.is_some() || matches!(link.travel, Travel::Ride | Travel::Custom);
            !remade && !touched.iter().any(|zone| zone.overlaps(trajectory))
        };
        builder.kept = old.mesh.links.iter().filter(untouched).copied().collect();
        builder
    }

    fn start(context: BuildContext, flood: FloodFill) -> Self {
        let entities = context.entities();
        let exits = entities.teleporters.iter().flat_map(|teleporter| &teleporter.exits).map(|exit| exit.position);
        let items = entities.items.iter().map(|item| item.position);
        let mut seeds: Vec<Vec3> =
            entities.spawns.iter().map(|spawn| spawn.position).chain(exits).chain(items).collect();
        if seeds.is_empty() {
            seeds = starts::over_floors(&context);
        }
        let mut graph = BuildGraph::default();
        link_nodes::add_link_nodes(&context, &mut graph);
        Self {
            context: Arc::new(context),
            stage: BuildStage::Seeds,
            done: 0,
            total: seeds.len(),
            seeds,
            too_large: false,
            flood,
            clearance: ClearancePass::default(),
            tiles: Vec::new(),
            graph,
            new_ids: Vec::new(),
            validator: LinkValidator::default(),
            kept: Vec::new(),
            regions: Regions::default(),
            items: Vec::new(),
            precomputed_goals: Vec::new(),
            result: None,
        }
    }

    /// From 0 to 1, and never falling.
    pub fn progress(&self) -> f32 {
        let share = match self.stage {
            // Nobody knows how much ground there is until it is all found.
            BuildStage::FloodFill => 1.0 - 1.0 / (1.0 + self.flood.ground.cells.len() as f32 / 50_000.0),
            _ => self.done as f32 / self.total.max(1) as f32,
        };
        crate::math::lerp(PROGRESS[self.stage as usize], PROGRESS[self.stage as usize + 1], share)
    }

    /// Does about `budget` units of work, each roughly one collision sweep. Returns the navigation once, when it is
    /// done.
    pub fn advance(&mut self, jobs: &dyn Jobs, budget: u64) -> Result<Option<Navigation>, BuildError> {
        let mut spent = 0;
        while spent < budget && self.stage != BuildStage::Done {
            spent += u64::from(if self.done < self.total { self.work(jobs) } else { self.next_stage() });
            spent += u64::from(std::mem::take(&mut self.validator.work));
            if self.too_large || self.flood.ground.is_too_large() {
                return Err(BuildError::TooMuchGround);
            }
        }
        Ok(self.result.take_if(|_| self.stage == BuildStage::Done))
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
        const FIELDS_PER_WORKER: usize = 8;
        let context = &*self.context;
        let at = self.done;
        let graph = &mut self.graph;
        self.done += 1;
        let ground = &mut self.flood.ground;
        match self.stage {
            BuildStage::Seeds => self.flood.seed(context, self.seeds[at]),
            // The flood fill runs dry before each link node is explored, and once more after the last.
            BuildStage::FloodFill => match self.flood.advance(context, jobs) {
                Some(cost) => {
                    self.done = at;
                    return cost;
                }
                None => {
                    return graph
                        .polygons
                        .get(at)
                        .map_or(0, |node| link_nodes::explore(context, &mut self.flood, node));
                }
            },
            BuildStage::Clearance => self.done -= usize::from(self.clearance.advance(ground)),
            BuildStage::Polygons => {
                return polygons::cover_tile(ground, &context.profile, self.tiles[at], &mut graph.polygons);
            }
            BuildStage::Portals => {
                return portals::join_tile(ground, &graph.polygons, self.tiles[at], &mut graph.leaving);
            }
            BuildStage::Relabel => {
                self.done = (at + RELABEL_BATCH).min(self.total);
                ground.cells[at..self.done]
                    .iter_mut()
                    .for_each(|cell| cell.polygon = self.new_ids[cell.polygon as usize]);
            }
            BuildStage::Links => {
                self.validator.consider(context, &self.flood.ground, graph, (&self.flood.candidates, at), jobs);
                return 0;
            }
            BuildStage::Switches => {
                let portal = graph.locked_portals[at % graph.locked_portals.len()];
                switches::link_locked_portal(context, ground, graph, &mut self.validator, &portal);
            }
            BuildStage::Items => {
                let mut linker =
                    ItemLinker { context, ground, graph, validator: &mut self.validator, regions: &self.regions };
                self.items.push(linker.site_of(&context.entities().items[at]));
            }
            BuildStage::Routes => {
                let Some(navigation) = &mut self.result else { return 0 };
                self.done = (at + FIELDS_PER_WORKER * jobs.size()).min(self.total);
                navigation.table.precompute(&navigation.mesh, &self.precomputed_goals[at..self.done], jobs);
                return ((self.done - at) * navigation.mesh.polygons.len() / 4) as u32;
            }
            BuildStage::Done => {}
        }
        10
    }

    /// Closes the stage, sets up the next, and returns the cost.
    fn next_stage(&mut self) -> u32 {
        let context = &*self.context;
        let graph = &mut self.graph;
        let ground = &mut self.flood.ground;
        self.done = 0;
        (self.stage, self.total) = match self.stage {
            BuildStage::Seeds => (BuildStage::FloodFill, graph.polygons.len() + 1),
            BuildStage::FloodFill => {
                // The cells that a rebuild keeps are already in order.
                if context.removed.is_empty() {
                    ground.pack();
                }
                (BuildStage::Clearance, 1)
            }
            BuildStage::Clearance => {
                self.tiles = ground.tiles().collect();
                (BuildStage::Polygons, self.tiles.len())
            }
            BuildStage::Polygons => {
                graph.leaving.resize(graph.polygons.len(), Vec::new());
                (BuildStage::Portals, self.tiles.len())
            }
            BuildStage::Portals => {
                self.new_ids = portals::merge_slivers(&mut graph.polygons, &mut graph.leaving, ground.spacing);
                graph.detach_locked_portals();
                (BuildStage::Relabel, ground.cells.len())
            }
            BuildStage::Relabel => {
                self.prepare_candidates();
                (BuildStage::Links, self.flood.candidates.len())
            }
            // Twice over, since one door's switch may be behind another door.
            BuildStage::Links => (BuildStage::Switches, 2 * graph.locked_portals.len()),
            BuildStage::Switches => {
                let mesh = graph.to_mesh();
                self.regions = Regions::new(&mesh, &starts::polygons(context, ground, &mesh));
                (BuildStage::Items, context.entities().items.len())
            }
            BuildStage::Items => {
                let mesh = graph.to_mesh();
                let starts = starts::polygons(context, ground, &mesh);
                let ground = Arc::new(std::mem::replace(ground, Heightfield::new(Bounds::POINT, 1.0, 1.0)));
                let navigation =
                    Navigation::new(context.profile.clone(), ground, mesh, std::mem::take(&mut self.items), starts);
                // After destruction, flow fields are computed on demand, so that the new navmesh is in use sooner.
                self.precomputed_goals =
                    if context.removed.is_empty() { navigation.goals_to_precompute() } else { Vec::new() };
                self.result = Some(navigation);
                (BuildStage::Routes, self.precomputed_goals.len())
            }
            BuildStage::Routes | BuildStage::Done => (BuildStage::Done, 0),
        };
        self.graph.polygons.len() as u32
    }

    fn prepare_candidates(&mut self) {
        let context = &*self.context;
        let graph = &mut self.graph;
        let ground = &self.flood.ground;
        for link in std::mem::take(&mut self.kept) {
            let ends =
                graph.polygon_at(ground, link.from, link.leaves).zip(graph.polygon_at(ground, link.to, link.reaches));
            ends.map(|(from_polygon, to_polygon)| graph.add_link(Link { from_polygon, to_polygon, ..link }));
        }
        platforms::add_rides(context, graph);
        for (_, node) in graph
            .link_nodes()
            .filter(|(_, node)| node.footing.launches() || platforms::can_board(context, node.footing))
        {
            let candidates = approaches(context, ground, graph, (node.center, node.footing));
            self.flood
                .candidates
                .extend(candidates.into_iter().filter(|candidate| candidate.travel != Travel::RocketJump));
        }
        // Launches go first, since the routes that they open make many other candidates redundant.
        let order = |candidate: &LinkCandidate| {
            let launch = candidate.leaves.launches();
            let cost = if launch {
                launchers::min_flight_seconds(context, candidate)
            } else {
                candidate.min_cost(&context.profile)
            };
            (!launch, cost.to_bits(), candidate.coast_ms, candidate.reaches == SurfaceKind::Floor)
        };
        self.flood.candidates.sort_by_cached_key(order);
    }
}

/// Whether a cell that a rebuild keeps borders the ground that is flooded again.
fn within_rim(touched: &[Bounds], old: &Navigation, cell: &Cell) -> bool {
    let margin = Vec3::new(1.5 * old.ground.spacing, 1.5 * old.ground.spacing, old.ground.step);
    touched.iter().any(|zone| zone.grown(margin).contains(old.ground.place(cell.column(), cell.z)))
}
