//! Inspecting the navmesh
//!
//! A session's navmesh polygons, off-mesh links and items as they are now, for drawing and for checking a level. Points
//! are players' origins, so they lie above the floor.

use crate::ffi::boundary::guard;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::session::RingerSession;
use crate::ffi::space::RingerVec3;
use crate::ffi::status::RingerStatus;
use crate::ffi::travel::travel_out;
use crate::nav::{Obstruction, Reachability, Travel};
use libc::c_char;

/// Too low to stand up in.
pub const RINGER_AREA_LOW: u32 = 1;
/// Deep enough to swim in.
pub const RINGER_AREA_WATER: u32 = 2;
/// A closed door fills it.
pub const RINGER_AREA_DOOR: u32 = 4;
/// That door needs a switch.
pub const RINGER_AREA_LOCKED: u32 = 8;
/// A mover sweeps through it, or it does mild harm.
pub const RINGER_AREA_RISKY: u32 = 16;

/// Players can go there from the spawns, and come back.
pub const RINGER_REACH_USUAL: u32 = 0;
/// The same, with a rocket jump somewhere.
pub const RINGER_REACH_ROCKET_JUMP: u32 = 1;
/// They can go there, but not come back.
pub const RINGER_REACH_NO_WAY_BACK: u32 = 2;
/// No route leads there.
pub const RINGER_REACH_NO_WAY_THERE: u32 = 3;
/// No ground is in reach of the item, and no flight passes through it.
pub const RINGER_REACH_OUT_OF_REACH: u32 = 4;
/// The item starts inside a solid.
pub const RINGER_REACH_BURIED: u32 = 5;
/// The item lies in lava, slime or a deadly trigger.
pub const RINGER_REACH_HAZARD: u32 = 6;
/// The item lies inside clipping that keeps players or bots out.
pub const RINGER_REACH_CLIPPED: u32 = 7;

/// A convex polygon of the navmesh. A pad, a teleporter or a lift's stop is a polygon too, which only links reach.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerPolygon {
    pub size: u32,
    /// A place on it where a player can be.
    pub center: RingerVec3,
    /// Any of `RINGER_AREA_*`.
    pub area: u32,
    /// One of the first four of `RINGER_REACH_*`.
    pub reach: u32,
    /// Where its outline starts among `ringer_mesh_get_corners`. It runs anticlockwise, seen from above.
    pub first_corner: u32,
    /// Fewer than three for one that is a point or a line.
    pub corner_count: u32,
    /// The kind of area that it has been marked as, or 0.
    pub kind: u32,
}

/// An off-mesh link, such as a jump, a drop or a ride. Draw it through its four points in turn.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerLinkInfo {
    pub size: u32,
    /// One of `RINGER_TRAVEL_*`.
    pub travel: u32,
    /// The tag of a link that you added; else 0.
    pub tag: u64,
    /// Where the run-up starts.
    pub from: RingerVec3,
    /// Where the feet leave the ground.
    pub edge: RingerVec3,
    /// The highest point on the way.
    pub apex: RingerVec3,
    /// Where it ends.
    pub to: RingerVec3,
    /// How long it takes.
    pub seconds: f32,
    /// The health that it costs.
    pub damage: f32,
}

/// Where one of the level's items rests, and whether it can be reached.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerItemSite {
    pub size: u32,
    /// Where the item comes to rest.
    pub position: RingerVec3,
    /// One of `RINGER_REACH_*`.
    pub reach: u32,
}
growable!(RingerPolygon, RingerLinkInfo, RingerItemSite);

fn reach_out(reach: Result<Reachability, Obstruction>) -> u32 {
    match reach {
        Ok(Reachability::Usual) => RINGER_REACH_USUAL,
        Ok(Reachability::RocketJump) => RINGER_REACH_ROCKET_JUMP,
        Ok(Reachability::OneWay) | Err(Obstruction::NoWayBack) => RINGER_REACH_NO_WAY_BACK,
        Ok(Reachability::None) | Err(Obstruction::NoWayThere) => RINGER_REACH_NO_WAY_THERE,
        Err(Obstruction::OutOfReach) => RINGER_REACH_OUT_OF_REACH,
        Err(Obstruction::Buried) => RINGER_REACH_BURIED,
        Err(Obstruction::Hazard) => RINGER_REACH_HAZARD,
        Err(Obstruction::Clipped) => RINGER_REACH_CLIPPED,
    }
}

/// Lists the polygons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_get_polygons(
    session: *mut RingerSession,
    polygons: *mut RingerPolygon,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let navigation = host.navigation();
            let mut corners = 0;
            let polygons_in_use =
                navigation.mesh.polygons.iter().enumerate().filter(|(_, polygon)| !polygon.is_vacant());
            let all = polygons_in_use.collect::<Vec<_>>().into_iter().map(|(id, polygon)| {
                let first_corner = corners;
                let corner_count = polygon.outline.len() as u32;
                corners += corner_count;
                let center = host.space.vector_out(polygon.center);
                let reach = reach_out(Ok(navigation.reach(id as u32)));
                RingerPolygon {
                    size: 0,
                    center,
                    area: polygon.area.bits().into(),
                    reach,
                    first_corner,
                    corner_count,
                    kind: polygon.kind.into(),
                }
            });
            marshal::write_each("polygons", (polygons, capacity, stride), count, all)
        })
    }
}

/// Lists the corners of all polygons' outlines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_get_corners(
    session: *mut RingerSession,
    corners: *mut RingerVec3,
    capacity: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let all = || host.navigation().mesh.polygons.iter().flat_map(|polygon| &polygon.outline);
            let converted = all().map(|corner| host.space.vector_out(*corner));
            marshal::write_plain("corners", (corners, capacity), (count, all().count()), converted)
        })
    }
}

/// Lists the links that paths may take now, yours included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_get_links(
    session: *mut RingerSession,
    links: *mut RingerLinkInfo,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            // A host that was written for release 1.0 must meet no new kind of link in a level that it knows.
            let listed = host.navigation().mesh.usable_links().filter(|(_, link)| link.travel != Travel::StrafeJump);
            let all = listed.collect::<Vec<_>>().into_iter().map(|(_, link)| {
                let [from, edge, apex, to] =
                    [link.from, link.edge, link.apex, link.to].map(|it| host.space.vector_out(it));
                let travel = travel_out(link.travel);
                let tag = link.tag;
                let seconds = link.seconds;
                let damage = link.damage;
                RingerLinkInfo { size: 0, travel, tag, from, edge, apex, to, seconds, damage }
            });
            marshal::write_each("links", (links, capacity, stride), count, all)
        })
    }
}

/// Lists where each item rests and whether it can be reached, in the order of the items among
/// `ringer_level_get_entities`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mesh_get_items(
    session: *mut RingerSession,
    items: *mut RingerItemSite,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let all = host.navigation().items.iter().map(|item| RingerItemSite {
                size: 0,
                position: host.space.vector_out(item.position),
                reach: reach_out(host.navigation().item_reach(item)),
            });
            marshal::write_each("items", (items, capacity, stride), count, all)
        })
    }
}

/// A few words for one of `RINGER_REACH_*`, such as "no way back". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_reach_describe(reach: u32) -> *const c_char {
    let words = match reach {
        RINGER_REACH_USUAL => c"reachable",
        RINGER_REACH_ROCKET_JUMP => c"needs a rocket jump",
        RINGER_REACH_NO_WAY_BACK => c"no way back",
        RINGER_REACH_NO_WAY_THERE => c"no way there",
        RINGER_REACH_OUT_OF_REACH => c"out of reach",
        RINGER_REACH_BURIED => c"inside a solid",
        RINGER_REACH_HAZARD => c"in a hazard",
        RINGER_REACH_CLIPPED => c"inside clipping",
        _ => c"unknown",
    };
    words.as_ptr()
}
