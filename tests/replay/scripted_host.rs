//! A host for tests: a floor, a recording session, and a snapshot that a test changes by hand.

use ringer::frame::*;
use ringer::level::{Contents, LevelBuilder, Spawn};
use ringer::math::{Bounds, Millis, Vec3};
use ringer::movement;
use ringer::replay::Replay;
use ringer::rules::Rules;
use ringer::session::{BotSettings, Handle, RecordingSettings, Session, Settings, SharedLevel};

pub const FRAME_MS: Millis = 50;
pub const START: Millis = 10_000;
pub const ROCKETS: u8 = 5;
pub const RAILGUN: u8 = 7;

pub fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 24.125)
}

pub struct ScriptedHost {
    pub session: Session,
    pub snapshot: Snapshot,
    pub drained: Vec<u8>,
}

impl ScriptedHost {
    pub fn new(players: u16) -> Self {
        Self::with(players, RecordingSettings::default())
    }

    pub fn with(players: u16, settings: RecordingSettings) -> Self {
        let mut builder = LevelBuilder::new();
        let floor = Bounds::new(Vec3::new(-600.0, -600.0, -64.0), Vec3::new(600.0, 600.0, 0.0));
        builder.add_box(floor, Contents::SOLID).unwrap();
        builder.begin_model().unwrap();
        builder.add_box(Bounds::new(Vec3::ZERO, Vec3::splat(32.0)), Contents::SOLID).unwrap();
        builder.end_model();
        builder.entities_mut().spawns.push(Spawn { position: at(0.0, 0.0), yaw: 0.0, team: 0 });
        let level = SharedLevel::new(builder.build().unwrap());
        let mut session = Session::new(&level, Rules::quake3(), Settings::default()).unwrap();
        session.start_recording(settings).unwrap();
        let player = |id| {
            let body = Body { flags: BodyFlags::GROUNDED, ..Body::at(at(100.0 * f32::from(id), 50.0 * f32::from(id))) };
            Player { id, body, health: 100, weapon: RAILGUN, weapons: 1 << RAILGUN, ammo: [9; _], ..Player::default() }
        };
        let snapshot = Snapshot { time: START, players: (0..players).map(player).collect(), ..Snapshot::default() };
        Self { session, snapshot, drained: Vec::new() }
    }

    pub fn add_bot(&mut self, player: PlayerId) -> Handle {
        self.session.add_bot(BotSettings { player, ..BotSettings::default() }).unwrap()
    }

    pub fn body(&mut self, player: usize) -> &mut Body {
        &mut self.snapshot.players[player].body
    }

    pub fn add_event(&mut self, kind: EventKind, player: PlayerId) {
        let position = self.body(player.into()).origin;
        self.snapshot.events.push(Event { kind, player: Some(player), position });
    }

    /// One frame. Bots move by their commands, which this gives, and missiles fly straight.
    pub fn step(&mut self) -> Vec<Command> {
        self.session.submit(&self.snapshot).unwrap();
        self.session.step();
        self.snapshot.events.clear();
        self.snapshot.time += FRAME_MS;
        for made in self.session.commands() {
            let body = &mut self.snapshot.players[usize::from(made.player)].body;
            movement::step(&self.session.scene(), &self.session.rules().movement, body, &made.command, FRAME_MS as i32);
        }
        self.snapshot.players.iter_mut().for_each(|player| player.moved_at = self.snapshot.time);
        self.snapshot.missiles.iter_mut().for_each(|missile| missile.position += missile.velocity * 0.05);
        self.session.commands().iter().map(|made| made.command).collect()
    }

    pub fn run(&mut self, span: Millis) -> Vec<Command> {
        (0..span / FRAME_MS).flat_map(|_| self.step()).collect()
    }

    pub fn drain(&mut self) {
        let recorder = self.session.recorder().unwrap();
        let mut bytes = [0; 1000];
        while let count @ 1.. = recorder.drain(&mut bytes) {
            self.drained.extend(&bytes[..count]);
        }
    }

    pub fn bytes(mut self) -> Vec<u8> {
        self.session.recorder().unwrap().stop();
        self.drain();
        self.drained
    }

    pub fn replay(self) -> Replay {
        Replay::from_bytes(self.bytes()).unwrap()
    }
}

pub fn frames(replay: &Replay) -> Vec<ringer::replay::Frame> {
    let mut decoder = replay.decoder();
    std::iter::from_fn(|| decoder.advance().cloned()).collect()
}
