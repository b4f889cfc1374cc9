//! Finds one tile's ground from the geometry that touches it. It works on a window that is wider than the tile, so that
//! clearances are right up to the border with no other tile at hand.

use std::collections::VecDeque;

use super::context::{BLOCKING, BuildContext};
use super::error::{BuildError, MAX_TILE_SPANS};
use super::floor_probe::FloorProbe;
use super::lattice::Lattice;
use super::voxels::VoxelGrid;
use crate::level::{Contents, SKIN};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::borders::CellGrid;
use crate::nav::mesh::cell::{Cell, CellId, MAX_CLEARANCE, NONE};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};
use crate::rules::BodyShape;

/// Columns of the window on each side of the tile. An edge of the ground farther out than this limits no clearance.
pub const WINDOW_MARGIN: i32 = MAX_CLEARANCE as i32;
/// Trying a solid in this many columns, or handling this many cells, is one unit of work.
const COLUMNS_PER_UNIT: usize = 128;
const CELLS_PER_UNIT: usize = 32;

/// Reusable working memory.
#[derive(Clone, Default)]
pub struct TileSampler {
    voxels: VoxelGrid,
    window: Lattice,
    /// For a body that needs ground under its middle: the floors as a mere point would find them.
    point_voxels: VoxelGrid,
    point_floors: Lattice,
    /// The origins in the window at which a liquid, a trigger or a mover may matter, so that only a probe can tell.
    special: Vec<Bounds>,
}

impl TileSampler {
    /// Finds every floor in the window round a tile, and returns the work done.
    pub fn sample(&mut self, context: &BuildContext, key: TileKey) -> Result<usize, BuildError> {
        let rules = &context.profile.movement;
        let spacing = context.profile.spacing();
        let (x, y) = key.first_column();
        let square = ((x - WINDOW_MARGIN, y - WINDOW_MARGIN), TILE_SIZE + 2 * WINDOW_MARGIN);
        self.window.reset(square.0, square.1, (spacing, Heightfield::step_for(&context.profile)));
        let scene = context.unmoving_scene();
        let body_at = |origins: Bounds| Bounds::new(origins.min + rules.hull.min, origins.max + rules.hull.max);
        let mut tried = 0;
        if scene.any_solid(body_at(key.bounds(spacing)), BLOCKING) {
            let window = body_at(key.bounds(spacing).grown(Vec3::splat(WINDOW_MARGIN as f32 * spacing)));
            self.voxels.reset(square, spacing, (rules.crouch_hull(), rules.shape), rules.min_ground_normal);
            let needs_points = rules.needs_ground_under_middle();
            if needs_points {
                let middle = rules.hull.center().with_z(rules.hull.min.z);
                let point = Bounds::new(middle, middle).grown(Vec3::new(SKIN, SKIN, 0.0));
                self.point_voxels.reset(square, spacing, (point, BodyShape::Box), rules.min_ground_normal);
            }
            scene.visit_solids(window, BLOCKING, |bounds, planes| {
                if self.voxels.span_count() <= MAX_TILE_SPANS {
                    tried += COLUMNS_PER_UNIT / 2 + self.voxels.add(bounds, planes);
                    tried += if needs_points { self.point_voxels.add(bounds, planes) } else { 0 };
                }
            });
            if self.voxels.span_count() > MAX_TILE_SPANS {
                return Err(BuildError::TooManyFloors);
            }
            if needs_points {
                self.point_floors.reset(square.0, square.1, (spacing, self.window.step));
                self.point_voxels
                    .visit_floors(|(x, y), z, _| self.point_floors.push(Cell::open(x as i16, y as i16, z)));
                self.point_floors.connect();
            }
            self.find_special(context, window);
            tried += COLUMNS_PER_UNIT * self.take_floors(context);
        }
        self.window.connect();
        Ok(10 + tried / COLUMNS_PER_UNIT + self.window.cells.len() / CELLS_PER_UNIT)
    }

    fn find_special(&mut self, context: &BuildContext, window: Bounds) {
        let rules = &context.profile.movement;
        let margin = Vec3::new(context.profile.spacing(), context.profile.spacing(), rules.step_height + 1.0);
        let touching = |bounds: Bounds| bounds.touched_by(rules.hull).grown(margin);
        self.special.clear();
        self.special
            .extend(context.zones.iter().map(|(zone, _)| zone.grown(margin)).filter(|zone| zone.overlaps(window)));
        self.special.extend(context.world.triggers_near(window.grown(margin)).map(|(bounds, _)| touching(bounds)));
        context.scene().visit_solids(window, Contents::LIQUID, |bounds, _| self.special.push(touching(bounds)));
    }

    /// Returns the work done.
    fn take_floors(&mut self, context: &BuildContext) -> usize {
        let rules = &context.profile.movement;
        let standing_up = rules.hull.max.z - rules.crouch_hull().max.z;
        let mut probes = 0;
        let margin = libm::ceilf(rules.ledge_margin / self.window.spacing) as i32;
        let is_plainly_held = |(x, y): (i32, i32), z: f32| {
            let around = (-margin..=margin).flat_map(|dy| (-margin..=margin).map(move |dx| (x + dx, y + dy)));
            let floors = &self.point_floors;
            around.filter(|column| floors.has_column(*column)).all(|column| floors.at(column, z).is_some())
        };
        self.voxels.visit_floors(|(x, y), z, headroom| {
            let area = if headroom > standing_up { Area::empty() } else { Area::LOW };
            let cell = Cell { area, ..Cell::open(x as i16, y as i16, z) };
            let point = self.window.point_of(&cell);
            let is_held = !rules.needs_ground_under_middle() || is_plainly_held((x, y), z);
            if is_held && !self.special.iter().any(|zone| zone.contains(point)) {
                return self.window.push(cell);
            }
            probes += 1;
            if let FloorProbe::Floor { z, area } = context.probe_floor_with_margin(point) {
                self.window.push(Cell { z, area, ..cell });
            }
        });
        2 * probes
    }

    /// Drops the ground that is not joined, within the window, to a cell that `is_known`.
    pub fn keep_connected(&mut self, is_known: impl Fn(Vec3, &Cell) -> bool) {
        let window = &mut self.window;
        let mut kept = vec![false; window.cells.len()];
        let mut open = Vec::new();
        for id in 0..window.cells.len() as CellId {
            if !kept[id as usize] && is_known(window.point_of(window.get(id)), window.get(id)) {
                open.push(id);
            }
            while let Some(id) = open.pop() {
                if !std::mem::replace(&mut kept[id as usize], true) {
                    open.extend((0..4).filter_map(|side| window.beside(id, side)));
                }
            }
        }
        let mut kept = kept.into_iter();
        window.cells.retain(|_| kept.next() == Some(true));
        window.connect();
    }

    /// The cells just outside the tile to which its ground goes on.
    pub fn beyond(&self, key: TileKey) -> impl Iterator<Item = &Cell> {
        let is_inside = move |cell: &Cell| TileKey::of_column(cell.column()) == key;
        let inner = self.window.cells.iter().filter(move |it| is_inside(&it.cell));
        let next = inner.flat_map(|it| it.neighbours).filter(|next| *next != NONE);
        next.map(|id| self.window.get(id)).filter(move |cell| !is_inside(cell))
    }

    /// Measures the clearances, puts the tile's cells in `tile`, and returns the work done.
    pub fn finish(&mut self, context: &BuildContext, key: TileKey, tile: &mut Lattice) -> usize {
        let mut edges = VecDeque::new();
        for id in 0..self.window.cells.len() as CellId {
            let is_surrounded = !self.window.cells[id as usize].neighbours.contains(&NONE);
            if !is_surrounded && self.window.missing_neighbours(id).next().is_some() {
                let is_deadly = self.window.missing_neighbours(id).any(|column| self.is_deadly(context, id, column));
                let cell = &mut self.window.cells[id as usize].cell;
                cell.room = 0;
                cell.safety = if is_deadly { 0 } else { MAX_CLEARANCE };
                edges.push_back(id);
            }
        }
        let work = edges.len();
        self.window.spread_clearance(edges);
        tile.reset(key.first_column(), TILE_SIZE, (self.window.spacing, self.window.step));
        tile.cells.extend(self.window.cells.iter().filter(|it| TileKey::of_column(it.cell.column()) == key));
        tile.connect();
        work
    }

    /// Whether to run from a cell into a column where its ground does not go on is to die.
    fn is_deadly(&self, context: &BuildContext, id: CellId, (x, y): (i32, i32)) -> bool {
        let cell = self.window.get(id);
        if self.special.is_empty()
            && context.profile.overhang() == 0.0
            && self.window.column((x, y)).take(1).any(|lowest| self.window.get(lowest).z < cell.z)
        {
            return false;
        }
        let from = self.window.point_of(cell);
        let to = self.window.point_of(&Cell { x: x as i16, y: y as i16, ..*cell });
        let rules = &context.profile.movement;
        let waist = Bounds::new(rules.hull.min + Vec3::Z * self.window.step, rules.crouch_hull().max);
        // Most edges are walls, which one test settles.
        if !waist.is_empty() && context.unmoving_scene().overlaps_shape(waist.moved(to), rules.shape, BLOCKING) {
            return false;
        }
        context.is_deadly_edge(from, to, context.probe_floor_with_margin(to))
    }
}
