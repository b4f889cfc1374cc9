//! Estimation by consensus, as in RANSAC: a value is replaced only by one that explains clearly more of the samples.
//! Stray samples, as when two players hit one victim in a frame, therefore change nothing.

use arrayvec::ArrayVec;

/// The latest samples that are kept of each quantity.
pub(super) const KEPT: usize = 16;
/// A new value must explain so many more samples than the present one, and over half of them.
const LEAD: usize = 4;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Samples<T>(ArrayVec<T, KEPT>);

impl<T: Copy> Samples<T> {
    pub fn add(&mut self, sample: T) {
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(sample);
    }

    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    pub fn all(&self) -> impl Iterator<Item = T> + Clone {
        self.0.iter().copied()
    }

    /// The candidate that should replace `present`, if any. Of equally good ones it is the last.
    pub fn consensus<V: Copy>(
        &self,
        present: V,
        candidates: impl Iterator<Item = V>,
        explains: impl Fn(V, T) -> bool,
    ) -> Option<V> {
        let support = |value| self.all().filter(|sample| explains(value, *sample)).count();
        let needed = (support(present) + LEAD).max(self.0.len() / 2 + 1);
        if needed > self.0.len() {
            return None;
        }
        let best = candidates.map(|value| (support(value), value)).max_by_key(|(support, _)| *support)?;
        (best.0 >= needed).then_some(best.1)
    }
}

impl Samples<f32> {
    /// In rising order.
    pub fn sorted(&self) -> ArrayVec<f32, KEPT> {
        let mut sorted = self.0.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        sorted
    }

    /// For a quantity that each sample measures directly: the median of those that agree, to within `tolerance` of a
    /// value, if they outvote `present`.
    pub fn agreed(&self, present: f32, tolerance: impl Fn(f32) -> f32) -> Option<f32> {
        let explains = |value: f32, sample: f32| (sample - value).abs() <= tolerance(value);
        let best = self.consensus(present, self.all(), explains)?;
        let mut supporters = self.sorted();
        supporters.retain(|sample| explains(best, *sample));
        Some(supporters[supporters.len() / 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agreed(present: f32, values: &[f32]) -> Option<f32> {
        let mut samples = Samples::default();
        values.iter().for_each(|value| samples.add(*value));
        samples.agreed(present, |value| 0.05 * value)
    }

    #[test]
    fn four_like_samples_replace_a_value_and_three_do_not() {
        assert_eq!(agreed(900.0, &[500.0, 501.0, 499.0]), None);
        assert_eq!(agreed(900.0, &[500.0, 501.0, 499.0, 500.0]), Some(500.0));
    }

    #[test]
    fn scattered_samples_change_nothing() {
        assert_eq!(agreed(900.0, &[100.0, 200.0, 300.0, 400.0, 500.0, 600.0, 700.0]), None);
    }

    #[test]
    fn old_samples_give_way() {
        assert_eq!(agreed(900.0, &[[900.0; 40].as_slice(), &[500.0; 9]].concat()), None);
        assert_eq!(agreed(900.0, &[[900.0; 40].as_slice(), &[500.0; 10]].concat()), Some(500.0));
    }
}
