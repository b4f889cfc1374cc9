//! Each of OpenArena's modes is played for its objective.

use std::fs;
use std::ops::Range;

use crate::support::modes::Mode;
use crate::support::{Console, Game, Server};

fn play(game: Game, gametype: u32, map: &str, seconds: u32) -> Console {
    let server = Server::new(game).set("g_gametype", gametype).command(format!("map {map}"));
    let console = server.play(1).ringers(6).play(seconds).run();
    assert!(!console.has("missed a frame"), "{console}");
    console
}

/// Lines of the game's log with this label, whose number in this column is `event`.
fn count(console: &Console, label: &str, (column, event): (usize, i32)) -> usize {
    console.records(label).iter().filter(|numbers| numbers.get(column) == Some(&event)).count()
}

/// As [`count`], for lines that start with the slot of whoever did it. The game logs its own doings, such as returning a
/// flag that has lain too long, with the same event and the slot -1.
fn count_by(console: &Console, slots: Range<i32>, label: &str, event: i32) -> usize {
    console.records(label).iter().filter(|numbers| slots.contains(&numbers[0]) && numbers[2] == event).count()
}

#[test]
fn flags_are_captured_and_returned() {
    // A large map: on a small one, equal sides capture too seldom for a count to mean much.
    let console = play(Game::OpenArena, 4, "oasago2", 600);
    assert!(count_by(&console, 0..6, "CTF", 1) >= 4 && count_by(&console, 0..6, "CTF", 2) >= 10, "{console}");
    assert!(count(&play(Game::OpenArena, 5, "oa_ctf4ish", 400), "1FCTF", (2, 1)) >= 2);
}

#[test]
fn obelisks_are_destroyed_and_skulls_brought_in() {
    // An obelisk mends itself faster than it can be worn down through an equal defence.
    let siege =
        Server::new(Game::OpenArena).set("g_gametype", 6).command("map oasago2").play(1).command("addbot Sarge 2 blue");
    let siege = (0..4).fold(siege, |server, bot| server.command(format!("ringer add Ringer{bot} 5 red")));
    // Slot 0 is the game's own bot.
    assert!(count_by(&siege.play(180).run(), 1..5, "OBELISK", 3) >= 1);
    assert!(count(&play(Game::OpenArena, 7, "oa_ctf4ish", 400), "HARVESTER", (2, 0)) >= 2);
}

#[test]
fn points_are_taken() {
    assert!(count(&play(Game::OpenArena, 12, "aggressor", 120), "DOM", (2, 0)) >= 10);
    assert!(count(&play(Game::OpenArena, 11, "oa_ctf4ish", 400), "DD", (2, 2)) >= 1);
}

/// A round also ends when its time is up, with other events, and players also die by falling. So these count the rounds
/// that were played out, and require that the bots did the killing.
#[test]
fn rounds_are_won() {
    // "ELIMINATION: 1 1 1: RED wins round 1 by eleminating the enemy team!"
    let console = play(Game::OpenArena, 8, "aggressor", 240);
    assert!(count(&console, "ELIMINATION", (2, 1)) >= 3 && console.kills_by(0..6) >= 9, "{console}");

    // "CTF_ELIMINATION: 1 -1 1 6: RED wins round 1 by eleminating the enemy team!", or event 1 for a capture.
    let console = play(Game::OpenArena, 9, "oa_ctf4ish", 240);
    let won = count(&console, "CTF_ELIMINATION", (3, 6)) + count(&console, "CTF_ELIMINATION", (3, 1));
    assert!(won >= 3 && console.kills_by(0..6) >= 9, "{console}");

    // The log has no record for the last man standing, only this broadcast.
    let console = play(Game::OpenArena, 10, "aggressor", 240);
    let won = console.lines().filter(|line| line.contains("We have a winner!")).count();
    assert!(won >= 3 && console.kills_by(0..6) >= 15, "{console}");
}

/// The Ringers' score and the stock bots', three a side at skill 5.
fn against_stock_bots(mode: &str, map: &str, seconds: u32) -> [i32; 2] {
    let mode = Mode::named(mode);
    let sides = mode.sides(3, false);
    let server = sides.join(mode.start(Server::new(Game::OpenArena), map), 5);
    sides.scores(&sides.finish(server.play(seconds)).run()).expect("a draw")
}

#[test]
fn last_man_standing_is_won_by_two_points_to_one() {
    let scores = ["aggressor", "oa_dm4"].map(|map| against_stock_bots("lms", map, 600));
    let [ringers, stock] = [0, 1].map(|side| scores[0][side] + scores[1][side]);
    assert!(ringers >= 10 && ringers >= 2 * stock, "{scores:?}");
}

#[test]
fn in_one_way_elimination_one_side_attacks_and_the_other_defends() {
    let start = Mode::named("oneway").start(Server::new(Game::OpenArena), "oasago2").ringers(6);
    let console = (0..40).fold(start.play(20), |server, _| server.command("ringer status").play(3)).run();
    let mut seen = [0, 0];
    for status in console.split("people playing") {
        let teams_doing = |activity: &str| {
            [" red ", " blue "].map(|team| status.lines().any(|line| line.contains(team) && line.ends_with(activity)))
        };
        let (attacking, defending) = (teams_doing("attacking"), teams_doing("defending"));
        assert!(attacking != [true; 2] && defending != [true; 2], "{status}");
        (0..2).for_each(|team| seen[team] += usize::from(attacking[team] && defending[1 - team]));
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

/// Debian's game lacks Possession, so One Flag is described as if it were that.
#[test]
fn a_flag_that_is_to_be_kept_is_taken_and_not_brought_anywhere() {
    let home = tempfile::tempdir().unwrap();
    let mode = "mode = [{ gametype = 5, name = 'oneflag', teams = true, objective = 'kept_flag' }]";
    fs::create_dir_all(home.path().join("baseoa/ringer/mods")).unwrap();
    fs::write(home.path().join("baseoa/ringer/mods/own.toml"), format!("name = 'own'\nbased_on = 'openarena'\n{mode}"))
        .unwrap();
    let server = Server::new(Game::OpenArena).set("g_gametype", 5).command("map oa_ctf4ish").ringers(1);
    let console = server.play(90).command("ringer status").run_in(home.path());
    assert_eq!([0, 1].map(|event| count(&console, "1FCTF", (2, event))), [1, 0], "{console}");
    console.expect("carrying");
}
