//! The maps that Debian's OpenArena packages install.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use zip::ZipArchive;

pub const FOLDER: &str = "/usr/lib/openarena-server/baseoa";

/// Each map's name, with the archive that has it and its path there. As in the server, the last archive wins.
pub fn installed() -> BTreeMap<String, (PathBuf, String)> {
    let listing = fs::read_dir(FOLDER).expect("install Debian's openarena-server");
    let mut archives: Vec<PathBuf> = listing.map(|entry| entry.unwrap().path()).collect();
    archives.retain(|path| path.extension().is_some_and(|extension| extension == "pk3"));
    archives.sort();
    let mut maps = BTreeMap::new();
    for path in archives {
        for file in ZipArchive::new(File::open(&path).unwrap()).unwrap().file_names().map(Result::unwrap) {
            if let Some(name) = file.strip_prefix("maps/").and_then(|name| name.strip_suffix(".bsp")) {
                maps.insert(name.into(), (path.clone(), file.into()));
            }
        }
    }
    maps
}

pub fn bytes(name: &str) -> Vec<u8> {
    let (archive, file) = installed().remove(name).unwrap_or_else(|| panic!("no installed map is called {name}"));
    let mut bytes = Vec::new();
    ZipArchive::new(File::open(archive).unwrap()).unwrap().by_name(&file).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}
