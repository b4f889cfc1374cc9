//! Objectives
//!
//! A mode is a list of these in each snapshot. In capture the flag, each side has a thing to carry (the other's flag)
//! and a place to defend, and while its own flag lies dropped, a secret thing to reach. Bots share them out by value.

use crate::ffi::boundary::check;
use crate::ffi::boundary::records::{self, record};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{Outcome, RingerStatus};
use crate::frame::{Objective, ObjectiveKind};

/// Touch `position`.
pub const RINGER_OBJECTIVE_REACH: u32 = 0;
/// Be within `radius` of `position`.
pub const RINGER_OBJECTIVE_HOLD: u32 = 1;
/// Touch `position`, and then `destination`. While it is carried, its side escorts and the other gives chase.
pub const RINGER_OBJECTIVE_CARRY: u32 = 2;
/// Keep enemies out of `radius` of `position`.
pub const RINGER_OBJECTIVE_DEFEND: u32 = 3;
/// Shoot at `position`, the middle of something that is `radius` thick.
pub const RINGER_OBJECTIVE_DESTROY: u32 = 4;

/// Something that one side can do for points now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerObjective {
    pub size: u32,
    /// Any number, unlike the other objectives', and the same for as long as it is the same task.
    pub id: u32,
    /// One of `RINGER_OBJECTIVE_*`.
    pub kind: u32,
    /// Whose it is: one of `RINGER_TEAM_*`, where free means everyone's.
    pub team: u32,
    /// A bit for each class that can do it. Default: 0, for all.
    pub classes: u32,
    /// Beside the side's other objectives: the greater gets more bots, and gets them first. Default: 1.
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
record!(RingerObjective);

impl Default for RingerObjective {
    fn default() -> Self {
        Self { value: 1.0, carrier: RINGER_NONE, ..records::zeroed() }
    }
}

impl RingerObjective {
    pub(crate) fn checked(&self, space: Space) -> Outcome<Objective> {
        let kind = match self.kind {
            RINGER_OBJECTIVE_REACH => ObjectiveKind::Reach,
            RINGER_OBJECTIVE_HOLD => ObjectiveKind::Hold,
            RINGER_OBJECTIVE_CARRY => ObjectiveKind::Carry,
            RINGER_OBJECTIVE_DEFEND => ObjectiveKind::Defend,
            RINGER_OBJECTIVE_DESTROY => ObjectiveKind::Destroy,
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
            secret: check::switch("secret", self.secret)?,
            recovers: check::switch("recovers", self.recovers)?,
            letter: if self.letter == 0 { 0 } else { check::within("letter", self.letter, 65..=90)? as u8 },
        })
    }
}

/// Fills in a place for anyone to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_objective_init(objective: *mut RingerObjective, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { records::init(objective, size) }
}
