//! Doors, lifts and switches in levels made in code
//!
//! Say here how each moves and what sets it going, so that navigation can plan with it. Your game still does the moving,
//! and tells of it with a `RingerMover` in each snapshot.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::builder::RingerBuilder;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::*;
use crate::level::{Activation, Modes, Mover, MoverMotion, Switch, SwitchTeleporter, TeleporterExit, TrainStop};
use crate::math::{Bounds, Vec3};

/// Goes from `rest` to `rest + travel` at `speed`, waits for `wait_seconds`, and comes back. It is ridden as a lift if
/// it has room to stand on and goes up or down by more than a jump, and is otherwise a door. Bots time their way past
/// one that moves by itself, as they do for the next two.
pub const RINGER_MOTION_SLIDE: u32 = 0;
/// Swings between `rest - travel` and `rest + travel` as a sine wave, once in `period_seconds`.
pub const RINGER_MOTION_BOB: u32 = 1;
/// Visits the `stops` in turn at `speed`, waits at each for `wait_seconds`, and starts again.
pub const RINGER_MOTION_TRAIN: u32 = 2;
/// Turns about the line through `rest` along `travel`, as a fan or a pendulum does. Paths avoid it.
pub const RINGER_MOTION_TURN: u32 = 3;

/// It moves by itself.
pub const RINGER_ACTIVATION_ALWAYS: u32 = 0;
/// A player comes near.
pub const RINGER_ACTIVATION_APPROACH: u32 = 1;
/// A player stands on it, or bumps into it.
pub const RINGER_ACTIVATION_CONTACT: u32 = 2;
/// Only a switch starts it.
pub const RINGER_ACTIVATION_SWITCH: u32 = 3;

const MAX_STOPS: u32 = 256;
const MAX_SECONDS: f32 = 3600.0;

/// How a part of the level moves. Fields that its motion does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerMoverSettings {
    pub size: u32,
    /// One of `RINGER_MOTION_*`.
    pub motion: u32,
    /// A train's stops: 2 to 256 positions for its origin.
    pub stops: *const RingerVec3,
    pub stop_count: u32,
    pub stop_stride: u32,
    /// Where its own origin lies while it is undisturbed. Leave it zero to place its solids as you do the level's.
    pub rest: RingerVec3,
    /// A slide's or a bob's displacement, or a turn's axis. Not zero.
    pub travel: RingerVec3,
    /// Above 0.
    pub speed: f32,
    /// 0 to 3,600, or -1 for a slide that never comes back. Default: 2.
    pub wait_seconds: f32,
    /// 0.1 to 3,600. Default: 4.
    pub period_seconds: f32,
    /// What sets a slide going: one of `RINGER_ACTIVATION_*`. Default: approach.
    pub activation: u32,
    /// 1 if a slide keeps going when a player is in its way. Paths avoid one that does so and moves by itself.
    pub crushes: u32,
    /// Reserved for a later release.
    pub reserved: u32,
}
growable!(RingerMoverSettings);

impl Default for RingerMoverSettings {
    fn default() -> Self {
        Self { wait_seconds: 2.0, period_seconds: 4.0, activation: RINGER_ACTIVATION_APPROACH, ..marshal::zeroed() }
    }
}

/// A button, a target or a trigger that sets a mover going, or teleports whoever operates it. For one that does several
/// such things, add it once for each. A lift that a switch starts can be called to the far end of its travel.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerSwitchSettings {
    pub size: u32,
    /// The box that must be touched or hit, in the level's coordinates.
    pub min: RingerVec3,
    pub max: RingerVec3,
    /// 1 if it is shot, 0 if it is touched.
    pub shot: u32,
    /// The mover that is the button itself, if players bump into it. Default: `RINGER_NONE`, for a space to step into.
    pub button: u32,
    /// The mover that it starts. Ignored if it teleports.
    pub starts: u32,
    /// From being operated until it acts, through any relays and timers: 0 to 3,600.
    pub delay_seconds: f32,
    /// 1 if it teleports the player. Default: 0.
    pub teleports: u32,
    /// Where the player's origin then appears.
    pub destination: RingerVec3,
}
growable!(RingerSwitchSettings);

impl Default for RingerSwitchSettings {
    fn default() -> Self {
        Self { button: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerMoverSettings {
    /// Validates the settings. The mover has no model or bounds yet. `stops` must be null, or readable for its count of
    /// strides.
    unsafe fn checked(&self, space: Space) -> CallResult<Mover> {
        let place = |name, point| crate::ffi::entity::within_level(name, space.vector(name, point)?, space);
        let travel = || match place("travel", self.travel)? {
            Vec3::ZERO => Err(Failure::invalid("travel is zero")),
            travel => Ok(travel),
        };
        let speed = || space.length("speed", self.speed, 0.01..=crate::level::MAX_COORDINATE);
        let wait = || check::within("wait_seconds", self.wait_seconds, 0.0..=MAX_SECONDS);
        let motion = match self.motion {
            RINGER_MOTION_SLIDE => {
                let wait_seconds = if self.wait_seconds == -1.0 { -1.0 } else { wait()? };
                MoverMotion::Slide { travel: travel()?, speed: speed()?, wait_seconds }
            }
            RINGER_MOTION_BOB => MoverMotion::Bob {
                reach: travel()?,
                period_seconds: check::within("period_seconds", self.period_seconds, 0.1..=MAX_SECONDS)?,
            },
            RINGER_MOTION_TRAIN => {
                let count = check::within("stop_count", self.stop_count, 2..=MAX_STOPS)?;
                // SAFETY: as the caller promises.
                let points = unsafe { marshal::read_plain("stops", (self.stops, count, self.stop_stride)) }?;
                let stop =
                    |point| Ok(TrainStop { position: place("a stop", point)?, wait_seconds: wait()?, speed: speed()? });
                MoverMotion::Train { stops: points.into_iter().map(stop).collect::<CallResult<_>>()? }
            }
            RINGER_MOTION_TURN => MoverMotion::Turn { axis: travel()?.normalize_or(Vec3::Z) },
            other => return Err(check::unknown("motion", other, "RINGER_MOTION_*")),
        };
        let slides = self.motion == RINGER_MOTION_SLIDE;
        let activation = match if slides { self.activation } else { RINGER_ACTIVATION_ALWAYS } {
            RINGER_ACTIVATION_ALWAYS => Activation::Always,
            RINGER_ACTIVATION_APPROACH => Activation::Approach,
            RINGER_ACTIVATION_CONTACT => Activation::Contact,
            RINGER_ACTIVATION_SWITCH => Activation::Switch,
            other => return Err(check::unknown("activation", other, "RINGER_ACTIVATION_*")),
        };
        let rest = place("rest", self.rest)?;
        let crushes = !slides || check::boolean("crushes", self.crushes)?;
        Ok(Mover { model: 0, rest, bounds: Bounds::EMPTY, motion, activation, crushes, modes: Modes::default() })
    }
}

/// Fills in a door that opens when a player comes near. Set `travel` and `speed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mover_settings_init(settings: *mut RingerMoverSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Starts a mover, and gives its `model` for snapshots and switches. The solids added until `ringer_builder_end_mover`
/// belong to it, and are placed about its own origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_begin_mover(
    builder: *mut RingerBuilder,
    settings: *const RingerMoverSettings,
    model: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let mover = marshal::read("settings", settings)?.checked(host.space)?;
            let out = Out::new("model", model)?;
            host.require_no_open_mover()?;
            host.builder.check_room_for_entity()?;
            let model = host.builder.begin_model()?;
            host.open_mover = Some(Mover { model, ..mover });
            out.put(model);
            Ok(())
        })
    }
}

/// Ends the mover, which must have a solid, and goes back to adding fixed ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_end_mover(builder: *mut RingerBuilder) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(builder, |host| {
            let mover = host.open_mover.clone().ok_or_else(|| Failure::invalid("no mover has been begun"))?;
            if host.builder.model_bounds().is_empty() {
                return Err(Failure::invalid("the mover has no solids"));
            }
            let bounds = host.builder.end_model();
            host.builder.entities_mut().movers.push(Mover { bounds, ..mover });
            host.open_mover = None;
            Ok(())
        })
    }
}

/// Fills in a trigger that acts at once. Set `min`, `max` and `starts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_switch_settings_init(settings: *mut RingerSwitchSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Adds a switch. The movers that it names must have been ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_switch(
    builder: *mut RingerBuilder,
    settings: *const RingerSwitchSettings,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            host.builder.check_room_for_entity()?;
            let settings = marshal::read("settings", settings)?;
            let entities = host.builder.entities_mut();
            let mover = |name: &str, model: u32| match entities.movers.iter().any(|mover| mover.model == model) {
                true => Ok(model),
                false => Err(check::unknown(name, model, "the builder's movers")),
            };
            let bounds = host.space.bounds(["min", "max"], settings.min, settings.max)?;
            crate::ffi::entity::within_level("min", bounds.min, host.space)?;
            crate::ffi::entity::within_level("max", bounds.max, host.space)?;
            let teleports = check::boolean("teleports", settings.teleports)?;
            let switch = Switch {
                bounds,
                shot: check::boolean("shot", settings.shot)?,
                button: (settings.button != RINGER_NONE).then(|| mover("button", settings.button)).transpose()?,
                starts: if teleports { Vec::new() } else { vec![mover("starts", settings.starts)?] },
                delay_seconds: check::within("delay_seconds", settings.delay_seconds, 0.0..=MAX_SECONDS)?,
            };
            if teleports {
                let position = host.space.vector("destination", settings.destination)?;
                let position = crate::ffi::entity::within_level("destination", position, host.space)?;
                let exit = TeleporterExit { position, pitch: 0.0, yaw: 0.0 };
                entities.switch_teleporters.push(SwitchTeleporter { switch, exit });
            } else {
                entities.switches.push(switch);
            }
            Ok(())
        })
    }
}
