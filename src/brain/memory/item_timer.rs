//! When a bot expects an item to be there.

use crate::brain::context::BotContext;
use crate::brain::time::LONG_AGO;
use crate::math::Millis;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemTimer {
    /// When it is expected to be there.
    pub due_at: Millis,
    /// Whether that comes from witnessing the pickup, and is no mere guess.
    pub timed: bool,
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
        checked_at: LONG_AGO,
        taken_at: LONG_AGO,
        misses: 0,
        enemy_takes: 0,
        is_own: false,
        is_known_to_enemy: false,
    };

    pub fn see_present(&mut self, now: Millis) {
        *self = Self { due_at: self.due_at.min(now), timed: false, checked_at: now, misses: 0, ..*self };
    }

    pub fn see_missing(&mut self, ctx: &BotContext, respawn_ms: Millis) {
        let tuning = &ctx.tuning.item_timers;
        self.checked_at = ctx.now;
        if ctx.now >= self.due_at + if self.timed { tuning.grace_ms } else { 0 } {
            // It was taken at some unknown time. One that is never there may not be in this game at all.
            self.misses = (self.misses + 1).min(tuning.most_misses as u8);
            self.due_at = ctx.now + respawn_ms.max(tuning.least_respawn_ms) * Millis::from(self.misses) / 2;
            self.timed = false;
            self.is_own = false;
        }
    }

    /// `due_at` is when the bot reckons that it will be back.
    pub fn witness_pickup(&mut self, now: Millis, due_at: Millis, is_known_to_enemy: bool) {
        *self = Self { due_at, timed: true, checked_at: now, taken_at: now, misses: 0, is_known_to_enemy, ..*self };
    }
}
