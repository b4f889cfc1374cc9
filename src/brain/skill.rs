//! A bot's settings, and the abilities that its skill and personality give it.

use super::tuning::Tuning;
use crate::frame::PlayerId;
use crate::math::{Millis, lerp};
use crate::rules::{WeaponId, WeaponRules};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct BotSettings {
    /// The slot that the bot plays in.
    pub player: PlayerId,
    /// From 1 to 5.
    pub skill: f32,
    pub personality: Personality,
    /// It plays better against people who beat the bots, and worse against those who lose to them.
    pub adaptive: bool,
    /// It makes a remark now and then. It answers orders either way.
    pub chatty: bool,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self { player: 0, skill: 3.0, personality: Personality::default(), adaptive: false, chatty: false }
    }
}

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

/// The tuning's `beginner_` and `expert_` pairs, worked out for one bot.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Skill {
    /// The skill that it plays at, which for an adaptive bot may be below 1.
    pub rating: f32,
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
    /// Multiplies the times of flicks and tracking.
    pub slowness: f32,
    /// The share of a fight that is spent dodging.
    pub dodging: f32,
    /// How far wrong, as a share, its sense of an item's worth can be.
    pub misjudgement: f32,
    /// From 1 down to near 0 for a beginner, who runs at every enemy and leaves armour lying.
    pub prudence: f32,
    /// From 1 down to near 0 for a beginner: how often it thinks of where an unseen enemy is about to be.
    pub(crate) anticipation: f32,
    /// The standard error of its count to an item's return, as a share of that time.
    pub(crate) miscount: f32,
    /// From 1 down to near 0 for a beginner, who plays alone.
    pub(crate) cooperation: f32,
}

impl Skill {
    pub fn at(tuning: &Tuning, rating: f32, personality: Personality) -> Self {
        let reaction = &tuning.limits.reaction;
        let hand = &tuning.limits.hand;
        let judgement = &tuning.skill;
        let level = (rating - 1.0) / 4.0;
        // Each whole skill changes a limit by the same factor, so the steps feel alike.
        let scale = |beginner: f32, expert: f32| beginner * libm::powf(expert / beginner, level);
        let reaction_range =
            if personality.reaction > 0.0 { reaction.quickest_personality } else { reaction.slowest_personality };
        let looseness = 1.0 + hand.personality_range * personality.hand;
        Self {
            rating,
            personality,
            level,
            reaction_ms: scale(reaction.beginner_ms, reaction.expert_ms)
                * (1.0 - personality.reaction * reaction_range),
            tracking_lag_ms: scale(reaction.beginner_tracking_lag_ms, reaction.expert_tracking_lag_ms) as Millis,
            tremor: scale(hand.beginner_tremor, hand.expert_tremor) * looseness,
            mistiming: scale(hand.beginner_mistiming, hand.expert_mistiming),
            flick_error: scale(hand.beginner_flick_error, hand.expert_flick_error) * looseness,
            slowness: scale(hand.beginner_slowness, hand.expert_slowness) / looseness,
            dodging: lerp(judgement.beginner_dodging, judgement.expert_dodging, level).max(judgement.least_dodging),
            prudence: scale(judgement.beginner_prudence, judgement.expert_prudence),
            anticipation: scale(judgement.beginner_anticipation, 1.0).min(1.0),
            cooperation: scale(tuning.teamwork.beginner_cooperation, 1.0).min(1.0),
            miscount: scale(judgement.beginner_miscount, judgement.expert_miscount),
            misjudgement: scale(judgement.beginner_misjudgement, judgement.expert_misjudgement)
                .min(judgement.most_misjudgement),
        }
    }

    /// One shot at a chosen moment strays less than a stream that must stay on the target.
    pub fn mistiming_with(&self, tuning: &Tuning, weapon: &WeaponRules) -> f32 {
        self.mistiming * if weapon.is_streaming() { 1.0 } else { tuning.limits.hand.single_shot_mistiming }
    }

    /// How many times its worth a weapon seems to have.
    pub fn liking(&self, tuning: &Tuning, weapon: WeaponId) -> f32 {
        if self.personality.favourite_weapons >> weapon & 1 != 0 { tuning.skill.favourite_weapon } else { 1.0 }
    }
}
