//! `ringer check`, as its users run it.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::map_file::MapFile;

/// On a bare floor: a start from rest, a fall, and a row that is wrong by 5 units.
const STEPS: &str = "\
msec,pitch,yaw,forward,right,up,x,y,z,vx,vy,vz,flags,timer,grounded,x1,y1,z1,vx1,vy1,vz1
50,0,16384,127,0,0,0,0,24.125,0,0,0,0,0,1,0,8,24.125,0,160,0
50,0,0,0,0,0,-1.5,0,100,0,0,0,0,0,0,-1.5,0,99,0,0,-40
50,0,0,0,0,0,0,0,24.125,0,0,0,0,0,1,5,0,24.125,0,0,0
";

/// The exit code, and what was printed.
fn check(kind: &str, recording: &[u8], options: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let (map, csv) = (folder.path().join("floor.bsp"), folder.path().join("recording.csv"));
    fs::write(&map, MapFile::floor().bytes()).unwrap();
    fs::write(&csv, recording).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_ringer"));
    let output = tool.args(["check", kind]).args([map, csv]).args(options).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn report(kind: &str, recording: &[u8], options: &[&str]) -> Value {
    let (_, output) = check(kind, recording, &[options, &["--json"]].concat());
    serde_json::from_str(&output).unwrap_or_else(|_| panic!("{output}"))
}

#[test]
fn steps_are_counted_and_the_worst_is_shown() {
    let (code, text) = check("moves", STEPS.as_bytes(), &[]);
    assert!(code == 0 && text.starts_with("2 of 3 rows agree") && text.contains("line 4"), "{text}");
    assert_eq!(check("moves", STEPS.as_bytes(), &["--require", "99.9"]).0, 1);
    assert_eq!(report("moves", STEPS.as_bytes(), &["--gravity", "400"])["agreed"], 1);
    assert_eq!(report("moves", STEPS.as_bytes(), &["--set", "ground_acceleration=5"])["agreed"], 1);
}

#[test]
fn sweeps_are_counted_and_timed() {
    let sweeps = "kind,x,y,z,x1,y1,z1,fraction,start_solid\n\
        sight,0,0,64.125,0,0,-63.875,0.5,0\nplayer,0,0,88.125,0,0,-39.875,0.5,0\nplayer,0,0,0,0,0,99,1,0\n";
    let report = report("traces", sweeps.as_bytes(), &[]);
    assert!(report["rows"] == 3 && report["agreed"] == 2, "{report}");
    assert!(report["ns"]["sight"].as_f64() > Some(0.0) && report["ns"]["player"].as_f64() > Some(0.0));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (saved, wrong_line) in [
        (format!("\u{feff}{}", STEPS.replace('\n', "\r\n")).into_bytes(), 4),
        (STEPS.replace(',', ";").replace('.', ",").into_bytes(), 4),
        (STEPS.to_uppercase().replace(',', " , ").into_bytes(), 4),
        (wide(&format!("\u{feff}{}", STEPS.replace(',', "\t"))), 4),
        (wide(&STEPS.replace('\n', "\r\n")), 4),
        ([b"Enregistr\xe9\n", STEPS.as_bytes()].concat(), 5),
        (format!("Recorded on a floor\n\n{}", STEPS.replace('\n', ",\n\n")).into_bytes(), 9),
    ] {
        let report = report("moves", &saved, &[]);
        assert!(report["rows"] == 3 && report["agreed"] == 2 && report["worst"][0]["line"] == wrong_line, "{report}");
    }
}

#[test]
fn bad_input_is_named() {
    for (recording, options, cause) in [
        (String::new(), &[][..], "empty"),
        (STEPS.replace("timer", "clock"), &[], "lacks these columns: timer"),
        (STEPS.replace("-40", "NaN"), &[], "line 3: vz1 should be a number"),
        (STEPS.replace("127", "300"), &[], "line 2: forward should be a whole number from -128 to 127"),
        (STEPS[..STEPS.len() - 5].into(), &[], "line 4: vy1"),
        (STEPS.into(), &["--set", "fiction=1"], "no such rule"),
        (STEPS.into(), &["--fixed-step", "0"], "max_step_ms is 0"),
    ] {
        let (code, text) = check("moves", recording.as_bytes(), options);
        assert!(code == 2 && text.contains(cause), "{text}");
    }
}
