//! What all the senses work with.

use super::index::SnapshotView;
use super::sightlines::Sightlines;
use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::brain::skill::Skill;
use crate::frame::PlayerId;
use crate::math::{Millis, Rng};

/// One bot sensing one frame.
pub struct Sensing<'a> {
    pub view: SnapshotView<'a>,
    pub ctx: &'a BotContext<'a>,
    pub skill: &'a Skill,
    pub rng: &'a mut Rng,
    pub beliefs: &'a mut Beliefs,
    pub sightlines: &'a mut Sightlines,
    /// How little the least of those in mind matters, once a sound has needed that and until another changes it.
    pub most_remote: Option<f32>,
}

impl Sensing<'_> {
    pub fn is_enemy(&self, other: PlayerId) -> bool {
        self.ctx.makes_enemy(other, self.beliefs.relation_to(self.ctx, other))
    }

    /// Draws a reaction time, which varies as a person's does: never much quicker than usual, sometimes much slower.
    pub fn reaction(&mut self, expected: bool) -> Millis {
        let limits = &self.ctx.tuning.limits.reaction;
        let spread = libm::expf(limits.spread * self.rng.gaussian()).max(limits.quickest);
        (self.skill.reaction_ms * spread * if expected { limits.expected } else { 1.0 }) as Millis
    }

    /// True in one frame of every `period_ms`. `offset_ms` says which.
    pub fn is_turn(&self, period_ms: Millis, offset_ms: Millis) -> bool {
        (self.ctx.now + offset_ms).rem_euclid(period_ms) < self.ctx.frame_ms
    }

    /// As [`Self::is_turn`], at a moment that differs between neighbouring players, which spreads the work over frames.
    pub fn is_own_turn(&self, period_ms: Millis) -> bool {
        const STAGGER_MS: Millis = 50;
        self.is_turn(period_ms, STAGGER_MS * Millis::from(self.beliefs.own.id))
    }
}
