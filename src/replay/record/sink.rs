//! Where a recording's bytes go: to a file, or to a buffer that the host drains.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::replay::error::{ReplayError, file_error};

enum SinkTarget {
    File(File, PathBuf),
    /// The bytes that the host has yet to take, and the most that may wait.
    Polled(VecDeque<u8>, usize),
    Closed,
}

pub struct Sink {
    target: SinkTarget,
    length: u64,
}

impl Sink {
    /// Replaces any file of that name.
    pub fn file(path: &Path) -> Result<Self, ReplayError> {
        let file = File::create(path).map_err(|error| file_error(path, "write", error))?;
        Ok(Self { target: SinkTarget::File(file, path.into()), length: 0 })
    }

    /// Holds bytes for the host to drain. A block that finds more than `most_waiting` still there ends the recording.
    pub fn polled(max_waiting: usize) -> Self {
        Self { target: SinkTarget::Polled(VecDeque::with_capacity(max_waiting.min(1 << 20)), max_waiting), length: 0 }
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    pub(crate) fn write(&mut self, block: &[u8]) -> Result<(), ReplayError> {
        match &mut self.target {
            SinkTarget::File(file, path) => file.write_all(block).map_err(|error| file_error(path, "write", error))?,
            SinkTarget::Polled(waiting, _) => waiting.extend(block),
            SinkTarget::Closed => {}
        }
        self.length += block.len() as u64;
        Ok(())
    }

    pub(crate) fn check_room(&self) -> Result<(), ReplayError> {
        match &self.target {
            SinkTarget::Polled(waiting, limit) if waiting.len() > *limit => Err(ReplayError::Undrained(waiting.len())),
            _ => Ok(()),
        }
    }

    /// Truncates the output to `length`, unless some of the excess has already gone to the host or down a pipe.
    pub(crate) fn retract(&mut self, length: u64) {
        let excess = self.length - length;
        let retracted = match &mut self.target {
            SinkTarget::File(file, _) => file.set_len(length).and_then(|()| file.seek(SeekFrom::Start(length))).is_ok(),
            SinkTarget::Polled(waiting, _) => {
                (waiting.len() as u64).checked_sub(excess).map(|kept| waiting.truncate(kept as usize)).is_some()
            }
            SinkTarget::Closed => false,
        };
        if retracted {
            self.length = length;
        }
    }

    /// Closes a file. Bytes that are buffered for the host can still be drained.
    pub(crate) fn close(&mut self) {
        if let SinkTarget::File(..) = self.target {
            self.target = SinkTarget::Closed;
        }
    }

    pub(crate) fn waiting(&self) -> usize {
        if let SinkTarget::Polled(waiting, _) = &self.target { waiting.len() } else { 0 }
    }

    pub(crate) fn drain(&mut self, into: &mut [u8]) -> usize {
        let count = into.len().min(self.waiting());
        if let SinkTarget::Polled(waiting, _) = &mut self.target {
            waiting.read_exact(&mut into[..count]).expect("that many are waiting");
        }
        count
    }
}
