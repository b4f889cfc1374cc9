//! Validates a level's numbers and indices, so that later code need not.

use super::builder::within_limit;
use super::convex::has_area;
use super::{
    Contents, Entities, HeightGrid, Launch, Level, LevelError, MAX_COORDINATE, MAX_ENTITIES, MAX_MODELS, MAX_SIDES,
    MAX_SOLIDS, MeshGeometry, ModelId, Mover, MoverMotion, Switch, TeleporterExit, Volume,
};
use crate::math::{Bounds, Vec3};

type LevelCheck = Result<(), LevelError>;

fn require(holds: bool, what: &str, fault: &str) -> LevelCheck {
    if holds { Ok(()) } else { Err(LevelError::Invalid(format!("{what} {fault}"))) }
}

fn check_numbers(what: &str, numbers: &[f32]) -> LevelCheck {
    require(numbers.iter().all(|number| number.is_finite()), what, "has a number that is not finite")
}

pub(super) fn check_point(what: &str, point: Vec3) -> LevelCheck {
    check_numbers(what, &point.to_array())?;
    if point.abs().max_element() > MAX_COORDINATE {
        return Err(LevelError::Invalid(format!("{what} reaches {point}, beyond {MAX_COORDINATE} units")));
    }
    Ok(())
}

fn check_extent(what: &str, bounds: Bounds) -> LevelCheck {
    check_point(what, bounds.min)?;
    check_point(what, bounds.max)?;
    require(!bounds.is_empty(), what, "has a minimum above its maximum")
}

/// Also refuses a box without volume.
pub(super) fn check_bounds(what: &str, bounds: Bounds) -> LevelCheck {
    check_extent(what, bounds)?;
    require(bounds.size().min_element() > 0.0, what, "has no thickness")
}

fn check_each<T>(kind: &str, things: &[T], check: impl Fn(&str, &T) -> LevelCheck) -> LevelCheck {
    things.iter().enumerate().try_for_each(|(index, thing)| check(&format!("{kind} {index}"), thing))
}

/// As [`check_point`] for each, but quick for millions.
fn check_points(what: &str, mut points: impl Iterator<Item = Vec3>) -> LevelCheck {
    let stray = points.find(|point| !point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all());
    stray.map_or(Ok(()), |point| check_point(what, point))
}

pub(super) fn check_mesh_contents(contents: Contents) -> LevelCheck {
    require(!contents.is_empty(), "a solid", "needs some contents")?;
    require(!contents.intersects(Contents::LIQUID), "a mesh", "has no inside: add liquids as boxes or convex solids")
}

pub(super) fn check_indexed(vertices: &[Vec3], triangles: &[[u32; 3]]) -> LevelCheck {
    check_points("a mesh's vertex", vertices.iter().copied())?;
    let count = vertices.len();
    match triangles.as_flattened().iter().find(|index| **index as usize >= count) {
        Some(index) => Err(LevelError::Invalid(format!("a triangle names vertex {index}, but the mesh has {count}"))),
        None => Ok(()),
    }
}

pub(super) fn check_height_grid(grid: &HeightGrid) -> LevelCheck {
    let columns = grid.columns as usize;
    let samples = grid.heights.len();
    within_limit(samples, HeightGrid::MAX_SAMPLES, "samples in one height field")?;
    let what = format!("a height field of {samples} samples in {columns} columns");
    require(columns >= 2 && samples / columns >= 2, &what, "needs at least 2 columns and 2 rows")?;
    require(samples.is_multiple_of(columns), &what, "has a last row that is not whole")?;
    check_numbers("a height field's spacing", &grid.spacing.to_array())?;
    let least = HeightGrid::MIN_SPACING;
    let fault = format!("is {}, and must be at least {least} units each way", grid.spacing.abs());
    require(grid.spacing.abs().min_element() >= least, "a height field's spacing", &fault)?;
    check_point("a height field's origin", grid.origin)?;
    check_points("a height field's sample", grid.vertices())
}

/// Gives the bounds of all the meshes.
pub(super) fn check_meshes(level: &Level) -> Result<Bounds, LevelError> {
    let mut bounds = Bounds::EMPTY;
    let mut triangles = 0;
    // A compiled map's tree takes its solids' numbers for their places among the brushes, so they come first.
    let mut brushes = level.partition.solid_count as usize;
    for mesh in &level.meshes {
        check_mesh_contents(mesh.contents)?;
        match &mesh.geometry {
            MeshGeometry::Indexed(indexed) => {
                within_limit(indexed.triangles.len(), MAX_SOLIDS, "solids")?;
                check_indexed(&indexed.vertices, &indexed.triangles)?;
                let is_sound = !indexed.triangles.is_empty() && mesh.geometry.triangles().all(has_area);
                require(is_sound, "a mesh", "is empty, or has a triangle without area")?;
            }
            MeshGeometry::Heights(grid) => check_height_grid(grid)?,
        }
        let follows = (brushes..=level.solids.len()).contains(&(mesh.brushes_before as usize));
        brushes = mesh.brushes_before as usize;
        require(follows && mesh.first as usize == brushes + triangles, "a mesh", "is numbered out of turn")?;
        triangles += mesh.geometry.triangle_count() as usize;
        within_limit(level.solids.len() + triangles, MAX_SOLIDS, "solids")?;
        bounds = bounds.union(mesh.geometry.bounds());
    }
    Ok(bounds)
}

/// Checks, for a deserialised level, the invariants that the builder keeps by construction.
pub(super) fn check_solids(level: &Level) -> LevelCheck {
    within_limit(level.solids.len(), MAX_SOLIDS, "solids")?;
    within_limit(level.sides.len(), MAX_SIDES, "sides")?;
    within_limit(level.models.len(), MAX_MODELS, "models")?;
    let mut models = vec![Bounds::EMPTY; level.models.len().max(1)];
    models[0] = check_meshes(level)?;
    let mut sides = 0;
    // The bounds of a patch's facets are padded.
    let world = Bounds::POINT.grown(Vec3::splat(MAX_COORDINATE + 2.0));
    for solid in &level.solids {
        let follows = solid.sides.start == sides && (2..=u16::MAX.into()).contains(&solid.sides.len());
        let is_placed = world.contains(solid.bounds.min) && world.contains(solid.bounds.max);
        require(follows && is_placed && (solid.model as usize) < models.len(), "a solid", "is malformed")?;
        models[solid.model as usize] = models[solid.model as usize].union(solid.bounds);
        sides = solid.sides.end;
    }
    let is_whole = sides as usize == level.sides.len() && models == level.models;
    let is_valid = level.sides.iter().all(|side| side.plane.is_valid()) && level.partition.is_valid(level.solids.len());
    require(
        is_whole && is_valid && level.visibility.is_valid(),
        "the level",
        "has sides, models or a tree that do not fit its solids",
    )
}

pub(super) fn check_entities(entities: &Entities, models: usize) -> LevelCheck {
    within_limit(entities.count(), MAX_ENTITIES, "entities")?;
    let check_model = |what: &str, model: ModelId| {
        require((1..models).contains(&(model as usize)), what, "names a model that does not exist")
    };
    let check_volume = |what: &str, volume: &Volume| {
        check_model(what, volume.model)?;
        check_point(what, volume.origin)?;
        check_extent(what, volume.bounds)
    };
    let check_exit = |what: &str, exit: &TeleporterExit| {
        check_point(what, exit.position).and(check_numbers(what, &[exit.pitch, exit.yaw]))
    };
    let check_switch = |what: &str, switch: &Switch| {
        check_extent(what, switch.bounds)?;
        check_numbers(what, &[switch.delay_seconds])?;
        switch.starts.iter().chain(&switch.button).try_for_each(|model| check_model(what, *model))
    };
    check_each("spawn", &entities.spawns, |what, spawn| {
        check_point(what, spawn.position)?;
        check_numbers(what, &[spawn.yaw])
    })?;
    check_each("item", &entities.items, |what, item| {
        check_point(what, item.position)?;
        check_numbers(what, item.respawn_seconds.as_slice())
    })?;
    check_each("pad", &entities.pads, |what, pad| {
        check_volume(what, &pad.volume)?;
        match pad.launch {
            Launch::Velocity(velocity) => check_point(what, velocity),
            Launch::Arc { from, apex } => {
                check_point(what, from)?;
                check_point(what, apex)?;
                require(apex.z > from.z, what, "has an arc whose top is not above its start")
            }
        }
    })?;
    check_each("teleporter", &entities.teleporters, |what, teleporter| {
        check_volume(what, &teleporter.volume)?;
        require(!teleporter.exits.is_empty(), what, "has no exit")?;
        teleporter.exits.iter().try_for_each(|exit| check_exit(what, exit))
    })?;
    check_each("hazard", &entities.hazards, |what, hazard| {
        check_volume(what, &hazard.volume)?;
        check_numbers(what, &[hazard.damage_per_second])
    })?;
    check_each("mover", &entities.movers, |what, mover| check_model(what, mover.model).and(check_mover(what, mover)))?;
    check_each("switch", &entities.switches, check_switch)?;
    check_each("switch teleporter", &entities.switch_teleporters, |what, teleporter| {
        check_switch(what, &teleporter.switch).and(check_exit(what, &teleporter.exit))
    })
}

fn check_mover(what: &str, mover: &Mover) -> LevelCheck {
    let check_leg = |way: Vec3, pace: f32, wait_seconds: f32| {
        check_point(what, way)?;
        check_numbers(what, &[pace, wait_seconds])?;
        require(pace > 0.0, what, "needs a speed or period above zero")
    };
    check_point(what, mover.rest)?;
    check_extent(what, mover.bounds)?;
    match &mover.motion {
        MoverMotion::Fixed => Ok(()),
        MoverMotion::Slide { travel, speed, wait_seconds } => check_leg(*travel, *speed, *wait_seconds),
        MoverMotion::Bob { reach, period_seconds } => check_leg(*reach, *period_seconds, 0.0),
        MoverMotion::Turn { axis } => check_point(what, *axis),
        MoverMotion::Train { stops } => {
            require(!stops.is_empty(), what, "is a train without stops")?;
            stops.iter().try_for_each(|stop| check_leg(stop.position, stop.speed, stop.wait_seconds))
        }
    }
}
