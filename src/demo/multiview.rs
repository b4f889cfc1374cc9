//! Writes and reads the multiview recording: every frame, as a delta from the one before, in checked blocks.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use super::error::DemoError;
use super::frame::{
    CONFIGSTRINGS, EntityChange, EntityWords, MAX_CLIENTS, MAX_ENTITIES, MessageTarget, PlayerWords, ServerFrame,
    changed_words, entity_changes, set_bits,
};

const MAGIC: &[u8; 8] = b"RINGERMV";
const VERSION: u32 = 1;
/// Floats that are whole numbers differ by a multiple of two to this power.
const ROUND_BITS: u32 = 12;

fn write_varint(out: &mut Vec<u8>, value: impl Into<u128>) {
    let mut value = value.into();
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn read_varint<T: TryFrom<u128>>(bytes: &mut &[u8]) -> Option<T> {
    let mut value = 0;
    for shift in (0..u128::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        value |= u128::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return value.try_into().ok();
        }
    }
    None
}

fn write_delta(out: &mut Vec<u8>, old: &[u32], new: &[u32]) {
    let changed = changed_words(old, new);
    write_varint(out, changed);
    for word in set_bits(changed) {
        let difference = new[word].wrapping_sub(old[word]) as i32;
        let is_round = difference.trailing_zeros() >= ROUND_BITS;
        let kept = if is_round { difference >> ROUND_BITS } else { difference };
        let zigzag = (kept << 1 ^ kept >> 31) as u32;
        write_varint(out, u64::from(zigzag) << 1 | u64::from(is_round));
    }
}

fn apply_delta(bytes: &mut &[u8], words: &mut [u32]) -> Option<()> {
    for place in set_bits(read_varint::<u128>(bytes)?) {
        let code: u64 = read_varint(bytes)?;
        let zigzag = (code >> 1) as u32;
        let kept = zigzag >> 1 ^ (zigzag & 1).wrapping_neg();
        let word = words.get_mut(place)?;
        *word = word.wrapping_add(if code & 1 != 0 { kept << ROUND_BITS } else { kept });
    }
    Some(())
}

pub(super) struct MultiviewEncoder {
    players: Vec<PlayerWords>,
    entities: Vec<EntityWords>,
    block: Vec<u8>,
}

impl MultiviewEncoder {
    /// Appends the start of the file.
    pub fn new(protocol: u32, out: &mut Vec<u8>) -> Self {
        out.extend(MAGIC);
        out.extend(VERSION.to_le_bytes());
        out.extend(protocol.to_le_bytes());
        Self { players: vec![PlayerWords::ZERO; MAX_CLIENTS], entities: Vec::new(), block: Vec::new() }
    }

    pub fn add_frame(&mut self, frame: &ServerFrame) {
        let out = &mut self.block;
        write_varint(out, frame.time as u32);
        write_varint(out, frame.messages.len() as u64);
        for message in &frame.messages {
            let target = match message.target {
                MessageTarget::Configstring(index) => index,
                MessageTarget::Everyone => CONFIGSTRINGS,
                MessageTarget::Client(slot) => CONFIGSTRINGS + 1 + slot,
            };
            write_varint(out, target as u64);
            write_varint(out, message.text.len() as u64);
            out.extend(&message.text);
        }
        write_varint(out, frame.clients);
        for slot in set_bits(frame.clients) {
            write_delta(out, &self.players[slot].0, &frame.players[slot].0);
            self.players[slot] = frame.players[slot];
        }
        for change in entity_changes(&self.entities, &frame.entities) {
            let (old, new) = match change {
                EntityChange::Added(new) => (&EntityWords::blank(new.number()), new),
                EntityChange::Changed { old, new } => (old, new),
                EntityChange::Removed(number) => {
                    write_varint(out, 2 * number + 3);
                    continue;
                }
            };
            write_varint(out, 2 * new.number() + 2);
            write_delta(out, &old.0, &new.0);
        }
        out.push(0);
        self.entities.clone_from(&frame.entities);
    }

    pub fn has_frames(&self) -> bool {
        !self.block.is_empty()
    }

    /// Appends the frames since the last block. With none, this is the block that closes the file.
    pub fn end_block(&mut self, out: &mut Vec<u8>) {
        out.extend((self.block.len() as u32).to_le_bytes());
        out.extend(crc32fast::hash(&self.block).to_le_bytes());
        out.append(&mut self.block);
    }
}

/// It holds one block at a time, since a match with no limits can be of any length.
pub(super) struct MultiviewReader {
    path: PathBuf,
    file: BufReader<File>,
    pub protocol: u32,
    /// Whether the closing block has been reached.
    pub is_whole: bool,
    block: Vec<u8>,
    bytes_used: usize,
    frame: ServerFrame,
}

impl MultiviewReader {
    pub fn open(path: &Path) -> Result<Self, DemoError> {
        let mut file = BufReader::new(File::open(path).map_err(DemoError::file(path))?);
        let mut header = Vec::new();
        file.by_ref().take(MAGIC.len() as u64 + 8).read_to_end(&mut header).map_err(DemoError::file(path))?;
        let numbers = header.strip_prefix(MAGIC).and_then(two_numbers);
        let [version, protocol] = numbers.ok_or_else(|| DemoError::Foreign(path.into()))?;
        if version > VERSION {
            return Err(DemoError::TooNew(path.into(), version));
        }
        let frame = ServerFrame::default();
        Ok(Self { path: path.into(), file, protocol, is_whole: false, block: Vec::new(), bytes_used: 0, frame })
    }

    /// `None` at the end, or where the file is cut short or damaged. Read no further then.
    pub fn next_frame(&mut self) -> Result<Option<&ServerFrame>, DemoError> {
        if self.bytes_used == self.block.len() && !self.next_block().map_err(DemoError::file(&self.path))? {
            return Ok(None);
        }
        let mut rest = &self.block[self.bytes_used..];
        let read = read_frame(&mut rest, &mut self.frame);
        self.bytes_used = self.block.len() - rest.len();
        Ok(read.map(|()| &self.frame))
    }

    fn next_block(&mut self) -> std::io::Result<bool> {
        self.read_up_to(8)?;
        let Some([length, checksum]) = two_numbers(&self.block) else { return Ok(false) };
        self.read_up_to(length)?;
        self.is_whole = length == 0 && checksum == 0;
        Ok(length > 0 && self.block.len() == length as usize && crc32fast::hash(&self.block) == checksum)
    }

    fn read_up_to(&mut self, length: u32) -> std::io::Result<usize> {
        self.block.clear();
        self.bytes_used = 0;
        self.file.by_ref().take(length.into()).read_to_end(&mut self.block)
    }
}

fn two_numbers(bytes: &[u8]) -> Option<[u32; 2]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes))
}

fn read_frame(bytes: &mut &[u8], frame: &mut ServerFrame) -> Option<()> {
    frame.time = read_varint::<u32>(bytes)? as i32;
    frame.messages.clear();
    for _ in 0..read_varint::<usize>(bytes)? {
        let target = match read_varint(bytes)? {
            index @ ..CONFIGSTRINGS => MessageTarget::Configstring(index),
            CONFIGSTRINGS => MessageTarget::Everyone,
            above => MessageTarget::Client(above - CONFIGSTRINGS - 1),
        };
        let length: usize = read_varint(bytes)?;
        frame.add_message(target, bytes.split_off(..length)?);
    }
    frame.clients = read_varint(bytes)?;
    for slot in set_bits(frame.clients) {
        apply_delta(bytes, &mut frame.players[slot].0)?;
    }
    while let Some(code) = read_varint::<u32>(bytes)?.checked_sub(2) {
        let number = Some(code / 2).filter(|number| (*number as usize) < MAX_ENTITIES)?;
        let found = frame.entities.binary_search_by_key(&number, EntityWords::number);
        if code % 2 == 1 {
            frame.entities.remove(found.ok()?);
            continue;
        }
        let place = found.unwrap_or_else(|place| {
            frame.entities.insert(place, EntityWords::blank(number));
            place
        });
        apply_delta(bytes, &mut frame.entities[place].0)?;
        (frame.entities[place].number() == number).then_some(())?;
    }
    Some(())
}
