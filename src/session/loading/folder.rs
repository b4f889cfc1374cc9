//! The cache's files on disk, and keeping them within a size limit by removing the least recently used.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::whole_file;
use crate::nav::CacheFile;

const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_NAME_LETTERS: usize = 64;
const EXTENSION: &str = ".nav";

/// A folder of saved navigation, which any number of programs may share. It is made when it is first written to.
#[derive(Clone, Debug)]
pub struct CacheFolder {
    pub path: PathBuf,
    /// The most that the cache's files may take together. Any other file there is neither counted nor touched.
    pub limit_bytes: u64,
}

struct FolderEntry {
    path: PathBuf,
    bytes: u64,
    used_at: SystemTime,
}

/// Whether it is `ANYTHING-KEY.nav`.
fn is_cache_name(name: &str) -> bool {
    let key = name.strip_suffix(EXTENSION).and_then(|stem| Some(stem.rsplit_once('-')?.1));
    key.is_some_and(|key| key.len() == 16 && key.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

fn has_magic(path: &Path) -> bool {
    let mut start = [0; CacheFile::MAGIC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *CacheFile::MAGIC
}

impl CacheFolder {
    /// The limit of a host that sets none, in units of 2²⁰ bytes.
    pub const DEFAULT_MEGABYTES: u32 = 1024;

    /// What the cache's files take together.
    pub fn used_bytes(&self) -> u64 {
        self.entries().iter().map(|entry| entry.bytes).sum()
    }

    /// The key alone tells one file from another; the level's name is there for people.
    pub(super) fn file_path(&self, level_name: &str, key: u64) -> PathBuf {
        let plain = |letter: char| if letter.is_ascii_alphanumeric() || "-+.".contains(letter) { letter } else { '_' };
        let name: String = level_name.chars().take(MAX_NAME_LETTERS).map(plain).collect();
        self.path.join(format!("{}-{key:016x}{EXTENSION}", name.to_ascii_lowercase()))
    }

    /// `None` if there is no such file, or it cannot be read.
    pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
        let metadata = fs::metadata(path).ok()?;
        (metadata.is_file() && metadata.len() <= MAX_FILE_BYTES).then(|| fs::read(path).ok())?
    }

    /// Moves a sound file's time of modification on, by writing its first byte again. That needs neither a clock nor
    /// ownership of the file.
    pub(super) fn mark_used(path: &Path) {
        let _ = File::options().write(true).open(path).and_then(|mut file| file.write_all(&CacheFile::MAGIC[..1]));
    }

    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let limit = self.limit_bytes.min(MAX_FILE_BYTES);
        if bytes.len() as u64 > limit {
            return Err(io::Error::other(format!("it has {} bytes, and the limit is {limit}", bytes.len())));
        }
        fs::create_dir_all(&self.path)?;
        whole_file::write(path, bytes)
    }

    /// Removes what writers have abandoned, and then files until the rest fit, `in_use` last. Gives those files.
    pub(super) fn trim(&self, in_use: &Path) -> Vec<PathBuf> {
        let temporaries = self.files_named(|name| whole_file::final_name(name).is_some_and(is_cache_name));
        temporaries.for_each(|file| whole_file::remove_if_abandoned(&file.path()));

        let mut entries = self.entries();
        entries.sort_by_key(|entry| (entry.path == in_use, entry.used_at));
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        let mut removed = Vec::new();
        for entry in entries {
            if total > self.limit_bytes && fs::remove_file(&entry.path).is_ok() {
                total -= entry.bytes;
                removed.push(entry.path);
            }
        }
        removed
    }

    /// Plain files only: a link or a folder is somebody else's.
    fn files_named(&self, accept: fn(&str) -> bool) -> impl Iterator<Item = fs::DirEntry> {
        let all = fs::read_dir(&self.path).into_iter().flatten().flatten();
        all.filter(move |file| {
            accept(&file.file_name().to_string_lossy()) && file.file_type().is_ok_and(|kind| kind.is_file())
        })
    }

    /// The files that are ours both by name and by content.
    fn entries(&self) -> Vec<FolderEntry> {
        let describe = |file: fs::DirEntry| {
            let metadata = file.metadata().ok()?;
            Some(FolderEntry { path: file.path(), bytes: metadata.len(), used_at: metadata.modified().ok()? })
        };
        self.files_named(is_cache_name).filter_map(describe).filter(|entry| has_magic(&entry.path)).collect()
    }
}
