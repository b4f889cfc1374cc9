//! Whether to fire: on where the bot believes that it aims, and never through an ally or into its own feet.

use super::Intent;
use super::lead::Lead;
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, Contact};
use crate::level::Contents;
use crate::math::{Angles, Bounds, Vec3};
use crate::predict::MissileFlight;
use crate::rules::WeaponRules;

/// The most damage to itself that a shot may do, as a share of what the bot can take.
const SELF_HARM: f32 = 0.15;
/// An ally is given this many units of room, for its own moving and the aim's wander.
const ALLY_MARGIN: f32 = 12.0;
/// How long an ally that is out of view is still minded.
const ALLY_MEMORY_MS: i64 = 400;

pub fn fires(atlas: &Atlas, beliefs: &Beliefs, intent: &Intent, view: Angles) -> bool {
    let Some((lead, tolerance)) = intent.shot else { return false };
    let ready = i64::from(beliefs.own.weapon_wait_ms) <= atlas.frame_ms;
    ready
        && view.turn_to(intent.gaze.view).length() <= tolerance
        && atlas.rules().weapon(beliefs.own.weapon).is_some_and(|weapon| is_safe(atlas, beliefs, weapon, &lead, view))
}

/// Where a shot along `view` ends, if that is near enough to where it is meant to.
fn outcome(
    atlas: &Atlas,
    beliefs: &Beliefs,
    weapon: &WeaponRules,
    lead: &Lead,
    eye: Vec3,
    view: Angles,
) -> Option<Vec3> {
    let scene = beliefs.scene(atlas);
    if weapon.gravity > 0.0 {
        let mut flight = MissileFlight::launch(weapon, eye, view.forward());
        flight.advance(&scene, weapon, lead.flight_ms);
        return (flight.position.distance(lead.point) < weapon.splash_radius.max(atlas.width()))
            .then_some(flight.position);
    }
    if weapon.splash_radius < atlas.width() {
        return Some(lead.point);
    }
    let end = eye + view.forward() * lead.point.distance(eye);
    let burst = scene.sweep(eye, end, Bounds::POINT, Contents::SOLID).end;
    (burst.distance(lead.point) < 0.8 * weapon.splash_radius).then_some(burst)
}

fn is_safe(atlas: &Atlas, beliefs: &Beliefs, weapon: &WeaponRules, lead: &Lead, view: Angles) -> bool {
    let (rules, body) = (atlas.rules(), &beliefs.own.body);
    let eye = super::muzzle(atlas, beliefs);
    let Some(end) = outcome(atlas, beliefs, weapon, lead, eye, view) else { return false };
    let splash_on = |origin: Vec3| weapon.splash_at(rules.movement.hull.moved(origin).nearest(end).distance(end));
    let by_then = body.origin + body.velocity * crate::math::seconds(lead.flight_ms + atlas.frame_ms);
    let endangers = |ally: &Contact| {
        let room = rules.movement.hull.moved(ally.position).grown(Vec3::splat(ALLY_MARGIN));
        room.entered_at(eye, end).is_some() || (rules.mode.friendly_fire && splash_on(ally.position) > 0.0)
    };
    let mut allies =
        beliefs.contacts.iter().filter(|contact| !contact.enemy && atlas.now - contact.seen_at < ALLY_MEMORY_MS);
    splash_on(by_then) * rules.vitals.self_damage <= SELF_HARM * beliefs.stack(atlas) && !allies.any(endangers)
}
