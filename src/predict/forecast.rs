//! A player's motion rolled forward through the movement code, as far as anyone has asked.

use arrayvec::ArrayVec;

use super::{Motion, Sample};
use crate::collision::Scene;
use crate::frame::Body;
use crate::math::{Millis, Vec3};
use crate::movement;
use crate::rules::MovementRules;

const STEPS: usize = 40;

/// Plain data, of fixed size.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    motion: Motion,
    /// At the last of `samples`.
    body: Body,
    samples: ArrayVec<Sample, { STEPS + 1 }>,
}

impl Forecast {
    /// One server frame of Quake 3, so that a bot's steps are reproduced exactly.
    pub const STEP_MS: Millis = 50;
    /// Beyond this the player is taken to stay put.
    pub const HORIZON_MS: Millis = Self::STEP_MS * STEPS as Millis;

    pub fn new(motion: Motion) -> Self {
        Self { motion, body: motion.sample.body(), samples: [motion.sample].into_iter().collect() }
    }

    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// Makes it readable. Pass the same scene and rules every time, or its steps will be a mixture.
    pub fn through<'a>(&'a mut self, scene: &Scene<'a>, rules: &'a MovementRules) -> Prediction<'a> {
        Prediction { forecast: self, scene: *scene, rules }
    }

    fn extend(&mut self, scene: &Scene, rules: &MovementRules) {
        let last = self.samples[self.samples.len() - 1];
        let wish = if self.body.grounded() { self.motion.wish } else { self.motion.air_wish };
        let command = self.motion.command(wish, movement::run_speed(rules, &self.body));
        movement::step(scene, rules, &mut self.body, &command, Self::STEP_MS as i32);
        self.body.view = last.view;
        let touched = movement::touch_triggers(scene.world, rules, &mut self.body);
        let teleports = last.teleports.wrapping_add(touched.teleporter.is_some().into());
        self.samples.push(Sample::new(last.time + Self::STEP_MS, &self.body, teleports));
    }
}

/// A forecast together with what it needs to grow.
pub struct Prediction<'a> {
    forecast: &'a mut Forecast,
    scene: Scene<'a>,
    rules: &'a MovementRules,
}

impl Prediction<'_> {
    pub fn motion(&self) -> &Motion {
        &self.forecast.motion
    }

    /// The player at `time`, which is held between the latest sighting and the horizon. The answer never depends on
    /// what was asked before.
    pub fn at(&mut self, time: Millis) -> Sample {
        let start = self.forecast.motion.sample.time;
        let ahead = time.saturating_sub(start).clamp(0, Forecast::HORIZON_MS);
        let (step, between) = ((ahead / Forecast::STEP_MS) as usize, ahead % Forecast::STEP_MS != 0);
        while self.forecast.samples.len() <= step + usize::from(between) {
            self.forecast.extend(&self.scene, self.rules);
        }
        let samples = &self.forecast.samples;
        if between { samples[step].towards(&samples[step + 1], start + ahead) } else { samples[step] }
    }

    /// Of the player's origin.
    pub fn position(&mut self, time: Millis) -> Vec3 {
        self.at(time).origin
    }
}
