//! A level, bots, and puppets that a test moves by hand. Nobody is ever hurt unless the test says so.

use ringer::brain::Tuning;
use ringer::frame::*;
use ringer::level::{Contents, ItemSpot, LevelBuilder, Spawn};
use ringer::math::{Angles, Bounds, Millis, Vec3};
use ringer::movement;
use ringer::replay::Replay;
use ringer::rules::{Rules, WeaponId};
use ringer::session::{BotSettings, Handle, RecordingSettings, Session, Settings, SharedLevel, verify};

pub const GAUNTLET: WeaponId = 1;
pub const MACHINEGUN: WeaponId = 2;
pub const GRENADES: WeaponId = 4;
pub const ROCKETS: WeaponId = 5;
pub const LIGHTNING: WeaponId = 6;
pub const RAILGUN: WeaponId = 7;
/// The height of a standing player's origin above the floor.
pub const STAND: f32 = 24.125;

pub fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, STAND)
}

pub fn solid(builder: &mut LevelBuilder, min: [i32; 3], max: [i32; 3]) {
    let corner = |corner: [i32; 3]| Vec3::from(corner.map(|part| part as f32));
    builder.add_box(Bounds::new(corner(min), corner(max)), Contents::SOLID).unwrap();
}

pub fn item(builder: &mut LevelBuilder, class: &str, position: Vec3) {
    let spot =
        ItemSpot { class: class.into(), position, suspended: false, respawn_seconds: None, modes: Default::default() };
    builder.entities_mut().items.push(spot);
}

/// A floor over a void, so many units each way from the spawn at its middle, and whatever `add` adds.
pub fn platform(reach: i32, add: impl FnOnce(&mut LevelBuilder)) -> SharedLevel {
    let mut builder = LevelBuilder::new();
    solid(&mut builder, [-reach, -reach, -64], [reach, reach, 0]);
    builder.entities_mut().spawns.push(Spawn { position: at(0.0, 0.0), yaw: 0.0, team: 0 });
    add(&mut builder);
    SharedLevel::new(builder.build().unwrap())
}

pub fn yard() -> SharedLevel {
    static YARD: std::sync::LazyLock<SharedLevel> = std::sync::LazyLock::new(|| platform(1200, |_| {}));
    YARD.clone()
}

/// A wall across X at 300, from the far south up to Y = 0, which hides what is behind it from the spawn.
pub fn screened(add: impl FnOnce(&mut LevelBuilder)) -> SharedLevel {
    platform(1200, |builder| {
        solid(builder, [300, -900, 0], [332, 0, 300]);
        add(builder);
    })
}

/// The same wall with nothing else.
pub fn walled() -> SharedLevel {
    static WALLED: std::sync::LazyLock<SharedLevel> = std::sync::LazyLock::new(|| screened(|_| {}));
    WALLED.clone()
}

pub struct Stage {
    pub session: Session,
    pub snapshot: Snapshot,
    pub bots: Vec<Handle>,
    pub frame_ms: Millis,
    /// Whether the bots' keys move them. Their views always turn.
    pub free: bool,
}

impl Stage {
    pub fn new(level: &SharedLevel, seed: u64) -> Self {
        Self::with_rules(level, seed, Rules::quake3())
    }

    pub fn with_rules(level: &SharedLevel, seed: u64, rules: Rules) -> Self {
        let session = Session::new(level, rules, Settings { seed, ..Settings::default() }).unwrap();
        let mut snapshot = Snapshot { time: 10_000, ..Snapshot::default() };
        for (id, (spot, site)) in
            (0..).zip(level.world().level().entities().items.iter().zip(&session.overlay().navigation().items))
        {
            snapshot.items.push(Item {
                id,
                kind: session.rules().item_named(&spot.class).unwrap(),
                position: site.position,
            });
        }
        Self { session, snapshot, bots: Vec::new(), frame_ms: 50, free: false }
    }

    /// A player with the next id, facing along X with one weapon.
    pub fn puppet(&mut self, origin: Vec3, weapon: WeaponId) -> usize {
        let (id, body) = (self.snapshot.players.len(), Body { flags: BodyFlags::GROUNDED, ..Body::at(origin) });
        let mut player =
            Player { id: id as PlayerId, body, health: 100, weapon, weapons: 1 << weapon, ..Player::default() };
        player.ammo[usize::from(weapon)] = 100;
        self.snapshot.players.push(player);
        id
    }

    pub fn bot(&mut self, origin: Vec3, weapon: WeaponId, settings: BotSettings) -> usize {
        let id = self.puppet(origin, weapon);
        self.bots.push(self.session.add_bot(BotSettings { player: id as PlayerId, ..settings }).unwrap());
        id
    }

    /// A bot at the spawn that has been told to stay there, and so keeps facing along X.
    pub fn sentry(level: &SharedLevel, seed: u64, weapon: WeaponId, skill: f32) -> Self {
        let mut stage = Self::new(level, seed);
        stage.post(at(0.0, 0.0), weapon, skill);
        stage
    }

    /// A recorded stage with one bot of skill 5 at the spawn, whose keys move it.
    pub fn controlled(level: &SharedLevel, weapon: WeaponId, control: BotControl) -> Self {
        let mut stage = Self::new(level, 1);
        stage.record();
        stage.free = true;
        stage.bot(at(0.0, 0.0), weapon, BotSettings { skill: 5.0, ..BotSettings::default() });
        stage.session.set_control(stage.bots[0], control).unwrap();
        stage
    }

    /// Gives every bot the default tuning with these changes.
    pub fn tune(&mut self, values: &[(&str, f32)]) {
        for bot in &self.bots {
            self.session.set_tuning(*bot, tuned(values).into()).unwrap();
        }
    }

    /// Of the first bot.
    pub fn origin(&self) -> Vec3 {
        self.snapshot.players[0].body.origin
    }

    /// Plays until something holds, and says whether that was within `patience`.
    pub fn until(&mut self, patience: Millis, mut holds: impl FnMut(&Self) -> bool) -> bool {
        (0..patience / self.frame_ms).any(|_| {
            self.step();
            holds(self)
        })
    }

    /// The first bot feels a hit, which does it no harm.
    pub fn hit_by(&mut self, attacker: usize) {
        self.sound(EventKind::Damage { attacker: Some(attacker as PlayerId), amount: 5 }, 0);
    }

    pub fn post(&mut self, origin: Vec3, weapon: WeaponId, skill: f32) -> usize {
        let id = self.bot(origin, weapon, BotSettings { skill, ..BotSettings::default() });
        self.session.send_bot(self.bots[self.bots.len() - 1], Some(origin)).unwrap();
        id
    }

    pub fn body(&mut self, player: usize) -> &mut Body {
        &mut self.snapshot.players[player].body
    }

    pub fn sound(&mut self, kind: EventKind, player: usize) {
        let position = self.body(player).origin;
        self.snapshot.events.push(Event { kind, player: Some(player as PlayerId), position });
    }

    /// One frame, and the first bot's command in it. Puppets glide at their velocities.
    pub fn step(&mut self) -> Command {
        self.session.submit(&self.snapshot).unwrap();
        self.session.step();
        self.snapshot.events.clear();
        self.snapshot.time += self.frame_ms;
        let (commands, dt) = (self.session.commands(), self.frame_ms as f32 * 0.001);
        for player in &mut self.snapshot.players {
            player.moved_at = self.snapshot.time;
            match commands.iter().find(|made| made.player == player.id).map(|made| made.command) {
                Some(command) if self.free => {
                    let rules = &self.session.rules().movement;
                    movement::step(&self.session.scene(), rules, &mut player.body, &command, self.frame_ms as i32);
                }
                Some(command) => player.body.view = command.view,
                None => player.body.origin += player.body.velocity * dt,
            }
        }
        self.snapshot.missiles.iter_mut().for_each(|missile| missile.position += missile.velocity * dt);
        commands[0].command
    }

    pub fn run(&mut self, span: Millis) -> Vec<Command> {
        let until = self.snapshot.time + span;
        std::iter::from_fn(|| (self.snapshot.time < until).then(|| self.step())).collect()
    }

    /// How long the first bot takes to fire, and its view then.
    pub fn first_shot(&mut self, patience: Millis) -> Option<(Millis, Angles)> {
        let began = self.snapshot.time;
        while self.snapshot.time - began < patience {
            let command = self.step();
            if fires(&command) {
                return Some((self.snapshot.time - began, command.view));
            }
        }
        None
    }

    /// It must come before any bot.
    pub fn record(&mut self) {
        self.session.start_recording(RecordingSettings { exact_log: true, ..RecordingSettings::default() }).unwrap();
    }

    /// Ends the recording, and checks that its exact log gives the same commands again.
    pub fn verified_replay(&mut self) -> Replay {
        let recorder = self.session.recorder().unwrap();
        recorder.stop();
        let mut bytes = vec![0; recorder.waiting()];
        recorder.drain(&mut bytes);
        let replay = Replay::from_bytes(bytes).unwrap();
        let verdict = verify(&replay, |_| {}).unwrap();
        assert!(verdict.is_identical() && verdict.frames > 0, "{verdict:?}");
        replay
    }

    pub fn eye(&self, player: usize) -> Vec3 {
        movement::eye(&self.session.rules().movement, &self.snapshot.players[player].body)
    }

    /// Whether a ray along `view` from one player meets another, at `origin`.
    pub fn would_hit(&self, shooter: usize, view: Angles, origin: Vec3) -> bool {
        let eye = self.eye(shooter);
        self.session.rules().movement.hull.moved(origin).entered_at(eye, eye + view.forward() * 4000.0).is_some()
    }

    pub fn explain(&self) -> Explanation {
        self.session.explain(self.bots[0]).unwrap()
    }

    pub fn belief(&self, player: usize) -> Option<Belief> {
        self.session.beliefs(self.bots[0]).unwrap().find(|belief| usize::from(belief.player) == player)
    }

    pub fn lines(&self, kind: LineKind) -> Vec<DebugLine> {
        self.session.debug_lines(self.bots[0]).unwrap().filter(|line| line.kind == kind).collect()
    }
}

pub fn tuned(values: &[(&str, f32)]) -> Tuning {
    let mut tuning = Tuning::default();
    values.iter().for_each(|(key, value)| tuning.set(key, *value).unwrap());
    tuning
}

pub fn fires(command: &Command) -> bool {
    command.buttons.contains(Buttons::ATTACK)
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count as f32
}
