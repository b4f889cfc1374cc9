//! Carries a player's box through the level for one step, by collide and slide, over a stair where there is one.
//!
//! A route is a plain value that changes nothing, so one can be tried and set aside for another.

use super::contact::{Constraints, Velocities, clip};
use super::mode::Mode;
use super::player_move::PlayerMove;
use crate::collision::Hit;
use crate::math::Vec3;

/// The most straight pieces in one slide. Any time that is left after them is lost.
const MAX_LEGS: usize = 4;

/// Where one way of covering the step leaves the player.
pub(super) struct Route {
    pub end: Vec3,
    pub velocity: Vec3,
    /// It was inside a solid, or met something too steep to be a floor or a ceiling.
    pub blocked: bool,
}

/// What all the routes of a step have in common.
pub(super) struct RouteFinder<'a> {
    player: &'a PlayerMove<'a>,
    mode: Mode,
    start: Velocities,
}

impl<'a> RouteFinder<'a> {
    pub fn new(player: &'a PlayerMove<'a>, mode: Mode) -> Self {
        let velocity = player.body.velocity;
        let mut start = Velocities { travel: velocity, exit: velocity };
        if mode.falls() {
            start.exit.z -= player.fall_per_step();
            start.travel.z = (velocity.z + start.exit.z) * 0.5;
            if let Some(support) = player.support {
                start.travel = clip(start.travel, support.normal, player.rules.overclip);
            }
        }
        Self { player, mode, start }
    }

    /// The route that the player takes. Where there is a high one it wins, even if it gets less far.
    pub fn route(&self) -> Route {
        let origin = self.player.body.origin;
        let first_leg = self.leg(origin, self.start.travel, self.player.seconds);
        // Most steps meet nothing, and cost this one sweep.
        if first_leg.fraction == 1.0 {
            return Route { end: first_leg.end, velocity: self.final_velocity(self.start), blocked: false };
        }
        let low = self.slide(first_leg);
        if !self.mode.climbs_stairs() || (low.velocity.z > 0.0 && !self.is_near_ground(origin)) {
            return low;
        }
        self.high_route(origin).unwrap_or(low)
    }

    /// Whether walkable ground lies within a stair's height below. A rising player needs it to climb.
    fn is_near_ground(&self, origin: Vec3) -> bool {
        let rules = self.player.rules;
        self.player.sweep(origin, origin - Vec3::Z * rules.step_height).normal.z >= rules.min_ground_normal
    }

    /// Rises by a stair's height, slides, and drops by as much as it rose. `None` if the player is inside a solid.
    fn high_route(&self, origin: Vec3) -> Option<Route> {
        let player = self.player;
        let rise = player.sweep(origin, origin + Vec3::Z * player.rules.step_height);
        if rise.all_solid {
            return None;
        }
        let cross = self.slide(self.leg(rise.end, self.start.travel, player.seconds));
        let drop = player.sweep(cross.end, cross.end - Vec3::Z * (rise.end.z - origin.z));
        let velocity =
            if drop.fraction < 1.0 { clip(cross.velocity, drop.normal, player.rules.overclip) } else { cross.velocity };
        Some(Route { end: drop.end, velocity, ..cross })
    }

    /// Follows whatever the first leg meets, and the legs after it, for the rest of the step.
    fn slide(&self, first_leg: Hit) -> Route {
        let rules = self.player.rules;
        let support = self.player.support.map(|support| support.normal);
        let mut constraints = None;
        let mut velocities = self.start;
        let mut seconds = self.player.seconds;
        let mut blocked = false;
        let mut leg = first_leg;
        for legs_left in (0..MAX_LEGS).rev() {
            if leg.all_solid {
                // A trapped player must not build up the speed of a fall.
                return Route { end: leg.end, velocity: velocities.travel.with_z(0.0), blocked: true };
            }
            if leg.fraction == 1.0 {
                break;
            }
            blocked |= leg.normal.z.abs() < rules.min_ground_normal;
            let constraints =
                constraints.get_or_insert_with(|| Constraints::new(support, self.start.travel, rules.overclip));
            let Some(turned) = constraints.meet(leg.normal, velocities) else {
                return Route { end: leg.end, velocity: Vec3::ZERO, blocked };
            };
            velocities = turned;
            if legs_left > 0 {
                seconds -= seconds * leg.fraction;
                leg = self.leg(leg.end, velocities.travel, seconds);
            }
        }
        Route { end: leg.end, velocity: self.final_velocity(velocities), blocked }
    }

    fn leg(&self, from: Vec3, velocity: Vec3, seconds: f32) -> Hit {
        self.player.sweep(from, from + velocity * seconds)
    }

    /// What a slide that was neither trapped nor wedged leaves the player with.
    fn final_velocity(&self, velocities: Velocities) -> Vec3 {
        if self.player.body.timer_ms != 0 {
            // While the timer runs, as after a knockback, walls take no speed away.
            self.start.exit
        } else if self.mode.falls() {
            velocities.exit
        } else {
            velocities.travel
        }
    }
}
