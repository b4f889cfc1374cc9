//! `ringer install` finds Debian's server, and the line that it prints gives bots.

use std::path::Path;
use std::process::Command;

use crate::support::{Game, Server, drop_in_module};

fn tool(home: &Path, arguments: &[&str]) -> serde_json::Value {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_ringer"));
    let output = tool.current_dir(home).env("HOME", home).args(["install", "--json"]).args(arguments).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn the_readmes_example_gives_eight_players_even_in_an_oddly_named_home() {
    for name in ["plain", "it's $HOME", "a+quit;é"] {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().join(name);
        std::fs::create_dir(&home).unwrap();
        let report = tool(&home, &["--module", drop_in_module().to_str().unwrap()]);
        let server = Server::started_by(report["launch"].as_str().unwrap()).set("ringer_seed", 1);
        let console = server.play(15).command("ringer status").run_in(&home);
        console.expect("people playing 0, fillers 8,");
        assert!(!console.has("too few"), "{console}");
        assert_eq!(tool(&home, &["--check"])["problems"], serde_json::json!([]));
        assert_eq!(tool(&home, &["--remove"])["removed"], report["installed"]);
    }
}

#[test]
fn the_service_is_checked_in_its_own_home() {
    let report = tool(tempfile::tempdir().unwrap().path(), &["--service", "unused", "--check"]);
    assert_eq!(report["home"], "/var/games/openarena-server/unused.oa");
    assert_eq!(report["problems"][1], "DAEMON_OPTS in /etc/default/openarena-server@unused lacks +set vm_game 0");
}

#[test]
fn an_owner_whose_slots_are_too_few_is_told_once() {
    let server = Server::new(Game::OpenArena).set("sv_maxclients", 8).set("ringer_fill", 8);
    let console = server.command("map aggressor").play(10).run();
    assert_eq!(console.lines().filter(|line| line.contains("8 public slots are too few for 8 players")).count(), 1);
}
