//! Places and links that one request pays extra for. They are named by where they are, so they outlast a rebuild.

use super::link::{Link, SurfaceKind};
use crate::level::ModelId;
use crate::math::{Bounds, Vec3};

/// Seconds that a route adds for each time that it enters or uses something.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PathPenalty {
    pub subject: PenaltySubject,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum PenaltySubject {
    /// These player origins.
    Ground(Bounds),
    /// The links whose ends are within `reach` of these.
    Link { from: Vec3, to: Vec3, reach: f32 },
    /// A pad or a teleporter.
    Launcher(SurfaceKind),
    /// A lift, platform or train.
    Platform(ModelId),
    /// The switch that is in this box.
    Switch(Bounds),
}

impl PenaltySubject {
    pub(crate) fn covers_link(&self, link: &Link) -> bool {
        match *self {
            Self::Ground(zone) => !zone.contains(link.from) && link.crosses(zone),
            Self::Link { from, to, reach } => link.from.distance(from) < reach && link.to.distance(to) < reach,
            Self::Launcher(launcher) => link.reaches == launcher,
            Self::Platform(model) => link.reaches.platform() == Some(model),
            Self::Switch(bounds) => link.control.is_some_and(|control| bounds.contains(control.target)),
        }
    }

    /// Whether a straight walk comes into it from outside.
    pub(crate) fn is_entered(&self, from: Vec3, to: Vec3) -> bool {
        matches!(self, Self::Ground(zone) if !zone.contains(from) && zone.entered_at(from, to).is_some())
    }
}

pub fn link_penalty(penalties: &[PathPenalty], link: &Link) -> f32 {
    penalties.iter().filter(|penalty| penalty.subject.covers_link(link)).map(|penalty| penalty.seconds).sum()
}

pub fn walk_penalty(penalties: &[PathPenalty], from: Vec3, to: Vec3) -> f32 {
    penalties.iter().filter(|penalty| penalty.subject.is_entered(from, to)).map(|penalty| penalty.seconds).sum()
}
