//! The points that a recording can be rewound to, and which of them a rewind has invalidated.

use std::ops::Range;
use std::sync::{Arc, Weak};

use super::encoder::FrameEncoder;
use crate::replay::format::block::IndexEntry;

/// The part of the recorder that a rewind restores.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct WriterState {
    pub encoder: FrameEncoder,
    /// The inputs since the last block of the log; `None` without a log.
    pub log: Option<Vec<u8>>,
    pub log_blocks: i64,
    pub has_frames: bool,
    pub blocks: u32,
    /// The blocks since the last page of the index, and where that page starts.
    pub page: Vec<IndexEntry>,
    pub last_page: Option<u64>,
}

/// The recorder's state, and the length of the file.
pub(super) type SavedWriter = (WriterState, u64);

/// A point in a recording that the recorder can be rewound to.
#[derive(Clone)]
pub struct RecorderCheckpoint {
    /// Identifies the recording that this belongs to.
    recording: Weak<()>,
    saved: Arc<SavedWriter>,
}

/// A checkpoint that takes no allocation, since its owner keeps the state as bytes.
pub(crate) struct RecorderMark {
    recording: Weak<()>,
    number: u64,
}

/// The point lies in a future that an earlier rewind has dropped.
pub(super) struct PointDropped;

pub(super) struct RecorderHistory {
    identity: Arc<()>,
    /// Before the first frame.
    pub start: SavedWriter,
    /// The checkpoints that no rewind has invalidated, oldest first, each with the number of marks before it.
    checkpoints: Vec<(Weak<SavedWriter>, u64)>,
    marks: u64,
    dropped_marks: Range<u64>,
    /// The latest mark, if the recorder has been given nothing since but what its session can repeat.
    unbroken_since: Option<u64>,
}

impl RecorderHistory {
    pub fn new(start: SavedWriter) -> Self {
        let identity = Arc::default();
        Self { identity, start, checkpoints: Vec::new(), marks: 0, dropped_marks: 0..0, unbroken_since: None }
    }

    fn owns(&self, recording: &Weak<()>) -> bool {
        recording.as_ptr() == Arc::as_ptr(&self.identity)
    }

    /// Notes a call that the recorder's session knows nothing of.
    pub fn interrupt(&mut self) {
        self.unbroken_since = None;
    }

    pub fn is_unbroken_since(&self, mark: &RecorderMark) -> bool {
        self.owns(&mark.recording) && self.unbroken_since == Some(mark.number)
    }

    pub fn add_checkpoint(&mut self, saved: SavedWriter) -> RecorderCheckpoint {
        let saved = Arc::new(saved);
        self.interrupt();
        self.checkpoints.retain(|(checkpoint, _)| checkpoint.strong_count() > 0);
        self.checkpoints.push((Arc::downgrade(&saved), self.marks));
        RecorderCheckpoint { recording: Arc::downgrade(&self.identity), saved }
    }

    pub fn add_mark(&mut self) -> RecorderMark {
        let number = *self.unbroken_since.insert(self.marks);
        self.marks += 1;
        RecorderMark { recording: Arc::downgrade(&self.identity), number }
    }

    /// Drops the later points, and gives the state to restore: the start, if the checkpoint is not of this recording.
    pub fn return_to_checkpoint(
        &mut self,
        checkpoint: Option<&RecorderCheckpoint>,
    ) -> Result<SavedWriter, PointDropped> {
        let saved = checkpoint.filter(|it| self.owns(&it.recording)).map(|it| &it.saved);
        let place_of = |saved| self.checkpoints.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(saved));
        let kept = saved.map_or(Some(0), |saved| Some(place_of(saved)? + 1)).ok_or(PointDropped)?;
        self.checkpoints.truncate(kept);
        self.dropped_marks = self.checkpoints.last().map_or(0, |(_, marks)| *marks)..self.marks;
        self.interrupt();
        Ok(saved.map_or(&self.start, |saved| saved).clone())
    }

    /// Drops the later checkpoints. False if the mark is not of this recording.
    pub fn return_to_mark(&mut self, mark: &RecorderMark) -> Result<bool, PointDropped> {
        if !self.owns(&mark.recording) {
            return Ok(false);
        } else if self.dropped_marks.contains(&mark.number) {
            return Err(PointDropped);
        }
        self.checkpoints.retain(|(_, marks)| *marks <= mark.number);
        self.unbroken_since = Some(mark.number);
        Ok(true)
    }
}
