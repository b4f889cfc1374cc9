//! Melee blows and throws.

use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, shots_left, shots_ready};
use crate::frame::{Buttons, Command};
use crate::math::{Angles, Millis};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Offhand {
    strikes_after: Option<Millis>,
}

impl Offhand {
    /// It strikes an enemy in reach if that is likely to kill, or if its gun cannot fire.
    pub fn strikes(&mut self, ctx: &BotContext, beliefs: &Beliefs, decision: &Decision, view: Angles) -> bool {
        let own = &beliefs.own;
        let target = decision.target.filter(|it| it.is_noticed(ctx.now) && Some(ctx.now) >= self.strikes_after);
        let blade = || {
            ctx.rules().all_weapons().find(|(id, weapon)| {
                weapon.handling.offhand
                    && !weapon.handling.thrown
                    && own.owns(*id)
                    && shots_left(own, *id, weapon) > 0.0
            })
        };
        let Some((target, (_, blade))) = target.and_then(|target| Some((target, blade()?))) else { return false };
        let offset = target.position - own.body.origin;
        let has_gun = !own.is_reloading
            && ctx.rules().weapon(own.weapon).is_some_and(|gun| shots_ready(own, own.weapon, gun) > 0.0);
        let strikes = offset.length() < blade.range + 0.5 * ctx.width()
            && view.turn_to(Angles::along(offset)).x.abs() < ctx.tuning.gunplay.melee_tolerance
            && (!has_gun || blade.damage >= target.stack(ctx));
        if strikes {
            self.strikes_after = Some(ctx.now + blade.refire_ms);
        }
        strikes
    }
}

/// The button for a throw that has been decided on, once the bot is lined up for it.
pub fn throw_button(ctx: &BotContext, beliefs: &Beliefs, decision: &Decision, command: &Command) -> Buttons {
    let own = &beliefs.own;
    let is_still = own.body.velocity.length() < ctx.tuning.gunplay.throw_speed * ctx.movement().run_speed;
    let lined_up = decision.tactic.throw.filter(|(_, view)| {
        is_still && !own.body.crouched() && command.view.turn_to(*view).length() < ctx.tuning.gunplay.throw_tolerance
    });
    match lined_up.and_then(|(id, _)| Some((id, ctx.rules().weapon(id)?))) {
        Some((_, weapon)) if weapon.handling.offhand => Buttons::THROW,
        Some((id, _)) if id == own.weapon && own.weapon_wait_ms <= 0 => Buttons::ATTACK,
        _ => Buttons::empty(),
    }
}
