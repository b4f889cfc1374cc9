//! A level of any size, made of like rooms so that its density stays the same.

use ringer::level::{Contents, ItemSpot, Level, LevelBuilder, Modes, Spawn};
use ringer::math::{Bounds, Rng, Vec3};

const ROOM: f32 = 448.0;
const HEIGHT: f32 = 256.0;
const WALL: f32 = 16.0;
const DOORWAY: f32 = 128.0;

/// A square of rooms. Each has a doorway to its neighbours, a pillar, a crate to jump on, a shelf above that, and an item.
pub fn level(side: u32) -> Level {
    let mut builder = LevelBuilder::new();
    let mut rng = Rng::new(1, 0);
    for (x, y) in (0..=side).flat_map(|x| (0..=side).map(move |y| (x, y))) {
        let corner = Vec3::new(x as f32, y as f32, 0.0) * ROOM;
        let mut roll = |low: f32, high: f32| low + rng.below((high - low) as usize) as f32;
        let mut add = |min: Vec3, size: Vec3| {
            builder.add_box(Bounds::new(corner + min, corner + min + size), Contents::SOLID).unwrap();
        };
        for (along, across, wanted, inner) in
            [(Vec3::X, Vec3::Y, x < side, (1..side).contains(&y)), (Vec3::Y, Vec3::X, y < side, (1..side).contains(&x))]
        {
            let gap = roll(64.0, ROOM - 64.0 - DOORWAY);
            let width = if inner { DOORWAY } else { 0.0 };
            let thickness = across * WALL + Vec3::Z * HEIGHT;
            if wanted {
                add(Vec3::ZERO, along * gap + thickness);
                add(along * (gap + width), along * (ROOM - gap - width) + thickness);
            }
        }
        if x == side || y == side {
            continue;
        }
        add(Vec3::NEG_Z * WALL, Vec3::new(ROOM, ROOM, WALL));
        add(Vec3::Z * HEIGHT, Vec3::new(ROOM, ROOM, WALL));
        add(Vec3::new(roll(80.0, 140.0), roll(80.0, 140.0), 0.0), Vec3::new(48.0, 48.0, HEIGHT));
        let shelf = Vec3::new(roll(260.0, 300.0), roll(220.0, 280.0), 0.0);
        add(shelf - Vec3::X * 64.0, Vec3::new(64.0, 64.0, 36.0));
        add(shelf, Vec3::new(80.0, 96.0, 72.0));

        let entities = builder.entities_mut();
        entities.items.push(ItemSpot {
            class: "item_health".into(),
            position: corner + shelf + Vec3::new(40.0, 48.0, 100.0),
            suspended: false,
            respawn_seconds: None,
            modes: Modes::default(),
        });
        if x % 3 == 0 && y % 3 == 0 {
            entities.spawns.push(Spawn { position: corner + Vec3::new(80.0, 360.0, 25.0), yaw: 0.0, team: 0 });
        }
    }
    builder.build().unwrap()
}
