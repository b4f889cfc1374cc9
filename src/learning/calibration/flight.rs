//! Fits a parabola to the heights of one flight, by least squares.

use glam::{DMat3, DVec3};

use crate::math::Millis;

const LEAST_SAMPLES: f64 = 6.0;
/// A flight whose heights are farther than this from the parabola, on average and in units, met something.
const MOST_ERROR: f64 = 0.25;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct FlightFit {
    began_at: Millis,
    pub start_height: f32,
    /// The normal equations, for the terms 1, t and t².
    moments: DMat3,
    weighted_heights: DVec3,
    squared_heights: f64,
}

impl FlightFit {
    pub fn new(began_at: Millis, start_height: f32) -> Self {
        Self { began_at, start_height, moments: DMat3::ZERO, weighted_heights: DVec3::ZERO, squared_heights: 0.0 }
    }

    pub fn add(&mut self, time: Millis, height: f32) {
        let seconds = (time - self.began_at) as f64 * 0.001;
        let height = f64::from(height - self.start_height);
        let terms = DVec3::new(1.0, seconds, seconds * seconds);
        self.moments += DMat3::from_cols(terms * terms.x, terms * terms.y, terms * terms.z);
        self.weighted_heights += terms * height;
        self.squared_heights += height * height;
    }

    /// The gravity, and the speed at take-off that would reach the same height. `None` unless it was a free flight that
    /// rose, and had begun to fall by `now`.
    pub fn jump(&self, now: Millis) -> Option<(f32, f32)> {
        let count = self.moments.x_axis.x;
        let fit = (count >= LEAST_SAMPLES).then(|| self.moments.inverse() * self.weighted_heights)?;
        let is_free = self.squared_heights - fit.dot(self.weighted_heights) < count * MOST_ERROR * MOST_ERROR;
        let gravity = -2.0 * fit.z;
        let apex_seconds = fit.y / gravity;
        let apex = fit.x + 0.5 * fit.y * apex_seconds;
        let is_past_apex = (0.0..(now - self.began_at) as f64 * 0.001).contains(&apex_seconds);
        (is_free && is_past_apex && gravity > 0.0 && apex > 1.0)
            .then(|| (gravity as f32, (2.0 * gravity * apex).sqrt() as f32))
    }
}
