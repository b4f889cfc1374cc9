//! Decodes a movie sequentially, frame by frame.

use std::borrow::Borrow;

use super::file::Replay;
use super::frame::Frame;
use crate::math::Millis;
use crate::replay::error::ReplayError;
use crate::replay::format::block::{self, IndexEntry};
use crate::replay::format::event::ReplayEvent;
use crate::replay::format::schema;
use crate::replay::format::varint::ByteReader;

/// The most memory that one call to [`Replay::events`] may return, in bytes.
const MAX_EVENT_BYTES: usize = 256 << 20;
/// What each event counts towards that limit, besides its text and payload.
const EVENT_BYTES: usize = 128;

/// Reads a replay's frames in order. `R` is a [`Replay`] or a reference to one.
pub struct FrameDecoder<R> {
    replay: R,
    frame: Frame,
    /// No seek or damaged block lies between the last frame read and the next.
    continuous: bool,
    next_block: usize,
    content: Vec<u8>,
    /// How many bytes of `content`, the decompressed current block, have been decoded.
    offset: usize,
}

impl<R: Borrow<Replay>> FrameDecoder<R> {
    pub(crate) fn new(replay: R) -> Self {
        Self { replay, frame: Frame::default(), continuous: false, next_block: 0, content: Vec::new(), offset: 0 }
    }

    pub(crate) fn replay(&self) -> &Replay {
        self.replay.borrow()
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Seeks so that the next frame is the keyframe of this block, or of the first intact block after it.
    pub(crate) fn seek_to_block(&mut self, block: usize) {
        self.next_block = block;
        self.offset = self.content.len();
        self.continuous = false;
    }

    /// The time of the next frame, if it is in the same block.
    pub(crate) fn next_time(&self) -> Option<Millis> {
        let mut from = ByteReader(&self.content[self.offset..]);
        from.read_varint().filter(|tag| *tag == schema::FRAME)?;
        self.frame.time.checked_add_unsigned(from.read_varint()?)
    }

    /// Decodes the next frame, skipping damaged blocks. `None` at the end.
    pub fn advance(&mut self) -> Option<&Frame> {
        loop {
            let read = if self.offset < self.content.len() {
                self.read_frame()
            } else {
                let entry = *self.replay().movie.get(self.next_block)?;
                self.next_block += 1;
                self.open(&entry)
            };
            if read.is_some() {
                self.continuous = true;
                return Some(&self.frame);
            }
            self.seek_to_block(self.next_block);
        }
    }

    fn open(&mut self, entry: &IndexEntry) -> Option<()> {
        self.content = block::decompress(&self.replay().bytes, entry)?;
        let mut from = ByteReader(&self.content);
        let stated = from.read_as::<Millis>()? - 1;
        let elapsed = Some(stated).filter(|_| self.continuous && stated == entry.first - self.frame.time);
        self.offset = self.content.len() - from.0.len();
        self.frame.time = entry.first;
        self.frame.tables.iter_mut().for_each(|table| table.rows.clear());
        self.read_frame()?;
        self.frame.elapsed = elapsed;
        Some(())
    }

    fn read_frame(&mut self) -> Option<()> {
        let time = self.next_time().filter(|time| *time <= self.replay().movie[self.next_block - 1].last)?;
        let mut from = ByteReader(&self.content[self.offset..]);
        self.frame.time = time;
        self.frame.elapsed = from.read_varint().and(from.read_as());
        self.frame.read(&mut from)?;
        self.offset = self.content.len() - from.0.len();
        Some(())
    }
}

impl Replay {
    /// A decoder that starts at the first frame.
    pub fn decoder(&self) -> FrameDecoder<&Self> {
        FrameDecoder::new(self)
    }

    /// The events later than `after` and no later than `until`, oldest first.
    pub fn events(&self, after: Millis, until: Millis) -> Result<Vec<ReplayEvent<'static>>, ReplayError> {
        let mut decoder = self.decoder();
        let mut events = Vec::new();
        let mut bytes = 0;
        decoder.seek_to_block(self.movie.partition_point(|entry| entry.last <= after));
        while let Some(frame) = decoder.advance().filter(|frame| frame.time <= until) {
            for event in frame.events.iter().filter(|event| event.time > after) {
                bytes += EVENT_BYTES + event.text.len() + event.payload.len();
                if bytes > MAX_EVENT_BYTES {
                    let what = "bytes of events between those times; ask for a shorter span";
                    return Err(ReplayError::TooLarge { what, limit: MAX_EVENT_BYTES as u64 });
                }
                events.push(event.clone());
            }
        }
        Ok(events)
    }

    #[deprecated(since = "1.1.0", note = "renamed to `decoder`")]
    pub fn reel(&self) -> FrameDecoder<&Self> {
        self.decoder()
    }
}
