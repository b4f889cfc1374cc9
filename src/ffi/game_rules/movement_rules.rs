//! Rules: movement

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::{RingerRules, preset_rules};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::rules::fields::HULL_SIZES;
use crate::rules::{BodyShape, KinematicRules, MovementKind, MovementRules};

/// The body is its box, which does not turn. It can stand with its middle past an edge.
pub const RINGER_HULL_BOX: u32 = 0;
/// The body is the upright cylinder that fits in its box.
pub const RINGER_HULL_CYLINDER: u32 = 1;
/// The body is the upright capsule that fits in its box.
pub const RINGER_HULL_CAPSULE: u32 = 2;

/// Quake 3's movement: friction, and acceleration along the keys.
pub const RINGER_MODEL_QUAKE3: u32 = 0;
/// That of most character controllers: the velocity moves towards the wished one at a constant rate.
pub const RINGER_MODEL_KINEMATIC: u32 = 1;

fn body_shape(name: &str, shape: u32) -> CallResult<BodyShape> {
    match shape {
        RINGER_HULL_BOX => Ok(BodyShape::Box),
        RINGER_HULL_CYLINDER => Ok(BodyShape::Cylinder),
        RINGER_HULL_CAPSULE => Ok(BodyShape::Capsule),
        _ => Err(check::unknown(name, shape, "RINGER_HULL_*")),
    }
}

/// A player's size and physics. Filled by `ringer_rules_get_movement`. Quake 3's values are in brackets.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMovementRules {
    pub size: u32,
    /// The standing player's box, which holds its origin: 4 to 512 Quake units along each axis. [-15, -15, -24]
    pub hull_min: RingerVec3,
    /// [15, 15, 32]
    pub hull_max: RingerVec3,
    /// The top of the box above the origin when crouched; within the standing box. [16]
    pub crouch_top: f32,
    /// The eye's height above the origin; within the standing box. [26]
    pub eye_height: f32,
    /// The eye's height when crouched. [12]
    pub crouch_eye_height: f32,
    /// Units a second squared, 1 to 20,000 Quake units. [800]
    pub gravity: f32,
    /// 1 to 5,000 Quake units a second. [320]
    pub run_speed: f32,
    /// The share of `run_speed` left when crouched, 0 to 1. [0.25]
    pub crouch_scale: f32,
    /// The share of `run_speed` left when swimming, 0 to 1. [0.5]
    pub swim_scale: f32,
    /// The upward speed at take-off, 0 to 5,000 Quake units a second. [270]
    pub jump_speed: f32,
    /// The highest step that is walked up, 0 to 512 Quake units. [18]
    pub step_height: f32,
    /// Ground whose normal has a smaller upward part is too steep to stand on; 0.1 to 1. [0.7]
    pub min_ground_normal: f32,
    /// Acceleration on the ground, in multiples of the requested speed a second; 0.1 to 1,000. [10]
    pub ground_acceleration: f32,
    /// Acceleration in the air, in the same unit; 0 to 1,000. [1]
    pub air_acceleration: f32,
    /// The share of speed lost a second on the ground, 0 to 1,000. [6]
    pub friction: f32,
    /// Landing faster than one of these speeds costs the health at the same index of `fall_damage`. [632.5, 774.6]
    pub fall_speed: [f32; 2],
    /// 0 to 30,000. [5, 10]
    pub fall_damage: [f32; 2],
    /// 1 if velocity is rounded to whole Quake units a second after each step, else 0. [1]
    pub round_velocity: u32,
    /// A longer command is cut into steps of this length, 1 to 1,000. [66]
    pub max_step_ms: i32,
    /// Friction treats slower ground speeds as this one, so that players come to a full stop; not negative. [100]
    pub stop_speed: f32,
    /// Acceleration when swimming, in multiples of the requested speed a second; 0 to 1,000. [4]
    pub water_acceleration: f32,
    /// Acceleration when flying, in the same unit. [8]
    pub flight_acceleration: f32,
    /// The share of speed lost a second for each of feet, waist and eyes that is under water, 0 to 1,000. [1]
    pub water_friction: f32,
    /// The share of speed lost a second when flying, 0 to 1,000. [3]
    pub flight_friction: f32,
    /// How fast a swimmer who presses nothing sinks, 0 to 5,000 Quake units a second. [60]
    pub sink_speed: f32,
    /// Multiplies `run_speed` under haste, 1 to 10. [1.3]
    pub haste_scale: f32,
    /// 1 if acceleration steers the whole velocity, so that strafe jumping gains nothing, else 0. [0]
    pub strict_acceleration: u32,
    /// How fast a teleporter throws a player out, 0 to 5,000 Quake units a second. [400]
    pub teleport_speed: f32,
    /// How long that throw knocks the player back, 0 to 10,000. [160]
    pub teleport_ms: i32,
    /// How far up or down a player can look, 0 to 90 degrees. [87.9]
    pub max_pitch: f32,
    /// Sliding removes this multiple of the speed into a surface, so that the player drifts clear; 1 to 2. [1.001]
    pub overclip: f32,
    /// A player counts as standing on ground this close below its feet; 0.125 to 64 Quake units. [0.25]
    pub ground_reach: f32,
    /// A rising player who leaves the ground faster than this is airborne; 0 to 5,000 Quake units a second. [10]
    pub lift_off_speed: f32,
    /// Landing faster than this starts the landing timer; 0 to 5,000 Quake units a second. [200]
    pub hard_landing_speed: f32,
    /// The length of the landing timer, 0 to 10,000. [250]
    pub landing_ms: i32,
    /// How far ahead of the origin a swimmer finds a bank to jump out on, 0 to 512 Quake units. [30]
    pub water_jump_reach: f32,
    /// Two heights above the origin, within 512 Quake units. To be jumped onto, the bank must be solid at the first and
    /// clear at the second. [4, 20]
    pub water_jump_bank: [f32; 2],
    /// The forward speed of the jump out of water, 0 to 5,000 Quake units a second. [200]
    pub water_jump_forward_speed: f32,
    /// Its upward speed, in the same range. [350]
    pub water_jump_up_speed: f32,
    /// The longest that the jump out of water keeps the player from steering, 0 to 10,000. [2000]
    pub water_jump_ms: i32,
    /// Added to `air_acceleration` as far as the keys oppose the velocity, 0 to 1,000. [0]
    pub air_braking: f32,
    /// In the air, a side key alone asks for at most this speed, up to 5,000 Quake units a second; 0 if it is like any
    /// other key. [0]
    pub side_speed: f32,
    /// The acceleration towards `side_speed`, in multiples of it a second; 0 to 1,000. [0]
    pub side_acceleration: f32,
    /// How strongly the forward or back key alone turns the velocity in the air, 0 to 1,000. CPM has 150. [0]
    pub air_control: f32,
    /// 1 if a jump adds to the upward speed that the player already has, 0 if it replaces it. [0]
    pub additive_jump: u32,
    /// The gravity for which jump pads were aimed, if it has changed since; otherwise 0. [0]
    pub pad_gravity: f32,
    /// One of `RINGER_HULL_*`. [0]
    pub shape: u32,
    /// Navigation keeps the body's middle this far from any drop; up to the body's width. [0]
    pub ledge_margin: f32,
    /// 1 if the body cannot crouch, else 0. [0]
    pub no_crouch: u32,
    /// How fast ladders are climbed, up to 5,000 Quake units a second; 0 if they cannot be. [0]
    pub ladder_speed: f32,
    /// One of `RINGER_MODEL_*`. [0]
    pub model: u32,
    /// The time from rest to `run_speed` on the ground, 0 to 10,000. This and the rest are for the kinematic model. [120]
    pub acceleration_ms: i32,
    /// The time from `run_speed` to rest when nothing is pressed, 0 to 10,000. [120]
    pub braking_ms: i32,
    /// The share of both rates that is left in the air, 0 to 1. [0.3]
    pub air_grip: f32,
    /// A walker stays on ground that falls away by this much in one step; 0 to 512 Quake units. [9.6]
    pub snap_distance: f32,
    /// Multiplies `run_speed` while `RINGER_BUTTON_SPRINT` is held, 1 to 10; 1 if there is no sprinting. [1]
    pub sprint_scale: f32,
    /// The upward speed of a second jump, made in the air, up to 5,000 Quake units a second; 0 if there is none. [0]
    pub air_jump_speed: f32,
    /// The highest ledge above the feet that `RINGER_BUTTON_MANTLE` climbs, from the ground or in a jump, up to 512 Quake
    /// units; 0 if there is no mantling. [0]
    pub mantle_height: f32,
    /// How long climbing one that high takes, 0 to 10,000. [600]
    pub mantle_ms: i32,
}
growable!(RingerMovementRules);

impl RingerMovementRules {
    pub(crate) fn of(rules: &MovementRules, space: Space) -> Self {
        let (hull_min, hull_max) = space.bounds_out(rules.hull);
        Self {
            size: 0,
            hull_min,
            hull_max,
            crouch_top: space.length_out(rules.crouch_top),
            eye_height: space.length_out(rules.eye_height),
            crouch_eye_height: space.length_out(rules.crouch_eye_height),
            gravity: space.length_out(rules.gravity),
            run_speed: space.length_out(rules.run_speed),
            crouch_scale: rules.crouch_scale,
            swim_scale: rules.swim_scale,
            jump_speed: space.length_out(rules.jump_speed),
            step_height: space.length_out(rules.step_height),
            min_ground_normal: rules.min_ground_normal,
            ground_acceleration: rules.ground_acceleration,
            air_acceleration: rules.air_acceleration,
            friction: rules.friction,
            fall_speed: rules.fall_damage.map(|(speed, _)| space.length_out(speed)),
            fall_damage: rules.fall_damage.map(|(_, damage)| damage),
            round_velocity: rules.round_velocity.into(),
            max_step_ms: rules.max_step_ms,
            stop_speed: space.length_out(rules.stop_speed),
            water_acceleration: rules.water_acceleration,
            flight_acceleration: rules.flight_acceleration,
            water_friction: rules.water_friction,
            flight_friction: rules.flight_friction,
            sink_speed: space.length_out(rules.sink_speed),
            haste_scale: rules.haste_scale,
            strict_acceleration: rules.strict_acceleration.into(),
            teleport_speed: space.length_out(rules.teleport_speed),
            teleport_ms: rules.teleport_ms,
            max_pitch: rules.max_pitch,
            overclip: rules.overclip,
            ground_reach: space.length_out(rules.ground_reach),
            lift_off_speed: space.length_out(rules.lift_off_speed),
            hard_landing_speed: space.length_out(rules.hard_landing_speed),
            landing_ms: rules.landing_ms,
            water_jump_reach: space.length_out(rules.water_jump_reach),
            water_jump_bank: rules.water_jump_bank.map(|height| space.length_out(height)),
            water_jump_forward_speed: space.length_out(rules.water_jump_forward_speed),
            water_jump_up_speed: space.length_out(rules.water_jump_up_speed),
            water_jump_ms: rules.water_jump_ms,
            air_braking: rules.air_braking,
            side_speed: space.length_out(rules.side_speed),
            side_acceleration: rules.side_acceleration,
            air_control: rules.air_control,
            additive_jump: rules.additive_jump.into(),
            pad_gravity: space.length_out(rules.pad_gravity),
            shape: match rules.shape {
                BodyShape::Box => RINGER_HULL_BOX,
                BodyShape::Cylinder => RINGER_HULL_CYLINDER,
                BodyShape::Capsule => RINGER_HULL_CAPSULE,
            },
            ledge_margin: space.length_out(rules.ledge_margin),
            no_crouch: rules.no_crouch.into(),
            ladder_speed: space.length_out(rules.ladder_speed),
            model: match rules.model {
                MovementKind::Quake3 => RINGER_MODEL_QUAKE3,
                MovementKind::Kinematic => RINGER_MODEL_KINEMATIC,
            },
            acceleration_ms: rules.kinematic.acceleration_ms,
            braking_ms: rules.kinematic.braking_ms,
            air_grip: rules.kinematic.air_grip,
            snap_distance: space.length_out(rules.kinematic.snap_distance),
            sprint_scale: rules.kinematic.sprint_scale,
            air_jump_speed: space.length_out(rules.kinematic.air_jump_speed),
            mantle_height: space.length_out(rules.kinematic.mantle_height),
            mantle_ms: rules.kinematic.mantle_ms,
        }
    }

    fn checked(&self, space: Space) -> CallResult<MovementRules> {
        let hull = space.bounds(["hull_min", "hull_max"], self.hull_min, self.hull_max)?;
        for extent in hull.size().to_array() {
            space.length("the hull's size", space.length_out(extent), HULL_SIZES)?;
        }
        let mut rules = MovementRules {
            hull,
            fall_damage: [0, 1].map(|index| (self.fall_speed[index], self.fall_damage[index])),
            water_jump_bank: self.water_jump_bank,
            round_velocity: check::boolean("round_velocity", self.round_velocity)?,
            strict_acceleration: check::boolean("strict_acceleration", self.strict_acceleration)?,
            crouch_top: self.crouch_top,
            eye_height: self.eye_height,
            crouch_eye_height: self.crouch_eye_height,
            gravity: self.gravity,
            run_speed: self.run_speed,
            crouch_scale: self.crouch_scale,
            swim_scale: self.swim_scale,
            jump_speed: self.jump_speed,
            step_height: self.step_height,
            min_ground_normal: self.min_ground_normal,
            ground_acceleration: self.ground_acceleration,
            air_acceleration: self.air_acceleration,
            friction: self.friction,
            max_step_ms: self.max_step_ms,
            stop_speed: self.stop_speed,
            water_acceleration: self.water_acceleration,
            flight_acceleration: self.flight_acceleration,
            water_friction: self.water_friction,
            flight_friction: self.flight_friction,
            sink_speed: self.sink_speed,
            haste_scale: self.haste_scale,
            teleport_speed: self.teleport_speed,
            teleport_ms: self.teleport_ms,
            max_pitch: self.max_pitch,
            overclip: self.overclip,
            ground_reach: self.ground_reach,
            lift_off_speed: self.lift_off_speed,
            hard_landing_speed: self.hard_landing_speed,
            landing_ms: self.landing_ms,
            water_jump_reach: self.water_jump_reach,
            water_jump_forward_speed: self.water_jump_forward_speed,
            water_jump_up_speed: self.water_jump_up_speed,
            water_jump_ms: self.water_jump_ms,
            air_braking: self.air_braking,
            side_speed: self.side_speed,
            side_acceleration: self.side_acceleration,
            air_control: self.air_control,
            additive_jump: check::boolean("additive_jump", self.additive_jump)?,
            pad_gravity: self.pad_gravity,
            shape: body_shape("shape", self.shape)?,
            ledge_margin: self.ledge_margin,
            no_crouch: check::boolean("no_crouch", self.no_crouch)?,
            ladder_speed: self.ladder_speed,
            model: match self.model {
                RINGER_MODEL_QUAKE3 => MovementKind::Quake3,
                RINGER_MODEL_KINEMATIC => MovementKind::Kinematic,
                other => return Err(check::unknown("model", other, "RINGER_MODEL_*")),
            },
            kinematic: KinematicRules {
                acceleration_ms: self.acceleration_ms,
                braking_ms: self.braking_ms,
                air_grip: self.air_grip,
                snap_distance: self.snap_distance,
                sprint_scale: self.sprint_scale,
                air_jump_speed: self.air_jump_speed,
                mantle_height: self.mantle_height,
                mantle_ms: self.mantle_ms,
            },
        };
        space.convert(rules.fields())?;
        rules.check().map_err(Failure::invalid)?;
        Ok(rules)
    }
}

/// Reads the player's size and physics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_movement(
    rules: *mut RingerRules,
    movement: *mut RingerMovementRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            marshal::write("movement", movement, size, &RingerMovementRules::of(&host.rules.movement, host.space))
        })
    }
}

/// Replaces the player's size and physics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_movement(
    rules: *mut RingerRules,
    movement: *const RingerMovementRules,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let current = || RingerMovementRules::of(&host.rules.movement, host.space);
            host.rules.movement = marshal::read_over("movement", movement, current)?.checked(host.space)?;
            Ok(())
        })
    }
}

/// Adds or replaces a class of player, numbered from 1 to 15 without gaps. `weapons` has a bit for each weapon that it
/// can pick up. Class 0 moves as the rules' own movement says, and can pick up any. A class with other movement gets
/// navigation of its own, which is built when a session is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_class(
    rules: *mut RingerRules,
    number: u32,
    movement: *const RingerMovementRules,
    weapons: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let next = (host.rules.classes.len() + 1).min(crate::rules::MAX_CLASSES - 1);
            let index = check::within("number", number as usize, 1..=next)? - 1;
            let usual = || RingerMovementRules::of(&host.rules.movement, host.space);
            let class = crate::rules::ClassRules {
                movement: marshal::read_over("movement", movement, usual)?.checked(host.space)?,
                weapons,
            };
            match host.rules.classes.get_mut(index) {
                Some(old) => *old = class,
                None => host.rules.classes.push(class),
            }
            Ok(())
        })
    }
}

/// Takes the model, acceleration, friction, air control and the kind of jump from one of `RINGER_PRESET_*`. The player's size,
/// gravity and speeds stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_handling(rules: *mut RingerRules, preset: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(rules, |host| {
            host.rules.movement = host.rules.movement.with_handling_of(&preset_rules(preset)?.movement);
            Ok(())
        })
    }
}
