//! Cover, and places to fire from
//!
//! The search goes by the level as it now is: with its sections, its opaque obstacles and its movers as of the last
//! snapshot, and without what has been destroyed. Smoke stops no shot, and does not count.

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::change::RingerObstacle;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::math::Vec3;
use crate::rules::MAX_CLASSES;
use crate::session::{FoundPlace, Handle, MAX_PLACE_POINTS, PlaceRequest};

/// What `ringer_place_find` looks for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerPlaceRequest {
    pub size: u32,
    /// The class of the player who is to go there.
    pub class_number: u32,
    /// Points, such as enemies' eyes, that must see nothing of a player there: up to 16, packed.
    pub hidden_from: *const RingerVec3,
    pub hidden_from_count: u32,
    /// The longest walk, 0 to 60 seconds. It takes no jump or other link. Default: 3.
    pub seconds: f32,
    /// Points that a player who stands up there must see: up to 16, packed.
    pub in_sight_of: *const RingerVec3,
    pub in_sight_of_count: u32,
    /// The origin of the player.
    pub from: RingerVec3,
}

/// A place that was found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerPlace {
    pub size: u32,
    /// A player's origin there.
    pub origin: RingerVec3,
    /// About how long the walk takes.
    pub seconds: f32,
    /// 1 if it hides only a player who crouches, else 0.
    pub must_crouch: u32,
    /// 1 if there is a `peek`, else 0.
    pub has_peek: u32,
    /// Where to stand to see the first point of `hidden_from`: the place itself, or up to three widths to its side.
    pub peek: RingerVec3,
}
growable!(RingerPlaceRequest, RingerPlace);

impl Default for RingerPlaceRequest {
    fn default() -> Self {
        Self { seconds: 3.0, ..marshal::zeroed() }
    }
}

impl RingerPlace {
    fn of(place: &FoundPlace, space: Space) -> Self {
        Self {
            size: 0,
            origin: space.vector_out(place.origin),
            seconds: place.seconds,
            must_crouch: place.must_crouch.into(),
            has_peek: place.peek.is_some().into(),
            peek: space.vector_out(place.peek.unwrap_or(place.origin)),
        }
    }
}

/// `points` must be null, or readable for `count` elements.
unsafe fn read_points(name: &str, points: *const RingerVec3, count: u32, space: Space) -> CallResult<Vec<Vec3>> {
    check::within(&format!("{name}_count"), count, 0..=MAX_PLACE_POINTS as u32)?;
    // SAFETY: as the caller promises.
    let points = unsafe { marshal::read_plain(name, (points, count, size_of::<RingerVec3>() as u32)) }?;
    points.into_iter().map(|point| space.vector(name, point)).collect()
}

/// Fills in a request for any place within three seconds. Set `from`, and some points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_place_request_init(request: *mut RingerPlaceRequest, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(request, size) }
}

/// Gives the nearest places that fit, the quickest to reach first. It stops at `capacity`, so `count` is never more
/// than that. The 1,024 nearest of the points that it samples are tested. Gives `RINGER_STATUS_NOT_FOUND`
/// if `from` is not on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_place_find(
    session: *mut RingerSession,
    request: *const RingerPlaceRequest,
    places: *mut RingerPlace,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let space = host.space;
            let request = marshal::read("request", request)?;
            let found = host.session.find_places(&PlaceRequest {
                from: space.vector("from", request.from)?,
                seconds: request.seconds,
                class: check::within("class_number", request.class_number, 0..=MAX_CLASSES as u32 - 1)? as u8,
                hidden_from: &read_points("hidden_from", request.hidden_from, request.hidden_from_count, space)?,
                in_sight_of: &read_points("in_sight_of", request.in_sight_of, request.in_sight_of_count, space)?,
                most: capacity as usize,
            })?;
            let found = found.ok_or(Failure::not_found("from is not on the ground"))?;
            let list = || Ok(found.iter().map(|place| RingerPlace::of(place, space)));
            marshal::write_counted("places", (places, capacity, stride), count, list)
        })
    }
}

/// With 1, an obstacle also stops sight and shots, as a crate or a car does, and so is cover. With 0, which is how it
/// starts, it only keeps paths out, as a fire does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_set_opaque(
    session: *mut RingerSession,
    obstacle: RingerObstacle,
    opaque: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.set_obstacle_opaque(Handle::from_bits(obstacle), check::boolean("opaque", opaque)?)?)
        })
    }
}
