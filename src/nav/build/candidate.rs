//! Candidates for off-mesh links, and estimates of their costs.

use super::context::BuildContext;
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::Profile;

/// An off-mesh link that might work, and has yet to be simulated.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct LinkCandidate {
    pub travel: Travel,
    /// At or before the take-off point.
    pub from: Vec3,
    pub leaves: SurfaceKind,
    pub to: Vec3,
    pub reaches: SurfaceKind,
    pub coast_ms: i32,
    /// For a climb: where the climber is, seen from above, and the way that it faces.
    pub ladder: Option<(Vec2, Vec2)>,
}

impl LinkCandidate {
    pub fn new(travel: Travel, (from, leaves): (Vec3, SurfaceKind), (to, reaches): (Vec3, SurfaceKind)) -> Self {
        Self { travel, from, leaves, to, reaches, coast_ms: 0, ladder: None }
    }

    /// A candidate with the easiest move that could cover the distance, if any could.
    pub fn between(
        context: &BuildContext,
        from: (Vec3, SurfaceKind),
        to: (Vec3, SurfaceKind),
        swimming: bool,
    ) -> Option<Self> {
        let profile = &context.profile;
        let rules = &context.profile.movement;
        let offset = to.0 - from.0;
        let slack = profile.width();
        let reaches = |travel: &Travel| {
            let flight = profile.flight(*travel);
            let rise = offset.z - profile.airborne_step();
            flight.reaches(rise) && offset.truncate().length() < flight.landing_time(rise) * flight.speed + slack
        };
        let travel = if swimming {
            let climb = to.0.z - context.surface_above(from.0, to.0.z).z;
            (climb < profile.jump_height() + 2.0 * rules.step_height).then_some(Travel::Swim)?
        } else {
            let plain = (offset.z < -profile.least_drop()).then_some(Travel::Drop).into_iter().chain([Travel::Jump]);
            plain.chain(profile.extra_leaps()).chain(profile.blast.map(|_| Travel::RocketJump)).find(reaches)?
        };
        Some(Self::new(travel, from, to))
    }

    /// An optimistic estimate of the link's cost, in seconds.
    pub fn min_cost(&self, profile: &Profile) -> f32 {
        let rules = &profile.movement;
        let offset = self.to - self.from;
        let run = offset.truncate().length() / rules.run_speed;
        let seconds = match self.travel {
            Travel::Drop | Travel::Jump | Travel::DoubleJump => {
                run.max(profile.flight(self.travel).landing_time(offset.z))
            }
            Travel::Swim => offset.length() / (rules.run_speed * rules.swim_scale),
            Travel::Climb => offset.z.abs() / rules.ladder_speed,
            Travel::Teleport => 0.0,
            _ => run,
        };
        seconds + self.travel.risk_penalty()
    }
}
