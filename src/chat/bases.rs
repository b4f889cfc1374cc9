//! Where the two teams' bases are, and how far a point lies from one to the other.

use crate::brain::FrameContext;
use crate::frame::{Objective, ObjectiveKind};
use crate::math::Vec3;

/// As one team sees them.
#[derive(Clone, Copy)]
pub struct Bases {
    pub ours: Vec3,
    pub theirs: Vec3,
}

pub fn other_team(team: u32) -> u32 {
    if team == 1 { 2 } else { 1 }
}

/// What a team defends, or else what the other comes for, where its carriers go, or where it spawns. Everyone knows these.
pub fn base_of(frame: &FrameContext, team: u32) -> Option<Vec3> {
    let other = other_team(team);
    let open_to = |team: u32| {
        frame.radio.channel(team).objectives.iter().filter(move |objective| objective.team == team && !objective.secret)
    };
    // A point that changes hands is no base.
    let can_be_taken =
        |own: &Objective| open_to(other).any(|it| it.kind == ObjectiveKind::Reach && it.position == own.position);
    let defended = open_to(team).find(|objective| objective.kind == ObjectiveKind::Defend && !can_be_taken(objective));
    let attacked = || {
        open_to(other)
            .find(|it| matches!(it.kind, ObjectiveKind::Carry | ObjectiveKind::Destroy) && it.carrier.is_none())
    };
    let carried_to = || open_to(team).find(|objective| objective.kind == ObjectiveKind::Carry);
    let spawn = || {
        let spawns = frame.world.level().entities().spawns.iter().filter(|spawn| spawn.team == team);
        let places = spawns.map(|spawn| spawn.position);
        let mean = places.clone().sum::<Vec3>() / places.clone().count() as f32;
        places.min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))
    };
    (defended.or_else(attacked).map(|objective| objective.position))
        .or_else(|| carried_to().map(|load| load.destination))
        .or_else(spawn)
}

impl Bases {
    /// `None` unless there are two.
    pub fn of(frame: &FrameContext, team: u32) -> Option<Self> {
        let bases = Self { ours: base_of(frame, team)?, theirs: base_of(frame, other_team(team))? };
        (bases.ours != bases.theirs).then_some(bases)
    }

    /// 0 at ours, 1 at theirs, and a half where both are equally far.
    pub fn share(&self, point: Vec3) -> f32 {
        let from_ours = point.distance(self.ours);
        from_ours / (from_ours + point.distance(self.theirs))
    }
}
