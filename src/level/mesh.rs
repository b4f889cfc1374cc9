//! Fixed triangles, stored without their planes: as indices into vertices, or as a grid of heights.

use xxhash_rust::xxh3::Xxh3;

use super::{Contents, MAX_SOLIDS, SolidRange, Surface};
use crate::math::{Bounds, Vec2, Vec3};

/// Triangles that were added together. Each is a solid, and has area.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct TriangleMesh {
    /// The number of its first solid.
    pub first: u32,
    /// How many brushes have lower numbers.
    pub(super) brushes_before: u32,
    pub contents: Contents,
    pub surface: Surface,
    pub geometry: MeshGeometry,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) enum MeshGeometry {
    Indexed(IndexedTriangles),
    Heights(HeightGrid),
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct IndexedTriangles {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// A height field. Its squares count along each row in turn, and each is two triangles that face up.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct HeightGrid {
    pub(super) origin: Vec3,
    /// From one column to the next along X, and from one row to the next along Y. Either may be negative.
    pub(super) spacing: Vec2,
    pub(super) columns: u32,
    /// Above the origin, row after row.
    pub(super) heights: Vec<f32>,
}

impl IndexedTriangles {
    /// Copies the vertices, but not a long list of which the triangles can use only a part.
    pub(super) fn new(vertices: &[Vec3], mut triangles: Vec<[u32; 3]>) -> Self {
        triangles.shrink_to_fit();
        if vertices.len() <= 3 * triangles.len() {
            return Self { vertices: vertices.into(), triangles };
        }
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        for index in triangles.as_flattened_mut() {
            *index = used.partition_point(|other| other < index) as u32;
        }
        Self { vertices: used.iter().map(|index| vertices[*index as usize]).collect(), triangles }
    }

    #[inline(always)]
    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }
}

impl HeightGrid {
    /// No field with more samples is within the limit on solids.
    pub const MAX_SAMPLES: usize = MAX_SOLIDS + 2;
    /// Samples that are closer could round to one point. In units.
    pub const MIN_SPACING: f32 = 0.25;

    /// How many squares there are along X and along Y.
    #[inline(always)]
    pub fn squares(&self) -> [u32; 2] {
        [self.columns - 1, self.heights.len() as u32 / self.columns - 1]
    }

    #[inline(always)]
    pub fn vertex(&self, column: u32, row: u32) -> Vec3 {
        let height = self.heights[(row * self.columns + column) as usize];
        self.origin + (Vec2::new(column as f32, row as f32) * self.spacing).extend(height)
    }

    /// The two triangles of a square. They share the diagonal from its first sample to its last.
    #[inline(always)]
    pub fn square(&self, column: u32, row: u32) -> [[Vec3; 3]; 2] {
        let first = self.vertex(column, row);
        let along = self.vertex(column + 1, row);
        let across = self.vertex(column, row + 1);
        let last = self.vertex(column + 1, row + 1);
        if self.spacing.x * self.spacing.y > 0.0 {
            [[first, along, last], [first, last, across]]
        } else {
            [[first, last, along], [first, across, last]]
        }
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = Vec3> {
        let [columns, rows] = self.squares();
        (0..=rows).flat_map(move |row| (0..=columns).map(move |column| self.vertex(column, row)))
    }
}

impl MeshGeometry {
    pub fn triangle_count(&self) -> u32 {
        match self {
            Self::Indexed(indexed) => indexed.triangles.len() as u32,
            Self::Heights(grid) => 2 * grid.squares().iter().product::<u32>(),
        }
    }

    #[inline(always)]
    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        match self {
            Self::Indexed(indexed) => indexed.corners(triangle),
            Self::Heights(grid) => {
                let square = triangle / 2;
                let columns = grid.columns - 1;
                grid.square(square % columns, square / columns)[triangle as usize % 2]
            }
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        (0..self.triangle_count()).map(|triangle| self.corners(triangle))
    }

    /// As [`Self::triangles`], and a few times as fast.
    #[inline(always)]
    pub(super) fn visit_triangles(&self, visit: &mut impl FnMut([Vec3; 3])) {
        match self {
            Self::Indexed(indexed) => {
                for triangle in 0..indexed.triangles.len() as u32 {
                    visit(indexed.corners(triangle));
                }
            }
            Self::Heights(grid) => {
                let [columns, rows] = grid.squares();
                for row in 0..rows {
                    for column in 0..columns {
                        let [one, other] = grid.square(column, row);
                        visit(one);
                        visit(other);
                    }
                }
            }
        }
    }

    /// Leaves out any vertex that no triangle uses.
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Indexed(indexed) => {
                let mut is_used = vec![false; indexed.vertices.len()];
                indexed.triangles.as_flattened().iter().for_each(|index| is_used[*index as usize] = true);
                Bounds::around(indexed.vertices.iter().zip(is_used).filter(|pair| pair.1).map(|pair| *pair.0))
            }
            Self::Heights(grid) => Bounds::around(grid.vertices()),
        }
    }
}

impl TriangleMesh {
    pub fn solids(&self) -> SolidRange {
        self.first..self.first + self.geometry.triangle_count()
    }

    pub(super) fn hash(&self, hash: &mut Xxh3) {
        let bits = |vertex: &Vec3| vertex.to_array().map(f32::to_bits);
        let head = [self.first, self.solids().end, self.contents.bits(), self.surface.bits()];
        hash_words(hash, &head, |word| [*word]);
        match &self.geometry {
            MeshGeometry::Indexed(indexed) => {
                hash_words(hash, &[0, indexed.vertices.len() as u32], |word| [*word]);
                hash_words(hash, &indexed.vertices, bits);
                hash_words(hash, &indexed.triangles, |triangle| *triangle);
            }
            MeshGeometry::Heights(grid) => {
                hash_words(hash, &[1, grid.columns], |word| [*word]);
                hash_words(hash, &[grid.origin, grid.spacing.extend(0.0)], bits);
                hash_words(hash, &grid.heights, |height| [height.to_bits()]);
            }
        }
    }
}

/// Hashes in batches, as a call for each word would take most of the time.
fn hash_words<T, const WORDS: usize>(hash: &mut Xxh3, items: &[T], words: impl Fn(&T) -> [u32; WORDS]) {
    const BATCH: usize = 256;
    let mut bytes = [[[0; 4]; WORDS]; BATCH];
    for batch in items.chunks(BATCH) {
        for (place, item) in bytes.iter_mut().zip(batch) {
            *place = words(item).map(u32::to_le_bytes);
        }
        hash.update(bytes[..batch.len()].as_flattened().as_flattened());
    }
}
