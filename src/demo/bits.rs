//! The bit stream of a client's message, with the protocol's fixed Huffman code.

/// For each byte: its code, whose lowest bit goes first, and the code's length.
#[rustfmt::skip]
const HUFFMAN_CODES: [(u16, u8); 256] = [
    (0x002,  2), (0x01b,  5), (0x048,  7), (0x06c,  7), (0x0a1,  8), (0x011,  8), (0x010,  7), (0x03f,  6),
    (0x015,  5), (0x034,  7), (0x069,  7), (0x00b,  7), (0x013,  7), (0x02d,  6), (0x039,  8), (0x0ac,  9),
    (0x025,  7), (0x058,  9), (0x1f0,  9), (0x1f8,  9), (0x1dd, 10), (0x3f3, 10), (0x22b, 10), (0x323, 10),
    (0x0f4,  9), (0x18d, 10), (0x0ab, 10), (0x363, 10), (0x1eb, 10), (0x043,  8), (0x04f,  9), (0x0d4,  8),
    (0x037,  6), (0x0d3, 10), (0x044,  9), (0x2cd, 10), (0x3c5, 10), (0x3f9, 10), (0x30d, 10), (0x3cd, 10),
    (0x094,  9), (0x1ac, 10), (0x033, 10), (0x014, 10), (0x271, 10), (0x2f0, 10), (0x1f4,  9), (0x078,  8),
    (0x027,  7), (0x0c3,  8), (0x0ef,  8), (0x197,  9), (0x053,  8), (0x0b1,  8), (0x00d,  9), (0x161,  9),
    (0x007,  9), (0x0f1,  9), (0x199,  9), (0x191, 10), (0x123, 10), (0x0bc,  9), (0x144,  9), (0x1f3, 10),
    (0x0cf,  8), (0x050,  7), (0x07c,  7), (0x004,  7), (0x021,  8), (0x051,  8), (0x080,  9), (0x070,  9),
    (0x13d,  9), (0x063, 10), (0x2d7, 10), (0x371, 10), (0x19d,  9), (0x2ab, 10), (0x1c7, 10), (0x333, 10),
    (0x12c,  9), (0x09d, 10), (0x16b, 10), (0x36b, 10), (0x1d3, 10), (0x171, 10), (0x1e3, 10), (0x233, 10),
    (0x0d7, 10), (0x2cb, 10), (0x170,  9), (0x0a8,  9), (0x0c7,  9), (0x105,  9), (0x0eb,  9), (0x0d8,  8),
    (0x0f3,  9), (0x03c,  8), (0x1ab,  9), (0x18f,  9), (0x097,  9), (0x030,  7), (0x041,  8), (0x14f,  9),
    (0x01c,  6), (0x028,  8), (0x0bd,  9), (0x0c4,  9), (0x098,  8), (0x08f,  9), (0x00c,  8), (0x0b3,  8),
    (0x085,  8), (0x08c,  8), (0x047,  8), (0x079,  8), (0x059,  7), (0x040,  7), (0x017,  8), (0x019,  8),
    (0x04b,  8), (0x0e1,  8), (0x0a3,  8), (0x073,  8), (0x06f,  8), (0x068,  7), (0x008,  7), (0x065,  7),
    (0x01f,  6), (0x029,  7), (0x04c,  7), (0x07d,  7), (0x00f,  8), (0x083,  8), (0x001,  8), (0x087,  8),
    (0x067,  8), (0x0e7,  8), (0x057,  8), (0x074,  8), (0x1cb,  9), (0x1c4,  9), (0x081,  9), (0x04d,  9),
    (0x131,  9), (0x163, 10), (0x180,  9), (0x3d7, 10), (0x02b, 10), (0x145, 10), (0x06b, 10), (0x03d, 10),
    (0x32b, 10), (0x0f9, 10), (0x0e3, 10), (0x245, 10), (0x12b, 10), (0x031, 10), (0x3eb, 10), (0x1b9, 10),
    (0x114,  9), (0x1f9, 10), (0x133, 10), (0x02c, 10), (0x2dd, 10), (0x1c1, 10), (0x31d, 10), (0x1d1, 10),
    (0x138,  9), (0x061, 10), (0x2e3, 10), (0x345, 10), (0x26b, 10), (0x0cd, 10), (0x0cb, 10), (0x14d, 10),
    (0x038,  9), (0x3c1, 10), (0x23d, 10), (0x3bc, 10), (0x0c5, 10), (0x3ac, 10), (0x3e3, 10), (0x299, 10),
    (0x3d3, 10), (0x214, 10), (0x203, 10), (0x1bc, 10), (0x29d, 10), (0x381, 10), (0x263, 10), (0x08d, 10),
    (0x054,  8), (0x103,  9), (0x05d,  8), (0x020,  6), (0x009,  7), (0x3c7, 10), (0x307, 10), (0x0b8,  8),
    (0x1f1,  9), (0x22c, 10), (0x045, 10), (0x003, 10), (0x11d, 10), (0x1c5, 10), (0x34d, 10), (0x01d, 10),
    (0x000,  9), (0x3b9, 10), (0x0dd, 10), (0x181, 10), (0x10d, 10), (0x0b9, 10), (0x1cd, 10), (0x394, 10),
    (0x1bd, 10), (0x194, 10), (0x38d, 10), (0x158, 10), (0x3bd, 10), (0x0c1, 10), (0x3dd, 10), (0x0f8, 10),
    (0x0d1,  9), (0x091,  9), (0x099, 10), (0x2f8, 10), (0x023, 10), (0x071, 10), (0x2d3, 10), (0x391, 10),
    (0x049,  7), (0x231, 10), (0x107, 10), (0x261, 10), (0x223, 10), (0x018,  8), (0x205, 10), (0x2c1, 10),
    (0x1d7, 10), (0x0f0, 10), (0x2c5, 10), (0x300, 10), (0x3d1, 10), (0x3a8, 10), (0x21d, 10), (0x500, 11),
    (0x005, 10), (0x358, 10), (0x2f9, 10), (0x1a8, 10), (0x2b9, 10), (0x28d, 10), (0x02f,  7), (0x024,  6),
];

/// One message, as it is written.
#[derive(Default)]
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    /// Fewer than 32 bits, which follow `bytes`.
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.pending = 0;
        self.pending_count = 0;
    }

    fn append(&mut self, bits: u32, count: u32) {
        self.pending |= u64::from(bits) << self.pending_count;
        self.pending_count += count;
        if self.pending_count >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_count -= 32;
        }
    }

    /// Gives the flag back, since what follows usually depends on it.
    pub fn flag(&mut self, is_set: bool) -> bool {
        self.append(is_set.into(), 1);
        is_set
    }

    pub fn byte(&mut self, byte: u8) {
        let (code, length) = HUFFMAN_CODES[usize::from(byte)];
        self.append(code.into(), length.into());
    }

    /// The lowest `width` bits of `value`.
    pub fn number(&mut self, value: u32, width: u32) {
        let uncoded = width % 8;
        self.append(value & ((1 << uncoded) - 1), uncoded);
        for &byte in &(value >> uncoded).to_le_bytes()[..width as usize / 8] {
            self.byte(byte);
        }
    }

    pub fn string(&mut self, text: &[u8]) {
        for &byte in text {
            self.byte(byte);
        }
        self.byte(0);
    }

    /// The message's length, if it ended here.
    pub fn len(&self) -> usize {
        self.bytes.len() + self.pending_count as usize / 8 + 1
    }

    pub fn copy_to(&self, out: &mut Vec<u8>) {
        out.extend(&self.bytes);
        out.extend(&self.pending.to_le_bytes()[..self.len() - self.bytes.len()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_code_starts_another() {
        for (byte, (code, length)) in HUFFMAN_CODES.into_iter().enumerate() {
            let starts_with_it = |other: &&(u16, u8)| other.1 >= length && other.0 & ((1 << length) - 1) == code;
            assert_eq!(HUFFMAN_CODES.iter().filter(starts_with_it).count(), 1, "{byte}");
        }
    }
}
