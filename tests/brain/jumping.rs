//! Movement that takes skill.

use crate::stage::*;
use ringer::brain::Tuning;
use ringer::frame::{BodyFlags, Command};
use ringer::math::{Millis, Vec3};
use ringer::session::{BotSettings, SharedLevel};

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

/// Two walkways side by side, the far one at this height, which ramps join only at a distant end.
fn hairpin(gap: i32, height: i32) -> SharedLevel {
    // The platform is part of the near walkway.
    let gap = gap + 24;
    platform(24, |builder| {
        solid(builder, [-300, -150, -64], [24, 1500, 0]);
        solid(builder, [gap, -150, -64], [gap + 300, 1000, height]);
        solid(builder, [0, 1300, -64], [gap + 300, 1500, 0]);
        for stair in 0..10 {
            let y = 1000 + 30 * stair;
            solid(builder, [gap, y, -64], [gap + 300, y + 30, height * (9 - stair) / 10]);
        }
    })
}

/// The seconds that a trip across the hairpin takes. A shot at the feet throws the bot up, as the game's would.
fn crossing_seconds(mut stage: Stage, goal: Vec3) -> f32 {
    let began = stage.snapshot.time;
    let blast = stage.session.overlay().navigation().profile.blast.unwrap();
    while stage.origin().distance(goal) > 30.0 {
        let command = stage.step();
        if fires(&command) && command.view.pitch > 80.0 {
            let body = stage.body(0);
            body.velocity.z += blast.kick;
            body.flags |= BodyFlags::KNOCKED;
            body.timer_ms = 180;
        }
        assert!(stage.snapshot.time - began < 15_000 && stage.origin().z > 0.0, "at {}", stage.origin());
    }
    (stage.snapshot.time - began) as f32 * 0.001
}

#[test]
fn an_expert_strafe_jumps_a_wide_gap_that_a_beginner_goes_round() {
    let level = hairpin(272, 0);
    let goal = at(450.0, 0.0);
    let seconds = |skill: f32, seed: u64, frame_ms: Millis| {
        let start = at(-250.0 + 30.0 * seed as f32, 60.0 * seed as f32 - 100.0);
        let mut stage = runner(&level, seed, skill, Tuning::default(), [start, goal]);
        stage.snapshot.players[0].ammo[usize::from(ROCKETS)] = 0;
        crossing_seconds(Stage { frame_ms, ..stage }, goal)
    };
    for frame_ms in [8, 16, 25, 33, 50] {
        for seed in 0..7 {
            let seconds = seconds(5.0, seed, frame_ms);
            assert!(seconds < 4.0, "{seconds} s with seed {seed} at {frame_ms} ms");
        }
    }
    assert!(seconds(1.0, 0, 50) > 6.0);
}

#[test]
fn a_rocket_jump_is_a_short_cut_only_for_the_skilled_the_strong_and_the_armed() {
    let level = hairpin(0, 150);
    let goal = at(150.0, 0.0) + Vec3::Z * 150.0;
    let seconds = |skill: f32, armor: i32, ammo| {
        let mut stage = runner(&level, 1, skill, Tuning::default(), [at(-250.0, 0.0), goal]);
        stage.snapshot.players[0].armor = armor;
        stage.snapshot.players[0].ammo[usize::from(ROCKETS)] = ammo;
        crossing_seconds(stage, goal)
    };
    assert!(seconds(5.0, 150, 10) < 4.0);
    for (skill, armor, ammo) in [(1.0, 150, 10), (5.0, 0, 10), (5.0, 150, 0)] {
        assert!(seconds(skill, armor, ammo) > 5.5, "skill {skill}, {armor} armour, {ammo} rockets");
    }
}
