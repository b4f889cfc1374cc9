//! The folders of a game and of its mods, and what is in them.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use rawzip::{RECOMMENDED_BUFFER_SIZE, ZipArchive};

use super::binary::{entries, is_foreign, lowercase_name, native_modules_in};

pub const BYTECODE: &str = "vm/qagame.qvm";

/// Whole games, which are never a mod of another.
pub const BASE_GAMES: [&str; 3] = ["baseq3", "baseoa", "demoq3"];

/// The names in an archive, in lower case. Like the engine, the callers pass over one that is damaged.
fn names_in_pk3(path: &Path) -> Option<Vec<String>> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(File::open(path).ok()?, &mut buffer).ok()?;
    let mut listing = archive.entries(&mut buffer);
    let mut names = Vec::new();
    while let Some(entry) = listing.next_entry().ok()? {
        names.push(String::from_utf8_lossy(entry.file_path().as_ref()).to_lowercase().replace('\\', "/"));
    }
    Some(names)
}

fn is_pk3(path: &Path) -> bool {
    lowercase_name(path).ends_with(".pk3")
}

fn packed_names(folder: &Path) -> impl Iterator<Item = String> {
    entries(folder).into_iter().filter(|path| is_pk3(path)).filter_map(|path| names_in_pk3(&path)).flatten()
}

/// Whether a game's folder has this file, loose or in a pk3.
pub fn holds(folder: &Path, file: &str) -> bool {
    folder.join(file).is_file() || packed_names(folder).any(|name| name == file)
}

pub fn maps_in(folder: &Path) -> BTreeSet<String> {
    let loose = entries(&folder.join("maps"));
    let loose = loose.iter().filter_map(|path| Some(format!("maps/{}", path.file_name()?.to_str()?)));
    let map = |name: String| Some(name.strip_prefix("maps/")?.strip_suffix(".bsp")?.to_string());
    packed_names(folder).chain(loose).filter_map(map).collect()
}

pub fn is_game_folder(folder: &Path) -> bool {
    let is_archive = |path: &Path| is_pk3(path) || lowercase_name(path).ends_with(".pk3dir");
    entries(folder).iter().any(|path| is_archive(path))
        || native_modules_in(folder).any(|path| is_foreign(&path))
        || [BYTECODE, "default.cfg"].iter().any(|file| folder.join(file).is_file())
}

/// The names of the games and mods in an installation or a home.
pub fn games_in(root: &Path) -> Vec<String> {
    let folders = entries(root).into_iter().filter(|folder| is_game_folder(folder));
    folders.filter_map(|folder| Some(folder.file_name()?.to_str()?.to_string())).collect()
}

/// The game that an engine can start with in one of these folders, which takes a `default.cfg`.
pub fn base_game_in(roots: &[&Path], preferred: &str) -> Option<String> {
    let known = [preferred].into_iter().chain(BASE_GAMES).map(String::from);
    let mut names = known.chain(roots.iter().flat_map(|root| games_in(root)));
    names.find(|name| roots.iter().any(|root| holds(&root.join(name), "default.cfg")))
}
