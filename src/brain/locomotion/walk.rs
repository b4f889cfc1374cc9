//! Following a path over the ground: cutting corners, lining up for links, and watching for stalls.

use super::corners::{is_within_turn, round_a_jamb, sidestep};
use super::crossing::{Crossing, WAITING_WIDTHS};
use super::hop::Hop;
use super::{BACK_OFF_MS, Legs, Look, Outcome, STALL_MS, Stride};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::brain::skill::Skill;
use crate::math::{Millis, Rng, Vec3, nearest_share};
use crate::movement::{self, MovementModel};
use crate::nav::{BLOCKING, Footing, Link, LinkId, PathState, Steering, Travel};

/// How often the bot checks that it can still walk straight to its next waypoint.
const CHECK_MS: Millis = 250;
/// After so long without getting nearer to a waypoint, the bot may be circling round it.
const CIRCLING_MS: Millis = 250;
/// A corner is cut once the way is clear to a point this many player widths beyond it, tried from this many before.
const CUT_WIDTHS: (f32, f32) = (3.0, 2.5);
/// The eyes run this many seconds ahead of the feet.
const GAZE_SECONDS: f32 = 0.8;
/// A lift or platform is waited for this long.
const PATIENCE_MS: Millis = 8000;

/// Swims a little above the straight line, but along the bottom where something hangs into the water.
fn swim(atlas: &Atlas, beliefs: &Beliefs, point: Vec3) -> Steering {
    let (body, rules, ground) = (&beliefs.own.body, atlas.movement(), atlas.ground());
    let above = point + Vec3::Z * (0.1 * (point - body.origin).truncate().length()).min(rules.step_height);
    let ahead = body.origin.move_towards(point.with_z(body.origin.z), atlas.width());
    let blocked = beliefs.scene(atlas).sweep(body.origin, ahead, movement::hull(rules, body), BLOCKING).fraction < 1.0;
    let bottom =
        ground.beneath(body.origin).filter(|_| blocked).map(|cell| ground.walk(cell, ahead.truncate(), |_| true));
    Steering::swim_to(
        body,
        bottom.filter(|walk| walk.arrived).map_or(above, |walk| above.with_z(ground.cell(walk.last).z)),
    )
}

impl Legs {
    /// The link that starts at the next waypoint.
    pub(super) fn link_ahead<'a>(&self, atlas: &Atlas<'a>) -> Option<(LinkId, &'a Link)> {
        let id = self.path.waypoints().get(self.next).filter(|_| self.path.state == PathState::Valid)?.link?;
        Some((id, atlas.navigation.mesh.link(id)))
    }

    /// Whether the bot can walk straight to `point`, with `room` cells to spare once it is clear of where it stands.
    fn is_clear_to(&self, atlas: &Atlas, from: Vec3, point: Vec3, room: u8) -> bool {
        let ground = atlas.ground();
        ground.beneath(from).is_some_and(|start| {
            let here = ground.cell(start);
            let walk = ground.skim(start, point.truncate(), |cell| {
                cell.room >= room.min(here.room) && (cell.area - here.area).is_empty()
            });
            walk.arrived
                && (ground.cell(walk.last).z - point.z).abs() < 3.0 * ground.step
                && !atlas.overlay.blocks(from, point)
        })
    }

    /// Moves on past the waypoints that are done with, and starts a link once the bot is set up for it.
    pub(super) fn advance(&mut self, atlas: &Atlas, beliefs: &Beliefs) {
        let (body, width) = (&beliefs.own.body, atlas.width());
        let stand_off = self.destination.map_or(0.0, |destination| destination.stand_off);
        while let Some(&waypoint) = self.path.waypoints().get(self.next) {
            if let Some((id, link)) = self.link_ahead(atlas) {
                let onward = self.path.waypoints().get(self.next + 2).map(|onward| onward.position);
                self.crossing = Crossing::begin(atlas, beliefs, &self.whereabouts, (id, link), onward);
                return;
            }
            let offset = waypoint.position - body.origin;
            let distance = offset.truncate().length();
            let level = offset.z.abs() < 2.5 * width || (self.whereabouts.swimming && waypoint.travel == Travel::Swim);
            let Some(after) = self.path.waypoints().get(self.next + 1) else {
                let there = distance < 0.3 * width && offset.z.abs() < 0.7 * width;
                if there || offset.length() < stand_off {
                    self.end(Outcome::Arrived);
                }
                return;
            };
            let step = body.velocity.truncate().length() * atlas.frame_seconds();
            let beyond = waypoint.position.move_towards(after.position, CUT_WIDTHS.0 * width);
            let reached = level && distance < (0.5 * waypoint.radius).max(0.6 * step).max(0.15 * width);
            let cuts = || level && distance < CUT_WIDTHS.1 * width && self.is_clear_to(atlas, body.origin, beyond, 2);
            if !(self.next == 0 || reached || cuts()) {
                return;
            }
            self.aim_at(self.next + 1, atlas.now);
        }
        self.end(Outcome::Arrived);
    }

    pub(super) fn watch_progress(&mut self, atlas: &Atlas, beliefs: &Beliefs, rng: &mut Rng) {
        let (body, origin, now) = (&beliefs.own.body, beliefs.own.body.origin, atlas.now);
        let Some(&waypoint) = self.path.waypoints().get(self.next) else { return };
        let before = self.path.waypoints()[self.next.saturating_sub(1)];
        let distance = waypoint.position.distance(origin);
        if distance < self.best.0 - 0.25 * atlas.width() || self.whereabouts.is_in_flight() {
            self.best = (distance, now);
        } else if !body.grounded() && body.velocity.truncate().length() > 1.1 * atlas.movement().run_speed {
            // Carried past by a hop or a blast: the way back counts as progress, and its time starts at the landing.
            if distance > self.best.0 {
                self.best = (distance, now);
            }
        }
        let link = self
            .link_ahead(atlas)
            .filter(|_| distance < (WAITING_WIDTHS + 1.0) * atlas.width() || self.whereabouts.cell.is_none());
        let on_a_deck = |link: &Link| [link.leaves, link.reaches].iter().any(|end| matches!(end, Footing::Deck { .. }));
        let patience = match link {
            Some((_, link)) if on_a_deck(link) => PATIENCE_MS,
            Some((_, link)) if link.travel == Travel::RocketJump => 3 * STALL_MS,
            _ if before.travel == Travel::Door || waypoint.travel == Travel::Door => 2 * STALL_MS,
            _ => STALL_MS,
        };
        let fell_in = self.whereabouts.swimming
            && before.travel == Travel::Walk
            && origin.z < before.position.z.min(waypoint.position.z) - 1.5 * atlas.width();
        // Each new path starts that clock afresh, so changes of mind could hide a stall for ever.
        if now - self.best.1 > patience || now - self.rut.1 > PATIENCE_MS {
            self.rut.1 = now;
            self.suffer_setback(link.map(|(id, _)| id), now);
            if link.is_none() {
                self.back_off(atlas, rng, BACK_OFF_MS);
            }
        } else if now - self.checked_at >= CHECK_MS
            && (body.grounded() || fell_in)
            && !link.is_some_and(|(_, link)| on_a_deck(link))
        {
            self.checked_at = now;
            let (from, to) = (before.position, waypoint.position);
            let on_line = from.lerp(to, nearest_share(from.truncate(), to.truncate(), origin.truncate()));
            let off_line = (on_line - origin).truncate().length() > 0.6 * atlas.width()
                || (on_line.z - origin.z).abs() > 1.5 * atlas.width();
            if off_line && !self.is_clear_to(atlas, origin, to, 0) {
                self.wants_path = true;
                // A bot that keeps falling off on its way to a link must come to try another.
                if origin.z < from.z.min(to.z) - 3.0 * atlas.width() {
                    self.suffer_setback(self.link_ahead(atlas).map(|(id, _)| id), now);
                }
            }
        }
    }

    pub(super) fn walk(&mut self, atlas: &Atlas, beliefs: &Beliefs, skill: &Skill, at_ease: bool) -> Stride {
        let (body, rules, dt) = (&beliefs.own.body, atlas.movement(), atlas.frame_seconds());
        let waypoints = self.path.waypoints();
        let (waypoint, travel) = (waypoints[self.next], waypoints[self.next.saturating_sub(1)].travel);
        let (offset, look) =
            ((waypoint.position - body.origin).truncate(), Look::Ahead(self.gaze_point(atlas, body.origin)));
        let link = self.link_ahead(atlas).map(|(_, link)| link);
        // Running over the top of a slope is a leap, which must not carry past where a link starts.
        let descent = body.origin.z - waypoint.position.z;
        if link.is_some_and(|link| link.leaves == Footing::Floor) && body.grounded() && descent > rules.step_height {
            let speed = 0.75 * offset.length() / movement::model(rules).arc(0.0).landing_time(-descent);
            if speed < rules.run_speed && travel == Travel::Walk {
                let velocity =
                    sidestep(atlas, self.whereabouts.cell, body.origin, offset) * speed.max(0.35 * rules.run_speed);
                return Stride::exact(Steering::match_velocity(rules, body, velocity, dt)).looking(look);
            }
        }
        if let Some(stride) = link.and_then(|link| Crossing::line_up(atlas, beliefs, &self.whereabouts, link)) {
            return if matches!(stride.look, Look::Anywhere) { stride.looking(look) } else { stride };
        }
        if self.whereabouts.swimming {
            return Stride::exact(swim(atlas, beliefs, waypoint.position)).looking(look);
        }
        let plain = at_ease && travel == Travel::Walk && !self.wants_path;
        let must_stop = link.is_some() || waypoint.travel != Travel::Walk;
        let onward = waypoints.get(self.next + 1).filter(|_| !must_stop).map(|after| after.position);
        if offset.dot(body.velocity.truncate()) < 0.0
            && !onward.is_some_and(|after| (after - body.origin).dot(body.velocity) > 0.0)
        {
            // The way has turned in mid-hop, so more speed would only have to be lost again.
            self.hop = Hop::default();
        }
        let cut = self.hop.take_off(atlas, beliefs, skill, if plain { &waypoints[self.next..] } else { &[] });
        if let Some(stride) = self.hop.stride(atlas, beliefs) {
            if cut > 0 {
                self.aim_at(self.next + cut, atlas.now);
            }
            return stride;
        }
        // Leaning against the drift makes turns crisp, and evens out the coarseness of keys.
        let direction = sidestep(atlas, self.whereabouts.cell, body.origin, offset);
        let drift = body.velocity.truncate().reject_from_normalized(direction) / rules.run_speed;
        let ducks = travel == Travel::Crouch || (waypoint.travel == Travel::Crouch && offset.length() < atlas.width());
        let lift = if ducks { -1.0 } else { 0.0 };
        let tight = waypoint.radius < 0.25 * atlas.width() && offset.length() < 1.5 * atlas.width();
        if let Some(way) = self.whereabouts.is_safe().then(|| round_a_jamb(atlas, beliefs, offset)).flatten() {
            return Stride::exact(Steering { lift, ..Steering::toward(way) }).looking(look);
        }
        let stride = match waypoint.travel {
            Travel::Arrive if offset.length() < atlas.width() => {
                Stride::exact(Steering { lift, ..Steering::stop_at(rules, body, waypoint.position, dt) })
            }
            // At full speed the top of a slope would throw the bot past where the link starts, or over a deadly edge.
            _ if body.grounded()
                && body.velocity.z > 0.15 * rules.run_speed
                && ((link.is_some() && offset.length() < 6.0 * atlas.width()) || !self.whereabouts.is_safe()) =>
            {
                Stride::exact(Steering::match_velocity(rules, body, direction * 0.55 * rules.run_speed, dt))
            }
            _ if tight && body.grounded() => Stride::exact(Steering {
                lift,
                ..Steering::match_velocity(rules, body, direction * rules.run_speed, dt)
            }),
            _ => Stride::keys(Steering { lift, ..Steering::toward((direction - 0.8 * drift).normalize_or_zero()) }),
        };
        let circles = atlas.now - self.best.1 >= CIRCLING_MS && is_within_turn(rules, body, offset);
        Stride { homing: circles || (must_stop && offset.length() < 3.0 * atlas.width()), look, ..stride }
    }

    /// A point some way along the path, at the height of the eyes.
    fn gaze_point(&self, atlas: &Atlas, from: Vec3) -> Vec3 {
        let (mut point, mut left) = (from, GAZE_SECONDS * atlas.movement().run_speed);
        for waypoint in self.path.waypoints()[self.next..].iter().take(4) {
            let next = point.move_towards(waypoint.position, left);
            (left, point) = (left - next.distance(point), next);
            if left < 1.0 || waypoint.travel == Travel::Teleport {
                break;
            }
        }
        point + Vec3::Z * atlas.movement().eye_height
    }
}
