//! Recorded steps: a state, a command, and the state that the game made of them.

use std::hint::black_box;

use anyhow::Result;
use ringer::collision::World;
use ringer::frame::{Body, BodyFlags, Buttons, Command};
use ringer::math::{Angles, Vec3, wrap_degrees};
use ringer::movement;
use ringer::rules::MovementRules;

use super::options::MovementOptions;
use super::table::{CsvRow, CsvTable};
use super::{Comparison, Disagreement, POSITION_TOLERANCE, nanoseconds_each, show};

/// In units a second: a game that rounds velocity may round the other way.
const VELOCITY_TOLERANCE: f32 = 1.0;

pub const COLUMNS: &[&str] = &[
    "msec", "pitch", "yaw", "forward", "right", "up", "x", "y", "z", "vx", "vy", "vz", "flags", "timer", "grounded",
    "x1", "y1", "z1", "vx1", "vy1", "vz1",
];

/// The bits of the `flags` column, which are those of Quake 3's player state.
const FLAGS: [(i32, BodyFlags); 6] = [
    (1, BodyFlags::CROUCHED),
    (2, BodyFlags::JUMP_HELD),
    (32, BodyFlags::LANDED),
    (64, BodyFlags::KNOCKED),
    (256, BodyFlags::WATER_JUMP),
    (512, BodyFlags::JUST_SPAWNED),
];

pub fn check(world: &World, rules: &MovementRules, options: &MovementOptions, table: &CsvTable) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    let mut steps = Vec::new();
    for row in table.rows() {
        let rules = MovementRules {
            gravity: options.gravity.or(row.optional("gravity")?).unwrap_or(rules.gravity),
            run_speed: options.speed.or(row.optional("speed")?).unwrap_or(rules.run_speed),
            ..*rules
        };
        let mut body = body(&row)?;
        let command = command(&row)?;
        let msec = row.integer("msec", 0..=i32::MAX)?;
        steps.push((rules, body, command, msec));
        movement::step(&world.scene(), &rules, &mut body, &command, msec);
        let origin = row.vector(["x1", "y1", "z1"])?;
        let velocity = row.vector(["vx1", "vy1", "vz1"])?;
        let size = ((origin - body.origin).abs().max_element() / POSITION_TOLERANCE)
            .max((velocity - body.velocity).abs().max_element() / VELOCITY_TOLERANCE);
        comparison.rows += 1;
        if size > 1.0 || !body.origin.is_finite() || !body.velocity.is_finite() {
            let state = |origin: Vec3, velocity: Vec3| format!("at {} moving {}", show(origin), show(velocity));
            let recorded = state(origin, velocity);
            let computed = state(body.origin, body.velocity);
            comparison.disagreements.push(Disagreement { line: row.line(), size, recorded, computed });
        }
    }
    let time = nanoseconds_each(steps.len(), || {
        for (rules, body, command, msec) in &steps {
            black_box(movement::step(&world.scene(), rules, &mut body.clone(), command, *msec));
        }
    });
    comparison.timings.push(("step", Some(time)));
    Ok(comparison)
}

fn body(row: &CsvRow) -> Result<Body> {
    let bits = row.integer("flags", 0..=i32::MAX)?;
    let mut flags: BodyFlags = FLAGS.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, flag)| *flag).collect();
    flags.set(BodyFlags::GROUNDED, row.boolean("grounded")?);
    flags.set(BodyFlags::FLYING, row.has("flying") && row.boolean("flying")?);
    Ok(Body {
        origin: row.vector(["x", "y", "z"])?,
        velocity: row.vector(["vx", "vy", "vz"])?,
        view: Angles::default(),
        flags,
        timer_ms: row.integer("timer", 0..=i32::MAX)?,
    })
}

fn command(row: &CsvRow) -> Result<Command> {
    let angle =
        |column| row.integer(column, -32768..=65535).map(|steps| wrap_degrees(steps as f32 * (360.0 / 65536.0)));
    let key = |column| row.integer(column, -128..=127).map(|key| key as i8);
    let mut buttons = Buttons::empty();
    buttons.set(Buttons::ATTACK, row.has("attack") && row.boolean("attack")?);
    let view = Angles::new(angle("pitch")?, angle("yaw")?);
    Ok(Command { view, forward: key("forward")?, right: key("right")?, up: key("up")?, buttons, weapon: 0 })
}
