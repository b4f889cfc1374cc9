//! Frame rates and slots change nothing that matters.

use crate::aiming::accuracy;
use crate::stage::*;
use ringer::frame::{Cause, EventKind, Life};
use ringer::math::Vec3;
use ringer::rules::Rules;
use ringer::session::SharedLevel;

#[test]
fn aim_and_reaction_hold_at_any_frame_rate_and_with_uneven_frames() {
    let level = yard();
    let rates: [&[i64]; 5] = [&[50], &[25], &[17, 17, 16], &[8], &[12, 45, 20, 33, 8, 50]];
    let measure = |frames: &[i64]| {
        let start = |seed| {
            let mut stage = Stage::sentry(&level, seed, LIGHTNING, 5.0);
            stage.frame_ms = frames[0];
            stage.puppet(at(400.0, 100.0), MACHINEGUN);
            stage
        };
        (
            accuracy(&mut start(1), (0, 1), 600, frames),
            mean((0..40).map(|seed| start(seed).first_shot(1500).unwrap().0 as f32)),
        )
    };
    let figures = rates.map(measure);
    for (share, first_shot_ms) in figures {
        assert!((share - figures[0].0).abs() < 0.06 && (first_shot_ms - figures[0].1).abs() < 80.0, "{figures:?}");
    }
}

/// A sentry with a lightning gun and its enemy, and their slots.
fn face_off(level: &SharedLevel, rules: &Rules, bot_first: bool, enemy_at: Vec3) -> (Stage, (usize, usize)) {
    let mut stage = Stage::with_rules(level, 1, rules.clone());
    let enemy = (!bot_first).then(|| stage.puppet(enemy_at, MACHINEGUN));
    let bot = stage.post(at(0.0, 0.0), LIGHTNING, 5.0);
    let enemy = enemy.unwrap_or_else(|| stage.puppet(enemy_at, MACHINEGUN));
    (stage, (bot, enemy))
}

/// Accuracy against an enemy in a later slot, less that against one in an earlier slot.
fn slot_gap(host_says_so: bool) -> f32 {
    let (level, rules) = (yard(), Rules { commands_run_in_slot_order: host_says_so, ..Rules::quake3() });
    let [early, late] = [true, false].map(|bot_first| {
        let (mut stage, slots) = face_off(&level, &rules, bot_first, at(400.0, 0.0));
        accuracy(&mut stage, slots, 3000, &[50])
    });
    early - late
}

#[test]
fn a_late_slot_hits_as_often_as_an_early_one_once_the_host_says_how_it_orders_commands() {
    let (equalised, raw) = (slot_gap(true), slot_gap(false));
    assert!(equalised.abs() < 0.015 && raw > 0.04, "{equalised} and {raw}");
}

#[test]
fn a_kill_by_a_later_slot_is_news_a_frame_later_than_one_by_an_earlier_slot() {
    let (level, rules) = (yard(), Rules { commands_run_in_slot_order: true, ..Rules::quake3() });
    let shots_after_kill_by = |killer: u16| {
        let mut stage = Stage::with_rules(&level, 1, rules.clone());
        stage.puppet(at(-1100.0, 1100.0), RAILGUN);
        stage.post(at(0.0, 0.0), LIGHTNING, 5.0);
        stage.puppet(at(-1100.0, -1100.0), RAILGUN);
        let victim = stage.puppet(at(300.0, 0.0), MACHINEGUN);
        assert!(fires(stage.run(1000).last().unwrap()));
        stage.snapshot.players[victim].life = Life::Dead;
        stage.sound(EventKind::Death { killer: Some(killer), cause: Cause::Weapon(RAILGUN) }, victim);
        stage.run(150).into_iter().filter(fires).count()
    };
    assert_eq!([0, 2].map(shots_after_kill_by), [0, 1]);
}

#[test]
fn an_enemy_in_a_later_slot_is_missed_a_frame_later_than_one_in_an_earlier_slot() {
    let (level, rules) = (screened(|_| {}), Rules { commands_run_in_slot_order: true, ..Rules::quake3() });
    let shots_after_hiding = |bot_first: bool| {
        let (mut stage, (_, enemy)) = face_off(&level, &rules, bot_first, at(400.0, 100.0));
        stage.tune(&[("trigger.release_reactions", 0.0)]);
        assert!(fires(stage.run(1000).last().unwrap()));
        stage.body(enemy).origin = at(400.0, -100.0);
        stage.run(150).into_iter().filter(fires).count()
    };
    assert_eq!([false, true].map(shots_after_hiding), [0, 1]);
}

#[test]
fn an_enemy_in_a_later_slot_is_left_for_another_a_frame_later_than_one_in_an_earlier_slot() {
    let (level, rules) = (screened(|_| {}), Rules { commands_run_in_slot_order: true, ..Rules::quake3() });
    let frames_held = |bot_first: bool| {
        let (mut stage, (_, enemy)) = face_off(&level, &rules, bot_first, at(400.0, 100.0));
        stage.puppet(at(600.0, 400.0), MACHINEGUN);
        stage.run(1500);
        stage.body(enemy).origin = at(400.0, -100.0);
        let is_held = |_: &usize| {
            stage.step();
            stage.explain().target.is_some_and(|target| usize::from(target.0) == enemy)
        };
        (0..10).take_while(is_held).count()
    };
    assert_eq!([false, true].map(frames_held), [0, 1]);
}
