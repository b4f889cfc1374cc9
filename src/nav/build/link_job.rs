//! Finds the off-mesh links that start in part of one tile. It only reads the navigation, so any worker can do it, and it
//! goes a small piece at a time.

use super::approaches::approaches;
use super::candidate_finder::{CandidateFinder, LandingGround};
use super::context::BuildContext;
use super::stamps::Stamps;
use super::validation::LinkValidator;
use super::{ladders, launchers, link_nodes, platforms, wide_gaps};
use crate::jobs::SingleThread;
use crate::math::{Bounds, Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId, NEIGHBOURS};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::tile::TileKey;
use crate::nav::mesh::travel::Travel;
use crate::nav::navigation::Navigation;

/// Ground that cannot be added to now. Floors that it lacks are noted.
struct FinishedGround<'a> {
    ground: &'a Heightfield,
    missed: &'a mut Vec<Vec3>,
}

impl LandingGround for FinishedGround<'_> {
    fn ground(&self) -> &Heightfield {
        self.ground
    }

    fn add_cell(&mut self, column: (i32, i32), z: f32, _: Area) -> Option<CellId> {
        self.missed.push(self.ground.place(column, z));
        None
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
enum LinkStage {
    Start,
    Probing,
    /// With the index of the next candidate.
    Validating(usize),
    Done,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct LinkJob {
    pub key: TileKey,
    pub zone: Bounds,
    /// Floors that probes landed on, and that have no cells.
    pub missed: Vec<Vec3>,
    pub has_added_links: bool,
    stage: LinkStage,
    /// What is left to look at: cells at edges, and link nodes.
    edges: Vec<Cell>,
    unexplored: Vec<PolygonId>,
    finder: CandidateFinder,
    validator: LinkValidator,
}

/// Adds the candidates for getting on to these link nodes, for the ladders in a zone and for wide gaps, and puts all in
/// the order in which to validate them. Returns the work for the gaps.
pub fn prepare_candidates(
    context: &BuildContext,
    navigation: &Navigation,
    (nodes, zone): (impl Iterator<Item = PolygonId>, Bounds),
    finder: &mut CandidateFinder,
) -> u32 {
    let ledges = std::mem::take(&mut finder.ledges);
    let candidates = &mut finder.candidates;
    let across = |(from, heading): &(Vec3, Vec2)| wide_gaps::candidate(context, &navigation.ground, *from, *heading);
    candidates.extend(ledges.iter().filter_map(across));
    candidates.extend(ladders::candidates(context, &navigation.ground, zone));
    let nodes = nodes.map(|id| navigation.mesh.polygon(id));
    for node in nodes.filter(|node| node.footing.launches() || platforms::can_board(context, node.footing)) {
        let found = approaches(context, navigation, (node.center, node.footing));
        candidates.extend(found.into_iter().filter(|candidate| candidate.travel != Travel::RocketJump));
    }
    // Launches go first, since the routes that they open make many other candidates redundant. Trick jumps go last.
    candidates.sort_by_cached_key(|candidate| {
        let launch = candidate.leaves.launches();
        let cost = if launch {
            launchers::min_flight_seconds(context, candidate)
        } else {
            candidate.min_cost(&context.profile)
        };
        (
            !launch,
            candidate.travel.is_trick(),
            cost.to_bits(),
            candidate.coast_ms,
            candidate.reaches == SurfaceKind::Floor,
        )
    });
    ledges.len() as u32
}

impl LinkJob {
    /// `None` if it is plain that no link can start there.
    pub fn new(navigation: &Navigation, key: TileKey, zone: Bounds) -> Option<Self> {
        let ground = &navigation.ground;
        let mut job = Self {
            key,
            zone,
            missed: Vec::new(),
            has_added_links: false,
            stage: LinkStage::Start,
            edges: Vec::new(),
            unexplored: Vec::new(),
            finder: CandidateFinder::default(),
            validator: LinkValidator::default(),
        };
        job.unexplored = job.link_nodes(navigation).collect();
        let has_edges = ground.has_tile(key) && ground.packed_tile(key).is_none_or(|tile| !tile.is_plain());
        (has_edges || !job.unexplored.is_empty()).then_some(job)
    }

    fn link_nodes<'a>(&self, navigation: &'a Navigation) -> impl Iterator<Item = PolygonId> + use<'a> {
        let Self { key, zone, .. } = *self;
        let nodes = navigation.link_nodes().map(|(node, _)| node);
        nodes
            .filter(move |node| zone.contains(node.point) && navigation.ground.tile_at(node.point) == key)
            .map(|node| node.polygon)
    }

    pub fn is_done(&self) -> bool {
        self.stage == LinkStage::Done
    }

    pub fn take_links(&mut self) -> Vec<Link> {
        self.validator.routes.take_found()
    }

    /// Does about `budget` units of work, and returns how many.
    pub fn advance(&mut self, context: &BuildContext, navigation: &Navigation, stamps: &Stamps, budget: u64) -> u64 {
        let mut spent = 0;
        while spent < budget && !self.is_done() {
            spent += u64::from(self.work(context, navigation, stamps) + std::mem::take(&mut self.validator.work));
        }
        spent
    }

    fn work(&mut self, context: &BuildContext, navigation: &Navigation, stamps: &Stamps) -> u32 {
        let ground = &*navigation.ground;
        match self.stage {
            LinkStage::Start => {
                let is_wanted = |cell: &Cell| cell.room == 0 && self.zone.contains(ground.place(cell.column(), cell.z));
                let edges = ground.tile_cells(self.key).map(|(_, cell)| cell).filter(is_wanted);
                self.edges = edges.filter(|cell| navigation.is_in_play(cell.polygon)).collect();
                self.stage = LinkStage::Probing;
                100
            }
            LinkStage::Probing => {
                let landings = &mut FinishedGround { ground, missed: &mut self.missed };
                if let Some(cell) = self.edges.pop() {
                    self.visit_edge(context, ground, stamps, &cell)
                } else if let Some(node) = self.unexplored.pop() {
                    link_nodes::explore(context, &mut self.finder, landings, navigation.mesh.polygon(node))
                } else if let Some(work) = self.finder.probe_next(context, landings, None) {
                    work
                } else {
                    self.begin_validating(context, navigation)
                }
            }
            LinkStage::Validating(at) if at < self.finder.candidates.len() => {
                self.validator.consider(context, navigation, (&self.finder.candidates, at), &SingleThread);
                self.stage = LinkStage::Validating(at + 1);
                0
            }
            LinkStage::Validating(_) | LinkStage::Done => {
                self.stage = LinkStage::Done;
                0
            }
        }
    }

    fn visit_edge(&mut self, context: &BuildContext, ground: &Heightfield, stamps: &Stamps, cell: &Cell) -> u32 {
        let (x, y) = cell.column();
        let mut work = 1;
        for (side, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
            let to = ground.place((x + dx, y + dy), cell.z);
            let is_open = ground.cell_near((x + dx, y + dy), cell.z).is_some();
            if !is_open && self.finder.is_first_look(ground, cell, side) && !stamps.cuts(to) {
                let from = context.settled(ground, ground.place((x, y), cell.z));
                self.finder.note_edge(ground, (cell, from), side, context.probe_floor_with_margin(to.with_z(from.z)));
                work += 4;
            }
        }
        work
    }

    fn begin_validating(&mut self, context: &BuildContext, navigation: &Navigation) -> u32 {
        let nodes: Vec<PolygonId> = self.link_nodes(navigation).collect();
        let is_new = |ride: &Link| {
            let mut known = navigation.mesh.links_from(ride.from_polygon);
            nodes.contains(&ride.from_polygon) && !known.any(|(_, link)| link.travel == Travel::Ride)
        };
        if !nodes.is_empty() {
            platforms::rides(context, navigation)
                .into_iter()
                .filter(is_new)
                .for_each(|ride| self.validator.routes.add(ride));
        }
        let tile = self.key.bounds(navigation.ground.spacing).grown(Vec3::splat(2.0 * context.profile.width()));
        let work = prepare_candidates(context, navigation, (nodes.iter().copied(), tile), &mut self.finder);
        self.stage = LinkStage::Validating(0);
        10 + work + 100 * nodes.len() as u32
    }
}
