//! When a bot expects an item to be there.

use super::LONG_AGO;
use crate::math::Millis;

#[derive(Clone, Copy, Debug)]
pub struct ItemBelief {
    /// When it is expected to be there.
    pub due_at: Millis,
    /// Whether that comes from witnessing the pickup, and is no mere guess.
    pub timed: bool,
    pub checked_at: Millis,
    /// Times in a row that it was due and was not there.
    pub letdowns: u8,
}

impl ItemBelief {
    pub const UNVISITED: Self = Self { due_at: LONG_AGO, timed: false, checked_at: LONG_AGO, letdowns: 0 };

    pub fn see(&mut self, now: Millis, there: bool, respawn_ms: Millis) {
        /// A timed item may be this late before the bot decides that it missed a pickup.
        const GRACE_MS: Millis = 1000;
        self.checked_at = now;
        if there {
            (self.due_at, self.timed, self.letdowns) = (self.due_at.min(now), false, 0);
        } else if now >= self.due_at + if self.timed { GRACE_MS } else { 0 } {
            // It was taken at some unknown time. One that is never there may not be in this game at all.
            self.letdowns = (self.letdowns + 1).min(20);
            (self.due_at, self.timed) = (now + respawn_ms.max(4000) * Millis::from(self.letdowns) / 2, false);
        }
    }

    pub fn witness_pickup(&mut self, now: Millis, respawn_ms: Millis) {
        *self = Self { due_at: now + respawn_ms, timed: true, checked_at: now, letdowns: 0 };
    }
}
