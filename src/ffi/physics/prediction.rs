//! Predicting players
//!
//! The keys that a player holds are inferred from its history, and rolled forward through the movement code, pads and
//! teleporters. The scene's movers count, where they are now; its players do not, as they will have moved. Calls about
//! the same motion share their work. These calls use the history too, and keep their failures in the scene.

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerCommand;
use crate::ffi::history::{RingerHistory, RingerSample, read_history};
use crate::ffi::scene::{HostScene, RingerScene};
use crate::ffi::space::RingerVec3;
use crate::ffi::status::{CallResult, RingerStatus};
use crate::math::{Angles, Millis};
use crate::predict::{Forecast, InferredMotion, Shot, intercept};

/// How far past a history's latest sample a player is predicted. After that it is taken to stay put.
pub const RINGER_PREDICTION_HORIZON_MS: u32 = 2000;
const _: () = assert!(RINGER_PREDICTION_HORIZON_MS as Millis == Forecast::HORIZON_MS);

/// A shot to be aimed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerShot {
    pub size: u32,
    /// The number of a weapon in the scene's rules.
    pub weapon: u32,
    /// When the missile is at the muzzle. If your game gives missiles a head start, take that off.
    pub time_ms: i64,
    pub muzzle: RingerVec3,
    /// From the target's origin to the part of it to hit. Default: zero.
    pub offset: RingerVec3,
}

/// Where a shot intercepts its target.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerIntercept {
    pub size: u32,
    /// 0 if the missile cannot get there before its fuse ends; the rest is then zero too.
    pub found: u32,
    /// When the shot meets the target.
    pub time_ms: i64,
    /// Where the shot meets the target.
    pub point: RingerVec3,
    /// The view to fire with, allowing for the missile's fall and the weapon's loft; positive looks down.
    pub pitch: f32,
    /// The yaw to fire with.
    pub yaw: f32,
    /// Reserved for a later release.
    pub reserved: u32,
}
growable!(RingerShot, RingerIntercept);

/// `history` must be null or live.
unsafe fn motion(host: &HostScene, history: *const RingerHistory) -> CallResult<InferredMotion> {
    // SAFETY: the same promise.
    unsafe { read_history(history, |history| InferredMotion::infer(history, Millis::MAX, &host.movement)) }
}

/// Finds where a player will be at `time_ms`. A time before the history's latest sample gives that sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_predict(
    scene: *mut RingerScene,
    history: *const RingerHistory,
    time_ms: i64,
    sample: *mut RingerSample,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let motion = motion(host, history)?;
            let time = check::time("time_ms", time_ms)?;
            let predicted = host.predict(&motion).at(time);
            marshal::write("sample", sample, size, &RingerSample::of(&predicted, host.space))
        })
    }
}

/// Finds a command that moves a player as its inferred keys do. Motion shows only the way and the speed that the keys
/// ask for, so the command looks that way and presses forward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_infer_command(
    scene: *mut RingerScene,
    history: *const RingerHistory,
    command: *mut RingerCommand,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let motion = motion(host, history)?;
            let inferred = host.predict(&motion).command();
            marshal::write("command", command, size, &RingerCommand::of(&inferred, host.space))
        })
    }
}

/// Fills in a shot at the target's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_shot_init(shot: *mut RingerShot, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(shot, size) }
}

/// Finds the earliest intercept of a shot with a predicted player. It does not look for walls in the missile's way:
/// `ringer_scene_fly` tells you that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_scene_intercept(
    scene: *mut RingerScene,
    history: *const RingerHistory,
    shot: *const RingerShot,
    found: *mut RingerIntercept,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(scene, |host| {
            let motion = motion(host, history)?;
            let shot = marshal::read("shot", shot)?;
            let space = host.space;
            let weapon = host.weapon(shot.weapon)?;
            let offset = space.vector("offset", shot.offset)?;
            let shot =
                Shot { muzzle: space.vector("muzzle", shot.muzzle)?, time: check::time("time_ms", shot.time_ms)? };
            let mut target = host.predict(&motion);
            let meeting = intercept(&weapon, shot, |time| target.position(time) + offset).map(|meeting| {
                let view = Angles::along(meeting.aim);
                let point = space.vector_out(meeting.point);
                let pitch = view.pitch;
                let yaw = space.yaw_out(view.yaw);
                RingerIntercept { found: 1, time_ms: meeting.time, point, pitch, yaw, ..Default::default() }
            });
            marshal::write("found", found, size, &meeting.unwrap_or_default())
        })
    }
}
