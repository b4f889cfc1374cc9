//! What owners are used to from the game's own bots, and their config files.

use std::fs;

use crate::people::{census, settle, skills};
use crate::support::{Game, Server};

fn replacing(game: Game) -> Server {
    Server::new(game).set("ringer_replace_bots", 1)
}

#[test]
fn addbot_gives_ringers_with_the_games_names_and_models() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("baseoa/scripts")).unwrap();
    let own = "// Ours\r\n{\r\nname Own // plain\r\nfunname \"^1Our Own\"\r\nmodel major/red\r\nheadmodel sarge\r\n}";
    fs::write(home.path().join("baseoa/scripts/own.bot"), own).unwrap();
    let server = replacing(Game::OpenArena).set("g_gametype", 3).command("map oa_dm1");
    let server = server.command("addbot murielle 2.5 Blue 500; addbot Sarge; addbot Sarge 9 r; addbot own 1 b");
    let server =
        server.command("addbot Kyonshi 3 \"\" 0 Hopper; addbot Tenor 2; addbot random 5; addbot Nobody; addbot");
    let console = settle(server, "moved", "map oa_dm4").run_in(home.path());
    for (slot, wanted) in (0..).zip([
        ["Murielle", "angelyss/retro", "angelyss/retro", "2.5", "2"],
        ["Sarge", "sarge", "sarge", "4", "1"],
        ["Sarge 2", "sarge", "sarge", "5", "1"],
        ["^1Our Own", "major/red", "sarge", "1", "2"],
        ["Hopper", "kyonshi", "kyonshi", "3", "1"],
        ["Tenor", "sarge", "sarge", "2", "2"],
    ]) {
        assert_eq!(["n", "model", "hmodel", "skill", "t"].map(|key| console.player_info(slot, key).unwrap()), wanted);
    }
    console.after("moved").expect("ringer: 7 bots");
    console.expect("cannot add Nobody: neither `botlist` nor `ringer roster` has that name");
    console.expect("usage: addbot");
}

#[test]
fn addbot_is_the_games_own_unless_it_is_replaced() {
    let console = settle(Server::new(Game::OpenArena).command("map aggressor").play(3), "stock", "addbot Sarge").run();
    console.after("stock").expect("ringer: 0 bots");
    assert_eq!(census(&console, "stock"), [0, 0, 1, 0]);
}

#[test]
fn bot_minplayers_and_g_spskill_fill_with_ringers() {
    for game in [Game::OpenArena, Game::Quake3] {
        let steps = [
            ("free", "map aggressor", [0, 3, 0, 0], 4.0),
            ("person", "visitor join Ann", [1, 2, 0, 0], 4.0),
            ("addbot", "addbot Sarge 4; g_spSkill 4", [1, 2, 0, 0], 4.0),
            ("restart", "ringer kick all; g_spSkill 1; map_restart 0", [1, 2, 0, 0], 1.0),
            ("teams", "visitor leave; g_gametype 3; map aggressor", [0, 6, 0, 0], 1.0),
            ("fewer", "bot_minplayers 1", [0, 2, 0, 0], 1.0),
        ];
        let server = replacing(game).visited().set("bot_minplayers", 3).set("g_spSkill", 4);
        let console = steps.iter().fold(server, |server, (mark, command, ..)| settle(server, mark, command));
        let console = console.command("botlist").mark("quiet").play(30).run();
        for (mark, _, counts, skill) in steps {
            assert_eq!(census(&console, mark), counts, "{game:?} {mark}");
            assert_eq!(skills(&console.after(mark), ""), vec![skill; counts[1] as usize], "{game:?} {mark}");
        }
        let last = console.after("fewer");
        last.expect("bot_minplayers is 1, so it aims for 2 players");
        for name in last.lines().filter_map(|line| line.strip_prefix("ringer: slot")?.split_whitespace().nth(1)) {
            assert!(last.lines().any(|line| line.starts_with(name) && line.contains("bots/")), "{name}:\n{last}");
        }
        assert!(!console.after("quiet").has("Client"), "{console}");
    }
}

#[test]
fn ringers_take_over_from_the_games_bots_as_those_leave() {
    let server = Server::new(Game::OpenArena).set("bot_minplayers", 2).command("map aggressor").play(35);
    let server = settle(server, "stock", "ringer_replace_bots 1; bot_minplayers 4").play(20);
    let console = settle(server, "fewer", "ringer kick all; bot_minplayers 1").run();
    console.after("stock").expect("ringer: 2 bots");
    assert_eq!([census(&console, "stock"), census(&console, "fewer")], [[0, 4, 0, 0], [0, 1, 0, 0]]);
}

#[test]
fn ringer_add_needs_no_arguments_and_takes_a_model() {
    let server = Server::new(Game::OpenArena).set("g_gametype", 3).set("ringer_skill", "1-4").command("map oa_dm1");
    let server =
        server.command("ringer add; ringer add 5 red; ringer add Ada blue penguin; ringer add Tenor 2 liz/red");
    let server = server.command("ringer add 7 1; ringer add red 2 blue").mark("roster").command("ringer roster");
    let console = settle(server, "moved", "map oa_dm4").run();
    let info = |slot, keys: [&str; 3]| keys.map(|key| console.player_info(slot, key).unwrap());
    assert_eq!(info(2, ["n", "skill", "model"]), ["Ada", "2.5", "penguin"]);
    assert_eq!(info(3, ["n", "skill", "model"]), ["Tenor", "2", "liz/red"]);
    assert_eq!([info(4, ["n", "skill", "t"]), info(5, ["n", "skill", "t"])], [["7", "1", "1"], ["red", "2", "2"]]);
    let roster = console.after("roster");
    let listed: Vec<&str> = roster.lines().filter(|line| line.contains("aggression")).collect();
    assert_eq!((listed.len(), listed.iter().filter(|line| line.ends_with("here")).count()), (16, 3), "{roster}");
    for (slot, skill) in [(0, "2.5"), (1, "5")] {
        let [name, model, given] = info(slot, ["n", "model", "skill"]);
        assert!(given == skill && listed.iter().any(|line| line.contains(name) && line.contains(model)), "{roster}");
    }
}

#[test]
fn fillers_spread_over_a_range_of_skills_and_a_map_has_its_own_numbers() {
    let server = Server::new(Game::OpenArena).set("g_gametype", 3).set("ringer_fill", 6).set("ringer_skill", "2-4");
    let server = settle(server.set("ringer_fill_oa_dm4", 2).set("ringer_skill_oa_dm4", 5), "usual", "map oa_dm1");
    let server = settle(settle(server, "own", "map oa_dm4"), "back", "ringer_skill 5 1; map oa_dm1");
    let server = settle(server.mark("faulty"), "nearest", "ringer_skill 4-9");
    let console = settle(server, "none", "ringer_fill_oa_dm1 0").run();
    for team in ["red", "blue"] {
        assert_eq!(skills(&console.after("usual"), team), [2.0, 3.0, 4.0]);
        assert_eq!(skills(&console.after("own"), team), [5.0]);
        assert_eq!(skills(&console.after("back"), team), [1.0, 3.0, 5.0]);
        assert_eq!(skills(&console.after("nearest"), team), [4.0, 4.5, 5.0]);
    }
    assert_eq!(console.after("faulty").split("ringer_skill is from 1 to 5").count(), 2, "said once:\n{console}");
    console.after("none").expect("ringer_fill_oa_dm1 is 0");
    assert_eq!(census(&console, "none"), [0; 4]);
}

#[test]
fn a_config_adds_bots_and_sets_cvars_before_its_map() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("baseoa")).unwrap();
    let server = "ringer_fill 2\r\nRINGER_FILL 6 // no set\r\nringer_chat 0; set ringer_chat 1\r\n\
        // ringer add Commented; ringer add Too\r\n/* ringer add\r\nBlocked */ exec more\r\n\
        set first \"ringer add Cy 1; map oa_dm1\"; vstr first\r\nringer add Late";
    for (name, text) in
        [("autoexec.cfg", "ringer add Auto 2\n"), ("server.cfg", server), ("more.cfg", "ringer add \"Ada L\" 4.5")]
    {
        fs::write(home.path().join("baseoa").join(name), text).unwrap();
    }
    let server = Server::new(Game::OpenArena).launched_to(&["+ringer", "add", "Line One", "+exec", "server.cfg"]);
    let server = settle(server.command("cvarlist ringer_chat"), "started", "wait");
    let console = settle(server, "again", "ringer kick all; map oa_dm4").run_in(home.path());
    let names =
        [0, 1, 2, 3, 4].map(|slot| console.up_to_last("Mark:started").player_info(slot, "n").unwrap().to_string());
    assert_eq!(names, ["Auto", "Line One", "Ada L", "Cy", "Late"]);
    assert_eq!([census(&console, "started"), census(&console, "again")], [[0, 1, 5, 0], [0, 6, 0, 0]]);
    console.expect("ringer_chat \"1\"");
    assert!(!console.has("cannot add"), "{console}");
}

#[test]
fn lines_after_vstr_nextmap_are_run_once() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("baseoa")).unwrap();
    fs::write(home.path().join("baseoa/server.cfg"), "set nextmap \"map oa_dm1\"\nvstr nextmap\nringer add\n").unwrap();
    let server = Server::new(Game::OpenArena).launched_to(&["+exec", "server.cfg"]);
    assert_eq!(census(&settle(server, "started", "wait").run_in(home.path()), "started"), [0, 0, 1, 0]);
}

#[test]
fn names_are_found_without_their_colours_and_explain_uses_them() {
    let server =
        Server::new(Game::OpenArena).command("map oa_dm1; ringer add ^1A^2da 5; ringer add Bob 5").mark("fight");
    let server = (0..60).fold(server, |server, _| server.play(1).command("ringer explain ada"));
    let console = server.mark("kick").command("ringer kick ^3ADA; ringer kick B^4ob; ringer status").run();
    let fight = console.after("fight");
    for words in ["aiming at Bob with the ", "enemy Bob was at", " hits of ", " percent of such fights"] {
        fight.expect(words);
    }
    assert!(!fight.has("slot ") && !fight.has(" weapon ") && !fight.has("%"), "{fight}");
    console.after("kick").expect("ringer: 0 bots");
}

#[test]
fn stats_count_the_kills_between_people_and_bots_through_a_change_of_map() {
    // The visitor cannot aim, so it kills by landing on a bot that stands where it was sent.
    let server = Server::new(Game::OpenArena).visited().command("devmap oa_dm1; ringer add Ada 4").play(1);
    let status = server.command("ringer status").run();
    let place = status.lines().find_map(|line| line.strip_prefix("ringer: slot")?.split_once(" at ")).unwrap().1;
    let place = place.split("  ").next().unwrap();
    let server =
        Server::new(Game::OpenArena).visited().command("devmap oa_dm1; ringer stats; ringer add Ada 4").play(1);
    let server =
        server.command(format!("visitor join Ann; visitor do setviewpos {place} 0; ringer add Bob 5")).play(90);
    // No errand of their own need lead them past that spawn.
    let server = server.command(format!("ringer goto Bob {place}")).play(40);
    let server = server.command(format!("ringer goto Ada {place}")).play(40);
    let server = server.mark("match").command("ringer stats; visitor leave; map oa_dm4").play(1);
    let console =
        server.mark("total").command("ringer stats").mark("reset").command("ringer stats reset; ringer stats").run();

    let deaths = console.deaths();
    assert!(deaths.contains(&(1, 0)) && deaths.iter().any(|death| [(0, 2), (2, 0)].contains(death)), "{deaths:?}");
    let killers: Vec<i32> =
        deaths.iter().filter(|death| [(0, 1), (2, 1)].contains(death)).map(|death| death.0).collect();
    assert_eq!(killers.len(), 1, "the visitor never respawns");
    console.after("match").expect("Ann^7 in this match: kills 1, deaths 1, won 50 percent");
    console.after("total").expect("people against bots: kills 1, deaths 1, won 50 percent");
    console.after("total").expect(&format!("against skill 4: kills 1, deaths {}", 1 - killers[0] / 2));
    console.after("reset").expect("no person and bot have killed one another yet");
}
