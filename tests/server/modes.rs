//! Each of OpenArena's modes is played for its objective.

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

#[test]
fn flags_are_captured_and_returned() {
    // A large map: on a small one, equal sides capture too seldom for a count to mean much.
    let console = play(Game::OpenArena, 4, "oasago2", 600);
    assert!(count(&console, "CTF", (2, 1)) >= 4 && count(&console, "CTF", (2, 2)) >= 10, "{console}");
    assert!(count(&play(Game::OpenArena, 5, "oa_ctf4ish", 400), "1FCTF", (2, 1)) >= 2);
}

#[test]
fn obelisks_are_destroyed_and_skulls_brought_in() {
    // An obelisk mends itself faster than it can be worn down through an equal defence.
    let siege =
        Server::new(Game::OpenArena).set("g_gametype", 6).command("map oasago2").play(1).command("addbot Sarge 2 blue");
    let siege = (0..4).fold(siege, |server, bot| server.command(format!("ringer add Ringer{bot} 5 red")));
    assert!(count(&siege.play(180).run(), "OBELISK", (2, 3)) >= 1);
    assert!(count(&play(Game::OpenArena, 7, "oa_ctf4ish", 400), "HARVESTER", (2, 0)) >= 2);
}

#[test]
fn points_are_taken() {
    assert!(count(&play(Game::OpenArena, 12, "aggressor", 120), "DOM", (2, 0)) >= 10);
    assert!(count(&play(Game::OpenArena, 11, "oa_ctf4ish", 400), "DD", (2, 2)) >= 1);
}

#[test]
fn rounds_are_won() {
    assert!(count(&play(Game::OpenArena, 8, "aggressor", 240), "ELIMINATION", (2, 1)) >= 3);
    assert!(play(Game::OpenArena, 9, "oa_ctf4ish", 240).has("CTF_ELIMINATION: "));
    assert!(play(Game::OpenArena, 10, "aggressor", 240).kills_by(0..6) >= 10);
}
