//! A tile's ground without a lattice. Each block of 8 by 8 columns is a few planar *patches*, and only a patch at an
//! edge of the ground or of a polygon keeps anything for each of its cells. Queries read it as it is.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::cell::{Cell, MAX_CLEARANCE, NONE};
use super::point::PolygonId;
use super::tile::{TILE_SIZE, TileKey};

const BLOCK_SIZE: i32 = 8;
const BLOCKS_ACROSS: i32 = TILE_SIZE / BLOCK_SIZE;
const BLOCKS: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;
/// A cell's index in its tile is its patch's index, and then this many bits for its column in the block.
const COLUMN_BITS: u32 = 6;
/// How far a patch may lie from a cell's real height, as a share of the step height.
pub const HEIGHT_TOLERANCE: f32 = 0.125;
/// A patch's `detail` when it has every column of its block, all far from any edge.
const WHOLE: u32 = 0;
const MASK_BYTES: usize = size_of::<u64>();
const BLOCK_MIDDLE: f32 = (BLOCK_SIZE - 1) as f32 / 2.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct GroundPatch {
    /// At the middle of the block.
    z: f32,
    polygon: PolygonId,
    /// One more than an offset into the tile's details, unless it is [`WHOLE`].
    detail: u32,
    /// The rise for each column along X and Y, in the tile's `slope_unit`.
    slope: [i8; 2],
    block: u8,
    area: Area,
}

impl GroundPatch {
    #[inline(always)]
    fn height(&self, column: u32, slope_unit: f32) -> f32 {
        let along = |axis: usize, at: u32| f32::from(self.slope[axis]) * (at as f32 - BLOCK_MIDDLE);
        self.z + (along(0, column % BLOCK_SIZE as u32) + along(1, column / BLOCK_SIZE as u32)) * slope_unit
    }
}

/// What is saved of a tile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PatchList {
    key: TileKey,
    /// By block, and then by height.
    patches: Vec<GroundPatch>,
    /// For each patch that is not whole: a bit mask of its columns, then a byte of clearances for each of those.
    details: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedTile {
    list: PatchList,
    slope_unit: f32,
    /// No cell is farther than this above or below its patch's `z`.
    spread: f32,
    #[serde(with = "serde_big_array::BigArray")]
    block_starts: [u32; BLOCKS + 1],
    /// Every cell, for the calls that return a reference to one.
    #[serde(skip)]
    unpacked: OnceLock<Box<[Cell]>>,
}

fn block_of((x, y): (i32, i32)) -> usize {
    (y.rem_euclid(TILE_SIZE) / BLOCK_SIZE * BLOCKS_ACROSS + x.rem_euclid(TILE_SIZE) / BLOCK_SIZE) as usize
}

fn column_in_block((x, y): (i32, i32)) -> u32 {
    (y.rem_euclid(BLOCK_SIZE) * BLOCK_SIZE + x.rem_euclid(BLOCK_SIZE)) as u32
}

fn slope_unit(step: f32) -> f32 {
    step / f32::from(i8::MAX)
}

impl PatchList {
    /// Packs a tile's cells, which are given row by row. `step` is the heightfield's.
    pub fn pack(key: TileKey, cells: impl Iterator<Item = Cell> + Clone, step: f32) -> Self {
        let mut starts = [0; BLOCKS + 1];
        cells.clone().for_each(|cell| starts[block_of(cell.column()) + 1] += 1);
        (0..BLOCKS).for_each(|block| starts[block + 1] += starts[block]);
        let mut sorted = vec![Cell::open(0, 0, 0.0); starts[BLOCKS]];
        let mut next = starts;
        for cell in cells {
            let at = &mut next[block_of(cell.column())];
            sorted[*at] = cell;
            *at += 1;
        }
        let mut list = Self { key, patches: Vec::with_capacity(BLOCKS), details: Vec::new() };
        for block in starts.windows(2) {
            let first = list.patches.len();
            let cells = &mut sorted[block[0]..block[1]];
            cells.sort_by_key(|cell| cell.polygon);
            cells.chunk_by(|a, b| a.polygon == b.polygon).for_each(|cells| list.cover(cells, BLOCK_SIZE, step));
            list.patches[first..].sort_by(|a, b| a.z.total_cmp(&b.z));
        }
        list.patches.shrink_to_fit();
        list.details.shrink_to_fit();
        list
    }

    /// Adds patches for cells of one polygon that lie in a square of `side` columns, by quartering it until each part
    /// is planar.
    fn cover(&mut self, cells: &[Cell], side: i32, step: f32) {
        /// Stairs are kept exactly, a patch for each tread, since a step may be just as high as a player can climb.
        const MAX_TREADS: usize = 4;
        let mut treads = arrayvec::ArrayVec::<f32, MAX_TREADS>::new();
        let part = |keep: &dyn Fn(&Cell) -> bool| cells.iter().copied().filter(keep).collect::<Vec<_>>();
        if cells.iter().all(|cell| treads.contains(&cell.z) || treads.try_push(cell.z).is_ok()) {
            match treads[..] {
                [z] => self.add_patch(cells, z, [0; 2]),
                _ => treads.iter().for_each(|z| self.add_patch(&part(&|cell| cell.z == *z), *z, [0; 2])),
            }
        } else if let Some((z, slope)) = fit_plane(cells, step) {
            self.add_patch(cells, z, slope);
        } else if side == 1 {
            cells.iter().for_each(|cell| self.add_patch(&[*cell], cell.z, [0; 2]));
        } else {
            let half = side / 2;
            for quarter in [(0, 0), (half, 0), (0, half), (half, half)] {
                let inside = |cell: &Cell| (cell.column().0 & half, cell.column().1 & half) == quarter;
                self.cover(&part(&inside), half, step);
            }
        }
    }

    fn add_patch(&mut self, cells: &[Cell], z: f32, slope: [i8; 2]) {
        let bit = |cell: &Cell| 1u64 << column_in_block(cell.column());
        let mask = cells.iter().fold(0, |mask, cell| mask | bit(cell));
        // A merged sliver can give a polygon a second cell in a column.
        if let Some(twin) = (1..cells.len()).find(|at| bit(&cells[*at]) == bit(&cells[at - 1])) {
            self.add_patch(&cells[..twin], z, slope);
            return self.add_patch(&cells[twin..], z, slope);
        }
        let mut detail = WHOLE;
        if mask != u64::MAX || cells.iter().any(|cell| cell.room.min(cell.safety) < MAX_CLEARANCE) {
            detail = self.details.len() as u32 + 1;
            self.details.extend(mask.to_le_bytes());
            self.details.extend(cells.iter().map(|cell| cell.room | cell.safety << 4));
        }
        let Cell { polygon, area, .. } = cells[0];
        self.patches.push(GroundPatch { z, polygon, detail, slope, block: block_of(cells[0].column()) as u8, area });
    }

    pub fn key(&self) -> TileKey {
        self.key
    }

    /// Cells' indices are below this.
    pub fn index_count(&self) -> usize {
        self.patches.len() << COLUMN_BITS
    }

    /// What it takes as a [`PackedTile`].
    pub fn bytes(&self) -> usize {
        size_of::<PackedTile>() + size_of_val(&self.patches[..]) + self.details.len()
    }

    /// Whatever their polygons are numbered.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        let shape = |patch: &GroundPatch| (patch.z, patch.detail, patch.slope, patch.block);
        self.details == other.details && self.patches.iter().map(shape).eq(other.patches.iter().map(shape))
    }

    pub fn relabel(&mut self, new_id: impl Fn(PolygonId) -> PolygonId) {
        self.patches.iter_mut().for_each(|patch| patch.polygon = new_id(patch.polygon));
    }

    /// Validates a loaded list, in which polygons are numbered below `polygons`.
    pub fn is_sound(&self, polygons: usize, max_height: f32) -> bool {
        let has_details = |patch: &GroundPatch| {
            let (mask, rest) = self.details.get(patch.detail as usize - 1..)?.split_first_chunk()?;
            let clearances = rest.get(..u64::from_le_bytes(*mask).count_ones() as usize)?;
            clearances.iter().all(|byte| (byte & 15).max(byte >> 4) <= MAX_CLEARANCE).then_some(())
        };
        let is_sound = |patch: &GroundPatch| {
            patch.z.abs() <= max_height
                && (patch.polygon as usize) < polygons
                && usize::from(patch.block) < BLOCKS
                && (patch.detail == WHOLE || has_details(patch).is_some())
        };
        self.key.is_valid()
            && self.patches.iter().all(is_sound)
            && self.patches.is_sorted_by_key(|patch| (patch.block, patch.z))
    }
}

/// The least-squares plane through the cells, as a patch's height and slope, if all are within tolerance of it.
fn fit_plane(cells: &[Cell], step: f32) -> Option<(f32, [i8; 2])> {
    let local = |cell: &Cell| {
        let (x, y) = cell.column();
        glam::Vec3::new(x.rem_euclid(BLOCK_SIZE) as f32, y.rem_euclid(BLOCK_SIZE) as f32, cell.z - cells[0].z)
    };
    let mean = cells.iter().map(local).sum::<glam::Vec3>() / cells.len() as f32;
    // The small start keeps the equations solvable for cells in one line.
    let mut by_x = glam::Vec3::X * 1e-3;
    let mut by_y = glam::Vec3::Y * 1e-3;
    for offset in cells.iter().map(|cell| local(cell) - mean) {
        by_x += offset * offset.x;
        by_y += offset * offset.y;
    }
    let normal = by_x.cross(by_y);
    let unit = slope_unit(step);
    let slope = [normal.x, normal.y].map(|part| libm::roundf(-part / normal.z / unit) as i8);
    let tilt = GroundPatch { z: 0.0, polygon: NONE, detail: WHOLE, slope, block: 0, area: Area::empty() };
    let residuals = cells.iter().map(|cell| cell.z - tilt.height(column_in_block(cell.column()), unit));
    let (low, high) = residuals.fold((f32::MAX, f32::MIN), |(low, high), z| (low.min(z), high.max(z)));
    (high - low <= 2.0 * HEIGHT_TOLERANCE * step).then_some((low.midpoint(high), slope))
}

impl PackedTile {
    pub fn new(list: PatchList, step: f32) -> Self {
        let slope_unit = slope_unit(step);
        let steepness = |patch: &GroundPatch| patch.slope.iter().map(|slope| u16::from(slope.unsigned_abs())).sum();
        let steepest: u16 = list.patches.iter().map(steepness).max().unwrap_or(0);
        let spread = (f32::from(steepest) * BLOCK_MIDDLE + 1.0) * slope_unit;
        let block_starts =
            std::array::from_fn(|block| list.patches.partition_point(|patch| usize::from(patch.block) < block) as u32);
        Self { list, slope_unit, spread, block_starts, unpacked: OnceLock::new() }
    }

    pub fn list(&self) -> &PatchList {
        &self.list
    }

    /// Whether all of it is far from any edge of the ground.
    pub fn is_plain(&self) -> bool {
        self.list.details.is_empty()
    }

    /// The cell with this index, if its patch has that column.
    #[inline(always)]
    pub fn cell(&self, index: u32) -> Option<Cell> {
        let patch = self.list.patches.get((index >> COLUMN_BITS) as usize)?;
        let column = index & ((1 << COLUMN_BITS) - 1);
        let mut clearances = MAX_CLEARANCE | MAX_CLEARANCE << 4;
        if patch.detail != WHOLE {
            let detail = &self.list.details[patch.detail as usize - 1..];
            let mask = u64::from_le_bytes(*detail.first_chunk()?);
            if mask >> column & 1 == 0 {
                return None;
            }
            clearances = detail[MASK_BYTES + (mask & ((1 << column) - 1)).count_ones() as usize];
        }
        let (x, y) = self.list.key.first_column();
        let block = i32::from(patch.block);
        Some(Cell {
            z: patch.height(column, self.slope_unit),
            next: NONE,
            polygon: patch.polygon,
            x: (x + block % BLOCKS_ACROSS * BLOCK_SIZE + column as i32 % BLOCK_SIZE) as i16,
            y: (y + block / BLOCKS_ACROSS * BLOCK_SIZE + column as i32 / BLOCK_SIZE) as i16,
            area: patch.area,
            room: clearances & 15,
            safety: clearances >> 4,
        })
    }

    /// Row by row.
    #[inline(always)]
    pub fn visit_cells(&self, mut visit: impl FnMut(Cell)) {
        for column in (0..TILE_SIZE).flat_map(|y| (0..TILE_SIZE).map(move |x| (x, y))) {
            let block = block_of(column);
            for patch in self.block_starts[block]..self.block_starts[block + 1] {
                self.cell(patch << COLUMN_BITS | column_in_block(column)).into_iter().for_each(&mut visit);
            }
        }
    }

    /// A cell by reference, which unpacks the whole tile for good.
    pub fn unpacked_cell(&self, index: u32) -> &Cell {
        let unpack =
            || (0..self.list.index_count() as u32).map(|at| self.cell(at).unwrap_or(Cell::open(0, 0, 0.0))).collect();
        &self.unpacked.get_or_init(unpack)[index as usize]
    }

    /// The patches that may have a cell of this column between two heights.
    #[inline]
    fn patches_near(&self, column: (i32, i32), low: f32, high: f32) -> Range<u32> {
        const SCAN_BELOW: usize = 8;
        let block = block_of(column);
        let all = self.block_starts[block]..self.block_starts[block + 1];
        if all.len() < SCAN_BELOW {
            return all;
        }
        let patches = &self.list.patches[all.start as usize..all.end as usize];
        let after = |z: f32| all.start + patches.partition_point(|patch| patch.z < z) as u32;
        after(low - self.spread)..after(high + self.spread)
    }

    /// The column's cells between two heights, with their indices, roughly from the bottom up.
    #[inline]
    pub fn column(&self, column: (i32, i32), low: f32, high: f32) -> impl DoubleEndedIterator<Item = (u32, Cell)> {
        let indices =
            self.patches_near(column, low, high).map(move |patch| patch << COLUMN_BITS | column_in_block(column));
        indices.filter_map(move |index| Some((index, self.cell(index).filter(|cell| (low..=high).contains(&cell.z))?)))
    }
}
