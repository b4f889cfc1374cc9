//! Commands

use crate::ffi::boundary::check;
use crate::ffi::boundary::records::{self, record};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{Outcome, RingerStatus};
use crate::frame::Command;

/// Fires, and asks to respawn when dead.
pub const RINGER_BUTTON_ATTACK: u32 = 1;
/// Uses the holdable item.
pub const RINGER_BUTTON_USE: u32 = 2;
/// Moves without footsteps.
pub const RINGER_BUTTON_WALK: u32 = 4;

/// Names a bot in its session. Never 0.
pub type RingerBot = u64;

/// What a player's hands do for one frame: Quake's usercmd.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerCommand {
    pub size: u32,
    /// The id of the player to run it on.
    pub player: u32,
    /// The bot that made it.
    pub bot: RingerBot,
    /// Where to look, in the level's terms and not relative to any earlier view; positive looks down.
    pub pitch: f32,
    /// Likewise.
    pub yaw: f32,
    /// From -127, fully backwards, to 127.
    pub forward: i32,
    /// From -127, fully left, to 127.
    pub right: i32,
    /// From -127, which crouches or dives, to 127, which jumps or swims up.
    pub up: i32,
    /// Any of `RINGER_BUTTON_*`.
    pub buttons: u32,
    /// The number of the weapon to hold.
    pub weapon: u32,
    /// For a later release.
    pub reserved: u32,
    /// For a game that moves its characters itself: `forward`, `right` and `yaw` as one level direction. Its length,
    /// up to 1, is the share of the top speed that is wished. It is ignored on the way in.
    pub wish: RingerVec3,
    /// `pitch` and `yaw` as a direction of length 1, along which shots leave. It is ignored on the way in.
    pub view: RingerVec3,
}
record!(RingerCommand);

impl RingerCommand {
    pub(crate) fn of(command: &Command, space: Space) -> Self {
        Self {
            pitch: command.view.pitch,
            yaw: space.yaw_out(command.view.yaw),
            forward: command.forward.into(),
            right: command.right.into(),
            up: command.up.into(),
            buttons: command.buttons.bits(),
            weapon: command.weapon.into(),
            wish: space.direction_out(command.wish().extend(0.0)),
            view: space.direction_out(command.view.forward()),
            ..Self::default()
        }
    }

    pub(crate) fn checked(&self, space: Space) -> Outcome<Command> {
        let axis = |name, value| check::within(name, value, -127..=127).map(|value| value as i8);
        Ok(Command {
            view: space.view(self.pitch, self.yaw)?,
            forward: axis("forward", self.forward)?,
            right: axis("right", self.right)?,
            up: axis("up", self.up)?,
            buttons: check::flags("buttons", self.buttons)?,
            weapon: check::weapon("weapon", self.weapon)?,
        })
    }
}

/// Fills in a command that presses nothing, for moving a player that is no bot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_command_init(command: *mut RingerCommand, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { records::init(command, size) }
}
