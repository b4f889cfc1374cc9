//! Finds where polygons meet, and folds slivers along the walls into their neighbours.

use crate::math::{Vec2, Vec3};
use crate::nav::ground::{CellId, Ground, SIDES, TILE};
use crate::nav::mesh::{Edge, Polygon, PolygonId};

/// A portal's end that is within this many cells of a wall counts as being at it.
const WALLED_ROOM: u8 = 2;
/// A sliver is folded away if it is on average no deeper than this many cells, and no larger than that many.
const SLIVER_DEPTH: f32 = 1.6;
const SLIVER_CELLS: u32 = 64;

/// Two neighbouring cells of different polygons.
struct Contact {
    pair: (PolygonId, PolygonId),
    point: Vec3,
    cells: [CellId; 2],
    across: Vec2,
    walled: bool,
}

impl Contact {
    /// A portal's end, and whether it is at a wall. At a wall's corner it lies on the cell that has ground beyond it,
    /// so that a path which bends there clears the corner with the player's whole box.
    fn as_end(&self, ground: &Ground, outward: Vec2) -> (Vec3, bool) {
        let along = self.across.perp() * self.across.perp().dot(outward).signum();
        let point = match self.cells.map(|cell| ground.beside(cell, (along.x as i32, along.y as i32)).is_some()) {
            [true, false] => ground.position(self.cells[0]),
            [false, true] => ground.position(self.cells[1]),
            _ => self.point,
        };
        (point, self.walled)
    }
}

/// Adds a portal in each direction for every meeting that starts in this tile. `leaving` is by polygon.
pub fn join_tile(ground: &Ground, polygons: &[Polygon], tile: (i32, i32), leaving: &mut [Vec<Edge>]) -> u32 {
    let mut contacts = Vec::new();
    let mut cost = 50;
    for (x, y) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (tile.0 + x, tile.1 + y))) {
        for (id, cell) in ground.column(x, y) {
            cost += u32::from(id % 16 == 0);
            for side in &SIDES[..2] {
                let Some(next) = ground.beside(id, *side) else { continue };
                let (other, across) = (ground.cell(next), Vec2::new(side.0 as f32, side.1 as f32));
                if cell.polygon != other.polygon {
                    let ascending = cell.polygon < other.polygon;
                    contacts.push(Contact {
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
    contacts.sort_by_key(|contact| contact.pair);
    for meeting in contacts.chunk_by_mut(|a, b| a.pair == b.pair) {
        let leftward = meeting.iter().map(|contact| contact.across).sum::<Vec2>().perp();
        meeting.sort_by(|a, b| a.point.truncate().dot(leftward).total_cmp(&b.point.truncate().dot(leftward)));
        for run in meeting.chunk_by(|a, b| (a.point - b.point).truncate().length() < 1.2 * ground.spacing) {
            let (right, left) = (run[0].as_end(ground, -leftward), run[run.len() - 1].as_end(ground, leftward));
            let (low, high) = run[0].pair;
            for (from, to, left, right) in [(low, high, left, right), (high, low, right, left)] {
                let (walled, needs) = ([left.1, right.1], polygons[to as usize].area.needs());
                leaving[from as usize].push(Edge { from, to, left: left.0, right: right.0, walled, needs, link: None });
            }
        }
    }
    cost
}

/// Removes the slivers that no route needs. Returns each old polygon's new number, or that of its heir.
pub fn fold_slivers(polygons: &mut Vec<Polygon>, leaving: &mut Vec<Vec<Edge>>, spacing: f32) -> Vec<PolygonId> {
    let mut heirs: Vec<PolygonId> = (0..polygons.len() as PolygonId).collect();
    let mut slivers = heirs.clone();
    slivers.retain(|id| (1..=SLIVER_CELLS).contains(&polygons[*id as usize].cells));
    slivers.sort_by_key(|id| polygons[*id as usize].cells);
    for id in slivers {
        let Some(heir) = heir_of(id, polygons, leaving, spacing) else { continue };
        for edge in std::mem::take(&mut leaving[id as usize]) {
            leaving[edge.to as usize].retain(|back| back.to != id);
        }
        polygons[heir as usize].cells += polygons[id as usize].cells;
        polygons[heir as usize].bounds = polygons[heir as usize].bounds.union(polygons[id as usize].bounds);
        heirs[id as usize] = heir;
    }
    let kept = |id: usize| heirs[id] as usize == id;
    let numbers: Vec<PolygonId> =
        (0..heirs.len()).scan(0, |next, id| Some(std::mem::replace(next, *next + u32::from(kept(id))))).collect();
    let mut ids = 0..;
    polygons.retain(|_| ids.next().is_some_and(kept));
    ids = 0..;
    leaving.retain(|_| ids.next().is_some_and(kept));
    for edge in leaving.iter_mut().flatten() {
        (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]);
    }
    let last_heir = |mut id: usize| {
        while !kept(id) {
            id = heirs[id] as usize;
        }
        numbers[id]
    };
    (0..heirs.len()).map(last_heir).collect()
}

/// The neighbour that can take a sliver's cells, if its other neighbours meet each other without it.
fn heir_of(id: PolygonId, polygons: &[Polygon], leaving: &[Vec<Edge>], spacing: f32) -> Option<PolygonId> {
    let (sliver, portals) = (&polygons[id as usize], &leaving[id as usize]);
    let width = |edge: &Edge| edge.left.distance(edge.right) / spacing + 1.0;
    let widest = portals.iter().max_by(|a, b| width(a).total_cmp(&width(b)))?;
    let heir = &polygons[widest.to as usize];
    let alike = portals.iter().all(|edge| polygons[edge.to as usize].area == sliver.area);
    let shallow = sliver.cells as f32 <= SLIVER_DEPTH * width(widest) || sliver.cells <= 4;
    let in_the_open = portals.iter().all(|edge| edge.walled == [false; 2]);
    let meets_heir = |edge: &Edge| {
        let meets = |back: &Edge| back.to == widest.to && width(back) > 2.0;
        edge.to == widest.to || (width(edge) <= 3.0 && leaving[edge.to as usize].iter().any(meets))
    };
    (alike && shallow && !in_the_open && heir.cells > sliver.cells && portals.iter().all(meets_heir))
        .then_some(widest.to)
}
