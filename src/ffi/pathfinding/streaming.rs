//! Streaming
//!
//! A section is solids, baked navigation or both, added to one session while it plays: a wreck, a wall that has been
//! built, or a part of a world too large to hold whole. Make its solids as a level of their own, in the world's
//! coordinates, on any thread; that level's entities and movers are not used. `ringer_section_remove` takes a section out
//! again, and frees its memory.

use crate::ffi::boundary::guard;
use crate::ffi::boundary::marshal::{self, Out, StructOut, growable};
use crate::ffi::change::RingerSection;
use crate::ffi::level::RingerLevel;
use crate::ffi::session::RingerSession;
use crate::ffi::space::RingerVec3;
use crate::ffi::status::*;
use libc::{c_void, size_t};

/// How far a session's navigation is from having caught up with its changes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMeshStatus {
    pub size: u32,
    /// The tiles that are yet to be built, loaded or cut; 0 once it has caught up. Moving obstacles do not count.
    pub waiting_tiles: u32,
    /// About how much memory the navigation takes, in KiB.
    pub kilobytes: u32,
}
growable!(RingerMeshStatus);

/// Adds a section. Either `solids` or `baked` may be null. The solids block sight, shots and movement at once, and can be
/// stood on; the session keeps them, so you may destroy the level. Over the next steps, within `rebuild_budget`, the
/// navigation is loaded if it was baked, and built if not. Bytes that are damaged, or were baked for other rules or by
/// another version, give `RINGER_STATUS_BAD_CACHE`: add the solids alone instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_section_load(
    session: *mut RingerSession,
    solids: *const RingerLevel,
    baked: *const c_void,
    length: size_t,
    section: *mut RingerSection,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let solids = (!solids.is_null()).then(|| RingerLevel::at(solids)).transpose()?;
            let baked = (!baked.is_null()).then(|| marshal::read_bytes(baked, length)).transpose()?;
            Out::new("section", section)?
                .put(host.session.load_section(solids.map(|level| &level.shared), baked)?.to_bits());
            Ok(())
        })
    }
}

/// Writes the navigation within a box, seen from above, as an output array: ask for the length first. Load the solids in
/// and round the box, and step until no tile is waiting, before you call it. Obstacles, areas and your links are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_section_bake(
    session: *mut RingerSession,
    min: *const RingerVec3,
    max: *const RingerVec3,
    bytes: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            marshal::write_bytes(
                (bytes, capacity),
                length,
                &host.session.bake_section(host.space.bounds_at(min, max)?)?,
            )
        })
    }
}

/// Tells how far the navigation has got. If a tile could not be built since the last call, it fills in `status` all the
/// same, and gives `RINGER_STATUS_BAD_LEVEL` with the cause as its message. That tile stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_poll(
    session: *mut RingerSession,
    status: *mut RingerMeshStatus,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let now = host.session.navigation_status();
            let kilobytes = (now.bytes >> 10) as u32;
            StructOut::new("status", status, size)?.put(&RingerMeshStatus {
                size: 0,
                waiting_tiles: now.waiting_tiles as u32,
                kilobytes,
            });
            host.session.take_build_failure().map_or(Ok(()), |fault| Err(Failure::new(RINGER_STATUS_BAD_LEVEL, fault)))
        })
    }
}

/// Sets the most memory that the navigation of each class of player may grow to, in MiB: up to 1,024, which is the
/// default. A tile that would pass it is not built, and `ringer_mesh_poll` says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_set_limit(session: *mut RingerSession, megabytes: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| Ok(host.session.limit_navigation((megabytes as usize).saturating_mul(1 << 20))?))
    }
}
