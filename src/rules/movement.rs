use super::{BodyShape, KinematicRules, MovementKind};
use crate::math::{Bounds, Vec3};

/// Squares and products of rules this large still fit a float.
pub(super) const MAX_MAGNITUDE: f32 = 1e5;

/// A player's size and physics. Speeds are in units a second.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MovementRules {
    /// The standing player's box about its origin.
    pub hull: Bounds,
    /// The top of the box, above the origin, when crouched.
    pub crouch_top: f32,
    pub eye_height: f32,
    pub crouch_eye_height: f32,
    /// In units a second squared.
    pub gravity: f32,
    pub run_speed: f32,
    /// The share of `run_speed` left when crouched.
    pub crouch_scale: f32,
    /// The share of `run_speed` left when swimming.
    pub swim_scale: f32,
    pub jump_speed: f32,
    pub step_height: f32,
    /// Ground whose normal has a smaller upward part is too steep to stand on.
    pub min_ground_normal: f32,
    /// Acceleration on the ground, in multiples of the wished speed a second (Quake's `pm_accelerate`).
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    /// The share of speed lost a second, on the ground.
    pub friction: f32,
    /// Landing faster than each speed costs the health beside it.
    pub fall_damage: [(f32, f32); 2],
    /// Velocity is rounded to whole numbers after each step.
    pub round_velocity: bool,
    /// A longer command is cut into steps of this length. Fixed-step mode sets it to the fixed step.
    pub max_step_ms: i32,
    /// Friction treats slower ground speeds as this one, so that players come to a full stop.
    pub stop_speed: f32,
    pub water_acceleration: f32,
    pub flight_acceleration: f32,
    /// The share of speed lost a second, for each of feet, waist and eyes that is under.
    pub water_friction: f32,
    pub flight_friction: f32,
    /// How fast a swimmer who presses nothing sinks.
    pub sink_speed: f32,
    /// Multiplies `run_speed` under haste.
    pub haste_scale: f32,
    /// Acceleration steers the whole velocity towards the wished one, so strafe jumping gains nothing.
    pub strict_acceleration: bool,
    /// Sliding removes this multiple of the velocity into a surface, so that the player drifts clear of it.
    pub overclip: f32,
    /// Ground this near below the feet carries the player.
    pub ground_reach: f32,
    /// A rising player who leaves the ground faster than this is airborne.
    pub lift_off_speed: f32,
    /// Landing faster than this starts the landing timer.
    pub hard_landing_speed: f32,
    pub landing_ms: i32,
    /// How far ahead of the origin a swimmer finds a bank to climb.
    pub water_jump_reach: f32,
    /// Above the origin: the bank must be solid at the first height and clear at the second.
    pub water_jump_bank: [f32; 2],
    pub water_jump_forward_speed: f32,
    pub water_jump_up_speed: f32,
    pub water_jump_ms: i32,
    /// How fast a teleporter throws a player out.
    pub teleport_speed: f32,
    /// How long the player then counts as knocked back.
    pub teleport_ms: i32,
    /// How far up or down a player can look, in degrees.
    pub max_pitch: f32,
    /// Added to `air_acceleration` as far as the keys oppose the velocity.
    #[serde(default)]
    pub air_braking: f32,
    /// In the air, a side key alone asks for at most this speed, at `side_acceleration`. 0 if it is like any other key.
    #[serde(default)]
    pub side_speed: f32,
    #[serde(default)]
    pub side_acceleration: f32,
    /// How strongly the forward or back key alone turns the velocity in the air (CPM's `pm_aircontrol`).
    #[serde(default)]
    pub air_control: f32,
    /// A jump adds to the upward speed that the player already has.
    #[serde(default)]
    pub additive_jump: bool,
    /// The gravity for which jump pads were aimed, if it has changed since; otherwise 0.
    #[serde(default)]
    pub pad_gravity: f32,
    #[serde(default)]
    pub shape: BodyShape,
    /// Navigation keeps the body's middle this far from any drop.
    #[serde(default)]
    pub ledge_margin: f32,
    /// The body cannot crouch, whatever `crouch_top` is.
    #[serde(default)]
    pub no_crouch: bool,
    /// How fast ladders are climbed; 0 if they cannot be.
    #[serde(default)]
    pub ladder_speed: f32,
    #[serde(default)]
    pub model: MovementKind,
    #[serde(default)]
    pub kinematic: KinematicRules,
}

impl MovementRules {
    pub const QUAKE3: Self = Self {
        hull: Bounds::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0)),
        crouch_top: 16.0,
        eye_height: 26.0,
        crouch_eye_height: 12.0,
        gravity: 800.0,
        run_speed: 320.0,
        crouch_scale: 0.25,
        swim_scale: 0.5,
        jump_speed: 270.0,
        step_height: 18.0,
        min_ground_normal: 0.7,
        ground_acceleration: 10.0,
        air_acceleration: 1.0,
        friction: 6.0,
        fall_damage: [(632.5, 5.0), (774.6, 10.0)],
        round_velocity: true,
        max_step_ms: 66,
        stop_speed: 100.0,
        water_acceleration: 4.0,
        flight_acceleration: 8.0,
        water_friction: 1.0,
        flight_friction: 3.0,
        sink_speed: 60.0,
        haste_scale: 1.3,
        strict_acceleration: false,
        overclip: 1.001,
        ground_reach: 0.25,
        lift_off_speed: 10.0,
        hard_landing_speed: 200.0,
        landing_ms: 250,
        water_jump_reach: 30.0,
        water_jump_bank: [4.0, 20.0],
        water_jump_forward_speed: 200.0,
        water_jump_up_speed: 350.0,
        water_jump_ms: 2000,
        teleport_speed: 400.0,
        teleport_ms: 160,
        max_pitch: 16000.0 * 360.0 / 65536.0,
        air_braking: 0.0,
        side_speed: 0.0,
        side_acceleration: 0.0,
        air_control: 0.0,
        additive_jump: false,
        pad_gravity: 0.0,
        shape: BodyShape::Box,
        ledge_margin: 0.0,
        no_crouch: false,
        ladder_speed: 0.0,
        model: MovementKind::Quake3,
        kinematic: KinematicRules::USUAL,
    };

    /// A person as engines' character controllers usually have one: a capsule 0.8 m wide and 1.8 m tall, whose origin is
    /// at its feet, and which runs at 5 m/s, steps 0.35 m, jumps about 1 m and does not crouch.
    pub const CHARACTER: Self = Self {
        hull: Bounds::new(Vec3::new(-12.8, -12.8, 0.0), Vec3::new(12.8, 12.8, 57.6)),
        crouch_top: 38.4,
        eye_height: 52.8,
        crouch_eye_height: 33.6,
        crouch_scale: 0.5,
        gravity: 640.0,
        run_speed: 160.0,
        jump_speed: 208.0,
        step_height: 11.2,
        round_velocity: false,
        shape: BodyShape::Capsule,
        no_crouch: true,
        model: MovementKind::Kinematic,
        ..Self::QUAKE3
    };

    pub const OPENARENA: Self = Self { round_velocity: false, ..Self::QUAKE3 };

    /// Challenge ProMode, without its double jump.
    pub const CPM: Self = Self {
        ground_acceleration: 15.0,
        air_braking: 1.5,
        side_speed: 30.0,
        side_acceleration: 70.0,
        air_control: 150.0,
        additive_jump: true,
        ..Self::QUAKE3
    };

    /// These rules, but with the way that `other` answers to the keys. The box, gravity and speeds stay.
    pub(crate) fn with_handling_of(self, other: &Self) -> Self {
        Self {
            ground_acceleration: other.ground_acceleration,
            air_acceleration: other.air_acceleration,
            friction: other.friction,
            air_braking: other.air_braking,
            side_speed: other.side_speed,
            side_acceleration: other.side_acceleration,
            air_control: other.air_control,
            additive_jump: other.additive_jump,
            model: other.model,
            ..self
        }
    }

    /// Names the first rule that no player could move by.
    pub fn check(&self) -> Result<(), String> {
        macro_rules! within {
            ($($range:expr => $($rule:expr),*;)*) => {$($(
                if !($range).contains(&$rule) {
                    let name = stringify!($rule).trim_start_matches("self.").trim_start_matches("kinematic.");
                    let range = $range;
                    return Err(format!("{name} is {}, but must be from {} to {}", $rule, range.start(), range.end()));
                }
            )*)*};
        }
        within! {
            -MAX_MAGNITUDE..=0.0 => self.hull.min.x, self.hull.min.y, self.hull.min.z;
            1.0..=MAX_MAGNITUDE => self.hull.max.x, self.hull.max.y, self.hull.max.z;
            self.hull.min.z + 1.0..=self.hull.max.z => self.crouch_top;
            -MAX_MAGNITUDE..=MAX_MAGNITUDE => self.eye_height, self.crouch_eye_height, self.water_jump_bank[0], self.water_jump_bank[1];
            0.0..=MAX_MAGNITUDE => self.gravity, self.run_speed, self.crouch_scale, self.swim_scale, self.haste_scale,
                self.jump_speed, self.step_height, self.ground_acceleration, self.air_acceleration,
                self.water_acceleration, self.flight_acceleration, self.friction, self.water_friction,
                self.flight_friction, self.stop_speed, self.sink_speed, self.lift_off_speed, self.hard_landing_speed,
                self.water_jump_reach, self.water_jump_forward_speed, self.water_jump_up_speed, self.teleport_speed,
                self.air_braking, self.side_speed, self.side_acceleration, self.air_control, self.pad_gravity, self.ladder_speed,
                self.fall_damage[0].0, self.fall_damage[0].1, self.fall_damage[1].0, self.fall_damage[1].1;
            0.0..=MAX_MAGNITUDE => self.kinematic.snap_distance, self.kinematic.air_jump_speed, self.kinematic.mantle_height;
            0.0..=self.hull.size().x => self.ledge_margin;
            0.0..=1.0 => self.kinematic.air_grip;
            1.0..=10.0 => self.kinematic.sprint_scale;
            0..=10_000 => self.kinematic.acceleration_ms, self.kinematic.braking_ms, self.kinematic.mantle_ms;
            0.01..=1.0 => self.min_ground_normal;
            1.0..=2.0 => self.overclip;
            0.125..=MAX_MAGNITUDE => self.ground_reach;
            0.0..=90.0 => self.max_pitch;
            1..=1000 => self.max_step_ms;
            0..=60_000 => self.landing_ms, self.water_jump_ms, self.teleport_ms;
        }
        Ok(())
    }

    /// The gravity from which a pad's throw is worked out.
    pub(crate) fn launch_gravity(&self) -> f32 {
        if self.pad_gravity > 0.0 { self.pad_gravity } else { self.gravity }
    }

    pub fn crouch_hull(&self) -> Bounds {
        if self.no_crouch { self.hull } else { Bounds::new(self.hull.min, self.hull.max.with_z(self.crouch_top)) }
    }

    /// The sprint, double jump and mantle that the body has: none, under a model that lacks them.
    pub(crate) fn extra_moves(&self) -> &KinematicRules {
        if self.model == MovementKind::Kinematic { &self.kinematic } else { &KinematicRules::USUAL }
    }

    pub(crate) fn sprint_speed(&self) -> f32 {
        self.run_speed * self.extra_moves().sprint_scale
    }

    /// Whether navigation keeps the body's middle over the ground. A box can stand with only its rim there.
    pub(crate) fn needs_ground_under_middle(&self) -> bool {
        self.shape != BodyShape::Box || self.ledge_margin > 0.0
    }

    /// The health lost by landing at `speed` downwards.
    pub fn landing_damage(&self, speed: f32) -> f32 {
        self.fall_damage.iter().filter(|(limit, _)| speed > *limit).fold(0.0, |worst, (_, damage)| damage.max(worst))
    }
}
