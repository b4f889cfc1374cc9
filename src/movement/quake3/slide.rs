//! From velocity to position: sliding along what is in the way, and stepping over it.

use arrayvec::ArrayVec;

use super::player_move::PlayerMove;
use crate::math::Vec3;

/// Sweeps in one slide.
const MAX_BUMPS: usize = 4;
/// A slide hemmed in by more surfaces than this stops dead.
const MAX_SURFACES: usize = 5;
/// Normals with a larger dot product are the same surface, met again through rounding.
const SAME_SURFACE: f32 = 0.99;
/// Leaving a surface slower than this, in units a second, still counts as pressing on it.
const PARTING_SPEED: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gravity {
    On,
    Off,
}

/// Under gravity a step is covered at its mean velocity, but ends at another. Surfaces turn both alike.
#[derive(Clone, Copy)]
struct Pace {
    mean: Vec3,
    last: Vec3,
}

impl Pace {
    fn map(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self { mean: change(self.mean), last: change(self.last) }
    }

    fn presses(self, normal: Vec3) -> bool {
        self.mean.dot(normal) < PARTING_SPEED
    }
}

impl PlayerMove<'_> {
    /// The velocity without its part along `normal`, and leaning slightly away from the surface.
    pub(super) fn deflect(&self, velocity: Vec3, normal: Vec3) -> Vec3 {
        let along = velocity.dot(normal);
        velocity - normal * if along < 0.0 { along * self.rules.overclip } else { along / self.rules.overclip }
    }

    /// Moves for the whole step, and says whether anything was in the way.
    pub(super) fn slide(&mut self, gravity: Gravity) -> bool {
        let mut pace = Pace { mean: self.body.velocity, last: self.body.velocity };
        if gravity == Gravity::On {
            pace.last.z -= self.rules.gravity * self.seconds;
            pace.mean.z = (pace.mean.z + pace.last.z) * 0.5;
            pace.mean = self.support.map_or(pace.mean, |slope| self.deflect(pace.mean, slope.normal));
        }
        let (unhindered, first_way) = (pace.last, pace.mean);
        let mut surfaces = ArrayVec::<Vec3, MAX_SURFACES>::new();
        let mut seconds = self.seconds;
        for _ in 0..MAX_BUMPS {
            let hit = self.sweep(self.body.origin, self.body.origin + pace.mean * seconds);
            if hit.all_solid {
                self.body.velocity = pace.mean.with_z(0.0);
                self.report.blocked = true;
                return true;
            }
            self.body.origin = hit.end;
            if hit.fraction == 1.0 {
                break;
            }
            seconds -= seconds * hit.fraction;
            self.report.blocked |= hit.normal.z.abs() < self.rules.min_ground_normal;
            if surfaces.is_empty() {
                // Counting the way it set out as a surface keeps a slide from ever turning back.
                surfaces.extend(self.support.map(|ground| ground.normal));
                surfaces.push(first_way.normalize_or_zero());
            }
            let turned = if surfaces.is_full() {
                None
            } else if surfaces.iter().any(|known| known.dot(hit.normal) > SAME_SURFACE) {
                Some(Pace { mean: pace.mean + hit.normal, ..pace })
            } else {
                surfaces.push(hit.normal);
                self.turn_along(pace, &surfaces)
            };
            let Some(turned) = turned else {
                self.body.velocity = Vec3::ZERO;
                return true;
            };
            pace = turned;
        }
        // While any timer runs, walls take no speed away.
        self.body.velocity = match gravity {
            _ if self.body.timer_ms != 0 => unhindered,
            Gravity::On => pace.last,
            Gravity::Off => pace.mean,
        };
        !surfaces.is_empty()
    }

    /// A pace that runs along one surface, or the crease of two; `None` in a corner of three.
    fn turn_along(&self, pace: Pace, surfaces: &[Vec3]) -> Option<Pace> {
        let Some(first) = surfaces.iter().position(|normal| pace.presses(*normal)) else { return Some(pace) };
        let others = || surfaces.iter().copied().enumerate().filter(|(index, _)| *index != first);
        let mut turned = pace.map(|velocity| self.deflect(velocity, surfaces[first]));
        for (second, normal) in others() {
            if !turned.presses(normal) {
                continue;
            }
            turned = turned.map(|velocity| self.deflect(velocity, normal));
            if turned.mean.dot(surfaces[first]) < 0.0 {
                let crease = surfaces[first].cross(normal).normalize_or_zero();
                turned = pace.map(|velocity| crease * crease.dot(velocity));
                if others().any(|(third, normal)| third != second && turned.presses(normal)) {
                    return None;
                }
            }
        }
        Some(turned)
    }

    /// Slides, and if anything is in the way, goes again from a step higher and comes back down.
    pub(super) fn slide_or_step(&mut self, gravity: Gravity) {
        let (origin, velocity, blocked) = (self.body.origin, self.body.velocity, self.report.blocked);
        if !self.slide(gravity) {
            return;
        }
        let step = Vec3::Z * self.rules.step_height;
        // Someone on the way up gets the step only while still within one of the ground.
        if self.body.velocity.z > 0.0 && self.sweep(origin, origin - step).normal.z < self.rules.min_ground_normal {
            return;
        }
        let raised = self.sweep(origin, origin + step);
        if raised.all_solid {
            return;
        }
        (self.body.origin, self.body.velocity, self.report.blocked) = (raised.end, velocity, blocked);
        self.slide(gravity);
        let lowered = self.sweep(self.body.origin, self.body.origin - Vec3::Z * (raised.end.z - origin.z));
        self.body.origin = lowered.end;
        if lowered.fraction < 1.0 {
            self.body.velocity = self.deflect(self.body.velocity, lowered.normal);
        }
    }
}
