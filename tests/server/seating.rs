//! Who gets to play where places are few, and how bots come on to the server. `client.rs` has the same with a real person.

use std::collections::BTreeSet;
use std::fs;

use crate::people::{census, settle};
use crate::support::{Game, Server, maps};

#[test]
fn no_more_bots_come_than_the_game_lets_play() {
    for (game, gametype) in [(Game::OpenArena, 0), (Game::OpenArena, 3), (Game::Quake3, 0), (Game::Quake3, 3)] {
        let server = Server::new(game).set("g_gametype", gametype).set("g_maxGameClients", 4).set("ringer_fill", 8);
        let console = settle(server, "full", "map oa_dm1").play(20).run();
        assert_eq!(census(&console, "full"), [0, 4, 0, 0], "{game:?} {gametype}");
        assert_eq!((console.records("ClientConnect").len(), console.records("ClientDisconnect").len()), (4, 0));
    }
}

#[test]
fn a_bot_that_the_game_keeps_out_is_not_followed_by_more() {
    let server = Server::new(Game::OpenArena).set("ringer_fill", 1).command("map oa_dm1").play_until("ringer: added");
    let server = server.mark("refused").command("forceteam 0 spectator").play(20);
    let console = settle(server.mark("later"), "changed", "ringer add Ada; ringer_fill 2").run();
    console.after("refused").expect("the game lets no more bots play");
    assert!(console.after("refused").records("ClientConnect").is_empty(), "{console}");
    assert_eq!(census(&console, "changed"), [0, 1, 1, 0]);
}

/// Runs each command, and checks the count of people playing, fillers, other bots and spectators a second later and
/// once all has settled.
fn check_at_once(server: Server, steps: &[(&str, [u32; 4])]) {
    let mut server = server.play(8);
    for (index, (command, _)) in steps.iter().enumerate() {
        server = server.command(*command).play(1).mark(&format!("soon {index}.")).command("ringer status");
        server = server.play(25).mark(&format!("late {index}.")).command("ringer status");
    }
    let console = server.run();
    for (index, (command, counts)) in steps.iter().enumerate() {
        assert_eq!(census(&console, &format!("soon {index}."))[0], counts[0], "{command}");
        assert_eq!(census(&console, &format!("late {index}.")), counts, "{command}");
    }
}

#[test]
fn people_get_the_places_in_a_duel_within_a_second() {
    for game in [Game::OpenArena, Game::Quake3] {
        let steps = [
            ("visitor join Ann", [1, 1, 0, 0]),
            ("visitor do team spectator", [0, 2, 0, 1]),
            ("map_restart 0", [0, 2, 0, 1]),
            ("visitor do team free", [1, 1, 0, 0]),
            ("visitor join Bob", [2, 0, 0, 0]),
            ("visitor join Cy", [2, 0, 0, 1]),
            ("visitor leave", [2, 0, 0, 0]),
            ("visitor leave", [1, 1, 0, 0]),
        ];
        check_at_once(
            Server::new(game).visited().set("g_gametype", 1).set("ringer_fill", 8).command("map oa_dm1"),
            &steps,
        );
    }
}

#[test]
fn people_join_and_change_sides_in_a_full_game_and_keep_playing_when_it_becomes_a_duel() {
    for game in [Game::OpenArena, Game::Quake3] {
        let steps = [
            ("visitor join Ann", [0, 4, 0, 1]),
            ("visitor do team red", [1, 3, 0, 0]),
            ("visitor do team blue", [1, 3, 0, 0]),
            ("visitor do team s", [0, 4, 0, 1]),
            ("visitor do team auto", [1, 3, 0, 0]),
            ("g_gametype 1; map oa_dm1", [1, 1, 0, 0]),
        ];
        let server = Server::new(game).visited().set("g_gametype", 3).set("g_maxGameClients", 4).set("ringer_fill", 4);
        check_at_once(server.command("map oa_dm1"), &steps);
    }
}

#[test]
fn two_people_can_both_watch_a_duel() {
    let steps = [("visitor as 0 team s", [1, 1, 0, 1]), ("visitor as 1 team s", [0, 2, 0, 2])];
    let server = Server::new(Game::OpenArena).visited().set("g_gametype", 1).command("map oa_dm1");
    check_at_once(server.command("visitor join Ann; visitor join Bob; ringer_fill 2"), &steps);
}

#[test]
fn no_bot_leaves_for_a_command_that_the_game_will_refuse_or_that_asks_for_no_place() {
    let server = Server::new(Game::OpenArena).visited().set("g_gametype", 3).set("g_maxGameClients", 4);
    let server = server.command("map oa_dm1; visitor join Ann; ringer_fill 4").play(8).mark("away");
    let server = server.command("visitor do team afk").play(8).mark("joined").command("visitor do team red").play(1);
    let server = (0..3).fold(server.mark("again"), |server, _| server.command("visitor do team blue").play(1));
    let console = server.run();
    let left = ["away", "joined", "again"].map(|mark| console.after(mark).records("ClientDisconnect").len());
    assert_eq!(left, [0, 1, 0], "{console}");
}

#[test]
fn the_living_finish_a_round_that_a_newcomer_cannot_join() {
    let server =
        Server::new(Game::OpenArena).visited().set("g_gametype", 10).set("g_lms_lives", 999).set("ringer_fill", 3);
    let server = settle(server.command("map oa_dm1").play(15), "waiting", "visitor join Ann");
    let console = settle(server, "next", "map_restart 0").run();
    assert_eq!([census(&console, "waiting"), census(&console, "next")], [[1, 3, 0, 0], [1, 2, 0, 0]]);
}

#[test]
fn bots_join_straight_on_to_a_team_where_a_spectator_has_no_place() {
    let mut map = maps::bytes("oa_ctf4ish");
    for start in 0..map.len() {
        if map[start..].starts_with(b"\"info_player_") {
            map[start + 1..start + 5].copy_from_slice(b"none");
        }
    }
    for game in [Game::OpenArena, Game::Quake3] {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir_all(home.path().join("baseoa/maps")).unwrap();
        fs::write(home.path().join("baseoa/maps/bases.bsp"), &map).unwrap();
        // They come from a game with no teams, by command and by filling.
        let server =
            Server::new(game).command("map oa_dm1").ringers(2).play(1).set("g_gametype", 4).set("ringer_fill", 6);
        let server = settle(server.command("map bases; ringer add Ada 3 blue"), "joined", "wait");
        let console = settle(server, "restarted", "map_restart 0").run_in(home.path());
        for mark in ["joined", "restarted"] {
            assert_eq!(census(&console, mark), [0, 3, 3, 0], "{game:?} {mark}");
            assert_eq!(console.after(mark).lines().filter(|line| line.contains("  red  ")).count(), 3);
        }
    }
}

#[test]
fn a_bot_that_stands_still_is_not_dropped_for_inactivity() {
    // With no gravity they cannot play.
    let server = Server::new(Game::OpenArena).set("g_inactivity", 2).command("map oa_dm1").ringers(2).play(1);
    let console = settle(server.set("g_gravity", 0).play(70), "idle", "wait").run();
    console.expect("cannot play with these settings");
    assert_eq!(census(&console, "idle"), [0, 0, 2, 0]);
}

#[test]
fn bots_get_past_a_password() {
    let server = Server::new(Game::OpenArena).set("g_password", "first").command("map oa_dm1").ringers(2).play(1);
    let console = settle(server.set("g_password", "second"), "restarted", "map_restart 0").run();
    assert_eq!(census(&console, "restarted"), [0, 0, 2, 0]);
}

#[test]
fn a_missing_model_is_replaced_and_a_bot_keeps_the_one_that_it_was_given() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("baseoa/ringer")).unwrap();
    let roster =
        "bot = [{ name = 'Bare', model = 'sorceress' }, { name = 'Far', model = 'elsewhere' }, { name = 'Plain' }]";
    fs::write(home.path().join("baseoa/ringer/roster.toml"), roster).unwrap();
    let server = Server::new(Game::OpenArena).command("map oa_dm1; ringer add Bare; ringer add Far; ringer add Plain");
    let server =
        server.play(1).mark("impure").command("map_restart 0").play(1).mark("pure").command("sv_pure 1; map oa_dm1");
    let console = server.play(1).run_in(home.path());
    console.expect("the server lacks the model sorceress; Bare wears");
    let [impure, pure] = ["impure", "pure"].map(|mark| {
        let part = console.after(mark);
        [0, 1, 2].map(|slot| part.player_info(slot, "model").unwrap().to_string())
    });
    assert_eq!([&pure[0], "elsewhere", &pure[2]], impure);
    let worn: BTreeSet<&str> = pure.iter().map(String::as_str).collect();
    assert!(worn.len() == 3 && !worn.contains("sorceress") && !worn.contains("elsewhere"), "{worn:?}");
}
