//! Predicting missiles
//!
//! Straight, falling and bouncing, by the numbers of the weapon that fired them.

use crate::collision::Target;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::scene::{HostScene, RingerScene};
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::predict::{FlightState, MissileFlight};
use crate::rules::WeaponRules;

/// In the air.
pub const RINGER_FLIGHT_FLYING: u32 = 0;
/// Lying still until its fuse ends.
pub const RINGER_FLIGHT_RESTING: u32 = 1;
/// It has exploded: it hit something, or its fuse ended.
pub const RINGER_FLIGHT_BURST: u32 = 2;
/// It has gone into the sky.
pub const RINGER_FLIGHT_LOST: u32 = 3;

/// A missile on its way.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerFlight {
    pub size: u32,
    /// The number of a weapon in the scene's rules that fires missiles.
    pub weapon: u32,
    /// The player that it passes through. Default: `RINGER_NONE`.
    pub owner: u32,
    /// One of `RINGER_FLIGHT_*`. Default: flying.
    pub state: u32,
    pub position: RingerVec3,
    /// Units a second.
    pub velocity: RingerVec3,
    /// The time since its launch, up to a day. It stops when the flight ends.
    pub age_ms: u32,
    /// How many times it has bounced.
    pub bounces: u32,
    /// The player that it exploded on, or `RINGER_NONE`.
    pub victim: u32,
}
growable!(RingerFlight);

impl Default for RingerFlight {
    fn default() -> Self {
        Self { owner: RINGER_NONE, victim: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerFlight {
    fn checked(&self, host: &HostScene) -> CallResult<(MissileFlight, WeaponRules)> {
        let weapon = host.weapon(self.weapon)?;
        if weapon.is_hitscan() {
            return Err(Failure::invalid(format_args!("weapon {} hits at once, and has no missile", self.weapon)));
        }
        let state = match self.state {
            RINGER_FLIGHT_FLYING => FlightState::Flying,
            RINGER_FLIGHT_RESTING => FlightState::Resting,
            RINGER_FLIGHT_BURST => FlightState::Burst(Target::Body(self.victim)),
            RINGER_FLIGHT_LOST => FlightState::Lost,
            other => return Err(check::unknown("state", other, "RINGER_FLIGHT_*")),
        };
        let position = host.space.vector("position", self.position)?;
        let velocity = host.space.vector("velocity", self.velocity)?;
        let age_ms = check::duration("age_ms", self.age_ms)?;
        Ok((MissileFlight { position, velocity, age_ms, bounces: self.bounces, state }, weapon))
    }

    fn with(self, flight: &MissileFlight, space: Space) -> Self {
        let (state, victim) = match flight.state {
            FlightState::Flying => (RINGER_FLIGHT_FLYING, RINGER_NONE),
            FlightState::Resting => (RINGER_FLIGHT_RESTING, RINGER_NONE),
            FlightState::Burst(Target::Body(victim)) => (RINGER_FLIGHT_BURST, victim),
            FlightState::Burst(_) => (RINGER_FLIGHT_BURST, RINGER_NONE),
            FlightState::Lost => (RINGER_FLIGHT_LOST, RINGER_NONE),
        };
        let position = space.vector_out(flight.position);
        let velocity = space.vector_out(flight.velocity);
        Self { state, position, velocity, age_ms: flight.age_ms as u32, bounces: flight.bounces, victim, ..self }
    }
}

/// Fills in nobody's missile, still and at the level's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_flight_init(flight: *mut RingerFlight, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(flight, size) }
}

/// Starts a flight afresh from its `position`, as its `weapon` fires with this view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_launch(
    scene: *mut RingerScene,
    flight: *mut RingerFlight,
    pitch: f32,
    yaw: f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let before = marshal::read("flight", flight)?;
            let (waiting, weapon) = before.checked(host)?;
            let launched = MissileFlight::launch(&weapon, waiting.position, host.space.view(pitch, yaw)?.forward());
            marshal::update(flight, &before.with(&launched, host.space));
            Ok(())
        })
    }
}

/// Flies on for `duration_ms`, 0 to 60,000, or until the flight ends. The scene's players and movers stand still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_fly(
    scene: *mut RingerScene,
    flight: *mut RingerFlight,
    duration_ms: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let before = marshal::read("flight", flight)?;
            let (mut flown, weapon) = before.checked(host)?;
            let duration = check::within("duration_ms", duration_ms, 0..=60_000)?;
            flown.advance(&host.without(before.owner), &weapon, duration.into());
            marshal::update(flight, &before.with(&flown, host.space));
            Ok(())
        })
    }
}
