//! The skill dial and a bot's personality, and the human limits that they set.

use crate::math::{Millis, lerp};
use crate::rules::{WeaponId, WeaponRules};

/// How a bot differs from others of its skill. Each trait runs from -1 to 1, and 0 is the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Personality {
    /// From lying in wait and leaving even fights, to chasing against the odds.
    pub aggression: f32,
    /// From a fifth slower than usual to a tenth quicker.
    pub reaction: f32,
    /// From slow and steady to quick and loose.
    pub hand: f32,
    /// A bit for each weapon that it likes better than its figures warrant.
    pub favourite_weapons: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub dial: f32,
    pub personality: Personality,
    /// From 0 at skill 1 to 1 at skill 5.
    pub level: f32,
    /// The usual time from something coming into view to acting on it.
    pub reaction_ms: f32,
    /// The least age of the motion that the eye tracks a target by.
    pub tracking_lag_ms: Millis,
    /// How far, in degrees, the true aim wanders from where the bot believes it is, on a still and distant target.
    pub tremor: f32,
    /// How far, in seconds, the hand runs ahead of or behind a target that crosses the view.
    pub mistiming: f32,
    /// The share of its length by which a flick misses.
    pub flick_error: f32,
    /// The time of a flick, as a share of a champion's.
    pub flick_slowness: f32,
    /// The share of a fight that is spent dodging.
    pub dodging: f32,
    /// How far wrong, as a share, its sense of an item's worth can be.
    pub misjudgement: f32,
    /// From 1 down to near 0 for a beginner, who runs at every enemy and leaves armour lying.
    pub prudence: f32,
}

impl Skill {
    pub fn at(dial: f32, personality: Personality) -> Self {
        let level = (dial - 1.0) / 4.0;
        // Each whole skill changes a limit by the same factor, so the steps feel alike.
        let scale = |clumsy: f32, champion: f32| clumsy * libm::powf(champion / clumsy, level);
        let quickness = 1.0 - personality.reaction * if personality.reaction > 0.0 { 0.1 } else { 0.2 };
        let looseness = 1.0 + 0.2 * personality.hand;
        Self {
            dial,
            personality,
            level,
            reaction_ms: scale(520.0, 215.0) * quickness,
            tracking_lag_ms: scale(260.0, 150.0) as Millis,
            tremor: scale(7.0, 0.4) * looseness,
            mistiming: scale(0.2, 0.06),
            flick_error: scale(0.2, 0.06) * looseness,
            flick_slowness: scale(2.0, 1.0) / looseness,
            dodging: lerp(0.2, 1.0, level).max(0.1),
            prudence: scale(0.12, 1.0),
            misjudgement: scale(0.8, 0.2).min(0.9),
        }
    }

    /// One shot at a chosen moment strays less than a stream that must stay on the target.
    pub fn mistiming_with(&self, weapon: &WeaponRules) -> f32 {
        self.mistiming * if weapon.is_streaming() { 1.0 } else { 0.35 }
    }

    /// How many times its worth a weapon seems to have.
    pub fn liking(&self, weapon: WeaponId) -> f32 {
        if self.personality.favourite_weapons >> weapon & 1 != 0 { 1.5 } else { 1.0 }
    }
}
