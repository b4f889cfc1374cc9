//! A window of recent checkpoints that play can go back to.

mod journal;
mod keyframe;
mod window;

use std::borrow::Cow;

pub(super) use self::journal::JournalRecord;
use self::keyframe::Keyframe;
use self::window::RewindPoint;
pub(super) use self::window::RewindWindow;
use super::log::Input;
use super::{Session, SessionError};
use crate::frame::Snapshot;
use crate::math::Millis;
use crate::replay::{RecorderState, ReplayEvent, ReplayEventKind};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RewindSettings {
    /// How far back it can go; 0 for no rewinding.
    pub window_ms: Millis,
    /// The least time between checkpoints; 0 for one at every frame.
    pub interval_ms: Millis,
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
        if settings.window_ms <= 0 {
            self.window = RewindWindow::with_limit(self.window.limit);
        }
        self.window.settings = settings;
    }

    /// The oldest checkpoints are dropped to keep the window within this many bytes. It is 256 MiB at first.
    pub fn limit_rewind(&mut self, bytes: usize) {
        self.window.limit = bytes;
        self.window.shrink();
    }

    /// The memory that the window has taken.
    pub fn rewind_bytes(&self) -> usize {
        self.window.bytes()
    }

    /// The times of the oldest and the newest checkpoint.
    pub fn rewind_span(&self) -> Option<(Millis, Millis)> {
        let points = &self.window.points;
        points.front().zip(points.back()).map(|(oldest, newest)| (oldest.time, newest.time))
    }

    /// Keeps bytes of the host's with the last snapshot's checkpoint. False if that snapshot made none, or if the
    /// window's limit has no room for them.
    pub fn keep_blob(&mut self, blob: &[u8]) -> bool {
        let is_checkpoint = self.rewind_span().is_some_and(|(_, newest)| newest == self.time());
        let offset = (is_checkpoint && blob.len() < self.window.limit)
            .then(|| self.window.keep(&JournalRecord::Bytes, blob))
            .flatten();
        offset.and(self.window.points.back_mut()).map(|newest| newest.blob = offset).is_some()
    }

    /// Goes back to the newest checkpoint at or before `time`. What was recorded since is dropped.
    pub fn rewind(&mut self, time: Millis) -> Result<Rewound, SessionError> {
        let Some(place) = self.window.points.partition_point(|it| it.time <= time).checked_sub(1) else {
            return Err(SessionError::Invalid(match self.rewind_span() {
                Some((oldest, _)) => format!("cannot rewind to {time} ms: the oldest checkpoint is at {oldest} ms"),
                None => format!(
                    "cannot rewind: there is no checkpoint, since no snapshot has come while rewinding was on, or one \
                     takes more than the limit of {} bytes",
                    self.window.limit
                ),
            }));
        };
        // With no window of its own, the session does not keep the calls that it repeats a second time.
        let mut window = std::mem::take(&mut self.window);
        let point = window.points[place];
        let rewound = window.history_since(point, self.time());
        self.return_to(&mut window, point);
        window.drop_from(place);
        self.window = window;
        self.log(Input::Generations(self.generations.0));
        Ok(rewound)
    }

    /// Puts the point's keyframe back, and repeats the calls between the two.
    fn return_to(&mut self, window: &mut RewindWindow, point: RewindPoint) {
        let keyframe = window.keyframes.iter().rfind(|it| it.offset == point.keyframe).expect("it outlasts its points");
        let mut records = window.journal.read(keyframe.offset, point.offset);
        let (_, bytes) = records.next().expect("a keyframe has a record");
        let recorder_bytes;
        (self.world, self.state, recorder_bytes) = keyframe.read(bytes).expect("this process wrote it");
        self.follow_state();
        let mut idle_recorder = self.recorder.take();
        let is_paused = idle_recorder.as_ref().is_some_and(|it| *it.state() == RecorderState::Paused);
        self.recorder = idle_recorder.take_if(|it| it.return_to(keyframe.recording.as_ref(), recorder_bytes));
        // The repeated calls must give the handles that they gave before, and later ones none that has been given.
        let generations = std::mem::replace(&mut self.generations.0, keyframe.generations);
        records.for_each(|(record, _)| self.redo(record));
        self.generations.0 = generations;
        self.recorder = self.recorder.take().or(idle_recorder);
        self.recorder.iter_mut().for_each(|recorder| recorder.set_paused(is_paused));
    }

    fn redo(&mut self, record: JournalRecord) {
        match record {
            JournalRecord::Call(Input::Generations(count)) => {
                self.generations.skip_to(count);
                self.log(Input::Generations(count));
            }
            JournalRecord::Call(input) => self.repeat(input),
            // Chat is noted again by the call that told of it.
            JournalRecord::Note(event) if event.kind == ReplayEventKind::HOST => _ = self.record_event(event),
            JournalRecord::Phase(phase) => self.record_phase(phase),
            JournalRecord::PathReported(path) => {
                self.state.paths.slots.get_mut(path).into_iter().for_each(|held| held.changed = false);
            }
            JournalRecord::WalkerMoved(path, walker, rng) => {
                if let Some(held) = self.state.paths.slots.get_mut(path) {
                    (held.walker, held.rng) = (walker.into_owned(), Some(rng.into_owned()));
                }
            }
            JournalRecord::Bytes | JournalRecord::Events(..) | JournalRecord::Note(_) => {}
        }
    }

    /// Called with a snapshot that has been checked, before it is logged.
    pub(super) fn keep_rewind_point(&mut self, time: Millis) {
        let RewindSettings { window_ms, interval_ms } = self.window.settings;
        let is_too_soon = |(_, newest)| time - newest < interval_ms.clamp(1, window_ms);
        if window_ms <= 0 || self.rewind_span().is_some_and(is_too_soon) {
            return;
        }
        let mut window = std::mem::take(&mut self.window);
        let last = window.keyframes.back();
        let recorder = self.recorder.as_ref().filter(|recorder| recorder.is_running());
        let is_interrupted = recorder.is_some_and(|it| !it.has_run_on_from(last.and_then(|it| it.recording.as_ref())));
        if window.needs_keyframe() || is_interrupted {
            let offset = window.journal.end();
            let keyframe = Keyframe::write(self, offset, last, window.journal.stage(&JournalRecord::Bytes));
            window.add_keyframe(keyframe);
        }
        window.add_point(time);
        self.window = window;
    }

    /// Called with a snapshot that has been checked and logged.
    pub(super) fn keep_events(&mut self, snapshot: &Snapshot) {
        if !self.window.points.is_empty() {
            self.window.keep(&JournalRecord::Events(snapshot.time, Cow::Borrowed(&snapshot.events)), &[]);
            self.window.count_snapshot();
        }
    }
}

impl RewindWindow {
    fn history_since(&mut self, point: RewindPoint, now: Millis) -> Rewound {
        let end = self.journal.end();
        let blob = point.blob.and_then(|offset| Some(self.journal.read(offset, end).next()?.1.to_vec()));
        let mut records = self.journal.read(point.offset, end).map(|(record, _)| record);
        let Some(JournalRecord::Call(Input::Submit(snapshot))) = records.next() else {
            unreachable!("a point's first record is its snapshot")
        };
        let mut undo = Vec::<ReplayEvent>::new();
        let mut timed = 0;
        // The snapshot's own events will be told again with it.
        for record in records.skip(1) {
            match record {
                JournalRecord::Note(note) => undo.push(ReplayEvent { time: now, ..note.into_owned() }),
                JournalRecord::Events(time, events) => {
                    undo[timed..].iter_mut().for_each(|note| note.time = time);
                    undo.extend(events.iter().map(|event| ReplayEvent::of(event, time)));
                    timed = undo.len();
                }
                _ => {}
            }
        }
        undo.reverse();
        Rewound { snapshot: snapshot.into_owned(), undo, blob: blob.unwrap_or_default() }
    }
}
