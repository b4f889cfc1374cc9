//! A missile's flight: straight, falling or bouncing.

use crate::collision::{Scene, Target};
use crate::level::{Contents, Surface};
use crate::math::{Bounds, Millis, Vec3, seconds};
use crate::rules::WeaponRules;

/// The game follows an arc as one straight piece a server frame.
const CHORD_MS: Millis = 50;
/// A bounce that leaves less speed than this, in units a second, on a surface that faces up this much, is the last.
const REST_SPEED: f32 = 40.0;
const REST_NORMAL: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlightState {
    #[default]
    Flying,
    /// Lying still until its fuse ends.
    Resting,
    /// On what it hit, or on [`Target::Nothing`] when its fuse ended.
    Burst(Target),
    /// Gone into the sky.
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MissileFlight {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Since launch. It stops when the flight ends.
    pub age_ms: Millis,
    pub bounces: u32,
    pub state: FlightState,
}

impl MissileFlight {
    /// `aim` has unit length.
    pub fn launch(weapon: &WeaponRules, muzzle: Vec3, aim: Vec3) -> Self {
        Self::seen(muzzle, (aim + Vec3::Z * weapon.loft).normalize_or_zero() * weapon.speed, 0)
    }

    pub fn seen(position: Vec3, velocity: Vec3, age_ms: Millis) -> Self {
        Self { position, velocity, age_ms, ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, FlightState::Burst(_) | FlightState::Lost)
    }

    /// Flies on for `span`, or until the flight ends. It bursts on the scene's bodies, so leave out its owner.
    /// A weapon without a fuse flies until it hits.
    pub fn advance(&mut self, scene: &Scene, weapon: &WeaponRules, span: Millis) {
        let fuse = if weapon.fuse_ms > 0 { weapon.fuse_ms } else { Millis::MAX };
        let until = self.age_ms.saturating_add(span).min(fuse);
        let straight = weapon.gravity == 0.0 && weapon.bounce == 0.0;
        while self.state == FlightState::Flying && self.age_ms < until {
            let left = until - self.age_ms;
            self.fly(scene, weapon, if straight { left } else { left.min(CHORD_MS) });
        }
        if !self.is_over() {
            self.age_ms = self.age_ms.max(until);
            if self.age_ms >= fuse {
                self.state = FlightState::Burst(Target::Nothing);
            }
        }
    }

    fn fly(&mut self, scene: &Scene, weapon: &WeaponRules, span: Millis) {
        let pull = Vec3::NEG_Z * weapon.gravity * seconds(span);
        let end = self.position + (self.velocity + pull * 0.5) * seconds(span);
        let hit = scene.sweep(self.position, end, Bounds::POINT, Contents::SOLID | Contents::BODY);
        self.position = hit.end;
        self.velocity += pull * hit.fraction;
        let bounces = weapon.bounce > 0.0 && !hit.all_solid && !matches!(hit.target, Target::Body(_));
        if hit.fraction < 1.0 && !bounces {
            self.age_ms += (span as f32 * hit.fraction) as Millis;
            let lost = hit.surface.contains(Surface::NO_IMPACT) && weapon.bounce == 0.0;
            self.state = if lost { FlightState::Lost } else { FlightState::Burst(hit.target) };
            return;
        }
        // A bounce uses up the rest of its frame.
        self.age_ms += span;
        if hit.fraction < 1.0 {
            self.bounces = self.bounces.saturating_add(1);
            self.velocity = self.velocity.reflect(hit.normal) * weapon.bounce;
            if hit.normal.z > REST_NORMAL && self.velocity.length() < REST_SPEED {
                self.velocity = Vec3::ZERO;
                self.state = FlightState::Resting;
            } else {
                self.position += hit.normal;
            }
        }
    }
}
