//! Turns one player's positions into measurements. Velocities are left alone: hosts differ in what they report as one,
//! and a movie has none.

use arrayvec::ArrayVec;

use super::flight::FlightFit;
use super::histogram::LogHistogram;
use crate::collision::{Scene, Target};
use crate::frame::{BodyFlags, Player};
use crate::level::{Contents, SKIN};
use crate::math::{Bounds, Millis, Vec2, Vec3, seconds};
use crate::rules::{MovementRules, Powers};

/// Positions are kept at least this far apart in time, so that rounding matters little to their differences.
const STRIDE_MS: Millis = 45;
/// After a longer gap, nothing is known of what happened.
const LONGEST_GAP_MS: Millis = 150;
const KEPT: usize = 7;
/// Velocities within this share of each other are the same.
const STEADY: f32 = 0.05;
/// A change of velocity by less than this share of the running speed may be only rounding.
const LEAST_CHANGE: f32 = 0.07;
/// Floors are looked at this far apart, in units, and a smaller rise is no step.
const FLOOR_STRIDE: f32 = 1.5;
const FLOOR: Contents = Contents::SOLID.union(Contents::PLAYER_CLIP);
/// The flags of a body that moves otherwise than by plain running and jumping.
const UNUSUAL: BodyFlags = BodyFlags::KNOCKED
    .union(BodyFlags::WATER_JUMP)
    .union(BodyFlags::FLYING)
    .union(BodyFlags::HASTED)
    .union(BodyFlags::MANTLING);

/// All that has been measured of one class of player.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct MovementEvidence {
    pub speeds: LogHistogram,
    pub crouched_speeds: LogHistogram,
    pub accelerations: LogHistogram,
    pub air_accelerations: LogHistogram,
    pub gravities: LogHistogram,
    pub jump_speeds: LogHistogram,
    pub steps_climbed: LogHistogram,
    /// The steps that a runner came to a stop against.
    pub steps_refused: LogHistogram,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct TrackPoint {
    time: Millis,
    feet: Vec3,
    /// Whether it was on the ground, or in the air, in every frame since the point before.
    was_grounded: bool,
    was_airborne: bool,
    is_crouched: bool,
}

impl TrackPoint {
    fn velocity_from(&self, earlier: &Self) -> Vec2 {
        (self.feet - earlier.feet).truncate() / seconds(self.time - earlier.time)
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct PlayerTrack {
    /// The oldest first.
    points: ArrayVec<TrackPoint, KEPT>,
    /// The latest frame, with its teleport count and class.
    latest: Option<(TrackPoint, (u32, u8))>,
    flight: Option<FlightFit>,
}

/// The height of the level's own floor under a point, if that is near.
fn floor_under(scene: &Scene, at: Vec3, reach: f32) -> Option<f32> {
    let hit = scene.sweep(at + Vec3::Z * reach, at - Vec3::Z * reach, Bounds::POINT, FLOOR);
    (hit.target == Target::Level && !hit.start_solid).then_some(hit.end.z - SKIN)
}

/// The highest single rise of the floor along a line, with the height at its foot.
fn highest_step(scene: &Scene, from: Vec3, to: Vec3, reach: f32) -> Option<(f32, f32)> {
    const MOST_STRIDES: u32 = 64;
    let strides = ((from.distance(to) / FLOOR_STRIDE) as u32 + 1).min(MOST_STRIDES);
    let mut foot = floor_under(scene, from, reach)?;
    floor_under(scene, to, reach).filter(|top| top - foot > FLOOR_STRIDE)?;
    let mut highest = (0.0, foot);
    for stride in 1..=strides {
        let floor = floor_under(scene, from.lerp(to, stride as f32 / strides as f32), reach)?;
        highest = if floor - foot > highest.0 { (floor - foot, foot) } else { highest };
        foot = floor;
    }
    Some(highest).filter(|(rise, _)| *rise > FLOOR_STRIDE)
}

impl PlayerTrack {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn observe(&mut self, scene: &Scene, rules: &MovementRules, player: &Player, evidence: &mut MovementEvidence) {
        let body = &player.body;
        let identity = (player.teleports, player.class);
        let time = player.moved_at;
        if self.latest.is_some_and(|(last, _)| last.time == time) {
            return;
        }
        let last =
            self.latest.filter(|(last, was)| *was == identity && (0..=LONGEST_GAP_MS).contains(&(time - last.time)));
        let is_swimming = !scene.contents_among(body.origin, Contents::LIQUID).is_empty();
        let is_usual = !body.flags.intersects(UNUSUAL) && !player.powers.contains(Powers::HASTE) && !is_swimming;
        let point = TrackPoint {
            time,
            feet: body.origin + Vec3::Z * rules.hull.min.z,
            was_grounded: body.grounded(),
            was_airborne: !body.grounded(),
            is_crouched: body.crouched(),
        };
        let Some((last, _)) = last.filter(|_| is_usual) else {
            self.forget();
            self.latest = Some((point, identity));
            return;
        };
        self.follow_flight(&last, &point, evidence);
        self.latest = Some((point, identity));
        if self.points.last().is_none_or(|kept| time - kept.time >= STRIDE_MS) {
            if self.points.is_full() {
                self.points.remove(0);
            }
            self.points.push(point);
            self.measure_speed(evidence);
            self.measure_acceleration(rules, evidence);
            self.measure_steps(scene, rules, evidence);
        } else if let Some(kept) = self.points.last_mut() {
            kept.was_grounded &= point.was_grounded;
            kept.was_airborne &= point.was_airborne;
        }
    }

    fn follow_flight(&mut self, last: &TrackPoint, point: &TrackPoint, evidence: &mut MovementEvidence) {
        if last.was_grounded && point.was_airborne {
            self.flight = Some(FlightFit::new(last.time, last.feet.z));
        }
        let Some(flight) = &mut self.flight else { return };
        // The end of a fall may be cushioned, or snapped to the ground.
        if point.was_airborne && point.feet.z >= flight.start_height {
            return flight.add(point.time, point.feet.z);
        }
        if let Some((gravity, speed)) = flight.jump(last.time) {
            evidence.gravities.add(gravity);
            evidence.jump_speeds.add(speed);
        }
        self.flight = None;
    }

    fn recent<const COUNT: usize>(&self) -> Option<&[TrackPoint; COUNT]> {
        self.points.last_chunk()
    }

    fn measure_speed(&self, evidence: &mut MovementEvidence) {
        let Some(points @ [first, .., last]) = self.recent::<5>() else { return };
        let mean = last.velocity_from(first);
        let is_steady = |pair: &[TrackPoint]| pair[1].velocity_from(&pair[0]).distance(mean) < STEADY * mean.length();
        let is_level = (last.feet.z - first.feet.z).abs() < STEADY * last.feet.distance(first.feet);
        if is_level && points.iter().all(|point| point.was_grounded) && points.windows(2).all(is_steady) {
            if last.is_crouched { &mut evidence.crouched_speeds } else { &mut evidence.speeds }.add(mean.length());
        }
    }

    fn measure_acceleration(&self, rules: &MovementRules, evidence: &mut MovementEvidence) {
        let Some(points @ [a, b, c, d]) = self.recent() else { return };
        let velocities = [b.velocity_from(a), c.velocity_from(b), d.velocity_from(c)];
        let early = (velocities[1] - velocities[0]) * 2.0 / seconds(c.time - a.time);
        let late = (velocities[2] - velocities[1]) * 2.0 / seconds(d.time - b.time);
        // A wall changes the velocity at once, and input over a while.
        let is_constant = early.distance(late) < 4.0 * STEADY * late.length();
        // Players turn and slow down by as little as they like, but speed up as hard as they can.
        let is_speeding_up = late.normalize_or_zero().dot(velocities[2].normalize_or_zero()) > 1.0 - 4.0 * STEADY;
        if is_constant && is_speeding_up && velocities[2].distance(velocities[1]) > LEAST_CHANGE * rules.run_speed {
            if points.iter().all(|point| point.was_grounded) {
                evidence.accelerations.add(early.midpoint(late).length());
            } else if points.iter().all(|point| point.was_airborne) {
                evidence.air_accelerations.add(early.midpoint(late).length());
            }
        }
    }

    fn measure_steps(&self, scene: &Scene, rules: &MovementRules, evidence: &mut MovementEvidence) {
        let Some(points @ [first, second, .., before, last]) = self.recent::<KEPT>() else { return };
        if !points.iter().all(|point| point.was_grounded) {
            return;
        }
        let size = rules.hull.size();
        let reach = 0.5 * size.z;
        let is_at = |height: f32, point: &TrackPoint| (point.feet.z - height).abs() < FLOOR_STRIDE;
        let climbed =
            (last.feet.z - first.feet.z > FLOOR_STRIDE).then(|| highest_step(scene, before.feet, last.feet, reach));
        // A box crosses a trench without going down into it.
        if let Some((rise, _)) = climbed.flatten().filter(|(_, foot)| points.iter().any(|point| is_at(*foot, point))) {
            evidence.steps_climbed.add(rise);
        }
        let (heading, speed) = second.velocity_from(first).normalize_and_length();
        if speed > 0.4 * rules.run_speed && last.velocity_from(&points[2]).length() < LEAST_CHANGE * rules.run_speed {
            let ahead = last.feet + heading.extend(0.0) * (0.75 * size.x);
            let refused = highest_step(scene, last.feet, ahead, reach).filter(|(_, foot)| is_at(*foot, last));
            refused.into_iter().for_each(|(rise, _)| evidence.steps_refused.add(rise));
        }
    }
}
