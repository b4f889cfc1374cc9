//! Snapshots

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, GrowableStruct, growable};
use crate::ffi::event::RingerEvent;
use crate::ffi::objective::RingerObjective;
use crate::ffi::player::{RINGER_NONE, RingerPlayer};
use crate::ffi::smoke::RingerSmoke;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Item, Missile, MoverState, Snapshot};

/// The most elements that one list of a snapshot may have.
pub const RINGER_MAX_LIST: u32 = 65536;

/// A rocket, grenade or the like, in flight.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerMissile {
    pub size: u32,
    /// Any number that no other missile has. Keep it the same for as long as it flies.
    pub id: u32,
    /// The player who fired it. Default: `RINGER_NONE`.
    pub owner: u32,
    /// The number of the weapon that fired it.
    pub weapon: u32,
    /// At the snapshot's time.
    pub position: RingerVec3,
    /// Units a second.
    pub velocity: RingerVec3,
}

/// An item that can be picked up now: one of the level's, or one that was dropped.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerItem {
    pub size: u32,
    /// Any number that no other item has. Keep it the same for as long as it lies there.
    pub id: u32,
    /// Its index among the rules' items; see `ringer_rules_find_item`.
    pub kind: u32,
    /// Its centre. It is matched to one of the level's items if it lies within 24 Quake units horizontally, and 96
    /// vertically, of where that item rests.
    pub position: RingerVec3,
}

/// Where a door, lift or other moving part of the level is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerMover {
    pub size: u32,
    /// The level's number for it. A BSP's "*3" is model 3.
    pub model: u32,
    /// Where the model's own origin lies.
    pub origin: RingerVec3,
    /// Its rotation about that origin. Positive pitch tips its front down.
    pub pitch: f32,
    /// About the up axis.
    pub yaw: f32,
    /// Positive tips its right side down.
    pub roll: f32,
    /// Units a second.
    pub velocity: RingerVec3,
}

/// The whole game at one moment. The order within a list means nothing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerSnapshot {
    pub size: u32,
    /// Reserved for a later release.
    pub reserved: u32,
    /// On your clock, which may start anywhere within 2^52 of 0. Count on past 32 bits: it never wraps.
    pub time_ms: i64,
    /// Everyone in the game, the bots too.
    pub players: *const RingerPlayer,
    pub player_count: u32,
    pub player_stride: u32,
    /// The missiles in flight.
    pub missiles: *const RingerMissile,
    pub missile_count: u32,
    pub missile_stride: u32,
    /// The items that can be picked up now.
    pub items: *const RingerItem,
    pub item_count: u32,
    pub item_stride: u32,
    /// A mover of the level that is not listed is at rest.
    pub movers: *const RingerMover,
    pub mover_count: u32,
    pub mover_stride: u32,
    /// The events since the last snapshot.
    pub events: *const RingerEvent,
    pub event_count: u32,
    pub event_stride: u32,
    /// What each side can do for points now, at most 4,096. With none, bots roam and fight.
    pub objectives: *const RingerObjective,
    pub objective_count: u32,
    pub objective_stride: u32,
    /// The teams' scores, in a team game. Bots defend more when their team is ahead.
    pub red_score: i32,
    pub blue_score: i32,
    /// The smoke that hangs in the air now, at most `RINGER_MAX_SMOKE` volumes.
    pub smoke: *const RingerSmoke,
    pub smoke_count: u32,
    pub smoke_stride: u32,
}
growable!(RingerMissile, RingerItem, RingerMover, RingerSnapshot);

impl Default for RingerMissile {
    fn default() -> Self {
        Self { owner: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerMissile {
    fn checked(&self, space: Space) -> CallResult<Missile> {
        Ok(Missile {
            id: self.id,
            owner: check::optional("owner", self.owner, check::player)?,
            weapon: check::weapon("weapon", self.weapon)?,
            position: space.vector("position", self.position)?,
            velocity: space.vector("velocity", self.velocity)?,
        })
    }
}

impl RingerItem {
    fn checked(&self, space: Space) -> CallResult<Item> {
        let position = space.vector("position", self.position)?;
        Ok(Item { id: self.id, kind: check::item("kind", self.kind)?, position })
    }
}

impl RingerMover {
    fn checked(&self, space: Space) -> CallResult<MoverState> {
        let turn = space.view(self.pitch, self.yaw)?;
        Ok(MoverState {
            model: self.model,
            origin: space.vector("origin", self.origin)?,
            angles: [turn.pitch, turn.yaw, check::finite("roll", self.roll)?].into(),
            velocity: space.vector("velocity", self.velocity)?,
        })
    }
}

/// Converts into a reused snapshot, so that a frame allocates nothing once its lists have grown. `from` must be null or
/// readable, and so must its lists.
pub(crate) unsafe fn read_snapshot(from: *const RingerSnapshot, space: Space, into: &mut Snapshot) -> CallResult {
    // SAFETY: as the caller promises.
    unsafe {
        let from = marshal::read("snapshot", from)?;
        into.time = check::time("time_ms", from.time_ms)?;
        let players = (from.players, from.player_count, from.player_stride);
        read_list("players", players, &mut into.players, |it| it.checked(from.time_ms, space))?;
        let missiles = (from.missiles, from.missile_count, from.missile_stride);
        read_list("missiles", missiles, &mut into.missiles, |it| it.checked(space))?;
        read_list("items", (from.items, from.item_count, from.item_stride), &mut into.items, |it| it.checked(space))?;
        let movers = (from.movers, from.mover_count, from.mover_stride);
        read_list("movers", movers, &mut into.movers, |it| it.checked(space))?;
        let objectives = (from.objectives, from.objective_count, from.objective_stride);
        read_list("objectives", objectives, &mut into.objectives, |it| it.checked(space))?;
        read_list("smoke", (from.smoke, from.smoke_count, from.smoke_stride), &mut into.smoke, |it| it.checked(space))?;
        into.team_scores = [from.red_score, from.blue_score];
        let events = (from.events, from.event_count, from.event_stride);
        read_list("events", events, &mut into.events, |it| it.checked(space))
    }
}

unsafe fn read_list<T: GrowableStruct, U>(
    name: &str,
    array: (*const T, u32, u32),
    into: &mut Vec<U>,
    convert: impl Fn(&T) -> CallResult<U>,
) -> CallResult {
    if array.1 > RINGER_MAX_LIST {
        let message = format_args!("{name} has {} elements, and may have {RINGER_MAX_LIST}", array.1);
        return Err(crate::ffi::status::Failure::invalid(message));
    }
    into.clear();
    // SAFETY: the promise made to `read_snapshot`.
    unsafe { marshal::read_each(name, array, |element| convert(element).map(|value| into.push(value))) }
}

/// Fills in a missile that nobody owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_missile_init(missile: *mut RingerMissile, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(missile, size) }
}

/// Fills in an item of kind 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_item_init(item: *mut RingerItem, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(item, size) }
}

/// Fills in a mover that is still and unturned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_mover_init(mover: *mut RingerMover, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(mover, size) }
}

/// Fills in an empty snapshot at time 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_snapshot_init(snapshot: *mut RingerSnapshot, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(snapshot, size) }
}
