//! A layered heightfield: every place where the player's box can stand, sampled on a grid of columns.
//!
//! The box is several samples wide, so no wall fits between two neighbouring columns. Cells within a step of each other
//! in height are therefore connected, and no adjacency needs storing.

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::point::PolygonId;
use crate::level::Level;
use crate::math::{Bounds, Vec2, Vec3, prefetch_one};
use crate::nav::profile::Profile;

pub type CellId = u32;
/// No cell, polygon or tile.
pub const NONE: u32 = u32::MAX;
/// Columns along a tile's side.
pub const TILE_SIZE: i32 = 64;
const TILE_COLUMNS: usize = (TILE_SIZE * TILE_SIZE) as usize;
/// The offsets of a column's four neighbours, in anticlockwise order.
pub const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The cap on [`Cell::room`] and [`Cell::safety`], in cells.
pub const MAX_CLEARANCE: u8 = 8;
/// About a hundred times the largest OpenArena map.
pub const MAX_CELLS: usize = 1 << 26;

/// One place to stand: a floor in one column of the heightfield.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cell {
    /// The height of a standing player's origin.
    pub z: f32,
    /// The next cell of the same column.
    #[serde(skip)]
    pub next: CellId,
    pub polygon: PolygonId,
    pub x: i16,
    pub y: i16,
    pub area: Area,
    /// Clearance: the number of cells between this one and the nearest wall or ledge.
    pub room: u8,
    /// Cells between this one and the nearest edge that is deadly to cross.
    pub safety: u8,
}

impl Cell {
    pub fn column(&self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }
}

/// The walkable cells of a level, stored sparsely in tiles. Each column is a linked list of its cells.
#[derive(Clone, Debug)]
pub struct Heightfield {
    /// The distance between neighbouring columns, in units.
    pub spacing: f32,
    /// The greatest difference in height between connected cells, in units.
    pub step: f32,
    first_tile: (i32, i32),
    tile_counts: (i32, i32),
    /// For each tile, where its columns start in `heads`, or `NONE` if it has no ground and so no columns.
    directory: Vec<u32>,
    /// For each column, its first cell.
    heads: Vec<CellId>,
    pub cells: Vec<Cell>,
}

/// How far a straight walk over the heightfield got.
#[derive(Clone, Copy, Debug)]
pub struct GroundWalk {
    pub last: CellId,
    pub arrived: bool,
    /// The least [`Cell::safety`] on the way.
    pub safety: u8,
}

impl Heightfield {
    pub fn for_level(level: &Level, profile: &Profile) -> Self {
        Self::new(level.bounds(), profile.spacing(), Self::step_for(profile))
    }

    /// The margin lets a step of exactly the highest height count, whatever the rounding.
    pub fn step_for(profile: &Profile) -> f32 {
        profile.movement.step_height + 0.25
    }

    pub fn new(bounds: Bounds, spacing: f32, step: f32) -> Self {
        let last_tile = i32::from(i16::MAX) / TILE_SIZE - 1;
        let tile = |at: f32| (libm::floorf(at / spacing / TILE_SIZE as f32) as i32).clamp(-last_tile, last_tile);
        let bounds = bounds.grown(Vec3::splat(4.0 * spacing));
        let first_tile = (tile(bounds.min.x), tile(bounds.min.y));
        let tile_counts = (tile(bounds.max.x) - first_tile.0 + 1, tile(bounds.max.y) - first_tile.1 + 1);
        let tile_counts = (tile_counts.0.max(1), tile_counts.1.max(1));
        let directory = vec![NONE; (tile_counts.0 * tile_counts.1) as usize];
        Self { spacing, step, first_tile, tile_counts, directory, heads: Vec::new(), cells: Vec::new() }
    }

    fn tile_of(&self, x: i32, y: i32) -> Option<usize> {
        let x = x.div_euclid(TILE_SIZE) - self.first_tile.0;
        let y = y.div_euclid(TILE_SIZE) - self.first_tile.1;
        let inside = (x as u32) < self.tile_counts.0 as u32 && (y as u32) < self.tile_counts.1 as u32;
        inside.then(|| (y * self.tile_counts.0 + x) as usize)
    }

    /// A column's index within its tile. Columns are stored in blocks of 4 by 4, each one cache line of `heads`, so
    /// that a walk in any direction has few misses.
    fn within_tile(x: i32, y: i32) -> usize {
        let x = x.rem_euclid(TILE_SIZE);
        let y = y.rem_euclid(TILE_SIZE);
        ((y & !3) * TILE_SIZE + (x & !3) * 4 + (y & 3) * 4 + (x & 3)) as usize
    }

    /// The minimum corner of each tile that has any ground.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32)> {
        let across = self.tile_counts.0;
        let first = self.first_tile;
        let used = (0..).zip(&self.directory).filter(|(_, start)| **start != NONE);
        used.map(move |(tile, _)| ((first.0 + tile % across) * TILE_SIZE, (first.1 + tile / across) * TILE_SIZE))
    }

    /// Returns `None` for a cell outside the level.
    pub fn insert(&mut self, cell: Cell) -> Option<CellId> {
        let (x, y) = cell.column();
        let tile = self.tile_of(x, y)?;
        if self.directory[tile] == NONE {
            self.directory[tile] = self.heads.len() as u32;
            self.heads.resize(self.heads.len() + TILE_COLUMNS, NONE);
        }
        let id = self.cells.len() as CellId;
        let next = std::mem::replace(&mut self.heads[self.directory[tile] as usize + Self::within_tile(x, y)], id);
        self.cells.push(Cell { next, ..cell });
        Some(id)
    }

    /// Renumbers the cells so that neighbours lie together in memory.
    pub fn pack(&mut self) {
        let mut packed: Vec<Cell> = Vec::with_capacity(self.cells.len());
        for head in &mut self.heads {
            let column =
                std::iter::successors(self.cells.get(*head as usize), |cell| self.cells.get(cell.next as usize));
            let first = packed.len();
            packed.extend(column);
            // As if they had been inserted in this order, so that a column lists its cells as before.
            packed[first..].reverse();
            *head = NONE;
            for (id, cell) in (first as CellId..).zip(&mut packed[first..]) {
                *cell = Cell { next: std::mem::replace(head, id), ..*cell };
            }
        }
        self.cells = packed;
    }

    /// Whether it is over the size limit. A tile takes memory for all of its columns, however few have ground.
    pub fn is_too_large(&self) -> bool {
        self.cells.len().max(self.heads.len() / 2) > MAX_CELLS
    }

    #[inline]
    fn head(&self, x: i32, y: i32) -> &CellId {
        match self.tile_of(x, y).map(|tile| self.directory[tile]) {
            None | Some(NONE) => &NONE,
            Some(start) => &self.heads[start as usize + Self::within_tile(x, y)],
        }
    }

    /// Prefetches the column head that [`Self::prefetch_cells`] reads.
    pub fn prefetch_head(&self, point: Vec3) {
        let (x, y) = self.column_at(point.truncate());
        prefetch_one(self.head(x, y));
    }

    /// Prefetches the cells of the point's column.
    pub fn prefetch_cells(&self, point: Vec3) {
        self.prefetch_column(self.column_at(point.truncate()));
    }

    fn prefetch_column(&self, (x, y): (i32, i32)) {
        self.cells.get(*self.head(x, y) as usize).into_iter().for_each(prefetch_one);
    }

    pub fn column(&self, x: i32, y: i32) -> impl Iterator<Item = (CellId, &Cell)> {
        let mut next = *self.head(x, y);
        std::iter::from_fn(move || {
            let cell = self.cells.get(next as usize)?;
            Some((std::mem::replace(&mut next, cell.next), cell))
        })
    }

    pub fn cell(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }

    pub fn position(&self, id: CellId) -> Vec3 {
        let cell = self.cell(id);
        self.place(cell.column(), cell.z)
    }

    /// The world position of a column at height `z`.
    pub fn place(&self, (x, y): (i32, i32), z: f32) -> Vec3 {
        Vec3::new(x as f32 * self.spacing, y as f32 * self.spacing, z)
    }

    pub fn column_at(&self, point: Vec2) -> (i32, i32) {
        // The bias makes the cast round down, which is quicker than a call to floor.
        const BIAS: f64 = 1_048_576.0;
        let round = |at: f32| (f64::from(at / self.spacing).clamp(-BIAS, BIAS) + (BIAS + 0.5)) as i32 - BIAS as i32;
        (round(point.x), round(point.y))
    }

    /// The cell of a column that is within a step of `z`.
    pub fn at(&self, x: i32, y: i32, z: f32) -> Option<CellId> {
        self.column(x, y).find(|(_, cell)| (cell.z - z).abs() <= self.step).map(|(id, _)| id)
    }

    /// The connected cell in a neighbouring column.
    pub fn beside(&self, id: CellId, (dx, dy): (i32, i32)) -> Option<CellId> {
        let cell = self.cell(id);
        self.at(i32::from(cell.x) + dx, i32::from(cell.y) + dy, cell.z)
    }

    /// The highest cell in the point's column that is not more than a step above it.
    pub fn beneath(&self, point: Vec3) -> Option<CellId> {
        let (x, y) = self.column_at(point.truncate());
        let below = self.column(x, y).filter(|(_, cell)| cell.z <= point.z + self.step);
        below.max_by(|a, b| a.1.z.total_cmp(&b.1.z)).map(|(id, _)| id)
    }

    /// Of the cells in `within` that `accept` takes, the nearest to `point`.
    pub fn nearest(&self, point: Vec3, within: Bounds, mut accept: impl FnMut(&Cell) -> bool) -> Option<CellId> {
        let (x, y) = self.column_at(point.truncate());
        let low = self.column_at(within.min.truncate());
        let high = self.column_at(within.max.truncate());
        let rings = (x - low.0).max(high.0 - x).max(y - low.1).max(high.1 - y);
        let mut best = None;
        let mut best_distance = f32::INFINITY;
        for ring in 0..=rings {
            if (ring as f32 - 0.5) * self.spacing > best_distance {
                break;
            }
            for dy in -ring..=ring {
                let stride = if dy.abs() == ring { 1 } else { 2 * ring as usize };
                for dx in (-ring..=ring).step_by(stride) {
                    for (id, cell) in self.column(x + dx, y + dy) {
                        let position = self.place(cell.column(), cell.z);
                        if within.contains(position) && position.distance(point) < best_distance && accept(cell) {
                            best = Some(id);
                            best_distance = position.distance(point);
                        }
                    }
                }
            }
        }
        best
    }

    /// Walks the grid from a cell straight towards `to` (a 4-connected Bresenham line), for as long as there is ground
    /// that `accept` takes.
    pub fn walk(&self, from: CellId, to: Vec2, mut accept: impl FnMut(&Cell) -> bool) -> GroundWalk {
        let mut cell = self.cell(from);
        let start = cell.column();
        let end = self.column_at(to);
        let dx = end.0 - start.0;
        let dy = end.1 - start.1;
        let mut walk = GroundWalk { last: from, arrived: false, safety: cell.safety };
        let mut error = dx.abs() - dy.abs();
        for _ in 0..dx.abs() + dy.abs() {
            let (x, y) = cell.column();
            let along_x = error > 0 || (error == 0 && x != end.0);
            error += if along_x { -2 * dy.abs() } else { 2 * dx.abs() };
            let (x, y) = if along_x { (x + dx.signum(), y) } else { (x, y + dy.signum()) };
            let Some(next) = self.at(x, y, cell.z).filter(|next| accept(self.cell(*next))) else { return walk };
            cell = self.cell(next);
            walk.last = next;
            walk.safety = walk.safety.min(cell.safety);
        }
        GroundWalk { arrived: true, ..walk }
    }

    /// Samples a path segment at most a cell apart, both ends included. Yields the fraction of the way, the height, and
    /// the cell. The ground may rise and dip between the ends, or pass over other ground, so it is followed all the
    /// way. A segment that grazes a corner counts as being on the nearest cell.
    pub fn follow(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (f32, f32, Option<CellId>)> {
        let reach = Vec3::new(2.5 * self.spacing, 2.5 * self.spacing, 2.0 * self.step);
        let samples = ((to - from).truncate().length() / self.spacing) as u32 + 1;
        (0..=samples).scan(from.z, move |z, sample| {
            let share = sample as f32 / samples as f32;
            let point = from.lerp(to, share).with_z(*z);
            let (x, y) = self.column_at(point.truncate());
            let grazed = || self.nearest(point, Bounds::new(point, point).grown(reach), |_| true);
            let cell = self.at(x, y, *z).or_else(grazed);
            *z = cell.map_or(*z + (to.z - *z) / (samples - sample + 1) as f32, |cell| self.cell(cell).z);
            Some((share, *z, cell))
        })
    }

    /// As [`Self::walk`], but faster: in open ground it skips cells, so `accept` sees only every few of them.
    pub fn walk_sparse(&self, from: CellId, to: Vec2, mut accept: impl FnMut(&Cell) -> bool) -> GroundWalk {
        /// Less than a player is wide, so no area that one could touch is missed.
        const MAX_STRIDE: i32 = 4;
        const FETCH_AHEAD: i32 = 6 * MAX_STRIDE;
        let mut cell = self.cell(from);
        let start = cell.column();
        let end = self.column_at(to);
        let dx = end.0 - start.0;
        let dy = end.1 - start.1;
        let length = dx.abs() + dy.abs();
        let mut done = 0;
        let mut walk = GroundWalk { last: from, arrived: false, safety: cell.safety };
        let column_after = |done: i32| {
            let along_x = (2 * done * dx.abs() + length) / (2 * length);
            (start.0 + along_x * dx.signum(), start.1 + (done - along_x) * dy.signum())
        };
        let mut fetched = 0;
        while done < length {
            // Each stride depends on the cell before it, so without prefetching their cache misses would add up.
            while fetched < length.min(done + FETCH_AHEAD) {
                fetched = length.min(fetched + MAX_STRIDE);
                self.prefetch_column(column_after(fetched));
            }
            // Every cell within this one's clearance is walkable, so those can be skipped.
            let stride = i32::from(cell.room).clamp(1, MAX_STRIDE).min(length - done);
            done += stride;
            let (x, y) = column_after(done);
            let rise = self.step * if stride > 1 { 2.0 } else { 1.0 };
            let next = self.column(x, y).find(|(_, next)| (next.z - cell.z).abs() <= rise);
            let Some((id, next)) = next.filter(|(_, next)| accept(next)) else { return walk };
            cell = next;
            walk.last = id;
            walk.safety = walk.safety.min(next.safety);
        }
        GroundWalk { arrived: true, ..walk }
    }

    /// Moves away from walls and ledges, by at most `steps` cells, until the clearance is at least `room`.
    pub fn inset(&self, mut id: CellId, room: u8, steps: u32) -> CellId {
        const AROUND: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        for _ in 0..steps {
            let here = self.cell(id);
            let roomier = |next: &CellId| self.cell(*next).room > here.room && self.cell(*next).area == here.area;
            match AROUND.iter().filter(|_| here.room < room).filter_map(|side| self.beside(id, *side)).find(roomier) {
                Some(next) => id = next,
                None => break,
            }
        }
        id
    }
}

impl Heightfield {
    #[deprecated(since = "1.1.0", note = "renamed to `walk_sparse`")]
    pub fn skim(&self, from: CellId, to: Vec2, accept: impl FnMut(&Cell) -> bool) -> GroundWalk {
        self.walk_sparse(from, to, accept)
    }
}
