//! Movement that takes skill.

use crate::stage::*;
use ringer::brain::Tuning;
use ringer::frame::Command;
use ringer::math::{Millis, Vec3};
use ringer::session::{BotSettings, SharedLevel};

fn tuned(values: &[(&str, f32)]) -> Tuning {
    let mut tuning = Tuning::default();
    values.iter().for_each(|(key, value)| tuning.set(key, *value).unwrap());
    tuning
}

fn runner(level: &SharedLevel, seed: u64, skill: f32, tuning: Tuning, [from, to]: [Vec3; 2]) -> Stage {
    let mut stage = Stage::new(level, seed);
    stage.free = true;
    stage.bot(from, ROCKETS, BotSettings { skill, ..BotSettings::default() });
    stage.session.set_tuning(stage.bots[0], tuning.into()).unwrap();
    stage.session.send_bot(stage.bots[0], Some(to)).unwrap();
    stage
}

/// The mean speed at the first take-off of runs across open ground, all of which are made by whole key presses.
fn take_off_speed(skill: f32, frame_ms: Millis, tuning: &Tuning) -> f32 {
    let is_by_keys = |command: Command| [command.forward, command.right].iter().all(|key| [-127, 0, 127].contains(key));
    mean((0..12).map(|seed| {
        let ends = [at(-900.0, 0.0), at(900.0, 130.0 * seed as f32 - 700.0)];
        let mut stage = runner(&yard(), seed, skill, tuning.clone(), ends);
        stage.frame_ms = frame_ms;
        for _ in 0..3000 / frame_ms {
            let speed = stage.body(0).velocity.length();
            let command = stage.step();
            assert!(is_by_keys(command), "{command:?}");
            if command.up > 0 {
                return speed;
            }
        }
        panic!("no jump with seed {seed} at {frame_ms} ms");
    }))
}

#[test]
fn a_circle_jump_takes_off_faster_than_a_run_at_any_frame_rate() {
    let never = tuned(&[("circle_jumping.expert_share", 0.0)]);
    let always = tuned(&[("circle_jumping.expert_share", 1.0)]);
    for frame_ms in [8, 25, 50] {
        let speeds = [&never, &always].map(|tuning| take_off_speed(5.0, frame_ms, tuning));
        assert!(speeds[0] < 345.0 && (370.0..410.0).contains(&speeds[1]), "{speeds:?} at {frame_ms} ms");
    }
}

#[test]
fn take_offs_get_faster_with_skill() {
    let speeds = [1.0, 3.0, 5.0].map(|skill| take_off_speed(skill, 50, &Tuning::default()));
    assert!(speeds[0] + 10.0 < speeds[1] && speeds[1] + 10.0 < speeds[2], "{speeds:?}");
}

#[test]
fn no_curve_leads_off_a_walkway() {
    for half_width in [24, 48, 72, 110] {
        let level = platform(24, |builder| solid(builder, [0, -half_width, -64], [1600, half_width, 0]));
        for seed in 0..6 {
            let goal = at(1500.0, 0.0);
            let mut stage = runner(&level, seed, 5.0, Tuning::default(), [at(0.0, 0.0), goal]);
            assert!(stage.until(7000, |stage| stage.origin().distance(goal) < 30.0), "{half_width}, seed {seed}");
        }
    }
}
