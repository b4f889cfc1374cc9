use ringer::frame::{Cause, EventKind};
use ringer::math::Vec3;
use ringer::replay::export::{Export, Format, Rows};
use ringer::replay::{Replay, ReplayEvent};
use ringer::session::RecordingSettings;
use serde_json::Value;

use crate::sample_match::{ADA, CHAT, sample_match};
use crate::scripted_host::{ScriptedHost, at};

pub fn exported(replay: &Replay, rows: Rows, format: Format, secret: Option<&str>) -> String {
    let mut bytes = Vec::new();
    Export::new(replay, secret).write(rows, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn export_sample_match(format: Format, secret: Option<&str>) -> String {
    exported(&Replay::from_bytes(sample_match()).unwrap(), Rows::Events, format, secret)
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn text_survives_csv_and_is_never_a_formula() {
    let text = export_sample_match(Format::Csv, None);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    let cells: Vec<&str> = rows.iter().flatten().collect();
    assert!([ADA, "'=1+1", &format!("'{CHAT}")].iter().all(|wanted| cells.contains(wanted)));
    assert!(cells.iter().all(|cell| !cell.starts_with(['=', '@', '+', '-']) || cell.parse::<f32>().is_ok()));
    assert!(
        objects(&export_sample_match(Format::JsonLines, None))
            .iter()
            .any(|row| row["text"] == CHAT && row["name"] == "=1+1")
    );
}

#[test]
fn plain_lines_have_four_parts() {
    let text = export_sample_match(Format::Lines, None);
    assert!(text.contains("\n10.000#door_1 opened#1.5_-2_3#10_20_30\n"), "{text}");
    assert!(text.contains("\n9.000#death#400_200_24.125#0_0_0\n") && text.lines().all(|it| it.split('#').count() == 4));
}

#[test]
fn pseudonyms_depend_on_the_secret_and_no_name_is_left() {
    let names = |secret| {
        objects(&export_sample_match(Format::JsonLines, Some(secret)))
            .iter()
            .map(|it| it["name"].clone())
            .collect::<Vec<_>>()
    };
    assert!(names("one") == names("one") && names("one") != names("two"));
    for format in [Format::Csv, Format::JsonLines, Format::Analytics] {
        let text = export_sample_match(format, Some("one"));
        assert!(
            ["Ada", "Statue", "script", "1+1", "gg", "\"00ff\""].iter().all(|private| !text.contains(private)),
            "{text}"
        );
    }
}

#[test]
fn positions_are_in_the_hosts_space_and_leave_out_pauses() {
    let host_axes = [Vec3::X, -Vec3::Z, Vec3::Y].map(|axis| axis / 32.0);
    let mut host = ScriptedHost::with(1, RecordingSettings { host_axes, ..Default::default() });
    host.body(0).origin = at(64.0, 16.0).with_z(32.0);
    host.body(0).view.yaw = 90.0;
    for paused in [false, true, false] {
        host.session.recorder().unwrap().set_paused(paused);
        host.run(1000);
    }
    let lines = ["0.000", "0.600", "2.400"].map(|time| format!("{time}#position#2_1_-0.5#0_-90_0\n"));
    assert_eq!(exported(&host.replay(), Rows::Positions(600), Format::Lines, None), lines.concat());
}

#[test]
fn analytics_bodies_keep_within_the_protocols_limits() {
    let mut host =
        ScriptedHost::with(2, RecordingSettings { map: "𝄞".repeat(90), started_at: 5, ..Default::default() });
    for _ in 0..60 {
        host.add_event(EventKind::Death { killer: Some(1), cause: Cause::Telefrag }, 0);
        host.session.record_event(ReplayEvent { text: "1 é-".repeat(50).into(), ..Default::default() }).unwrap();
        host.step();
    }
    let text = exported(&host.replay(), Rows::Events, Format::Analytics, None);
    let mut count = 0;
    let is_name = |name: &str| {
        let plain = name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
        plain && name.len() <= 40 && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
    };
    assert!(text.lines().all(|body| body.len() < 130_000));
    for body in objects(&text) {
        let events = body["events"].as_array().unwrap();
        assert!(body["client_id"].is_string() && (1..=25).contains(&events.len()));
        for event in events {
            let params = event["params"].as_object().unwrap();
            assert!(
                is_name(event["name"].as_str().unwrap()) && params.len() <= 25 && params.keys().all(|it| is_name(it))
            );
            assert!(params.values().filter_map(Value::as_str).all(|value| value.encode_utf16().count() <= 100));
            assert_eq!(event["timestamp_micros"], 1000 * (5 + params["time_ms"].as_i64().unwrap()));
            count += 1;
        }
    }
    assert_eq!(count, 60 + 60 + 2 + 1, "with the joins and the phase");
}
