//! Puts a movie, and perhaps an exact log, into blocks. Trouble stops the recording and is never the game's concern.

use std::sync::{Arc, Weak};

use super::block::{self, Entry, Packer};
use super::bytes::Put;
use super::camera::{Camera, Mind, Shot};
use super::{About, Event, ReplayError, Shape, Sink};
use crate::math::Millis;

/// A block spans less than this, which is the most that a crash can cost.
const BLOCK_MS: Millis = 5000;
/// A block ends early once it holds this much.
const BLOCK_BYTES: usize = 1 << 22;
/// The blocks on one page of the index.
const PAGE_ENTRIES: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum RecorderState {
    Recording,
    /// The movie has a gap here. The exact log carries on.
    Paused,
    Stopped,
    Failed(ReplayError),
}

/// All that a rewind puts back.
#[derive(Clone)]
struct Tape {
    camera: Camera,
    /// The inputs since the last block of the log; `None` without a log.
    log: Option<Vec<u8>>,
    log_blocks: i64,
    blocks: u32,
    /// The blocks since the last page of the index, and where that page starts.
    page: Vec<Entry>,
    last_page: Option<u64>,
}

/// A place in a recording that it can go back to.
#[derive(Clone)]
pub struct Mark {
    recording: Weak<()>,
    place: Arc<(Tape, u64)>,
}

pub struct Recorder {
    state: RecorderState,
    tape: Tape,
    sink: Sink,
    packer: Packer,
    scratch: Vec<u8>,
    identity: Arc<()>,
    /// Before the first frame.
    start: (Tape, u64),
    /// The marks that are still on the way to the present, the oldest first.
    marks: Vec<Weak<(Tape, u64)>>,
}

impl Recorder {
    /// `log_start` is what an exact log begins with, if one is wanted.
    pub fn start(
        sink: Sink,
        about: &About,
        shape: &Shape,
        players: usize,
        log_start: Option<&[u8]>,
    ) -> Result<Self, ReplayError> {
        let tape = Tape {
            camera: Camera::new(players),
            log: log_start.map(|_| Vec::with_capacity(1 << 20)),
            log_blocks: 0,
            blocks: 0,
            page: Vec::with_capacity(PAGE_ENTRIES),
            last_page: None,
        };
        let mut recorder = Self {
            state: RecorderState::Recording,
            start: (tape.clone(), 0),
            tape,
            sink,
            packer: Packer::new(),
            scratch: Vec::with_capacity(32 * PAGE_ENTRIES),
            identity: Arc::default(),
            marks: Vec::new(),
        };
        recorder.add_block(block::ABOUT, (0, 0), &serde_json::to_vec(about).expect("it is plain data"));
        recorder.add_block(block::SHAPE, (0, 0), &shape.write());
        log_start.into_iter().for_each(|content| recorder.add_block(block::LOG_START, (0, 0), content));
        recorder.start = (recorder.tape.clone(), recorder.sink.length());
        if let RecorderState::Failed(error) = &recorder.state { Err(error.clone()) } else { Ok(recorder) }
    }

    pub fn state(&self) -> &RecorderState {
        &self.state
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, RecorderState::Recording | RecorderState::Paused)
    }

    /// Of the file so far.
    pub fn length(&self) -> u64 {
        self.sink.length()
    }

    pub fn waiting(&self) -> usize {
        self.sink.waiting()
    }

    /// Takes as many waiting bytes as fit, and says how many.
    pub fn drain(&mut self, into: &mut [u8]) -> usize {
        self.sink.drain(into)
    }

    pub fn frame<M: Mind>(&mut self, shot: &Shot, minds: impl Iterator<Item = M>) {
        let camera = &self.tape.camera;
        let is_full = |(first, _)| shot.snapshot.time - first >= BLOCK_MS || camera.content.len() >= BLOCK_BYTES;
        if camera.span.is_some_and(is_full) {
            self.seal();
        }
        if self.state == RecorderState::Recording {
            self.tape.camera.shoot(shot, minds);
        }
    }

    /// Keeps an event for the next frame, if recording. False if too many are waiting for one.
    pub fn note(&mut self, event: &Event) -> bool {
        if self.state != RecorderState::Recording {
            return true;
        }
        let has_room = self.tape.camera.has_room_for_note(BLOCK_BYTES);
        if has_room {
            self.tape.camera.note(event);
        }
        has_room
    }

    /// Adds an input to the exact log, if there is one.
    pub fn log(&mut self, input: &impl serde::Serialize) {
        let running = self.is_running();
        let Some(log) = self.tape.log.as_mut().filter(|_| running) else { return };
        *log = postcard::to_extend(input, std::mem::take(log)).expect("a vector always has room");
        if log.len() >= BLOCK_BYTES {
            self.seal();
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        if self.is_running() {
            self.state = if paused { RecorderState::Paused } else { RecorderState::Recording };
        }
        if paused {
            self.break_off();
        }
    }

    /// Writes what is left, and the index.
    pub fn stop(&mut self) {
        self.break_off();
        self.add_page();
        let last_page = self.tape.last_page.unwrap_or(0).cast_signed();
        self.write_block(block::END, (last_page, 0), &[]);
        if self.is_running() {
            self.state = RecorderState::Stopped;
        }
        self.sink.close();
    }

    pub fn mark(&mut self) -> Mark {
        let place = Arc::new((self.tape.clone(), self.sink.length()));
        self.marks.retain(|mark| mark.strong_count() > 0);
        self.marks.push(Arc::downgrade(&place));
        Mark { recording: Arc::downgrade(&self.identity), place }
    }

    /// Drops all that was recorded since the mark: everything, if the mark is from before this recording.
    pub fn go_back(&mut self, mark: Option<&Mark>) {
        if !self.is_running() {
            return;
        }
        let mark = mark.filter(|mark| mark.recording.as_ptr() == Arc::as_ptr(&self.identity));
        let place = |mark: &Mark| self.marks.iter().position(|known| known.as_ptr() == Arc::as_ptr(&mark.place));
        let Some(kept) = mark.map_or(Some(0), |mark| place(mark).map(|place| place + 1)) else {
            self.stop();
            if self.state == RecorderState::Stopped {
                self.state = RecorderState::Failed(ReplayError::DroppedFuture);
            }
            return;
        };
        self.marks.truncate(kept);
        let (tape, length) = mark.map_or(&self.start, |mark| &mark.place);
        self.tape.clone_from(tape);
        self.sink.retract(*length);
        if self.state == RecorderState::Paused {
            self.break_off();
        }
    }

    fn break_off(&mut self) {
        self.tape.camera.flush_notes();
        self.seal();
        self.tape.camera.previous = None;
    }

    fn seal(&mut self) {
        if let (true, Err(error)) = (self.is_running(), self.sink.check_room()) {
            self.fail(error);
        }
        if let Some(span) = self.tape.camera.span.take() {
            let content = std::mem::take(&mut self.tape.camera.content);
            self.add_block(block::MOVIE, span, &content);
            self.tape.camera.content = content;
        }
        if let Some(mut log) = self.tape.log.take_if(|log| !log.is_empty()) {
            self.add_block(block::LOG, (self.tape.log_blocks, 0), &log);
            self.tape.log_blocks += 1;
            log.clear();
            self.tape.log = Some(log);
        }
    }

    fn add_block(&mut self, kind: block::Kind, span: (Millis, Millis), content: &[u8]) {
        let limit = block::largest(kind);
        if content.len() > limit && self.is_running() {
            self.fail(ReplayError::TooLarge { what: "bytes in one block", limit: limit as u64 });
        }
        let entry = self.write_block(kind, span, content);
        self.tape.page.push(entry);
        if self.tape.page.len() == PAGE_ENTRIES {
            self.add_page();
        }
    }

    /// Each page names the one before, so that no more than one is ever held.
    fn add_page(&mut self) {
        let mut content = std::mem::take(&mut self.scratch);
        content.clear();
        content.whole(self.tape.last_page.unwrap_or(0));
        for Entry { kind, offset, first, last } in self.tape.page.drain(..) {
            content.whole(kind.into());
            content.whole(offset);
            content.signed(first);
            content.signed(last - first);
        }
        self.tape.last_page = Some(self.write_block(block::INDEX, (0, 0), &content).offset);
        self.scratch = content;
    }

    fn write_block(&mut self, kind: block::Kind, (first, last): (Millis, Millis), content: &[u8]) -> Entry {
        let entry = Entry { kind, offset: self.sink.length(), first, last };
        if self.is_running()
            && let Err(error) = self.sink.write(self.packer.pack(&entry, self.tape.blocks, content))
        {
            self.fail(error);
        }
        self.tape.blocks += 1;
        entry
    }

    fn fail(&mut self, error: ReplayError) {
        self.state = RecorderState::Failed(error);
        self.sink.close();
    }
}

/// A file is finished even if its session is destroyed, or meets a bug.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop();
    }
}
