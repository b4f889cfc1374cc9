//! Being hit, and hearing a hit confirmed. Neither tells how much health anyone else has.

use super::sensing::Sensing;
use crate::frame::{EventKind, Life, PlayerId};
use crate::rules::WeaponId;

impl Sensing<'_> {
    pub(super) fn feel(&mut self) {
        let own = Some(self.beliefs.own.id);
        let view = self.view;
        for event in view.shared.events_of(self.beliefs.own.id).map(|index| &view.snapshot.events[index]) {
            if matches!(event.kind, EventKind::Damage { attacker: Some(_), .. }) && event.player == own {
                self.beliefs.hit_at = self.ctx.now;
            }
            match (event.kind, event.player) {
                (EventKind::Damage { attacker: Some(attacker), amount }, victim)
                    if victim == own && Some(attacker) != own =>
                {
                    self.feel_hit(attacker, amount as f32);
                }
                (EventKind::Damage { attacker, .. }, Some(victim)) if attacker == own && Some(victim) != own => {
                    self.confirm_hit(victim);
                }
                _ => {}
            }
        }
    }

    /// Being hit tells roughly where from, even from behind.
    fn feel_hit(&mut self, attacker: PlayerId, damage: f32) {
        let vitals = &self.ctx.rules().vitals;
        let health_lost = if self.beliefs.own.armor > 0 { 1.0 - vitals.armor_protection } else { 1.0 } * damage;
        let now = self.ctx.now;
        let view = self.view;
        let source = view.player(attacker).filter(|source| source.life == Life::Alive);
        if let Some(contact) = source.and_then(|source| self.locate_by_ear(source.id, source.body.origin)) {
            contact.hurt_me_at = now;
            contact.health += vitals.life_steal * health_lost;
        }
    }

    fn confirm_hit(&mut self, victim: PlayerId) {
        let (weapon, damage) = self.likely_damage(victim);
        self.beliefs.news.hit = Some((weapon, damage));
        let boost = self.ctx.rules().vitals.damage_boost(self.beliefs.own.powers);
        let now = self.ctx.now;
        // The sound does not say who was hit, so only someone in view can be blamed.
        if let Some(contact) = self.beliefs.contact_mut(victim).filter(|contact| contact.seen_at == now) {
            contact.take_damage(self.ctx, damage * boost);
        }
    }

    /// By how far from the victim the bot's missile burst, or by how many pellets fit a body at that range.
    fn likely_damage(&self, victim: PlayerId) -> (WeaponId, f32) {
        let tuning = &self.ctx.tuning.enemy_health;
        let ctx = self.ctx;
        let own = &self.beliefs.own;
        let seen = self.beliefs.contact(victim).filter(|contact| contact.seen_at == ctx.now).map(|seen| seen.position);
        let mut own_events = self.view.shared.events_of(own.id).map(|index| &self.view.snapshot.events[index]);
        let burst = own_events.find_map(|event| match event.kind {
            EventKind::Explosion { weapon } => Some((weapon, event.position)),
            _ => None,
        });
        let id = burst.map_or(own.weapon, |(weapon, _)| weapon);
        let Some(weapon) = ctx.rules().weapon(id) else { return (id, 0.0) };
        let damage = match (seen, burst) {
            (Some(seen), _) if weapon.pellets > 1 => {
                let pattern = seen.distance(own.body.origin) * weapon.spread.to_radians();
                weapon.full_damage()
                    * (tuning.pellet_target * ctx.width() / pattern.max(1.0))
                        .min(tuning.most_pellets)
                        .max(1.0 / weapon.pellets as f32)
            }
            (Some(seen), Some((_, at))) if weapon.splash_radius > ctx.width() => {
                let gap = ctx.movement().hull.moved(seen).nearest(at).distance(at);
                weapon.splash_at(gap).max(tuning.least_splash * weapon.splash_damage)
            }
            _ if weapon.pellets > 1 || weapon.splash_radius > ctx.width() => tuning.unseen_hit * weapon.full_damage(),
            _ => weapon.damage,
        };
        (id, damage * seen.map_or(1.0, |seen| weapon.handling.falloff_at(seen.distance(own.body.origin))))
    }
}
