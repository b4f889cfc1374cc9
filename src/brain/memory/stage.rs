//! All that a bot remembers, and what it infers from that.

use super::accuracy::{AccuracyRecord, ShotBand};
use super::beliefs::Beliefs;
use super::lost_enemy::LostEnemy;
use super::particle_filter::ParticleFilter;
use crate::brain::context::BotContext;
use crate::brain::knowledge::Knowledge;
use crate::brain::skill::Skill;
use crate::brain::tuning::Tuning;
use crate::frame::PlayerId;
use crate::math::Rng;
use crate::nav::{NavPoint, Overlay};
use crate::rules::ItemEffect;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Memory {
    pub beliefs: Beliefs,
    pub accuracy: AccuracyRecord,
    /// As of the last deliberation, and only while no target is in view.
    pub lost_enemy: Option<LostEnemy>,
}

impl Memory {
    pub fn new(knowledge: &Knowledge, player: PlayerId, skill: &Skill) -> Self {
        let mut accuracy = AccuracyRecord::default();
        accuracy.guess_untried(&knowledge.rules, Tuning::DEFAULT, skill);
        Self { beliefs: Beliefs::new(knowledge, player), accuracy, lost_enemy: None }
    }

    /// Learns from what has just been perceived. `aimed` is the kind of shot that the last frame lined up.
    pub fn update(&mut self, ctx: &BotContext, aimed: Option<ShotBand>) {
        let news = &self.beliefs.news;
        if let Some((id, weapon)) = news.fired.and_then(|id| Some((id, ctx.rules().weapon(id)?))) {
            self.accuracy.note_shot(ctx.tuning, id, weapon, aimed);
        }
        if let Some((id, damage)) = news.hit {
            self.accuracy.note_hit(id, damage);
        }
        if self.beliefs.is_between_lives() {
            self.lost_enemy = None;
        }
    }

    /// What the bot does not take, a lone enemy will. Among many, nobody can tell who got it.
    pub fn reckon_supply(&mut self, ctx: &BotContext) {
        let Beliefs { own, items, contacts, .. } = &mut self.beliefs;
        if ctx.scoreboard.opponents(ctx.rules().mode.teams.then_some(own.team)) > 1 {
            return;
        }
        let mut total = 0;
        let mut left = 0;
        for (spot, timer) in ctx.knowledge.spots.iter().zip(items).filter(|(spot, _)| spot.major) {
            if let Some(ItemEffect::Armor { amount, .. } | ItemEffect::Health { amount, .. }) =
                ctx.rules().item(spot.kind).map(|item| item.effect)
            {
                let is_own = timer.is_own && ctx.now - timer.due_at < ctx.tuning.enemy_health.unclaimed_ms;
                total += amount;
                left += if is_own { 0 } else { amount };
            }
        }
        for contact in contacts.iter_mut().filter(|_| total > 0) {
            contact.armor_supply = left as f32 / total as f32;
        }
    }

    /// With no place `here` to think from, the lost enemy is put out of mind.
    pub fn track_lost_enemy(&mut self, ctx: &BotContext, skill: &Skill, here: Option<NavPoint>, rng: &mut Rng) {
        self.lost_enemy =
            here.and_then(|here| LostEnemy::track(ctx, &mut self.beliefs, skill, here, self.lost_enemy, rng));
    }

    /// Drops what refers to polygons that have gone.
    pub fn review(&mut self, overlay: &Overlay) {
        for contact in self.beliefs.contacts.iter_mut().filter(|contact| contact.particles.has_lost_ground(overlay)) {
            contact.particles = ParticleFilter::default();
        }
        self.lost_enemy.take_if(|enemy| overlay.has_lost(enemy.place.polygon));
    }

    /// Drops all that refers to polygons, for when they are to be those of another navmesh.
    pub fn forget_navmesh(&mut self) {
        self.beliefs.contacts.iter_mut().for_each(|contact| contact.particles = ParticleFilter::default());
        self.lost_enemy = None;
    }
}
