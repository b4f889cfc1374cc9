//! Turns what goals and steering want into a command.

use super::aim::{Aim, AimIntent};
use super::gunplay::Gunplay;
use super::hand::{Gaze, Hand};
use super::holdable::uses_holdable;
use super::manner::Manner;
use super::offhand::{Offhand, throw_button};
use super::recoil::Recoil;
use super::reload::reloads;
use super::scan::Scan;
use super::trigger::{is_saving_ammo, pulls_trigger};
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Contact, Memory, Posture, ShotBand, shots_ready};
use crate::brain::skill::Skill;
use crate::brain::steering::MoveIntent;
use crate::frame::{Buttons, Command, Life};
use crate::math::{Millis, Rng, Vec3};
use crate::predict::ForecastCache;
use crate::rules::Powers;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Combat {
    pub manner: Manner,
    aim: Aim,
    scan: Scan,
    hand: Hand,
    gunplay: Gunplay,
    recoil: Recoil,
    offhand: Offhand,
    intent: AimIntent,
    aimed: Option<ShotBand>,
    /// While it is dead: how long it takes to press the button, once the game allows that.
    respawn_lag_ms: Option<Millis>,
}

impl Combat {
    pub fn new(manner: Manner) -> Self {
        Self { manner, ..Self::default() }
    }

    /// The kind of shot that was last lined up at a player.
    pub fn aimed(&self) -> Option<ShotBand> {
        self.aimed
    }

    /// Where a shot would be meant to end.
    pub fn aim_point(&self) -> Option<Vec3> {
        self.intent.shot.map(|(solution, _)| solution.point)
    }

    /// Runs in every frame. For a bot that is not alive it gives the command, which asks to respawn. `last` is the
    /// command that has just been run.
    pub fn observe(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        last: &Command,
        rng: &mut Rng,
    ) -> Option<Command> {
        if ctx.knowledge.has_handling {
            self.gunplay.observe(ctx, beliefs, last);
            self.recoil.feel(ctx, beliefs, skill, last.view, rng);
        }
        if beliefs.is_between_lives() {
            self.hand = Hand::default();
            self.scan = Scan::default();
        }
        self.respawn_lag_ms.take_if(|_| beliefs.is_alive());
        (!beliefs.is_alive()).then(|| {
            let own = &beliefs.own;
            let draw = || (skill.reaction_ms * rng.between(0.0, ctx.tuning.trigger.respawn_reactions)) as Millis;
            let wait_ms = ctx.rules().vitals.respawn_delay_ms + *self.respawn_lag_ms.get_or_insert_with(draw);
            let may_respawn = ctx.now - beliefs.life_changed_at >= wait_ms;
            let buttons = if own.life == Life::Dead && may_respawn { Buttons::ATTACK } else { Buttons::empty() };
            Command { view: own.body.view, weapon: own.weapon, buttons, ..Command::default() }
        })
    }

    /// Turns the view, and gives the command but for its buttons. The keys depend on the view.
    pub fn aim(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (decision, movement): (&Decision, &MoveIntent),
        rng: &mut Rng,
        forecasts: &mut ForecastCache,
    ) -> Command {
        let body = &beliefs.own.body;
        let tuning = &ctx.tuning.target;
        let is_pressing = |enemy: &Contact| {
            ctx.now - enemy.hurt_me_at < tuning.pressing_ms
                && enemy.position.distance(body.origin) < tuning.pressing_range
        };
        // An objective that is to be destroyed comes before an enemy who is doing no harm.
        let target = decision.target.filter(|enemy| decision.siege_point.is_none() || is_pressing(enemy));
        let posture = if ctx.knowledge.has_handling { self.gunplay.posture(ctx, beliefs) } else { Posture::default() };
        let wanted = (&Decision { target, ..*decision }, movement.look, posture);
        self.intent = self.aim.update(ctx, beliefs, skill, wanted, rng, forecasts).unwrap_or_else(|| AimIntent {
            gaze: self.scan.gaze(ctx, beliefs, self.manner, (decision, movement.look), rng),
            shot: None,
        });
        self.aimed = target
            .filter(|target| beliefs.has_in_view(ctx, target))
            .map(|target| ShotBand::of(ctx.tuning, target.position - body.origin));
        let mut view = body.view;
        if ctx.knowledge.has_handling {
            view = view.turned(self.recoil.pull);
            self.intent.gaze = Gaze { view: self.intent.gaze.view.turned(self.recoil.unnoticed), ..self.intent.gaze };
        }
        let view = self.hand.turn(ctx.tuning, view, &self.intent.gaze, (skill, self.manner), rng, ctx.frame_seconds());
        let to_throw = decision.tactic.throw.map(|(id, _)| id);
        let to_throw = to_throw.filter(|id| ctx.rules().weapon(*id).is_some_and(|weapon| !weapon.handling.offhand));
        Command {
            weapon: movement.weapon.or(to_throw).unwrap_or(decision.weapon),
            ..movement.command(ctx.tuning, view)
        }
    }

    pub fn buttons(
        &mut self,
        ctx: &BotContext,
        memory: &Memory,
        skill: &Skill,
        (decision, movement): (&Decision, &MoveIntent),
        command: &Command,
    ) -> Buttons {
        let beliefs = &memory.beliefs;
        let is_futile = decision.siege_point.is_none()
            && decision.target.is_some_and(|enemy| enemy.powers.contains(Powers::INVULNERABILITY));
        let fires = command.weapon == beliefs.own.weapon
            && !is_futile
            && !self.aimed.is_some_and(|band| is_saving_ammo(ctx, memory, band))
            && pulls_trigger(ctx, beliefs, &self.intent, command.view);
        let mut buttons = command.buttons;
        buttons.set(Buttons::ATTACK, fires);
        if ctx.knowledge.has_handling {
            buttons = self.handle_weapon(ctx, beliefs, skill, decision, Command { buttons, ..*command });
        }
        buttons.set(Buttons::ATTACK, buttons.contains(Buttons::ATTACK) || movement.steering.blast);
        buttons.set(Buttons::USE, uses_holdable(ctx, beliefs, decision));
        buttons
    }

    /// Turns the wish to fire, which is the command's attack button, into what the weapon needs pressed.
    fn handle_weapon(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        decision: &Decision,
        mut command: Command,
    ) -> Buttons {
        let own = &beliefs.own;
        let has_shot = command.buttons.contains(Buttons::ATTACK);
        command.buttons.remove(Buttons::ATTACK);
        command.buttons.set(Buttons::MELEE, self.offhand.strikes(ctx, beliefs, decision, command.view));
        command.buttons |= throw_button(ctx, beliefs, decision, &command);
        let held = ctx.rules().weapon(own.weapon).filter(|it| command.weapon == own.weapon && it.handling.is_main());
        let Some(weapon) = held else { return command.buttons };
        let shot_point = self.intent.shot.map(|(solution, _)| solution.point);
        let expected = shot_point.or(decision.target.map(|target| target.position)).or(decision.tactic.watched);
        let range = expected.filter(|_| decision.tactic.throw.is_none()).map(|point| point.distance(own.body.origin));
        if shot_point.is_none() || shots_ready(own, own.weapon, weapon) == 0.0 {
            command.buttons.set(Buttons::RELOAD, reloads(ctx, beliefs, weapon, decision));
        }
        // Sights slow a player down, so they go up only where it means to stand.
        let is_standing = decision.tactic.post.is_some_and(|post| post.distance(own.body.origin) < ctx.width());
        let is_engaged =
            !decision.tactic.is_hiding && (shot_point.is_some() || decision.target.is_some() || is_standing);
        let sights =
            range.is_some_and(|range| is_engaged && self.gunplay.wants_sights(ctx, beliefs, skill, weapon, range));
        command.buttons.set(Buttons::SIGHTS, sights);
        let pauses = range.is_some_and(|range| self.gunplay.pauses(ctx, beliefs, skill, (weapon, range), &command));
        let is_loaded = shots_ready(own, own.weapon, weapon) > 0.0 && !own.is_reloading;
        let fires = !self.gunplay.lets_it_cool(ctx, beliefs, weapon, decision) && has_shot && !pauses && is_loaded;
        if self.gunplay.trigger(ctx, beliefs, weapon, fires, range.is_some() && is_loaded) {
            command.buttons |= Buttons::ATTACK;
        }
        command.buttons
    }
}
