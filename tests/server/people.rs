//! A person on the server: orders, and bots that make room.

use crate::support::{Console, Game, Server};

const UNDERWAY: i32 = 1;
const INTERRUPTED: i32 = 2;
const EXPIRED: i32 = 4;

fn teams(game: Game, gametype: u32, map: &str) -> Server {
    Server::new(game).visited().set("g_gametype", gametype).command(format!("map {map}")).play(1)
}

#[test]
fn an_order_in_chat_is_obeyed_broken_off_for_a_fight_resumed_and_expires() {
    for game in [Game::OpenArena, Game::Quake3] {
        let server = teams(game, 3, "aggressor").command("ringer add Tenor 5 red").command("visitor join Ann").play(1);
        let server = server.command("visitor do team red").play(3).mark("order");
        let server = server.command("visitor do say_team ^2tenor, camp here for 2 minutes").play(30).mark("enemy");
        let console = server.command("ringer add Knell 1 blue").play(100).run();
        let (before, after) = (console.after("order"), console.after("enemy").records("Order"));
        before.expect("ok, camping at your spot for 2 minutes");
        let arrived = before.records("Order").pop().unwrap();
        assert!(arrived[1] == UNDERWAY && arrived[2] < 100, "{arrived:?}");
        let mut progress: Vec<i32> = after.iter().map(|record| record[1]).collect();
        progress.dedup();
        assert!(progress.windows(2).any(|pair| pair == [INTERRUPTED, UNDERWAY]), "{progress:?}");
        assert_eq!(progress.last(), Some(&EXPIRED));
        assert!(console.kills_by(0..1) > 0);
    }
}

#[test]
fn voice_and_numbered_commands_are_understood_and_names_stay_text() {
    let server = teams(Game::OpenArena, 4, "oa_ctf4ish")
        .command("ringer add Tenor 3 red")
        .command("visitor join 100%s//x")
        .play(1);
    let said = |server: Server, line: &str| server.command(format!("visitor do {line}")).play(3);
    let lines =
        ["team red", "vsay_team followme", "vtell 0 defend", "gc 0 6", "vsay_team startleader", "tell 0 get the flag"];
    let console = lines.into_iter().fold(server, said).set("ringer_chat", 0).mark("quiet");
    let console = said(console, "say_team tenor report").run();
    for words in ["ok, following you", "ok, defending the base", " health", "ok, 100 s", "ok, going on the attack"] {
        console.expect(words);
    }
    assert!(!console.after("quiet").has("sayteam: Tenor"));
}

/// People playing, fillers, other bots and spectators, by `ringer status` after a mark.
pub fn census(console: &Console, mark: &str) -> Vec<u32> {
    census_in(&console.after(mark))
}

pub fn census_in(status: &Console) -> Vec<u32> {
    let line = status.lines().find(|line| line.contains("people playing")).unwrap_or_else(|| panic!("{status}"));
    line.split([' ', ',', ';']).filter_map(|word| word.parse().ok()).take(4).collect()
}

/// Each bot's skill by `ringer status`, from the lowest; on one team, or with "" on any.
pub fn skills(status: &Console, team: &str) -> Vec<f32> {
    let bots = status.lines().filter(|line| line.starts_with("ringer: slot") && line.contains(&format!("  {team}")));
    let mut skills: Vec<f32> =
        bots.map(|line| line.split_once("skill ").unwrap().1.split(' ').next().unwrap().parse().unwrap()).collect();
    skills.sort_by(f32::total_cmp);
    skills
}

/// Runs a command, lets filling catch up, and asks for the status after a mark.
pub fn settle(server: Server, mark: &str, command: &str) -> Server {
    server.command(command).play(12).mark(mark).command("ringer status")
}

#[test]
fn bots_leave_and_return_as_a_person_joins_spectates_and_quits() {
    for game in [Game::OpenArena, Game::Quake3] {
        let steps = [
            ("full", "ringer_fill 8", [0, 8, 0, 0]),
            ("connected", "visitor join Ann", [0, 8, 0, 1]),
            ("playing", "visitor do team blue", [1, 7, 0, 0]),
            ("watching", "visitor do team spectator", [0, 8, 0, 1]),
            ("back", "visitor do team red", [1, 7, 0, 0]),
            ("guest", "ringer add Guest 2 red", [1, 6, 1, 0]),
            ("gone", "visitor leave", [0, 7, 1, 0]),
            ("off", "ringer_fill 0", [0, 0, 1, 0]),
        ];
        let server = teams(game, 4, "oa_ctf4ish").set("bot_minplayers", 0);
        let console = steps.iter().fold(server, |server, (mark, command, _)| settle(server, mark, command)).run();
        for (mark, _, counts) in steps {
            assert_eq!(census(&console, mark), counts, "{game:?} {mark}");
        }
        let sides = ["  red  ", "  blue  "]
            .map(|team| console.after("playing").lines().filter(|line| line.contains(team)).count());
        assert_eq!(sides, [4, 3], "{game:?}");
    }
}

#[test]
fn filling_survives_restarts_and_changes_of_map_and_mode_and_keeps_a_slot_free() {
    let steps = [
        ("start", "map aggressor", 6),
        ("restart", "map_restart 0", 6),
        ("teams", "g_gametype 4; map oa_ctf4ish", 6),
        ("rounds", "g_gametype 8; map oa_dm4", 6),
        ("duel", "g_gametype 1; map oa_dm4", 2),
        ("crowd", "g_gametype 0; ringer_fill 64; map oa_dm4; ringer_skill 4.5", 15),
    ];
    let server = Server::new(Game::OpenArena).set("ringer_fill", 6).set("bot_minplayers", 3);
    let console = steps
        .iter()
        .fold(server, |server, (mark, command, _)| {
            settle(server.play(1), mark, command).play(3).mark(&format!("late {mark}")).command("ringer status")
        })
        .run();
    for (mark, _, fillers) in steps {
        assert_eq!(census(&console, &format!("late {mark}")), [0, fillers, 0, 0], "{mark}");
    }
    console.expect("bot_minplayers is now 0");
    console.after("crowd").expect("which keeps a slot free");
    assert_eq!(console.player_info(0, "skill"), Some("4.5"));
}
