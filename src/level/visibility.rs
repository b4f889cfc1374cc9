//! What a map's compiler worked out about which parts of it can be seen from which.

use arrayvec::ArrayVec;

use super::Plane;
use super::partition::Partition;
use crate::math::{Vec3, prefetch_bytes, prefetch_one};

const ABREAST: usize = 16;

/// A part of the open space. From all of it, the same other parts may be visible.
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

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[repr(align(32))]
struct Fork {
    plane: Plane,
    /// In front and behind. A fork comes after its branches, and the last is the root.
    branches: [Branch; 2],
}

/// Empty for a level that is no compiled map, or whose compiler skipped this work.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Visibility {
    forks: Vec<Fork>,
    row_size: usize,
    /// For each cluster, a bit for each that may be visible from it.
    rows: Vec<u8>,
}

impl Visibility {
    /// `clusters` has one for each of the partition's cells, and none for a cell inside a wall. Nobody is ever there,
    /// so the splits that only mark off such cells are left out, which is about half of them.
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

    /// Whether every descent ends.
    pub(super) fn is_sound(&self) -> bool {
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

    /// Tells `found` the cluster of each line that lies wholly in one, and [`Cluster::UNKNOWN`] for any other. Several
    /// descend side by side, so that their waits for memory overlap.
    pub fn locate<K: Copy>(&self, lines: impl Iterator<Item = (K, [Vec3; 2])>, mut found: impl FnMut(K, Cluster)) {
        let Some(root) = self.forks.last() else { return lines.for_each(|(key, _)| found(key, Cluster::UNKNOWN)) };
        let mut lines = lines.fuse();
        let mut descents = ArrayVec::<_, ABREAST>::new();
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

    /// Its row starts on its way from memory, so ask a little before it is needed.
    pub fn outlook(&self, from: Cluster) -> Outlook<'_> {
        let start = (from.0 as usize).saturating_mul(self.row_size);
        let row = self.rows.get(start..).and_then(|rest| rest.get(..self.row_size)).unwrap_or_default();
        prefetch_bytes(row);
        Outlook(row)
    }
}

/// What may be visible from one cluster.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook<'a>(&'a [u8]);

impl Outlook<'_> {
    pub fn hides(&self, cluster: Cluster) -> bool {
        self.0.get(cluster.0 as usize / 8).is_some_and(|bits| bits >> (cluster.0 % 8) & 1 == 0)
    }
}
