//! When a mover last moved, and from that where one that goes by itself will be.

use std::f32::consts::TAU;

use crate::brain::time::LONG_AGO;
use crate::level::{Mover, MoverMotion, TrainStop};
use crate::math::{Millis, Vec3, seconds};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct MoverClock {
    pub moved_at: Millis,
    /// The shortest time that it has been known to stay at rest, in seconds. A level does not say how long its timers take.
    rest_seconds: Option<f32>,
}

impl MoverClock {
    pub const STILL: Self = Self { moved_at: LONG_AGO, rest_seconds: None };

    /// It is found elsewhere than a frame ago, which was at the time `before`.
    pub fn note_move(&mut self, (before, now): (Millis, Millis), has_left_rest: bool) {
        if has_left_rest && self.moved_at != LONG_AGO {
            let stay = seconds(before - self.moved_at);
            self.rest_seconds = Some(self.rest_seconds.map_or(stay, |known| known.min(stay)));
        }
        self.moved_at = now;
    }

    /// How many stops the mover has, and each of them. None if it never stops.
    fn stops<'a>(&self, mover: &'a Mover) -> (usize, impl Fn(usize) -> TrainStop + use<'a>) {
        let rest_seconds = self.rest_seconds;
        let stop = move |index: usize| match mover.motion {
            MoverMotion::Train { ref stops } => stops[index % stops.len()],
            MoverMotion::Slide { travel, speed, wait_seconds } => match index % 2 {
                0 => TrainStop { position: mover.rest, wait_seconds: rest_seconds.unwrap_or(wait_seconds), speed },
                _ => TrainStop { position: mover.rest + travel, wait_seconds, speed },
            },
            _ => TrainStop { position: mover.rest, wait_seconds: 0.0, speed: 1.0 },
        };
        let count = match &mover.motion {
            MoverMotion::Train { stops } => stops.len(),
            MoverMotion::Slide { .. } => 2,
            _ => 0,
        };
        (count, stop)
    }

    /// How long the mover takes to get back to where it was.
    pub fn round_seconds(&self, mover: &Mover) -> f32 {
        if let MoverMotion::Bob { period_seconds, .. } = mover.motion {
            return period_seconds;
        }
        let (count, stop) = self.stops(mover);
        (0..count).map(|index| stop(index).wait_seconds.max(0.0) + leg_seconds(stop(index), stop(index + 1))).sum()
    }

    /// Gives its origin at any number of seconds from `now`, when it is at `origin` and has this velocity.
    pub fn forecast<'a>(
        &self,
        mover: &'a Mover,
        (origin, velocity): (Vec3, Vec3),
        now: Millis,
    ) -> impl Fn(f32) -> Vec3 + use<'a> {
        let (count, stop) = self.stops(mover);
        let still = seconds(now - self.moved_at);
        let has_stopped = still > 2.0 * self.round_seconds(mover);
        let miss = |index: &usize| {
            let from = stop(*index).position;
            let leg = stop(index + 1).position - from;
            if velocity == Vec3::ZERO {
                return from.distance(origin);
            }
            let along = ((origin - from).dot(leg) / leg.length_squared().max(1.0)).clamp(0.0, 1.0);
            origin.distance(from + along * leg) + leg.normalize_or_zero().distance(velocity.normalize_or_zero())
        };
        let first = (0..count).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0);
        // The time since it came to that stop. One that is overdue may leave at any moment.
        let TrainStop { position, wait_seconds, speed } = stop(first);
        let elapsed = match velocity == Vec3::ZERO {
            true => still.min(wait_seconds.max(0.0)),
            false => wait_seconds.max(0.0) + position.distance(origin) / speed,
        };
        move |ahead: f32| {
            if has_stopped {
                return origin;
            } else if let MoverMotion::Bob { reach, period_seconds } = mover.motion {
                let rate = TAU / period_seconds;
                let phase = libm::atan2f((origin - mover.rest).dot(reach), velocity.dot(reach) / rate);
                return mover.rest + reach * libm::sinf(phase + rate * ahead);
            }
            let mut time = elapsed + ahead;
            for index in first..first + MAX_LEGS {
                let leg = leg_seconds(stop(index), stop(index + 1));
                time -= stop(index).wait_seconds.max(0.0);
                if time < leg {
                    return stop(index).position.lerp(stop(index + 1).position, time.max(0.0) / leg.max(1e-3));
                }
                time -= leg;
            }
            origin
        }
    }
}

/// A forecast looks no further than this many stops ahead.
const MAX_LEGS: usize = 32;

fn leg_seconds(from: TrainStop, to: TrainStop) -> f32 {
    from.position.distance(to.position) / from.speed
}
