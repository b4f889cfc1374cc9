//! A file is a row of blocks, each of which can be found, checked and unpacked by itself.

use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{self as deflate, CompressorOxide, TDEFLFlush, TDEFLStatus};

use crate::math::Millis;

pub const MARKER: &[u8; 4] = b"\x89RPL";
/// Rises only for a change that an older reader would misread. New kinds, tables and columns leave it alone.
pub const VERSION: u16 = 1;
pub const HEAD_BYTES: usize = 40;
/// No block unpacks to more.
const LARGEST: usize = 1 << 30;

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

pub fn unpack(file: &[u8], entry: &Entry) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(body(file, entry)?, LARGEST).ok()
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
