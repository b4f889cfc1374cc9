//! Calibration
//!
//! With `RINGER_LEARN_CALIBRATION` on, a session measures how the players in your snapshots really run, jump and step.
//! A minute of play is usually enough. docs/bodies.md says how each number is measured.

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::movement_rules::RingerMovementRules;
use crate::ffi::session::RingerSession;
use crate::ffi::space::Space;
use crate::ffi::status::*;
use crate::session::{Calibration, MeasuredRule, Measurement, Session};

/// `run_speed`, in `RingerMovementRules`.
pub const RINGER_RULE_RUN_SPEED: u32 = 0;
/// `sprint_scale`.
pub const RINGER_RULE_SPRINT_SCALE: u32 = 1;
/// `crouch_scale`.
pub const RINGER_RULE_CROUCH_SCALE: u32 = 2;
/// `acceleration_ms`.
pub const RINGER_RULE_ACCELERATION_MS: u32 = 3;
/// `air_grip`.
pub const RINGER_RULE_AIR_GRIP: u32 = 4;
/// `gravity`.
pub const RINGER_RULE_GRAVITY: u32 = 5;
/// `jump_speed`.
pub const RINGER_RULE_JUMP_SPEED: u32 = 6;
/// `step_height`.
pub const RINGER_RULE_STEP_HEIGHT: u32 = 7;

/// What the rules say of one number, and what players were seen to do.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMeasurement {
    pub size: u32,
    /// One of `RINGER_RULE_*`.
    pub rule: u32,
    /// The rules' value, in that field's unit.
    pub given: f32,
    /// The same as `given`, if there are no samples.
    pub measured: f32,
    /// How many samples agree on it; 0 while too little has been seen.
    pub samples: u32,
    /// 1 if the rules are wrong by more than the measurement's error, else 0.
    pub differs: u32,
}
growable!(RingerMeasurement);

impl RingerMeasurement {
    fn of(measurement: Measurement, space: Space) -> Self {
        let Measurement { rule, given, measured, samples, differs } = measurement;
        let out = |value| if rule.is_length() { space.length_out(value) } else { value };
        let rule = match rule {
            MeasuredRule::RunSpeed => RINGER_RULE_RUN_SPEED,
            MeasuredRule::SprintScale => RINGER_RULE_SPRINT_SCALE,
            MeasuredRule::CrouchScale => RINGER_RULE_CROUCH_SCALE,
            MeasuredRule::AccelerationMs => RINGER_RULE_ACCELERATION_MS,
            MeasuredRule::AirGrip => RINGER_RULE_AIR_GRIP,
            MeasuredRule::Gravity => RINGER_RULE_GRAVITY,
            MeasuredRule::JumpSpeed => RINGER_RULE_JUMP_SPEED,
            MeasuredRule::StepHeight => RINGER_RULE_STEP_HEIGHT,
        };
        Self {
            size: 0,
            rule,
            given: out(given),
            measured: out(measured.unwrap_or(given)),
            samples,
            differs: differs.into(),
        }
    }
}

fn calibration(session: &Session, class_number: u32) -> CallResult<Calibration> {
    let class = check::within("class_number", class_number, 0..=session.rules().classes.len() as u32)?;
    let is_off =
        || Failure::invalid("nothing is measured until ringer_session_set_learning has RINGER_LEARN_CALIBRATION");
    session.calibration(class as u8).ok_or_else(is_off)
}

/// Lists what has been measured of one class of player, for each rule that applies to it: at most 8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_measurements(
    session: *mut RingerSession,
    class_number: u32,
    measurements: *mut RingerMeasurement,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write_counted("measurements", (measurements, capacity, stride), count, || {
                let all = calibration(&host.session, class_number)?.measurements;
                Ok(all.into_iter().map(|it| RingerMeasurement::of(it, host.space)))
            })
        })
    }
}

/// Reads the movement rules that would fit a class: its own, with each measurement that differs in its place. To use
/// them, give them to `ringer_rules_set_movement` or `ringer_rules_set_class`, and make another session.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_calibrated_movement(
    session: *mut RingerSession,
    class_number: u32,
    movement: *mut RingerMovementRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let fitted = calibration(&host.session, class_number)?.fitted;
            marshal::write("movement", movement, size, &RingerMovementRules::of(&fitted, host.space))
        })
    }
}
