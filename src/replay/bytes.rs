//! The numbers and strings that blocks are made of.

/// Appends to a block.
pub trait Put {
    /// Seven bits a byte, the lowest first.
    fn whole(&mut self, value: u64);
    /// Small numbers of either sign stay short.
    fn signed(&mut self, value: i64) {
        self.whole(((value << 1) ^ (value >> 63)).cast_unsigned());
    }
    /// After their count.
    fn bytes(&mut self, bytes: &[u8]);
}

impl Put for Vec<u8> {
    #[inline]
    fn whole(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.whole(bytes.len() as u64);
        self.extend_from_slice(bytes);
    }
}

/// What is left of a block. Each method gives `None` where the bytes run out or make no sense.
#[derive(Clone, Copy)]
pub struct Take<'a>(pub &'a [u8]);

impl<'a> Take<'a> {
    #[inline]
    pub fn whole(&mut self) -> Option<u64> {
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
    pub fn signed(&mut self) -> Option<i64> {
        self.whole().map(|value| (value >> 1).cast_signed() ^ -(value & 1).cast_signed())
    }

    pub fn small<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.whole()?.try_into().ok()
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.small()?;
        self.0.split_off(..length)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.bytes()?).ok()
    }
}

/// The places of the bits that are set, the lowest first.
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
