//! Being hit, and hearing a hit confirmed. Neither tells how much health anyone else has.

use super::Sensing;
use crate::frame::{EventKind, Life, PlayerId};
use crate::rules::{Powers, WeaponId};

/// A powerup for damage multiplies it by about this.
pub const DAMAGE_BOOST: f32 = 3.0;
/// The share of its full damage that a hit is taken to do when there is nothing better to go by.
const USUAL_SHARE: f32 = 0.5;

impl Sensing<'_> {
    pub(super) fn feel(&mut self) {
        let (own, view) = (Some(self.beliefs.own.id), self.view);
        for event in view.shared.events_of(self.beliefs.own.id).map(|index| &view.snapshot.events[index]) {
            match (event.kind, event.player) {
                (EventKind::Damage { attacker: Some(attacker), .. }, victim)
                    if victim == own && Some(attacker) != own =>
                {
                    self.suffer(attacker);
                }
                (EventKind::Damage { attacker, .. }, Some(victim)) if attacker == own && Some(victim) != own => {
                    self.confirm(victim);
                }
                _ => {}
            }
        }
    }

    /// Being hit tells roughly where from, even from behind.
    fn suffer(&mut self, attacker: PlayerId) {
        let (now, view) = (self.atlas.now, self.view);
        let source = view.player(attacker).filter(|source| source.life == Life::Alive);
        if let Some(contact) = source.and_then(|source| self.place(source.id, source.body.origin)) {
            contact.hurt_me_at = now;
        }
    }

    fn confirm(&mut self, victim: PlayerId) {
        let (weapon, damage) = self.likely_damage(victim);
        self.beliefs.news.hit = Some((weapon, damage));
        let boost = if self.beliefs.own.powers.contains(Powers::DAMAGE) { DAMAGE_BOOST } else { 1.0 };
        let (now, vitals) = (self.atlas.now, &self.atlas.rules().vitals);
        // The sound does not say who was hit, so only someone in view can be blamed.
        if let Some(contact) = self.beliefs.contact_mut(victim).filter(|contact| contact.seen_at == now) {
            contact.suffer(damage * boost, vitals);
        }
    }

    /// By how far from the victim the bot's missile burst, or by how many pellets fit a body at that range.
    fn likely_damage(&self, victim: PlayerId) -> (WeaponId, f32) {
        let (atlas, own) = (self.atlas, &self.beliefs.own);
        let seen =
            self.beliefs.contact(victim).filter(|contact| contact.seen_at == atlas.now).map(|seen| seen.position);
        let mut own_events = self.view.shared.events_of(own.id).map(|index| &self.view.snapshot.events[index]);
        let burst = own_events.find_map(|event| match event.kind {
            EventKind::Explosion { weapon } => Some((weapon, event.position)),
            _ => None,
        });
        let id = burst.map_or(own.weapon, |(weapon, _)| weapon);
        let Some(weapon) = atlas.rules().weapon(id) else { return (id, 0.0) };
        let damage = match (seen, burst) {
            (Some(seen), _) if weapon.pellets > 1 => {
                let pattern = seen.distance(own.body.origin) * weapon.spread.to_radians();
                weapon.full_damage()
                    * (0.33 * atlas.width() / pattern.max(1.0)).min(0.7).max(1.0 / weapon.pellets as f32)
            }
            (Some(seen), Some((_, at))) if weapon.splash_radius > atlas.width() => {
                let gap = atlas.movement().hull.moved(seen).nearest(at).distance(at);
                weapon.splash_at(gap).max(0.1 * weapon.splash_damage)
            }
            _ if weapon.pellets > 1 || weapon.splash_radius > atlas.width() => USUAL_SHARE * weapon.full_damage(),
            _ => weapon.damage,
        };
        (id, damage)
    }
}
