//! Turns the fuzzer's bytes into values. Low bytes give ordinary ones, and past its end a tape reads as zeros.

/// Bytes from here on give a value at the edge of its type, or any bits.
const WILD: u8 = 216;
const ANY: u8 = 240;

const WHOLES: [u32; 12] = [!0, !0 - 1, 1 << 31, !0 >> 1, 255, 256, 4095, 4096, 30_000, 65_535, 65_536, 86_400_000];
const REALS: [f32; 12] =
    [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-38, -0.0, 1e-4, 1e7, -1e7, 262_144.0, -262_144.0, 5000.0];
const TIMES: [i64; 8] = [i64::MIN, i64::MAX, 1 << 52, -(1 << 52), (1 << 31) - 99, (1 << 32) - 99, -1, 0];

#[derive(Default)]
pub struct Tape<'a>(pub &'a [u8]);

impl Tape<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count.max(1)
    }

    pub fn rarely(&mut self) -> bool {
        self.byte() >= 250
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn bits(&mut self) -> u32 {
        u32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    pub fn whole(&mut self) -> u32 {
        match self.byte() {
            byte @ ..128 => u32::from(byte) % 4,
            byte @ ..192 => u32::from(byte) % 16,
            ..WILD => self.byte().into(),
            WILD..ANY => self.pick(&WHOLES),
            ANY.. => self.bits(),
        }
    }

    pub fn real(&mut self) -> f32 {
        match self.byte() {
            byte @ ..128 => f32::from(byte) / 32.0,
            ..WILD => f32::from(self.byte().cast_signed()) * 4.0,
            WILD..ANY => self.pick(&REALS),
            ANY.. => f32::from_bits(self.bits()),
        }
    }

    pub fn time(&mut self, now: i64) -> i64 {
        match self.byte() {
            byte @ ..WILD => now.saturating_sub(i64::from(byte.cast_signed()) * 25),
            WILD..ANY => self.pick(&TIMES),
            ANY.. => i64::from(self.bits().cast_signed()) << self.below(32),
        }
    }

    /// Mostly on the court's floor.
    pub fn place(&mut self) -> [f32; 3] {
        match self.byte() {
            byte @ ..WILD => {
                let [x, y] = [(); 2].map(|()| f32::from(self.byte().cast_signed()));
                [x, y, crate::levels::STAND + f32::from(byte.saturating_sub(128))]
            }
            WILD.. => [(); 3].map(|()| self.real()),
        }
    }
}
