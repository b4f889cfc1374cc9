//! What a bot deliberates on.

use super::duties::Duty;
use super::travel::TripStatus;
use crate::brain::context::BotContext;
use crate::brain::memory::{AccuracyRecord, Beliefs, Contact, LostEnemy, loaded_weapons};
use crate::brain::skill::Skill;
use crate::frame::ObjectiveKind;
use crate::math::Vec3;
use crate::nav::{Abilities, NavPoint};
use crate::rules::{Powers, WeaponId};

/// What a leash allows just now.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Territory {
    pub center: Vec3,
    pub radius: f32,
}

impl Territory {
    pub fn contains(self, point: Vec3) -> bool {
        point.distance_squared(self.center) <= self.radius * self.radius
    }
}

/// The team-mate whom a bot keeps near.
#[derive(Clone, Copy, Debug)]
pub struct Buddy {
    pub place: NavPoint,
    /// To get there.
    pub seconds: f32,
    /// From 0 to 1: how much the bot minds being apart.
    pub pull: f32,
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub ctx: &'a BotContext<'a>,
    pub beliefs: &'a Beliefs,
    pub accuracy: &'a AccuracyRecord,
    pub skill: &'a Skill,
    pub target: Option<&'a Contact>,
    pub lost_enemy: Option<LostEnemy>,
    pub duty: Option<Duty>,
    /// The weapon that it has chosen to hold.
    pub weapon: WeaponId,
    pub trip: TripStatus,
    pub leash: Option<Territory>,
    /// From 0, for a bot that is alone or has been told what to do, to 1: how keenly it acts with its team.
    pub cooperation: f32,
    pub buddy: Option<Buddy>,
}

impl Situation<'_> {
    /// It carries something that scores for as long as it lives.
    pub fn keeps_objective(&self) -> bool {
        self.beliefs.carrying.is_some_and(|carried| carried.kind == ObjectiveKind::Keep)
    }

    /// Whether staying alive is what scores, and kills are better left to others. A round that has stalled, or that
    /// only these bots are left in, is fought out, since those who are out of it are waiting.
    pub fn plays_to_survive(&self) -> bool {
        let ctx = self.ctx;
        let mode = &ctx.rules().mode;
        let board = ctx.scoreboard;
        let is_crowded_round = mode.elimination && !mode.teams && board.alive > 2 && board.people_alive > 0;
        self.keeps_objective() || (is_crowded_round && ctx.now - board.changed_at < ctx.tuning.survival.patience_ms)
    }

    /// The kinds of link that it may take. A rocket jump needs the weapon loaded and health to spare; and no enemy
    /// watching, unless the trip is `ordered`.
    pub fn abilities(&self, ordered: bool) -> Abilities {
        let own = &self.beliefs.own;
        let tuning = &self.ctx.tuning.goals;
        let affordable = self.ctx.navigation.profile.blast.is_some_and(|blast| {
            let loaded = loaded_weapons(self.ctx.rules(), own).any(|(id, _)| id == blast.weapon);
            let margin = if ordered { tuning.ordered_rocket_jump_margin } else { tuning.rocket_jump_margin };
            loaded
                && (own.health + own.armor.min(own.health)) as f32 > margin * blast.damage
                && !own.powers.contains(Powers::DAMAGE)
        });
        if affordable && self.ctx.control.fires_freely() && (ordered || self.target.is_none()) {
            Abilities::all()
        } else {
            Abilities::USUAL
        }
    }
}
