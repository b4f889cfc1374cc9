//! A 2D spatial grid over points, stored as bitsets, for finding those near a position.

use super::{Vec2, Vec3};

const STRIPS: usize = 32;
const WORD: usize = u64::BITS as usize;

/// X and Y are each cut into strips, and each strip has a bit for every point in it or before it. So a query costs a
/// few operations for 64 points, and yields them in index order, so that their positions never break a tie.
#[derive(Clone, Debug, Default)]
pub struct SpatialGrid {
    count: usize,
    corner: Vec2,
    strips_per_unit: Vec2,
    /// Indexed by axis, strip and word, with an empty strip first. Unused for up to 64 points, which are all returned.
    bits: Vec<u64>,
}

impl SpatialGrid {
    pub fn with_room_for(points: usize) -> Self {
        Self { bits: Vec::with_capacity(2 * (STRIPS + 1) * points.div_ceil(WORD)), ..Self::default() }
    }

    pub fn fill(&mut self, points: impl ExactSizeIterator<Item = Vec3> + Clone) {
        self.count = points.len();
        self.bits.clear();
        if self.count <= WORD {
            return;
        }
        let points = points.map(Vec3::truncate);
        let words = self.count.div_ceil(WORD);
        let (low, high) =
            points.clone().fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        self.corner = low;
        self.strips_per_unit = STRIPS as f32 / (high - low).max(Vec2::ONE);
        self.bits.resize(2 * (STRIPS + 1) * words, 0);
        for (index, point) in points.enumerate() {
            for row in self.rows(point) {
                self.bits[row * words + index / WORD] |= 1 << (index % WORD);
            }
        }
        for axis in self.bits.chunks_mut((STRIPS + 1) * words) {
            (words..axis.len()).for_each(|at| axis[at] |= axis[at - words]);
        }
    }

    fn rows(&self, point: Vec2) -> [usize; 2] {
        let [x, y] = ((point - self.corner) * self.strips_per_unit).to_array().map(|at| (at as usize).min(STRIPS - 1));
        [1 + x, STRIPS + 2 + y]
    }

    /// The indices, in order, of all the points within `reach`, and of some others.
    pub fn near(&self, center: Vec3, reach: f32) -> Near<'_> {
        if self.bits.is_empty() {
            let all = u64::MAX.checked_shr((WORD - self.count) as u32).unwrap_or(0);
            return Near { left: all, first: 0, rows: [&[]; 4] };
        }
        let words = self.count.div_ceil(WORD);
        let low = self.rows(center.truncate() - reach);
        let high = self.rows(center.truncate() + reach);
        let rows = [high[0], low[0] - 1, high[1], low[1] - 1].map(|row| &self.bits[row * words..][..words]);
        let mut near = Near { left: 0, first: 0, rows };
        near.left = near.word(0).unwrap_or(0);
        near
    }
}

/// The indices that [`SpatialGrid::near`] found.
#[derive(Clone)]
pub struct Near<'a> {
    /// What is left of a word, and the index that its lowest bit stands for.
    left: u64,
    first: usize,
    rows: [&'a [u64]; 4],
}

impl Near<'_> {
    /// Skips the indices up to and including `index`. Call it before iterating.
    pub fn after(self, index: usize) -> Self {
        let at = index / WORD;
        let beyond = u64::MAX << (index % WORD) << 1;
        Self { left: beyond & if at == 0 { self.left } else { self.word(at).unwrap_or(0) }, first: at * WORD, ..self }
    }

    fn word(&self, at: usize) -> Option<u64> {
        let [x, before_x, y, before_y] = self.rows;
        Some(x.get(at)? & !before_x[at] & y[at] & !before_y[at])
    }
}

impl Iterator for Near<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.left == 0 {
            self.first += WORD;
            self.left = self.word(self.first / WORD)?;
        }
        let index = self.first + self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn it_finds_all_that_are_near_in_order_and_few_that_are_not() {
        let mut rng = Rng::new(1, 2);
        let mut grid = SpatialGrid::default();
        let mut anywhere = || Vec3::new(rng.between(-5000.0, 5000.0), rng.between(0.0, 8000.0), 0.0);
        for count in [1000, 0, 1, 63, 64, 65, 128] {
            let points: Vec<Vec3> = (0..count).map(|_| anywhere()).collect();
            grid.fill(points.iter().copied());
            for reach in [0.0, 700.0, 3000.0, f32::INFINITY] {
                for center in points.iter().copied().take(20).chain([anywhere() * 3.0]) {
                    let found: Vec<usize> = grid.near(center, reach).collect();
                    assert!(found.is_sorted_by(|a, b| a < b) && found.iter().all(|index| *index < count));
                    assert!((0..count).all(|index| points[index].distance(center) > reach || found.contains(&index)));
                    for index in [0, 5, 63, 64, 700] {
                        let later = found.iter().copied().filter(|found| *found > index);
                        assert!(grid.near(center, reach).after(index).eq(later));
                    }
                    assert!(reach > 700.0 || found.len() <= 70, "{} of {count}", found.len());
                }
            }
        }
    }
}
