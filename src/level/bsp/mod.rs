//! Compiled Quake 3 maps.

mod facets;
mod file;
mod movers;
mod patch;
mod text;
mod things;

use super::builder::within_limit;
use super::validate::check_point;
use super::{Contents, Level, LevelBuilder, LevelError, MAX_COORDINATE, Plane, Shape, Side};
use crate::math::{Bounds, Vec3};
use file::{File, Record, Table};

/// The kind of surface that is a curve.
const PATCH: i32 = 2;
const MAX_BRUSH_SIDES: usize = 1024;

pub(super) fn read(bytes: &[u8]) -> Result<Level, LevelError> {
    // What would be a host's mistake in a builder is damage in a file.
    assemble(&File::open(bytes)?).map_err(|error| match error {
        LevelError::Invalid(cause) => LevelError::Corrupt(cause),
        other => other,
    })
}

fn assemble(file: &File) -> Result<Level, LevelError> {
    let mut builder = LevelBuilder::new();
    // The engine finds the fixed level through its tree, so what no leaf of that lists does not collide.
    let leaves = fixed_leaves(file)?;
    let mut brushes = listed(&leaves, 10, file.leaf_brushes, file.brushes)?;
    let mut surfaces = listed(&leaves, 8, file.leaf_surfaces, file.surfaces)?;
    let mut models = Vec::new();
    for (index, model) in file.models.rows().enumerate() {
        if index > 0 {
            builder.begin_model()?;
            brushes = file.brushes.part(model.int(8), model.int(9))?.rows().collect();
            surfaces = file.surfaces.part(model.int(6), model.int(7))?.rows().collect();
        }
        brushes.iter().try_for_each(|brush| add_brush(file, *brush, index == 0, &mut builder))?;
        (surfaces.iter().filter(|surface| surface.int(2) == PATCH))
            .try_for_each(|surface| add_patch(file, *surface, &mut builder))?;
        builder.end_model();
        models.push(Bounds::new(model.vector(0), model.vector(3)));
    }
    let records = text::parse(file.entities.bytes)?;
    builder.set_gravity(records.first().and_then(|world| world.number("gravity")));
    *builder.entities_mut() = things::Script::new(&records, &models).entities()?;
    builder.build()
}

/// The leaves under the first node. The file holds other trees too, for the other models.
fn fixed_leaves<'a>(file: &File<'a>) -> Result<Vec<Record<'a>>, LevelError> {
    let (mut leaves, mut waiting, mut seen) = (Vec::new(), vec![0], vec![false; file.nodes.len()]);
    while let Some(index) = waiting.pop() {
        if index < 0 {
            leaves.push(file.leaves.row(!index)?);
            continue;
        }
        let node = file.nodes.row(index)?;
        if std::mem::replace(&mut seen[index as usize], true) {
            return Err(LevelError::Corrupt(format!("its tree reaches node {index} twice")));
        }
        waiting.extend([node.int(1), node.int(2)]);
    }
    Ok(leaves)
}

/// The rows of `table` that some leaf lists. A leaf's span of `list` starts at its word `word`.
fn listed<'a>(leaves: &[Record], word: usize, list: Table, table: Table<'a>) -> Result<Vec<Record<'a>>, LevelError> {
    // Counting the spans that open and close at each entry keeps this linear, however they overlap.
    let mut opened = vec![0i64; list.len() + 1];
    for leaf in leaves {
        let span = list.span(leaf.int(word), leaf.int(word + 1))?;
        opened[span.start] += 1;
        opened[span.end] -= 1;
    }
    let (mut wanted, mut open) = (vec![false; table.len()], 0);
    for (entry, change) in list.rows().zip(opened) {
        open += change;
        if open > 0 {
            wanted[table.span(entry.int(0), 1)?.start] = true;
        }
    }
    Ok(table.rows().zip(wanted).filter_map(|(row, wanted)| wanted.then_some(row)).collect())
}

fn add_brush(file: &File, brush: Record, fixed: bool, builder: &mut LevelBuilder) -> Result<(), LevelError> {
    let (contents, _) = file.material(brush.int(2))?;
    let rows = file.sides.part(brush.int(0), brush.int(1))?;
    if contents.is_empty() || (fixed && contents == Contents::TRIGGER) || rows.len() < 6 {
        return Ok(());
    }
    within_limit(rows.len(), MAX_BRUSH_SIDES, "sides on one brush")?;
    let sides = rows.rows().map(|side| {
        let row = file.planes.row(side.int(0))?;
        let plane = Plane { normal: row.vector(0), distance: row.float(3) };
        if !((0.9..1.1).contains(&plane.normal.length_squared()) && plane.distance.is_finite()) {
            return Err(LevelError::Corrupt(format!("plane {} is not finite, or has no unit normal", side.int(0))));
        }
        Ok(Side { plane, surface: file.material(side.int(1))?.1 })
    });
    let sides: Vec<Side> = sides.collect::<Result<_, _>>()?;
    // The compiler puts a brush's bounds first, and the engine trusts them.
    let limits = |first: usize| Vec3::from([0, 2, 4].map(|axis| sides[first + axis].plane.distance));
    let bounds =
        Bounds::new((-limits(0)).max(Vec3::splat(-MAX_COORDINATE)), limits(1).min(Vec3::splat(MAX_COORDINATE)));
    if bounds.is_empty() { Ok(()) } else { builder.add_solid(Shape::Convex, sides.into_iter(), bounds, contents) }
}

fn add_patch(file: &File, row: Record, builder: &mut LevelBuilder) -> Result<(), LevelError> {
    let (contents, surface) = file.material(row.int(0))?;
    if !contents.intersects(Contents::SOLID | Contents::PLAYER_CLIP | Contents::BOT_CLIP) {
        return Ok(());
    }
    let (width, height) = (row.int(row.words() - 2), row.int(row.words() - 1));
    if [width, height].iter().any(|size| size % 2 == 0 || !(3..=patch::MAX_GRID as i32).contains(size)) {
        return Err(LevelError::Corrupt(format!("a curve has {width} by {height} control points")));
    }
    let points: Vec<Vec3> = file.vertices.part(row.int(3), width * height)?.rows().map(|row| row.vector(0)).collect();
    points.iter().try_for_each(|point| check_point("a curve's control point", *point))?;
    for facet in facets::of_grid(&patch::Grid::flatten(&points, width as usize)?)? {
        let sides = facet.planes.into_iter().map(|plane| Side { plane, surface });
        builder.add_solid(Shape::Facet, sides, facet.bounds, contents)?;
    }
    Ok(())
}
