//! Frame rates and slots change nothing that matters.

use crate::aiming::accuracy;
use crate::stage::*;
use ringer::rules::Rules;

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

/// Accuracy against an enemy in a later slot, less that against one in an earlier slot.
fn slot_gap(host_says_so: bool) -> f32 {
    let (level, rules) = (yard(), Rules { commands_run_in_slot_order: host_says_so, ..Rules::quake3() });
    let [early, late] = [true, false].map(|bot_first| {
        let mut stage = Stage::with_rules(&level, 1, rules.clone());
        let enemy = (!bot_first).then(|| stage.puppet(at(400.0, 0.0), MACHINEGUN));
        let bot = stage.post(at(0.0, 0.0), LIGHTNING, 5.0);
        let enemy = enemy.unwrap_or_else(|| stage.puppet(at(400.0, 0.0), MACHINEGUN));
        accuracy(&mut stage, (bot, enemy), 3000, &[50])
    });
    early - late
}

#[test]
fn a_late_slot_hits_as_often_as_an_early_one_once_the_host_says_how_it_orders_commands() {
    let (equalised, raw) = (slot_gap(true), slot_gap(false));
    assert!(equalised.abs() < 0.015 && raw > 0.04, "{equalised} and {raw}");
}
