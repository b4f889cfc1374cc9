//! A binary arithmetic coder, of the carryless kind that narrows a range of 32 bits and shifts out whole bytes.

/// A probability is in units of 2 to the minus this.
pub const PROBABILITY_BITS: u32 = 12;

/// One direction of the coder. The model is written once for both: a writer codes the bit that it is given, and a
/// reader ignores that and gives the bit that it finds.
pub trait BitCoder {
    /// `chance` is that of a 1, and neither 0 nor certain.
    fn code(&mut self, bit: bool, chance: u32) -> bool;

    /// A reader has gone past the end of its bytes.
    fn is_exhausted(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
struct CodeRange {
    low: u32,
    high: u32,
}

impl CodeRange {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The highest code that stands for a 1.
    #[inline]
    fn split(self, chance: u32) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> PROBABILITY_BITS) as u32
    }

    #[inline]
    fn narrow(&mut self, bit: bool, split: u32, mut shift: impl FnMut(u8)) {
        // The bit cannot be foreseen, so a branch on it would be slow.
        self.low = std::hint::select_unpredictable(bit, self.low, split.wrapping_add(1));
        self.high = std::hint::select_unpredictable(bit, split, self.high);
        while (self.low ^ self.high) >> 24 == 0 {
            shift((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        }
    }
}

pub struct RangeWriter {
    range: CodeRange,
    bytes: Vec<u8>,
}

impl RangeWriter {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { range: CodeRange::WHOLE, bytes: Vec::with_capacity(bytes) }
    }

    pub fn restart(&mut self) {
        self.range = CodeRange::WHOLE;
        self.bytes.clear();
    }

    pub fn finish(&mut self) -> &[u8] {
        self.bytes.extend(self.range.low.to_be_bytes());
        &self.bytes
    }
}

impl BitCoder for RangeWriter {
    #[inline]
    fn code(&mut self, bit: bool, chance: u32) -> bool {
        self.range.narrow(bit, self.range.split(chance), |byte| self.bytes.push(byte));
        bit
    }
}

pub struct RangeReader<'a> {
    range: CodeRange,
    code: u32,
    rest: &'a [u8],
    is_exhausted: bool,
}

impl<'a> RangeReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (code, rest) = bytes.split_first_chunk()?;
        Some(Self { range: CodeRange::WHOLE, code: u32::from_be_bytes(*code), rest, is_exhausted: false })
    }
}

impl BitCoder for RangeReader<'_> {
    #[inline]
    fn code(&mut self, _: bool, chance: u32) -> bool {
        let split = self.range.split(chance);
        let bit = self.code <= split;
        self.range.narrow(bit, split, |_| {
            self.is_exhausted |= self.rest.is_empty();
            self.code = self.code << 8 | self.rest.split_off_first().map_or(0, |byte| u32::from(*byte));
        });
        bit
    }

    fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }
}
