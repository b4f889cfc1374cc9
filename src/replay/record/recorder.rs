//! Writes a movie, and optionally an exact log of the session's inputs, as a sequence of blocks. An error stops the
//! recording and never the game.

use super::encoder::FrameEncoder;
use super::history::{PointDropped, RecorderCheckpoint, RecorderHistory, RecorderMark, SavedWriter, WriterState};
use super::input::{FrameInput, RecordedBot, RecordedObstacle};
use super::sink::Sink;
use crate::math::Millis;
use crate::replay::error::ReplayError;
use crate::replay::format::about::About;
use crate::replay::format::block::{self, BlockEncoder, BlockKind, IndexEntry};
use crate::replay::format::event::ReplayEvent;
use crate::replay::format::geometry::LevelGeometry;
use crate::replay::format::varint::WriteVarint;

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

pub struct Recorder {
    state: RecorderState,
    writer: WriterState,
    sink: Sink,
    block_encoder: BlockEncoder,
    scratch: Vec<u8>,
    history: RecorderHistory,
}

impl Recorder {
    /// `log_start` is what an exact log begins with, if one is wanted.
    pub fn start(
        sink: Sink,
        about: &About,
        geometry: &LevelGeometry,
        players: usize,
        log_start: Option<&[u8]>,
    ) -> Result<Self, ReplayError> {
        let writer = WriterState {
            encoder: FrameEncoder::new(players),
            log: log_start.map(|_| Vec::with_capacity(1 << 20)),
            log_blocks: 0,
            has_frames: false,
            blocks: 0,
            page: Vec::with_capacity(PAGE_ENTRIES),
            last_page: None,
        };
        let mut recorder = Self {
            state: RecorderState::Recording,
            history: RecorderHistory::new((writer.clone(), 0)),
            writer,
            sink,
            block_encoder: BlockEncoder::new(FrameEncoder::capacities(players)),
            scratch: Vec::with_capacity(32 * PAGE_ENTRIES),
        };
        recorder.add_block(block::ABOUT, (0, 0), &serde_json::to_vec(about).expect("it is plain data"));
        recorder.add_block(block::GEOMETRY, (0, 0), &geometry.write());
        log_start.into_iter().for_each(|content| recorder.add_block(block::LOG_START, (0, 0), content));
        recorder.history.start = (recorder.writer.clone(), recorder.sink.length());
        if let RecorderState::Failed(error) = &recorder.state { Err(error.clone()) } else { Ok(recorder) }
    }

    pub fn state(&self) -> &RecorderState {
        &self.state
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, RecorderState::Recording | RecorderState::Paused)
    }

    pub(crate) fn has_frames(&self) -> bool {
        self.writer.has_frames
    }

    /// The length of the file so far, in bytes.
    pub fn length(&self) -> u64 {
        self.sink.length()
    }

    /// How many bytes are buffered for the host to drain.
    pub fn waiting(&self) -> usize {
        self.sink.waiting()
    }

    /// Takes as many waiting bytes as fit, and says how many.
    pub fn drain(&mut self, into: &mut [u8]) -> usize {
        self.sink.drain(into)
    }

    /// Call before each frame, with the obstacles by rising id, and a bit for each solid that is destroyed.
    pub(crate) fn set_scenery<'a>(
        &mut self,
        obstacles: impl Iterator<Item = (u32, RecordedObstacle<'a>)>,
        removed: &[u64],
    ) {
        if self.state == RecorderState::Recording {
            self.writer.encoder.set_scenery(obstacles.map(|(id, obstacle)| obstacle.row(id)), removed);
        }
    }

    /// Records one frame, unless the recorder is paused or stopped.
    pub fn frame<B: RecordedBot>(&mut self, input: &FrameInput, bots: impl Iterator<Item = B>) {
        let encoder = &self.writer.encoder;
        let is_full = |(first, _)| input.snapshot.time - first >= BLOCK_MS || encoder.content.len() >= BLOCK_BYTES;
        if encoder.span.is_some_and(is_full) {
            self.flush_blocks();
        } else if encoder.span.is_some() {
            // The last frame is only now known to be whole, since a pause would have added to it.
            self.block_encoder.movie.catch_up(&encoder.content);
        }
        if self.state == RecorderState::Recording {
            self.writer.encoder.encode(input, bots);
            self.writer.has_frames = true;
        }
    }

    /// Queues an event for the next frame, if recording. Returns false if the queue is full.
    pub fn queue_event(&mut self, event: &ReplayEvent) -> bool {
        self.history.interrupt();
        self.queue_repeatable(event)
    }

    /// For an event that the session will queue again if it rewinds to before it and plays forward.
    pub(crate) fn queue_repeatable(&mut self, event: &ReplayEvent) -> bool {
        if self.state != RecorderState::Recording {
            return true;
        }
        let has_room = self.writer.encoder.has_queue_room(BLOCK_BYTES);
        if has_room {
            self.writer.encoder.queue_event(event);
        }
        has_room
    }

    /// Adds an input to the exact log, if there is one.
    pub fn log(&mut self, input: &impl serde::Serialize) {
        let running = self.is_running();
        let Some(log) = self.writer.log.as_mut().filter(|_| running) else { return };
        *log = postcard::to_extend(input, std::mem::take(log)).expect("a vector always has room");
        if log.len() >= BLOCK_BYTES {
            self.flush_blocks();
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        if paused || self.state == RecorderState::Paused {
            self.history.interrupt();
        }
        if self.is_running() {
            self.state = if paused { RecorderState::Paused } else { RecorderState::Recording };
        }
        if paused {
            self.begin_gap();
        }
    }

    /// Finishes the file: writes the buffered frames, the index and the end block.
    pub fn stop(&mut self) {
        self.begin_gap();
        self.write_index_page();
        let last_page = self.writer.last_page.unwrap_or(0).cast_signed();
        self.write_block(block::END, (last_page, 0), &[]);
        if self.is_running() {
            self.state = RecorderState::Stopped;
        }
        self.sink.close();
    }

    pub fn checkpoint(&mut self) -> RecorderCheckpoint {
        self.history.add_checkpoint((self.writer.clone(), self.sink.length()))
    }

    /// Discards all that was recorded since the checkpoint: everything, if it is `None` or from before this recording.
    pub fn rewind_to(&mut self, checkpoint: Option<&RecorderCheckpoint>) {
        if !self.is_running() {
            return;
        }
        match self.history.return_to_checkpoint(checkpoint) {
            Ok(saved) => self.restore(saved),
            Err(PointDropped) => self.end_at_dropped_point(),
        }
        if self.state == RecorderState::Paused {
            self.begin_gap();
        }
    }

    /// Appends the state to `out`, for [`Self::return_to`].
    pub(crate) fn write_state(&mut self, out: &mut Vec<u8>) -> RecorderMark {
        let state = ((&self.writer, self.sink.length()), self.state == RecorderState::Paused);
        *out = postcard::to_extend(&state, std::mem::take(out)).expect("a vector always has room");
        self.history.add_mark()
    }

    /// Whether repeating the session's calls from the mark on would bring the recorder to where it is.
    pub(crate) fn has_run_on_from(&self, mark: Option<&RecorderMark>) -> bool {
        mark.is_some_and(|mark| self.history.is_unbroken_since(mark))
    }

    /// Rewinds as [`Self::rewind_to`] does, and pauses or resumes as it was then. True if it is now at the mark.
    pub(crate) fn return_to(&mut self, mark: Option<&RecorderMark>, state: &[u8]) -> bool {
        match mark.filter(|_| self.is_running()).map_or(Ok(false), |mark| self.history.return_to_mark(mark)) {
            Ok(true) => {
                let (saved, is_paused) = postcard::from_bytes(state).expect("this recorder wrote it");
                self.state = if is_paused { RecorderState::Paused } else { RecorderState::Recording };
                self.restore(saved);
                return true;
            }
            Ok(false) => self.rewind_to(None),
            Err(PointDropped) => self.end_at_dropped_point(),
        }
        false
    }

    fn restore(&mut self, (writer, length): SavedWriter) {
        self.writer = writer;
        self.block_encoder.movie.restart();
        self.sink.retract(length);
    }

    fn end_at_dropped_point(&mut self) {
        self.stop();
        if self.state == RecorderState::Stopped {
            self.state = RecorderState::Failed(ReplayError::DroppedFuture);
        }
    }

    /// Ends the current block so that the next frame is marked as following a gap.
    fn begin_gap(&mut self) {
        self.writer.encoder.flush_queued();
        self.flush_blocks();
        self.writer.encoder.previous = None;
    }

    /// Writes the buffered frames and log inputs as blocks.
    fn flush_blocks(&mut self) {
        if let (true, Err(error)) = (self.is_running(), self.sink.check_room()) {
            self.fail(error);
        }
        if let Some(span) = self.writer.encoder.span.take() {
            let content = std::mem::take(&mut self.writer.encoder.content);
            self.add_block(block::MOVIE, span, &content);
            self.writer.encoder.content = content;
        }
        if let Some(mut log) = self.writer.log.take_if(|log| !log.is_empty()) {
            self.add_block(block::LOG, (self.writer.log_blocks, 0), &log);
            self.writer.log_blocks += 1;
            log.clear();
            self.writer.log = Some(log);
        }
    }

    fn add_block(&mut self, kind: BlockKind, span: (Millis, Millis), content: &[u8]) {
        let limit = block::max_size(kind);
        if content.len() > limit && self.is_running() {
            self.fail(ReplayError::TooLarge { what: "bytes in one block", limit: limit as u64 });
        }
        let entry = self.write_block(kind, span, content);
        self.writer.page.push(entry);
        if self.writer.page.len() == PAGE_ENTRIES {
            self.write_index_page();
        }
    }

    /// Writes a page of the index. Each page holds the offset of the one before, so only one is ever kept in memory.
    fn write_index_page(&mut self) {
        let mut content = std::mem::take(&mut self.scratch);
        content.clear();
        content.write_varint(self.writer.last_page.unwrap_or(0));
        for IndexEntry { kind, offset, first, last } in self.writer.page.drain(..) {
            content.write_varint(kind.into());
            content.write_varint(offset);
            content.write_signed(first);
            content.write_signed(last - first);
        }
        self.writer.last_page = Some(self.write_block(block::INDEX, (0, 0), &content).offset);
        self.scratch = content;
    }

    fn write_block(&mut self, kind: BlockKind, (first, last): (Millis, Millis), content: &[u8]) -> IndexEntry {
        let entry = IndexEntry { kind, offset: self.sink.length(), first, last };
        if self.is_running() {
            let too_large = ReplayError::TooLarge { what: "things of one kind in a frame", limit: 1 << 16 };
            let block = self.block_encoder.encode(&entry, self.writer.blocks, content).ok_or(too_large);
            if let Err(error) = block.and_then(|block| self.sink.write(block)) {
                self.fail(error);
            }
        }
        self.writer.blocks += 1;
        entry
    }

    fn fail(&mut self, error: ReplayError) {
        self.state = RecorderState::Failed(error);
        self.sink.close();
    }
}

/// Finishes the file even if its session is destroyed or panics.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Recorder {
    #[deprecated(since = "1.1.0", note = "renamed to `queue_event`")]
    pub fn note(&mut self, event: &ReplayEvent) -> bool {
        self.queue_event(event)
    }

    #[deprecated(since = "1.1.0", note = "renamed to `checkpoint`")]
    pub fn mark(&mut self) -> RecorderCheckpoint {
        self.checkpoint()
    }

    #[deprecated(since = "1.1.0", note = "renamed to `rewind_to`")]
    pub fn go_back(&mut self, checkpoint: Option<&RecorderCheckpoint>) {
        self.rewind_to(checkpoint);
    }
}
