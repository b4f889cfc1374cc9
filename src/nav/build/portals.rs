//! Finds the portals where polygons meet, and merges sliver polygons along the walls into their neighbours.

use crate::math::{Vec2, Vec3};
use crate::nav::mesh::heightfield::{CellId, Heightfield, NEIGHBOURS, TILE_SIZE};
use crate::nav::mesh::navmesh::{Edge, Polygon};
use crate::nav::mesh::point::PolygonId;

/// A portal's end that is within this many cells of a wall counts as being at it.
const WALLED_ROOM: u8 = 2;
/// A sliver is merged away if it is on average no deeper than this many cells.
const SLIVER_DEPTH: f32 = 1.6;
/// A polygon of more cells than this is never a sliver.
const SLIVER_CELLS: u32 = 64;

/// Two neighbouring cells of different polygons.
struct BorderPair {
    pair: (PolygonId, PolygonId),
    point: Vec3,
    cells: [CellId; 2],
    across: Vec2,
    walled: bool,
}

impl BorderPair {
    /// A portal's end, and whether it is at a wall. At a wall's corner it lies on the cell that has ground beyond it,
    /// so that a path which bends there clears the corner with the player's whole box.
    fn as_end(&self, ground: &Heightfield, outward: Vec2) -> (Vec3, bool) {
        let along = self.across.perp() * self.across.perp().dot(outward).signum();
        let point = match self.cells.map(|cell| ground.beside(cell, (along.x as i32, along.y as i32)).is_some()) {
            [true, false] => ground.position(self.cells[0]),
            [false, true] => ground.position(self.cells[1]),
            _ => self.point,
        };
        (point, self.walled)
    }
}

/// Adds a portal in each direction for every shared border that starts in this tile, and returns the work done.
/// `leaving` is indexed by polygon.
pub fn join_tile(ground: &Heightfield, polygons: &[Polygon], tile: (i32, i32), leaving: &mut [Vec<Edge>]) -> u32 {
    let mut border_pairs = Vec::new();
    let mut cost = 50;
    for (x, y) in (0..TILE_SIZE).flat_map(|y| (0..TILE_SIZE).map(move |x| (tile.0 + x, tile.1 + y))) {
        for (id, cell) in ground.column(x, y) {
            cost += u32::from(id % 16 == 0);
            for side in &NEIGHBOURS[..2] {
                let Some(next) = ground.beside(id, *side) else { continue };
                let other = ground.cell(next);
                let across = Vec2::new(side.0 as f32, side.1 as f32);
                if cell.polygon != other.polygon {
                    let ascending = cell.polygon < other.polygon;
                    border_pairs.push(BorderPair {
                        pair: (cell.polygon.min(other.polygon), cell.polygon.max(other.polygon)),
                        point: ground.position(id).midpoint(ground.position(next)).with_z(cell.z.max(other.z)),
                        cells: [id, next],
                        across: if ascending { across } else { -across },
                        walled: cell.room.min(other.room) <= WALLED_ROOM,
                    });
                }
            }
        }
    }
    border_pairs.sort_by_key(|border_pair| border_pair.pair);
    for border in border_pairs.chunk_by_mut(|a, b| a.pair == b.pair) {
        let leftward = border.iter().map(|border_pair| border_pair.across).sum::<Vec2>().perp();
        border.sort_by(|a, b| a.point.truncate().dot(leftward).total_cmp(&b.point.truncate().dot(leftward)));
        for run in border.chunk_by(|a, b| (a.point - b.point).truncate().length() < 1.2 * ground.spacing) {
            let right = run[0].as_end(ground, -leftward);
            let left = run[run.len() - 1].as_end(ground, leftward);
            let (low, high) = run[0].pair;
            for (from, to, left, right) in [(low, high, left, right), (high, low, right, left)] {
                let walled = [left.1, right.1];
                let needs = polygons[to as usize].area.needs();
                leaving[from as usize].push(Edge { from, to, left: left.0, right: right.0, walled, needs, link: None });
            }
        }
    }
    cost
}

/// Removes the slivers that no route needs. Returns each old polygon's new id, or that of the one it was merged into.
pub fn merge_slivers(polygons: &mut Vec<Polygon>, leaving: &mut Vec<Vec<Edge>>, spacing: f32) -> Vec<PolygonId> {
    let mut new_ids: Vec<PolygonId> = (0..polygons.len() as PolygonId).collect();
    let mut slivers = new_ids.clone();
    slivers.retain(|id| (1..=SLIVER_CELLS).contains(&polygons[*id as usize].cells));
    slivers.sort_by_key(|id| polygons[*id as usize].cells);
    for id in slivers {
        let Some(merge_target) = merge_target_of(id, polygons, leaving, spacing) else { continue };
        for edge in std::mem::take(&mut leaving[id as usize]) {
            leaving[edge.to as usize].retain(|back| back.to != id);
        }
        polygons[merge_target as usize].cells += polygons[id as usize].cells;
        polygons[merge_target as usize].bounds =
            polygons[merge_target as usize].bounds.union(polygons[id as usize].bounds);
        new_ids[id as usize] = merge_target;
    }
    let kept = |id: usize| new_ids[id] as usize == id;
    let numbers: Vec<PolygonId> =
        (0..new_ids.len()).scan(0, |next, id| Some(std::mem::replace(next, *next + u32::from(kept(id))))).collect();
    let mut ids = 0..;
    polygons.retain(|_| ids.next().is_some_and(kept));
    ids = 0..;
    leaving.retain(|_| ids.next().is_some_and(kept));
    for edge in leaving.iter_mut().flatten() {
        edge.from = numbers[edge.from as usize];
        edge.to = numbers[edge.to as usize];
    }
    let final_id = |mut id: usize| {
        while !kept(id) {
            id = new_ids[id] as usize;
        }
        numbers[id]
    };
    (0..new_ids.len()).map(final_id).collect()
}

/// The neighbour that can take a sliver's cells, if its other neighbours meet each other without it.
fn merge_target_of(id: PolygonId, polygons: &[Polygon], leaving: &[Vec<Edge>], spacing: f32) -> Option<PolygonId> {
    let sliver = &polygons[id as usize];
    let portals = &leaving[id as usize];
    let width = |edge: &Edge| edge.left.distance(edge.right) / spacing + 1.0;
    let widest = portals.iter().max_by(|a, b| width(a).total_cmp(&width(b)))?;
    let merge_target = &polygons[widest.to as usize];
    let alike = portals.iter().all(|edge| polygons[edge.to as usize].area == sliver.area);
    let shallow = sliver.cells as f32 <= SLIVER_DEPTH * width(widest) || sliver.cells <= 4;
    let in_the_open = portals.iter().all(|edge| edge.walled == [false; 2]);
    let meets_target = |edge: &Edge| {
        let meets = |back: &Edge| back.to == widest.to && width(back) > 2.0;
        edge.to == widest.to || (width(edge) <= 3.0 && leaving[edge.to as usize].iter().any(meets))
    };
    (alike && shallow && !in_the_open && merge_target.cells > sliver.cells && portals.iter().all(meets_target))
        .then_some(widest.to)
}
