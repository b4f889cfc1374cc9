//! Events as a replay holds them: one flat form for every kind, so that a reader passes on kinds that it does not know.

use std::borrow::Cow;

use super::delta::DeltaTable;
use super::event_fields::EventFields;
use super::quantize::{decode_id, dequantize, encode_id, quantize};
use super::varint::ByteReader;
use crate::frame::{self, Cause, EventKind, PlayerId};
use crate::math::{Millis, Vec3};

/// The kind of a recorded event. It is a number, not an enum, so that kinds from later releases can be held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct ReplayEventKind(pub u32);

macro_rules! kinds {
    ($($(#[$doc:meta])* $constant:ident = $number:literal $name:literal,)+) => {
        impl ReplayEventKind {
            $($(#[$doc])* pub const $constant: Self = Self($number);)+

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
    /// This and the next two are worked out for exports, mining and the viewer; no file holds them. The text names the
    /// flag, token or point.
    TAKE = 70 "take",
    DROP = 71 "drop",
    /// A flag went home without being scored. It has no player if the game put it back.
    RETURN = 72 "return",
}

/// One recorded event. Which fields are used depends on its kind.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ReplayEvent<'a> {
    /// The time of the frame that first showed it.
    pub time: Millis,
    pub kind: ReplayEventKind,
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

/// The names of the causes of death, indexed by a death's `amount`.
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

impl ReplayEvent<'_> {
    #[inline]
    pub fn of(&frame::Event { kind, player, position }: &frame::Event, time: Millis) -> Self {
        let (kind, other, (thing, amount)) = match kind {
            EventKind::Footstep => (ReplayEventKind::FOOTSTEP, None, (0, 0)),
            EventKind::Jump => (ReplayEventKind::JUMP, None, (0, 0)),
            EventKind::Land => (ReplayEventKind::LAND, None, (0, 0)),
            EventKind::Pad => (ReplayEventKind::PAD, None, (0, 0)),
            EventKind::Teleport => (ReplayEventKind::TELEPORT, None, (0, 0)),
            EventKind::Fire { weapon } => (ReplayEventKind::FIRE, None, (weapon.into(), 0)),
            EventKind::Explosion { weapon } => (ReplayEventKind::EXPLOSION, None, (weapon.into(), 0)),
            EventKind::Pickup { item } => (ReplayEventKind::PICKUP, None, (item, 0)),
            EventKind::ItemRespawn { item } => (ReplayEventKind::ITEM_RESPAWN, None, (item, 0)),
            EventKind::Pain { health } => (ReplayEventKind::PAIN, None, (0, health)),
            EventKind::Damage { attacker, amount } => (ReplayEventKind::DAMAGE, attacker, (0, amount)),
            EventKind::Death { killer, cause } => (ReplayEventKind::DEATH, killer, cause_numbers(cause)),
            EventKind::Score => (ReplayEventKind::SCORE, None, (0, 0)),
        };
        Self { time, kind, player, other, thing, amount, position, ..Self::default() }
    }

    pub fn into_owned(self) -> ReplayEvent<'static> {
        ReplayEvent { text: self.text.into_owned().into(), payload: self.payload.into_owned().into(), ..self }
    }

    /// Encodes the event. Its position is written as an offset from its player's, if that player is in `players`.
    pub(crate) fn write(&self, players: &DeltaTable, out: &mut Vec<u8>) {
        let place = quantize(self.position);
        let [pitch, yaw, roll] = quantize(self.rotation);
        let anchor = self.player.and_then(|id| players.get(id.into()));
        let [x, y, z] = std::array::from_fn(|axis| place[axis].wrapping_sub(anchor.map_or(0, |row| row.cells[axis])));
        let player = encode_id(self.player);
        let other = encode_id(self.other);
        let text = self.text.len() as i32;
        let payload = self.payload.len() as i32;
        let cells = [player, self.thing.into(), other, self.amount, x, y, z, text, payload, pitch, yaw, roll];
        EventFields { kind: self.kind.0, cells }.write([self.text.as_bytes(), &self.payload], out);
    }

    pub(crate) fn read(time: Millis, players: &DeltaTable, from: &mut ByteReader) -> Option<Self> {
        let (EventFields { kind, mut cells }, [text, payload]) = EventFields::read(from)?;
        let (text, payload) = (str::from_utf8(text).ok()?.to_owned().into(), payload.to_owned().into());
        let mut event = Self { time, kind: ReplayEventKind(kind), text, payload, ..Self::default() };
        event.player = decode_id(cells[0]);
        event.other = decode_id(cells[2]);
        event.thing = cells[1] as u16;
        event.amount = cells[3];
        if let Some(anchor) = event.player.and_then(|id| players.get(id.into())) {
            (0..3).for_each(|axis| cells[4 + axis] = cells[4 + axis].wrapping_add(anchor.cells[axis]));
            cells[9..11].copy_from_slice(&anchor.cells[3..5]);
        }
        event.position = dequantize(&cells[4..]);
        event.rotation = dequantize(&cells[9..]);
        Some(event)
    }
}
