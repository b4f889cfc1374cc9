//! Paths
//!
//! The bots' navigation, for your own use. Ask for a path, and poll it after each step until it is no longer computing.
//! An ordinary one is answered by the next step.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::ffi::travel::travel_out;
use crate::math::Vec3;
use crate::nav::{Abilities, AreaCosts, Link, PathRequest, PathState, Waypoint};
use crate::session::Handle;

/// Step again.
pub const RINGER_PATH_COMPUTING: u32 = 0;
/// Its waypoints lead to the goal.
pub const RINGER_PATH_VALID: u32 = 1;
/// The goal cannot be reached with those abilities.
pub const RINGER_PATH_NO_PATH: u32 = 2;
/// Something has come in its way since it was found: call `ringer_path_repath`.
pub const RINGER_PATH_NEEDS_REPATHING: u32 = 3;

/// Names a path in its session. Never 0.
pub type RingerPath = u64;

/// Where a path should lead.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerPathRequest {
    pub size: u32,
    /// The start, as a player's origin.
    pub from: RingerVec3,
    /// The destination, as a player's origin.
    pub to: RingerVec3,
    /// The clearance to keep, where there is space, between the player's box and walls or ledges: 0 to 4,096 Quake
    /// units. Default: 0.
    pub radius: f32,
    /// The moves that it may use besides walking: any of `RINGER_ABILITY_*`. Default: all but the rocket jump.
    pub abilities: u32,
    /// For each kind of area, what crossing it costs as a multiple of its time: 0.1 to 100, or `RINGER_COST_FORBIDDEN`.
    /// Default: 1 for each.
    pub area_costs: [f32; 16],
    /// Whose body and moves it is for: 0, or one of the classes that `ringer_rules_set_class` has made. Default: 0.
    pub class_number: u32,
}

/// A path's state and summary.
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
    /// For `RINGER_TRAVEL_CUSTOM`, the link's tag; else 0. This and the next two hold only while the path is valid.
    pub tag: u64,
    /// For a jump or a drop, where the run from `position` leaves the ground. For a switch, the point in front of its
    /// door, to go to next.
    pub edge: RingerVec3,
    /// For `RINGER_TRAVEL_PRESS` and `_SHOOT`, what to walk into or shoot at.
    pub switch_target: RingerVec3,
}
growable!(RingerPathRequest, RingerPathInfo, RingerWaypoint);

impl Default for RingerPathRequest {
    fn default() -> Self {
        Self { abilities: Abilities::default().bits().into(), area_costs: AreaCosts::EQUAL.0, ..marshal::zeroed() }
    }
}

impl RingerPathRequest {
    pub(crate) fn checked(&self, space: Space) -> CallResult<PathRequest> {
        let abilities = self.abilities.try_into().ok().map(Abilities::from_bits_retain);
        let abilities = abilities.filter(|asked| (Abilities::all() | Abilities::STRAFE_JUMP).contains(*asked));
        let unknown = || Failure::invalid(format_args!("abilities has unknown bits: {:#x}", self.abilities));
        Ok(PathRequest {
            from: space.vector("from", self.from)?,
            to: space.vector("to", self.to)?,
            radius: space.length("radius", self.radius, 0.0..=4096.0)?,
            abilities: abilities.ok_or_else(unknown)?,
        })
    }
}

/// The session refuses a class that its rules lack.
pub(crate) fn class_in(number: u32) -> CallResult<u8> {
    Ok(check::within("class_number", number, 0..=u8::MAX.into())? as u8)
}

impl RingerWaypoint {
    fn of(waypoint: &Waypoint, link: Option<&Link>, space: Space) -> Self {
        let out = |point: Option<Vec3>| space.vector_out(point.unwrap_or(waypoint.position));
        Self {
            size: 0,
            position: out(None),
            radius: space.length_out(waypoint.radius),
            travel: travel_out(waypoint.travel),
            tag: link.map_or(0, |link| link.tag),
            edge: out(link.map(|link| link.edge)),
            switch_target: out(link.and_then(|link| Some(link.control?.target))),
        }
    }
}

/// Fills in a request that may use the usual moves. Set `from` and `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_request_init(request: *mut RingerPathRequest, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(request, size) }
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
            let request = marshal::read("request", request)?;
            let path = Out::new("path", path)?;
            let costs = AreaCosts(request.area_costs);
            let class = class_in(request.class_number)?;
            path.put(host.session.find_class_path(request.checked(host.space)?, costs, class)?.to_bits());
            Ok(())
        })
    }
}

/// Asks for a path that starts where an earlier one ends, with the same class, radius, abilities and costs. That one
/// stays yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_find_onward(
    session: *mut RingerSession,
    earlier: RingerPath,
    to: *const RingerVec3,
    path: *mut RingerPath,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let to = host.space.vector_at("to", to)?;
            let path = Out::new("path", path)?;
            path.put(host.session.find_path_onward(Handle::from_bits(earlier), to)?.to_bits());
            Ok(())
        })
    }
}

/// Asks for a path again, under the same handle, from a new start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_repath(
    session: *mut RingerSession,
    path: RingerPath,
    from: *const RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.repath(Handle::from_bits(path), host.space.vector_at("from", from)?)?)
        })
    }
}

/// Lists the paths whose state has changed since they were last listed, so that you need not poll them all.
/// Asking for only the count, or giving too little room, leaves them for next time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_poll_changed(
    session: *mut RingerSession,
    paths: *mut RingerPath,
    capacity: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let count = (count, host.session.changed_path_count());
            marshal::write_plain("paths", (paths, capacity), count, host.session.changed_paths().map(Handle::to_bits))
        })
    }
}

/// Reads a path's state.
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
            marshal::write(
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
            let mesh = &host.session.path_overlay(Handle::from_bits(path))?.reviewed_navigation().mesh;
            let path = host.session.path(Handle::from_bits(path))?;
            let found =
                path.waypoints().iter().map(|it| RingerWaypoint::of(it, it.link.map(|id| mesh.link(id)), host.space));
            marshal::write_each("waypoints", (waypoints, capacity, stride), count, found)
        })
    }
}

/// Releases a path, finished or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_release(session: *mut RingerSession, path: RingerPath) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.release_path(Handle::from_bits(path))?)) }
}
