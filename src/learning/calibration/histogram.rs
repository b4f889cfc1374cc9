//! A histogram on a logarithmic scale, for finding the usual value of a measurement among stray ones.

const LEAST: f32 = 0.5;
/// Each bin is this much wider than the last, as a logarithm: 1%. They reach to about 180,000.
const BIN_WIDTH: f32 = 0.01;
const BINS: usize = 1280;
/// When a bin is this full, all are halved, so that the latest samples count most.
const FULL: u16 = 4096;

/// Samples that lie together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SamplePeak {
    pub value: f32,
    pub count: u32,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct LogHistogram(#[serde(with = "serde_big_array::BigArray")] [u16; BINS]);

impl Default for LogHistogram {
    fn default() -> Self {
        Self([0; BINS])
    }
}

fn value_at(bin: f32) -> f32 {
    LEAST * libm::expf((bin + 0.5) * BIN_WIDTH)
}

impl LogHistogram {
    /// A value that is off the scale is left out.
    pub fn add(&mut self, value: f32) {
        let bin = (value >= LEAST).then(|| (libm::logf(value / LEAST) / BIN_WIDTH) as usize);
        let Some(count) = bin.and_then(|bin| self.0.get_mut(bin)) else { return };
        *count += 1;
        if *count == FULL {
            self.0.iter_mut().for_each(|count| *count /= 2);
        }
    }

    pub fn total(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    /// For each value on the scale, rising: the mean and count of the samples within `spread` of it, as a share.
    pub fn windows(&self, spread: f32) -> impl DoubleEndedIterator<Item = SamplePeak> {
        self.0.windows(2 * (spread / BIN_WIDTH) as usize + 1).enumerate().filter_map(|(first, window)| {
            let count: u32 = window.iter().copied().map(u32::from).sum();
            let moment: u32 = (0..).zip(window).map(|(at, count)| at * u32::from(*count)).sum();
            (count > 0).then(|| SamplePeak { value: value_at(first as f32 + moment as f32 / count as f32), count })
        })
    }

    /// The mode, among the values that `accept` takes.
    pub fn peak(&self, spread: f32, accept: impl Fn(f32) -> bool) -> SamplePeak {
        self.windows(spread).filter(|peak| accept(peak.value)).max_by_key(|peak| peak.count).unwrap_or_default()
    }
}
