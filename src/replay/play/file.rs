//! An opened replay file: its bytes, its metadata and where its blocks are.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::math::Millis;
use crate::replay::error::{ReplayError, file_error};
use crate::replay::format::about::About;
use crate::replay::format::block::{self, BlockKind, IndexEntry, MARKER};
use crate::replay::format::geometry::LevelGeometry;
use crate::replay::format::index::{read_index, scan_blocks};
use crate::replay::format::varint::ByteReader;

/// The largest file that is read, in bytes, since it is held in memory whole.
const MAX_FILE_BYTES: u64 = 4 << 30;

/// Reads a whole file, of at most 4 GiB.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReplayError> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        let stated = file.metadata()?.len();
        if stated <= MAX_FILE_BYTES {
            bytes.try_reserve_exact(usize::try_from(stated).unwrap_or(usize::MAX))?;
            // A pipe states no length.
            if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES {
                return Ok(bytes);
            }
        }
        Err(io::Error::other(format!("it has more than {MAX_FILE_BYTES} bytes")))
    };
    read().map_err(|error| file_error(path, "read", error))
}

/// A replay held in memory. Blocks are decompressed only when they are read.
pub struct Replay {
    pub(crate) bytes: Vec<u8>,
    /// The blocks that hold frames, in order of time.
    pub(crate) movie: Vec<IndexEntry>,
    others: Vec<IndexEntry>,
    about: About,
    finished: bool,
    /// How many damaged byte ranges held no block that could be found.
    gaps: usize,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::from_bytes(read_file(path)?)
    }

    /// Opens a replay by its index, or by scanning if that is unusable. Every intact block of a truncated or damaged
    /// file is kept.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let index = read_index(&bytes);
        let mut finished = index.is_some();
        let (entries, gaps) = index.map_or_else(|| scan_blocks(&bytes), |entries| Ok((entries, 0)))?;
        if entries.is_empty() && !MARKER.starts_with(&bytes[..bytes.len().min(MARKER.len())]) {
            return Err(ReplayError::Foreign);
        }
        finished |= entries.last().is_some_and(|entry| entry.kind == block::END);
        let (mut movie, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.kind == block::MOVIE);
        // Keep only blocks in order of time and in range, so that readers can binary-search and subtract any two times.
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

    /// The level's geometry. Empty if that block was lost.
    pub fn geometry(&self) -> LevelGeometry {
        self.content(block::GEOMETRY).and_then(|content| LevelGeometry::read(ByteReader(&content))).unwrap_or_default()
    }

    /// The times of the first and last frames; both 0 if there are none.
    pub fn span(&self) -> (Millis, Millis) {
        self.movie.first().zip(self.movie.last()).map_or((0, 0), |(start, end)| (start.first, end.last))
    }

    /// The recording was never finished, or the end of the file is missing.
    pub fn is_truncated(&self) -> bool {
        !self.finished
    }

    /// Counts the damaged blocks, by verifying every checksum.
    pub fn damaged_blocks(&self) -> usize {
        let is_damaged = |entry: &&IndexEntry| block::body(&self.bytes, entry).is_none();
        self.gaps + self.movie.iter().chain(&self.others).filter(is_damaged).count()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// Sixteen hex digits that tell this file from others.
    pub fn id(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&self.bytes))
    }

    pub fn has_log(&self) -> bool {
        self.others.iter().any(|entry| matches!(entry.kind, block::LOG_START | block::LOG))
    }

    pub fn log_start(&self) -> Option<Vec<u8>> {
        self.content(block::LOG_START)
    }

    /// The decompressed blocks of the exact log (the session's inputs), with `None` for one that is damaged or out of
    /// order.
    pub fn log_blocks(&self) -> impl Iterator<Item = Option<Vec<u8>>> {
        let blocks = (0..).zip(self.others.iter().filter(|entry| entry.kind == block::LOG));
        blocks.map(|(place, entry)| block::decompress(&self.bytes, entry).filter(|_| entry.first == place))
    }

    pub(crate) fn entry(&self, kind: BlockKind) -> Option<&IndexEntry> {
        self.others.iter().find(|entry| entry.kind == kind)
    }

    fn content(&self, kind: BlockKind) -> Option<Vec<u8>> {
        block::decompress(&self.bytes, self.entry(kind)?)
    }
}

impl Replay {
    #[deprecated(since = "1.1.0", note = "renamed to `geometry`")]
    pub fn shape(&self) -> LevelGeometry {
        self.geometry()
    }
}
