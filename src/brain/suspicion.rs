//! Thinking about enemies that are out of sight: where they can be, and where they would come into view.

use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact, Trail};
use super::senses::Eyes;
use crate::collision::Screens;
use crate::frame::PlayerId;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::Place;
use crate::rules::Powers;

/// A trail is given up when there has been no news for this long.
const COLD_MS: Millis = 15_000;
/// After so many milliseconds without a sound, nobody is within so many units.
const SILENCE: (Millis, f32) = (700, 300.0);
/// Guesses within this many units of each other back each other up.
const CLUSTER: f32 = 400.0;
/// A hunch is kept until another is this many times as good.
const CONVICTION: f32 = 2.5;
/// The eyes guard against an enemy that is at least this likely to be within this many seconds' run.
const WORRY: (f32, f32) = (0.35, 2.2);
/// The most portals that are looked through for the corner that hides it.
const DEEPEST_CORNER: usize = 7;

/// The lost enemy that matters most.
#[derive(Clone, Copy, Debug)]
pub struct Suspicion {
    pub id: PlayerId,
    /// The likeliest place for it, how likely, and how many seconds away.
    pub place: Place,
    pub chance: f32,
    pub seconds: f32,
    /// Where it would appear, if it may be about to.
    pub corner: Option<Vec3>,
}

/// One mind follows one trail: that of whoever was heard of last, allowing for distance.
fn quarry(atlas: &Atlas, beliefs: &Beliefs) -> Option<usize> {
    let lost = beliefs.contacts.iter().enumerate().filter(|(_, contact)| {
        let known = atlas.now >= contact.known_at || contact.died_at > contact.sensed_at;
        contact.enemy && known && contact.seen_at != atlas.now && atlas.now - contact.heard_of_at() < COLD_MS
    });
    let staleness = |contact: &Contact| match contact.died_at > contact.sensed_at {
        true => atlas.now - contact.died_at + COLD_MS,
        false => atlas.now - contact.sensed_at + contact.position.distance(beliefs.own.body.origin) as Millis,
    };
    lost.min_by_key(|(_, contact)| staleness(contact)).map(|(index, _)| index)
}

pub fn suspect(
    atlas: &Atlas,
    beliefs: &mut Beliefs,
    here: Place,
    before: Option<Suspicion>,
    rng: &mut Rng,
) -> Option<Suspicion> {
    let index = quarry(atlas, beliefs)?;
    let mut trail = std::mem::take(&mut beliefs.contacts[index].trail);
    let contact = &beliefs.contacts[index];
    if trail.started_at != contact.heard_of_at() {
        match contact.died_at > contact.sensed_at {
            true => trail.respawn(atlas, contact.died_at, here, rng),
            false => trail.start(atlas, (contact.sensed_at, contact.position, contact.velocity), here, rng),
        }
    }
    let (eyes, visible) =
        (Eyes::new(atlas, beliefs, beliefs.scene(atlas)), !contact.powers.contains(Powers::INVISIBILITY));
    let mut screens = Screens::default();
    // Anyone who came this near unseen would have been heard.
    let silent = atlas.now - contact.sensed_at > SILENCE.0;
    trail.follow(atlas, here, rng, |point| {
        (silent && point.distance(here.point) < SILENCE.1) || (visible && eyes.sees_again(point, &mut screens))
    });
    let suspicion = weigh(atlas, beliefs, &trail, here, contact.id, before.filter(|before| before.id == contact.id));
    beliefs.contacts[index].trail = trail;
    suspicion
}

fn weigh(
    atlas: &Atlas,
    beliefs: &Beliefs,
    trail: &Trail,
    here: Place,
    id: PlayerId,
    before: Option<Suspicion>,
) -> Option<Suspicion> {
    let pull = |place: Place| {
        let chance = trail.share_near(place.point, CLUSTER);
        let held = before.is_some_and(|before| before.place.point.distance(place.point) < 0.6 * CLUSTER);
        (
            chance * if held { CONVICTION } else { 1.0 } / (place.point.distance(here.point) + 2.0 * CLUSTER),
            chance,
            place,
        )
    };
    let (_, chance, place) = trail.places().map(pull).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let seconds = atlas.seconds_between(here, place);
    let worrying = chance >= WORRY.0 && atlas.seconds_between(place, here).min(seconds) < WORRY.1;
    Some(Suspicion { id, place, chance, seconds, corner: worrying.then(|| corner(atlas, beliefs, here, place)) })
}

/// The last place in sight on the way to `lair`. Where that way is not at hand, the lair itself.
pub fn corner(atlas: &Atlas, beliefs: &Beliefs, here: Place, lair: Place) -> Vec3 {
    let (scene, eye, mut polygon) = (beliefs.scene(atlas), beliefs.eye(atlas), here.polygon);
    if scene.sees(eye, lair.point) {
        return lair.point;
    }
    let mut last = None;
    for _ in 0..DEEPEST_CORNER {
        let Some(exit) = atlas.navigation.known_exit(polygon, lair.polygon).filter(|exit| exit.link.is_none()) else {
            break;
        };
        let gate = exit.left.midpoint(exit.right);
        (polygon, last) = (exit.to, Some(gate));
        if !scene.sees(eye, gate) {
            break;
        }
    }
    last.filter(|gate| gate.distance(here.point) > 3.0 * atlas.width()).unwrap_or(lair.point)
}
