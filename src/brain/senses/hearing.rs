//! Sounds, announcements, and what the bot feels happen to itself.

use super::{Sensing, spot_of};
use crate::frame::{Event, EventKind, PlayerId};
use crate::math::Vec3;
use crate::rules::{ItemEffect, ItemKind};

/// How far each kind of sound carries, in units.
const FOOTSTEP_RANGE: f32 = 500.0;
const SOFT_RANGE: f32 = 900.0;
const LOUD_RANGE: f32 = 1250.0;
/// A sound is placed with an error of this share of its distance.
const VAGUENESS: f32 = 0.1;
/// A pickup's sound is made within this many units of the item.
const PICKUP_REACH: (f32, f32) = (90.0, 90.0);

impl Sensing<'_> {
    pub(super) fn listen(&mut self) {
        let (own, view) = (self.beliefs.own.id, self.view);
        for event in &view.snapshot.events {
            let range = match event.kind {
                EventKind::Death { .. } => {
                    self.beliefs.contacts.retain(|contact| Some(contact.id) != event.player);
                    continue;
                }
                EventKind::Damage { attacker, .. } => {
                    self.feel(event.player, attacker);
                    continue;
                }
                EventKind::Explosion { .. } => continue,
                EventKind::Footstep => FOOTSTEP_RANGE,
                EventKind::Fire { .. } | EventKind::Pad | EventKind::Teleport => LOUD_RANGE,
                _ => SOFT_RANGE,
            };
            if event.player == Some(own) {
                self.notice_own(event);
            } else if self.beliefs.is_alive()
                && event.position.distance_squared(self.beliefs.own.body.origin) < range * range
            {
                self.hear(event);
            }
        }
    }

    fn notice_own(&mut self, event: &Event) {
        match event.kind {
            EventKind::Fire { weapon } => (self.beliefs.news.fired, self.beliefs.last_fired) = (Some(weapon), weapon),
            EventKind::Pickup { item } => {
                self.beliefs.news.picked_up = true;
                self.time_item(item, event.position);
                self.beliefs.loose_items.retain(|(loose, _)| loose.position.distance(event.position) > PICKUP_REACH.0);
            }
            _ => {}
        }
    }

    fn hear(&mut self, event: &Event) {
        let (rules, now) = (self.atlas.rules(), self.atlas.now);
        match event.kind {
            EventKind::Pickup { item } => self.time_item(item, event.position),
            EventKind::ItemRespawn { item } => {
                if let Some(spot) = spot_of(self.atlas, item, event.position, PICKUP_REACH) {
                    self.beliefs.items[spot].see(now, true, 0);
                }
            }
            _ => {}
        }
        let Some(index) = event.player.and_then(|id| self.place(id, event.position)) else { return };
        let contact = &mut self.beliefs.contacts[index];
        match event.kind {
            EventKind::Fire { weapon } => contact.weapon = weapon,
            EventKind::Pain { health } => {
                let quarter = rules.vitals.full_health as f32 / 4.0;
                let heard = (libm::floorf(health as f32 / quarter).clamp(0.0, 4.0) + 0.5) * quarter;
                contact.stack = contact.stack.clamp(heard, 2.0 * heard);
            }
            EventKind::Pickup { item } => {
                if let Some(ItemEffect::Health { amount, .. } | ItemEffect::Armor { amount, .. }) =
                    rules.item(item).map(|item| item.effect)
                {
                    contact.stack += amount as f32;
                }
            }
            _ => {}
        }
    }

    /// Being hit tells roughly where from; hitting is confirmed by a sound.
    fn feel(&mut self, victim: Option<PlayerId>, attacker: Option<PlayerId>) {
        let (own, view) = (Some(self.beliefs.own.id), self.view);
        if victim == own && attacker != own {
            let source =
                attacker.and_then(|id| view.player(id)).filter(|source| source.life == crate::frame::Life::Alive);
            if let Some(index) = source.and_then(|source| self.place(source.id, source.body.origin)) {
                self.beliefs.contacts[index].hurt_me_at = self.atlas.now;
            }
        } else if attacker == own && victim != own {
            self.beliefs.news.hit = true;
            let weapon = self.atlas.rules().weapon(self.beliefs.last_fired);
            let usual = weapon.map_or(0.0, |weapon| {
                weapon.full_damage() * if weapon.pellets > 1 || weapon.splash_radius > 0.0 { 0.6 } else { 1.0 }
            });
            for contact in self.beliefs.contacts.iter_mut().filter(|contact| Some(contact.id) == victim) {
                contact.stack = (contact.stack - usual).max(10.0);
            }
        }
    }

    fn time_item(&mut self, kind: ItemKind, position: Vec3) {
        if let Some(spot) = spot_of(self.atlas, kind, position, PICKUP_REACH) {
            self.beliefs.items[spot].witness_pickup(self.atlas.now, self.atlas.knowledge.spots[spot].respawn_ms);
        }
    }

    /// Notes roughly where a player is, unless it is in view. Returns its place among the contacts.
    fn place(&mut self, id: PlayerId, truth: Vec3) -> Option<usize> {
        let (now, enemy) = (self.atlas.now, self.is_enemy(self.view.player(id)?));
        if self.beliefs.contact(id).is_none_or(|contact| contact.seen_at != now) {
            let error = Vec3::new(self.dice.bell(), self.dice.bell(), 0.3 * self.dice.bell());
            let position = truth + error * (VAGUENESS * truth.distance(self.beliefs.own.body.origin));
            let known_at = now + self.reaction(true);
            let contact = self.beliefs.track(self.atlas, id, enemy, position)?;
            // Sounds in quick succession are averaged, as their errors cancel.
            let trust = ((now - contact.sensed_at) as f32 / 600.0).clamp(0.3, 1.0);
            (contact.position, contact.velocity) = (contact.position.lerp(position, trust), Vec3::ZERO);
            (contact.sensed_at, contact.known_at) = (now, contact.known_at.min(known_at));
        }
        self.beliefs.contacts.iter().position(|contact| contact.id == id)
    }
}
