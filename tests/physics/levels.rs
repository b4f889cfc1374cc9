//! Small levels, and a player to move through them.

use ringer::collision::World;
use ringer::frame::{Body, BodyFlags, Command};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::{Angles, Bounds, Rng, Vec3};
use ringer::movement::{self, StepReport};
use ringer::rules::MovementRules;

pub const RULES: MovementRules = MovementRules::OPENARENA;
/// The height of a standing player's origin above the floor.
pub const STAND: f32 = 24.125;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn block(min: [i32; 3], max: [i32; 3]) -> Bounds {
    Bounds::new(min.map(|part| part as f32).into(), max.map(|part| part as f32).into())
}

/// A wide floor whose top is at 0, and whatever `add` adds.
pub fn yard(add: impl FnOnce(&mut LevelBuilder)) -> World {
    let mut builder = LevelBuilder::new();
    solid(&mut builder, [-4096, -4096, -64], [4096, 4096, 0]);
    add(&mut builder);
    World::new(builder.build().unwrap())
}

pub fn solid(builder: &mut LevelBuilder, min: [i32; 3], max: [i32; 3]) {
    builder.add_box(block(min, max), Contents::SOLID).unwrap();
}

/// Rises along X from `x` on the floor, by `rise` over `run`.
pub fn ramp(builder: &mut LevelBuilder, x: f32, run: f32, rise: f32) {
    let points = [-256.0, 256.0].map(|y| [v(x, y, 0.0), v(x + run, y, 0.0), v(x + run, y, rise)]);
    builder.add_convex(points.as_flattened(), Contents::SOLID).unwrap();
}

/// Twelve steps of 16 by 32, rising along X from 0.
pub fn stairs(builder: &mut LevelBuilder) {
    (0..12).for_each(|step| solid(builder, [32 * step, -256, 0], [1024, 256, 16 * (step + 1)]));
}

pub fn point_within(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-reach, reach)))
}

/// Boxes, convex solids and, if wanted, loose triangles, overlapping at random around the origin.
pub fn rubble(rng: &mut Rng, triangles: bool) -> World {
    yard(|builder| {
        for index in 0..90 {
            let center = point_within(rng, 500.0) * v(1.0, 1.0, 0.3);
            let points = [(); 7].map(|()| center + point_within(rng, 110.0));
            let contents = [Contents::SOLID, Contents::SOLID, Contents::PLAYER_CLIP, Contents::WATER][rng.below(4)];
            match index % 3 {
                0 => builder.add_box(Bounds::around(points.map(Vec3::round)), contents),
                1 if triangles => builder.add_mesh(&points, &[[0, 1, 2], [2, 1, 3]], Contents::SOLID),
                _ => builder.add_convex(&points, contents),
            }
            .unwrap();
        }
    })
}

pub fn standing(x: f32, floor: f32) -> Body {
    Body { flags: BodyFlags::GROUNDED, ..Body::at(v(x, 0.0, floor + STAND)) }
}

pub fn keys(forward: i8, right: i8, up: i8) -> Command {
    Command { forward, right, up, ..Command::default() }
}

pub fn running(yaw: f32) -> Command {
    Command { view: Angles::new(0.0, yaw), ..keys(127, 0, 0) }
}

/// Holds a command for some frames of 50 ms, and gives the last one's report.
pub fn hold(world: &World, body: &mut Body, command: Command, frames: u32) -> StepReport {
    let mut report = StepReport::default();
    for _ in 0..frames {
        report = movement::step(&world.scene(), &RULES, body, &command, 50);
        movement::touch_triggers(world, &RULES, body);
    }
    report
}

#[track_caller]
pub fn assert_near(value: f32, wanted: f32, tolerance: f32) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not within {tolerance} of {wanted}");
}
