//! Candidates for off-mesh links, and estimates of their costs.

use super::context::BuildContext;
use crate::math::Vec3;
use crate::movement::{self, JumpArc, MovementModel};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::Profile;

/// An off-mesh link that might work, and has yet to be simulated.
#[derive(Clone, Copy, Debug)]
pub struct LinkCandidate {
    pub travel: Travel,
    /// At or before the take-off point.
    pub from: Vec3,
    pub leaves: SurfaceKind,
    pub to: Vec3,
    pub reaches: SurfaceKind,
    pub coast_ms: i32,
}

impl LinkCandidate {
    pub fn new(travel: Travel, (from, leaves): (Vec3, SurfaceKind), (to, reaches): (Vec3, SurfaceKind)) -> Self {
        Self { travel, from, leaves, to, reaches, coast_ms: 0 }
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
        let model = movement::model(rules);
        let reaches = |arc: JumpArc| {
            let rise = offset.z - rules.step_height;

            arc.reaches(rise) && offset.truncate().length() < arc.landing_time(rise) * rules.run_speed + slack
        };
        let travel = match profile.blast {
            _ if swimming => {
                let climb = to.0.z - context.surface_above(from.0, to.0.z).z;
                (climb < profile.jump_height() + 2.0 * rules.step_height).then_some(Travel::Swim)?
            }
            _ if offset.z < 0.0 && reaches(model.arc(0.0)) => Travel::Drop,
            _ if reaches(model.jump(0.0)) => Travel::Jump,
            Some(blast) if reaches(model.jump(blast.kick)) => Travel::RocketJump,
            _ => return None,
        };
        Some(Self::new(travel, from, to))
    }

    /// An optimistic estimate of the link's cost, in seconds.
    pub fn min_cost(&self, profile: &Profile) -> f32 {
        let rules = &profile.movement;
        let offset = self.to - self.from;
        let run = offset.truncate().length() / rules.run_speed;
        let seconds = match self.travel {
            Travel::Drop => run.max(movement::model(rules).arc(0.0).landing_time(offset.z)),
            Travel::Jump => run.max(movement::model(rules).jump(0.0).landing_time(offset.z)),
            Travel::Swim => offset.length() / (rules.run_speed * rules.swim_scale),
            Travel::Teleport => 0.0,
            _ => run,
        };
        seconds + risk_penalty(self.travel)
    }
}

/// Seconds that a route adds to a move's time, for the chance that it goes wrong and for what it uses up.
pub fn risk_penalty(travel: Travel) -> f32 {
    match travel {
        Travel::Drop => 0.1,
        Travel::Jump | Travel::Swim => 0.3,
        Travel::Press | Travel::Shoot | Travel::Ride => 1.0,
        Travel::RocketJump => 6.0,
        _ => 0.0,
    }
}
