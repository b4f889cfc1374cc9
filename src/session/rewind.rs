//! A window of recent checkpoints that play can go back to.

use std::collections::VecDeque;

use super::{Checkpoint, Session, SessionError};
use crate::frame::Snapshot;
use crate::math::Millis;
use crate::replay::ReplayEvent;

/// However short the frames are.
const MAX_CHECKPOINTS: usize = 4096;
/// Of chat and the host's events between two snapshots.
const MAX_NOTES: usize = 65_536;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RewindSettings {
    /// How far back it can go; 0 for no rewinding.
    pub window_ms: Millis,
    /// The least time between checkpoints; 0 for one at every frame.
    pub interval_ms: Millis,
}

/// The session just before it was given a snapshot.
struct RewindPoint {
    checkpoint: Checkpoint,
    snapshot: Snapshot,
    /// Those that had been waiting for that snapshot.
    notes: Vec<ReplayEvent<'static>>,
    blob: Vec<u8>,
    /// Of later snapshots, up to and with the next point's.
    since: Vec<ReplayEvent<'static>>,
}

#[derive(Default)]
pub(super) struct RewindWindow {
    settings: RewindSettings,
    points: VecDeque<RewindPoint>,
    notes: Vec<ReplayEvent<'static>>,
}

impl RewindWindow {
    pub fn has_room(&self) -> bool {
        self.notes.len() < MAX_NOTES
    }

    pub fn note(&mut self, event: &ReplayEvent) {
        self.notes.extend((self.settings.window_ms > 0).then(|| event.clone().into_owned()));
    }

    pub fn forget(&mut self) {
        self.points.clear();
        self.notes.clear();
    }
}

/// What the host needs to put its own game back.
pub struct Rewound {
    /// Exactly as it was given. Play goes on by submitting it again.
    pub snapshot: Snapshot,
    /// All that has happened since, the newest first.
    pub undo: Vec<ReplayEvent<'static>>,
    pub blob: Vec<u8>,
}

impl Session {
    pub fn set_rewind(&mut self, settings: RewindSettings) {
        self.window.settings = settings;
        if settings.window_ms <= 0 {
            self.window.forget();
        }
    }

    /// The times of the oldest and the newest checkpoint.
    pub fn rewind_span(&self) -> Option<(Millis, Millis)> {
        let points = &self.window.points;
        points.front().zip(points.back()).map(|(oldest, newest)| (oldest.snapshot.time, newest.snapshot.time))
    }

    /// Keeps bytes of the host's with the last snapshot's checkpoint. False if that snapshot made none.
    pub fn keep_blob(&mut self, blob: &[u8]) -> bool {
        let newest = self.window.points.back_mut().filter(|newest| newest.snapshot.time == self.state.snapshot.time);
        newest.map(|newest| blob.clone_into(&mut newest.blob)).is_some()
    }

    /// Goes back to the newest checkpoint at or before `time`. What was recorded since is dropped.
    pub fn rewind(&mut self, time: Millis) -> Result<Rewound, SessionError> {
        let Some(place) = self.window.points.partition_point(|it| it.snapshot.time <= time).checked_sub(1) else {
            return Err(SessionError::Invalid(match self.rewind_span() {
                Some((oldest, _)) => format!("cannot rewind to {time} ms: the oldest checkpoint is at {oldest} ms"),
                None => {
                    "cannot rewind: there is no checkpoint, since no snapshot has come while rewinding was on".into()
                }
            }));
        };
        let mut later = self.window.points.split_off(place).into_iter();
        let RewindPoint { checkpoint, snapshot, notes, blob, since: mut undo } =
            later.next().expect("it is in the window");
        undo.extend(later.flat_map(|point| point.since));
        let now = self.state.snapshot.time;
        undo.extend(
            std::mem::replace(&mut self.window.notes, notes).into_iter().map(|it| ReplayEvent { time: now, ..it }),
        );
        undo.reverse();
        // The snapshot's own events will be told again with it.
        if let Some(before) = self.window.points.back_mut() {
            before.since.retain(|event| event.time < snapshot.time);
        }
        self.put_back(&checkpoint);
        Ok(Rewound { snapshot, undo, blob })
    }

    /// Called with a snapshot that has been checked, before anything is changed by it.
    pub(super) fn keep_rewind_point(&mut self, snapshot: &Snapshot) {
        let RewindSettings { window_ms, interval_ms } = self.window.settings;
        let time = snapshot.time;
        if window_ms <= 0 {
            return;
        }
        let notes = std::mem::take(&mut self.window.notes);
        if let Some(newest) = self.window.points.back_mut() {
            newest.since.extend(notes.iter().map(|note| ReplayEvent { time, ..note.clone() }));
            newest.since.extend(snapshot.events.iter().map(|event| ReplayEvent::of(event, time)));
        }
        if self.rewind_span().is_none_or(|(_, newest)| time - newest >= interval_ms.clamp(1, window_ms)) {
            let checkpoint = self.checkpoint();
            let snapshot = snapshot.clone();
            self.window.points.push_back(RewindPoint {
                checkpoint,
                snapshot,
                notes,
                blob: Vec::new(),
                since: Vec::new(),
            });
        }
        let points = &mut self.window.points;
        while points.len() > MAX_CHECKPOINTS || points.get(1).is_some_and(|it| it.snapshot.time <= time - window_ms) {
            points.pop_front();
        }
    }
}
