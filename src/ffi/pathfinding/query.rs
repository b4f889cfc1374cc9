//! Navmesh queries
//!
//! Each is answered at once, with the session's obstacles and sections as they are. Points are players' origins, and
//! the ground is where a whole player can stand.

use crate::ffi::boundary::marshal::{self, Out, StructOut, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::path::{RingerPathRequest, class_in};
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::nav::{AreaCosts, GroundRaycast, PathRequest};

/// The largest radius or extent of a query, in Quake units. Its work grows with the square of that.
const MAX_QUERY_RADIUS: f32 = 4096.0;

/// The result of a raycast along the navmesh.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerStraight {
    pub size: u32,
    /// 1 if nothing was in the way.
    pub arrived: u32,
    /// The destination on the ground, or the last point before a wall, ledge, obstacle or unloaded section.
    pub end: RingerVec3,
}
growable!(RingerStraight);

fn report(walk: Option<GroundRaycast>, space: Space, out: StructOut<RingerStraight>) -> CallResult {
    let walk = walk.ok_or(Failure::not_found("from is not on the ground"))?;
    out.put(&RingerStraight { size: 0, arrived: walk.arrived.into(), end: space.vector_out(walk.end) });
    Ok(())
}

/// Walks straight towards `to`, following the ground up and down. Ending above or below it, on another floor, is not
/// arriving. Gives `RINGER_STATUS_NOT_FOUND` if `from` is not on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_go_straight(
    session: *mut RingerSession,
    from: *const RingerVec3,
    to: *const RingerVec3,
    straight: *mut RingerStraight,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let from = host.space.vector_at("from", from)?;
            let to = host.space.vector_at("to", to)?;
            report(
                host.session.overlay().go_straight(from, to),
                host.space,
                StructOut::new("straight", straight, size)?,
            )
        })
    }
}

/// As `ringer_ground_go_straight`, but the height of `to` does not count: use it to look along a direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_cast_ray(
    session: *mut RingerSession,
    from: *const RingerVec3,
    to: *const RingerVec3,
    straight: *mut RingerStraight,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let from = host.space.vector_at("from", from)?;
            let to = host.space.vector_at("to", to)?.truncate();
            report(host.session.overlay().cast_ray(from, to), host.space, StructOut::new("straight", straight, size)?)
        })
    }
}

/// Gives 1 if a player can stand everywhere within `radius` of `center`, on one unbroken floor, else 0. The radius is
/// at most 4,096 Quake units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_test_circle(
    session: *mut RingerSession,
    center: *const RingerVec3,
    radius: f32,
    clear: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let center = host.space.vector_at("center", center)?;
            let radius = host.space.length("radius", radius, 0.0..=MAX_QUERY_RADIUS)?;
            Out::new("clear", clear)?.put(host.session.overlay().circle_is_clear(center, radius).into());
            Ok(())
        })
    }
}

/// Gives 1 if a player can stand everywhere in a triangle, on the floor that `a` is on, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_test_triangle(
    session: *mut RingerSession,
    a: *const RingerVec3,
    b: *const RingerVec3,
    c: *const RingerVec3,
    clear: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let corners = [host.space.vector_at("a", a)?, host.space.vector_at("b", b)?, host.space.vector_at("c", c)?];
            Out::new("clear", clear)?.put(host.session.overlay().triangle_is_clear(corners).into());
            Ok(())
        })
    }
}

/// Finds the nearest free place to stand that is at most `extent` from `point` along each axis, or gives
/// `RINGER_STATUS_NOT_FOUND`. Each part of `extent` is from 0 to 4,096 Quake units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_find_nearest(
    session: *mut RingerSession,
    point: *const RingerVec3,
    extent: *const RingerVec3,
    nearest: *mut RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let space = host.space;
            let nearest = Out::new("nearest", nearest)?;
            let extent = marshal::read_one("extent", extent)?;
            for part in [extent.x, extent.y, extent.z] {
                check::within("a part of extent", part, 0.0..=space.length_out(MAX_QUERY_RADIUS))?;
            }
            let point = space.vector_at("point", point)?;
            let extent = space.vector("extent", extent)?.abs();
            let place = host.session.overlay().nearest_point(point, extent);
            nearest.put(space.vector_out(place.ok_or(Failure::not_found("there is no free ground that near"))?.point));
            Ok(())
        })
    }
}

/// Picks a place that players can go to and come back from, or gives `RINGER_STATUS_NOT_FOUND`. Unless `from` is null,
/// there is also a path to it from there. Places come from a pool that each step refills, and follow from the seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_ground_pick_random(
    session: *mut RingerSession,
    from: *const RingerVec3,
    place: *mut RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let from = (!from.is_null()).then(|| host.space.vector_at("from", from)).transpose()?;
            let place = Out::new("place", place)?;
            let picked = host.session.random_position(from)?.ok_or(Failure::not_found("no place can be reached"))?;
            place.put(host.space.vector_out(picked));
            Ok(())
        })
    }
}

/// Gives 1 if the request has a path now, else 0. Where obstacles call for a search, it is made at once, with no
/// budget. The radius is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_test(
    session: *mut RingerSession,
    request: *const RingerPathRequest,
    possible: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let request = marshal::read("request", request)?;
            let costs = AreaCosts(request.area_costs);
            let class = class_in(request.class_number)?;
            let request = PathRequest { radius: 0.0, ..request.checked(host.space)? };
            Out::new("possible", possible)?.put(host.session.class_has_path(request, costs, class)?.into());
            Ok(())
        })
    }
}

/// Estimates how long the request's path would take, or gives `RINGER_STATUS_NOT_FOUND` if there is
/// none. It ignores the radius, the area costs, and obstacles that are not yet cut out. In a small level that has not
/// changed it is one look-up, and in any other a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_path_estimate(
    session: *mut RingerSession,
    request: *const RingerPathRequest,
    seconds: *mut f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let request = marshal::read("request", request)?;
            let seconds = Out::new("seconds", seconds)?;
            let time = host.session.class_travel_time(request.checked(host.space)?, class_in(request.class_number)?)?;
            seconds.put(time.ok_or(Failure::not_found("no route joins them"))?);
            Ok(())
        })
    }
}
