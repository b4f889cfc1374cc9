//! Levels made in code
//!
//! Add solids and entities to a builder, then make a level of them. Everything lies within 262,144 Quake units of the
//! origin. A solid's `contents` are any of `RINGER_CONTENTS_*`, and at least one.

use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out};
use crate::ffi::entity::RingerEntity;
use crate::ffi::level::RingerLevel;
use crate::ffi::smoke::RingerSmoke;
use crate::ffi::space::{RingerSpace, RingerVec3, Space};
use crate::ffi::status::*;
use crate::level::{LevelBuilder, MAX_SOLIDS, Mover, SolidRange};
use crate::math::Vec3;
use libc::{c_void, size_t};

/// A level under construction. One caller at a time.
pub struct RingerBuilder(Guarded<HostBuilder>);

pub(crate) struct HostBuilder {
    pub builder: LevelBuilder,
    pub space: Space,
    pub last_solids: SolidRange,
    /// The mover that has been begun and not yet ended.
    pub open_mover: Option<Mover>,
}

impl HostBuilder {
    pub fn require_no_open_mover(&self) -> CallResult {
        self.open_mover.as_ref().map_or(Ok(()), |_| Err(Failure::invalid("the last mover has not been ended")))
    }
}

impl GuardedObject for RingerBuilder {
    type Value = HostBuilder;
    const NAME: &str = "builder";
    fn guarded(&self) -> &Guarded<HostBuilder> {
        &self.0
    }
}

/// The array must be null, or readable for its count of strides.
unsafe fn read_points(name: &str, array: (*const RingerVec3, u32, u32), space: Space) -> CallResult<Vec<Vec3>> {
    check::within(&format!("the number of {name}"), array.1 as usize, 0..=3 * MAX_SOLIDS)?;
    // SAFETY: the same promise.
    let points = unsafe { marshal::read_plain(name, array) }?.into_iter().enumerate();
    points.map(|(index, point)| space.vector("it", point).map_err(|failure| failure.in_element(name, index))).collect()
}

/// Makes an empty builder. `space` may be null, for Quake's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_create(
    space: *const RingerSpace,
    builder: *mut *mut RingerBuilder,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("builder", builder, error, || {
            Ok(RingerBuilder(Guarded::new(HostBuilder {
                builder: LevelBuilder::new(),
                space: Space::read(space)?,
                last_solids: 0..0,
                open_mover: None,
            })))
        })
    }
}

/// Frees the builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_destroy(builder: *mut RingerBuilder) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(builder) }
}

/// Fetches the latest failure of a call on this builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_get_error(
    builder: *const RingerBuilder,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(builder, error) }
}

/// Sets the surface flags of the solids added from now on: any of `RINGER_SURFACE_*`, at first none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_set_surface(builder: *mut RingerBuilder, surface: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(builder, |host| check::flags("surface", surface).map(|it| host.builder.set_surface(it))) }
}

/// Adds an axis-aligned box. `min` is below `max` on each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_box(
    builder: *mut RingerBuilder,
    min: *const RingerVec3,
    max: *const RingerVec3,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            host.last_solids =
                host.builder.add_box(host.space.bounds_at(min, max)?, check::flags("contents", contents)?)?;
            Ok(())
        })
    }
}

/// Adds the convex hull of 4 to 256 points, which are not all in one plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_convex(
    builder: *mut RingerBuilder,
    points: *const RingerVec3,
    count: u32,
    stride: u32,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let points = read_points("points", (points, count, stride), host.space)?;
            host.last_solids = host.builder.add_convex(&points, check::flags("contents", contents)?)?;
            Ok(())
        })
    }
}

/// Adds triangles, each as three `indices` into `vertices`. They block from both faces, and those without area are
/// left out. A mesh has no inside, so it cannot be a liquid. Winding matters only in a level with no spawns or items:
/// there the ground is looked for on the side that the cross product of a triangle's first two edges points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_mesh(
    builder: *mut RingerBuilder,
    vertices: *const RingerVec3,
    vertex_count: u32,
    vertex_stride: u32,
    indices: *const u32,
    triangle_count: u32,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            check::within("triangle_count", triangle_count as usize, 0..=MAX_SOLIDS)?;
            let triangles = (indices.cast::<[u32; 3]>(), triangle_count, size_of::<[u32; 3]>() as u32);
            let mut triangles = marshal::read_plain("indices", triangles)?;
            triangles.iter_mut().for_each(|triangle| *triangle = host.space.0.wound_inward(*triangle));
            let vertices = read_points("vertices", (vertices, vertex_count, vertex_stride), host.space)?;
            host.last_solids = host.builder.add_mesh(&vertices, &triangles, check::flags("contents", contents)?)?;
            Ok(())
        })
    }
}

/// Adds the faces of a Wavefront OBJ file as a mesh. `file_space` gives the file's axes and units, and may be null if
/// they are the builder's. Modelling programs usually write Y up, right-handed, 1 unit a metre. A fault in the file
/// gives `RINGER_STATUS_BAD_LEVEL`, and its message names the line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_obj(
    builder: *mut RingerBuilder,
    bytes: *const c_void,
    length: size_t,
    file_space: *const RingerSpace,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let space = if file_space.is_null() { host.space } else { Space::read(file_space)? };
            let bytes = marshal::read_bytes(bytes, length)?;
            let contents = check::flags("contents", contents)?;
            host.last_solids = host.builder.add_obj(bytes, space.0, contents)?;
            Ok(())
        })
    }
}

/// Gives the numbers of the solids that the last box, convex solid, mesh or height field became, for `ringer_solids_remove`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_get_last_solids(
    builder: *mut RingerBuilder,
    first: *mut u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let first = Out::new("first", first)?;
            let count = Out::new("count", count)?;
            first.put(host.last_solids.start);
            count.put(host.last_solids.end - host.last_solids.start);
            Ok(())
        })
    }
}

/// Adds a spawn, item, pad, teleporter or hazard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_entity(
    builder: *mut RingerBuilder,
    entity: *const RingerEntity,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            host.builder.check_room_for_entity()?;
            marshal::read("entity", entity)?.add_to(&mut host.builder, host.space)
        })
    }
}

/// Names what lies around `position`, so that people and bots can speak of it in chat. The name has 1 to 255 bytes. A large
/// place can be given the same name at several points, up to 1,024 in a level. A compiled map brings its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_location(
    builder: *mut RingerBuilder,
    name: *const libc::c_char,
    position: *const RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let position = host.space.vector("position", marshal::read_one("position", position)?)?;
            Ok(host.builder.add_location(&marshal::read_player_text("name", name)?, position)?)
        })
    }
}

/// Adds smoke or fog that is always there, and that every bot knows of. Its `id` is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_smoke(
    builder: *mut RingerBuilder,
    smoke: *const RingerSmoke,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| Ok(host.builder.add_smoke(marshal::read("smoke", smoke)?.checked(host.space)?)?))
    }
}

/// Makes a level of what the builder holds, which must include a solid. The builder is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_create(
    builder: *mut RingerBuilder,
    level: *mut *mut RingerLevel,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("level", level, error, || {
            builder.as_ref().ok_or_else(|| Failure::null("builder"))?.0.enter(|host| {
                host.require_no_open_mover()?;
                let built = host.builder.clone().build();
                Ok(RingerLevel::new(built.map_err(|fault| Failure::new(RINGER_STATUS_BAD_LEVEL, fault))?, host.space))
            })
        })
    }
}
