//! The bytecode's memory. No address that bytecode can form leads outside it.

use std::cell::Cell;

use super::program::Register;

/// Memory is at least this much larger than the file asks for, and the stack has all that is left over.
const LEAST_STACK_BYTES: usize = 256 << 10;
const FRAME_WORDS: usize = 1 << Register::BITS;

/// All the words that a register can name.
pub type FrameWindow = [Cell<u32>; FRAME_WORDS];

/// The server and the adapter read and write it between calls, through raw pointers. Hence the cells.
pub struct QvmMemory {
    /// A power of two of bytes that addresses are masked to; then room for the window of the topmost frame; then a zero that
    /// nothing can write, which ends any string.
    words: Box<[Cell<u32>]>,
    mask: u32,
}

impl QvmMemory {
    pub fn new(data: &[u8], data_size: usize) -> Self {
        let size = (data_size + LEAST_STACK_BYTES).next_power_of_two();
        let words = vec![0; size / 4 + FRAME_WORDS + 1].into_iter().map(Cell::new).collect();
        let memory = Self { words, mask: size as u32 - 1 };
        (0..).zip(data).for_each(|(address, byte)| memory.set_byte(address, *byte));
        memory
    }

    pub fn size(&self) -> u32 {
        self.mask + 1
    }

    /// Where an address is in the host's memory.
    pub fn pointer(&self, address: u32) -> *mut u8 {
        self.words.as_ptr().cast::<u8>().cast_mut().wrapping_add((address & self.mask) as usize)
    }

    /// Whether so many bytes from an address, once that is masked, lie inside.
    pub fn holds(&self, address: u32, length: u64) -> bool {
        u64::from(address & self.mask) + length <= u64::from(self.size())
    }

    /// `address` is a multiple of 4.
    #[inline]
    pub fn frame(&self, address: u32) -> &FrameWindow {
        self.words[(address & self.mask) as usize / 4..].first_chunk().expect("memory has room for the topmost frame")
    }

    #[inline]
    fn word_around(&self, address: u32) -> &Cell<u32> {
        &self.words[(address & self.mask) as usize / 4]
    }

    #[inline]
    pub fn byte(&self, address: u32) -> u8 {
        (self.word_around(address).get() >> (address % 4 * 8)) as u8
    }

    #[inline]
    pub fn set_byte(&self, address: u32, value: u8) {
        let shift = address % 4 * 8;
        self.word_around(address).update(|word| word & !(0xff << shift) | u32::from(value) << shift);
    }

    /// Little-endian, at any alignment.
    pub fn bytes(&self, address: u32, count: u32) -> u32 {
        (0..count).fold(0, |value, at| value | u32::from(self.byte(address.wrapping_add(at))) << (8 * at))
    }

    pub fn set_bytes(&self, address: u32, count: u32, value: u32) {
        (0..count).for_each(|at| self.set_byte(address.wrapping_add(at), (value >> (8 * at)) as u8));
    }

    #[inline]
    pub fn word(&self, address: u32) -> u32 {
        if address.is_multiple_of(4) { self.word_around(address).get() } else { self.bytes(address, 4) }
    }

    #[inline]
    pub fn set_word(&self, address: u32, value: u32) {
        if address.is_multiple_of(4) { self.word_around(address).set(value) } else { self.set_bytes(address, 4, value) }
    }

    /// The whole words of a block that starts at one. `None` if it does not, or does not fit.
    fn aligned_words(&self, address: u32, length: u32) -> Option<&[Cell<u32>]> {
        let start = (address & self.mask) as usize / 4;
        self.words.get(start..start + length as usize / 4).filter(|_| address.is_multiple_of(4))
    }

    /// For a block that [`Self::holds`].
    pub fn fill(&self, address: u32, length: u32, value: u8) {
        let words = self.aligned_words(address, length).unwrap_or_default();
        words.iter().for_each(|word| word.set(u32::from_ne_bytes([value; 4])));
        (4 * words.len() as u32..length).for_each(|at| self.set_byte(address.wrapping_add(at), value));
    }

    /// For blocks that [`Self::holds`]. They may overlap.
    pub fn copy(&self, to: u32, from: u32, length: u32) {
        let copy_byte = |at: u32| self.set_byte(to.wrapping_add(at), self.byte(from.wrapping_add(at)));
        if (1..length).contains(&(to.wrapping_sub(from) & self.mask)) {
            return (0..length).rev().for_each(copy_byte);
        }
        let (to_words, from_words) =
            self.aligned_words(to, length).zip(self.aligned_words(from, length)).unwrap_or_default();
        to_words.iter().zip(from_words).for_each(|(to, from)| to.set(from.get()));
        (4 * to_words.len() as u32..length).for_each(copy_byte);
    }
}
