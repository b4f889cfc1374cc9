//! Builds the heightfield by flood fill from where players are known to be. The ground's edges are probed for jumps and
//! drops, whose landings become link candidates and seed more ground.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::candidate::LinkCandidate;
use super::context::BuildContext;
use super::edge_probe::{EdgeProbe, ProbeResults};
use super::floor_probe::FloorProbe;
use crate::collision::Scene;
use crate::jobs::{self, Jobs};
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::heightfield::{Cell, CellId, Heightfield, MAX_CELLS, MAX_CLEARANCE, NEIGHBOURS, NONE};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;

/// An edge is probed once in each square of this many cells, for each direction.
const PROBE_SPACING: i32 = 5;

/// A cell at an edge of the ground, and a direction to probe in.
#[derive(Clone, Copy)]
struct EdgeSample {
    cell: CellId,
    heading: Vec2,
    wall: bool,
}

impl EdgeSample {
    fn probe(&self, context: &BuildContext, ground: &Heightfield) -> ProbeResults {
        let Self { cell, heading, wall } = *self;
        let probe = EdgeProbe { context, scene: &context.open_scene(), from: ground.position(cell), heading, wall };
        if ground.cell(cell).area.contains(Area::WATER) { probe.swimming() } else { probe.on_foot() }
    }
}

/// The fill's state: the heightfield so far, what is left to visit, and the link candidates found.
#[derive(Clone)]
pub struct FloodFill {
    pub ground: Heightfield,
    pub candidates: Vec<LinkCandidate>,
    /// The cells whose neighbours have yet to be visited.
    frontier: VecDeque<CellId>,
    edge_samples: VecDeque<EdgeSample>,
    /// Results that workers have computed early, for the first of `edge_samples`.
    probed_ahead: VecDeque<ProbeResults>,
    /// The squares, heights and directions that have been probed.
    probed: FxHashSet<[i32; 4]>,
}

impl FloodFill {
    pub fn new(ground: Heightfield, frontier: VecDeque<CellId>) -> Self {
        Self {
            ground,
            candidates: Vec::new(),
            frontier,
            edge_samples: VecDeque::new(),
            probed_ahead: VecDeque::new(),
            probed: FxHashSet::default(),
        }
    }

    /// Does one small piece of work and returns its cost, or `None` when nothing is left.
    pub fn advance(&mut self, context: &BuildContext, jobs: &dyn Jobs) -> Option<u32> {
        if let Some(cell) = self.frontier.pop_front() {
            self.visit_neighbours(context, cell);
            return Some(2);
        }
        if self.probed_ahead.is_empty() && jobs.size() > 1 {
            self.probe_ahead(context, jobs);
        }
        let sample = self.edge_samples.pop_front()?;
        let landings = self.probed_ahead.pop_front().unwrap_or_else(|| sample.probe(context, &self.ground));
        self.add_candidates(context, (self.ground.position(sample.cell), SurfaceKind::Floor), landings);
        Some(if sample.wall { 4 } else { 50 })
    }

    /// Probes do not depend on each other, so workers can run a batch of them early.
    fn probe_ahead(&mut self, context: &BuildContext, jobs: &dyn Jobs) {
        const SAMPLES_PER_WORKER: usize = 128;
        self.probed_ahead.resize(self.edge_samples.len().min(SAMPLES_PER_WORKER * jobs.size()), ProbeResults::new());
        let pieces = self.probed_ahead.iter_mut().zip(&self.edge_samples);
        jobs::share(jobs, &mut vec![(); jobs.size()], pieces, |(), (landings, sample)| {
            *landings = sample.probe(context, &self.ground);
        });
    }

    fn add(&mut self, (x, y): (i32, i32), z: f32, area: Area) -> Option<CellId> {
        let x = i16::try_from(x).ok()?;
        let y = i16::try_from(y).ok()?;
        let cell = Cell { z, next: NONE, polygon: NONE, x, y, area, room: MAX_CLEARANCE, safety: MAX_CLEARANCE };
        let id = self.ground.insert(cell).filter(|id| (*id as usize) < MAX_CELLS)?;
        self.frontier.push_back(id);
        Some(id)
    }

    /// Finds or makes the cell for a player standing at `point`. Slivers of trim along a wall are refused.
    pub fn find_or_add_cell(&mut self, context: &BuildContext, point: Vec3) -> Option<CellId> {
        let (x, y) = self.ground.column_at(point.truncate());
        let around = [(0, 0)].into_iter().chain(NEIGHBOURS).chain([(1, 1), (-1, 1), (1, -1), (-1, -1)]);
        for column in around.map(|(dx, dy)| (x + dx, y + dy)) {
            if let Some(known) = self.ground.at(column.0, column.1, point.z) {
                return Some(known);
            }
            let FloorProbe::Floor { z, area } = context.probe_floor_with_margin(self.ground.place(column, point.z))
            else {
                continue;
            };
            if let Some(known) = self.ground.at(column.0, column.1, z) {
                return Some(known);
            }
            let open = |side: usize| {
                let beside = self.ground.place((column.0 + NEIGHBOURS[side].0, column.1 + NEIGHBOURS[side].1), z);
                matches!(
                    context.probe_floor(beside),
                    FloorProbe::Floor { .. } | FloorProbe::Launcher { .. } | FloorProbe::Mover { .. }
                )
            };
            if (open(0) || open(2)) && (open(1) || open(3)) {
                return self.add(column, z, area);
            }
        }
        None
    }

    /// Starts a flood fill from wherever a player dropped at `point` lands.
    pub fn seed(&mut self, context: &BuildContext, point: Vec3) {
        let scene = context.open_scene();
        let width = context.profile.width();
        let lifts = [0.0, 0.35 * width, context.profile.movement.step_height + 0.5 * width];
        let asides = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(|aside| aside * 0.6 * width);
        let mut starts = asides.into_iter().flat_map(|aside| lifts.map(|lift| point + aside + Vec3::Z * lift));
        let Some(start) = starts.find(|start| !context.sweep(&scene, *start, *start).start_solid) else { return };
        if let Some((landing, SurfaceKind::Floor)) = context.arc(&scene, start, Vec3::ZERO) {
            self.find_or_add_cell(context, landing);
        }
    }

    fn visit_neighbours(&mut self, context: &BuildContext, id: CellId) {
        let cell = *self.ground.cell(id);
        let from = self.ground.position(id);
        for (side, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
            let column = (i32::from(cell.x) + dx, i32::from(cell.y) + dy);
            if self.ground.at(column.0, column.1, cell.z).is_some() {
                continue;
            }
            let at = self.ground.place(column, cell.z);
            match context.probe_floor_with_margin(at) {
                FloorProbe::Floor { z, area } => {
                    if self.ground.at(column.0, column.1, z).is_none() {
                        self.add(column, z, area);
                    }
                }
                FloorProbe::Launcher { z, footing } => {
                    if self.first_visit(&cell, 16 + side as i32) {
                        self.candidates.push(LinkCandidate::new(
                            Travel::Walk,
                            (from, SurfaceKind::Floor),
                            (at.with_z(z), footing),
                        ));
                    }
                }
                FloorProbe::Wall => self.queue_edge_sample(id, 2 * side, true),
                // A mover's own link node finds the ways on and off it.
                FloorProbe::Mover { .. } => self.queue_edge_sample(id, 2 * side, false),
                end @ (FloorProbe::Ledge | FloorProbe::Deadly) => {
                    let outward = (at - from) / self.ground.spacing;
                    let falls =
                        context.arc(&context.open_scene(), at, outward * 0.5 * context.profile.movement.run_speed);
                    if end == FloorProbe::Deadly || falls.is_none() {
                        self.ground.cells[id as usize].safety = 0;
                    }
                    [0, 1, 7].into_iter().for_each(|turn| self.queue_edge_sample(id, (2 * side + turn) % 8, false));
                }
            }
        }
    }

    /// Whether this is the first visit to the cell's square for `purpose`, a number for the direction and kind of edge.
    fn first_visit(&mut self, cell: &Cell, purpose: i32) -> bool {
        let (x, y) = cell.column();
        let level = libm::floorf(cell.z / (2.0 * self.ground.step)) as i32;
        self.probed.insert([x.div_euclid(PROBE_SPACING), y.div_euclid(PROBE_SPACING), level, purpose])
    }

    /// Queues a probe in the direction `eighth`, in eighths of a turn, unless one nearby has been queued already.
    fn queue_edge_sample(&mut self, id: CellId, eighth: usize, wall: bool) {
        let cell = *self.ground.cell(id);
        if self.first_visit(&cell, eighth as i32 + 8 * i32::from(wall)) {
            let heading = crate::math::Angles::new(0.0, 45.0 * eighth as f32).heading();
            self.edge_samples.push_back(EdgeSample { cell: id, heading, wall });
        }
    }

    /// Looks for somewhere to jump or drop to from the edge at `from`.
    pub fn probe(
        &mut self,
        context: &BuildContext,
        scene: &Scene,
        from: (Vec3, SurfaceKind),
        heading: Vec2,
        wall: bool,
    ) {
        let landings = EdgeProbe { context, scene, from: from.0, heading, wall }.on_foot();
        self.add_candidates(context, from, landings);
    }

    fn add_candidates(&mut self, context: &BuildContext, from: (Vec3, SurfaceKind), landings: ProbeResults) {
        landings.into_iter().for_each(|(travel, landing)| self.add_candidate(context, travel, from, landing));
    }

    /// Records a landing as a link candidate, and the way back too if that might work.
    pub fn add_candidate(
        &mut self,
        context: &BuildContext,
        travel: Travel,
        from: (Vec3, SurfaceKind),
        landing: Option<(Vec3, SurfaceKind)>,
    ) {
        let Some((point, footing)) = landing else { return };
        if footing != SurfaceKind::Floor {
            return self.candidates.push(LinkCandidate::new(travel, from, (point, footing)));
        }
        let Some(cell) = self.find_or_add_cell(context, point) else { return };
        let to = (self.ground.position(cell), SurfaceKind::Floor);
        let walkable = |start| self.ground.walk(start, to.0.truncate(), |_| true).last == cell;
        if from.1 == SurfaceKind::Floor && self.ground.beneath(from.0).is_some_and(walkable) {
            return;
        }
        self.candidates.push(LinkCandidate::new(travel, from, to));
        if from.1 == SurfaceKind::Floor {
            let swimming = self.ground.cell(cell).area.contains(Area::WATER);
            self.candidates.extend(LinkCandidate::between(context, to, from, swimming));
        }
    }
}
