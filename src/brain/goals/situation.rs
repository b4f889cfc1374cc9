//! What a bot deliberates on.

use super::duties::Duty;
use super::travel::TripStatus;
use crate::brain::context::BotContext;
use crate::brain::memory::{AccuracyRecord, Beliefs, Contact, LostEnemy, loaded_weapons};
use crate::brain::skill::Skill;
use crate::nav::Abilities;
use crate::rules::{Powers, WeaponId};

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
}

impl Situation<'_> {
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
        if affordable && (ordered || self.target.is_none()) { Abilities::all() } else { Abilities::USUAL }
    }
}
