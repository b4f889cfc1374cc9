//! Reads a map's BSP tree. The engine finds static geometry through it, so what no leaf lists does not collide.

use std::ops::Range;

use super::file::{BspFile, Lump, LumpRow};
use crate::level::builder::within_limit;
use crate::level::partition::{MAX_DEPTH, Partition, Split};
use crate::level::{LevelError, SolidRange};

/// Reads the tree, and calls `add` once for each brush and surface that it lists, to make their solids. Also returns
/// each leaf's PVS cluster.
pub(super) fn read(
    file: &BspFile,
    mut add: impl FnMut(Member, LumpRow) -> Result<SolidRange, LevelError>,
) -> Result<(Partition, Vec<i32>), LevelError> {
    let mut partition = Partition::default();
    let mut clusters = Vec::new();
    // The file holds other trees too, for the other models, so only what the first node reaches is taken.
    let mut waiting = vec![(0, 1)];
    let mut seen = vec![false; file.nodes.len()];
    let mut next = 0;
    while let Some(&(index, depth)) = waiting.get(next) {
        next += 1;
        let node = file.nodes.row(index)?;
        if std::mem::replace(&mut seen[index as usize], true) {
            return Err(LevelError::Corrupt(format!("its tree reaches node {index} twice")));
        }
        within_limit(depth, MAX_DEPTH, "levels in its tree")?;
        let mut children = [node.int(1), node.int(2)];
        for child in &mut children {
            if *child >= 0 {
                waiting.push((*child, depth + 1));
                *child = waiting.len() as i32 - 1;
            } else {
                let leaf = file.leaves.row(!*child)?;
                let brushes = file.leaf_brushes.span(leaf.int(10), leaf.int(11))?;
                partition.cells.push([brushes, file.leaf_surfaces.span(leaf.int(8), leaf.int(9))?]);
                clusters.push(leaf.int(0));
                *child = -(partition.cells.len() as i32);
            }
        }
        partition.splits.push(Split { plane: file.plane(node.int(0))?, children });
    }
    gather(&mut partition, Member::Brush, file.leaf_brushes, file.brushes, &mut add)?;
    gather(&mut partition, Member::Surface, file.leaf_surfaces, file.surfaces, &mut add)?;
    Ok((partition, clusters))
}

/// What a leaf lists.
#[derive(Clone, Copy)]
pub(super) enum Member {
    Brush,
    Surface,
}

/// Rewrites each leaf's range in `list`, whose entries index `table`, as a range of [`Partition::members`].
fn gather(
    partition: &mut Partition,
    kind: Member,
    list: Lump,
    table: Lump,
    add: &mut impl FnMut(Member, LumpRow) -> Result<SolidRange, LevelError>,
) -> Result<(), LevelError> {
    // A difference array of the ranges keeps this linear, however they overlap.
    let mut opened = vec![0i64; list.len() + 1];
    for Range { start, end } in partition.cells.iter().map(|cell| &cell[kind as usize]) {
        opened[*start] += 1;
        opened[*end] -= 1;
    }
    let mut made = vec![None; table.len()];
    let mut open = 0;
    let mut places = vec![partition.members.len()];
    for (entry, change) in list.rows().zip(opened) {
        open += change;
        if open > 0 {
            let row = table.row(entry.int(0))?;
            let solids = match &mut made[entry.int(0) as usize] {
                Some(solids) => solids,
                fresh => fresh.insert(add(kind, row)?),
            };
            partition.solid_count = partition.solid_count.max(solids.end);
            partition.members.extend(Some(solids.clone()).filter(|solids| !solids.is_empty()));
        }
        places.push(partition.members.len());
    }
    for span in partition.cells.iter_mut().map(|cell| &mut cell[kind as usize]) {
        *span = places[span.start]..places[span.end];
    }
    Ok(())
}
