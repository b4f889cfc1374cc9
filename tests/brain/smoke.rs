//! Smoke and fog: what they hide, and that what they hide changes nothing.

use std::sync::LazyLock;

use crate::stage::*;
use ringer::frame::{Command, EventKind, Item, LineKind, Missile, Objective};
use ringer::level::{Smoke, SmokeShape};
use ringer::math::{Bounds, Vec3};
use ringer::session::{BotSettings, SharedLevel};

fn cloud(center: Vec3, radius: f32, sight_distance: f32) -> Smoke {
    Smoke { id: 7, shape: SmokeShape::Sphere { center, radius }, sight_distance }
}

fn bank(sight_distance: f32) -> Smoke {
    Smoke { id: 1, shape: SmokeShape::Box(Bounds::POINT.grown(Vec3::splat(1200.0))), sight_distance }
}

#[test]
fn thick_smoke_hides_an_enemy_and_thin_smoke_does_not_unless_there_is_enough_of_it() {
    let level = yard();
    let thin = cloud(at(300.0, 0.0), 150.0, 400.0);
    let thick = Smoke { sight_distance: 100.0, ..thin };
    for (smoke, is_seen) in [(vec![thin], true), (vec![thick], false), (vec![thin, Smoke { id: 8, ..thin }], false)] {
        let mut stage = Stage::sentry(&level, 1, MACHINEGUN, 5.0);
        let enemy = stage.puppet(at(600.0, 0.0), MACHINEGUN);
        stage.snapshot.smoke = smoke;
        assert_eq!(stage.first_shot(2000).is_some(), is_seen);
        assert_eq!(stage.belief(enemy).is_some(), is_seen);
        stage.snapshot.smoke.clear();
        assert!(stage.first_shot(1000).is_some());
    }
}

#[test]
fn in_a_levels_fog_an_enemy_shows_at_the_sight_distance() {
    let level = platform(1200, |builder| builder.add_smoke(bank(400.0)).unwrap());
    let mut stage = Stage::new(&level, 1);
    stage.record();
    stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
    let enemy = stage.puppet(at(600.0, 0.0), MACHINEGUN);
    stage.body(enemy).velocity.x = -100.0;
    while stage.belief(enemy).is_none() {
        assert!(!fires(&stage.step()));
    }
    assert!((380.0..400.0).contains(&stage.belief(enemy).unwrap().position.x));
    assert!(stage.first_shot(1000).is_some());
    stage.verified_replay();
}

#[test]
fn fire_stops_soon_after_an_enemy_has_gone_into_smoke() {
    let level = yard();
    for seed in 0..10 {
        let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 5.0);
        let enemy = stage.puppet(at(400.0, 0.0), MACHINEGUN);
        stage.snapshot.smoke.push(cloud(at(800.0, 0.0), 300.0, 60.0));
        assert!(stage.first_shot(1000).is_some());
        stage.body(enemy).velocity.x = 300.0;
        stage.run(1300);
        stage.body(enemy).velocity.x = 0.0;
        assert!(!stage.belief(enemy).unwrap().in_view);
        stage.run(1500);
        assert_eq!(stage.first_shot(4000), None);
    }
}

#[test]
fn smoke_lets_sound_through() {
    let mut stage = Stage::sentry(&yard(), 1, MACHINEGUN, 5.0);
    let enemy = stage.puppet(at(600.0, 0.0), MACHINEGUN);
    stage.snapshot.smoke.push(bank(50.0));
    stage.sound(EventKind::Fire { weapon: MACHINEGUN }, enemy);
    stage.step();
    assert!(stage.belief(enemy).is_some_and(|heard| !heard.in_view));
}

/// The commands of a free bot that cannot get over the void to an island, on which `furnish` puts things.
fn facing_an_island(smoke: Option<Smoke>, furnish: &dyn Fn(&mut Stage)) -> Vec<Command> {
    static LEVEL: LazyLock<SharedLevel> =
        LazyLock::new(|| platform(300, |builder| solid(builder, [800, -200, -64], [1200, 200, 0])));
    let mut stage = Stage::new(&LEVEL, 3);
    stage.free = true;
    stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings { skill: 5.0, ..BotSettings::default() });
    stage.snapshot.smoke.extend(smoke);
    furnish(&mut stage);
    stage.run(3000)
}

#[test]
fn fair_nothing_that_thick_smoke_hides_changes_a_command() {
    let enemy = |stage: &mut Stage| {
        let enemy = stage.puppet(at(1000.0, 0.0), RAILGUN);
        stage.body(enemy).velocity.y = 30.0;
    };
    let elsewhere = |stage: &mut Stage| _ = stage.puppet(at(1000.0, 0.0) - Vec3::Z * 9000.0, RAILGUN);
    let objective = |position| {
        move |stage: &mut Stage| {
            elsewhere(stage);
            stage.snapshot.objectives.push(Objective { position, secret: true, value: 1.0, ..Objective::default() });
        }
    };
    let dropped = |stage: &mut Stage| {
        elsewhere(stage);
        let kind = stage.session.rules().item_named("weapon_railgun").unwrap();
        stage.snapshot.items.push(Item { id: 99, kind, position: at(850.0, -50.0) });
    };
    let wall = Bounds::new(Vec3::new(350.0, -2000.0, -500.0), Vec3::splat(2000.0));
    let smoke = Smoke { shape: SmokeShape::Box(wall), ..bank(40.0) };
    let flag = objective(at(420.0, 0.0));
    let no_flag = objective(at(1000.0, 0.0) - Vec3::Z * 9000.0);
    type Furnish<'a> = &'a dyn Fn(&mut Stage);
    let pairs: [(Furnish, Furnish); 3] = [(&enemy, &elsewhere), (&flag, &no_flag), (&dropped, &elsewhere)];
    for (case, (with, without)) in pairs.into_iter().enumerate() {
        assert!(facing_an_island(Some(smoke), with) == facing_an_island(Some(smoke), without), "case {case}");
        assert!(facing_an_island(None, with) != facing_an_island(None, without), "case {case} shows nothing");
    }
}

#[test]
fn fair_smoke_behind_a_wall_changes_no_command() {
    let level = platform(1200, |builder| solid(builder, [300, -1200, 0], [332, 1200, 900]));
    let commands = |smoke: Option<Smoke>| {
        let mut stage = Stage::new(&level, 2);
        stage.free = true;
        stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings::default());
        let enemy = stage.puppet(at(-300.0, 0.0), MACHINEGUN);
        stage.snapshot.smoke.extend(smoke);
        stage.run(2000);
        stage.body(enemy).origin = at(700.0, 0.0);
        stage.sound(EventKind::Fire { weapon: MACHINEGUN }, enemy);
        stage.run(5000)
    };
    assert!(commands(None) == commands(Some(cloud(at(700.0, 0.0), 300.0, 50.0))));
}

#[test]
fn a_missile_is_seen_only_once_it_has_left_the_smoke() {
    let mut stage = Stage::sentry(&yard(), 1, MACHINEGUN, 5.0);
    stage.snapshot.smoke.push(cloud(at(800.0, 0.0), 400.0, 50.0));
    let position = at(1100.0, 0.0);
    stage.snapshot.missiles.push(Missile { id: 1, owner: None, weapon: ROCKETS, position, velocity: Vec3::X * -500.0 });
    while stage.snapshot.missiles[0].position.x > 470.0 {
        stage.step();
        assert!(stage.lines(LineKind::Threat).is_empty());
    }
    stage.run(300);
    assert_eq!(stage.lines(LineKind::Threat).len(), 1);
}

#[test]
fn a_replay_has_the_smoke_of_each_frame() {
    let mut stage = Stage::new(&yard(), 1);
    stage.record();
    stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
    let states = [vec![], vec![bank(900.0), cloud(at(1.0, 2.0), 10.0, 64.0)], vec![cloud(at(3.0, 2.0), 20.5, 80.0)]];
    for smoke in &states {
        stage.snapshot.smoke.clone_from(smoke);
        stage.step();
    }
    let replay = stage.verified_replay();
    let mut decoder = replay.decoder();
    for smoke in &states {
        assert_eq!(decoder.advance().unwrap().smoke().collect::<Vec<_>>(), *smoke);
    }
}

#[test]
fn impossible_smoke_is_refused_by_name() {
    let mut stage = Stage::new(&yard(), 1);
    for (smoke, words) in [
        (vec![cloud(Vec3::ZERO, -1.0, 9.0)], "smoke 7 has a negative size"),
        (vec![cloud(Vec3::NAN, 1.0, 9.0)], "smoke 7 must be finite"),
        (vec![bank(0.0)], "smoke 1 has a sight distance of 0"),
        (vec![bank(9.0); 2], "smoke 1 is in the snapshot twice"),
        (vec![bank(9.0); 257], "at most 256 volumes"),
    ] {
        stage.snapshot.smoke = smoke;
        let error = stage.session.submit(&stage.snapshot).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
