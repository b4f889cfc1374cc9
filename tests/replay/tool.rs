//! `ringer replay`, as its users run it.

use std::fs;
use std::path::Path;
use std::process::Command;

use ringer::session::RecordingSettings;
use serde_json::{Value, json};

use crate::damage::of_a_later_version;
use crate::sample_match::sample_match;
use crate::scripted_host::ScriptedHost;

/// The exit code, the output and the complaints.
fn ringer(folder: &Path, words: &str) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_ringer")).current_dir(folder).arg("replay").args(words.split(' ')).output();
    let output = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn keys(folder: &Path, words: &str, keys: &[&str]) -> Value {
    let report: Value = serde_json::from_str(&ringer(folder, &format!("{words} --json")).1).unwrap();
    keys.iter().map(|key| report[key].clone()).collect()
}

fn fleet() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let file = sample_match();
    fs::create_dir(folder.path().join("deeper")).unwrap();
    let files = [("a.replay", &file[..]), ("deeper/CUT.REPLAY", &file[..file.len() - 1]), ("bad.replay", b"hello")];
    files
        .into_iter()
        .chain([("empty.replay", &[][..]), ("notes.txt", b"")])
        .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn info_has_the_promised_keys_and_says_when_a_file_was_cut() {
    let folder = fleet();
    let promised = ["seconds", "players", "kills", "truncated"];
    assert_eq!(keys(folder.path(), "info a.replay", &promised), json!([16.0, 5, 5, false]));
    assert_eq!(keys(folder.path(), "info deeper/CUT.REPLAY", &promised), json!([16.0, 5, 5, true]));
    assert!(ringer(folder.path(), "info deeper/CUT.REPLAY").1.contains("It was cut short"));
    assert_eq!(ringer(folder.path(), "info bad.replay").2, "ringer: bad.replay: this is not a Ringer replay\n");
    assert!(ringer(folder.path(), "info none.replay").2.contains("cannot read none.replay"));
}

#[test]
fn verify_runs_the_bots_again_or_says_why_not() {
    let folder = fleet();
    let mut host = ScriptedHost::with(2, RecordingSettings { exact_log: true, ..Default::default() });
    host.add_bot(1);
    host.run(6000);
    fs::write(folder.path().join("log.replay"), host.bytes()).unwrap();
    assert_eq!(
        keys(folder.path(), "verify log.replay", &["frames", "identical", "same_build"]),
        json!([120, true, true])
    );
    let (code, _, complaint) = ringer(folder.path(), "verify a.replay");
    assert!(code == 2 && complaint.contains("has no exact log"), "{complaint}");
}

#[test]
fn a_bad_file_is_reported_and_the_rest_go_on() {
    let folder = fleet();
    assert_eq!(keys(folder.path(), "mine . a.replay gone", &["replays", "truncated"]), json!([2, 1]));
    for words in ["mine . --page out.html", "export . -o out --format parquet"] {
        let (code, _, complaints) = ringer(folder.path(), words);
        assert!(
            code == 1
                && complaints.contains("bad.replay: this is not")
                && complaints.contains("empty.replay: it has no")
        );
    }
    assert!(fs::read_to_string(folder.path().join("out.html")).unwrap().contains("Traffic on yard/one"));
    assert_eq!(fs::read_dir(folder.path().join("out/positions/map=yard%2Fone")).unwrap().count(), 2);
}

#[test]
fn a_report_comes_with_the_viewers_that_it_links_to_and_may_have_a_baseline() {
    let folder = fleet();
    fs::copy(folder.path().join("a.replay"), folder.path().join("copy.replay")).unwrap();
    let words = "mine a.replay copy.replay --baseline deeper --page out.html";
    assert_eq!(keys(folder.path(), words, &["replays", "copies"]), json!([1, 1]));
    let written = keys(folder.path(), "export a.replay copy.replay -o once --every 0", &["files"]);
    assert_eq!(written[0].as_array().unwrap().len(), 1);
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    let viewer = page.split("<a href=\"").nth(1).unwrap().split('#').next().unwrap();
    assert!(page.contains("Against the baseline") && folder.path().join(viewer).is_file());
    ringer(folder.path(), "mine a.replay --page alone.html --no-viewers");
    assert!(!fs::read_to_string(folder.path().join("alone.html")).unwrap().contains("<a "));
    assert_eq!(ringer(folder.path(), "mine a.replay --baseline bad.replay").0, 2);
}

#[test]
fn a_page_never_replaces_a_replay() {
    let folder = fleet();
    assert!(ringer(folder.path(), "view a.replay").1.ends_with("a.html\n") && folder.path().join("a.html").exists());
    assert_eq!(ringer(folder.path(), "view a.replay -o a.replay").0, 2);
    assert_eq!(fs::read(folder.path().join("a.replay")).unwrap(), sample_match());
    fs::write(folder.path().join("later.replay"), of_a_later_version()).unwrap();
    assert_eq!(ringer(folder.path(), "view a.replay -o later.replay").0, 2);
    assert_eq!(ringer(folder.path(), "view a.replay").0, 0, "an old page is replaced");
}
