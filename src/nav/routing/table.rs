//! The flow fields that are precomputed for a level that is not large.

use serde::{Deserialize, Serialize};

use super::flow_field::FlowEntry;
use super::solver::FlowFieldSolver;
use crate::jobs::{self, Jobs};
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;

const UNSET: u32 = u32::MAX;

/// Flow fields for the default abilities. An empty table suits any navmesh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FlowFieldTable {
    /// Its goals are spread over the navmesh, so that any other goal is near one of them.
    pub has_hubs: bool,
    /// For each goal polygon, the index of its field, or `UNSET`.
    field_of: Vec<u32>,
    entries: Vec<FlowEntry>,
}

impl FlowFieldTable {
    pub fn precompute(&mut self, mesh: &NavMesh, goals: &[PolygonId], jobs: &dyn Jobs) {
        let start = self.entries.len();
        let width = mesh.polygons.len();
        self.field_of.resize(width, UNSET);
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

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    pub fn field(&self, goal: PolygonId) -> Option<&[FlowEntry]> {
        let field = *self.field_of.get(goal as usize)?;
        let width = self.field_of.len();
        (field != UNSET).then(|| &self.entries[field as usize * width..][..width])
    }

    /// Validates a loaded table: every field is complete, and every exit is one of its polygon's.
    pub fn fits(&self, mesh: &NavMesh) -> bool {
        let width = mesh.polygons.len();
        let complete = |field: &u32| *field == UNSET || (*field as usize + 1) * width <= self.entries.len();
        let sound = |(entry, id): (&FlowEntry, PolygonId)| entry.has_valid_exit(mesh, id);
        (self.field_of.len() == width || self.field_of.is_empty())
            && self.field_of.iter().all(complete)
            && self.entries.iter().zip((0..width as u32).cycle()).all(sound)
    }
}
