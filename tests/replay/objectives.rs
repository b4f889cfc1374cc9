//! Takes, drops and returns, as the export gives them.

use ringer::frame::{Cause, EventKind, Objective, ObjectiveKind};
use ringer::math::Vec3;
use ringer::replay::export::{Format, Rows};
use ringer::replay::mining::MiningReport;
use serde_json::Value;

use crate::export::exported;
use crate::scripted_host::{ScriptedHost, at};

const HOME: Vec3 = Vec3::new(500.0, 500.0, 24.0);

/// Player 0 is red, and after blue's flag. Player 1 is blue.
fn host() -> ScriptedHost {
    let mut host = ScriptedHost::new(2);
    host.snapshot.players[0].team = 1;
    host.snapshot.players[1].team = 2;
    show(&mut host, HOME, None);
    host
}

fn show(host: &mut ScriptedHost, position: Vec3, carrier: Option<u16>) {
    let flag = Objective { id: 1, kind: ObjectiveKind::Carry, team: 1, position, carrier, ..Objective::default() };
    let recovery = Objective { id: 2, kind: ObjectiveKind::Reach, team: 2, ..flag };
    let is_dropped = carrier.is_none() && position != HOME;
    host.snapshot.objectives = [flag].into_iter().chain(is_dropped.then_some(recovery)).collect();
    host.run(1000);
}

fn carry(host: &mut ScriptedHost, from: Vec3, to: Vec3) {
    host.body(0).origin = from;
    show(host, from, Some(0));
    host.body(0).origin = to;
    show(host, to, Some(0));
}

fn told(host: ScriptedHost) -> Vec<String> {
    let text = exported(&host.replay(), Rows::Events, Format::JsonLines, None);
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows = rows.filter(|row| ["take", "drop", "return", "score"].iter().any(|kind| row["type"] == *kind));
    rows.map(|row| format!("{} {} {}", row["type"], row["player"], row["detail"]).replace('"', "")).collect()
}

#[test]
fn a_flag_is_taken_dropped_taken_again_and_returned() {
    let mut host = host();
    carry(&mut host, HOME, at(0.0, 0.0));
    show(&mut host, at(0.0, 0.0), None);
    carry(&mut host, at(0.0, 0.0), at(100.0, 0.0));
    show(&mut host, at(100.0, 0.0), None);
    host.body(1).origin = at(100.0, 30.0);
    show(&mut host, HOME, None);
    let wanted = ["take 0", "drop 0", "take 0", "drop 0", "return 1"];
    assert_eq!(told(host), wanted.map(|event| format!("{event} blue flag")));
}

#[test]
fn a_flag_that_falls_into_a_void_is_returned_by_nobody() {
    let mut host = host();
    carry(&mut host, HOME, at(0.0, 0.0));
    show(&mut host, HOME, None);
    assert_eq!(told(host), ["take 0 blue flag", "drop 0 blue flag", "return null blue flag"]);
}

#[test]
fn a_take_counts_though_the_taker_dies_in_the_same_frame() {
    let mut host = host();
    host.body(0).origin = HOME;
    host.add_event(EventKind::Death { killer: Some(1), cause: Cause::Unknown }, 0);
    host.snapshot.objectives[0] = Objective { id: 9, position: HOME + 20.0, ..host.snapshot.objectives[0] };
    host.run(200);
    assert_eq!(told(host), ["take 0 blue flag", "drop 0 blue flag"]);
}

#[test]
fn a_capture_is_no_drop_and_its_highlight_starts_at_the_take() {
    let captured = || {
        let mut host = host();
        carry(&mut host, HOME, at(0.0, 0.0));
        host.add_event(EventKind::Score, 0);
        show(&mut host, HOME, None);
        host
    };
    assert_eq!(told(captured()), ["take 0 blue flag", "score 0 null"]);
    let mut report = MiningReport::default();
    report.add("", &captured().replay());
    let highlight = &report.matches.highlights[0];
    assert_eq!((highlight.from_seconds, highlight.at.at_seconds), (1.0, 3.0));
}

#[test]
fn a_flag_that_the_game_puts_back_is_not_returned_by_one_who_was_near() {
    let mut host = host();
    carry(&mut host, HOME, at(0.0, 0.0));
    for distance in [60.0, 80.0] {
        host.body(1).origin = at(distance, 0.0);
        show(&mut host, at(0.0, 0.0), None);
    }
    show(&mut host, HOME, None);
    assert_eq!(told(host), ["take 0 blue flag", "drop 0 blue flag", "return null blue flag"]);
}
