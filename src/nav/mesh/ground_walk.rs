//! Searches and straight walks over the heightfield.

use super::cell::{Cell, CellId};
use super::heightfield::Heightfield;
use crate::math::{Bounds, Vec2, Vec3};

/// How far a straight walk over the heightfield got.
#[derive(Clone, Copy, Debug)]
pub struct GroundWalk {
    pub last: CellId,
    pub arrived: bool,
    /// The least [`Cell::safety`] on the way.
    pub safety: u8,
}

impl Heightfield {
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
                    for (id, cell) in self.cells_between((x + dx, y + dy), within.min.z, within.max.z) {
                        let position = self.place(cell.column(), cell.z);
                        if within.contains(position) && position.distance(point) < best_distance && accept(&cell) {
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
        let mut cell = self.get(from);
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
            let Some(next) = self.cell_near((x, y), cell.z).filter(|(_, next)| accept(next)) else { return walk };
            (walk.last, cell) = next;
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
            *z = cell.map_or(*z + (to.z - *z) / (samples - sample + 1) as f32, |cell| self.get(cell).z);
            Some((share, *z, cell))
        })
    }

    /// As [`Self::walk`], but faster: in open ground it skips cells, so `accept` sees only every few of them.
    pub fn walk_sparse(&self, from: CellId, to: Vec2, mut accept: impl FnMut(&Cell) -> bool) -> GroundWalk {
        /// Less than a player is wide, so no area that one could touch is missed.
        const MAX_STRIDE: i32 = 4;
        const FETCH_AHEAD: i32 = 6 * MAX_STRIDE;
        let mut cell = self.get(from);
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
            let rise = self.step * if stride > 1 { 2.0 } else { 1.0 };
            let next = self.cells_between(column_after(done), cell.z - rise, cell.z + rise).next();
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
            let here = self.get(id);
            let roomier = |next: &CellId| self.get(*next).room > here.room && self.get(*next).area == here.area;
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
