//! The goal of throwing a grenade at an enemy who is dug in.

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::foe::Foe;
use super::situation::Situation;
use super::travel::MoveRequest;
use crate::brain::memory::shots_left;
use crate::frame::Activity;
use crate::math::{Angles, Millis, Rng, Vec3, lerp};
use crate::nav::Router;
use crate::predict::MissileFlight;
use crate::rules::{WeaponId, WeaponRules};

/// No flight is followed for longer than this.
const LONGEST_FLIGHT_MS: Millis = 6000;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ThrowGoal {
    pub throw: Option<(WeaponId, Angles)>,
    search_after: Option<Millis>,
}

/// The view from which the weapon, bounces and all, bursts nearest to the enemy and spares the bot's own side.
fn best_arc(situation: &Situation, weapon: &WeaponRules, foe: &Foe) -> Option<Angles> {
    let Situation { ctx, beliefs, .. } = *situation;
    let tuning = &ctx.tuning.assault;
    let scene = beliefs.scene(ctx);
    let origin = beliefs.own.body.origin;
    let eye = origin + Vec3::Z * ctx.movement().eye_height;
    let chest = foe.position + Vec3::Z * ctx.movement().crouch_hull().center().z;
    let straight = Angles::along(chest - eye);
    let allies = beliefs.contacts.iter().filter(|other| !other.enemy).map(|other| other.position);
    let is_spared = |burst: Vec3| {
        let mut friends =
            allies.clone().chain(beliefs.bystanders.iter().copied()).chain(foe.squad(situation)).chain([origin]);
        friends.all(|friend| friend.distance(burst) > weapon.splash_radius + ctx.width())
    };
    let arcs = (0..tuning.throw_arcs).filter_map(|arc| {
        let pitch = lerp(straight.pitch, -tuning.steepest_throw, arc as f32 / (tuning.throw_arcs - 1) as f32);
        let view = Angles { pitch, ..straight };
        let mut flight = MissileFlight::launch(weapon, eye, view.forward());
        flight.advance(&scene, weapon, LONGEST_FLIGHT_MS);
        let miss = flight.position.distance(chest);
        let tells = miss < tuning.throw_reach * weapon.splash_radius && scene.sees(flight.position + Vec3::Z, chest);
        (tells && is_spared(flight.position)).then_some((miss, view))
    });
    arcs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
}

impl ThrowGoal {
    /// The grenade has left the hand.
    pub fn note_thrown(&mut self, rest_until: Millis) {
        *self = Self { throw: None, search_after: Some(rest_until) };
    }
}

impl GoalEvaluator for ThrowGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, _: &mut Rng) -> Option<ScoredGoal> {
        let Situation { ctx, beliefs, skill, .. } = *input.situation;
        let tuning = &ctx.tuning.assault;
        let own = &beliefs.own;
        let begun = self.throw.take().filter(|_| input.current.goal == Goal::Throw);
        let foe = input.foe.filter(|foe| foe.is_dug_in(ctx) && !own.is_reloading && own.body.grounded())?;
        let utility = tuning.throw_utility * skill.prudence.sqrt();
        let is_new = begun.is_none();
        if is_new && (utility <= input.to_beat() || Some(ctx.now) < self.search_after)
            || !is_new && ctx.now - input.current.since > tuning.throw_ms
        {
            return None;
        }
        self.search_after = Some(ctx.now + tuning.retry_ms);
        let (id, weapon) = (ctx.rules().all_weapons())
            .find(|(id, weapon)| weapon.handling.thrown && own.owns(*id) && shots_left(own, *id, weapon) > 0.0)?;
        self.throw = Some((id, best_arc(input.situation, weapon, &foe)?));
        Some(ScoredGoal::new(Goal::Throw, Activity::Throwing, utility, Some(MoveRequest::Halt)))
    }

    fn review(&mut self, _: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        current.goal == Goal::Throw && self.throw.is_none()
    }
}
