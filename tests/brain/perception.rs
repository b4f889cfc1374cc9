//! What a bot notices, when, and what it makes of it.

use crate::stage::*;
use ringer::frame::{Event, EventKind, LineKind};
use ringer::math::Vec3;
use ringer::rules::Powers;

const HIDDEN: Vec3 = Vec3::new(600.0, -300.0, STAND);
const SHOWN: Vec3 = Vec3::new(600.0, 60.0, STAND);

#[test]
fn a_peek_shorter_than_the_reaction_draws_no_shot_and_a_longer_one_does() {
    let level = screened(|_| {});
    for seed in 0..30 {
        let mut stage = Stage::sentry(&level, seed, RAILGUN, 5.0);
        let enemy = stage.puppet(HIDDEN, MACHINEGUN);
        for _ in 0..6 {
            stage.body(enemy).origin = SHOWN;
            assert_eq!(stage.first_shot(150), None);
            stage.body(enemy).origin = HIDDEN;
            assert_eq!(stage.first_shot(400), None);
        }
        stage.body(enemy).origin = SHOWN;
        assert!(stage.first_shot(1000).is_some());
    }
}

#[test]
fn a_noisy_enemy_behind_a_wall_is_placed_roughly_and_never_shot_at() {
    let level = screened(|_| {});
    let errors = (0..30).map(|seed| {
        let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 5.0);
        let enemy = stage.puppet(HIDDEN, MACHINEGUN);
        stage.sound(EventKind::Jump, enemy);
        stage.step();
        let error = stage.belief(enemy).unwrap().position.distance(HIDDEN);
        for _ in 0..10 {
            stage.sound(EventKind::Fire { weapon: ROCKETS }, enemy);
            assert_eq!(stage.first_shot(200), None);
        }
        assert_eq!(stage.belief(enemy).unwrap().weapon, ROCKETS);
        error
    });
    let error = mean(errors);
    assert!((40.0..160.0).contains(&error), "{error}");
}

#[test]
fn reactions_vary_and_are_quicker_for_what_was_expected() {
    let level = screened(|_| {});
    let reactions = |warned: bool| -> Vec<f32> {
        let reaction = |seed| {
            let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 5.0);
            stage.frame_ms = 10;
            let enemy = stage.puppet(HIDDEN, MACHINEGUN);
            if warned {
                stage.sound(EventKind::Jump, enemy);
            }
            stage.run(700);
            stage.body(enemy).origin = SHOWN;
            10.0 * (0..100).position(|_| (stage.step(), stage.explain().target.is_some()).1).unwrap() as f32
        };
        (0..60).map(reaction).collect()
    };
    let (surprised, warned) = (reactions(false), reactions(true));
    assert!(surprised.iter().any(|ms| *ms < 215.0) && surprised.iter().any(|ms| *ms > 280.0), "{surprised:?}");
    assert!(warned.iter().all(|ms| *ms >= 150.0), "{warned:?}");
    assert!(mean(warned) < 0.93 * mean(surprised));
}

#[test]
fn someone_behind_is_unknown_until_they_land_a_hit() {
    let mut stage = Stage::sentry(&yard(), 1, MACHINEGUN, 5.0);
    let enemy = stage.puppet(at(-500.0, 0.0), MACHINEGUN);
    assert_eq!(stage.first_shot(2000), None);
    assert_eq!(stage.belief(enemy), None);
    stage.sound(EventKind::Damage { attacker: Some(enemy as u16), amount: 7 }, 0);
    let (after, view) = stage.first_shot(1500).unwrap();
    assert!(after > 400 && view.yaw.abs() > 170.0, "{after} ms, {view:?}");
}

#[test]
fn an_invisible_player_shows_only_from_near() {
    let level = yard();
    for (distance, shot_at) in [(600.0, false), (150.0, true)] {
        let mut stage = Stage::sentry(&level, 1, MACHINEGUN, 5.0);
        let enemy = stage.puppet(at(distance, 0.0), MACHINEGUN);
        stage.snapshot.players[enemy].powers = Powers::INVISIBILITY;
        assert_eq!(stage.first_shot(2000).is_some(), shot_at);
    }
}

#[test]
fn health_is_guessed_from_hits_cries_and_pickups_and_not_read() {
    let mut stage = Stage::sentry(&yard(), 1, RAILGUN, 5.0);
    let enemy = stage.puppet(at(500.0, 0.0), MACHINEGUN);
    stage.snapshot.players[enemy].health = 3;
    let mut after = |kind: EventKind| {
        stage.sound(kind, enemy);
        stage.run(100);
        stage.belief(enemy).map(|belief| (belief.health.round(), belief.armor.round())).unwrap()
    };
    // A stranger is taken to have full health and some armour.
    let armor = ringer::rules::Rules::quake3().item_named("item_armor_body").unwrap();
    assert_eq!(after(EventKind::Pickup { item: armor }), (100.0, 150.0));
    assert_eq!(after(EventKind::Damage { attacker: Some(0), amount: 1 }), (66.0, 84.0));
    assert_eq!(after(EventKind::Pain { health: 30 }), (45.0, 84.0));
}

#[test]
fn a_lost_enemy_is_imagined_spreading_out_and_never_where_the_bot_is_looking() {
    let level = screened(|builder| {
        for place in [at(1000.0, -1000.0), at(500.0, -1100.0), at(1100.0, -300.0)] {
            item(builder, "item_health", place);
        }
    });
    let spreads = (0..10).map(|seed| {
        let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 5.0);
        let enemy = stage.puppet(HIDDEN, MACHINEGUN);
        stage.sound(EventKind::Jump, enemy);
        stage.run(1500);
        let guesses: Vec<Vec3> = stage.lines(LineKind::Guess).iter().map(|line| line.from.with_z(STAND)).collect();
        assert!(!guesses.is_empty());
        let forward = stage.body(0).view.forward();
        for guess in &guesses {
            let in_view = guess.normalize().dot(forward) > 0.8 && stage.session.scene().sees(stage.eye(0), *guess);
            assert!(!in_view && guess.distance(HIDDEN) < 1.5 * 320.0 + 300.0, "{guess}");
        }
        mean(guesses.iter().map(|guess| guess.distance(HIDDEN)))
    });
    assert!(mean(spreads) > 200.0);
}

#[test]
fn the_corner_that_an_enemy_must_come_round_is_aimed_at_beforehand() {
    let level = screened(|builder| solid(builder, [300, -1200, 0], [332, -900, 300]));
    let bearings = (0..10).map(|seed| {
        let mut stage = Stage::new(&level, seed);
        stage.post(at(0.0, -200.0), MACHINEGUN, 5.0);
        let enemy = stage.puppet(at(450.0, -250.0), MACHINEGUN);
        for _ in 0..5 {
            stage.sound(EventKind::Jump, enemy);
            stage.run(300);
        }
        assert_eq!(stage.lines(LineKind::Corner).len(), 1);
        stage.body(0).view.yaw
    });
    // The wall's end is at 34°, and the enemy at -6°.
    let bearing = mean(bearings);
    assert!((22.0..65.0).contains(&bearing), "{bearing}");
}

#[test]
fn an_item_is_timed_only_if_its_pickup_was_heard() {
    let level = platform(1200, |builder| {
        solid(builder, [300, -900, 0], [332, 900, 300]);
        item(builder, "item_armor_body", at(600.0, 0.0));
    });
    for heard in [false, true] {
        let mut stage = Stage::new(&level, 1);
        stage.bot(at(if heard { 0.0 } else { -1000.0 }, 0.0), MACHINEGUN, Default::default());
        let armor = stage.snapshot.items.pop().unwrap();
        stage.snapshot.events.push(Event {
            kind: EventKind::Pickup { item: armor.kind },
            player: None,
            position: armor.position,
        });
        let mut wants_it = |span| {
            stage.run(span);
            stage.session.choices(stage.bots[0]).unwrap().iter().any(|choice| choice.item == Some(armor.kind))
        };
        assert_eq!(wants_it(1000), !heard);
        // It is back after 25 s, and about 6 s away.
        assert!(!heard || (!wants_it(10_000) && wants_it(9500)));
    }
}

#[test]
fn in_a_great_crowd_a_near_newcomer_is_noticed_as_soon_and_a_distant_one_within_eight_frames_more() {
    let level = screened(|_| {});
    let frames_to_notice = |crowd: usize, distance: f32, wait: i64| {
        let mut stage = Stage::sentry(&level, 1, MACHINEGUN, 5.0);
        let enemy = stage.puppet(HIDDEN, MACHINEGUN);
        (0..crowd).for_each(|_| _ = stage.puppet(HIDDEN, MACHINEGUN));
        stage.run(50 * wait);
        stage.body(enemy).origin = at(distance, 0.1 * distance);
        (0..100).position(|_| (stage.step(), stage.explain().target.is_some()).1).unwrap()
    };
    let delays = |distance| -> Vec<usize> {
        (1..=8).map(|wait| frames_to_notice(60, distance, wait) - frames_to_notice(0, distance, wait)).collect()
    };
    assert_eq!(delays(1000.0), [0; 8]);
    assert_eq!(delays(2500.0).into_iter().max(), Some(7));
}

#[test]
fn in_a_fight_another_enemy_is_followed_at_a_glance_and_taken_on_as_soon_as_the_first_has_gone() {
    let level = screened(|_| {});
    for (frame_ms, longest_gap) in [(50, 100), (8, 104)] {
        let mut stage = Stage::sentry(&level, 1, MACHINEGUN, 5.0);
        stage.frame_ms = frame_ms;
        let (first, second) = (stage.puppet(at(250.0, 60.0), MACHINEGUN), stage.puppet(at(900.0, 400.0), MACHINEGUN));
        stage.body(second).velocity = Vec3::Y * 100.0;
        stage.run(700);
        let lags_ms: Vec<i64> = (0..30)
            .map(|_| {
                let truth = stage.body(second).origin;
                stage.step();
                assert_eq!(stage.explain().target.unwrap().0, first as u16);
                (10.0 * stage.belief(second).unwrap().position.distance(truth)).round() as i64
            })
            .collect();
        assert_eq!((lags_ms.iter().min(), lags_ms.iter().max()), (Some(&0), Some(&(longest_gap - frame_ms))));
        stage.sound(EventKind::Death { killer: None, cause: ringer::frame::Cause::Weapon(RAILGUN) }, first);
        stage.snapshot.players[first].life = ringer::frame::Life::Dead;
        stage.step();
        assert_eq!(stage.explain().target.unwrap().0, second as u16);
    }
}
