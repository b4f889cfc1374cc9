//! Simulates crossing an off-mesh link: a [`LinkFollower`] drives a body through the real movement code, to see where
//! it ends up.

use super::follower::LinkFollower;
use super::steering::Steering;
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags};
use crate::level::{Contents, Surface};
use crate::math::{Angles, Bounds, Vec2, Vec3};
use crate::movement::{self, MovementModel, Touched, Underfoot};
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::travel::Travel;
use crate::nav::profile::{Blast, Profile};
use crate::rules::MovementRules;

/// The liquids that paths keep out of.
pub const HARMFUL: Contents = Contents::LAVA.union(Contents::SLIME);
/// A hazard that does less damage a second than this can be crossed.
pub const DEADLY_DAMAGE: f32 = 45.0;
/// A simulation is abandoned after this long, in milliseconds.
const MAX_SIMULATION_MS: i32 = 12_000;
const LONGEST_CLIMB_MS: i32 = 120_000;
/// A body that stays within this many player widths of one spot for this long is stuck.
const STALL_WIDTHS: f32 = 0.6;
const STALL_MS: i32 = 700;
/// A body that lands short may walk on for this long.
const WALK_ON_MS: i32 = 500;
/// For this long after a hard launch, touching the ground does not count as landing.
const SKIM_MS: i32 = 300;
/// How long a rocket jump's knockback takes away the player's ground friction.
const KNOCKED_MS: i32 = 180;

/// The scales on speed and on air control at which a link of the kinematic model must work too.
const OTHER_BODIES: [(f32, f32); 2] = [(0.95, 0.7), (1.05, 1.0)];
/// A controller that has just landed may skip along, and take this many times as long to stop.
const SKID: i32 = 2;
/// A body that has landed is watched for this long.
const BRAKING_MS: i32 = 200;

/// How a simulated crossing of a link ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkOutcome {
    Arrived,
    /// Landed, or was launched, somewhere other than the link's end.
    Strayed(SurfaceKind),
    Stalled,
    Killed,
}

/// What happened in one simulated crossing.
#[derive(Clone, Copy, Debug)]
pub struct SimulationResult {
    pub ending: LinkOutcome,
    /// The final state, before any pad or teleporter acted on it.
    pub body: Body,
    pub apex: Vec3,
    pub elapsed_ms: i32,
    pub damage: f32,
    /// The link's mid-air item was picked up.
    pub caught: bool,
}

/// The conditions under which a link is simulated.
#[derive(Clone, Copy)]
pub struct LinkSimulator<'a> {
    pub scene: Scene<'a>,
    pub profile: &'a Profile,
    pub step_ms: i32,
    /// Scales a rocket jump's knockback, which in play depends on exactly where the missile explodes.
    pub kick_share: f32,
}

pub fn is_swimming(scene: &Scene, body: &Body) -> bool {
    !scene.contents_among(body.origin, Contents::LIQUID).is_empty()
}

/// The teleporter or pad that was touched, if any.
pub fn launcher(touched: Touched) -> Option<SurfaceKind> {
    touched.teleporter.map(SurfaceKind::Teleporter).or(touched.pad.map(SurfaceKind::Pad))
}

impl LinkSimulator<'_> {
    /// Simulates the link from `body` until it arrives, strays, stalls or dies.
    pub fn simulate(&self, link: &Link, follower: LinkFollower, body: Body) -> SimulationResult {
        self.run(link, follower, body, WALK_ON_MS, &self.profile.movement)
    }

    /// Stops at the first touch of ground or water, to see where a flight leads.
    pub fn simulate_to_landing(&self, link: &Link, follower: LinkFollower, body: Body) -> SimulationResult {
        self.run(link, follower, body, 0, &self.profile.movement)
    }

    /// Whether a link that works also does for a body that is a little weaker, or stronger, than its rules. A model
    /// that only resembles the host's controller needs that margin, and so does a link with a reserve of its own.
    pub(crate) fn has_reserve(&self, link: &Link, body: Body) -> bool {
        let given = &self.profile.movement;
        let arrives = |(speed, grip): &(f32, f32)| {
            let mut rules =
                MovementRules { run_speed: speed * given.run_speed, jump_speed: speed * given.jump_speed, ..*given };
            rules.kinematic.air_grip *= grip;
            let flight = self.run(link, LinkFollower::default(), body, WALK_ON_MS, &rules);
            rules.kinematic.acceleration_ms *= SKID;
            flight.ending == LinkOutcome::Arrived
                && (!link.travel.is_leap() || self.can_stop_by(&rules, SKID * BRAKING_MS, link, flight.body))
        };
        let weaker = || {
            let rules = MovementRules { jump_speed: (1.0 - link.jump_reserve) * given.jump_speed, ..*given };
            self.run(link, LinkFollower::default(), body, WALK_ON_MS, &rules).ending == LinkOutcome::Arrived
        };
        (link.jump_reserve == 0.0 || weaker())
            && (movement::model(given).is_exact() || OTHER_BODIES.iter().all(arrives))
    }

    /// Whether a body that has just landed can stop without sliding off.
    pub fn can_stop(&self, link: &Link, body: Body) -> bool {
        self.can_stop_by(&self.profile.movement, BRAKING_MS, link, body)
    }

    fn can_stop_by(&self, rules: &MovementRules, braking_ms: i32, link: &Link, mut body: Body) -> bool {
        if link.reaches.launches() || !body.grounded() {
            return true;
        }
        for _ in 0..braking_ms / self.step_ms {
            let command = Steering::stop_at(rules, &body, link.to, self.step_ms as f32 * 0.001).command(body.view);
            movement::step(&self.scene, rules, &mut body, &command, self.step_ms);
        }
        body.origin.z > link.to.z - 2.0 * rules.step_height
    }

    /// The fraction of a rocket jump's knockback that is gained here. Players can stand on clip brushes, on slopes and
    /// with their centre over an edge, where the missile explodes farther away or not at all.
    fn blast_share(&self, blast: Blast, link: &Link, origin: Vec3, feet: f32) -> f32 {
        let eye = origin + Vec3::Z * self.profile.movement.eye_height;
        let far = eye + LinkFollower::blast_view(link).forward() * (eye.z - feet + blast.reach);
        let hit = self.scene.sweep(eye, far, Bounds::POINT, Contents::SOLID);
        (1.0 - (feet - hit.end.z) / blast.reach.max(1.0)).clamp(0.0, 1.0)
    }

    /// The body moves by `rules`, whatever the follower takes it to.
    fn run(
        &self,
        link: &Link,
        mut follower: LinkFollower,
        mut body: Body,
        walk_on_ms: i32,
        rules: &MovementRules,
    ) -> SimulationResult {
        let world = self.scene.world;
        let floor = world.bounds().min.z;
        let mut result = SimulationResult {
            ending: LinkOutcome::Stalled,
            body,
            apex: body.origin,
            elapsed_ms: 0,
            damage: 0.0,
            caught: false,
        };
        let mut view = Angles::along((link.to - link.edge).with_z(0.0));
        let mut swimming = is_swimming(&self.scene, &body);
        let mut anchor = body.origin;
        let mut still_ms = 0;
        let mut walked_ms = 0;
        let must_clear = link.travel.is_leap() && !movement::model(rules).is_exact();
        let mut underfoot = Underfoot::default();
        let climb_ms = if link.travel == Travel::Climb {
            1000.0 * (link.to.z - link.from.z).abs() / rules.ladder_speed
        } else {
            0.0
        };
        while result.elapsed_ms < MAX_SIMULATION_MS + (climb_ms as i32).min(LONGEST_CLIMB_MS) && still_ms < STALL_MS {
            let steering = follower.steer(self.profile, link, &body, swimming, self.step_ms);
            if swimming && steering.wish != Vec2::ZERO {
                view = Angles::along(steering.wish.extend(0.0));
            }
            view = LinkFollower::climbing_view(link, &body).unwrap_or(view);
            let feet = body.origin.z + rules.hull.min.z;
            let command = steering.command(view);
            let report = movement::step_on(&self.scene, rules, &mut body, &command, self.step_ms, &mut underfoot);
            if let Some(blast) = self.profile.blast.filter(|_| steering.blast) {
                body.velocity.z += blast.kick * self.kick_share * self.blast_share(blast, link, body.origin, feet);
                body.flags |= BodyFlags::KNOCKED;
                body.timer_ms = KNOCKED_MS;
                result.damage += blast.damage;
            }
            swimming = report.water_level >= 2;
            if !swimming && !report.ground_surface.contains(Surface::NO_DAMAGE) {
                result.damage += report.landing_speed.map_or(0.0, |speed| rules.landing_damage(speed));
            }
            result.elapsed_ms += self.step_ms;
            result.apex = if body.origin.z > result.apex.z { body.origin } else { result.apex };
            result.body = body;
            result.caught = follower.caught;
            still_ms += self.step_ms;
            if body.origin.distance_squared(anchor) > STALL_WIDTHS * STALL_WIDTHS * self.profile.width().powi(2) {
                anchor = body.origin;
                still_ms = 0;
            }
            // A hard launch may skim the ground at first.
            let skimming = result.elapsed_ms < SKIM_MS && body.velocity.length() > 1.5 * rules.run_speed;
            walked_ms += if body.grounded() && follower.took_off && !swimming && !skimming { self.step_ms } else { 0 };

            let touched = movement::touch_triggers(world, rules, &mut body);
            let harm = touched.hazard.map_or(0.0, |index| world.level().entities().hazards[index].damage_per_second);
            result.damage += harm * self.step_ms as f32 * 0.001;
            let touched_launcher = launcher(touched)
                .filter(|touched_launcher| *touched_launcher != link.leaves || result.elapsed_ms > 600);
            result.ending = match touched_launcher {
                Some(touched_launcher)
                    if touched_launcher == link.reaches && (follower.caught || link.catch.is_none()) =>
                {
                    LinkOutcome::Arrived
                }
                Some(touched_launcher) => LinkOutcome::Strayed(touched_launcher),
                None if harm >= DEADLY_DAMAGE || report.liquid.intersects(HARMFUL) || body.origin.z < floor => {
                    LinkOutcome::Killed
                }
                None if follower.has_landed(self.profile, link, &body, swimming) => LinkOutcome::Arrived,
                // A leap that comes down on the ledge that it should clear is no longer one, in a host's controller.
                None if walked_ms > 0 && must_clear && body.origin.z > link.to.z + rules.hull.size().z => {
                    LinkOutcome::Strayed(SurfaceKind::Floor)
                }
                None if walked_ms > walk_on_ms || (walk_on_ms == 0 && swimming && link.travel != Travel::Swim) => {
                    LinkOutcome::Strayed(SurfaceKind::Floor)
                }
                None => continue,
            };
            break;
        }
        result
    }
}

impl LinkSimulator<'_> {
    #[deprecated(since = "1.1.0", note = "renamed to `simulate`")]
    pub fn fly(&self, link: &Link, follower: LinkFollower, body: Body) -> SimulationResult {
        self.simulate(link, follower, body)
    }

    #[deprecated(since = "1.1.0", note = "renamed to `simulate_to_landing`")]
    pub fn fly_to_landing(&self, link: &Link, follower: LinkFollower, body: Body) -> SimulationResult {
        self.simulate_to_landing(link, follower, body)
    }
}
