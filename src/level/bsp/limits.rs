//! Checks a map's size against the limits before anything is allocated. Brushes may share their sides, and patches
//! their control points, so a small file can describe more than any memory holds.

use super::file::{BspFile, Lump, LumpRow};
use super::patch;
use crate::level::builder::within_limit;
use crate::level::{LevelError, MAX_MODELS, MAX_SOLIDS};

/// The most sides that all brushes may list together, and the most brushes or surfaces that all leaves may.
const MAX_LISTED: usize = 1 << 24;
/// Control points and points of collision grids, of all curves together.
const MAX_CURVE_POINTS: usize = 1 << 20;

/// An invalid row is skipped here. The reader refuses it later, if the map uses it.
pub(super) fn check(file: &BspFile) -> Result<(), LevelError> {
    within_limit(file.models.len(), MAX_MODELS, "models")?;
    within_limit(file.brushes.len(), MAX_SOLIDS, "solids")?;
    let listed = |rows: Lump, list: Lump, word: usize| {
        let length = |row: LumpRow| list.span(row.int(word), row.int(word + 1)).map_or(0, |span| span.len());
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
        // A patch that is too large to tessellate counts as the largest allowed, since trying took as long.
        let grid = patch::Grid::flatten(&controls, width);
        points += controls.len() + grid.map_or(patch::MAX_GRID.pow(2), |grid| grid.lines.len() * grid.lines[0].len());
        within_limit(points, MAX_CURVE_POINTS, "points in its curves")?;
    }
    Ok(())
}
