use super::site::Site;
use crate::math::Vec3;
use crate::movement::{self, JumpArc, MovementModel};
use crate::nav::link::{Footing, Travel};
use crate::nav::profile::Profile;

/// A link that might work.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub travel: Travel,
    /// At or before the edge.
    pub from: Vec3,
    pub leaves: Footing,
    pub to: Vec3,
    pub reaches: Footing,
    pub coast_ms: i32,
}

impl Lead {
    pub fn new(travel: Travel, (from, leaves): (Vec3, Footing), (to, reaches): (Vec3, Footing)) -> Self {
        Self { travel, from, leaves, to, reaches, coast_ms: 0 }
    }

    /// The gentlest move that could cover the distance, if any could.
    pub fn between(site: &Site, from: (Vec3, Footing), to: (Vec3, Footing), swimming: bool) -> Option<Self> {
        let (profile, rules) = (&site.profile, &site.profile.movement);
        let (offset, slack) = (to.0 - from.0, profile.width());
        let model = movement::model(rules);
        let reaches = |arc: JumpArc| {
            let rise = offset.z - rules.step_height;

            arc.reaches(rise) && offset.truncate().length() < arc.landing_time(rise) * rules.run_speed + slack
        };
        let travel = match profile.blast {
            _ if swimming => {
                let climb = to.0.z - site.surface_above(from.0, to.0.z).z;
                (climb < profile.jump_height() + 2.0 * rules.step_height).then_some(Travel::Swim)?
            }
            _ if offset.z < 0.0 && reaches(model.arc(0.0)) => Travel::Drop,
            _ if reaches(model.jump(0.0)) => Travel::Jump,
            Some(blast) if reaches(model.jump(blast.kick)) => Travel::RocketJump,
            _ => return None,
        };
        Some(Self::new(travel, from, to))
    }

    /// A low guess at the link's cost.
    pub fn least_cost(&self, profile: &Profile) -> f32 {
        let (rules, offset) = (&profile.movement, self.to - self.from);
        let run = offset.truncate().length() / rules.run_speed;
        let seconds = match self.travel {
            Travel::Drop => run.max(movement::model(rules).arc(0.0).landing_time(offset.z)),
            Travel::Jump => run.max(movement::model(rules).jump(0.0).landing_time(offset.z)),
            Travel::Swim => offset.length() / (rules.run_speed * rules.swim_scale),
            Travel::Teleport => 0.0,
            _ => run,
        };
        seconds + surcharge(self.travel)
    }
}

/// Seconds that a route adds to a move's time, for the chance that it goes wrong and for what it uses up.
pub fn surcharge(travel: Travel) -> f32 {
    match travel {
        Travel::Drop => 0.1,
        Travel::Jump | Travel::Swim => 0.3,
        Travel::Press | Travel::Shoot | Travel::Ride => 1.0,
        Travel::RocketJump => 6.0,
        _ => 0.0,
    }
}
