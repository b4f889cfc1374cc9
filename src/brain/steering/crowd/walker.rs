//! Path following for a host's character, which takes any velocity that it is given. Bots have their own, with keys.

use super::input::AvoidanceInput;
use super::right_of_way::AvoidanceState;
use crate::brain::tuning::CrowdTuning;
use crate::math::{Rng, Vec2, Vec3, nearest_share};
use crate::nav::{PathState, Waypoint};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WalkerState {
    #[default]
    NoPath,
    Moving,
    Waiting,
    AtLink,
    Arrived,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct PathWalker {
    next: usize,
    has_arrived: bool,
    /// The seconds for which it has been off its present leg with a wall in the way.
    astray_for: f32,
    /// It keeps its velocity for the frame that a new path takes.
    coasts: bool,
    avoidance: AvoidanceState,
}

impl PathWalker {
    pub fn next_waypoint(&self) -> usize {
        self.next
    }

    /// It needs a new path, from where it is.
    pub fn has_strayed(&self, tuning: &CrowdTuning) -> bool {
        self.astray_for > tuning.astray_seconds
    }

    /// For a path that is asked for again. Its place in a queue stays.
    pub fn restart(&mut self) {
        *self = Self { avoidance: self.avoidance, coasts: self.astray_for > 0.0, ..Self::default() };
    }

    /// The input's way is the whole path.
    pub fn steer(&mut self, input: AvoidanceInput, path: PathState, rng: &mut Rng) -> (WalkerState, Vec2) {
        match path {
            PathState::Valid if !input.way.is_empty() => {}
            PathState::Computing if std::mem::take(&mut self.coasts) => {
                return (WalkerState::Moving, input.own.velocity.clamp_length_max(input.top_speed));
            }
            PathState::Computing | PathState::NeedsRepathing => return (WalkerState::Waiting, Vec2::ZERO),
            _ => return (WalkerState::NoPath, self.avoidance.steer(&input, rng).unwrap_or_default()),
        }
        self.advance(&input);
        let waypoint = input.way[self.next];
        let offset = input.offset_to(waypoint.position);
        let is_last = self.next + 1 == input.way.len();
        let is_there = is_at(&input, &waypoint, input.tuning.near_enough);
        // One who is left far from its goal sets off again.
        self.has_arrived = is_last
            && (is_there || (self.has_arrived && (self.avoidance.is_making_room() || is_at(&input, &waypoint, 1.0))));
        if self.has_arrived {
            let velocity = self.avoidance.steer(&AvoidanceInput { way: &[], ..input }, rng);
            return (WalkerState::Arrived, velocity.unwrap_or_default());
        }
        if is_there && waypoint.link.is_some() {
            return (WalkerState::AtLink, Vec2::ZERO);
        }
        let stops = is_last || waypoint.link.is_some();
        let is_astray = self.is_off_its_leg(&input) && !is_clear_to(&input, waypoint.position);
        self.astray_for += if is_astray { input.frame_seconds } else { 0.0 };
        let among_people = self.avoidance.steer(&AvoidanceInput { way: &input.way[self.next..], ..input }, rng);
        let velocity = among_people.unwrap_or_else(|| match stops {
            _ if is_astray => input.velocity_along_walls(offset, stops),
            true => offset / input.tuning.headway,
            false => offset.normalize_or_zero() * input.top_speed,
        });
        let state = if self.avoidance.is_waiting() { WalkerState::Waiting } else { WalkerState::Moving };
        (state, velocity.clamp_length_max(input.top_speed))
    }

    /// Moves on past the corners that it has reached, or can cut.
    fn advance(&mut self, input: &AvoidanceInput) {
        let tuning = input.tuning;
        while let [waypoint, after, ..] = &input.way[self.next..] {
            let beyond = waypoint.position.move_towards(after.position, tuning.horizon * input.own.width);
            let stride = input.own.velocity.length() * input.frame_seconds / input.own.width;
            let cuts = || is_at(input, waypoint, tuning.cut_from) && is_clear_to(input, beyond);
            let is_done = self.next == 0 || is_at(input, waypoint, tuning.near_enough.max(stride)) || cuts();
            if waypoint.link.is_some() || !is_done {
                return;
            }
            self.next += 1;
            self.astray_for = 0.0;
        }
    }

    fn is_off_its_leg(&self, input: &AvoidanceInput) -> bool {
        let from = input.way[self.next.saturating_sub(1)].position;
        let to = input.way[self.next].position;
        let position = input.own.position;
        let offset = from.lerp(to, nearest_share(from.truncate(), to.truncate(), position.truncate())) - position;
        offset.truncate().length() > input.tuning.near_enough * input.own.width
            || offset.z.abs() > input.tuning.same_floor * input.own.width
    }
}

fn is_at(input: &AvoidanceInput, waypoint: &Waypoint, widths: f32) -> bool {
    let offset = (waypoint.position - input.own.position) / input.own.width;
    offset.truncate().length() < widths && offset.z.abs() < input.tuning.same_floor
}

fn is_clear_to(input: &AvoidanceInput, point: Vec3) -> bool {
    let ground = input.ground();
    input.foothold().is_some_and(|start| {
        let here = ground.get(start);
        let walk = ground.walk_sparse(start, point.truncate(), |cell| {
            cell.room >= here.room.min(1) && (cell.area - here.area).is_empty()
        });
        let is_level = (ground.get(walk.last).z - point.z).abs() < input.tuning.same_floor * input.own.width;
        walk.arrived && is_level && !input.overlay.blocks(input.own.position, point)
    })
}
