//! When a bot expects an item to be there.

use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::math::Millis;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemTimer {
    /// When it is expected to be there.
    pub due_at: Millis,
    /// Whether that comes from witnessing the pickup or from only just missing it, and is no mere guess.
    pub timed: bool,
    /// The latest that it can be back, if the bot knows only between which times it was taken.
    latest_at: Millis,
    pub checked_at: Millis,
    /// When it was last heard to be taken.
    pub taken_at: Millis,
    /// Times in a row that it was due and was not there.
    pub misses: u8,
    /// How often enemies have been heard to take it, which shows their habits.
    pub enemy_takes: u8,
    /// The bot took it last.
    pub is_own: bool,
    /// An enemy took it last, or was near enough to hear that, and so knows its time.
    pub is_known_to_enemy: bool,
}

impl ItemTimer {
    pub const UNVISITED: Self = Self {
        due_at: LONG_AGO,
        timed: false,
        latest_at: LONG_AGO,
        checked_at: LONG_AGO,
        taken_at: LONG_AGO,
        misses: 0,
        enemy_takes: 0,
        is_own: false,
        is_known_to_enemy: false,
    };

    pub fn see_present(&mut self, now: Millis) {
        let due_at = self.due_at.min(now);
        *self = Self { due_at, timed: false, latest_at: LONG_AGO, checked_at: now, misses: 0, ..*self };
    }

    /// `reckons` is whether the bot works out when it can have been taken.
    pub fn see_missing(&mut self, tuning: &Tuning, now: Millis, respawn_ms: Millis, reckons: bool) {
        let tuning = &tuning.item_timers;
        let there_at = self.due_at.max(std::mem::replace(&mut self.checked_at, now));
        let there_at = if self.timed { self.due_at } else { there_at };
        if now < self.due_at + if self.timed { tuning.grace_ms } else { 0 } {
            return;
        }
        let early_in = |span_ms: Millis| (tuning.bracket_share * span_ms as f32) as Millis;
        self.is_own = false;
        if now < self.latest_at {
            self.due_at = now + early_in(self.latest_at - now);
        } else if reckons && self.misses == 0 && now - there_at < tuning.longest_bracket_ms.min(respawn_ms) {
            self.due_at = there_at + respawn_ms + early_in(now - there_at);
            self.latest_at = now + respawn_ms;
            self.timed = true;
            self.is_known_to_enemy = true;
        } else {
            // It was taken at some unknown time. One that is never there may not be in this game at all.
            self.misses = (self.misses + 1).min(tuning.most_misses as u8);
            self.due_at = now + respawn_ms.max(tuning.least_respawn_ms) * Millis::from(self.misses) / 2;
            self.timed = false;
        }
    }

    /// `due_at` is when the bot reckons that it will be back.
    pub fn witness_pickup(&mut self, now: Millis, due_at: Millis, is_known_to_enemy: bool) {
        self.see_present(now);
        *self = Self { due_at, timed: true, taken_at: now, is_known_to_enemy, ..*self };
    }
}
