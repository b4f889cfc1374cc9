//! Small levels. Each hangs over a void, so that its edges need no walls.

use ringer::level::{
    Activation, Contents, ItemSpot, Level, LevelBuilder, ModelId, Modes, Mover, MoverMotion, SolidRange, Spawn, Switch,
};
use ringer::math::{Bounds, Vec3};

/// The height of a standing player's origin above the floor.
pub const STAND: f32 = 24.125;
/// Higher than a rocket jump.
pub const TALL: i32 = 640;
/// On either side of the wall of [`two_doorways`], and at the ends of the other levels.
pub const WEST: Vec3 = at(-400, 0, 0);
pub const EAST: Vec3 = at(400, 0, 0);
/// They fill the openings of [`two_doorways`].
pub const NEAR_DOORWAY: Bounds = block([-16, -64, 0], [16, 64, 128]);
pub const FAR_DOORWAY: Bounds = block([-16, 320, 0], [16, 448, 128]);

/// The origin of a player who stands at this height.
pub const fn at(x: i32, y: i32, floor: i32) -> Vec3 {
    Vec3::new(x as f32, y as f32, floor as f32 + STAND)
}

pub const fn block([x, y, z]: [i32; 3], [far_x, far_y, top]: [i32; 3]) -> Bounds {
    Bounds::new(Vec3::new(x as f32, y as f32, z as f32), Vec3::new(far_x as f32, far_y as f32, top as f32))
}

pub fn solid(builder: &mut LevelBuilder, min: [i32; 3], max: [i32; 3]) -> SolidRange {
    builder.add_box(block(min, max), Contents::SOLID).unwrap()
}

/// A stretch of a walkway that is 256 wide.
pub fn walkway(builder: &mut LevelBuilder, from_x: i32, to_x: i32, top: i32) -> SolidRange {
    solid(builder, [from_x, -128, top.min(0) - 32], [to_x, 128, top])
}

pub fn spawn(builder: &mut LevelBuilder, position: Vec3) {
    builder.entities_mut().spawns.push(Spawn { position, yaw: 0.0, team: 0 });
}

pub fn item(builder: &mut LevelBuilder, class: &str, position: Vec3, suspended: bool) {
    let spot = ItemSpot { class: class.into(), position, suspended, respawn_seconds: None, modes: Modes::default() };
    builder.entities_mut().items.push(spot);
}

pub fn mover(builder: &mut LevelBuilder, bounds: Bounds, motion: MoverMotion, activation: Activation) -> ModelId {
    let model = builder.begin_model().unwrap();
    builder.add_box(bounds, Contents::SOLID).unwrap();
    let bounds = builder.end_model();
    let modes = Modes::default();
    let mover = Mover { model, rest: Vec3::ZERO, bounds, motion, activation, crushes: false, modes };
    builder.entities_mut().movers.push(mover);
    model
}

pub fn door(builder: &mut LevelBuilder, bounds: Bounds, activation: Activation) -> ModelId {
    mover(builder, bounds, MoverMotion::Slide { travel: Vec3::Z * 128.0, speed: 400.0, wait_seconds: 10.0 }, activation)
}

pub fn switch(builder: &mut LevelBuilder, bounds: Bounds, shot: bool, door: ModelId) {
    builder.entities_mut().switches.push(Switch { bounds, shot, button: None, starts: vec![door], delay_seconds: 0.0 });
}

/// Whatever `add` adds, with a spawn at [`WEST`].
pub fn level(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    let mut builder = LevelBuilder::new();
    spawn(&mut builder, WEST);
    add(&mut builder);
    builder.build().unwrap()
}

/// A floor that is 1,024 square, and whatever `add` adds.
pub fn yard(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    level(|builder| {
        solid(builder, [-512, -512, -32], [512, 512, 0]);
        add(builder);
    })
}

/// A wall across a yard, open at [`NEAR_DOORWAY`].
pub fn wall_with_doorway(builder: &mut LevelBuilder) {
    solid(builder, [-16, -640, 0], [16, -64, TALL]);
    solid(builder, [-16, 64, 0], [16, 640, TALL]);
    solid(builder, [-16, -64, 128], [16, 64, TALL]);
}

pub fn two_doorways() -> Level {
    yard(|builder| {
        for (from, to) in [(-640, -64), (64, 320), (448, 640)] {
            solid(builder, [-16, from, 0], [16, to, TALL]);
        }
    })
}

/// Steps lead straight up to a bridge, 128 high, and down again. The yard goes on beneath it.
pub fn footbridge() -> Level {
    yard(|builder| {
        solid(builder, [-128, -64, 112], [128, 64, 128]);
        for step in 1..8 {
            solid(builder, [96 + 32 * step, -64, 0], [128 + 32 * step, 64, 128 - 16 * step]);
            solid(builder, [-128 - 32 * step, -64, 0], [-96 - 32 * step, 64, 128 - 16 * step]);
        }
    })
}

/// A walkway that winds round this many walls, and where it ends.
pub fn slalom(walls: i32) -> (Level, Vec3) {
    let level = level(|builder| {
        walkway(builder, -512, 128 * walls + 128, 0);
        for wall in 0..walls {
            let shift = if wall % 2 == 0 { -352 } else { -32 };
            solid(builder, [128 * wall, shift, 0], [128 * wall + 16, shift + 384, TALL]);
        }
    });
    (level, at(128 * walls + 64, 0, 0))
}
