//! Recorded sweeps: two points, and how far the game got from one to the other.

use std::hint::black_box;

use anyhow::Result;
use ringer::collision::{Hit, Scene, Sweep, World};
use ringer::level::Contents;
use ringer::math::Bounds;
use ringer::rules::MovementRules;

use super::table::CsvTable;
use super::{Comparison, Disagreement, POSITION_TOLERANCE, nanoseconds_each, show};

pub const COLUMNS: &[&str] = &["kind", "x", "y", "z", "x1", "y1", "z1", "fraction", "start_solid"];
const KINDS: [&str; 2] = ["sight", "player"];

pub fn check(world: &World, rules: &MovementRules, table: &CsvTable) -> Result<Comparison> {
    let shapes = [(Bounds::POINT, Contents::SOLID), (rules.hull, Contents::SOLID | Contents::PLAYER_CLIP)];
    let mut comparison = Comparison::default();
    let mut by_kind = [Vec::new(), Vec::new()];
    for row in table.rows() {
        let kind = row.choice("kind", &KINDS)?;
        let from = row.vector(["x", "y", "z"])?;
        let to = row.vector(["x1", "y1", "z1"])?;
        let (hull, mask) = shapes[kind];
        by_kind[kind].push(Sweep { from, to, hull, mask });
        let hit = world.scene().sweep(from, to, hull, mask);
        let fraction = row.fraction("fraction")?;
        let start_solid = row.boolean("start_solid")?;
        let size = (hit.fraction - fraction).abs() * from.distance(to) / POSITION_TOLERANCE;
        comparison.rows += 1;
        if size > 1.0 || hit.start_solid != start_solid {
            let stop = |fraction: f32, start_solid| {
                let note = if start_solid { ", having started inside a solid" } else { "" };
                format!("{} stops at {}{note}", KINDS[kind], show(from + (to - from) * fraction))
            };
            let recorded = stop(fraction, start_solid);
            let computed = stop(hit.fraction, hit.start_solid);
            comparison.disagreements.push(Disagreement { line: row.line(), size, recorded, computed });
        }
    }
    comparison.timings = KINDS.into_iter().zip(by_kind.map(|sweeps| time(&world.scene(), &sweeps))).collect();
    Ok(comparison)
}

/// Nanoseconds for one full sweep, the end point and the normal included.
fn time(scene: &Scene, sweeps: &[Sweep]) -> Option<f64> {
    let mut hits = vec![Hit::clear(sweeps.first()?.to); sweeps.len()];
    Some(nanoseconds_each(sweeps.len(), || scene.sweep_batch(black_box(sweeps), black_box(&mut hits))))
}
