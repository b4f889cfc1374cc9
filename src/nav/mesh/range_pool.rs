//! Free lists for runs of an array, so that lists of changing length can share one allocation.

use std::ops::Range;

/// The starts of the unused runs, by their length. The same few lengths recur, so runs are never split or joined.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct RangePool(Vec<Vec<u32>>);

impl RangePool {
    /// The start of a run of `length` items, which is added to the end of `items` if none is free.
    pub fn take<T: Clone>(&mut self, items: &mut Vec<T>, length: usize, filler: T) -> u32 {
        self.0.get_mut(length).and_then(Vec::pop).unwrap_or_else(|| {
            let start = items.len();
            items.resize(start + length, filler);
            start as u32
        })
    }

    pub fn release(&mut self, run: Range<u32>) {
        if !run.is_empty() {
            self.0.resize(self.0.len().max(run.len() + 1), Vec::new());
            self.0[run.len()].push(run.start);
        }
    }
}
