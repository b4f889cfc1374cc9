//! Reads a map's potentially visible set (PVS): which clusters of leaves can be seen from which.

use super::file::BspFile;
use crate::level::Visibility;
use crate::level::partition::Partition;

/// `clusters` has the cluster of each leaf. The game still plays a map whose PVS is missing or too short, so that gives
/// `None` and no error, and nothing is culled.
pub(super) fn read(file: &BspFile, partition: &Partition, clusters: &[i32]) -> Option<Visibility> {
    let (count, rest) = file.visibility.split_first_chunk()?;
    let (row_size, rows) = rest.split_first_chunk()?;
    let count = u32::from_le_bytes(*count);
    let row_size = u32::from_le_bytes(*row_size) as usize;
    let rows = rows.get(..row_size.checked_mul(count as usize)?)?;
    let clusters: Vec<Option<u32>> = clusters.iter().map(|cluster| u32::try_from(*cluster).ok()).collect();
    let fits = clusters.iter().flatten().all(|cluster| *cluster < count && *cluster as usize / 8 < row_size);
    fits.then(|| Visibility::new(partition, &clusters, row_size, rows))
}
