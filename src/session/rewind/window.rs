//! What a rewind window keeps, and when it drops it: a keyframe now and then, and the calls that lead from it to each
//! later checkpoint.

use std::collections::VecDeque;

use super::RewindSettings;
use super::journal::{Journal, JournalOffset, JournalRecord};
use super::keyframe::Keyframe;
use crate::math::Millis;
use crate::replay::ReplayEvent;

/// A rewind repeats fewer snapshots than this. With more, a window would be smaller and a rewind slower.
const SNAPSHOTS_PER_KEYFRAME: u32 = 32;
const DEFAULT_LIMIT: usize = 256 << 20;
/// Of chat and the host's events between two snapshots.
const MAX_NOTES: usize = 65_536;

/// The moment just before a snapshot was taken in.
#[derive(Clone, Copy)]
pub struct RewindPoint {
    pub time: Millis,
    /// Of the record that holds that snapshot.
    pub offset: JournalOffset,
    /// Of the keyframe that it is reached from.
    pub keyframe: JournalOffset,
    pub blob: Option<JournalOffset>,
    /// How many notes were waiting for that snapshot.
    notes: usize,
    /// How many snapshots lie between the keyframe and it.
    snapshots: u32,
}

pub struct RewindWindow {
    pub(super) settings: RewindSettings,
    /// In bytes.
    pub(super) limit: usize,
    pub(super) journal: Journal,
    pub(super) keyframes: VecDeque<Keyframe>,
    pub(super) points: VecDeque<RewindPoint>,
    /// The snapshots since the last keyframe. `None` once the journal lacks a call that was made since then.
    snapshots: Option<u32>,
    notes: usize,
    has_filled: bool,
    /// The sum of the keyframes'.
    navigation_bytes: usize,
}

impl Default for RewindWindow {
    fn default() -> Self {
        Self::with_limit(DEFAULT_LIMIT)
    }
}

impl RewindWindow {
    pub(super) fn with_limit(limit: usize) -> Self {
        Self {
            settings: RewindSettings::default(),
            limit,
            journal: Journal::default(),
            keyframes: VecDeque::new(),
            points: VecDeque::new(),
            snapshots: None,
            notes: 0,
            has_filled: false,
            navigation_bytes: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.notes < MAX_NOTES
    }

    pub fn note(&mut self, event: &ReplayEvent) {
        if !self.keyframes.is_empty() {
            self.notes += 1;
            let borrowed = ReplayEvent { text: (*event.text).into(), payload: (*event.payload).into(), ..*event };
            self.keep(&JournalRecord::Note(borrowed), &[]);
        }
    }

    /// Keeps a change to the session, if a later checkpoint may be reached by repeating it.
    pub(in crate::session) fn keep_change(&mut self, change: &JournalRecord) {
        if self.snapshots.is_some() {
            self.keep(change, &[]);
        }
    }

    /// For a change that cannot be repeated, or only slowly: the next checkpoint gets a keyframe of its own.
    pub fn require_keyframe(&mut self) {
        self.snapshots = None;
    }

    pub fn forget(&mut self) {
        self.keyframes.clear();
        self.points.clear();
        self.journal.drop_before(self.journal.end());
        self.snapshots = None;
        self.notes = 0;
        self.has_filled = false;
        self.navigation_bytes = 0;
    }

    pub(super) fn needs_keyframe(&self) -> bool {
        self.snapshots.is_none()
    }

    /// The memory that it has taken.
    pub(super) fn bytes(&self) -> usize {
        self.journal.capacity() + self.bytes_besides_journal()
    }

    fn bytes_besides_journal(&self) -> usize {
        self.navigation_bytes
            + self.points.capacity() * size_of::<RewindPoint>()
            + self.keyframes.capacity() * size_of::<Keyframe>()
    }

    fn journal_limit(&self) -> usize {
        self.limit.saturating_sub(self.bytes_besides_journal())
    }

    /// Drops the oldest checkpoints until it is within its limit.
    pub(super) fn shrink(&mut self) {
        while !self.journal.try_shrink(self.journal_limit()) {
            self.drop_oldest_keyframe();
        }
    }

    /// Gives the record's offset, unless there was no room for it even after dropping all else.
    pub(super) fn keep(&mut self, record: &JournalRecord, bytes: &[u8]) -> Option<JournalOffset> {
        self.journal.stage(record).extend_from_slice(bytes);
        self.append_staged()
    }

    fn append_staged(&mut self) -> Option<JournalOffset> {
        let offset = self.journal.end();
        while !self.keyframes.is_empty() {
            if self.journal.try_append(self.journal_limit()) {
                return Some(offset);
            }
            self.drop_oldest_keyframe();
        }
        None
    }

    fn drop_oldest_keyframe(&mut self) {
        self.navigation_bytes -= self.keyframes.pop_front().map_or(0, |oldest| oldest.navigation_bytes);
        let Some(oldest) = self.keyframes.front() else { return self.forget() };
        self.points.drain(..self.points.partition_point(|point| point.offset < oldest.offset));
        self.journal.drop_before(oldest.offset);
    }

    /// Its bytes must be staged in the journal.
    pub(super) fn add_keyframe(&mut self, keyframe: Keyframe) {
        if let Some(last) = self.keyframes.back_mut() {
            last.count_navigation(&keyframe);
            self.navigation_bytes += last.navigation_bytes;
        }
        self.keyframes.push_back(keyframe);
        self.snapshots = Some(0);
        self.append_staged();
    }

    /// The next record must be that of the snapshot.
    pub(super) fn add_point(&mut self, time: Millis) {
        let Some((keyframe, snapshots)) = self.keyframes.back().zip(self.snapshots) else { return };
        let offset = self.journal.end();
        let notes = self.notes;
        self.points.push_back(RewindPoint { time, offset, keyframe: keyframe.offset, blob: None, notes, snapshots });
        while self.points.get(1).is_some_and(|next| next.time <= time - self.settings.window_ms) {
            self.points.pop_front();
        }
        while self.points.front().zip(self.keyframes.get(1)).is_some_and(|(point, next)| next.offset <= point.keyframe)
        {
            if !std::mem::replace(&mut self.has_filled, true) {
                self.points.reserve(self.points.len() / 4);
                self.keyframes.reserve(2 + self.keyframes.len() / 4);
                self.journal.leave_headroom(self.journal_limit());
            }
            self.drop_oldest_keyframe();
        }
        self.shrink();
    }

    /// Call once a snapshot's records have been kept.
    pub(super) fn count_snapshot(&mut self) {
        self.notes = 0;
        self.snapshots = self.snapshots.map(|count| count + 1).filter(|count| *count < SNAPSHOTS_PER_KEYFRAME);
    }

    /// Drops a point, and all that came after it.
    pub(super) fn drop_from(&mut self, place: usize) {
        let point = self.points[place];
        self.points.truncate(place);
        self.keyframes.retain(|keyframe| keyframe.offset <= point.keyframe);
        self.keyframes.back_mut().into_iter().for_each(|last| last.navigation_bytes = 0);
        self.navigation_bytes = self.keyframes.iter().map(|keyframe| keyframe.navigation_bytes).sum();
        self.journal.drop_from(point.offset);
        self.notes = point.notes;
        self.snapshots = Some(point.snapshots);
    }
}
