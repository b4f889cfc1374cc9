//! The skill dial, and the human limits that it sets.

use crate::math::{Millis, lerp};

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// From 0 at skill 1 to 1 at skill 5.
    pub level: f32,
    /// The usual time from something coming into view to acting on it.
    pub reaction_ms: f32,
    /// How stale the motion is that the eye tracks a target by.
    pub tracking_lag_ms: Millis,
    /// How far, in degrees, the true aim wanders from where the bot believes it is.
    pub aim_wander: f32,
    /// The share of its length by which a flick misses.
    pub flick_error: f32,
    /// The time of a flick, as a share of a champion's.
    pub flick_slowness: f32,
    /// The share of a fight that is spent dodging.
    pub dodging: f32,
    /// How far wrong, as a share, its sense of an item's worth can be.
    pub misjudgement: f32,
}

impl Skill {
    pub fn at(dial: f32) -> Self {
        let level = (dial - 1.0) / 4.0;
        Self {
            level,
            reaction_ms: lerp(480.0, 230.0, level),
            tracking_lag_ms: lerp(280.0, 100.0, level) as Millis,
            aim_wander: lerp(3.5, 0.5, level),
            flick_error: lerp(0.2, 0.06, level),
            flick_slowness: lerp(2.0, 1.0, level),
            dodging: lerp(0.3, 1.0, level),
            misjudgement: lerp(0.8, 0.25, level),
        }
    }
}
