//! The goal of fighting from cover: hiding to reload or to heal, and looking out to shoot.

use arrayvec::ArrayVec;

use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::foe::Foe;
use super::situation::Situation;
use super::tactic::Tactic;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, MAX_CONTACTS, loaded_weapons, reloadable_share, shots_ready};
use crate::frame::Activity;
use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::{Concealment, NearPlace, Router};

/// The most places that one search tests.
pub const PLACES_TRIED: usize = 64;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct CoverSpot {
    place: NearPlace,
    concealment: Concealment,
    /// Where to stand to see the enemy.
    peek: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct CoverGoal {
    spot: Option<CoverSpot>,
    is_peeking: bool,
    /// When it next changes between hiding and peeking. `None` until it has got there.
    change_at: Option<Millis>,
    /// It hides until it has healed.
    is_healing: bool,
    search_after: Option<Millis>,
    /// Before this it takes cover only if it must.
    fight_after: Option<Millis>,
}

/// Whether the weapon in hand will be of no use for a while. `ready_ms` is a wait that does not count.
pub fn is_disarmed(ctx: &BotContext, beliefs: &Beliefs, ready_ms: Millis) -> bool {
    let own = &beliefs.own;
    let is_low = || {
        let fill = ctx.rules().weapon(own.weapon).and_then(|weapon| reloadable_share(own, own.weapon, weapon));
        fill.is_some_and(|fill| fill < ctx.tuning.reloading.nearly_empty)
    };
    let least_wait = if own.is_reloading { ctx.tuning.cover.ready_ms } else { ready_ms };
    Millis::from(own.weapon_wait_ms) > least_wait || (ctx.knowledge.is_tactical && !own.is_reloading && is_low())
}

/// Whether it has less than this share of its health and shield, and would soon have that back if left alone.
fn would_heal(ctx: &BotContext, beliefs: &Beliefs, share: f32) -> bool {
    let vitals = &ctx.rules().vitals;
    let own = &beliefs.own;
    let in_time = |rate: f32, delay_ms: Millis| rate * (ctx.tuning.cover.longest_recovery - seconds(delay_ms)).max(0.0);
    let health = in_time(vitals.regeneration, vitals.regeneration_delay_ms);
    let shield = in_time(vitals.shield_recharge, vitals.shield_delay_ms);
    let gain = health.min((vitals.full_health - own.health).max(0) as f32)
        + shield.min((vitals.shield - own.shield).max(0) as f32);
    gain > (1.0 - share) * (vitals.full_health + vitals.shield) as f32
}

fn is_hit_through_smoke(ctx: &BotContext, beliefs: &Beliefs) -> bool {
    beliefs.enemies(ctx.now).any(|enemy| {
        ctx.now - enemy.hurt_me_at < ctx.tuning.smoke.blinded_ms
            && beliefs.smoke_hides(ctx, beliefs.eye(ctx), enemy.eye(ctx))
    })
}

/// The eyes of the enemies that it believes in, with the foe's first.
fn enemy_eyes(Situation { ctx, beliefs, .. }: &Situation, foe: &Foe) -> ArrayVec<Vec3, MAX_CONTACTS> {
    let others = beliefs
        .enemies(ctx.now)
        .filter(|enemy| enemy.id != foe.id && ctx.now - enemy.sensed_at < ctx.tuning.cover.enemy_memory_ms);
    let others = others.map(|enemy| enemy.eye(ctx));
    std::iter::once(foe.eye).chain(others).take(MAX_CONTACTS).collect()
}

fn appraise(Situation { ctx, beliefs, .. }: &Situation, place: NearPlace, eyes: &[Vec3]) -> Option<CoverSpot> {
    let point = place.at.point;
    if eyes.iter().any(|eye| eye.distance(point) < ctx.tuning.cover.least_range * ctx.width()) {
        return None;
    }
    let mut mates =
        beliefs.contacts.iter().filter(|it| !it.enemy && ctx.now - it.sensed_at < ctx.tuning.odds.present_ms);
    if mates.any(|mate| mate.position.distance(point) < ctx.tuning.cover.elbow_room * ctx.width()) {
        return None;
    }
    let concealment = ctx.overlay.concealment(point, eyes, |from, to| beliefs.is_open_to_fire(ctx, from, to))?;
    let peek = ctx.overlay.peek_place(point, eyes[0], |from, to| beliefs.has_line(ctx, from, to));
    Some(CoverSpot { place, concealment, peek })
}

/// The quickest to reach, allowing for the use of a way to look out.
fn search(input: &GoalInput, eyes: &[Vec3], longest: f32, must_peek: bool) -> Option<CoverSpot> {
    let ctx = input.situation.ctx;
    let cost = |spot: &CoverSpot| spot.place.seconds + spot.peek.map_or(ctx.tuning.cover.blind_seconds, |_| 0.0);
    let mut best: Option<CoverSpot> = None;
    for place in ctx.overlay.places_near::<PLACES_TRIED>(input.here, longest, true) {
        if best.is_some_and(|best| cost(&best) <= place.seconds) {
            break;
        }
        let spot = appraise(input.situation, place, eyes).filter(|spot| spot.peek.is_some() || !must_peek);
        best = spot.filter(|spot| best.is_none_or(|best| cost(spot) < cost(&best))).or(best);
    }
    best
}

impl CoverGoal {
    pub fn tactic(&self) -> Tactic {
        let Some(spot) = self.spot else { return Tactic::default() };
        match spot.peek.filter(|_| self.is_peeking) {
            Some(peek) => Tactic { post: Some(peek), ..Tactic::default() },
            None => Tactic {
                post: Some(spot.place.at.point),
                ducks: spot.concealment == Concealment::Crouching,
                is_hiding: true,
                ..Tactic::default()
            },
        }
    }

    /// Whether there is a fight to be had from cover, and time for it.
    fn has_fight(&mut self, input: &GoalInput, foe: &Foe, is_under_way: bool) -> bool {
        let Situation { ctx, duty, weapon, .. } = *input.situation;
        let tuning = &ctx.tuning.cover;
        let here = input.here.point;
        let reach = ctx.rules().weapon(weapon).map_or(0.0, |weapon| ctx.tuning.odds.weapon_reach * weapon.range);
        let is_expected = duty.is_some_and(|duty| duty.point.distance(here) > tuning.post_reach * duty.radius);
        if is_under_way && is_expected && ctx.now - input.current.since > tuning.longest_halt_ms {
            self.fight_after = Some(ctx.now + tuning.advance_ms);
        }
        Some(ctx.now) >= self.fight_after && foe.position.distance(here) < reach
    }

    /// Goes between hiding and looking out. False when a look has shown nobody for long enough.
    fn take_turns(&mut self, situation: &Situation, spot: CoverSpot, must_hide: bool, rng: &mut Rng) -> bool {
        let Situation { ctx, beliefs, target, .. } = *situation;
        let tuning = &ctx.tuning.cover;
        let is_there = spot.place.at.point.distance(beliefs.own.body.origin) < tuning.settled_range * ctx.width();
        let has_shot = target.is_some_and(|target| target.seen_at == ctx.now);
        if must_hide {
            self.is_peeking = false;
            self.change_at = is_there.then_some(ctx.now);
        } else if self.is_peeking {
            self.change_at = if has_shot { Some(ctx.now + tuning.peek_ms) } else { self.change_at };
            return self.change_at.is_some_and(|at| ctx.now < at);
        } else if self.change_at.is_some_and(|at| ctx.now >= at) || has_shot {
            self.is_peeking = is_there || spot.concealment == Concealment::Crouching || self.change_at.is_some();
            self.change_at = self.is_peeking.then_some(ctx.now + tuning.peek_ms);
        } else if is_there && self.change_at.is_none() {
            self.change_at = Some(ctx.now + rng.between(0.0, tuning.hide_ms) as Millis);
        }
        true
    }
}

impl GoalEvaluator for CoverGoal {
    fn score(&mut self, input: &GoalInput, _: &mut Router, rng: &mut Rng) -> Option<ScoredGoal> {
        let situation = input.situation;
        let Situation { ctx, beliefs, skill, .. } = *situation;
        let tuning = &ctx.tuning.cover;
        let held = self.spot.take().filter(|_| input.current.goal == Goal::Cover);
        let was_hiding = held.is_some() && !self.is_peeking;
        let wanted_health = if self.is_healing && held.is_some() { tuning.healed_above } else { tuning.hurt_below };
        self.is_healing = would_heal(ctx, beliefs, wanted_health);
        let is_blinded = ctx.knowledge.is_tactical && is_hit_through_smoke(ctx, beliefs);
        let must_hide = self.is_healing
            || is_blinded
            || is_disarmed(ctx, beliefs, if was_hiding { tuning.ready_ms } else { tuning.long_wait_ms });
        if !must_hide && !ctx.knowledge.is_tactical {
            return None;
        }
        let foe = input.foe.or_else(|| Foe::track(situation, None))?;
        let own = &beliefs.own;
        let is_hot = held.is_some() || ctx.now - foe.seen_at.max(beliefs.hit_at) < tuning.under_fire_ms;
        let can_shoot = || loaded_weapons(ctx.rules(), own).any(|(id, weapon)| shots_ready(own, id, weapon) > 0.0);
        if !is_hot || (ctx.knowledge.is_tactical && beliefs.is_rushed(ctx) && can_shoot()) {
            return None;
        }
        let utility = skill.prudence.sqrt() * if must_hide { tuning.need_utility } else { tuning.fight_utility };
        if !must_hide && !self.has_fight(input, &foe, held.is_some()) {
            return None;
        }
        let eyes = enemy_eyes(situation, &foe);
        let is_shooting = self.is_peeking && !must_hide && foe.seen_at == ctx.now;
        let kept = held.and_then(|spot| if is_shooting { Some(spot) } else { appraise(situation, spot.place, &eyes) });
        let spot = match kept.filter(|spot| must_hide || spot.peek.is_some()) {
            Some(spot) => spot,
            None if utility <= input.to_beat() || (held.is_none() && Some(ctx.now) < self.search_after) => return None,
            None => {
                let fight = input.opponent.filter(|_| foe.seen_at == ctx.now).map(|enemy| enemy.odds.seconds);
                let useful = fight.map_or(f32::INFINITY, |fight| tuning.under_fire * fight).min(tuning.fight_seconds);
                let longest = if must_hide { tuning.need_seconds } else { useful };
                // Cover from the worst of them is better than none.
                let from_foe = || (must_hide && eyes.len() > 1).then(|| search(input, &eyes[..1], longest, false))?;
                let found = search(input, &eyes, longest, !must_hide).or_else(from_foe);
                self.search_after = found.is_none().then_some(ctx.now + tuning.retry_ms);
                self.is_peeking = false;
                self.change_at = None;
                found?
            }
        };
        if !self.take_turns(situation, spot, must_hide, rng) {
            self.fight_after = Some(ctx.now + tuning.advance_ms);
            return None;
        }
        self.search_after = None;
        self.spot = Some(spot);
        let activity = if self.is_peeking { Activity::Peeking } else { Activity::Covering };
        let request = MoveRequest::GoTo(Destination::at_place(spot.place.at));
        Some(ScoredGoal {
            is_exact: true,
            names_activity: true,
            ..ScoredGoal::new(Goal::Cover, activity, utility, Some(request))
        })
    }

    fn review(&mut self, Situation { ctx, trip, .. }: &Situation, current: CurrentGoal, _: &mut Rng) -> bool {
        let has_failed = current.goal == Goal::Cover && trip.state == TripState::Failed;
        if has_failed {
            *self = Self { search_after: Some(ctx.now + ctx.tuning.cover.retry_ms), ..Self::default() };
        }
        has_failed
    }
}
