//! What a bot has learned of one place or link, in the form in which it also tells its team.

use crate::level::ModelId;
use crate::math::Millis;
use crate::nav::PenaltySubject;

/// From the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Harm {
    /// A stall, or a link that was missed.
    Delay,
    Fall,
    Death,
    FatalFall,
    /// A door, lift, pad or teleporter did not work.
    Broken,
    /// There was no way out.
    Trapped,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Lesson {
    pub subject: PenaltySubject,
    pub harm: Harm,
    /// Zero once what was broken has been found to work.
    pub failures: u8,
    /// Of the latest failure.
    pub at: Millis,
    /// A mover that did not stir. If it is ever seen to, the lesson no longer holds.
    pub idle_mover: Option<ModelId>,
}
