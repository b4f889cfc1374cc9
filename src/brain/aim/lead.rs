//! Where a shot must go to meet a moving target.

use super::target::has_in_view;
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, Contact, Habits};
use crate::brain::skill::Skill;
use crate::level::Contents;
use crate::math::{Bounds, Millis, Vec3, lerp, seconds};
use crate::movement;
use crate::predict::{ForecastCache, InferredMotion, Prediction, Shot, intercept};
use crate::rules::{MovementRules, WeaponRules};

/// The eye takes in a target's motion afresh this often, whatever the frame rate.
const GLANCE_MS: Millis = 100;
/// For a missile that flies longer than this many seconds, half as often will do.
const LONG_FLIGHT_SECONDS: f32 = 0.6;
/// While the weapon is further than this from ready, the aim only stays near the target.
const READY_MS: i32 = 300;
/// Nobody's keys are trusted for longer than this.
const LONGEST_LEAD_MS: Millis = 1100;

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// Which way to look.
    pub direction: Vec3,
    /// Where the shot ends, and after how long.
    pub point: Vec3,
    pub flight_ms: Millis,
    /// Of the target.
    pub velocity: Vec3,
    /// Nothing is known to be between the eye and the point.
    pub open: bool,
}

pub struct Shooter<'a> {
    pub atlas: &'a Atlas<'a>,
    pub beliefs: &'a Beliefs,
    pub weapon: &'a WeaponRules,
    /// Where the eye will be when the shot leaves.
    pub eye: Vec3,
    /// How the target moves.
    pub movement: &'a MovementRules,
}

impl Shooter<'_> {
    pub fn lead(&self, target: &Contact, skill: &Skill, forecasts: &mut ForecastCache) -> Option<Lead> {
        let (atlas, rules) = (self.atlas, self.atlas.rules());
        // The shot meets a target in an earlier slot after that has moved, and any other before. Counting the eye's lag
        // back from that moment gives every slot an equally old sighting.
        let moved_first = rules.commands_run_in_slot_order && target.id < self.beliefs.own.id;
        let fired_at = atlas.now + if moved_first { atlas.frame_ms } else { 0 };
        let seen_until = fired_at - skill.tracking_lag_ms.max(atlas.frame_ms);
        let is_far =
            !self.weapon.is_hitscan() && target.position.distance(self.eye) > LONG_FLIGHT_SECONDS * self.weapon.speed;
        let glance_ms = if is_far { 2 * GLANCE_MS } else { GLANCE_MS };
        let first_seen = || target.history.samples().last().map(|sample| sample.time);
        let motion =
            InferredMotion::infer(&target.history, seen_until - seen_until.rem_euclid(glance_ms), self.movement)
                .or_else(|| InferredMotion::infer(&target.history, first_seen()?, self.movement))?;
        if self.beliefs.own.weapon_wait_ms > READY_MS || !has_in_view(atlas, self.beliefs, target) {
            return Some(self.roughly(&motion, fired_at));
        }
        let mut prediction = forecasts.predict(&self.beliefs.scene(atlas), self.movement, &motion);
        Some(if self.weapon.is_hitscan() {
            self.directly(&mut prediction, fired_at)
        } else {
            self.ahead(&mut prediction, &target.habits).unwrap_or_else(|| self.directly(&mut prediction, fired_at))
        })
    }

    pub fn at_rest(&self, point: Vec3) -> Option<Lead> {
        let meeting = intercept(self.weapon, Shot { muzzle: self.eye, time: 0 }, |_| point)?;
        Some(Lead { direction: meeting.aim, point, flight_ms: meeting.time, velocity: Vec3::ZERO, open: true })
    }

    fn straight(&self, point: Vec3, velocity: Vec3, open: bool) -> Lead {
        let flight = if self.weapon.is_hitscan() { 0.0 } else { point.distance(self.eye) / self.weapon.speed };
        Lead { direction: point - self.eye, point, flight_ms: crate::math::millis(flight), velocity, open }
    }

    fn roughly(&self, motion: &InferredMotion, fired_at: Millis) -> Lead {
        const LONGEST_SECONDS: f32 = 0.4;
        let velocity = motion.sample.velocity.with_z(0.0);
        let ahead = seconds(fired_at - motion.sample.time);
        let velocity_now = if ahead < LONGEST_SECONDS { velocity } else { Vec3::ZERO };
        self.straight(motion.sample.origin + velocity * ahead.min(LONGEST_SECONDS), velocity_now, false)
    }

    /// At the chest, or at whatever else shows.
    fn directly(&self, prediction: &mut Prediction, fired_at: Millis) -> Lead {
        let (scene, sample) = (self.beliefs.scene(self.atlas), prediction.at(fired_at));
        let hull = movement::hull(self.movement, &sample.body());
        let parts =
            [hull.center().z, hull.max.z - 5.0, hull.min.z + 5.0].map(|height| sample.origin + Vec3::Z * height);
        let shown = parts.into_iter().find(|point| scene.sees(self.eye, *point));
        self.straight(shown.unwrap_or(parts[0]), sample.velocity, shown.is_some() && self.weapon.gravity == 0.0)
    }

    /// A missile's lead, shortened for someone who tends to turn back. Nobody turns back in the air.
    fn ahead(&self, prediction: &mut Prediction, habits: &Habits) -> Option<Lead> {
        let (atlas, rules, weapon) = (self.atlas, self.atlas.rules(), self.weapon);
        let behind = if rules.missiles_hit_previous_frame { atlas.frame_ms } else { 0 };
        let shot = Shot { muzzle: self.eye, time: atlas.now + atlas.frame_ms - rules.missile_head_start_ms - behind };
        let seen = prediction.motion().sample;
        let hull = movement::hull(self.movement, &seen.body());
        let span = seconds(shot.time - seen.time) + seen.origin.distance(self.eye) / weapon.speed;
        let reach = (atlas.width() + 0.7 * weapon.splash_radius) / (span * self.movement.run_speed).max(1.0);
        let weight = (span / seconds(Habits::HORIZON_MS)).min(1.0);
        let share = if seen.grounded() { lerp(1.0, habits.lead_share(reach), weight * weight) } else { 1.0 };
        let mut body_at = |time: Millis| {
            let ahead = ((time - seen.time) as f32 * share.abs()) as Millis;
            let sample = prediction.at(seen.time + ahead.min(LONGEST_LEAD_MS));
            let mirrored = (2.0 * seen.origin - sample.origin).with_z(seen.origin.z);
            (if share < 0.0 { mirrored } else { sample.origin }, sample)
        };
        let meeting = intercept(weapon, shot, |time| body_at(time).0 + Vec3::Z * hull.center().z)?;
        let (origin, sample) = body_at(meeting.time);
        let velocity = sample.velocity * share;
        if weapon.gravity > 0.0 {
            let flight_ms = meeting.time - shot.time;
            return Some(Lead { direction: meeting.aim, point: meeting.point, flight_ms, velocity, open: true });
        }
        let splash = (weapon.splash_radius > 2.0 * atlas.width())
            .then(|| self.surface_near(origin + Vec3::Z * hull.min.z, meeting.point, sample.grounded()))
            .flatten();
        let point = splash.or(Some(meeting.point).filter(|point| self.beliefs.scene(atlas).sees(self.eye, *point)))?;
        Some(self.straight(point, velocity, true))
    }

    /// The floor at a target's feet or a wall beside it, where a miss still hurts.
    fn surface_near(&self, feet: Vec3, chest: Vec3, grounded: bool) -> Option<Vec3> {
        let (scene, reach) = (self.beliefs.scene(self.atlas), 0.5 * self.weapon.splash_radius);
        let probe = |from: Vec3, way: Vec3| {
            let hit = scene.sweep(from, from + way * reach, Bounds::POINT, Contents::SOLID);
            let faces_the_shot = hit.normal.dot(self.eye - hit.end) > 0.0;
            (hit.fraction < 1.0 && faces_the_shot).then(|| hit.end + hit.normal)
        };
        let floor = if grounded { Some(feet + Vec3::Z) } else { probe(feet, Vec3::NEG_Z) };
        if let Some(floor) = floor.filter(|floor| floor.z < self.eye.z && scene.sees(self.eye, *floor)) {
            return Some(floor);
        }
        let onward = (chest - self.eye).normalize_or_zero();
        let side = onward.cross(Vec3::Z).normalize_or_zero();
        // With a wall right behind it, a shot at the chest has both chances.
        let walls = probe(chest, onward).is_none().then_some([side, -side])?;
        walls
            .into_iter()
            .filter_map(|side| probe(chest, (side + 0.5 * onward).normalize_or_zero()))
            .find(|wall| scene.sees(self.eye, *wall))
    }
}
