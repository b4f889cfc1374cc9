//! Whether two players can see each other's eyes, worked out once for both.

use crate::frame::PlayerId;

/// The size of a direct-mapped cache, in which no two pairs of sixteen neighbouring ids collide.
const SLOTS: usize = 16 * 16;

/// The answers of one frame, by pair. Each depends only on where the two are, so who asked first changes nothing.
pub struct Sightlines([Option<([PlayerId; 2], bool)>; SLOTS]);

impl Default for Sightlines {
    fn default() -> Self {
        Self([None; SLOTS])
    }
}

impl Sightlines {
    pub(super) fn between(&mut self, one: PlayerId, other: PlayerId, test: impl FnOnce() -> bool) -> bool {
        let pair = [one.min(other), one.max(other)];
        let slot = &mut self.0[(16 * usize::from(pair[0]) + usize::from(pair[1])) % SLOTS];
        match *slot {
            Some((known, is_clear)) if known == pair => is_clear,
            _ => slot.insert((pair, test())).1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_tested_once_and_never_gets_the_answer_of_another() {
        let is_clear = |one: PlayerId, other: PlayerId| (one + other).is_multiple_of(3);
        for (players, most_tests) in [(16, 120), (100, 9900)] {
            let mut lines = Sightlines::default();
            let mut tests = 0;
            for (one, other) in (0..players * players).map(|at| (at / players, at % players)).filter(|(a, b)| a != b) {
                let test = || {
                    tests += 1;
                    is_clear(one, other)
                };
                assert_eq!(lines.between(one, other, test), is_clear(one, other));
            }
            assert!(tests <= most_tests, "{tests}");
        }
    }
}
