//! Works out takes, drops and returns by comparing each frame's objectives with those of the frame before. Hosts report
//! none of them, so files of every release have them alike.

use super::frame::Frame;
use super::touching::{TOUCH_RADIUS, able_players, killer_at_hand, takers, toucher, touches};
use crate::frame::{Life, Objective, ObjectiveKind, PlayerId};
use crate::math::{Millis, Vec3};
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::format::schema::Phase;

/// A flag that still lies after its own side has touched it for more frames than this cannot be returned by them, as
/// between rounds.
const MAX_TOUCHED_FRAMES: u32 = 2;
/// A thing that moves further than this in one frame was put there, and did not fall.
const JUMP_DISTANCE: f32 = 200.0;
/// Two objectives this near each other are one thing, as two teams see it.
const SAME_SPOT: f32 = 1.0;
/// Only this many of a frame's objectives are compared, since each is compared with every other.
const MAX_OBJECTIVES: usize = 256;

/// What is gathered and carried in numbers, such as skulls, and never lies anywhere as a load.
const TOKEN: &str = "token";
const POINT: &str = "point";

/// A flag or a load, from its take until it is scored, returned or lost.
struct Trip {
    /// As it was last seen, carried or loose.
    objective: Objective,
    name: &'static str,
    home: Option<Vec3>,
    /// Who dropped it, if that was in this frame.
    dropped_by: Option<PlayerId>,
    /// For how many frames its own side has touched it where it lies.
    touched_frames: u32,
    /// The nearest that one of its own side has come without returning it.
    nearest_miss: f32,
}

impl Trip {
    fn new(objective: Objective, name: &'static str, home: Option<Vec3>) -> Self {
        Self { objective, name, home, dropped_by: None, touched_frames: 0, nearest_miss: f32::INFINITY }
    }

    /// For each frame in which it lies, and `goal` is its side's objective to return it.
    fn note_misses(&mut self, frame: &Frame, goal: &Objective) {
        for player in frame.players().filter(|it| it.life == Life::Alive && goal.is_for(it.team)) {
            self.nearest_miss = self.nearest_miss.min(player.body.origin.distance(goal.position));
        }
        let is_touched = able_players(frame).any(|it| goal.is_for(it.team) && touches(&it, goal.position));
        self.touched_frames = self.touched_frames.saturating_add(is_touched.into());
    }

    /// Who sent it home from where it lay, unless the game did so while someone happened to be near.
    fn returner(&self, frame: &Frame, goal: &Objective) -> Option<PlayerId> {
        let player = frame.player(toucher(frame, goal)?)?;
        let has_reached =
            touches(&player, goal.position) || player.body.origin.distance(goal.position) < self.nearest_miss;
        (has_reached && self.touched_frames <= MAX_TOUCHED_FRAMES).then_some(player.id)
    }
}

/// Give it every frame of a movie, in order.
#[derive(Default)]
pub(crate) struct ObjectiveTracker {
    before: Vec<Objective>,
    now: Vec<Objective>,
    trips: Vec<Trip>,
    events: Vec<ReplayEvent<'static>>,
}

fn is_portable(objective: &Objective) -> bool {
    matches!(objective.kind, ObjectiveKind::Carry | ObjectiveKind::Keep)
}

fn is_lying(objective: &Objective) -> bool {
    is_portable(objective) && objective.carrier.is_none()
}

/// Whether the same objective is in the list, with the same carrier, or loose at about the same place.
fn is_among(objective: &Objective, list: &[Objective]) -> bool {
    list.iter().any(|other| {
        let is_near = objective.carrier.is_some() || other.position.distance(objective.position) <= JUMP_DISTANCE;
        (other.id, other.kind, other.carrier) == (objective.id, objective.kind, objective.carrier) && is_near
    })
}

fn nearest<'a>(list: impl Iterator<Item = &'a Objective>, to: Vec3) -> Option<Objective> {
    list.min_by(|a, b| a.position.distance(to).total_cmp(&b.position.distance(to))).copied()
}

fn has_event(frame: &Frame, kind: ReplayEventKind, player: PlayerId) -> bool {
    frame.events.iter().any(|event| event.kind == kind && event.player == Some(player))
}

/// While a dropped flag can be returned by touch, its own side has an objective to reach it.
fn recovery<'a>(flag: &Objective, among: &'a [Objective]) -> Option<&'a Objective> {
    among.iter().find(|it| it.kind == ObjectiveKind::Reach && it.position.distance(flag.position) <= SAME_SPOT)
}

/// An objective's team is the one that may take it, so a flag that only red may take is blue's.
fn flag_name(flag: &Objective, among: &[Objective]) -> &'static str {
    let is_shared = among
        .iter()
        .any(|other| is_lying(other) && other.team != flag.team && other.position.distance(flag.position) <= SAME_SPOT);
    match flag.team {
        1 if !is_shared => "blue flag",
        2 if !is_shared => "red flag",
        _ => "flag",
    }
}

fn event(
    kind: ReplayEventKind,
    time: Millis,
    player: Option<PlayerId>,
    position: Vec3,
    name: &'static str,
) -> ReplayEvent<'static> {
    ReplayEvent { time, kind, player, position, text: name.into(), ..ReplayEvent::default() }
}

impl ObjectiveTracker {
    /// The frame's takes, drops and returns. Each one's text names the thing.
    pub fn events(&mut self, frame: &Frame) -> &[ReplayEvent<'static>] {
        self.events.clear();
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.now.extend(frame.objectives().take(MAX_OBJECTIVES));
        if frame.elapsed.is_none() || frame.phase() == Phase::Over {
            self.start_afresh();
        } else if self.now != self.before {
            self.find_brief_takes(frame);
            self.find_drops(frame);
            self.find_takes(frame);
            self.find_returns(frame);
            self.find_taken_points(frame);
        }
        for trip in &mut self.trips {
            if let Some(goal) = recovery(&trip.objective, &self.now) {
                trip.note_misses(frame, goal);
            }
        }
        &self.events
    }

    /// What happened in a gap is not known.
    fn start_afresh(&mut self) {
        let carried = self.now.iter().filter(|it| is_portable(it) && it.carrier.is_some());
        let trip = |it: &Objective| Trip::new(*it, flag_name(it, &[]), None);
        self.trips = carried.map(trip).collect();
    }

    /// Starts a trip, or continues that of a dropped flag. `lying` is the flag as it lay in the frame before.
    fn take(&mut self, frame: &Frame, carried: Objective, lying: Option<Objective>) {
        let place = lying.unwrap_or(carried).position;
        let dropped = self.trips.iter().position(|trip| {
            let reach = if trip.dropped_by.is_some() { TOUCH_RADIUS } else { SAME_SPOT };
            let was_token = trip.name == TOKEN;
            is_lying(&trip.objective)
                && !was_token
                && trip.objective.position.distance(place) <= reach
                && (trip.name == "flag" || trip.objective.team == carried.team)
        });
        let (name, home) = match (dropped.map(|index| self.trips.swap_remove(index)), lying) {
            (Some(trip), _) => (trip.name, trip.home),
            (None, Some(lying)) => (flag_name(&lying, &self.before), Some(lying.position)),
            (None, None) => (TOKEN, None),
        };
        let count = if name == TOKEN { self.tokens_taken(frame, &carried).max(1) } else { 1 };
        let take = event(ReplayEventKind::TAKE, frame.time, carried.carrier, carried.position, name);
        self.events.extend(std::iter::repeat_n(take, count));
        self.trips.push(Trip::new(carried, name, home));
    }

    /// Those that went near a load's carrier, and that nobody else was first to touch.
    fn tokens_taken(&self, frame: &Frame, load: &Objective) -> usize {
        let near = self.before.iter().filter(|it| it.position.distance(load.position) <= TOUCH_RADIUS);
        let gone =
            near.filter(|it| it.kind == ObjectiveKind::Reach && it.team == load.team && !is_among(it, &self.now));
        let first = |token: &Objective| able_players(frame).find(|it| touches(it, token.position));
        gone.filter(|token| first(token).is_none_or(|it| Some(it.id) == load.carrier)).count()
    }

    /// A player who takes a flag and scores or dies within one frame is never seen with it.
    fn find_brief_takes(&mut self, frame: &Frame) {
        let ends = frame.events.iter().filter(|it| matches!(it.kind, ReplayEventKind::DEATH | ReplayEventKind::SCORE));
        for end in ends.take(MAX_OBJECTIVES) {
            let Some(player) = end.player.and_then(|id| frame.player(id)) else { continue };
            let position = player.body.origin;
            let is_at_hand = |it: &&Objective| {
                is_lying(it) && it.is_for(player.team) && it.position.distance(position) <= TOUCH_RADIUS
            };
            let Some(gone) = self.before.iter().filter(is_at_hand).find(|it| !is_among(it, &self.now)) else {
                continue;
            };
            let is_dropped_again = self.now.iter().filter(is_at_hand).any(|it| !is_among(it, &self.before));
            let was_carrier = self.trips.iter().any(|trip| trip.objective.carrier == Some(player.id));
            if !was_carrier && (is_dropped_again || end.kind == ReplayEventKind::SCORE) {
                self.take(frame, Objective { carrier: Some(player.id), position, ..*gone }, Some(*gone));
            }
        }
    }

    fn find_drops(&mut self, frame: &Frame) {
        let Self { trips, now, events, .. } = self;
        trips.retain_mut(|trip| {
            let Some(carrier) = trip.objective.carrier else { return true };
            let position = frame.player(carrier).map_or(trip.objective.position, |player| player.body.origin);
            trip.objective.position = position;
            if is_among(&trip.objective, now) {
                return true;
            }
            if has_event(frame, ReplayEventKind::SCORE, carrier) {
                return false;
            }
            events.push(event(ReplayEventKind::DROP, frame.time, Some(carrier), position, trip.name));
            trip.objective.carrier = None;
            trip.dropped_by = Some(carrier);
            trip.name != TOKEN
        });
    }

    fn find_takes(&mut self, frame: &Frame) {
        for index in 0..self.now.len() {
            let carried = self.now[index];
            if !is_portable(&carried) || carried.carrier.is_none() {
                continue;
            }
            let Some(earlier) = self.before.iter().find(|it| (it.id, it.carrier) == (carried.id, carried.carrier))
            else {
                let gone =
                    self.before.iter().filter(|it| is_lying(it) && it.team == carried.team && !is_among(it, &self.now));
                self.take(frame, carried, nearest(gone, carried.position));
                continue;
            };
            // A load's worth shows that it has grown. Files of release 1.0 do not record that.
            if self.trips.iter().any(|trip| trip.name == TOKEN && trip.objective.id == carried.id) {
                let gone = self.tokens_taken(frame, &carried);
                let count =
                    if carried.value > earlier.value { gone.max(1) } else { gone * usize::from(carried.value == 0.0) };
                let take = event(ReplayEventKind::TAKE, frame.time, carried.carrier, carried.position, TOKEN);
                self.events.extend(std::iter::repeat_n(take, count));
            }
        }
    }

    fn find_returns(&mut self, frame: &Frame) {
        let Self { trips, before, now, events } = self;
        trips.retain_mut(|trip| {
            let last = trip.objective;
            let carrier = trip.dropped_by.take();
            let is_just_dropped = carrier.is_some();
            if last.carrier.is_some() {
                return true;
            }
            let is_same = |it: &&Objective| !is_just_dropped && is_among(it, &[last]);
            let arrived = now.iter().filter(|it| is_lying(it) && it.team == last.team && !is_among(it, before));
            let Some(found) = now.iter().find(is_same).copied().or_else(|| nearest(arrived, last.position)) else {
                return false;
            };
            trip.objective = found;
            let is_home = trip.home.is_some_and(|home| home.distance(found.position) <= SAME_SPOT);
            let has_fallen = is_just_dropped && !is_home && found.position.distance(last.position) <= JUMP_DISTANCE;
            if has_fallen || is_same(&&found) {
                return true;
            }
            let player = match (carrier, recovery(&last, before)) {
                (Some(carrier), _) => killer_at_hand(frame, carrier),
                (None, goal) => goal.and_then(|goal| trip.returner(frame, goal)),
            };
            events.push(event(ReplayEventKind::RETURN, frame.time, player, last.position, trip.name));
            false
        });
    }

    /// A point is taken when a place that a team had to reach becomes one that it defends. While rivals both stand on it
    /// it changes hands within each frame, which shows only in that it has a new id.
    fn find_taken_points(&mut self, frame: &Frame) {
        for point in self.now.iter().filter(|it| it.kind == ObjectiveKind::Defend && !is_among(it, &self.before)) {
            let was = |kind| {
                let is_here = move |it: &&Objective| it.position.distance(point.position) <= TOUCH_RADIUS;
                self.before.iter().filter(is_here).filter(move |it| it.kind == kind)
            };
            if was(ObjectiveKind::Reach).next().is_none() {
                continue;
            }
            let owner = was(ObjectiveKind::Defend).next().map(|it| it.team);
            let takes = takers(frame, point, owner).into_iter();
            self.events.extend(takes.map(|it| event(ReplayEventKind::TAKE, frame.time, it, point.position, POINT)));
        }
    }
}
