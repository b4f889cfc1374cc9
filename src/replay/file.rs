//! Opens a replay: by its index if that is whole, and otherwise by looking for every block that is.

use std::path::Path;

use super::block::{self, Entry, HEAD_BYTES, Head, MARKER, VERSION};
use super::bytes::Take;
use super::{About, Event, Reel, ReplayError, Shape};
use crate::math::Millis;

/// That one call may ask for, where each counts as so many and its text and payload.
const MOST_EVENT_BYTES: usize = 256 << 20;
const EVENT_BYTES: usize = 128;

pub struct Replay {
    pub(super) bytes: Vec<u8>,
    pub(super) movie: Vec<Entry>,
    others: Vec<Entry>,
    about: About,
    finished: bool,
    /// Stretches in which no block could be found.
    gaps: usize,
}

/// The blocks that a file's index lists.
fn indexed(file: &[u8]) -> Option<Vec<Entry>> {
    let end = Head::at(file, file.len().checked_sub(HEAD_BYTES)? as u64)?;
    (end.entry.kind == block::END && end.version == VERSION).then_some(())?;
    let (mut pages, mut offset) = (Vec::new(), end.entry.first.cast_unsigned());
    // Blocks that overlapped would let a small file stand for any number of bytes.
    let (mut room, mut before) = (file.len() / HEAD_BYTES, file);
    while offset != 0 {
        let content = block::unpack(before, &Entry { kind: block::INDEX, offset, first: 0, last: 0 })?;
        before = &file[..offset as usize];
        let (mut from, mut page) = (Take(&content), Vec::new());
        offset = from.whole().filter(|earlier| *earlier < offset)?;
        while !from.0.is_empty() {
            let (kind, offset, first) = (from.small()?, from.whole()?, from.signed()?);
            room = room.checked_sub(1)?;
            page.push(Entry { kind, offset, first, last: first.checked_add(from.signed()?)? });
        }
        pages.push(page);
    }
    let ends_before = |earlier: &Entry, later: &Entry| {
        earlier.offset < later.offset && Head::at(file, earlier.offset).is_none_or(|head| head.end() <= later.offset)
    };
    Some(pages.into_iter().rev().flatten().collect::<Vec<_>>()).filter(|entries| entries.is_sorted_by(ends_before))
}

/// Every block that is all there and has not been replaced, and how many damaged stretches lie between them.
fn scanned(file: &[u8]) -> Result<(Vec<Entry>, usize), ReplayError> {
    let (mut heads, mut gaps, mut offset) = (Vec::<Head>::new(), 0, 0);
    while file.len() - offset >= HEAD_BYTES {
        let Some(head) = Head::at(file, offset as u64) else {
            let starts_block = |at: &usize| file[*at] == MARKER[0] && Head::at(file, *at as u64).is_some();
            offset = (offset..file.len()).find(starts_block).unwrap_or(file.len());
            gaps += 1;
            continue;
        };
        if head.version > VERSION {
            return Err(ReplayError::Newer(head.version));
        }
        if head.end() > file.len() as u64 {
            break;
        }
        heads.truncate(heads.partition_point(|earlier| earlier.number < head.number));
        heads.push(head);
        offset = head.end() as usize;
    }
    Ok((heads.iter().map(|head| head.entry).collect(), gaps))
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::from_bytes(super::sink::read_file(path)?)
    }

    /// Whatever is whole in a cut or damaged file is kept.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let index = indexed(&bytes);
        let mut finished = index.is_some();
        let (entries, gaps) = index.map_or_else(|| scanned(&bytes), |entries| Ok((entries, 0)))?;
        if entries.is_empty() && !MARKER.starts_with(&bytes[..bytes.len().min(MARKER.len())]) {
            return Err(ReplayError::Foreign);
        }
        finished |= entries.last().is_some_and(|entry| entry.kind == block::END);
        let (mut movie, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.kind == block::MOVIE);
        // Readers may then search by time, and subtract any two times.
        let mut reached = -(1 << 53);
        movie.retain(|entry| {
            let follows = reached <= entry.first && (entry.first..1 << 53).contains(&entry.last);
            reached = if follows { entry.last } else { reached };
            follows
        });
        let mut replay = Self { bytes, movie, others, about: About::default(), finished, gaps };
        let about = replay.content(block::ABOUT).and_then(|json| serde_json::from_slice(&json).ok());
        replay.about = about.filter(About::has_short_names).unwrap_or_default();
        Ok(replay)
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// Empty if that block was lost.
    pub fn shape(&self) -> Shape {
        self.content(block::SHAPE).and_then(|content| Shape::read(Take(&content))).unwrap_or_default()
    }

    /// The times of the first and last frames; both 0 if there are none.
    pub fn span(&self) -> (Millis, Millis) {
        self.movie.first().zip(self.movie.last()).map_or((0, 0), |(start, end)| (start.first, end.last))
    }

    /// The recording was never finished, or the end of the file is missing.
    pub fn is_truncated(&self) -> bool {
        !self.finished
    }

    /// Checks every block.
    pub fn damaged_blocks(&self) -> usize {
        let is_damaged = |entry: &&Entry| block::body(&self.bytes, entry).is_none();
        self.gaps + self.movie.iter().chain(&self.others).filter(is_damaged).count()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// Sixteen hex digits that tell this file from others.
    pub fn id(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&self.bytes))
    }

    /// Plays from the first frame.
    pub fn reel(&self) -> Reel<&Self> {
        Reel::new(self)
    }

    /// Those after one time and up to another, the oldest first.
    pub fn events(&self, after: Millis, until: Millis) -> Result<Vec<Event<'static>>, ReplayError> {
        let (mut reel, mut events, mut bytes) = (self.reel(), Vec::new(), 0);
        reel.wind_to(self.movie.partition_point(|entry| entry.last <= after));
        while let Some(frame) = reel.advance().filter(|frame| frame.time <= until) {
            for event in frame.events.iter().filter(|event| event.time > after) {
                bytes += EVENT_BYTES + event.text.len() + event.payload.len();
                if bytes > MOST_EVENT_BYTES {
                    let what = "bytes of events between those times; ask for a shorter span";
                    return Err(ReplayError::TooLarge { what, limit: MOST_EVENT_BYTES as u64 });
                }
                events.push(event.clone());
            }
        }
        Ok(events)
    }

    pub fn has_log(&self) -> bool {
        self.others.iter().any(|entry| matches!(entry.kind, block::LOG_START | block::LOG))
    }

    pub fn log_start(&self) -> Option<Vec<u8>> {
        self.content(block::LOG_START)
    }

    /// The exact log's blocks in order, with `None` for one that is damaged or out of its place.
    pub fn log_blocks(&self) -> impl Iterator<Item = Option<Vec<u8>>> {
        let blocks = (0..).zip(self.others.iter().filter(|entry| entry.kind == block::LOG));
        blocks.map(|(place, entry)| block::unpack(&self.bytes, entry).filter(|_| entry.first == place))
    }

    pub(super) fn entry(&self, kind: block::Kind) -> Option<&Entry> {
        self.others.iter().find(|entry| entry.kind == kind)
    }

    fn content(&self, kind: block::Kind) -> Option<Vec<u8>> {
        block::unpack(&self.bytes, self.entry(kind)?)
    }
}
