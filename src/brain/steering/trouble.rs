//! Keeps track of what holds a bot up, for the host.

use crate::brain::context::BotContext;
use crate::brain::time::LONG_AGO;
use crate::frame::{Trouble, TroubleCause, TroubleKind};
use crate::math::{Millis, Vec3};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct TroubleLog {
    pub stuck: Option<Trouble>,
    pub no_path: Option<Trouble>,
    pub pit: Option<Trouble>,
    pub lost: Option<Trouble>,
    pub pit_checked_at: Millis,
    /// What the host has been told, and when.
    pub told: Option<Trouble>,
    pub told_at: Millis,
}

impl Default for TroubleLog {
    fn default() -> Self {
        Self {
            stuck: None,
            no_path: None,
            pit: None,
            lost: None,
            pit_checked_at: LONG_AGO,
            told: None,
            told_at: LONG_AGO,
        }
    }
}

/// A trouble that begins now, unless it goes on from one that was there `before`.
pub fn continued(
    before: Option<Trouble>,
    now: Millis,
    kind: TroubleKind,
    (cause, place): (TroubleCause, Vec3),
) -> Trouble {
    Trouble { kind, cause, place, began_at: before.map_or(now, |before| before.began_at), wants_respawn: false }
}

impl TroubleLog {
    pub fn clear(&mut self, now: Millis) {
        let told_at = if self.told.is_some() { now } else { self.told_at };
        *self = Self { told_at, ..Self::default() };
    }

    pub fn note_stuck(&mut self, ctx: &BotContext, cause: TroubleCause, place: Vec3) {
        self.stuck = Some(continued(self.stuck, ctx.now, TroubleKind::Stuck, (cause, place)));
    }

    /// With why there is no path and where to, or `None` if there is one.
    pub fn note_path(&mut self, ctx: &BotContext, fault: Option<(TroubleCause, Vec3)>) {
        self.no_path = fault.map(|fault| continued(self.no_path, ctx.now, TroubleKind::NoPath, fault));
    }

    pub fn tell(&mut self, ctx: &BotContext, trouble: Option<Trouble>) {
        let gist = |trouble: Option<Trouble>| trouble.map(|it| (it.kind, it.cause, it.wants_respawn));
        let asks_again =
            trouble.is_some_and(|it| it.wants_respawn) && ctx.now - self.told_at >= ctx.tuning.trouble.trapped_ms;
        if gist(trouble) != gist(self.told) || asks_again {
            self.told_at = ctx.now;
        }
        self.told = trouble;
    }
}
