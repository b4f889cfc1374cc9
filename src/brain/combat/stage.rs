//! Turns what goals and steering want into a command.

use super::aim::{Aim, AimIntent};
use super::hand::Hand;
use super::holdable::uses_holdable;
use super::trigger::{is_saving_ammo, pulls_trigger};
use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Contact, Memory, ShotBand};
use crate::brain::skill::Skill;
use crate::brain::steering::MoveIntent;
use crate::frame::{Buttons, Command, Life};
use crate::math::{Rng, Vec3};
use crate::predict::ForecastCache;
use crate::rules::Powers;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Combat {
    aim: Aim,
    hand: Hand,
    intent: AimIntent,
    aimed: Option<ShotBand>,
}

impl Combat {
    /// The kind of shot that was last lined up at a player.
    pub fn aimed(&self) -> Option<ShotBand> {
        self.aimed
    }

    /// Where a shot would be meant to end.
    pub fn aim_point(&self) -> Option<Vec3> {
        self.intent.shot.map(|(solution, _)| solution.point)
    }

    /// Runs in every frame. For a bot that is not alive it gives the command, which asks to respawn.
    pub fn observe(&mut self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Command> {
        if beliefs.is_between_lives() {
            self.hand = Hand::default();
        }
        (!beliefs.is_alive()).then(|| {
            let own = &beliefs.own;
            let may_respawn = ctx.now - beliefs.life_changed_at >= ctx.rules().vitals.respawn_delay_ms;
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
        self.intent =
            self.aim.update(ctx, beliefs, skill, (&Decision { target, ..*decision }, movement.look), rng, forecasts);
        self.aimed = target.map(|target| ShotBand::of(ctx.tuning, target.position - body.origin));
        let view = self.hand.turn(ctx.tuning, body.view, &self.intent.gaze, skill, rng, ctx.frame_seconds());
        Command { weapon: movement.weapon.unwrap_or(decision.weapon), ..movement.command(ctx.tuning, view) }
    }

    pub fn buttons(
        &self,
        ctx: &BotContext,
        memory: &Memory,
        decision: &Decision,
        movement: &MoveIntent,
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
        buttons.set(Buttons::ATTACK, fires || movement.steering.blast);
        buttons.set(Buttons::USE, uses_holdable(ctx, beliefs, decision));
        buttons
    }
}
