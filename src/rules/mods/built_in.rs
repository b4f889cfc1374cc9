//! The mods' files that come with the library.

macro_rules! files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../hosts/quake3/mods/", $name, ".toml")))),+]
    };
}

/// By name, in the order of detection: a mod comes before any that it is based on, since it has their cvars too.
pub(super) const FILES: [(&str, &str); 8] =
    files!["ratmod", "oax", "openarena", "invasion", "osp", "defrag", "teamarena", "quake3"];

/// What a file that names no other is based on.
pub(super) const ROOT: &str = FILES[FILES.len() - 1].1;
