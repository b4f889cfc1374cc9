//! The container format. A file is a sequence of blocks, each a fixed-size header and a compressed body with their
//! own CRC-32s, so each can be found, checked and decompressed by itself.

use miniz_oxide::deflate::core as deflate;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, TDEFLStatus};
use miniz_oxide::inflate::stream::InflateState;
use miniz_oxide::{DataFormat, MZFlush, MZStatus, inflate};

use super::packing::{self, MoviePacker};
use super::schema::TABLE_COUNT;
use crate::math::Millis;

pub const MARKER: &[u8; 4] = b"\x89RPL";
/// Rises only for a change that an older reader would misread. New kinds of block leave it alone.
pub const VERSION: u16 = 2;
/// From this version on, a movie block is packed by a model of its records. All other bodies are DEFLATE.
const PACKED_MOVIES: u16 = 2;
pub const HEADER_BYTES: usize = 40;
/// A block that decompresses to more than this many bytes is measured before any memory is allocated for it.
const MEASURE_ABOVE_BYTES: usize = 8 << 20;

pub type BlockKind = u16;
pub const ABOUT: BlockKind = 1;
pub const GEOMETRY: BlockKind = 2;
pub const MOVIE: BlockKind = 3;
pub const INDEX: BlockKind = 4;
/// The last block of a finished file. It has no body, and its `first` is the offset of the last index page.
pub const END: BlockKind = 5;
pub const LOG_START: BlockKind = 6;
pub const LOG: BlockKind = 7;

/// One block's entry in the file's index.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct IndexEntry {
    pub kind: BlockKind,
    pub offset: u64,
    /// The times of a movie block's first and last frames.
    pub first: Millis,
    pub last: Millis,
}

#[derive(Clone, Copy)]
pub struct BlockHeader {
    pub entry: IndexEntry,
    pub version: u16,
    /// Counts up from 0. A block that repeats a number replaces the block that had it, and all after that.
    pub number: u32,
    length: usize,
    checksum: u32,
}

impl BlockHeader {
    /// Parses the header at `offset`. `None` unless it is complete and its checksum matches.
    pub fn at(file: &[u8], offset: u64) -> Option<Self> {
        let header: &[u8; HEADER_BYTES] = file.get(offset.try_into().ok()?..)?.first_chunk()?;
        let field =
            |at: usize, size: usize| header[at..][..size].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
        (header.starts_with(MARKER) && u64::from(crc32fast::hash(&header[..36])) == field(36, 4)).then(|| Self {
            entry: IndexEntry {
                kind: field(6, 2) as BlockKind,
                offset,
                first: field(12, 8) as i64,
                last: field(20, 8) as i64,
            },
            version: field(4, 2) as u16,
            number: field(8, 4) as u32,
            length: field(28, 4) as usize,
            checksum: field(32, 4) as u32,
        })
    }

    pub fn end(&self) -> u64 {
        self.entry.offset + HEADER_BYTES as u64 + self.length as u64
    }

    /// The block's body, still compressed; `None` if it is truncated or fails its checksum.
    pub fn body<'a>(&self, file: &'a [u8]) -> Option<&'a [u8]> {
        let body = file.get(self.entry.offset as usize + HEADER_BYTES..)?.get(..self.length)?;
        (crc32fast::hash(body) == self.checksum).then_some(body)
    }
}

/// The compressed body of the block that an entry names.
pub fn body<'a>(file: &'a [u8], entry: &IndexEntry) -> Option<&'a [u8]> {
    BlockHeader::at(file, entry.offset).filter(|header| header.entry == *entry)?.body(file)
}

/// The largest decompressed size allowed, in bytes. A recorder can reach only the limits for level geometry and for the
/// start of the log.
pub fn max_size(kind: BlockKind) -> usize {
    match kind {
        INDEX => 1 << 20,
        ABOUT => 4 << 20,
        MOVIE | LOG => 64 << 20,
        GEOMETRY => 128 << 20,
        _ => 1 << 30,
    }
}

/// The decompressed size of `body`, found without keeping the output. `None` if it is over `limit` bytes.
fn decompressed_size(mut body: &[u8], limit: usize) -> Option<usize> {
    let mut state = InflateState::new_boxed(DataFormat::Raw);
    let mut buffer = vec![0; 1 << 16];
    let mut length = 0;
    while length <= limit {
        let step = inflate::stream::inflate(&mut state, body, &mut buffer, MZFlush::None);
        body = &body[step.bytes_consumed..];
        length += step.bytes_written;
        if step.status.ok()? == MZStatus::StreamEnd {
            return Some(length).filter(|length| *length <= limit);
        }
    }
    None
}

pub fn decompress(file: &[u8], entry: &IndexEntry) -> Option<Vec<u8>> {
    let body = body(file, entry)?;
    let limit = max_size(entry.kind);
    if entry.kind == MOVIE && BlockHeader::at(file, entry.offset)?.version >= PACKED_MOVIES {
        return packing::unpack(body, limit);
    }
    let up_to = |length| inflate::decompress_to_vec_with_limit(body, length).ok();
    up_to(limit.min(MEASURE_ABOVE_BYTES)).or_else(|| up_to(decompressed_size(body, limit)?))
}

/// Compresses blocks and adds their headers. It reuses its buffers, so that recording does not allocate.
pub struct BlockEncoder {
    compressor: Box<CompressorOxide>,
    pub movie: MoviePacker,
    block: Vec<u8>,
}

impl BlockEncoder {
    /// It has room for so many rows in each of a movie's tables.
    pub fn new(capacities: [usize; TABLE_COUNT]) -> Self {
        Self { compressor: Box::default(), movie: MoviePacker::new(capacities), block: Vec::with_capacity(1 << 20) }
    }

    /// `None` for a movie with too many rows.
    pub fn encode(&mut self, entry: &IndexEntry, number: u32, content: &[u8]) -> Option<&[u8]> {
        let Self { compressor, movie, block } = self;
        block.clear();
        block.resize(HEADER_BYTES, 0);
        if entry.kind == MOVIE {
            block.extend_from_slice(movie.finish(content)?);
        } else if entry.kind != END {
            // An exact log is large, and must not slow the game.
            compressor.reset();
            compressor.set_format_and_level(DataFormat::Raw, if matches!(entry.kind, LOG_START | LOG) { 1 } else { 4 });
            let (status, _) = deflate::compress_to_output(compressor, content, TDEFLFlush::Finish, |bytes| {
                block.extend_from_slice(bytes);
                true
            });
            assert!(status == TDEFLStatus::Done, "compressing into memory cannot fail");
        }
        let (header, body) = block.split_at_mut(HEADER_BYTES);
        header[..4].copy_from_slice(MARKER);
        header[4..6].copy_from_slice(&VERSION.to_le_bytes());
        header[6..8].copy_from_slice(&entry.kind.to_le_bytes());
        header[8..12].copy_from_slice(&number.to_le_bytes());
        header[12..20].copy_from_slice(&entry.first.to_le_bytes());
        header[20..28].copy_from_slice(&entry.last.to_le_bytes());
        header[28..32].copy_from_slice(&(body.len() as u32).to_le_bytes());
        header[32..36].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        let checksum = crc32fast::hash(&header[..36]);
        header[36..].copy_from_slice(&checksum.to_le_bytes());
        Some(block)
    }
}
