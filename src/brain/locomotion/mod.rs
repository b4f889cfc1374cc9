//! The legs: they get a path to where the plan wants to be, follow it, and notice when that is not working.

mod corners;
mod crossing;
mod custom;
mod footing;
mod hop;
mod stride;
mod walk;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use self::crossing::{Crossing, Progress};
use self::footing::Footing as Whereabouts;
use self::hop::Hop;
use super::atlas::Atlas;
use super::beliefs::{Beliefs, LONG_AGO};
use super::skill::Skill;
use crate::math::{Millis, Rng, Vec2, Vec3, prefetch_one};
use crate::nav::{
    Abilities, Lane, LinkId, Overlay, Path, PathRequest, PathState, Place, Reach, Router, Steering, Trip,
};

pub use stride::{Gait, Look, Stride};

/// Each bot's own work for paths in a frame, and the largest search that it will make.
const PATH_BUDGET: i64 = 1500;
const SEARCH_NODES: usize = 1024;
const LONGEST_PATH: usize = 128;
/// Paths keep this many player widths of room where they can.
const ROOM_WIDTHS: f32 = 0.55;
/// Not getting nearer to the next waypoint for this long is a stall.
const STALL_MS: Millis = 1100;
const BACK_OFF_MS: Millis = 350;
/// A destination is given up after this many stalls and failed links.
const MOST_SETBACKS: u8 = 4;
/// After this many requests without a path the bot runs blindly, for this long in each direction.
const MOST_DEAD_ENDS: u8 = 20;
const BLUNDER_MS: Millis = 1200;
const DISTRUST_MS: Millis = 40_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Destination {
    pub point: Vec3,
    pub place: Option<Place>,
    pub finale: Option<LinkId>,
    pub abilities: Abilities,
    /// Stop this far short.
    pub stand_off: f32,
}

impl Destination {
    pub fn at(point: Vec3) -> Self {
        Self { point, ..Self::default() }
    }

    /// Somewhere to run past.
    pub fn by_way_of(atlas: &Atlas, point: Vec3) -> Self {
        Self { stand_off: 2.5 * atlas.width(), ..Self::at(point) }
    }

    pub fn for_item(atlas: &Atlas, spot: usize, abilities: Abilities) -> Self {
        let site = atlas.site(spot);
        let (place, finale) = atlas.navigation.approach(site).unzip();
        let abilities =
            if atlas.navigation.item_reach(site) == Ok(Reach::RocketJump) { abilities } else { Abilities::USUAL };
        Self { point: site.position, place, finale: finale.flatten(), abilities, stand_off: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Going,
    Arrived,
    #[default]
    Failed,
}

#[derive(Clone)]
pub struct Legs {
    destination: Option<Destination>,
    outcome: Outcome,
    /// The plan has not yet been told of the outcome.
    ended: bool,
    wants_path: bool,
    path: Path,
    lane: Lane,
    /// The waypoint that the bot is making for.
    next: usize,
    crossing: Option<Crossing>,
    whereabouts: Whereabouts,
    hop: Hop,
    /// The nearest that it has been to the next waypoint, and when.
    best: (f32, Millis),
    /// The spot that it has not got away from, though it wants to, and since when.
    rut: (Vec3, Millis),
    checked_at: Millis,
    setbacks: u8,
    /// Requests that found no path since the bot was last where players live.
    dead_ends: u8,
    backing_off: (Vec2, Millis),
    distrusted: ArrayVec<(LinkId, Millis), 6>,
}

impl Default for Legs {
    fn default() -> Self {
        Self {
            destination: None,
            outcome: Outcome::default(),
            ended: false,
            wants_path: false,
            path: Path::with_capacity(LONGEST_PATH),
            lane: Lane::new(SEARCH_NODES, SEARCH_NODES),
            next: 0,
            crossing: None,
            whereabouts: Whereabouts::default(),
            hop: Hop::default(),
            best: (f32::INFINITY, LONG_AGO),
            rut: (Vec3::INFINITY, LONG_AGO),
            checked_at: LONG_AGO,
            setbacks: 0,
            dead_ends: 0,
            backing_off: (Vec2::ZERO, LONG_AGO),
            distrusted: ArrayVec::new(),
        }
    }
}

impl Legs {
    pub fn reset(&mut self) {
        (self.dead_ends, self.backing_off.1) = (0, LONG_AGO);
        (self.destination, self.crossing, self.outcome, self.wants_path) = (None, None, Outcome::Failed, false);
        (self.path.state, self.whereabouts, self.hop) = (PathState::NoPath, Whereabouts::default(), Hop::default());
    }

    /// For when its links and polygons are to be those of another navigation.
    pub fn forget_mesh(&mut self) {
        self.distrusted.clear();
        self.lane.abandon();
    }

    pub fn head_for(&mut self, destination: Destination) {
        (self.destination, self.outcome, self.wants_path, self.setbacks) = (Some(destination), Outcome::Going, true, 0);
    }

    /// Gives up the trip, but for a link that is being crossed.
    pub fn halt(&mut self) {
        (self.destination, self.outcome, self.wants_path) = (None, Outcome::Arrived, false);
    }

    /// What is left of its path.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        let going = self.outcome == Outcome::Going && self.path.state == PathState::Valid;
        self.path.waypoints().iter().skip(self.next).filter(move |_| going).map(|waypoint| waypoint.position)
    }

    /// Starts fetching the waypoints that it is between.
    pub fn prefetch(&self) {
        self.path.waypoints().iter().skip(self.next.saturating_sub(1)).take(3).for_each(prefetch_one);
    }

    pub fn destination(&self) -> Option<Vec3> {
        self.destination.map(|destination| destination.point)
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// True once, when a trip has ended one way or the other.
    pub fn has_ended(&mut self) -> bool {
        std::mem::take(&mut self.ended)
    }

    /// Whether the bot is no longer where its path ended.
    pub fn has_strayed(&self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        let end = self.path.waypoints().last();
        self.crossing.is_none()
            && end.is_none_or(|end| end.position.distance(beliefs.own.body.origin) > 3.0 * atlas.width())
    }

    /// Where the bot's next path will start.
    pub fn place(&self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Place> {
        let landing =
            self.crossing.map(|crossing| Place { polygon: crossing.link.to_polygon, point: crossing.link.to });
        landing.or_else(|| self.whereabouts.place(atlas, beliefs))
    }

    pub fn review(&mut self, overlay: &Overlay) {
        overlay.review(&mut self.path);
        self.lane.review(overlay);
        if overlay.is_renumbered() {
            self.distrusted.clear();
            self.crossing = self.crossing.and_then(|crossing| custom::carry_over(crossing, overlay));
            self.destination = self.destination.map(|old| Destination { place: None, finale: None, ..old });
            self.wants_path = self.outcome == Outcome::Going;
        }
    }

    fn end(&mut self, outcome: Outcome) {
        // The plan may have moved on to another destination while a link was being finished.
        if !self.wants_path && self.outcome == Outcome::Going {
            (self.outcome, self.ended) = (outcome, true);
        }
    }

    fn aim_at(&mut self, waypoint: usize, now: Millis) {
        (self.next, self.best) = (waypoint, (f32::INFINITY, now));
    }

    fn distrust(&mut self, link: LinkId, until: Millis) {
        if self.distrusted.is_full() {
            self.distrusted.remove(0);
        }
        self.distrusted.push((link, until));
    }

    /// Whether the next link's fall would kill the bot, and would not have when the path was asked for.
    fn faces_fatal_fall(&self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        let healths = beliefs.own.health as f32..self.path.trip.health.unwrap_or(0.0);
        self.link_ahead(atlas).is_some_and(|(_, link)| healths.contains(&link.damage))
    }

    /// Counts a stall or a failed link, distrusts the link, and tries again or gives up.
    fn suffer_setback(&mut self, link: Option<LinkId>, now: Millis) {
        if let Some(link) = link {
            self.distrust(link, now + DISTRUST_MS);
        }
        (self.crossing, self.setbacks, self.best) = (None, self.setbacks.saturating_add(1), (f32::INFINITY, now));
        if self.setbacks >= MOST_SETBACKS {
            self.end(Outcome::Failed);
        } else {
            self.wants_path = self.outcome == Outcome::Going;
        }
    }

    /// Works out how far along its path the bot is, and whether it needs another.
    pub fn keep_track(&mut self, atlas: &Atlas, beliefs: &Beliefs, rng: &mut Rng) {
        let now = atlas.now;
        self.whereabouts.update(atlas, beliefs);
        if self.outcome != Outcome::Going || self.rut.0.distance(beliefs.own.body.origin) > 2.0 * atlas.width() {
            self.rut = (beliefs.own.body.origin, now);
        }
        if let Some(crossing) = &mut self.crossing {
            match crossing.progress(atlas, beliefs, &self.whereabouts) {
                Progress::Underway => return,
                Progress::Done => {
                    let (taken, overran) = (crossing.id, crossing.overruns);
                    let planned = self.link_ahead(atlas).map(|(planned, _)| planned);
                    // A pad's planned flight that could not be made would only be planned again, round and round.
                    if let Some(missed) = planned.filter(|planned| *planned != taken && !self.wants_path) {
                        self.distrust(missed, now + DISTRUST_MS);
                    }
                    self.wants_path |= planned != Some(taken) || overran;
                    self.crossing = None;
                    self.aim_at(self.next + 1, now);
                }
                Progress::Failed => {
                    let link = crossing.id;
                    self.suffer_setback(Some(link), now);
                }
            }
        }
        let expected = self.link_ahead(atlas).is_some_and(|(_, link)| link.leaves.launches());
        let going = self.outcome == Outcome::Going;
        if (self.whereabouts.thrown_by.is_some() || beliefs.news.teleported) && !expected {
            self.wants_path = going;
        }
        self.wants_path |= going && self.path.state == PathState::NeedsRepathing;
        if self.whereabouts.cell.is_some_and(|cell| atlas.navigation.reach(cell.polygon) == Reach::Usual) {
            self.dead_ends = 0;
        }
        if self.is_desperate(now) && now > self.backing_off.1 {
            self.back_off(atlas, rng, BLUNDER_MS);
        }
        if going && !self.wants_path && self.path.state == PathState::Valid {
            self.watch_progress(atlas, beliefs, rng);
            self.wants_path |= self.faces_fatal_fall(atlas, beliefs);
        }
    }

    /// Off the mesh, or in a pit with no known way out. Any way out will then do, even a fatal one.
    fn is_desperate(&self, now: Millis) -> bool {
        self.whereabouts.is_lost(now) || self.dead_ends >= MOST_DEAD_ENDS
    }

    fn back_off(&mut self, atlas: &Atlas, rng: &mut Rng, duration_ms: Millis) {
        self.backing_off = (crate::math::Angles::new(0.0, rng.between(0.0, 360.0)).heading(), atlas.now + duration_ms);
    }

    pub fn ask_for_path(&mut self, atlas: &Atlas, beliefs: &Beliefs) {
        let Some(destination) = self.destination.filter(|_| self.wants_path && self.crossing.is_none()) else { return };
        if self.whereabouts.is_in_flight() {
            return;
        }
        self.distrusted.retain(|(_, until)| atlas.now < *until);
        let (from, radius) = (beliefs.own.body.origin, ROOM_WIDTHS * atlas.width());
        self.path.ask(Trip {
            request: PathRequest { from, to: destination.point, radius, abilities: destination.abilities },
            start: self.whereabouts.place(atlas, beliefs),
            goal: destination.place,
            finale: destination.finale,
            distrusted: self.distrusted.iter().map(|(link, _)| *link).collect(),
            health: Some(beliefs.own.health as f32),
            hasty: true,
        });
        self.wants_path = false;
        self.aim_at(0, atlas.now);
    }

    pub fn serve_path(&mut self, atlas: &Atlas, router: &mut Router, scratch: &Bump) {
        self.lane.grant(PATH_BUDGET);
        if self.path.state != PathState::Computing {
            return;
        }
        router.serve(atlas.overlay, scratch, &mut self.lane, &mut self.path);
        if self.path.state == PathState::NoPath {
            self.dead_ends = self.dead_ends.saturating_add(1);
            self.end(Outcome::Failed);
        }
    }

    /// This frame's movement. Only a bot that is `at_ease` takes the risks of strafe-jumping.
    pub fn stride(&mut self, atlas: &Atlas, beliefs: &Beliefs, skill: &Skill, at_ease: bool) -> Stride {
        let following = self.path.state == PathState::Valid && self.outcome == Outcome::Going;
        if self.crossing.is_none() && following {
            self.advance(atlas, beliefs);
        }
        let mut stride = if let Some(crossing) = &mut self.crossing {
            crossing.stride(atlas, beliefs, &self.whereabouts)
        } else if let Some(steering) = (!self.hop.is_in_the_air(beliefs) && self.dead_ends < MOST_DEAD_ENDS)
            .then(|| self.whereabouts.rescue(atlas, beliefs))
            .flatten()
        {
            Stride::exact(steering)
        } else if atlas.now < self.backing_off.1 {
            let desperate = self.is_desperate(atlas.now);
            let jumps = beliefs.own.body.grounded() && (desperate || (self.setbacks > 1 && self.whereabouts.is_safe()));
            let steering = Steering { lift: f32::from(u8::from(jumps)), ..Steering::toward(self.backing_off.0) };
            if desperate { Stride::exact(steering) } else { Stride::keys(steering) }
        } else if following && self.outcome == Outcome::Going {
            self.walk(atlas, beliefs, skill, at_ease)
        } else if self.ended && self.destination.is_some_and(|passed| passed.stand_off > 0.0) {
            // It never meant to stop there, and will have a new goal in a moment.
            Stride::keys(Steering::toward(beliefs.own.body.velocity.truncate().normalize_or_zero()))
        } else {
            Stride::default()
        };
        if self.whereabouts.needs_air(atlas, beliefs) {
            // Straight up, or it would drift under the next roof and lose the air again.
            stride = Stride::exact(Steering { lift: 1.0, ..Steering::default() });
        } else if self.whereabouts.is_burning(atlas, beliefs) {
            stride.steering.lift = 1.0;
        }
        stride
    }
}
