//! Finding the real game module, or saying why not.

use crate::support::{Game, Server, drop_in_module};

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
fn a_missing_or_wrong_game_is_named_and_the_server_lives_on() {
    let itself = drop_in_module().display().to_string();
    let faults = [
        ("/nowhere/qagame.so", "No such file"),
        ("vm/qagame.qvm", "it is a QVM"),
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
