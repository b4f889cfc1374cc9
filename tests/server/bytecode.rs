//! Games that come as a QVM. The programs here are assembled by the tests, and do little but answer the server.

#[path = "../../fuzz/targets/assembler.rs"]
mod assembler;

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::support::{Game, Server, demos_in, multiviews_in};

/// Says `greeting` at each start and refuses every client. `each_frame` is run for each game frame.
fn game(greeting: &str, each_frame: &str) -> Vec<u8> {
    game_that_answers(greeting, 4, each_frame)
}

/// `refusal` is the address of the reason that a client is given, or 0 to let it in.
fn game_that_answers(greeting: &str, refusal: u32, each_frame: &str) -> Vec<u8> {
    let source = format!(
        "ENTER 32; LOCAL 40; LOAD4; CONST 0; NE started;
        CONST 4096; ARG 8; CONST 64; ARG 12; CONST 600; ARG 16; CONST 700000; ARG 20; CONST 500; ARG 24; SYSCALL 15; POP;
        CONST 16; ARG 8; SYSCALL 0; POP;
        started: LOCAL 40; LOAD4; CONST 2; NE playing; CONST {refusal}; LEAVE 32;
        playing: LOCAL 40; LOAD4; CONST 8; NE done; {each_frame};
        done: CONST 0; LEAVE 32"
    );
    assembler::assemble(2, &source, format!("\0\0\0\0it is full\0\0{greeting}\n\0").as_bytes())
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn in_the_mod() -> Server {
    Server::new(Game::OpenArena).in_mod("bytecode").set("ringer_game", "")
}

#[test]
fn a_mods_bytecode_is_found_loose_and_starts_afresh_with_each_map() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join("bytecode/vm/qagame.qvm"), &game("Loose bytecode", ""));
    // A real game would register these.
    let server = in_the_mod().set("g_gravity", 800).set("g_speed", 320).set("g_knockback", 1000);
    let server = server.command("map aggressor").command("ringer add Ada 3").play(1);
    let console = server.command("map_restart 0").play(1).command("map oa_dm1").play(1).run_in(home.path());
    assert_eq!(console.lines().filter(|line| *line == "Loose bytecode").count(), 3, "{console}");
    console.expect("the game refused Ada: it is full");
}

#[test]
fn a_mods_commands_and_configstrings_reach_its_demos() {
    let home = tempfile::tempdir().unwrap();
    // Each frame it sends "it is full" to everyone, and names slot 0 by the greeting.
    let each_frame = "CONST -1; ARG 8; CONST 4; ARG 12; SYSCALL 17; POP;
        CONST 544; ARG 8; CONST 16; ARG 12; SYSCALL 18; POP";
    write(&home.path().join("bytecode/vm/qagame.qvm"), &game_that_answers("n\\Hosted\\", 0, each_frame));
    let server = in_the_mod().set("g_gravity", 800).set("g_speed", 320).set("g_knockback", 1000).set("ringer_demos", 1);
    server.command("map aggressor").command("ringer add Ada 3").play(3).run_in(home.path());
    fs::rename(home.path().join("bytecode"), home.path().join("baseoa")).unwrap();
    let multiview = &multiviews_in(home.path())[0];
    assert_eq!(ringer::demo::Multiview::open(multiview).unwrap().appearances[0].name, "Hosted");
    assert!(fs::read(multiview).unwrap().windows(10).filter(|bytes| bytes == b"it is full").count() >= 50);
    assert_eq!(demos_in(home.path()).len(), 1);
}

#[test]
fn the_last_pk3_wins_as_it_would_without_us() {
    let home = tempfile::tempdir().unwrap();
    for name in ["a", "b"] {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        archive.start_file("vm/qagame.qvm", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&game(&format!("Bytecode of {name}"), "")).unwrap();
        write(&home.path().join(format!("bytecode/{name}.pk3")), archive.finish().unwrap().get_ref());
    }
    in_the_mod().command("map aggressor").play(1).run_in(home.path()).expect("Bytecode of b");
}

#[test]
fn a_faulty_mod_leaves_the_map_and_the_server_lives_on() {
    for (each_frame, fault) in [
        ("CONST 1; CONST 0; DIVI; POP", "ringer: the game's bytecode is at fault: it divided by zero"),
        ("CONST 0; ARG 8; CONST -1; ARG 12; CONST 99; ARG 16; SYSCALL 9; POP", "past the end of its memory"),
        ("CONST 4; ARG 8; SYSCALL 1; POP", "ERROR: it is full"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("any name.QVM");
        write(&path, &game("Named bytecode", each_frame));
        let server = Server::new(Game::OpenArena).set("ringer_game", path.display()).command("map aggressor").play(1);
        let server = server.mark("mended").set("ringer_game", Game::OpenArena.path()).command("map aggressor");
        let console = server.ringers(1).play(20).run();
        console.expect("Named bytecode");
        console.expect(fault);
        assert!(!console.after("mended").records("Item").is_empty(), "{console}");
    }
}

#[test]
fn bytecode_in_the_home_folder_comes_before_the_installed_native_game() {
    let home = tempfile::tempdir().unwrap();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("VM/qagame.qvm", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&game("Patched bytecode", "")).unwrap();
    write(&home.path().join("baseoa/patch.pk3"), archive.finish().unwrap().get_ref());
    let server = Server::new(Game::OpenArena).set("ringer_game", "");
    server.command("map aggressor").play(1).run_in(home.path()).expect("Patched bytecode");
}
