//! Turns the pairs of cells along which two polygons meet into portals.

use super::area::Area;
use super::cell::{Cell, CellId};
use super::heightfield::Heightfield;
use super::navmesh::Edge;
use super::point::PolygonId;
use super::tile::{TILE_SIZE, TileKey};
use crate::math::{Vec2, Vec3};

/// A portal's end that is within this many cells of a wall counts as being at it.
const WALLED_ROOM: u8 = 2;

/// Cells that know their neighbours.
pub trait CellGrid {
    fn spacing(&self) -> f32;
    fn cell_at(&self, id: CellId) -> Cell;
    fn has_neighbour(&self, id: CellId, side: (i32, i32)) -> bool;

    fn point_of(&self, cell: &Cell) -> Vec3 {
        Vec3::new(f32::from(cell.x) * self.spacing(), f32::from(cell.y) * self.spacing(), cell.z)
    }

    /// Whether the ground goes on to that side. Past the cell's tile, which must stand alone, its clearance tells.
    fn continues(&self, id: CellId, side: (i32, i32)) -> bool {
        let cell = self.cell_at(id);
        let (x, y) = cell.column();
        let is_inside = TileKey::of_column((x, y)) == TileKey::of_column((x + side.0, y + side.1));
        if is_inside { self.has_neighbour(id, side) } else { cell.room > 0 }
    }
}

impl CellGrid for Heightfield {
    fn spacing(&self) -> f32 {
        self.spacing
    }

    fn cell_at(&self, id: CellId) -> Cell {
        self.get(id)
    }

    fn has_neighbour(&self, id: CellId, side: (i32, i32)) -> bool {
        self.beside(id, side).is_some()
    }
}

/// Two neighbouring cells of different polygons.
pub struct BorderPair {
    polygons: (PolygonId, PolygonId),
    areas: [Area; 2],
    point: Vec3,
    cells: [CellId; 2],
    across: Vec2,
    walled: bool,
}

impl BorderPair {
    pub fn new(grid: &impl CellGrid, one: (CellId, Cell), other: (CellId, Cell)) -> Self {
        let ((low_id, low), (high_id, high)) =
            if one.1.polygon < other.1.polygon { (one, other) } else { (other, one) };
        Self {
            polygons: (low.polygon, high.polygon),
            areas: [low.area, high.area],
            point: grid.point_of(&low).midpoint(grid.point_of(&high)).with_z(low.z.max(high.z)),
            cells: [low_id, high_id],
            across: Vec2::new(f32::from(high.x - low.x), f32::from(high.y - low.y)),
            walled: low.room.min(high.room) <= WALLED_ROOM,
        }
    }

    /// A portal's end. At a wall's corner it lies on the cell that has ground beyond it, so that a path which bends
    /// there clears the corner with the player's whole box.
    fn as_end(&self, grid: &impl CellGrid, outward: Vec2) -> Vec3 {
        let along = self.across.perp() * self.across.perp().dot(outward).signum();
        match self.cells.map(|cell| grid.continues(cell, (along.x as i32, along.y as i32))) {
            [true, false] => grid.point_of(&grid.cell_at(self.cells[0])),
            [false, true] => grid.point_of(&grid.cell_at(self.cells[1])),
            _ => self.point,
        }
    }
}

/// Gives a portal in each direction for every unbroken run of pairs between the same two polygons.
pub fn join_pairs(grid: &impl CellGrid, pairs: &mut [BorderPair], mut add: impl FnMut(Edge)) {
    pairs.sort_by_key(|pair| pair.polygons);
    for border in pairs.chunk_by_mut(|a, b| a.polygons == b.polygons) {
        let leftward = border.iter().map(|pair| pair.across).sum::<Vec2>().perp();
        let origin = border[0].point;
        let along = |pair: &BorderPair| (pair.point - origin).truncate().dot(leftward);
        border.sort_by(|a, b| along(a).total_cmp(&along(b)));
        for run in border.chunk_by(|a, b| (a.point - b.point).truncate().length() < 1.2 * grid.spacing()) {
            let [left, right] = [&run[run.len() - 1], &run[0]];
            let portal = Edge {
                from: right.polygons.0,
                to: right.polygons.1,
                left: left.as_end(grid, leftward),
                right: right.as_end(grid, -leftward),
                walled: [left.walled, right.walled],
                needs: right.areas[1].needs(),
                link: None,
            };
            add(portal);
            add(portal.reversed(right.areas[0].needs()));
        }
    }
}

/// Gives the portals between a tile and the next one along X, with `side` (1, 0), or along Y, with (0, 1).
pub fn join_tiles(ground: &Heightfield, key: TileKey, side: (i32, i32), add: impl FnMut(Edge)) {
    let (x, y) = key.moved(side).first_column();
    let mut pairs = Vec::with_capacity(TILE_SIZE as usize);
    for along in 0..TILE_SIZE {
        let far = (x + along * side.1, y + along * side.0);
        for near in ground.cells_between((far.0 - side.0, far.1 - side.1), f32::MIN, f32::MAX) {
            pairs.extend(ground.cell_near(far, near.1.z).map(|far| BorderPair::new(ground, near, far)));
        }
    }
    join_pairs(ground, &mut pairs, add);
}
