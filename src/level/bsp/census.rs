//! Counts what a map would become before any of it is made. Rows may share their sides and control points, so a small
//! file can describe more than any memory holds.

use super::file::{File, Record, Table};
use super::patch;
use crate::level::builder::within_limit;
use crate::level::{LevelError, MAX_MODELS, MAX_SOLIDS};

/// Of the sides that all brushes list, and of the brushes and the surfaces that all leaves do.
const MAX_LISTED: usize = 1 << 24;
/// Control points and points of collision grids, of all curves together.
const MAX_CURVE_POINTS: usize = 1 << 20;

/// A row that makes no sense is passed over here, and refused if it is used.
pub(super) fn check(file: &File) -> Result<(), LevelError> {
    within_limit(file.models.len(), MAX_MODELS, "models")?;
    within_limit(file.brushes.len(), MAX_SOLIDS, "solids")?;
    let listed = |rows: Table, list: Table, word: usize| {
        let length = |row: Record| list.span(row.int(word), row.int(word + 1)).map_or(0, |span| span.len());
        rows.rows().map(length).fold(0, usize::saturating_add)
    };
    within_limit(listed(file.brushes, file.sides, 0), MAX_LISTED, "sides on its brushes")?;
    let in_leaves = listed(file.leaves, file.leaf_surfaces, 8).max(listed(file.leaves, file.leaf_brushes, 10));
    within_limit(in_leaves, MAX_LISTED, "entries in the leaves of its tree")?;

    let moving = file.models.part(1, file.models.len().saturating_sub(1) as i32)?;
    if listed(moving, file.surfaces, 6) > file.surfaces.len() || listed(moving, file.brushes, 8) > file.brushes.len() {
        return Err(LevelError::Corrupt("its models claim more brushes or surfaces than it has".into()));
    }
    let mut points = 0;
    for row in file.surfaces.rows() {
        let Ok(Some((controls, width))) = super::curve(file, row) else { continue };
        // A curve that is refused has cost as much as the largest.
        let grid = patch::Grid::flatten(&controls, width);
        points += controls.len() + grid.map_or(patch::MAX_GRID.pow(2), |grid| grid.lines.len() * grid.lines[0].len());
        within_limit(points, MAX_CURVE_POINTS, "points in its curves")?;
    }
    Ok(())
}
