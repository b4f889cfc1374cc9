//! The host has dangers and walls that the level does not show, and the bots must find them out.

use ringer::frame::*;
use ringer::level::LevelBuilder;
use ringer::math::{Bounds, Vec3};
use ringer::rules::Rules;
use ringer::session::{BotSettings, SharedLevel};

use crate::stage::*;

const WEST: Vec3 = Vec3::new(-500.0, 0.0, STAND);
const EAST: Vec3 = Vec3::new(500.0, 0.0, STAND);
const FRAMES_PER_TRIP: u32 = 600;
/// Player origins in the doorway that is on the straight way.
const DOORWAY: Bounds = Bounds::new(Vec3::new(184.0, -64.0, 0.0), Vec3::new(248.0, 64.0, 100.0));

/// A wall across the way, with a doorway in it and perhaps a way round its far end.
fn wall(builder: &mut LevelBuilder, north: i32) {
    solid(builder, [200, -800, 0], [232, -48, 400]);
    solid(builder, [200, 48, 0], [232, north, 400]);
}

fn two_ways() -> SharedLevel {
    platform(640, |builder| wall(builder, 500))
}

/// Bots of these teams, far apart and unarmed.
fn cast(level: &SharedLevel, teams: &[u32]) -> Stage {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(level, 1, rules);
    stage.free = true;
    for (index, team) in teams.iter().enumerate() {
        let id = stage.bot(bench(index), 1, BotSettings::default());
        stage.snapshot.players[id].team = *team;
        stage.session.send_bot(stage.bots[id], Some(bench(index))).unwrap();
    }
    stage
}

/// Where a bot stays between its trips.
fn bench(bot: usize) -> Vec3 {
    at(-580.0 + 300.0 * bot as f32, -580.0)
}

fn kill(stage: &mut Stage, bot: usize, killer: Option<PlayerId>, cause: Cause) {
    stage.snapshot.players[bot].life = Life::Dead;
    stage.sound(EventKind::Death { killer, cause }, bot);
}

/// Sends a bot from west to east, and gives whether it got there. `host` acts after each frame, given where the bot was.
fn trip(stage: &mut Stage, bot: usize, mut host: impl FnMut(&mut Stage, Vec3)) -> bool {
    let put = |stage: &mut Stage, from: Vec3, to: Vec3| {
        stage.snapshot.players[bot].life = Life::Absent;
        stage.step();
        stage.snapshot.players[bot].life = Life::Alive;
        *stage.body(bot) = Body { flags: BodyFlags::GROUNDED, ..Body::at(from) };
        stage.session.send_bot(stage.bots[bot], Some(to)).unwrap();
    };
    put(stage, WEST, EAST);
    let has_arrived = (0..FRAMES_PER_TRIP).any(|_| {
        let before = stage.body(bot).origin;
        let is_alive = stage.snapshot.players[bot].life == Life::Alive;
        stage.step();
        if is_alive {
            host(stage, before);
        }
        stage.snapshot.players[bot].life == Life::Alive && stage.body(bot).origin.distance(EAST) < 20.0
    });
    put(stage, bench(bot), bench(bot));
    stage.run(3000);
    has_arrived
}

fn hold_back(body: &mut Body, before: Vec3) {
    body.origin = before.with_z(body.origin.z);
    body.velocity *= Vec3::Z;
}

fn past_trap(stage: &mut Stage, bot: usize, trap: Bounds) -> bool {
    trip(stage, bot, |stage, _| {
        if trap.contains(stage.body(bot).origin) {
            kill(stage, bot, None, Cause::Hazard);
        }
    })
}

#[test]
fn a_deadly_doorway_is_avoided_for_good_by_the_bot_and_its_team_but_not_by_enemies() {
    let mut stage = cast(&two_ways(), &[1, 1, 2]);
    assert!(!past_trap(&mut stage, 0, DOORWAY));
    assert!(past_trap(&mut stage, 0, DOORWAY) && past_trap(&mut stage, 1, DOORWAY));
    assert!(!past_trap(&mut stage, 2, DOORWAY));
    stage.snapshot.time += 3_600_000;
    assert!(past_trap(&mut stage, 0, DOORWAY));
}

#[test]
fn a_deadly_patch_of_open_ground_is_soon_skirted() {
    let mut stage = cast(&platform(640, |_| {}), &[1]);
    let patch = Bounds::new(Vec3::new(0.0, -70.0, 0.0), Vec3::new(120.0, 70.0, 100.0));
    let trips: Vec<bool> = (0..8).map(|_| past_trap(&mut stage, 0, patch)).collect();
    assert!(!trips[0] && trips[4..].iter().all(|arrived| *arrived), "{trips:?}");
}

#[test]
fn the_only_way_is_still_taken() {
    let mut stage = cast(&platform(640, |builder| wall(builder, 800)), &[1]);
    assert!((0..3).all(|_| !past_trap(&mut stage, 0, DOORWAY)));
    assert!(trip(&mut stage, 0, |_, _| {}));
}

#[test]
fn a_place_is_not_blamed_for_what_an_enemy_did() {
    for is_knocked_in in [false, true] {
        let mut stage = cast(&two_ways(), &[1, 2]);
        assert!(!trip(&mut stage, 0, |stage, _| {
            if DOORWAY.contains(stage.body(0).origin) && is_knocked_in {
                stage.sound(EventKind::Damage { attacker: Some(1), amount: 20 }, 0);
                kill(stage, 0, None, Cause::Hazard);
            } else if DOORWAY.contains(stage.body(0).origin) {
                kill(stage, 0, Some(1), Cause::Weapon(RAILGUN));
            }
        }));
        assert!(!past_trap(&mut stage, 0, DOORWAY), "it went round");
    }
}

#[test]
fn a_checkpoint_holds_what_had_been_learned() {
    let mut stage = cast(&two_ways(), &[1]);
    let innocent = (stage.session.checkpoint(), stage.snapshot.clone());
    assert!(!past_trap(&mut stage, 0, DOORWAY));
    let wise = (stage.session.checkpoint(), stage.snapshot.clone());
    for ((checkpoint, snapshot), gets_by) in [(innocent, false), (wise, true)] {
        stage.session.restore(&checkpoint).unwrap();
        stage.snapshot = snapshot;
        assert_eq!(past_trap(&mut stage, 0, DOORWAY), gets_by);
    }
}

#[test]
fn a_wall_that_the_level_lacks_is_reported_and_then_gone_round() {
    let mut stage = cast(&two_ways(), &[1]);
    let mut news = Vec::new();
    let mut bumps = [0; 2];
    for bumps in &mut bumps {
        assert!(trip(&mut stage, 0, |stage, before| {
            news.extend(stage.session.trouble_news().map(|(.., trouble)| trouble));
            if DOORWAY.contains(stage.body(0).origin) {
                *bumps += 1;
                hold_back(stage.body(0), before);
            }
        }));
    }
    assert!(bumps[0] > 0 && bumps[1] == 0, "{bumps:?}");
    let [Some(stuck), None] = news[..] else { panic!("{news:?}") };
    assert_eq!((stuck.kind, stuck.cause), (TroubleKind::Stuck, TroubleCause::Obstacle));
    assert!(stuck.place.distance(DOORWAY.center()) < 80.0, "{stuck:?}");
}

#[test]
fn a_doorway_is_not_blamed_for_a_player_who_stood_in_it() {
    let mut stage = cast(&two_ways(), &[1]);
    let guard = stage.puppet(at(216.0, 0.0), 1);
    stage.snapshot.players[guard].team = 1;
    let mut causes = Vec::new();
    trip(&mut stage, 0, |stage, before| {
        causes.extend(stage.explain().trouble.map(|trouble| trouble.cause));
        if DOORWAY.contains(stage.body(0).origin) {
            hold_back(stage.body(0), before);
        }
    });
    assert!(causes.contains(&TroubleCause::Player), "{causes:?}");
    stage.snapshot.players.pop();
    assert!(!past_trap(&mut stage, 0, DOORWAY), "it went round");
}

#[test]
fn a_corner_that_the_body_slips_off_is_given_more_room() {
    // The way bends round the end of a chasm, and this host's floor gives way short of the corner.
    let mut builder = LevelBuilder::new();
    solid(&mut builder, [-640, -640, -32], [-400, 480, 0]);
    solid(&mut builder, [-400, 300, -32], [400, 480, 0]);
    solid(&mut builder, [400, -640, -32], [640, 480, 0]);
    builder.entities_mut().spawns.push(ringer::level::Spawn { position: WEST, yaw: 0.0, team: 0 });
    let mut stage = cast(&SharedLevel::new(builder.build().unwrap()), &[1]);
    let mut slipping_trip = || {
        trip(&mut stage, 0, |stage, _| {
            let body = stage.body(0);
            if body.origin.z < -200.0 {
                kill(stage, 0, None, Cause::Fall);
            } else if (body.origin - at(-400.0, 300.0)).truncate().length() < 24.0 {
                *body = Body::at(Vec3::new(-340.0, 240.0, -60.0));
            }
        })
    };
    let trips: Vec<bool> = (0..5).map(|_| slipping_trip()).collect();
    assert_eq!(trips, [false, true, true, true, true]);
}
