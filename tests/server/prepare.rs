//! `ringer prepare`, and a server on what it has written.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Game, Server, caches_in, maps};

const BUILT: &str = "ringer: built navigation";

/// The exit code, the report and the standard error.
fn prepare(home: &Path, arguments: &[&str]) -> (i32, Value, String) {
    fs::create_dir_all(home.join("baseoa")).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_ringer"));
    let output = tool.current_dir(home).args(["prepare", "--json"]).args(arguments).output().unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), report, String::from_utf8(output.stderr).unwrap())
}

fn assert_plays_without_building(server: Server, home: &Path) {
    let console = server.ringers(2).play(20).run_in(home);
    assert!(!console.has(BUILT) && !console.records("Item").is_empty(), "{console}");
}

#[test]
fn the_server_builds_nothing_that_has_been_prepared() {
    let home = tempfile::tempdir().unwrap();
    let arguments = ["baseoa", maps::FOLDER, "--map", "MLCA1", "--map", "wrackdm17.bsp"];
    let (code, report, errors) = prepare(home.path(), &arguments);
    assert_eq!((code, &report["built"], errors.as_str()), (0, &json!(["mlca1", "wrackdm17"]), ""));
    let (_, again, _) = prepare(home.path(), &arguments);
    assert_eq!((&again["built"], &again["cached"]), (&json!([]), &report["built"]));

    for (map, mode) in [("mlca1", 0), ("mlca1", 12), ("WrackDM17", 3)] {
        let server = Server::new(Game::OpenArena).set("g_gametype", mode).command(format!("map {map}"));
        assert_plays_without_building(server, home.path());
    }
    assert_eq!(caches_in(home.path()).len(), 2);
}

#[test]
fn its_options_describe_other_games_and_movement() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("baseoa/maps")).unwrap();
    fs::write(home.path().join("baseoa/maps/loose.bsp"), maps::bytes("aggressor")).unwrap();
    assert_eq!(prepare(home.path(), &["baseoa", "--rules", "quake3"]).0, 0);
    assert_plays_without_building(Server::new(Game::Quake3).command("map loose"), home.path());
    assert_eq!(prepare(home.path(), &["baseoa", "--mod", "RatMod"]).0, 0);
    let server = Server::new(Game::OpenArena).set("ringer_dialect", "ratmod");
    assert_plays_without_building(server.command("map loose"), home.path());
    assert_eq!(prepare(home.path(), &["baseoa", "--gravity", "600", "--speed", "400", "--fixed-step", "8"]).0, 0);
    let server = Server::new(Game::OpenArena).set("g_speed", 400).set("pmove_fixed", 1).set("pmove_msec", 8);
    assert_plays_without_building(server.command("map loose").set("g_gravity", 600), home.path());
}

#[test]
fn its_failures_are_named_and_stop_no_other_map() {
    let home = tempfile::tempdir().unwrap();
    let failures: [(&[&str], _); 4] = [
        (&["nowhere"], "nowhere is not a folder"),
        (&["baseoa"], "found no maps"),
        (&["baseoa", "none.pk3"], "cannot read none.pk3"),
        (&["baseoa", "--gravity", "0"], "gravity"),
    ];
    for (arguments, words) in failures {
        let (code, _, errors) = prepare(home.path(), arguments);
        assert!(code == 2 && errors.contains(words), "{arguments:?}: {code}, {errors}");
    }

    let map = maps::bytes("aggressor");
    fs::write(home.path().join("good.bsp"), &map).unwrap();
    fs::write(home.path().join("cut.bsp"), &map[..1000]).unwrap();
    fs::write(home.path().join("baseoa/empty.pk3"), "").unwrap();
    let arguments = ["baseoa", "cut.bsp", "good.bsp", "--map", "good", "--map", "cut", "--map", "absent"];
    let (code, report, _) = prepare(home.path(), &arguments);
    assert_eq!((code, &report["built"]), (1, &json!(["good"])));
    for words in ["empty.pk3", "cut in cut.bsp", "no map is called absent"] {
        assert!(report["faults"].to_string().contains(words), "{report}");
    }
}
