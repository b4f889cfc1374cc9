//! Commands

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::Command;

/// Fires, and asks to respawn when dead.
pub const RINGER_BUTTON_ATTACK: u32 = 1;
/// Uses the holdable item.
pub const RINGER_BUTTON_USE: u32 = 2;
/// Moves without footsteps.
pub const RINGER_BUTTON_WALK: u32 = 4;
/// Multiplies the top speed by the rules' `sprint_scale`. Bots press it only if that is above 1.
pub const RINGER_BUTTON_SPRINT: u32 = 8;
/// Climbs on to the ledge that the player faces. Bots press it only if the rules have a `mantle_height`.
pub const RINGER_BUTTON_MANTLE: u32 = 16;
/// Reloads the weapon in hand. Bots press it only for a weapon with a `magazine`.
pub const RINGER_BUTTON_RELOAD: u32 = 32;
/// Aims down the sights for as long as it is held. Bots press it only for a weapon with a `sights_spread` below 1.
pub const RINGER_BUTTON_SIGHTS: u32 = 64;
/// Strikes with the player's lowest-numbered weapon that is `offhand` and not `thrown`, and has ammunition.
pub const RINGER_BUTTON_MELEE: u32 = 128;
/// Throws the player's lowest-numbered weapon that is `offhand` and `thrown`, and has ammunition.
pub const RINGER_BUTTON_THROW: u32 = 256;

/// Names a bot in its session. Never 0.
pub type RingerBot = u64;

/// One player's input for one frame: Quake's usercmd.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerCommand {
    pub size: u32,
    /// The id of the player to run it on.
    pub player: u32,
    /// The bot that made it.
    pub bot: RingerBot,
    /// The view's pitch in degrees: absolute, not relative to any earlier view. Positive looks down.
    pub pitch: f32,
    /// The view's yaw in degrees, also absolute.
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
    /// Reserved for a later release.
    pub reserved: u32,
    /// For a game that moves its characters itself: `forward`, `right` and `yaw` as one horizontal direction. Its
    /// length, up to 1, is the fraction of top speed that is asked for. Output only: it is ignored in a command that
    /// you pass in.
    pub wish: RingerVec3,
    /// `pitch` and `yaw` as a unit vector, along which shots leave. Output only.
    pub view: RingerVec3,
}
growable!(RingerCommand);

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

    pub(crate) fn checked(&self, space: Space) -> CallResult<Command> {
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

/// Fills in a command that presses nothing, for moving a player that is not a bot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_command_init(command: *mut RingerCommand, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(command, size) }
}
