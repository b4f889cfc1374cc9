//! Navigation kept on disk.

use std::fs;
use std::path::Path;

use crate::support::{Console, Game, Server, caches_in};

const BUILT: &str = "ringer: built navigation";

fn play(home: &Path, gravity: u32) -> Console {
    let server = Server::new(Game::OpenArena).command("map aggressor").set("g_gravity", gravity);
    server.ringers(4).play(60).run_in(home)
}

#[test]
fn it_is_built_once_and_the_match_is_the_same_either_way() {
    let home = tempfile::tempdir().unwrap();
    let (first, second) = (play(home.path(), 800), play(home.path(), 800));
    assert!(first.has(BUILT) && !second.has(BUILT), "{second}");
    assert!(!first.deaths().is_empty());
    assert_eq!(first.deaths(), second.deaths());
    assert_eq!(caches_in(home.path()).len(), 1);

    play(home.path(), 500).expect(BUILT);
    assert_eq!(caches_in(home.path()).len(), 2);
}

#[test]
fn a_damaged_or_stale_file_is_replaced() {
    let (home, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    play(home.path(), 800);
    play(other.path(), 500);
    let path = &caches_in(home.path())[0];
    let good = fs::read(path).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let stale = fs::read(&caches_in(other.path())[0]).unwrap();
    for (bytes, fault) in
        [(&flipped[..], "damaged"), (&good[..100], "damaged"), (&[], "damaged"), (&stale, "other rules")]
    {
        fs::write(path, bytes).unwrap();
        play(home.path(), 800).expect(fault);
        assert!(fs::read(path).unwrap() == good);
    }
}

#[test]
fn the_bots_play_where_nothing_can_be_kept() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("baseoa")).unwrap();
    fs::write(home.path().join("baseoa/ringer"), "a file, where the folder should be").unwrap();
    let console = play(home.path(), 800);
    console.expect("but cannot keep it");
    assert!(!console.deaths().is_empty());
}

/// This map has a wall that only Domination has, so its modes need two navmeshes.
#[test]
fn one_file_serves_all_of_a_maps_modes() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).command("map mlca1").ringers(2).play(1).mark("others");
    let play_mode = |server: Server, mode: u32| server.set("g_gametype", mode).command("map mlca1").play(1);
    let console = (1..=12).fold(server, play_mode).mark("last").play(20).run_in(home.path());
    assert_eq!(console.split(BUILT).count() - 1, 2, "{console}");
    assert!(!console.after("others").has(BUILT) && !console.has("cannot"), "{console}");
    assert!(!console.after("last").records("Item").is_empty(), "{console}");
    assert_eq!(caches_in(home.path()).len(), 1);
}

#[test]
fn the_folder_is_kept_within_ringer_cache_mb() {
    let home = tempfile::tempdir().unwrap();
    let run = |limit: &str, gravities: &[u32]| {
        let server = Server::new(Game::OpenArena).set("ringer_cache_mb", limit).command("map aggressor").ringers(1);
        gravities.iter().fold(server, |server, gravity| server.set("g_gravity", gravity).play(2)).run_in(home.path())
    };
    let bytes = || caches_in(home.path()).iter().map(|path| path.metadata().unwrap().len()).sum::<u64>();
    run("1MB", &[790, 780, 770]).expect("ringer_cache_mb is \"1MB\", not a whole number");
    assert!(caches_in(home.path()).len() == 4 && bytes() > 1 << 20, "{}", bytes());

    let console = run("1", &[]);
    console.expect("to keep the cache within its limit");
    assert!(!console.has(BUILT) && (1..=1 << 20).contains(&bytes()), "{console}");

    run("0", &[790]).expect("and the limit is 0");
    assert_eq!(bytes(), 0);
}

#[test]
fn a_write_that_is_cut_short_leaves_no_file() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).command("map aggressor").command("disk 100000");
    let console = server.ringers(2).play(20).run_in(home.path());
    console.expect("but cannot keep it");
    assert!(!console.records("Item").is_empty(), "{console}");
    assert!(caches_in(home.path()).is_empty());
}
