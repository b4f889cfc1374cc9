//! Where flow fields are kept: a table precomputed at build time, and a cache of those computed on demand.

use serde::{Deserialize, Serialize};

use super::flow_field::FlowEntry;
use super::solver::FlowFieldSolver;
use crate::jobs::{self, Jobs};
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;

const UNSET: u32 = u32::MAX;

/// The flow fields that were precomputed at build time, for the default abilities.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FlowFieldTable {
    /// For each goal polygon, the index of its field, or `UNSET`.
    field_of: Vec<u32>,
    entries: Vec<FlowEntry>,
}

impl FlowFieldTable {
    pub fn new(mesh: &NavMesh) -> Self {
        Self { field_of: vec![UNSET; mesh.polygons.len()], entries: Vec::new() }
    }

    pub fn precompute(&mut self, mesh: &NavMesh, goals: &[PolygonId], jobs: &dyn Jobs) {
        let start = self.entries.len();
        let width = mesh.polygons.len();
        for (field, goal) in (start / width..).zip(goals) {
            self.field_of[*goal as usize] = field as u32;
        }
        self.entries.resize(start + goals.len() * width, FlowEntry::NO_ROUTE);
        let solvers = &mut vec![FlowFieldSolver::new(mesh); jobs.size()];
        let fields = self.entries[start..].chunks_mut(width);
        jobs::share(jobs, solvers, fields.zip(goals), |solver, (field, goal)| {
            solver.solve(mesh, *goal, Abilities::USUAL, field)
        });
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn field(&self, goal: PolygonId) -> Option<&[FlowEntry]> {
        let field = self.field_of[goal as usize];
        let width = self.field_of.len();
        (field != UNSET).then(|| &self.entries[field as usize * width..][..width])
    }

    /// Validates a loaded table: every field is complete, and every exit is one of its polygon's.
    pub fn fits(&self, mesh: &NavMesh) -> bool {
        let width = mesh.polygons.len();
        let complete = |field: &u32| *field == UNSET || (*field as usize + 1) * width <= self.entries.len();
        let sound = |(entry, id): (&FlowEntry, PolygonId)| entry.has_valid_exit(mesh, id);
        self.field_of.len() == width
            && self.field_of.iter().all(complete)
            && self.entries.iter().zip((0..width as u32).cycle()).all(sound)
    }
}

/// A FIFO cache of flow fields computed on demand. A field depends only on the navmesh, so this affects only speed.
pub struct FlowFieldCache {
    /// For each goal, its slot for the default abilities and its slot for any others.
    slot_of: Vec<[u32; 2]>,
    keys: Vec<Option<(PolygonId, Abilities)>>,
    entries: Vec<FlowEntry>,
    next: usize,
}

impl FlowFieldCache {
    pub fn new(mesh: &NavMesh) -> Self {
        const BYTES: usize = 16 << 20;
        let width = mesh.polygons.len();
        let fields = (BYTES / size_of::<FlowEntry>() / width.max(1)).clamp(32, 2 * width + 32);
        // Reserved and not filled, so that slots which are never used take no real memory.
        Self {
            slot_of: vec![[0; 2]; width],
            keys: vec![None; fields],
            entries: Vec::with_capacity(fields * width),
            next: 0,
        }
    }

    pub fn field(
        &mut self,
        mesh: &NavMesh,
        solver: &mut FlowFieldSolver,
        goal: PolygonId,
        abilities: Abilities,
    ) -> &[FlowEntry] {
        let width = mesh.polygons.len();
        let slot = &mut self.slot_of[goal as usize][usize::from(abilities != Abilities::USUAL)];
        if self.keys[*slot as usize] != Some((goal, abilities)) {
            *slot = self.next as u32;
            self.keys[self.next] = Some((goal, abilities));
            self.entries.resize(self.entries.len().max((self.next + 1) * width), FlowEntry::NO_ROUTE);
            solver.solve(mesh, goal, abilities, &mut self.entries[self.next * width..][..width]);
            self.next = (self.next + 1) % self.keys.len();
        }
        &self.entries[*slot as usize * width..][..width]
    }
}
