//! Collects link candidates: the ground's edges are probed for jumps and drops, and each landing becomes one.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::candidate::LinkCandidate;
use super::context::BuildContext;
use super::edge_probe::{EdgeProbe, ProbeResults};
use super::floor_probe::FloorProbe;
use crate::collision::Scene;
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::cell::{Cell, CellId, NEIGHBOURS};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;

/// An edge is probed once in each square of this many cells, for each direction.
const PROBE_SPACING: i32 = 5;

/// The ground that probes land on.
pub trait LandingGround {
    fn ground(&self) -> &Heightfield;

    /// Told of a floor that has no cell. Returns the cell, if it can make one at once.
    fn add_cell(&mut self, column: (i32, i32), z: f32, area: Area) -> Option<CellId>;

    /// Finds or makes the cell for a player standing at `point`. Slivers of trim along a wall are refused.
    fn find_or_add_cell(&mut self, context: &BuildContext, point: Vec3) -> Option<CellId> {
        let ground = self.ground();
        let (x, y) = ground.column_at(point.truncate());
        let around = [(0, 0)].into_iter().chain(NEIGHBOURS).chain([(1, 1), (-1, 1), (1, -1), (-1, -1)]);
        for column in around.map(|(dx, dy)| (x + dx, y + dy)) {
            if let Some(known) = ground.at(column.0, column.1, point.z) {
                return Some(known);
            }
            let FloorProbe::Floor { z, area } = context.probe_floor_with_margin(ground.place(column, point.z)) else {
                continue;
            };
            if let Some(known) = ground.at(column.0, column.1, z) {
                return Some(known);
            }
            let open = |side: usize| {
                let beside = ground.place((column.0 + NEIGHBOURS[side].0, column.1 + NEIGHBOURS[side].1), z);
                matches!(
                    context.probe_floor(beside),
                    FloorProbe::Floor { .. } | FloorProbe::Launcher { .. } | FloorProbe::Mover { .. }
                )
            };
            if (open(0) || open(2)) && (open(1) || open(3)) {
                return self.add_cell(column, z, area);
            }
        }
        None
    }
}

/// A place at an edge of the ground, and a direction to probe in.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct EdgeSample {
    from: Vec3,
    heading: Vec2,
    wall: bool,
    swimming: bool,
}

impl EdgeSample {
    pub fn probe(&self, context: &BuildContext) -> ProbeResults {
        let Self { from, heading, wall, swimming } = *self;
        let probe = EdgeProbe { context, scene: &context.open_scene(), from, heading, wall };
        if swimming { probe.swimming() } else { probe.on_foot() }
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct CandidateFinder {
    pub candidates: Vec<LinkCandidate>,
    /// Waiting to be probed.
    pub edge_samples: VecDeque<EdgeSample>,
    /// The ledges that have been probed, and in which direction.
    pub ledges: Vec<(Vec3, Vec2)>,
    /// The squares, heights and directions that have been probed.
    probed: FxHashSet<[i32; 4]>,
}

impl CandidateFinder {
    /// Takes in what was `found` beside a cell, whose position is `from`. `side` indexes [`NEIGHBOURS`].
    pub fn note_edge(&mut self, ground: &Heightfield, (cell, from): (&Cell, Vec3), side: usize, found: FloorProbe) {
        let mut queue = |eighth: usize, wall: bool| {
            if self.first_visit(ground, cell, eighth as i32 + 8 * i32::from(wall)) {
                let heading = crate::math::Angles::new(0.0, 45.0 * eighth as f32).heading();
                self.edge_samples.push_back(EdgeSample {
                    from,
                    heading,
                    wall,
                    swimming: cell.area.contains(Area::WATER),
                });
            }
        };
        match found {
            FloorProbe::Floor { .. } => {}
            FloorProbe::Wall => queue(2 * side, true),
            // A mover's own link node finds the ways on and off it.
            FloorProbe::Mover { .. } => queue(2 * side, false),
            FloorProbe::Ledge | FloorProbe::Deadly => {
                [0, 1, 7].into_iter().for_each(|turn| queue((2 * side + turn) % 8, false))
            }
            FloorProbe::Launcher { z, footing } => {
                if self.first_visit(ground, cell, 16 + side as i32) {
                    let (x, y) = cell.column();
                    let to = ground.place((x + NEIGHBOURS[side].0, y + NEIGHBOURS[side].1), z);
                    self.candidates.push(LinkCandidate::new(Travel::Walk, (from, SurfaceKind::Floor), (to, footing)));
                }
            }
        }
    }

    /// Whether nobody has yet looked to this side from the cell's square.
    pub fn is_first_look(&mut self, ground: &Heightfield, cell: &Cell, side: usize) -> bool {
        self.first_visit(ground, cell, 20 + side as i32)
    }

    /// Whether this is the first visit to the cell's square for `purpose`, a number for the direction and kind of edge.
    fn first_visit(&mut self, ground: &Heightfield, cell: &Cell, purpose: i32) -> bool {
        let (x, y) = cell.column();
        let level = libm::floorf(cell.z / (2.0 * ground.step)) as i32;
        self.probed.insert([x.div_euclid(PROBE_SPACING), y.div_euclid(PROBE_SPACING), level, purpose])
    }

    /// Probes the next edge sample, unless its `results` are known already. Returns the work, or `None` if none is left.
    pub fn probe_next(
        &mut self,
        context: &BuildContext,
        ground: &mut impl LandingGround,
        results: Option<ProbeResults>,
    ) -> Option<u32> {
        let sample = self.edge_samples.pop_front()?;
        if !sample.wall && !sample.swimming && context.profile.can_strafe_jump() {
            self.ledges.push((sample.from, sample.heading));
        }
        for (travel, landing) in results.unwrap_or_else(|| sample.probe(context)) {
            self.add_candidate(context, ground, travel, (sample.from, SurfaceKind::Floor), landing);
        }
        Some(if sample.wall { 4 } else { 50 })
    }

    /// Looks for somewhere to jump or drop to from the edge at `from`.
    pub fn probe(
        &mut self,
        (context, scene): (&BuildContext, &Scene),
        ground: &mut impl LandingGround,
        from: (Vec3, SurfaceKind),
        heading: Vec2,
        wall: bool,
    ) {
        for (travel, landing) in (EdgeProbe { context, scene, from: from.0, heading, wall }).on_foot() {
            self.add_candidate(context, ground, travel, from, landing);
        }
    }

    /// Records a landing as a link candidate, and the way back too if that might work.
    pub fn add_candidate(
        &mut self,
        context: &BuildContext,
        ground: &mut impl LandingGround,
        travel: Travel,
        from: (Vec3, SurfaceKind),
        landing: Option<(Vec3, SurfaceKind)>,
    ) {
        let Some((point, footing)) = landing else { return };
        if footing != SurfaceKind::Floor {
            return self.candidates.push(LinkCandidate::new(travel, from, (point, footing)));
        }
        let Some(cell) = ground.find_or_add_cell(context, point) else { return };
        let ground = ground.ground();
        let to = (ground.position(cell), SurfaceKind::Floor);
        let walkable = |start| ground.walk(start, to.0.truncate(), |_| true).last == cell;
        if from.1 == SurfaceKind::Floor && ground.beneath(from.0).is_some_and(walkable) {
            return;
        }
        let least_drop = context.profile.least_drop();
        let is_level = least_drop > 0.0 && from.0.z - to.0.z < least_drop;
        let travel = if travel == Travel::Drop && is_level { Travel::Jump } else { travel };
        self.candidates.push(LinkCandidate::new(travel, from, to));
        if from.1 == SurfaceKind::Floor {
            let swimming = ground.get(cell).area.contains(Area::WATER);
            self.candidates.extend(LinkCandidate::between(context, to, from, swimming));
        }
    }
}
