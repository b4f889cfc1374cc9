//! Finds a file's blocks: through its index if that is intact, and otherwise by scanning for block headers.

use super::block::{self, BlockHeader, HEADER_BYTES, IndexEntry, MARKER, VERSION};
use super::varint::ByteReader;
use crate::replay::error::ReplayError;

/// Reads the file's index, a backward-linked list of pages. `None` if any of it is missing or inconsistent.
pub fn read_index(file: &[u8]) -> Option<Vec<IndexEntry>> {
    let end = BlockHeader::at(file, file.len().checked_sub(HEADER_BYTES)? as u64)?;
    (end.entry.kind == block::END && end.version <= VERSION).then_some(())?;
    let mut pages = Vec::new();
    let mut offset = end.entry.first.cast_unsigned();
    // Overlapping blocks would let a small file expand to any size, so entries are limited and must be in order.
    let mut entries_left = file.len() / HEADER_BYTES;
    let mut before = file;
    while offset != 0 {
        let content = block::decompress(before, &IndexEntry { kind: block::INDEX, offset, first: 0, last: 0 })?;
        before = &file[..offset as usize];
        let mut from = ByteReader(&content);
        let mut page = Vec::new();
        offset = from.read_varint().filter(|earlier| *earlier < offset)?;
        while !from.0.is_empty() {
            let kind = from.read_as()?;
            let offset = from.read_varint()?;
            let first = from.read_signed()?;
            entries_left = entries_left.checked_sub(1)?;
            page.push(IndexEntry { kind, offset, first, last: first.checked_add(from.read_signed()?)? });
        }
        pages.push(page);
    }
    let ends_before = |earlier: &IndexEntry, later: &IndexEntry| {
        earlier.offset < later.offset
            && BlockHeader::at(file, earlier.offset).is_none_or(|header| header.end() <= later.offset)
    };
    Some(pages.into_iter().rev().flatten().collect::<Vec<_>>()).filter(|entries| entries.is_sorted_by(ends_before))
}

/// Recovers a file without a usable index by scanning for block headers. Returns every complete block that a later one
/// has not replaced, and the number of damaged byte ranges between them.
pub fn scan_blocks(file: &[u8]) -> Result<(Vec<IndexEntry>, usize), ReplayError> {
    let mut headers = Vec::<BlockHeader>::new();
    let mut gaps = 0;
    let mut offset = 0;
    while file.len() - offset >= HEADER_BYTES {
        let Some(header) = BlockHeader::at(file, offset as u64) else {
            let starts_block = |at: &usize| file[*at] == MARKER[0] && BlockHeader::at(file, *at as u64).is_some();
            offset = (offset..file.len()).find(starts_block).unwrap_or(file.len());
            gaps += 1;
            continue;
        };
        if header.version > VERSION {
            return Err(ReplayError::Newer(header.version));
        }
        if header.end() > file.len() as u64 {
            break;
        }
        headers.truncate(headers.partition_point(|earlier| earlier.number < header.number));
        headers.push(header);
        offset = header.end() as usize;
    }
    Ok((headers.iter().map(|header| header.entry).collect(), gaps))
}
