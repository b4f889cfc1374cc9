//! Objectives
//!
//! A game mode is described by a list of objectives in each snapshot. In capture the flag, each team has one to carry
//! (the enemy's flag), one to defend (its base) and, while its own flag lies dropped, a secret one to reach. Bots
//! divide them among themselves by value.

use crate::ffi::boundary::check;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Objective, ObjectiveKind};

/// Touch `position`.
pub const RINGER_OBJECTIVE_REACH: u32 = 0;
/// Be within `radius` of `position`.
pub const RINGER_OBJECTIVE_HOLD: u32 = 1;
/// Touch `position`, and then `destination`. While it is carried, its side escorts and the other gives chase.
pub const RINGER_OBJECTIVE_CARRY: u32 = 2;
/// Keep enemies out of `radius` of `position`.
pub const RINGER_OBJECTIVE_DEFEND: u32 = 3;
/// Shoot at `position`, the centre of a target whose size is `radius`.
pub const RINGER_OBJECTIVE_DESTROY: u32 = 4;
/// Touch `position`, and then stay alive. The carrier keeps out of sight, and its enemies hunt it.
pub const RINGER_OBJECTIVE_KEEP: u32 = 5;

/// Something that one side can do for points now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerObjective {
    pub size: u32,
    /// Any number that no other objective has. Keep it the same for as long as it is the same task.
    pub id: u32,
    /// One of `RINGER_OBJECTIVE_*`.
    pub kind: u32,
    /// Whose it is: one of `RINGER_TEAM_*`, where free means everyone's.
    pub team: u32,
    /// A bit for each class that can do it. Default: 0, for all.
    pub classes: u32,
    /// Its importance relative to the team's other objectives: a higher value gets more bots, and gets them first.
    /// Default: 1.
    pub value: f32,
    /// Where it is. Ignored while it is carried.
    pub position: RingerVec3,
    /// Not negative.
    pub radius: f32,
    /// Where a carried thing is to be brought.
    pub destination: RingerVec3,
    /// The player who carries it. Default: `RINGER_NONE`.
    pub carrier: u32,
    /// 1 if players know where it lies only by finding it, and only its own side knows who carries it.
    pub secret: u32,
    /// 1 if doing it takes back something of the side's own, which an order to return the flag asks for.
    pub recovers: u32,
    /// The capital letter by which players call it, as in "point A"; 0 for none.
    pub letter: u32,
}
growable!(RingerObjective);

impl Default for RingerObjective {
    fn default() -> Self {
        Self { value: 1.0, carrier: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerObjective {
    pub(crate) fn checked(&self, space: Space) -> CallResult<Objective> {
        let kind = match self.kind {
            RINGER_OBJECTIVE_REACH => ObjectiveKind::Reach,
            RINGER_OBJECTIVE_HOLD => ObjectiveKind::Hold,
            RINGER_OBJECTIVE_CARRY => ObjectiveKind::Carry,
            RINGER_OBJECTIVE_DEFEND => ObjectiveKind::Defend,
            RINGER_OBJECTIVE_DESTROY => ObjectiveKind::Destroy,
            RINGER_OBJECTIVE_KEEP => ObjectiveKind::Keep,
            unknown => return Err(check::unknown("kind", unknown, "RINGER_OBJECTIVE_*")),
        };
        Ok(Objective {
            id: self.id,
            kind,
            team: check::team(self.team)?,
            classes: self.classes,
            value: check::points("value", self.value)?,
            position: space.vector("position", self.position)?,
            radius: space.distance("radius", self.radius)?,
            destination: space.vector("destination", self.destination)?,
            carrier: check::optional("carrier", self.carrier, check::player)?,
            secret: check::boolean("secret", self.secret)?,
            recovers: check::boolean("recovers", self.recovers)?,
            letter: if self.letter == 0 { 0 } else { check::within("letter", self.letter, 65..=90)? as u8 },
        })
    }
}

/// Fills in a place for anyone to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_objective_init(objective: *mut RingerObjective, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(objective, size) }
}
