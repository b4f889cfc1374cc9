//! Where players and missiles will be, from nothing but what can be seen of them.
//!
//! A [`History`] of sightings gives an [`InferredMotion`]: the latest sighting and the keys that explain it. A [`Forecast`]
//! holds those keys down and runs the real movement code. [`intercept`] finds where a missile can meet it.

mod cache;
mod forecast;
mod history;
mod intercept;
mod missile;
mod motion;

pub use cache::ForecastCache;
pub use forecast::{Forecast, Prediction};
pub use history::{History, Sample};
pub use intercept::{Intercept, Shot, intercept};
pub use missile::{FlightState, MissileFlight};
pub use motion::InferredMotion;

#[deprecated(since = "1.1.0", note = "renamed to `InferredMotion`")]
pub type Motion = InferredMotion;
#[deprecated(since = "1.1.0", note = "renamed to `MissileFlight`")]
pub type Flight = MissileFlight;
