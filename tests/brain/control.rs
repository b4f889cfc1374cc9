//! A host's settings for a bot, and two faults that a designer would meet without any.

use crate::stage::*;
use ringer::frame::*;
use ringer::math::{Angles, Vec3, wrap_degrees};
use ringer::session::BotSettings;

const FREE: BotControl = BotControl::FREE;

fn leashed(center: Focus, radius: f32) -> BotControl {
    BotControl { leash: Some(Leash { center, radius }), ..FREE }
}

/// It stays at the spawn, facing along X.
fn sentry_with(control: BotControl) -> Stage {
    let mut stage = Stage::sentry(&yard(), 1, MACHINEGUN, 5.0);
    stage.session.set_control(stage.bots[0], control).unwrap();
    stage
}

fn faces(stage: &Stage, yaw: f32) -> bool {
    wrap_degrees(stage.snapshot.players[0].body.view.yaw - yaw).abs() < 20.0
}

#[test]
fn a_bot_that_holds_its_fire_never_attacks_and_gets_away_when_hit() {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl { fire: FirePolicy::Hold, ..FREE });
    let enemy = stage.puppet(at(250.0, 100.0), MACHINEGUN);
    let mut has_retreated = false;
    for _ in 0..20 {
        stage.hit_by(enemy);
        assert_eq!(stage.first_shot(300), None);
        has_retreated |= stage.explain().activity == Activity::Retreating;
    }
    assert!(has_retreated && stage.explain().holds_fire);
    stage.verified_replay();
}

#[test]
fn fire_is_returned_for_a_hit_or_a_near_miss_and_only_to_the_attacker_and_only_for_a_while() {
    for is_hit in [true, false] {
        let mut stage = sentry_with(BotControl { fire: FirePolicy::Return, ..FREE });
        stage.puppet(at(200.0, 100.0), MACHINEGUN);
        let attacker = stage.puppet(at(600.0, -100.0), MACHINEGUN);
        stage.sound(EventKind::Fire { weapon: MACHINEGUN }, attacker);
        assert_eq!(stage.first_shot(1500), None);
        assert!(stage.explain().holds_fire);
        stage.body(attacker).view = Angles::along(Vec3::new(-600.0, 130.0, 0.0));
        if is_hit {
            stage.hit_by(attacker)
        } else {
            stage.sound(EventKind::Fire { weapon: MACHINEGUN }, attacker)
        }
        assert!(stage.first_shot(1000).is_some());
        assert_eq!(stage.explain().target.unwrap().0, attacker as PlayerId);
        stage.run(10_000);
        assert_eq!(stage.first_shot(1000), None);
    }
}

#[test]
fn a_bot_that_never_retreats_takes_a_hopeless_fight_and_gives_no_ground() {
    let retreats = |never_retreats| {
        let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl { never_retreats, ..FREE });
        stage.snapshot.players[0].health = 5;
        let enemy = at(280.0, 200.0);
        stage.puppet(enemy, RAILGUN);
        let has_left = |stage: &Stage| stage.origin().distance(enemy) > 650.0;
        stage.until(8000, |stage| stage.explain().activity == Activity::Retreating || has_left(stage))
    };
    assert!(retreats(false));
    assert!(!retreats(true));
}

#[test]
fn a_leash_holds_against_an_enemy_and_an_item() {
    let level = platform(1200, |builder| {
        item(builder, "item_armor_body", at(-800.0, 0.0));
        item(builder, "item_armor_shard", at(0.0, -200.0));
    });
    let mut stage = Stage::controlled(&level, LIGHTNING, leashed(Focus::Place(at(0.0, 0.0)), 300.0));
    assert!(stage.until(4000, |stage| stage.origin().distance(at(0.0, -200.0)) < 40.0));
    // Out of its weapon's reach, and too weak to put it off.
    stage.snapshot.players[0].health = 1000;
    stage.puppet(at(1100.0, 0.0), GAUNTLET);
    stage.body(0).view = Angles::default();
    let mut has_fought = false;
    assert!(!stage.until(15_000, |stage| {
        has_fought |= stage.explain().activity == Activity::Fighting;
        stage.origin().distance(at(0.0, 0.0)) > 330.0
    }));
    assert!(has_fought);
}

#[test]
fn a_bot_that_is_off_its_leash_goes_back() {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, leashed(Focus::Place(at(0.0, 0.0)), 300.0));
    stage.body(0).origin = at(500.0, -500.0);
    assert!(stage.until(1000, |stage| stage.explain().activity == Activity::Returning));
    assert!(stage.until(5000, |stage| stage.origin().distance(at(0.0, 0.0)) < 300.0));
    stage.verified_replay();
}

#[test]
fn fair_a_leash_follows_an_enemy_only_as_far_as_the_bot_knows() {
    let commands = |hidden: Vec3| {
        let control = BotControl { fire: FirePolicy::Hold, ..leashed(Focus::Player(1), 200.0) };
        let mut stage = Stage::controlled(&walled(), MACHINEGUN, control);
        let other = stage.puppet(at(280.0, -200.0), MACHINEGUN);
        assert!(stage.until(4000, |stage| stage.origin().distance(at(280.0, -200.0)) < 200.0));
        stage.body(other).origin = hidden;
        stage.run(3000)
    };
    assert!(commands(at(400.0, -450.0)) == commands(at(360.0, -500.0)));
}

#[test]
fn it_keeps_its_pace_and_still_makes_its_jumps() {
    let level = platform(400, |builder| solid(builder, [530, -400, -64], [1200, 400, 0]));
    for pace in [BotControl::SLOWEST_PACE, 0.5, 0.8] {
        let mut stage = Stage::controlled(&level, MACHINEGUN, BotControl { pace, ..FREE });
        stage.body(0).origin = at(-350.0, 0.0);
        stage.session.send_bot(stage.bots[0], Some(at(800.0, 0.0))).unwrap();
        stage.run(500);
        let start = stage.origin();
        let commands = stage.run(1000);
        let speed = stage.origin().distance(start);
        assert!((speed - pace * 320.0).abs() < 12.0, "{speed} at {pace}");
        assert!(commands.iter().all(|command| command.buttons.contains(Buttons::WALK) == (pace <= 0.5)));
        assert!(stage.until(20_000, |stage| stage.explain().activity == Activity::Arrived), "at {pace}");
        assert!(stage.origin().distance(at(800.0, 0.0)) < 40.0);
    }
}

#[test]
fn it_faces_as_it_is_told_until_it_hears_something_and_then_again() {
    let mut stage = sentry_with(BotControl { facing: Some(120.0), fire: FirePolicy::Return, ..FREE });
    stage.run(1500);
    assert!(faces(&stage, 120.0));
    let enemy = stage.puppet(at(0.0, -600.0), MACHINEGUN);
    stage.sound(EventKind::Jump, enemy);
    assert!(stage.until(1500, |stage| faces(stage, -90.0)));
    stage.body(enemy).origin.z = -5000.0;
    stage.run(6000);
    assert!(faces(&stage, 120.0));
}

#[test]
fn a_forced_target_comes_before_a_crowd_of_nearer_enemies() {
    let mut stage = sentry_with(BotControl { target: Some(9), ..FREE });
    (0..8).for_each(|row| _ = stage.puppet(at(200.0, 30.0 + 12.0 * row as f32), MACHINEGUN));
    let forced = stage.puppet(at(900.0, -100.0), MACHINEGUN);
    stage.run(2000);
    assert_eq!(stage.explain().target.unwrap().0, forced as PlayerId);
}

#[test]
fn fair_a_forced_target_is_not_seen_through_walls_and_is_hunted_once_heard() {
    let start = |hidden: Vec3| {
        let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl { target: Some(1), ..FREE });
        stage.puppet(hidden, MACHINEGUN);
        stage
    };
    let mut stage = start(at(400.0, -400.0));
    assert!(stage.run(700) == start(at(380.0, -600.0)).run(700));
    assert_eq!(stage.belief(1), None);
    let mut seconds = 0;
    while stage.first_shot(1000).is_none() {
        stage.sound(EventKind::Fire { weapon: MACHINEGUN }, 1);
        seconds += 1;
        assert!(seconds < 12);
    }
    assert!(stage.belief(1).unwrap().in_view);
}

#[test]
fn a_neutral_who_is_made_the_target_is_hunted_where_it_was_last_seen() {
    let mut stage = Stage::controlled(&walled(), MACHINEGUN, BotControl { is_manual: true, ..FREE });
    stage.session.set_relation(3, None, ringer::rules::Relation::Neutral).unwrap();
    let neutral = stage.puppet(at(500.0, 100.0), MACHINEGUN);
    stage.snapshot.players[neutral].team = 3;
    stage.run(1000);
    stage.body(neutral).velocity = Vec3::Y * -200.0;
    stage.run(1000);
    stage.body(neutral).velocity = Vec3::ZERO;
    assert!(!stage.belief(neutral).unwrap().in_view);
    stage.session.set_control(stage.bots[0], BotControl { target: Some(1), ..FREE }).unwrap();
    stage.run(400);
    assert!(matches!(stage.explain().activity, Activity::Chasing | Activity::Intercepting));
    assert!(stage.first_shot(5000).is_some());

    stage.session.set_control(stage.bots[0], FREE).unwrap();
    assert_eq!(stage.first_shot(1000), None);
}

#[test]
fn sight_hearing_and_the_field_of_view_are_set_for_each_bot() {
    let senses = |control: BotControl, place: Vec3, fires: bool| {
        let mut stage = sentry_with(control);
        let other = stage.puppet(place, MACHINEGUN);
        if fires {
            stage.sound(EventKind::Fire { weapon: MACHINEGUN }, other);
        }
        stage.run(100);
        assert!(fires || stage.session.sees(stage.bots[0], place).unwrap() == stage.belief(other).is_some());
        stage.belief(other).is_some()
    };
    let short_sighted = BotControl { sight_range: Some(500.0), ..FREE };
    assert!(senses(short_sighted, at(480.0, 0.0), false) && !senses(short_sighted, at(520.0, 0.0), false));
    for (width, seen, unseen) in [(30.0, 14.0, 16.0), (270.0, 134.0, 136.0)] {
        let control = BotControl { field_of_view: Some(width), ..FREE };
        let aside = |yaw| at(0.0, 0.0) + Angles::new(0.0, yaw).forward() * 900.0;
        assert!(senses(control, aside(seen), false) && !senses(control, aside(unseen), false), "{width}");
    }
    assert!(senses(BotControl { field_of_view: Some(360.0), ..FREE }, at(-500.0, 0.0), false));
    for range in [300.0, 3000.0] {
        let control = BotControl { hearing_range: Some(range), ..FREE };
        assert!(senses(control, at(10.0 - range, 0.0), true) && !senses(control, at(-10.0 - range, 0.0), true));
    }
}

#[test]
fn impossible_settings_are_refused_and_change_nothing() {
    let mut stage = sentry_with(FREE);
    for (control, words) in [
        (BotControl { pace: 0.0, ..FREE }, "pace must be from 0.25 to 1, not 0"),
        (BotControl { fight_pace: f32::NAN, ..FREE }, "fight_pace"),
        (BotControl { target: Some(0), ..FREE }, "the target is 0, which is the bot itself"),
        (BotControl { target: Some(64), ..FREE }, "numbered below 64"),
        (BotControl { field_of_view: Some(361.0), ..FREE }, "field_of_view"),
        (BotControl { facing: Some(f32::INFINITY), ..FREE }, "facing"),
        (leashed(Focus::Place(Vec3::NAN), 1.0), "the leash's place"),
        (leashed(Focus::Player(1), -1.0), "the leash's radius"),
    ] {
        let error = stage.session.set_control(stage.bots[0], control).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(stage.session.control(stage.bots[0]).unwrap(), FREE);
    }
}

#[test]
fn a_bot_that_guards_or_camps_turns_to_gunfire_thirty_metres_to_its_side() {
    for (kind, side) in [OrderKind::Guard, OrderKind::Camp].into_iter().flat_map(|kind| [(kind, 90.0), (kind, -90.0)]) {
        let mut stage = Stage::new(&yard(), 1);
        stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings::default());
        stage.step();
        stage.session.give_order(Audience::Player(0), Order { kind, ..Order::default() }).unwrap();
        stage.run(2000);
        assert!(stage.body(0).view.pitch < 25.0, "it stares at the spawn under its feet");
        let yaw = stage.body(0).view.yaw + side;
        let shooter = stage.puppet(at(0.0, 0.0) + Angles::new(0.0, yaw).forward() * 30.0 * 32.0, MACHINEGUN);
        stage.sound(EventKind::Fire { weapon: MACHINEGUN }, shooter);
        assert!(stage.until(1200, |stage| stage.belief(shooter).is_some_and(|it| it.in_view)), "{kind:?} {side}");
    }
}

#[test]
fn a_melee_bot_charges_a_rifleman_if_it_has_the_health_to_get_there() {
    let charges = |health, aggression| {
        let mut stage = Stage::new(&walled(), 1);
        stage.free = true;
        let mut settings = BotSettings::default();
        settings.personality.aggression = aggression;
        stage.bot(at(-500.0, 200.0), GAUNTLET, settings);
        stage.snapshot.players[0].health = health;
        let rifleman = stage.puppet(at(400.0, 200.0), MACHINEGUN);
        let mut has_retreated = false;
        let strikes = (0..160).any(|_| {
            stage.hit_by(rifleman);
            has_retreated |= stage.explain().activity == Activity::Retreating;
            fires(&stage.step())
        });
        strikes && !has_retreated
    };
    assert!(charges(2000, 1.0));
    assert!(!charges(60, 0.0));
}
