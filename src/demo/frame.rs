//! One frame of a server's game, with all that any client could be sent of it.

use std::cmp::Ordering;

use crate::math::Vec3;

pub(crate) const MAX_CLIENTS: usize = 64;
/// The number after the last means "none".
pub(crate) const MAX_ENTITIES: usize = 1023;
pub(crate) const CONFIGSTRINGS: usize = 1024;

pub(super) const PLAYER_WORDS: usize = 113;
pub(crate) const PLAYER_BYTES: usize = 4 * PLAYER_WORDS;
const PLAYER_ORIGIN: usize = 5;
const PLAYER_CLIENT_NUM: usize = 35;

/// Words of a `sharedEntity_t`, which starts with an `entityState_t`.
const STATE_WORDS: usize = 52;
const SHARED_LINKED: usize = 104;
const SHARED_SV_FLAGS: usize = 106;
const SHARED_SINGLE_CLIENT: usize = 107;
pub(crate) const ENTITY_BYTES: usize = 4 * (SHARED_SINGLE_CLIENT + 1);

/// Words of an [`EntityWords`].
const E_TYPE: usize = 1;
const TR_BASE: usize = 6;
const SV_FLAGS: usize = STATE_WORDS;
const SINGLE_CLIENT: usize = STATE_WORDS + 1;

const ET_PLAYER: u32 = 1;
const ET_MOVER: u32 = 4;
const SVF_NOCLIENT: u32 = 0x1;
const SVF_CLIENTMASK: u32 = 0x2;
const SVF_BROADCAST: u32 = 0x20;
const SVF_SINGLECLIENT: u32 = 0x100;
const SVF_NOTSINGLECLIENT: u32 = 0x800;

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_ne_bytes(bytes.as_chunks().0[index])
}

fn point(words: &[u32], first: usize) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| f32::from_bits(words[first + axis])))
}

/// The part of a `playerState_t` that clients are sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlayerWords(pub [u32; PLAYER_WORDS]);

impl PlayerWords {
    pub const ZERO: Self = Self([0; _]);

    pub fn read(bytes: &[u8; PLAYER_BYTES]) -> Self {
        Self(std::array::from_fn(|index| word(bytes, index)))
    }

    /// Whose eyes these are. A spectator who follows a player holds that player's state.
    pub fn client_num(&self) -> u32 {
        self.0[PLAYER_CLIENT_NUM]
    }

    pub fn origin(&self) -> Vec3 {
        point(&self.0, PLAYER_ORIGIN)
    }
}

/// An `entityState_t`, and the two words that say who is sent it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct EntityWords(pub [u32; STATE_WORDS + 2]);

impl EntityWords {
    pub fn blank(number: u32) -> Self {
        let mut words = [0; _];
        words[0] = number;
        Self(words)
    }

    /// `None` if no client is sent it.
    pub fn read(number: u32, bytes: &[u8; ENTITY_BYTES]) -> Option<Self> {
        if word(bytes, SHARED_LINKED) == 0 || word(bytes, SHARED_SV_FLAGS) & SVF_NOCLIENT != 0 {
            return None;
        }
        let mut words = std::array::from_fn(|index| word(bytes, index));
        words[0] = number;
        words[SV_FLAGS] = word(bytes, SHARED_SV_FLAGS);
        words[SINGLE_CLIENT] = word(bytes, SHARED_SINGLE_CLIENT);
        Some(Self(words))
    }

    pub fn number(&self) -> u32 {
        self.0[0]
    }

    pub fn is_sent_to(&self, viewer: &PlayerWords) -> bool {
        let client = viewer.client_num();
        let named = self.0[SINGLE_CLIENT];
        let has = |flag| self.0[SV_FLAGS] & flag != 0;
        let is_withheld = self.number() == client
            || has(SVF_SINGLECLIENT) && named != client
            || has(SVF_NOTSINGLECLIENT) && named == client
            || has(SVF_CLIENTMASK) && named.unbounded_shr(client) & 1 == 0;
        !is_withheld
    }

    /// Where not all fit in a snapshot, the lowest are kept.
    pub fn rank(&self, viewer: &PlayerWords) -> u32 {
        // A mover's position is relative to where the map has it, so its distance says nothing.
        if matches!(self.0[E_TYPE], ET_PLAYER | ET_MOVER) || self.0[SV_FLAGS] & SVF_BROADCAST != 0 {
            return 0;
        }
        point(&self.0, TR_BASE).distance(viewer.origin()) as u32
    }
}

/// What has become of an entity from one frame to the next.
pub(super) enum EntityChange<'a> {
    Added(&'a EntityWords),
    Changed { old: &'a EntityWords, new: &'a EntityWords },
    Removed(u32),
}

/// Merges two lists that are in order of number, and leaves out the entities that are as they were.
pub(super) fn entity_changes<'a>(
    mut old: &'a [EntityWords],
    mut new: &'a [EntityWords],
) -> impl Iterator<Item = EntityChange<'a>> {
    std::iter::from_fn(move || {
        loop {
            let next = |list: &[EntityWords]| list.first().map_or(u32::MAX, EntityWords::number);
            match next(old).cmp(&next(new)) {
                Ordering::Less => return Some(EntityChange::Removed(old.split_off_first()?.number())),
                Ordering::Greater => return Some(EntityChange::Added(new.split_off_first()?)),
                Ordering::Equal => match (old.split_off_first()?, new.split_off_first()?) {
                    (old, new) if old != new => return Some(EntityChange::Changed { old, new }),
                    _ => {}
                },
            }
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MessageTarget {
    Configstring(usize),
    Everyone,
    Client(usize),
}

/// A server command, or a configstring's new value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ServerMessage {
    pub target: MessageTarget,
    pub text: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ServerFrame {
    pub time: i32,
    /// Since the frame before, in order.
    pub messages: Vec<ServerMessage>,
    /// As the messages leave them.
    pub configstrings: Vec<Vec<u8>>,
    /// A bit for each slot that is in the game.
    pub clients: u64,
    /// By slot. An empty slot keeps its last state.
    pub players: Vec<PlayerWords>,
    /// In order of number.
    pub entities: Vec<EntityWords>,
}

impl Default for ServerFrame {
    fn default() -> Self {
        Self {
            time: 0,
            messages: Vec::new(),
            configstrings: vec![Vec::new(); CONFIGSTRINGS],
            clients: 0,
            players: vec![PlayerWords::ZERO; MAX_CLIENTS],
            entities: Vec::new(),
        }
    }
}

impl ServerFrame {
    pub fn add_message(&mut self, target: MessageTarget, text: &[u8]) {
        if let MessageTarget::Configstring(index) = target {
            if self.configstrings[index] == text {
                return;
            }
            self.configstrings[index] = text.into();
        }
        self.messages.push(ServerMessage { target, text: text.into() });
    }

    pub fn has_client(&self, slot: usize) -> bool {
        slot < MAX_CLIENTS && self.clients >> slot & 1 != 0
    }
}

/// The places of a mask's set bits, the lowest first.
pub(super) fn set_bits(mask: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(place as usize)
    })
}

/// A bit for each word that differs.
pub(super) fn changed_words(old: &[u32], new: &[u32]) -> u128 {
    // In pieces whose masks fit a word, which the compiler can vectorise.
    let piece = |(old, new): (&[u32], &[u32])| {
        old.iter().zip(new).enumerate().fold(0, |mask, (place, (old, new))| mask | u32::from(old != new) << place)
    };
    old.chunks(32).zip(new.chunks(32)).map(piece).rev().fold(0, |mask, piece| mask << 32 | u128::from(piece))
}
