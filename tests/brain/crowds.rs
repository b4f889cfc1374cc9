//! Team-mates in each other's way, as Quake's boxes that collide.

use ringer::collision::{Blocker, Scene};
use ringer::frame::{Activity, TroubleCause, TroubleKind};
use ringer::math::{Millis, Rng, Vec3};
use ringer::movement;
use ringer::rules::Rules;
use ringer::session::{BotSettings, SharedLevel};

use crate::stage::*;

const WIDTH: f32 = 30.0;
/// As much wider than a player as a door of 1.4 m is than a body of 0.8 m.
const DOOR: i32 = 52;

/// Two walled rooms, 400 units square, and a way between them along X.
fn rooms(width: i32, length: i32) -> SharedLevel {
    let half = length / 2;
    platform(half + 432, |builder| {
        for side in [-1, 1] {
            let span = |near: i32, far: i32| ((side * near).min(side * far), (side * near).max(side * far));
            let (low, high) = span(width / 2, 200);
            solid(builder, [-half, low, 0], [half, high, 200]);
            let (low, high) = span(200, half + 432);
            solid(builder, [-half - 432, low, 0], [half + 432, high, 200]);
            let (low, high) = span(half + 400, half + 432);
            solid(builder, [low, -200, 0], [high, 200, 200]);
        }
    })
}

/// A team, with a bot going from the first place of each pair to the second.
fn team(level: &SharedLevel, seed: u64, trips: &[(Vec3, Vec3)]) -> Stage {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(level, seed, rules);
    for (from, to) in trips {
        let id = stage.bot(*from, MACHINEGUN, BotSettings { skill: 4.0, ..BotSettings::default() });
        stage.snapshot.players[id].team = 1;
        stage.session.send_bot(stage.bots[id], Some(*to)).unwrap();
    }
    stage
}

fn play_frame(stage: &mut Stage) {
    stage.session.submit(&stage.snapshot).unwrap();
    stage.session.step();
    stage.snapshot.time += stage.frame_ms;
    let rules = &stage.session.rules().movement;
    for made in stage.session.commands() {
        let others = stage.snapshot.players.iter().filter(|other| other.id != made.player);
        let bodies: Vec<Blocker> =
            others.map(|other| Blocker { id: other.id.into(), bounds: rules.hull.moved(other.body.origin) }).collect();
        let scene = Scene { bodies: &bodies, ..stage.session.scene() };
        let player = &mut stage.snapshot.players[usize::from(made.player)];
        movement::step(&scene, rules, &mut player.body, &made.command, stage.frame_ms as i32);
        player.moved_at = stage.snapshot.time;
    }
}

/// The time until all are within a body's width of their goals at once.
fn time_to_arrive(stage: &mut Stage, trips: &[(Vec3, Vec3)], patience: Millis) -> Option<Millis> {
    (stage.frame_ms..=patience).step_by(stage.frame_ms as usize).find(|_| {
        play_frame(stage);
        stage.snapshot.players.iter().zip(trips).all(|(player, (_, goal))| player.body.origin.distance(*goal) < WIDTH)
    })
}

/// Half start in each room, and each goes to where one in the other room began.
fn swaps(count: usize, length: i32, seed: u64) -> Vec<(Vec3, Vec3)> {
    let mut rng = Rng::new(seed, 0);
    let mut places: Vec<Vec3> = Vec::new();
    while places.len() < count {
        let side = if places.len().is_multiple_of(2) { 1.0 } else { -1.0 };
        let place = at(side * (0.5 * length as f32 + rng.between(75.0, 325.0)), rng.between(-140.0, 140.0));
        places.extend(places.iter().all(|other| other.distance(place) > 1.7 * WIDTH).then_some(place));
    }
    (0..count).map(|index| (places[index], places[index ^ 1])).collect()
}

fn assert_all_swap(count: usize, (width, length): (i32, i32), patience: Millis) {
    let level = rooms(width, length);
    let times: Vec<_> = (1..=20)
        .map(|seed| {
            let trips = swaps(count, length, seed);
            time_to_arrive(&mut team(&level, seed, &trips), &trips, patience)
        })
        .collect();
    assert!(times.iter().all(Option::is_some), "{times:?}");
}

#[test]
fn twelve_swap_sides_through_a_door_for_one() {
    assert_all_swap(12, (DOOR, 12), 20_000);
}

#[test]
fn eight_swap_sides_through_a_door_for_one() {
    assert_all_swap(8, (DOOR, 12), 20_000);
}

#[test]
fn a_bot_in_a_queue_says_that_it_waits_for_a_player() {
    let mut stage = team(&rooms(DOOR, 256), 1, &swaps(8, 256, 1));
    let has_said = (0..200).any(|_| {
        play_frame(&mut stage);
        let mut news = stage.session.trouble_news().filter_map(|(.., trouble)| trouble);
        news.any(|trouble| (trouble.kind, trouble.cause) == (TroubleKind::Waiting, TroubleCause::Player))
    });
    assert!(has_said);
}

#[test]
fn eight_take_turns_at_a_corridor_for_one() {
    assert_all_swap(8, (DOOR, 256), 20_000);
}

#[test]
fn eight_pass_in_a_corridor_for_two() {
    assert_all_swap(8, (96, 400), 12_000);
}

#[test]
fn one_who_stands_in_a_doorway_makes_room_and_goes_back() {
    let trips = [(at(0.0, 0.0), at(0.0, 0.0)), (at(-300.0, 40.0), at(300.0, -40.0))];
    let level = rooms(DOOR, 12);
    // On some seeds it is looking away as the other comes.
    for seed in 1..=60 {
        let mut stage = team(&level, seed, &trips);
        assert!(time_to_arrive(&mut stage, &trips, 5000).is_some(), "seed {seed}");
        (0..20).for_each(|_| play_frame(&mut stage));
        assert_eq!(stage.explain().activity, Activity::Arrived);
    }
}
