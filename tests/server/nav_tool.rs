//! `ringer nav`, on an installed map.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::maps;

/// The exit code, the standard output and the standard error.
fn nav(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    fs::write(folder.join("map.bsp"), maps::bytes("aggressor")).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_ringer")).current_dir(folder).arg("nav").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn it_counts_items_finds_a_path_and_draws() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["map.bsp", "--json", "--from", "-576,192,152", "--to", "(-256 -336 -40)", "--picture", "map.png"];
    let (code, out, errors) = nav(folder.path(), &arguments);
    assert_eq!((code, errors.as_str()), (0, ""));
    let report: Value = serde_json::from_str(&out).unwrap();
    let missing = report["unreachable"].as_array().unwrap().len();
    assert!(report["items"] == 29 && report["reachable_items"] == 29 - missing && missing <= 1, "{report}");
    assert!(report["polygons"].as_u64() > Some(20) && report["build_ms"].as_f64() > Some(0.0));
    let end = report["path"]["waypoints"].as_array().unwrap().last().unwrap();
    assert!(end["travel"] == "Arrive" && end["position"][1] == -336.0, "{end}");

    let picture = tiny_skia::Pixmap::load_png(folder.path().join("map.png")).unwrap();
    let path_pixels = picture.pixels().iter().filter(|it| (it.red(), it.green(), it.blue()) == (255, 225, 40));
    assert!(path_pixels.count() > 1000);
}

#[test]
fn it_says_why_an_item_cannot_be_reached() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lava.bsp"), maps::bytes("am_lavaarena")).unwrap();
    let (code, out, _) = nav(folder.path(), &["lava.bsp"]);
    assert!(
        code == 0 && out.lines().any(|line| line.contains(" at [") && line.contains("]: it lies in lava")),
        "{out}"
    );
}

#[test]
fn its_failures_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let failures: [(&[&str], _, _); 5] = [
        (&["map.bsp", "--from", "-576,192,152", "--to", "9000,0,0"], 1, "[9000, 0, 0] is not near any ground"),
        (&["map.bsp", "--from", "1,2", "--to", "1,2,3"], 2, "expected three numbers"),
        (&["map.bsp", "--picture", "map.bsp"], 2, "must end in .png"),
        (&["map.bsp", "--picture", "no/folder.png"], 2, "cannot write no/folder.png"),
        (&["none.bsp"], 2, "cannot read none.bsp"),
    ];
    for (arguments, expected, words) in failures {
        let (code, out, errors) = nav(folder.path(), arguments);
        assert!(code == expected && (out.contains(words) || errors.contains(words)), "{arguments:?}: {out}{errors}");
    }
}
