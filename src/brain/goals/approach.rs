//! Getting to within some distance of a point that the host has named, and giving up if that keeps failing.

use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::brain::context::BotContext;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Approach {
    /// Trips that have failed in a row.
    failures: u8,
}

/// A point counts as reached from a little way off, since it may lie on the floor or against a wall.
pub fn least_radius(ctx: &BotContext) -> f32 {
    ctx.tuning.orders.arrival_range * ctx.width()
}

pub fn is_near(Situation { ctx, beliefs, .. }: &Situation, point: Vec3, radius: f32) -> bool {
    point.distance(beliefs.own.body.origin) < radius.max(least_radius(ctx))
}

/// As [`is_near`], but a bot that `is_on_its_way` first finishes the trip, unless it is within `radius` itself.
pub fn has_reached(situation: &Situation, point: Vec3, radius: f32, is_on_its_way: bool) -> bool {
    match is_on_its_way && situation.trip.state == TripState::Going {
        true => point.distance(situation.beliefs.own.body.origin) < radius,
        false => is_near(situation, point, radius),
    }
}

pub fn go_within(Situation { ctx, .. }: &Situation, point: Vec3, radius: f32) -> MoveRequest {
    let stand_off = ctx.tuning.duty.post_distance * radius;
    MoveRequest::GoTo(Destination { stand_off, is_ordered: true, ..Destination::at(point) })
}

impl Approach {
    /// Says whether the latest trip, which was made for it, has failed or has ended short. `point` is where it lies
    /// now, if that is known.
    pub fn review(&mut self, situation: &Situation, point: Option<Vec3>, radius: f32) -> bool {
        let Situation { ctx, trip, .. } = *situation;
        let moved = point.zip(trip.destination).map_or(0.0, |(point, end)| point.distance(end));
        if moved > ctx.tuning.control.other_place * ctx.width() {
            self.failures = 0;
            return trip.state != TripState::Going;
        }
        let has_failed = match (trip.state, trip.destination) {
            (TripState::Going, _) | (TripState::Arrived, None) => return false,
            (TripState::Arrived, Some(end)) => !is_near(situation, end, radius),
            (TripState::Failed, _) => true,
        };
        self.failures = if has_failed { self.failures.saturating_add(1) } else { 0 };
        has_failed
    }

    pub fn has_given_up(&self, situation: &Situation) -> bool {
        usize::from(self.failures) >= situation.ctx.tuning.control.attempts
    }
}
