//! `ringer_demos`, `ringer demo`, and `ringer_storage_mb`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use ringer::demo::Multiview;
use serde_json::Value;

use crate::live::Person;
use crate::support::{Console, Game, Server, demos_in, multiviews_in, replays_in};

const FRAMES_A_SECOND: usize = 20;

fn recording() -> Server {
    Server::new(Game::OpenArena).set("ringer_demos", 1)
}

/// Runs `ringer demo VERB FILE ARGUMENTS` in `folder`, and gives its report or its complaint.
fn tool(folder: &Path, verb: &str, file: &Path, arguments: &[&str]) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringer"));
    let output = command.args(["--json", "demo", verb]).arg(file).args(arguments).current_dir(folder).output().unwrap();
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap())
}

fn cut(home: &Path, arguments: &[&str]) -> Result<Value, String> {
    tool(home, "cut", &multiviews_in(home)[0], arguments)
}

/// Every death of the server's log must be announced, in order.
#[track_caller]
fn assert_announces(shown: &Console, server: &Console, deaths: &[(i32, i32)]) {
    let name = |slot| server.player_info(slot, "n").map_or(String::new(), |name| format!("{name}^7"));
    let mut lines = shown.lines();
    for &(killer, victim) in deaths {
        let tells = |line: &str| line.starts_with(&name(victim)) && line.contains(&name(killer));
        assert!(lines.any(tells), "{killer} killed {victim}:\n{shown}");
    }
}

#[test]
fn the_client_plays_a_persons_demo_from_a_killed_server_and_a_bots_that_is_cut_from_it() {
    let home = tempfile::tempdir().unwrap();
    let server = recording().visited().launched_with("com_legacyprotocol", "71").set("g_gametype", 4);
    let server = server.command("map oa_ctf4ish").command("visitor join Ann").command("visitor do team red");
    let server = server.command("ringer add Ada 5 red").ringers(8).play(2).command("visitor as 1 say_team in the open");
    let server = server.command("visitor as 1 tell 0 in private").command("visitor as 1 tell 2 in private");
    let console = server.play(38).mark("late").play(2).run_and_kill_in(home.path());
    console.expect("in private");
    let mut deaths = console.deaths();
    deaths.truncate(deaths.len() - console.after("late").deaths().len());
    assert!(deaths.len() >= 5, "{console}");

    let info = tool(home.path(), "info", &multiviews_in(home.path())[0], &[]).unwrap();
    assert!(info["truncated"] == true && info["seconds"].as_f64().unwrap() >= 40.0, "{info}");
    assert!(info["players"][0]["name"] == "Ann" && info["players"][0]["bot"] == false, "{info}");
    assert_eq!(cut(home.path(), &["--player", "ada"]).unwrap()["demo"], "oa_ctf4ish-Ada-0.dm_71");
    // The server's own demo is the person's.
    cut(home.path(), &["--player", "Ann", "-o", "ann.dm_71"]).unwrap();
    let servers = &demos_in(home.path())[0];
    assert!(fs::read(home.path().join("ann.dm_71")).unwrap().starts_with(&fs::read(servers).unwrap()));

    let mut person = Person::in_menu();
    for demo in [servers, &home.path().join("oa_ctf4ish-Ada-0.dm_71")] {
        let (frames, shown) = person.watch(demo);
        assert!(frames >= 39 * FRAMES_A_SECOND, "{shown}");
        assert_announces(&shown, &console, &deaths);
        shown.expect("in the open");
        assert!(["in private", "ERROR", "Delta", "truncated"].iter().all(|words| !shown.has(words)), "{shown}");
    }
}

#[test]
fn each_match_has_its_files_and_recording_changes_nothing_in_it() {
    let play = |server: Server, home: &Path| {
        let server = server.command("map oa_dm4").ringers(3).command("addbot Sarge 5").play(20);
        server.command("map_restart 0").play(5).command("map oa_dm1").play(5).run_in(home)
    };
    let [home, bare] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let deaths = play(recording(), home.path()).deaths();
    assert!(!deaths.is_empty() && deaths == play(Server::new(Game::OpenArena), bare.path()).deaths());
    assert!(!bare.path().join("baseoa/demos").exists());
    let recordings: Vec<_> = multiviews_in(home.path()).iter().map(|path| Multiview::open(path).unwrap()).collect();
    let mut found: Vec<_> = recordings.iter().map(|it| (&*it.map, it.appearances.len(), it.is_truncated)).collect();
    found.sort();
    assert_eq!(found, [("oa_dm1", 4, false), ("oa_dm4", 4, false), ("oa_dm4", 4, false)]);
    assert_eq!(demos_in(home.path()).iter().filter(|path| path.extension().unwrap() == "dm_68").count(), 3);
}

#[test]
fn the_tool_cuts_a_span_or_a_highlight_and_says_why_it_cannot() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let server = recording().set("ringer_record", 1).command("map oa_dm4").ringers(8);
    server.play(20).command("ringer kick Ringer7").play(100).run_in(home);
    let span = |report: &Value| ["from_seconds", "to_seconds"].map(|key| report[key].as_f64().unwrap());
    assert_eq!(span(&cut(home, &["-p", "2", "--from", "10", "--to", "1:20"]).unwrap()), [10.0, 80.0]);
    assert!((19.0..21.0).contains(&span(&cut(home, &["-p", "Ringer7"]).unwrap())[1]));
    assert_eq!(cut(home, &["-p", "Ringer7"]).unwrap()["demo"], "oa_dm4-Ringer7-0-2.dm_68");

    let replay = &replays_in(home)[0];
    let mut mined = ringer::replay::mining::MiningReport::default();
    mined.add("", &ringer::replay::Replay::open(replay).unwrap());
    let best = &mined.matches.highlights[0].at;
    let replay = replay.to_str().unwrap();
    let clip = cut(home, &["--highlight", "1", "--replay", replay]).unwrap();
    let [from, to] = span(&clip);
    assert!(clip["player"] == *best.player && (from..=to).contains(&best.at_seconds), "{clip}");
    assert!(to - best.at_seconds < 9.0, "{clip}");

    let elsewhere = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).set("ringer_record", 1).set("ringer_seed", 2).command("map oa_dm4");
    server.ringers(8).play(60).run_in(elsewhere.path());
    let other_match = &replays_in(elsewhere.path())[0];

    for (arguments, cause) in [
        (&["-p", "Nobody"][..], "nobody has the name or slot Nobody"),
        (&["-p", "Ringer7", "--from", "30"], "Ringer7 is not in the game then"),
        (&["-p", "0", "--from", "5:00"], "the recording ends at"),
        (&["-p", "0", "--from", "9", "--to", "3"], "--to must come after --from"),
        (&["-p", "0", "--from", "soon"], "a time such as 1:20"),
        (&["-p", "0", "-o", replay], "must end in .dm_68"),
        (&["--highlight", "9999", "--replay", replay], "there is no highlight 9999"),
        (&["--highlight", "1", "--replay", other_match.to_str().unwrap()], "a replay of another match"),
    ] {
        let complaint = cut(home, arguments).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert!(tool(home, "info", &demos_in(home)[0], &[]).unwrap_err().contains("is not a multiview recording"));
}

#[test]
fn a_full_disk_or_a_blocked_folder_stops_only_the_demo() {
    let home = tempfile::tempdir().unwrap();
    let server = recording().command("map oa_dm4").ringers(6).play(1).command("disk 200000").play(40);
    let console = server.run_in(home.path());
    assert!(!console.beyond("the demo has stopped, and the game goes on").deaths().is_empty());
    assert!(cut(home.path(), &["-p", "0"]).unwrap()["to_seconds"].as_f64().unwrap() > 5.0);

    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("baseoa")).unwrap();
    fs::write(home.path().join("baseoa/demos"), "").unwrap();
    let console = recording().command("map oa_dm4").ringers(1).play(5).run_in(home.path());
    assert_eq!(console.lines().filter(|line| line.contains("no demo: cannot write")).count(), 1, "{console}");
    assert!(multiviews_in(home.path()).is_empty());
}

#[test]
fn a_mod_that_keeps_its_calls_from_the_adapter_is_told_so() {
    let console = recording().linked().command("map oa_dm4").ringers(1).play(3).run();
    console.expect("no demo: the game does not pass on its system calls");
}

/// A megabyte each, written long ago.
fn old_files(home: &Path, names: &[&str]) -> Vec<PathBuf> {
    let paths: Vec<_> = names.iter().map(|name| home.join("baseoa").join(name)).collect();
    for path in &paths {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let file = File::create(path).unwrap();
        file.set_len(1 << 20).and(file.set_modified(SystemTime::UNIX_EPOCH)).unwrap();
    }
    paths
}

#[test]
fn a_limit_deletes_the_oldest_of_ringers_own_files_and_no_limit_deletes_none() {
    let home = tempfile::tempdir().unwrap();
    let ours = [
        "ringer/demos/20010101-000000-000-oa_dm1.multiview",
        "demos/ringer-20020101-000000-000-oa_dm1.dm_71",
        "ringer/replays/20030101-000000-000-oa_dm1.replay",
        "demos/ringer-20040101-000000-001-oa_dm1.dm_68",
    ];
    let others = [
        "demos/20000101-000000-000-oa_dm1.dm_71",
        "demos/ringer-final.dm_71",
        "demos/ringer-20000101-000000-000-oa_dm1.dm_71.bak",
        "ringer/replays/20000101-000000-000-oa_dm1 (copy).replay",
        "ringer/replays/20000101-000000-000-oa_dm1.html",
        "ringer/replays/20000101-000000-000-kept.replay/20000101-000000-000-oa_dm1.replay",
    ];
    let [ours, others] = [&ours[..], &others].map(|names| old_files(home.path(), names));
    let left_after = |limit: &str| {
        let server = recording().set("ringer_record", 1).set("ringer_storage_mb", limit);
        let console = server.command("map oa_dm4").ringers(1).play(3).run_in(home.path());
        assert_eq!(console.has("not a number of megabytes"), limit == "1 GB");
        ours.iter().map(|path| path.exists()).collect::<Vec<_>>()
    };
    assert_eq!([left_after("0"), left_after("1 GB")], [[true; 4]; 2]);
    assert_eq!(left_after("2.9"), [false, false, true, true]);
    assert_eq!(left_after("0.001"), [false; 4]);
    assert!(others.iter().all(|path| path.exists()));
    // These have only just been written.
    assert_eq!(multiviews_in(home.path()).len(), 4);
}
