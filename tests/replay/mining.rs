use ringer::frame::{BodyFlags, Cause, EventKind};
use ringer::replay::Replay;
use ringer::replay::mining::MiningReport;
use serde_json::json;

use crate::sample_match::{ADA, FORMULA, MARKUP, sample_match};
use crate::scripted_host::{RAILGUN, ScriptedHost};

/// Of so many files that hold the sample match, and differ only in the padding at their ends.
fn report(files: usize) -> MiningReport {
    let mut report = MiningReport::default();
    let bytes = sample_match();
    let padded = |length| Replay::from_bytes([bytes.clone(), vec![0; length]].concat()).unwrap();
    (0..files).for_each(|length| report.add("story", &padded(length)));
    report
}

fn report_on(host: ScriptedHost) -> MiningReport {
    let mut report = MiningReport::default();
    report.add("a b:c.replay", &host.replay());
    report
}

fn kill(host: &mut ScriptedHost, killer: u16, victim: u16) {
    host.add_event(EventKind::Death { killer: Some(killer), cause: Cause::Weapon(RAILGUN) }, victim);
    host.run(500);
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
    let mut host = ScriptedHost::new(2);
    let mut report = MiningReport::default();
    host.add_event(EventKind::Score, 1);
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
fn many_replays_add_up_and_the_page_links_to_every_highlight() {
    let report = report(150);
    let found = &report.matches;
    assert_eq!((found.deaths, found.highlights_by_kind["mid_air"], found.stuck.len()), (450, 150, 100));
    // The double kill begins at 3 s.
    let link = "<a href=\"story.html#t=1.00&amp;player=0&amp;camera=chase\">2 kills";
    assert_eq!((found.highlights.len(), report.page().matches(link).count()), (300, 150));
    assert_eq!(report.page().matches("&amp;player=3&amp;camera=chase\">stayed for 13 s").count(), 100);
    assert!(report.text().contains("and 288 more"));
}

#[test]
fn a_copy_of_a_file_is_counted_once() {
    let mut report = report(1);
    report.add("copy", &Replay::from_bytes(sample_match()).unwrap());
    assert_eq!((report.replays, report.copies, report.matches.deaths), (1, 1, 3));
}

#[test]
fn a_team_kill_is_no_kill() {
    let mut host = ScriptedHost::new(3);
    (0..3).for_each(|player| host.snapshot.players[player].team = [1, 1, 2][player]);
    kill(&mut host, 0, 1);
    kill(&mut host, 0, 2);
    let found = report_on(host).matches;
    let killer = &found.players["Player 0"];
    assert_eq!((killer.kills, killer.team_kills, found.weapons["railgun"].kills), (1, 1, 1));
    assert!(found.highlights.is_empty());
}

#[test]
fn two_players_of_one_name_have_a_row_each() {
    let mut host = ScriptedHost::new(2);
    (0..2).for_each(|player| host.session.set_name(player, "Twin").unwrap());
    kill(&mut host, 0, 1);
    let players = report_on(host).matches.players;
    let rows: Vec<_> = players.iter().map(|(name, it)| (name.as_str(), it.kills, it.deaths)).collect();
    assert_eq!(rows, [("Twin", 1, 0), ("Twin (2)", 0, 1)]);
}

#[test]
fn a_jump_in_the_clock_is_not_time_played() {
    let mut host = ScriptedHost::new(1);
    host.body(0).flags |= BodyFlags::BOT;
    host.run(1050);
    host.snapshot.time += 30_000;
    host.run(1050);
    let found = report_on(host).matches;
    assert_eq!((found.stuck.len(), found.seconds.round(), found.player_seconds.round()), (0, 2.0, 2.0));
}

#[test]
fn heatmaps_go_by_storey_and_a_cluster_of_deaths_links_to_one() {
    let mut host = ScriptedHost::new(2);
    host.body(1).origin.z += 256.0;
    host.run(3000);
    (0..3).for_each(|_| kill(&mut host, 0, 1));
    let report = report_on(host);
    let page = report.page();
    assert!(
        page.contains("Storey 1 of 2, at a height of about 32") && page.contains("2 of 2, at a height of about 288")
    );
    assert!(page.contains("<a href=\"a%20b%3Ac.html#t=1.00&amp;player=1&amp;camera=chase\">#1: one of 3 deaths"));
    assert_eq!(report.json()["matches"]["death_clusters"][0]["deaths"], 3);
}

#[test]
fn two_sets_are_compared_by_rates_and_a_small_difference_may_be_chance() {
    let set = |kills, seconds: i64| {
        let mut host = ScriptedHost::new(2);
        (0..kills).for_each(|_| kill(&mut host, 0, 1));
        host.run(1000 * seconds + 50 - 500 * kills);
        report_on(host)
    };
    for (kills, rate, is_clear) in [(24, 720.0, false), (60, 1800.0, true)] {
        let mut report = set(kills, 60);
        report.set_baseline(set(10, 30));
        let deaths = &report.json()["comparison"][0];
        let rates = ["baseline", "now"].map(|set| deaths[set].as_f64().unwrap().round());
        assert_eq!((&deaths["name"], rates, &deaths["clear"]), (&json!("deaths"), [600.0, rate], &json!(is_clear)));
        assert!(report.text().contains("Against the baseline") && report.page().contains("Change in deaths on"));
    }
}

#[test]
fn names_stay_text_on_the_page_and_in_the_terminal() {
    let page = report(1).page();
    let text = report(1).text();
    assert!(page.contains("&lt;/script&gt;&lt;img") && !page.contains("<img"));
    insta::assert_snapshot!(text);
}
