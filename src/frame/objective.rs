use super::PlayerId;
use crate::math::Vec3;

/// Something that one side can do for points now. A mode is the list of these that the host sends each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Objective {
    /// The same for as long as it is the same task.
    pub id: u32,
    pub kind: ObjectiveKind,
    /// The team that can do it; 0 for all.
    pub team: u32,
    /// A bit for each class that can do it; 0 for all.
    pub classes: u32,
    /// Its worth relative to the team's other objectives, in points of score.
    pub value: f32,
    pub position: Vec3,
    pub radius: f32,
    /// Where a carried thing is to be brought.
    pub destination: Vec3,
    pub carrier: Option<PlayerId>,
    /// Everyone knows that it exists, but only those who find it know where it is, and only its own team knows who
    /// carries it.
    pub secret: bool,
    /// Doing it takes back something of the side's own, such as a dropped flag.
    pub recovers: bool,
    /// The capital letter by which players call it, as in "point A"; 0 for none.
    pub letter: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ObjectiveKind {
    /// Touch it.
    #[default]
    Reach,
    /// Be within its radius.
    Hold,
    /// Touch it, and bring it to its destination.
    Carry,
    /// Keep enemies out of its radius.
    Defend,
    /// Shoot it.
    Destroy,
    /// Touch it, and then stay alive.
    Keep,
}

impl Objective {
    pub fn is_for(&self, team: u32) -> bool {
        self.team == 0 || self.team == team
    }

    pub fn admits(&self, class: u8) -> bool {
        self.classes == 0 || self.classes >> class & 1 != 0
    }

    /// Whether it is waiting to be touched, with nobody carrying it.
    pub fn is_loose(&self) -> bool {
        matches!(self.kind, ObjectiveKind::Reach | ObjectiveKind::Carry | ObjectiveKind::Keep) && self.carrier.is_none()
    }
}
