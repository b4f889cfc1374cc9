//! Where the bot's feet are: on the mesh, on a mover, in water, thrown by a pad, or falling.

use crate::brain::atlas::Atlas;
use crate::brain::beliefs::Beliefs;
use crate::collision::Target;
use crate::level::Contents;
use crate::math::{Bounds, Millis, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{self, Cell, Place, Reach, Steering};

/// Standing off the mesh for this long means being lost.
const LOST_MS: Millis = 1500;
/// The moments of a fall, in seconds, at which somewhere to land is looked for.
const FALL_TIMES: [f32; 5] = [0.1, 0.35, 0.65, 1.0, 1.5];
/// Staying within this many player widths of one spot for this long, with no firm ground, means being wedged.
const WEDGED: (f32, Millis) = (2.0, 2000);
/// Air is looked for this many player widths above a swimmer.
const DEEPEST_WIDTHS: f32 = 40.0;
const RETHINK_MS: Millis = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// The ground at or just below the feet.
    pub cell: Option<Cell>,
    pub swimming: bool,
    /// The pad that is throwing the bot in this very frame.
    pub thrown_by: Option<nav::Footing>,
    grounded: bool,
    on_mover: Option<crate::level::ModelId>,
    deck_was_at: Option<Vec3>,
    off_mesh_since: Option<Millis>,
    /// Where and when it was last on the mesh, on a mover, swimming or getting anywhere.
    anchor: Option<(Vec3, Millis)>,
    submerged_since: Option<Millis>,
    last_ground: Option<Vec3>,
    /// Where it is trying to come down, and when it chose that.
    landing: Option<(Option<Vec3>, Millis)>,
}

impl Footing {
    pub fn update(&mut self, atlas: &Atlas, beliefs: &Beliefs) {
        let (body, ground, rules, scene) = (&beliefs.own.body, atlas.ground(), atlas.movement(), beliefs.scene(atlas));
        let drop =
            if body.grounded() { ground.step } else { atlas.navigation.profile.jump_height() + 2.0 * ground.step };
        self.grounded = body.grounded();
        self.cell =
            ground.beneath(body.origin).map(|cell| *ground.cell(cell)).filter(|cell| body.origin.z - cell.z <= drop);
        let dry = self.cell.is_some_and(|cell| !cell.area.contains(nav::Area::WATER) && self.grounded);
        self.swimming = !dry && nav::is_swimming(&scene, body);
        let submerged = self.swimming && scene.contents(beliefs.eye(atlas)).intersects(Contents::LIQUID);
        self.submerged_since = self.submerged_since.or(Some(atlas.now)).filter(|_| submerged);
        self.thrown_by = movement::touch_triggers(atlas.world, rules, &mut body.clone()).pad.map(nav::Footing::Pad);
        let unsure = self.grounded
            && self.cell.is_none_or(|cell| cell.area.contains(nav::Area::RISKY))
            && !beliefs.movers.is_empty();
        let under = unsure.then(|| {
            scene.sweep(body.origin, body.origin - Vec3::Z * 4.0, movement::hull(rules, body), Contents::SOLID).target
        });
        // No path starts on a mover that is not for riding, such as a button, so standing there is being off the mesh.
        let has_deck = |model| {
            let mut stations = atlas.navigation.stations();
            stations.any(|(_, footing)| matches!(footing, nav::Footing::Deck { model: own, .. } if own == model))
        };
        self.on_mover = match under {
            Some(Target::Mover(model)) if has_deck(model) => Some(model),
            _ => None,
        };
        let deck = self.on_mover.and_then(|model| beliefs.mover(model));
        let jammed = deck.is_some_and(|(at, velocity)| velocity != Vec3::ZERO && self.deck_was_at == Some(at));
        self.deck_was_at = deck.map(|(at, _)| at);
        let near_mesh = || {
            ground
                .nearest(body.origin, Bounds::new(body.origin, body.origin).grown(Vec3::splat(ground.step)), |_| true)
                .is_some()
        };
        let adrift = self.cell.is_none()
            && self.on_mover.is_none()
            && body.velocity.z.abs() < 100.0
            && !self.swimming
            && !near_mesh();
        self.off_mesh_since = self
            .off_mesh_since
            .or(Some(atlas.now))
            .filter(|_| adrift || (self.cell.is_none() && self.off_mesh_since.is_some() && !self.grounded));
        let firm =
            self.swimming || (deck.is_some() && !jammed) || (self.grounded && (self.cell.is_some() || near_mesh()));
        let held = self.anchor.filter(|(spot, _)| !firm && spot.distance(body.origin) < WEDGED.0 * atlas.width());
        self.anchor = held.or(Some((body.origin, atlas.now)));
        if self.grounded {
            self.landing = None;
            self.last_ground = self.cell.map(|_| body.origin).or(self.last_ground);
        }
    }

    pub fn is_lost(&self, now: Millis) -> bool {
        self.off_mesh_since.is_some_and(|since| now - since > LOST_MS) || self.is_wedged(now)
    }

    /// Between steep slopes, on a jammed lift, or under something that a pad throws it against.
    fn is_wedged(&self, now: Millis) -> bool {
        self.anchor.is_some_and(|(_, since)| now - since > WEDGED.1)
    }

    /// No deadly edge is known to be near.
    pub fn is_safe(&self) -> bool {
        self.cell.is_none_or(|cell| cell.safety > 6)
    }

    /// High in the air, where no path can start.
    pub fn is_in_flight(&self) -> bool {
        !self.grounded && !self.swimming && self.cell.is_none() && self.thrown_by.is_none()
    }

    pub fn needs_air(&self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        let breathless =
            self.submerged_since.is_some_and(|since| atlas.now - since > atlas.rules().vitals.breath_ms * 2 / 3);
        let (scene, origin, rules) = (beliefs.scene(atlas), beliefs.own.body.origin, atlas.movement());
        // Under a roof, rising would only pin the bot to it: the way on is the way to air.
        let air_above = || {
            let (hull, rise) = (movement::hull(rules, &beliefs.own.body), Vec3::Z * DEEPEST_WIDTHS * atlas.width());
            let top = scene.sweep(origin, origin + rise, hull, nav::BLOCKING).end;
            !scene.contents(beliefs.eye(atlas) + top - origin).intersects(Contents::LIQUID)
        };
        breathless && air_above()
    }

    pub fn is_burning(&self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        self.swimming && beliefs.scene(atlas).contents(beliefs.own.body.origin).intersects(nav::HARMFUL)
    }

    pub fn place(&self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Place> {
        let (navigation, origin) = (atlas.navigation, beliefs.own.body.origin);
        let pad = self.thrown_by.and_then(|pad| navigation.stations().find(|(_, footing)| *footing == pad));
        // On a mover, the deck that counts is the one that it is nearest to or making for.
        let deck = self.on_mover.and_then(|model| {
            let (at, velocity) = beliefs.mover(model)?;
            let decks = navigation.stations().filter_map(|(place, footing)| match footing {
                nav::Footing::Deck { model: own, origin } if own == model => Some((
                    place,
                    (origin - at).length() - 1e3 * (origin - at).dot(velocity).signum() * velocity.length().min(1.0),
                )),
                _ => None,
            });
            decks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
        });
        let floor = || {
            self.cell
                .map(|cell| Place { polygon: cell.polygon, point: origin.with_z(cell.z) })
                .filter(|place| atlas.overlay.is_free(place.point))
        };
        pad.map(|(place, _)| place).or(deck).or_else(floor).or_else(|| atlas.overlay.locate(origin))
    }

    /// Steering for a bot that is in the air by accident, towards ground that it can still reach.
    pub fn rescue(&mut self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Steering> {
        let body = &beliefs.own.body;
        let knocked = body.velocity.truncate().length() > 1.1 * atlas.movement().run_speed;
        let is_safe_ahead = || {
            let ahead = (body.origin + body.velocity * FALL_TIMES[2]).truncate();
            atlas
                .ground()
                .beneath(body.origin)
                .is_some_and(|cell| atlas.ground().skim(cell, ahead, |_| true).safety > 5)
        };
        let is_over_safe_ground = || self.cell.is_some_and(|cell| cell.safety > 5 && (!knocked || is_safe_ahead()));
        if self.grounded || self.swimming || is_over_safe_ground() || self.is_wedged(atlas.now) {
            return None;
        }
        if self.landing.is_none_or(|(_, chosen_at)| atlas.now - chosen_at >= RETHINK_MS) {
            self.landing = Some((self.choose_landing(atlas, beliefs), atlas.now));
        }
        let landing = self.landing?.0?;
        Some(Steering::land_on(atlas.movement(), body, landing, atlas.frame_seconds()))
    }

    fn choose_landing(&self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Vec3> {
        let (body, ground, rules) = (&beliefs.own.body, atlas.ground(), atlas.movement());
        let model = movement::model(rules);
        let arc = model.arc(body.velocity.z);
        let apex = body.origin.z + arc.apex_height();
        let homely = |cell: &Cell| atlas.navigation.reach(cell.polygon) >= Reach::RocketJump;
        let below = FALL_TIMES.into_iter().filter_map(|time| {
            let point = (body.origin + body.velocity * time).with_z(apex);
            ground.beneath(point).filter(|cell| homely(ground.cell(*cell)))
        });
        let known = self
            .landing
            .and_then(|(landing, _)| landing)
            .into_iter()
            .chain(self.last_ground)
            .filter_map(|point| ground.beneath(point));
        // The steady push that it would take to come down there, as a share of the most that the air allows.
        let effort = |point: Vec3| {
            let time = arc.landing_time(point.z - body.origin.z).max(0.01);
            let needed =
                2.0 * ((point - body.origin).truncate() - body.velocity.truncate() * time).length() / (time * time);
            let too_high = if point.z > apex + ground.step { 1e6 } else { 0.0 };
            needed / model.air_control().max(1.0) + too_high
        };
        let spots = below.chain(known).map(|cell| ground.position(ground.inset(cell, 3, 3)));
        spots.map(|point| (effort(point), point)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }
}
