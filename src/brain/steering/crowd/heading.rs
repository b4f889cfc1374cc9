//! Choosing a velocity: of a fan of headings, the one that gets farthest before it meets a person or a wall.

use super::input::{AvoidanceInput, Pedestrian};
use crate::math::Vec2;

/// Turns of about 15, 30, 45, 65 and 90 degrees, each of which is tried to both sides.
const TURNS: [Vec2; 5] =
    [Vec2::new(0.966, 0.259), Vec2::new(0.866, 0.5), Vec2::new(0.707, 0.707), Vec2::new(0.423, 0.906), Vec2::Y];

/// How the walker gets on with its neighbours in this frame.
#[derive(Clone, Copy)]
pub(super) struct PassingRules {
    /// The distance to keep, as a multiple of that at which two touch.
    pub spacing: f32,
    /// At a bottleneck's entry: those who are farther from this point must keep clear of the walker, and not it of them.
    pub queue_head: Option<Vec2>,
    /// It does not overtake on the left.
    pub keeps_lane: bool,
}

impl PassingRules {
    pub fn spaced(spacing: f32) -> Self {
        Self { spacing, queue_head: None, keeps_lane: false }
    }
}

impl AvoidanceInput<'_> {
    pub(super) fn is_behind_in_queue(&self, other: &Pedestrian, head: Vec2) -> bool {
        other.position.truncate().distance_squared(head) > self.own.position.truncate().distance_squared(head)
    }

    /// How far the walker could run this way before it came too near to `other`, who keeps its velocity.
    fn distance_before(&self, other: &Pedestrian, heading: Vec2, passing: PassingRules) -> f32 {
        let offset = self.offset_to(other.position);
        let follows = passing.queue_head.is_some_and(|head| self.is_behind_in_queue(other, head));
        let (spacing, velocity) = if follows { (1.0, Vec2::ZERO) } else { (passing.spacing, other.velocity) };
        let closing = heading * self.top_speed - velocity;
        let approach = offset.dot(closing);
        // Nobody is to blame for being run into from behind.
        if approach <= 0.0 || offset.dot(heading) <= 0.0 {
            return f32::INFINITY;
        }
        let gap = offset.length_squared() - (spacing * self.contact_distance(other)).powi(2);
        let discriminant = approach * approach - closing.length_squared() * gap;
        match discriminant > 0.0 {
            true => self.top_speed * gap.max(0.0) / (approach + discriminant.sqrt()),
            false => f32::INFINITY,
        }
    }

    /// How far the walker could run this way before it came too near to anyone.
    pub(super) fn distance_to_people(&self, heading: Vec2, passing: PassingRules) -> f32 {
        let on_this_floor = self.neighbours.iter().filter(|other| self.is_on_this_floor(other));
        on_this_floor.map(|other| self.distance_before(other, heading, passing)).fold(f32::INFINITY, f32::min)
    }

    pub(super) fn is_on_this_floor(&self, other: &Pedestrian) -> bool {
        (other.position.z - self.own.position.z).abs() < self.tuning.same_floor * self.own.width
    }

    /// The velocity with which to make for the point at `offset`, and to stop there if it `stops`.
    pub(super) fn velocity_towards(&self, offset: Vec2, stops: bool, passing: PassingRules) -> Vec2 {
        let tuning = self.tuning;
        let (direction, distance) = offset.normalize_and_length();
        let Some(start) = self.foothold() else { return direction * self.top_speed.min(distance / tuning.headway) };
        let horizon = distance.max(if stops { 0.0 } else { self.own.width }).min(tuning.horizon * self.own.width);
        let course = self.own.velocity / self.top_speed;
        let turns = TURNS.into_iter().flat_map(|turn| [turn.with_y(-turn.y), turn]);
        let mut best = (0.0, Vec2::ZERO);
        let may_take = |turn: &Vec2| !passing.keeps_lane || turn.y < tuning.lane_swerve;
        for turn in [Vec2::X].into_iter().chain(turns.filter(may_take)) {
            let heading = direction.rotate(turn);
            let worth = turn.x + tuning.sidestep_worth + tuning.persistence * heading.dot(course)
                - if turn.y > 0.0 { tuning.keep_right } else { 0.0 };
            if worth * horizon <= best.0 {
                continue;
            }
            let to_people = self.distance_to_people(heading, passing);
            if worth * to_people <= best.0 {
                continue;
            }
            let free = self.open_ground(start, heading, to_people.min(horizon));
            if worth * free > best.0 {
                let room = if free < horizon || stops { free } else { to_people };
                best = (worth * free, heading * self.top_speed.min(room / tuning.headway));
            }
        }
        best.1
    }

    /// The same for one who is alone.
    pub(crate) fn velocity_along_walls(&self, offset: Vec2, stops: bool) -> Vec2 {
        AvoidanceInput { neighbours: &[], ..*self }.velocity_towards(offset, stops, PassingRules::spaced(1.0))
    }
}
