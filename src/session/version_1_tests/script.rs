//! The calls that `ffi-tests/version-1/calls.replay` was recorded from, by release 1.0's library. They may never change.

use crate::frame::*;
use crate::level::*;
use crate::math::{Angles, Bounds, Vec3};
use crate::nav::{Abilities, CustomLink, PathRequest};
use crate::rules::{Powers, Rules};
use crate::session::*;

fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 24.125)
}

fn block(x: f32, y: f32) -> Bounds {
    Bounds::new(Vec3::new(x, y, 0.0), Vec3::new(x + 20.0, y + 30.0, 80.0))
}

fn level() -> SharedLevel {
    let mut builder = LevelBuilder::new();
    let floor = Bounds::new(Vec3::new(-256.0, -256.0, -16.0), Vec3::new(256.0, 256.0, 0.0));
    for bounds in [floor, block(0.0, 150.0), block(-60.0, 150.0)] {
        builder.add_box(bounds, Contents::SOLID).unwrap();
    }
    let model = builder.begin_model().unwrap();
    builder.add_box(block(200.0, 200.0), Contents::SOLID).unwrap();
    let bounds = builder.end_model();
    let entities = builder.entities_mut();
    entities.spawns.push(Spawn { position: at(-100.0, 0.0), yaw: 45.0, team: 1 });
    entities.items.push(ItemSpot {
        class: "item_armor_body".into(),
        position: at(0.0, -100.0),
        suspended: false,
        respawn_seconds: Some(7.0),
        modes: Modes::default(),
    });
    entities.movers.push(Mover {
        model,
        rest: Vec3::ZERO,
        bounds,
        motion: Motion::Slide { travel: Vec3::Z * 70.0, speed: 90.0, wait_seconds: 2.0 },
        activation: Activation::Approach,
        crushes: true,
        modes: Modes::default(),
    });
    SharedLevel::new(builder.build().unwrap())
}

pub fn session() -> Session {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    rules.movement.run_speed = 290.0;
    rules.weapons[7].as_mut().unwrap().damage = 85.0;
    let settings = Settings { seed: 77, max_players: 5, max_paths: 6, path_budget: 7000, rebuild_budget: 8000 };
    Session::new(&level(), rules, settings).unwrap()
}

/// No two of its fields are alike.
fn player(id: PlayerId, time: i64) -> Player {
    let number = i32::from(id);
    let body = Body {
        origin: at(80.0 * f32::from(id) - 120.0, time as f32 / 50.0),
        velocity: Vec3::new(1.5, 20.0, -0.25),
        view: Angles::new(-3.0, 100.0 * f32::from(id)),
        flags: BodyFlags::GROUNDED | BodyFlags::LANDED,
        timer_ms: 11 + number,
    };
    Player {
        id,
        team: 1 + u32::from(id % 2),
        life: if id == 3 { Life::Dead } else { Life::Alive },
        body,
        moved_at: time - 8,
        teleports: 21 + u32::from(id),
        health: 91 + number,
        armor: 31 + number,
        score: -41 - number,
        weapon: 7,
        weapon_wait_ms: 51 + number,
        weapons: 0b1010_0110,
        ammo: std::array::from_fn(|weapon| 200 * weapon as i32 - 1),
        powers: Powers::DAMAGE,
        holdable: Some(4),
        ..Player::default()
    }
}

fn snapshot(time: i64) -> Snapshot {
    let place = at(5.0, 6.0);
    let kinds = [
        EventKind::Footstep,
        EventKind::Jump,
        EventKind::Land,
        EventKind::Pad,
        EventKind::Teleport,
        EventKind::Fire { weapon: 5 },
        EventKind::Explosion { weapon: 4 },
        EventKind::Pickup { item: 2 },
        EventKind::ItemRespawn { item: 3 },
        EventKind::Pain { health: 50 },
        EventKind::Damage { attacker: Some(0), amount: 12 },
        EventKind::Death { killer: Some(2), cause: Cause::Weapon(7) },
        EventKind::Death { killer: None, cause: Cause::Suicide },
        EventKind::Score,
    ];
    let objective = Objective {
        id: 12,
        kind: ObjectiveKind::Destroy,
        team: 2,
        classes: 1,
        value: 2.5,
        position: place,
        radius: 33.0,
        destination: at(-7.0, 8.0),
        carrier: Some(1),
        secret: true,
        recovers: false,
        letter: b'B',
    };
    Snapshot {
        time,
        players: (0..4).map(|id| player(id, time)).collect(),
        missiles: vec![Missile { id: 9, owner: Some(1), weapon: 5, position: place, velocity: Vec3::X * 900.0 }],
        items: vec![Item { id: 10, kind: 1, position: at(0.0, -100.0) }],
        movers: vec![MoverState { model: 1, origin: Vec3::Z * 3.0, angles: Vec3::Y * 4.0, velocity: Vec3::Z * 90.0 }],
        events: kinds.map(|kind| Event { kind, player: Some(3), position: place }).into(),
        objectives: vec![objective],
        team_scores: [13, -14],
        ..Snapshot::default()
    }
}

fn play(session: &mut Session, frames: std::ops::Range<i64>) {
    for frame in frames {
        session.submit(&snapshot(1000 + 50 * frame)).unwrap();
        session.step();
    }
}

/// Makes each kind of call that release 1.0 logged, and gives the replay.
pub fn record(mut session: Session) -> Vec<u8> {
    session.start_recording(RecordingSettings { exact_log: true, ..RecordingSettings::default() }).unwrap();
    let personality = Personality { aggression: 0.5, reaction: -0.25, hand: 0.75, favourite_weapons: 1 << 7 };
    let settings = |player| BotSettings { player, skill: 4.5, personality, adaptive: true, chatty: false };
    let bots = [0, 1, 3].map(|player| session.add_bot(settings(player)).unwrap());
    session.set_name(0, "Zoë").unwrap();
    play(&mut session, 0..10);

    session.retune_bot(bots[0], BotSettings { skill: 2.0, chatty: true, ..settings(0) }).unwrap();
    session.send_bot(bots[1], Some(at(100.0, -100.0))).unwrap();
    let order = Order {
        kind: OrderKind::Patrol,
        place: Some(at(1.0, 2.0)),
        other_place: Some(at(-90.0, -80.0)),
        player: Some(2),
        item: Some(3),
        duration_ms: Some(4000),
    };
    session.give_order(Audience::Best(1), order).unwrap();
    session.hear_chat(2, Reach::Player(0), "follow me").unwrap();
    let obstacle = session.add_obstacle(block(-200.0, -200.0)).unwrap();
    session.move_obstacle(obstacle, block(-190.0, -200.0)).unwrap();
    let section = session.add_section(block(200.0, -200.0)).unwrap();
    session.set_section_loaded(section, false).unwrap();
    let from = at(-150.0, 50.0);
    let to = at(150.0, 60.0);
    let link = session.add_link(CustomLink { from, to, seconds: 0.5, tag: 1 << 40 }).unwrap();
    session.destroy_solids(1..2).unwrap();
    session.destroy_within(block(-60.0, 150.0).grown(Vec3::ONE)).unwrap();
    let abilities = Abilities::JUMP | Abilities::CUSTOM;
    let path = session.find_path(PathRequest { from, to, radius: 3.0, abilities }).unwrap();
    play(&mut session, 10..20);

    let checkpoint = session.checkpoint();
    session.add_bot(settings(4)).unwrap();
    session.restore(&checkpoint).unwrap();
    session.repath(path, at(-140.0, 40.0)).unwrap();
    session.random_position(Some(from)).unwrap();
    session.release_path(path).unwrap();
    session.remove_link(link).unwrap();
    session.remove_obstacle(obstacle).unwrap();
    session.remove_section(section).unwrap();
    session.remove_bot(bots[2]).unwrap();
    let late = session.add_bot(settings(2)).unwrap();
    session.send_bot(late, None).unwrap();
    play(&mut session, 20..40);

    let recorder = session.recorder().unwrap();
    recorder.stop();
    let mut bytes = vec![0; recorder.waiting()];
    recorder.drain(&mut bytes);
    bytes
}
