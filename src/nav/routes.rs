//! Routing rows: for one goal, every polygon's time to it and the way out that leads there.

use serde::{Deserialize, Serialize};

use super::link::Abilities;
use super::mesh::{Edge, Mesh, PolygonId};
use super::navigation::Place;
use super::solver::Solver;
use crate::jobs::{self, Jobs};
use crate::math::{Vec2, Vec3};

const TICKS_PER_SECOND: f32 = 50.0;
const UNSET: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    /// From the first bend to the last.
    ticks: u16,
    /// Counted among the polygon's own edges.
    exit: u16,
    /// Where the route between the polygons' centres first and last bends, unless it is straight.
    bends: [Mark; 2],
}

/// A point seen from above, to the nearest few units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mark([i16; 2]);

impl Mark {
    const NONE: Self = Self([i16::MIN; 2]);
    /// So that the largest level fits.
    const UNITS: f32 = 8.0;

    fn at(point: Vec3) -> Self {
        Self([point.x, point.y].map(|at| ((at / Self::UNITS + 0.5f32.copysign(at)) as i16).max(-i16::MAX)))
    }

    fn point(self) -> Option<Vec2> {
        (self != Self::NONE).then(|| Vec2::from(self.0.map(f32::from)) * Self::UNITS)
    }
}

impl Hop {
    pub const NO_ROUTE: Self = Self { ticks: u16::MAX, exit: u16::MAX, bends: [Mark::NONE; 2] };
    pub const THERE: Self = Self { ticks: 0, ..Self::NO_ROUTE };

    pub fn new(seconds: f32, exit: u32, bends: Option<[Vec3; 2]>) -> Self {
        let bends = bends.map_or([Mark::NONE; 2], |bends| bends.map(Mark::at));
        Self { ticks: 0, exit: exit as u16, bends }.later_by(seconds)
    }

    pub fn later_by(self, seconds: f32) -> Self {
        let ticks = self.ticks.saturating_add((seconds * TICKS_PER_SECOND + 0.5) as u16).min(u16::MAX - 1);
        if self.has_route() { Self { ticks, ..self } } else { self }
    }

    pub fn has_route(self) -> bool {
        self.ticks != Self::NO_ROUTE.ticks
    }

    /// From a place on its polygon to one on the goal's.
    #[inline(always)]
    pub fn seconds(self, mesh: &Mesh, from: Place, to: Place) -> Option<f32> {
        let pace = |place: Place| mesh.polygon(place.polygon).pace;
        let ends = match self.bends.map(Mark::point) {
            [Some(first), Some(last)] => {
                from.point.truncate().distance(first) * pace(from) + last.distance(to.point.truncate()) * pace(to)
            }
            _ => from.point.distance(to.point) * pace(from),
        };
        self.has_route().then(|| ends + f32::from(self.ticks) * (1.0 / TICKS_PER_SECOND))
    }

    /// Whether the two routes are one from their first bend on.
    pub fn joins(self, other: Self) -> bool {
        (self.ticks, self.bends) == (other.ticks, other.bends)
    }

    /// The point that the route sets out for.
    pub fn heads_for(self, goal: Vec3) -> Vec2 {
        self.bends[0].point().unwrap_or(goal.truncate())
    }

    /// `None` at the goal, and without a route. A row from a cache may claim either anywhere.
    pub fn edge(self, mesh: &Mesh, polygon: PolygonId) -> Option<&Edge> {
        mesh.leaving(polygon).nth(self.exit.into()).filter(|_| self.has_route()).map(|id| mesh.edge(id))
    }
}

/// Every polygon's way to one goal.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// It may have routes only around the goal.
    pub own: &'a [Hop],
    /// The other polygons then follow this row, to a goal that is so many seconds from the real one.
    pub hub: Option<(&'a [Hop], f32)>,
}

impl<'a> Row<'a> {
    pub fn whole(own: &'a [Hop]) -> Self {
        Self { own, hub: None }
    }

    #[inline(always)]
    pub fn hop(&self, polygon: PolygonId) -> Hop {
        match (self.own[polygon as usize], self.hub) {
            (hop, Some((row, seconds))) if !hop.has_route() => row[polygon as usize].later_by(seconds),
            (hop, _) => hop,
        }
    }
}

/// The rows for the usual abilities that were worked out at build time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table {
    row_of: Vec<u32>,
    hops: Vec<Hop>,
}

impl Table {
    pub fn new(mesh: &Mesh) -> Self {
        Self { row_of: vec![UNSET; mesh.polygons.len()], hops: Vec::new() }
    }

    pub fn pin(&mut self, mesh: &Mesh, goals: &[PolygonId], jobs: &dyn Jobs) {
        let (start, width) = (self.hops.len(), mesh.polygons.len());
        for (row, goal) in (start / width..).zip(goals) {
            self.row_of[*goal as usize] = row as u32;
        }
        self.hops.resize(start + goals.len() * width, Hop::NO_ROUTE);
        let (solvers, rows) = (&mut vec![Solver::new(mesh); jobs.size()], self.hops[start..].chunks_mut(width));
        jobs::share(jobs, solvers, rows.zip(goals), |solver, (row, goal)| {
            solver.solve(mesh, *goal, Abilities::USUAL, row)
        });
    }

    pub fn is_empty(&self) -> bool {
        self.hops.is_empty()
    }

    pub fn row(&self, goal: PolygonId) -> Option<&[Hop]> {
        let (row, width) = (self.row_of[goal as usize], self.row_of.len());
        (row != UNSET).then(|| &self.hops[row as usize * width..][..width])
    }

    /// Whether every row is whole, and every exit in it is one of its polygon's.
    pub fn fits(&self, mesh: &Mesh) -> bool {
        let width = mesh.polygons.len();
        let whole = |row: &u32| *row == UNSET || (*row as usize + 1) * width <= self.hops.len();
        let sound =
            |(hop, id): (&Hop, PolygonId)| hop.exit == u16::MAX || usize::from(hop.exit) < mesh.leaving(id).len();
        self.row_of.len() == width
            && self.row_of.iter().all(whole)
            && self.hops.iter().zip((0..width as u32).cycle()).all(sound)
    }
}

/// The rows that a session has asked for lately. It holds no state that matters: a row is a function of the mesh.
pub struct RowCache {
    /// By goal, for the usual abilities and for any others.
    slot_of: Vec<[u32; 2]>,
    keys: Vec<Option<(PolygonId, Abilities)>>,
    hops: Vec<Hop>,
    next: usize,
}

impl RowCache {
    pub fn new(mesh: &Mesh) -> Self {
        const BYTES: usize = 16 << 20;
        let width = mesh.polygons.len();
        let rows = (BYTES / size_of::<Hop>() / width.max(1)).clamp(32, 2 * width + 32);
        // Reserved and not filled, so that rows which nobody asks for never take real memory.
        Self { slot_of: vec![[0; 2]; width], keys: vec![None; rows], hops: Vec::with_capacity(rows * width), next: 0 }
    }

    pub fn row(&mut self, mesh: &Mesh, solver: &mut Solver, goal: PolygonId, abilities: Abilities) -> &[Hop] {
        let width = mesh.polygons.len();
        let slot = &mut self.slot_of[goal as usize][usize::from(abilities != Abilities::USUAL)];
        if self.keys[*slot as usize] != Some((goal, abilities)) {
            *slot = self.next as u32;
            self.keys[self.next] = Some((goal, abilities));
            self.hops.resize(self.hops.len().max((self.next + 1) * width), Hop::NO_ROUTE);
            solver.solve(mesh, goal, abilities, &mut self.hops[self.next * width..][..width]);
            self.next = (self.next + 1) % self.keys.len();
        }
        &self.hops[*slot as usize * width..][..width]
    }
}
