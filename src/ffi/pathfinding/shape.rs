//! Shaped obstacles and areas
//!
//! A shape counts as its outline seen from above, from its lowest point to its highest. An outline of more than 16
//! corners is widened a little to have 16.

use glam::Quat;

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::change::RingerObstacle;
use crate::ffi::command::RingerBot;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::math::{Angles, Vec3};
use crate::nav::{AREA_KINDS, AreaCosts};
use crate::session::{Handle, MAX_SHAPE_POINTS};

/// A box at any angle.
pub const RINGER_SHAPE_BOX: u32 = 0;
/// A cylinder whose axis, before it is rotated, is upright.
pub const RINGER_SHAPE_CYLINDER: u32 = 1;
/// The convex hull of some points.
pub const RINGER_SHAPE_CONVEX: u32 = 2;

/// How many kinds of area there are. Kind 0 is all the ground that is not marked.
pub const RINGER_MAX_AREA_KINDS: u32 = 16;
/// As the cost of a kind of area: keep out of it. A path that starts in such ground leaves it by the shortest way.
pub const RINGER_COST_FORBIDDEN: f32 = -1.0;
const _: () = assert!(RINGER_MAX_AREA_KINDS as usize == AREA_KINDS && RINGER_COST_FORBIDDEN == AreaCosts::FORBIDDEN);

/// A cylinder is taken for a prism of this many sides round it.
const CYLINDER_SIDES: u32 = 12;

/// Names a marked area in its session. Never 0.
pub type RingerArea = u64;

/// A shape, placed in the world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerShape {
    pub size: u32,
    /// One of `RINGER_SHAPE_*`. Default: a box.
    pub kind: u32,
    /// A convex shape's points, relative to `center`: 1 to 256 of them, packed. They are copied.
    pub points: *const RingerVec3,
    pub point_count: u32,
    /// Its middle.
    pub center: RingerVec3,
    /// Half of a box's size along each of its own axes.
    pub half_extents: RingerVec3,
    /// A cylinder's radius.
    pub radius: f32,
    /// A cylinder's whole height.
    pub height: f32,
    /// Its rotation about `center`, as your engine's quaternion: x, y, z, w. Default: none, which is 0, 0, 0, 1.
    pub rotation: [f32; 4],
    pub reserved: u32,
}
growable!(RingerShape);

impl Default for RingerShape {
    fn default() -> Self {
        Self { rotation: Quat::IDENTITY.to_array(), ..marshal::zeroed() }
    }
}

/// The points whose convex hull is the shape, in the library's space. The pointer must be null or to a shape.
unsafe fn read_shape(shape: *const RingerShape, space: Space) -> CallResult<Vec<Vec3>> {
    // SAFETY: the same promise.
    let shape = unsafe { marshal::read("shape", shape) }?;
    let rotation = Quat::from_array(shape.rotation);
    check::within("the length of rotation", rotation.length(), 0.9..=1.1)?;
    let local: Vec<Vec3> = match shape.kind {
        RINGER_SHAPE_BOX => {
            let RingerVec3 { x, y, z } = shape.half_extents;
            for part in [x, y, z] {
                space.distance("a part of half_extents", part)?;
            }
            let half = space.vector("half_extents", shape.half_extents)?;
            (0..8)
                .map(|bits| Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), half, -half))
                .collect()
        }
        RINGER_SHAPE_CYLINDER => {
            let radius =
                space.distance("radius", shape.radius)? / libm::cosf(std::f32::consts::PI / CYLINDER_SIDES as f32);
            let half_height = 0.5 * space.distance("height", shape.height)?;
            let rim = (0..CYLINDER_SIDES)
                .map(|side| Angles::new(0.0, 360.0 * (side as f32 + 0.5) / CYLINDER_SIDES as f32).heading() * radius);
            rim.flat_map(|corner| [corner.extend(-half_height), corner.extend(half_height)]).collect()
        }
        RINGER_SHAPE_CONVEX => {
            check::within("point_count", shape.point_count as usize, 1..=MAX_SHAPE_POINTS)?;
            // SAFETY: the header's conventions hold for the shape's array.
            let points = unsafe {
                marshal::read_plain("points", (shape.points, shape.point_count, size_of::<RingerVec3>() as u32))
            }?;
            points.into_iter().map(|point| space.vector("a point", point)).collect::<CallResult<_>>()?
        }
        other => return Err(check::unknown("kind", other, "RINGER_SHAPE_*")),
    };
    let center = space.vector("center", shape.center)?;
    // The quaternion is in the host's axes, whose handedness may not be ours.
    let rotated = |point: Vec3| {
        let RingerVec3 { x, y, z } = space.vector_out(point);
        let Vec3 { x, y, z } = rotation.normalize() * Vec3::new(x, y, z);
        Ok::<_, Failure>(center + space.vector("the shape", RingerVec3 { x, y, z })?)
    };
    local.into_iter().map(rotated).collect()
}

/// Fills in a box of no size at the origin, not rotated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_shape_init(shape: *mut RingerShape, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(shape, size) }
}

/// As `ringer_obstacle_add`, for any shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_add_shape(
    session: *mut RingerSession,
    shape: *const RingerShape,
    obstacle: *mut RingerObstacle,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("obstacle", obstacle)?
                .put(host.session.add_shaped_obstacle(&read_shape(shape, host.space)?)?.to_bits());
            Ok(())
        })
    }
}

/// As `ringer_obstacle_move`, for any shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_move_shape(
    session: *mut RingerSession,
    obstacle: RingerObstacle,
    shape: *const RingerShape,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.reshape_obstacle(Handle::from_bits(obstacle), &read_shape(shape, host.space)?)?)
        })
    }
}

/// Marks the floor that is in a shape, or within a step of it, as a kind of ground from 1 to 15: a road, mud, danger.
/// Where areas overlap, the highest kind holds. A kind means nothing until a path or a bot is given a cost for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_area_add(
    session: *mut RingerSession,
    shape: *const RingerShape,
    kind: u32,
    area: *mut RingerArea,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let kind = check::within("kind", kind, 1..=RINGER_MAX_AREA_KINDS - 1)? as u8;
            Out::new("area", area)?.put(host.session.add_area(&read_shape(shape, host.space)?, kind)?.to_bits());
            Ok(())
        })
    }
}

/// Unmarks an area. Paths that went round it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_area_remove(session: *mut RingerSession, area: RingerArea) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_area(Handle::from_bits(area))?)) }
}

/// Sets what a bot's paths pay for a kind of area, from 0 to 15, as in `RingerPathRequest.area_costs`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_area_set_bot_cost(
    session: *mut RingerSession,
    bot: RingerBot,
    kind: u32,
    cost: f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            let bot = Handle::from_bits(bot);
            let mut costs = host.session.area_costs(bot)?;
            costs.0[check::within("kind", kind, 0..=RINGER_MAX_AREA_KINDS - 1)? as usize] = cost;
            Ok(host.session.set_area_costs(bot, costs)?)
        })
    }
}
