//! Moving in a fight.

use crate::stage::*;
use ringer::frame::Missile;
use ringer::math::Vec3;
use ringer::session::{BotSettings, SharedLevel};

fn duel(level: &SharedLevel, seed: u64, distance: f32) -> Stage {
    let mut stage = Stage::new(level, seed);
    stage.free = true;
    stage.bot(at(0.0, 0.0), LIGHTNING, BotSettings { skill: 5.0, ..BotSettings::default() });
    stage.snapshot.players[0].health = 200;
    stage.puppet(at(distance, 0.0), MACHINEGUN);
    stage
}

#[test]
fn it_dodges_by_key_presses_and_without_a_rhythm() {
    let commands = duel(&yard(), 1, 300.0).run(60_000);
    assert!(
        commands.iter().all(|command| [command.forward, command.right].iter().all(|key| [-127, 0, 127].contains(key)))
    );
    let strafes: Vec<i8> = commands.iter().map(|command| command.right).filter(|key| *key != 0).collect();
    let runs: Vec<f32> = strafes.chunk_by(|a, b| a == b).map(|run| run.len() as f32).collect();
    let usual = mean(runs.iter().copied());
    let spread = mean(runs.iter().map(|run| (run - usual).powi(2))).sqrt();
    assert!(runs.len() > 60 && spread > 0.35 * usual, "{runs:?}");
}

#[test]
fn it_never_dodges_off_a_small_platform() {
    let level = platform(110, |builder| solid(builder, [400, -60, -64], [520, 60, 0]));
    for seed in 0..100 {
        let mut stage = duel(&level, seed, 450.0);
        let mut travelled = 0.0;
        for frame in 0..300 {
            if frame % 30 == 0 {
                stage.snapshot.missiles = vec![rocket_at(frame, stage.body(0).origin)];
            }
            stage.step();
            travelled += stage.body(0).velocity.length() * 0.05;
            assert!(stage.body(0).origin.z > 0.0, "seed {seed}, frame {frame}");
        }
        assert!(travelled > 1200.0, "{travelled}");
    }
}

fn rocket_at(id: u32, target: Vec3) -> Missile {
    let position = Vec3::new(target.x + 700.0, target.y, 120.0);
    Missile {
        id,
        owner: None,
        weapon: ROCKETS,
        position,
        velocity: (target.with_z(0.0) - position).normalize() * 900.0,
    }
}

#[test]
fn it_steps_out_of_the_splash_of_a_rocket_that_it_sees_coming() {
    let level = yard();
    let gaps = (0..20).map(|seed| {
        let mut stage = Stage::sentry(&level, seed, MACHINEGUN, 5.0);
        stage.free = true;
        stage.run(500);
        stage.snapshot.missiles = vec![rocket_at(1, at(0.0, 0.0))];
        stage.run(800);
        stage.body(0).origin.truncate().length()
    });
    let gap = mean(gaps);
    assert!(gap > 100.0, "{gap}");
}
