//! Runs the pilot through the real movement code, to learn how a link ends.

use super::link::{Footing, Link, Travel};
use super::pilot::{Pilot, Steering};
use super::profile::{Blast, Profile};
use crate::collision::Scene;
use crate::frame::{Body, BodyFlags};
use crate::level::{Contents, Surface};
use crate::math::{Angles, Bounds, Vec2, Vec3};
use crate::movement::{self, Touched, Underfoot};

pub const HARMFUL: Contents = Contents::LAVA.union(Contents::SLIME);
/// A hazard that does less damage a second than this can be crossed.
pub const DEADLY_DAMAGE: f32 = 45.0;
/// No link takes longer, in milliseconds.
const LONGEST_MS: i32 = 12_000;
/// A body that stays within this many player widths of one spot for this long is stuck.
const STALL_WIDTHS: f32 = 0.6;
const STALL_MS: i32 = 700;
/// A body that lands short may walk on for this long.
const WALK_ON_MS: i32 = 500;
const SKIM_MS: i32 = 300;
/// How long a blast takes away the grip on the ground.
const KNOCKED_MS: i32 = 180;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Arrived,
    /// Came down, or was launched, somewhere else.
    Strayed(Footing),
    Stalled,
    Killed,
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub ending: Ending,
    /// At the end, before any trigger threw it.
    pub body: Body,
    pub apex: Vec3,
    pub elapsed_ms: i32,
    pub damage: f32,
    pub caught: bool,
}

/// The conditions of one try at a link.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub scene: Scene<'a>,
    pub profile: &'a Profile,
    pub step_ms: i32,
    /// Scales a rocket jump's kick, which depends on exactly where the missile bursts.
    pub kick_share: f32,
}

pub fn is_swimming(scene: &Scene, body: &Body) -> bool {
    !scene.contents_among(body.origin, Contents::LIQUID).is_empty()
}

pub fn launcher(touched: Touched) -> Option<Footing> {
    touched.teleporter.map(Footing::Teleporter).or(touched.pad.map(Footing::Pad))
}

impl Trial<'_> {
    pub fn fly(&self, link: &Link, pilot: Pilot, body: Body) -> Flight {
        self.run(link, pilot, body, WALK_ON_MS)
    }

    /// Stops at the first touch of ground or water, to see where a flight leads.
    pub fn fly_to_landing(&self, link: &Link, pilot: Pilot, body: Body) -> Flight {
        self.run(link, pilot, body, 0)
    }

    /// Whether a body that has just landed can stop without sliding off.
    pub fn can_stop(&self, link: &Link, mut body: Body) -> bool {
        const BRAKING_MS: i32 = 200;
        let rules = &self.profile.movement;
        if link.reaches.launches() || !body.grounded() {
            return true;
        }
        for _ in 0..BRAKING_MS / self.step_ms {
            let command = Steering::stop_at(rules, &body, link.to, self.step_ms as f32 * 0.001).command(body.view);
            movement::step(&self.scene, rules, &mut body, &command, self.step_ms);
        }
        body.origin.z > link.to.z - 2.0 * rules.step_height
    }

    /// Players also stand on clipping, on slopes and with their middle over an edge, where a missile flies on.
    fn blast_share(&self, blast: Blast, link: &Link, origin: Vec3, feet: f32) -> f32 {
        let eye = origin + Vec3::Z * self.profile.movement.eye_height;
        let far = eye + Pilot::blast_view(link).forward() * (eye.z - feet + blast.reach);
        let hit = self.scene.sweep(eye, far, Bounds::POINT, Contents::SOLID);
        (1.0 - (feet - hit.end.z) / blast.reach.max(1.0)).clamp(0.0, 1.0)
    }

    fn run(&self, link: &Link, mut pilot: Pilot, body: Body, walk_on_ms: i32) -> Flight {
        let (rules, world) = (&self.profile.movement, self.scene.world);
        let floor = world.level().bounds().min.z;
        let mut flight =
            Flight { ending: Ending::Stalled, body, apex: body.origin, elapsed_ms: 0, damage: 0.0, caught: false };
        let mut view = Angles::along((link.to - link.edge).with_z(0.0));
        let (mut body, mut swimming) = (body, is_swimming(&self.scene, &body));
        let (mut anchor, mut still_ms, mut walked_ms) = (body.origin, 0, 0);
        let mut underfoot = Underfoot::default();
        while flight.elapsed_ms < LONGEST_MS && still_ms < STALL_MS {
            let steering = pilot.steer(self.profile, link, &body, swimming, self.step_ms);
            if swimming && steering.wish != Vec2::ZERO {
                view = Angles::along(steering.wish.extend(0.0));
            }
            let feet = body.origin.z + rules.hull.min.z;
            let command = steering.command(view);
            let report = movement::step_on(&self.scene, rules, &mut body, &command, self.step_ms, &mut underfoot);
            if let Some(blast) = self.profile.blast.filter(|_| steering.blast) {
                body.velocity.z += blast.kick * self.kick_share * self.blast_share(blast, link, body.origin, feet);
                (body.flags, body.timer_ms) = (body.flags | BodyFlags::KNOCKED, KNOCKED_MS);
                flight.damage += blast.damage;
            }
            swimming = report.water_level >= 2;
            if !swimming && !report.ground_surface.contains(Surface::NO_DAMAGE) {
                flight.damage += report.landing_speed.map_or(0.0, |speed| rules.landing_damage(speed));
            }
            flight.elapsed_ms += self.step_ms;
            flight.apex = if body.origin.z > flight.apex.z { body.origin } else { flight.apex };
            (flight.body, flight.caught) = (body, pilot.caught);
            still_ms += self.step_ms;
            if body.origin.distance_squared(anchor) > STALL_WIDTHS * STALL_WIDTHS * self.profile.width().powi(2) {
                (anchor, still_ms) = (body.origin, 0);
            }
            // A hard launch may skim the ground at first.
            let skimming = flight.elapsed_ms < SKIM_MS && body.velocity.length() > 1.5 * rules.run_speed;
            walked_ms += if body.grounded() && pilot.took_off && !swimming && !skimming { self.step_ms } else { 0 };

            let touched = movement::touch_triggers(world, rules, &mut body);
            let harm = touched.hazard.map_or(0.0, |index| world.level().entities().hazards[index].damage_per_second);
            flight.damage += harm * self.step_ms as f32 * 0.001;
            let thrower = launcher(touched).filter(|thrower| *thrower != link.leaves || flight.elapsed_ms > 600);
            flight.ending = match thrower {
                Some(thrower) if thrower == link.reaches && (pilot.caught || link.catch.is_none()) => Ending::Arrived,
                Some(thrower) => Ending::Strayed(thrower),
                None if harm >= DEADLY_DAMAGE || report.liquid.intersects(HARMFUL) || body.origin.z < floor => {
                    Ending::Killed
                }
                None if pilot.has_landed(self.profile, link, &body, swimming) => Ending::Arrived,
                None if walked_ms > walk_on_ms || (walk_on_ms == 0 && swimming && link.travel != Travel::Swim) => {
                    Ending::Strayed(Footing::Floor)
                }
                None => continue,
            };
            break;
        }
        flight
    }
}
