//! Calibration recovers a game's real movement from rules that are wrong.

use ringer::level::LevelBuilder;
use ringer::math::Rng;
use ringer::movement;
use ringer::replay::Replay;
use ringer::rules::{MovementRules, Rules};
use ringer::session::{self, Calibration, Learning, MeasuredRule, RecordingSettings, Session, Settings, SharedLevel};

use crate::bodies::character;
use crate::field::{Host, METRE, add_box, add_spawn, metres};

/// Four bots cross a yard of kerbs and low walls for three minutes, in a game whose movement is `real`.
fn play(given: &Rules, real: &MovementRules, frame_ms: i64) -> (Calibration, tempfile::NamedTempFile) {
    let mut builder = LevelBuilder::new();
    add_box(&mut builder, [0.0, 0.0, -1.0], [40.0, 16.0, 0.0]);
    for (x, height) in [(6.0, 0.15), (14.0, 0.33), (22.0, 0.6), (30.0, 0.25)] {
        add_box(&mut builder, [x, 0.0, 0.0], [x + 3.0, 16.0, height]);
    }
    add_spawn(&mut builder, metres(2.0, 2.0, 1.0));
    let level = SharedLevel::new(builder.build().unwrap());
    let mut host = Host::new(Session::new(&level, given.clone(), Settings::default()).unwrap());
    host.session.set_learning(Learning { calibration: true, ..Learning::default() });
    let file = tempfile::NamedTempFile::new().unwrap();
    host.session.start_recording(RecordingSettings { path: Some(file.path().into()), ..Default::default() }).unwrap();
    let mut rng = Rng::new(1, 0);
    let mut place =
        || metres(rng.between(1.0, 39.0), rng.between(1.0, 15.0), 0.6).with_z(0.7 * METRE - given.movement.hull.min.z);
    (0..4).for_each(|_| host.add_bot(place(), place()));
    host.snapshot.players.iter_mut().for_each(|player| player.team = 1);
    for frame in 0..180_000 / frame_ms {
        if frame % (3000 / frame_ms) == 0 {
            host.bots.clone().into_iter().for_each(|bot| host.session.send_bot(bot, Some(place())).unwrap());
        }
        host.snapshot.time += frame_ms;
        host.snapshot.players.iter_mut().for_each(|player| player.moved_at = host.snapshot.time);
        host.session.submit(&host.snapshot).unwrap();
        host.session.step();
        for made in host.session.commands() {
            let body = &mut host.snapshot.players[usize::from(made.player)].body;
            movement::step(&host.session.scene(), real, body, &made.command, frame_ms as i32);
        }
    }
    host.session.recorder().unwrap().stop();
    (host.session.calibration(0).unwrap(), file)
}

/// The session's own calibration, and that of its movie.
fn calibrations(given: &Rules, real: &MovementRules, frame_ms: i64) -> [Calibration; 2] {
    let (live, file) = play(given, real, frame_ms);
    [live, session::calibrate(&Replay::open(file.path()).unwrap(), given).unwrap().remove(0)]
}

fn differing(calibration: &Calibration) -> Vec<MeasuredRule> {
    calibration.measurements.iter().filter(|it| it.differs).map(|it| it.rule).collect()
}

#[test]
fn wrong_speeds_gravity_and_acceleration_are_put_right() {
    let real = MovementRules::CHARACTER;
    let wrong = [
        ("run_speed = 6\njump_speed = 5.2\nacceleration_ms = 300", 16),
        ("run_speed = 4\njump_speed = 7.8\ngravity = 16", 50),
    ];
    for (keys, frame_ms) in wrong {
        for calibration in calibrations(&character(keys), &real, frame_ms) {
            let fitted = calibration.fitted;
            let ratios =
                [fitted.run_speed / real.run_speed, fitted.jump_speed / real.jump_speed, fitted.gravity / real.gravity];
            assert!(
                ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.02),
                "{ratios:?} {:#?}",
                calibration.measurements
            );
            assert!((108..=132).contains(&fitted.kinematic.acceleration_ms), "{:#?}", calibration.measurements);
        }
    }
}

#[test]
fn true_rules_stay_as_they_are() {
    let quake = Rules::unarmed();
    let sprinting = character("sprint_scale = 1.4");
    for rules in [character(""), sprinting, quake] {
        for calibration in calibrations(&rules, &rules.movement, 20) {
            assert_eq!(calibration.fitted, rules.movement, "{:#?}", calibration.measurements);
            assert!(calibration.measurements[0].samples > 100, "{:#?}", calibration.measurements);
        }
    }
}

#[test]
fn a_step_that_is_refused_lowers_the_step_height() {
    let real = character("step_height = 0.27").movement;
    for calibration in calibrations(&character(""), &real, 20) {
        assert_eq!(differing(&calibration), [MeasuredRule::StepHeight], "{:#?}", calibration.measurements);
        assert!((0.25..0.33).contains(&(calibration.fitted.step_height / METRE)), "{:#?}", calibration.measurements);
    }
}

#[test]
fn the_tool_gives_the_lines_that_would_fit() {
    let (_, file) = play(&character("run_speed = 6"), &character("run_speed = 7").movement, 50);
    let run = |json: &[&str]| {
        let mut tool = std::process::Command::new(env!("CARGO_BIN_EXE_ringer"));
        let output =
            tool.args(json).args(["replay", "calibrate", "--rules", "character"]).arg(file.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let text = run(&[]);
    let (_, lines) = text.split_once("with units_per_metre = 32:").unwrap();
    let fitted = Rules::from_toml(format!("preset = 'character'\nunits_per_metre = 32\n{lines}").as_bytes()).unwrap();
    assert!((fitted.movement.run_speed / METRE - 7.0).abs() < 0.1, "{text}");
    let json: serde_json::Value = serde_json::from_str(&run(&["--json"])).unwrap();
    assert_eq!((&json["fits"], &json["classes"][0]["measurements"][0]["rule"]), (&false.into(), &"run_speed".into()));
}
