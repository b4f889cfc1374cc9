//! Navigation kept on disk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Console, Game, Server};

const BUILT: &str = "ringer: built navigation";

fn play(home: &Path, gravity: u32) -> Console {
    let server = Server::new(Game::OpenArena).command("map aggressor").set("g_gravity", gravity);
    server.ringers(4).play(60).run_in(home)
}

fn caches(home: &Path) -> Vec<PathBuf> {
    fs::read_dir(home.join("baseoa/ringer/navigation")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn it_is_built_once_and_the_match_is_the_same_either_way() {
    let home = tempfile::tempdir().unwrap();
    let (first, second) = (play(home.path(), 800), play(home.path(), 800));
    assert!(first.has(BUILT) && !second.has(BUILT), "{second}");
    assert!(!first.deaths().is_empty());
    assert_eq!(first.deaths(), second.deaths());
    assert_eq!(caches(home.path()).len(), 1);

    play(home.path(), 500).expect(BUILT);
    assert_eq!(caches(home.path()).len(), 2);
}

#[test]
fn a_damaged_or_stale_file_is_replaced() {
    let (home, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    play(home.path(), 800);
    play(other.path(), 500);
    let path = &caches(home.path())[0];
    let good = fs::read(path).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let stale = fs::read(&caches(other.path())[0]).unwrap();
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
