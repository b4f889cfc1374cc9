//! The hand on the keys, which holds each press for a moment.

use crate::brain::context::BotContext;
use crate::brain::steering::MoveIntent;
use crate::frame::Command;
use crate::math::{Angles, Millis};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Keys {
    /// Forward and right, and since when they have been held.
    held: Option<([i8; 2], Millis)>,
}

impl Keys {
    /// The command for a move. With room to spare, the last keys stay down while they lead roughly the right way.
    pub fn press(&mut self, ctx: &BotContext, movement: &MoveIntent, view: Angles) -> Command {
        let tuning = &ctx.tuning.walking;
        let command = movement.command(ctx.tuning, view);
        let wanted = [command.forward, command.right];
        let with = |[forward, right]: [i8; 2]| Command { forward, right, ..command };
        let stays = |(keys, since): &([i8; 2], Millis)| {
            *keys == wanted
                || (movement.has_room
                    && ctx.now - since < tuning.key_hold_ms
                    && with(*keys).wish().normalize_or_zero().dot(movement.steering.wish) > tuning.key_tolerance)
        };
        with(self.held.insert(self.held.filter(stays).unwrap_or((wanted, ctx.now))).0)
    }
}
