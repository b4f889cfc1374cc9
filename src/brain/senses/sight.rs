//! Seeing players, missiles and items.

use arrayvec::ArrayVec;

use super::Sensing;
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, MOST_CONTACTS, Threat};
use crate::collision::{Scene, Screens};
use crate::frame::{Life, Missile, Player, PlayerId};
use crate::math::{Millis, Vec3};
use crate::movement;
use crate::predict::{Flight, Sample};
use crate::rules::Powers;

/// The cosine of half the field of view, which is 110° across.
const FIELD_OF_VIEW: f32 = 0.574;
/// Within this many player widths, someone is felt whichever way the bot faces.
const TOUCHING_WIDTHS: f32 = 1.8;
/// The shimmer of an invisible player shows within this many units.
const SHIMMER_RANGE: f32 = 250.0;
/// Someone who was out of view for less than this needs no new reaction.
const BLINK_MS: Millis = 300;
/// And while reacting, for less than this.
const FLICKER_MS: Millis = 100;
/// Someone is expected if sensed this recently, or guessed to be within this many units of where they appear.
const EXPECTED: (Millis, f32) = (2500, 200.0);
/// At the edge of the view a reaction takes this share longer.
const PERIPHERAL_DELAY: f32 = 0.35;
/// About so many of the nearest players are looked for in every frame.
const CROWD: f32 = 32.0;
/// A missile within this many units is minded whichever way it flies.
const NEAR_MISSILE: f32 = 450.0;
/// A missile's course is followed for this long.
const FORESIGHT_MS: Millis = 1500;
/// One that flies straight needs another look only this often.
const STRAIGHT_FLIGHT_MS: Millis = 150;
/// Missiles and items are made out within this many units.
const DETAIL_RANGE: f32 = 1400.0;
/// Items that are considered in a second, and at most how many of them cost a look in one frame.
const ITEMS_PER_SECOND: f32 = 100.0;
const LOOKS_PER_FRAME: u32 = 1;
const RECHECK_MS: Millis = 700;

pub struct Eyes<'a> {
    scene: Scene<'a>,
    at: Vec3,
    forward: Vec3,
}

impl<'a> Eyes<'a> {
    pub fn new(atlas: &Atlas, beliefs: &Beliefs, scene: Scene<'a>) -> Self {
        Self { scene, at: beliefs.eye(atlas), forward: beliefs.own.body.view.forward() }
    }

    pub fn sees(&self, point: Vec3) -> bool {
        self.faces(point) && self.has_line_to(point)
    }

    /// For one of many points that lie near each other.
    pub fn sees_again(&self, point: Vec3, screens: &mut Screens) -> bool {
        self.faces(point) && self.scene.sees_again(self.at, point, screens)
    }

    pub fn has_line_to(&self, point: Vec3) -> bool {
        self.scene.sees(self.at, point)
    }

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

/// How far off newcomers are looked for in a bot's `turn`th frame. Among very many players, twice as far means an eighth
/// as often, so that the work for each does not grow with their number.
fn reach_in_a_crowd(atlas: &Atlas, turn: Millis) -> f32 {
    let players = atlas.scoreboard.playing() as f32;
    if players <= CROWD {
        return f32::INFINITY;
    }
    let usual = 0.5 * (atlas.knowledge.area * CROWD / players).sqrt();
    usual * (1 << (turn.trailing_zeros() / 3)) as f32
}

impl Sensing<'_> {
    pub(super) fn look(&mut self) {
        let (view, id, origin) = (self.view, self.beliefs.own.id, self.beliefs.own.body.origin);
        let eyes = Eyes::new(self.atlas, self.beliefs, self.atlas.scene(&view.shared.movers));
        let known: ArrayVec<PlayerId, MOST_CONTACTS> = self.beliefs.contacts.iter().map(|contact| contact.id).collect();
        let touching = TOUCHING_WIDTHS * self.atlas.width();
        let is_in_field = |point: Vec3| eyes.faces(point) || point.distance_squared(origin) < touching * touching;
        // Those in mind come first, wherever they are. A newcomer must be near enough to push one of them out.
        for other in known.iter().filter_map(|id| view.player(*id)) {
            if other.life == Life::Alive && is_in_field(other.body.origin) && self.can_see(&eyes, other) {
                self.sight(&eyes, other);
            }
        }
        let dullest = self.beliefs.dullest(self.atlas.now).map_or(f32::INFINITY, |(_, dullness)| dullness);
        let turn = self.atlas.now / self.atlas.frame_ms + Millis::from(id);
        let reach = Beliefs::farthest_to_outshine(dullest).min(reach_in_a_crowd(self.atlas, turn));
        // A full mind looks round for newcomers only in every other frame.
        let is_busy = known.is_full() && turn % 2 != 0;
        for figure in view.shared.figures.near(origin, reach).take(if is_busy { 0 } else { usize::MAX }) {
            let is_near = figure.origin.distance_squared(origin) <= reach * reach;
            if !(is_near && is_in_field(figure.origin)) || figure.id == id || known.contains(&figure.id) {
                continue;
            }
            let other = &view.snapshot.players[usize::from(figure.index)];
            if self.beliefs.outshines(figure.origin, self.is_enemy(other), dullest) && self.can_see(&eyes, other) {
                self.sight(&eyes, other);
            }
        }
        self.look_at_missiles(&eyes);
        self.look_at_items(&eyes);
        self.mind_objectives(&eyes);
    }

    /// For someone in the field of view.
    fn can_see(&mut self, eyes: &Eyes, other: &Player) -> bool {
        let (origin, rules) = (other.body.origin, &self.atlas.class(other.class).movement);
        if other.powers.contains(Powers::INVISIBILITY) && origin.distance(self.beliefs.own.body.origin) >= SHIMMER_RANGE
        {
            return false;
        }
        let known = self.beliefs.contact(other.id);
        // The chest every frame; the head and the feet by turns, or both while the eye is on that player.
        let hull = movement::hull(rules, &other.body);
        let followed = known.is_some_and(|contact| self.atlas.now - contact.seen_at < BLINK_MS);
        let mut parts = [hull.center().z, hull.max.z - 4.0, hull.min.z + 6.0];
        let frames_a_turn = if known.is_some() { 1 } else { 2 };
        parts.swap(1, 1 + (self.atlas.now / self.atlas.frame_ms / frames_a_turn).rem_euclid(2) as usize);
        let slot = usize::from(other.id) % self.beliefs.screens.len();
        let screens = &mut self.beliefs.screens[slot];
        parts[..if followed { 3 } else { 2 }]
            .iter()
            .any(|height| eyes.scene.sees_again(eyes.at, origin + Vec3::Z * *height, screens))
    }

    fn sight(&mut self, eyes: &Eyes, other: &Player) {
        let (atlas, now, origin) = (self.atlas, self.atlas.now, other.body.origin);
        let enemy = self.is_enemy(other);
        let Some(contact) = self.beliefs.track(atlas, other.id, enemy, origin) else { return };
        // A glimpse that ended before it was noticed does not count towards the next.
        let gap = now - contact.seen_at;
        let fresh =
            gap > BLINK_MS || (gap > FLICKER_MS.max(2 * atlas.frame_ms) && contact.seen_at < contact.noticed_at);
        let noticed_at = fresh.then(|| {
            let recent = now - contact.sensed_at < EXPECTED.0 && now >= contact.known_at;
            recent || contact.trail.share_near(origin, EXPECTED.1) > 0.0
        });
        let noticed_at = noticed_at.map(|expected| {
            let aside = (1.0 - (origin - eyes.at).normalize_or_zero().dot(eyes.forward)) / (1.0 - FIELD_OF_VIEW);
            now + (self.reaction(expected) as f32 * (1.0 + PERIPHERAL_DELAY * aside.min(1.0))) as Millis
        });
        let Some(contact) = self.beliefs.contact_mut(other.id) else { return };
        if let Some(noticed_at) = noticed_at {
            contact.history.clear();
            (contact.noticed_at, contact.known_at) = (noticed_at, contact.known_at.min(noticed_at));
        }
        contact.history.record(Sample::of(other));
        contact.habits.study(&contact.history, now, atlas.movement().run_speed);
        contact.sense(now, &atlas.rules().vitals);
        (contact.position, contact.velocity, contact.class) = (origin, other.body.velocity, other.class);
        (contact.seen_at, contact.weapon, contact.powers) = (now, other.weapon, other.powers);
    }

    fn look_at_missiles(&mut self, eyes: &Eyes) {
        let (now, id, origin, view) = (self.atlas.now, self.beliefs.own.id, self.beliefs.own.body.origin, self.view);
        // A missile that has passed is forgotten at once, but one that bounces about stays a danger.
        let lingers = |threat: &Threat| {
            self.atlas.rules().weapon(threat.missile.weapon).is_some_and(|weapon| weapon.bounce > 0.0)
        };
        self.beliefs
            .threats
            .retain(|threat| now - threat.seen_at < if lingers(threat) { FORESIGHT_MS } else { BLINK_MS });
        let near = view.shared.missiles.near(origin, DETAIL_RANGE).map(|index| &view.snapshot.missiles[index]);
        for missile in near.filter(|missile| missile.owner != Some(id) && eyes.could_make_out(missile.position)) {
            let to_me = origin - missile.position;
            let nearing = to_me.dot(missile.velocity) > 0.8 * to_me.length() * missile.velocity.length()
                || to_me.length() < NEAR_MISSILE;
            let known = self.beliefs.threats.iter().position(|threat| threat.missile.id == missile.id);
            let is_needless = known.map_or(self.beliefs.threats.is_full(), |index| {
                let threat = &self.beliefs.threats[index];
                threat.missile.velocity == missile.velocity && now - threat.seen_at < STRAIGHT_FLIGHT_MS
            });
            if !nearing || is_needless || !eyes.has_line_to(missile.position) {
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
            (Flight::seen(missile.position, missile.velocity, 0), self.atlas.rules().weapon(missile.weapon));
        match weapon.filter(|weapon| weapon.splash_radius > self.atlas.width()) {
            Some(weapon) => flight.advance(&self.beliefs.scene(self.atlas), weapon, FORESIGHT_MS),
            None => return (missile.position, self.atlas.now + FORESIGHT_MS),
        }
        (flight.position, self.atlas.now + flight.age_ms)
    }

    fn look_at_items(&mut self, eyes: &Eyes) {
        const UNDERFOOT: f32 = 56.0;
        let (atlas, now, shared) = (self.atlas, self.atlas.now, self.view.shared);
        let (last, origin) = (self.beliefs.next_look, self.beliefs.own.body.origin);
        let mut looks = 0;
        let near = atlas.knowledge.spots_near(origin, DETAIL_RANGE);
        let in_turn = near.clone().after(last).chain(near.take_while(|spot| *spot <= last));
        for spot in in_turn.take((ITEMS_PER_SECOND * atlas.frame_seconds()) as usize + 1) {
            self.beliefs.next_look = spot;
            let (position, belief) = (atlas.site(spot).position, &mut self.beliefs.items[spot]);
            let underfoot = position.distance_squared(origin) < UNDERFOOT * UNDERFOOT;
            if !underfoot
                && (now - belief.checked_at < RECHECK_MS
                    || (belief.timed && now < belief.due_at)
                    || !eyes.could_make_out(position))
            {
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
        let visible = self.view.shared.loose.near(eyes.at, DETAIL_RANGE).filter(|item| eyes.makes_out(item.position));
        loose.extend(visible.take(loose.remaining_capacity()).map(|item| (*item, now)));
    }
}
