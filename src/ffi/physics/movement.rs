//! Player movement
//!
//! Quake 3's movement, as the bots predict it. A game that moves its players with these calls has no surprises for
//! them. Both change only the player's origin, velocity, view, flags, timer and `teleports`, and keep the player's box in
//! the scene up to date if it has been placed there.

use crate::ffi::boundary::marshal::{self, StructOut, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerCommand;
use crate::ffi::player::RingerPlayer;
use crate::ffi::scene::RingerScene;
use crate::ffi::status::RingerStatus;
use crate::movement::{self, MAX_COMMAND_MS};

/// What happened during a command.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMoveReport {
    pub size: u32,
    /// 1 if the player jumped.
    pub jumped: u32,
    /// 1 if the player came down on something.
    pub landed: u32,
    /// The downward speed on landing.
    pub landing_speed: f32,
    /// The health that the landing should cost.
    pub fall_damage: f32,
    /// How deep in liquid: 0 dry, 1 feet under, 2 waist under, 3 eyes under.
    pub water_level: u32,
    /// What the feet are in: any of the liquids among `RINGER_CONTENTS_*`.
    pub liquid: u32,
    /// What the feet are on: any of `RINGER_SURFACE_*`.
    pub ground_surface: u32,
}

/// What the level did to a player.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerTouchReport {
    pub size: u32,
    /// 1 if a pad set the player's velocity.
    pub launched: u32,
    /// 1 if a teleporter moved the player.
    pub teleported: u32,
    /// The damage of the worst hazard that the player is in; 0 if in none.
    pub damage_per_second: f32,
}
growable!(RingerMoveReport, RingerTouchReport);

/// Runs a command that lasts `duration_ms`, 0 to 1,000. `report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_move(
    scene: *mut RingerScene,
    player: *mut RingerPlayer,
    command: *const RingerCommand,
    duration_ms: u32,
    report: *mut RingerMoveReport,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let report = (!report.is_null()).then(|| StructOut::new("report", report, size)).transpose()?;
            let before = marshal::read("player", player)?;
            let space = host.space;
            let rules = host.movement_of(before.class()?)?;
            let mut body = before.body(space)?;
            let command = marshal::read("command", command)?.checked(space)?;
            let duration = check::within("duration_ms", duration_ms, 0..=MAX_COMMAND_MS as u32)? as i32;

            let step = movement::step(&host.without(before.id), &rules, &mut body, &command, duration);
            host.follow(before.id, &rules, &body);
            marshal::update(player, &before.with_body(&body, space));
            if let Some(report) = report {
                report.put(&RingerMoveReport {
                    size: 0,
                    jumped: step.jumped.into(),
                    landed: step.landing_speed.is_some().into(),
                    landing_speed: space.length_out(step.landing_speed.unwrap_or(0.0)),
                    fall_damage: step.fall_damage(&rules, &body),
                    water_level: step.water_level.into(),
                    liquid: step.liquid.bits(),
                    ground_surface: step.ground_surface.bits(),
                });
            }
            Ok(())
        })
    }
}

/// Lets the pads, teleporters and hazards that a player touches act; call it after each move. A teleporter adds one to
/// `teleports`. `report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_touch(
    scene: *mut RingerScene,
    player: *mut RingerPlayer,
    report: *mut RingerTouchReport,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let report = (!report.is_null()).then(|| StructOut::new("report", report, size)).transpose()?;
            let before = marshal::read("player", player)?;
            let mut body = before.body(host.space)?;
            let rules = host.movement_of(before.class()?)?;

            let touched = movement::touch_triggers(&host.world, &rules, &mut body);
            let launched = u32::from(touched.pad.is_some());
            let teleported = u32::from(touched.teleporter.is_some());
            if launched + teleported > 0 {
                host.follow(before.id, &rules, &body);
                let teleports = before.teleports.wrapping_add(teleported);
                marshal::update(player, &RingerPlayer { teleports, ..before.with_body(&body, host.space) });
            }
            if let Some(report) = report {
                let hazards = &host.world.level().entities().hazards;
                let damage_per_second = touched.hazard.map_or(0.0, |index| hazards[index].damage_per_second);
                report.put(&RingerTouchReport { size: 0, launched, teleported, damage_per_second });
            }
            Ok(())
        })
    }
}
