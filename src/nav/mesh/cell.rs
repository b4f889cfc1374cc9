//! One place to stand.

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::point::PolygonId;

pub type CellId = u32;
/// No cell, polygon or tile.
pub const NONE: u32 = u32::MAX;
/// The offsets of a column's four neighbours, in anticlockwise order.
pub const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The cap on [`Cell::room`] and [`Cell::safety`], in cells.
pub const MAX_CLEARANCE: u8 = 8;

/// One place to stand: a floor in one column of the heightfield.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cell {
    /// The height of a standing player's origin.
    pub z: f32,
    /// The next cell of the same column, where the column is a linked list.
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
    /// Plain ground far from any edge, in no polygon yet.
    pub(crate) fn open(x: i16, y: i16, z: f32) -> Self {
        Self { z, next: NONE, polygon: NONE, x, y, area: Area::empty(), room: MAX_CLEARANCE, safety: MAX_CLEARANCE }
    }

    pub fn column(&self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }
}
