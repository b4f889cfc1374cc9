//! Players

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Body, Life, Player};
use crate::math::Millis;

/// In a field that names a player, an item or a model: there is none.
pub const RINGER_NONE: u32 = 0xFFFF_FFFF;

/// On no team.
pub const RINGER_TEAM_FREE: u32 = 0;
/// On the red team.
pub const RINGER_TEAM_RED: u32 = 1;
/// On the blue team.
pub const RINGER_TEAM_BLUE: u32 = 2;
/// Wherever a team is asked for, any number below this will do.
pub const RINGER_MAX_TEAMS: u32 = 256;
const _: () = assert!(RINGER_MAX_TEAMS == crate::rules::MAX_TEAMS);

/// Playing.
pub const RINGER_LIFE_ALIVE: u32 = 0;
/// Waiting to respawn.
pub const RINGER_LIFE_DEAD: u32 = 1;
/// Spectating, or waiting between matches. An absent bot presses nothing.
pub const RINGER_LIFE_ABSENT: u32 = 2;

/// Standing on something.
pub const RINGER_BODY_GROUNDED: u32 = 1;
/// Using the crouched box.
pub const RINGER_BODY_CROUCHED: u32 = 2;
/// Jump must be let go before it works again.
pub const RINGER_BODY_JUMP_HELD: u32 = 4;
/// Until `timer_ms` runs out: it has just landed.
pub const RINGER_BODY_LANDED: u32 = 8;
/// Until `timer_ms` runs out: knocked back, so without friction or a grip on the ground.
pub const RINGER_BODY_KNOCKED: u32 = 16;
/// Until `timer_ms` runs out: being thrown out of water.
pub const RINGER_BODY_WATER_JUMP: u32 = 32;
/// It has just spawned, and cannot jump until the buttons are let go.
pub const RINGER_BODY_JUST_SPAWNED: u32 = 64;
/// It moves freely through the air.
pub const RINGER_BODY_FLYING: u32 = 128;
/// It runs faster, by the rules' `haste_scale`.
pub const RINGER_BODY_HASTED: u32 = 256;
/// The level's bot-only clipping blocks it.
pub const RINGER_BODY_BOT: u32 = 512;
/// It has used its second jump since it was last on the ground.
pub const RINGER_BODY_AIR_JUMPED: u32 = 1024;
/// Until `timer_ms` runs out, at the latest: climbing on to a ledge.
pub const RINGER_BODY_MANTLING: u32 = 2048;

/// A player, human or bot. Give its true state: the library filters it, so each bot learns only what it could see and
/// hear. The least that a bot needs to move is `id`, `origin`, `velocity`, its view and `RINGER_BODY_GROUNDED`; to
/// fight, `life`, `health`, `weapon`, `weapons` and `ammo` too.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerPlayer {
    pub size: u32,
    /// Your slot number for it, below the session's `max_players`.
    pub id: u32,
    /// One of `RINGER_TEAM_*`, or a further team.
    pub team: u32,
    /// One of `RINGER_LIFE_*`. Default: alive.
    pub life: u32,
    /// The point that the rules' hull is relative to. In the presets that is 24 Quake units above the feet.
    pub origin: RingerVec3,
    /// Units a second.
    pub velocity: RingerVec3,
    /// The view's pitch; positive looks down.
    pub pitch: f32,
    /// The view's yaw.
    pub yaw: f32,
    /// Any of `RINGER_BODY_*`.
    pub flags: u32,
    /// How long the timed flags still hold.
    pub timer_ms: i32,
    /// Change it whenever the player is put somewhere else: by a teleporter, or by respawning.
    pub teleports: u32,
    /// Within a million of 0. Default: 100.
    pub health: i32,
    /// Within a million of 0.
    pub armor: i32,
    /// As on the scoreboard.
    pub score: i32,
    /// The number of the weapon in hand.
    pub weapon: u32,
    /// The time until that weapon can fire; 0 if it can now.
    pub weapon_wait_ms: i32,
    /// Bit `n` is set if it owns weapon `n`.
    pub weapons: u32,
    /// Ammunition, indexed by weapon number; negative for unlimited.
    pub ammo: [i32; 16],
    /// Any of `RINGER_POWER_*`.
    pub powers: u32,
    /// The kind of the item that it carries for later. Default: `RINGER_NONE`.
    pub holdable: u32,
    /// 0, or one of the classes that `ringer_rules_set_class` has made.
    pub class_number: u32,
    /// How old this state is at the snapshot's time. Leave it 0, unless human players' commands move them between your
    /// frames.
    pub lag_ms: i32,
    /// Indexed by weapon number, for those with a `magazine`: the ammunition in it, 0 to 30,000. For those weapons
    /// `ammo` is what the player carries besides.
    pub magazines: [i32; 16],
    /// 1 while it reloads the weapon in hand, else 0. Give the time that is left as `weapon_wait_ms`.
    pub reloading: u32,
    /// The heat of the weapon in hand, 0 to 1. While it is overheated, give the time that is left as `weapon_wait_ms`.
    pub heat: f32,
    /// What is left of its shield, 0 to 30,000.
    pub shield: i32,
}
growable!(RingerPlayer);

impl Default for RingerPlayer {
    fn default() -> Self {
        Self { health: 100, holdable: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerPlayer {
    pub(crate) fn body(&self, space: Space) -> CallResult<Body> {
        Ok(Body {
            origin: space.vector("origin", self.origin)?,
            velocity: space.vector("velocity", self.velocity)?,
            view: space.view(self.pitch, self.yaw)?,
            flags: check::flags("flags", self.flags)?,
            timer_ms: self.timer_ms,
        })
    }

    pub(crate) fn class(&self) -> CallResult<u8> {
        Ok(check::within("class_number", self.class_number, 0..=crate::rules::MAX_CLASSES as u32 - 1)? as u8)
    }

    pub(crate) fn with_body(self, body: &Body, space: Space) -> Self {
        Self {
            origin: space.vector_out(body.origin),
            velocity: space.vector_out(body.velocity),
            pitch: body.view.pitch,
            yaw: space.yaw_out(body.view.yaw),
            flags: body.flags.bits(),
            timer_ms: body.timer_ms,
            ..self
        }
    }

    pub(crate) fn checked(&self, now: Millis, space: Space) -> CallResult<Player> {
        let life = match self.life {
            RINGER_LIFE_ALIVE => Life::Alive,
            RINGER_LIFE_DEAD => Life::Dead,
            RINGER_LIFE_ABSENT => Life::Absent,
            other => return Err(check::unknown("life", other, "RINGER_LIFE_*")),
        };
        if self.magazines != [0; 16] {
            self.magazines.iter().try_for_each(|loaded| check::amount("magazines", *loaded).map(drop))?;
        }
        Ok(Player {
            id: check::player("id", self.id)?,
            team: check::team(self.team)?,
            class: self.class()?,
            life,
            body: self.body(space)?,
            moved_at: now - Millis::from(self.lag_ms),
            teleports: self.teleports,
            health: self.health,
            armor: self.armor,
            score: self.score,
            weapon: check::weapon("weapon", self.weapon)?,
            weapon_wait_ms: self.weapon_wait_ms,
            weapons: self.weapons,
            ammo: self.ammo,
            powers: check::flags("powers", self.powers)?,
            holdable: check::optional("holdable", self.holdable, check::item)?,
            magazines: self.magazines.map(|loaded| loaded as u16),
            is_reloading: check::boolean("reloading", self.reloading)?,
            heat: check::within("heat", self.heat, 0.0..=1.0)?,
            shield: check::amount("shield", self.shield)?,
        })
    }
}

/// Fills in a living, unarmed player 0 at the level's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_player_init(player: *mut RingerPlayer, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(player, size) }
}
