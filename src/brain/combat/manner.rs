//! The habits of eye and hand in which one player differs from the next.

use crate::brain::skill::Personality;
use crate::brain::tuning::Tuning;
use crate::math::Rng;

/// Each trait is in standard deviations, so that it holds under any tuning.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Manner {
    pitch: f32,
    restlessness: f32,
    tilt: f32,
}

impl Manner {
    /// A personality has the same manner in every match. A bot without one draws its own.
    pub fn draw(personality: Personality, rng: &mut Rng) -> Self {
        let Personality { aggression, reaction, hand, favourite_weapons } = personality;
        let parts = [aggression.to_bits(), reaction.to_bits(), hand.to_bits(), favourite_weapons];
        let own_seed = parts.into_iter().fold(0, |seed, part| Rng::new(seed, part.into()).bits());
        let mut rng = Rng::new(if personality == Personality::default() { rng.bits() } else { own_seed }, 0);
        Self { pitch: rng.gaussian(), restlessness: rng.gaussian(), tilt: rng.gaussian() }
    }

    /// How many degrees below what it is watching the crosshair rests.
    pub fn resting_pitch(self, tuning: &Tuning) -> f32 {
        tuning.gaze.resting_pitch + tuning.gaze.resting_pitch_spread * self.pitch
    }

    /// How many times as often as usual it moves the view with no need to.
    pub fn restlessness(self, tuning: &Tuning) -> f32 {
        libm::expf(tuning.idle_hand.restlessness_spread * self.restlessness)
    }

    /// How many times the usual error the idle hand puts up with.
    pub fn calm(self, tuning: &Tuning) -> f32 {
        libm::expf(-tuning.idle_hand.calm_spread * self.restlessness)
    }

    /// The pitch that comes with each degree of yaw, since a mouse is seldom held square.
    pub fn tilt(self, tuning: &Tuning) -> f32 {
        tuning.idle_hand.tilt_spread * self.tilt
    }
}
