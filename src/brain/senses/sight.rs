//! What a bot attends to with its eyes, and seeing other players.

use arrayvec::ArrayVec;

use super::Sensing;
use super::eyes::{Eyes, FIELD_OF_VIEW};
use super::observation::landmarks;
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, MOST_CONTACTS};
use crate::frame::{Life, Player, PlayerId};
use crate::level::Outlook;
use crate::math::{Millis, Vec3};
use crate::predict::Sample;
use crate::rules::Powers;

/// Within this many player widths, someone is felt whichever way the bot faces.
const TOUCHING_WIDTHS: f32 = 1.8;
/// The shimmer of an invisible player shows within this many units.
const SHIMMER_RANGE: f32 = 250.0;
/// Someone who was out of view for less than this needs no new reaction.
pub(super) const BLINK_MS: Millis = 300;
/// And while reacting, for less than this.
const FLICKER_MS: Millis = 100;
/// Someone is expected if sensed this recently, or guessed to be within this many units of where they appear.
const EXPECTED: (Millis, f32) = (2500, 200.0);
/// At the edge of the view a reaction takes this share longer.
const PERIPHERAL_DELAY: f32 = 0.35;
/// A bot that has its target in view only glances at all else, this often, unless it is within so many player widths.
const GLANCE: (Millis, f32) = (100, 5.0);
/// About so many of the nearest players are looked for in every frame.
const CROWD: f32 = 32.0;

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
    pub(super) fn look(&mut self, target: Option<PlayerId>) {
        let (view, id) = (self.view, self.beliefs.own.id);
        let eyes = Eyes::new(self.atlas, self.beliefs, self.atlas.scene(&view.shared.movers));
        let outlook = self.atlas.outlook(view.shared.clusters[usize::from(id)]);
        let is_fighting = self.look_at_players(&eyes, outlook, target);
        let is_glancing = self.is_glancing(id);
        if is_glancing || !(is_fighting && self.beliefs.contacts.is_full()) {
            self.look_at_missiles(&eyes);
        }
        if is_glancing || !is_fighting {
            self.look_at_items(&eyes, outlook);
        }
        if !is_fighting {
            self.look_at_loose_items(&eyes);
        }
        self.mind_objectives(&eyes);
    }

    /// Says whether the target is in view.
    fn look_at_players(&mut self, eyes: &Eyes, outlook: Outlook, target: Option<PlayerId>) -> bool {
        let (view, id, origin) = (self.view, self.beliefs.own.id, self.beliefs.own.body.origin);
        let touching = TOUCHING_WIDTHS * self.atlas.width();
        let may_show = |other: PlayerId, point: Vec3| {
            (eyes.faces(point) || point.distance_squared(origin) < touching * touching)
                && !outlook.hides(view.shared.clusters[usize::from(other)])
        };
        // Those in mind come first, wherever they are, and the target before them all.
        let mut known: ArrayVec<PlayerId, MOST_CONTACTS> = self.beliefs.contacts.iter().map(|known| known.id).collect();
        known.iter().position(|id| Some(*id) == target).into_iter().for_each(|place| known.swap(0, place));
        let mut is_fighting = false;
        for other in known.iter().filter_map(|id| view.player(*id)) {
            if other.life != Life::Alive || !may_show(other.id, other.body.origin) {
                continue;
            }
            let is_aside = is_fighting && self.can_wait(other);
            // Two players glance at each other in the same frame, and so share the test.
            if (!is_aside || self.is_glancing(id + other.id)) && self.can_see(eyes, other, is_aside) {
                self.sight(eyes, other);
                is_fighting |= Some(other.id) == target;
            }
        }
        // A mind that is full or in a fight looks round for newcomers only in every other frame.
        let turn = self.atlas.now / self.atlas.frame_ms + Millis::from(id);
        if (known.is_full() || is_fighting) && turn % 2 != 0 {
            return is_fighting;
        }
        // A newcomer must be near enough to push another out of mind.
        let dullest = self.beliefs.dullest(self.atlas.now).map_or(f32::INFINITY, |(_, dullness)| dullness);
        let reach = Beliefs::farthest_to_outshine(dullest).min(reach_in_a_crowd(self.atlas, turn));
        for figure in view.shared.figures.near(origin, reach) {
            let is_near = figure.origin.distance_squared(origin) <= reach * reach;
            if !(is_near && may_show(figure.id, figure.origin)) || figure.id == id || known.contains(&figure.id) {
                continue;
            }
            let other = &view.snapshot.players[usize::from(figure.index)];
            if self.beliefs.outshines(figure.origin, self.is_enemy(other), dullest) && self.can_see(eyes, other, true) {
                self.sight(eyes, other);
            }
        }
        is_fighting
    }

    fn is_glancing(&self, phase: PlayerId) -> bool {
        (self.atlas.now + GLANCE.0 / 2 * Millis::from(phase)).rem_euclid(GLANCE.0) < self.atlas.frame_ms
    }

    /// Whether a glance will do for someone in mind. A reaction that is under way needs an unbroken look.
    fn can_wait(&self, other: &Player) -> bool {
        let reacting = self.beliefs.contact(other.id).is_some_and(|contact| {
            contact.seen_at < contact.noticed_at && self.atlas.now - contact.seen_at <= FLICKER_MS
        });
        !reacting && other.body.origin.distance(self.beliefs.own.body.origin) > GLANCE.1 * self.atlas.width()
    }

    /// For someone in the field of view, who may be looked for only `seldom`.
    fn can_see(&mut self, eyes: &Eyes, other: &Player, seldom: bool) -> bool {
        let origin = other.body.origin;
        if other.powers.contains(Powers::INVISIBILITY) && origin.distance(self.beliefs.own.body.origin) >= SHIMMER_RANGE
        {
            return false;
        }
        let known = self.beliefs.contact(other.id);
        // The eyes every frame; the chest and the feet by turns, or both while the eye is on that player.
        let [other_eyes, mut parts @ ..] = landmarks(self.atlas, other);
        let followed = known.is_some_and(|contact| self.atlas.now - contact.seen_at < BLINK_MS);
        let frames_a_turn = if seldom { 2 } else { 1 };
        parts.swap(0, (self.atlas.now / self.atlas.frame_ms / frames_a_turn).rem_euclid(2) as usize);
        let slot = usize::from(other.id) % self.beliefs.screens.len();
        let screens = &mut self.beliefs.screens[slot];
        let eye_to_eye = || eyes.scene.sees_both_ways(eyes.at, other_eyes, screens);
        self.sightlines.between(self.beliefs.own.id, other.id, eye_to_eye)
            || parts[..1 + usize::from(followed)].iter().any(|part| eyes.scene.sees_again(eyes.at, *part, screens))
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
}
