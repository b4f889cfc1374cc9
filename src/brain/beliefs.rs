//! What one bot knows, or thinks it knows. The senses write it; the rest of the brain reads nothing else.

use arrayvec::ArrayVec;

use super::atlas::{Atlas, Knowledge};
use crate::collision::{MoverPose, Scene};
use crate::frame::{Item, Life, Missile, Player, PlayerId};
use crate::level::ModelId;
use crate::math::{Millis, Vec3};
use crate::predict::History;
use crate::rules::{Powers, WeaponId};

/// Long before any game's start, yet safe to subtract from.
pub const LONG_AGO: Millis = Millis::MIN / 4;
/// A player keeps track of only so many others.
const MOST_CONTACTS: usize = 6;

/// Another player that has been seen or heard.
#[derive(Clone)]
pub struct Contact {
    pub id: PlayerId,
    pub enemy: bool,
    /// Where it was when last sensed; by ear, only roughly.
    pub position: Vec3,
    pub velocity: Vec3,
    pub sensed_at: Millis,
    pub seen_at: Millis,
    /// When the bot first knows of it at all, and when it can act on the present sighting.
    pub known_at: Millis,
    pub noticed_at: Millis,
    /// Only what was seen.
    pub history: History,
    pub weapon: WeaponId,
    pub powers: Powers,
    /// A guess at its health and armour together.
    pub stack: f32,
    pub hurt_me_at: Millis,
}

impl Contact {
    /// In view, and for long enough to react.
    pub fn is_noticed(&self, now: Millis) -> bool {
        self.seen_at == now && now >= self.noticed_at
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub missile: Missile,
    pub noticed_at: Millis,
    pub seen_at: Millis,
}

#[derive(Clone, Copy, Debug)]
pub struct ItemBelief {
    /// When it is expected to be there.
    pub due_at: Millis,
    /// Whether that comes from witnessing the pickup, and is no mere guess.
    pub timed: bool,
    pub checked_at: Millis,
    /// Times in a row that it was due and was not there.
    pub letdowns: u8,
}

impl ItemBelief {
    pub fn see(&mut self, now: Millis, there: bool, respawn_ms: Millis) {
        /// A timed item may be this late before the bot decides that it missed a pickup.
        const GRACE_MS: Millis = 1000;
        self.checked_at = now;
        if there {
            (self.due_at, self.timed, self.letdowns) = (self.due_at.min(now), false, 0);
        } else if now >= self.due_at + if self.timed { GRACE_MS } else { 0 } {
            // It was taken at some unknown time. One that is never there may not be in this game at all.
            self.letdowns = (self.letdowns + 1).min(20);
            (self.due_at, self.timed) = (now + respawn_ms.max(4000) * Millis::from(self.letdowns) / 2, false);
        }
    }

    pub fn witness_pickup(&mut self, now: Millis, respawn_ms: Millis) {
        *self = Self { due_at: now + respawn_ms, timed: true, checked_at: now, letdowns: 0 };
    }
}

/// What happened to the bot itself since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub spawned: bool,
    pub teleported: bool,
    pub picked_up: bool,
    pub fired: Option<WeaponId>,
    /// One of its shots hit someone.
    pub hit: bool,
}

#[derive(Clone)]
pub struct Beliefs {
    /// Whether the bot's player was in the last snapshot.
    pub present: bool,
    pub own: Player,
    pub life_changed_at: Millis,
    pub news: News,
    /// The last weapon that it fired.
    pub last_fired: WeaponId,
    pub contacts: ArrayVec<Contact, MOST_CONTACTS>,
    pub threats: ArrayVec<Threat, 6>,
    /// By spot.
    pub items: Vec<ItemBelief>,
    /// Items lying where the level has none, such as dropped weapons, and when each was last seen.
    pub loose_items: ArrayVec<(Item, Millis), 4>,
    pub movers: Vec<MoverPose>,
    pub mover_velocities: Vec<Vec3>,
    /// Goes round the items, a few looks a frame.
    pub next_look: usize,
}

impl Beliefs {
    pub fn new(knowledge: &Knowledge, id: PlayerId) -> Self {
        let unvisited = ItemBelief { due_at: LONG_AGO, timed: false, checked_at: LONG_AGO, letdowns: 0 };
        Self {
            present: false,
            own: Player { id, life: Life::Absent, ..Player::default() },
            life_changed_at: LONG_AGO,
            news: News::default(),
            last_fired: 0,
            contacts: ArrayVec::new(),
            threats: ArrayVec::new(),
            items: vec![unvisited; knowledge.spots.len()],
            loose_items: ArrayVec::new(),
            movers: knowledge.movers.clone(),
            mover_velocities: vec![Vec3::ZERO; knowledge.movers.len()],
            next_look: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.present && self.own.life == Life::Alive
    }

    pub fn eye(&self, atlas: &Atlas) -> Vec3 {
        crate::movement::eye(atlas.movement(), &self.own.body)
    }

    /// The level, with its doors and lifts where the bot believes they are.
    pub fn scene<'a>(&'a self, atlas: &Atlas<'a>) -> Scene<'a> {
        atlas.scene(&self.movers)
    }

    /// A mover's believed origin and velocity.
    pub fn mover(&self, model: ModelId) -> Option<(Vec3, Vec3)> {
        let index = self.movers.iter().position(|pose| pose.model == model)?;
        Some((self.movers[index].origin, self.mover_velocities[index]))
    }

    pub fn contact(&self, id: PlayerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    /// The enemies that the bot has had time to become aware of.
    pub fn enemies(&self, now: Millis) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |contact| contact.enemy && now >= contact.known_at)
    }

    /// The contact for a player, made if need be in place of the stalest. `None` if every other is fresher and nearer.
    pub fn track(&mut self, atlas: &Atlas, id: PlayerId, enemy: bool, position: Vec3) -> Option<&mut Contact> {
        if let Some(index) = self.contacts.iter().position(|contact| contact.id == id) {
            self.contacts[index].enemy = enemy;
            return Some(&mut self.contacts[index]);
        }
        if self.contacts.is_full() {
            let dullness = |at: Vec3, age: Millis, enemy: bool| {
                at.distance(self.own.body.origin) * if enemy { 1.0 } else { 4.0 } + age as f32
            };
            let dull = self.contacts.iter().map(|contact| {
                dullness(contact.position, atlas.now - contact.seen_at.max(contact.sensed_at - 1000), contact.enemy)
            });
            let (dullest, worst) = dull.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
            if worst < 1.5 * dullness(position, 0, enemy) {
                return None;
            }
            self.contacts.remove(dullest);
        }
        self.contacts.push(Contact {
            id,
            enemy,
            position,
            velocity: Vec3::ZERO,
            sensed_at: LONG_AGO,
            seen_at: LONG_AGO,
            known_at: Millis::MAX,
            noticed_at: Millis::MAX,
            history: History::default(),
            weapon: 0,
            powers: Powers::empty(),
            stack: atlas.rules().vitals.spawn_health as f32,
            hurt_me_at: LONG_AGO,
        });
        self.contacts.last_mut()
    }
}
