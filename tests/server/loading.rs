//! Finding the real game module, or saying why not; and a game that links the adapter itself.

use crate::support::{Game, Server, drop_in_module, replays_in};

#[test]
fn the_installed_game_is_found_without_being_named() {
    Server::new(Game::OpenArena)
        .set("ringer_game", "")
        .command("map aggressor")
        .run()
        .expect("ready, playing openarena");
}

#[test]
fn each_game_is_recognised_unless_the_operator_knows_better() {
    for (game, name) in [(Game::Quake3, "quake3"), (Game::TeamArena, "teamarena")] {
        Server::new(game).command("map aggressor").run().expect(&format!("ready, playing {name}"));
    }
    let server = Server::new(Game::OpenArena).set("ringer_dialect", "quake3");
    server.command("map aggressor").run().expect("ready, playing quake3");
}

#[test]
fn a_config_that_openarena_saved_does_not_disguise_another_game() {
    let home = tempfile::tempdir().unwrap();
    Server::new(Game::OpenArena).command("map aggressor").play(1).run_in(home.path());
    let saved = std::fs::read_to_string(home.path().join("baseoa/q3config_server.cfg")).unwrap();
    assert!(saved.contains("elimination_"), "{saved}");
    Server::new(Game::Quake3).command("map aggressor").run_in(home.path()).expect("ready, playing quake3");
}

#[test]
fn a_missing_or_wrong_game_is_named_and_the_server_lives_on() {
    let itself = drop_in_module().display().to_string();
    let faults = [
        ("/nowhere/qagame.so", "No such file"),
        ("vm/qagame.qvm", "it is not a QVM"),
        ("libm.so.6", "it has no vmMain"),
        (&itself, "it is Ringer's own module"),
    ];
    for (path, fault) in faults {
        let server = Server::new(Game::OpenArena).set("ringer_game", path).command("map aggressor").play(1);
        let server = server.mark("mended").set("ringer_game", Game::OpenArena.path()).command("map aggressor");
        let console = server.ringers(1).play(20).run();
        console.expect(&format!("ringer: cannot use {path} as the real game module"));
        console.expect(fault);
        assert!(!console.after("mended").records("Item").is_empty(), "{console}");
    }
}

#[test]
fn a_mod_whose_bytecode_is_cut_short_is_told_so() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("bytecode/vm")).unwrap();
    std::fs::write(home.path().join("bytecode/vm/qagame.qvm"), b"\x44\x14\x72\x12").unwrap();
    let server = Server::new(Game::OpenArena).in_mod("bytecode").set("ringer_game", "").command("map aggressor");
    server
        .play(1)
        .run_in(home.path())
        .expect("cannot use vm/qagame.qvm as the real game module: its header is cut short");
}

#[test]
fn a_mod_that_links_the_adapter_has_bots_through_restarts_and_map_changes() {
    let server = Server::new(Game::OpenArena).linked().set("ringer_game", "/unused").command("map aggressor");
    let server = server.mark("added").ringers(4).play(60).mark("restarted").command("map_restart 0").play(60);
    let server = server.mark("moved").command("map q3dm6ish").play(90);
    let console = server.command("ringer kick all").play(1).mark("empty").play(20).run();
    console.expect("ready, playing quake3");
    for mark in ["added", "restarted", "moved"] {
        assert!(console.after(mark).kills_by(0..4) >= 3, "{mark}:\n{console}");
    }
    assert!(console.after("empty").deaths().is_empty(), "{console}");
}

#[test]
fn a_mod_brings_its_own_weapons_and_items_in_a_rules_file() {
    const RULES: &str = "preset = 'unarmed'
        units_per_metre = 32
        weapon = [{ number = 14, damage = 7, refire_ms = 100, range = 8192 }]
        item = [{ class_name = 'holdable_charm', effect = 'holdable', limit = 100, respawn_ms = 1000 }]";
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("baseoa/ringer")).unwrap();
    std::fs::write(home.path().join("baseoa/ringer/rules.toml"), RULES).unwrap();
    std::fs::write(home.path().join("baseoa/faulty.toml"), RULES.replace("range", "rang")).unwrap();
    let server =
        Server::new(Game::OpenArena).linked().set("mod_gun", 14).set("ringer_learn", 0).command("map aggressor");
    let mut server = server.mark("usual").ringers(4).play(60);
    for (mark, file) in [("none", ""), ("faulty", "faulty.toml"), ("missing", "missing.toml")] {
        server = server.set("ringer_rules", file).command("map_restart 0").mark(mark).play(20);
    }
    let console = server.run_in(home.path());
    assert!(console.after("usual").kills_by(0..4) >= 3, "{console}");
    console.after("usual").expect("The charm is used");
    assert!(console.after("none").deaths().is_empty(), "{console}");
    console.expect("cannot play with these settings: faulty.toml: line 3");
    console.expect("cannot play with these settings: missing.toml: it cannot be read");
}

#[test]
fn a_mod_that_has_no_code_runs_the_base_game() {
    let server = Server::new(Game::OpenArena).set("ringer_game", "").launched_with("fs_game", "settings");
    let console = server.command("map aggressor").run();
    console.expect("/settings");
    console.expect("ready, playing openarena");
}

#[test]
fn files_go_to_the_data_folder_of_a_server_that_has_one() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).set("fs_homedatapath", data.path().display()).set("ringer_record", 1);
    server.command("map oa_dm1").ringers(1).play(1).run();
    assert_eq!(replays_in(data.path()).len(), 1);
}

#[test]
fn files_go_to_the_base_game_that_fs_basegame_names() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).launched_with("fs_basegame", "other").set("ringer_record", 1);
    server.command("map oa_dm1").ringers(1).play(1).run_in(home.path());
    assert_eq!(std::fs::read_dir(home.path().join("other/ringer/replays")).unwrap().count(), 1);
}

#[test]
fn a_native_mod_in_the_home_folder_comes_before_the_installed_game() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("native")).unwrap();
    std::fs::copy(Game::Quake3.path(), home.path().join("native/qagame.so")).unwrap();
    let server = Server::new(Game::OpenArena).in_mod("native").set("ringer_game", "");
    server.command("map aggressor").run_in(home.path()).expect("ready, playing quake3");
}

/// Quake3e does the same to itself every 12 hours.
#[test]
fn added_bots_come_back_when_the_server_drops_everyone_but_not_after_killserver() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("baseoa/maps")).unwrap();
    std::fs::write(home.path().join("baseoa/maps/broken.bsp"), [0; 200]).unwrap();
    let server = Server::new(Game::OpenArena).set("g_gametype", 3).command("map aggressor");
    let server = server.command("ringer add \"Ada L\" 2.5 blue").command("ringer add Bob 1").command("ringer kick Bob");
    let server = server.play(1).command("map broken").play(1).mark("dropped").command("map aggressor").play(3);
    let server = server.command("killserver").play(1).mark("killed").command("map aggressor").play(3);
    let console = server.run_in(home.path());
    let dropped = console.after("dropped");
    dropped.expect("added Ada L, skill 2.5");
    assert_eq!(dropped.player_info(0, "t"), Some("2"));
    assert!(!dropped.has("Bob") && !console.after("killed").has("added"), "{console}");
}
