//! Tiles: the squares of columns in which navigation is built, stored and replaced.

use serde::{Deserialize, Serialize};

use crate::math::{Bounds, Vec3};

/// Columns along a tile's side.
pub const TILE_SIZE: i32 = 64;
/// Columns are numbered in 16 bits, with a tile to spare on each side.
const LAST_TILE: i32 = i16::MAX as i32 / TILE_SIZE - 1;

/// A tile's position on the grid of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileKey {
    pub y: i32,
    pub x: i32,
}

impl TileKey {
    #[inline]
    pub fn of_column((x, y): (i32, i32)) -> Self {
        Self { x: x.div_euclid(TILE_SIZE), y: y.div_euclid(TILE_SIZE) }
    }

    /// The tile of the nearest column. `spacing` is the distance between columns.
    pub fn at(point: Vec3, spacing: f32) -> Self {
        let tile =
            |at: f32| (libm::floorf((at / spacing + 0.5) / TILE_SIZE as f32) as i32).clamp(-LAST_TILE, LAST_TILE);
        Self { x: tile(point.x), y: tile(point.y) }
    }

    pub fn is_valid(self) -> bool {
        [self.x, self.y].iter().all(|at| (-LAST_TILE..=LAST_TILE).contains(at))
    }

    pub fn first_column(self) -> (i32, i32) {
        (self.x * TILE_SIZE, self.y * TILE_SIZE)
    }

    pub fn moved(self, (dx, dy): (i32, i32)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// Every point whose nearest column is in the tile, at any height.
    pub fn bounds(self, spacing: f32) -> Bounds {
        let corner = |x: i32, y: i32, z: f32| {
            Vec3::new(((x * TILE_SIZE) as f32 - 0.5) * spacing, ((y * TILE_SIZE) as f32 - 0.5) * spacing, z)
        };
        Bounds::new(corner(self.x, self.y, -ANY_HEIGHT), corner(self.x + 1, self.y + 1, ANY_HEIGHT))
    }

    /// The Chebyshev distance, in tiles.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }
}

/// Beyond any level, and small enough to do sums with.
const ANY_HEIGHT: f32 = 1e7;

/// A rectangle of tiles, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileRange {
    pub first: TileKey,
    pub last: TileKey,
}

impl TileRange {
    pub fn under(bounds: Bounds, spacing: f32) -> Self {
        Self { first: TileKey::at(bounds.min, spacing), last: TileKey::at(bounds.max, spacing) }
    }

    pub fn around(center: TileKey, tiles: i32) -> Self {
        Self { first: center.moved((-tiles, -tiles)), last: center.moved((tiles, tiles)) }
    }

    pub fn contains(self, key: TileKey) -> bool {
        (self.first.x..=self.last.x).contains(&key.x) && (self.first.y..=self.last.y).contains(&key.y)
    }

    pub fn count(self) -> usize {
        ((self.last.x - self.first.x + 1).max(0) * (self.last.y - self.first.y + 1).max(0)) as usize
    }

    /// In the order in which keys sort.
    pub fn keys(self) -> impl Iterator<Item = TileKey> {
        (self.first.y..=self.last.y).flat_map(move |y| (self.first.x..=self.last.x).map(move |x| TileKey { x, y }))
    }
}
