//! The last word on a command's buttons, which is the host's settings'.

use crate::brain::context::BotContext;
use crate::brain::goals::{Decision, Gait};
use crate::brain::memory::Beliefs;
use crate::frame::{Buttons, Command, FirePolicy};
use crate::rules::ItemEffect;

/// With no key pressed harder than this, Quake 3 lets a player walk.
const WALKING_PRESS: u8 = 64;

pub fn holds_fire(ctx: &BotContext, beliefs: &Beliefs, decision: &Decision) -> bool {
    match ctx.control.fire {
        FirePolicy::Hold => true,
        _ if ctx.control.is_manual => decision.target.is_none(),
        FirePolicy::Return => !beliefs.enemies(ctx.now).any(|enemy| enemy.is_fair_game(ctx)),
        FirePolicy::AtWill => false,
    }
}

pub fn restrain_buttons(ctx: &BotContext, beliefs: &Beliefs, (gait, holds_fire): (Gait, bool), command: &mut Command) {
    if holds_fire {
        command.buttons.remove(Buttons::ATTACK | Buttons::MELEE | Buttons::THROW);
        let held = beliefs.own.holdable.and_then(|kind| ctx.rules().item(kind));
        if held.is_some_and(|item| matches!(item.effect, ItemEffect::Bomb { .. })) {
            command.buttons.remove(Buttons::USE);
        }
    }
    let press = command.forward.unsigned_abs().max(command.right.unsigned_abs());
    let is_slow = gait == Gait::Walking || ctx.control.pace.min(ctx.control.fight_pace) < 1.0;
    if is_slow && (1..=WALKING_PRESS).contains(&press) {
        command.buttons.insert(Buttons::WALK);
    }
}
