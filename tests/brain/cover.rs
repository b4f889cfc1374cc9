//! Hiding, peeking, and what is done about an enemy who does the same.

use ringer::frame::*;
use ringer::level::{Smoke, SmokeShape};
use ringer::math::{Bounds, Vec3};
use ringer::predict::MissileFlight;
use ringer::rules::{Rules, WeaponId};
use ringer::session::{BotSettings, SharedLevel};

use crate::stage::*;
use crate::weapons::*;

/// It hides a player who crouches, and not one who stands.
const LOW: i32 = 44;

fn with_wall(min: [i32; 2], max: [i32; 2], height: i32) -> SharedLevel {
    platform(1200, |builder| solid(builder, [min[0], min[1], 0], [max[0], max[1], height]))
}

/// A bot at the spawn that is free to move, and an enemy in its view.
fn face_off(level: &SharedLevel, rules: Rules, weapon: WeaponId) -> Stage {
    let mut stage = Stage::with_rules(level, 1, rules);
    stage.bot(at(0.0, 0.0), weapon, BotSettings { skill: 5.0, ..BotSettings::default() });
    stage.puppet(at(700.0, 0.0), weapon);
    stage.snapshot.players[0].magazines[usize::from(weapon)] = 30;
    (stage.snapshot.players[0].team, stage.snapshot.players[1].team) = (1, 2);
    stage.run(600);
    stage.free = true;
    stage
}

fn is_exposed(stage: &Stage) -> bool {
    stage.session.scene().sees(stage.eye(1), stage.eye(0))
}

/// Counts the weapon's wait down, as a game does.
fn wait_out(stage: &mut Stage, span_ms: i32) {
    for _ in 0..span_ms / 50 {
        stage.step();
        let own = &mut stage.snapshot.players[0];
        own.weapon_wait_ms = (own.weapon_wait_ms - 50).max(0);
    }
}

#[test]
fn a_long_wait_is_spent_behind_the_wall_and_then_it_comes_out() {
    let mut stage = face_off(&with_wall([60, 70], [90, 300], 200), Rules::quake3(), RAILGUN);
    stage.snapshot.players[0].health = 200;
    stage.snapshot.players[0].weapon_wait_ms = 3000;
    wait_out(&mut stage, 1000);
    for _ in 0..15 {
        assert!(!is_exposed(&stage) && stage.explain().activity == Activity::Covering);
        wait_out(&mut stage, 100);
    }
    assert!((0..40).any(|_| (wait_out(&mut stage, 100), is_exposed(&stage)).1));
}

#[test]
fn it_ducks_behind_a_low_wall_to_reload_and_stands_to_shoot() {
    let mut stage = face_off(&with_wall([100, -100], [130, 100], LOW), armoury(magazine()), RIFLE);
    stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 0;
    assert!((0..40).any(|_| stage.step().buttons.contains(Buttons::RELOAD)));
    assert!(stage.body(0).crouched() && !is_exposed(&stage));
    let own = &mut stage.snapshot.players[0];
    (own.is_reloading, own.weapon_wait_ms) = (true, 2500);
    wait_out(&mut stage, 2000);
    assert!(!is_exposed(&stage));
    wait_out(&mut stage, 500);
    let own = &mut stage.snapshot.players[0];
    (own.is_reloading, own.magazines[usize::from(RIFLE)]) = (false, 30);
    let shot = stage.first_shot(1500);
    assert!(shot.is_some() && stage.explain().activity == Activity::Peeking, "{shot:?}, {:?}", stage.explain());
}

#[test]
fn it_hides_to_heal_only_where_health_comes_back() {
    for (regeneration, hides) in [(30.0, true), (0.0, false)] {
        let mut rules = armoury(Default::default());
        (rules.vitals.regeneration, rules.vitals.regeneration_delay_ms) = (regeneration, 3000);
        let mut stage = face_off(&with_wall([60, 70], [90, 300], 200), rules, RIFLE);
        stage.snapshot.players[0].health = 20;
        stage.run(1500);
        assert_eq!(stage.explain().activity == Activity::Covering, hides);
    }
}

#[test]
fn cover_comes_with_an_opaque_obstacle_and_goes_with_a_destroyed_wall() {
    let block = Bounds::new(Vec3::new(60.0, 70.0, 0.0), Vec3::new(90.0, 300.0, 200.0));
    let takes_cover = |level: &SharedLevel, change: &dyn Fn(&mut Stage)| {
        let mut stage = face_off(level, Rules::quake3(), RAILGUN);
        change(&mut stage);
        stage.free = false;
        stage.run(1000);
        stage.free = true;
        stage.snapshot.players[0].weapon_wait_ms = 3000;
        wait_out(&mut stage, 1500);
        stage.explain().activity == Activity::Covering && !stage.belief(1).unwrap().in_view
    };
    for is_opaque in [true, false] {
        let add = |stage: &mut Stage| {
            let obstacle = stage.session.add_obstacle(block).unwrap();
            stage.session.set_obstacle_opaque(obstacle, is_opaque).unwrap();
        };
        assert_eq!(takes_cover(&yard(), &add), is_opaque);
    }
    let destroy = |stage: &mut Stage| stage.session.destroy_solids(1..2).unwrap();
    assert!(!takes_cover(&with_wall([60, 70], [90, 300], 200), &destroy));
}

/// The enemy has been seen behind a low wall for a while, and has now ducked.
fn against_one_dug_in(add: impl FnOnce(&mut Stage)) -> Stage {
    let mut rules = armoury(magazine());
    rules.mode.teams = true;
    let mut stage = face_off(&with_wall([440, -120], [470, 120], LOW), rules, RIFLE);
    stage.free = false;
    stage.body(1).origin = at(500.0, 0.0);
    add(&mut stage);
    stage.run(2000);
    stage.body(1).flags |= BodyFlags::CROUCHED;
    stage.body(1).origin.z -= 10.0;
    stage
}

#[test]
fn a_grenade_is_thrown_to_burst_beside_one_who_is_dug_in() {
    let mut stage = against_one_dug_in(|stage| {
        stage.snapshot.players[0].weapons |= 1 << GRENADE;
        stage.snapshot.players[0].ammo[usize::from(GRENADE)] = 1;
    });
    let throw = stage.run(2500).into_iter().find(|command| command.buttons.contains(Buttons::THROW)).unwrap();
    let weapon = *stage.session.rules().weapon(GRENADE).unwrap();
    let mut flight = MissileFlight::launch(&weapon, stage.eye(0), throw.view.forward());
    flight.advance(&stage.session.scene(), &weapon, 5000);
    assert!(flight.position.x > 470.0 && flight.position.distance(at(500.0, 0.0)) < 150.0, "{}", flight.position);
}

#[test]
fn alone_it_goes_round_the_wall() {
    let mut stage = against_one_dug_in(|_| {});
    assert!(!stage.run(1200).iter().skip(2).any(fires));
    assert_eq!(stage.explain().activity, Activity::Flanking);
    stage.free = true;
    assert!(stage.first_shot(4000).is_some() && stage.body(0).origin.y.abs() > 60.0);
}

#[test]
fn with_a_team_mate_ahead_it_keeps_the_enemy_down() {
    let mut stage = against_one_dug_in(|stage| {
        let mate = stage.puppet(at(300.0, 400.0), RIFLE);
        stage.snapshot.players[mate].team = 1;
    });
    stage.run(1000);
    assert!(!stage.belief(1).unwrap().in_view && stage.run(1500).iter().any(fires));
    stage.run(1000);
    assert!(!stage.run(2000).iter().any(fires), "it does not fire for ever");
}

#[test]
fn it_gets_away_from_a_grenade_behind_its_back() {
    let mut stage = face_off(&yard(), armoury(magazine()), RIFLE);
    let position = Vec3::new(-50.0, 0.0, 2.0);
    stage.snapshot.missiles.push(Missile { id: 1, owner: Some(1), weapon: GRENADE, position, velocity: Vec3::ZERO });
    stage.free = false;
    stage.run(600);
    assert_eq!(stage.explain().activity, Activity::Escaping);
    stage.free = true;
    stage.run(1400);
    assert!(stage.body(0).origin.distance(position) > 150.0);
    stage.snapshot.missiles.clear();
    stage.run(400);
    assert_ne!(stage.explain().activity, Activity::Escaping);
}

#[test]
fn fair_cover_goes_by_where_the_enemy_is_believed_to_be() {
    let level = platform(1200, |builder| {
        solid(builder, [60, 70, 0], [90, 300, 200]);
        solid(builder, [800, -1200, 0], [830, 1200, 900]);
    });
    let commands = |unseen_y: f32| {
        let mut stage = face_off(&level, armoury(magazine()), RIFLE);
        stage.snapshot.players[0].weapons |= 1 << GRENADE;
        stage.snapshot.players[0].ammo[usize::from(GRENADE)] = 1;
        stage.run(1500);
        stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 2;
        stage.body(1).origin = at(1000.0, unseen_y);
        let commands = stage.run(2000);
        assert_eq!(stage.explain().activity, Activity::Covering);
        [commands, stage.run(6000)].concat()
    };
    assert!(commands(-900.0) == commands(900.0));
}

fn smoke_round(center: Vec3) -> Smoke {
    Smoke { id: 1, shape: SmokeShape::Sphere { center, radius: 150.0 }, sight_distance: 40.0 }
}

#[test]
fn in_smoke_it_fires_only_at_an_enemy_who_is_near_and_has_just_been_heard() {
    for (distance, is_heard, is_shot_at) in [(200.0, true, true), (200.0, false, false), (1100.0, true, false)] {
        let mut stage = Stage::with_rules(&yard(), 1, armoury(magazine()));
        stage.post(at(0.0, 0.0), RIFLE, 5.0);
        stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 30;
        let enemy = stage.puppet(at(distance, 0.0), RIFLE);
        stage.snapshot.smoke.push(smoke_round(at(100.0, 0.0)));
        let burst = |_| {
            is_heard.then(|| stage.sound(EventKind::Fire { weapon: RIFLE }, enemy));
            stage.run(200)
        };
        assert_eq!((0..10).flat_map(burst).any(|command| fires(&command)), is_shot_at);
        stage.run(500);
        assert_eq!(stage.first_shot(3000), None);
    }
}
