//! The potentially visible set (PVS) of a compiled map: which clusters can be seen from which.

use arrayvec::ArrayVec;

use super::Plane;
use super::partition::Partition;
use crate::math::{Vec3, prefetch_bytes, prefetch_one};

/// How many lookups descend the tree together.
const INTERLEAVED: usize = 16;

/// A region of open space that shares one row of the PVS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster(u32);

impl Cluster {
    /// Nothing is hidden from it, and it is hidden from nothing.
    pub const UNKNOWN: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Branch {
    Fork(u32),
    Cluster(u32),
}

/// An inner node of the pruned BSP tree that finds a point's cluster.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[repr(align(32))]
struct Fork {
    plane: Plane,
    /// Front and back. A node is stored after its children, so the last is the root.
    branches: [Branch; 2],
}

/// A level's PVS. Empty unless the level is a compiled map whose compiler computed one.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Visibility {
    forks: Vec<Fork>,
    row_size: usize,
    /// For each cluster, a bit for each that may be visible from it.
    rows: Vec<u8>,
}

impl Visibility {
    /// `clusters` has the cluster of each BSP leaf, or `None` for a leaf inside a wall. Nobody is ever there, so the
    /// nodes that only separate such leaves are pruned, which is about half of them.
    pub(super) fn new(partition: &Partition, clusters: &[Option<u32>], row_size: usize, rows: &[u8]) -> Self {
        let mut forks = Vec::new();
        let mut branches = vec![None; partition.splits.len()];
        for (index, split) in partition.splits.iter().enumerate().rev() {
            let branch = |child: i32| match usize::try_from(child) {
                Ok(split) => branches[split],
                Err(_) => clusters[!child as usize].map(Branch::Cluster),
            };
            branches[index] = match split.children.map(branch) {
                [Some(front), Some(back)] if front != back => {
                    forks.push(Fork { plane: split.plane, branches: [front, back] });
                    Some(Branch::Fork(forks.len() as u32 - 1))
                }
                [front, back] => front.or(back),
            };
        }
        Self { forks, row_size, rows: rows.to_vec() }
    }

    /// Whether the tree has no cycles.
    pub(super) fn is_valid(&self) -> bool {
        let descends = |(at, fork): (u32, &Fork)| {
            fork.branches.iter().all(|branch| !matches!(branch, Branch::Fork(next) if *next >= at))
        };
        (0..).zip(&self.forks).all(descends)
    }

    pub(super) fn hash(&self, mut add: impl FnMut(&[u8])) {
        if !self.forks.is_empty() {
            add(&postcard::to_allocvec(self).expect("a vector always has room"));
        }
    }

    /// Calls `found` with the cluster of each segment that lies wholly in one, and [`Cluster::UNKNOWN`] for any other.
    /// Several lookups are interleaved, so that their cache misses overlap.
    pub fn locate<K: Copy>(&self, lines: impl Iterator<Item = (K, [Vec3; 2])>, mut found: impl FnMut(K, Cluster)) {
        let Some(root) = self.forks.last() else { return lines.for_each(|(key, _)| found(key, Cluster::UNKNOWN)) };
        let mut lines = lines.fuse();
        let mut descents = ArrayVec::<_, INTERLEAVED>::new();
        loop {
            descents.extend(lines.by_ref().take(descents.remaining_capacity()).map(|(key, ends)| (key, ends, root)));
            if descents.is_empty() {
                return;
            }
            for at in (0..descents.len()).rev() {
                let (key, ends, fork) = &mut descents[at];
                let [start, end] = ends.map(|point| usize::from(fork.plane.height(point) < 0.0));
                match fork.branches[start] {
                    _ if start != end => found(*key, Cluster::UNKNOWN),
                    Branch::Cluster(cluster) => found(*key, Cluster(cluster)),
                    Branch::Fork(next) => {
                        *fork = &self.forks[next as usize];
                        prefetch_one(*fork);
                        continue;
                    }
                }
                descents.swap_pop(at);
            }
        }
    }

    /// What may be visible from a cluster. This prefetches the row, so call it a little before the row is needed.
    pub fn pvs_row(&self, from: Cluster) -> PvsRow<'_> {
        let start = (from.0 as usize).saturating_mul(self.row_size);
        let row = self.rows.get(start..).and_then(|rest| rest.get(..self.row_size)).unwrap_or_default();
        prefetch_bytes(row);
        PvsRow(row)
    }
}

/// One row of the PVS: a bit for each cluster that may be visible from a given one.
#[derive(Clone, Copy, Debug, Default)]
pub struct PvsRow<'a>(&'a [u8]);

impl PvsRow<'_> {
    pub fn hides(&self, cluster: Cluster) -> bool {
        self.0.get(cluster.0 as usize / 8).is_some_and(|bits| bits >> (cluster.0 % 8) & 1 == 0)
    }
}

impl Visibility {
    #[deprecated(since = "1.1.0", note = "renamed to `pvs_row`")]
    pub fn outlook(&self, from: Cluster) -> PvsRow<'_> {
        self.pvs_row(from)
    }
}
