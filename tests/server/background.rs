//! With no seed the server plays on while navigation is built. How long its frames then take is for `make bench-loading`.

use std::fs;

use crate::support::{Game, Server, caches_in, maps, replays_in};

const BUILDING: &str = "ringer: building navigation";
const BUILT: &str = "ringer: built navigation";
const PICKUP: &str = "Item: ";

fn server() -> Server {
    Server::new(Game::OpenArena).unseeded()
}

#[test]
fn bots_join_and_take_commands_at_once_and_start_when_it_is_ready() {
    let home = tempfile::tempdir().unwrap();
    let server = server().set("ringer_record", 1).command("map oasago2").ringers(2).mark("waiting");
    let server =
        server.command("ringer status; ringer explain Ringer0; ringer goto Ringer1 0 0 0; ringer kick Ringer1");
    let server = server.play_until(BUILT).mark("ready").play(20).command("ringer status");
    let console = server.run_in(home.path());
    for words in ["2 bots", "the bots start when it is ready", "Ringer0 has not thought yet", "on its way", "kicked"] {
        console.after("waiting").expect(words);
    }
    let ready = console.after("ready");
    assert!(ready.has(PICKUP) && !ready.has(BUILDING), "{console}");
    assert_eq!((caches_in(home.path()).len(), replays_in(home.path()).len()), (1, 1));
}

#[test]
fn a_build_is_given_up_at_a_restart_a_map_change_or_the_end_and_nothing_is_left_of_it() {
    let home = tempfile::tempdir().unwrap();
    let server = server().command("map oa_thor").ringers(2);
    let interrupt = |server: Server, line: &str| server.command(line).play_until(BUILDING).command("weigh");
    let server = ["map_restart 0", "map oa_thor", "map_restart 0"].into_iter().fold(server, interrupt);
    let server = server.command("map_restart 0").play(1).command("map aggressor").play_until(BUILT).mark("small");
    let console = server.play(20).command("map oa_thor").play_until(BUILDING).command("weigh").run_in(home.path());
    console.after("small").expect(PICKUP);
    let open_files: Vec<i32> = console.records("Weight").iter().map(|weight| weight[2]).collect();
    assert_eq!(open_files, [open_files[0]; 4]);
    let caches = caches_in(home.path());
    assert!(caches.len() == 1 && caches[0].to_string_lossy().contains("aggressor-"), "{caches:?}");
}

#[test]
fn the_bots_play_by_the_old_rules_until_navigation_for_the_new_is_ready() {
    let server = Server::new(Game::OpenArena).command("map oasago2").ringers(2).play(1).unseeded().mark("changed");
    let server = server.set("g_speed", 400).play_until("until then the bots play by the old rules");
    let server = server.command("ringer explain Ringer0").play_until("start afresh").mark("afresh").play(20);
    let console = server.run();
    console.after("changed").expect(BUILT);
    console.after("changed").expect("Ringer0 is ");
    console.after("afresh").expect(PICKUP);
}

#[test]
fn rules_that_cannot_be_played_end_the_wait_until_they_are_mended() {
    let server = server().command("map aggressor").ringers(2).set("g_gravity", 0).play_until("cannot play");
    let server = server.mark("stuck").command("ringer status").set("g_gravity", 700).play_until(PICKUP);
    let console = server.mark("mended").command("ringer explain Ringer0").run();
    console.after("stuck").expect("idle");
    console.after("mended").expect("Ringer0 is ");
}

#[test]
fn a_map_that_only_the_library_refuses_is_named() {
    let home = tempfile::tempdir().unwrap();
    let mut map = maps::bytes("aggressor");
    let word = |map: &[u8], at: usize| u32::from_le_bytes(map[at..][..4].try_into().unwrap()) as usize;
    // The distance of the first brush side's plane.
    let distance = word(&map, 8 + 2 * 8) + 16 * word(&map, word(&map, 8 + 9 * 8)) + 12;
    map[distance..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
    fs::create_dir_all(home.path().join("baseoa/maps")).unwrap();
    fs::write(home.path().join("baseoa/maps/odd.bsp"), map).unwrap();
    let server = server().command("map aggressor").ringers(1).command("map odd");
    let server = server.play_until("cannot load maps/odd.bsp").mark("refused").play(5);
    let console = server.command("map aggressor").play_until(PICKUP).run_in(home.path());
    assert!(console.after("refused").has(PICKUP) && !console.after("refused").has("cannot load"), "{console}");
}
