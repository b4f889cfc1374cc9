//! How a player tends to dodge (whether, half a second on, it has kept going, stopped or doubled back), and to give chase.

use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::math::{Millis, seconds};
use crate::predict::History;

/// The outcomes that are told apart, each as a share of the way that keeping going would have covered.
const SHARES: [f32; 5] = [-0.7, -0.3, 0.15, 0.6, 1.0];

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Habits {
    counts: [f32; SHARES.len()],
    studied_at: Millis,
    /// How often it comes after the bot once they have lost sight of each other.
    pub pursuit: f32,
}

impl Habits {
    pub fn new(tuning: &Tuning) -> Self {
        Self { counts: tuning.habits.prior(), studied_at: LONG_AGO, pursuit: tuning.tracking.pursuing }
    }

    /// Compares where the player is with where it was heading a moment ago.
    pub fn study(&mut self, tuning: &Tuning, history: &History, now: Millis, run_speed: f32) {
        let tuning = &tuning.habits;
        if now - self.studied_at < tuning.period_ms {
            return;
        }
        self.studied_at = now;
        let Some(latest) = history.latest() else { return };
        let began = latest.time - tuning.horizon_ms;
        let Some(then) = history.at(began).filter(|then| then.time == began && then.teleports == latest.teleports)
        else {
            return;
        };
        let velocity = then.velocity.truncate();
        if !then.grounded() || velocity.length() < tuning.least_speed * run_speed {
            return;
        }
        let gone = (latest.origin - then.origin).truncate().dot(velocity);
        let share = gone / (velocity.length_squared() * seconds(tuning.horizon_ms));
        let outcome = SHARES.windows(2).filter(|pair| share > pair[0].midpoint(pair[1])).count();
        self.counts = self.counts.map(|count| count * tuning.retention);
        self.counts[outcome] += 1.0;
    }

    /// The player is in view again after `gap_ms`.
    pub fn note_meeting(&mut self, tuning: &Tuning, gap_ms: Millis, is_approaching: bool) {
        let has_pursued = is_approaching && gap_ms < tuning.habits.pursuit_ms;
        self.pursuit += (f32::from(u8::from(has_pursued)) - self.pursuit) * tuning.habits.pursuit_weight;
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
        let mut habits = Habits::new(Tuning::DEFAULT);
        let mut history = History::default();
        let mut origin = Vec3::ZERO;
        for time in (0..10_000).step_by(50) {
            let velocity = Vec3::Y * if time / turns_every_ms % 2 == 0 { 320.0 } else { -320.0 };
            history.record(Sample { time, origin, velocity, flags: BodyFlags::GROUNDED, ..Sample::default() });
            habits.study(Tuning::DEFAULT, &history, time, 320.0);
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
