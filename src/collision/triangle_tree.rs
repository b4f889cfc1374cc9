//! The broad phase for a level's fixed triangles: a BVH whose leaves are small groups of neighbours.

use super::bvh::Bvh;
use super::bvh_build::{BvhBuilder, BvhLeaf};
use super::morton;
use crate::level::{HeightGrid, IndexedTriangles, MeshGeometry, TriangleMesh};
use crate::math::{Bounds, Vec3};

/// The most triangles in a group.
pub(super) const GROUP_SIZE: usize = 8;
/// A height field's group is this many squares each way.
const GROUP_SQUARES: u32 = 2;
/// Up to this many groups get the better tree that the surface area heuristic gives, in a millisecond or two.
const FEW_GROUPS: usize = 2048;

/// Neighbouring triangles of one mesh.
#[derive(Clone, Copy, Debug)]
struct TriangleGroup {
    mesh: u32,
    /// In an indexed mesh, where it starts and ends in `members`. In a height field, its first column and row.
    place: [u32; 2],
}

#[derive(Debug)]
pub(super) struct TriangleTree {
    /// Its root is node 0, and its leaves are groups.
    pub bvh: Bvh,
    groups: Vec<TriangleGroup>,
    /// Each indexed mesh's triangles, in the order of its groups.
    members: Vec<u32>,
}

impl TriangleTree {
    pub fn new(meshes: &[TriangleMesh]) -> Self {
        let mut tree = Self { bvh: Bvh::default(), groups: Vec::new(), members: Vec::new() };
        for (index, mesh) in (0..).zip(meshes) {
            match &mesh.geometry {
                MeshGeometry::Indexed(indexed) => tree.group_indexed(index, indexed),
                MeshGeometry::Heights(grid) => tree.group_heights(index, grid),
            }
        }
        tree.groups.shrink_to_fit();
        tree.members.shrink_to_fit();

        let leaf = |group: u32| {
            let mut bounds = Bounds::EMPTY;
            let mesh = tree.visit_group(meshes, group, |_, [a, b, c]| {
                bounds = bounds.union(Bounds::new(a.min(b).min(c), a.max(b).max(c)));
            });
            BvhLeaf { solid: group, bounds, contents: mesh.contents }
        };
        let mut leaves: Vec<BvhLeaf> = (0..tree.groups.len() as u32).map(leaf).collect();
        let mut builder = BvhBuilder::default();
        if leaves.len() <= FEW_GROUPS {
            builder.add_tree(&mut leaves);
        } else {
            builder.add_linear_tree(&leaves);
        }
        drop(leaves);
        Self { bvh: builder.finish(), ..tree }
    }

    fn group_indexed(&mut self, mesh: u32, indexed: &IndexedTriangles) {
        let centers = (0..indexed.triangles.len() as u32).map(|triangle| {
            let [a, b, c] = indexed.corners(triangle);
            a.min(b).min(c).midpoint(a.max(b).max(c))
        });
        let keys = morton::sorted_keys(Bounds::around(indexed.vertices.iter().copied()), centers);
        self.members.reserve(keys.len());
        self.group_keys(mesh, &keys);
    }

    fn group_keys(&mut self, mesh: u32, keys: &[u64]) {
        if keys.len() > GROUP_SIZE {
            let (low, high) = morton::split(keys);
            self.group_keys(mesh, low);
            return self.group_keys(mesh, high);
        }
        let start = self.members.len() as u32;
        self.members.extend(keys.iter().map(|key| morton::index_of(*key)));
        self.groups.push(TriangleGroup { mesh, place: [start, self.members.len() as u32] });
    }

    fn group_heights(&mut self, mesh: u32, grid: &HeightGrid) {
        let [columns, rows] = grid.squares().map(|count| (0..count).step_by(GROUP_SQUARES as usize));
        for row in rows {
            self.groups.extend(columns.clone().map(|column| TriangleGroup { mesh, place: [column, row] }));
        }
    }

    /// Visits each triangle of a group, with its solid's number, and gives their mesh.
    #[inline(always)]
    pub fn visit_group<'a>(
        &self,
        meshes: &'a [TriangleMesh],
        group: u32,
        mut visit: impl FnMut(u32, [Vec3; 3]),
    ) -> &'a TriangleMesh {
        let TriangleGroup { mesh, place } = self.groups[group as usize];
        let mesh = &meshes[mesh as usize];
        match &mesh.geometry {
            MeshGeometry::Indexed(indexed) => {
                for &triangle in &self.members[place[0] as usize..place[1] as usize] {
                    visit(mesh.first + triangle, indexed.corners(triangle));
                }
            }
            MeshGeometry::Heights(grid) => {
                let [columns, rows] = grid.squares();
                for row in place[1]..rows.min(place[1] + GROUP_SQUARES) {
                    for column in place[0]..columns.min(place[0] + GROUP_SQUARES) {
                        let first = mesh.first + 2 * (row * columns + column);
                        let [one, other] = grid.square(column, row);
                        visit(first, one);
                        visit(first + 1, other);
                    }
                }
            }
        }
        mesh
    }
}
