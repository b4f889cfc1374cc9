//! A changing world
//!
//! These change one session's navigation, for its bots and your paths alike; the level and other sessions stay as they
//! were. At the next step, exactly the paths that a change touches turn to `RINGER_PATH_NEEDS_REPATHING`. A session
//! holds up to 65,536 obstacles, areas, sections and links together.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::session::RingerSession;
use crate::ffi::space::RingerVec3;
use crate::ffi::status::{Failure, RingerStatus};
use crate::nav::CustomLink;
use crate::session::Handle;

/// Names an obstacle in its session. Never 0.
pub type RingerObstacle = u64;
/// Names a section in its session. Never 0.
pub type RingerSection = u64;
/// Names one of your links in its session. Never 0.
pub type RingerLink = u64;

/// An off-mesh link: a way from one place to another that only your game knows how to take, such as a ladder or a rope.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerLinkSettings {
    pub size: u32,
    /// The start, as a player's origin, near the navmesh.
    pub from: RingerVec3,
    /// The end, also near the navmesh, at any distance from the start.
    pub to: RingerVec3,
    /// How long crossing it takes, 0 to 600. Default: 1.
    pub seconds: f32,
    /// Any number. Waypoints that take the link carry it back to you.
    pub tag: u64,
}
growable!(RingerLinkSettings);

impl Default for RingerLinkSettings {
    fn default() -> Self {
        Self { seconds: 1.0, ..marshal::zeroed() }
    }
}

/// Adds a box that paths keep the whole player out of. It blocks neither sight nor shots. It is cut out of the navmesh
/// over the next steps, within `rebuild_budget`, and paths avoid it from the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_add(
    session: *mut RingerSession,
    min: *const RingerVec3,
    max: *const RingerVec3,
    obstacle: *mut RingerObstacle,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("obstacle", obstacle)?.put(host.session.add_obstacle(host.space.bounds_at(min, max)?)?.to_bits());
            Ok(())
        })
    }
}

/// Gives an obstacle a new box. One that keeps moving is steered round, which costs far less than cutting it out, and is
/// cut out again when it has kept still for 10 to 18 steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_move(
    session: *mut RingerSession,
    obstacle: RingerObstacle,
    min: *const RingerVec3,
    max: *const RingerVec3,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.move_obstacle(Handle::from_bits(obstacle), host.space.bounds_at(min, max)?)?)
        })
    }
}

/// Removes an obstacle. Paths that went round it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_obstacle_remove(session: *mut RingerSession, obstacle: RingerObstacle) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_obstacle(Handle::from_bits(obstacle))?)) }
}

/// Names a box of the level that paths can be kept out of. It starts loaded. To free memory too, see "Streaming".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_section_add(
    session: *mut RingerSession,
    min: *const RingerVec3,
    max: *const RingerVec3,
    section: *mut RingerSection,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("section", section)?.put(host.session.add_section(host.space.bounds_at(min, max)?)?.to_bits());
            Ok(())
        })
    }
}

/// Loads a section from `ringer_section_add`, with 1, or unloads it, with 0. No path enters one that is unloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_section_set_loaded(
    session: *mut RingerSession,
    section: RingerSection,
    loaded: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.set_section_loaded(Handle::from_bits(section), check::boolean("loaded", loaded)?)?)
        })
    }
}

/// Takes out a section from `ringer_section_load`; or forgets a box, whose ground is then always loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_section_remove(session: *mut RingerSession, section: RingerSection) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_section(Handle::from_bits(section))?)) }
}

/// Fills in a link that takes a second. Set `from` and `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_link_settings_init(settings: *mut RingerLinkSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Adds a one-way link, for bots and for paths that have `RINGER_ABILITY_CUSTOM`. Each end is put on the nearest floor.
/// One that navigation lacks, such as a bare roof, is built over the next steps. It fails if an end has no floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_link_add(
    session: *mut RingerSession,
    settings: *const RingerLinkSettings,
    link: *mut RingerLink,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let RingerLinkSettings { from, to, seconds, tag, .. } = marshal::read("settings", settings)?;
            let from = host.space.vector("from", from)?;
            let to = host.space.vector("to", to)?;
            Out::new("link", link)?.put(host.session.add_link(CustomLink { from, to, seconds, tag })?.to_bits());
            Ok(())
        })
    }
}

/// Removes one of your links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_link_remove(session: *mut RingerSession, link: RingerLink) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.remove_link(Handle::from_bits(link))?)) }
}

/// Sets `taking` to 1 and `tag` to the link's if a bot is at the start of one of your links or on its way along it, and
/// otherwise both to 0. Ask after each step, and move its player yourself. The bot walks on once it stands within two
/// player widths of the end. If that takes 1.5 s longer than the link's `seconds`, it looks for another way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_link_get_taken(
    session: *mut RingerSession,
    bot: RingerBot,
    taking: *mut u32,
    tag: *mut u64,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let taking = Out::new("taking", taking)?;
            let tag = Out::new("tag", tag)?;
            let taken = host.session.link_taken_by(Handle::from_bits(bot))?;
            taking.put(taken.is_some().into());
            tag.put(taken.unwrap_or(0));
            Ok(())
        })
    }
}

/// Reports solids destroyed, by the numbers from `ringer_builder_get_last_solids`. Bots see and shoot through the gap
/// at once. Navigation is rebuilt around it over the next steps, and the old is used until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_solids_remove(session: *mut RingerSession, first: u32, count: u32) -> RingerStatus {
    let end = || {
        first
            .checked_add(count)
            .ok_or_else(|| Failure::invalid(format_args!("there are no {count} solids from {first} on")))
    };
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::call(session, |host| Ok(host.session.destroy_solids(first..end()?)?)) }
}

/// As `ringer_solids_remove`, for every fixed solid that lies wholly within a box. `count`, which may be null, is set
/// to how many do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_solids_remove_within(
    session: *mut RingerSession,
    min: *const RingerVec3,
    max: *const RingerVec3,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let removed = host.session.destroy_within(host.space.bounds_at(min, max)?)?;
            if let Ok(count) = Out::new("count", count) {
                count.put(removed as u32);
            }
            Ok(())
        })
    }
}

/// Gives 1 while navigation is still being rebuilt after a change, else 0. `ringer_mesh_poll` tells more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_solids_poll(session: *mut RingerSession, rebuilding: *mut u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            Out::new("rebuilding", rebuilding).map(|out| out.put(host.session.overlay().is_rebuilding().into()))
        })
    }
}
