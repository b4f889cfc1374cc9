//! A square of the heightfield while it is being worked on: its cells in one list, each with its neighbours.

use std::collections::VecDeque;

use crate::nav::mesh::borders::CellGrid;
use crate::nav::mesh::cell::{Cell, CellId, NEIGHBOURS, NONE};

#[derive(Clone, Copy)]
pub struct LatticeCell {
    pub cell: Cell,
    /// The host's kind of ground.
    pub kind: u8,
    /// In the order of [`NEIGHBOURS`]; `NONE` where the ground or the square ends.
    pub neighbours: [CellId; 4],
}

#[derive(Clone, Default)]
pub struct Lattice {
    pub spacing: f32,
    pub step: f32,
    first_column: (i32, i32),
    side: i32,
    /// Row by row, and from the bottom up in each column.
    pub cells: Vec<LatticeCell>,
    /// Where each column's cells start.
    starts: Vec<u32>,
    /// Scratch: each column's one cell, with an empty border.
    heights: Vec<(f32, CellId)>,
}

impl Lattice {
    /// Empties it, for a square of `side` columns.
    pub fn reset(&mut self, first_column: (i32, i32), side: i32, (spacing, step): (f32, f32)) {
        self.spacing = spacing;
        self.step = step;
        self.first_column = first_column;
        self.side = side;
        self.cells.clear();
    }

    /// Cells must come row by row. [`Self::connect`] must follow.
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        self.cells.push(LatticeCell { cell, kind: 0, neighbours: [NONE; 4] });
    }

    fn index_of(&self, (x, y): (i32, i32)) -> Option<usize> {
        let x = x - self.first_column.0;
        let y = y - self.first_column.1;
        ((0..self.side).contains(&x) && (0..self.side).contains(&y)).then(|| (y * self.side + x) as usize)
    }

    /// Whether the square ends at this cell, on this side.
    pub fn is_last(&self, id: CellId, side: usize) -> bool {
        let (x, y) = self.get(id).column();
        !self.has_column((x + NEIGHBOURS[side].0, y + NEIGHBOURS[side].1))
    }

    pub fn has_column(&self, column: (i32, i32)) -> bool {
        self.index_of(column).is_some()
    }

    pub fn column(&self, column: (i32, i32)) -> std::ops::Range<CellId> {
        self.index_of(column).map_or(0..0, |index| self.starts[index]..self.starts[index + 1])
    }

    /// The cell of a column that is within a step of `z`.
    pub fn at(&self, column: (i32, i32), z: f32) -> Option<CellId> {
        let ids = self.column(column);
        let cells = &self.cells[ids.start as usize..ids.end as usize];
        let at = cells.partition_point(|it| it.cell.z < z - self.step);
        cells.get(at).filter(|it| it.cell.z <= z + self.step).map(|_| ids.start + at as CellId)
    }

    /// Finds each cell's neighbours.
    pub fn connect(&mut self) {
        let side = self.side as usize;
        let (first_x, first_y) = self.first_column;
        let index_of =
            |cell: &Cell| ((i32::from(cell.y) - first_y) * side as i32 + i32::from(cell.x) - first_x) as usize;
        self.starts.clear();
        let mut is_layered = false;
        for (id, it) in (0..).zip(&self.cells) {
            let index = index_of(&it.cell);
            is_layered |= index < self.starts.len();
            while self.starts.len() <= index {
                self.starts.push(id);
            }
        }
        self.starts.resize(side * side + 1, self.cells.len() as u32);
        if is_layered { self.connect_layers() } else { self.connect_single_layer(index_of) }
    }

    /// No column has two cells, as in most tiles.
    #[inline(always)]
    fn connect_single_layer(&mut self, index_of: impl Fn(&Cell) -> usize) {
        let width = self.side as usize + 2;
        let padded = |cell: &Cell| index_of(cell) + width + 1 + 2 * (i32::from(cell.y) - self.first_column.1) as usize;
        self.heights.clear();
        self.heights.resize(width * width, (f32::NAN, NONE));
        (0..).zip(&self.cells).for_each(|(id, it)| self.heights[padded(&it.cell)] = (it.cell.z, id));
        for it in &mut self.cells {
            let at = padded(&it.cell);
            let joined = |(z, id): (f32, CellId)| if (z - it.cell.z).abs() <= self.step { id } else { NONE };
            it.neighbours =
                [self.heights[at + 1], self.heights[at + width], self.heights[at - 1], self.heights[at - width]]
                    .map(joined);
        }
    }

    fn connect_layers(&mut self) {
        let side = self.side as usize;
        self.cells.iter_mut().for_each(|it| it.neighbours = [NONE; 4]);
        for column in self.starts.windows(2).filter(|column| column[1] - column[0] > 1) {
            self.cells[column[0] as usize..column[1] as usize].sort_by(|a, b| a.cell.z.total_cmp(&b.cell.z));
        }
        for y in 0..side {
            for x in 0..side {
                let index = y * side + x;
                if x + 1 < side {
                    self.connect_columns(index, index + 1, 0);
                }
                if y + 1 < side {
                    self.connect_columns(index, index + side, 1);
                }
            }
        }
    }

    #[inline(always)]
    fn connect_columns(&mut self, one: usize, other: usize, side: usize) {
        let mut near = self.starts[one];
        let mut far = self.starts[other];
        while near < self.starts[one + 1] && far < self.starts[other + 1] {
            let rise = self.cells[far as usize].cell.z - self.cells[near as usize].cell.z;
            if rise.abs() <= self.step {
                self.cells[near as usize].neighbours[side] = far;
                self.cells[far as usize].neighbours[side + 2] = near;
            }
            near += u32::from(rise >= -self.step);
            far += u32::from(rise <= self.step);
        }
    }

    #[inline(always)]
    pub fn get(&self, id: CellId) -> &Cell {
        &self.cells[id as usize].cell
    }

    /// `side` indexes [`NEIGHBOURS`].
    #[inline(always)]
    pub fn beside(&self, id: CellId, side: usize) -> Option<CellId> {
        Some(self.cells[id as usize].neighbours[side]).filter(|next| *next != NONE)
    }

    /// The neighbouring columns, within the square, to which a cell's ground does not go on.
    pub fn missing_neighbours(&self, id: CellId) -> impl Iterator<Item = (i32, i32)> {
        let (x, y) = self.get(id).column();
        let missing = (0..4).filter(move |side| self.beside(id, *side).is_none());
        missing
            .map(move |side| (x + NEIGHBOURS[side].0, y + NEIGHBOURS[side].1))
            .filter(|column| self.has_column(*column))
    }

    /// A distance transform by breadth-first search: lowers the clearances round these cells to agree with theirs.
    pub fn spread_clearance(&mut self, mut front: VecDeque<CellId>) {
        while let Some(id) = front.pop_front() {
            let LatticeCell { cell, neighbours, .. } = self.cells[id as usize];
            for next in neighbours.into_iter().filter(|next| *next != NONE) {
                let other = &mut self.cells[next as usize].cell;
                if cell.room + 1 < other.room || cell.safety + 1 < other.safety {
                    other.room = other.room.min(cell.room + 1);
                    other.safety = other.safety.min(cell.safety + 1);
                    front.push_back(next);
                }
            }
        }
    }
}

impl CellGrid for Lattice {
    #[inline(always)]
    fn spacing(&self) -> f32 {
        self.spacing
    }

    fn cell_at(&self, id: CellId) -> Cell {
        *self.get(id)
    }

    fn has_neighbour(&self, id: CellId, side: (i32, i32)) -> bool {
        NEIGHBOURS.iter().position(|other| *other == side).and_then(|side| self.beside(id, side)).is_some()
    }
}
