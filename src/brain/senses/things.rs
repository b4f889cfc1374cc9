//! Seeing missiles and items.

use super::Sensing;
use super::eyes::{DETAIL_RANGE, Eyes};
use super::observation::Shelf;
use super::sight::BLINK_MS;
use crate::brain::beliefs::Threat;
use crate::frame::Missile;
use crate::level::Outlook;
use crate::math::{Millis, Vec3};
use crate::predict::MissileFlight;

/// A missile within this many units is minded whichever way it flies.
const NEAR_MISSILE: f32 = 450.0;
/// A missile's course is followed for this long.
const FORESIGHT_MS: Millis = 1500;
/// One that flies straight needs another look only this often.
const STRAIGHT_FLIGHT_MS: Millis = 150;
/// Items that are considered in a second, and at most how many of them cost a look in one frame.
const ITEMS_PER_SECOND: f32 = 100.0;
const LOOKS_PER_FRAME: u32 = 1;
const RECHECK_MS: Millis = 700;

fn is_nearing(missile: &Missile, origin: Vec3) -> bool {
    const LEAST_COSINE: f32 = 0.8;
    let offset = origin - missile.position;
    let (closing, squared) = (offset.dot(missile.velocity), offset.length_squared());
    let is_coming = closing * closing.abs() > LEAST_COSINE * LEAST_COSINE * squared * missile.velocity.length_squared();
    is_coming | (squared < NEAR_MISSILE * NEAR_MISSILE)
}

impl Sensing<'_> {
    pub(super) fn look_at_missiles(&mut self, eyes: &Eyes) {
        let (now, id, origin, view) = (self.atlas.now, self.beliefs.own.id, self.beliefs.own.body.origin, self.view);
        // A missile that has passed is forgotten at once, but one that bounces about stays a danger.
        let lingers = |threat: &Threat| {
            self.atlas.rules().weapon(threat.missile.weapon).is_some_and(|weapon| weapon.bounce > 0.0)
        };
        self.beliefs
            .threats
            .retain(|threat| now - threat.seen_at < if lingers(threat) { FORESIGHT_MS } else { BLINK_MS });
        let near = view.shared.missiles.near(origin, DETAIL_RANGE).map(|index| &view.snapshot.missiles[index]);
        for missile in near.filter(|missile| is_nearing(missile, origin)) {
            if missile.owner == Some(id) || !eyes.could_make_out(missile.position) {
                continue;
            }
            let known = self.beliefs.threats.iter().position(|threat| threat.missile.id == missile.id);
            let is_needless = known.map_or(self.beliefs.threats.is_full(), |index| {
                let threat = &self.beliefs.threats[index];
                threat.missile.velocity == missile.velocity && now - threat.seen_at < STRAIGHT_FLIGHT_MS
            });
            if is_needless || !eyes.has_line_to(missile.position) {
                continue;
            }
            match known {
                Some(index) => {
                    let threat = self.beliefs.threats[index];
                    let bounced = (missile.velocity - threat.missile.velocity).truncate().length() > 1.0;
                    let burst = if bounced { self.burst(missile) } else { threat.burst };
                    self.beliefs.threats[index] = Threat { missile: *missile, seen_at: now, burst, ..threat }
                }
                None => {
                    let noticed_at = now + self.reaction(true);
                    self.beliefs.threats.push(Threat {
                        missile: *missile,
                        noticed_at,
                        seen_at: now,
                        burst: self.burst(missile),
                    });
                }
            }
        }
    }

    fn burst(&self, missile: &Missile) -> (Vec3, Millis) {
        let (mut flight, weapon) =
            (MissileFlight::seen(missile.position, missile.velocity, 0), self.atlas.rules().weapon(missile.weapon));
        match weapon.filter(|weapon| weapon.splash_radius > self.atlas.width()) {
            Some(weapon) => flight.advance(&self.beliefs.scene(self.atlas), weapon, FORESIGHT_MS),
            None => return (missile.position, self.atlas.now + FORESIGHT_MS),
        }
        (flight.position, self.atlas.now + flight.age_ms)
    }

    pub(super) fn look_at_items(&mut self, eyes: &Eyes, outlook: Outlook) {
        const UNDERFOOT: f32 = 56.0;
        let (atlas, now, shared) = (self.atlas, self.atlas.now, self.view.shared);
        let (last, origin) = (self.beliefs.next_look, self.beliefs.own.body.origin);
        let mut looks = 0;
        let near = atlas.knowledge.spots_near(origin, DETAIL_RANGE);
        let in_turn = near.clone().after(last).chain(near.take_while(|spot| *spot <= last));
        for spot in in_turn.take((ITEMS_PER_SECOND * atlas.frame_seconds()) as usize + 1) {
            self.beliefs.next_look = spot;
            let (Shelf { position, cluster, stocked }, belief) = (shared.shelves[spot], &mut self.beliefs.items[spot]);
            let underfoot = position.distance_squared(origin) < UNDERFOOT * UNDERFOOT;
            if !underfoot
                && (!eyes.could_make_out(position)
                    || now - belief.checked_at < RECHECK_MS
                    || (belief.timed && now < belief.due_at))
            {
                continue;
            }
            looks += 1;
            if underfoot || (!outlook.hides(cluster) && eyes.has_line_to(position)) {
                belief.see(now, stocked, atlas.knowledge.spots[spot].respawn_ms);
            }
            if looks == LOOKS_PER_FRAME {
                break;
            }
        }
    }

    pub(super) fn look_at_loose_items(&mut self, eyes: &Eyes) {
        const EVERY_MS: Millis = 400;
        const REMEMBERED_MS: Millis = 3000;
        let (now, loose) = (self.atlas.now, &mut self.beliefs.loose_items);
        if (now + 50 * Millis::from(self.beliefs.own.id)).rem_euclid(EVERY_MS) >= self.atlas.frame_ms {
            return;
        }
        loose.retain(|(item, seen_at)| now - *seen_at < REMEMBERED_MS && !eyes.makes_out(item.position));
        let visible = self.view.shared.loose.near(eyes.at, DETAIL_RANGE).filter(|item| eyes.makes_out(item.position));
        loose.extend(visible.take(loose.remaining_capacity()).map(|item| (*item, now)));
    }
}
