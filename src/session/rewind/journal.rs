//! The bytes behind a rewind window: records in order of time, in one ring buffer.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::brain::PathWalker;
use crate::frame::Event;
use crate::math::{Millis, Rng};
use crate::replay::{Phase, ReplayEvent};
use crate::session::Handle;
use crate::session::log::Input;

/// Counts the bytes that have been written, so that it still names a place once older ones are dropped.
pub type JournalOffset = u64;

const LENGTH_BYTES: usize = size_of::<u64>();

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "one exists at a time, on the stack")]
pub(in crate::session) enum JournalRecord<'a> {
    /// A keyframe's state, or a host's blob. The bytes follow, up to the record's end.
    Bytes,
    /// A snapshot's time and events, for the list of what a rewind undoes.
    Events(Millis, Cow<'a, [Event]>),
    /// Chat, or an event of the host's, which belongs to the next snapshot.
    Note(ReplayEvent<'a>),
    Call(Input<'a>),
    // The rest change the session but not what its bots do, so the exact log has no input for them.
    Phase(Phase),
    PathReported(Handle),
    WalkerMoved(Handle, Cow<'a, PathWalker>, Cow<'a, Rng>),
}

/// Appends a value in postcard's encoding.
pub fn encode(value: &impl Serialize, out: &mut Vec<u8>) {
    *out = postcard::to_extend(value, std::mem::take(out)).expect("a vector always has room");
}

#[derive(Default)]
pub struct Journal {
    bytes: VecDeque<u8>,
    start: JournalOffset,
    /// The record that is to be appended next, after its length.
    staged: Vec<u8>,
}

impl Journal {
    pub fn end(&self) -> JournalOffset {
        self.start + self.bytes.len() as u64
    }

    /// The memory that it has taken.
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Encodes a record, and gives the buffer so that the bytes of a [`JournalRecord::Bytes`] can be added.
    pub fn stage(&mut self, record: &JournalRecord) -> &mut Vec<u8> {
        self.staged.clear();
        self.staged.resize(LENGTH_BYTES, 0);
        encode(record, &mut self.staged);
        &mut self.staged
    }

    /// Appends the staged record. False if that would take it past `limit` bytes, or the system has no more memory.
    pub fn try_append(&mut self, limit: usize) -> bool {
        let needed = self.bytes.len() + self.staged.len();
        if needed > limit || (needed > self.capacity() && !self.try_grow(needed + needed / 2, limit)) {
            return false;
        }
        let length = (self.staged.len() - LENGTH_BYTES) as u64;
        self.staged[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
        self.bytes.extend(&self.staged);
        true
    }

    /// Keeps a quarter more room than it now needs, so that a full window stops allocating although its size wavers.
    pub fn leave_headroom(&mut self, limit: usize) {
        self.try_grow(self.bytes.len() + self.bytes.len() / 4, limit);
        self.staged.clear();
        self.staged.reserve_exact(self.staged.capacity() + self.staged.capacity() / 4);
    }

    fn try_grow(&mut self, capacity: usize, limit: usize) -> bool {
        self.bytes.try_reserve_exact(capacity.min(limit).saturating_sub(self.bytes.len())).is_ok()
    }

    /// Gives back any memory beyond `limit`. False if its records take more than that.
    pub fn try_shrink(&mut self, limit: usize) -> bool {
        let fits = self.bytes.len() <= limit;
        if fits {
            self.bytes.shrink_to(limit);
        }
        fits
    }

    pub fn drop_before(&mut self, offset: JournalOffset) {
        self.bytes.drain(..(offset - self.start) as usize);
        self.start = offset;
    }

    pub fn drop_from(&mut self, offset: JournalOffset) {
        self.bytes.truncate((offset - self.start) as usize);
    }

    /// The records between two offsets, each with the bytes that follow it.
    pub fn read(&mut self, from: JournalOffset, to: JournalOffset) -> impl Iterator<Item = (JournalRecord<'_>, &[u8])> {
        let mut rest = &self.bytes.make_contiguous()[(from - self.start) as usize..(to - self.start) as usize];
        std::iter::from_fn(move || {
            let (length, after) = rest.split_first_chunk()?;
            let record;
            (record, rest) = after.split_at(u64::from_le_bytes(*length) as usize);
            Some(postcard::take_from_bytes(record).expect("this process wrote it"))
        })
    }
}
