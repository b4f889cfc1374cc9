//! One level's files in a cache folder: finding a navigation there, adding one, and saying what happened.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::CacheFolder;
use crate::level::Level;
use crate::nav::{CacheError, CacheFile, Navigation, Profile};

/// Something that was done to a cache's file. Its `Display` is a line for a log.
#[derive(Debug)]
#[non_exhaustive]
pub enum CacheNote {
    Kept(PathBuf),
    NotKept(PathBuf, io::Error),
    Replacing(PathBuf, CacheError),
    Removed(PathBuf),
}

impl fmt::Display for CacheNote {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Kept(path) => write!(out, "built navigation, and kept it in {}", path.display()),
            Self::NotKept(path, why) => {
                write!(out, "built navigation, but cannot keep it in {}: {why}", path.display())
            }
            Self::Replacing(path, why) => write!(out, "replacing {}: {why}", path.display()),
            Self::Removed(path) => write!(out, "removed {}, to keep the cache within its limit", path.display()),
        }
    }
}

pub struct CachedLevel {
    folder: CacheFolder,
    name: String,
    pub notes: Vec<CacheNote>,
}

impl CachedLevel {
    pub fn new(folder: CacheFolder, name: &str) -> Self {
        Self { folder, name: name.into(), notes: Vec::new() }
    }

    fn path(&self, level: &Level, profile: &Profile) -> PathBuf {
        self.folder.file_path(&self.name, CacheFile::new(level, profile).key())
    }

    fn trim(&mut self, in_use: &Path) {
        self.notes.extend(self.folder.trim(in_use).into_iter().map(CacheNote::Removed));
    }

    /// `None` if it has to be built.
    pub fn load(&mut self, level: &Level, profile: &Profile) -> Option<Navigation> {
        let path = self.path(level, profile);
        let bytes = CacheFolder::read(&path)?;
        let loaded = CacheFile::from_bytes(level, profile, &bytes)
            .and_then(|file| file.get(profile).map(|saved| Navigation::from_bytes(level, profile, saved)).transpose());
        let navigation = loaded.map_err(|why| self.notes.push(CacheNote::Replacing(path.clone(), why))).ok()??;
        CacheFolder::mark_used(&path);
        self.trim(&path);
        Some(navigation)
    }

    /// Whether there is a file for this player that lacks this mode.
    pub fn lacks_mode(&self, level: &Level, profile: &Profile) -> bool {
        CacheFolder::read(&self.path(level, profile)).is_some_and(|bytes| {
            CacheFile::from_bytes(level, profile, &bytes).is_ok_and(|file| file.get(profile).is_none())
        })
    }

    /// Adds it to the other modes that its file has. False if that cannot be written.
    pub fn store(&mut self, level: &Level, navigation: &Navigation) -> bool {
        let profile = &navigation.profile;
        let path = self.path(level, profile);
        let old = CacheFolder::read(&path).unwrap_or_default();
        let saved = navigation.to_bytes(level);
        let mut file = CacheFile::from_bytes(level, profile, &old).unwrap_or_else(|_| CacheFile::new(level, profile));
        file.insert(profile, &saved);
        let written = self.folder.write(&path, &file.to_bytes());
        let is_kept = written.is_ok();
        self.notes.push(match written {
            Ok(()) => CacheNote::Kept(path.clone()),
            Err(why) => CacheNote::NotKept(path.clone(), why),
        });
        self.trim(&path);
        is_kept
    }
}
