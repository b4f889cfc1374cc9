//! Mantling: climbing straight up a wall, and then forward on to its top.

use super::step::CharacterMove;
use crate::collision::Hit;
use crate::frame::{BodyFlags, Buttons};
use crate::level::SKIN;
use crate::math::Vec3;
use crate::movement::footing::Footing;

/// The wall must be within this share of the body's width.
const REACH: f32 = 0.25;

impl CharacterMove<'_> {
    fn facing(&self) -> Vec3 {
        self.body.view.heading().extend(0.0)
    }

    /// Where the body would stand after rising by up to `rise` and moving forward by `ahead`.
    fn ledge(&self, rise: f32, ahead: f32) -> Option<Hit> {
        let origin = self.body.origin;
        let top = self.sweep(origin, Vec3::Z * (rise + 2.0 * SKIN)).end;
        let over = Some(self.sweep(top, self.facing() * ahead)).filter(|hit| hit.fraction == 1.0)?.end;
        let is_firm = |hit: &Hit| matches!(self.footing(hit), Footing::Firm(z) if z <= origin.z + rise + 2.0 * SKIN);
        Some(self.sweep(over, Vec3::NEG_Z * (top.z - origin.z + 2.0 * SKIN)))
            .filter(|hit| hit.fraction < 1.0 && is_firm(hit))
    }

    pub fn starts_mantling(&mut self) -> bool {
        let rules = &self.rules.kinematic;
        if !self.keys.buttons.contains(Buttons::MANTLE) || rules.mantle_height <= 0.0 {
            return false;
        }
        let width = self.hull().size().x;
        let origin = self.body.origin;
        let is_at_wall = self.sweep(origin, self.facing() * (REACH * width)).fraction < 1.0;
        let ledge = is_at_wall.then(|| self.ledge(rules.mantle_height, (1.0 + REACH) * width)).flatten();
        let starts = ledge.is_some_and(|ledge| ledge.end.z - origin.z > self.rules.step_height);
        if starts {
            self.body.flags.insert(BodyFlags::MANTLING);
            self.body.timer_ms = 2 * rules.mantle_ms;
        }
        starts
    }

    pub fn mantle(&mut self, seconds: f32) {
        let rules = &self.rules.kinematic;
        let width = self.hull().size().x;
        let origin = self.body.origin;
        let speed = (rules.mantle_height + width) * 1000.0 / rules.mantle_ms.max(1) as f32;
        let is_over_top = self.sweep(origin, self.facing() * width).fraction == 1.0;
        self.body.velocity = speed * if is_over_top { self.facing() } else { Vec3::Z };
        self.body.origin = self.sweep(origin, (self.body.velocity * seconds).clamp_length_max(width)).end;
        let ground = Some(self.sweep(self.body.origin, Vec3::NEG_Z * (speed * seconds + 2.0 * SKIN)))
            .filter(|hit| is_over_top && hit.fraction < 1.0 && matches!(self.footing(hit), Footing::Firm(_)));
        self.stand_on(ground);
        if ground.is_some() {
            self.body.flags.remove(BodyFlags::MANTLING);
            self.body.timer_ms = 0;
        }
    }
}
