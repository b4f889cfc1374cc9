//! Events as a replay holds them: one flat form for every kind, so that a reader passes on kinds that it does not know.

use std::borrow::Cow;

use super::bytes::{Put, Take, set_bits};
use super::schema::{fine, from_fine, from_optional, optional};
use super::table::Table;
use crate::frame::{self, Cause, EventKind, PlayerId};
use crate::math::{Millis, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Kind(pub u32);

macro_rules! kinds {
    ($($(#[$note:meta])* $constant:ident = $number:literal $name:literal,)+) => {
        impl Kind {
            $($(#[$note])* pub const $constant: Self = Self($number);)+

            pub fn name(self) -> &'static str {
                match self.0 {
                    $($number => $name,)+
                    _ => "unknown",
                }
            }
        }
    };
}

kinds! {
    FOOTSTEP = 0 "footstep",
    JUMP = 1 "jump",
    LAND = 2 "land",
    PAD = 3 "pad",
    TELEPORT = 4 "teleport",
    FIRE = 5 "fire",
    EXPLOSION = 6 "explosion",
    PICKUP = 7 "pickup",
    ITEM_RESPAWN = 8 "item_respawn",
    PAIN = 9 "pain",
    DAMAGE = 10 "damage",
    DEATH = 11 "death",
    /// A capture, or another objective.
    SCORE = 12 "score",
    JOIN = 64 "join",
    LEAVE = 65 "leave",
    CHAT = 66 "chat",
    TEAM_CHAT = 67 "team_chat",
    /// The amount is the new phase's number.
    PHASE = 68 "phase",
    /// The text is the host's name for it.
    HOST = 69 "host",
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Event<'a> {
    /// Of the frame that first showed it.
    pub time: Millis,
    pub kind: Kind,
    pub player: Option<PlayerId>,
    /// The attacker or killer.
    pub other: Option<PlayerId>,
    /// The number of the weapon or the item.
    pub thing: u16,
    /// Points of health; for a death, the number of its cause.
    pub amount: i32,
    pub position: Vec3,
    /// Pitch, yaw and roll, in degrees. For the game's events, the player's view.
    pub rotation: Vec3,
    pub text: Cow<'a, str>,
    pub payload: Cow<'a, [u8]>,
}

/// The mask's bits that stand for strings. All others stand for numbers.
const TEXT: usize = 7;
const PAYLOAD: usize = 8;

/// By the number that a death's `amount` holds.
pub const CAUSES: [&str; 10] =
    ["unknown", "weapon", "fall", "lava", "slime", "drowning", "crushing", "telefrag", "hazard", "suicide"];
pub const BY_WEAPON: i32 = 1;

fn cause_numbers(cause: Cause) -> (u16, i32) {
    match cause {
        Cause::Unknown => (0, 0),
        Cause::Weapon(weapon) => (weapon.into(), BY_WEAPON),
        Cause::Fall => (0, 2),
        Cause::Lava => (0, 3),
        Cause::Slime => (0, 4),
        Cause::Drowning => (0, 5),
        Cause::Crushing => (0, 6),
        Cause::Telefrag => (0, 7),
        Cause::Hazard => (0, 8),
        Cause::Suicide => (0, 9),
    }
}

impl Event<'_> {
    #[inline]
    pub fn of(&frame::Event { kind, player, position }: &frame::Event, time: Millis) -> Self {
        let (kind, other, (thing, amount)) = match kind {
            EventKind::Footstep => (Kind::FOOTSTEP, None, (0, 0)),
            EventKind::Jump => (Kind::JUMP, None, (0, 0)),
            EventKind::Land => (Kind::LAND, None, (0, 0)),
            EventKind::Pad => (Kind::PAD, None, (0, 0)),
            EventKind::Teleport => (Kind::TELEPORT, None, (0, 0)),
            EventKind::Fire { weapon } => (Kind::FIRE, None, (weapon.into(), 0)),
            EventKind::Explosion { weapon } => (Kind::EXPLOSION, None, (weapon.into(), 0)),
            EventKind::Pickup { item } => (Kind::PICKUP, None, (item, 0)),
            EventKind::ItemRespawn { item } => (Kind::ITEM_RESPAWN, None, (item, 0)),
            EventKind::Pain { health } => (Kind::PAIN, None, (0, health)),
            EventKind::Damage { attacker, amount } => (Kind::DAMAGE, attacker, (0, amount)),
            EventKind::Death { killer, cause } => (Kind::DEATH, killer, cause_numbers(cause)),
            EventKind::Score => (Kind::SCORE, None, (0, 0)),
        };
        Self { time, kind, player, other, thing, amount, position, ..Self::default() }
    }

    pub fn into_owned(self) -> Event<'static> {
        Event { text: self.text.into_owned().into(), payload: self.payload.into_owned().into(), ..self }
    }

    /// Its position is written as an offset from its player's, if `players` has that one.
    pub(super) fn write(&self, players: &Table, out: &mut Vec<u8>) {
        let (place, [pitch, yaw, roll]) = (fine(self.position), fine(self.rotation));
        let anchor = self.player.and_then(|id| players.get(id.into()));
        let [x, y, z] = std::array::from_fn(|axis| place[axis].wrapping_sub(anchor.map_or(0, |row| row.cells[axis])));
        let (player, other) = (optional(self.player), optional(self.other));
        let (text, payload) = (self.text.len() as i32, self.payload.len() as i32);
        let cells = [player, self.thing.into(), other, self.amount, x, y, z, text, payload, pitch, yaw, roll];
        let mask = (0..).zip(cells).map(|(bit, cell)| u64::from(cell != 0) << bit).sum();
        out.whole(self.kind.0.into());
        out.whole(mask);
        set_bits(mask).for_each(|bit| match bit {
            TEXT => out.bytes(self.text.as_bytes()),
            PAYLOAD => out.bytes(&self.payload),
            _ => out.signed(cells[bit].into()),
        });
    }

    pub(super) fn read(time: Millis, players: &Table, from: &mut Take) -> Option<Self> {
        let (mut event, mut cells) = (Self { time, kind: Kind(from.small()?), ..Self::default() }, [0i32; 12]);
        for bit in set_bits(from.whole()?) {
            match bit {
                TEXT => event.text = from.text()?.to_owned().into(),
                PAYLOAD => event.payload = from.bytes()?.to_owned().into(),
                0..12 => cells[bit] = from.signed()? as i32,
                _ => drop(from.whole()?),
            }
        }
        (event.player, event.other) = (from_optional(cells[0]), from_optional(cells[2]));
        (event.thing, event.amount) = (cells[1] as u16, cells[3]);
        if let Some(anchor) = event.player.and_then(|id| players.get(id.into())) {
            (0..3).for_each(|axis| cells[4 + axis] = cells[4 + axis].wrapping_add(anchor.cells[axis]));
            cells[9..11].copy_from_slice(&anchor.cells[3..5]);
        }
        (event.position, event.rotation) = (from_fine(&cells[4..]), from_fine(&cells[9..]));
        Some(event)
    }
}
