//! Tuning files, and the tool that prints them.

use std::collections::BTreeSet;
use std::process::Command;

use ringer::brain::Tuning;

use crate::stage::*;

fn read(text: &str) -> Tuning {
    let (tuning, unknown) = Tuning::from_toml(text.as_bytes()).unwrap();
    assert_eq!(unknown, []);
    tuning
}

fn refusal(text: &str) -> String {
    Tuning::from_toml(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_key_is_described_and_its_default_is_in_range() {
    let mut paths = BTreeSet::new();
    for (key, value) in Tuning::default().values() {
        assert!(key.min < key.max && Tuning::default().set(&key.path(), value).is_ok(), "{key:?}");
        assert!(key.reason.len() > 8 && key.reason.ends_with('.'), "{key:?}");
        // The header has room for so much.
        assert!(key.path().len() < 64 && key.unit.len() < 32, "{key:?}");
        assert!(paths.insert(key.path()), "{key:?}");
    }
    assert!(paths.len() >= 150);
}

#[test]
fn the_limits_of_senses_and_hands_stand_apart() {
    let is_limit = |path: &str| Tuning::keys().find(|key| key.path() == path).unwrap().is_human_limit();
    assert!(
        is_limit("limits.reaction.expert_ms")
            && is_limit("limits.hand.fastest_turn")
            && is_limit("limits.sight.field_of_view")
    );
    assert!(!is_limit("items.loyalty") && !is_limit("skill.expert_prudence"));
}

#[test]
fn what_is_printed_reads_back_to_the_bit() {
    let mut odd = Tuning::default();
    for key in Tuning::keys() {
        let value = key.min + (key.max - key.min) / 3.0;
        odd.set(&key.path(), if key.whole { value.floor() } else { value }).unwrap();
    }
    for tuning in [Tuning::default(), odd] {
        assert_eq!(read(&tuning.to_toml()), tuning);
    }
}

#[test]
fn a_file_may_be_written_in_any_of_tomls_ways() {
    let mut wanted = Tuning::default();
    wanted.set("limits.sight.detail_range", 2000.0).unwrap();
    wanted.set("items.period_ms", 1000.0).unwrap();
    for text in [
        "[limits.sight]\ndetail_range = 2000\n[items]\nperiod_ms = 1000",
        "\u{feff}limits.sight.detail_range = 2e3\r\nitems.period_ms = 1_000.0\r\n",
        "limits = { sight = { detail_range = +2_000.0 } }\n\"items.period_ms\" = 1000",
    ] {
        assert_eq!(read(text), wanted, "{text}");
    }
    assert_eq!(read(""), Tuning::default());
}

#[test]
fn unknown_keys_are_passed_over_and_listed_in_order() {
    let text = "stall_ms = 5\n[retired]\nzest = 'much'\n[items]\nloyalty = 2\nloyality = 3\n";
    let (tuning, unknown) = Tuning::from_toml(text.as_bytes()).unwrap();
    assert_eq!(tuning, read("items.loyalty = 2"));
    assert_eq!(
        unknown.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "line 1: stall_ms is not a key, and is passed over; did you mean recovery.stall_ms?",
            "line 3: retired.zest is not a key, and is passed over",
            "line 6: items.loyality is not a key, and is passed over; did you mean items.loyalty?",
        ]
    );
}

#[test]
fn a_bad_value_is_refused_with_its_line_and_key() {
    assert_eq!(refusal("\n[items]\nloyalty = 9"), "line 3: items.loyalty must be from 1 to 5, not 9");
    assert_eq!(refusal("items.loyalty = nan"), "line 1: items.loyalty must be from 1 to 5, not NaN");
    assert_eq!(refusal("items.loyalty = '2'"), "line 1: items.loyalty must be a number");
    assert_eq!(
        refusal("items.period_ms = 0.5"),
        "line 1: items.period_ms must be a whole number from 0 to 10000, not 0.5"
    );
    assert!(refusal("[items\n").starts_with("line 1: "));
    assert!(refusal(&"#".repeat(2 << 20)).contains("may have 1048576"));
}

#[test]
fn each_bot_reacts_by_its_own_tuning_and_an_exact_log_repeats_it() {
    let time_to_fire = |tuned: usize| {
        let mut stage = Stage::new(&yard(), 1);
        stage.record();
        stage.post(at(0.0, 0.0), MACHINEGUN, 5.0);
        stage.post(at(400.0, 0.0), MACHINEGUN, 5.0);
        stage.session.set_tuning(stage.bots[tuned], read("limits.reaction.expert_ms = 1500").into()).unwrap();
        let (elapsed, _) = stage.first_shot(5000).unwrap();
        stage.verified_replay();
        elapsed
    };
    assert!(time_to_fire(0) > 1000);
    assert!(time_to_fire(1) < 500);
}

#[test]
fn the_tool_prints_the_defaults_or_a_file_over_them() {
    let run = |arguments: &[&str]| {
        let output = Command::new(env!("CARGO_BIN_EXE_ringer")).arg("tuning").args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    assert_eq!(run(&[]), (0, Tuning::default().to_toml(), String::new()));

    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    std::fs::write(path, "items.loyalty = 1.1\nitems.zest = 1").unwrap();
    let (code, printed, warnings) = run(&[path, "--json"]);
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let loyalty = report["keys"].as_array().unwrap().iter().find(|key| key["key"] == "items.loyalty").unwrap();
    assert_eq!((code, &loyalty["value"], &report["unknown_keys"][0]), (0, &1.1.into(), &"items.zest".into()));
    assert!(warnings.contains("line 2: items.zest"), "{warnings}");

    std::fs::write(path, "items.loyalty = 0").unwrap();
    let (code, _, error) = run(&[path]);
    assert!(code == 2 && error.contains("line 1: items.loyalty must be"), "{error}");
}
