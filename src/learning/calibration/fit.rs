//! From measurements to the movement rules that would fit them.

use super::histogram::{LogHistogram, SamplePeak};
use super::track::MovementEvidence;
use crate::rules::{MovementKind, MovementRules};

/// Speeds and gravity are measured to within this share, and a smaller difference from the rules is none.
const FINE: f32 = 0.015;
/// The same for accelerations, and for steps, since a movie rounds a level to whole units.
const COARSE: f32 = 0.1;
/// A value is believed when so many samples agree on it, and they are at least this share of all.
const LEAST_SAMPLES: u32 = 5;
const LEAST_SHARE: f32 = 0.1;
/// A steady speed below this share of the fastest is not a run.
const SLOWEST_RUN: f32 = 0.6;

/// A movement rule that is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasuredRule {
    RunSpeed,
    SprintScale,
    CrouchScale,
    AccelerationMs,
    AirGrip,
    Gravity,
    JumpSpeed,
    StepHeight,
}

impl MeasuredRule {
    /// Its key in a rules file.
    pub fn key(self) -> &'static str {
        match self {
            Self::RunSpeed => "run_speed",
            Self::SprintScale => "sprint_scale",
            Self::CrouchScale => "crouch_scale",
            Self::AccelerationMs => "acceleration_ms",
            Self::AirGrip => "air_grip",
            Self::Gravity => "gravity",
            Self::JumpSpeed => "jump_speed",
            Self::StepHeight => "step_height",
        }
    }

    /// Whether it scales with the units of length.
    pub fn is_length(self) -> bool {
        matches!(self, Self::RunSpeed | Self::Gravity | Self::JumpSpeed | Self::StepHeight)
    }
}

/// What the rules say of one number, and what players were seen to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub rule: MeasuredRule,
    pub given: f32,
    /// `None` while too little has been seen.
    pub measured: Option<f32>,
    /// Those that agree on it.
    pub samples: u32,
    /// The rules are wrong by more than the measurement's error.
    pub differs: bool,
}

/// How one class of player really moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// One for each rule that applies to the class.
    pub measurements: Vec<Measurement>,
    /// The given rules, with each measurement that differs in its place.
    pub fitted: MovementRules,
}

fn least_count(histogram: &LogHistogram) -> u32 {
    LEAST_SAMPLES.max((LEAST_SHARE * histogram.total() as f32) as u32)
}

fn usual(histogram: &LogHistogram, spread: f32, accept: impl Fn(f32) -> bool) -> Option<SamplePeak> {
    Some(histogram.peak(spread, accept)).filter(|peak| peak.count >= least_count(histogram))
}

/// The running and the sprinting speed. Where only one is seen, it is taken for the one that the rules put nearer.
fn speeds(evidence: &MovementEvidence, given: &MovementRules) -> [Option<SamplePeak>; 2] {
    let sprint_scale = given.extra_moves().sprint_scale;
    // Players also walk, and slide along walls, at steady speeds. Those are far below the fastest that is usual.
    let least = least_count(&evidence.speeds);
    let fastest = evidence.speeds.windows(FINE).rfind(|peak| peak.count >= least);
    let is_running = |speed: f32| fastest.is_some_and(|peak| speed * sprint_scale.max(1.0) > SLOWEST_RUN * peak.value);
    let Some(first) = usual(&evidence.speeds, FINE, is_running) else { return [None; 2] };
    let is_apart = |speed: f32| is_running(speed) && (speed / first.value - 1.0).abs() > COARSE;
    match usual(&evidence.speeds, FINE, is_apart).filter(|_| sprint_scale > 1.0) {
        Some(second) if second.value < first.value => [Some(second), Some(first)],
        Some(second) => [Some(first), Some(second)],
        None if sprint_scale > 1.0 && first.value > given.run_speed * sprint_scale.sqrt() => [None, Some(first)],
        None => [Some(first), None],
    }
}

/// Steps tell only of the heights that were tried. So the rules stand, unless a higher one was climbed, or one that they
/// allow was refused and nothing as high climbed.
fn step_height(evidence: &MovementEvidence, given: f32) -> Option<SamplePeak> {
    let highest = evidence.steps_climbed.windows(FINE).rfind(|peak| peak.count >= LEAST_SAMPLES);
    let climbed = highest.map_or(0.0, |peak| peak.value);
    let refusals = evidence.steps_refused.windows(FINE).filter(|peak| peak.count >= LEAST_SAMPLES);
    match refusals.into_iter().find(|peak| peak.value > climbed * (1.0 + COARSE) && peak.value <= given) {
        Some(refused) => {
            Some(SamplePeak { value: climbed.midpoint(refused.value).min((1.0 - COARSE) * refused.value), ..refused })
        }
        None => highest.map(|peak| SamplePeak { value: peak.value.max(given), ..peak }),
    }
}

impl Calibration {
    pub(super) fn of(evidence: &MovementEvidence, given: &MovementRules) -> Self {
        let mut measurements = Vec::new();
        let mut fit = |rule, given: f32, peak: Option<SamplePeak>, error: f32| {
            let differs = peak.is_some_and(|peak| (peak.value - given).abs() > error * peak.value);
            let samples = peak.map_or(0, |peak| peak.count);
            measurements.push(Measurement { rule, given, measured: peak.map(|peak| peak.value), samples, differs });
            peak.filter(|_| differs).map_or(given, |peak| peak.value)
        };
        let mapped = |peak: Option<SamplePeak>, map: &dyn Fn(f32) -> f32| {
            peak.map(|peak| SamplePeak { value: map(peak.value), ..peak })
        };
        let mut rules = *given;
        let [run, sprint] = speeds(evidence, given);
        rules.run_speed = fit(MeasuredRule::RunSpeed, given.run_speed, run, FINE);
        let run_speed = rules.run_speed;
        if given.extra_moves().sprint_scale > 1.0 {
            let scale = mapped(sprint, &|speed| (speed / run_speed).clamp(1.0, 10.0));
            rules.kinematic.sprint_scale = fit(MeasuredRule::SprintScale, given.kinematic.sprint_scale, scale, FINE);
        }
        if !given.no_crouch {
            let scale = mapped(usual(&evidence.crouched_speeds, FINE, |_| true), &|speed| (speed / run_speed).min(1.0));
            rules.crouch_scale = fit(MeasuredRule::CrouchScale, given.crouch_scale, scale, 2.0 * FINE);
        }
        if given.model == MovementKind::Kinematic {
            let ground = usual(&evidence.accelerations, COARSE, |_| true);
            let time = mapped(ground, &|rate| (1000.0 * run_speed / rate).round().clamp(1.0, 10_000.0));
            let time = fit(MeasuredRule::AccelerationMs, given.kinematic.acceleration_ms as f32, time, COARSE);
            rules.kinematic.acceleration_ms = time as i32;
            let air = usual(&evidence.air_accelerations, COARSE, |_| true);
            let grip = mapped(air, &|rate| (rate * time / (1000.0 * run_speed)).min(1.0));
            rules.kinematic.air_grip = fit(MeasuredRule::AirGrip, given.kinematic.air_grip, grip, COARSE);
        }
        rules.gravity =
            fit(MeasuredRule::Gravity, given.gravity, usual(&evidence.gravities, 2.0 * FINE, |_| true), FINE);
        let jump = usual(&evidence.jump_speeds, FINE, |_| true);
        rules.jump_speed = fit(MeasuredRule::JumpSpeed, given.jump_speed, jump, FINE);
        rules.step_height =
            fit(MeasuredRule::StepHeight, given.step_height, step_height(evidence, given.step_height), COARSE);
        Self { measurements, fitted: rules }
    }
}
