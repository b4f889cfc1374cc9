//! The primitives that blocks are made of: LEB128 varints, zigzag-encoded signed varints, and length-prefixed strings.

/// Appends primitives to a byte buffer.
pub trait WriteVarint {
    /// Unsigned LEB128: seven bits a byte, the lowest first.
    fn write_varint(&mut self, value: u64);
    /// Zigzag encoding, so that small numbers of either sign stay short.
    fn write_signed(&mut self, value: i64) {
        self.write_varint(((value << 1) ^ (value >> 63)).cast_unsigned());
    }
    /// The length as a varint, then the bytes.
    fn write_bytes(&mut self, bytes: &[u8]);
}

impl WriteVarint for Vec<u8> {
    #[inline]
    fn write_varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }

    fn write_bytes(&mut self, bytes: &[u8]) {
        self.write_varint(bytes.len() as u64);
        self.extend_from_slice(bytes);
    }
}

/// A cursor over the unread bytes of a block. Each method returns `None` if they run out or are malformed.
#[derive(Clone, Copy)]
pub struct ByteReader<'a>(pub &'a [u8]);

impl<'a> ByteReader<'a> {
    #[inline]
    pub fn read_varint(&mut self) -> Option<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first()?;
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }

    #[inline]
    pub fn read_signed(&mut self) -> Option<i64> {
        self.read_varint().map(|value| (value >> 1).cast_signed() ^ -(value & 1).cast_signed())
    }

    /// Reads a varint that must fit in `T`.
    pub fn read_as<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.read_varint()?.try_into().ok()
    }

    pub fn read_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.read_as()?;
        self.0.split_off(..length)
    }

    pub fn read_text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.read_bytes()?).ok()
    }
}

/// The indices of the set bits, lowest first.
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}
