//! A folder of saved navigation.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use ringer::level::Level;
use ringer::rules::Rules;
use ringer::session::{CacheFolder, CacheNote, SharedLevel, prepare};

use crate::levels::*;
use crate::map_file::MapFile;

fn unlimited(path: &Path) -> CacheFolder {
    CacheFolder { path: path.into(), limit_bytes: u64::MAX }
}

fn prepare_footbridge(cache: &CacheFolder, name: &str) -> Vec<CacheNote> {
    prepare(&SharedLevel::new(footbridge()), &Rules::openarena(), cache, name).unwrap()
}

#[track_caller]
fn keep_footbridge(cache: &CacheFolder, name: &str) -> PathBuf {
    match &prepare_footbridge(cache, name)[..] {
        [CacheNote::Kept(path)] => path.clone(),
        other => panic!("{other:?}"),
    }
}

fn age(path: &Path, hours: u64) {
    let then = SystemTime::now() - Duration::from_secs(hours * 3600);
    File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
}

/// It has a platform that only team games have.
fn map_with_modes() -> SharedLevel {
    let map = MapFile {
        boxes: vec![block([-256, -256, -64], [256, 256, 0])],
        models: vec![block([64, -64, 0], [192, 64, 40])],
        entities: "{ 'classname' 'info_player_deathmatch' 'origin' '0 0 30' }
                   { 'classname' 'func_static' 'model' '*1' 'notfree' '1' }"
            .into(),
        ..MapFile::floor()
    };
    SharedLevel::new(Level::from_bsp(&map.bytes()).unwrap())
}

#[test]
fn one_file_gives_each_mode_what_it_would_have_built() {
    let folder = tempfile::tempdir().unwrap();
    let cache = unlimited(folder.path());
    assert_eq!(prepare(&map_with_modes(), &Rules::openarena(), &cache, "map").unwrap().len(), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let [free, teams] = [false, true].map(|teams| {
        let mut rules = Rules::openarena();
        rules.mode.teams = teams;
        let (loaded, built) = (map_with_modes(), map_with_modes());
        assert!(prepare(&loaded, &rules, &cache, "map").unwrap().is_empty());
        let bytes = loaded.built_navigation(&rules).unwrap().to_bytes(loaded.world().level());
        assert!(bytes == built.navigation(&rules).unwrap().to_bytes(built.world().level()));
        bytes
    });
    assert_ne!(free.len(), teams.len());
}

#[test]
fn the_least_recently_used_file_goes_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut cache = unlimited(folder.path());
    let oldest = keep_footbridge(&cache, "oldest");
    let unused = keep_footbridge(&cache, "unused");
    age(&oldest, 2);
    age(&unused, 1);
    cache.limit_bytes = cache.used_bytes();
    assert!(prepare_footbridge(&cache, "oldest").is_empty());
    let notes = prepare_footbridge(&cache, "new");
    assert!(matches!(&notes[..], [CacheNote::Kept(_), CacheNote::Removed(path)] if *path == unused), "{notes:?}");
    assert!(oldest.exists() && !unused.exists() && cache.used_bytes() == cache.limit_bytes);
}

#[test]
fn only_the_caches_own_files_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let mut cache = unlimited(folder.path());
    let ours = keep_footbridge(&cache, "ours");
    let abandoned = ours.with_added_extension("0.part");
    let others = ["notes.txt", "film.0.part", "other-0123456789abcdef.nav"].map(|name| folder.path().join(name));
    others.iter().chain([&abandoned]).for_each(|path| fs::write(path, "some words of a person's").unwrap());
    let backup = folder.path().join("backup.nav");
    fs::copy(&ours, &backup).unwrap();

    cache.limit_bytes = 0;
    let notes = prepare_footbridge(&cache, "new");
    assert!(matches!(&notes[..], [CacheNote::NotKept(..), CacheNote::Removed(path)] if *path == ours), "{notes:?}");
    assert!(!abandoned.exists() && backup.exists() && others.iter().all(|path| path.exists()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn writers_that_share_a_folder_leave_one_sound_file() {
    let folder = tempfile::tempdir().unwrap();
    let cache = unlimited(folder.path());
    let write = || assert!(prepare_footbridge(&cache, "shared").iter().all(|note| matches!(note, CacheNote::Kept(_))));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(write))));
    assert!(prepare_footbridge(&cache, "shared").is_empty());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
