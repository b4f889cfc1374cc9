//! Where a shot must go to meet a moving target.

use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, Contact, Habits, Scatter, has_splash};
use crate::brain::skill::Skill;
use crate::level::Contents;
use crate::math::{Bounds, Millis, Vec3, lerp, millis, seconds};
use crate::movement;
use crate::predict::{ForecastCache, InferredMotion, Prediction, Sample, Shot, intercept};
use crate::rules::{MovementRules, WeaponRules};

/// A way to hit something.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct AimSolution {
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

/// A bot about to fire one weapon.
pub struct Shooter<'a> {
    pub ctx: &'a BotContext<'a>,
    pub beliefs: &'a Beliefs,
    pub weapon: &'a WeaponRules,
    /// Where the eye will be when the shot leaves.
    pub eye: Vec3,
    /// How the target moves.
    pub movement: &'a MovementRules,
    /// The weapon's spread as it now is, in degrees.
    pub spread: f32,
}

impl Shooter<'_> {
    pub fn lead(&self, target: &Contact, skill: &Skill, forecasts: &mut ForecastCache) -> Option<AimSolution> {
        let ctx = self.ctx;
        let rules = self.ctx.rules();
        // The shot meets a target in an earlier slot after that has moved, and any other before. Counting the eye's lag
        // back from that moment gives every slot an equally old sighting.
        let moved_first = rules.commands_run_in_slot_order && target.id < self.beliefs.own.id;
        let fired_at = ctx.now + if moved_first { ctx.frame_ms } else { 0 };
        let seen_until = fired_at - skill.tracking_lag_ms.max(ctx.frame_ms);
        let is_far = !self.weapon.is_hitscan()
            && target.position.distance(self.eye) > ctx.tuning.limits.reaction.long_flight_seconds * self.weapon.speed;
        let period_ms = if is_far {
            2 * ctx.tuning.limits.reaction.tracking_period_ms
        } else {
            ctx.tuning.limits.reaction.tracking_period_ms
        };
        let first_seen = || target.history.samples().last().map(|sample| sample.time);
        let motion =
            InferredMotion::infer(&target.history, seen_until - seen_until.rem_euclid(period_ms), self.movement)
                .or_else(|| InferredMotion::infer(&target.history, first_seen()?, self.movement))?;
        if Millis::from(self.beliefs.own.weapon_wait_ms) > ctx.tuning.lead.ready_ms
            || !self.beliefs.has_in_view(ctx, target)
        {
            return Some(self.roughly(&motion, fired_at));
        }
        let mut prediction = forecasts.predict(&self.beliefs.scene(ctx), self.movement, &motion);
        Some(if self.weapon.is_hitscan() {
            self.directly(&mut prediction, skill, fired_at)
        } else {
            self.ahead(&mut prediction, &target.habits)
                .unwrap_or_else(|| self.directly(&mut prediction, skill, fired_at))
        })
    }

    pub fn at_rest(&self, point: Vec3) -> Option<AimSolution> {
        let meeting = intercept(self.weapon, Shot { muzzle: self.eye, time: 0 }, |_| point)?;
        Some(AimSolution { direction: meeting.aim, point, flight_ms: meeting.time, velocity: Vec3::ZERO, open: true })
    }

    fn straight(&self, point: Vec3, velocity: Vec3, open: bool) -> AimSolution {
        let flight = if self.weapon.is_hitscan() { 0.0 } else { point.distance(self.eye) / self.weapon.speed };
        AimSolution { direction: point - self.eye, point, flight_ms: millis(flight), velocity, open }
    }

    /// Keeps near a target that cannot be shot at just now, without the cost of a forecast.
    fn roughly(&self, motion: &InferredMotion, fired_at: Millis) -> AimSolution {
        let longest = self.ctx.tuning.lead.rough_seconds;
        let velocity = motion.sample.velocity.with_z(0.0);
        let ahead = seconds(fired_at - motion.sample.time);
        let velocity_now = if ahead < longest { velocity } else { Vec3::ZERO };
        self.straight(motion.sample.origin + velocity * ahead.min(longest), velocity_now, false)
    }

    /// Whether the head is worth its smaller size, for this hand and a target that moves so.
    fn prefers_head(&self, skill: &Skill, target: &Sample) -> bool {
        let ctx = self.ctx;
        let (line, range) = (target.origin - self.eye).normalize_and_length();
        let crossing = (target.velocity - self.beliefs.own.body.velocity).reject_from_normalized(line).length();
        let slip = (crossing * skill.mistiming_with(ctx.tuning, self.weapon) / range.max(1.0)).to_degrees();
        let scatter = Scatter::new(ctx, skill, range, self.spread + slip);
        let across = scatter.within(self.movement.hull.max.z - self.movement.eye_height);
        across * across * self.weapon.handling.head_damage > scatter.body_chance(ctx)
    }

    /// At the head or the chest, or at whatever else shows.
    fn directly(&self, prediction: &mut Prediction, skill: &Skill, fired_at: Millis) -> AimSolution {
        let inset = self.ctx.tuning.lead.body_inset;
        let sample = prediction.at(fired_at);
        let hull = movement::hull(self.movement, &sample.body());
        let handling = &self.weapon.handling;
        let rise = if handling.head_damage > 1.0 || handling.leg_damage < 1.0 {
            self.ctx.tuning.gunplay.upper_chest
        } else {
            0.0
        };
        let eyes = movement::eye(self.movement, &sample.body());
        let chest = hull.center().z + rise * (eyes.z - sample.origin.z - hull.center().z);
        let parts = [chest, hull.max.z - inset, hull.min.z + inset].map(|height| sample.origin + Vec3::Z * height);
        let has_head = handling.head_damage > 1.0 && self.prefers_head(skill, &sample);
        let head = has_head.then_some(eyes);
        let shown =
            head.into_iter().chain(parts).find(|point| self.beliefs.is_open_to_fire(self.ctx, self.eye, *point));
        self.straight(shown.unwrap_or(parts[0]), sample.velocity, shown.is_some() && self.weapon.gravity == 0.0)
    }

    /// A missile's lead, shortened for someone who tends to turn back. Nobody turns back in the air.
    fn ahead(&self, prediction: &mut Prediction, habits: &Habits) -> Option<AimSolution> {
        let ctx = self.ctx;
        let rules = self.ctx.rules();
        let weapon = self.weapon;
        let behind = if rules.missiles_hit_previous_frame { ctx.frame_ms } else { 0 };
        let shot = Shot { muzzle: self.eye, time: ctx.now + ctx.frame_ms - rules.missile_head_start_ms - behind };
        let seen = prediction.motion().sample;
        let hull = movement::hull(self.movement, &seen.body());
        let span = seconds(shot.time - seen.time) + seen.origin.distance(self.eye) / weapon.speed;
        let reach = (ctx.width() + ctx.tuning.lead.splash_forgiveness * weapon.splash_radius)
            / (span * self.movement.run_speed).max(1.0);
        let weight = (span / seconds(ctx.tuning.habits.horizon_ms)).min(1.0);
        let share = if seen.grounded() { lerp(1.0, habits.lead_share(reach), weight * weight) } else { 1.0 };
        let mut body_at = |time: Millis| {
            let ahead = ((time - seen.time) as f32 * share.abs()) as Millis;
            let sample = prediction.at(seen.time + ahead.min(ctx.tuning.lead.longest_ms));
            let mirrored = (2.0 * seen.origin - sample.origin).with_z(seen.origin.z);
            (if share < 0.0 { mirrored } else { sample.origin }, sample)
        };
        let meeting = intercept(weapon, shot, |time| body_at(time).0 + Vec3::Z * hull.center().z)?;
        let (origin, sample) = body_at(meeting.time);
        let velocity = sample.velocity * share;
        if weapon.gravity > 0.0 {
            let flight_ms = meeting.time - shot.time;
            return Some(AimSolution { direction: meeting.aim, point: meeting.point, flight_ms, velocity, open: true });
        }
        let splash = has_splash(ctx, weapon)
            .then(|| self.surface_near(origin + Vec3::Z * hull.min.z, meeting.point, sample.grounded()))
            .flatten();
        let point = splash.or(Some(meeting.point).filter(|point| self.beliefs.scene(ctx).sees(self.eye, *point)))?;
        // Juggling: a target in the air is worth waiting for, if it is about to come down where splash will reach it.
        let is_landing = splash.is_none()
            && has_splash(ctx, weapon)
            && !sample.grounded()
            && body_at(meeting.time + ctx.tuning.lead.juggle_ms).1.grounded();
        Some(self.straight(point, velocity, !is_landing))
    }

    /// The floor at a target's feet or a wall beside it, where a miss still hurts.
    pub fn surface_near(&self, feet: Vec3, chest: Vec3, grounded: bool) -> Option<Vec3> {
        let tuning = &self.ctx.tuning.lead;
        let scene = self.beliefs.scene(self.ctx);
        let reach = tuning.surface_range * self.weapon.splash_radius;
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
            .filter_map(|side| probe(chest, (side + tuning.wall_slant * onward).normalize_or_zero()))
            .find(|wall| scene.sees(self.eye, *wall))
    }
}
