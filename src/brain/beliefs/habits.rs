//! How a player tends to dodge: whether, half a second on, it has kept going, stopped or doubled back.

use crate::math::{Millis, seconds};
use crate::predict::History;

/// The outcomes that are told apart, each as a share of the way that keeping going would have covered.
const SHARES: [f32; 5] = [-0.7, -0.3, 0.15, 0.6, 1.0];
/// The weight that the older observations keep at each new one.
const MEMORY: f32 = 0.97;
const EVERY_MS: Millis = 200;

#[derive(Clone, Copy, Debug)]
pub struct Habits {
    counts: [f32; SHARES.len()],
    studied_at: Millis,
}

impl Default for Habits {
    fn default() -> Self {
        Self { counts: [0.0, 0.5, 1.0, 1.5, 3.0], studied_at: super::LONG_AGO }
    }
}

impl Habits {
    pub const HORIZON_MS: Millis = 500;

    pub fn study(&mut self, history: &History, now: Millis, run_speed: f32) {
        if now - self.studied_at < EVERY_MS {
            return;
        }
        self.studied_at = now;
        let Some(latest) = history.latest() else { return };
        let began = latest.time - Self::HORIZON_MS;
        let Some(then) = history.at(began).filter(|then| then.time == began && then.teleports == latest.teleports)
        else {
            return;
        };
        let velocity = then.velocity.truncate();
        if !then.grounded() || velocity.length() < 0.5 * run_speed {
            return;
        }
        let gone = (latest.origin - then.origin).truncate().dot(velocity);
        let share = gone / (velocity.length_squared() * seconds(Self::HORIZON_MS));
        let outcome = SHARES.windows(2).filter(|pair| share > pair[0].midpoint(pair[1])).count();
        self.counts = self.counts.map(|count| count * MEMORY);
        self.counts[outcome] += 1.0;
    }

    /// The share of the full lead that catches it most often, for a shot that forgives a miss of `reach` shares.
    pub fn lead_share(&self, reach: f32) -> f32 {
        let catches = |aim: &f32| -> f32 {
            SHARES
                .iter()
                .zip(self.counts)
                .map(|(share, count)| count * (1.0 - (share - aim).abs() / reach).max(0.0))
                .sum()
        };
        SHARES.map(|aim| (catches(&aim), aim)).into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::BodyFlags;
    use crate::math::Vec3;
    use crate::predict::Sample;

    fn lead_after_watching(turns_every_ms: Millis) -> f32 {
        let (mut habits, mut history, mut origin) = (Habits::default(), History::default(), Vec3::ZERO);
        for time in (0..10_000).step_by(50) {
            let velocity = Vec3::Y * if time / turns_every_ms % 2 == 0 { 320.0 } else { -320.0 };
            history.record(Sample { time, origin, velocity, flags: BodyFlags::GROUNDED, ..Sample::default() });
            habits.study(&history, time, 320.0);
            origin += velocity * 0.05;
        }
        habits.lead_share(0.5)
    }

    #[test]
    fn a_runner_is_led_in_full_and_a_jinker_is_not() {
        assert_eq!(lead_after_watching(5000), 1.0);
        assert!(lead_after_watching(250) < 0.2);
    }
}
