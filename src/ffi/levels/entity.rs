//! A level's entities

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::level::RingerLevel;
use crate::ffi::rules::checked_name;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::*;
use crate::level::{Hazard, ItemSpot, Launch, LevelBuilder, Modes, Pad, Spawn, Teleporter, TeleporterExit, Volume};
use crate::math::{Bounds, Vec3};
use libc::c_char;

/// Players of `team` appear with their origin at `position`, facing `yaw`.
pub const RINGER_ENTITY_SPAWN: u32 = 0;
/// An item of `class_name` is placed at `position`, and drops from there to the floor unless it is `suspended`.
pub const RINGER_ENTITY_ITEM: u32 = 1;
/// Whoever touches the box from `min` to `max` is given `velocity`. If that is zero, they are given whatever would
/// carry a body from the box's centre to the top of an arc at `target`, which must be higher.
pub const RINGER_ENTITY_PAD: u32 = 2;
/// Whoever touches the box comes out with their origin at `target`, facing `yaw`. Where a map gives several exits,
/// this is the first.
pub const RINGER_ENTITY_TELEPORTER: u32 = 3;
/// Whoever touches the box loses `damage_per_second`.
pub const RINGER_ENTITY_HAZARD: u32 = 4;
/// A door, lift or the like: `model`, which rests with its origin at `position` and then fills the box.
/// It is only read: `ringer_builder_begin_mover` adds one.
pub const RINGER_ENTITY_MOVER: u32 = 5;

/// Something in a level besides its fixed solids. Fields that its kind does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerEntity {
    pub size: u32,
    /// One of `RINGER_ENTITY_*`.
    pub kind: u32,
    /// An item's class, as in the rules: 1 to 255 bytes. From a level, it is valid until the level is destroyed, and is
    /// null except for items.
    pub class_name: *const c_char,
    pub position: RingerVec3,
    pub min: RingerVec3,
    pub max: RingerVec3,
    pub target: RingerVec3,
    pub velocity: RingerVec3,
    pub yaw: f32,
    /// One of `RINGER_TEAM_*`; free stands for anyone.
    pub team: u32,
    /// 0 or 1.
    pub suspended: u32,
    /// Up to a million.
    pub damage_per_second: f32,
    /// As in `RingerMover`.
    pub model: u32,
}
growable!(RingerEntity);

impl RingerEntity {
    /// Everything is checked before anything is added. `class_name` must be null or a string.
    pub(crate) unsafe fn add_to(&self, builder: &mut LevelBuilder, space: Space) -> CallResult {
        let place = |name, point| within_level(name, space.vector(name, point)?, space);
        let bounds = || space.bounds(["min", "max"], self.min, self.max);
        let yaw = || Ok::<_, Failure>(space.view(0.0, self.yaw)?.yaw);
        match self.kind {
            RINGER_ENTITY_SPAWN => {
                let position = place("position", self.position)?;
                let team = check::team(self.team)?;
                builder.entities_mut().spawns.push(Spawn { position, yaw: yaw()?, team });
            }
            RINGER_ENTITY_ITEM => builder.entities_mut().items.push(ItemSpot {
                // SAFETY: as the caller promises.
                class: checked_name("class_name", unsafe { marshal::read_text("class_name", self.class_name) }?)?,
                position: place("position", self.position)?,
                suspended: check::boolean("suspended", self.suspended)?,
                respawn_seconds: None,
                modes: Modes::default(),
            }),
            RINGER_ENTITY_PAD => {
                let launch = match place("velocity", self.velocity)? {
                    Vec3::ZERO => arc(bounds()?.center(), place("target", self.target)?)?,
                    velocity => Launch::Velocity(velocity),
                };
                let volume = builder.add_volume(bounds()?)?;
                builder.entities_mut().pads.push(Pad { volume, launch });
            }
            RINGER_ENTITY_TELEPORTER => {
                let exits = vec![TeleporterExit { position: place("target", self.target)?, pitch: 0.0, yaw: yaw()? }];
                let volume = builder.add_volume(bounds()?)?;
                builder.entities_mut().teleporters.push(Teleporter { volume, exits });
            }
            RINGER_ENTITY_HAZARD => {
                let damage_per_second = check::within("damage_per_second", self.damage_per_second, 0.0..=1e6)?;
                let volume = builder.add_volume(bounds()?)?;
                builder.entities_mut().hazards.push(Hazard { volume, damage_per_second });
            }
            RINGER_ENTITY_MOVER => return Err(Failure::invalid("a mover is added by ringer_builder_begin_mover")),
            other => return Err(check::unknown("kind", other, "RINGER_ENTITY_*")),
        }
        Ok(())
    }
}

/// Checks that a point is within the level's limits. Building would refuse it too, but by then the entity could not be
/// taken back.
pub(crate) fn within_level(name: &str, point: Vec3, space: Space) -> CallResult<Vec3> {
    space.length(name, space.length_out(point.abs().max_element()), 0.0..=crate::level::MAX_COORDINATE)?;
    Ok(point)
}

fn arc(from: Vec3, apex: Vec3) -> CallResult<Launch> {
    if apex.z <= from.z {
        return Err(Failure::invalid("a pad needs a velocity, or a target above its centre"));
    }
    Ok(Launch::Arc { from, apex })
}

fn list(level: &RingerLevel) -> Vec<RingerEntity> {
    let entities = level.shared.world().level().entities();
    let space = level.space;
    let out = |vector| space.vector_out(vector);
    let at = |kind, position| RingerEntity { kind, position: out(position), ..Default::default() };
    let with_bounds = |entity, bounds: Bounds| {
        let (min, max) = space.bounds_out(bounds);
        RingerEntity { min, max, ..entity }
    };
    let trigger = |kind, volume: &Volume| with_bounds(at(kind, volume.bounds.center()), volume.bounds);

    let spawns = entities.spawns.iter().map(|spawn| RingerEntity {
        yaw: space.yaw_out(spawn.yaw),
        team: spawn.team,
        ..at(RINGER_ENTITY_SPAWN, spawn.position)
    });
    let items = entities.items.iter().zip(&level.classes).map(|(item, class)| RingerEntity {
        class_name: class.as_ptr(),
        suspended: item.suspended.into(),
        ..at(RINGER_ENTITY_ITEM, item.position)
    });
    let pads = entities.pads.iter().map(|pad| match (pad.launch, trigger(RINGER_ENTITY_PAD, &pad.volume)) {
        (Launch::Arc { apex, .. }, base) => RingerEntity { target: out(apex), ..base },
        (Launch::Velocity(velocity), base) => RingerEntity { velocity: out(velocity), ..base },
    });
    let teleporters = entities.teleporters.iter().map(|teleporter| RingerEntity {
        target: out(teleporter.exits[0].position),
        yaw: space.yaw_out(teleporter.exits[0].yaw),
        ..trigger(RINGER_ENTITY_TELEPORTER, &teleporter.volume)
    });
    let hazards = entities.hazards.iter().map(|hazard| RingerEntity {
        damage_per_second: hazard.damage_per_second,
        ..trigger(RINGER_ENTITY_HAZARD, &hazard.volume)
    });
    let movers = entities.movers.iter().map(|mover| RingerEntity {
        model: mover.model,
        ..with_bounds(at(RINGER_ENTITY_MOVER, mover.rest), mover.bounds.moved(mover.rest))
    });
    spawns.chain(items).chain(pads).chain(teleporters).chain(hazards).chain(movers).collect()
}

/// Fills in a spawn for anyone at the level's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_entity_init(entity: *mut RingerEntity, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(entity, size) }
}

/// Lists a level's entities for all modes: kind by kind, and within a kind as they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_level_get_entities(
    level: *const RingerLevel,
    entities: *mut RingerEntity,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let all = list(RingerLevel::at(level)?);
            marshal::write_each("entities", (entities, capacity, stride), count, all.into_iter())
        })
    }
}
