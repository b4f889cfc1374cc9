//! The hand and the trigger.

use crate::stage::*;
use ringer::level::Contents;
use ringer::math::{Bounds, Rng, Vec3};
use ringer::predict::MissileFlight;
use ringer::rules::Rules;

/// The share of its shots that a bot lands on an enemy who strafes at random, 400 units away.
pub fn accuracy(stage: &mut Stage, (bot, enemy): (usize, usize), seconds: i64, frames: &[i64]) -> f32 {
    let (mut rng, mut turn_at, mut hits) = (Rng::new(7, 7), 0, Vec::new());
    let until = stage.snapshot.time + 1000 * seconds;
    for frame_ms in frames.iter().cycle() {
        if stage.snapshot.time >= until {
            break;
        }
        stage.frame_ms = *frame_ms;
        if stage.snapshot.time >= turn_at {
            turn_at = stage.snapshot.time + rng.between(400.0, 1200.0) as i64;
            stage.body(enemy).velocity.y = -320.0 * stage.body(enemy).origin.y.signum();
        }
        let before = stage.body(enemy).origin;
        let command = stage.step();
        // An enemy in an earlier slot has moved by the time that the shot leaves.
        let origin = if enemy < bot { stage.body(enemy).origin } else { before };
        if fires(&command) {
            hits.push(f32::from(u8::from(stage.would_hit(bot, command.view, origin))));
        }
    }
    assert!(hits.len() > 100, "{} shots", hits.len());
    mean(hits)
}

#[test]
fn aim_is_neither_hopeless_nor_perfect_and_improves_along_the_dial() {
    let level = yard();
    let shares = [1.0, 2.0, 3.0, 3.5, 4.0, 5.0].map(|skill| {
        let mut stage = Stage::sentry(&level, 1, LIGHTNING, skill);
        let enemy = stage.puppet(at(400.0, 0.0), MACHINEGUN);
        accuracy(&mut stage, (0, enemy), 600, &[50])
    });
    assert!(shares.is_sorted() && shares[0] > 0.04 && shares[5] < 0.6 && shares[5] > 2.0 * shares[0], "{shares:?}");
}

#[test]
fn the_easiest_bot_fires_within_about_a_second() {
    let level = yard();
    for seed in 0..30 {
        let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 1.0);
        stage.puppet(at(500.0, 150.0), MACHINEGUN);
        assert!(stage.first_shot(1250).is_some(), "seed {seed}");
    }
}

#[test]
fn bots_that_see_the_same_enemy_do_not_fire_in_step() {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(&yard(), 1, rules);
    stage.frame_ms = 10;
    for row in -3..=3 {
        stage.post(at(0.0, 80.0 * row as f32), RAILGUN, 5.0);
    }
    let enemy = stage.puppet(at(900.0, 0.0), MACHINEGUN);
    stage.snapshot.players[enemy].team = 1;
    let mut first_shots = [None; 7];
    for frame in 0..150 {
        stage.step();
        for made in stage.session.commands().iter().filter(|made| fires(&made.command)) {
            first_shots[usize::from(made.player)].get_or_insert(frame);
        }
    }
    let distinct: std::collections::BTreeSet<i32> = first_shots.map(Option::unwrap).into();
    assert!(distinct.len() >= 5, "{first_shots:?}");
}

/// Where the first missile that a bot fires at a still enemy ends, with nobody in its way.
fn burst(level: &ringer::session::SharedLevel, seed: u64, weapon: u8, enemy: Vec3) -> Vec3 {
    let mut stage = Stage::sentry(level, seed, weapon, 5.0);
    stage.puppet(enemy, MACHINEGUN);
    stage.run(1000);
    let (_, view) = stage.first_shot(2000).unwrap();
    let rules = stage.session.rules().weapon(weapon).unwrap();
    let mut flight = MissileFlight::launch(rules, stage.eye(0), view.forward());
    while !flight.is_over()
        && flight.bounces == 0
        && flight.position.x < enemy.x + if rules.gravity > 0.0 { 0.0 } else { 500.0 }
    {
        flight.advance(&stage.session.scene(), rules, 10);
    }
    flight.position
}

#[test]
fn rockets_go_to_the_feet() {
    let (level, enemy) = (yard(), at(300.0, 50.0));
    let near = (0..20)
        .map(|seed| burst(&level, seed, ROCKETS, enemy))
        .filter(|end| end.z < 1.0 && end.distance(enemy) < 120.0);
    assert!(near.count() >= 16);
}

#[test]
fn a_rocket_goes_to_the_wall_beside_someone_whose_floor_cannot_be_seen() {
    let level = platform(1200, |builder| {
        solid(builder, [380, -100, 0], [900, 100, 120]);
        solid(builder, [380, 40, 120], [900, 100, 400]);
    });
    let enemy = Vec3::new(420.0, 0.0, 120.0 + STAND);
    let near = (0..20)
        .map(|seed| burst(&level, seed, ROCKETS, enemy))
        .filter(|end| end.y > 38.0 && end.distance(enemy) < 120.0);
    assert!(near.count() >= 12);
}

#[test]
fn a_grenade_is_lobbed_to_come_down_on_its_target_unless_a_roof_is_in_the_way() {
    let (level, enemy) = (yard(), at(520.0, 0.0));
    assert!(mean((0..20).map(|seed| burst(&level, seed, GRENADES, enemy).distance(enemy))) < 50.0);
    let mut stage =
        Stage::sentry(&platform(1200, |builder| solid(builder, [150, -300, 70], [170, 300, 400])), 1, GRENADES, 5.0);
    stage.puppet(enemy, MACHINEGUN);
    assert_eq!(stage.first_shot(3000), None);
    assert!(stage.explain().target.is_some());
}

#[test]
fn a_rocket_is_not_fired_where_it_would_hurt_its_owner() {
    let level = yard();
    for (distance, fired) in [(50.0, false), (250.0, true)] {
        let mut stage = Stage::sentry(&level, 1, ROCKETS, 5.0);
        stage.puppet(at(distance, 0.0), MACHINEGUN);
        assert_eq!(stage.first_shot(2000).is_some(), fired);
    }
}

#[test]
fn nothing_is_fired_through_an_ally() {
    let (level, mut rules) = (yard(), Rules::quake3());
    rules.mode.teams = true;
    for (aside, fired) in [(0.0, false), (120.0, true)] {
        let mut stage = Stage::with_rules(&level, 1, rules.clone());
        stage.post(at(0.0, 0.0), RAILGUN, 5.0);
        stage.puppet(at(300.0, aside), MACHINEGUN);
        let enemy = stage.puppet(at(600.0, 0.0), MACHINEGUN);
        stage.snapshot.players[enemy].team = 2;
        assert_eq!(stage.first_shot(2000).is_some(), fired);
    }
}

#[test]
fn a_runner_is_led() {
    let level = yard();
    let misses = (0..20).map(|seed| {
        let mut stage = Stage::sentry(&level, seed, ROCKETS, 5.0);
        let enemy = stage.puppet(at(450.0, -300.0), MACHINEGUN);
        stage.body(enemy).velocity.y = 320.0;
        stage.run(700);
        let (_, view) = stage.first_shot(1000).unwrap();
        let eye = stage.eye(0);
        let end = stage.session.scene().sweep(eye, eye + view.forward() * 2000.0, Bounds::POINT, Contents::SOLID).end;
        let crossing = eye.lerp(end, 450.0 / end.x);
        crossing.y - (stage.body(enemy).origin.y + 320.0 * crossing.distance(eye) / 900.0)
    });
    // Without any lead it would be 160 units behind.
    let miss = mean(misses);
    assert!(miss.abs() < 45.0, "{miss}");
}
