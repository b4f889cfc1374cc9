//! Paths
//!
//! The bots' navigation, for your own use. Ask for a path, and poll it after each step until it is no longer computing.

use super::guard;
use super::records::{self, Out, record};
use super::session::RingerSession;
use super::space::{RingerVec3, Space};
use super::status::{Failure, Outcome, RingerStatus};
use crate::nav::{Abilities, PathRequest, PathState, Travel, Waypoint};
use crate::session::Handle;

/// Jumping up and across.
pub const RINGER_ABILITY_JUMP: u32 = 1;
/// Walking off edges.
pub const RINGER_ABILITY_DROP: u32 = 2;
/// Going where there is no room to stand.
pub const RINGER_ABILITY_CROUCH: u32 = 4;
/// Going through deep water.
pub const RINGER_ABILITY_SWIM: u32 = 8;
/// Doors, and the switches that open them.
pub const RINGER_ABILITY_DOORS: u32 = 16;
/// Being thrown by pads.
pub const RINGER_ABILITY_PADS: u32 = 32;
/// Going through teleporters.
pub const RINGER_ABILITY_TELEPORTERS: u32 = 64;
/// Lifts, platforms and trains.
pub const RINGER_ABILITY_RIDES: u32 = 128;
/// Being thrown by one's own splash.
pub const RINGER_ABILITY_ROCKET_JUMP: u32 = 256;
/// Links that the host added.
pub const RINGER_ABILITY_CUSTOM: u32 = 512;

/// Step again.
pub const RINGER_PATH_COMPUTING: u32 = 0;
/// Its waypoints lead to the goal.
pub const RINGER_PATH_VALID: u32 = 1;
/// The goal cannot be reached with those abilities.
pub const RINGER_PATH_NO_PATH: u32 = 2;
/// The way has changed since it was found: ask again.
pub const RINGER_PATH_NEEDS_REPATHING: u32 = 3;

/// On foot, steps and slopes included.
pub const RINGER_TRAVEL_WALK: u32 = 0;
/// Crouched.
pub const RINGER_TRAVEL_CROUCH: u32 = 1;
/// Diving, rising and climbing out too.
pub const RINGER_TRAVEL_SWIM: u32 = 2;
/// Through a door.
pub const RINGER_TRAVEL_DOOR: u32 = 3;
/// Off an edge.
pub const RINGER_TRAVEL_DROP: u32 = 4;
/// With a jump from here.
pub const RINGER_TRAVEL_JUMP: u32 = 5;
/// Thrown by a pad.
pub const RINGER_TRAVEL_PAD: u32 = 6;
/// Through a teleporter.
pub const RINGER_TRAVEL_TELEPORT: u32 = 7;
/// Standing on a lift, a platform or a train.
pub const RINGER_TRAVEL_RIDE: u32 = 8;
/// Pushing a button, or stepping into a trigger.
pub const RINGER_TRAVEL_PRESS: u32 = 9;
/// Shooting a switch.
pub const RINGER_TRAVEL_SHOOT: u32 = 10;
/// With a rocket jump from here.
pub const RINGER_TRAVEL_ROCKET_JUMP: u32 = 11;
/// By a link that the host added.
pub const RINGER_TRAVEL_CUSTOM: u32 = 12;
/// The path ends here.
pub const RINGER_TRAVEL_ARRIVE: u32 = 13;

/// Names a path in its session. Never 0.
pub type RingerPath = u64;

/// Where a path should lead.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerPathRequest {
    pub size: u32,
    /// A player's origin.
    pub from: RingerVec3,
    /// Likewise.
    pub to: RingerVec3,
    /// The room to keep, where there is any, between the player's box and walls or ledges; not negative. Default: 0.
    pub radius: f32,
    /// The moves that it may use besides walking: any of `RINGER_ABILITY_*`. Default: all but the rocket jump.
    pub abilities: u32,
}

/// How a path stands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerPathInfo {
    pub size: u32,
    /// One of `RINGER_PATH_*`.
    pub state: u32,
    /// How long following it should take, if it is valid.
    pub seconds: f32,
    /// How many `ringer_path_get_waypoints` would list.
    pub waypoint_count: u32,
}

/// A corner of a path.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerWaypoint {
    pub size: u32,
    /// For the player's origin.
    pub position: RingerVec3,
    /// How far from it one may pass: the radius that was asked for, or less where it is tight.
    pub radius: f32,
    /// How to go on from here: one of `RINGER_TRAVEL_*`.
    pub travel: u32,
}
record!(RingerPathRequest, RingerPathInfo, RingerWaypoint);

impl Default for RingerPathRequest {
    fn default() -> Self {
        Self { abilities: Abilities::default().bits().into(), ..records::zeroed() }
    }
}

impl RingerPathRequest {
    fn checked(&self, space: Space) -> Outcome<PathRequest> {
        let abilities = self.abilities.try_into().ok().and_then(Abilities::from_bits);
        let unknown = || Failure::invalid(format_args!("abilities has unknown bits: {:#x}", self.abilities));
        Ok(PathRequest {
            from: space.vector("from", self.from)?,
            to: space.vector("to", self.to)?,
            radius: space.distance("radius", self.radius)?,
            abilities: abilities.ok_or_else(unknown)?,
        })
    }
}

impl RingerWaypoint {
    fn of(waypoint: &Waypoint, space: Space) -> Self {
        let (position, radius) = (space.vector_out(waypoint.position), space.length_out(waypoint.radius));
        Self { size: 0, position, radius, travel: travel(waypoint.travel) }
    }
}

fn travel(travel: Travel) -> u32 {
    match travel {
        Travel::Walk => RINGER_TRAVEL_WALK,
        Travel::Crouch => RINGER_TRAVEL_CROUCH,
        Travel::Swim => RINGER_TRAVEL_SWIM,
        Travel::Door => RINGER_TRAVEL_DOOR,
        Travel::Drop => RINGER_TRAVEL_DROP,
        Travel::Jump => RINGER_TRAVEL_JUMP,
        Travel::Pad => RINGER_TRAVEL_PAD,
        Travel::Teleport => RINGER_TRAVEL_TELEPORT,
        Travel::Ride => RINGER_TRAVEL_RIDE,
        Travel::Press => RINGER_TRAVEL_PRESS,
        Travel::Shoot => RINGER_TRAVEL_SHOOT,
        Travel::RocketJump => RINGER_TRAVEL_ROCKET_JUMP,
        Travel::Custom => RINGER_TRAVEL_CUSTOM,
        Travel::Arrive => RINGER_TRAVEL_ARRIVE,
    }
}

/// Fills in a request that may use the usual moves. Set `from` and `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_request_init(request: *mut RingerPathRequest, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { records::init(request, size) }
}

/// Asks for a path. It counts against the session's `max_paths` until it is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_find(
    session: *mut RingerSession,
    request: *const RingerPathRequest,
    path: *mut RingerPath,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let (request, path) = (records::read("request", request)?.checked(host.space)?, Out::new("path", path)?);
            path.put(host.session.find_path(request)?.to_bits());
            Ok(())
        })
    }
}

/// Reads how a path stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_poll(
    session: *mut RingerSession,
    path: RingerPath,
    info: *mut RingerPathInfo,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let path = host.session.path(Handle::from_bits(path))?;
            let state = match path.state {
                PathState::Computing => RINGER_PATH_COMPUTING,
                PathState::Valid => RINGER_PATH_VALID,
                PathState::NoPath => RINGER_PATH_NO_PATH,
                PathState::NeedsRepathing => RINGER_PATH_NEEDS_REPATHING,
            };
            let waypoint_count = path.waypoints().len() as u32;
            records::write(
                "info",
                info,
                size,
                &RingerPathInfo { size: 0, state, seconds: path.seconds, waypoint_count },
            )
        })
    }
}

/// Lists a path's waypoints, from its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_get_waypoints(
    session: *mut RingerSession,
    path: RingerPath,
    waypoints: *mut RingerWaypoint,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let found = host.session.path(Handle::from_bits(path))?.waypoints().iter();
            let found = found.map(|waypoint| RingerWaypoint::of(waypoint, host.space));
            records::write_each("waypoints", (waypoints, capacity, stride), count, found)
        })
    }
}

/// Gives a path up, finished or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_release(session: *mut RingerSession, path: RingerPath) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.release_path(Handle::from_bits(path))?)) }
}
