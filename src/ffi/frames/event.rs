//! Events
//!
//! What happened since the last snapshot, each reported once. Bots hear these, within earshot.

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Cause, Event, EventKind};

/// `player` took a step that can be heard.
pub const RINGER_EVENT_FOOTSTEP: u32 = 0;
/// `player` jumped.
pub const RINGER_EVENT_JUMP: u32 = 1;
/// `player` landed.
pub const RINGER_EVENT_LAND: u32 = 2;
/// A pad launched `player`.
pub const RINGER_EVENT_PAD: u32 = 3;
/// `player` arrived here, by teleporter or by spawning.
pub const RINGER_EVENT_TELEPORT: u32 = 4;
/// `player` fired `weapon`.
pub const RINGER_EVENT_FIRE: u32 = 5;
/// A missile of `weapon`, which `player` had fired, exploded here.
pub const RINGER_EVENT_EXPLOSION: u32 = 6;
/// `player` took an `item`.
pub const RINGER_EVENT_PICKUP: u32 = 7;
/// An `item` came back here.
pub const RINGER_EVENT_ITEM_RESPAWN: u32 = 8;
/// `player` cried out, with `amount` of health left.
pub const RINGER_EVENT_PAIN: u32 = 9;
/// `player`, who is here, lost `amount` of health and armour together to `other`.
pub const RINGER_EVENT_DAMAGE: u32 = 10;
/// `player` was killed here by `other`, through `cause`.
pub const RINGER_EVENT_DEATH: u32 = 11;
/// `player` achieved an objective here, such as a capture.
pub const RINGER_EVENT_SCORE: u32 = 12;

/// The game does not say. Replay analysis then infers it from what the killer fired.
pub const RINGER_CAUSE_UNKNOWN: u32 = 0;
/// The event's `weapon`.
pub const RINGER_CAUSE_WEAPON: u32 = 1;
/// A hard landing.
pub const RINGER_CAUSE_FALL: u32 = 2;
/// Lava.
pub const RINGER_CAUSE_LAVA: u32 = 3;
/// Slime.
pub const RINGER_CAUSE_SLIME: u32 = 4;
/// Too long under water.
pub const RINGER_CAUSE_DROWNING: u32 = 5;
/// Crushed by a door, lift or other mover.
pub const RINGER_CAUSE_CRUSHING: u32 = 6;
/// Another player teleported or spawned into the same place.
pub const RINGER_CAUSE_TELEFRAG: u32 = 7;
/// A void, a laser or a trap.
pub const RINGER_CAUSE_HAZARD: u32 = 8;
/// The player asked to, or changed teams.
pub const RINGER_CAUSE_SUICIDE: u32 = 9;

/// Something that happened. Fields that its kind does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerEvent {
    pub size: u32,
    /// One of `RINGER_EVENT_*`.
    pub kind: u32,
    /// Who did it, or to whom it happened. Default: `RINGER_NONE`.
    pub player: u32,
    /// The attacker or killer. Default: `RINGER_NONE`, which stands for the level itself.
    pub other: u32,
    /// Where it happened.
    pub position: RingerVec3,
    /// A weapon's number.
    pub weapon: u32,
    /// An item's kind.
    pub item: u32,
    /// In points of health.
    pub amount: i32,
    /// One of `RINGER_CAUSE_*`. Only replays use it. Default: unknown.
    pub cause: u32,
}
growable!(RingerEvent);

impl Default for RingerEvent {
    fn default() -> Self {
        Self { player: RINGER_NONE, other: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerEvent {
    fn cause(&self) -> CallResult<Cause> {
        Ok(match self.cause {
            RINGER_CAUSE_UNKNOWN => Cause::Unknown,
            RINGER_CAUSE_WEAPON => Cause::Weapon(check::weapon("weapon", self.weapon)?),
            RINGER_CAUSE_FALL => Cause::Fall,
            RINGER_CAUSE_LAVA => Cause::Lava,
            RINGER_CAUSE_SLIME => Cause::Slime,
            RINGER_CAUSE_DROWNING => Cause::Drowning,
            RINGER_CAUSE_CRUSHING => Cause::Crushing,
            RINGER_CAUSE_TELEFRAG => Cause::Telefrag,
            RINGER_CAUSE_HAZARD => Cause::Hazard,
            RINGER_CAUSE_SUICIDE => Cause::Suicide,
            unknown => return Err(check::unknown("cause", unknown, "RINGER_CAUSE_*")),
        })
    }

    pub(crate) fn checked(&self, space: Space) -> CallResult<Event> {
        let weapon = || check::weapon("weapon", self.weapon);
        let item = || check::item("item", self.item);
        let other = || check::optional("other", self.other, check::player);
        let kind = match self.kind {
            RINGER_EVENT_FOOTSTEP => EventKind::Footstep,
            RINGER_EVENT_JUMP => EventKind::Jump,
            RINGER_EVENT_LAND => EventKind::Land,
            RINGER_EVENT_PAD => EventKind::Pad,
            RINGER_EVENT_TELEPORT => EventKind::Teleport,
            RINGER_EVENT_FIRE => EventKind::Fire { weapon: weapon()? },
            RINGER_EVENT_EXPLOSION => EventKind::Explosion { weapon: weapon()? },
            RINGER_EVENT_PICKUP => EventKind::Pickup { item: item()? },
            RINGER_EVENT_ITEM_RESPAWN => EventKind::ItemRespawn { item: item()? },
            RINGER_EVENT_PAIN => EventKind::Pain { health: self.amount },
            RINGER_EVENT_DAMAGE => EventKind::Damage { attacker: other()?, amount: self.amount },
            RINGER_EVENT_DEATH => EventKind::Death { killer: other()?, cause: self.cause()? },
            RINGER_EVENT_SCORE => EventKind::Score,
            unknown => return Err(check::unknown("kind", unknown, "RINGER_EVENT_*")),
        };
        let player = check::optional("player", self.player, check::player)?;
        Ok(Event { kind, player, position: space.vector("position", self.position)? })
    }
}

/// Fills in an event that names nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_event_init(event: *mut RingerEvent, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(event, size) }
}
