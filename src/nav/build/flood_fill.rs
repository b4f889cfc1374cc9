//! Builds the heightfield by flood fill from where players are known to be. The landings of jumps and drops seed more
//! ground, so roofs and the outside of a sealed map cost nothing.

use std::collections::VecDeque;

use super::candidate_finder::{CandidateFinder, LandingGround};
use super::context::BuildContext;
use super::edge_probe::ProbeResults;
use super::floor_probe::FloorProbe;
use crate::jobs::{self, Jobs};
use crate::math::Vec3;
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId, NEIGHBOURS};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::SurfaceKind;

/// The heightfield so far.
#[derive(Clone)]
pub struct FloodedGround {
    pub ground: Heightfield,
    /// The cells whose neighbours have yet to be visited.
    frontier: VecDeque<CellId>,
}

impl LandingGround for FloodedGround {
    fn ground(&self) -> &Heightfield {
        &self.ground
    }

    fn add_cell(&mut self, (x, y): (i32, i32), z: f32, area: Area) -> Option<CellId> {
        let id = self.ground.insert(Cell { area, ..Cell::open(x.try_into().ok()?, y.try_into().ok()?, z) })?;
        self.frontier.push_back(id);
        Some(id)
    }
}

#[derive(Clone)]
pub struct FloodFill {
    pub flooded: FloodedGround,
    pub finder: CandidateFinder,
    /// Results that workers have computed early, for the first of the finder's edge samples.
    probed_ahead: VecDeque<ProbeResults>,
}

impl FloodFill {
    pub fn new(ground: Heightfield) -> Self {
        let flooded = FloodedGround { ground, frontier: VecDeque::new() };
        Self { flooded, finder: CandidateFinder::default(), probed_ahead: VecDeque::new() }
    }

    /// Does one small piece of work and returns its cost, or `None` when nothing is left.
    pub fn advance(&mut self, context: &BuildContext, jobs: &dyn Jobs) -> Option<u32> {
        if let Some(cell) = self.flooded.frontier.pop_front() {
            self.visit_neighbours(context, cell);
            return Some(2);
        }
        if self.probed_ahead.is_empty() && jobs.size() > 1 {
            self.probe_ahead(context, jobs);
        }
        self.finder.probe_next(context, &mut self.flooded, self.probed_ahead.pop_front())
    }

    /// Probes do not depend on each other, so workers can run a batch of them early.
    fn probe_ahead(&mut self, context: &BuildContext, jobs: &dyn Jobs) {
        const SAMPLES_PER_WORKER: usize = 128;
        let samples = &self.finder.edge_samples;
        self.probed_ahead.resize(samples.len().min(SAMPLES_PER_WORKER * jobs.size()), ProbeResults::new());
        let pieces = self.probed_ahead.iter_mut().zip(samples);
        jobs::share(jobs, &mut vec![(); jobs.size()], pieces, |(), (landings, sample)| {
            *landings = sample.probe(context)
        });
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
            self.flooded.find_or_add_cell(context, landing);
        }
    }

    fn visit_neighbours(&mut self, context: &BuildContext, id: CellId) {
        let cell = self.flooded.ground.get(id);
        let from = self.flooded.ground.position(id);
        for (side, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
            let ground = &mut self.flooded.ground;
            let column = (i32::from(cell.x) + dx, i32::from(cell.y) + dy);
            if ground.cell_near(column, cell.z).is_some() {
                continue;
            }
            let at = ground.place(column, cell.z);
            let found = context.probe_floor_with_margin(at);
            if context.is_deadly_edge(from, at, found) {
                ground.cells[id as usize].safety = 0;
            }
            self.finder.note_edge(ground, (&cell, from), side, found);
            if let FloorProbe::Floor { z, area } = found
                && ground.cell_near(column, z).is_none()
            {
                self.flooded.add_cell(column, z, area);
            }
        }
    }
}
