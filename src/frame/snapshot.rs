use super::{Body, Event, Objective};
use crate::level::{MAX_SMOKE, ModelId, Smoke};
use crate::math::{Millis, Vec3};
use crate::rules::{ItemKind, MAX_WEAPONS, Powers, WeaponId};

/// The host's slot number for a player, below the session's player limit.
pub type PlayerId = u16;

/// The whole game at one moment. The order within each list means nothing.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Snapshot {
    pub time: Millis,
    pub players: Vec<Player>,
    pub missiles: Vec<Missile>,
    /// The items that can be picked up now.
    pub items: Vec<Item>,
    /// A mover of the level that is not listed is at rest.
    pub movers: Vec<MoverState>,
    pub events: Vec<Event>,
    pub objectives: Vec<Objective>,
    /// Red's and blue's.
    pub team_scores: [i32; 2],
    /// Smoke that comes and goes. The level has what stays.
    #[serde(default)]
    pub smoke: Vec<Smoke>,
}

impl Snapshot {
    /// `None` for an unknown or absent player. The players must be sorted by id, as they are in a session's copy.
    pub(crate) fn player_in_game(&self, id: PlayerId) -> Option<&Player> {
        let at = self.players.binary_search_by_key(&id, |player| player.id).ok()?;
        Some(&self.players[at]).filter(|player| player.life != Life::Absent)
    }

    /// The capacity reserved for objectives, besides one for each player.
    pub const USUAL_OBJECTIVES: usize = 128;

    /// The capacity to reserve for each of missiles, items and events.
    pub fn plenty_for(players: usize) -> usize {
        512 + 8 * players
    }

    /// An empty snapshot whose capacity a busy game of this many players will not outgrow.
    pub fn with_room_for(players: usize) -> Self {
        let plenty = Self::plenty_for(players);
        Self {
            time: 0,
            players: Vec::with_capacity(players),
            missiles: Vec::with_capacity(plenty),
            items: Vec::with_capacity(plenty),
            movers: Vec::with_capacity(256),
            events: Vec::with_capacity(plenty),
            objectives: Vec::with_capacity(Self::USUAL_OBJECTIVES + players),
            team_scores: [0; 2],
            smoke: Vec::with_capacity(MAX_SMOKE),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Life {
    #[default]
    Alive,
    Dead,
    /// Spectating, or waiting between matches.
    Absent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Player {
    pub id: PlayerId,
    /// 0 for none, 1 red, 2 blue, and so on below [`MAX_TEAMS`](crate::rules::MAX_TEAMS). Higher ones share the last team's radio.
    pub team: u32,
    /// 0 for the usual, or one of the rules' classes.
    pub class: u8,
    pub life: Life,
    pub body: Body,
    /// The time of the command that last moved the body. People's commands arrive between frames.
    pub moved_at: Millis,
    /// Changes whenever the body is put somewhere else: by a teleporter, or by respawning.
    pub teleports: u32,
    pub health: i32,
    pub armor: i32,
    pub score: i32,
    /// The weapon in hand.
    pub weapon: WeaponId,
    /// The time until the weapon can fire.
    pub weapon_wait_ms: i32,
    /// A bit for each weapon owned.
    pub weapons: u32,
    /// By weapon; negative for endless.
    pub ammo: [i32; MAX_WEAPONS],
    pub powers: Powers,
    pub holdable: Option<ItemKind>,
    /// By weapon, for those that have a magazine: the ammunition in it. `ammo` is what is left besides.
    #[serde(default)]
    pub magazines: [u16; MAX_WEAPONS],
    /// Of the weapon in hand. `weapon_wait_ms` is the time that is left.
    #[serde(default)]
    pub is_reloading: bool,
    /// Of the weapon in hand, from 0 to 1.
    #[serde(default)]
    pub heat: f32,
    #[serde(default)]
    pub shield: i32,
}

impl Player {
    pub fn owns(&self, weapon: WeaponId) -> bool {
        self.weapons >> weapon & 1 != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Missile {
    /// The same for as long as it flies.
    pub id: u32,
    pub owner: Option<PlayerId>,
    pub weapon: WeaponId,
    pub position: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Item {
    pub id: u32,
    pub kind: ItemKind,
    pub position: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MoverState {
    pub model: ModelId,
    /// Where the model's own origin lies.
    pub origin: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub angles: Vec3,
    pub velocity: Vec3,
}
