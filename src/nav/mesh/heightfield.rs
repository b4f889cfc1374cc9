//! A layered heightfield: every place where the player's box can stand, sampled on a grid of columns.
//!
//! The box is several samples wide, so no wall fits between two neighbouring columns. Cells within a step of each other
//! in height are therefore connected, and no adjacency needs storing.
//!
//! A tile is stored in one of two ways. A flood fill leaves a *lattice*, with a linked list of cells for each column,
//! which is the quickest to read. A tile that was built alone is *packed*, and takes about a hundredth of the memory.

use std::sync::Arc;

use super::cell::{Cell, CellId, NONE};
use super::packed_tile::{PackedTile, PatchList};
use super::range_pool::RangePool;
use super::tile::{TILE_SIZE, TileKey, TileRange};
use crate::level::Level;
use crate::math::{Bounds, Rng, Vec2, Vec3, prefetch_one};
use crate::nav::profile::Profile;

const TILE_COLUMNS: usize = (TILE_SIZE * TILE_SIZE) as usize;
/// The most cells in the lattice.
pub const MAX_LATTICE_CELLS: usize = 1 << 26;
/// Marks the id of a cell in a packed tile. The rest of it is a page's number, and an index within that page.
const PACKED: u32 = 1 << 31;
const PAGE_BITS: u32 = 12;
const MAX_PAGES: usize = (PACKED >> PAGE_BITS) as usize - 1;

/// The walkable cells of a level, stored sparsely in tiles. Serialising it leaves out the lattice, which never changes
/// once it is built.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Heightfield {
    /// The distance between neighbouring columns, in units.
    pub spacing: f32,
    /// The greatest difference in height between connected cells, in units.
    pub step: f32,
    extent: TileRange,
    /// For each tile: where its columns start in `heads`, or the id of its first packed cell, or `NONE`.
    directory: Vec<u32>,
    /// For each column of the lattice, its first cell.
    #[serde(skip)]
    heads: Vec<CellId>,
    /// The lattice's cells. Those of packed tiles, which large or changed levels have, are not among them.
    #[serde(skip)]
    pub cells: Vec<Cell>,
    /// The ids of packed cells are handed out in pages. For each: its tile, and the id of that tile's first cell.
    pages: Vec<Option<(Arc<PackedTile>, CellId)>>,
    free_pages: RangePool,
    packed_bytes: usize,
}

/// A column's cells, from whichever kind of tile it is in.
enum ColumnCells<Listed, Packed> {
    Listed(Listed),
    Packed(Packed),
}

impl<T, Listed: Iterator<Item = T>, Packed: Iterator<Item = T>> Iterator for ColumnCells<Listed, Packed> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        match self {
            Self::Listed(cells) => cells.next(),
            Self::Packed(cells) => cells.next(),
        }
    }
}

fn page_of(id: CellId) -> usize {
    ((id ^ PACKED) >> PAGE_BITS) as usize
}

fn page_count(tile: &PackedTile) -> usize {
    tile.list().index_count().div_ceil(1 << PAGE_BITS).max(1)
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
        let bounds = if bounds.is_empty() { Bounds::POINT } else { bounds };
        let extent = TileRange::under(bounds.grown(Vec3::splat(4.5 * spacing)), spacing);
        Self {
            spacing,
            step,
            extent,
            directory: vec![NONE; extent.count()],
            heads: Vec::new(),
            cells: Vec::new(),
            pages: Vec::new(),
            free_pages: RangePool::default(),
            packed_bytes: 0,
        }
    }

    #[inline(always)]
    fn slot_of(&self, key: TileKey) -> Option<usize> {
        let TileRange { first, last } = self.extent;
        let x = (key.x - first.x) as u32;
        let y = (key.y - first.y) as u32;
        let across = (last.x - first.x) as u32 + 1;
        (x < across && y <= (last.y - first.y) as u32).then(|| (y * across + x) as usize)
    }

    #[inline(always)]
    fn entry(&self, key: TileKey) -> u32 {
        self.slot_of(key).map_or(NONE, |slot| self.directory[slot])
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
        self.tile_keys().map(TileKey::first_column)
    }

    pub(crate) fn tile_keys(&self) -> impl Iterator<Item = TileKey> {
        self.extent.keys().zip(&self.directory).filter(|(_, entry)| **entry != NONE).map(|(key, _)| key)
    }

    pub(crate) fn has_tile(&self, key: TileKey) -> bool {
        self.entry(key) != NONE
    }

    pub(crate) fn tile_at(&self, point: Vec3) -> TileKey {
        TileKey::of_column(self.column_at(point.truncate()))
    }

    /// Adds a cell to the lattice. Returns `None` for one outside the level, or in a packed tile.
    pub fn insert(&mut self, cell: Cell) -> Option<CellId> {
        let (x, y) = cell.column();
        let slot = self.slot_of(TileKey::of_column((x, y)))?;
        if self.directory[slot] == NONE {
            self.directory[slot] = self.heads.len() as u32;
            self.heads.resize(self.heads.len() + TILE_COLUMNS, NONE);
        }
        let id = self.cells.len() as CellId;
        let next = std::mem::replace(self.heads.get_mut(self.directory[slot] as usize + Self::within_tile(x, y))?, id);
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

    /// Whether the lattice is over its size limit. A tile takes memory for all of its columns, however few have ground.
    pub fn is_too_large(&self) -> bool {
        self.lattice_size() > MAX_LATTICE_CELLS
    }

    pub(crate) fn lattice_size(&self) -> usize {
        self.cells.len().max(self.heads.len() / 2)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let lattice = size_of_val(&self.cells[..]) + size_of_val(&self.heads[..]);
        lattice + size_of_val(&self.directory[..]) + size_of_val(&self.pages[..]) + self.packed_bytes
    }

    /// Whether there are surely ids left for another packed tile.
    pub(crate) fn has_room_for(&self, list: &PatchList) -> bool {
        self.pages.len() + (list.index_count() >> PAGE_BITS) < MAX_PAGES
    }

    /// Empties a tile. One of the lattice leaves its cells unused.
    pub(crate) fn remove_tile(&mut self, key: TileKey) {
        let Some(slot) = self.slot_of(key) else { return };
        if let Some((tile, first)) = self.packed(self.directory[slot]) {
            let pages = page_of(first)..page_of(first) + page_count(tile);
            self.packed_bytes -= tile.list().bytes();
            self.pages[pages.clone()].fill(None);
            self.free_pages.release(pages.start as u32..pages.end as u32);
        }
        self.directory[slot] = NONE;
    }

    /// Puts a packed tile in place of whatever was there.
    pub(crate) fn set_tile(&mut self, list: PatchList) {
        let key = list.key();
        self.remove_tile(key);
        let slot = self.slot_of(key).unwrap_or_else(|| self.grow_to(key));
        let tile = Arc::new(PackedTile::new(list, self.step));
        let count = page_count(&tile);
        let page = self.free_pages.take(&mut self.pages, count, None);
        self.directory[slot] = PACKED | page << PAGE_BITS;
        self.packed_bytes += tile.list().bytes();
        self.pages[page as usize..][..count].fill(Some((tile, self.directory[slot])));
    }

    /// Widens the directory to take in a tile, and returns its slot.
    fn grow_to(&mut self, key: TileKey) -> usize {
        /// Tiles beyond it, so that a section which is being loaded does not widen it for each of its rows.
        const SPARE: i32 = 32;
        let TileRange { first, last } = self.extent;
        let lower = |old: i32, new: i32| if new < old { new - SPARE } else { old };
        let higher = |old: i32, new: i32| if new > old { new + SPARE } else { old };
        let extent = TileRange {
            first: TileKey { x: lower(first.x, key.x), y: lower(first.y, key.y) },
            last: TileKey { x: higher(last.x, key.x), y: higher(last.y, key.y) },
        };
        self.directory = extent.keys().map(|key| self.entry(key)).collect();
        self.extent = extent;
        self.slot_of(key).expect("the extent now includes it")
    }

    /// The packed tile that a cell's id, or an entry of the directory, belongs to, and the id of its first cell.
    #[inline(always)]
    fn packed(&self, id: CellId) -> Option<(&PackedTile, CellId)> {
        if id & PACKED == 0 {
            return None;
        }
        self.pages.get(page_of(id))?.as_ref().map(|(tile, first)| (&**tile, *first))
    }

    pub(crate) fn packed_tile(&self, key: TileKey) -> Option<&PackedTile> {
        self.packed(self.entry(key)).map(|(tile, _)| tile)
    }

    /// In the order in which they would have to be set to get the same ids.
    pub(crate) fn packed_tiles(&self) -> impl Iterator<Item = &PackedTile> {
        let pages = self.pages.iter().enumerate();
        pages.filter_map(|(page, held)| held.as_ref().filter(|(_, first)| page_of(*first) == page).map(|held| &*held.0))
    }

    /// Empties the pages whose tile is also in `original` or on an earlier page, and lists each with its tile's first cell.
    pub(crate) fn take_out_shared(&mut self, original: Option<&Self>) -> Vec<(usize, CellId)> {
        let take = |(page, held): (usize, &mut Option<(Arc<PackedTile>, CellId)>)| {
            let theirs = original.and_then(|original| original.pages.get(page)?.as_ref());
            let is_theirs = |tile: &_| theirs.is_some_and(|(theirs, _)| Arc::ptr_eq(theirs, tile));
            held.take_if(|(tile, first)| page_of(*first) != page || is_theirs(tile)).map(|(_, first)| (page, first))
        };
        self.pages.iter_mut().enumerate().filter_map(take).collect()
    }

    pub(crate) fn copy_lattice(&mut self, original: &Self) {
        self.heads.clone_from(&original.heads);
        self.cells.clone_from(&original.cells);
    }

    /// Undoes [`Self::take_out_shared`] on a deserialised heightfield.
    pub(crate) fn put_back_shared(&mut self, original: Option<&Self>, pages: &[(usize, CellId)]) -> Option<()> {
        for &(page, first) in pages {
            let holder = if page_of(first) == page { original? } else { &*self };
            let tile = holder.pages.get(page_of(first))?.as_ref()?.0.clone();
            *self.pages.get_mut(page)? = Some((tile, first));
        }
        Some(())
    }

    /// The cells of the lattice whose tiles have not been replaced.
    pub(crate) fn listed_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| self.is_listed(cell))
    }

    fn is_listed(&self, cell: &Cell) -> bool {
        self.entry(TileKey::of_column(cell.column())) & PACKED == 0
    }

    /// A tile's cells, row by row.
    pub(crate) fn tile_cells(&self, key: TileKey) -> impl Iterator<Item = (CellId, Cell)> {
        let (x, y) = key.first_column();
        let rows = if self.has_tile(key) { TILE_SIZE } else { 0 };
        let columns = (y..y + rows).flat_map(move |y| (x..x + TILE_SIZE).map(move |x| (x, y)));
        columns.flat_map(|column| self.cells_between(column, f32::MIN, f32::MAX))
    }

    /// One try at drawing a cell, each with the same chance.
    pub(crate) fn try_random_cell(&self, rng: &mut Rng) -> Option<Cell> {
        let drawn = rng.below(self.cells.len() + (self.pages.len() << PAGE_BITS));
        match drawn.checked_sub(self.cells.len()) {
            None => Some(self.cells[drawn]).filter(|cell| self.is_listed(cell)),
            Some(index) => {
                let id = PACKED | index as u32;
                self.packed(id).and_then(|(tile, first)| tile.cell(id - first))
            }
        }
    }

    /// The first cell of a column of the lattice. `entry` is its tile's.
    #[inline(always)]
    fn head(&self, entry: u32, (x, y): (i32, i32)) -> &CellId {
        if entry & PACKED == 0 { &self.heads[entry as usize + Self::within_tile(x, y)] } else { &NONE }
    }

    /// Prefetches the column head that [`Self::prefetch_cells`] reads.
    pub fn prefetch_head(&self, point: Vec3) {
        let column = self.column_at(point.truncate());
        prefetch_one(self.head(self.entry(TileKey::of_column(column)), column));
    }

    /// Prefetches the cells of the point's column.
    pub fn prefetch_cells(&self, point: Vec3) {
        self.prefetch_column(self.column_at(point.truncate()));
    }

    pub(super) fn prefetch_column(&self, column: (i32, i32)) {
        let head = self.head(self.entry(TileKey::of_column(column)), column);
        self.cells.get(*head as usize).into_iter().for_each(prefetch_one);
    }

    /// A column's cells from one height to another.
    #[inline(always)]
    pub fn cells_between(&self, column: (i32, i32), low: f32, high: f32) -> impl Iterator<Item = (CellId, Cell)> {
        let entry = self.entry(TileKey::of_column(column));
        if let Some((tile, first)) = self.packed(entry) {
            return ColumnCells::Packed(tile.column(column, low, high).map(move |(index, cell)| (first + index, cell)));
        }
        let mut next = *self.head(entry, column);
        ColumnCells::Listed(std::iter::from_fn(move || {
            loop {
                let cell = self.cells.get(next as usize)?;
                let id = std::mem::replace(&mut next, cell.next);
                if cell.z >= low && cell.z <= high {
                    return Some((id, *cell));
                }
            }
        }))
    }

    #[inline(always)]
    pub fn get(&self, id: CellId) -> Cell {
        match self.cells.get(id as usize) {
            Some(cell) => *cell,
            None => self.get_packed(id),
        }
    }

    fn get_packed(&self, id: CellId) -> Cell {
        self.packed(id).and_then(|(tile, first)| tile.cell(id - first)).expect("the id of a cell of this heightfield")
    }

    pub fn position(&self, id: CellId) -> Vec3 {
        let cell = self.get(id);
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
        self.cell_near((x, y), z).map(|(id, _)| id)
    }

    #[inline(always)]
    pub(crate) fn cell_near(&self, column: (i32, i32), z: f32) -> Option<(CellId, Cell)> {
        self.cells_between(column, z - self.step, z + self.step).next()
    }

    /// The connected cell in a neighbouring column.
    pub fn beside(&self, id: CellId, (dx, dy): (i32, i32)) -> Option<CellId> {
        let cell = self.get(id);
        self.at(i32::from(cell.x) + dx, i32::from(cell.y) + dy, cell.z)
    }

    /// The highest cell in the point's column that is not more than a step above it.
    pub fn beneath(&self, point: Vec3) -> Option<CellId> {
        let column = self.column_at(point.truncate());
        let top = point.z + self.step;
        if let Some((tile, first)) = self.packed(self.entry(TileKey::of_column(column))) {
            return tile.column(column, f32::MIN, top).next_back().map(|(index, _)| first + index);
        }
        self.cells_between(column, f32::MIN, top).max_by(|a, b| a.1.z.total_cmp(&b.1.z)).map(|(id, _)| id)
    }
}

impl Heightfield {
    #[deprecated(since = "1.1.0", note = "use `get`, since a reference unpacks a packed tile")]
    pub fn cell(&self, id: CellId) -> &Cell {
        self.unpacked(id)
    }

    #[deprecated(since = "1.1.0", note = "use `cells_between`, since a reference unpacks a packed tile")]
    pub fn column(&self, x: i32, y: i32) -> impl Iterator<Item = (CellId, &Cell)> {
        self.cells_between((x, y), f32::MIN, f32::MAX).map(|(id, _)| (id, self.unpacked(id)))
    }

    fn unpacked(&self, id: CellId) -> &Cell {
        self.packed(id).map_or_else(|| &self.cells[id as usize], |(tile, first)| tile.unpacked_cell(id - first))
    }
}
