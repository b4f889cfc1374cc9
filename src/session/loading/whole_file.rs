//! Writes a file so that neither a crash, a full disk nor a second writer leaves a part of it under its name.
//!
//! On Linux it has no name until it is whole. Elsewhere, and on file systems that cannot do that, it is written under a
//! temporary name, and is locked meanwhile: so one that is not locked has lost its writer, and can be removed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// So many writers of one file can be at work at once.
const MAX_WRITERS: u32 = 100;
const TEMPORARY_SUFFIX: &str = ".part";

/// Replaces any file of that name.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if let Ok(mut file) = create_unnamed(path) {
        lock_and_fill(&mut file, bytes)?;
        if let Ok((temporary, ())) = claim_temporary_name(path, |name| link(&file, name)) {
            return rename_or_remove(&temporary, path, Ok(()));
        }
    }
    write_named(path, bytes)
}

fn write_named(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (temporary, mut file) = claim_temporary_name(path, |name| File::create_new(name))?;
    rename_or_remove(&temporary, path, lock_and_fill(&mut file, bytes))
}

fn lock_and_fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    // Where there are no locks, nobody takes the file for abandoned either.
    let _ = file.try_lock();
    file.write_all(bytes)
}

fn rename_or_remove(temporary: &Path, path: &Path, written: io::Result<()>) -> io::Result<()> {
    written.and_then(|()| fs::rename(temporary, path)).inspect_err(|_| drop(fs::remove_file(temporary)))
}

/// Calls `create` with `PATH.0.part`, `PATH.1.part` and so on, until it meets a name that is free.
fn claim_temporary_name<T>(path: &Path, create: impl Fn(&Path) -> io::Result<T>) -> io::Result<(PathBuf, T)> {
    for number in 0..MAX_WRITERS {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}{TEMPORARY_SUFFIX}"));
        match create(name.as_ref()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return Ok((name.into(), result?)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

#[cfg(target_os = "linux")]
fn create_unnamed(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    Ok(rustix::fs::open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666))?.into())
}

#[cfg(target_os = "linux")]
fn link(unnamed: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD};
    use std::os::fd::AsRawFd;
    let source = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
    Ok(rustix::fs::linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

/// For a temporary file's name, the name that it was to get.
pub fn final_name(name: &str) -> Option<&str> {
    let (name, number) = name.strip_suffix(TEMPORARY_SUFFIX)?.rsplit_once('.')?;
    number.parse::<u32>().is_ok().then_some(name)
}

/// Removes a temporary file, unless it is still being written.
pub fn remove_if_abandoned(temporary: &Path) {
    if File::options().write(true).open(temporary).is_ok_and(|file| file.try_lock().is_ok()) {
        let _ = fs::remove_file(temporary);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_write_passes_other_writers_by_and_cleans_up_after_itself() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let (busy, mut other_writer) = claim_temporary_name(&path, |name| File::create_new(name)).unwrap();
        lock_and_fill(&mut other_writer, b"ha").unwrap();
        write_named(&path, b"whole").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"whole");

        let blocked = folder.path().join("folder");
        fs::create_dir(&blocked).unwrap();
        assert!(write_named(&blocked, b"whole").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);

        remove_if_abandoned(&busy);
        assert!(busy.exists());
        drop(other_writer);
        remove_if_abandoned(&busy);
        assert!(!busy.exists());
    }
}
