//! A small team game whose world keeps changing. All of it but the session is plain data, which a test can save too.

use std::hash::Hasher;
use std::sync::{Arc, LazyLock};

use ringer::brain::Tuning;
use ringer::chat::Phrasebook;
use ringer::frame::*;
use ringer::jobs::SingleThread;
use ringer::level::{Contents, ItemSpot, LevelBuilder, Spawn};
use ringer::math::{Bounds, Millis, Vec3};
use ringer::movement;
use ringer::nav::{Abilities, AreaCosts, CustomLink, PathRequest};
use ringer::rules::{Relation, Rules};
use ringer::session::{BotSettings, ChatScope, Handle, Learning, Session, Settings, SharedLevel};

pub const FRAME_MS: Millis = 50;
/// The match is over after so many.
pub const FRAMES: u32 = 500;
/// Player 0 is a person, who stands still.
const PLAYERS: u16 = 7;
const MACHINEGUN: u8 = 2;
/// The number of a wall across the middle.
pub const WALL: u32 = 1;
pub const TUNED_KEY: &str = "dodging.shortest_ms";

pub fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 24.125)
}

pub fn block(min: [i32; 3], max: [i32; 3]) -> Bounds {
    Bounds::new(min.map(|it| it as f32).into(), max.map(|it| it as f32).into())
}

pub fn builder() -> LevelBuilder {
    let mut builder = LevelBuilder::new();
    let solids = [
        block([-700, -500, -64], [700, 500, 0]),
        block([-16, -300, 0], [16, 300, 200]),
        block([-400, 200, 0], [-300, 300, 40]),
        block([300, -300, 0], [400, -200, 200]),
    ];
    for bounds in solids {
        builder.add_box(bounds, Contents::SOLID).unwrap();
    }
    let entities = builder.entities_mut();
    entities.spawns.extend([-600.0, 600.0].map(|x| Spawn { position: at(x, 0.0), yaw: 0.0, team: 0 }));
    let (class, position) = ("item_armor_body".into(), at(0.0, 400.0));
    entities.items.push(ItemSpot { class, position, suspended: false, respawn_seconds: None, modes: <_>::default() });
    builder
}

/// Shared, so that its navigation is built once.
pub static LEVEL: LazyLock<SharedLevel> = LazyLock::new(bare_level);

pub fn bare_level() -> SharedLevel {
    SharedLevel::new(builder().build().unwrap())
}

pub fn rules() -> Rules {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    rules
}

/// The budgets are so small that paths and rebuilding take many frames.
pub fn settings(seed: u64) -> Settings {
    Settings { seed, max_players: 8, max_paths: 8, path_budget: 8, rebuild_budget: 1500 }
}

/// Its seed is not the game's.
pub fn empty_session() -> Session {
    Session::new(&LEVEL, rules(), settings(99)).unwrap()
}

/// A floor east of the level, with a ramp of triangles on it.
pub fn annex() -> SharedLevel {
    let mut builder = LevelBuilder::new();
    builder.add_box(block([700, -200, -64], [1000, 200, 0]), Contents::SOLID).unwrap();
    let corners = [[800.0, 100.0, 0.0], [900.0, 100.0, 30.0], [900.0, 190.0, 30.0]].map(Vec3::from);
    builder.add_mesh(&corners, &[[0, 1, 2]], Contents::SOLID).unwrap();
    SharedLevel::new(builder.build().unwrap())
}

pub fn request(from: Vec3, to: Vec3) -> PathRequest {
    PathRequest { from, to, radius: 0.0, abilities: Abilities::all() }
}

/// What the host itself would put in a save file.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct HostState {
    pub frame: u32,
    snapshot: Snapshot,
    pub handles: HostHandles,
    /// Of all that the session has given out so far.
    pub hash: u64,
    pub kills: u32,
    pub remarks: u32,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct HostHandles {
    /// Of players 1 and up.
    pub bots: Vec<Handle>,
    pub removed_bot: Handle,
    pub paths: Vec<Handle>,
    pub cart: Handle,
    pub barrel: Handle,
    pub mud: Handle,
    pub closed: Handle,
    pub annex: Handle,
    pub link: Handle,
}

impl HostState {
    pub fn at_spawns(frame: u32, handles: HostHandles) -> Self {
        let time = 10_000 + Millis::from(frame) * FRAME_MS;
        let snapshot = Snapshot { time, players: (0..PLAYERS).map(spawned).collect(), ..Snapshot::default() };
        Self { frame, snapshot, handles, ..Self::default() }
    }
}

pub struct Game {
    pub session: Session,
    pub host: HostState,
}

fn spawned(id: PlayerId) -> Player {
    let team = 1 + u32::from(id % 2);
    let origin = at(if team == 1 { -600.0 } else { 600.0 }, 100.0 * f32::from(id) - 300.0);
    let body = Body { flags: BodyFlags::GROUNDED, ..Body::at(origin) };
    Player {
        id,
        team,
        body,
        health: 100,
        weapon: MACHINEGUN,
        weapons: 1 << MACHINEGUN,
        ammo: [99; _],
        ..<_>::default()
    }
}

impl Game {
    pub fn new() -> Self {
        Self::in_session(Session::new(&LEVEL, rules(), settings(5)).unwrap())
    }

    /// Navigation is built while it plays.
    pub fn starting_early() -> Self {
        Self::in_session(Session::starting_early(&bare_level(), rules(), settings(5), Box::new(SingleThread)).unwrap())
    }

    pub fn in_session(mut session: Session) -> Self {
        let mut add =
            |player| session.add_bot(BotSettings { player, skill: 4.5, chatty: true, ..<_>::default() }).unwrap();
        // This leaves a gap among the bots' slots.
        let removed_bot = add(PLAYERS);
        let bots: Vec<Handle> = (1..PLAYERS).map(add).collect();
        session.remove_bot(removed_bot).unwrap();
        for (player, name) in (0..).zip(["Pat", "Ada", "Bo", "Cy", "Di", "Ed", "Flo"]) {
            session.set_name(player, name).unwrap();
        }
        let mut tuning = Tuning::default();
        tuning.set(TUNED_KEY, 123.0).unwrap();
        session.set_tuning(bots[2], Arc::new(tuning)).unwrap();
        session.set_learning(Learning { weapons: true, movement: true, calibration: true });
        Self { session, host: HostState::at_spawns(0, HostHandles { bots, removed_bot, ..HostHandles::default() }) }
    }

    pub fn played_to(mut self, frame: u32) -> Self {
        (self.host.frame..frame).for_each(|_| self.step());
        self
    }

    pub fn step(&mut self) {
        self.change_things();
        self.session.submit(&self.host.snapshot).unwrap();
        self.session.step();
        self.hash_output();
        self.run_commands();
        self.host.frame += 1;
    }

    fn change_things(&mut self) {
        let Self { session, host } = self;
        let cart = |frame: u32| block([-200, -400, 0], [-140, -340, 60]).moved(Vec3::Y * 8.0 * (frame - 40) as f32);
        let outline = |x: f32| [[x, 0.0, 0.0], [x + 80.0, 10.0, 0.0], [x + 30.0, 90.0, 70.0]].map(Vec3::from);
        let mut dear_mud = AreaCosts::EQUAL;
        dear_mud.0[3] = 6.0;
        match host.frame {
            20 => session.hear_chat(0, ChatScope::Team, "Bo follow me").unwrap(),
            40 => host.handles.cart = session.add_obstacle(cart(40)).unwrap(),
            frame @ 41..90 => session.move_obstacle(host.handles.cart, cart(frame)).unwrap(),
            100 => host.handles.barrel = session.add_shaped_obstacle(&outline(150.0)).unwrap(),
            101 => session.set_obstacle_opaque(host.handles.barrel, true).unwrap(),
            110 => host.handles.mud = session.add_area(&outline(-300.0), 3).unwrap(),
            115 => session.set_area_costs(host.handles.bots[0], dear_mud).unwrap(),
            120 => session.set_relation(3, Some(1), Relation::Neutral).unwrap(),
            130 => session.destroy_solids(WALL..WALL + 1).unwrap(),
            150 => session.reshape_obstacle(host.handles.barrel, &outline(200.0)).unwrap(),
            170 => host.handles.closed = session.add_section(block([500, 300, -64], [700, 500, 200])).unwrap(),
            171 => session.set_section_loaded(host.handles.closed, false).unwrap(),
            190 => host.handles.annex = session.load_section(Some(&annex()), None).unwrap(),
            230 => {
                let link = CustomLink { from: at(-650.0, 450.0), to: at(-650.0, -450.0), seconds: 0.1, tag: 7 };
                host.handles.link = session.add_link(link).unwrap();
            }
            240 => session.send_bot(host.handles.bots[4], Some(at(900.0, -100.0))).unwrap(),
            245 => session.direct(host.handles.bots[2], &crate::directions::directions()).unwrap(),
            250 => session.set_phrasebook(Phrasebook::built_in("de").unwrap().in_ascii().into()),
            260 => session.hear_chat(0, ChatScope::Team, "Di folge mir").unwrap(),
            270 => {
                let camp = Order { kind: OrderKind::Camp, place: Some(at(500.0, -400.0)), ..Order::default() };
                session.give_order(Audience::Player(1), camp).unwrap();
            }
            350 => session.remove_obstacle(host.handles.cart).unwrap(),
            400 => session.remove_bot(host.handles.bots[5]).unwrap(),
            420 => host.handles.bots[5] = session.add_bot(BotSettings { player: 6, ..<_>::default() }).unwrap(),
            450 => session.remove_section(host.handles.annex).unwrap(),
            _ => {}
        }
        if host.frame % 7 == 0 {
            if host.handles.paths.len() == 5 {
                session.release_path(host.handles.paths.remove(host.frame as usize % 5)).unwrap();
            }
            let to = session.random_position(None).unwrap().unwrap_or(at(600.0, 0.0));
            host.handles.paths.push(session.find_priced_path(request(at(-650.0, 0.0), to), dear_mud).unwrap());
        }
    }

    fn hash_output(&mut self) {
        let Self { session, host } = self;
        let commands: Vec<_> = session.commands().iter().map(|made| (made.player, made.command)).collect();
        let paths: Vec<_> = host.handles.paths.iter().map(|path| session.path(*path).unwrap()).collect();
        let paths: Vec<_> = paths.iter().map(|path| (path.state, path.waypoints())).collect();
        let learned = (session.learned_weapon(MACHINEGUN), session.navigation_status().waiting_tiles);
        let mut hasher = std::hash::DefaultHasher::new();
        hasher.write(&postcard::to_allocvec(&(host.hash, commands, paths, session.remarks(), learned)).unwrap());
        host.hash = hasher.finish();
        host.remarks += session.remarks().len() as u32;
    }

    fn run_commands(&mut self) {
        let Self { session, host } = self;
        let Snapshot { time, players, events, .. } = &mut host.snapshot;
        let rules = &session.rules().movement;
        events.clear();
        *time += FRAME_MS;
        for made in session.commands() {
            let id = made.player;
            let shooter = &mut players[usize::from(id)];
            movement::step(&session.scene(), rules, &mut shooter.body, &made.command, FRAME_MS as i32);
            shooter.moved_at = *time;
            if shooter.body.origin.z < -200.0 {
                *shooter = Player { teleports: shooter.teleports + 1, ..spawned(id) };
            }
            if !made.command.buttons.contains(Buttons::ATTACK) {
                continue;
            }
            let (eye, team) = (movement::eye(rules, &shooter.body), shooter.team);
            events.push(Event { kind: EventKind::Fire { weapon: MACHINEGUN }, player: Some(id), position: eye });
            let far = eye + made.command.view.forward() * 4000.0;
            let is_hit = |it: &&mut Player| {
                let origin = it.body.origin;
                it.team != team
                    && rules.hull.moved(origin).entered_at(eye, far).is_some()
                    && session.scene().sees(eye, origin)
            };
            let Some(victim) = players.iter_mut().find(is_hit) else { continue };
            let (player, position) = (Some(victim.id), victim.body.origin);
            events.push(Event { kind: EventKind::Damage { attacker: Some(id), amount: 9 }, player, position });
            victim.health -= 9;
            if victim.health <= 0 {
                let kind = EventKind::Death { killer: Some(id), cause: Cause::Weapon(MACHINEGUN) };
                events.push(Event { kind, player, position });
                *victim = Player { teleports: victim.teleports + 1, ..spawned(victim.id) };
                host.kills += 1;
            }
        }
    }
}
