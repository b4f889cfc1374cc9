//! What a short cut by rocket jump or strafe-jump must save, for a bot as it is now.

use super::situation::Situation;
use crate::brain::memory::shots_left;
use crate::math::lerp;
use crate::nav::{Abilities, Travel, TrickJump};

/// In seconds. A kind of jump that is out of the question has none.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct TrickPrices {
    rocket_jump: Option<f32>,
    strafe_jump: Option<f32>,
    /// For each point.
    damage: f32,
}

impl TrickPrices {
    pub fn new(situation: &Situation) -> Self {
        let Situation { ctx, beliefs, skill, .. } = *situation;
        let tuning = &ctx.tuning.shortcuts;
        let is_free = situation.target.is_none() && situation.leash.is_none() && ctx.control.pace == 1.0;
        if !is_free || ctx.navigation.trick_jumps.is_empty() {
            return Self::default();
        }
        let own = &beliefs.own;
        let clumsiness = 1.0 - skill.level;
        let reluctance = lerp(tuning.expert_saving, tuning.beginner_saving, clumsiness * clumsiness);
        let danger =
            situation.lost_enemy.map_or(0.0, |lost| lost.chance * (1.0 - lost.seconds / tuning.enemy_seconds).max(0.0));
        let blast =
            ctx.navigation.profile.blast.filter(|_| situation.abilities(false).contains(Abilities::ROCKET_JUMP));
        let shots = blast.and_then(|blast| Some(shots_left(own, blast.weapon, ctx.rules().weapon(blast.weapon)?)));
        let rocket_jump =
            |shots: f32| tuning.rocket_jump + tuning.last_shot / shots.max(1.0) + tuning.near_enemy * danger;
        Self {
            rocket_jump: shots.map(|shots| reluctance + rocket_jump(shots)),
            strafe_jump: Some(reluctance + tuning.strafe_jump),
            damage: tuning.whole_stack / ctx.rules().vitals.stack(own.health as f32, own.armor as f32),
        }
    }

    pub fn allows_any(&self) -> bool {
        self.rocket_jump.or(self.strafe_jump).is_some()
    }

    pub fn of(&self, jump: &TrickJump) -> Option<f32> {
        let price = if jump.travel == Travel::RocketJump { self.rocket_jump } else { self.strafe_jump };
        price.map(|price| price + self.damage * jump.damage)
    }
}
