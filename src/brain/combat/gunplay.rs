//! Working a weapon whose spread changes, or that heats, charges or fires in bursts: the sights, and the rhythm of the trigger.
//!
//! The bot knows the weapon's state as a player does, from the rules and from what it has pressed.

use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Posture, hit_chance};
use crate::brain::skill::Skill;
use crate::frame::{Buttons, Command};
use crate::math::Millis;
use crate::rules::{WeaponId, WeaponRules};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Gunplay {
    weapon: WeaponId,
    bloom: f32,
    sights: f32,
    /// How long the trigger has been held, and when it was last pulled.
    held_ms: Millis,
    pulled_at: Option<Millis>,
    /// It lets the weapon settle, since this time.
    paused_at: Option<Millis>,
    /// It has waited in vain, and does not pause again before this.
    fires_until: Option<Millis>,
    is_cooling: bool,
}

impl Gunplay {
    /// `last` is the command that has just been run.
    pub fn observe(&mut self, ctx: &BotContext, beliefs: &Beliefs, last: &Command) {
        let own = &beliefs.own;
        if own.weapon != self.weapon || own.is_reloading || beliefs.is_between_lives() {
            *self = Self { weapon: own.weapon, ..Self::default() };
            return;
        }
        let Some(handling) = ctx.rules().weapon(own.weapon).map(|weapon| &weapon.handling) else { return };
        let added = if beliefs.news.fired == Some(own.weapon) { handling.bloom } else { 0.0 };
        self.bloom = (self.bloom - handling.bloom_recovery * ctx.frame_seconds()).max(0.0);
        self.bloom = (self.bloom + added).min(handling.max_bloom);
        let raising = ctx.frame_ms as f32 / handling.sights_ms.max(1) as f32;
        self.sights += if last.buttons.contains(Buttons::SIGHTS) { raising } else { -raising };
        self.sights = self.sights.clamp(0.0, 1.0);
        let is_held = last.buttons.contains(Buttons::ATTACK);
        if is_held && self.held_ms == 0 {
            self.pulled_at = Some(ctx.now - ctx.frame_ms);
        }
        self.held_ms = if is_held { self.held_ms + ctx.frame_ms } else { 0 };
    }

    pub fn posture(&self, ctx: &BotContext, beliefs: &Beliefs) -> Posture {
        let body = &beliefs.own.body;
        let pace = if body.grounded() { body.velocity.truncate().length() / ctx.movement().run_speed } else { 2.0 };
        Posture { pace, is_crouched: body.crouched(), sights: self.sights, bloom: self.bloom }
    }

    /// For a shot, or an expected one, at this range.
    pub fn wants_sights(
        &self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        weapon: &WeaponRules,
        range: f32,
    ) -> bool {
        let chance = |sights| {
            let bloom = 0.5 * weapon.handling.max_bloom;
            hit_chance(ctx, skill, weapon, range, Posture { sights, bloom, ..self.posture(ctx, beliefs) })
        };
        weapon.handling.has_sights()
            && !beliefs.own.is_reloading
            && range > ctx.tuning.gunplay.least_steady_range * ctx.width()
            && chance(1.0) > ctx.tuning.gunplay.sights_gain * chance(0.0)
    }

    /// Whether to hold fire until the weapon has settled, to as good as it will get. That makes bursts, and the longer the
    /// range the shorter they are.
    pub fn pauses(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (weapon, range): (&WeaponRules, f32),
        command: &Command,
    ) -> bool {
        let tuning = &ctx.tuning.gunplay;
        let now = self.posture(ctx, beliefs);
        let is_stopping = command.wish().dot(beliefs.own.body.velocity.truncate()) <= 0.0;
        let settled = Posture {
            pace: if is_stopping && beliefs.own.body.grounded() { 0.0 } else { now.pace },
            sights: if command.buttons.contains(Buttons::SIGHTS) { 1.0 } else { now.sights },
            bloom: 0.0,
            ..now
        };
        let share = hit_chance(ctx, skill, weapon, range, now) / hit_chance(ctx, skill, weapon, range, settled);
        let is_careful = self.paused_at.is_some() || !weapon.is_streaming();
        let least = if is_careful { tuning.resume_above } else { tuning.pause_below };
        let pauses = share < least && Some(ctx.now) >= self.fires_until;
        self.paused_at = self.paused_at.or(Some(ctx.now)).filter(|_| pauses);
        if self.paused_at.take_if(|since| ctx.now - *since > tuning.longest_pause_ms).is_some() {
            self.fires_until = Some(ctx.now + tuning.longest_pause_ms);
        }
        self.paused_at.is_some()
    }

    pub fn lets_it_cool(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        weapon: &WeaponRules,
        decision: &Decision,
    ) -> bool {
        let tuning = &ctx.tuning.gunplay;
        let heat = beliefs.own.heat;
        let most = if self.is_cooling { tuning.cooled_heat } else { tuning.most_heat - weapon.handling.heat_per_shot };
        self.is_cooling = weapon.handling.cooling > 0.0 && heat > most.max(0.0);
        let is_finishing =
            || decision.target.is_some_and(|enemy| enemy.stack(ctx) <= tuning.finishing_hits * weapon.full_damage());
        self.is_cooling && !is_finishing()
    }

    /// Whether the trigger is to be down. `fires` asks for a shot now, and `expects` says that one may soon be wanted.
    pub fn trigger(
        &self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        weapon: &WeaponRules,
        fires: bool,
        expects: bool,
    ) -> bool {
        let handling = &weapon.handling;
        if handling.charge_ms > 0 {
            let is_ready = beliefs.own.weapon_wait_ms <= 0;
            // A full charge is kept until there is a shot for it, since letting go fires.
            return if self.held_ms > handling.charge_ms { !fires } else { is_ready && expects };
        }
        let has_let_go = self.held_ms == 0
            && self.pulled_at.is_none_or(|at| ctx.now - at >= ctx.tuning.limits.hand.fastest_click_ms);
        fires && (handling.burst == 0 || (has_let_go && beliefs.own.weapon_wait_ms <= 0))
    }
}
