//! What one bot knows, or thinks it knows. The senses write it; the rest of the brain reads nothing else.

mod contact;
mod habits;
mod stock;
mod trail;

use arrayvec::ArrayVec;

use super::atlas::{Atlas, Knowledge};
use super::team::Channel;
use crate::collision::{MoverPose, Scene, Screens};
use crate::frame::{Item, Life, Missile, Objective, Player, PlayerId};
use crate::level::ModelId;
use crate::math::{Millis, Vec3, prefetch_one};
use crate::rules::{ItemKind, WeaponId};

pub use contact::Contact;
pub use habits::Habits;
pub use stock::ItemBelief;
pub use trail::Trail;

/// Long before any game's start, yet safe to subtract from.
pub const LONG_AGO: Millis = Millis::MIN / 4;
/// A player keeps track of only so many others.
pub const MOST_CONTACTS: usize = 6;
/// A newcomer must matter this many times as much as the contact that it pushes out of mind.
const NOVELTY_NEEDED: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub missile: Missile,
    pub noticed_at: Millis,
    pub seen_at: Millis,
    /// Where and when it will burst if it meets nobody.
    pub burst: (Vec3, Millis),
}

/// What happened to the bot itself since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub spawned: bool,
    pub teleported: bool,
    pub picked_up: Option<ItemKind>,
    /// It achieved an objective.
    pub scored: bool,
    pub fired: Option<WeaponId>,
    /// A shot of this weapon hit someone, for about this much damage.
    pub hit: Option<(WeaponId, f32)>,
    /// Shot by a later slot, after the bot's own last command.
    pub fell_since_its_turn: Option<PlayerId>,
}

#[derive(Clone)]
pub struct Beliefs {
    /// Whether the bot's player was in the last snapshot.
    pub present: bool,
    /// The time of that snapshot.
    pub now: Millis,
    pub own: Player,
    pub life_changed_at: Millis,
    pub news: News,
    pub contacts: ArrayVec<Contact, MOST_CONTACTS>,
    pub threats: ArrayVec<Threat, 6>,
    /// By spot.
    pub items: Vec<ItemBelief>,
    /// Items lying where the level has none, such as dropped weapons, and when each was last seen.
    pub loose_items: ArrayVec<(Item, Millis), 4>,
    /// The objective that it carries, and the nearest secret one that it has come upon.
    pub carrying: Option<Objective>,
    pub found: Option<Objective>,
    /// Something of its side's is lying somewhere, to be recovered.
    pub lost_something: bool,
    pub movers: Vec<MoverPose>,
    pub mover_velocities: Vec<Vec3>,
    /// What last hid each other player, by a hash of its id. It changes only speed.
    pub screens: [Screens; 16],
    /// Goes round the items, a few looks a frame.
    pub next_look: usize,
}

impl Beliefs {
    pub fn new(knowledge: &Knowledge, id: PlayerId) -> Self {
        Self {
            present: false,
            now: LONG_AGO,
            own: Player { id, life: Life::Absent, ..Player::default() },
            life_changed_at: LONG_AGO,
            news: News::default(),
            contacts: ArrayVec::new(),
            threats: ArrayVec::new(),
            items: vec![ItemBelief::UNVISITED; knowledge.spots.len()],
            loose_items: ArrayVec::new(),
            carrying: None,
            found: None,
            lost_something: false,
            movers: knowledge.movers.clone(),
            mover_velocities: vec![Vec3::ZERO; knowledge.movers.len()],
            screens: Default::default(),
            next_look: 0,
        }
    }

    /// Starts fetching what a frame reads first.
    pub fn prefetch(&self, atlas: &Atlas) {
        atlas.ground().prefetch_head(self.next_origin(atlas));
        self.contacts.iter().for_each(Contact::prefetch);
        self.items.get(self.next_look + 1).into_iter().for_each(prefetch_one);
    }

    /// Starts fetching what can be found once that has arrived.
    pub fn prefetch_details(&self, atlas: &Atlas) {
        atlas.ground().prefetch_cells(self.next_origin(atlas));
        for contact in &self.contacts {
            prefetch_one(&self.screens[usize::from(contact.id) % self.screens.len()]);
            if contact.seen_at == self.now {
                contact.history.prefetch();
            }
        }
    }

    fn next_origin(&self, atlas: &Atlas) -> Vec3 {
        self.own.body.origin + self.own.body.velocity * atlas.frame_seconds()
    }

    pub fn is_alive(&self) -> bool {
        self.present && self.own.life == Life::Alive
    }

    pub fn eye(&self, atlas: &Atlas) -> Vec3 {
        crate::movement::eye(atlas.movement(), &self.own.body)
    }

    /// What its own side knows.
    pub fn channel<'a>(&self, atlas: &Atlas<'a>) -> &'a Channel {
        atlas.radio.channel(if atlas.rules().mode.teams { self.own.team } else { 0 })
    }

    /// Where a living team-mate is, by sight or by the team's display.
    pub fn mate_at(&self, atlas: &Atlas, id: PlayerId) -> Option<Vec3> {
        let seen = self.contact(id).filter(|mate| mate.seen_at >= atlas.radio.turned_at).map(|mate| mate.position);
        seen.or_else(|| self.channel(atlas).mate(id).filter(|mate| mate.alive).map(|mate| mate.position))
    }

    /// The damage that it would take to kill the bot.
    pub fn stack(&self, atlas: &Atlas) -> f32 {
        atlas.rules().vitals.stack(self.own.health as f32, self.own.armor as f32)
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

    pub fn contact_mut(&mut self, id: PlayerId) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.id == id)
    }

    pub fn contact(&self, id: PlayerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    /// The enemies that the bot has had time to become aware of.
    pub fn enemies(&self, now: Millis) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |contact| contact.enemy && now >= contact.known_at)
    }

    fn dullness(&self, position: Vec3, enemy: bool) -> f32 {
        position.distance(self.own.body.origin) * if enemy { 1.0 } else { 4.0 }
    }

    /// If there is no room for another: the contact that matters least, and how little.
    pub fn dullest(&self, now: Millis) -> Option<(usize, f32)> {
        let dull = self.contacts.iter().filter(|_| self.contacts.is_full()).map(|contact| {
            self.dullness(contact.position, contact.enemy)
                + (now - contact.seen_at.max(contact.sensed_at - 1000)) as f32
        });
        dull.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a newcomer here would take the place of a contact that dull.
    pub fn outshines(&self, position: Vec3, enemy: bool, dullness: f32) -> bool {
        NOVELTY_NEEDED * self.dullness(position, enemy) <= dullness
    }

    pub fn farthest_to_outshine(dullness: f32) -> f32 {
        dullness / NOVELTY_NEEDED
    }

    /// The contact for a player, made if need be in place of the stalest. `None` if every other is fresher and nearer.
    pub fn track(&mut self, atlas: &Atlas, id: PlayerId, enemy: bool, position: Vec3) -> Option<&mut Contact> {
        if let Some(index) = self.contacts.iter().position(|contact| contact.id == id) {
            self.contacts[index].enemy = enemy;
            return Some(&mut self.contacts[index]);
        }
        if self.contacts.is_full() {
            let dullest = self.dullest(atlas.now).filter(|(_, worst)| self.outshines(position, enemy, *worst))?.0;
            self.contacts[dullest].become_stranger(id, enemy, position, &atlas.rules().vitals);
            return Some(&mut self.contacts[dullest]);
        }
        self.contacts.push(Contact::new(id, enemy, position, &atlas.rules().vitals));
        self.contacts.last_mut()
    }
}
