//! Owners' descriptions of mods, and what bots learn where a description is wrong or missing.

use std::fs;

use tempfile::TempDir;

use crate::support::{Console, Game, Server};

const OPENARENA: &str = "based_on = 'openarena'\n";

fn home_with(files: &[(&str, &str)]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("baseoa/ringer/mods");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    home
}

/// Ends with the mark `status`, and that command.
fn play(server: Server, description: &str, seconds: u32) -> Console {
    let home = home_with(&[("own.toml", &format!("name = 'own'\n{OPENARENA}{description}"))]);
    let server = server.command("map aggressor").ringers(6).play(seconds).mark("status");
    server.command("ringer status").run_in(home.path())
}

/// The number that follows `label`, in the first line that has `line` in it.
fn number(console: &Console, line: &str, label: &str) -> f32 {
    let rest = console.lines().find(|it| it.contains(line)).and_then(|it| it.split_once(label));
    rest.unwrap_or_else(|| panic!("no {line}:\n{console}")).1.split([',', ' ']).next().unwrap().parse().unwrap()
}

#[test]
fn an_owners_file_is_chosen_by_name_then_by_its_cvar_then_for_any_game() {
    let home = home_with(&[
        ("a.toml", "name = 'general'"),
        ("b.toml", "name = 'marked'\ndetect = { cvar = 'mark', starts_with = 'ABC' }"),
        ("c.toml", "name = 'broken'\n[events]\njmup = [3]"),
    ]);
    let mut server = Server::new(Game::OpenArena);
    let steps = [
        ("mark", "ab", "general"),
        ("mark", "abcd", "marked"),
        ("ringer_dialect", "nonesuch", "marked"),
        ("ringer_dialect", "RatMod", "ratmod"),
    ];
    for (step, (cvar, value, _)) in steps.iter().enumerate() {
        server = server.set(cvar, value).mark(&step.to_string()).command("map oa_dm1");
    }
    let console = server.run_in(home.path());
    for (step, (.., name)) in steps.iter().enumerate() {
        console.after(&step.to_string()).expect(&format!("ready, playing {name};"));
    }
    console.expect("ringer/mods/c.toml is ignored: line 3: events.jmup is not a key here; did you mean jump?");
    console.after("2").expect("ringer_dialect is \"nonesuch\"");
}

#[test]
fn the_stock_games_teach_nothing_and_their_movement_fits() {
    for (game, exact) in [(Game::OpenArena, 1), (Game::OpenArena, 0), (Game::Quake3, 0), (Game::TeamArena, 0)] {
        let server = Server::new(game).set("pmove_float", exact).command("map aggressor").ringers(6).play(240);
        let console = server.command("ringer status").run();
        assert!(!console.has("learned") && !console.has("changing to") && !console.has("believed"), "{console}");
        assert!(number(&console, "the game's movement", "predicts ") >= 97.0, "{console}");
    }
}

#[test]
fn wrong_weapons_are_put_right() {
    let wrong = "[rules]
        units_per_metre = 32
        weapon = [
            { number = 2, speed = 4000, damage = 12 },
            { number = 5, speed = 1400, damage = 150, refire_ms = 500, splash_damage = 140, splash_radius = 200 },
        ]";
    let console = play(Server::new(Game::OpenArena), wrong, 300).after("status");
    let rockets = |label| number(&console, "learned weapon 5", label);
    console.expect("learned weapon 2: damage = 7, refire_ms = 100, speed = 0,");
    console.expect("learned weapon 5: damage = 100, refire_ms = 800,");
    assert!((rockets("speed = ") - 900.0).abs() < 3.0, "{console}");
    assert!((rockets("splash_damage = ") - 100.0).abs() < 12.0, "{console}");
    assert!((rockets("splash_radius = ") - 120.0).abs() < 15.0, "{console}");

    let trusting = play(Server::new(Game::OpenArena).set("ringer_learn", 0), wrong, 60);
    assert!(!trusting.has("learned"), "{trusting}");
}

#[test]
fn a_missiles_fall_is_learned() {
    let wrong = "[rules]\nunits_per_metre = 32\nweapon = [{ number = 5, gravity = 300, loft = 0.1 }]";
    // With other weapons to choose from, it is luck whether enough rockets are fired.
    let console = play(Server::new(Game::OpenArena).set("g_rockets", 1), wrong, 120).after("status");
    assert_eq!(number(&console, "learned weapon 5", "gravity = "), 0.0);
}

#[test]
fn a_weapon_that_no_file_has_is_used() {
    let server = Server::new(Game::OpenArena).linked().set("mod_gun", 14).command("map aggressor");
    let console = server.ringers(4).play(60).command("ringer status").run();
    assert!(console.kills_by(0..4) >= 3, "{console}");
    console.expect("learned weapon 14: damage = 7, refire_ms = 100, speed = 0,");
}

#[test]
fn the_movement_preset_that_fits_is_taken_unless_the_owner_names_one() {
    let console = play(Server::new(Game::OpenArena), "rules.preset = 'cpm'", 60);
    console.expect("changing to it");
    assert!(number(&console.after("status"), "quake3 movement", "predicts ") >= 97.0, "{console}");

    let console = play(Server::new(Game::OpenArena).set("ringer_movement", "CPM"), "", 60);
    assert!(number(&console.after("status"), "cpm movement", "predicts ") < 80.0, "{console}");
    assert!(!console.has("changing to it"), "{console}");
}

#[test]
fn a_running_speed_that_is_not_as_expected_is_taken_from_the_game() {
    let console = play(Server::new(Game::OpenArena).set("ringer_speed_found", 0.75), "", 60);
    console.expect("the bots run at 320, not 240");
    assert!(number(&console.after("status"), "the game's movement", "predicts ") >= 97.0, "{console}");
}

#[test]
fn items_that_are_numbered_otherwise_are_known_by_their_places() {
    let shifted = "items = { first = 1, classes = ['item_cake'] }";
    let pickups = |learn| {
        let console = play(Server::new(Game::OpenArena).witnessed().set("ringer_learn", learn), shifted, 60);
        assert_eq!(console.has("the map is believed"), learn == 1, "{console}");
        (console.records("SawPickup").len(), console.records("Item").len())
    };
    let (told, logged) = pickups(1);
    assert!(logged > 50 && 10 * told >= 9 * logged, "told of {told} pickups out of {logged}");
    assert_eq!(pickups(0).0, 0);
}

#[test]
fn shots_explosions_and_deaths_are_known_whatever_their_numbers() {
    // Here the flash of a departing player is taken for an obituary.
    let wrong = "events = { fire = [200], explosion = [201], death = [43] }
        rules.weapon = [{ number = 5, damage = 40 }, { number = 2, refire_ms = 300 }]";
    // Bots seldom fire what they think is so weak, and it takes four direct hits.
    let console = play(Server::new(Game::OpenArena).witnessed(), wrong, 600);
    console.expect("learned weapon 2: damage = 7, refire_ms = 100,");
    console.expect("learned weapon 5: damage = 100,");
    let played = console.up_to_last("SawLists");
    assert!(played.deaths().len() > 50);
    assert_eq!(played.records("SawDeath").len(), played.deaths().len());
}

#[test]
fn a_described_mode_has_teams_where_openarenas_has_none() {
    let teams = |dialect| {
        let server = Server::new(Game::OpenArena).set("ringer_dialect", dialect).set("g_gametype", 3);
        let home = home_with(&[("own.toml", "name = 'own'\nmode = [{ gametype = 3, name = 'ffa' }]")]);
        let console = server.command("map aggressor").ringers(2).play(5).run_in(home.path());
        [0, 1].map(|slot| console.player_info(slot, "t").unwrap().to_owned())
    };
    assert_eq!(teams("ratmod"), ["1", "2"]);
    assert_ne!(teams("own"), ["1", "2"]);
}

#[test]
fn only_a_bot_with_no_weapon_types_the_mods_commands() {
    let commands = "[weapons]\ncommands = ['say first', 'say second']\n";
    assert!(!play(Server::new(Game::OpenArena), commands, 3).has("say: "));
    // That slot is empty while a player lives.
    let console = play(Server::new(Game::OpenArena), &format!("{commands}[stats]\nweapons = 15"), 3);
    let first_said = |name| console.lines().find(|line| line.starts_with(&format!("say: {name}: "))).unwrap();
    assert!(first_said("Ringer0").ends_with("first") && first_said("Ringer1").ends_with("second"), "{console}");
}

#[test]
fn an_exact_log_repeats_what_was_learned() {
    let wrong = "name = 'own'\nbased_on = 'openarena'\nrules.weapon = [{ number = 2, damage = 30 }]";
    let home = home_with(&[("own.toml", wrong)]);
    let server = Server::new(Game::OpenArena).set("ringer_record", 2).command("map aggressor").ringers(4).play(40);
    server.command("ringer status").run_in(home.path()).expect("learned weapon 2: damage = 7,");
    let replay = ringer::replay::Replay::open(&crate::support::replays_in(home.path())[0]).unwrap();
    let verdict = ringer::session::verify(&replay, |_| {}).unwrap();
    assert!(verdict.is_identical() && verdict.frames > 700, "{verdict:?}");
}
