//! A player's motion rolled forward through the movement code, as far as anyone has asked.

use arrayvec::ArrayVec;

use super::history::Sample;
use super::motion::InferredMotion;
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags, Command};
use crate::math::{Millis, Vec3};
use crate::movement::{self, Medium, Underfoot};
use crate::rules::MovementRules;

const STEPS: usize = 40;

/// Plain data, of fixed size.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    motion: InferredMotion,
    /// At the last of `samples`.
    body: Body,
    underfoot: Underfoot,
    afloat: bool,
    samples: ArrayVec<Sample, { STEPS + 1 }>,
}

impl Forecast {
    /// One server frame of Quake 3, so that a bot's steps are reproduced exactly.
    pub const STEP_MS: Millis = 50;
    /// Beyond this the player is taken to stay put.
    pub const HORIZON_MS: Millis = Self::STEP_MS * STEPS as Millis;

    pub fn new(motion: InferredMotion) -> Self {
        Self {
            motion,
            body: motion.sample.body(),
            underfoot: Underfoot::default(),
            afloat: false,
            samples: [motion.sample].into_iter().collect(),
        }
    }

    /// As [`Self::new`], without writing all its room for samples.
    pub(super) fn restart(&mut self, motion: InferredMotion) {
        self.motion = motion;
        self.body = motion.sample.body();
        self.underfoot = Underfoot::default();
        self.afloat = false;
        self.samples.clear();
        self.samples.push(motion.sample);
    }

    pub fn motion(&self) -> &InferredMotion {
        &self.motion
    }

    /// Makes it readable. Pass the same scene and rules every time, or its steps will be a mixture.
    pub fn through<'a>(&'a mut self, scene: &Scene<'a>, rules: &'a MovementRules) -> Prediction<'a> {
        Prediction { forecast: self, scene: *scene, rules }
    }

    /// A wish in three dimensions is kept only while a player seen swimming or flying still is. Someone who falls into
    /// water, or climbs out, carries on as on the ground.
    fn command(&self, scene: &Scene, rules: &MovementRules, body: &Body, afloat: bool) -> Command {
        let seen_afloat = || movement::water_level(scene, rules, &self.motion.sample.body()) > 1;
        let medium = match body.grounded() {
            _ if body.flags.contains(BodyFlags::FLYING) || (afloat && seen_afloat()) => Medium::Free,
            false if !afloat => Medium::Air,
            _ => Medium::Ground,
        };
        self.motion.command(medium, movement::run_speed(rules, body), rules.extra_moves().sprint_scale)
    }

    fn extend(&mut self, scene: &Scene, rules: &MovementRules) {
        let last = self.samples[self.samples.len() - 1];
        if self.samples.len() == 1 {
            self.afloat = movement::water_level(scene, rules, &self.body) > 1;
        }
        let command = self.command(scene, rules, &self.body, self.afloat);
        let report =
            movement::step_on(scene, rules, &mut self.body, &command, Self::STEP_MS as i32, &mut self.underfoot);
        self.afloat = report.water_level > 1;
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
    pub fn motion(&self) -> &InferredMotion {
        &self.forecast.motion
    }

    /// Moves the player, where it was last seen, as its inferred keys do.
    pub fn command(&self) -> Command {
        let body = self.forecast.motion.sample.body();
        self.forecast.command(&self.scene, self.rules, &body, movement::water_level(&self.scene, self.rules, &body) > 1)
    }

    /// The player at `time`, which is held between the latest sighting and the horizon. The answer never depends on
    /// what was asked before.
    pub fn at(&mut self, time: Millis) -> Sample {
        let start = self.forecast.motion.sample.time;
        let ahead = time.saturating_sub(start).clamp(0, Forecast::HORIZON_MS);
        let step = (ahead / Forecast::STEP_MS) as usize;
        let between = ahead % Forecast::STEP_MS != 0;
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
