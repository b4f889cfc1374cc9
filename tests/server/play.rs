//! Matches, and all that a server does to its players in the course of an evening.

use crate::support::{Console, Game, Server};

const GAMES: [Game; 2] = [Game::OpenArena, Game::Quake3];

#[track_caller]
fn assert_fighting(console: &Console, slots: std::ops::Range<i32>) {
    assert!(console.kills_by(slots) >= 3, "too few kills:\n{console}");
    assert!(!console.has("missed a frame"), "{console}");
}

#[test]
fn they_play_beside_stock_bots_and_show_as_bots() {
    for game in [Game::OpenArena, Game::Quake3, Game::TeamArena] {
        // The stock bots come late, when the game's own bot frame has long stopped being relayed.
        let server = Server::new(game).command("map aggressor").ringers(2).play(10);
        let console = server.command("addbot Sarge 3").command("addbot Grunt 3").play(300).run();
        assert!(console.deaths().iter().any(|&(killer, victim)| killer < 2 && (2..4).contains(&victim)), "{game:?}");
        assert_fighting(&console, 0..2);
        assert!(
            console.records("Item").iter().filter(|taken| taken[0] >= 2).count() > 10,
            "the stock bots stood still"
        );
        assert_eq!(console.player_info(1, "n"), Some("Ringer1"));
        assert_eq!(console.player_info(1, "skill"), Some("5"), "{game:?}");
    }
}

#[test]
fn they_carry_on_through_restarts_and_map_changes() {
    for game in GAMES {
        let mut server = Server::new(game).set("g_password", "secret").command("map aggressor").ringers(4).play(5);
        let changes = [("restart", "map_restart 0"), ("change", "map oa_dm4"), ("again", "map_restart 0")];
        for (mark, command) in changes {
            server = server.mark(mark).command(command).play(90);
        }
        let console = server.run();
        for (mark, _) in changes {
            assert_fighting(&console.after(mark), 0..4);
            assert_eq!(console.after(mark).player_info(3, "skill"), Some("5"), "{game:?} {mark}");
        }
    }
}

/// All that join in one frame send each other more messages than the server will hold.
#[test]
fn a_crowd_arrives_at_once_and_nobody_is_dropped() {
    for (game, gametype) in [(Game::OpenArena, 3), (Game::Quake3, 0)] {
        let server = Server::new(game).set("sv_maxclients", 40).set("g_gametype", gametype).command("map oa_ctf4ish");
        let server = server.ringers(32).play(5).command("map_restart 0").play(5).command("map oasago2").play(5);
        let console = server.command("ringer status").run();
        console.expect("ringer: 32 bots");
        assert!(!console.has("overflow"), "{game:?}");
    }
}

#[test]
fn a_match_that_ends_is_followed_by_the_next() {
    let server = Server::new(Game::OpenArena).set("fraglimit", 3).command("map aggressor").ringers(4);
    let console = server.play(300).run();
    assert!(console.lines().filter(|line| line.starts_with("Exit: Fraglimit")).count() >= 2, "{console}");
}

#[test]
fn they_join_their_teams_and_keep_them() {
    for game in GAMES {
        let server = Server::new(game).set("g_gametype", 3).set("g_friendlyFire", 1).command("map aggressor");
        let server = ["A 5 blue", "B 5 blue", "C 5 red", "D 5"]
            .iter()
            .fold(server.mark("first"), |server, bot| server.command(format!("ringer add {bot}")));
        let console = server.play(120).mark("second").command("map oa_dm4").play(120).run();
        for part in [console.after("first"), console.after("second")] {
            assert_eq!(
                [0, 1, 2, 3].map(|slot| part.player_info(slot, "t")),
                ["2", "2", "1", "1"].map(Some),
                "{game:?}"
            );
            let across =
                part.deaths().iter().filter(|(killer, victim)| *killer < 4 && killer / 2 != victim / 2).count();
            assert!(across >= 3 && across * 4 >= part.kills_by(0..4) * 3, "{game:?}:\n{part}");
        }
    }
}

#[test]
fn they_follow_a_change_of_mode() {
    for game in GAMES {
        let server = Server::new(game).command("map aggressor").ringers(4).play(5);
        let server = server.mark("teams").set("g_gametype", 3).command("map aggressor").play(120);
        let console = server.mark("free").set("g_gametype", 0).command("map aggressor").play(90).run();
        let teams = console.after("teams");
        assert_eq!((0..4).filter(|slot| teams.player_info(*slot, "t") == Some("1")).count(), 2, "{game:?}:\n{teams}");
        assert_fighting(&teams, 0..4);
        assert_fighting(&console.after("free"), 0..4);
    }
}

#[test]
fn those_who_wait_in_a_tournament_get_their_turn() {
    for game in GAMES {
        let server = Server::new(game).set("g_gametype", 1).set("fraglimit", 2).set("g_warmup", 2);
        let console = server.command("map aggressor").ringers(3).play(400).run();
        assert!(console.deaths().iter().any(|&(killer, victim)| killer == 2 || victim == 2), "{game:?}:\n{console}");
    }
}

#[test]
fn they_play_a_map_that_has_no_aas_file() {
    let console = Server::new(Game::OpenArena).command("map islandctf").ringers(8).play(300).run();
    assert_fighting(&console, 0..8);
}

#[test]
fn they_play_with_the_stock_bots_switched_off() {
    let console = Server::new(Game::OpenArena).set("bot_enable", 0).command("map aggressor").ringers(4).play(90).run();
    assert_fighting(&console, 0..4);
}

#[test]
fn they_play_under_other_rules() {
    for (cvar, value) in [("g_instantgib", 1), ("g_rockets", 1), ("pmove_fixed", 1), ("g_gametype", 8)] {
        let console = Server::new(Game::OpenArena).set(cvar, value).command("map aggressor").ringers(4).play(180).run();
        assert_fighting(&console, 0..4);
    }
}

#[test]
fn they_follow_the_cvars_and_recover_from_impossible_ones() {
    let server = Server::new(Game::OpenArena).command("map aggressor").ringers(4).play(5);
    let server = server.mark("impossible").set("g_speed", 0).play(5);
    let console = server.mark("fast").set("g_speed", 400).play(90).run();
    console.after("impossible").expect("ringer: the bots cannot play with these settings: run_speed is 0");
    assert_fighting(&console.after("fast"), 0..4);
}

#[test]
fn a_seed_repeats_a_match() {
    let deaths = |seed: u32| {
        Server::new(Game::OpenArena)
            .set("ringer_seed", seed)
            .command("map aggressor")
            .ringers(4)
            .play(90)
            .run()
            .deaths()
    };
    assert_eq!(deaths(1), deaths(1));
    assert_ne!(deaths(1), deaths(2));
}
