//! The server's options that change how the game is played: runes, the hook and gravity.

use ringer::frame::Player;
use ringer::replay::Replay;

use crate::support::{Console, Game, Server, replays_in};

fn lines_with(console: &Console, words: &str) -> usize {
    console.lines().filter(|line| line.contains(words)).count()
}

#[test]
fn runes_are_sought_where_they_are_on_and_teach_no_wrong_numbers() {
    let [mut strong, mut scouts, mut deaths] = [0; 3];
    for seed in 1..=4 {
        let server = Server::new(Game::OpenArena).set("ringer_seed", seed).set("g_runes", 1).set("g_gametype", 4);
        let console = server.command("map oa_bases3").ringers(4).play(240).command("ringer status").run();
        assert!(!console.has("learned weapon"), "{console}");
        strong += lines_with(&console, "item_doubler") + lines_with(&console, "item_guard");
        scouts += lines_with(&console, "item_scout");
        deaths += console.deaths().len();
    }
    assert!(2 * strong > deaths && strong > scouts, "{strong} strong runes and {scouts} scouts, in {deaths} lives");
}

/// How far a lone bot rises with the hook in its hand, in ten minutes.
fn climbed_by_hook(seed: u32) -> f32 {
    const HOOK: u8 = 10;
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).set("elimination_grapple", 1).set("g_elimination", 1);
    let server = server.set("ringer_seed", seed).set("ringer_record", 1).command("map oa_dm4").ringers(1).play(600);
    let console = server.command("ringer status").run_in(home.path());
    assert!(console.deaths().is_empty() && !console.has("learned weapon"), "{console}");

    let replay = Replay::open(&replays_in(home.path())[0]).unwrap();
    let mut frames = replay.decoder();
    let mut before: Option<Player> = None;
    let mut climbed = 0.0;
    while let Some(frame) = frames.advance() {
        let now = frame.players().next();
        if let Some((before, now)) = before.zip(now).filter(|(_, now)| now.weapon == HOOK) {
            climbed += (now.body.origin.z - before.body.origin.z).max(0.0);
        }
        before = now;
    }
    climbed
}

#[test]
fn the_hook_is_used_for_short_cuts() {
    let climbed = [1, 2, 3].map(climbed_by_hook);
    assert!(climbed.iter().sum::<f32>() > 3000.0, "{climbed:?}");
}

#[test]
fn a_change_of_gravity_sends_few_into_the_void() {
    for gravity in [400, 1200] {
        // The game names a killer for those who are shot off, which rockets do often.
        let falls = [1, 2, 3, 4].map(|seed| {
            let server = Server::new(Game::OpenArena).set("ringer_seed", seed).command("map wrackdm17");
            let changed = server.ringers(4).play(10).mark("changed").set("g_gravity", gravity).play(150).run();
            let changed = changed.after("changed");
            assert!(changed.kills_by(0..4) >= 15, "at {gravity}: {changed}");
            changed.lines().filter(|line| line.contains("<world> killed") && line.contains("MOD_TRIGGER_HURT")).count()
        });
        assert!(falls.iter().sum::<usize>() <= falls.len(), "{falls:?} at {gravity}");
    }
}

/// With no seed the game goes on during the build, for a time that depends on the machine.
#[test]
fn a_bot_stays_where_it_is_until_navigation_for_the_new_gravity_is_ready() {
    let server = Server::new(Game::OpenArena).command("map oa_thor").ringers(1).play(10).unseeded();
    let server = server.set("g_gravity", 700).play_until("fight from where they stand").mark("waiting");
    let server = (0..3).fold(server, |server, _| server.play(4).command("ringer status"));
    let waiting = server.run().after("waiting");
    let places: Vec<&str> = waiting.lines().filter_map(|line| line.split_once("  at ")?.1.split("  ").next()).collect();
    assert!(places.len() == 3 && places[1] == places[2] && !waiting.has("start afresh"), "{waiting}");
}
