//! Sounds and announcements.

use super::Sensing;
use super::observation::PICKUP_REACH;
use crate::brain::beliefs::Contact;
use crate::frame::{Cause, Event, EventKind, PlayerId};
use crate::math::{Millis, Vec3};
use crate::rules::WeaponRules;

/// How far each kind of sound carries, in units.
const FOOTSTEP_RANGE: f32 = 500.0;
const SOFT_RANGE: f32 = 900.0;
const LOUD_RANGE: f32 = 1250.0;
/// A sound is placed with an error of this share of its distance.
const VAGUENESS: f32 = 0.1;
const SAME_SOUND_MS: Millis = 150;
/// A sound must matter this much more than a contact, in units of distance, to push it out of mind.
const NOISE_HANDICAP: f32 = 1000.0;

/// `None` for what tells a listener nothing of where anyone is.
pub(super) fn range_of(kind: EventKind) -> Option<f32> {
    match kind {
        EventKind::Death { .. } | EventKind::Damage { .. } | EventKind::Explosion { .. } => None,
        EventKind::Footstep => Some(FOOTSTEP_RANGE),
        EventKind::Fire { .. } | EventKind::Pad | EventKind::Teleport => Some(LOUD_RANGE),
        _ => Some(SOFT_RANGE),
    }
}

impl Sensing<'_> {
    pub(super) fn listen(&mut self) {
        let (own, origin, shared) = (self.beliefs.own.id, self.beliefs.own.body.origin, self.view.shared);
        let events = &self.view.snapshot.events;
        shared.events_of(own).for_each(|index| self.notice_own(&events[index], shared.event_spots[index]));
        if self.beliefs.is_alive() {
            for sound in shared.sounds.near(origin, LOUD_RANGE) {
                let index = sound.event as usize;
                if sound.position.distance_squared(origin) < sound.range * sound.range
                    && events[index].player != Some(own)
                {
                    self.hear(&events[index], shared.event_spots[index]);
                }
            }
        }
        if !shared.dead.is_empty() {
            self.bury_the_dead();
        }
    }

    fn bury_the_dead(&mut self) {
        let (rules, now, dead, own) = (self.atlas.rules(), self.atlas.now, &self.view.shared.dead, self.beliefs.own.id);
        for contact in &mut self.beliefs.contacts {
            let Ok(at) = dead.binary_search_by_key(&contact.id, |(victim, _)| *victim) else { continue };
            if let EventKind::Death { killer, cause: Cause::Weapon(weapon) } =
                self.view.snapshot.events[dead[at].1 as usize].kind
                && rules.commands_run_in_slot_order
                && killer > Some(own)
                && rules.weapon(weapon).is_some_and(WeaponRules::is_hitscan)
            {
                self.beliefs.news.fell_since_its_turn = Some(contact.id);
            }
            contact.bury(now, &rules.vitals);
        }
    }

    fn notice_own(&mut self, event: &Event, spot: Option<usize>) {
        match event.kind {
            EventKind::Fire { weapon } => self.beliefs.news.fired = Some(weapon),
            EventKind::Score => self.beliefs.news.scored = true,
            EventKind::Pickup { item } => {
                self.beliefs.news.picked_up = Some(item);
                self.time_item(spot);
                self.beliefs.loose_items.retain(|(loose, _)| loose.position.distance(event.position) > PICKUP_REACH.0);
            }
            _ => {}
        }
    }

    fn hear(&mut self, event: &Event, spot: Option<usize>) {
        let (rules, now) = (self.atlas.rules(), self.atlas.now);
        match event.kind {
            EventKind::Pickup { .. } => self.time_item(spot),
            EventKind::ItemRespawn { .. } => {
                spot.into_iter().for_each(|spot| self.beliefs.items[spot].see(now, true, 0))
            }
            _ => {}
        }
        let Some(contact) = event.player.and_then(|id| self.place(id, event.position)) else { return };
        match event.kind {
            EventKind::Fire { weapon } => contact.weapon = weapon,
            EventKind::Pain { health } => contact.cry(health, &rules.vitals),
            EventKind::Pickup { item } => rules.item(item).into_iter().for_each(|item| contact.pick_up(item.effect)),
            _ => {}
        }
    }

    fn time_item(&mut self, spot: Option<usize>) {
        if let Some(spot) = spot {
            self.beliefs.items[spot].witness_pickup(self.atlas.now, self.atlas.knowledge.spots[spot].respawn_ms);
        }
    }

    /// Notes roughly where a player is, unless it is in view.
    pub(super) fn place(&mut self, id: PlayerId, truth: Vec3) -> Option<&mut Contact> {
        let (atlas, now) = (self.atlas, self.atlas.now);
        let known = self.beliefs.contact(id);
        if known.is_some_and(|contact| contact.seen_at == now) {
            return self.beliefs.contact_mut(id);
        }
        // A stream of shots is one sound.
        if known.is_some_and(|contact| now - contact.sensed_at < SAME_SOUND_MS) {
            return self.beliefs.contact_mut(id);
        }
        let enemy = self.is_enemy(self.view.player(id)?);
        // In a crowd, only what is nearer than something already in mind is attended to.
        if known.is_none()
            && self
                .beliefs
                .dullest(now)
                .is_some_and(|(_, worst)| !self.beliefs.outshines(truth, enemy, worst - NOISE_HANDICAP))
        {
            return None;
        }
        // A last shot or cry may come with the news of a death.
        if known.is_some_and(|contact| contact.died_at == now) {
            return None;
        }
        let first_news = known.is_none_or(|contact| contact.known_at == Millis::MAX);
        let known_at = if first_news { now + self.reaction(true) } else { Millis::MAX };
        let error = Vec3::new(self.rng.bell(), self.rng.bell(), 0.3 * self.rng.bell());
        let position = truth + error * (VAGUENESS * truth.distance(self.beliefs.own.body.origin));
        let contact = self.beliefs.track(atlas, id, enemy, position)?;
        // Sounds in quick succession are averaged, as their errors cancel.
        let trust = ((now - contact.sensed_at) as f32 / 600.0).clamp(0.3, 1.0);
        (contact.position, contact.velocity) = (contact.position.lerp(position, trust), Vec3::ZERO);
        contact.known_at = contact.known_at.min(known_at);
        contact.sense(now, &atlas.rules().vitals);
        Some(contact)
    }
}
