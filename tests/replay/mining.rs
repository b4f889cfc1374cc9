use ringer::replay::Replay;
use ringer::replay::mining::MiningReport;
use serde_json::json;

use crate::sample_match::{ADA, FORMULA, MARKUP, sample_match};

fn report(copies: usize) -> MiningReport {
    let mut report = MiningReport::default();
    let replay = Replay::from_bytes(sample_match()).unwrap();
    (0..copies).for_each(|_| report.add("story", &replay));
    report
}

#[test]
fn the_sample_match_gives_its_statistics_with_the_warm_up_apart() {
    let found = report(1).json();
    let played = &found["matches"];
    let warmup = &found["warmup"];
    assert_eq!((&warmup["causes"], &played["causes"]), (&json!({ "railgun": 1 }), &json!({ "railgun": 2, "lava": 1 })));
    assert_eq!(played["weapons"]["railgun"], json!({ "shots": 3, "hits": 2, "damage": 200, "kills": 2 }));
    assert_eq!(played["weapons"]["rocketlauncher"], json!({ "shots": 1, "hits": 1, "damage": 90, "kills": 0 }));
    let quad = &played["items"]["item_quad"];
    assert_eq!((&quad["by_player"], &quad["waited_seconds"]), (&json!({ MARKUP: 1 }), &json!(2.0)));
    assert_eq!((&played["quits_by_streak"], &played["quits"][0]["player"]), (&json!({ "2": 1 }), &json!(FORMULA)));

    let moments = |list: &str, key: &str| -> Vec<_> {
        played[list].as_array().unwrap().iter().map(|it| json!([it["player"], it[key], it["at_seconds"]])).collect()
    };
    assert_eq!(moments("highlights", "kind"), [json!([MARKUP, "mid_air", 8.0]), json!([ADA, "multi_kill", 4.5])]);
    assert_eq!(moments("stuck", "seconds"), [json!(["Statue", 12.6, 2.2])]);

    let heat = &played["heatmaps"]["yard/one"];
    assert_eq!(heat["deaths"], json!([[96, 32, 32, 1], [416, 224, 32, 2]]));
    let traffic: f64 = heat["traffic_ms"].as_array().unwrap().iter().map(|cube| cube[3].as_f64().unwrap()).sum();
    assert!((traffic / 1000.0 - played["player_seconds"].as_f64().unwrap()).abs() < 1e-6);
}

#[test]
fn a_capture_is_a_highlight() {
    let mut host = crate::scripted_host::ScriptedHost::new(2);
    let mut report = MiningReport::default();
    host.add_event(ringer::frame::EventKind::Score, 1);
    host.step();
    report.add("", &host.replay());
    assert_eq!((report.matches.highlights[0].kind, report.matches.players["Player 1"].scores), ("capture", 1));
}

#[test]
fn a_name_of_any_length_fits_a_table() {
    let mut report = MiningReport::default();
    let name = "x".repeat(1 << 16);
    report.add(&name, &Replay::from_bytes(sample_match()).unwrap());
    assert!(report.text().contains(&name));
}

#[test]
fn many_replays_add_up_and_their_lists_stay_short() {
    let found = report(150).matches;
    assert_eq!((found.deaths, found.highlights_by_kind["mid_air"], found.highlights.len()), (450, 150, 100));
}

#[test]
fn names_stay_text_on_the_page_and_in_the_terminal() {
    let page = report(1).page();
    let text = report(1).text();
    assert!(page.contains("&lt;/script&gt;&lt;img") && !page.contains("<img"));
    insta::assert_snapshot!(text);
}
