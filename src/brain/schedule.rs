//! When a bot deliberates.
//!
//! There are three tiers. Upkeep runs on every call to step. Reflexes (senses, target, feet, aim, trigger) run once
//! for every new snapshot, in that order. Deliberation (weapon, goal) runs a few times a second, here.

use crate::frame::PlayerId;
use crate::math::Millis;

const PERIOD_MS: Millis = 300;
/// Even urgent news is not pondered more often than this.
const LEAST_GAP_MS: Millis = 100;
/// Shares no factor with the period, so that neighbouring players' turns fall far apart.
const STAGGER_MS: Millis = 113;

#[derive(Clone, Debug)]
pub struct Schedule {
    offset: Millis,
    last: Option<Millis>,
    urgent: bool,
}

impl Schedule {
    pub fn new(player: PlayerId) -> Self {
        Self { offset: Millis::from(player) * STAGGER_MS, last: None, urgent: false }
    }

    pub fn hurry(&mut self) {
        self.last = None;
    }

    pub fn is_due(&mut self, now: Millis, urgent: bool) -> bool {
        self.urgent |= urgent;
        let turn = |time: Millis| (time + self.offset).div_euclid(PERIOD_MS);
        let due = self.last.is_none_or(|last| turn(last) != turn(now) || (self.urgent && now - last >= LEAST_GAP_MS));
        if due {
            (self.last, self.urgent) = (Some(now), false);
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deliberation_is_spread_evenly_over_frames() {
        let mut schedules: Vec<Schedule> = (0..24).map(Schedule::new).collect();
        let mut due_at = |now| schedules.iter_mut().map(|schedule| u32::from(schedule.is_due(now, false))).sum::<u32>();
        assert_eq!(due_at(0), 24);
        let counts: Vec<u32> = (1..=12).map(|frame| due_at(frame * 50)).collect();
        assert_eq!(counts.iter().sum::<u32>(), 48);
        assert!(counts.iter().all(|count| (3..=5).contains(count)), "{counts:?}");
    }
}
