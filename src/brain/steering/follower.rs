//! A bot's trip: its destination, its path, and how far along that it is.

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::crossing::Crossing;
use super::lessons::{Lessons, MAX_LESSONS};
use super::location::Location;
use super::shortcut::Shortcut;
use super::step_hop::StepHop;
use super::strafe_jump::StrafeJump;
use super::switches::OperatedSwitch;
use super::trouble::TroubleLog;
use crate::brain::context::BotContext;
use crate::brain::goals::{Destination, TrickPrices, TripState};
use crate::brain::memory::{Beliefs, loaded_weapons};
use crate::brain::time::LONG_AGO;
use crate::level::ModelId;
use crate::math::{Angles, Bounds, Millis, Rng, Vec2, Vec3};
use crate::nav::{
    Abilities, AreaCosts, Link, LinkId, NavPoint, Overlay, Path, PathBudget, PathPenalty, PathQuery, PathRequest,
    PathState, PenaltySubject, Router, link_penalty,
};

/// The search and the path that a bot has room for from the start, and the largest search that it will make.
const SEARCH_NODES: usize = 1024;
const LONGEST_PATH: usize = 128;
const MAX_SEARCH_NODES: usize = 1 << 18;
const MAX_DISTRUSTED: usize = 6;

/// What would be to blame if the bot came to harm now.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Exposure {
    pub subject: PenaltySubject,
    /// When the bot was last safe there.
    pub since: Millis,
    /// The lowest that its origin should go. `None` on a link, which has its own test.
    pub floor: Option<f32>,
}

/// A spell of waiting for one mover, from its first frame to its latest.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct MoverWait {
    pub model: ModelId,
    /// Where the bot was when it began to wait.
    pub place: Vec3,
    pub since: Millis,
    pub latest: Millis,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct PathFollower {
    pub destination: Option<Destination>,
    pub state: TripState,
    /// The goals have not yet been told that the trip is over.
    pub just_ended: bool,
    pub wants_path: bool,
    pub path: Path,
    pub budget: PathBudget,
    pub costs: AreaCosts,
    /// The waypoint that the bot is making for.
    pub next: usize,
    pub crossing: Option<Crossing>,
    /// The path ends with this, short of the destination.
    pub shortcut: Option<Shortcut>,
    trick_prices: TrickPrices,
    pub location: Location,
    pub strafe_jump: StrafeJump,
    pub step_hop: StepHop,
    /// The nearest that it has been to the next waypoint, and when.
    pub nearest_distance: f32,
    pub progressed_at: Millis,
    /// The spot that it has not got away from, though it wants to, and since when.
    pub stuck_spot: Vec3,
    pub stuck_since: Millis,
    /// When it last checked that it is on its path.
    pub checked_at: Millis,
    /// Stalls and failed links on this trip.
    pub setbacks: usize,
    /// Requests that found no path since the bot was last on the main part of the navmesh.
    pub dead_ends: usize,
    /// The direction in which it is running to get unstuck, and until when.
    pub back_off_direction: Vec2,
    pub back_off_until: Millis,
    /// Links that have failed, and until when each is avoided.
    pub distrusted: ArrayVec<(LinkId, Millis), MAX_DISTRUSTED>,
    /// When it last asked for a path.
    pub asked_at: Millis,
    pub operated: Option<OperatedSwitch>,
    pub mover_wait: Option<MoverWait>,
    /// Since when it has been queueing, or giving way to another player.
    pub queued_since: Option<Millis>,
    /// The mover that it is holding back for in this frame, by its index, with the space that it moves through.
    pub timed_hold: Option<(usize, Bounds)>,
    pub exposure: Option<Exposure>,
    /// When it was last up against another player.
    pub jostled_at: Millis,
    /// On the platform that carries its destination: the nearest that it has come to that.
    pub board_distance: Option<f32>,
    /// Where it last stalled by no player's doing.
    pub stalled_at: Option<Vec3>,
    /// Trips that it has turned down in a row.
    pub refusals: usize,
    pub just_refused: bool,
    pub troubles: TroubleLog,
    pub lessons: Lessons,
}

impl Default for PathFollower {
    fn default() -> Self {
        let mut path = Path::with_capacity(LONGEST_PATH);
        path.trip.penalties.reserve(MAX_LESSONS);
        Self {
            destination: None,
            state: TripState::default(),
            just_ended: false,
            wants_path: false,
            path,
            budget: PathBudget::new(SEARCH_NODES, MAX_SEARCH_NODES),
            costs: AreaCosts::EQUAL,
            next: 0,
            crossing: None,
            shortcut: None,
            trick_prices: TrickPrices::default(),
            location: Location::default(),
            strafe_jump: StrafeJump::default(),
            step_hop: StepHop::default(),
            nearest_distance: f32::INFINITY,
            progressed_at: LONG_AGO,
            stuck_spot: Vec3::INFINITY,
            stuck_since: LONG_AGO,
            checked_at: LONG_AGO,
            setbacks: 0,
            dead_ends: 0,
            back_off_direction: Vec2::ZERO,
            back_off_until: LONG_AGO,
            distrusted: ArrayVec::new(),
            asked_at: LONG_AGO,
            operated: None,
            mover_wait: None,
            queued_since: None,
            timed_hold: None,
            exposure: None,
            jostled_at: LONG_AGO,
            board_distance: None,
            stalled_at: None,
            refusals: 0,
            just_refused: false,
            troubles: TroubleLog::default(),
            lessons: Lessons::default(),
        }
    }
}

impl PathFollower {
    pub fn reset(&mut self) {
        self.dead_ends = 0;
        self.refusals = 0;
        self.operated = None;
        self.timed_hold = None;
        self.back_off_until = LONG_AGO;
        self.destination = None;
        self.crossing = None;
        self.shortcut = None;
        self.trick_prices = TrickPrices::default();
        self.state = TripState::Failed;
        self.wants_path = false;
        self.path.state = PathState::NoPath;
        self.location = Location::default();
        self.strafe_jump = StrafeJump::default();
    }

    pub fn forget_navmesh(&mut self) {
        self.reset();
        self.distrusted.clear();
        self.lessons = Lessons::default();
        self.budget.abandon();
    }

    pub fn head_for(&mut self, destination: Destination) {
        self.destination = Some(destination);
        self.state = TripState::Going;
        self.wants_path = true;
        self.setbacks = 0;
    }

    /// Gives up the trip, but for a link that is being crossed.
    pub fn halt(&mut self) {
        self.destination = None;
        self.state = TripState::Arrived;
        self.wants_path = false;
    }

    pub fn is_following(&self) -> bool {
        self.state == TripState::Going && (self.path.state == PathState::Valid || self.has_partial_path())
    }

    /// Its path is still being found, and it has the best part so far to be going on with.
    pub fn has_partial_path(&self) -> bool {
        self.path.state == PathState::Computing && self.next < self.path.waypoints().len()
    }

    /// The link that starts at the next waypoint.
    pub fn link_ahead<'a>(&self, ctx: &BotContext<'a>) -> Option<(LinkId, &'a Link)> {
        let id = self.path.waypoints().get(self.next).filter(|_| self.path.state == PathState::Valid)?.link?;
        Some((id, ctx.navigation.mesh.link(id)))
    }

    /// Whether the bot can walk straight to `point`, with `room` cells to spare once it is clear of where it stands.
    pub fn is_clear_to(&self, ctx: &BotContext, from: Vec3, point: Vec3, room: u8) -> bool {
        let ground = ctx.ground();
        ground.beneath(from).is_some_and(|start| {
            let here = ground.get(start);
            let walk = ground.walk_sparse(start, point.truncate(), |cell| {
                cell.room >= room.min(here.room) && (cell.area - here.area).is_empty()
            });
            walk.arrived
                && (ground.get(walk.last).z - point.z).abs() < ctx.tuning.walking.same_floor * ground.step
                && !ctx.overlay.blocks(from, point)
                && (room == 0 || self.lessons.places().all(|(zone, _)| zone.entered_at(from, point).is_none()))
        })
    }

    /// Whether the bot is no longer where its path ended.
    pub fn has_strayed(&self, ctx: &BotContext, beliefs: &Beliefs) -> bool {
        let end = self.path.waypoints().last();
        self.crossing.is_none()
            && end.is_none_or(|end| {
                end.position.distance(beliefs.own.body.origin) > ctx.tuning.orders.stray_distance * ctx.width()
            })
    }

    /// Where the bot's next path will start.
    pub fn place(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<NavPoint> {
        let landing =
            self.crossing.map(|crossing| NavPoint { polygon: crossing.link.to_polygon, point: crossing.link.to });
        landing.or_else(|| self.location.place(ctx, beliefs))
    }

    pub fn review(&mut self, overlay: &Overlay) {
        overlay.review(&mut self.path);
        self.budget.review(overlay);
        if overlay.is_renumbered() {
            let mesh = &overlay.navigation().mesh;
            self.distrusted.retain(|(link, _)| mesh.is_attached(*link));
            self.lessons.forget_pits();
            if self.shortcut.is_some_and(|shortcut| !mesh.is_attached(shortcut.jump.link)) {
                self.end_shortcut();
            }
            self.crossing
                .take_if(|crossing| !mesh.is_attached(crossing.id))
                .inspect(|_| self.wants_path = self.state == TripState::Going);
            if let Some(Crossing { id, link, .. }) = &mut self.crossing {
                link.from_polygon = mesh.link(*id).from_polygon;
                link.to_polygon = mesh.link(*id).to_polygon;
            }
            self.location.cell.take_if(|cell| overlay.has_lost(cell.polygon));
            if let Some(destination) = &mut self.destination {
                destination.place.take_if(|place| overlay.has_lost(place.polygon));
                destination.finale.take_if(|link| !mesh.is_attached(*link)).inspect(|_| destination.place = None);
            }
        }
    }

    pub fn end(&mut self, state: TripState) {
        // The goal may have moved on to another destination while a link was being finished.
        if !self.wants_path && self.state == TripState::Going {
            self.state = state;
            self.just_ended = true;
        }
    }

    pub fn make_for(&mut self, waypoint: usize, now: Millis) {
        self.next = waypoint;
        self.nearest_distance = f32::INFINITY;
        self.progressed_at = now;
    }

    pub fn distrust(&mut self, ctx: &BotContext, link: LinkId) {
        if self.distrusted.is_full() {
            self.distrusted.remove(0);
        }
        self.distrusted.push((link, ctx.now + ctx.tuning.recovery.distrust_ms));
    }

    /// Off the navmesh, or in a pit with no known way out. Any way out will then do, even a fatal one.
    pub fn is_desperate(&self, ctx: &BotContext) -> bool {
        self.location.is_lost(ctx) || self.dead_ends >= ctx.tuning.recovery.most_dead_ends
    }

    pub fn back_off(&mut self, ctx: &BotContext, rng: &mut Rng, duration_ms: Millis) {
        self.back_off_direction = Angles::new(0.0, rng.between(0.0, 360.0)).heading();
        self.back_off_until = ctx.now + duration_ms;
    }

    /// Gives up a short cut that is no longer worth its price, unless the bot has begun it.
    pub fn set_trick_prices(&mut self, prices: &TrickPrices) {
        self.trick_prices = *prices;
        if self.crossing.is_none() && self.shortcut.is_some_and(|shortcut| !shortcut.is_worth(prices)) {
            self.end_shortcut();
        }
    }

    /// The rest of the trip needs a path of its own.
    pub fn end_shortcut(&mut self) {
        self.shortcut = None;
        self.wants_path |= self.state == TripState::Going;
    }

    fn choose_shortcut(
        &self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        router: &mut Router,
        (start, penalties): (Option<NavPoint>, &[PathPenalty]),
    ) -> Option<Shortcut> {
        let start = start.filter(|_| self.trick_prices.allows_any() && self.costs.are_equal())?;
        let penalty = |id: LinkId, link: &Link| {
            let is_distrusted = self.distrusted.iter().any(|(other, _)| *other == id);
            let is_fatal = link.damage >= beliefs.own.health as f32;
            if is_distrusted || is_fatal { f32::INFINITY } else { link_penalty(penalties, link) }
        };
        Shortcut::choose(ctx, router, (start, self.destination.as_ref()?), &self.trick_prices, penalty)
    }

    pub fn ask_for_path(&mut self, ctx: &BotContext, beliefs: &Beliefs, router: &mut Router) {
        let Some(destination) = self.destination.filter(|_| self.wants_path && self.crossing.is_none()) else { return };
        if self.location.is_in_flight() {
            return;
        }
        self.distrusted.retain(|(_, until)| ctx.now < *until);
        let from = beliefs.own.body.origin;
        let radius = ctx.tuning.walking.path_room * ctx.width();
        let mut penalties = std::mem::take(&mut self.path.trip.penalties);
        penalties.clear();
        penalties.extend(self.lessons.penalties(ctx.tuning, from));
        let can_blast_out = self.troubles.pit.is_some()
            && ctx.control.fires_freely()
            && ctx.navigation.profile.blast.is_some_and(|blast| {
                beliefs.own.health as f32 > blast.damage
                    && loaded_weapons(ctx.rules(), &beliefs.own).any(|(id, _)| id == blast.weapon)
            });
        let start = self.location.place(ctx, beliefs);
        self.shortcut = self.choose_shortcut(ctx, beliefs, router, (start, &penalties));
        let destination = self.shortcut.map_or(destination, |Shortcut { jump, .. }| Destination {
            finale: Some(jump.link),
            ..Destination::at_place(ctx.navigation.mesh.link(jump.link).start())
        });
        let abilities = if can_blast_out { Abilities::all() } else { destination.abilities };
        self.asked_at = ctx.now;
        self.path.ask(PathQuery {
            request: PathRequest { from, to: destination.point, radius, abilities },
            start,
            goal: destination.place,
            finale: destination.finale,
            grants_finale: self.shortcut.is_some(),
            distrusted: self.distrusted.iter().map(|(link, _)| *link).collect(),
            health: Some(beliefs.own.health as f32),
            hasty: true,
            // One that dodging has not got it past is planned round, or else cut out.
            dodges_obstacles: self.setbacks == 0,
            costs: self.costs,
            penalties,
            operated: self.operated.filter(|switch| switch.is_in_effect(ctx)).map(|switch| switch.bounds),
        });
        self.wants_path = false;
        self.make_for(0, ctx.now);
    }

    /// Returns whether the request has just been answered.
    pub fn serve_path(&mut self, ctx: &BotContext, beliefs: &Beliefs, router: &mut Router, scratch: &Bump) -> bool {
        self.budget.grant(ctx.tuning.walking.path_budget as i64);
        if self.path.state != PathState::Computing {
            return false;
        }
        // It may have set off on the best part so far.
        if !self.path.waypoints().is_empty() && !self.location.is_in_flight() {
            self.path.trip.request.from = beliefs.own.body.origin;
            self.path.trip.start = self.location.place(ctx, beliefs);
        }
        if self.budget.credit > 0 {
            router.serve(ctx.overlay, scratch, &mut self.budget, &mut self.path);
            self.make_for(0, ctx.now);
        }
        if let Some(shortcut) = self.shortcut.filter(|_| self.path.state == PathState::NoPath) {
            self.distrust(ctx, shortcut.jump.link);
            self.end_shortcut();
            return false;
        } else if self.path.state == PathState::NoPath {
            self.dead_ends = self.dead_ends.saturating_add(1);
            self.end(TripState::Failed);
        }
        self.path.state != PathState::Computing
    }
}
