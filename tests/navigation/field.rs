//! A soldier, in metres; ground of any size for it; and a host that moves bots over that.

use ringer::frame::{Body, BodyFlags, Player, PlayerId, Snapshot};
use ringer::jobs::Jobs;
use ringer::level::{Contents, Level, LevelBuilder, Spawn};
use ringer::math::{Bounds, Rng, UNITS_PER_METRE, Vec2, Vec3};
use ringer::movement;
use ringer::rules::{MovementRules, Rules};
use ringer::session::{BotSettings, Handle, Session};

pub const METRE: f32 = UNITS_PER_METRE;
pub const FRAME_MS: i64 = 50;
/// The height of a standing soldier's origin above level ground, in metres.
pub const WAIST: f32 = 0.9;
/// Between the samples of the terrain, in metres.
pub const SAMPLE: f32 = 2.0;

/// 0.8 m wide and 1.8 m tall, who runs at 5 m/s, steps 0.35 m and jumps at 6.5 m/s under a gravity of 20.
pub fn soldier() -> Rules {
    let mut rules = Rules::quake3();
    rules.movement = MovementRules {
        hull: Bounds::new(metres(-0.4, -0.4, -WAIST), metres(0.4, 0.4, WAIST)),
        crouch_top: 0.3 * METRE,
        eye_height: 0.75 * METRE,
        crouch_eye_height: 0.15 * METRE,
        run_speed: 5.0 * METRE,
        step_height: 0.35 * METRE,
        jump_speed: 6.5 * METRE,
        gravity: 20.0 * METRE,
        ..rules.movement
    };
    rules
}

pub fn metres(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z) * METRE
}

/// Rolling hills, in metres.
pub fn height(x: f32, y: f32) -> f32 {
    3.0 * libm::sinf(x / 20.0) * libm::cosf(y / 27.0)
}

/// A soldier's origin on the hills, a little above where it comes to rest.
pub fn on_hills(x: f32, y: f32) -> Vec3 {
    metres(x, y, height(x, y) + WAIST + 0.15)
}

pub fn add_spawn(builder: &mut LevelBuilder, position: Vec3) {
    builder.entities_mut().spawns.push(Spawn { position, yaw: 0.0, team: 0 });
}

pub fn add_box(builder: &mut LevelBuilder, min: [f32; 3], max: [f32; 3]) {
    builder.add_box(Bounds::new(Vec3::from(min) * METRE, Vec3::from(max) * METRE), Contents::SOLID).unwrap();
}

/// A square of the hills from `corner`, in metres.
pub fn add_hills(builder: &mut LevelBuilder, corner: Vec2, side: f32) {
    let count = (side / SAMPLE) as u32 + 1;
    let sample = |index: u32| corner + Vec2::new((index % count) as f32, (index / count) as f32) * SAMPLE;
    let heights: Vec<f32> = (0..count * count).map(sample).map(|at| height(at.x, at.y) * METRE).collect();
    builder
        .add_height_field(corner.extend(0.0) * METRE, Vec2::splat(SAMPLE * METRE), count, &heights, Contents::SOLID)
        .unwrap();
}

/// A house on the hills with a roof, a door at each end, and a crate outside to jump on.
pub fn add_house(builder: &mut LevelBuilder, corner: Vec2, rng: &mut Rng) {
    const WALL: f32 = 0.3;
    const DOOR: f32 = 1.6;
    let Vec2 { x, y } = corner;
    let far = corner + Vec2::new(rng.between(10.0, 16.0), rng.between(8.0, 12.0));
    let middle = corner.midpoint(far);
    let low = height(middle.x, middle.y) - 3.0;
    let top = low + 7.5;
    for side in [y, far.y - WALL] {
        add_box(builder, [x, side, low], [far.x, side + WALL, top]);
    }
    for end in [x, far.x - WALL] {
        let door = rng.between(y + 1.0, far.y - 1.0 - DOOR);
        add_box(builder, [end, y, low], [end + WALL, door, top]);
        add_box(builder, [end, door + DOOR, low], [end + WALL, far.y, top]);
    }
    add_box(builder, [x, y, top], [far.x, far.y, top + WALL]);
    add_box(builder, [middle.x, y - 4.0, low], [middle.x + 1.5, y - 2.5, height(middle.x, y - 3.0) + 0.8]);
}

/// A floor with a pillar 4 m wide every 16 m, and a spawn in its first corner.
pub fn pillared_yard(side: f32) -> Level {
    let mut builder = LevelBuilder::new();
    add_box(&mut builder, [0.0, 0.0, -1.0], [side, side, 0.0]);
    pillars(side)
        .for_each(|corner| add_box(&mut builder, [corner.x, corner.y, 0.0], [corner.x + 4.0, corner.y + 4.0, 6.0]));
    add_spawn(&mut builder, metres(2.0, 2.0, WAIST + 0.01));
    builder.build().unwrap()
}

/// Each one's least corner, in metres.
pub fn pillars(side: f32) -> impl Iterator<Item = Vec2> {
    let count = (side / 16.0) as u32;
    (0..count * count).map(move |index| Vec2::new((index % count) as f32, (index / count) as f32) * 16.0 + 6.0)
}

/// A crate 1 m wide somewhere in a yard, but not within 4 m of its first or last corner.
pub fn random_crate(side: f32, rng: &mut Rng) -> Bounds {
    loop {
        let corner = Vec2::new(rng.between(0.0, side - 1.0), rng.between(0.0, side - 1.0));
        if corner.max_element() > 4.0 && corner.min_element() < side - 5.0 {
            return Bounds::new(corner.extend(0.0) * METRE, (corner + 1.0).extend(1.0) * METRE);
        }
    }
}

/// Floors 16 m square and 3 m apart, each with a stair up to the next through a slot at its side.
pub fn tower(storeys: u32) -> Level {
    let mut builder = LevelBuilder::new();
    for storey in 0..storeys {
        let z = 3.0 * storey as f32;
        add_box(&mut builder, [0.0, 2.0, z - 0.3], [16.0, 16.0, z]);
        add_box(&mut builder, [0.0, 0.0, z - 0.3], [3.0, 2.0, z]);
        add_box(&mut builder, [9.0, 0.0, z - 0.3], [16.0, 2.0, z]);
        add_box(&mut builder, [7.0, 8.0, z], [9.0, 10.0, z + 2.7]);
        for step in (0..10).filter(|_| storey + 1 < storeys).map(|step| step as f32) {
            add_box(
                &mut builder,
                [3.0 + 0.6 * step, 0.0, z + 0.3 * step],
                [3.6 + 0.6 * step, 2.0, z + 0.3 * (step + 1.0)],
            );
        }
    }
    add_spawn(&mut builder, metres(12.0, 12.0, WAIST + 0.01));
    builder.build().unwrap()
}

/// Threads that are started for each batch.
pub struct Threads(pub usize);

impl Jobs for Threads {
    fn size(&self) -> usize {
        self.0
    }

    fn run(&self, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            (1..self.0).for_each(|worker| drop(scope.spawn(move || task(worker))));
            task(0);
        });
    }
}

/// Steps until the navigation has caught up, and says how many steps that took.
pub fn settle(session: &mut Session) -> usize {
    let steps = (0..1_000_000).take_while(|_| {
        let is_behind = session.navigation_status().waiting_tiles > 0;
        is_behind.then(|| session.step()).is_some()
    });
    let steps = steps.count();
    assert_eq!((session.navigation_status().waiting_tiles, session.take_build_failure()), (0, None));
    steps
}

/// A session whose bots are moved by their commands, and never hurt.
pub struct Host {
    pub session: Session,
    pub snapshot: Snapshot,
    pub bots: Vec<Handle>,
}

impl Host {
    pub fn new(session: Session) -> Self {
        Self { session, snapshot: Snapshot::default(), bots: Vec::new() }
    }

    pub fn add_bot(&mut self, origin: Vec3, destination: Vec3) {
        let id = self.bots.len() as PlayerId;
        let body = Body { flags: BodyFlags::GROUNDED, ..Body::at(origin) };
        let mut player = Player { id, body, health: 100, weapon: 2, weapons: 1 << 2, ..Player::default() };
        player.ammo[2] = 100;
        self.snapshot.players.push(player);
        let bot = self.session.add_bot(BotSettings { player: id, ..BotSettings::default() }).unwrap();
        self.session.send_bot(bot, Some(destination)).unwrap();
        self.bots.push(bot);
    }

    pub fn origin(&self, bot: usize) -> Vec3 {
        self.snapshot.players[bot].body.origin
    }

    /// The library's part of a frame.
    pub fn think(&mut self) {
        self.snapshot.time += FRAME_MS;
        self.session.submit(&self.snapshot).unwrap();
        self.session.step();
    }

    /// The game's part.
    pub fn act(&mut self) {
        let scene = self.session.scene();
        for made in self.session.commands() {
            let body = &mut self.snapshot.players[usize::from(made.player)].body;
            movement::step(&scene, &self.session.rules().movement, body, &made.command, FRAME_MS as i32);
        }
    }

    /// Plays until the first bot is within a metre of a place, and gives the seconds that took. `each` is called before
    /// each frame.
    pub fn play_until_at(&mut self, place: Vec3, most_seconds: f32, mut each: impl FnMut(&mut Self)) -> Option<f32> {
        let frames = (most_seconds * 1000.0) as i64 / FRAME_MS;
        let arrived = (0..frames).find(|_| {
            each(self);
            self.think();
            self.act();
            self.origin(0).distance(place) < METRE
        });
        arrived.map(|frames| (frames * FRAME_MS) as f32 / 1000.0)
    }
}
