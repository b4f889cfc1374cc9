//! Where a recording's bytes go. With [`read_file`], this is the only place where the library touches a file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::ReplayError;

fn trouble(path: &Path, verb: &str, error: io::Error) -> ReplayError {
    ReplayError::File(format!("cannot {verb} {}: {error}", path.display()))
}

/// In bytes. A file is read whole.
const LARGEST_FILE: u64 = 4 << 30;

pub fn read_file(path: &Path) -> Result<Vec<u8>, ReplayError> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let stated = file.metadata()?.len();
        if stated <= LARGEST_FILE {
            bytes.try_reserve_exact(usize::try_from(stated).unwrap_or(usize::MAX))?;
            // A pipe states no length.
            if file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 <= LARGEST_FILE {
                return Ok(bytes);
            }
        }
        Err(io::Error::other(format!("it has more than {LARGEST_FILE} bytes")))
    };
    read().map_err(|error| trouble(path, "read", error))
}

enum Outlet {
    File(File, PathBuf),
    /// The bytes that the host has yet to take, and the most that may wait.
    Polled(VecDeque<u8>, usize),
    Closed,
}

pub struct Sink {
    outlet: Outlet,
    length: u64,
}

impl Sink {
    /// Replaces any file of that name.
    pub fn file(path: &Path) -> Result<Self, ReplayError> {
        let file = File::create(path).map_err(|error| trouble(path, "write", error))?;
        Ok(Self { outlet: Outlet::File(file, path.into()), length: 0 })
    }

    /// Holds bytes for the host to drain. A block that finds more than `most_waiting` still there ends the recording.
    pub fn polled(most_waiting: usize) -> Self {
        Self { outlet: Outlet::Polled(VecDeque::with_capacity(most_waiting.min(1 << 20)), most_waiting), length: 0 }
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    pub(super) fn write(&mut self, block: &[u8]) -> Result<(), ReplayError> {
        match &mut self.outlet {
            Outlet::File(file, path) => file.write_all(block).map_err(|error| trouble(path, "write", error))?,
            Outlet::Polled(waiting, _) => waiting.extend(block),
            Outlet::Closed => {}
        }
        self.length += block.len() as u64;
        Ok(())
    }

    pub(super) fn check_room(&self) -> Result<(), ReplayError> {
        match &self.outlet {
            Outlet::Polled(waiting, most) if waiting.len() > *most => Err(ReplayError::Undrained(waiting.len())),
            _ => Ok(()),
        }
    }

    /// Takes back what lies beyond `length`, unless some of that has gone for good: to the host, or down a pipe.
    pub(super) fn retract(&mut self, length: u64) {
        let excess = self.length - length;
        let retracted = match &mut self.outlet {
            Outlet::File(file, _) => file.set_len(length).and_then(|()| file.seek(SeekFrom::Start(length))).is_ok(),
            Outlet::Polled(waiting, _) => {
                (waiting.len() as u64).checked_sub(excess).map(|kept| waiting.truncate(kept as usize)).is_some()
            }
            Outlet::Closed => false,
        };
        if retracted {
            self.length = length;
        }
    }

    /// What is waiting can still be drained.
    pub(super) fn close(&mut self) {
        if let Outlet::File(..) = self.outlet {
            self.outlet = Outlet::Closed;
        }
    }

    pub(super) fn waiting(&self) -> usize {
        if let Outlet::Polled(waiting, _) = &self.outlet { waiting.len() } else { 0 }
    }

    pub(super) fn drain(&mut self, into: &mut [u8]) -> usize {
        let count = into.len().min(self.waiting());
        if let Outlet::Polled(waiting, _) = &mut self.outlet {
            waiting.read_exact(&mut into[..count]).expect("that many are waiting");
        }
        count
    }
}
