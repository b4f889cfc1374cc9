//! A file is a row of blocks, each of which can be found, checked and unpacked by itself.

use miniz_oxide::deflate::core::{self as deflate, CompressorOxide, TDEFLFlush, TDEFLStatus};
use miniz_oxide::inflate::{self, stream::InflateState};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use crate::math::Millis;

pub const MARKER: &[u8; 4] = b"\x89RPL";
/// Rises only for a change that an older reader would misread. New kinds, tables and columns leave it alone.
pub const VERSION: u16 = 1;
pub const HEAD_BYTES: usize = 40;
/// A block that unpacks to more than this is measured before it is given any memory.
const ORDINARY: usize = 8 << 20;

pub type Kind = u16;
pub const ABOUT: Kind = 1;
pub const SHAPE: Kind = 2;
pub const MOVIE: Kind = 3;
pub const INDEX: Kind = 4;
/// Empty. Its `first` is where the last page of the index starts.
pub const END: Kind = 5;
pub const LOG_START: Kind = 6;
pub const LOG: Kind = 7;

/// A block's line in the index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub kind: Kind,
    pub offset: u64,
    /// The times of a movie block's first and last frames.
    pub first: Millis,
    pub last: Millis,
}

#[derive(Clone, Copy)]
pub struct Head {
    pub entry: Entry,
    pub version: u16,
    /// Counts up from 0. A block that repeats a number replaces the block that had it, and all after that.
    pub number: u32,
    length: usize,
    checksum: u32,
}

impl Head {
    /// `None` unless a whole, undamaged head starts there.
    pub fn at(file: &[u8], offset: u64) -> Option<Self> {
        let head: &[u8; HEAD_BYTES] = file.get(offset.try_into().ok()?..)?.first_chunk()?;
        let field =
            |at: usize, size: usize| head[at..][..size].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
        (head.starts_with(MARKER) && u64::from(crc32fast::hash(&head[..36])) == field(36, 4)).then(|| Self {
            entry: Entry { kind: field(6, 2) as Kind, offset, first: field(12, 8) as i64, last: field(20, 8) as i64 },
            version: field(4, 2) as u16,
            number: field(8, 4) as u32,
            length: field(28, 4) as usize,
            checksum: field(32, 4) as u32,
        })
    }

    pub fn end(&self) -> u64 {
        self.entry.offset + HEAD_BYTES as u64 + self.length as u64
    }

    /// Still compressed; `None` if it is cut or damaged.
    pub fn body<'a>(&self, file: &'a [u8]) -> Option<&'a [u8]> {
        let body = file.get(self.entry.offset as usize + HEAD_BYTES..)?.get(..self.length)?;
        (crc32fast::hash(body) == self.checksum).then_some(body)
    }
}

/// The compressed body of the block that an entry names.
pub fn body<'a>(file: &'a [u8], entry: &Entry) -> Option<&'a [u8]> {
    Head::at(file, entry.offset).filter(|head| head.entry == *entry)?.body(file)
}

/// The most that a block may unpack to. A recorder reaches none of these but the shape's and the log's start's.
pub fn largest(kind: Kind) -> usize {
    match kind {
        INDEX => 1 << 20,
        ABOUT => 4 << 20,
        MOVIE | LOG => 64 << 20,
        SHAPE => 128 << 20,
        _ => 1 << 30,
    }
}

/// What `body` unpacks to, unless that is over `limit` bytes.
fn measure(mut body: &[u8], limit: usize) -> Option<usize> {
    let (mut state, mut room, mut length) = (InflateState::new_boxed(DataFormat::Raw), vec![0; 1 << 16], 0);
    while length <= limit {
        let step = inflate::stream::inflate(&mut state, body, &mut room, MZFlush::None);
        (body, length) = (&body[step.bytes_consumed..], length + step.bytes_written);
        if step.status.ok()? == MZStatus::StreamEnd {
            return Some(length).filter(|length| *length <= limit);
        }
    }
    None
}

pub fn unpack(file: &[u8], entry: &Entry) -> Option<Vec<u8>> {
    let (body, limit) = (body(file, entry)?, largest(entry.kind));
    let up_to = |length| inflate::decompress_to_vec_with_limit(body, length).ok();
    up_to(limit.min(ORDINARY)).or_else(|| up_to(measure(body, limit)?))
}

/// Keeps the room that compressing needs.
pub struct Packer {
    compressor: Box<CompressorOxide>,
    block: Vec<u8>,
}

impl Packer {
    pub fn new() -> Self {
        Self { compressor: Box::default(), block: Vec::with_capacity(1 << 20) }
    }

    pub fn pack(&mut self, entry: &Entry, number: u32, content: &[u8]) -> &[u8] {
        let Self { compressor, block } = self;
        block.clear();
        block.resize(HEAD_BYTES, 0);
        if entry.kind != END {
            // An exact log is large, and must not slow the game.
            compressor.reset();
            compressor.set_format_and_level(DataFormat::Raw, if matches!(entry.kind, LOG_START | LOG) { 1 } else { 4 });
            let (status, _) = deflate::compress_to_output(compressor, content, TDEFLFlush::Finish, |bytes| {
                block.extend_from_slice(bytes);
                true
            });
            assert!(status == TDEFLStatus::Done, "compressing into memory cannot fail");
        }
        let (head, body) = block.split_at_mut(HEAD_BYTES);
        head[..4].copy_from_slice(MARKER);
        head[4..6].copy_from_slice(&VERSION.to_le_bytes());
        head[6..8].copy_from_slice(&entry.kind.to_le_bytes());
        head[8..12].copy_from_slice(&number.to_le_bytes());
        head[12..20].copy_from_slice(&entry.first.to_le_bytes());
        head[20..28].copy_from_slice(&entry.last.to_le_bytes());
        head[28..32].copy_from_slice(&(body.len() as u32).to_le_bytes());
        head[32..36].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        let checksum = crc32fast::hash(&head[..36]);
        head[36..].copy_from_slice(&checksum.to_le_bytes());
        block
    }
}
