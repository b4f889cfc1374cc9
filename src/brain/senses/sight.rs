//! Seeing players, missiles and items.

use super::Sensing;
use crate::brain::beliefs::Threat;
use crate::collision::Scene;
use crate::frame::{Life, Player};
use crate::math::{Millis, Vec3};
use crate::movement;
use crate::predict::Sample;
use crate::rules::Powers;

/// The cosine of half the field of view, which is 110° across.
const FIELD_OF_VIEW: f32 = 0.574;
/// Within this many player widths, someone is felt whichever way the bot faces.
const TOUCHING_WIDTHS: f32 = 1.8;
/// The shimmer of an invisible player shows within this many units.
const SHIMMER_RANGE: f32 = 250.0;
/// Someone who was out of view for less than this needs no new reaction.
const BLINK_MS: Millis = 300;
/// Someone sensed this recently is expected.
const EXPECTED_MS: Millis = 2500;
/// Missiles and items are made out within this many units.
const DETAIL_RANGE: f32 = 1400.0;
/// Items that are considered in a second, and at most how many of them cost a look in one frame.
const ITEMS_PER_SECOND: f32 = 240.0;
const LOOKS_PER_FRAME: u32 = 2;
const RECHECK_MS: Millis = 700;

struct Eyes<'a> {
    scene: Scene<'a>,
    at: Vec3,
    forward: Vec3,
}

impl Eyes<'_> {
    fn faces(&self, point: Vec3) -> bool {
        let offset = point - self.at;
        let ahead = offset.dot(self.forward);
        ahead > 0.0 && ahead * ahead > FIELD_OF_VIEW * FIELD_OF_VIEW * offset.length_squared()
    }

    fn could_make_out(&self, point: Vec3) -> bool {
        point.distance_squared(self.at) < DETAIL_RANGE * DETAIL_RANGE && self.faces(point)
    }

    fn makes_out(&self, point: Vec3) -> bool {
        self.could_make_out(point) && self.scene.sees(self.at, point)
    }
}

impl Sensing<'_> {
    pub(super) fn look(&mut self) {
        let (view, own) = (self.view, self.beliefs.own);
        let eyes = Eyes {
            scene: self.atlas.scene(&view.shared.movers),
            at: self.beliefs.eye(self.atlas),
            forward: own.body.view.forward(),
        };
        for other in view.snapshot.players.iter().filter(|other| other.id != own.id && other.life == Life::Alive) {
            if self.can_see(&eyes, other) {
                self.sight(other);
            }
        }
        self.look_at_missiles(&eyes);
        self.look_at_items(&eyes);
    }

    fn can_see(&self, eyes: &Eyes, other: &Player) -> bool {
        let (origin, rules) = (other.body.origin, self.atlas.movement());
        let distance = origin.distance(self.beliefs.own.body.origin);
        let hidden = other.powers.contains(Powers::INVISIBILITY) && distance > SHIMMER_RANGE;
        if hidden || !(eyes.faces(origin) || distance < TOUCHING_WIDTHS * self.atlas.width()) {
            return false;
        }
        // The chest every frame; the head and the feet by turns, or both while the eye is on that player.
        let hull = movement::hull(rules, &other.body);
        let followed =
            self.beliefs.contact(other.id).is_some_and(|contact| self.atlas.now - contact.seen_at < BLINK_MS);
        let mut parts = [hull.center().z, hull.max.z - 4.0, hull.min.z + 6.0];
        parts.swap(1, 1 + (self.atlas.now / self.atlas.frame_ms).rem_euclid(2) as usize);
        parts[..if followed { 3 } else { 2 }].iter().any(|height| eyes.scene.sees(eyes.at, origin + Vec3::Z * *height))
    }

    fn sight(&mut self, other: &Player) {
        let (now, enemy) = (self.atlas.now, self.is_enemy(other));
        let Some(contact) = self.beliefs.track(self.atlas, other.id, enemy, other.body.origin) else { return };
        let (gap, expected) = (now - contact.seen_at, now - contact.sensed_at < EXPECTED_MS && now >= contact.known_at);
        // A glimpse that ended before it was noticed does not count towards the next.
        let fresh = gap > BLINK_MS || (gap > 2 * self.atlas.frame_ms && contact.seen_at < contact.noticed_at);
        let noticed_at = fresh.then(|| now + self.reaction(expected));
        let Some(contact) = self.beliefs.track(self.atlas, other.id, enemy, other.body.origin) else { return };
        if let Some(noticed_at) = noticed_at {
            contact.history.clear();
            (contact.noticed_at, contact.known_at) = (noticed_at, contact.known_at.min(noticed_at));
        }
        contact.history.record(Sample::of(other));
        (contact.position, contact.velocity) = (other.body.origin, other.body.velocity);
        (contact.seen_at, contact.sensed_at, contact.weapon, contact.powers) = (now, now, other.weapon, other.powers);
    }

    fn look_at_missiles(&mut self, eyes: &Eyes) {
        let (now, own, view) = (self.atlas.now, self.beliefs.own, self.view);
        self.beliefs.threats.retain(|threat| now - threat.seen_at < BLINK_MS);
        for missile in view.snapshot.missiles.iter().filter(|missile| missile.owner != Some(own.id)) {
            let to_me = own.body.origin - missile.position;
            let nearing = to_me.dot(missile.velocity) > 0.8 * to_me.length() * missile.velocity.length()
                || to_me.length() < 300.0;
            let known = self.beliefs.threats.iter().position(|threat| threat.missile.id == missile.id);
            if !nearing || (known.is_none() && self.beliefs.threats.is_full()) || !eyes.makes_out(missile.position) {
                continue;
            }
            match known {
                Some(index) => {
                    self.beliefs.threats[index] =
                        Threat { missile: *missile, seen_at: now, ..self.beliefs.threats[index] }
                }
                None => {
                    let noticed_at = now + self.reaction(true);
                    self.beliefs.threats.push(Threat { missile: *missile, noticed_at, seen_at: now });
                }
            }
        }
    }

    fn look_at_items(&mut self, eyes: &Eyes) {
        const UNDERFOOT: f32 = 56.0;
        let (atlas, now, shared) = (self.atlas, self.atlas.now, self.view.shared);
        let (count, origin) = (self.beliefs.items.len(), self.beliefs.own.body.origin);
        let mut looks = 0;
        for _ in 0..count.min((ITEMS_PER_SECOND * atlas.frame_seconds()) as usize + 1) {
            let spot = (self.beliefs.next_look + 1) % count;
            self.beliefs.next_look = spot;
            let (position, belief) = (atlas.site(spot).position, &mut self.beliefs.items[spot]);
            let underfoot = position.distance_squared(origin) < UNDERFOOT * UNDERFOOT;
            if !underfoot && (now - belief.checked_at < RECHECK_MS || !eyes.could_make_out(position)) {
                continue;
            }
            looks += 1;
            if underfoot || eyes.scene.sees(eyes.at, position) {
                belief.see(now, shared.stocked[spot], atlas.knowledge.spots[spot].respawn_ms);
            }
            if looks == LOOKS_PER_FRAME {
                break;
            }
        }
        self.look_at_loose_items(eyes);
    }

    fn look_at_loose_items(&mut self, eyes: &Eyes) {
        const EVERY_MS: Millis = 400;
        const REMEMBERED_MS: Millis = 3000;
        let (now, loose) = (self.atlas.now, &mut self.beliefs.loose_items);
        if (now + 50 * Millis::from(self.beliefs.own.id)).rem_euclid(EVERY_MS) >= self.atlas.frame_ms {
            return;
        }
        loose.retain(|(item, seen_at)| now - *seen_at < REMEMBERED_MS && !eyes.makes_out(item.position));
        let visible = self.view.shared.loose.iter().filter(|item| eyes.makes_out(item.position));
        loose.extend(visible.take(loose.remaining_capacity()).map(|item| (*item, now)));
    }
}
