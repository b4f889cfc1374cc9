//! Compiled Quake 3 maps.

mod entities;
mod facets;
mod file;
mod fog;
mod game;
mod limits;
mod movers;
mod patch;
mod rounding;
mod text;
mod tree;
mod visibility;

use super::builder::within_limit;
use super::{Contents, Level, LevelBuilder, LevelError, MAX_COORDINATE, Shape, Side};
use crate::math::{Bounds, Vec3};
use file::{BspFile, LumpRow};
use tree::Member;

pub(super) use entities::MAP_MODES;
pub use rounding::Rounding;

/// The kind of surface that is a curve.
const PATCH: i32 = 2;
const MAX_BRUSH_SIDES: usize = 1024;

pub(super) fn read(bytes: &[u8], rounding: Rounding, is_cancelled: &dyn Fn() -> bool) -> Result<Level, LevelError> {
    // What would be a host's mistake in a builder is damage in a file.
    assemble(&BspFile::open(bytes)?, rounding, is_cancelled).map_err(|error| match error {
        LevelError::Invalid(cause) => LevelError::Corrupt(cause),
        other => other,
    })
}

fn assemble(file: &BspFile, rounding: Rounding, is_cancelled: &dyn Fn() -> bool) -> Result<Level, LevelError> {
    limits::check(file)?;
    let records = text::parse(file.entities.bytes)?;
    let mut builder = LevelBuilder::new();
    let (partition, clusters) = tree::read(file, |member, row| {
        let first = builder.solid_count();
        match member {
            _ if is_cancelled() => return Err(LevelError::Cancelled),
            Member::Brush => add_brush(file, row, true, &mut builder)?,
            Member::Surface => add_patch(file, row, rounding, &mut builder)?,
        }
        Ok(first..builder.solid_count())
    })?;
    let visibility = visibility::read(file, &partition, &clusters).unwrap_or_default();
    builder.set_partition(partition, visibility);
    for model in file.models.rows().skip(1) {
        builder.begin_model()?;
        let brushes = file.brushes.part(model.int(8), model.int(9))?;
        brushes.rows().try_for_each(|brush| add_brush(file, brush, false, &mut builder))?;
        let surfaces = file.surfaces.part(model.int(6), model.int(7))?;
        surfaces.rows().try_for_each(|surface| add_patch(file, surface, rounding, &mut builder))?;
        builder.end_model();
    }
    let models: Vec<Bounds> = file.models.rows().map(|model| Bounds::new(model.vector(0), model.vector(3))).collect();
    fog::add(file, &mut builder)?;
    builder.set_gravity(records.first().and_then(|world| world.number("gravity")));
    let mut entities = entities::EntityGraph::new(&records, &models).entities()?;
    entities.keeps_touching_items = file.dialect.is_foreign() || game::has_foreign_items(&entities.items);
    *builder.entities_mut() = entities;
    for location in records.iter().filter(|keys| keys.class() == "target_location") {
        // A name that is missing, too long or one too many is no reason to refuse a map.
        let _ = builder.add_location(location.text("message"), location.origin());
    }
    builder.build()
}

fn add_brush(file: &BspFile, brush: LumpRow, fixed: bool, builder: &mut LevelBuilder) -> Result<(), LevelError> {
    let (contents, _) = file.material(brush.int(2))?;
    let rows = file.sides.part(brush.int(0), brush.int(1))?;
    if contents.is_empty() || (fixed && contents == Contents::TRIGGER) || rows.len() < 6 {
        return Ok(());
    }
    within_limit(rows.len(), MAX_BRUSH_SIDES, "sides on one brush")?;
    let sides =
        rows.rows().map(|side| Ok(Side { plane: file.plane(side.int(0))?, surface: file.material(side.int(1))?.1 }));
    let sides: Vec<Side> = sides.collect::<Result<_, LevelError>>()?;
    let bounds = brush_bounds(|side| Ok(sides[side].plane.distance))?;
    if bounds.is_empty() { Ok(()) } else { builder.add_solid(Shape::Convex, sides.into_iter(), bounds, contents) }
}

/// The compiler puts a brush's bounds first among its sides, and the engine trusts them.
fn brush_bounds(distance_of: impl Fn(usize) -> Result<f32, LevelError>) -> Result<Bounds, LevelError> {
    let limits = |first: usize| -> Result<Vec3, LevelError> {
        Ok(Vec3::new(distance_of(first)?, distance_of(first + 2)?, distance_of(first + 4)?))
    };
    Ok(Bounds::new((-limits(0)?).max(Vec3::splat(-MAX_COORDINATE)), limits(1)?.min(Vec3::splat(MAX_COORDINATE))))
}

/// The control points of a surface that is a curve and blocks, and how many make a row.
fn curve(file: &BspFile, row: LumpRow) -> Result<Option<(Vec<Vec3>, usize)>, LevelError> {
    let blocking = Contents::SOLID | Contents::PLAYER_CLIP | Contents::BOT_CLIP;
    if row.int(2) != PATCH || !file.material(row.int(0))?.0.intersects(blocking) {
        return Ok(None);
    }
    let (width, height) = (row.int(row.words() - 2), row.int(row.words() - 1));
    if [width, height].iter().any(|size| size % 2 == 0 || !(3..=patch::MAX_GRID as i32).contains(size)) {
        return Err(LevelError::Corrupt(format!("a curve has {width} by {height} control points")));
    }
    let points: Vec<Vec3> = file.vertices.part(row.int(3), width * height)?.rows().map(|row| row.vector(0)).collect();
    Ok(Some((points, width as usize)))
}

fn add_patch(file: &BspFile, row: LumpRow, rounding: Rounding, builder: &mut LevelBuilder) -> Result<(), LevelError> {
    let Some((points, width)) = curve(file, row)? else { return Ok(()) };
    let (contents, surface) = file.material(row.int(0))?;
    for facet in facets::of_grid(&patch::Grid::flatten(&points, width)?, rounding.unit())? {
        let sides = facet.planes.into_iter().map(|plane| Side { plane, surface });
        builder.add_solid(Shape::Facet, sides, facet.bounds, contents)?;
    }
    Ok(())
}
